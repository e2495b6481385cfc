"""The table of Pyramid and Relaxed Pyramid."""

from engine import const
from engine.cards import rank
from engine.pyramid import ACROSS, PAIR, PASSES, REDEAL, ROW, TURN, Rules, bonus_for, cards_of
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
    heap,
    spread,
    stock,
    top_of,
)
from solitaire.scene import REDEAL as REDEAL_MARK
from solitaire.words import counted, name, rank_name, signed, with_article

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_APEX_X = const(70)  # however many rows there are
_HALF_CARD = const(10)  # neighbours share an edge: through a gap, the row behind would show
_ROW_PITCH = const(13)
_XS = bytes([_APEX_X + _HALF_CARD * (across - ACROSS[0]) for across in ACROSS])
_YS = bytes([1 + _ROW_PITCH * row for row in ROW])

_STOCK_COUNT = Figure(2, 30, 22, 1, CENTRED, PLAIN)
_WASTE_COUNT = Figure(25, 42, 15, 1, CENTRED, PLAIN)
_PASS = Figure(0, 53, 22, 2, CENTRED, QUIET)
_HEADLINE = Figure(102, 10, 57, 1, FLUSH_RIGHT, LOUD)
_DETAIL = Figure(112, 20, 47, 1, FLUSH_RIGHT, PLAIN)
_PROSPECT = Figure(112, 30, 47, 1, FLUSH_RIGHT, PLAIN)
_BANNER = Figure(46, 45, 80, 2, CENTRED, LOUD)  # where the pyramid stood
_LONGEST_TOTAL = const(9)  # characters that fit the headline
_LONGEST_LABELLED = const(5)  # and that fit after "Total "


class Table(Layout):
    BATTERY_AT = (48, 1)
    DEAL_LABEL = Figure(91, 0, 68, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (_STOCK_COUNT, _WASTE_COUNT, _PASS, _HEADLINE, _DETAIL, _PROSPECT, _BANNER)
    STOCK = top_of(0)
    STOCK_MOVES = {TURN: "Turn", REDEAL: "Redeal"}
    CAREFUL_MOVE = REDEAL
    WARNING = "Discard first?"
    HELD_MOVE = TURN
    DEAD_END = "No pairs left"
    SOLVER = "pyramid.solver"

    position: Rules

    def piles(self) -> "list[Pile]":
        position, waste = self.position, self.position.waste
        in_play = waste[-2:] if position.waste_pairs() else waste[-1:]
        bright = [position.pyramid[place] for place in position.free]
        for move in position.overlaps():
            bright += cards_of(move)
        return [
            stock(position.stock, x=2, y=1, mark=REDEAL_MARK if position.can_redeal() else EMPTY),
            spread(waste, xs=(25, 25), ys=(1, 13), free=in_play),
            heap(position.discarded, x=137, y=40),
            spread(position.pyramid, _XS, _YS, bright),
        ]

    def figures(self) -> tuple[str, ...]:
        position = self.position
        left = f"{position.left()} left"
        headline, detail, prospect, banner = left, "Relaxed", "", ""
        if not position.RELAXED:
            headline, detail = self._standing(), left
            if position.cleared():
                prospect = "Now " + signed(position.score() or 0)
                if position.left():
                    banner = f"All {len(ROW)} cleared!\nBonus +{bonus_for(position.cleared_in)}"
            elif not position.stuck():  # the bonus is still on offer
                prospect = f"Bonus {bonus_for(position.pass_number)}"
        stock_count, waste_count = str(len(position.stock)), str(len(position.waste) or "")
        passes = f"Pass {position.pass_number}/{PASSES}"
        return stock_count, waste_count, passes, headline, detail, prospect, banner

    def _standing(self) -> str:
        """How far a round has got, or else as much of the total as there is room for."""
        if self.player.round.deal_in_hand:
            return f"Deal {self.player.round.deal_in_hand} of {DEALS}"
        total = signed(self.player.total)
        if len(total) > _LONGEST_TOTAL:
            return total[0] + "many"
        return total if len(total) > _LONGEST_LABELLED else "Total " + total

    def spots(self, legal: "list[Move]") -> "Stops":
        cards = self.position.available()
        if self.position.waste:  # it lies to the left of the pyramid
            cards.insert(0, cards.pop())
        moves_of: list[list[Move]] = [[] for _ in cards]
        for move in legal:
            for card in () if move in self.STOCK_MOVES else cards_of(move):
                if card in cards:
                    moves_of[cards.index(card)].append(move)
        return [(card, moves_of[index]) for index, card in enumerate(cards)]

    def resting_spot(self) -> "Spot":
        waste = self.position.waste
        return waste[-1] if waste else NOWHERE

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        for card in cards_of(move):
            if card != spot:
                return card
        return NOWHERE

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        if move is None:
            return f"{name(spot)} needs {with_article(rank_name(PAIR - rank(spot)))}"
        other = self.target(spot, move)
        return name(spot) + (" alone" if other == NOWHERE else "+" + name(other))

    def excuse(self, spot: "Spot") -> str:
        if spot == self.STOCK:
            return "No redeals left" if self.position.waste else "No cards to turn"
        return f"No {rank_name(PAIR - rank(spot))} is free"

    def ending(self) -> tuple[str, str] | None:
        position = self.position
        if position.RELAXED:
            return None
        cards, score = counted(position.left(), "card"), signed(position.score() or 0)
        if position.won():
            return "You won!", f"Pass {position.cleared_in} bonus: score {score}"
        if position.cleared():
            return "Pyramid cleared!", f"Bonus {bonus_for(position.cleared_in)} - {cards} = {score}"
        bonus = "no bonus" if position.stuck() else "bonus lost"  # by giving up, while it shows
        return self.DEAD_END, f"{cards} left, {bonus}: {score}"

    def seen(self) -> "tuple[str, list[Card], list[Card]]":
        waste = self.position.waste
        if self.position.pass_number == 1:
            return "The waste, oldest first", waste, waste
        return "The waste, then the stock", waste + list(reversed(self.position.stock)), waste
