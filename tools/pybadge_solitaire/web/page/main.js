/** Switches the handheld on, and wires the page to it. */

import { loadBoard } from "./board.js";
import { wireButtons } from "./buttons.js";
import { Handheld } from "./handheld.js";
import { followLink, wireSharing } from "./links.js";
import { keepOffline } from "./offline.js";
import { fitScreen, wakeSpeaker } from "./outputs.js";
import { notify, part, wirePage } from "./page.js";
import { wireSaves } from "./saves.js";
import { Store } from "./store.js";

const NOT_SAVING =
  "This browser's storage is refused or full, so your game is not being saved. " +
  "You can play on, and download it from Save.";
const UNREADABLE =
  "This browser's save is damaged, or from a newer version, so this is a new game.";

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  document.getElementById("waiting")?.replaceChildren();
  const cause = String(error).trim().split("\n").pop();
  notify(`The game has stopped (${cause}). Reload the page to go on from your last save.`);
}

/** @type {Handheld | undefined} */
let playing;

async function start() {
  const board = await loadBoard();
  const store = new Store((works) => notify(works ? "" : NOT_SAVING));
  const handheld = new Handheld(board, store, fail);
  playing = handheld;
  part("waiting", HTMLElement).remove();
  if (store.record && "problem" in board.readSave(board.saveFile())) notify(UNREADABLE);
  wireButtons((number, down) => {
    wakeSpeaker(); // on a release too: only that counts as a touch
    handheld.press(number, down);
  });
  wireSharing(handheld);
  wireSaves(handheld, store);
  document.addEventListener("visibilitychange", () => handheld.hiddenOrShown());
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => handheld.saveNow());
  addEventListener("storage", () => document.hidden || handheld.followOtherTabs());
  await followLink(handheld);
}

function inUse() {
  const reading = document.querySelector("dialog[open], #notice:not([hidden])");
  return Boolean(playing && (playing.touched || reading));
}

wirePage();
fitScreen();
start().catch(fail);
// Even if it could not start, as a new version may mend that.
keepOffline(inUse).catch((error) => console.warn("It will not work offline:", error));
