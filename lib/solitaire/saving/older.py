"""Turns a record of format 1, 2 or 3 into one of the present format."""

import struct

from engine import const
from engine.player import MOST_GAMES, RECORDS_SIZE
from engine.records import game_record_at
from engine.round import DEALS, Round
from engine.stored import GAMES_SIZE, HEAD, HEAD_SIZE
from solitaire.device.settings import SAVED_SETTINGS
from solitaire.saving.record import (
    GAMES_AT,
    GAMES_SIZE_AT,
    LEDGER,
    LEDGER_AT,
    SECTOR,
    clear,
    pack_records,
    pack_round,
)

# Formats 1 and 2.
_SETTINGS_AT = const(10)
_TOTAL_AT = const(18)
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

# Format 3 has everything from the total to the last of the statistics where it is today.
_FORMAT_3_GAME_AT = const(10)  # the clock, two spare bytes, and then as in format 2
_FORMAT_3_COUNTS_AT = const(22)
_FORMAT_3_SETTINGS_AT = const(26)
_FORMAT_3_TOTAL_AT = const(42)

_OLD_NEW_DEALS = const(5)  # the one setting for every game, among the first eight


def older_length(head: bytes, version: int) -> int:
    if version == 1:
        return SECTOR
    counts_at, moves_at = _COUNTS_AT, _FORMAT_2_MOVES_AT
    if version == 3:
        counts_at, moves_at = _FORMAT_3_COUNTS_AT, GAMES_AT
    moves: int = sum(struct.unpack_from("<HH", head, counts_at))
    return (moves_at + moves + SECTOR - 1) // SECTOR * SECTOR


def upgrade(sectors: list[bytes], version: int, record: bytearray) -> None:
    """What the older format lacks starts from zero."""
    head, tail = sectors[0], b"".join(sectors[1:])
    clear(record, (len(sectors) + 2) * SECTOR)
    if version == 3:
        record[_FORMAT_3_TOTAL_AT:SECTOR] = head[_FORMAT_3_TOTAL_AT:]
        record[SECTOR:GAMES_AT] = tail[: GAMES_AT - SECTOR]
        settings, moves = head[_FORMAT_3_SETTINGS_AT:][:8], tail[GAMES_AT - SECTOR :]
        game = struct.unpack_from("<I2xBIBHH", head, _FORMAT_3_GAME_AT)
    else:
        _upgrade_figures(head, tail, version, record)
        settings = head[_SETTINGS_AT:][:7] + b"\0"  # they had no looks
        moves = head[_FORMAT_1_MOVES_AT:] if version == 1 else tail[_FORMAT_2_MOVES_AT - SECTOR :]
        game = (0,) + struct.unpack_from("<BIBBB" if version == 1 else "<BIBHH", head, _GAME_AT)
    others = settings[:_OLD_NEW_DEALS] + settings[_OLD_NEW_DEALS + 1 :]
    new_deals = bytes((settings[_OLD_NEW_DEALS],)) * MOST_GAMES
    record[LEDGER_AT : LEDGER_AT + SAVED_SETTINGS] = others + new_deals
    clock, kind, deal, flags, made, undone = game
    struct.pack_into(HEAD, record, GAMES_AT, clock, 0, 0, kind, flags, deal, made, undone)
    size = min(made + undone, len(moves), GAMES_SIZE - 2 * HEAD_SIZE)
    struct.pack_into(f"{size}s", record, GAMES_AT + HEAD_SIZE, moves)
    struct.pack_into("<H", record, GAMES_SIZE_AT, HEAD_SIZE + size)


def _upgrade_figures(head: bytes, tail: bytes, version: int, record: bytearray) -> None:
    records, cleared = bytearray(RECORDS_SIZE), 0
    for kind in range(_GAMES):
        figures = head[_TALLIES_AT + kind * _TALLY :][:_TALLY]
        if version == 2:
            figures += head[_RESULTS_AT + kind * _RESULTS :][:_RESULTS]
        struct.pack_into(f"{len(figures)}s", records, game_record_at(kind), figures)
    if version == 2:
        cleared = struct.unpack_from("<I", head, _CLEARED_AT)[0]
        pack_round(_round(tail), record)
        figures, _, tried = struct.unpack_from(_ROUNDS_RECORD, tail, _ROUNDS_RECORD_AT)
        records[: len(figures + tried)] = figures + tried
    total = struct.unpack_from("<i", head, _TOTAL_AT)[0]
    struct.pack_into(LEDGER, record, LEDGER_AT, b"", total, cleared)
    pack_records(memoryview(records), record)


def _round(tail: bytes) -> Round:
    in_hand, booked, first_attempt, scores, number, bests, *deals = struct.unpack_from(_ROUND, tail)
    if not number:
        return Round()
    card = Round(number, deals, bests)
    card.deal_in_hand, card.first_attempt = in_hand, bool(first_attempt)
    card.scores = [score % _AIDED - _SCORE_BIAS for score in scores[: min(booked, DEALS)]]
    card.aided = [score >= _AIDED for score in scores]
    return card
