import pytest
from PIL import Image

from pybadge_solitaire.art import cards, tiles
from pybadge_solitaire.art.drawings import CLEAR, EDGE, INK, PAPER, read_drawings
from rig import ROOT, Board, contrast
from solitaire.scene import BACK, EMPTY, REDEAL

PIECES = read_drawings(ROOT / "sprites/src/cards.txt")


def test_the_tick_is_narrow_and_in_the_buttons_yellow():
    tick = read_drawings(ROOT / "sprites/src/font.txt")["✓"]
    assert tick.width <= 7 and set("".join(tick.rows)) == {".", "+"}


def test_the_libraries_read_every_glyph_of_the_plain_font_as_it_is_drawn():
    board = Board.at().choose("Credits")
    drawings = read_drawings(ROOT / "sprites/src/font.txt")
    drawings[" "] = drawings.pop("space")
    font = board.app.director.screen._page._font()
    for character, drawing in drawings.items():
        glyph = font.get_glyph(ord(character))
        expected = Image.new("P", (drawing.width, glyph.height))
        drawing.paint(expected, 0, dict.fromkeys("#+o", 1))
        assert glyph.bitmap.pixels == expected.tobytes(), character
        assert glyph.shift_x == drawing.width + 1
    assert font.get_glyph(ord("é")) is None


def test_nothing_shows_through_where_the_corners_of_two_cards_meet():
    for width in cards.INDEX_BY_WIDTH:
        looks = cards.looks(PIECES, width)[:53]
        for beneath, above in zip(looks, reversed(looks), strict=True):
            table = Image.new("P", (2 * width - 1, 40))
            table.paste(beneath, (width // 2, 0))
            opaque = Image.frombytes("L", above.size, above.tobytes()).point(
                lambda colour: 255 * (colour != CLEAR)
            )
            for x in (0, width - 1):
                table.paste(above, (x, 13), opaque)
            assert set(table.crop((0, 13, table.width, 14)).tobytes()) == {EDGE}


def painted(colours, looks):
    module = Board.at().interpreter.modules["solitaire.drawing.sprites"]
    sprites = module.Sprites(21, colours)
    return [sprites.take(look + module.DIM * dim).pixel_shader for look, dim in looks]


@pytest.mark.parametrize("colours", range(3))
def test_every_suit_stands_out_and_free_cards_are_plainly_brighter(colours):
    shaders = painted(colours, [(card, dim) for card in range(52) for dim in (False, True)])
    assert min(contrast(shader[PAPER], shader[INK]) for shader in shaders) >= 4.5
    for free, covered in zip(shaders[::2], shaders[1::2], strict=True):
        assert contrast(free[PAPER], covered[PAPER]) >= 1.7


def test_marks_show_only_their_edge_colour():
    for shader in painted(False, [(EMPTY, False), (REDEAL, False)]):
        assert [at for at in range(4) if not shader.is_transparent(at)] == [EDGE]


@pytest.mark.parametrize("width", cards.INDEX_BY_WIDTH)
def test_aces_and_courts_have_gold_and_the_empty_place_is_bare(width):
    looks = cards.looks(PIECES, width)
    inside = [set(look.crop((2, 2, width - 2, 25)).tobytes()) for look in looks]
    gilded = [] if width == cards.SLIM else [*range(4), *range(40, 52)]
    assert [card for card in range(BACK) if EDGE in inside[card]] == gilded
    assert EDGE not in inside[EMPTY] and inside[REDEAL] == {CLEAR, EDGE}
    quarters = tiles.files(looks)[f"tiles{width}.map"]
    assert len({quarters[at : at + 4] for at in range(0, len(quarters), 4)}) == len(looks)
