"""Reads the file of rounds, and the file of their deals' best lines."""

from binascii import crc32

from engine import const
from engine.games import GAMES, SCORED
from engine.round import DEALS, Round
from solitaire.stale import is_stale

ROUNDS = const(100)
_LINE = DEALS * 9  # bytes: nine of "DDDDD:BB ", a deal and its best score
# A best line's record: two bytes of check, the count of moves, the moves, and zeros to fill it.
LINE_RECORD = const(96)
_COUNT_AT = const(2)
_MOVES_AT = const(3)


def read_round(number: int) -> Round | None:
    """None if the file is missing, damaged or made for other rules."""
    if is_stale(SCORED, ".rounds"):
        return None
    try:
        with open(f"../games/{GAMES[SCORED].name}.rounds", "rb") as file:
            file.seek((number - 1) * _LINE)
            fields = [field.split(b":") for field in file.read(_LINE).split()]
        deals = [int(deal) for deal, _ in fields]
        bests = [int(best) for _, best in fields]
    except (OSError, ValueError):
        return None
    return Round(number, deals, bests) if len(deals) == DEALS else None


def read_line(number: int, place: int) -> bytes:
    """The moves that win a round's deal with its best score; none if missing or damaged.

    Rounds count from 1, and the places in a round from 0.
    """
    if not (1 <= number <= ROUNDS and 0 <= place < DEALS) or is_stale(SCORED, ".lines"):
        return b""
    index = (number - 1) * DEALS + place
    try:
        with open(f"../games/{GAMES[SCORED].name}.lines", "rb") as file:
            file.seek(index * LINE_RECORD)
            record = file.read(LINE_RECORD)
    except OSError:
        return b""
    # The check starts from the index, so that another deal's record fails it too.
    check = crc32(record[_COUNT_AT:], index) & 0xFFFF
    if len(record) < LINE_RECORD or check != record[0] | record[1] << 8:
        return b""
    return record[_MOVES_AT : _MOVES_AT + record[_COUNT_AT]]
