import pytest

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.games.solving import finish, solve
from pybadge_solitaire.sim.machine import BoardCrashError
from rig import (
    ACES_HIGH,
    PYRAMID,
    Board,
    every_book,
    every_solver,
    greedy_words,
    in_book,
    line,
    played,
)
from screen_checks import assert_text_fits, card_sprites
from solitaire.scene import BACK


def follow_hints(board):
    """Asks once; each hint after that shows by itself."""
    said = set()
    board.do("START A")
    while not board.look()["ended"]:
        made = len(board.game.moves)
        said.add(board.message.partition(" Ⓐ")[0])
        assert_text_fits(board)
        assert len(board.do("A").game.moves) == made + 1
    return said


@every_book
def test_following_hints_wins_deals_from_the_book(kind, size):
    board = Board.at(kind).choose("Settings").choose("New deals").do("START")
    games = size(2, 50)
    for _ in range(games):
        assert in_book(kind, board.choose("New deal").game.deal)
        assert follow_hints(board) == {"This wins"}
    assert board.tally(kind)[:3] == [games, games, 0]


@every_solver
def test_a_hint_is_an_aid_but_leaving_stays_free(kind):
    board = Board.at(kind, 2).choose("Hint")
    assert board.game.aided and not board.game.moves
    assert board.choose("New deal").game.deal != 2
    assert board.player.total == 0 and not any(board.tally(kind))


@every_solver
@pytest.mark.parametrize("delay", [0, 60])
def test_a_stopped_hint_leaves_no_mark(kind, delay):
    board = Board.at(kind, 999_999)
    before = board.state()
    board.driver.choose("Hint")
    board.run(delay)
    assert board.app.director.search and board.do("LEFT wait:500").state() == before


def test_following_deal_1_takes_one_press_a_move():
    board = Board.at()
    follow_hints(board)
    assert board.driver.presses == 2 + len(board.game.moves)


@pytest.mark.parametrize("script", ["LEFT RIGHT A", "A SELECT", "START B A", "B"])
def test_any_other_press_ends_the_hints(script):
    board = Board.at(deal=69, words="turn").choose("Hint")
    while board.look()["offer"]:
        board.do("B")  # which follows a hint that points at the stock
        assert board.message.startswith("This wins")
    assert board.do(script).message.startswith(("Ⓐ", *"A23456789JQK", "10"))


def test_quick_presses_follow_the_hints_through_animations_and_searches():
    board = Board.at(deal=69).choose("Hint")
    for _ in range(3000):
        if not board.game.position.won():
            board.driver.press("A")
    assert board.game.position.won()


def test_a_pyramid_hint_says_what_its_line_scores():
    board = Board.at(deal=69).choose("Hint")
    assert board.shows("This line scores +50")
    session = board.app.session
    session.plan = type(session.plan)(b"", session.plan.line, "winnable", 20, 31)
    assert board.choose("Hint").shows("Scores +20, giving up +31")
    assert_text_fits(board)


def test_a_hint_can_point_at_the_stock():
    board = Board.at(words="3C+TS AH+QH 2S+JS").choose("Hint")
    frame = board.table.cards.frames.solid
    (stock,) = (sprite for sprite in card_sprites(board) if sprite.look == BACK)
    assert board.message == "This wins Ⓐ Turn" and (frame.x, frame.y) == (stock.x, stock.y)


def test_a_lost_pyramid_says_so_and_its_hints_score_no_worse_than_greed():
    deal = next(
        deal for deal in range(1, 99) if not solve(PYRAMID, Game(PYRAMID.rules, deal)).nodes
    )
    board = Board.at(deal=deal)
    assert follow_hints(board) == {"No win remains"}
    greedy = Game(PYRAMID.rules, deal)
    for move in greedy_play(PYRAMID, deal)[1]:
        greedy.play(move)
    assert board.game.position.score() >= greedy.position.score()


def test_a_search_shows_progress_gives_up_and_keeps_its_line():
    board = Board.at(ACES_HIGH, 1)
    board.driver.choose("Hint")
    board.run(1000)
    assert board.message.startswith("Thinking") and board.message.endswith("%")
    assert board.do("").message.startswith("Best guess")
    began = board.do("A").clock
    assert board.choose("Hint").message.startswith("Best guess") and board.clock - began < 300


@pytest.mark.parametrize("delay", [0, 500])
@pytest.mark.parametrize("button", ["A", "B", "START", "LEFT"])
def test_any_press_stops_a_search_in_one_step_and_does_nothing_else(button, delay):
    board = Board.at(ACES_HIGH, 1)
    board.driver.choose("Hint")
    board.run(max(delay, 500 * (button == "A")))  # sooner, it is a double tap on Hint
    assert board.table.thinking()
    board.set_button(button, True)
    board.step()
    assert board.app.loading
    board.step()  # which ends the mode
    assert not board.table.thinking()
    assert not board.app.director.search and not board.app.loading and not board.game.moves
    assert not any(name.startswith("engine.solvers") for name in board.interpreter.modules)


