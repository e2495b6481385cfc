"""Reads records. It touches no hardware, so the PC reads a save with the board's own code."""

import struct
from binascii import crc32

from engine.game import Game
from engine.games import GAMES
from engine.player import FIELDS, MOST_GAMES, Player
from solitaire.modules import new_game
from solitaire.saving import record
from solitaire.settings import CHOICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

IN_NVM = -1


class Newest:
    """The newest sound record of all those offered."""

    def __init__(self) -> None:
        self.body = b""
        self.sequence = 0
        self.slot = IN_NVM
        self.newer_format = False

    def offer(self, data: bytes, slot: int = IN_NVM) -> None:
        if len(data) != record.SIZE or data[:4] != record.MAGIC:
            return
        if crc32(data[:-4]) != struct.unpack("<I", data[-4:])[0]:
            return
        _, version, sequence = struct.unpack_from(record.HEADER, data)
        if version > record.FORMAT:
            self.newer_format = True
        elif sequence > self.sequence:
            self.body, self.sequence, self.slot = data[10:-4], sequence, slot

    def offer_file(self, file: "BinaryIO") -> None:
        for slot in range(record.SLOTS):
            file.seek(record.slot_at(slot))
            self.offer(file.read(record.SIZE), slot)


def read_ledger(body: bytes | bytearray, player: Player, settings: bytearray) -> None:
    saved, player.total = struct.unpack_from(record.LEDGER, body)
    for index in range(len(settings)):
        settings[index] = saved[index] % CHOICES[index]
    for kind in range(MOST_GAMES):
        row = kind * FIELDS
        player.tally[row : row + FIELDS] = struct.unpack_from(
            record.TALLY, body, record.tally_at(kind)
        )


def read_kind(body: bytes | bytearray) -> int:
    kind = body[record.GAME_AT]
    return kind if kind < len(GAMES) else 0


def read_game(body: bytes | bytearray) -> Game | None:
    """The game in progress, or None if the rules do not accept it."""
    kind, deal, flags, made, undone = struct.unpack_from(record.GAME, body, record.GAME_AT)
    if kind >= len(GAMES):
        return None
    try:
        game = new_game(kind, deal)
        for move in body[record.MOVES_AT : record.MOVES_AT + made + undone]:
            game.play(move)
        if undone:
            game.undo(undone)
    except ValueError:
        return None
    game.started, game.aided, game.booked = bool(flags & 1), bool(flags & 2), bool(flags & 4)
    return game
