"""The heap that each way of installing the program needs."""

import json

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.hints import hardest_deal
from pybadge_solitaire.bench.plays import greedy_play, tour
from pybadge_solitaire.bench.soak import GAMES, Soak, soak
from pybadge_solitaire.bench.wasm import HEAP, GuestError, Step, WasmBoard
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import Files, drive_files, source_files
from pybadge_solitaire.games import KINDS
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver

HAND_COPY_GAMES = 50
_GRAIN = 2048
_ROOM_TO_COMPILE = 3 * HEAP

# The interpreter's high-water mark cannot be reset, so garbage is made to catch up with it. Each
# file is compiled twice, because its names stay after the first time, and count as resident.
_COMPILING = """
import json, micropython
class app:
    costs = {}
    def step():
        if paths:
            path = paths.pop()
            text = open(path, "r").read()
            bytes(micropython.mem_peak() - micropython.mem_current())
            before = micropython.mem_current()
            compile(text, path, "exec")
            app.costs[path] = micropython.mem_peak() - before
        else:
            open("costs.json", "w").write(json.dumps(app.costs))
"""


def whole_session(files: Files, heap: int = HEAP) -> Figures:
    """Every game and screen, twice over: the names in a module stay after it is dropped."""
    with WasmBoard(files, heap) as board:
        driver = Driver(board.power_on())
        for kind in KINDS * 2:
            deal, moves = greedy_play(kind, 7)
            driver.begin(kind, deal).play(moves[:-6])
            for _ in tour(driver):
                pass
            driver.begin(kind, hardest_deal(kind)).choose("Hint")
            board.run(3000)
            driver.press("B")
        return {"resident_bytes": board.heap()[1]}


def source_build() -> Figures:
    """Compiling makes garbage within a step, which only a real board can collect: so more heap."""
    figures = whole_session(drive_files(source=True), 2 * HEAP)
    return {"source_resident_bytes": figures["resident_bytes"]}


def smallest_heap(files: Files, games: int = GAMES) -> Figures:
    """Soak in the least heap that could hold the fullest step, and then in more until it passes."""
    first_round = 2 * len(KINDS)
    heap = -(-soak(files, games=first_round).peak_bytes // _GRAIN) * _GRAIN
    heap, _ = _first_survived(files, heap, first_round)  # most failures come early, and cheaply
    heap, result = _first_survived(files, heap, games)
    return {
        "resident_bytes": result.resident_bytes,
        "smallest_heap_bytes": heap,
        "soak_games": result.games,
        "soak_games_finished": result.games_finished,
    }


def _first_survived(files: Files, heap: int, games: int) -> tuple[int, Soak]:
    while True:
        try:
            return heap, soak(files, heap, games)
        except GuestError as error:
            if heap >= HEAP or "MemoryError" not in str(error):
                raise
            heap += _GRAIN


def hand_copy_files() -> Files:
    """The README's copy by hand: our files as they are, and Adafruit's libraries compiled."""
    files = source_files()
    libraries = [path for path in files if path.startswith("lib/adafruit_")]
    return files | compile_modules({path: files.pop(path) for path in libraries})


def soak_hand_copy(games: int = HAND_COPY_GAMES) -> tuple[Soak, int]:
    """The soak, and the most heap that it would have in use on a board.

    A board collects after each import, and this interpreter cannot. So the soak has room to spare,
    and a step that compiles is charged what it keeps, plus the compiling of its dearest file.
    """
    files = hand_copy_files()
    result = soak(files, _ROOM_TO_COMPILE, games)
    costs = _compiling_costs(files)

    def peak(step: Step) -> int:
        uncollected = step.resident_before + step.garbage
        compiled = [costs[path] for path in step.imports if path in costs]
        if not compiled:
            return uncollected
        return min(uncollected, max(step.resident_before, step.resident) + max(compiled))

    return result, max(map(peak, result.steps))


def hand_copy(games: int = HAND_COPY_GAMES) -> Figures:
    result, peak = soak_hand_copy(games)
    return {"hand_copy_resident_bytes": result.resident_bytes, "hand_copy_peak_bytes": peak}


def _compiling_costs(files: Files) -> dict[str, int]:
    """The most bytes that the compiler holds at once, for each source file."""
    paths = [path for path in files if path.endswith(".py")]
    program = f"paths = {paths * 2}\n{_COMPILING}"
    with WasmBoard(files | {"code.py": program.encode()}, _ROOM_TO_COMPILE) as board:
        board.power_on().run((2 * len(paths) + 1) * probe.STEP_MS)
        costs: dict[str, int] = json.loads((board.drive / "costs.json").read_bytes())
    return costs
