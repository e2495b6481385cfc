import struct

from engine.game import Game
from engine.player import SUMMARY, Player
from engine.pyramid import TURN
from engine.statistics import average_left_tenths, fewest_left, last_ten, records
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


def lose(player, moves):
    """Leave deal 1 after some of its winning line. Returns the cards left."""
    leave(player)
    for move in played(PYRAMID, 1, line(PYRAMID, 1)[:moves]).moves:
        player.play(move)
    left = player.game.position.left()
    leave(player)
    return left


def summary(player, kind=PYRAMID):
    return [read(player, kind.index) for read in (fewest_left, average_left_tenths, last_ten)]


def test_cards_left_are_kept_for_each_game_until_the_tally_is_reset():
    player = fresh()
    assert summary(player) == [None, None, []]
    lefts = [lose(player, moves) for moves in range(12, 0, -1)]
    tenths = int(10 * sum(lefts) / 12 + 0.5)
    assert summary(player) == [lefts[0], tenths, [(False, left) for left in lefts[2:]]]
    win(player, ACES_HIGH, 2)
    left = player.game.position.left()
    assert summary(player, ACES_HIGH) == [left, left * 10, [(True, left)]]
    win(player, PYRAMID, 69)
    assert (fewest_left(player, 0), last_ten(player, 0)[-1], player.cleared) == (0, (True, 0), 1)
    player.rounds[0] = 1
    player.reset_tally()
    assert summary(player) == summary(player, ACES_HIGH) == [None, None, []]
    assert (player.cleared, player.rounds[0], records(player)) == (0, 1, [])


def test_a_cleared_pyramid_counts_without_a_win():
    player = fresh()
    for move in played(PYRAMID, 1, line(PYRAMID, 1)).moves:
        if not player.game.position.cleared():
            player.play(move)
    assert not player.game.position.won() and not player.cleared
    leave(player)
    assert player.cleared == 1


def test_the_average_stops_with_its_count():
    player = fresh()
    struct.pack_into(SUMMARY, player.results, 0, 0xFFFF, 52, 52 * 0xFFFF)
    player.cleared = 2**32 - 1
    win(player, PYRAMID, 69)
    assert (summary(player), player.cleared) == ([0, 520, [(True, 0)]], 2**32 - 1)


def test_a_record_must_beat_an_earlier_game():
    player = fresh()
    win(player, PYRAMID, 3)
    assert records(player) == []
    win(player, PYRAMID, 69)
    assert records(player) == ["score", "streak"]
    player.reset_tally()
    lose(player, 1)
    assert records(player) == []
    for move in played(PYRAMID, 1, line(PYRAMID, 1)[:12]).moves:
        player.play(move)
    assert records(player) == ["score", "fewest"]
    player.game.booked = True  # as one that comes from a save
    assert records(player) == []
