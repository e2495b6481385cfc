"""A round's scorecard, and the record of all rounds: bytes that are saved as they are."""

import struct

from engine import const

DEALS = const(9)  # in a round
SIZE = const(96)

# Where each thing lies.
IN_HAND = const(0)  # which of the round's deals the game in hand is, from 1; or 0
DONE = const(1)  # deals booked
FIRST_ATTEMPT = const(2)  # set as the round is finished
SCORES = const(3)  # for each deal: its score + SCORE_BIAS, and the AIDED bit
NUMBER = const(12)  # 0 for no round
BESTS = const(13)  # for each deal, the best possible score
DEAL_NUMBERS = const(22)  # two bytes each
RECORD_AT = const(40)
RECORD = "<HBh"  # rounds finished; the best unaided first attempt's number, or 0, and its score
TRIED = const(64)  # a bit for each round that has been finished, or given up once begun

SCORE_BIAS = const(52)
AIDED = const(0x80)
_MOST_FINISHED = const(0xFFFF)


def enter_score(card: bytearray, score: int, aided: bool) -> None:
    """Of the deal in hand. The last one finishes the round."""
    card[DONE] = card[IN_HAND]
    card[SCORES + card[DONE] - 1] = score + SCORE_BIAS + AIDED * aided
    if card[DONE] == DEALS:
        finished, best_round, best = struct.unpack_from(RECORD, card, RECORD_AT)
        card[FIRST_ATTEMPT] = mark_tried(card)
        scores = card[SCORES:NUMBER]
        total = sum(scores) - DEALS * SCORE_BIAS
        if card[FIRST_ATTEMPT] and max(scores) < AIDED and (total > best or not best_round):
            best_round, best = card[NUMBER], total
        finished = min(finished + 1, _MOST_FINISHED)
        struct.pack_into(RECORD, card, RECORD_AT, finished, best_round, best)


def mark_tried(card: bytearray) -> bool:
    """True if the round had not been tried before."""
    at, bit = TRIED + (card[NUMBER] >> 3), 1 << (card[NUMBER] & 7)
    fresh = not card[at] & bit
    card[at] |= bit
    return fresh
