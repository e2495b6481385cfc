"""A game of Klondike that is going nowhere says so, and gets going or ends."""

import random

import pytest

from awkward import AWKWARD
from engine.game import MOST_MOVES
from engine.klondike import TURN, moved_card
from engine.solvers.freecell import progress as freecell_progress
from engine.solvers.klondike.progress import Solver
from engine.verdicts import LOST, WINNABLE
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.notation.cards import parse_card
from rig import (
    DATA,
    PYRAMID,
    SAVE,
    Board,
    every_game,
    files,
    greedy_words,
    legal,
    line,
    played,
    save_file,
    saved,
    sealed,
)
from screen_checks import assert_text_fits

ONE, THREES = kind_named("klondike"), kind_named("klondike-3")
DEAD = "The stock cannot help"


def games_in(name):
    rows = map(str.split, (DATA / name).read_text().splitlines())
    games = [(kind_named(game), int(deal), words) for game, deal, _, *words in rows]
    return pytest.mark.parametrize("start", games, ids=lambda game: f"{game[0].name}-{game[1]}")


def standing(position):
    """What progress lowers."""
    return position.left(), sum(position.hidden), len(position.talon())


def has_progressed(position, before):
    return any(now < then for now, then in zip(standing(position), before, strict=True))


def circle(board):
    """Turn the stock, and play nothing, until the table has something to say."""
    for _ in range(60):
        if (
            board.do("B").shows("No play that pass")
            or board.shows("Give up")
            or board.look()["ended"]
        ):
            return board
    raise AssertionError("it goes round for ever")


@games_in("klondike-stalls.txt")
def test_from_a_stall_following_hints_makes_progress(start):
    board = Board.at(*start)
    before = standing(board.game.position)
    board.choose("Hint")
    for _ in range(60):
        if not has_progressed(board.game.position, before):
            board.do("A")
    assert has_progressed(board.game.position, before) and board.game.aided


@games_in("klondike-stalls.txt")
def test_after_an_idle_circuit_it_says_so_and_leads_to_progress_unaided(start):
    board = Board.at(*start)
    before = standing(board.game.position)
    if board.game.position.talon():
        assert circle(board).message.startswith("Try Ⓐ")
    else:  # there is no stock to circle, and the cursor is on the way forward already
        board.do("A A A")
    assert_text_fits(board)
    while board.message.startswith("Try"):
        board.do("A")
    assert has_progressed(board.game.position, before) and not board.game.aided


@games_in("klondike-dead.txt")
def test_a_dead_game_ends_after_a_circuit_or_a_hint_and_can_be_undone(start):
    assert circle(Board.at(*start)).message == DEAD
    board = Board.at(*start).choose("Hint")
    assert board.message == DEAD and not board.game.aided
    assert board.choose("Rules").do("START").message == DEAD
    assert board.finish_saving().restart().message == DEAD
    assert not board.do("SELECT").look()["ended"] and len(board.game.moves) == len(start[2]) - 1


def test_giving_up_at_a_stall_takes_a_choice_and_a_yes():
    board = circle(Board.at(ONE, 2))
    assert board.do("START A").shows("► No") and not board.do("A").look()["ended"]
    assert board.do("START A RIGHT A").message == "Given up"


@every_game
def test_giving_up_shows_the_result_and_is_undone_as_an_aided_game(kind):
    board = Board.at(kind, 1, greedy_words(kind, 1)[:2])
    before = board.game.moves
    board.driver.agree_to("Give up")
    assert board.message == "Given up" and board.shows("Next deal") and not board.shows("can help")
    assert_text_fits(board)
    assert not board.do("SELECT").look()["ended"] and board.game.moves == before
    assert board.finish_saving().restart().game.aided and not board.tally(kind)[0]
    board.driver.agree_to("Give up")
    assert board.finish_saving().restart().message == "Given up"
    assert board.do("wait:600 A").tally(kind)[:2] == [1, 0] and not board.look()["ended"]


def test_going_back_takes_up_a_game_that_was_given_up_while_it_could_be_won():
    board = Board.at(PYRAMID, 1, "3C+TS")
    board.driver.agree_to("Give up")
    board.driver.take_choice("Go back")
    assert board.do("").message.startswith("This wins") and len(board.do("A").game.moves) == 2


def test_a_game_that_has_not_begun_cannot_be_given_up():
    assert Board.at(PYRAMID).choose("Give up").message == "No card has moved yet"


def by_every_move(position, most):
    """Whether any moves lead to progress, by trying them all; None if there are too many."""
    before, seen, lines = standing(position), set(), [[]]
    reach = position.within_reach(position.talon(), len(position.waste))
    while lines and len(seen) < most:
        line = lines.pop(0)
        for move in line:
            position.apply(move)
        places = [c for column in position.columns if column for c in position.builders(column[-1])]
        places += position.next_cards() + list(range(48, 52)) * ([] in position.columns)
        found = has_progressed(position, before) or set(places) & set(reach)
        key = frozenset(map(tuple, position.columns))
        if key not in seen:
            seen.add(key)
            moves = [move for move in position.legal_moves() if move < TURN]
            lines += [[*line, move] for move in moves if moved_card(move) not in reach]
        position.rewind(line)
        if found:
            return True
    return None if lines else False


