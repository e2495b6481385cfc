/** Loads the page's modules. It is not one itself, so it runs even where they cannot be fetched. */

import("./main.js").catch((error) => {
  console.error(error);
  const advice =
    location.protocol === "file:"
      ? "The game cannot be opened as a file. Put its folder on a web server."
      : "The game could not be loaded. Check your connection, and reload the page.";
  document.getElementById("waiting")?.replaceChildren(advice);
});
