from engine.game import Game
from engine.player import Player
from engine.pyramid import TURN
from rig import (
    ACES_HIGH,
    PYRAMID,
    line,
    played,
)


def fresh(kind=PYRAMID, deal=1):
    return Player(kind.index, Game(kind.rules, deal))


def leave(player, kind=PYRAMID, deal=1):
    player.start(kind.index, Game(kind.rules, deal))


def win(player, kind, deal):
    leave(player, kind, deal)
    for move in played(kind, deal, line(kind, deal)).moves:
        player.play(move)


def test_leaving_is_free_until_the_first_move():
    player = fresh()
    leave(player)
    assert (player.total, any(player.tally)) == (0, False)


def test_one_turn_then_leaving_costs_52_even_if_it_was_undone():
    player = fresh()
    player.play(TURN)
    player.game.undo()
    leave(player)
    assert (player.total, player.tally[:6]) == (-52, [1, 0, 0, 0, 0, -52])


def test_a_win_is_booked_as_it_happens_and_only_once():
    player = fresh()
    win(player, PYRAMID, 69)
    assert (player.total, player.tally[:6]) == (50, [1, 1, 1, 1, 1, 50])
    leave(player)
    assert (player.total, player.tally[:6]) == (50, [1, 1, 1, 1, 1, 50])


def test_totals_streaks_and_best_scores_add_up_for_each_game():
    player = fresh()
    win(player, PYRAMID, 3)
    win(player, ACES_HIGH, 2)
    win(player, PYRAMID, 1)
    leave(player)
    player.play(TURN)
    leave(player, ACES_HIGH)
    player.play(player.game.position.legal_moves()[0])
    leave(player)
    assert player.total == 35 + 20 - 52
    assert player.tally[:12] == [3, 2, 2, 0, 2, 35, 2, 1, 1, 0, 1, 0]


def test_a_win_after_an_undo_is_aided_and_redo_lasts_until_the_next_move():
    *moves, last = played(PYRAMID, 69, line(PYRAMID, 69)).moves
    player = fresh(deal=69)
    for move in moves:
        player.play(move)
    player.game.undo(3)
    player.redo()
    assert player.game.undone == bytes(moves[-2:])
    player.play(moves[-2])
    assert player.game.undone == b""
    player.play(moves[-1])
    player.play(last)
    assert player.tally[:3] == [1, 1, 0]
