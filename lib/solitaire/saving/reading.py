"""Reads records. It touches no hardware, so the PC reads a save with the board's own code."""

import struct
from binascii import crc32

from engine import const
from engine.games import SCORED
from engine.player import Player
from engine.round import DEALS, Round
from engine.stored import HEAD_SIZE
from engine.waiting import StoredGame
from solitaire.device.settings import CHOICES
from solitaire.saving.older import older_length, upgrade
from solitaire.saving.record import (
    CRC_AT,
    FILE_SIZE,
    FORMAT,
    GAMES_AT,
    HEADER,
    LEDGER,
    LEDGER_AT,
    LONGEST,
    MAGIC,
    RECORDS_AT,
    RECORDS_IN_HEAD,
    ROUND,
    ROUND_AT,
    SECTOR,
    SLOTS,
    TAIL_CRC_AT,
    clear,
    games_end,
    length,
    slot_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

IN_NVM = const(-1)


def _sector(source: "Any", slot: int, at: int) -> bytes:
    if slot == IN_NVM:
        return bytes(source[at : at + SECTOR])
    source.seek(slot_at(slot) + at)
    data: bytes = source.read(SECTOR)
    return data


class Newest:
    """Copies the newest sound record of all those offered into a buffer, in the present format."""

    def __init__(self, record: bytearray) -> None:
        self.record = record
        self.found = False
        self.sequence = 0
        self.slot = IN_NVM
        self.newer_format = False

    def offer(self, source: "Any", slot: int = IN_NVM) -> None:
        """Offer a slot of the save file, or else the nvm."""
        head = _sector(source, slot, 0)
        if len(head) != SECTOR or head[:4] != MAGIC:
            return
        tail_crc, crc = struct.unpack_from("<II", head, TAIL_CRC_AT)
        if crc32(memoryview(head)[:CRC_AT]) != crc:
            return
        _, version, sequence = struct.unpack_from(HEADER, head)
        if version > FORMAT:
            self.newer_format = True
            return
        if not version or self.found and not 0 < sequence - self.sequence & 0xFFFFFFFF < 0x80000000:
            return
        size = length(head) if version == FORMAT else older_length(head, version)
        if size > LONGEST:
            return
        sectors, crc = [head], 0
        for at in range(SECTOR, size, SECTOR):
            sectors.append(_sector(source, slot, at))
            crc = crc32(sectors[-1], crc)
        if size > SECTOR and (crc != tail_crc or len(sectors[-1]) != SECTOR):
            return
        if version == FORMAT:
            clear(self.record, size)
            for index in range(len(sectors)):
                self.record[index * SECTOR : (index + 1) * SECTOR] = sectors[index]
        else:
            upgrade(sectors, version, self.record)
        self.found, self.sequence, self.slot = True, sequence, slot

    def offer_file(self, file: "BinaryIO") -> None:
        for slot in range(SLOTS):
            self.offer(file, slot)

    def fault(self, size: int) -> str:
        """Why to refuse the file just offered, in words to follow its name. Empty if it is good."""
        if self.newer_format:
            return "is from a newer version of Solitaire"
        if size > FILE_SIZE:
            return "is too large to be a save"
        if not self.found:
            return "holds no saved game"
        if size < FILE_SIZE:  # its newest record may be in the part that is lost
            return "is cut short"
        return ""


def read_player(record: bytearray, settings: bytearray) -> Player:
    """With no game taken up yet: the one that was in hand is the first of those that wait."""
    player = Player(SCORED, None)  # type: ignore[arg-type]
    if not record[0]:
        return player
    saved, player.total, player.cleared = struct.unpack_from(LEDGER, record, LEDGER_AT)
    for index in range(len(CHOICES)):
        settings[index] = saved[index] % CHOICES[index]
    player.round = _read_round(record)
    player.records[:RECORDS_IN_HEAD] = record[RECORDS_AT:TAIL_CRC_AT]
    player.records[RECORDS_IN_HEAD:] = record[SECTOR:GAMES_AT]
    games = memoryview(record)[GAMES_AT : games_end(record)]
    while len(games) >= HEAD_SIZE:
        size = StoredGame(games).size
        player.waiting.append(bytes(games[:size]))
        games = games[size:]
    return player


def _read_round(record: bytearray) -> Round:
    number, in_hand, booked, first_attempt, *rest = struct.unpack_from(ROUND, record, ROUND_AT)
    deals, bests, aided, scores = [rest[at : at + DEALS] for at in range(0, len(rest), DEALS)]
    card = Round(number, deals, bests)
    card.deal_in_hand, card.first_attempt = in_hand, bool(first_attempt)
    card.aided, card.scores = [bool(each) for each in aided], scores[:booked]
    return card
