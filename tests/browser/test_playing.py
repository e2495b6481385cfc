"""The handheld in Chromium: its screen, buttons, lights and sound."""

import base64
import re
from itertools import pairwise

import pytest

from chromium import DESKTOP, KEYS, PHONE, SIDEWAYS, SMALL, Noting
from pybadge_solitaire.bench.plays import short_round, tour
from pybadge_solitaire.sim import machine
from pybadge_solitaire.sim.display import Display
from rig import ACES_HIGH, PYRAMID, Board, every_game, line, wins
from solitaire.device.settings import DEFAULTS, NEW_DEALS, SAVED_SETTINGS
from solitaire.saving.record import GAMES_AT

DEVICES = {"phone": PHONE, "sideways": SIDEWAYS, "small": SMALL, "desktop": DESKTOP} | {
    "square": {**PHONE, "viewport": {"width": 480, "height": 460}},
    "short": {**PHONE, "viewport": {"width": 750, "height": 292}},
    "low": {**SMALL, "viewport": {"width": 568, "height": 280}},
}


def presses_for(kind, deal):
    presses = []
    driver = Noting(Board.at(kind, deal), presses.append)
    for word in line(kind, deal):
        driver.make(word)
    return presses


@pytest.mark.sample
def test_a_game_is_won_by_touch_on_a_phone(host):
    tab = host.deal("pyramid", 69, device=PHONE, virtual=False)
    places = {button: tab.middle_of(button) for button in KEYS}
    for button in presses_for(PYRAMID, 69):
        tab.page.touchscreen.tap(**places[button])
    assert tab.settle().shows("You won!") and tab.shows("New total +50")


def test_a_game_is_won_by_keys_on_a_desktop(host):
    tab = host.deal("aces-high", 2, virtual=False)
    for button in presses_for(ACES_HIGH, 2):
        tab.page.keyboard.press(KEYS[button], delay=20)
        if button == "B":  # a warning must be read before a second B counts
            tab.page.wait_for_timeout(350)
    assert tab.settle().shows("You won!")


@pytest.fixture
def like_the_page(monkeypatch):
    """Simulated boards have no backlight to read and no count of free memory."""
    real = machine.firmware

    def without_mem_free(*values):
        modules = real(*values)
        del modules["gc"].mem_free
        return modules

    monkeypatch.setattr(machine, "firmware", without_mem_free)
    monkeypatch.setattr(Display, "brightness", property(lambda _: None, Display.brightness.fset))


def seconds_shown(tab):
    """On a result or the menu, or else 0."""
    time = re.search(r"moves?(?: and)?\s+(\d+):(\d\d)", " ".join(tab.words))
    return int(time[1]) * 60 + int(time[2]) if time else 0


def mirrored(host, kind, deal):
    """A driver whose every press is made in both places, which must then show the same."""
    board, tab = Board.at(kind, deal), host.deal(kind.name, deal)
    board.game.aided = True  # as a deal from a link is
    board.settings[NEW_DEALS:SAVED_SETTINGS] = DEFAULTS[NEW_DEALS:SAVED_SETTINGS]

    board.app._count_time = lambda _: None  # the two keep different paces, so it takes the page's

    class PageFirst(Noting):
        def press(self, button, hold_ms=0):
            if seconds := seconds_shown(tab.press([button])):
                board.game.clock = seconds * 1000
            super().press(button)

    def compare(_):
        same = tab.image().tobytes() == board.image().tobytes()
        assert same, f"the page says {tab.words}, and the board {board.text()}"
        assert set(" ".join(board.text()).split()) <= set(" ".join(tab.words).split())

    compare(None)
    return PageFirst(board, compare)


@every_game
def test_every_frame_matches_the_simulator_through_every_screen_to_a_win(host, kind, like_the_page):
    win = wins(kind)[0]
    driver = mirrored(host, kind, win.deal)
    for word in win.words[:6]:
        driver.make(word)
    assert len(list(tour(driver))) > 20
    while driver.device.game.moves:
        driver.make("undo")
    for word in win.words:
        driver.make(word)
    assert driver.device.shows("You won!") and driver.presses > len(win.words)


