"""Rectangles of the screen, and which of them a finger means."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Area = tuple[int, int, int, int]  # x, y, width and height
    Point = tuple[int, int]
    Meaning = TypeVar("Meaning")

NEAR = const(8)  # pixels by which a finger may miss
BESIDE = const(3)  # and by which a tap may miss a card, if it hits no other


def gap(area: "Area", point: "Point") -> int:
    """How far outside the area the point is, or 0."""
    left, top, width, height = area
    x, y = point
    return max(0, left - x, x - left - width + 1, top - y, y - top - height + 1)


def apart(one: "Point", other: "Point") -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def nearest(targets: "list[tuple[Area, Meaning]]", point: "Point", most: int) -> "Meaning | None":
    """What the closest target means, if it is missed by no more than `most`."""
    found = None
    for area, meaning in targets:
        if gap(area, point) <= most:
            found, most = meaning, gap(area, point) - 1
    return found
