import random

import pytest

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.sim.boards import BUTTONS
from rig import (
    ACES_HIGH,
    PYRAMID,
    Board,
    every_family,
    every_game,
    every_game_in_full,
    greedy_words,
    line,
    lost_deal,
    wins,
)
from screen_checks import assert_sprites_show_the_rules, assert_text_fits, card_sprites

PASS = "turn " * 24


@every_family
def test_every_winning_line_wins_through_the_buttons_in_few_presses(kind, size):
    board, presses, moves = Board.at(), 0, 0
    for win in wins(kind)[: size(4, None)]:
        board.driver.begin(kind, win.deal)
        board.do(win.words)
        assert board.game.position.score() == win.score and board.shows("You won!")
        assert win.points in (None, board.game.points())
        presses, moves = presses + board.driver.presses, moves + len(win.words)
    assert presses / moves <= {"klondike": 2, "freecell": 2.6, "spider": 3.5}.get(kind.module, 1.4)


@every_game_in_full("pyramid", "klondike", "freecell", "spider-2")
def test_random_presses_break_nothing(kind, size):
    chance, board, at_table = random.Random(kind.index), Board.at(kind), 0
    presses = size(1000, 20_000)
    for _ in range(presses):
        board.driver.press(chance.choices(BUTTONS, (8, 8, 0.4, 1, 2, 2, 1, 2))[0])
        board.run(chance.choice((0, 0, 0, 150, 600)))
        if board.screen == "table" and not board.busy:
            at_table += 1
            if board.player.kind != kind.index:
                board.driver.begin(kind)
            assert_sprites_show_the_rules(board)
            replayed = Game(kind.rules, board.game.deal)
            for move in board.game.moves:
                replayed.play(move)
            assert vars(replayed.position) == vars(board.game.position)
        if not board.busy:
            assert_text_fits(board)
    assert at_table > presses / 4 and (board.tally(kind)[0] or len(board.game.moves) > 100)


def test_the_cursor_steps_round_the_free_cards_and_wraps():
    board = Board.at(words="turn")
    start = board.message
    seen = [board.do("RIGHT").message for _ in range(8)]
    assert len(set(seen)) == 8 and seen[-1] == start
    assert board.do("LEFT").message == seen[-2]


def test_up_and_down_choose_among_partners_and_say_which():
    board = Board.at().do("LEFT")
    assert board.message == "Ⓐ Q♥+A♠ ⇅1/2"
    assert board.do("DOWN").message == "Ⓐ Q♥+A♥ ⇅2/2"
    assert board.do("A").game.position.discarded == [2, 46]


def test_the_waste_card_beneath_is_the_last_partner_and_is_drawn_bright():
    for deal in range(1, 300):
        game = Game(PYRAMID.rules, deal)
        ranks = [card >> 2 for card in game.position.deck]
        if ranks[28] + ranks[29] == 11 and ranks[28] in ranks[21:28]:
            break
    board = Board.at(deal=deal).do("turn turn")
    seen = board.look()
    assert seen["index"] == 0 and len(seen["spots"][0]) > 1
    assert game.position.deck[28] in seen["piles"][1][1]
    assert board.do("UP A").game.position.waste == []


def test_the_cursor_rests_on_a_newly_freed_discard():
    assert Board.at().do("3C+TS AH+QH").message == "Ⓐ 2♠+J♠"


def test_the_cursor_rests_on_the_gap_when_several_cards_could_fill_it():
    words = line(ACES_HIGH, 18)
    board = Board.at(ACES_HIGH, 18, words[: words.index("KS:3")])
    assert board.message == "Ⓐ K♠ to 3"  # the only card that can
    board = Board.at(ACES_HIGH, 18, words[: words.index("5D:3")])
    before = board.game.moves
    assert "Pick a card" in board.message
    assert board.do("A").message == "Pick a card to move here" and board.game.moves == before


@pytest.mark.parametrize(
    ("kind", "deal", "words", "script", "reason"),
    [
        (PYRAMID, 1, "", "RIGHT RIGHT RIGHT A", "No 9 is free"),
        (PYRAMID, 1, "", "SELECT", "Nothing to undo"),
        (PYRAMID, 1, "redeal ".join([PASS] * 3), "B", "No redeals left"),
        (PYRAMID, 69, line(PYRAMID, 69), "SELECT", "A win is final"),
        (ACES_HIGH, 2, "QC 3C deal 4C 2C QD", "B", "Fill the gap to deal"),
        (ACES_HIGH, 2, "", "LEFT A", "No higher ♦ is free"),
    ],
)
def test_refusals_say_why(kind, deal, words, script, reason):
    board = Board.at(kind, deal, words)
    before = board.state()
    assert reason in board.do(script).text()
    assert board.state() == before


