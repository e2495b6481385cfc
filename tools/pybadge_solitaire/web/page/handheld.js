/** Steps the board while it has something to do, and passes on what it shows and saves. */

import { draw, light, PIXELS, restSpeaker, sound, speak } from "./outputs.js";
import { PHASES } from "./pointer.js";

const WORK_MS = 8; // of a frame, for loading and searching
const MOST_STEPS = 100; // in a frame
// The board's clock takes no more of a pause than this, so its screen never comes to dim.
const LONGEST_PAUSE_MS = 1000;
const LONGEST_THOUGHT_MS = 300_000; // then a board goes dark, and stops the game's time
const LONGEST_HOLD_MS = 5000; // of a button that has stopped changing anything

export class Handheld {
  #store;
  #onFailure;
  #steppedAt = performance.now();
  #activeAt = 0;
  #held = 0; // a bit for each button
  #frame = 0;
  #busy = false;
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

  /** @param {number} number @param {boolean} down */
  press(number, down) {
    if (this.#failed) return;
    this.touched = true;
    if (down) this.followOtherTabs();
    this.#held = down ? this.#held | (1 << number) : this.#held & ~(1 << number);
    this.#activeAt = performance.now();
    this.board.key(number, down);
    this.#run();
  }

  /** @param {number} phase @param {number} x @param {number} y In the screen's pixels. */
  touch(phase, x, y) {
    if (this.#failed) return;
    if (phase === PHASES.pointerdown) this.#wake();
    this.board.touch(phase, x, y);
    this.#run();
  }

  /** @param {string} name Undo, hint or menu, in lower case. */
  ask(name) {
    if (this.#failed) return;
    this.#wake();
    this.board.ask(name);
    this.#run();
  }

  /** A touch is timed by the board's clock, which stands still while the page rests. */
  #wake() {
    this.touched = true;
    this.followOtherTabs();
    this.#run();
  }

  /** @param {number} kind @param {number} deal */
  startGame(kind, deal) {
    const { newcomer } = this.board.gameInHand();
    this.board.startGame(kind, deal);
    if (!newcomer) return this.#run();
    // Switched on again, the board welcomes them with how to play this game.
    this.saveNow();
    this.#restart();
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
    this.#carryOn();
  }

  /** Every tab plays the one game: this one goes on from what another has saved. */
  followOtherTabs() {
    if (this.#store.takeOthers()) this.#restart();
  }

  hiddenOrShown() {
    if (document.hidden) {
      this.saveNow();
    } else {
      this.#forgetPause();
      this.followOtherTabs();
      this.#carryOn();
    }
  }

  /** The time since the last step was not spent on this game. */
  #forgetPause() {
    this.#steppedAt = Math.max(this.#steppedAt, performance.now() - LONGEST_PAUSE_MS);
  }

  #restart() {
    this.#forgetPause();
    this.board.powerOn(this.#store.record);
    this.#run();
  }

  #run() {
    const now = performance.now();
    const passed = Math.floor(now - this.#steppedAt);
    this.#steppedAt += passed;
    try {
      if (passed > LONGEST_PAUSE_MS) {
        this.board.countPause(Math.min(passed, LONGEST_THOUGHT_MS) - LONGEST_PAUSE_MS);
      }
      let more = this.board.step(Math.min(passed, LONGEST_PAUSE_MS));
      for (let steps = 1; more && steps < MOST_STEPS; steps++) {
        more = performance.now() - now < WORK_MS && this.board.step(0);
      }
      this.#passOn();
    } catch (error) {
      this.#failed = true;
      this.#onFailure(error);
    }
    this.#carryOn();
  }

  #passOn() {
    const news = this.board.news();
    this.#busy = news.busy;
    if (news.record) {
      // Never over a record that this tab has not seen.
      if (this.#store.takeOthers()) return this.#restart();
      this.#store.keep(news.record);
      if (this.touched) this.#store.askToPersist();
    }
    if (news.pixelsAt) {
      draw(this.board.pixels(news.pixelsAt, PIXELS));
      this.#activeAt = performance.now();
    }
    if (news.words) speak(news.words);
    if (news.lights) light(news.lights);
    if (news.hertz !== undefined) sound(news.hertz);
  }

  /** Asks for another frame, or else rests until a press. */
  #carryOn() {
    const repeating = this.#held && performance.now() - this.#activeAt < LONGEST_HOLD_MS;
    cancelAnimationFrame(this.#frame);
    if ((this.#busy || repeating) && !document.hidden && !this.#failed) {
      this.#frame = requestAnimationFrame(() => this.#run());
    } else {
      restSpeaker();
    }
  }
}
