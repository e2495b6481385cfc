/** Downloading the save, and loading one. */

import { download } from "./downloads.js";
import { ask, notify, onClick, openDialog, part, signed, write } from "./page.js";

/** @typedef {import("./handheld.js").Handheld} Handheld */
/** @typedef {import("./store.js").Store} Store */

/** @param {Handheld} handheld */
function downloadSave(handheld) {
  const file = handheld.board.saveFile();
  if (file.every((byte) => byte === 0xff)) {
    return "There is nothing to save yet: make a move first.";
  }
  return download("solitaire.sav", file);
}

/** @param {Handheld} handheld @param {Store} store */
function state(handheld, store) {
  if (handheld.board.isLocked()) {
    return (
      "This browser's save is from a newer version, and is left as it is. " +
      "Nothing that you play now is saved: reload the page online to get that version."
    );
  }
  return store.works
    ? "Every move is saved in this browser. Download a copy to keep it safe, or to move it."
    : "This browser is not keeping your game. Download it before you close the page.";
}

/** Says so if the board could not read the record. @param {Handheld} handheld @param {Store} store */
export function checkRecord({ board }, store) {
  if (!store.record || !("problem" in board.readSave(board.saveFile()))) return;
  if (board.isLocked()) {
    notify("This browser's save is from a newer version, so nothing that you play now is saved.");
  } else {
    const copy = store.setAside() ? "Save has a copy of it." : "There is no room for a copy of it.";
    notify(`This browser's save is damaged, so this is a new game. ${copy}`);
  }
}

/**
 * @param {Handheld} handheld
 * @param {Store} store
 * @param {File} file
 * @returns {Promise<string>} Why not, if it was not loaded.
 */
async function load(handheld, store, file) {
  const { board } = handheld;
  const refusal = (/** @type {string} */ why) => `${file.name} ${why}. Nothing has changed.`;
  const enoughToJudge = file.slice(0, board.facts.saveSize + 1);
  const contents = await enoughToJudge.arrayBuffer().catch(() => null);
  if (!contents) return refusal("cannot be read");
  const save = board.readSave(new Uint8Array(contents));
  if ("problem" in save) return refusal(save.problem);
  const words =
    `It is on ${save.title}, with ${save.played} played and a total of ${signed(save.total)}. ` +
    "It will replace the game, the statistics and the settings in this browser.";
  if (!(await ask(`Load ${file.name}?`, words, "Yes, replace it"))) return "Nothing has changed.";
  handheld.load(save.record);
  part("saves", HTMLDialogElement).close();
  if (store.works) notify(`Loaded ${file.name}.`);
  return "";
}

/** @param {Handheld} handheld @param {Store} store */
export function wireSaves(handheld, store) {
  const chooser = part("offered", HTMLInputElement);
  onClick("open-saves", () => {
    handheld.saveNow();
    store.keepAgain();
    write("saves-state", state(handheld, store));
    part("download-damaged", HTMLElement).hidden = !store.damaged;
    write("saves-outcome", "");
    openDialog("saves");
  });
  onClick("download-save", () => {
    handheld.followOtherTabs();
    handheld.saveNow();
    write("saves-outcome", downloadSave(handheld));
  });
  onClick("download-damaged", () => {
    write("saves-outcome", download("solitaire-damaged.txt", store.damaged));
  });
  onClick("load-save", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) write("saves-outcome", await load(handheld, store, file));
    chooser.value = ""; // so that the same file can be chosen again
  });
}