@pytest.mark.sample
def test_a_rounds_screens_match_the_simulator(host):
    driver = mirrored(host, PYRAMID, 1)
    assert any(name == "Finish" for name in short_round(driver))


@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
def test_pixels_are_whole_and_as_large_as_fit_and_nothing_overlaps_or_scrolls(host, device):
    page, size = host.deal(device=device).page, device["viewport"]
    ratio = device.get("device_scale_factor", 1)
    screen, well = (page.locator(name).bounding_box() for name in ("canvas", "#well"))
    scale = screen["width"] * ratio / 160
    assert scale == pytest.approx(round(scale), abs=0.01) and scale >= 3
    larger = (scale + 1) / ratio
    assert larger * 160 > well["width"] or larger * 128 + 14 > well["height"]
    boxes = [each.bounding_box() for each in page.locator("main button:visible, canvas").all()]
    assert len(boxes) == 14
    for index, box in enumerate(boxes):
        assert min(box["width"], box["height"]) >= 36
        for start, length in (("x", "width"), ("y", "height")):
            assert box[start] >= 0 and box[start] + box[length] <= size[length] + 0.5
        for other in boxes[:index]:
            apart = [
                abs(2 * (box[at] - other[at]) + box[by] - other[by]) >= box[by] + other[by] - 1
                for at, by in (("x", "width"), ("y", "height"))
            ]
            assert any(apart) or box["width"] == box["height"] == other["width"]  # round buttons
    assert page.locator("kbd:visible").count() == (5 if device is DESKTOP else 0)


def test_a_thumb_holds_repeats_and_rolls_and_never_scrolls_zooms_or_selects(host):
    tab = host.deal(device=PHONE)
    session = host.context.new_cdp_session(tab.page)

    def touch(kind, *points, milliseconds=100):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})
        tab.page.wait_for_timeout(50)
        tab.page.evaluate(f"pass({milliseconds})")

    tab.press("START")
    touch("touchStart", tab.middle_of("DOWN"), milliseconds=620)
    assert tab.shows("Rules, selected")
    touch("touchMove", tab.middle_of("UP"))
    touch("touchEnd")
    assert tab.settle().shows("Switch game, selected")
    touch("touchStart", {"x": 180, "y": 200, "id": 0}, {"x": 210, "y": 230, "id": 1})
    touch("touchMove", {"x": 40, "y": 90, "id": 0}, {"x": 350, "y": 400, "id": 1})
    touch("touchEnd")
    tab.page.dblclick("h1")
    state = "[visualViewport.scale, visualViewport.pageTop, String(getSelection())]"
    assert tab.page.evaluate(state) == [1, 0, ""]


def test_a_games_time_counts_a_pause_for_thought_but_not_one_while_hidden(host):
    tab = host.deal("aces-high", 2)
    *presses, last = presses_for(ACES_HIGH, 2)
    tab.press(presses[:5]).page.evaluate("pass(240_000)")
    tab.press(presses[5:]).hide()
    tab.page.evaluate("pass(240_000)")
    tab.hide(False)
    assert 240 < seconds_shown(tab.press([last])) < 480


@pytest.mark.parametrize("opener", ["Help", "Share", "Save", "Board"])
def test_a_games_time_stands_still_under_a_dialog(host, opener):
    tab = host.deal().press("B")

    def saved_clock():
        return int.from_bytes(base64.b64decode(tab.record)[GAMES_AT : GAMES_AT + 4], "little")

    before = saved_clock()
    tab.page.evaluate("pass(20_000)")
    tab.tap(opener).page.evaluate("pass(240_000)")
    tab.tap("Close").press("SELECT")
    assert 20_000 < saved_clock() - before < 23_000


@pytest.mark.sample
def test_show_me_plays_to_the_win_with_no_input_but_waits_under_a_dialog(host):
    tab = host.deal("pyramid", 69)
    driver = Noting(Board.at(PYRAMID, 69), lambda button: tab.press([button]))
    driver.press("B")
    driver.agree_to("Give up")
    driver.take_choice("More")
    seen = driver.device.look()
    tab.press(["RIGHT"] * (seen["choices"].index("Show me") - seen["chosen"]))
    tab.page.keyboard.press(KEYS["A"])
    tab.page.evaluate("for (let n = 0; n < 2000 && !/3 of/.test(words.textContent); n++) pass(16)")
    assert tab.shows("3 of") and tab.tap("Help").shows("3 of")
    assert tab.tap("Close").shows("That wins")


