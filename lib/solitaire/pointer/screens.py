"""The presses that a tap or a swipe stands for, on every screen but the table.

Rows and their places are read from the screen, so a new item needs nothing here.
"""

from engine import const
from solitaire.device.keys import DOWN, HOLDING_B, LEFT, RIGHT, START, UP, A, B
from solitaire.device.size import WIDTH
from solitaire.pointer.areas import NEAR, nearest
from solitaire.pointer.labels import SLOP, inked_area, named_buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solitaire.pointer.areas import Area, Point

_HEADING_HEIGHT = const(14)
_SWIPE = const(20)  # pixels across that turn a page
_NOTCH = const(12)  # pixels up or down that scroll a row, or turn a digit
_DIGIT_GAP = const(2)
_DIGIT_REACH = const(14)  # above and below a digit


def name_of(screen: "Any") -> str:
    """Its module's, in the source or the linked build."""
    return str(type(screen).__module__.split("screens")[-1][1:])


def sheet_of(screen: "Any") -> object:
    """A lost game's result has two, each with its own choices."""
    return screen.ending.options if name_of(screen) == "result" else None


def steps(start: int, end: int, back: int = UP, on: int = DOWN) -> list[int]:
    return [on if end > start else back] * abs(end - start)


def tapped(screen: "Any", point: "Point") -> list[int]:
    name = name_of(screen)
    if name == "result":
        return _result(screen, point)
    if name == "menu":
        return _menu(screen, point)
    if screen.IS_NOTICE or (name == "rules" and screen.welcoming):
        return [A]
    if getattr(screen, "motion", None) is True:  # any press ends the count
        return [A]
    labels = named_buttons(screen)
    presses = nearest(labels, point, 0) or _body(screen, name, point)
    presses = presses or nearest(labels, point, SLOP) or []
    is_way_back = name != "showing" and not getattr(screen, "welcoming", False)
    if not presses and is_way_back and point[1] < _HEADING_HEIGHT:
        return [B]
    return presses


