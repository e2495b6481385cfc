/** The screen, its words, the lights and the speaker. */

import { part } from "./page.js";

const canvas = part("screen", HTMLCanvasElement);
const picture = new ImageData(canvas.width, canvas.height);
const FINE_SCALE = 4; // from here, one device pixel more or less in a game's pixel does not show
const VOLUME = 0.08;
const SPEAKER_AWAKE_MS = 10_000; // waking it can cut a note short
const BRIGHTEST_LIGHT = 20; // the game keeps a board's lights this low

export const PIXELS = canvas.width * canvas.height;

/** Each of the game's pixels is a whole number of the device's, unless the table is to fill the room. */
export function fitScreen() {
  const well = part("well", HTMLElement);
  const height = well.clientHeight - part("lights", HTMLElement).offsetHeight;
  const most = Math.min(well.clientWidth / canvas.width, height / canvas.height) * devicePixelRatio;
  const fills = well.closest(".padless") && most >= FINE_SCALE;
  const scale = (fills ? most : Math.max(1, Math.floor(most + 1e-6))) / devicePixelRatio;
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
}

export function keepScreenFitted() {
  new ResizeObserver(fitScreen).observe(part("well", HTMLElement));
  addEventListener("resize", fitScreen); // a zoom, or another monitor
}

/** @param {Uint16Array} pixels Five bits of red, six of green and five of blue. */
export function draw(pixels) {
  const { data } = picture;
  for (let index = 0; index < PIXELS; index++) {
    const pixel = pixels[index];
    data[index * 4] = Math.floor(((pixel >> 11) * 255) / 31);
    data[index * 4 + 1] = Math.floor((((pixel >> 5) & 63) * 255) / 63);
    data[index * 4 + 2] = Math.floor(((pixel & 31) * 255) / 31);
    data[index * 4 + 3] = 255;
  }
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

/** Only new lines are added, so a screen reader does not repeat the rest. @param {string[]} lines */
export function speak(lines) {
  const region = part("words", HTMLElement);
  const fresh = lines.map((line) => `${line} `);
  for (const old of [...region.children]) {
    const index = fresh.indexOf(old.textContent ?? "");
    if (index < 0) old.remove();
    else fresh.splice(index, 1);
  }
  for (const line of fresh) region.appendChild(document.createElement("p")).textContent = line;
}

/** @param {number[]} levels Green, red and blue for each light. */
export function light(levels) {
  for (const [index, lamp] of [...document.querySelectorAll("i")].entries()) {
    const [green, red, blue] = levels
      .slice(index * 3, index * 3 + 3)
      .map((level) => Math.round(255 * Math.sqrt(level / BRIGHTEST_LIGHT)));
    lamp.style.setProperty("--glow", green || red || blue ? `rgb(${red} ${green} ${blue})` : "");
  }
}

/** @type {{context: AudioContext, wave: OscillatorNode, volume: GainNode} | undefined} */
let speaker;
let speakerTimer = 0;

/** A browser allows sound only from a touch or a key. */
export function wakeSpeaker() {
  if (!speaker && globalThis.AudioContext && navigator.userActivation?.hasBeenActive !== false) {
    const context = new AudioContext();
    const wave = new OscillatorNode(context, { type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    wave.connect(volume).connect(context.destination);
    wave.start();
    speaker = { context, wave, volume };
  }
  clearTimeout(speakerTimer);
  speaker?.context.resume().catch(() => {});
}

export function restSpeaker() {
  sound(0);
  clearTimeout(speakerTimer);
  const suspend = () => speaker?.context.suspend().catch(() => {});
  if (speaker) speakerTimer = setTimeout(suspend, document.hidden ? 0 : SPEAKER_AWAKE_MS);
}

/** @param {number} hertz Or 0 for silence. */
export function sound(hertz) {
  if (!speaker) return;
  const now = speaker.context.currentTime;
  if (hertz) speaker.wave.frequency.setValueAtTime(hertz, now);
  speaker.volume.gain.setTargetAtTime(hertz ? VOLUME : 0, now, 0.003); // a step would click
}
