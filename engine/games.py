"""The list of games."""

from engine import const

SCORED = const(0)  # the place of the one game that keeps a score, and so has the total

# (module name, title). A game's place here is its place in saves: add at the end, twelve at most.
GAMES = (
    ("pyramid", "Pyramid"),
    ("aces_high", "Aces High"),
)
