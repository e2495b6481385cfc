"""Spider's table, in any number of suits."""

from engine import const
from engine.cards import KING, NO_CARD, RANKS, rank, suit
from engine.spider import CARDS, COLUMNS, DEAL, move_of, parts_of
from solitaire.controls.layout import Figure
from solitaire.device.settings import FOUR_COLOURS
from solitaire.device.size import WIDTH
from solitaire.games.fanning import FannedLayout
from solitaire.scene import (
    FLUSH_LEFT,
    FLUSH_RIGHT,
    LOUD,
    NOWHERE,
    PLAIN,
    QUIET,
    heap,
    is_card,
    stock,
    top_of,
)
from solitaire.words import name, rank_name, suit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.player import Player
    from engine.position import Move
    from engine.spider import Rules
    from solitaire.controls.layout import Stops
    from solitaire.scene import Pile, Spot

_BEFORE_COLUMNS = const(2)  # the table's piles are the stock and the suits that are done
_MOST_BESIDE_UNIT = const(6)  # suits done: with more, the points have no room for their "pt"

_DEALS = Figure(18, 2, 6, 1, FLUSH_LEFT, PLAIN)
_SUITS = Figure(36, 2, 56, 1, FLUSH_LEFT, PLAIN)
_POINTS = Figure(81, 2, 36, 1, FLUSH_RIGHT, LOUD)


class Table(FannedLayout):
    CARD_WIDTH = 16
    COLOURS = FOUR_COLOURS
    COLUMN_TOP = 14
    COLUMN_ROOM = 84  # so that the last card can be read above the box
    PITCHES = (8, 7)
    BOX_IN_FRONT = True
    BATTERY_AT = (24, 2)
    DEAL_LABEL = Figure(116, 2, 44, 1, FLUSH_RIGHT, QUIET)
    FIGURES = (_DEALS, _SUITS, _POINTS)
    STOCK = top_of(0)
    STOCK_MOVES = {DEAL: "Deal"}
    CAREFUL_MOVE = DEAL
    WARNING = "Join first?"
    ONE_TAP = True
    DEAD_END = "No move helps"
    SOLVER = "spider.solver"
    PROGRESS_SOLVER = "spider.progress"

    position: "Rules"

    def __init__(self, player: "Player") -> None:
        super().__init__(player, COLUMNS)

    def piles(self) -> "list[Pile]":
        position = self.position
        for number, pile in enumerate(self.shown):
            has_turned = len(pile.face_down) != position.hidden[number]
            if has_turned or pile.cards != bytes(position.columns[number]):
                self.shown[number] = self.pile(number)
        undealt = reversed(range(CARDS - position.stock, CARDS))
        # A suit that is done flies off the edge, and leaves its sign among the figures.
        return [
            stock(undealt, 0, 0, position.can_deal(), NO_CARD, is_tucked=True),
            heap(position.done, WIDTH, 0, mark=NO_CARD),
        ] + self.shown

    def pile(self, number: int) -> "Pile":
        position = self.position
        return self.column(
            position.columns[number], self.CARD_WIDTH * number, position.hidden[number]
        )

    def follows(self, card: "Card", under: "Card") -> bool:
        return self.position.follows(card, under)

    def figures(self) -> tuple[str, ...]:
        position = self.position
        kings = [position.done[at] for at in range(0, len(position.done), RANKS)]
        suits = "".join([suit_name(suit(position.faces[king])) for king in kings])
        points = f"{self.player.game.points()}" + "pt" * (len(kings) < _MOST_BESIDE_UNIT)
        deals = str(position.stock // COLUMNS or "")
        return deals, "All done" if position.won() else suits, points

    def spots(self, legal: "list[Move]") -> "Stops":
        """Each column that can move or has more to read, at the card of its best move."""
        columns = self.position.columns
        by_column: list[list[Move]] = [[] for _ in columns]
        for move in legal:
            if move != DEAL:
                by_column[parts_of(move)[1]].append(move)
        stops: Stops = []
        for number, column in enumerate(columns):
            if moves := by_column[number]:
                moves += self.position.to_other_gaps(moves)
                if (back := self._way_back()) in moves:
                    moves.append(moves.pop(moves.index(back)))
                stops.append((self.lifted(NOWHERE, moves[0]), moves))
            elif column and (not any(by_column) or self.unread(column[-1])):
                stops.append((column[-self.position.run_length(number)], []))
        return stops

    def _way_back(self) -> "Move":
        """The move that would undo the last; or else DEAL, which no column has."""
        moves = self.player.game.moves
        length, source, target = parts_of(moves[-1] if moves else DEAL)
        return move_of(length, target, source)

    def just_moved(self) -> "Spot":
        moves = self.player.game.moves
        length, _, target = parts_of(moves[-1] if moves else DEAL)
        column = self.position.columns[target]
        return column[-length] if 0 < length <= len(column) else NOWHERE

    def lifted(self, spot: "Spot", move: "Move") -> "Spot":
        length, source, _ = parts_of(move)
        return self.position.columns[source][-length]

    def target(self, spot: "Spot", move: "Move") -> "Spot":
        return top_of(_BEFORE_COLUMNS + parts_of(move)[2])

    def passed_up(self, gains: "list[Move]") -> "list[Move]":
        """Only a join of one suit."""
        joins = []
        for move in gains:
            onto = self.position.columns[parts_of(move)[2]]
            if onto and self.follows(self.lifted(NOWHERE, move), onto[-1]):
                joins.append(move)
        return joins

    def stall(self, gains: "list[Move]") -> str:
        is_idle = not self.position.stock and gains in ([], [self._way_back()])
        return "Only shuffles left" if is_idle else ""

    def describe(self, spot: "Spot", move: "Move | None") -> str:
        faces = self.position.faces
        if move is None:
            return name(faces[spot]) + " has no place"
        target = parts_of(move)[2]
        if onto := self.position.columns[target]:
            return f"{name(faces[spot])} on {name(faces[onto[-1]])}"
        return f"{name(faces[spot])} to gap {target + 1}"

    def excuse(self, spot: "Spot") -> str:
        position = self.position
        if not is_card(spot):
            return "Fill each gap to deal" if position.stock else "No cards left to deal"
        face = position.faces[spot]
        for number, column in enumerate(position.columns):
            if spot in column[: -position.run_length(number)]:
                return name(face) + " is covered"
        if rank(face) == KING:
            return "A king needs an empty column"
        return f"No {rank_name(rank(face) + 1)} is free"
