"""The words on a screen that name a button, and the presses that a tap on them stands for."""

from engine import const
from solitaire.device.keys import DOWN, LEFT, RIGHT, SELECT, START, A, B
from solitaire.device.size import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from solitaire.pointer.areas import Area

    Target = tuple[Area, list[int]]

SLOP = const(4)  # pixels round a label that still count as it

_BUTTONS = {"Ⓐ": A, "Ⓑ": B, "⎌": SELECT, "☰": START, "⇅": DOWN, "►": RIGHT}
_BUTTONS.update({"◉": A, "←": B, "▯": B, "↩": SELECT, "▤": START})  # their names by touch
_ANSWERS = {"►": [A], "□": [RIGHT, A]}  # the chosen one, and the other


def layers(group: "Any") -> "list[Any]":
    return [group[index] for index in range(len(group))]


def texts(screen: "Any") -> "list[Any]":
    return [layer for layer in layers(screen.group) if hasattr(layer, "inked") and layer.text]


def inked_area(text: "Any") -> "Area":
    left, right, bottom = text.inked
    return text.x + left, text.y, right - left, bottom


def _width(text: "Any", words: str) -> int:
    """Found by writing them in a spare box, as the font is out of reach."""
    ruler = type(text)(0, 0, WIDTH)
    ruler.show(words)
    return int(ruler.inked[1])


def _phrases(text: "Any") -> "Iterator[tuple[str, Area]]":
    """Each part between newlines. They lie side by side in a box of one row."""
    x, y, width, height = inked_area(text)
    rows = len(text.lines(text.text))
    for phrase in text.text.split("\n"):
        if rows == 1:
            yield phrase, (x, y, _width(text, phrase), height)
            x += _width(text, phrase + "  ")
        else:
            depth = height // rows * len(text.lines(phrase))
            yield phrase, (x, y, width, depth)
            y += depth


def named_buttons(screen: "Any", asking: bool = False) -> "list[Target]":
    targets: list[Target] = []
    for text in texts(screen):
        for phrase, area in _phrases(text):
            x, y, width, height = area
            if phrase.startswith("⇅ ") and phrase[2:3] in _BUTTONS:  # two labels in one
                cut, phrase = _width(text, "⇅ "), phrase[2:]
                targets.append(((x, y, cut, height), [DOWN]))
                area = x + cut, y, width - cut, height
            if phrase.startswith("◄►"):
                cut = _width(text, "◄")
                targets.append(((x, y, cut, height), [LEFT]))
                targets.append(((x + cut, y, width - cut, height), [RIGHT]))
            elif asking and phrase[:1] in _ANSWERS:
                blank = _width(text, "□ ") if phrase[0] == "□" else 0  # lies by the other answer
                targets.append(((x + blank, y, width - blank, height), _ANSWERS[phrase[0]]))
            elif phrase[:1] in _BUTTONS:
                targets.append((area, [_BUTTONS[phrase[0]]]))
    return targets
