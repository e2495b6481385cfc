"""Back to a win: asks the game's solver for the last winning position, and goes back to it."""

from engine.verdicts import WINNABLE
from solitaire.controls.last_win import MOST_FRAMES, followed, last_win
from solitaire.controls.plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.controls import Controls


def run(controls: "Controls", solver: "type[Search]") -> "Iterator[None]":
    plan = yield from last_win(controls, solver)
    controls.prompt.say("Thinking\n100%", controls.prompt.keys)
    yield
    if plan.verdict != WINNABLE:
        controls.refuse("No winning position found")
        return
    in_hand = controls.game.position.score()
    if in_hand is not None and in_hand > (plan.score or 0):
        plan.given_up = in_hand
    controls.prompt.say("Going back", controls.prompt.keys)
    yield
    made = len(controls.game.moves)
    yield from _go_back(controls, plan)
    for _ in controls.piles:  # the table catches up, a pile a frame
        yield
    controls.stop_rewinding()
    controls.session.plan = plan
    controls.point(made == len(controls.game.moves))


def _go_back(controls: "Controls", plan: Plan) -> "Iterator[None]":
    game = controls.game
    stride, kept = len(game.moves) // MOST_FRAMES, followed(game, plan)
    while len(game.moves) > kept:
        for _ in range(min(stride, len(game.moves) - kept - 1)):
            game.undo()
        controls.take_back()
        yield
