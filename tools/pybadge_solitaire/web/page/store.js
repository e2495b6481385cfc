/** Keeps the board's newest record in the browser, where every tab of this site shares it. */

const KEY = "pybadge-solitaire.record";
const DAMAGED_KEY = "pybadge-solitaire.damaged";

export class Store {
  /** The record that this tab plays from, whether or not the browser would keep it. */
  record = "";
  works = true;
  #lastSeen = "";
  #askedToPersist = false;
  #onChange;

  /** @param {(works: boolean) => void} onChange Told when saving fails, or works again. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.takeOthers();
  }

  /** Takes up a record that another tab has saved since this one looked. True if there was one. */
  takeOthers() {
    const stored = this.#read(KEY);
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

  /** Puts the record back if the site's data has been cleared since it was kept. */
  keepAgain() {
    if (this.record && !this.#read(KEY)) this.keep(this.record);
  }

  /** Copies a record that cannot be read, before play writes over it. False if there is no room. */
  setAside() {
    try {
      localStorage.setItem(DAMAGED_KEY, this.record);
      return true;
    } catch {
      return false;
    }
  }

  /** What was last set aside, if anything. */
  get damaged() {
    return this.#read(DAMAGED_KEY);
  }

  /** Once a visit, as some browsers put it to the player: do not evict this site's data. */
  askToPersist() {
    if (this.#askedToPersist) return;
    this.#askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {string} key */
  #read(key) {
    try {
      return localStorage.getItem(key) ?? "";
    } catch {
      this.#note(false);
      return "";
    }
  }

  /** @param {boolean} works */
  #note(works) {
    if (works === this.works) return;
    this.works = works;
    this.#onChange(works);
  }
}
