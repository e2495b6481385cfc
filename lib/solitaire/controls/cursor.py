"""Which spot the player is on, and which of its moves A would make."""

from engine import const
from solitaire.scene import NOWHERE, Pile, locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Spot

# Where the cursor would rather rest, best first.
_NEW_GAIN = const(0)
_OLD_GAIN = const(1)
_IDLE = const(2)
_MOVABLE = const(3)
_ANY = const(4)
_JUST_MOVED = const(5)


class Cursor:
    def __init__(self) -> None:
        self.spots: Stops = []
        self.index = self.choice = 0
        self.offer: list[Move] = []  # moves that A would make in place of the spot's
        # Several moves that one press makes, and their words. It is a stop between the ring's ends.
        self.chore: list[Move] = []
        self.words = ""
        self.peeks: list[Spot] = []  # after the spot's moves, Up and Down visit these cards
        self._xs: list[int] = []

    def spot(self) -> "Spot":
        spot, _ = self.spots[self.index]
        return spot

    def choices(self) -> int:
        return max(1, len(self.moves())) + len(self.peeks)

    def peek(self) -> "Spot":
        """The card that is being read, or NOWHERE."""
        place = self.choice + len(self.peeks) - self.choices()
        return self.peeks[place] if place >= 0 else NOWHERE

    def moves(self) -> "list[Move]":
        if not self.spots:
            return []
        _, moves = self.spots[self.index]
        return moves

    def move(self) -> "Move | None":
        moves = self.moves()
        return moves[self.choice] if self.choice < len(moves) else None

    def step(self, across: int, down: int) -> None:
        if self.offer:
            self.offer = []
            return
        if across and self.spots:
            if not 0 <= self.index + across < len(self.spots):
                self.offer = self.chore
            self.index = (self.index + across) % len(self.spots)
            self.choice = 0
        self.choice = (self.choice + down) % self.choices()

    def rest(
        self, piles: list[Pile], spots: "Stops", gains: "list[Move]", idle: "Spot", moved: "Spot"
    ) -> None:
        """Go to the newest or nearest spot with a gain; failing that, to the idle one."""
        seen = [spot for spot, _ in self.spots]
        x = self._xs[self.index] - 1 if seen else 0  # of two as near, the left
        self._xs = [locate(piles, spot)[0] for spot, _ in spots]
        ranked = []
        for index, (spot, moves) in enumerate(spots):
            if spot == moved:
                liking = _JUST_MOVED
            elif moves and moves[0] in gains:
                liking = _OLD_GAIN if spot in seen else _NEW_GAIN
            else:
                liking = _IDLE if spot == idle else _MOVABLE if moves else _ANY
            ranked.append((liking, abs(self._xs[index] - x), index))
        self.spots, self.choice, self.offer, self.chore = spots, 0, [], []
        self.index = min(ranked)[-1] if ranked else 0

    def suggest(self, line: "list[Move]", words: str) -> None:
        """Go to the line's first move, and offer it whole if there are words for that."""
        self.find(line[0])
        if words:
            self.offer = self.chore = line
            self.words = words

    def find(self, move: "Move") -> None:
        """Go to a move, or offer it if it is at no spot."""
        self.offer = []
        for index, (_, moves) in enumerate(self.spots):
            if move in moves:
                self.index, self.choice = index, moves.index(move)
                return
        self.offer = [move]
