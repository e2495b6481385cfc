/** Turns fingers, a mouse and keys into the board's eight buttons. The game repeats them itself. */

import { isFromScreenReader, isStrayTap, part } from "./page.js";

const BUTTONS = ["B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT"]; // by key number
const KEYS = new Map([
  ["arrowleft", "LEFT"],
  ["arrowright", "RIGHT"],
  ["arrowup", "UP"],
  ["arrowdown", "DOWN"],
  ["x", "A"],
  ["a", "A"],
  ["z", "B"],
  ["b", "B"],
  ["enter", "START"],
  ["backspace", "SELECT"],
]);
const PLAIN_PARTS = "nav, #notice"; // which take a touch as any page does
const DEAD_CENTRE = 0.1; // of the pad's width

/** The arm of the pad that is nearest a thumb. @param {PointerEvent} event */
function direction(event) {
  const pad = part("pad", HTMLElement).getBoundingClientRect();
  const x = (event.clientX - pad.left) / pad.width - 0.5;
  const y = (event.clientY - pad.top) / pad.height - 0.5;
  if (Math.hypot(x, y) < DEAD_CENTRE) return "";
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "LEFT" : "RIGHT";
  return y < 0 ? "UP" : "DOWN";
}

/** @param {Event} event @param {string} selector */
function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {Event} event */
function buttonAt(event) {
  return within(event, "[data-button]")?.getAttribute("data-button") ?? "";
}

/** @param {(number: number, down: boolean, event: Event) => void} report */
export function wireButtons(report) {
  /** What each finger or key holds. @type {Map<number | string, string>} */
  const held = new Map();
  /** The fingers that came down on the pad, and may roll round it. @type {Set<number>} */
  const rolling = new Set();

  /** @param {Event} event @param {number | string} holder @param {string} button "" lets go. */
  function hold(event, holder, button) {
    const before = new Set(held.values());
    if (button) held.set(holder, button);
    else held.delete(holder);
    const after = new Set(held.values());
    for (const name of new Set([...before, ...after])) {
      if (before.has(name) === after.has(name)) continue;
      document.querySelector(`[data-button="${name}"]`)?.classList.toggle("down", after.has(name));
      report(BUTTONS.indexOf(name), after.has(name), event);
    }
  }

  /** @param {Event} event */
  function letGo(event) {
    rolling.clear();
    for (const holder of [...held.keys()]) hold(event, holder, "");
  }

  const handheld = part("handheld", HTMLElement);
  let clickFollows = false;
  handheld.addEventListener("pointerdown", (event) => {
    clickFollows = isFromScreenReader(event);
    if (clickFollows || isStrayTap(event)) return;
    const onPad = within(event, "#pad");
    if (!within(event, PLAIN_PARTS)) handheld.focus();
    if (event.button || !(onPad || buttonAt(event))) return;
    if (onPad) rolling.add(event.pointerId);
    hold(event, event.pointerId, onPad ? direction(event) : buttonAt(event));
  });
  addEventListener("pointermove", (event) => {
    if (rolling.has(event.pointerId)) hold(event, event.pointerId, direction(event));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      rolling.delete(event.pointerId);
      hold(event, event.pointerId, "");
    });
  }
  // No focus, magnifier, double-tap zoom or menu from the buttons.
  for (const type of ["mousedown", "touchstart", "touchend", "contextmenu"]) {
    handheld.addEventListener(type, (event) => {
      if (event.cancelable && !clickFollows && !within(event, PLAIN_PARTS)) event.preventDefault();
    });
  }
  // A screen reader or the space bar clicks with no pointer.
  handheld.addEventListener("click", (event) => {
    if (event.detail && !clickFollows) return;
    clickFollows = false;
    hold(event, "click", buttonAt(event));
    hold(event, "click", "");
  });

  addEventListener("keydown", (event) => {
    const button = KEYS.get(event.key.toLowerCase());
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (button === "START" && within(event, "button")) return;
    event.preventDefault();
    handheld.focus(); // so that Enter is Start again
    if (!event.repeat) hold(event, event.code || event.key, button);
  });
  addEventListener("keyup", (event) => {
    // A Mac reports no other release while Command is down.
    if (event.key === "Meta") letGo(event);
    hold(event, event.code || event.key, "");
  });
  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);
}
