"""Piles as plain data."""

from engine.cards import NO_CARD
from engine.game import Game
from engine.player import Player
from rig import every_game
from solitaire.pointer.places import spot_at
from solitaire.scene import NOWHERE, column, heap, locate, spread, top_of


def test_a_point_finds_the_card_that_is_seen_there():
    piles = [heap([1, 2], 0, 0), heap([], 30, 0), column([5, 6, 7], 60, 0, 9)]
    piles.append(spread([8, NO_CARD], (100, 110), (0, 0)))
    points = {(0, 0): 2, (20, 26): 2, (21, 0): NOWHERE, (0, 27): NOWHERE, (35, 5): top_of(1)}
    points |= {(60, 8): 5, (60, 9): 6, (80, 44): 7, (115, 0): 8, (125, 0): NOWHERE}
    assert {point: spot_at(piles, 21, *point) for point in points} == points


@every_game
def test_each_card_that_can_move_is_found_where_it_lies(kind):
    game = Game(kind.rules, 2)
    table = kind.table(Player(kind.index, game))
    piles, spots = table.piles(), table.spots(game.position.choices()[0])
    assert spots
    for spot, moves in spots:
        x, y = locate(piles, spot)
        assert not moves or spot_at(piles, table.CARD_WIDTH, x + 5, y + 5) == spot
