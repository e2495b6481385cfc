"""Which spot the player is on, and which of its moves A would make."""

from solitaire.scene import Pile, locate


class Cursor:
    def __init__(self) -> None:
        self.spots: list[tuple[int, list[int]]] = []  # each spot that it can visit, with its moves
        self.index = self.choice = 0
        self.offer: list[int] = []  # moves that A would make in place of the spot's
        self._xs: list[int] = []

    def spot(self) -> int:
        return self.spots[self.index][0]

    def moves(self) -> list[int]:
        return self.spots[self.index][1] if self.spots else []

    def move(self) -> int | None:
        moves = self.moves()
        return moves[self.choice] if moves else None

    def step(self, across: int, down: int) -> None:
        if across and self.spots:
            self.index = (self.index + across) % len(self.spots)
            self.choice = 0
        self.choice = (self.choice + down) % max(1, len(self.moves()))

    def rest(
        self, piles: list[Pile], spots: list[tuple[int, list[int]]], gains: list[int], idle: int
    ) -> None:
        """Go to the newest or nearest spot with a gain; failing that, to the idle one."""
        seen = [spot for spot, _ in self.spots]
        x = self._xs[self.index] - 1 if seen else 0  # of two as near, the left
        self._xs = xs = [locate(piles, spot)[0] for spot, _ in spots]
        self.spots, self.index, self.choice, self.offer = spots, 0, 0, []
        best = 9999
        for index in range(len(spots)):
            spot, moves = spots[index]
            cost = abs(xs[index] - x)
            if moves and moves[0] in gains:
                cost += 200 if spot in seen else 0
            else:
                cost += 400 if spot == idle else 600
            if cost < best:
                best, self.index = cost, index

    def find(self, move: int) -> None:
        """Go to a move, or offer it if it is at no spot."""
        self.offer = []
        for index in range(len(self.spots)):
            moves = self.spots[index][1]
            if move in moves:
                self.index, self.choice = index, moves.index(move)
                return
        self.offer = [move]
