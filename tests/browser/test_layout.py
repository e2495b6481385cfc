"""The page on a phone: turning it, its dialogs, and putting the pad away."""

import pytest

from chromium import DAMAGE, KEYS, PHONE, SIDEWAYS, SMALL

cramped = pytest.mark.parametrize(
    "device",
    [SMALL] + [{**SMALL, "viewport": {"width": width, "height": 290}} for width in (568, 750)],
    ids=["small", "narrow", "wide"],
)


def is_in_view(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    sides = (("x", "width"), ("y", "height"))
    return all(-0.5 <= box[at] <= size[by] - box[by] + 0.5 for at, by in sides)


def is_uncovered(page, selector):
    return is_in_view(page, selector) and page.locator(selector).evaluate(
        """(part) => {
          const {x, y, width, height} = part.getBoundingClientRect();
          const at = (down) => document.elementFromPoint(x + width / 2, y + down);
          return [2, height - 2].every((down) => part.contains(at(down)));
        }"""
    )


@cramped
def test_notices_leave_the_screen_and_every_button_in_view(host, device):
    tab = host.open("?game=golf", device=device, script=DAMAGE)
    parts = [f"[data-button={button}]" for button in KEYS]
    parts += ["canvas", "header nav", "#switch-pad", "#dismiss", "#notice-words"]
    assert [part for part in parts if not is_uncovered(tab.page, part)] == []
    tab.page.locator("#dismiss").tap()
    tab.page.wait_for_selector("#notice", state="hidden")


@cramped
def test_what_a_dialogs_button_did_is_said_in_view(host, device):
    refusing = "navigator.share = async () => { throw new Error(); };"
    tab = host.open(device=device, script=DAMAGE + refusing)
    for opener, button in (("Save", "Download the damaged save"), ("Share", "Send link")):
        page = tab.tap(opener).tap(button).page
        assert page.inner_text("dialog[open] [role=status]")
        assert is_uncovered(page, "dialog[open] [role=status]")
        assert is_uncovered(page, "dialog[open] [type=submit]")
        tab.tap("Close")


def test_the_screen_shrinks_when_the_phone_is_turned_or_the_window_shortened(host):
    page = host.deal(device=PHONE).page
    for width, height in ((750, 292), (1000, 700), (1000, 300)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(200)
        assert is_in_view(page, "canvas") and is_in_view(page, "[data-button=START]")


def test_a_pinch_in_help_does_not_zoom(host):
    page = host.deal(device=PHONE).tap("Help").page
    session = host.context.new_cdp_session(page)
    for y in (300, 8):  # within it, and outside
        for spread in range(20, 160, 20):
            points = [{"x": 195 + side * spread, "y": y, "id": side + 1} for side in (-1, 1)]
            kind = "touchStart" if spread == 20 else "touchMove"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert page.evaluate("visualViewport.scale") == 1


def test_every_dialog_has_close_in_view_and_closes_at_a_tap_outside(host):
    tab = host.deal(device=SMALL)
    for opener in ("Share", "Save", "Board", "Help"):
        page = tab.tap(opener).page
        assert is_in_view(page, "dialog[open] [type=submit]")
        page.locator("dialog[open] h2").tap()
        assert page.locator("dialog[open]").count()
        page.touchscreen.tap(3, 240)
        page.wait_for_selector("dialog[open]", state="detached")


def test_a_double_tap_on_close_plays_no_card(host):
    tab = host.deal(device=SMALL).tap("Help")
    before = tab.record
    tab.page.get_by_role("button", name="Close").tap()
    tab.page.touchscreen.tap(**tab.middle_of("B"))
    assert tab.settle().record == before
    tab.page.touchscreen.tap(**tab.middle_of("B"))
    assert "23" in tab.settle().words


@pytest.mark.parametrize("device", [PHONE, SMALL, SIDEWAYS], ids=["phone", "small", "sideways"])
def test_with_the_pad_put_away_the_table_fills_the_room_and_that_is_kept(host, device):
    tab = host.deal(device=device).tap("Hide pad").go()
    screen, size = tab.page.locator("canvas").bounding_box(), device["viewport"]
    assert screen["width"] > size["width"] - 1 or screen["height"] > size["height"] - 30
    parts = ("canvas", "#tools", "#switch-pad", "header nav")
    assert all(is_in_view(tab.page, part) for part in parts)
    assert "23" in tab.press("B").words
    tab.page.get_by_role("button", name="B", exact=True).evaluate("(button) => button.click()")
    assert "22" in tab.settle().words
    assert tab.tap("Show pad").go().page.locator("#pad").bounding_box()["width"] > 100
    assert not tab.page.locator("#tools").is_visible()
