"""What a hint and going back to a win share.

The loop advances either a slice at a time, and to stop it just drops it. So nothing is changed
until a search has ended.
"""

from engine import const
from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls

LASTS = const(10)  # moves, after which a search that was cut short is worth making again


def could_win(controls: "Controls") -> bool:
    """False if the book says that a hint finds no win from the opening position."""
    return controls.session.grade != 0


def think(
    controls: "Controls",
    search: "Search",
    steps: "Iterator[None]",
    spent: int,
    total: int,
    tells: bool,
) -> "Iterator[None]":
    """Run a search, showing how much of the time has gone, and any verdict if it `tells`."""
    controls.search, shown = search, None
    for _ in steps:
        yield
        percent = min(95, (spent + search.nodes * SEARCH_MS) // (total // 19) * 5)
        verdict = search.verdict if tells else UNKNOWN
        if shown != (percent, verdict):  # drawn in a step of its own
            shown = percent, verdict
            news = "A win " if verdict == WINNABLE else "No win " if verdict == LOST else ""
            controls.prompt.say(f"Thinking\n{news}{percent}%", controls.prompt.keys)
            yield
    controls.search = None
    yield
