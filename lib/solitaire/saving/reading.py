"""Reads records. It touches no hardware, so the PC reads a save with the board's own code."""

import struct
from binascii import crc32

from engine import const
from engine.game import MOST_MOVES, Game
from engine.games import GAMES
from engine.player import Player
from engine.round import DEALS, Round
from solitaire.device.settings import CHOICES
from solitaire.saving.older import older_length, upgrade
from solitaire.saving.record import (
    AIDED,
    BOOKED,
    CLOCK_AT,
    CRC_AT,
    FILE_SIZE,
    FORMAT,
    GAME,
    GAME_AT,
    HEADER,
    LEDGER,
    LEDGER_AT,
    LONGEST,
    MAGIC,
    MOVES_AT,
    RECORDS_AT,
    RECORDS_IN_HEAD,
    ROUND,
    ROUND_AT,
    SECTOR,
    SLOTS,
    STARTED,
    TAIL_CRC_AT,
    length,
    slot_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    from engine.games import RulesOf
    from engine.position import Line, Position

IN_NVM = const(-1)
_MOVES_A_REPORT = const(8)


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


def read_ledger(record: bytearray, player: Player, settings: bytearray) -> None:
    saved, player.total, player.cleared = struct.unpack_from(LEDGER, record, LEDGER_AT)
    for index in range(len(CHOICES)):
        settings[index] = saved[index] % CHOICES[index]
    player.round = _read_round(record)
    player.records[:RECORDS_IN_HEAD] = record[RECORDS_AT:TAIL_CRC_AT]
    player.records[RECORDS_IN_HEAD:] = record[SECTOR:MOVES_AT]


def _read_round(record: bytearray) -> Round:
    number, in_hand, booked, first_attempt, *rest = struct.unpack_from(ROUND, record, ROUND_AT)
    deals, bests, aided, scores = [rest[at : at + DEALS] for at in range(0, len(rest), DEALS)]
    card = Round(number, deals, bests)
    card.deal_in_hand, card.first_attempt = in_hand, bool(first_attempt)
    card.aided, card.scores = [bool(each) for each in aided], scores[:booked]
    return card


def read_kind(record: bytearray) -> int:
    kind = record[GAME_AT]
    return kind if kind < len(GAMES) else 0


class Replay:
    """Puts the game in progress through the rules. Its `game` stays None unless they accept it."""

    def __init__(self, record: bytearray) -> None:
        self.game: Game | None = None
        self.kind, self.deal, self._flags, made, undone = struct.unpack_from(GAME, record, GAME_AT)
        (self.clock,) = struct.unpack_from("<I", record, CLOCK_AT)
        self.size: int = made + undone
        self.made = bytes(memoryview(record)[MOVES_AT:][:made])
        self.undone = bytes(memoryview(record)[MOVES_AT + made :][:undone])

    def run(self, rules_of: "RulesOf") -> "Iterator[int]":
        """Yields the percentage done, every few moves."""
        if self.kind >= len(GAMES) or self.size > MOST_MOVES:
            return
        try:
            game = Game(rules_of(self.kind), self.deal)
        except ValueError:
            return
        position = game.position
        game.moves, game.undone = _line(position, self.made), _line(position, self.undone)
        # Forwards through what Redo would play too, and then back over it.
        work = len(game.moves) + 2 * len(game.undone)
        for done, move in enumerate(game.moves + game.undone):
            if not position.allows(move):
                return
            position.apply(move)
            if (done + 1) % _MOVES_A_REPORT == 0:
                yield 100 * done // work
        if game.undone and position.won():  # a win is never undone
            return
        for left in reversed(range(len(game.undone))):
            position.take_back(game.undone[left])
            if left % _MOVES_A_REPORT == 0:
                yield 100 * (work - left - 1) // work
        game.started = bool(self._flags & STARTED)
        game.aided = bool(self._flags & AIDED)
        game.booked = bool(self._flags & BOOKED)
        if game.started:  # an older format has no clock, so the game's time stays unknown
            game.clock = self.clock
        self.game = game


def _line(position: "Position", data: bytes) -> "Line":
    if position.MOVE_BYTES == 1:
        return data
    return position.line(struct.unpack_from(f"<{len(data) // 2}H", data))
