"""A board's heap is never compacted, so after long play its free space is all in small pieces."""

import pytest

from pybadge_solitaire.bench.plays import hardest_deal
from pybadge_solitaire.bench.wasm import HEAP, WasmBoard
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.games.kinds import KINDS, kind_named
from rig import ROOT, case_name, is_variant, played, sampled

TO_AND_FRO = "3D:cell 2C:cell AC AS QC:cell" + " 6C:6 6C:cell" * 150  # in deal 1

PROGRAM = """
from engine.game import Game
from {rules.__module__} import {rules.__name__} as Rules
from {solver.__module__} import {solver.__name__} as Solver

pieces, plugs = [None] * {most}, [None] * {most}

def fill(places, size):
    try:
        for index in range(len(places)):
            places[index] = bytearray(size)
    except MemoryError:
        return True

def work(deal, moves):
    yield
    assert fill(pieces, 768)
    for index in range(0, len(pieces), 2):
        pieces[index] = None
    yield
    assert fill(plugs, 896)  # where holes have run together
    yield
    game = Game(Rules, deal)
    for move in moves:
        yield game.play(move)
    search = Solver(game)
    yield from search.advise()
    with open("/line", "wb") as file:
        file.write(search.line)
    while True:
        yield

class app:
    steps = work({deal}, {moves})
    def step():
        next(app.steps)
"""


def check_in_small_pieces(kind, game):
    """The game is played and a hint found, as on CPython, with no piece of 896 bytes."""
    search = kind.solver(game)
    slices = len(list(search.advise()))
    sources = {p.relative_to(ROOT).as_posix(): p.read_bytes() for p in ROOT.glob("engine/**/*.py")}
    sources["code.py"] = PROGRAM.format(
        rules=kind.rules,
        solver=kind.solver,
        deal=game.deal,
        moves=tuple(game.moves),
        most=HEAP // 768,
    ).encode()
    with WasmBoard(compile_modules(sources)) as board:
        board.power_on()
        for _ in range(len(game.moves) + slices + 10):
            board.run(10)
            board.heap()  # which collects
        assert search.nodes and (board.drive / "line").read_bytes() == bytes(search.line)


@pytest.mark.parametrize(
    "kind", [sampled(k, taken=not is_variant(k)) for k in KINDS if k.has_solver], ids=case_name
)
def test_the_longest_search_needs_no_large_piece(kind):
    check_in_small_pieces(kind, played(kind, hardest_deal(kind), ""))


@pytest.mark.parametrize(
    ("name", "words"),
    [("freecell", TO_AND_FRO), ("klondike", ("turn " * 24 + "redeal ") * 24)],
    ids=["freecell", "klondike"],
)
def test_a_long_game_needs_no_large_piece(name, words):
    check_in_small_pieces(kind_named(name), played(kind_named(name), 1, words))
