from dataclasses import replace

import pytest

from pybadge_solitaire.sim.boards import BUTTONS, MODELS, Model
from pybadge_solitaire.sim.machine import START_MS, Reset
from pybadge_solitaire.sim.peripherals import Event
from rig import ACES_HIGH, KINDS, PYRAMID, Board, case_name, line, sampled, wins
from screen_checks import assert_text_fits

WRAP = 65_536


def without(*pins):
    return replace(Model(), pins=tuple(pin for pin in Model().pins if pin not in pins))


def steps_taken(board, action):
    """How many times the cursor moves."""
    places, step = [board.look()["index"]], board.step

    def watching():
        step()
        places.append(board.look()["index"])

    board.step = watching
    action()
    del board.step
    return sum(a != b for a, b in zip(places, places[1:], strict=False))


BOARDS = [*MODELS, without("SPEAKER"), without("SPEAKER_ENABLE", "NEOPIXEL")]


@pytest.mark.parametrize(
    ("model", "kind"),
    [  # the sample has every board, and every game
        sampled(model, kind, taken=kind.index % len(BOARDS) == number)
        for number, model in enumerate(BOARDS)
        for kind in KINDS
    ],
    ids=case_name,
)
def test_every_board_plays_whole_games(model, kind):
    board = Board(model=model).power_on()
    win = min(wins(kind), key=lambda win: len(win.words))
    board.driver.begin(kind, win.deal)
    assert board.do(win.words).game.status() == "won"


def test_an_unknown_board_gets_a_plain_message():
    board = Board(model=Model("pyportal", pins=())).restart()
    board.run(100)
    assert board.shows("This is a pyportal") and board.shows("wiring.py")
    assert_text_fits(board)


@pytest.mark.parametrize(
    ("size", "left", "upright"),
    [((160, 128), 90, 0), ((160, 128), 180, 0), ((128, 160), 270, 270)],
    ids=["sideways", "upside down", "its own display"],
)
def test_another_programs_rotation_is_undone(size, left, upright):
    board = Board()
    board.display.unturned_size, board.display.rotation = size, left
    board.reload().settle()
    assert (board.display.rotation, board.display.width, board.screen) == (upright, 160, "welcome")


@pytest.mark.parametrize("usb_ms", [0, 3000])
def test_a_released_display_causes_a_reset_once_no_computer_has_the_drive(usb_ms, capsys):
    board = Board()

    def sleep(seconds):
        board.clock += seconds * 1000
        board.runtime.usb_connected = board.clock < usb_ms

    board.display, board.sleep, board.runtime.usb_connected = None, sleep, usb_ms > 0
    with pytest.raises(Reset):
        board.reload()
    assert board.clock == usb_ms and "press reset" in capsys.readouterr().err
    assert board.restart().screen == "welcome"


def test_a_display_released_at_every_start_causes_no_endless_resets(monkeypatch, capsys):
    monkeypatch.setattr("pybadge_solitaire.sim.machine.Display", lambda: None)
    with pytest.raises(SystemExit):
        Board().power_on()
    assert "boot.py" in capsys.readouterr().err


def test_key_0_is_b_and_key_1_is_a():
    board = Board.at()
    for key, left, waste in ((0, 52, 1), (1, 50, 1)):
        board.peripherals.events.add(Event(key, True))
        board.settle()
        assert (board.game.position.left(), len(board.game.position.waste)) == (left, waste)


@pytest.mark.parametrize("start", [10_000, WRAP - 600, WRAP - 200])
def test_held_keys_repeat_evenly_even_across_the_wrap_of_ticks(start):
    board = Board.at(words="turn " * 10)
    board.clock = start
    board.app.session.power.wake(board.ticks())
    assert steps_taken(board, lambda: board.do("hold:RIGHT:1000")) == 6
    assert len(board.do("hold:SELECT:1000").game.moves) == 4


def test_a_never_repeats():
    assert len(Board.at().do("hold:A:3000").game.moves) == 1


def test_timers_work_across_the_wrap_of_ticks():
    board = Board.at(ACES_HIGH, 2).do("wait:50000 LEFT")
    board.clock = WRAP - 100
    assert not board.do("B wait:100 B").game.moves
    assert board.do("wait:200 B").game.moves
    board.clock += (1 << 29) - 500 - (board.clock - WRAP)
    board.do("LEFT wait:300 undo wait:400")
    assert board.display.brightness > 0.1 and not board.restart().game.moves


def test_presses_made_during_a_slow_frame_all_count():
    board = Board.at()
    for button in ["B"] * 5 + ["START", "B", "LEFT", "B"]:
        board.set_button(button, True)
        board.set_button(button, False)
    board.clock += 900
    assert len(board.do("").game.moves) == 6


