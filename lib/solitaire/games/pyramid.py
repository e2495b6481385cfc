"""Pyramid's table."""

from engine.pyramid import ACROSS, BONUS, PASSES, REDEAL, ROW, TURN, Rules, cards_of, total_13
from engine.round import DEALS
from solitaire.controls.layout import Figure, Layout
from solitaire.scene import (
    CENTRED,
    EMPTY,
    FLUSH_RIGHT,
    LOUD,
    NOWHERE,
    PLAIN,
    QUIET,
    Pile,
    heap,
    spread,
    stock,
    top_of,
)
from solitaire.scene import REDEAL as REDEAL_MARK
from solitaire.words import counted, name, rank_name, signed

# Neighbours share an edge: through a gap, slivers of the row behind would show.
_XS = bytes([10 + 10 * across for across in ACROSS])
_YS = bytes([1 + 13 * row for row in ROW])
_WASTE_XS = bytes((25, 25))
_WASTE_YS = bytes((1, 13))


class Table(Layout):
    BATTERY_AT = (48, 1)
    DEAL_LABEL = Figure(91, 0, 68, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (
        Figure(2, 30, 22, 1, CENTRED, PLAIN),
        Figure(25, 42, 15, 1, CENTRED, PLAIN),
        Figure(0, 53, 22, 2, CENTRED, QUIET),
        Figure(102, 10, 57, 1, FLUSH_RIGHT, LOUD),
        Figure(112, 20, 47, 1, FLUSH_RIGHT, PLAIN),
        Figure(112, 30, 47, 1, FLUSH_RIGHT, PLAIN),
        Figure(46, 45, 80, 2, CENTRED, LOUD),
    )
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    CAREFUL_MOVE = REDEAL
    WARNING = "Discard first?"
    HELD_MOVE = TURN
    DEAD_END = "No pairs left"
    SOLVER = ("replaying", "pyramid_steps", "pyramid_search", "pyramid")

    position: Rules

    def piles(self) -> list[Pile]:
        position = self.position
        pyramid, waste = position.pyramid, position.waste
        paired = len(waste) > 1 and total_13(waste[-1], waste[-2])
        free = [pyramid[place] for place in position.free]
        for move in position.overlaps() if position.RELAXED else ():
            free += cards_of(move)
        return [
            stock(position.stock, 2, 1, True, REDEAL_MARK if position.can_redeal() else EMPTY),
            spread(waste[:], _WASTE_XS, _WASTE_YS, waste[-2 if paired else -1 :], (), EMPTY),
            heap(position.discarded, 137, 40),
            spread(list(pyramid), _XS, _YS, free, (), EMPTY),
        ]

    def figures(self) -> tuple[str, ...]:
        position, total = self.position, signed(self.player.total)
        cleared, left = position.cleared(), f"{position.left()} left"
        turning = (
            str(len(position.stock)),
            str(len(position.waste) or ""),
            f"Pass {position.pass_number}/{PASSES}",
        )
        if position.RELAXED:
            return turning + (left, "Relaxed", "", "")
        total = (
            "Total " + total if len(total) < 6 else total if len(total) < 10 else total[0] + "many"
        )
        place = self.player.round.deal_in_hand
        return turning + (
            f"Deal {place} of {DEALS}" if place else total,
            left,
            "Now " + signed(position.score() or 0)
            if cleared
            else f"Bonus {BONUS[position.pass_number]}",
            f"All 28 cleared!\nBonus +{position.bonus}" if cleared and position.left() else "",
        )

    def spots(self, legal: list[int]) -> list[tuple[int, list[int]]]:
        cards = self.position.available()
        if self.position.waste:
            cards.insert(0, cards.pop())
        spots: list[tuple[int, list[int]]] = [(card, []) for card in cards]
        for move in legal:
            for card in cards_of(move) if move < TURN else ():
                if card in cards:
                    spots[cards.index(card)][1].append(move)
        return spots

    def resting_spot(self) -> int:
        waste = self.position.waste
        return waste[-1] if waste else NOWHERE

    def target(self, spot: int, move: int) -> int:
        for card in cards_of(move):
            if card != spot:
                return card
        return NOWHERE

    def describe(self, spot: int, move: int | None) -> str:
        if move is None:
            wanted = rank_name(11 - (spot >> 2))
            article = "an" if wanted in "A8" else "a"
            return f"{name(spot)} needs {article} {wanted}"
        other = self.target(spot, move)
        return name(spot) + (" alone" if other == NOWHERE else "+" + name(other))

    def excuse(self, spot: int) -> str:
        if spot == self.STOCK:
            return "No redeals left" if self.position.waste else "No cards to turn"
        return f"No {rank_name(11 - (spot >> 2))} is free"

    def ending(self) -> tuple[str, str]:
        position = self.position
        if position.RELAXED:
            return super().ending()
        cards, score = counted(position.left(), "card"), signed(position.score() or 0)
        if position.won():
            return "You won!", f"Pass {BONUS.index(position.bonus)} bonus: score {score}"
        if position.cleared():
            return "Pyramid cleared!", f"Bonus {position.bonus} - {cards} = {score}"
        return self.DEAD_END, f"{cards} left, no bonus: {score}"

    def seen(self) -> tuple[str, list[int], list[int]]:
        waste = self.position.waste
        if self.position.pass_number == 1:
            return "The waste, oldest first", waste, waste
        return "The waste, then the stock", waste + list(reversed(self.position.stock)), waste
