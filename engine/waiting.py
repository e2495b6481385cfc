"""The games that wait. They stay stored, so that none of their code is needed meanwhile."""

import struct

from engine import const
from engine.game import MOST_MOVES, Game
from engine.games import GAMES
from engine.player import Player
from engine.stored import (
    AIDED,
    BOOKED,
    FLAGS_AT,
    GIVEN_UP,
    HEAD,
    HEAD_SIZE,
    HELD,
    IN_ROUND,
    PROVED_DEAD,
    STARTED,
    store,
    stored_size,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.games import RulesOf

_MOVES_A_REPORT = const(8)


class StoredGame:
    def __init__(self, data: "Any") -> None:
        self.data = data
        head = struct.unpack_from(HEAD, data)
        self.clock, self.count, self.left, self.kind, self.flags, self.deal, made, undone = head
        self.undone_at: int = HEAD_SIZE + made
        self.size: int = self.undone_at + undone
        self.game: Game | None = None  # once it has been replayed, if the rules accept it

    def label(self) -> str:
        """It may be of a game that has since been taken off the list."""
        return GAMES[self.kind].title if self.kind < len(GAMES) else f"Game {self.kind + 1}"

    def replay(self, rules_of: "RulesOf") -> "Iterator[int]":
        """Put it through the rules. Yields the percentage done, every few moves."""
        if self.kind >= len(GAMES):
            return
        rules = rules_of(self.kind)
        try:
            game = Game(rules, self.deal)
            moves = game.position.line(self.data[HEAD_SIZE : self.undone_at])
            undone = game.position.line(self.data[self.undone_at : self.size])
        except ValueError:  # there is no such deal, or a move is cut in half
            return
        if len(moves) + len(undone) > MOST_MOVES:
            return
        # Forwards through what Redo would play too, and then back over it.
        position, done, work = game.position, 0, len(moves) + 2 * len(undone)
        for line in (moves, undone):
            for move in line:
                if not position.allows(move):
                    return
                position.apply(move)
                done += 1
                if done % _MOVES_A_REPORT == 0:
                    yield 100 * (done - 1) // work
        if undone and position.won():  # a win is never undone
            return
        for left in reversed(range(len(undone))):
            position.take_back(undone[left])
            if left % _MOVES_A_REPORT == 0:
                yield 100 * (work - left - 1) // work
        game.moves, game.undone = moves, undone
        self._mark(game)
        self.game = game

    def _mark(self, game: Game) -> None:
        game.started = bool(self.flags & STARTED)
        game.aided = bool(self.flags & AIDED)
        game.booked = bool(self.flags & BOOKED)
        game.given_up = bool(self.flags & GIVEN_UP)
        game.proved_dead = bool(self.flags & PROVED_DEAD)
        game.forgotten = max(0, self.count - len(game.moves))
        if game.started:  # an older format has no clock, so the game's time stays unknown
            game.clock = self.clock


def waiting_game(player: Player, kind: int, in_round: bool = False) -> StoredGame | None:
    """A round's deal waits apart, and only while it is held."""
    for data in player.waiting:
        stored = StoredGame(data)
        if stored.kind == kind and bool(stored.flags & IN_ROUND) == in_round:
            return stored
    return None


def put_away(player: Player) -> None:
    """Let the game in hand wait."""
    data = bytearray(stored_size(player.game))
    store(player.kind, player.game, data, 0)
    player.waiting.insert(0, bytes(data))


def hold(player: Player, stored: StoredGame, in_round: bool = False) -> None:
    """Mark a waiting game as one that could not be taken up."""
    data = bytearray(stored.data)
    data[FLAGS_AT] |= HELD + IN_ROUND * in_round
    player.waiting[player.waiting.index(stored.data)] = bytes(data)
