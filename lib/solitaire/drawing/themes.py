"""Reads the looks: ours, and any that the owner has added in a file of the same form."""

from engine import const
from solitaire.device.files import size_of
from solitaire.drawing.colours import ACCENT, ALARM, COLOURS, MUTED, TEXT
from solitaire.drawing.text import INKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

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
_LINES_A_STEP = const(32)
_MOST_LOOKS = const(16)  # in a file
_LONGEST_NAME = const(12)
_LONGEST_FILE = const(8192)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # some editors put it first


def use_look(choice: int) -> "Generator[None, None, tuple[list[tuple[int, str]], str]]":
    """Take up a look, or the first if there is no such choice.

    Returns each look's choice and name; and the words for a mistake, whose file is then not used.
    """
    looks, mistakes = [], []
    for path, first in ((OURS, 0), (OWNERS, _FIRST_OF_OWNERS)):
        colours = COLOURS[:]
        try:
            names = yield from _read(path, choice - first, colours)
            looks += list(enumerate(names, first))
            COLOURS[:] = colours
        except OSError:
            if path == OURS:
                mistakes.append("themes.txt is missing: install again.")
        except ValueError as error:
            mistakes.append(f"{path.rpartition('/')[2]}, {error}.")
    for inks, tone in zip(INKS, (TEXT, ACCENT, MUTED)):  # noqa: B905
        inks[1], inks[2], inks[3] = COLOURS[tone], COLOURS[ACCENT], COLOURS[ALARM]
    return looks or [(0, "None")], "\n\n".join(mistakes)


def _read(path: str, chosen: int, colours: list[int]) -> "Generator[None, None, list[str]]":
    """Set the colours that a file gives for the look at that place. Our first is under them all."""
    names: list[str] = []
    if size_of(path) > _LONGEST_FILE:
        raise ValueError("which is over 8 KB")
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            if not number % _LINES_A_STEP:
                yield
            line = line.replace(_BYTE_ORDER_MARK, b"").partition(b";")[0].strip()
            try:
                if line.startswith(b"["):
                    names.append(_name(line, len(names)))
                elif line and not line.startswith(b"#"):
                    is_used = len(names) == chosen + 1 or (path == OURS and len(names) == 1)
                    if is_used or path == OWNERS:
                        use, colour = _colour(line, bool(names))
                        colours[use] = colour if is_used else colours[use]
            except ValueError as error:
                raise ValueError(f"line {number}: {error}")  # noqa: B904
    return names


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
