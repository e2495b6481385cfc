"""The list of games."""

from collections import namedtuple

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NamedTuple

    from engine.position import Position

    RulesOf = Callable[[int], type[Position]]  # by a game's place in GAMES

    class Listing(NamedTuple):
        name: str  # of its rules pages and its book
        title: str
        module: str  # of its rules, its table and its notation
        rules: str  # its class in that module: a variant is a subclass that sets a parameter

else:
    Listing = namedtuple("Listing", "name title module rules")

SCORED = const(0)  # the place of the one game that keeps a score, and so has the total

# A game's place here is its place in saves: add at the end, sixteen at most.
GAMES = (
    Listing("pyramid", "Pyramid", "pyramid", "Rules"),
    Listing("aces_high", "Aces High", "aces_high", "Rules"),
    Listing("klondike", "Klondike", "klondike", "Rules"),
    Listing("klondike_3", "Klondike by Threes", "klondike", "ByThrees"),
    Listing("golf", "Golf", "golf", "Rules"),
    Listing("tripeaks", "TriPeaks", "golf", "TriPeaks"),
    Listing("relaxed_pyramid", "Relaxed Pyramid", "pyramid", "Relaxed"),
    Listing("freecell", "FreeCell", "freecell", "Rules"),
    Listing("spider_1", "Spider, 1 suit", "spider", "OneSuit"),
    Listing("spider_2", "Spider, 2 suits", "spider", "TwoSuits"),
    Listing("spider_4", "Spider, 4 suits", "spider", "Rules"),
)


def by_kin() -> list[int]:
    """The games' places, in the order in which they are shown: each variant follows its parent."""
    modules = [game.module for game in GAMES]
    return sorted(range(len(GAMES)), key=lambda kind: (modules.index(modules[kind]), kind))
