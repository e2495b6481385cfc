/** Steps the board when it asks, and passes on what it shows and saves. */

import { draw, light, PIXELS, restSpeaker, sound, speak } from "./outputs.js";
import { part } from "./page.js";
import { PHASES } from "./pointer.js";

const WORK_MS = 8; // of a frame, for loading and searching
const MOST_STEPS = 100; // in a frame
const LONGEST_THOUGHT_MS = 300_000; // then a board goes dark, and stops the game's time

export class Handheld {
  #store;
  #onFailure;
  #steppedAt = performance.now();
  #frame = 0;
  #timer = 0;
  #away = document.hidden; // the board's clock stands still
  #failed = false;
  touched = false;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./store.js").Store} store
   * @param {(error: unknown) => void} onFailure
   */
  constructor(board, store, onFailure) {
    this.board = board;
    this.#store = store;
    this.#onFailure = onFailure;
    this.#restart();
  }

  /** @param {number} number @param {boolean} down @param {Event} event */
  press(number, down, event) {
    if (this.#failed) return;
    this.touched = true;
    if (down) this.followOtherTabs();
    this.board.key(number, down, this.#lead(event));
    this.#run();
  }

  /**
   * @param {number} phase
   * @param {number} x
   * @param {number} y In the screen's pixels.
   * @param {Event} event
   */
  touch(phase, x, y, event) {
    if (this.#failed) return;
    if (phase === PHASES.pointerdown) this.#wake();
    this.board.touch(phase, x, y, this.#lead(event));
    this.#run();
  }

  /** @param {string} name Undo, hint or menu, in lower case. @param {Event} event */
  ask(name, event) {
    if (this.#failed) return;
    this.#wake();
    this.board.ask(name, this.#lead(event));
    this.#run();
  }

  /** A busy page handles an event late, which would part a double tap. @param {Event} event */
  #lead(event) {
    return Math.min(Math.round(event.timeStamp - this.#steppedAt), LONGEST_THOUGHT_MS);
  }

  /** The board's clock stands still while the page rests, so it first catches up. */
  #wake() {
    this.touched = true;
    this.followOtherTabs();
    this.#run();
  }

  /** @param {number} kind @param {number} deal Or 0, to go on with the one that waits. */
  startGame(kind, deal) {
    const { newcomer } = this.board.gameInHand();
    this.board.startGame(kind, deal);
    if (!newcomer) return this.#run();
    // Switched on again, the board welcomes them with how to play this game.
    this.saveNow();
    this.#restart();
  }

  /** @param {boolean} away */
  putPadAway(away) {
    if (this.#failed) return;
    this.board.putPadAway(away);
    this.#run();
  }

  /** Replaces the save, and plays on from it. @param {string} record */
  load(record) {
    this.#store.takeOthers();
    this.#store.keep(record);
    this.#restart();
  }

  saveNow() {
    if (this.#failed) return;
    this.board.saveNow();
    this.#passOn();
  }

  /** Every tab plays the one game: this one goes on from what another has saved. */
  followOtherTabs() {
    if (this.#store.takeOthers()) this.#restart();
  }

  /** The player is away while the page is hidden, or one of its dialogs is open. */
  awayOrBack() {
    this.#run(); // up to this moment, as things were
    this.#away = document.hidden || Boolean(document.querySelector("dialog[open]"));
    if (this.#away) return this.saveNow();
    this.followOtherTabs();
    this.#run();
  }

  #restart() {
    this.#steppedAt = performance.now(); // the time since was not spent on this game
    this.board.powerOn(this.#store.record);
    this.#run();
  }

  #run() {
    if (this.#failed) return;
    const now = performance.now();
    const passed = Math.floor(now - this.#steppedAt);
    this.#steppedAt += passed;
    try {
      let more = this.board.step(this.#away ? 0 : Math.min(passed, LONGEST_THOUGHT_MS));
      for (let steps = 1; more && steps < MOST_STEPS; steps++) {
        more = performance.now() - now < WORK_MS && this.board.step(0);
      }
      this.#passOn();
    } catch (error) {
      this.#failed = true;
      this.#stepIn(null);
      this.#onFailure(error);
    }
  }

  #passOn() {
    const news = this.board.news();
    if (news.record) {
      // Never over a record that this tab has not seen.
      if (this.#store.takeOthers()) return this.#restart();
      this.#store.keep(news.record);
      if (this.touched) this.#store.askToPersist();
    }
    if (news.pixelsAt) draw(this.board.pixels(news.pixelsAt, PIXELS));
    if (news.words) speak(news.words);
    if (news.canUndo !== undefined) part("undo", HTMLButtonElement).disabled = !news.canUndo;
    if (news.lights) light(news.lights);
    if (news.hertz !== undefined) sound(news.hertz);
    this.#stepIn(this.#away ? null : news.nextStepIn);
  }

  /** @param {?number} milliseconds Or null, to rest until a press. */
  #stepIn(milliseconds) {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    if (milliseconds === null) restSpeaker();
    else if (milliseconds) this.#timer = setTimeout(() => this.#run(), milliseconds);
    else this.#frame = requestAnimationFrame(() => this.#run());
  }
}
