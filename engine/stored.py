"""Stores a game as a save holds it: a head, the moves made, then those that Redo would make."""

import struct

from engine import const
from engine.game import Game

GAMES_SIZE = const(3248)  # bytes, which the game in hand shares with all that wait

# How far it has got, by its clock, in moves and in cards left; its place in GAMES, its flags and
# its deal; and the bytes of moves made and of moves undone.
HEAD = "<IHBBBIHH"
HEAD_SIZE = const(17)
KIND_AT = const(7)
FLAGS_AT = const(8)

STARTED = const(1)
AIDED = const(2)
BOOKED = const(4)
GIVEN_UP = const(8)
PROVED_DEAD = const(16)
HELD = const(32)  # it could not be taken up, and waits for its files to be mended
IN_ROUND = const(64)  # it is held, and is the deal that is due in the round

_MOVES_AT_A_TIME = const(100)  # a worn heap has only small pieces free


def stored_size(game: Game) -> int:
    return HEAD_SIZE + (len(game.moves) + len(game.undone)) * game.position.MOVE_BYTES


def store(kind: int, game: Game, buffer: bytearray, at: int) -> int:
    """Returns where it ends."""
    position = game.position
    flags = STARTED * game.started + AIDED * game.aided + BOOKED * game.booked
    flags += GIVEN_UP * game.given_up + PROVED_DEAD * game.proved_dead
    made, undone = len(game.moves) * position.MOVE_BYTES, len(game.undone) * position.MOVE_BYTES
    count, left = game.move_count(), position.left()
    struct.pack_into(
        HEAD, buffer, at, game.clock, count, left, kind, flags, game.deal, made, undone
    )
    at += HEAD_SIZE
    for line in (game.moves, game.undone):
        for first in range(0, len(line), _MOVES_AT_A_TIME):
            data = bytes(line[first : first + _MOVES_AT_A_TIME])
            buffer[at : at + len(data)] = data
            at += len(data)
    return at