def swiped(screen: "Any", start: "Point", end: "Point") -> list[int]:
    """For a finger that has come so far. Nothing, until that is far enough."""
    name, down = name_of(screen), end[1] - start[1]
    if name == "games" and abs(down) >= _NOTCH:
        return _scroll(screen.rows, -(down // _NOTCH) if down > 0 else -down // _NOTCH)
    if name == "deal_number" and abs(down) >= _NOTCH:
        digit = _digit_at(screen, start[0])
        if digit is not None:
            turns = [DOWN if down > 0 else UP] * (abs(down) // _NOTCH)
            return steps(screen.index, digit, LEFT, RIGHT) + turns
    return []


def flicked(screen: "Any", start: "Point", end: "Point") -> list[int]:
    """For a swipe that has ended."""
    across = end[0] - start[0]
    if _has_pages(screen) and abs(across) >= _SWIPE:
        return [RIGHT if across < 0 else LEFT]
    return []


def _has_pages(screen: "Any") -> bool:
    return bool(getattr(screen, "count", 0) > 1)


def _area_of(layer: "Any") -> "Area":
    """Of a bar or a panel, whose bitmap may be repeated downward."""
    return layer.x, layer.y, layer.bitmap.width, layer.bitmap.height * layer.height


def _bar_at(bars: "list[Any]", point: "Point", most: int = 0) -> int | None:
    return nearest([(_area_of(bar), index) for index, bar in enumerate(bars)], point, most)


def _row_at(highlight: "Any", chosen: int, y: int) -> int:
    """In a list whose rows are as high as the bar behind the chosen one."""
    _, top, _, height = _area_of(highlight)
    return chosen + (y - top) // height


def _body(screen: "Any", name: str, point: "Point") -> list[int]:
    if name == "games":
        return _games(screen.rows, point)
    if name == "scorecard":
        row = _row_at(screen.bar, screen.index, point[1])
        return (steps(screen.index, row) or [A]) if 0 <= row <= screen.due else []
    if name == "deal_number":
        return _digits(screen, point)
    if hasattr(screen, "rows"):
        return _chooser(screen.rows, point)
    if _has_pages(screen) and _HEADING_HEIGHT <= point[1] < screen.message.y - SLOP:
        return [LEFT if point[0] < WIDTH // 3 else RIGHT]
    return []


def _result(screen: "Any", point: "Point") -> list[int]:
    """Any other tap is still a press: it skips the cascade, and puts off the end of the pause."""
    if screen.motion:
        return [HOLDING_B]
    choice = _bar_at(screen.choices, point)
    keys = [target for target in named_buttons(screen) if target[1] != [A]]
    if choice is None and (presses := nearest(keys, point, 0)):
        return presses
    choice = _bar_at(screen.choices, point, SLOP)
    if choice is not None:
        return steps(screen.ending.index, choice, LEFT, RIGHT) + [A]
    return nearest(keys, point, SLOP) or [HOLDING_B]


def _item_at(rows: "Any", point: "Point", most: int = 1) -> int | None:
    place = _bar_at(rows.bars[: len(rows.labels)], point, most)
    return None if place is None else int(rows.first + place)


def _menu(screen: "Any", point: "Point") -> list[int]:
    item = _item_at(screen.rows, point)
    if item is not None:
        return steps(screen.rows.chosen, item) + [A]
    if point[1] < screen.lines[0].y:
        return nearest(named_buttons(screen), point, SLOP) or [START]
    return [B] if point[1] < screen.rows.top else []


def _dial(area: "Area", point: "Point") -> int:
    """The button for a tap in a row that has a value between two arrows."""
    left, _, width, _ = area
    if point[0] < left - NEAR:
        return A
    return LEFT if point[0] < left + width // 2 else RIGHT


def _chooser(rows: "Any", point: "Point") -> list[int]:
    item = _item_at(rows, point)
    if item is None:
        return []
    value = rows.values.get(item)
    has_dial = value is not None and value.text.startswith("◄ ")
    return steps(rows.chosen, item) + [_dial(inked_area(value), point) if has_dial else A]


def _games(rows: "Any", point: "Point") -> list[int]:
    """The first tap on a game shows what it is, and the second plays it."""
    x, y = point
    if rows.thumb is not None:
        left, top, _, height = _area_of(rows.thumb)
        if (
            abs(x - left) <= SLOP
            and 0 <= y - rows.top < len(rows.bars) * rows.bars[0].bitmap.height
        ):
            return _scroll(rows, len(rows.bars) * ((y >= top + height) - (y < top)))
    item = _item_at(rows, point, 0)
    return [] if item is None else steps(rows.chosen, item) or [A]


def _scroll(rows: "Any", by: int) -> list[int]:
    """The list follows its chosen row, so that goes past the edge."""
    if not by:
        return []
    edge = rows.first + (len(rows.bars) - 1 if by > 0 else 0)
    return steps(rows.chosen, min(max(edge + by, 0), len(rows.labels) - 1))


def _digit_at(screen: "Any", x: int) -> int | None:
    left, _, width, _ = _area_of(screen.bar)
    digit: int = screen.index + (x - left + _DIGIT_GAP // 2) // (width + _DIGIT_GAP)
    return digit if 0 <= digit < len(screen.digits) else None


def _digits(screen: "Any", point: "Point") -> list[int]:
    """A tap chooses a digit. One on the chosen digit or above any adds one; below takes one off."""
    _, top, _, height = _area_of(screen.bar)
    digit, y = _digit_at(screen, point[0]), point[1] - top
    if digit is None or not -_DIGIT_REACH <= y < height + _DIGIT_REACH:
        return []
    across = steps(screen.index, digit, LEFT, RIGHT)
    if 0 <= y < height:
        return across or [UP]
    return across + [UP if y < 0 else DOWN]
