"""Golf and TriPeaks as text: turn, 7H."""

from engine.cards import ACE, KING, PACK, rank
from engine.golf import COLUMNS, GONE, TURN, Rules, TriPeaks
from pybadge_solitaire.notation import Notation, TableForm
from pybadge_solitaire.notation.cards import card_name, parse_card


def _shown(position: Rules, place: int) -> str:
    if position.covers[place] == GONE:
        return ".."
    face_down = position.covers[place] and isinstance(position, TriPeaks)
    return "##" if face_down else card_name(position.deck[place])


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        return "turn" if move == TURN else card_name(position.deck[move])

    def why_not(self, position: Rules, word: str) -> str:
        if word == "TURN":
            return "the stock is empty"
        if word == "REDEAL":
            return "this game has no redeal"
        card = parse_card(word)
        if card is None:
            return "a move is turn, undo, or a card such as 7H"
        if card in position.waste:
            return f"{word} is already on the pile"
        if card in position.stock:
            return f"{word} is in the stock"
        if position.covers[position.deck.index(card)]:
            return f"{word} is covered"
        top = position.waste[-1]
        if abs(rank(card) - rank(top)) == KING - ACE:
            return "ace and king do not meet"
        return f"{word} is not one rank above or below {card_name(top)}"

    def table_form(self, rules: type[Rules]) -> TableForm | None:
        if issubclass(rules, TriPeaks):
            return None
        pile = len(rules.BENEATH)
        columns = [range(column, pile, COLUMNS) for column in range(COLUMNS)]
        return TableForm("Golf", columns, [[pile], range(pile + 1, PACK)])

    def picture(self, position: Rules) -> str:
        places = iter(range(len(position.covers)))
        rows = []
        for row in position.SHAPE:
            text = ""
            for across in row:
                text = text.ljust(2 * across) + _shown(position, next(places))
            rows.append(text)
        top = card_name(position.waste[-1])
        return "\n".join([*rows, f"Stock: {len(position.stock)}   Pile: {top}"])
