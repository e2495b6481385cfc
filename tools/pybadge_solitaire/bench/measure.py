"""Runs the jobs of the guard on memory, and gathers their figures."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pybadge_solitaire.bench import memory
from pybadge_solitaire.bench.budgets import LIMITS, Figures
from pybadge_solitaire.bench.idling import idling
from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.host.progress import progress

Job = Callable[[], Figures]


def _short_jobs(files: Files) -> list[Job]:
    return [
        partial(memory.whole_session, files),
        partial(memory.source_build, memory.EACH_GAME_TWICE),
        partial(memory.hand_copy, memory.EACH_GAME_TWICE),
        partial(idling, files, KINDS[0]),
    ]


def _all_jobs(files: Files) -> list[Job]:
    """The longest first, so that the cores finish together."""
    return [
        partial(memory.long_soak, files),
        memory.hand_copy,
        memory.source_build,
        memory.one_edited,
        memory.all_edited,
        partial(memory.whole_session, files),
        *(partial(idling, files, kind) for kind in KINDS),
    ]


def measure(short: bool = False) -> Figures:
    """Each figure is the worst that any job finds."""
    jobs = (_short_jobs if short else _all_jobs)(drive_files())
    figures: Figures = {}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for result in progress([pool.submit(job) for job in jobs], "run"):
            for name, value in result.result().items():
                figures[name] = max(value, figures.get(name, value))
    return {name: figures[name] for name in (*LIMITS, *sorted(figures)) if name in figures}
