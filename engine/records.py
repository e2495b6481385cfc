"""A player's statistics, unpacked from Player.records. A change lasts once it is stored."""

import struct

from engine import const
from engine.player import GAME_RECORD_SIZE, ROUNDS_RECORD_SIZE, Player

_GAME = "<IIIHHhHBI10sHHh"
_ROUNDS = "<HBh16s"
_WON = const(0x80)  # a result is this if it was a win, + the cards left + 1; 0 is no result
_RESULTS = const(10)


def game_record_at(kind: int) -> int:
    return ROUNDS_RECORD_SIZE + kind * GAME_RECORD_SIZE


class GameRecord:
    def __init__(self, player: Player, kind: int) -> None:
        self._records = player.records
        self._kind = kind
        (
            self.played,
            self.won,
            self.unaided,
            self.streak,
            self.best_streak,
            self.best_score,  # means nothing until a game has been played
            self.counted,  # the games that the next two figures are taken over
            self.fewest_left,
            self.sum_left,
            results,
            self.fewest_moves,  # these three are of unaided wins; this is 0 until there is one
            self.best_seconds,  # 0 until one has been timed
            self.most_points,
        ) = struct.unpack_from(_GAME, player.records, game_record_at(kind))
        # Whether each was won, and its cards left. The oldest comes first.
        self.last_ten = [(result >= _WON, result % _WON - 1) for result in results if result]

    def store(self) -> None:
        results = bytes([_WON * won + left + 1 for won, left in self.last_ten])
        struct.pack_into(
            _GAME,
            self._records,
            game_record_at(self._kind),
            self.played,
            self.won,
            self.unaided,
            self.streak,
            self.best_streak,
            self.best_score,
            self.counted,
            self.fewest_left,
            self.sum_left,
            (bytes(_RESULTS) + results)[-_RESULTS:],
            self.fewest_moves,
            self.best_seconds,
            self.most_points,
        )

    def percent_won(self) -> int:
        return _rounded(100 * self.won, self.played)

    def tenths_left(self) -> int:
        """The average of the cards left."""
        return _rounded(10 * self.sum_left, self.counted)


def _rounded(amount: int, count: int) -> int:
    return (2 * amount + count) // (2 * count) if count else 0


class RoundsRecord:
    def __init__(self, player: Player) -> None:
        self._records = player.records
        # The best is the best unaided first attempt: round 0 if there is none.
        self.finished, self.best_round, self.best_score, tried = struct.unpack_from(
            _ROUNDS, player.records
        )
        self._tried = bytearray(tried)  # a bit for each round, by its number

    def store(self) -> None:
        figures = self.finished, self.best_round, self.best_score, bytes(self._tried)
        struct.pack_into(_ROUNDS, self._records, 0, *figures)

    def was_tried(self, number: int) -> bool:
        """Finished, or given up once begun."""
        return bool(self._tried[number // 8] & 1 << number % 8)

    def mark_tried(self, number: int) -> None:
        self._tried[number // 8] |= 1 << number % 8
