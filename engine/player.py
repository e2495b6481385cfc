"""What lasts from game to game. Only engine.booking changes the figures."""

from engine import const
from engine.game import MOST_MOVES, Game
from engine.games import SCORED
from engine.round import Round
from engine.stored import GAMES_SIZE, HEAD_SIZE

MOST_GAMES = const(16)

# Player.records holds the record of all rounds, and then each game's: see engine.records.
ROUNDS_RECORD_SIZE = const(32)
GAME_RECORD_SIZE = const(44)
RECORDS_SIZE = const(ROUNDS_RECORD_SIZE + MOST_GAMES * GAME_RECORD_SIZE)


class Player:
    def __init__(self, kind: int, game: Game) -> None:
        self.kind = kind  # the game's place in GAMES
        self.game = game
        self.waiting: list[bytes] = []  # the other games, stored; the last to be left is first
        self.total = 0  # against par
        self.cleared = 0  # booked games that earned their bonus
        self.round = Round()
        self.records = bytearray(RECORDS_SIZE)  # packed, as play never looks at them
        self.beaten: list[str] = []  # the records that the game in hand set as it was booked

    def leaving_costs(self) -> bool:
        return self.game.started and not self.game.booked

    def can_wait(self) -> bool:
        """Whether the game in hand would wait while another is played."""
        return self.kind != SCORED and not self.game.booked

    def most_moves(self) -> int:
        """That the game in hand can have, and leave room for every game's deal, and a round's."""
        room = GAMES_SIZE - (MOST_GAMES + 1) * HEAD_SIZE
        room -= sum([len(stored) - HEAD_SIZE for stored in self.waiting])
        return min(room // self.game.position.MOVE_BYTES, MOST_MOVES)
