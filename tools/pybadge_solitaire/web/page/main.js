/** Switches the handheld on, and wires the page to it. */

import { loadBoard } from "./board.js";
import { wireButtons } from "./buttons.js";
import { wireBundle } from "./downloads.js";
import { Handheld } from "./handheld.js";
import { followLink, wireSharing } from "./links.js";
import { keepOffline } from "./offline.js";
import { keepScreenFitted, wakeSpeaker } from "./outputs.js";
import { isPadAway, wirePadSwitch } from "./pad.js";
import { notify, part, wirePage, withdraw } from "./page.js";
import { wirePointer } from "./pointer.js";
import { checkRecord, wireSaves } from "./saves.js";
import { Store } from "./store.js";

const NOT_SAVING =
  "This browser's storage is refused or full, so your game is not being saved. " +
  "You can play on, and download it from Save.";

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  const cause = String(error).trim().split("\n").pop();
  notify(`The game has stopped (${cause}). Reload the page to go on from your last save.`);
}

/** @type {Handheld | undefined} */
let playing;

/** @param {import("./board.js").Board} board */
async function play(board) {
  const store = new Store((works) => (works ? withdraw(NOT_SAVING) : notify(NOT_SAVING)));
  board.putPadAway(isPadAway());
  const handheld = new Handheld(board, store, fail);
  playing = handheld;
  part("waiting", HTMLElement).remove();
  checkRecord(handheld, store);
  wireButtons((number, down, event) => {
    wakeSpeaker(); // on a release too: only that counts as a touch
    handheld.press(number, down, event);
  });
  wirePointer(handheld);
  wireSharing(handheld);
  wireSaves(handheld, store);
  document.addEventListener("visibilitychange", () => handheld.awayOrBack());
  new MutationObserver(() => handheld.awayOrBack()).observe(document.body, {
    subtree: true,
    attributeFilter: ["open"],
  });
  handheld.awayOrBack(); // Help can be opened while the game loads
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => handheld.saveNow());
  addEventListener("storage", () => document.hidden || handheld.followOtherTabs());
  await followLink(handheld);
}

function inUse() {
  const reading = document.querySelector("dialog[open], #notice:not([hidden])");
  return Boolean(playing && (playing.touched || reading));
}

wirePage();
wireBundle();
wirePadSwitch((away) => playing?.putPadAway(away));
keepScreenFitted();
// Even if it could not start, as a new version may mend that.
keepOffline(inUse).catch((error) => console.warn("It will not work offline:", error));
play(await loadBoard()).catch(fail); // start.js reports a failure to load
