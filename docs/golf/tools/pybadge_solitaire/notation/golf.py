"""Golf as text: turn, 7H."""

from engine.golf import TURN, Rules
from pybadge_solitaire.notation import Notation
from pybadge_solitaire.notation.cards import card_name


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        return "turn" if move == TURN else card_name(position.columns[move][-1])

    def picture(self, position: Rules) -> str:
        columns = [" ".join(map(card_name, column)) or "empty" for column in position.columns]
        return "\n".join([*columns, f"Pile: {card_name(position.pile[-1])}"])
