from PIL import Image

from pybadge_solitaire.art import cards
from pybadge_solitaire.art.drawings import CLEAR, EDGE, read_drawings
from rig import ROOT

PIECES = read_drawings(ROOT / "sprites/src/cards.txt")


def test_the_tick_is_narrow_and_in_the_buttons_yellow():
    tick = read_drawings(ROOT / "sprites/src/font.txt")["✓"]
    assert tick.width <= 7 and set("".join(tick.rows)) == {".", "+"}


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
