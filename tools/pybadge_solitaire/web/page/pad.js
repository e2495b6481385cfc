/** Putting the pad away, so that the table has the room. */

import { fitScreen } from "./outputs.js";
import { onClick, part, write } from "./page.js";

const KEY = "pybadge-solitaire.pad";

/** @param {boolean} away */
function lay(away) {
  part("handheld", HTMLElement).classList.toggle("padless", away);
  write("switch-pad", away ? "Show pad" : "Hide pad");
  // A screen reader still finds the buttons, but Tab must not stop on what cannot be seen.
  for (const button of document.querySelectorAll("[data-button]")) {
    button.setAttribute("tabindex", away ? "-1" : "0");
  }
  fitScreen();
}

export function isPadAway() {
  return part("handheld", HTMLElement).classList.contains("padless");
}

/** @param {(away: boolean) => void} onChange */
export function wirePadSwitch(onChange) {
  let away = false;
  try {
    away = localStorage.getItem(KEY) === "away";
  } catch {} // the store reports a refusal
  lay(away);
  onClick("switch-pad", () => {
    away = !away;
    lay(away);
    onChange(away);
    try {
      localStorage.setItem(KEY, away ? "away" : "shown");
    } catch {} // then the choice lasts for this visit
  });
}
