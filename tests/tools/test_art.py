from pybadge_solitaire.art.drawings import read_drawings
from rig import ROOT


def test_the_tick_is_narrow_and_in_the_buttons_yellow():
    tick = read_drawings(ROOT / "sprites/src/font.txt")["✓"]
    assert tick.width <= 7 and set("".join(tick.rows)) == {".", "+"}
