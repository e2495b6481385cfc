/** The page's parts, its notices and its questions. */

const DOUBLE_TAP_MS = 500;
let dialogChangedAt = -Infinity;
/** @type {Set<string>} */
const notices = new Set();

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${id}`);
  return element;
}

/** @param {string} id @param {string} words Never taken as HTML. */
export function write(id, words) {
  part(id, HTMLElement).textContent = words;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  part(id, HTMLElement).addEventListener("click", action);
}

function showNotices() {
  part("notice", HTMLElement).hidden = !notices.size;
  write("notice-words", [...notices].join("\n"));
}

/** Above the screen, after any others, until they are dismissed. @param {string} words */
export function notify(words) {
  notices.add(words);
  showNotices();
}

/** Takes away a notice that is no longer true. @param {string} words */
export function withdraw(words) {
  notices.delete(words);
  showNotices();
}

/**
 * Whether a touch is likely to be the second of a double tap that opened or closed a dialog.
 * @param {Event} event
 */
export function isStrayTap(event) {
  return event.timeStamp - dialogChangedAt < DOUBLE_TAP_MS;
}

/** @param {string} id */
export function openDialog(id) {
  dialogChangedAt = performance.now();
  part(id, HTMLDialogElement).showModal();
}

/**
 * It opens on No.
 * @param {string} title
 * @param {string} words
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(title, words, yes) {
  const dialog = part("question", HTMLDialogElement);
  write("question-title", title);
  write("question-words", words);
  write("question-yes", yes);
  dialog.returnValue = "";
  openDialog("question");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * VoiceOver sends pointer events that have no size and the wrong place, and then a true click.
 * Some Android screens give real fingers no size.
 * @param {PointerEvent} event
 */
export function isFromScreenReader(event) {
  return !event.width && !event.height && !navigator.userAgent.includes("Android");
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : `${number}`;
}

export function wirePage() {
  const handheld = part("handheld", HTMLElement);
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => openDialog(opener.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // Its form fills it, so only a touch outside has the dialog itself as its target.
    let beganOutside = false;
    dialog.addEventListener("pointerdown", (event) => {
      beganOutside = event.target === dialog && !isStrayTap(event);
    });
    dialog.addEventListener("click", (event) => {
      if (beganOutside && event.target === dialog) dialog.close();
      // Noted here, since "close" may come after the next tap, and also comes from a key.
      const submits = event.target instanceof HTMLButtonElement && event.target.type === "submit";
      if (event.detail && (submits || !dialog.open)) dialogChangedAt = performance.now();
    });
    // Or Enter would press the button that opened it, and not Start.
    dialog.addEventListener("close", () => handheld.focus());
  }
  // Or, after a click on one of these, Enter would press it again and not Start.
  for (const id of ["tools", "pad-switch"]) {
    part(id, HTMLElement).addEventListener("click", (event) => event.detail && handheld.focus());
  }
  onClick("dismiss", () => {
    notices.clear();
    showNotices();
    handheld.focus();
  });
}
