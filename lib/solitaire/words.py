"""Cards and numbers as the screen writes them."""

from engine import const
from engine.cards import rank, suit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card

GRADES = ("", "Easy", "Medium", "Hard")
UNGRADED = const(4)  # in place of a grade, for a winnable deal that has none

# Screens name the buttons. While there are none, a pointer puts its own table of names here.
WORDING: list[tuple[str, str]] = []


def name(card: "Card") -> str:
    return rank_name(rank(card)) + suit_name(suit(card))


def rank_name(rank: int) -> str:
    return ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")[rank]


def suit_name(suit: int) -> str:
    return ("♣", "♦", "♥", "♠")[suit]


def with_article(ranks: str) -> str:
    return ("an " if ranks[0] in "A8" else "a ") + ranks


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number)


def duration(seconds: int) -> str:
    """As minutes and seconds."""
    return f"{seconds // 60}:{seconds % 60:02}"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)


def reworded(text: str) -> str:
    for with_buttons, by_touch in WORDING:
        text = text.replace(with_buttons, by_touch)
    return text
