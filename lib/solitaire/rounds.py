"""Reads the file of rounds, and a player's scorecard."""

import struct

from engine import const
from engine.games import GAMES, SCORED
from engine.scorecard import (
    AIDED,
    BESTS,
    DEAL_NUMBERS,
    DEALS,
    DONE,
    IN_HAND,
    NUMBER,
    SCORE_BIAS,
    SCORES,
    TRIED,
)

ROUNDS = const(100)
_FIELD = const(9)  # a line of the file is nine of "DDDDD:BB ", a deal and its best score


def blank_card(number: int) -> bytes:
    """The start of a scorecard for a new round. Empty if the file is missing or damaged."""
    try:
        with open(f"/lib/solitaire/games/{GAMES[SCORED][0]}.rounds", "rb") as file:
            file.seek((number - 1) * DEALS * _FIELD)
            fields = file.read(DEALS * _FIELD).split()
        bests = bytes([int(fields[place][6:]) for place in range(DEALS)])
        deals = [int(fields[place][:5]) for place in range(DEALS)]
    except (OSError, ValueError, IndexError):
        return b""
    return bytes(NUMBER) + bytes((number,)) + bests + struct.pack("<9H", *deals)


def is_on(card: bytearray) -> bool:
    """From the start of a round until its last deal is left."""
    return bool(card[NUMBER] and (card[DONE] < DEALS or card[IN_HAND]))


def was_tried(card: bytearray, number: int) -> bool:
    return bool(card[TRIED + (number >> 3)] >> (number & 7) & 1)


def next_unplayed(card: bytearray) -> int:
    """0 once every round has been tried."""
    for number in range(1, ROUNDS + 1):
        if not was_tried(card, number):
            return number
    return 0


def deals_of(card: bytearray) -> list[int]:
    return list(struct.unpack_from("<9H", card, DEAL_NUMBERS))


def bests_of(card: bytearray) -> list[int]:
    return list(card[BESTS:DEAL_NUMBERS])


def scores_of(card: bytearray) -> list[int]:
    """Of the deals that are booked."""
    return [entry % AIDED - SCORE_BIAS for entry in card[SCORES : SCORES + card[DONE]]]


def aided_of(card: bytearray) -> list[bool]:
    return [entry >= AIDED for entry in card[SCORES : SCORES + card[DONE]]]
