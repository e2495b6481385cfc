"""Ends a round, finished or given up. Only a change of game needs this, so it loads late."""

import struct

from engine import const
from engine.game import Game
from engine.scorecard import (
    AIDED,
    DEALS,
    DONE,
    FIRST_ATTEMPT,
    IN_HAND,
    NUMBER,
    RECORD,
    RECORD_AT,
    SCORE_BIAS,
    SCORES,
    TRIED,
)

_MOST_FINISHED = const(0xFFFF)


def finish_round(card: bytearray) -> None:
    finished, best_round, best = struct.unpack_from(RECORD, card, RECORD_AT)
    card[FIRST_ATTEMPT] = _mark_tried(card)
    scores = card[SCORES:NUMBER]
    total = sum(scores) - DEALS * SCORE_BIAS
    if card[FIRST_ATTEMPT] and max(scores) < AIDED and (total > best or not best_round):
        best_round, best = card[NUMBER], total
    struct.pack_into(RECORD, card, RECORD_AT, min(finished + 1, _MOST_FINISHED), best_round, best)


def give_up_round(card: bytearray, game: Game) -> bool:
    """True if its first deal is in hand, untouched: the round has then not been tried."""
    in_hand = card[IN_HAND]
    begun = card[DONE] or card[SCORES] or (in_hand and (game.started or game.aided))
    if begun:
        _mark_tried(card)
    card[IN_HAND] = card[NUMBER] = 0
    return bool(in_hand and not begun)


def _mark_tried(card: bytearray) -> bool:
    """True if the round had not been tried before."""
    at, bit = TRIED + (card[NUMBER] >> 3), 1 << (card[NUMBER] & 7)
    fresh = not card[at] & bit
    card[at] |= bit
    return fresh
