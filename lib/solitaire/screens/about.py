"""What Switch game says of a game: its .about file, and the player's record."""

from engine import const
from engine.games import GAMES
from engine.records import GameRecord

_MOST_IN_FULL = const(99_999)  # games played: beyond this, the whole record would not fit


def read_about(kind: int) -> list[bytes]:
    """Two lines of words, then the picture's rows."""
    try:
        with open(f"../games/{GAMES[kind].name}.about", "rb") as file:
            return file.read(400).strip().split(b"\n")
    except OSError:  # a game need not have one
        return [b"", b"", b"27 22 0 0 #"]


def standing(record: GameRecord) -> str:
    played, won = record.played, record.won
    if not played:
        return "Not played yet"
    share = f"{record.percent_won()}%"
    return "Won " + share if played > _MOST_IN_FULL else f"Won {won} of {played} ({share})"
