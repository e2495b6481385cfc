"""Reads the results that a Player has booked. Only pages and the PC need it, so it loads late."""

import struct

from engine import const
from engine.player import FIELDS, RESULTS_SIZE, SUMMARY, TEN_AT, Player

_WON = const(0x80)


def fewest_left(player: Player, kind: int) -> int | None:
    count, fewest, _ = struct.unpack_from(SUMMARY, player.results, kind * RESULTS_SIZE)
    return fewest if count else None


def average_left_tenths(player: Player, kind: int) -> int | None:
    count, _, cards = struct.unpack_from(SUMMARY, player.results, kind * RESULTS_SIZE)
    return (cards * 10 + count // 2) // count if count else None


def last_ten(player: Player, kind: int) -> list[tuple[bool, int]]:
    """Whether each was won, and its cards left. The oldest comes first."""
    at = kind * RESULTS_SIZE
    ten = player.results[at + TEN_AT : at + RESULTS_SIZE]
    return [(result >= _WON, result % _WON - 1) for result in ten if result]


def records(player: Player) -> list[str]:
    """The records that the game in hand has just set, or would set if it were booked now."""
    standing = player.to_beat if player.game.booked else player.standing()
    if not standing:
        return []
    played, _, _, streak, best_streak, best_score = standing[:FIELDS]
    count, fewest, _ = standing[FIELDS:]
    position = player.game.position
    score = position.score()
    beaten = []
    if played and score is not None and score > best_score:
        beaten.append("score")
    if count and position.left() < fewest:
        beaten.append("fewest")
    if played and position.won() and streak >= best_streak:
        beaten.append("streak")
    return beaten