def test_a_held_key_repeats_until_the_window_loses_focus(host):
    tab = host.deal().press("B B B B B")
    tab.page.keyboard.down("Backspace")
    tab.page.evaluate("pass(620); dispatchEvent(new Event('blur'))")
    assert "22" in tab.settle().words


def test_enter_is_start_again_after_a_dialog_and_a_dialog_takes_no_game_keys(host):
    tab = host.deal()
    tab.page.get_by_role("button", name="Help").click()
    assert "24" in tab.press("B").words
    tab.page.keyboard.press("Escape")
    tab.page.wait_for_selector("main:focus")
    assert tab.press("START").shows("Hint, selected")


def test_playing_takes_the_focus_back_from_the_top_buttons(host):
    tab = host.deal()
    tab.page.get_by_role("button", name="Share").focus()
    assert tab.press("RIGHT START").shows("Hint, selected")


@pytest.mark.sample
def test_a_screen_reader_hears_each_label_with_its_value_and_what_is_selected(host):
    tab = host.open()
    assert "Pyramid, selected" in tab.words and "⇅ Choose a partner" in tab.press("A").words
    assert "Lights ◄ Off ►, selected" in tab.press("A B START UP A UP UP A DOWN A").words
    assert "Played 0" in tab.press("B UP A").words
    assert "No, selected" in tab.press("START START DOWN A").words
    assert "Yes, selected" in tab.press("RIGHT").words
    tab.press("A START UP A DOWN DOWN DOWN A A B START DOWN A RIGHT A")
    assert {"Round 1 Score Best", "1 Easy -52 +50", "2 Easy +35"} <= set(tab.words)


def test_a_screen_reader_is_told_once_that_a_search_is_running(host):
    tab = host.deal("pyramid", 1).press("START")  # a hard deal, so the search lasts
    tab.page.evaluate(
        """window.said = [];
        new MutationObserver((changes) => said.push(
          ...changes.flatMap((change) => [...change.addedNodes].map((line) => line.textContent))
        )).observe(document.querySelector("[aria-live]"), {childList: true})"""
    )
    said = tab.press("A").page.evaluate("said")
    assert sum("Thinking" in line for line in said) == 1 and not tab.shows("Thinking")


def test_settings_leave_out_the_backlight_and_the_readout(host):
    tab = host.deal().press("START UP A UP UP A")
    assert tab.shows("Animation") and not tab.shows("Brightness") and not tab.shows("Readout")
    assert tab.press("DOWN DOWN A").shows("Animation ◄ Off ►, selected")
    assert not tab.press("UP UP UP").shows("Readout")


def test_voiceovers_misplaced_pointer_presses_only_the_button_that_it_clicks(host):
    tab = host.deal(device=PHONE).press("START")
    wrong = {f"client{axis.upper()}": at for axis, at in tab.middle_of("UP").items()}
    down = tab.page.locator("[data-button=DOWN]")
    for kind in ("pointerdown", "pointerup"):
        down.dispatch_event(kind, {"width": 0, "height": 0, **wrong})
    down.dispatch_event("click", {"detail": 1})
    chosen = [line for line in tab.settle().words if line.endswith("selected")]
    assert chosen == ["New deal, selected"]


def test_a_screen_reader_can_press_the_buttons(host):
    tab = host.deal()
    tab.page.get_by_role("button", name="B", exact=True).evaluate("(button) => button.click()")
    assert "23" in tab.settle().words


@pytest.mark.sample
def test_lights_show_and_sound_starts_with_the_first_touch(host):
    listen = """window.notes = [];
      const set = AudioParam.prototype.setValueAtTime;
      AudioParam.prototype.setValueAtTime = function (hertz, at) {
        notes.push(hertz); return set.call(this, hertz, at);
      };"""
    tab = host.deal(device=PHONE, script=listen)
    glow = "document.querySelector('#lights i').style.getPropertyValue('--glow')"
    tab.page.touchscreen.tap(**tab.middle_of("RIGHT"))
    tab.page.touchscreen.tap(**tab.middle_of("SELECT"))
    assert tab.page.evaluate(glow) == "rgb(198 0 0)"
    assert tab.settle().page.evaluate(f"[notes, {glow}]") == [[220, 196], ""]


