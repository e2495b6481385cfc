"""Reads one page of a game's rules from its text file."""

from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # some editors put it first


def file_name(kind: int) -> str:
    return GAMES[kind].name + ".txt"


def read_page(kind: int, index: int) -> tuple[str, list[str], int]:
    """One page's heading and lines, and how many pages there are."""
    heading, count = GAMES[kind].title, 0
    lines: list[str] = []
    with open("../games/" + file_name(kind), "rb") as file:
        for line in file:
            if not count and line.startswith(_BYTE_ORDER_MARK):
                line = line[len(_BYTE_ORDER_MARK) :]
            is_heading = line.startswith(b"# ")
            if is_heading or (not count and line.strip()):
                count += 1
            if count == index + 1:
                try:
                    text = line.decode().rstrip()
                except UnicodeError:
                    raise ValueError(f"save {file_name(kind)} as UTF-8")  # noqa: B904
                if is_heading:
                    heading = text[2:].strip()
                elif text or lines:
                    lines.append(text)
    return heading, lines, count or 1
