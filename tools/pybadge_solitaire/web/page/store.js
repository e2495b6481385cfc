/** Keeps the board's newest record in the browser, where every tab of this site shares it. */

const KEY = "pybadge-solitaire.record";

export class Store {
  /** The record that this tab plays from, whether or not the browser would keep it. */
  record = "";
  works = true;
  #lastSeen = "";
  #onChange;

  /** @param {(works: boolean) => void} onChange Told when saving fails, or works again. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.takeOthers();
  }

  /** Takes up a record that another tab has saved since this one looked. True if there was one. */
  takeOthers() {
    let stored = "";
    try {
      stored = localStorage.getItem(KEY) ?? "";
    } catch {
      this.#note(false);
    }
    if (!stored || stored === this.#lastSeen) return false;
    this.record = this.#lastSeen = stored;
    return true;
  }

  /** @param {string} record */
  keep(record) {
    this.record = record;
    try {
      localStorage.setItem(KEY, record);
      this.#lastSeen = record;
      this.#note(true);
    } catch {
      this.#note(false);
    }
  }

  /** @param {boolean} works */
  #note(works) {
    if (works === this.works) return;
    this.works = works;
    this.#onChange(works);
  }
}
