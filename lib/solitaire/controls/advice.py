"""Asks the game's solver: for the next move, or for the way back to a winning position.

The loop advances `run` a slice at a time, and to stop it just drops it.
"""

from engine.verdicts import WINNABLE
from solitaire.controls.plan import Plan
from solitaire.controls.requests import HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", job: int, solver: "type[Search]") -> "Iterator[None]":
    game, session = controls.game, controls.session
    if job != HINT:
        yield from _go_back(controls, solver)
        return
    search = solver(game)
    yield from _think(controls, search, search.advise(), search.HINT_LIMIT, 0, 100)
    session.plan = Plan(game.moves, search.line, search.verdict)
    controls.point()


def _go_back(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    """Every position before a winnable one is winnable too, so halve the game to find the last."""
    game = controls.game
    proved, line, percent = -1, b"", 0
    unproved = len(game.moves) + 1
    while unproved - proved > 1:
        after = (proved + unproved) // 2 if unproved <= len(game.moves) else len(game.moves)
        # A whole hint's search here, to agree with Hint, and for the deal, to agree with the book.
        limit = solver.BACK_LIMIT if 0 < after < len(game.moves) else solver.HINT_LIMIT
        search = solver(game, after)
        start, percent = percent, percent + (100 - percent) // 5
        yield from _think(controls, search, search.prove(limit), limit, start, percent)
        if search.verdict == WINNABLE:
            proved, line = after, search.line
            while line and line[:1] == game.moves[proved : proved + 1]:  # the player went this way
                proved, line = proved + 1, line[1:]
        else:
            unproved = after
        del search
        yield  # so that its table can be collected before the next is made
    if proved < 0:
        controls.refuse("No winning position found")
        return
    controls.prompt.say("Going back", controls.prompt.keys)
    while len(game.moves) > proved:  # a move a frame, so that no step is long
        controls.take_back()
        controls.session.changed = True
        yield
    controls.stop_rewinding()
    controls.session.plan = Plan(game.moves, line, WINNABLE)
    controls.point()


def _think(
    controls: "Controls",
    search: "Search",
    steps: "Iterator[None]",
    limit: int,
    start: int,
    end: int,
) -> "Iterator[None]":
    """Run a search, showing a percentage that reaches `end` as it gives up."""
    shown = -1
    for _ in steps:
        percent = start + (end - start) * search.nodes // limit & ~1
        if percent != shown:
            shown = percent
            controls.prompt.say(f"Thinking\n{percent}%", controls.prompt.keys)
        yield
    yield
