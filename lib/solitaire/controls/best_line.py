"""The plan that a round's deal comes with."""

from engine.round import Round
from engine.verdicts import WINNABLE
from solitaire.controls.plan import Plan
from solitaire.rounds import read_line


def best_plan(card: Round) -> Plan:
    """For the deal in hand; an empty one if that is none of the round's."""
    place = card.deal_in_hand - 1
    if place < 0:
        return Plan()
    return Plan(b"", read_line(card.number, place), WINNABLE, card.bests[place])
