import pytest
from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.random import shuffle
from pysol_cards.random_base import RandomBase

from engine.cards import shuffled
from engine.game import Game
from engine.pyramid import Rules
from pybadge_solitaire.notation.cards import card_name


def names(deal):
    return [card_name(card) for card in shuffled(deal)]


def test_the_first_deals():
    assert names(1)[:8] + names(1)[-2:] == [
        "JD",
        "2D",
        "9H",
        "JC",
        "5D",
        "7H",
        "7C",
        "5H",
        "2H",
        "6H",
    ]
    assert names(2)[:8] == ["QD", "QC", "KC", "3C", "4C", "2C", "KD", "5C"]


@pytest.mark.parametrize("deal", [1, 2, 617, 11982, 31999, 32000, 65536, 500_001, 999_999])
def test_deals_match_pysol_cards(deal):
    cards = shuffle(createCards(1), deal, RandomBase.DEALS_MS)
    assert names(deal) == [CardRenderer(True).to_s(card) for card in reversed(cards)]


@pytest.mark.parametrize(
    "start", [{"deal": 0}, {"deal": 1_000_000}, {}, {"deck": bytes(52)}, {"deck": bytes(range(51))}]
)
def test_bad_deals_and_decks_are_refused(start):
    with pytest.raises(ValueError, match="deal|deck"):
        Game(Rules, **start)
