"""The benchmark's own accounting, on programs small enough to reckon by hand."""

import textwrap

import pytest

from pybadge_solitaire.bench import budgets, memory
from pybadge_solitaire.bench.timing import waits
from pybadge_solitaire.bench.wasm import (
    HEAP,
    LOOK_UP_MS,
    POOLED_NAMES,
    POOLS_BYTES,
    SECTOR_MS,
    WasmBoard,
)
from rig import command

PRELUDE = """
import board
from displayio import Bitmap, Group, Palette, TileGrid
bitmap, colours = Bitmap(8, 8, 2), Palette(2)
grid = TileGrid(bitmap, pixel_shader=colours, tile_width=4)
quad = TileGrid(bitmap, pixel_shader=colours, width=2, height=2, tile_width=4, tile_height=2, x=20)
frame = Group(x=50, y=50)
for y in (0, 10):
    frame.append(TileGrid(Bitmap(10, 1, 2), pixel_shader=colours, y=y))
root = board.DISPLAY.root_group = Group()
for layer in (grid, quad, frame):
    root.append(layer)
board.DISPLAY.refresh()
"""


def steps(*bodies, files=None):
    """Each body is one step, and ends with a refresh."""
    code = PRELUDE + "work = []\n"
    for body in bodies:
        code += f"def part():\n{textwrap.indent(body, ' ')}\nwork.append(part)\n"
    code += "class app:\n def step():\n  work.pop(0)()\n  board.DISPLAY.refresh()\n"
    with WasmBoard({"code.py": code.encode(), **(files or {})}) as board:
        board.power_on(metered=True).run(10 * len(bodies))
        return board.steps


def test_the_benchmark_counts_garbage_pixels_and_work_the_same_on_every_run():
    body = "grid.x += 1\nbytes(1000)\nfor _ in range(2000): pass"
    runs = [steps(body, body) for _ in range(2)]
    first, second = runs[0][:2]
    assert runs[0] == runs[1] and (first.pixels, second.pixels) == (160 * 128, 5 * 8)
    assert 1000 <= second.garbage < 1100 and 5 < second.ms < 15


@pytest.mark.parametrize(
    ("worse", "status", "words"),
    [
        ({}, 0, ""),
        ({"move_ms": 50.1, "hint_proved_share": 0.8}, 0, "Aims missed: move_ms, hint_proved_share"),
        ({"source_resident_bytes": 120_001}, 1, "Over a hard limit: source_resident_bytes"),
        ({"stack_bytes": 1540, "idle_bytes": 1}, 1, "Over a hard limit: stack_bytes, idle_bytes"),
    ],
)
def test_only_a_hard_limit_fails_the_benchmark(monkeypatch, worse, status, words):
    figures = budgets.MOST | budgets.LEAST | worse
    monkeypatch.setattr("pybadge_solitaire.commands.bench.measure", lambda short: figures)
    result = command("bench", "--short", "--json")
    assert (result.status, result.err.strip()) == (status, words)


def test_the_next_pool_of_names_opens_when_the_boards_would():
    code = b"class app:\n def start_game(first, last):\n"
    code += b"  for n in range(first, last): hasattr(app, 'n%d' % n)\n"
    with WasmBoard({"code.py": code}, 2 * HEAP) as board:
        room = POOLED_NAMES - board.power_on().names()
        board.start_game(0, room)
        full = board.heap()[0]
        assert board.names() == POOLED_NAMES and full < POOLS_BYTES + 8 * POOLED_NAMES
        board.start_game(room, room + 1)
        assert board.heap()[0] > full + POOLS_BYTES


def test_an_import_is_billed_for_each_file_that_it_loads_or_fails_to_find():
    files = {"lib/pack/__init__.py": b"x = 1", "lib/pack/part.py": b"#" * 600}
    missing = "try: import typing\nexcept ImportError: pass"
    _, first, again, failed = steps("import pack.part", "import pack.part", missing, files=files)
    assert first.imports == tuple(files) and first.flash_ms == 2 * LOOK_UP_MS + 3 * SECTOR_MS
    assert first.ms > first.flash_ms + 2 * first.collection_fuel / 116_000
    assert (again.imports, again.flash_ms) == ((), 0)
    assert (failed.imports, failed.flash_ms) == ((), LOOK_UP_MS)


def test_reading_is_billed_by_the_sector():
    reads = ("pass", "file.read(1); file.read(1)", "file.read()", "list(file)")
    bodies = [f"with open('data', 'rb') as file: {read}" for read in reads]
    opening, *others = (
        step.native_us for step in steps(*bodies, files={"data": b"a\n" * 1024})[1:]
    )
    assert opening > 0
    assert [(us - opening) / 1000 / SECTOR_MS for us in others] == [1, 4, 4]


@pytest.mark.parametrize(
    ("bodies", "pixels"),
    [
        (["quad[3] = 7; assert (quad[3], quad[1, 1], quad[2]) == (7, 7, 0)"], [4 * 2]),
        (["quad[0] = quad[2] = 1", "quad[0] = quad[3] = 1", "pass"], [4 * 4, 8 * 4, 0]),
        (["root.pop(root.index(quad)); root.pop(0)"], [28 * 8]),
        (["root.append(root.pop(0))"], [2 * 4 * 8]),
        (["root.pop()"], [10 * 11]),
        (["grid.hidden = True", "root.pop(0)"], [4 * 8, 0]),
        (["grid.hidden = True", "pass", "root.pop(0)"], [4 * 8, 0, 4 * 8]),
        (["frame.x += 1", "frame.y += 30"], [2 * 11, 4 * 10]),
        (["frame.hidden = False", "frame.hidden = True", "frame.hidden = False"], [0, 20, 20]),
        (["colours.make_opaque(0)", "bitmap.fill(1)"], [32 + 32 + 20, 32 + 32]),
    ],
)
def test_pixels_follow_displayio(bodies, pixels):
    assert [step.pixels for step in steps(*bodies)[1:]] == pixels


@pytest.mark.parametrize(
    ("making", "real"),
    [
        ("TileGrid(bitmap, pixel_shader=colours, width=2, height=2)", 96),
        ("Group()", 80),
        ("Palette(4)", 16 + 64),
        ("Bitmap(32, 4, 2)", 48 + 16),
    ],
)
def test_a_stand_in_takes_about_the_memory_of_the_real_thing(making, real):
    keep = f"global kept\nkept = [{making} for _ in range(50)]"
    step = steps("pass", keep)[2]
    assert real <= (step.resident - step.resident_before) / 50 <= real + 32


def test_a_stand_in_is_billed_as_a_native_call():
    loop = "for _ in range(100): "
    native, tiles = steps(loop + "abs(1)", loop + "quad[1] = 1")[1:]
    assert native.fuel / 2 < tiles.fuel < 2 * native.fuel


def test_a_wait_lasts_until_loading_ends():
    run = steps("app.loading = 1", "pass", "app.loading = None", "pass")[1:]
    assert [len(wait) for wait in waits(run)] == [3, 1]


def test_the_hand_copy_is_our_source_the_linked_folder_and_compiled_libraries():
    files = memory.hand_copy_files()
    assert not any(path.endswith("files.txt") for path in files)
    for path in (path for path in files if path.endswith((".py", ".mpy"))):
        assert path.endswith(".mpy") == path.startswith(("lib/adafruit_", "lib/solitaire/linked/"))
