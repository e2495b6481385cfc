"""Writes the record, of two to four sectors. reading.py reads it; docs/saves.md has the layout."""

import struct
from binascii import crc32

from engine import const
from engine.game import MOST_MOVES
from engine.player import FIELDS, MOST_GAMES, Player

MAGIC = b"SOLI"
FORMAT = const(2)
SECTOR = const(512)
LONGEST = const(4 * SECTOR)

HEADER = "<4sHI"  # magic, format, sequence number
LEDGER_AT = const(10)
LEDGER = "<8si"  # settings, total
TALLIES_AT = const(22)
TALLY = "<IIIHHh"  # for each of twelve games
TALLY_SIZE = const(18)
GAME_AT = const(238)
GAME = "<BIBHH"  # kind, deal, flags, moves made, moves undone
FLAGS_AT = const(243)
AIDED = const(2)
COUNTS_AT = const(244)
CLEARED_AT = const(248)
RESULTS_AT = const(252)
TAIL_CRC_AT = const(504)  # of the sectors after the first, which it binds to the first
CRC_AT = const(508)
ROUNDS_AT = const(512)
MOVES_AT = const(608)

SAVE_FILE = "/solitaire.sav"
SLOTS = const(16)
STRIDE = const(4096)  # an erase block; a guard of the same size lies at each end
FILE_SIZE = const((SLOTS + 2) * STRIDE)
# A record can reach into the next slot's erase block, so the slots beside the newest are not
# safe to write. This step avoids both, and still visits all sixteen.
SLOT_STEP = const(3)


def slot_at(slot: int) -> int:
    return (slot + 1) * STRIDE


def length(record: bytes | bytearray) -> int:
    """The bytes that a record takes, in whole sectors. Its first sector is enough to tell."""
    moves: int = sum(struct.unpack_from("<HH", record, COUNTS_AT))
    return (MOVES_AT + moves + SECTOR - 1) // SECTOR * SECTOR


def pack(player: Player, settings: bytearray, record: bytearray) -> None:
    """Fill all that seal does not. Nothing is joined or copied, so nothing large is allocated."""
    view, game = memoryview(record), player.game
    struct.pack_into(f"{LONGEST}s", record, 0, MAGIC)
    struct.pack_into(LEDGER, record, LEDGER_AT, bytes(settings), player.total)
    for kind in range(MOST_GAMES):
        row = player.tally[kind * FIELDS : (kind + 1) * FIELDS]
        struct.pack_into(TALLY, record, TALLIES_AT + kind * TALLY_SIZE, *row)
    struct.pack_into("<I", record, CLEARED_AT, player.cleared)
    view[RESULTS_AT : RESULTS_AT + len(player.results)] = player.results
    view[ROUNDS_AT:MOVES_AT] = player.rounds
    flags = game.started | game.aided << 1 | game.booked << 2
    made = min(len(game.moves), MOST_MOVES)
    undone = min(len(game.undone), MOST_MOVES - made)
    struct.pack_into(GAME, record, GAME_AT, player.kind, game.deal, flags, made, undone)
    view[MOVES_AT : MOVES_AT + made] = memoryview(game.moves)[:made]
    view[MOVES_AT + made : MOVES_AT + made + undone] = memoryview(game.undone)[:undone]


def checksums(record: bytearray) -> tuple[int, int]:
    """Of the results and settings, and of the game in progress. Sealing changes neither."""
    view = memoryview(record)
    ledger = crc32(view[CLEARED_AT:TAIL_CRC_AT], crc32(view[LEDGER_AT:GAME_AT]))
    game = crc32(view[MOVES_AT : length(record)], crc32(view[GAME_AT:CLEARED_AT]))
    return crc32(view[ROUNDS_AT:MOVES_AT], ledger), game


def seal(record: bytearray, sequence: int) -> memoryview:
    """Add the header and the checksums. Returns the sectors to write."""
    view = memoryview(record)[: length(record)]
    struct.pack_into(HEADER, record, 0, MAGIC, FORMAT, sequence)
    struct.pack_into("<I", record, TAIL_CRC_AT, crc32(view[SECTOR:]))
    struct.pack_into("<I", record, CRC_AT, crc32(view[:CRC_AT]))
    return view
