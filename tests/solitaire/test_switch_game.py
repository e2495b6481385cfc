from engine.games import GAMES, by_kin
from pybadge_solitaire.games.kinds import KINDS
from rig import ROOT, Board, set_record
from screen_checks import assert_text_fits

ABOUTS = sorted((ROOT / "lib/solitaire/games").glob("*.about"))


def test_every_game_shows_its_words_and_record_without_loading_its_code():
    board = Board.at()
    for kind in KINDS:
        set_record(board.player, kind, 8, kind.index % 8)
    board.choose("Switch game")
    assert board.look()["item"] == 1
    for kind in [KINDS[index] for index in by_kin()[1:] + by_kin()[:1]]:
        about = (ROOT / f"lib/solitaire/games/{kind.stem}.about").read_text().splitlines()
        assert all(map(board.shows, [kind.title, *about[:2], f"Won {kind.index % 8} of 8"]))
        assert_text_fits(board)
        assert "engine.klondike" not in board.interpreter.modules
        board.do("DOWN")


def test_sixteen_games_scroll_with_or_without_a_picture():
    stems = ([path.stem for path in ABOUTS] + ["plain"] * 16)[:16]
    games = [(stem, f"Game {at}.", *GAMES[0][2:]) for at, stem in enumerate(stems)]
    listing = (ROOT / "engine/games.py").read_text() + f"GAMES = [Listing(*g) for g in {games}]"
    board = Board({"engine/games.py": listing.encode()}).restart().begin()
    set_record(board.player, KINDS[1], 99_999, 99_999)
    set_record(board.player, KINDS[2], 2**32 - 1, 2**32 - 1)
    board.choose("Switch game")
    for button in ["DOWN"] * 16 + ["UP"] * 16:
        assert board.do(button).shows(f"Game {board.look()['item']}.")
        assert_text_fits(board)
    assert board.look()["item"] == 1
