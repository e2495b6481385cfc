/** Downloading the save, and loading one. */

import { ask, onClick, openDialog, part, signed, write } from "./page.js";

/** @typedef {import("./handheld.js").Handheld} Handheld */

/** @param {Handheld} handheld */
function download(handheld) {
  const file = handheld.board.saveFile();
  if (file.every((byte) => byte === 0xff)) {
    return "There is nothing to save yet: make a move first.";
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  link.download = "solitaire.sav";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return "";
}

/** @param {Handheld} handheld @param {File} file @returns {Promise<string>} What happened. */
async function load(handheld, file) {
  const { board } = handheld;
  const refusal = (/** @type {string} */ why) => `${file.name} ${why}. Nothing has changed.`;
  if (file.size > board.facts.saveSize) return refusal("is too large to be a save");
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) return refusal("cannot be read");
  const save = board.readSave(new Uint8Array(contents));
  if ("problem" in save) return refusal(save.problem);
  const words =
    `It is on ${save.title}, with ${save.played} played and a total of ${signed(save.total)}. ` +
    "It will replace the game, the statistics and the settings in this browser.";
  if (!(await ask(`Load ${file.name}?`, words, "Yes, replace it"))) return "Nothing has changed.";
  handheld.load(save.record);
  part("saves", HTMLDialogElement).close();
  return "";
}

/** @param {Handheld} handheld @param {import("./store.js").Store} store */
export function wireSaves(handheld, store) {
  const chooser = part("offered", HTMLInputElement);
  onClick("open-saves", () => {
    handheld.saveNow();
    const state = store.works
      ? "Every move is saved in this browser. Download a copy to keep it safe, or to move it."
      : "This browser is not keeping your game. Download it before you close the page.";
    write("saves-state", state);
    write("saves-outcome", "");
    openDialog("saves");
  });
  onClick("download-save", () => {
    handheld.followOtherTabs();
    handheld.saveNow();
    write("saves-outcome", download(handheld));
  });
  onClick("load-save", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) write("saves-outcome", await load(handheld, file));
    chooser.value = ""; // so that the same file can be chosen again
  });
}
