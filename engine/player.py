"""What lasts from game to game. Only engine.booking changes the figures."""

from engine import const
from engine.game import Game
from engine.round import Round

MOST_GAMES = const(16)

# Player.records holds the record of all rounds, and then each game's: see engine.records.
ROUNDS_RECORD_SIZE = const(32)
GAME_RECORD_SIZE = const(44)
RECORDS_SIZE = const(ROUNDS_RECORD_SIZE + MOST_GAMES * GAME_RECORD_SIZE)


class Player:
    def __init__(self, kind: int, game: Game) -> None:
        self.kind = kind  # the game's place in GAMES
        self.game = game
        self.total = 0  # against par
        self.cleared = 0  # booked games that earned their bonus
        self.round = Round()
        self.records = bytearray(RECORDS_SIZE)  # packed, as play never looks at them
        self.beaten: list[str] = []  # the records that the game in hand set as it was booked

    def leaving_costs(self) -> bool:
        return self.game.started and not self.game.booked
