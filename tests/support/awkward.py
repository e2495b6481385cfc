"""Positions in which something once went wrong, by deal."""

from pybadge_solitaire.games.kinds import kind_named
from rig import DATA

AWKWARD = {
    int(deal): (kind_named(game), int(deal), words)
    for game, deal, *words in map(
        str.split, (DATA / "awkward-positions.txt").read_text().splitlines()
    )
    if game != "#"
}
