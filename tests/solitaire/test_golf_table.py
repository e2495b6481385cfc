"""The table of Golf and TriPeaks."""

import pytest

from pybadge_solitaire.games.kinds import kind_named
from rig import Board, wins
from screen_checks import assert_text_fits, card_sprites
from solitaire.scene import BACK

GOLF, TRIPEAKS = kind_named("golf"), kind_named("tripeaks")


def test_tripeaks_shows_the_run_until_a_turn_and_again_after_an_undo():
    board = Board.at(TRIPEAKS, 1)
    assert sum(sprite.look == BACK for sprite in card_sprites(board)) == 18 + 1
    assert board.do("3C 4C 5C").shows("Run 3")
    assert not board.do("B").shows("Run")
    assert board.do("SELECT").shows("Run 3")


def test_golf_previews_a_play_and_says_why_a_card_stays():
    board = Board.at(GOLF, 2, "AC turn")
    assert " on " in board.message
    while "needs" not in board.message:
        board.do("RIGHT")
    assert "takes only" in board.do("A").message
    assert_text_fits(board)


@pytest.mark.parametrize("kind", [GOLF, TRIPEAKS], ids=lambda kind: kind.name)
def test_a_win_takes_few_presses(kind, size):
    for win in wins(kind)[: size(1, 99)]:
        board, words = Board.at(kind, win.deal), iter(win.words)
        while not board.game.position.won():
            board.do("A" if board.shows("Play out the rest") else [next(words)])
        assert board.driver.presses <= 1.4 * len(win.words), win.deal
