/** Handing the player a file. */

import { part, write } from "./page.js";

/** @param {string} name @param {BlobPart} contents @returns {string} Words that confirm it. */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Sent ${name} to this browser's downloads.`;
}

/** The bundle is not kept for use offline, and a plain link to it would fail in silence. */
export function wireBundle() {
  const link = part("bundle", HTMLAnchorElement);
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    write("board-outcome", "Fetching the bundle…");
    try {
      const response = await fetch(link.href);
      if (!response.ok) throw new Error(`error ${response.status}`);
      write("board-outcome", download(link.download, await response.blob()));
    } catch {
      write("board-outcome", "The bundle could not be fetched. It needs a connection.");
    }
  });
}
