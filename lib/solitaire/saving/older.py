"""Turns a record of format 1 or 2 into one of the present format."""

import struct

from engine import const
from engine.player import RECORDS_SIZE
from engine.records import game_record_at
from engine.round import DEALS, Round
from solitaire.saving.record import (
    CRC_AT,
    GAME,
    GAME_AT,
    LEDGER,
    LEDGER_AT,
    LONGEST,
    MAGIC,
    MOVES_AT,
    SECTOR,
    pack_records,
    pack_round,
)

# Both formats.
_SETTINGS_AT = const(10)  # and then the total
_GAMES = const(12)
_TALLIES_AT = const(22)
_TALLY = const(18)  # bytes: how a game's record begins today
_GAME_AT = const(238)
_COUNTS_AT = const(244)

_FORMAT_1_MOVES_AT = const(246)

# Format 2.
_CLEARED_AT = const(248)
_RESULTS_AT = const(252)
_RESULTS = const(17)  # bytes: how a game's record goes on
_ROUND = "<3B9sB9s9H"  # at the start of the second sector
_ROUNDS_RECORD_AT = const(40)
_ROUNDS_RECORD = "5s19s16s"  # the figures, zeros, and the rounds tried
_SCORE_BIAS = const(52)
_AIDED = const(1 << 7)
_FORMAT_2_MOVES_AT = const(608)


def older_length(head: bytes, version: int) -> int:
    if version == 1:
        return SECTOR
    moves: int = sum(struct.unpack_from("<HH", head, _COUNTS_AT))
    return (_FORMAT_2_MOVES_AT + moves + SECTOR - 1) // SECTOR * SECTOR


def upgrade(sectors: list[bytes], version: int, record: bytearray) -> None:
    """What the older format lacks starts from zero."""
    head, records, cleared = sectors[0], bytearray(RECORDS_SIZE), 0
    struct.pack_into(f"{LONGEST}s", record, 0, MAGIC)
    for kind in range(_GAMES):
        figures = head[_TALLIES_AT + kind * _TALLY :][:_TALLY]
        if version == 2:
            figures += head[_RESULTS_AT + kind * _RESULTS :][:_RESULTS]
        struct.pack_into(f"{len(figures)}s", records, game_record_at(kind), figures)
    if version == 1:
        made, undone = struct.unpack_from("BB", head, _COUNTS_AT)
        moves = head[_FORMAT_1_MOVES_AT:CRC_AT]
    else:
        made, undone = struct.unpack_from("<HH", head, _COUNTS_AT)
        tail = b"".join(sectors[1:])
        moves = tail[_FORMAT_2_MOVES_AT - SECTOR :]
        cleared = struct.unpack_from("<I", head, _CLEARED_AT)[0]
        pack_round(_round(tail), record)
        figures, _, tried = struct.unpack_from(_ROUNDS_RECORD, tail, _ROUNDS_RECORD_AT)
        records[: len(figures + tried)] = figures + tried
    settings, total = struct.unpack_from("<7sxi", head, _SETTINGS_AT)
    struct.pack_into(LEDGER, record, LEDGER_AT, settings, total, cleared)
    pack_records(memoryview(records), record)
    kind, deal, flags = struct.unpack_from("<BIB", head, _GAME_AT)
    struct.pack_into(GAME, record, GAME_AT, kind, deal, flags, made, undone)
    struct.pack_into(f"{min(made + undone, LONGEST - MOVES_AT)}s", record, MOVES_AT, moves)


def _round(tail: bytes) -> Round:
    in_hand, booked, first_attempt, scores, number, bests, *deals = struct.unpack_from(_ROUND, tail)
    if not number:
        return Round()
    card = Round(number, deals, bests)
    card.deal_in_hand, card.first_attempt = in_hand, bool(first_attempt)
    card.scores = [score % _AIDED - _SCORE_BIAS for score in scores[: min(booked, DEALS)]]
    card.aided = [score >= _AIDED for score in scores]
    return card
