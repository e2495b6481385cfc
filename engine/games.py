"""The list of games."""

from engine import const

SCORED = const(0)  # the place of the one game that keeps a score, and so has the total

# A game's name, its title, its modules' name, and its class of rules there: a variant is a subclass
# that sets a parameter. A game's place here is its place in saves: add at the end, twelve at most.
GAMES = (
    ("pyramid", "Pyramid", "pyramid", "Rules"),
    ("aces_high", "Aces High", "aces_high", "Rules"),
    ("klondike", "Klondike", "klondike", "Rules"),
    ("klondike_3", "Klondike by Threes", "klondike", "ByThrees"),
    ("golf", "Golf", "golf", "Rules"),
    ("tripeaks", "TriPeaks", "golf", "TriPeaks"),
    ("relaxed_pyramid", "Relaxed Pyramid", "pyramid", "Relaxed"),
)
