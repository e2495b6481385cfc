"""Runs the parts of the benchmark, each on a board of its own, and gathers their figures."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from engine.games import SCORED
from pybadge_solitaire.bench import hints
from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.firmware import NEED_SYMBOLS, PARTS, memory, times
from pybadge_solitaire.bench.plays import tour
from pybadge_solitaire.emulator.firmware import Firmware, read_firmware
from pybadge_solitaire.emulator.profile import Profile
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.progress import progress

_PROFILED_FUNCTIONS = 15


@dataclass
class Report:
    figures: Figures = field(default_factory=dict)  # each is the worst of the games'
    games: dict[str, Figures] = field(default_factory=dict)
    screens: Figures = field(default_factory=dict)  # the longest that each took to open
    profile: Figures = field(default_factory=dict)  # milliseconds in the firmware's functions

    def add(self, other: "Report") -> None:
        for ours, theirs in ((self.figures, other.figures), (self.screens, other.screens)):
            ours |= {name: max(value, ours.get(name, value)) for name, value in theirs.items()}
        self.games |= other.games
        self.profile |= other.profile


Job = Callable[[Firmware], Report]


def measure(path: Path, parts: Sequence[str], kinds: Sequence[Kind], presses: int) -> Report:
    """With no parts named, all that the file allows."""
    has_symbols = bool(read_firmware(path).functions)
    for part in parts:
        if part in NEED_SYMBOLS and not has_symbols:
            raise UserError(f"--part {part} needs an .elf with symbols, and {path} has none")
    parts = parts or [part for part in PARTS if has_symbols or part not in NEED_SYMBOLS]
    named = _jobs(kinds, presses)
    jobs = [job for part in PARTS if part in parts for job in named[part]]
    report = Report()
    pool = ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))
    try:
        for result in progress([pool.submit(_run, job, path) for job in jobs], "run"):
            report.add(result.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return report


def _jobs(kinds: Sequence[Kind], presses: int) -> dict[str, list[Job]]:
    return {
        "margin": [partial(_figures, partial(memory.margin, presses=presses))],
        "heap": [partial(_figures, partial(memory.heap_and_stack, presses=presses))],
        "times": [partial(_times, kind) for kind in kinds],
        "profile": [partial(_profile, kinds[0])],
        "hints": [partial(_hints, kind) for kind in kinds if kind.has_solver],
        "idle": [partial(_figures, times.first_start)],
    }


def _run(job: Job, path: Path) -> Report:
    return job(read_firmware(path))


def _figures(job: Callable[[Firmware], Figures], firmware: Firmware) -> Report:
    return Report(job(firmware))


def _times(kind: Kind, firmware: Firmware) -> Report:
    twin = times.resumed(firmware, kind)
    times.play_everything(twin)
    figures = twin.times.figures()
    return Report(figures, {kind.name: figures}, twin.times.by_screen)


def _hints(kind: Kind, _: Firmware) -> Report:
    scores = hints.mean_score(kind) if kind.index == SCORED else {}
    return Report(hints.proved_share(kind) | scores)


def _profile(kind: Kind, firmware: Firmware) -> Report:
    twin = times.resumed(firmware, kind)
    profile = Profile(twin.board)
    for _ in tour(twin):
        pass
    return Report(profile=dict(profile.milliseconds().most_common(_PROFILED_FUNCTIONS)))
