"""Reads the looks: ours, and any that the owner has added in a file of the same form."""

from engine import const
from solitaire.device.files import size_of
from solitaire.drawing.colours import (
    ACCENT,
    ALARM,
    CARD,
    COLOURS,
    DIM_INK,
    FELT,
    HIGHLIGHT,
    INK,
    MUTED,
    PANEL,
    SHADE,
    TEXT,
)
from solitaire.drawing.text import INKS

OURS = "../../../sprites/themes.txt"
OWNERS = "/solitaire-themes.txt"

# What the files call each colour, in the order of colours.py.
_USES = (
    b",cloth,shade,panel,choice,target gaps,card edge,covered edge,back,covered back"
    b",covered pattern,black,red,green,blue,orange,covered black,covered red,covered green"
    b",covered blue,covered orange,text,accent,quiet text,warning,cursor,target,empty place"
    b",card,covered card,pattern,border,covered border,"
)
_FIRST_OF_OWNERS = const(100)  # so that a saved choice outlasts our adding a look
_MOST_LOOKS = const(16)  # in a file
_LONGEST_NAME = const(12)
_LONGEST_FILE = const(8192)
_GLARE = const(32512)
_TEXT_CONTRAST = const(25)  # in tenths: low, so as to refuse only what cannot be read
_OTHER_CONTRAST = const(15)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # some editors put it first


def use_look(choice: int) -> tuple[list[tuple[int, str]], str]:
    """Take up a look, or the first if there is no such choice.

    Returns each look's choice and name; and the words for a mistake, whose file is then not used.
    """
    looks, mistakes = [], []
    plain = COLOURS[:]
    for path, first in ((OURS, 0), (OWNERS, _FIRST_OF_OWNERS)):
        try:
            names = _read(path, choice - first, plain)
            looks += list(enumerate(names, first))
        except OSError:
            if path == OURS:
                mistakes.append("themes.txt is missing: install again.")
        except ValueError as error:
            mistakes.append(f"{path.rpartition('/')[2]}, {error}.")
    for inks, tone in zip(INKS, (TEXT, ACCENT, MUTED)):  # noqa: B905
        inks[1], inks[2], inks[3] = COLOURS[tone], COLOURS[ACCENT], COLOURS[ALARM]
    return looks or [(0, "None")], "\n\n".join(mistakes)


def _read(path: str, chosen: int, plain: list[int]) -> list[str]:
    """Take up the look at that place, if the file is sound. Our first fills `plain`, under all."""
    names: list[str] = []
    if size_of(path) > _LONGEST_FILE:
        raise ValueError("which is over 8 KB")
    colours, start = plain, 0
    taken = plain if path == OURS else COLOURS
    is_read = True
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            line = line.replace(_BYTE_ORDER_MARK, b"").partition(b";")[0].strip()
            if line.startswith(b"[") and start and is_read:
                _check_contrast(colours, start)
            try:
                if line.startswith(b"["):
                    colours, start = plain if path == OURS and not names else plain[:], number
                    if len(names) == chosen:
                        taken = colours
                    is_read = path == OWNERS or len(names) in (0, chosen)
                    names.append(_name(line, len(names)))
                elif is_read and line and not line.startswith(b"#"):
                    use, colour = _colour(line, bool(names))
                    colours[use] = colour
            except ValueError as error:
                raise ValueError(f"line {number}: {error}")  # noqa: B904
    if start and is_read:
        _check_contrast(colours, start)
    COLOURS[:] = taken[:]
    return names


def _check_contrast(colours: list[int], start: int) -> None:
    """Refuse the look that starts on that line if any of its writing is lost in its ground."""
    light = []
    for colour in colours:  # near enough WCAG's luminance, with its twentieth added
        red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
        light.append(2 * red * red + 7 * green * green + blue * blue + _GLARE)
    for inks, papers, least in (
        ((TEXT,), (FELT, SHADE, PANEL, HIGHLIGHT), _TEXT_CONTRAST),
        ((ACCENT, MUTED), (FELT, SHADE, PANEL, HIGHLIGHT), _OTHER_CONTRAST),
        (range(INK, DIM_INK), (CARD,), _OTHER_CONTRAST),
    ):
        for ink in inks:
            for paper in papers:
                if 10 * max(light[ink], light[paper]) < least * min(light[ink], light[paper]):
                    names = _USES.decode().split(",")
                    words = f"{names[ink + 1]} cannot be read on {names[paper + 1]}"
                    raise ValueError(f"line {start}: {words}: make one lighter or darker")


def _name(line: bytes, count: int) -> str:
    name = line[1:-1].strip()
    if count == _MOST_LOOKS:
        raise ValueError("a file holds 16 looks at most")
    if not (line.endswith(b"]") and 0 < len(name) <= _LONGEST_NAME):
        raise ValueError("a name is up to 12 letters in square brackets")
    if name.lower().strip(b"abcdefghijklmnopqrstuvwxyz0123456789 -"):
        raise ValueError("a name has only A to Z, digits, spaces and hyphens")
    return name.decode()


def _colour(line: bytes, has_look: bool) -> tuple[int, int]:
    if b"\0" in line:
        raise ValueError("save the file as UTF-8")
    if not has_look:
        raise ValueError("start with a name, such as [Mine]")
    use, _, value = line.partition(b"=")
    at = _USES.find(b"," + b" ".join(use.lower().split()) + b",")
    if at < 0 or b"," in use:
        raise ValueError("give a name that themes.txt uses, such as cloth, then =")
    digits = value.strip().lstrip(b"#").partition(b"#")[0].strip().lower()
    if len(digits) != 6 or digits.strip(b"0123456789abcdef"):
        raise ValueError("a colour is six hex digits, such as #14683C")
    return _USES[:at].count(b","), int(digits, 16)
