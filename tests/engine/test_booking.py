from engine.booking import book, leave_game, records_beaten, reset_statistics
from engine.game import Game
from engine.player import Player
from engine.pyramid import TURN
from engine.records import GameRecord
from rig import ACES_HIGH, PYRAMID, line, played, set_record, tally


def play(player, move):
    player.game.play(move)
    if player.game.position.won():
        book(player)


def fresh(kind=PYRAMID, deal=1):
    return Player(kind.index, Game(kind.rules, deal))


def leave(player, kind=PYRAMID, deal=1):
    leave_game(player)
    player.kind, player.game = kind.index, Game(kind.rules, deal)


def win(player, kind, deal):
    leave(player, kind, deal)
    for move in played(kind, deal, line(kind, deal)).moves:
        play(player, move)


def test_leaving_is_free_until_the_first_move():
    player = fresh()
    leave(player)
    assert (player.total, any(player.records)) == (0, False)


def test_one_turn_then_leaving_costs_52_even_if_it_was_undone():
    player = fresh()
    play(player, TURN)
    player.game.undo()
    leave(player)
    assert (player.total, tally(player)) == (-52, [1, 0, 0, 0, 0, -52])


def test_a_win_is_booked_as_it_happens_and_only_once():
    player = fresh()
    win(player, PYRAMID, 69)
    assert (player.total, tally(player)) == (50, [1, 1, 1, 1, 1, 50])
    leave(player)
    assert (player.total, tally(player)) == (50, [1, 1, 1, 1, 1, 50])


def test_totals_streaks_and_best_scores_add_up_for_each_game():
    player = fresh()
    win(player, PYRAMID, 3)
    win(player, ACES_HIGH, 2)
    win(player, PYRAMID, 1)
    leave(player)
    play(player, TURN)
    leave(player, ACES_HIGH)
    play(player, player.game.position.legal_moves()[0])
    leave(player)
    assert player.total == 35 + 20 - 52
    assert tally(player) + tally(player, ACES_HIGH) == [3, 2, 2, 0, 2, 35, 2, 1, 1, 0, 1, 0]


def test_a_win_after_an_undo_is_aided_and_redo_lasts_until_the_next_move():
    *moves, last = played(PYRAMID, 69, line(PYRAMID, 69)).moves
    player = fresh(deal=69)
    for move in moves:
        play(player, move)
    player.game.undo(3)
    player.game.redo()
    assert player.game.undone == bytes(moves[-2:])
    play(player, moves[-2])
    assert player.game.undone == b""
    play(player, moves[-1])
    play(player, last)
    assert tally(player)[:3] == [1, 1, 0]


def lose(player, moves):
    """Leave deal 1 after some of its winning line. Returns the cards left."""
    leave(player)
    for move in played(PYRAMID, 1, line(PYRAMID, 1)[:moves]).moves:
        play(player, move)
    left = player.game.position.left()
    leave(player)
    return left


def summary(player, kind=PYRAMID):
    record = GameRecord(player, kind.index)
    return [record.fewest_left, record.tenths_left(), record.last_ten]


def test_cards_left_are_kept_for_each_game_until_the_tally_is_reset():
    player = fresh()
    assert summary(player) == [0, 0, []]
    lefts = [lose(player, moves) for moves in range(12, 0, -1)]
    tenths = int(10 * sum(lefts) / 12 + 0.5)
    assert summary(player) == [lefts[0], tenths, [(False, left) for left in lefts[2:]]]
    win(player, ACES_HIGH, 2)
    left = player.game.position.left()
    assert summary(player, ACES_HIGH) == [left, left * 10, [(True, left)]]
    win(player, PYRAMID, 69)
    assert (summary(player)[0], summary(player)[2][-1], player.cleared) == (0, (True, 0), 1)
    player.round.deal_in_hand = 1
    reset_statistics(player)
    assert summary(player) == summary(player, ACES_HIGH) == [0, 0, []]
    assert (player.cleared, player.round.deal_in_hand, records_beaten(player)) == (0, 1, [])


def test_a_cleared_pyramid_counts_without_a_win():
    player = fresh()
    for move in played(PYRAMID, 1, line(PYRAMID, 1)).moves:
        if not player.game.position.cleared():
            play(player, move)
    assert not player.game.position.won() and not player.cleared
    leave(player)
    assert player.cleared == 1


def test_the_average_stops_with_its_count():
    player = fresh()
    set_record(player, PYRAMID, counted=0xFFFF, fewest_left=52, sum_left=52 * 0xFFFF)
    player.cleared = 2**32 - 1
    win(player, PYRAMID, 69)
    assert (summary(player), player.cleared) == ([0, 520, [(True, 0)]], 2**32 - 1)


def test_a_record_must_beat_an_earlier_game():
    player = fresh()
    win(player, PYRAMID, 3)
    assert records_beaten(player) == []
    win(player, PYRAMID, 69)
    assert records_beaten(player) == ["score", "streak", "moves"]
    reset_statistics(player)
    lose(player, 1)
    assert records_beaten(player) == []
    for move in played(PYRAMID, 1, line(PYRAMID, 1)[:12]).moves:
        play(player, move)
    assert records_beaten(player) == ["fewest"]  # a loss is never cheered for its score
    player.game.booked = True  # as one that comes from a save
    assert records_beaten(player) == []


def test_an_aided_game_is_cheered_for_no_record_and_one_win_is_no_streak():
    player = fresh()
    lose(player, 1)
    leave_game(player)
    win(player, PYRAMID, 3)
    assert records_beaten(player) == ["score"]
    player.game = played(PYRAMID, 69, line(PYRAMID, 69))
    assert "streak" in records_beaten(player)
    player.game.aided = True
    assert records_beaten(player) == []
