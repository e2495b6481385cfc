import re

import pytest

from rig import ROOT, Board, contrast, save_file, saved, sealed
from screen_checks import assert_text_fits
from solitaire.drawing import colours as use

LOOKS = re.findall(r"^\[(.*)\]", (ROOT / "sprites/themes.txt").read_text(), re.MULTILINE)
MINE = "[Mine]\ncloth = #503070\nback = #C07010\n"


def with_file(data):
    data = data.encode() if isinstance(data, str) else data
    save = save_file(sealed(saved(), 1))
    return Board({"solitaire.sav": save, "solitaire-themes.txt": data}).restart()


def choose_look(board, name):
    board.choose("Settings").choose("Look")
    for _ in range(40):
        if board.shows(f"◄ {name} ►"):
            assert_text_fits(board)
            return board.do("START")
        board.do("RIGHT")
    raise AssertionError(f"{name} is not offered")


def colours(board):
    return board.interpreter.modules["solitaire.drawing.colours"].COLOURS


@pytest.mark.parametrize("name", LOOKS)
def test_every_look_has_enough_contrast(name):
    look = colours(choose_look(Board.at(), name))
    least = 7 if name == "Contrast" else 4.5

    def apart(one, other):
        return max(contrast(look[one], look[other]), contrast(look[other], look[one]))

    for ink in range(5):
        assert min(apart(use.CARD, use.INK + ink), apart(use.DIM_CARD, use.DIM_INK + ink)) >= least
    for paper in (use.FELT, use.SHADE, use.PANEL, use.HIGHLIGHT):
        assert min(apart(use.TEXT, paper), apart(use.ACCENT, paper)) >= least
        assert apart(use.MUTED, paper) >= 3.5
    assert apart(use.CARD, use.DIM_CARD) >= 1.7 and apart(use.MARK, use.FELT) >= 2.5
    assert apart(use.BACK_BORDER, use.FELT) >= 4.5 and apart(use.CURSOR, use.FELT) >= 2


def test_the_first_look_gives_every_colour_and_the_code_has_none():
    first = (ROOT / "sprites/themes.txt").read_text().split("\n[")[1]
    assert len({line.split("=")[0] for line in first.splitlines()[1:]}) == len(use.COLOURS)
    for path in (ROOT / "lib/solitaire").rglob("*.py"):
        assert path.name == "colours.py" or not re.search(r"0x[\dA-F]{6}\b", path.read_text()), path


def test_a_look_is_kept_and_the_first_comes_back_whole():
    board = Board.at()
    classic = board.image().tobytes()
    night = choose_look(board, "Night").image().tobytes()
    assert night != classic and board.finish_saving().restart().image().tobytes() == night
    assert choose_look(board, "Classic").image().tobytes() == classic


@pytest.mark.parametrize(
    "data",
    [
        MINE,
        b"\xef\xbb\xbf" + MINE.replace("\n", "\r\n").encode(),
        "# my own\n\n  [ Mine ] ; new\nCloth=503070 ; purple\n BACK  =  #c07010 # amber",
    ],
)
def test_an_owner_adds_a_look_with_no_build(data):
    board = choose_look(with_file(data), "Mine").finish_saving().restart()
    look = colours(board)
    assert (look[use.FELT], look[use.BACK_INK], look[use.CARD]) == (0x503070, 0xC07010, 0xFFFFFF)
    del board.drive.entries["solitaire-themes.txt"]
    assert colours(board.restart())[use.FELT] == 0x14683C
    assert board.choose("Settings").shows("◄ Classic ►")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (MINE + "colth = #000000", "line 4: give a name that themes.txt uses"),
        (MINE + "red = red", "line 4: a colour is six hex digits"),
        (MINE + "red = #F00", "line 4: a colour is six hex digits"),
        ("cloth = #000000", "line 1: start with a name"),
        ("[A name that is too long]", "line 1: a name is up to 12"),
        ("[Café]", "line 1: a name has only"),
        (MINE.encode("utf-16"), "line 1: save the file as UTF-8"),
        (MINE * 17, "line 49: a file holds 16"),
        (MINE + ";" * 9000, "over 8 KB"),
        ("[Snow]\ncloth = #F0F0F0\n" + MINE, "line 1: text cannot be read on cloth"),
        (MINE + "[Ink]\ntext = #104030", "line 4: text cannot be read on cloth"),
        (MINE + "quiet text = #10402C", "line 1: quiet text cannot be read on"),
        (MINE + "panel = #FFFFFF", "line 1: text cannot be read on panel"),
        (MINE + "card = #000000", "line 1: black cannot be read on card"),
    ],
    ids=range(14),
)
def test_a_mistake_is_named_and_the_game_still_plays(data, words):
    board = with_file(data)
    said = " ".join(board.text())
    assert "solitaire-themes.txt" in said and words in said
    assert_text_fits(board)
    assert len(board.do("A B").game.moves) == 1 and colours(board)[use.FELT] == 0x14683C


def test_a_look_is_judged_whole_and_over_the_first_whichever_is_in_use():
    dark_on_light = "[Day]\ncloth=F0F0E0\nshade=FFFFFF\npanel=E0E0E0\nchoice=C0D0FF\ntext=000000\n"
    dark_on_light += "accent=804000\nquiet text=505050\n"
    # Night's dimmer text would be lost on Grass, and Day's black on Mine.
    board = with_file(dark_on_light + MINE + "[Grass]\ncloth = #30A050")
    for name, cloth in (("Night", 0x101418), ("Grass", 0x30A050), ("Day", 0xF0F0E0)):
        assert colours(choose_look(board, name))[use.FELT] == cloth


def test_an_edit_of_our_own_look_is_judged_too():
    ours = (ROOT / "sprites/themes.txt").read_bytes().replace(b"#14683C", b"#FFFFFF")
    board = Board({"sprites/themes.txt": ours}).restart()
    assert "themes.txt, line 5: text cannot be read on cloth" in " ".join(board.text())
    assert board.do("A A A B").game.moves


def test_without_our_file_it_says_so_and_plays_in_black_and_white():
    board = Board({"sprites/themes.txt": None}).restart()
    assert board.shows("themes.txt is missing") and board.do("A A A B").game.moves
