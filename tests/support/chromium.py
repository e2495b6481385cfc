"""The site in real Chromium, and a player's view of it."""

import base64
import json

from PIL import Image

from pybadge_solitaire.sim.driver import Driver
from solitaire.device.size import HEIGHT, WIDTH

PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
SIDEWAYS = {**PHONE, "viewport": {"width": 750, "height": 340}}
SMALL = {**PHONE, "viewport": {"width": 320, "height": 480}, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
KEYS = {"A": "x", "B": "z", "START": "Enter", "SELECT": "Backspace"} | {
    name.upper(): "Arrow" + name for name in ("Left", "Right", "Up", "Down")
}
RECORD = "localStorage.getItem('pybadge-solitaire.record')"
DAMAGE = "localStorage.setItem('pybadge-solitaire.record', 'U09MSQ==');"

# Seeds the deals and counts the page's frames.
# With `virtual`, time passes only in pass() and settle().
_CLOCK = """(virtual) => {
  const [realFrame, realTimeout] = [requestAnimationFrame.bind(window), setTimeout.bind(window)];
  const waiting = new Map();  // the board's next step, and when it is due
  let now = 0, count = 0;
  crypto.getRandomValues = (numbers) => numbers.fill(7);
  window.framesRun = 0;
  window.resting = () => !waiting.size;
  const run = (id) => {
    const step = waiting.get(id);
    if (waiting.delete(id)) { window.framesRun++; step.work(); }
  };
  const watched = (real) => (work, ms, ...rest) => {
    if (!String(work).includes("#run")) return real(work, ms, ...rest);
    const id = --count;
    waiting.set(id, {work, due: now + (ms ?? 0)});
    if (!virtual) real(() => run(id), ms);
    return id;
  };
  window.requestAnimationFrame = watched(realFrame);
  window.setTimeout = watched(realTimeout);
  for (const name of ["cancelAnimationFrame", "clearTimeout"]) {
    const real = window[name].bind(window);
    window[name] = (id) => waiting.delete(id) || real(id);
  }
  if (!virtual) return;
  performance.now = () => now;
  window.lateBy = 0;  // how long events wait to be handled
  Object.defineProperty(Event.prototype, "timeStamp", {get: () => now - lateBy});
  window.pass = (ms) => {
    const end = now + ms;
    while (waiting.size && now < end) {
      now += 16;
      for (const [id, {due}] of [...waiting]) if (due <= now) run(id);
    }
    now = Math.max(now, end);
  };
  window.settle = () => {
    for (const first = framesRun; waiting.size; pass(16)) {
      if (framesRun > first + 5000) throw new Error("it never rests");
    }
  };
}"""
_PIXELS = """() => {
  const canvas = document.querySelector("canvas");
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return btoa(new TextDecoder("utf-16").decode(Uint16Array.from(data)));
}"""


class Tab:
    def __init__(self, context, address, virtual=True, script=""):
        self.page = page = context.new_page()
        self.virtual = virtual
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: self.errors.append(line.text))
        page.add_init_script(f"({_CLOCK})({json.dumps(virtual)});{script}")
        self.go(address)

    def go(self, address=None):
        self.page.goto(address) if address else self.page.reload()
        return self.started()

    def started(self):
        self.page.wait_for_selector("#waiting", state="detached")
        return self.settle()

    def settle(self):
        if self.virtual:
            self.page.evaluate("settle(); pass(600)")
        else:
            self.page.wait_for_function("resting()")
        return self

    def press(self, buttons):
        for button in buttons.split() if isinstance(buttons, str) else buttons:
            self.page.keyboard.press(KEYS[button])
            self.settle()
        return self

    def past_the_welcome(self):
        if self.shows("Any button to play"):
            self.press("A")
            if not self.virtual:
                self.page.wait_for_timeout(600)  # a new screen ignores presses at first
        return self

    def tap(self, name):
        """One of the page's own buttons."""
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def middle_of(self, button):
        box = self.page.locator(f"[data-button={button}]").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def hide(self, hidden=True):
        self.page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    @property
    def words(self):
        return [line.strip() for line in self.page.locator("[aria-live] p").all_text_contents()]

    def shows(self, words):
        return any(words in line for line in self.words)

    @property
    def notice(self):
        return self.page.text_content("#notice-words")

    @property
    def record(self):
        return self.page.evaluate(RECORD)

    def image(self):
        pixels = base64.b64decode(self.page.evaluate(_PIXELS))
        return Image.frombytes("RGBA", (WIDTH, HEIGHT), pixels).convert("RGB")


class Noting(Driver):
    """Plays the simulator at a browser test's pace, and tells `after` of each press."""

    def __init__(self, board, after):
        super().__init__(board)
        self._after = after

    def press(self, button, hold_ms=0):
        super().press(button)
        self.device.settle()
        self.device.run(600)
        self._after(button)
