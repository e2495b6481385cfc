/** The board: MicroPython with the game's drive, behind board/console.py. */

import { loadMicroPython } from "./micropython.js";

/**
 * @typedef {object} News What has changed on the board.
 * @property {?number} nextStepIn In milliseconds, or null while it waits for the player.
 * @property {number} [pixelsAt]
 * @property {string[]} [words]
 * @property {boolean} [canUndo] Whether the table is in view.
 * @property {number} [hertz]
 * @property {number[]} [lights] Green, red and blue for each.
 * @property {string} [record] Just saved, in base 64.
 *
 * @typedef {object} Game The one in hand.
 * @property {number} kind
 * @property {number} deal
 * @property {boolean} over
 * @property {boolean} stuck
 * @property {number} round
 * @property {number} placeInRound From 1, or 0 if it is none of a round's deals.
 * @property {boolean} newcomer Its player has yet to be shown how to play.
 * @property {boolean} costs
 * @property {?number} score
 * @property {boolean} canWait While another game is played.
 * @property {{kind: number, deal: number, costs: boolean, held: boolean}[]} waiting
 *
 * @typedef {{games: string[][], lastDeal: number, savePath: string, saveSize: number}} Facts
 * @typedef {{record: string, title: string, played: number, total: number}} Save
 * @typedef {import("./micropython.js").MicroPython} MicroPython
 */

const ZIP_ENTRY = 0x04034b50;
const OFFERED = "/tmp/offered.sav";

/** @param {MicroPython} python @param {ArrayBuffer} zip Of entries that are not compressed. */
function unpack(python, zip) {
  const view = new DataView(zip);
  let at = 0;
  while (view.getUint32(at, true) === ZIP_ENTRY) {
    const nameSize = view.getUint16(at + 26, true);
    const path = `/${new TextDecoder().decode(new Uint8Array(zip, at + 30, nameSize))}`;
    const start = at + 30 + nameSize + view.getUint16(at + 28, true);
    const data = new Uint8Array(zip, start, view.getUint32(at + 18, true));
    // MicroPython's compiled files and CircuitPython's differ only in this byte.
    if (path.endsWith(".mpy")) data[0] = "M".charCodeAt(0);
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data);
    at = start + data.length;
  }
}

export async function loadBoard() {
  const [python, drive] = await Promise.all([loadMicroPython(), fetch("drive.zip")]);
  if (!drive.ok) throw new Error(`drive.zip: error ${drive.status}`);
  unpack(python, await drive.arrayBuffer());
  python.runPython(`
import sys
sys.path[:] = ["", "/browser", "/", "/lib"]
from pybadge_solitaire.web.board.console import *`);
  return new Board(python);
}

export class Board {
  #python;
  /** @type {Map<string, Function>} */
  #functions = new Map();

  /** @param {MicroPython} python */
  constructor(python) {
    this.#python = python;
    /** @type {Facts} */
    this.facts = JSON.parse(this.#call("facts"));
  }

  /** @param {string} name @param {...(string | number | boolean)} values */
  #call(name, ...values) {
    const found = this.#functions.get(name) ?? this.#python.globals.get(name);
    this.#functions.set(name, found);
    return found(...values);
  }

  /** @param {string} record */
  powerOn(record) {
    this.#call("power_on", record, crypto.getRandomValues(new Int32Array(1))[0]);
    while (this.step(0));
  }

  /**
   * @param {number} number
   * @param {boolean} down
   * @param {number} lead Here and below, the milliseconds from the last step to the event.
   */
  key(number, down, lead) {
    this.#call("key", number, down, lead);
  }

  /** @param {number} phase @param {number} x @param {number} y @param {number} lead */
  touch(phase, x, y, lead) {
    this.#call("touch", phase, x, y, lead);
  }

  /** @param {string} name Undo, hint or menu, in lower case. @param {number} lead */
  ask(name, lead) {
    this.#call("ask", name, lead);
  }

  /** @param {number} milliseconds @returns {boolean} Whether more work waits. */
  step(milliseconds) {
    return this.#call("step", milliseconds);
  }

  /** @param {boolean} away */
  putPadAway(away) {
    this.#call("put_pad_away", away);
  }

  saveNow() {
    this.#call("save_now");
  }

  /** @returns {boolean} Whether nothing is saved, because the record is a newer version's. */
  isLocked() {
    return this.#call("is_locked");
  }

  /** @returns {News} */
  news() {
    return JSON.parse(this.#call("news"));
  }

  /** @param {number} address @param {number} count */
  pixels(address, count) {
    return new Uint16Array(this.#python._module.HEAPU8.buffer, address, count);
  }

  /** @returns {Game} */
  gameInHand() {
    return JSON.parse(this.#call("game_in_hand"));
  }

  /** @param {number} kind @param {number} deal */
  startGame(kind, deal) {
    this.#call("start_game", kind, deal);
  }

  saveFile() {
    return this.#python.FS.readFile(this.facts.savePath);
  }

  /** @param {Uint8Array} file @returns {Save | {problem: string}} */
  readSave(file) {
    this.#python.FS.writeFile(OFFERED, file);
    return JSON.parse(this.#call("read_save", OFFERED));
  }
}
