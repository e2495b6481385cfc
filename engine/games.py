"""The list of games."""

# (module name, title). A game's place here is its place in saves: add at the end, twelve at most.
GAMES = (
    ("pyramid", "Pyramid"),
    ("aces_high", "Aces High"),
)
