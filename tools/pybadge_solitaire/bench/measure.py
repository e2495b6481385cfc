"""Runs the benchmark's jobs, and gathers their figures."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pybadge_solitaire.bench import hints, memory, presses, screens
from pybadge_solitaire.bench.budgets import LEAST, MOST, Figures
from pybadge_solitaire.bench.stack import stack
from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.host.progress import progress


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
        "source": [memory.source_build],
        "interruptions": [partial(presses.interruptions, files, kind) for kind in KINDS],
    }


def measure(*only: str) -> Figures:
    """Each figure for the worst game, from the jobs named, or else from all."""
    named = jobs(drive_files())
    chosen = [job for name in only or named for job in named[name]]
    figures: Figures = {}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for result in progress([pool.submit(job) for job in chosen], "run"):
            for name, value in result.result().items():
                figures[name] = max(value, figures.get(name, value))
    order = [name for name in (*MOST, *LEAST) if name in figures]
    names = order + sorted(set(figures) - set(order))
    return {name: round(figures[name], 1 if name.endswith("_ms") else 3) for name in names}
