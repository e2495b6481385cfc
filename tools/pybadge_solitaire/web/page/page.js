/** The page's parts, its notices and its questions. */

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

/** A strip along the top, until it is dismissed. @param {string} words */
export function notify(words) {
  part("notice", HTMLElement).hidden = !words;
  write("notice-words", words);
}

/** @param {string} id */
export function openDialog(id) {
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
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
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
  // Or Enter would press the button that opened it, and not Start.
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => handheld.focus());
  }
  onClick("dismiss", () => {
    notify("");
    handheld.focus();
  });
}