def test_nothing_is_left_repeating_after_the_key_queue_overflows():
    board = Board.at()
    board.set_button("UP", False)
    for _ in range(32):  # the last press fills the queue, so its release is lost
        board.set_button("RIGHT", True)
        board.set_button("RIGHT", False)
    assert board.peripherals.events.overflowed
    assert steps_taken(board, lambda: board.run(3000)) == 32


def test_a_scan_that_comes_while_the_key_queue_is_read_leaves_no_tap_held():
    board = Board.at()
    board.set_button("RIGHT", True)
    board.peripherals.events.racing = Event(BUTTONS.index("RIGHT"), False, board.ticks())
    assert steps_taken(board, lambda: board.run(1000)) == 1


def test_a_scan_that_comes_while_the_key_queue_is_cleared_loses_no_press():
    board = Board.at()
    board.peripherals.events.overflowed = True
    board.peripherals.events.racing = Event(BUTTONS.index("RIGHT"), True, board.ticks())
    assert steps_taken(board, lambda: board.run(100)) == 1


def test_a_stick_at_rest_off_centre_is_still_and_one_flick_is_one_step():
    board = Board.at(model="pygamer")
    levels = board.peripherals.levels

    def flick():
        # A wobble at the threshold, a wander off the axis, and a spring past the centre.
        for x, y in (
            (51, 33),
            (49, 33),
            (52, 33),
            (64, 52),
            (50, 60),
            (35, 33),
            (12, 33),
            (35, 33),
        ):
            levels["JOYSTICK_X"], levels["JOYSTICK_Y"] = x * 1000, y * 1000
            board.run(20)
        board.run(1000)

    assert steps_taken(board, lambda: board.run(2000)) == 0
    assert steps_taken(board, flick) == 1
    assert steps_taken(board, lambda: board.do("hold:LEFT:1000")) == 6


def effects_of(board, button):
    heard, lit = set(), set()
    board.set_button(button, True)
    board.set_button(button, False)
    for _ in range(150):
        board.step()
        heard.add(board.peripherals.sound)
        lit.add(board.peripherals.lights[0])
    assert not board.peripherals.amplifier_on and not any(map(any, board.peripherals.lights))
    return frozenset(heard - {None}), frozenset(lit - {(0, 0, 0)})


def test_a_discard_a_refusal_and_a_win_each_have_their_own_sound_and_light():
    board = Board.at(model="pybadge-lc")
    cues = [effects_of(board, "SELECT"), effects_of(board, "A")]
    cues.append(effects_of(Board.at(deal=69, words=line(PYRAMID, 69)[:-1]), "A"))
    assert all(heard and lit for heard, lit in cues)
    assert len({heard for heard, _ in cues}) == len({lit for _, lit in cues}) == 3


def test_settings_take_effect_and_are_saved():
    board = Board.at()
    board.choose("Settings").choose("Sound").choose("Lights").choose("Brightness").choose(
        "Animation"
    )
    board.finish_saving().restart()
    assert board.display.brightness == 1 and effects_of(board, "A") == (set(), set())
    board.driver.press("B")
    assert not board.busy


def test_a_speaker_that_fails_later_does_not_stop_play():
    board = Board.at()
    board.app.hardware.speaker.play = None
    assert len(board.do("A A").game.moves) == 2 and not board.peripherals.amplifier_on


@pytest.mark.parametrize(("wait", "brightness"), [(59_000, 0.7), (61_000, 0.04), (301_000, 0)])
def test_the_backlight_sleeps_and_only_a_dark_one_swallows_a_press(wait, brightness):
    board = Board.at().do(f"LEFT wait:{wait}")
    assert board.display.brightness == brightness
    assert len(board.do("hold:B:300").game.moves) == (brightness > 0)
    assert board.display.brightness == 0.7


def test_a_low_battery_is_shown_until_it_is_charged():
    board = Board.at()
    for volts, shown in ((3.55, False), (3.4, True), (3.55, True), (3.9, False)):
        board.peripherals.set_battery(volts)
        assert board.do("wait:6000").shows("Low battery") == shown


def test_safe_mode_resets_only_for_a_brown_out_and_after_five_good_seconds(capsys):
    board = Board()
    board.runtime.safe_mode_reason = "user"
    assert board.power_on(program="safemode.py").clock == START_MS

    said = []

    def sleep(seconds):
        said.append((capsys.readouterr().err, board.display.brightness))
        board.clock += round(seconds * 1000)
        board.peripherals.set_battery(
            3.3 if board.clock < 9000 or 12_000 < board.clock < 13_000 else 3.7
        )

    board.sleep, board.runtime.safe_mode_reason = sleep, "brownout"
    board.peripherals.set_battery(3.3)
    with pytest.raises(Reset):
        board.power_on(program="safemode.py")
    assert 18_000 <= board.clock <= 18_300
    assert "Battery flat: charge it" in said[0][0] and 0 < said[0][1] <= 0.1
