"""FreeCell as text: 7H, 7H:3, 7H:cell."""

from engine.cards import PACK
from engine.freecell import (
    COLUMNS,
    FIRST_CELL,
    FOUNDATIONS,
    HOME,
    TO_CELL,
    Rules,
    moved_card,
    way_of,
)
from pybadge_solitaire.notation import Notation, TableForm
from pybadge_solitaire.notation.cards import card_name, parse_card

_CELL = "cell"


def _names(cards: list[int]) -> str:
    return " ".join(map(card_name, cards)) or "empty"


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        name, way = card_name(moved_card(move)), way_of(move)
        return name if way == HOME else f"{name}:{_CELL if way == TO_CELL else way + 1}"

    def why_not(self, position: Rules, word: str) -> str:
        name, colon, target = word.partition(":")
        card = parse_card(name)
        if card is None:
            return "a FreeCell move is undo, 7H to its foundation, 7H:3 to a column, or 7H:cell"
        source, length = position.where[card], position.run_length(card)
        to_cell = target == _CELL.upper()
        if FOUNDATIONS <= source < FIRST_CELL:
            return f"{name} is on its foundation, which gives nothing back"
        if not length or (length > 1 and (to_cell or not colon)):
            return f"{name} is covered"
        if not colon:
            return f"{name} is not the next card for its foundation"
        if to_cell:
            return f"{name} is in a cell already" if source >= FIRST_CELL else "no cell is empty"
        if target not in [str(number + 1) for number in range(COLUMNS)]:
            return f"the columns are 1 to {COLUMNS}, and any empty cell is {_CELL}"
        column = position.columns[int(target) - 1]
        if column and not position.builds_on(card, column[-1]):
            return f"{name} does not go on {card_name(column[-1])}"
        return f"that run has {length} cards, and {position.longest_run(not column)} can move"

    def table_form(self, rules: type[Rules]) -> TableForm:
        return TableForm("FreeCell", rules(bytes(range(PACK))).columns)

    def picture(self, position: Rules) -> str:
        columns = enumerate(position.columns, 1)
        tops = [pile[-1] for pile in position.foundations if pile]
        cells = " ".join(card_name(cell[0]) if cell else "--" for cell in position.cells)
        rows = [f"Column {number}: {_names(pile)}" for number, pile in columns]
        return "\n".join([*rows, f"Foundations: {_names(tops)}", f"Cells: {cells}"])
