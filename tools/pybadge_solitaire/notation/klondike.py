"""Klondike as text: turn, redeal, 7H, 7H:3."""

from engine.cards import KING, PACK, rank
from engine.klondike import Rules
from engine.klondike_moves import COLUMNS, FOUNDATIONS, REDEAL, STOCK, TURN, goes_home, moved_card
from pybadge_solitaire.notation import Notation, TableForm
from pybadge_solitaire.notation.cards import card_name, parse_card


def _names(cards: list[int]) -> str:
    return " ".join(map(card_name, cards))


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        if move >= TURN:
            return "redeal" if move == REDEAL else "turn"
        name = card_name(moved_card(move))
        return name if goes_home(move) else f"{name}:{position.destination(move) + 1}"

    def why_not(self, position: Rules, word: str) -> str:
        if word == "TURN":
            return "the stock is empty"
        if word == "REDEAL":
            return "the stock is not empty" if position.stock else "the waste is empty"
        name, colon, target = word.partition(":")
        card = parse_card(name)
        if card is None:
            return (
                "a Klondike move is turn, redeal, undo, 7H to its foundation, or 7H:3 to a column"
            )
        source = position.where[card]
        if source < COLUMNS and not position.is_free(card):
            return f"{name} is face down"
        if source == STOCK:
            return f"{name} is in the stock"
        if FOUNDATIONS <= source < STOCK and not colon:
            return f"{name} is already on its foundation"
        if not position.is_top(card) and (source >= COLUMNS or not colon):
            return f"{name} is covered"
        if not colon:
            return f"{name} is not the next card for its foundation"
        if target not in list("1234567"):
            return "the columns are 1 to 7"
        if column := position.columns[int(target) - 1]:
            return f"{name} does not go on {card_name(column[-1])}"
        if rank(card) == KING:
            return "that king already heads a column"
        return "an empty column takes a king"

    def table_form(self, rules: type[Rules]) -> TableForm:
        places = rules(bytes(range(PACK)))  # each card is its own place in this deck
        # Columns of one to seven cards are as long as a pyramid's rows.
        return TableForm("Klondike", places.columns, [places.stock[::-1]], like_rows=True)

    def picture(self, position: Rules) -> str:
        columns = zip(position.columns, position.hidden, strict=True)
        rows = [
            f"Column {number}: {'## ' * hidden}{_names(pile[hidden:]) or 'empty'}"
            for number, (pile, hidden) in enumerate(columns, 1)
        ]
        tops = [pile[-1] for pile in position.foundations if pile]
        waste = _names(position.waste) or "empty"
        return "\n".join(
            [
                *rows,
                f"Foundations: {_names(tops) or 'empty'}",
                f"Stock: {len(position.stock)}   Waste (top last): {waste}",
            ]
        )
