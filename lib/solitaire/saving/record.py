"""Writes the 512-byte record. reading.py reads it; docs/saves.md gives the layout."""

import struct
from binascii import crc32

from engine import const
from engine.player import FIELDS, MOST_GAMES, Player

MAGIC = b"SOLI"
FORMAT = const(1)
SIZE = const(512)
HEADER = "<4sHI"  # magic, format, sequence number; the body follows, then a CRC-32 of both
BODY_AT = const(10)
BODY_SIZE = const(498)

LEDGER = "<8si"  # settings, total; a TALLY for each of twelve games follows
TALLY = "<IIIHHh"
GAME_AT = const(228)
GAME = "<BIBBB"  # kind, deal, flags, moves made, moves undone; the moves follow
FLAGS_AT = const(233)
AIDED = const(2)
MOVES_AT = const(236)

SAVE_FILE = "/solitaire.sav"
SLOTS = const(16)
STRIDE = const(4096)  # an erase block: a slot has one to itself, with a guard at each end
FILE_SIZE = const((SLOTS + 2) * STRIDE)


def slot_at(slot: int) -> int:
    return (slot + 1) * STRIDE


def tally_at(kind: int) -> int:
    return struct.calcsize(LEDGER) + kind * struct.calcsize(TALLY)


def pack(player: Player, settings: bytearray, body: bytearray | memoryview) -> None:
    """Fill the body of a record."""
    struct.pack_into(f"{BODY_SIZE}s", body, 0, b"")
    struct.pack_into(LEDGER, body, 0, bytes(settings), player.total)
    for kind in range(MOST_GAMES):
        row = kind * FIELDS
        struct.pack_into(TALLY, body, tally_at(kind), *player.tally[row : row + FIELDS])
    game = player.game
    flags = game.started | game.aided << 1 | game.booked << 2
    made, undone = len(game.moves), len(game.undone)
    struct.pack_into(GAME, body, GAME_AT, player.kind, game.deal, flags, made, undone)
    body[MOVES_AT : MOVES_AT + made + undone] = game.moves + game.undone


def seal(record: bytearray, sequence: int) -> None:
    """Put the header and the checksum round a body."""
    struct.pack_into(HEADER, record, 0, MAGIC, FORMAT, sequence)
    struct.pack_into("<I", record, SIZE - 4, crc32(memoryview(record)[:-4]))
