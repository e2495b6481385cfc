import pygame
import pytest
from PIL import Image, ImageSequence

from pybadge_solitaire.art import sprite_files
from pybadge_solitaire.commands.pictures import write_film, write_stills
from pybadge_solitaire.sim.filesystem import DIRECTORY_BLOCK, FAT_BLOCK
from pybadge_solitaire.sim.finger import Finger
from pybadge_solitaire.sim.window import Window
from rig import ROOT, SAVE, Board, tree

PRELUDE = """
import board, bitmaptools, os, storage
from displayio import *
bitmap, colours = Bitmap(8, 8, 2), Palette(2)
grid = TileGrid(bitmap, pixel_shader=colours, tile_width=4)
"""


def boot(code, model="pybadge"):
    return Board({"code.py": (PRELUDE + code).encode(), SAVE: bytes(8192)}, model).power_on()


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import typing", ImportError),
        ("import terminalio", ImportError),
        ("from struct import Struct", ImportError),
        ("bitmap[8, 0] = 1", IndexError),
        ("bitmap[0, 0] = 2", ValueError),
        ("grid[0] = 2", ValueError),
        ("grid[1] = 0", IndexError),
        ("grid.x = 1.0", TypeError),
        ("Group(x=0.5)", TypeError),
        ("TileGrid(bitmap, pixel_shader=colours, y=0.5)", TypeError),
        ("Group().append(grid); Group().append(grid)", ValueError),
        ("bitmaptools.blit(bitmap, bitmap, -1, 0)", ValueError),
        ("bitmaptools.fill_region(bitmap, 0, 0, 9, 8, 1)", ValueError),
        ("board.JOYSTICK_X", AttributeError),
        ("board.I2C()", RuntimeError),
        ("open('/new', 'wb')", OSError),
    ],
)
def test_the_simulator_refuses_what_the_board_would(code, error):
    with pytest.raises(error):
        boot(code, "pybadge-lc")


@pytest.mark.parametrize(
    ("code", "data_blocks", "tables"),
    [
        ("file.write(bytes(512)); os.sync()", 1, set()),
        ("file.write(bytes(511)); os.sync()", 0, set()),
        ("file.write(bytes(512)); file.close()", 1, {DIRECTORY_BLOCK}),
        ("file.seek(9000)", 0, {FAT_BLOCK}),
    ],
)
def test_the_drive_rewrites_the_blocks_that_a_real_one_would(code, data_blocks, tables):
    opening = f"storage.remount('/', readonly=False)\nfile = open('{SAVE}', 'r+b')\n"
    erased = set(boot(opening + code).drive.flash.erases)
    assert erased & {FAT_BLOCK, DIRECTORY_BLOCK} == tables and len(erased - tables) == data_blocks


def test_the_window_scales_by_whole_pixels_takes_keys_and_sounds(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    board = Board.at()
    window = Window(board, 3)
    try:
        window.frame(10)
        unlit = window.surface.get_at((240, 400))
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_x))
        assert window.frame(10) and board.game.position.left() == 50
        assert pygame.mixer.get_busy() and window.surface.get_at((240, 400)) != unlit
        shown = pygame.image.tobytes(window.surface.subsurface(0, 0, 480, 384), "RGB")
        assert shown == board.image().resize((480, 384), Image.Resampling.NEAREST).tobytes()
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        assert not window.frame(10)
    finally:
        pygame.quit()


def test_the_mouse_plays_a_card_and_undoes_it(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    board = Board.at()
    window, finger = Window(board, 3), Finger(board)
    try:
        card, partner = ([3 * each for each in finger.point(name)] for name in ("3C", "TS"))
        for kind, position, moves in (
            (pygame.MOUSEBUTTONDOWN, card, 0),
            (pygame.MOUSEMOTION, partner, 0),
            (pygame.MOUSEBUTTONUP, partner, 1),
            (pygame.MOUSEBUTTONDOWN, window.asks()["undo"].center, 0),
        ):
            pygame.event.post(pygame.event.Event(kind, pos=position, button=pygame.BUTTON_LEFT))
            assert window.frame(50) and len(board.game.moves) == moves
    finally:
        pygame.quit()


def test_the_sprites_are_what_their_sources_give():
    assert sprite_files(ROOT / "sprites/src").items() <= tree(ROOT / "sprites").items()


def test_the_manuals_pictures_are_of_the_program_as_it_is(tmp_path, size):
    def frames(path):
        with Image.open(path) as image:
            return [hash(frame.convert("RGB").tobytes()) for frame in ImageSequence.Iterator(image)]

    for write in size([write_stills], [write_stills, write_film]):
        write(tmp_path)
    for made in tmp_path.iterdir():
        assert frames(made) == frames(ROOT / "docs/pictures" / made.name), "run `pictures`"
