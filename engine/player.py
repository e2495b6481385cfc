"""What lasts from game to game: the game in hand, the total against par, and the statistics."""

from engine import const
from engine.game import Game

MOST_GAMES = const(12)

# Each game has FIELDS numbers in Player.tally, in this order.
_PLAYED = const(0)
_WON = const(1)
_UNAIDED = const(2)
_STREAK = const(3)
_BEST_STREAK = const(4)
_BEST_SCORE = const(5)  # means nothing until a game has been played
FIELDS = const(6)

# Counters stop at the most that a save can hold.
_MOST_TOTAL = const(0x7FFFFFFF)
_MOST_COUNT = const(0xFFFFFFFF)
_MOST_STREAK = const(0xFFFF)


class Player:
    """Books each game exactly once: a win as it happens, anything else when it is left."""

    def __init__(self, kind: int, game: Game) -> None:
        self.kind = kind  # the game's place in GAMES
        self.game = game
        self.total = 0
        self.tally = [0] * (MOST_GAMES * FIELDS)

    def play(self, move: int) -> None:
        self.game.play(move)
        if self.game.position.won():
            self._book()

    def redo(self) -> None:
        undone = self.game.undone
        self.play(undone[0])
        self.game.undone = undone[1:]

    def leaving_costs(self) -> bool:
        return self.game.started and not self.game.booked

    def start(self, kind: int, game: Game) -> None:
        """Leave the game in hand, at its cost, for another."""
        if self.leaving_costs():
            self._book()
        self.kind = kind
        self.game = game

    def reset_total(self) -> None:
        self.total = 0

    def reset_tally(self) -> None:
        for index in range(len(self.tally)):
            self.tally[index] = 0

    def _book(self) -> None:
        game, tally, row = self.game, self.tally, self.kind * FIELDS
        game.booked = True
        score, won = game.position.score(), game.position.won()
        if score is not None:
            self.total = max(-_MOST_TOTAL - 1, min(self.total + score, _MOST_TOTAL))
            if not tally[row + _PLAYED] or score > tally[row + _BEST_SCORE]:
                tally[row + _BEST_SCORE] = score
        for field, more in ((_PLAYED, 1), (_WON, won), (_UNAIDED, won and not game.aided)):
            tally[row + field] = min(tally[row + field] + more, _MOST_COUNT)
        tally[row + _STREAK] = min(tally[row + _STREAK] + 1, _MOST_STREAK) if won else 0
        tally[row + _BEST_STREAK] = max(tally[row + _BEST_STREAK], tally[row + _STREAK])