def test_a_search_has_the_room_of_the_controls_and_gives_the_cursor_back():
    board = Board.at(ACES_HIGH, 1).do("RIGHT")
    before = board.look()
    board.driver.choose("Hint")
    board.run(500)
    dropped = {"solitaire.controls.controls", "solitaire.games.aces_high"}
    assert board.table.thinking() and not dropped & set(board.interpreter.modules)
    after = board.do("LEFT").look()
    assert dropped <= set(board.interpreter.modules)
    assert (after["index"], after["message"]) == (before["index"], before["message"])


@pytest.mark.parametrize(("kind", "deal"), [(PYRAMID, 1), (PYRAMID, 5), (ACES_HIGH, 2)])
def test_a_lost_book_deal_offers_the_way_back_to_the_last_winning_position(kind, deal):
    board = Board.at(kind, deal)
    moves = greedy_play(kind, deal)[1]
    board.driver.play(moves)
    assert board.do("A A").game.moves == moves
    assert board.take("More").shows("Could have been won") and board.shows("Go back")
    assert_text_fits(board)
    assert board.do("LEFT A").message.startswith("This wins") and board.shows("Went back")
    game = board.driver.game()[1]
    assert solve(kind, game).verdict == "winnable"
    game.play(moves[len(game.moves)])
    later = kind.solver(game)
    finish(later.prove(later.HINT_LIMIT // 8))
    assert later.verdict != "winnable"


def test_going_back_says_when_it_found_nothing():
    deal = next(deal for deal in range(1, 99) if not solve(PYRAMID, played(PYRAMID, deal)).nodes)
    board = Board.at(deal=deal, words="turn turn").choose("Back to a win")
    assert board.message == "No winning position found" and len(board.game.moves) == 2


def test_going_back_from_a_winnable_position_undoes_nothing():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:30]).choose("Back to a win")
    assert board.message.startswith("This wins") and len(board.game.moves) == 30


def test_going_back_keeps_whatever_a_hint_can_prove():
    def effort(deal):
        search = PYRAMID.solver(played(PYRAMID, deal, "turn"))
        finish(search.prove(search.HINT_LIMIT))
        return search.nodes * (search.verdict == "winnable")

    board = Board.at(deal=max(range(1, 20), key=effort), words="turn").choose("Back to a win")
    assert board.message.startswith("This wins") and len(board.game.moves) == 1


def test_without_a_book_a_new_deal_claims_nothing():
    board = Board({"lib/solitaire/games/pyramid.book": None}).restart().begin().choose("New deal")
    assert board.shows(f"#{board.game.deal}") and board.app.session.grade is None
    assert not any(map(board.shows, ("Winnable", "Easy", "Medium", "Hard")))


def test_going_back_agrees_with_a_hint_that_needed_a_long_search():
    def effort(deal):
        search = ACES_HIGH.solver(played(ACES_HIGH, deal, greedy_words(ACES_HIGH, deal)[:6]))
        finish(search.prove(search.HINT_LIMIT))
        return search.nodes * (search.verdict == "winnable")

    deal = max(range(100, 150), key=effort)
    assert effort(deal) > ACES_HIGH.solver.HINT_LIMIT // 2
    board = Board.at(ACES_HIGH, deal, greedy_words(ACES_HIGH, deal)[:6])
    for item in ("Back to a win", "Hint", "Back to a win"):
        assert board.choose(item).message.startswith("This wins") and len(board.game.moves) == 6


def test_a_broken_solver_is_an_error_not_a_game_without_hints():
    board = Board({"engine/solvers/pyramid/solver.py": b"import itertools"}).restart().begin()
    with pytest.raises(BoardCrashError, match="itertools"):
        board.choose("Hint")


def test_a_long_search_does_not_dim_the_screen():
    board = Board.at(ACES_HIGH, 1)
    board.driver.choose("Hint")
    board.clock += 61_000
    assert board.do("wait:100").do("wait:100").display.brightness == 0.7


def test_stopping_a_rewind_says_how_far_it_went():
    board = Board.at(PYRAMID, 5, greedy_words(PYRAMID, 5))
    made = len(board.game.moves)
    board.driver.choose("Back to a win")
    while len(board.game.moves) == made:
        board.step()
    assert board.message == "Going back"
    assert board.do("LEFT").shows("Went back 4 moves") and len(board.game.moves) == made - 4
