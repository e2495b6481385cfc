"""Klondike as text: turn, redeal, 7H, 7H:3."""

from engine.klondike import FOUNDATIONS, REDEAL, STOCK, TURN, WASTE, Rules, card_of
from pybadge_solitaire.notation import Notation
from pybadge_solitaire.notation.cards import card_name, parse_card


def _names(cards: list[int]) -> str:
    return " ".join(map(card_name, cards))


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        if move >= TURN:
            return "redeal" if move == REDEAL else "turn"
        name, target = card_name(card_of(move)), position.target(move)
        return name if target >= FOUNDATIONS else f"{name}:{target + 1}"

    def why_not(self, position: Rules, word: str) -> str:
        piles = position.piles
        if word == "TURN":
            return "the stock is empty"
        if word == "REDEAL":
            return "the stock is not empty" if piles[STOCK] else "the waste is empty"
        name, colon, target = word.partition(":")
        card = parse_card(name)
        if card is None:
            return (
                "a Klondike move is turn, redeal, undo, 7H to its foundation, or 7H:3 to a column"
            )
        source = position.where[card]
        if source < FOUNDATIONS and piles[source].index(card) < position.hidden[source]:
            return f"{name} is face down"
        if source == STOCK:
            return f"{name} is in the stock"
        if FOUNDATIONS <= source < STOCK and not colon:
            return f"{name} is already on its foundation"
        if piles[source][-1] != card and (source >= FOUNDATIONS or not colon):
            return f"{name} is covered"
        if not colon:
            return f"{name} is not the next card for its foundation"
        if target not in list("1234567"):
            return "the columns are 1 to 7"
        if piles[int(target) - 1]:
            return f"{name} does not go on {card_name(piles[int(target) - 1][-1])}"
        return "that king already heads a column" if card >= 48 else "an empty column takes a king"

    def picture(self, position: Rules) -> str:
        piles = position.piles
        rows = [
            f"Column {number}: {'## ' * hidden}{_names(pile[hidden:]) or 'empty'}"
            for number, (pile, hidden) in enumerate(zip(piles, position.hidden, strict=False), 1)
        ]
        tops = [pile[-1] for pile in piles[FOUNDATIONS:STOCK] if pile]
        return "\n".join(
            [
                *rows,
                f"Foundations: {_names(tops) or 'empty'}",
                f"Stock: {len(piles[STOCK])}   Waste (top last): {_names(piles[WASTE]) or 'empty'}",
            ]
        )
