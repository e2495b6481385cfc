"""Reads records. It touches no hardware, so the PC reads a save with the board's own code."""

import struct
from binascii import crc32

from engine import const
from engine.game import MOST_MOVES, Game
from engine.games import GAMES
from engine.player import FIELDS, MOST_GAMES, Player
from solitaire.device.settings import CHOICES
from solitaire.saving.record import (
    CLEARED_AT,
    COUNTS_AT,
    CRC_AT,
    FORMAT,
    GAME,
    GAME_AT,
    HEADER,
    LEDGER,
    LEDGER_AT,
    LONGEST,
    MAGIC,
    MOVES_AT,
    RESULTS_AT,
    ROUNDS_AT,
    SECTOR,
    SLOTS,
    TAIL_CRC_AT,
    TALLIES_AT,
    TALLY,
    TALLY_SIZE,
    length,
    slot_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    from engine.position import Position

IN_NVM = const(-1)
_FORMAT_1_MOVES_AT = const(246)
_MOVES_A_STEP = const(8)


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
        if self.found and not 0 < sequence - self.sequence & 0xFFFFFFFF < 0x80000000:
            return
        if version == FORMAT:
            if length(head) > LONGEST:
                return
            sectors = [head]
            crc = 0
            for at in range(SECTOR, length(head), SECTOR):
                sectors.append(_sector(source, slot, at))
                crc = crc32(sectors[-1], crc)
            if crc != tail_crc or len(sectors[-1]) != SECTOR:
                return
            for index in range(len(sectors)):
                self.record[index * SECTOR : (index + 1) * SECTOR] = sectors[index]
        else:
            _upgrade(head, self.record)
        self.found, self.sequence, self.slot = True, sequence, slot

    def offer_file(self, file: "BinaryIO") -> None:
        for slot in range(SLOTS):
            self.offer(file, slot)


def _upgrade(old: bytes, record: bytearray) -> None:
    """Format 1 is the same as far as the counts of moves. What it lacks starts from zero."""
    struct.pack_into(f"{LONGEST}s", record, 0, old[:COUNTS_AT])
    made, undone = struct.unpack_from("BB", old, COUNTS_AT)
    struct.pack_into("<HH", record, COUNTS_AT, made, undone)
    moves = old[_FORMAT_1_MOVES_AT:CRC_AT][: made + undone]
    record[MOVES_AT : MOVES_AT + len(moves)] = moves


def read_ledger(record: bytearray, player: Player, settings: bytearray) -> None:
    saved, player.total = struct.unpack_from(LEDGER, record, LEDGER_AT)
    for index in range(len(settings)):
        settings[index] = saved[index] % CHOICES[index]
    for kind in range(MOST_GAMES):
        row = struct.unpack_from(TALLY, record, TALLIES_AT + kind * TALLY_SIZE)
        player.tally[kind * FIELDS : (kind + 1) * FIELDS] = row
    player.cleared = struct.unpack_from("<I", record, CLEARED_AT)[0]
    player.results[:] = record[RESULTS_AT : RESULTS_AT + len(player.results)]
    player.rounds[:] = record[ROUNDS_AT:MOVES_AT]


def read_kind(record: bytearray) -> int:
    kind = record[GAME_AT]
    return kind if kind < len(GAMES) else 0


class Replay:
    """Puts the game in progress through the rules. Its `game` stays None unless they accept it."""

    def __init__(self, record: bytearray) -> None:
        self.record = record
        self.game: Game | None = None
        self.count: int = sum(struct.unpack_from("<HH", record, COUNTS_AT))

    def run(self, rules_of: "Callable[[int], type[Position]]") -> "Iterator[int]":
        """Yields the percentage done, every few moves."""
        kind, deal, flags, made, undone = struct.unpack_from(GAME, self.record, GAME_AT)
        if kind >= len(GAMES) or self.count > MOST_MOVES:
            return
        try:
            game = Game(rules_of(kind), deal)
        except ValueError:
            return
        position, moves = game.position, memoryview(self.record)[MOVES_AT:]
        # Forwards through what Redo would play too, and then back over it.
        work = self.count + undone
        for done in range(work):
            if done >= self.count:
                position.take_back(moves[2 * self.count - 1 - done])
            elif position.allows(moves[done]):
                position.apply(moves[done])
            else:
                return
            if done == self.count - 1 and undone and position.won():  # a win is never undone
                return
            if done % _MOVES_A_STEP == _MOVES_A_STEP - 1:
                yield 100 * done // work
        game.moves, game.undone = bytes(moves[:made]), bytes(moves[made : self.count])
        game.started, game.aided, game.booked = bool(flags & 1), bool(flags & 2), bool(flags & 4)
        self.game = game
