"""Books a win, in the step in which it happens."""

from engine.booking import book
from engine.player import Player


def run(player: Player) -> None:
    book(player)