_EAVESDROP = """const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) {
    window.ear = connect.call(this, new AnalyserNode(this.context, {fftSize: 8192}));
  }
  return connect.call(this, to);
};
window.heard = async () => {
  const from = ear.context.currentTime, samples = new Float32Array(ear.fftSize);
  while (ear.context.currentTime < from + 0.4) await new Promise((go) => setTimeout(go, 20));
  ear.getFloatTimeDomainData(samples);
  return [[...samples], ear.context.sampleRate];
};"""


def test_the_samples_of_a_refusal_are_its_two_notes_quietly_and_then_silence(host):
    tab = host.deal(script=_EAVESDROP)
    tab.page.keyboard.press("Backspace")  # each note lasts until the test lets time pass
    for hertz in (220, 196):
        samples, rate = tab.page.evaluate("heard()")
        rises = [at for at, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]
        assert (len(rises) - 1) * rate / (rises[-1] - rises[0]) == pytest.approx(hertz, abs=1)
        assert 0.06 < max(samples) <= 0.081
        tab.page.evaluate("pass(50)")  # a beat
    samples, _ = tab.settle().page.evaluate("heard()")
    assert max(map(abs, samples)) < 1e-4


def test_it_rests_when_idle_or_hidden_never_dims_and_takes_the_next_press(host):
    tab = host.deal()
    frames, image = tab.page.evaluate("framesRun"), tab.image()
    assert tab.page.evaluate("pass(3600000); framesRun") == frames and tab.image() == image
    tab.page.keyboard.down("x")  # a key that sticks
    assert tab.page.evaluate("pass(3600000); resting()")
    tab.page.keyboard.up("x")
    tab.page.keyboard.press("z")
    assert not tab.page.evaluate("resting()")
    tab.hide()
    assert tab.page.evaluate("resting()")
    tab.hide(False)
    assert "23" in tab.settle().words


_WATCH_MEMORY = """for (const name of ["instantiate", "instantiateStreaming"]) {
  const real = WebAssembly[name];
  WebAssembly[name] = async (...values) => {
    const made = await real(...values);
    window.memory = Object.values(made.instance.exports).find((each) => each.buffer);
    return made;
  };
}"""
_MONKEY = """(count) => {
  window.seed ??= 1;
  window.seen ??= new Set();
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const keys = "x x x x z z Enter Backspace ArrowLeft ArrowRight ArrowUp ArrowDown".split(" ");
  for (let made = 0; made < count; made++) {
    const toMore = ["Enter", "ArrowUp", "x"];  // chance alone seldom finds the second level
    const key = toMore[made % 50] ?? keys[random(keys.length)];
    dispatchEvent(new KeyboardEvent("keydown", {key}));
    pass(random(40) ? 16 : 600);
    dispatchEvent(new KeyboardEvent("keyup", {key}));
    pass(random(10) ? 16 : 600);
    for (const line of document.querySelectorAll("[aria-live] p")) {
      if (line.textContent.endsWith("selected ")) seen.add(line.textContent);
    }
  }
  settle();
  return seen.size;
}"""


def test_ten_thousand_random_presses_bring_no_error_and_no_growth(host):
    tab = host.open(script=_WATCH_MEMORY)
    session = host.context.new_cdp_session(tab.page)

    def sizes_after(presses):
        for _ in range(presses // 500):
            items = tab.page.evaluate(_MONKEY, 500)
        assert items > 15 and not tab.notice and not tab.errors
        session.send("HeapProfiler.collectGarbage")
        return (
            tab.page.evaluate("memory.buffer.byteLength"),
            session.send("Runtime.getHeapUsage")["usedSize"],
            session.send("Memory.getDOMCounters")["nodes"],
            tab.page.evaluate("JSON.stringify(localStorage).length"),
        )

    early, late = sizes_after(3000), sizes_after(7000)
    print("WebAssembly bytes, JavaScript bytes, nodes, stored characters:", early, late)
    assert late[0] == early[0] and late[1] < early[1] + 300_000
    assert late[2] < early[2] + 60 and late[3] < 6000
