import random

import pytest

from engine.cards import RANKS
from engine.game import Game
from engine.solvers.spider import progress
from engine.spider import COLUMNS, DEAL, move_of, parts_of
from pybadge_solitaire.decks import read_decks
from pybadge_solitaire.games.solving import board_search, finish, followed_hints, solve
from pybadge_solitaire.notation.cards import card_name
from rig import LINES, SPIDER_CORNERS, command, grades, kind_named, legal, played
from spiders import FOUR, ONE, SPIDERS, TWO, laid_out

BARRED, LONGEST, DEALT_A_SUIT, NO_MOVE, SHUTTLES = SPIDER_CORNERS
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def at(corner):
    return played(corner.kind, corner.deal, corner.words)


def replayed(line):
    return command("replay", line.kind.name, "--deal", line.deal, *line.words, "--json").objects[-1]


def test_the_given_lines_and_corners_have_their_points():
    for line in [each for each in LINES if each.kind in SPIDERS] + SPIDER_CORNERS:
        end = replayed(line)
        assert (end["points"], end["status"] == "won") == (line.points, line in LINES)


@pytest.mark.parametrize(("kind", "suits"), [(ONE, "S"), (TWO, "HS"), (FOUR, "CDHS")])
def test_two_packs_are_dealt_into_ten_columns(kind, suits):
    position = Game(kind.rules, 1).position
    names = [card_name(face) for face in position.faces]
    assert "".join(sorted({name[1] for name in names})) == suits
    assert {names.count(name) for name in names} == {8 // len(suits)}
    assert list(map(len, position.columns)) == [6, 5, 5] * 3 + [6]
    assert [len(column) - 1 for column in position.columns] == list(position.hidden)
    assert (position.stock, position.left()) == (50, 104)


def test_a_gap_bars_the_deal_with_a_reason_and_is_no_dead_end():
    game = at(BARRED)
    assert "deal" not in legal(ONE, game) and not game.position.stuck()
    result = command("replay", ONE.name, "--deal", BARRED.deal, *BARRED.words, "deal")
    assert result.refused("a column is empty")


def test_too_few_cards_to_fill_the_gaps_do_not_bar_the_deal():
    game = laid_out(ONE, ["9S 8S", "5S"], stock=10)
    assert "deal" in legal(ONE, game)
    game.play(DEAL)
    assert all(game.position.columns)


def test_splitting_a_run_is_a_way_to_allow_the_deal():
    game = laid_out(ONE, ["KS QS"] + ["KS"] * 7 + ["9S"], stock=10)
    assert "deal" not in legal(ONE, game) and game.status() == "playing"
    game.play(move_of(1, 0, 9))
    assert "deal" in legal(ONE, game)


def test_only_face_up_cards_of_one_suit_move_together():
    game = laid_out(TWO, ["<7S> 6S 5S", "7H 6S", "8H", "7H"] + ["KS", "KH"] * 3)
    assert legal(TWO, game) == {"6S@1:4", "5S@1:2", "6S@2:4", "7H@4:3"}


@pytest.mark.parametrize(
    ("column", "leaves"),
    [
        (KING_TO_TWO, True),
        (KING_TO_TWO.replace("9S", "9H"), False),
        (KING_TO_TWO.replace("KS", "<KS>"), False),
    ],
)
def test_a_suit_leaves_only_when_it_is_whole_and_face_up(column, leaves):
    game = laid_out(TWO, ["<4H> " + column, "AS"])
    before = [list(cards) for cards in game.position.columns], bytes(game.position.hidden)
    game.play(move_of(1, 1, 0))
    assert len(game.position.done) == RANKS * leaves
    assert not leaves or (game.position.hidden[0], game.points()) == (0, 599)
    game.undo()
    assert (game.position.columns, game.position.hidden) == before and not game.position.done


def test_a_suit_that_a_deal_completes_leaves_and_comes_back_with_undo():
    game = at(DEALT_A_SUIT)
    left = game.position.left()
    game.undo()
    assert game.position.left() == left + RANKS
    assert vars(game.position) == vars(played(ONE, 15, DEALT_A_SUIT.words[:-1]).position)


def test_points_stop_at_nothing():
    game = laid_out(ONE, ["9S 8S", "9S"])
    for _ in range(300):
        game.play(move_of(1, 0, 1))
        game.play(move_of(1, 1, 0))
    assert game.points() == 0


def test_no_move_is_the_end_and_shuttling_is_proved_dead():
    assert at(NO_MOVE).status() == "over"
    game = at(SHUTTLES)
    assert legal(TWO, game) and solve(TWO, game).verdict == "lost"


def _can_progress(position):
    """By trying every position: whether a card can be turned up or a suit finished."""
    seen, hidden, left = set(), sum(position.hidden), position.left()

    def explore():
        key = tuple(map(tuple, position.columns))
        if (sum(position.hidden), position.left()) != (hidden, left) or len(seen) > 400:
            return True
        if key in seen:
            return False
        seen.add(key)
        for move in position.legal_moves():
            position.apply(move)
            found = explore()
            position.take_back(move)
            if found:
                return True
        return False

    return explore()


def test_a_dead_end_is_never_called_wrongly(size):
    told = 0
    for deal in range(1, size(40, 600)):
        game, chance = Game(SPIDERS[deal % 3].rules, deal), random.Random(deal)
        while game.position.stock and len(game.moves) < 200:
            moves = game.position.legal_moves()
            game.play(DEAL if DEAL in moves and chance.random() < 0.2 else chance.choice(moves))
        for _ in range(chance.randrange(40)):
            if gains := game.position.gains():
                game.play(gains[0])
        search = progress.Solver(game)
        search.limit = search.HINT_LIMIT
        finish(search.advise())
        if search.verdict == "lost":
            told += 1
            assert not _can_progress(game.position), deal
    assert told > 5


@pytest.mark.parametrize("kind", SPIDERS[:2], ids=lambda kind: kind.name)
def test_the_book_holds_just_the_deals_that_a_first_hint_wins(kind, size):
    assert len(grades(kind)) >= 1000
    for deal in random.Random(1).sample(range(1, 32_001), size(12, 300)):
        assert (board_search(kind, deal).verdict == "winnable") == (deal in grades(kind))


def _first_offers(kind, deal):
    game = Game(kind.rules, deal)
    while moves := game.position.gains() or [DEAL] * game.position.can_deal():
        game.play(moves[0])
    return game


def test_hints_never_shuttle_and_win_more_than_the_first_offer_does(size):
    hinted = offered = 0
    for deal in range(1, size(7, 40)):
        game = followed_hints(TWO, deal)
        hinted += game.position.won()
        offered += _first_offers(TWO, deal).position.won()
        again, seen = Game(TWO.rules, deal).position, set()
        for move in game.moves:
            again.apply(move)
            key = tuple(map(tuple, again.columns)), bytes(again.hidden)  # turning up is progress
            assert key not in seen, deal
            seen.add(key)
    assert hinted >= offered + 2


def test_a_move_is_its_length_and_its_two_columns():
    moves = [(n, a, b) for n in range(1, RANKS) for a in range(COLUMNS) for b in range(COLUMNS)]
    assert [parts_of(move_of(*move)) for move in moves] == moves


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("7S", "a Spider move is"),
        ("3S@11:5", "columns are 1 to 10"),
        ("3S@10:10", "in that column already"),
        ("KS@10:5", "not in the run on top of column 10"),
        ("3S@10:1", "does not go on"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(word, cause):
    assert command("replay", "spider-1", "--deal", 1, word).refused(cause)


def _deck_result(game, text, tmp_path):
    (tmp_path / "decks").write_text(text)
    return command("solve", game, "--decks", tmp_path / "decks", "--max-nodes", 50, "--json")


def test_a_deck_is_104_cards_on_a_line_in_rows_or_as_a_table(tmp_path):
    position = Game(TWO.rules, 5).position
    names = [card_name(face) for face in position.faces]
    rows = [" ".join(names[at : at + 13]) for at in range(0, 104, 13)]
    table = ["Talon: " + " ".join(names[54:])] + [
        " ".join([*(f"<{names[card]}>" for card in column[:-1]), names[column[-1]]])
        for column in position.columns
    ]
    order = sorted(range(1, 105), key=str)
    sheet = [",".join(f"Card {n}" for n in order), ",".join(names[n - 1] for n in order)]
    text = "\n".join([" ".join(names), *rows, *table, *sheet])
    (tmp_path / "decks").write_text(text)
    assert list(read_decks(tmp_path / "decks", TWO)) == [position.faces] * 4
    by_deck = command("replay", TWO.name, "--deck", " ".join(names), "--json").objects[-1]
    assert set(by_deck["legal"]) == legal(TWO, Game(TWO.rules, 5))


def test_another_games_deck_is_refused(tmp_path):
    def deck_of(name):
        return " ".join(map(card_name, Game(kind_named(name).rules, 1).position.faces))

    assert _deck_result("spider-1", deck_of("spider-2"), tmp_path).refused("extra", "missing")
    one_pack = " ".join(map(card_name, range(52)))
    assert _deck_result("spider-4", one_pack, tmp_path).refused("52 cards", "missing")
    assert _deck_result("golf", deck_of("spider-4"), tmp_path).refused("doubled")