@pytest.mark.parametrize("kind", [ONE, THREES], ids=lambda kind: kind.name)
def test_the_search_for_progress_agrees_with_trying_every_move(kind, size):
    verdicts = set()
    for deal in range(1, size(40, 400)):
        game = played(kind, deal, greedy_words(kind, deal))
        if game.position.won():
            continue
        search, before = Solver(game), standing(game.position)
        list(search.advise())
        expected = by_every_move(game.position, size(300, 3000))
        assert expected is None or search.verdict == (WINNABLE if expected else LOST), deal
        for move in search.line:
            game.play(move)
        assert has_progressed(game.position, before) == (search.verdict == WINNABLE)
        verdicts.add(search.verdict)
    assert verdicts == {WINNABLE, LOST}


def turn_steadily(board, presses, gap):
    """What the screen said after each press."""
    said = []
    for _ in range(presses):
        board.driver.tap("B")
        board.run(gap)
        said.append(" ".join(board.text()))
        if "Next deal" in said[-1]:
            break
    return said


@pytest.mark.parametrize("deal", [1192, 441])
@pytest.mark.parametrize("gap", [150, 400])
def test_someone_who_turns_steadily_is_told_of_the_idle_pass_and_then_of_the_end(deal, gap):
    board = Board.at(*AWKWARD[deal])
    said = turn_steadily(board, 20_000 // gap, gap)
    first = next(text for text in said if "Thinking" in text)
    assert "No play that pass" in first and DEAD in said[-1]


def test_a_turn_waits_for_the_search_and_what_it_found_outlasts_turns_and_the_menu():
    board = circle(Board.at(ONE, 2)).do("SELECT")
    made, board.game.aided = len(board.game.moves), False
    board.driver.tap("B")
    while not board.table.thinking():
        board.step()
    assert len(board.do("B").game.moves) == made + 2
    found = board.message
    assert found.startswith("Try Ⓐ") and board.shows("No play that pass")
    for script in ("B", "START B B", "START B UP UP UP UP A B B"):
        assert board.do(script).message == found and board.shows("No play that pass")
    assert_text_fits(board)
    while board.message.startswith("Try"):
        board.do("A")
    assert not board.shows("No play") and not board.game.aided


@pytest.mark.parametrize(
    ("button", "screen", "undone"), [("START", "menu", 0), ("SELECT", "table", 1)]
)
def test_any_other_press_during_that_search_does_its_work(button, screen, undone):
    board = Board.at(*AWKWARD[441])
    while not board.table.thinking():
        turn_steadily(board, 1, 300)
    made = len(board.game.moves)
    assert board.do(button).screen == screen and len(board.game.moves) == made - undone


def test_a_dead_freecell_ends_on_the_move_or_on_a_hint():
    kind, deal, words = AWKWARD[602]
    assert Board.at(kind, deal, words[:-1]).do(words[-1:]).message == "No move helps"
    for made in (words, words[:-1]):
        board = Board.at(kind, deal, made).choose("Hint")
        assert board.message == "No move helps" and not board.game.aided


def test_a_hint_with_no_advice_and_no_proof_points_back_to_a_win():
    path = "engine/solvers/freecell/progress.py"
    hasty = files(source=True)[path].replace(b"HINT_LIMIT = 200", b"HINT_LIMIT = 20")
    board = Board({path: hasty, SAVE: save_file(sealed(saved(*AWKWARD[602]), 1))}).restart()
    assert board.choose("Hint").message == "No helpful move found" and board.shows("Back to a win")
    assert board.do("START A").message.startswith("This wins") and board.shows("Went back")


def a_card_can_go_home(position, most):
    seen, lines = set(), [[]]
    while lines and len(seen) < most:
        line = lines.pop()
        for move in line:
            position.apply(move)
        found, key = position.homeward(), frozenset(map(bytes, position.columns))
        if key not in seen:
            seen.add(key)
            lines += [[*line, move] for move in position.legal_moves()]
        position.rewind(line)
        if found:
            return True
    return None if lines else False


def test_freecells_search_for_progress_agrees_with_trying_every_move(size):
    kind, verdicts = kind_named("freecell"), set()
    for deal in range(1, size(40, 600)):
        game, chance = played(kind, deal), random.Random(deal)
        while [] in game.position.cells:
            game.play(chance.choice(game.position.legal_moves()))
        search, left = freecell_progress.Solver(game), game.position.left()
        list(search.advise())
        if search.verdict == LOST:
            assert a_card_can_go_home(game.position, 1000) is False
        for move in search.line:
            game.play(move)
        assert (game.position.left() < left) == (search.verdict == WINNABLE)
        verdicts.add(search.verdict)
    assert verdicts >= {WINNABLE, LOST}


def test_no_win_is_promised_that_would_pass_the_limit_of_moves():
    left = 12
    kind = kind_named("freecell")
    words = line(kind, 1)
    game = played(kind, 1, words[:-left])
    out = next(word for word in sorted(legal(kind, game)) if word.endswith(":cell"))
    back = f"{out[:2]}:{game.position.where[parse_card(out[:2])] + 1}"
    idle = [out, back] * ((MOST_MOVES - len(game.moves)) // 2 - 1)
    board = Board.at(kind, 1, words[:-left] + idle)
    assert not board.shows("Play out")
    assert board.choose("Hint").message == "A win takes too many moves"
    assert_text_fits(board)
    assert board.do("START A").message.startswith("This wins")
    assert board.app.session.plan.length() <= MOST_MOVES


@pytest.mark.parametrize("script", ["LEFT", "START wait:300 B wait:500", None])
def test_a_search_that_was_cut_short_begins_again_at_the_next_turn(script):
    board = Board.at(*AWKWARD[441])
    while not board.table.thinking():
        turn_steadily(board, 1, 300)
    if script:
        board.do(script)
    else:
        board.app.close()
        board.restart()
    assert not board.look()["ended"] and board.do("B").message == DEAD
