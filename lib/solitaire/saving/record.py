"""Writes the record, of two to four sectors. reading.py reads it; docs/saves.md has the layout."""

import struct
from binascii import crc32

from engine import const
from engine.player import Player
from engine.round import DEALS, Round
from solitaire.device.settings import SAVED_SETTINGS

MAGIC = b"SOLI"
FORMAT = const(3)
SECTOR = const(512)
LONGEST = const(4 * SECTOR)

HEADER = "<4sHI"  # magic, format, sequence number
CLOCK_AT = const(10)  # outside the checksums that call for a save
GAME_AT = const(16)
GAME = "<BIBHH"  # kind, deal, flags, then the bytes of moves made and of moves undone
FLAGS_AT = const(21)
COUNTS_AT = const(22)
LEDGER_AT = const(26)
LEDGER = "<16siI"  # settings, total, cleared
ROUND_AT = const(50)
ROUND = "<4B9H9B9B9b"  # number, deal in hand, booked, first attempt; deals, bests, aided, scores
RECORDS_AT = const(104)  # they go on in the second sector
TAIL_CRC_AT = const(504)  # of the sectors after the first, which it binds to the first
CRC_AT = const(508)
RECORDS_IN_HEAD = const(TAIL_CRC_AT - RECORDS_AT)
MOVES_AT = const(848)  # which leaves room for MOST_MOVES

# The flags.
STARTED = const(1)
AIDED = const(2)
BOOKED = const(4)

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
    struct.pack_into(f"{LONGEST}s", record, 0, MAGIC)
    saved = bytes(settings[:SAVED_SETTINGS])
    struct.pack_into(LEDGER, record, LEDGER_AT, saved, player.total, player.cleared)
    pack_round(player.round, record)
    pack_records(memoryview(player.records), record)
    game = player.game
    struct.pack_into("<I", record, CLOCK_AT, game.clock)
    width = game.position.MOVE_BYTES
    made = min(len(game.moves), game.most_moves())
    undone = min(len(game.undone), game.most_moves() - made)
    flags = STARTED * game.started + AIDED * game.aided + BOOKED * game.booked
    counts = made * width, undone * width
    struct.pack_into(GAME, record, GAME_AT, player.kind, game.deal, flags, *counts)
    for at, line, count in (
        (MOVES_AT, game.moves, made),
        (MOVES_AT + counts[0], game.undone, undone),
    ):
        if width == 1:
            struct.pack_into(f"{count}s", record, at, line)
        else:
            for index in range(count):
                struct.pack_into("<H", record, at + width * index, line[index])


def pack_round(card: Round, record: bytearray) -> None:
    booked = len(card.scores)
    figures = [card.number, card.deal_in_hand, booked, card.first_attempt]
    for by_deal in (card.deals, card.bests, card.aided, card.scores, [0] * (DEALS - booked)):
        figures += by_deal
    struct.pack_into(ROUND, record, ROUND_AT, *figures)


def pack_records(records: memoryview, record: bytearray) -> None:
    view = memoryview(record)
    view[RECORDS_AT:TAIL_CRC_AT] = records[:RECORDS_IN_HEAD]
    view[SECTOR:MOVES_AT] = records[RECORDS_IN_HEAD:]


def checksums(record: bytearray) -> tuple[int, int]:
    """Of the results and settings, and of the game in progress. Sealing changes neither."""
    view = memoryview(record)
    ledger = crc32(view[SECTOR:MOVES_AT], crc32(view[LEDGER_AT:TAIL_CRC_AT]))
    return ledger, crc32(view[MOVES_AT : length(record)], crc32(view[GAME_AT:LEDGER_AT]))


def seal(record: bytearray, sequence: int) -> memoryview:
    """Add the header and the checksums. Returns the sectors to write."""
    view = memoryview(record)[: length(record)]
    struct.pack_into(HEADER, record, 0, MAGIC, FORMAT, sequence)
    struct.pack_into("<I", record, TAIL_CRC_AT, crc32(view[SECTOR:]))
    struct.pack_into("<I", record, CRC_AT, crc32(view[:CRC_AT]))
    return view
