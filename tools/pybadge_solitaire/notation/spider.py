"""Spider as text: deal, 7H@2:5."""

import re

from engine.cards import ACE, RANKS, rank
from engine.spider import CARDS, COLUMNS, DEAL, STOCK, Rules, parts_of
from pybadge_solitaire.notation import Notation, TableForm
from pybadge_solitaire.notation.cards import card_name, parse_card, tidy

_MOVE = re.compile(r"(.+)@([0-9T]{1,9}):([0-9T]{1,9})")
_COLUMNS = [tidy(str(number + 1)) for number in range(COLUMNS)]


def _names(position: Rules, cards: list[int]) -> str:
    return " ".join(card_name(position.faces[card]) for card in cards)


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        if move == DEAL:
            return "deal"
        length, source, target = parts_of(move)
        return f"{_names(position, [position.columns[source][-length]])}@{source + 1}:{target + 1}"

    def why_not(self, position: Rules, word: str) -> str:
        if word == "DEAL":
            return "a column is empty" if position.stock else "the stock is empty"
        parts = _MOVE.fullmatch(word)
        face = parse_card(parts[1]) if parts else None
        if not parts or face is None:
            return "a Spider move is deal, undo, or 7H@2:5 for the 7H in column 2 to column 5"
        name, source, target = parts.groups()
        if source not in _COLUMNS or target not in _COLUMNS:
            return f"the columns are 1 to {COLUMNS}"
        if source == target:
            return f"{name} is in that column already"
        number, onto = _COLUMNS.index(source), position.columns[_COLUMNS.index(target)]
        column = position.columns[number]
        run = column[len(column) - position.run_length(number) :]
        if face not in [position.faces[card] for card in run]:
            return f"{name} is not in the run on top of column {number + 1}"
        top = position.faces[onto[-1]]
        if rank(top) == ACE:
            return "nothing goes on an ace"
        return f"{name} does not go on {card_name(top)}"

    def table_form(self, rules: type[Rules]) -> TableForm:
        return TableForm("Spider", rules(rules.PACK).columns, [range(CARDS - STOCK, CARDS)])

    def picture(self, position: Rules) -> str:
        columns = enumerate(zip(position.columns, position.hidden, strict=True), 1)
        rows = [
            f"Column {number}: {'## ' * hidden}{_names(position, cards[hidden:]) or 'empty'}"
            for number, (cards, hidden) in columns
        ]
        suits = " ".join(name[1] for name in _names(position, position.done[::RANKS]).split())
        return "\n".join([*rows, f"Deals: {position.stock // COLUMNS}   Done: {suits or 'none'}"])
