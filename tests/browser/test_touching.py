"""Taps and drags on the page's screen, and its own Undo, Hint and Menu."""

import random

import pytest

from chromium import DESKTOP, PHONE, SIDEWAYS
from pybadge_solitaire.sim.finger import Finger
from rig import PYRAMID, Board, line


class Glass:
    """Touches points of the game's screen, as a phone reports them."""

    def __init__(self, host, tab):
        self.tab = tab
        self.session = host.context.new_cdp_session(tab.page)

    def on_page(self, point):
        box = self.tab.page.locator("canvas").bounding_box()
        scale = box["width"] / 160
        return {"x": box["x"] + (point[0] + 0.5) * scale, "y": box["y"] + (point[1] + 0.5) * scale}

    def send(self, kind, *points):
        touches = [self.on_page(point) for point in points]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def stroke(self, start, *through, ending="touchEnd"):
        self.send("touchStart", start)
        for point in through:
            self.send("touchMove", point)
        self.send(ending)
        return self.tab.settle()


@pytest.mark.parametrize(
    "device",
    [pytest.param(PHONE, marks=pytest.mark.sample), SIDEWAYS],
    ids=["upright", "sideways"],
)
def test_a_game_is_won_by_taps_and_drags_alone(host, device):
    tab, board = host.open("?game=pyramid&deal=69", device=device), Board.at(PYRAMID, 69)
    glass, finger, drags = Glass(host, tab), Finger(board), 0
    tab.page.get_by_role("button", name="Hide pad").tap()
    assert glass.stroke((80, 60)).shows("#69")  # past the welcome
    for word in line(PYRAMID, 69):
        places = ["stock"] if word == "turn" else word.split("+")
        glass.stroke(*map(finger.point, places))
        drags += len(places) == 2
        board.do(word)
    assert tab.shows("You won!") and tab.shows("New total +50") and drags > 10


def test_only_a_newcomer_is_told_that_cards_can_be_touched(host):
    tab = host.open(device=PHONE)
    assert tab.page.get_by_text("Tap a card, or drag it").is_visible()
    tab.press("A A B").go(host.address)
    assert not tab.page.get_by_text("Tap a card, or drag it").is_visible()


def test_undo_hint_and_menu_work_with_the_pad_away(host):
    tab = host.deal(device=PHONE).tap("Hide pad").press("B")
    assert "24" in tab.tap("Undo").words
    assert tab.tap("Menu").shows("Hint, selected")
    assert tab.tap("Hint").shows("This wins") and not tab.shows("selected")
    assert tab.press("START").shows("Hint, selected")
    assert tab.shows("Back") and not any(map(tab.shows, ("Ⓐ", "Ⓑ", "START", "SELECT")))


def test_a_mouse_drags_and_a_cancelled_touch_moves_nothing(host):
    tab = host.deal("pyramid", 69, device={**DESKTOP, "has_touch": True}).press("B")
    card, partner = map(Finger(Board.at(PYRAMID, 69, "turn")).point, ("7H", "6S"))
    glass, before = Glass(host, tab), tab.record
    assert glass.stroke(card, partner, ending="touchCancel").record == before
    tab.page.mouse.move(**glass.on_page(card))
    tab.page.mouse.down()
    for point in ((-20, 60), partner):  # by way of the bezel
        tab.page.mouse.move(**glass.on_page(point))
    tab.page.mouse.up()
    assert tab.settle().record != before


def test_a_double_tap_on_close_or_from_voiceover_touches_no_card(host):
    tab = host.deal(device=PHONE).tap("Help")
    glass, stock = Glass(host, tab), Finger(Board.at()).point("stock")
    tab.page.get_by_role("button", name="Close").tap()
    assert "24" in glass.stroke(stock).words
    place = {f"client{axis.upper()}": at for axis, at in glass.on_page(stock).items()}
    for kind in ("pointerdown", "pointerup"):
        tab.page.dispatch_event("canvas", kind, {"width": 0, "height": 0, **place})
    assert "24" in tab.settle().words and "23" in glass.stroke(stock).words


def handle_late(tab):
    """The next events happen 400 ms from now, and reach a busy page half a second after that."""
    tab.page.evaluate("pass(900); lateBy = 500")


def test_a_double_tap_is_one_move_however_late_it_is_handled(host):
    tab = host.deal("pyramid", 134, device=PHONE).press("B B")
    glass = Glass(host, tab)
    glass.send("touchStart", (35, 25))
    glass.send("touchEnd")
    handle_late(tab)
    assert glass.stroke((35, 25)).shows("51 left")
    assert glass.stroke((35, 25)).shows("49 left")


def test_a_double_press_makes_no_move_on_a_new_deal_however_late_it_is_handled(host):
    tab = host.deal().press("B START UP A A RIGHT")  # Restart? Yes
    tab.page.keyboard.press("x")
    handle_late(tab)
    assert tab.press("A").shows("52 left") and "24" in tab.words
    assert tab.press("A").shows("50 left")


def test_a_double_tap_on_menu_only_opens_it(host):
    tab = host.deal(device=PHONE).tap("Hide pad")
    tab.page.get_by_role("button", name="Menu", exact=True).click()
    handle_late(tab)
    assert tab.tap("Menu").shows("Hint, selected")
    assert not tab.tap("Menu").shows("selected")


def test_random_taps_and_drags_bring_no_error(host):
    tab, dice = host.deal("klondike", 7, device=PHONE).tap("Hide pad"), random.Random(1)
    glass, seen = Glass(host, tab), set()
    for _ in range(150):
        if not dice.randrange(12):
            tab.tap(dice.choice(["Undo", "Menu"]))
        points = [(dice.randrange(160), dice.randrange(128)) for _ in range(dice.choice((1, 1, 3)))]
        seen.update(glass.stroke(*points).words)
    assert len(seen) > 40 and not tab.notice
