"""Runs the benchmark's jobs, and gathers their figures."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pybadge_solitaire.bench import hints, memory, presses, screens
from pybadge_solitaire.bench.budgets import LEAST, LIMITS, MOST, Figures
from pybadge_solitaire.bench.stack import stack
from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.host.progress import progress

# Their heap is overstated: see WasmBoard.power_on.
_METERED = (
    "animated",
    "still",
    "screens",
)


def short_jobs(files: Files) -> dict[str, list[Callable[[], Figures]]]:
    """Every game and screen in the board's heap, however installed, and the stack."""
    return {
        "session": [partial(memory.whole_session, files)],
        "source": [partial(memory.source_build, len(KINDS) * 2)],
        "hand_copy": [partial(memory.hand_copy, len(KINDS) * 2)],
        "stack": [stack],
        "screens": [partial(_idling, files)],
    }


def _idling(files: Files) -> Figures:
    figures = screens.screens(files, KINDS[0])
    return {name: figures[name] for name in figures if name in LIMITS}


def jobs(files: Files) -> dict[str, list[Callable[[], Figures]]]:
    """By name, the longest first so that the cores finish together."""
    return {
        "soak": [partial(memory.smallest_heap, files)],
        "hints": [partial(hints.proved_share, files, kind) for kind in KINDS if kind.has_solver],
        "hint_scores": [partial(hints.mean_score, kind_named("pyramid"))],
        "hand_copy": [memory.hand_copy],
        "stack": [stack],
        "animated": [partial(presses.play, files, kind, animated=True) for kind in KINDS],
        "still": [partial(presses.play, files, kind, animated=False) for kind in KINDS],
        "screens": [partial(screens.screens, files, kind) for kind in KINDS],
        "searches": [partial(hints.longest_searches, files, kind) for kind in KINDS],
        "session": [partial(memory.whole_session, files)],
        "source": [memory.source_build, memory.one_edited, memory.all_edited],
        "interruptions": [partial(presses.interruptions, files, kind) for kind in KINDS],
    }


def measure(*only: str, short: bool = False) -> Figures:
    """Each figure for the worst game, from the jobs named, or else from all."""
    named = (short_jobs if short else jobs)(drive_files())
    chosen = [(name, job) for name in only or named for job in named[name]]
    figures: Figures = {}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for group, result in progress([(group, pool.submit(job)) for group, job in chosen], "run"):
            for name, value in result.result().items():
                if name != "resident_bytes" or group not in _METERED:
                    figures[name] = max(value, figures.get(name, value))
    order = [name for name in (*MOST, *LEAST) if name in figures]
    names = order + sorted(set(figures) - set(order))
    return {name: round(figures[name], 1 if name.endswith("_ms") else 3) for name in names}
