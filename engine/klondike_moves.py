"""How a game of Klondike is written down, and what is read from that: points, and idle moves.

A move is a byte. So is its note in the trail: how many cards it turned, or else the pile that its
card left, plus TURNED_UP if that uncovered a face-down card.
"""

from engine import const
from engine.cards import CLUBS, DIAMONDS, HEARTS, KING, SPADES, card_of, is_red, rank, suit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Line, Move

# The piles' numbers. The columns come first, from 0.
COLUMNS = const(7)
FOUNDATIONS = const(7)  # the first of four
STOCK = const(11)
WASTE = const(12)
_NO_PILE = const(13)

# The moves' numbers:
#   card * _WAYS + 0                      the card goes home
#   card * _WAYS + 1 or 2                 it goes on a club or diamond, or on a heart or spade
#   _TO_GAPS + suit * _GAPS + column      that suit's king goes to an empty column
_WAYS = const(4)
_HOME = const(0)
_ON_FIRST_SUIT = const(1)
_ON_SECOND_SUIT = const(2)
_TO_GAPS = const(208)
_GAPS = const(8)
TURN = const(254)
REDEAL = const(255)

TURNED_UP = const(16)

# Points.
_FOR_HOME = const(10)
_FOR_WASTE_TO_COLUMN = const(5)
_FOR_TURNING_UP = const(5)
_FOR_LEAVING_HOME = const(15)  # lost


def to_home(card: "Card") -> "Move":
    return card * _WAYS + _HOME


def onto(card: "Card", top: "Card") -> "Move":
    return card * _WAYS + (_ON_FIRST_SUIT if suit(top) < HEARTS else _ON_SECOND_SUIT)


def to_gap(king: "Card", column: int) -> "Move":
    return _TO_GAPS + suit(king) * _GAPS + column


def moved_card(move: "Move") -> "Card":
    return move // _WAYS if move < _TO_GAPS else card_of(KING, (move - _TO_GAPS) // _GAPS)


def goes_home(move: "Move") -> bool:
    return move < _TO_GAPS and move % _WAYS == _HOME


def pile_named(move: "Move", where: bytearray) -> int:
    """The pile that a card's move goes to, given the pile that each card is in."""
    if move >= _TO_GAPS:
        return move % _GAPS
    card, way = divmod(move, _WAYS)
    if way == _HOME:
        return FOUNDATIONS + suit(card)
    if way > _ON_SECOND_SUIT or not 0 <= rank(card) < KING:
        return _NO_PILE
    suits = (CLUBS, SPADES) if is_red(card) else (DIAMONDS, HEARTS)
    return where[card_of(rank(card) + 1, suits[way - _ON_FIRST_SUIT])]


def points_for(moves: "Line", trail: bytearray, free_redeals: int, cost: int) -> tuple[int, int]:
    """Those earned and those lost. A move never loses more points than there are."""
    earned = lost = redeals = 0
    for move, note in zip(moves, trail):  # noqa: B905
        if move == REDEAL:
            redeals += 1
            if redeals > free_redeals:
                lost = min(earned, lost + cost)
        elif move != TURN:
            turned_up, source = divmod(note, TURNED_UP)
            earned += _FOR_TURNING_UP * turned_up
            if goes_home(move):
                earned += _FOR_HOME
            elif source == WASTE:
                earned += _FOR_WASTE_TO_COLUMN
            elif source >= FOUNDATIONS:
                lost = min(earned, lost + _FOR_LEAVING_HOME)
    return earned, lost


def without_idle_circuits(
    moves: bytes, trail: bytearray, free_redeals: int, cost: int
) -> tuple[bytes, bytearray]:
    """The moves and their notes, less each circuit that only turned and redealt, at no cost."""
    turn, redeal = bytes((TURN,)), bytes((REDEAL,))
    kept, notes, start = b"", bytearray(), 0
    while start < len(moves):
        end = moves.find(redeal, start) + 1 or len(moves)
        is_idle = moves[start:end].lstrip(turn) == redeal and kept.count(redeal) >= free_redeals
        if is_idle:
            earned, lost = points_for(kept, notes, free_redeals, cost)
            is_idle = earned == lost
        if not is_idle:
            kept += moves[start:end]
            notes += trail[start:end]
        start = end
    return kept, notes
