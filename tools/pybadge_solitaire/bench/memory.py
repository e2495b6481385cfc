"""The memory that the program keeps, with each way of installing it."""

from collections.abc import Iterable

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, hardest_deal, long_play, short_round, tour
from pybadge_solitaire.bench.soak import soak
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive import sources_list
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import (
    LIBRARIES,
    Files,
    drive_files,
    editable_files,
    linked_folder,
    source_files,
)
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.guest import probe
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver

HAND_COPY_GAMES = 50
EACH_GAME_TWICE = 2 * len(KINDS)


def whole_session(files: Files) -> Figures:
    """Every game and screen, twice over, as names outlive their module; then long games."""
    with WasmBoard(files) as board:
        driver = Driver(board.power_on())
        for _ in short_round(driver.begin()):
            pass
        for kind in KINDS * 2:
            deal, moves = greedy_play(kind, 7)
            driver.begin(kind, deal).play(moves[:-6])
            for _ in tour(driver):
                pass
            driver.begin(kind, hardest_deal(kind)).choose("Hint")
            board.run(3000)
            driver.press("B")
        for kind in KINDS:
            deal, moves = long_play(kind, hardest_deal(kind))
            driver.begin(kind, deal).play(moves[:-6])
            for item in ("Hint", "Back to a win"):
                driver.choose(item)
                board.settle()
                driver.press("LEFT")
        return {"resident_bytes": board.heap()[1]}


def edited(files: Files, paths: Iterable[str]) -> Files:
    """With a change to each of those files, so that the board must compile them."""
    return files | {path: files[path] + b"# edited\n" for path in paths}


def source_build(games: int = HAND_COPY_GAMES) -> Figures:
    """As --source installs it."""
    files = editable_files(core=linked_folder())
    return {"source_resident_bytes": soak(files, games).resident_bytes}


def one_edited(games: int = HAND_COPY_GAMES) -> Figures:
    """With the rules and the table of the longest game edited."""
    files = editable_files(core=linked_folder())
    pairs = [(f"engine/{k.module}.py", f"lib/solitaire/games/{k.module}.py") for k in KINDS]
    longest = max(pairs, key=lambda paths: sum(len(files[path]) for path in paths))
    return {"edited_resident_bytes": soak(edited(files, longest), games).resident_bytes}


def all_edited() -> Figures:
    files = editable_files(core=linked_folder())
    result = soak(edited(files, sources_list.games(files)), EACH_GAME_TWICE)
    return {"all_edited_resident_bytes": result.resident_bytes}


def long_soak(files: Files) -> Figures:
    result = soak(files)
    return {
        "resident_bytes": result.resident_bytes,
        "soak_games": result.games,
        "soak_games_finished": result.games_finished,
    }


def where_the_bytes_go() -> dict[str, int]:
    """Once every game and screen has been met, for the game whose hint takes most."""
    with WasmBoard(drive_files()) as board:
        driver = Driver(board.power_on())
        at_start = board.heap()[0]
        page = table = hint = 0
        for kind in KINDS * 2:
            driver.begin(kind, hardest_deal(kind))
            page = max(page, *(board.heap()[0] for _ in tour(driver)))
            driver.begin(kind, hardest_deal(kind))
            board.settle(probe.SAVING)
            resting = board.heap()[0]
            driver.choose("Hint")
            board.run(400)
            hint, table = max((hint, table), (board.heap()[0], resting))
            driver.press("B")
    return {
        "What is always loaded: code, fonts and buffers": at_start,
        "A game at its table, the menu's code, and all names met": table - at_start,
        "A hint's solver and search, less the menu's code": hint - table,
        "In all, during a hint": hint,
        "In all, on the fullest page": page,
    }


def hand_copy_files() -> Files:
    """The README's copy by hand: our files as they are, and Adafruit's libraries compiled."""
    files = source_files() | linked_folder()
    libraries = [path for path in files if path.startswith(LIBRARIES)]
    shared = {path.replace(FOLDER, "lib/"): files.pop(path) for path in libraries}
    return files | compile_modules(shared)


def hand_copy(games: int = HAND_COPY_GAMES) -> Figures:
    return {"hand_copy_resident_bytes": soak(hand_copy_files(), games).resident_bytes}
