"""Aces High as text: deal, 7H, AS:3."""

from engine.aces_high import DEAL, Rules, piles_of
from engine.cards import ACE, rank
from pybadge_solitaire.notation import Notation
from pybadge_solitaire.notation.cards import card_name, parse_card


class Moves(Notation):
    def word(self, position: Rules, move: int) -> str:
        if move == DEAL:
            return "deal"
        source, target = piles_of(move)
        name = card_name(position.piles[source][-1])
        return name if source == target else f"{name}:{target + 1}"

    def why_not(self, position: Rules, word: str) -> str:
        if word == "DEAL":
            return "an empty pile must be filled first" if position.hand else "the hand is empty"
        name, colon, target = word.partition(":")
        card = parse_card(name)
        if card is None:
            return "an Aces High move is deal, undo, a discard such as 7H, or a fill such as AS:3"
        if not any(pile[-1:] == [card] for pile in position.piles):
            return f"{name} is not on top of a pile"
        if not colon:
            is_ace = rank(card) == ACE
            return "an ace is never discarded" if is_ace else "no higher card of its suit shows"
        if target not in ("1", "2", "3", "4"):
            return "the piles are 1 to 4"
        if position.piles[int(target) - 1]:
            return f"pile {target} is not empty"
        return "a lone card does not move"

    def picture(self, position: Rules) -> str:
        rows = [
            f"Pile {number}: {' '.join(map(card_name, pile)) or 'empty'}"
            for number, pile in enumerate(position.piles, 1)
        ]
        return "\n".join([*rows, f"Hand: {position.hand}   Discarded: {len(position.discarded)}"])
