"""Pyramid as text: turn, redeal, KS, 6H+7D."""

from engine.cards import NO_CARD
from engine.pyramid import PASSES, REDEAL, ROW, ROWS, TURN, Rules, cards_of, total_13
from pybadge_solitaire.notation import Notation
from pybadge_solitaire.notation.cards import card_name, parse_card


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        named = {TURN: "turn", REDEAL: "redeal"}
        return named.get(move) or "+".join(map(card_name, cards_of(move)))

    def why_not(self, position: Rules, word: str) -> str:
        if word == "TURN":
            return "the stock is empty"
        if word == "REDEAL":
            if position.stock:
                return "the stock is not empty"
            return "no redeals are left" if position.waste else "the waste is empty"
        cards = [card for card in map(parse_card, word.split("+")) if card is not None]
        if len(cards) != word.count("+") + 1 or len(cards) > 2:
            return (
                "a Pyramid move is turn, redeal, undo, a king such as KS, or a pair such as 6H+7D"
            )
        if len(cards) == 2 and not total_13(*cards):
            return "the cards do not total 13"
        for card in cards:
            if card not in position.available():
                reason = f"{card_name(card)} is not available"
                if position.RELAXED and card in position.pyramid:
                    reason += ": a covered card goes only with a free card that alone covers it"
                return reason
        return "only a king goes alone"

    def picture(self, position: Rules) -> str:
        rows = ["  " * (ROWS - 1 - row) for row in range(ROWS)]
        for place, card in enumerate(position.pyramid):
            rows[ROW[place]] += (".." if card == NO_CARD else card_name(card)) + "  "
        waste = " ".join(map(card_name, position.waste)) or "empty"
        standing = f"Left {position.left()}" if position.RELAXED else f"Score {position.score()}"
        return "\n".join(
            [
                *map(str.rstrip, rows),
                f"Stock: {len(position.stock)}   Waste (top last): {waste}",
                f"Pass {position.pass_number}/{PASSES}   {standing}",
            ]
        )

    def fields(self, position: Rules) -> dict[str, object]:
        score = {} if position.RELAXED else {"score": position.score()}
        return {"pass": position.pass_number, **score}
