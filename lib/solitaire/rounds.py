"""Reads the file of rounds."""

from engine import const
from engine.games import GAMES, SCORED
from engine.round import DEALS, Round

ROUNDS = const(100)
_LINE = DEALS * 9  # bytes: nine of "DDDDD:BB ", a deal and its best score


def read_round(number: int) -> Round | None:
    """None if the file is missing or damaged."""
    try:
        with open(f"/lib/solitaire/games/{GAMES[SCORED].name}.rounds", "rb") as file:
            file.seek((number - 1) * _LINE)
            fields = [field.split(b":") for field in file.read(_LINE).split()]
        deals = [int(deal) for deal, _ in fields]
        bests = [int(best) for _, best in fields]
    except (OSError, ValueError):
        return None
    return Round(number, deals, bests) if len(deals) == DEALS else None
