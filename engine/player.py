"""What lasts from game to game: the game in hand, the total against par, and the statistics."""

import struct

from engine import const
from engine.game import Game
from engine.scorecard import AIDED, DONE, IN_HAND, RECORD, RECORD_AT, SCORE_BIAS, SCORES, SIZE

MOST_GAMES = const(12)

# Each game has FIELDS numbers in Player.tally, in this order.
_PLAYED = const(0)
_WON = const(1)
_UNAIDED = const(2)
_STREAK = const(3)
_BEST_STREAK = const(4)
_BEST_SCORE = const(5)  # means nothing until a game has been played
FIELDS = const(6)

# Each game has RESULTS_SIZE bytes in Player.results, which engine.statistics reads: a SUMMARY,
# then its last ten results, the newest last. A result is 128 if won + cards left + 1; 0 is none.
SUMMARY = "<HBI"  # games counted, fewest cards left, sum of cards left
TEN_AT = const(7)
RESULTS_SIZE = const(17)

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
        self.results = bytearray(MOST_GAMES * RESULTS_SIZE)
        self.cleared = 0  # booked games that earned their bonus
        self.rounds = bytearray(SIZE)  # see engine.scorecard
        self.to_beat: list[int] | None = None  # the standing just before this game was booked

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
        self.rounds[IN_HAND] = 0
        self.kind = kind
        self.game = game
        self.to_beat = None

    def standing(self) -> list[int]:
        """The tally of the game in hand, and then its SUMMARY."""
        row = self.kind * FIELDS
        summary = struct.unpack_from(SUMMARY, self.results, self.kind * RESULTS_SIZE)
        return self.tally[row : row + FIELDS] + list(summary)

    def reset_total(self) -> None:
        self.total = 0

    def reset_tally(self) -> None:
        for numbers in (self.tally, self.results):
            for index in range(len(numbers)):
                numbers[index] = 0
        self.cleared = 0
        struct.pack_into(RECORD, self.rounds, RECORD_AT, 0, 0, 0)
        self.to_beat = None

    def _book(self) -> None:
        game, tally, row = self.game, self.tally, self.kind * FIELDS
        game.booked = True
        score, won = game.position.score(), game.position.won()
        self.to_beat = self.standing()
        count, fewest, cards = self.to_beat[FIELDS:]
        results, at, left = self.results, self.kind * RESULTS_SIZE, game.position.left()
        fewest = min(fewest, left) if count else left
        if count < _MOST_STREAK:  # the sum stops with its count, so the average stays true
            count, cards = count + 1, min(cards + left, _MOST_COUNT)
        struct.pack_into(SUMMARY, results, at, count, fewest, cards)
        newest = at + RESULTS_SIZE - 1
        results[at + TEN_AT : newest] = results[at + TEN_AT + 1 : newest + 1]
        results[newest] = won << 7 | left + 1
        if score is not None:
            card = self.rounds
            if card[IN_HAND]:
                card[DONE] = card[IN_HAND]
                card[SCORES + card[DONE] - 1] = score + SCORE_BIAS + AIDED * game.aided
            self.cleared = min(self.cleared + game.position.cleared(), _MOST_COUNT)
            self.total = max(-_MOST_TOTAL - 1, min(self.total + score, _MOST_TOTAL))
            if not tally[row + _PLAYED] or score > tally[row + _BEST_SCORE]:
                tally[row + _BEST_SCORE] = score
        for field, more in ((_PLAYED, 1), (_WON, won), (_UNAIDED, won and not game.aided)):
            tally[row + field] = min(tally[row + field] + more, _MOST_COUNT)
        tally[row + _STREAK] = min(tally[row + _STREAK] + 1, _MOST_STREAK) if won else 0
        tally[row + _BEST_STREAK] = max(tally[row + _BEST_STREAK], tally[row + _STREAK])
