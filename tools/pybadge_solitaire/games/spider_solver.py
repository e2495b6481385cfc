"""Spider's solver as a PC has it: once the stock has gone, it can also prove a loss."""

from collections.abc import Iterator

from engine.solvers.spider.progress import Solver as Progress
from engine.solvers.spider.solver import Solver
from engine.verdicts import LOST, WINNABLE


class SpiderSolver(Solver):
    def prove(self, limit: int, goal: str = "win") -> Iterator[None]:
        yield from super().prove(limit, goal)
        if self.verdict != WINNABLE:
            progress = Progress(self.game, self.after)
            progress.limit = min(limit - self.nodes, progress.PC_LIMIT)
            yield from progress.advise()
            self.nodes += progress.nodes
            if progress.verdict == LOST:
                self.verdict = LOST