@pytest.mark.parametrize(("kind", "deal", "words"), [(PYRAMID, 1, PASS), (ACES_HIGH, 2, "")])
def test_passing_up_a_discard_warns_and_needs_a_later_second_press(kind, deal, words):
    board = Board.at(kind, deal, words)
    made = len(board.game.moves)
    assert board.do("B").message.startswith("Discard first? Ⓐ")
    assert len(board.do("B").game.moves) == made
    assert len(board.do("wait:300 LEFT B").game.moves) == made
    assert len(board.do("wait:300 B").game.moves) == made + 1


@every_family
def test_at_a_dead_end_stray_presses_end_nothing(kind):
    board = Board.at(kind, lost_deal(kind))
    board.driver.play(greedy_play(kind, lost_deal(kind))[1])
    layout = board.table.layout
    can_turn = board.table.controls.stock_move is not None
    said = "Cleared! No more can go" if board.game.position.cleared() else "The stock cannot help"
    assert board.message == (said if can_turn else layout.DEAD_END)
    board.do("A B A B")
    assert board.game.deal == lost_deal(kind) and not board.tally(kind)[0]
    seen = board.do("START").look()
    assert seen["items"][seen["item"]] == "New deal"
    while board.do("B" if board.screen == "menu" else "SELECT").look()["ended"]:
        pass
    assert not board.game.position.stuck()


def test_holding_b_turns_until_a_discard_appears():
    board = Board.at(words="3C+TS AH+QH 2S+JS").do("hold:B:4000")
    assert len(board.game.position.waste) == 6 and board.game.position.gains()


def test_holding_b_never_redeals_or_deals():
    for deal in range(1, 99):
        _, moves = greedy_play(PYRAMID, deal)
        if bytes([254, 254, 255]) in moves:
            break
    board = Board.at(deal=deal)
    board.driver.play(moves[: moves.index(bytes([254, 254, 255]))])
    position = board.do("hold:B:3000").game.position
    assert not position.stock and position.waste
    assert Board.at(ACES_HIGH, 1, "2D").do("hold:B:3000").game.position.hand == 44


def test_one_press_plays_out_forced_discards_and_books_the_win():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-3])
    assert board.message == "Ⓐ Play out the rest"
    assert board.do("A").game.status() == "won" and board.player.total == 50


def test_cards_slide_and_a_press_meanwhile_still_counts():
    board = Board.at().do("")
    board.driver.press("B")
    flying = board.image()
    board.run(20)
    assert board.busy and board.image() != flying
    assert len(board.do("B").game.moves) == 2
    assert_sprites_show_the_rules(board)


@every_game
def test_leaving_during_the_celebration_is_a_win_and_free(kind):
    win = wins(kind)[0]
    board = Board.at(kind, win.deal, win.words[:-1])
    board.driver.make(win.words[-1])
    board.run(500)
    assert board.busy
    board.do("START START A")
    assert board.game.deal != win.deal and board.tally(kind)[:2] == [1, 1]
    assert board.player.total == (win.score or 0)


@every_game
def test_an_idle_screen_is_not_redrawn(kind):
    board = Board.at(kind).do(greedy_words(kind, 1)[:1]).finish_saving()
    before = board.display.refreshes
    board.run(20_000)
    assert board.display.refreshes == before


@pytest.mark.parametrize(("kind", "inks"), [(PYRAMID, [2, 2, 4]), (ACES_HIGH, [4, 2, 4])])
def test_suit_colours(kind, inks):
    board = Board.at(kind, 7, "deal " * 3 if kind == ACES_HIGH else "")
    for expected in inks:
        assert len({sprite.ink for sprite in card_sprites(board) if sprite.look < 52}) == expected
        board.choose("Settings").choose("Suit colours").do("START")


def test_a_deal_starts_the_same_whatever_came_before():
    boards = [Board(seed=seed).power_on() for seed in range(6)]
    for board in boards:
        board.driver.begin(PYRAMID, 1)
    assert {board.message for board in boards} == {"Ⓐ A♠+Q♥"}


def test_a_player_who_declines_to_play_out_the_rest_makes_one_move_and_is_offered_it_again():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-3]).do("LEFT A")
    assert board.game.status() == "playing" and board.shows("Play out")
