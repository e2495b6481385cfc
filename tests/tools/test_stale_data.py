"""Grades, verdicts and rounds are never shown for other rules than they were made for."""

import pytest

from engine import freecell, golf, klondike, pyramid
from engine.records import RoundsRecord
from pybadge_solitaire.drive import sources_list
from pybadge_solitaire.drive.contents import drive_files, linked_folder
from pybadge_solitaire.grading import fingerprints
from rig import KINDS, PYRAMID, ROOT, SAVE, Board, grades, kind_named
from solitaire.loop.modules import MODE

PYRAMID_FILES = {f"pyramid.{suffix}" for suffix in ("book", "verdicts", "rounds", "lines")}


@pytest.fixture
def change(monkeypatch):
    """Of the rules, as in a checkout."""
    fingerprints.fingerprint.cache_clear()
    yield monkeypatch.setattr
    fingerprints.fingerprint.cache_clear()


def test_every_shipped_file_was_made_for_the_shipped_rules():
    assert not fingerprints.stale_files()


@pytest.mark.parametrize(
    ("owner", "name", "value", "stale"),
    [
        (pyramid, "BONUS", (51, 35, 20), PYRAMID_FILES),
        (pyramid, "BONUS", (50, 36, 20), PYRAMID_FILES),
        (pyramid, "BONUS", (50, 35, 21), PYRAMID_FILES),
        (golf.Rules, "WRAPS", True, {"golf.book", "golf.verdicts"}),
        (klondike.ByThrees, "DRAW", 2, {"klondike_3.book"}),
        (klondike.Rules, "REDEAL_COST", 1, set()),
        (freecell.Rules, "CELLS", 3, {"freecell.book"}),
        (freecell, "_WAYS", 32, set()),  # only the moves' numbers
    ],
)
def test_a_build_leaves_out_just_what_a_change_makes_untrue(change, owner, name, value, stale):
    before = drive_files(source=True)
    fingerprints.fingerprint.cache_clear()
    change(owner, name, value)
    gone = {path.rpartition("/")[2] for path in before.keys() - drive_files(source=True).keys()}
    assert {name for name in gone if not name.startswith("relaxed")} == stale


def test_the_warning_says_how_to_remake_each_file(change, capsys):
    change(golf.Rules, "WRAPS", True)
    fingerprints.warn_of_stale_files()
    book, verdicts = capsys.readouterr().err.splitlines()
    assert book.endswith("run book golf") and verdicts.endswith("run book golf --verdicts")


def with_edit(path, save=None):
    files = {sources_list.PATH: linked_folder()[sources_list.PATH], SAVE: save}
    return Board(files | {path: (ROOT / path).read_bytes() + b"# edited\n"}).restart()


@pytest.mark.parametrize(
    ("path", "ungraded"),
    [
        ("engine/golf.py", {"golf", "tripeaks"}),
        ("engine/columns.py", {"klondike", "klondike-3", "freecell"}),
        ("lib/solitaire/games/golf.py", set()),
    ],
)
def test_an_edit_on_the_drive_ungrades_the_games_that_play_by_it(path, ungraded):
    board = with_edit(path)
    for kind in filter(grades, KINDS):
        board.driver.begin(kind, 1)
        assert (board.app.session.grade is None) == (kind.name in ungraded), kind.name
    board.app.director._loader.load(MODE, "solitaire.books", "verdict_of")
    books = board.interpreter.modules["solitaire.books"]
    index = kind_named("golf").index
    assert (books.verdict_of(index, 1) == "unknown") == ("golf" in ungraded)
    assert (books.first_in_book(index, range(1, 50)) == 0) == ("golf" in ungraded)


@pytest.mark.parametrize("where", ["drive", "checkout"])
def test_under_changed_rules_a_round_waits_with_its_deal_and_none_is_played(change, where):
    board = Board.at(PYRAMID)
    board.driver.begin_round(1)
    save = board.do("B").finish_saving().drive.contents(SAVE)
    assert Board({SAVE: save}).restart().look()["in_round"]
    if where == "drive":
        board = with_edit("engine/pyramid.py", save)
    else:
        fingerprints.fingerprint.cache_clear()
        change(pyramid, "PASSES", 4)
        board = Board(drive_files(source=True) | {SAVE: save}).restart()
    assert board.shows("Your round waits") and not board.do("A").game.moves
    assert not board.app.session.best.ahead(board.game)
    assert board.do("turn").choose("Rounds").choose("Continue").shows("No rounds with changed")
    assert not board.tally()[0] and not board.look()["place_in_round"]
    save = board.finish_saving().drive.contents(SAVE)
    change(pyramid, "PASSES", 3)
    mended = Board({SAVE: save}).restart()
    mended.driver.agree_to("Rounds", "Continue")
    assert mended.shows("Deal 1 of 9") and len(mended.game.moves) == 1 and not mended.game.aided
    board.driver.agree_to("Rounds", "Give up")
    assert RoundsRecord(board.player).was_tried(1) and not board.player.waiting
    assert board.choose("Rounds").choose("Next round").shows("No rounds with changed rules")
