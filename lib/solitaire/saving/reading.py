"""Reads records. It touches no hardware, so the PC reads a save with the board's own code."""

import struct
from binascii import crc32

from engine import const
from engine.game import Game
from engine.games import GAMES
from engine.player import FIELDS, MOST_GAMES, Player
from solitaire.device.settings import CHOICES
from solitaire.saving.record import (
    FORMAT,
    GAME,
    GAME_AT,
    HEADER,
    LEDGER,
    MAGIC,
    MOVES_AT,
    SIZE,
    SLOTS,
    TALLY,
    slot_at,
    tally_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from engine.position import Position

IN_NVM = const(-1)


class Newest:
    """The newest sound record of all those offered."""

    def __init__(self) -> None:
        self.body = b""
        self.sequence = 0
        self.slot = IN_NVM
        self.newer_format = False

    def offer(self, data: bytes, slot: int = IN_NVM) -> None:
        if len(data) != SIZE or data[:4] != MAGIC:
            return
        if crc32(data[:-4]) != struct.unpack("<I", data[-4:])[0]:
            return
        _, version, sequence = struct.unpack_from(HEADER, data)
        if version > FORMAT:
            self.newer_format = True
        elif not self.body or 0 < sequence - self.sequence & 0xFFFFFFFF < 0x80000000:
            self.body, self.sequence, self.slot = data[10:-4], sequence, slot

    def offer_file(self, file: "BinaryIO") -> None:
        for slot in range(SLOTS):
            file.seek(slot_at(slot))
            self.offer(file.read(SIZE), slot)


def read_ledger(body: bytes | bytearray, player: Player, settings: bytearray) -> None:
    saved, player.total = struct.unpack_from(LEDGER, body)
    for index in range(len(settings)):
        settings[index] = saved[index] % CHOICES[index]
    for kind in range(MOST_GAMES):
        row = kind * FIELDS
        player.tally[row : row + FIELDS] = struct.unpack_from(TALLY, body, tally_at(kind))


def read_kind(body: bytes | bytearray) -> int:
    kind = body[GAME_AT]
    return kind if kind < len(GAMES) else 0


def read_game(body: bytes | bytearray, rules_of: "Callable[[int], type[Position]]") -> Game | None:
    """The game in progress, or None if the rules do not accept it."""
    kind, deal, flags, made, undone = struct.unpack_from(GAME, body, GAME_AT)
    if kind >= len(GAMES):
        return None
    try:
        game = Game(rules_of(kind), deal)
        for move in body[MOVES_AT : MOVES_AT + made + undone]:
            game.play(move)
        if undone:
            game.undo(undone)
    except ValueError:
        return None
    game.started, game.aided, game.booked = bool(flags & 1), bool(flags & 2), bool(flags & 4)
    return game
