/** Passes a finger or a mouse on the screen, and Undo, Hint and Menu, to the game's pointer. */

import { wakeSpeaker } from "./outputs.js";
import { isFromScreenReader, isStrayTap, part } from "./page.js";

/** As solitaire.pointer.pointer numbers them. */
export const PHASES = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3 };

const TIP_MS = 20_000;

/** The game's own welcome speaks only of buttons. */
function showTip() {
  const tip = part("tip", HTMLElement);
  tip.hidden = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => setTimeout(() => tip.remove(), TIP_MS), { once: true });
  }
}

/** @param {import("./handheld.js").Handheld} handheld */
export function wirePointer(handheld) {
  if (handheld.board.gameInHand().newcomer) showTip();
  const canvas = part("screen", HTMLCanvasElement);
  /** The one that is followed: a second finger is ignored. @type {number | undefined} */
  let finger;

  /** @param {number} phase @param {PointerEvent} event */
  function pass(phase, event) {
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) / box.width) * canvas.width);
    const y = Math.floor(((event.clientY - box.top) / box.height) * canvas.height);
    wakeSpeaker();
    handheld.touch(phase, x, y, event);
  }

  /** @param {Event} event */
  function cancel(event) {
    if (finger !== undefined) handheld.touch(PHASES.pointercancel, 0, 0, event);
    finger = undefined;
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (finger !== undefined || event.button || isFromScreenReader(event)) return;
    if (isStrayTap(event)) return;
    finger = event.pointerId;
    canvas.setPointerCapture(finger); // a drag may leave the screen
    pass(PHASES.pointerdown, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === finger) pass(PHASES.pointermove, event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== finger) return;
    finger = undefined;
    pass(PHASES.pointerup, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId === finger) cancel(event);
  });
  addEventListener("blur", cancel);

  for (const button of document.querySelectorAll("[data-asks]")) {
    button.addEventListener("click", (event) => {
      if (isStrayTap(event)) return;
      wakeSpeaker();
      handheld.ask(button.getAttribute("data-asks") ?? "", event);
    });
  }
}
