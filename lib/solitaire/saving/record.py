"""Writes the record, of two to eight sectors. reading.py reads it; docs/saves.md has the layout."""

import struct
from binascii import crc32

from engine import const
from engine.player import Player
from engine.round import DEALS, Round
from engine.stored import KIND_AT, store, stored_size
from solitaire.device.settings import SAVED_SETTINGS

MAGIC = b"SOLI"
FORMAT = const(4)
SECTOR = const(512)

HEADER = "<4sHI"  # magic, format, sequence number
GAMES_SIZE_AT = const(10)
LEDGER_AT = const(12)
LEDGER = "<30siI"  # settings, total, cleared
ROUND_AT = const(50)
ROUND = "<4B9H9B9B9b"  # number, deal in hand, booked, first attempt; deals, bests, aided, scores
RECORDS_AT = const(104)  # they go on in the second sector
TAIL_CRC_AT = const(504)  # of the sectors after the first, which it binds to the first
CRC_AT = const(508)
RECORDS_IN_HEAD = const(TAIL_CRC_AT - RECORDS_AT)
GAMES_AT = const(848)  # the game in hand, and then those that wait
SHORTEST = const(2 * SECTOR)
LONGEST = const(8 * SECTOR)

SAVE_FILE = "/solitaire.sav"
SLOTS = const(16)
STRIDE = const(4096)  # an erase block; a guard of the same size lies at each end
FILE_SIZE = const((SLOTS + 2) * STRIDE)
# A record can reach into the next slot's erase block, so the slots beside the newest are not
# safe to write. This step avoids both, and still visits all sixteen.
SLOT_STEP = const(3)


def slot_at(slot: int) -> int:
    return (slot + 1) * STRIDE


def games_end(record: bytes | bytearray) -> int:
    size: int = struct.unpack_from("<H", record, GAMES_SIZE_AT)[0]
    return GAMES_AT + size


def length(record: bytes | bytearray) -> int:
    """The bytes that a record takes, in whole sectors. Its first sector is enough to tell."""
    return (games_end(record) + SECTOR - 1) // SECTOR * SECTOR


def grow(record: bytearray, size: int) -> None:
    """A buffer is no longer than it must be, as most records are under half the longest."""
    while len(record) < min(size, LONGEST):
        record.extend(bytes(SECTOR))


def clear(record: bytearray, size: int) -> None:
    grow(record, size)
    struct.pack_into(f"{len(record)}s", record, 0, MAGIC)


def pack(player: Player, settings: bytearray, record: bytearray) -> None:
    """Fill all that seal does not. Nothing is joined or copied, as a worn heap has no room."""
    clear(record, GAMES_AT + stored_size(player.game) + sum(map(len, player.waiting)))
    saved = bytes(settings[:SAVED_SETTINGS])
    struct.pack_into(LEDGER, record, LEDGER_AT, saved, player.total, player.cleared)
    pack_round(player.round, record)
    pack_records(memoryview(player.records), record)
    end = store(player.kind, player.game, record, GAMES_AT)
    for stored in player.waiting:
        record[end : end + len(stored)] = stored
        end += len(stored)
    struct.pack_into("<H", record, GAMES_SIZE_AT, end - GAMES_AT)


def pack_round(card: Round, record: bytearray) -> None:
    booked = len(card.scores)
    figures = [card.number, card.deal_in_hand, booked, card.first_attempt]
    for by_deal in (card.deals, card.bests, card.aided, card.scores, [0] * (DEALS - booked)):
        figures += by_deal
    struct.pack_into(ROUND, record, ROUND_AT, *figures)


def pack_records(records: memoryview, record: bytearray) -> None:
    view = memoryview(record)
    view[RECORDS_AT:TAIL_CRC_AT] = records[:RECORDS_IN_HEAD]
    view[SECTOR:GAMES_AT] = records[RECORDS_IN_HEAD:]


def checksums(record: bytearray) -> tuple[int, int]:
    """Of the results and settings, and of the games. Neither has the seal or the running clock."""
    view = memoryview(record)
    ledger = crc32(view[SECTOR:GAMES_AT], crc32(view[LEDGER_AT:TAIL_CRC_AT]))
    return ledger, crc32(view[GAMES_AT + KIND_AT : games_end(record)])


def seal(record: bytearray, sequence: int) -> memoryview:
    """Add the header and the checksums. Returns the sectors to write."""
    view = memoryview(record)[: length(record)]
    struct.pack_into(HEADER, record, 0, MAGIC, FORMAT, sequence)
    struct.pack_into("<I", record, TAIL_CRC_AT, crc32(view[SECTOR:]))
    struct.pack_into("<I", record, CRC_AT, crc32(view[:CRC_AT]))
    return view
