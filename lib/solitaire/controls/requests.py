"""What a press can ask of whoever is above: a tuple of one of these verbs and its arguments."""

from engine import const
from engine.player import Player
from engine.scorecard import IN_HAND
from solitaire.words import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Request = tuple[Any, ...]

# The loop does these.
OPEN = const(0)  # a module of solitaire.screens, and the arguments of its View
DEAL = const(1)  # a game's place in GAMES; a deal, 0 for a new one, or one of the two below
CONSULT = const(2)  # HINT or BACK_TO_A_WIN
RESUME = const(3)  # from the save; whether to set its game aside
REFILL = const(4)  # the screen, whose old contents have been dropped
MENU = const(5)
WAIT = const(6)  # the press does not stop the search

# The table does these. From another screen, the loop first goes back to it.
TABLE = const(7)
DEAL_OUT = const(8)  # the Motion that deals
ASK = const(9)  # a question, and the request that Yes makes
REDO = const(10)
RESET_TOTAL = const(11)
RESET_TALLY = const(12)
PRESS = const(13)  # a button, and when

NEXT_IN_ROUND = const(-1)  # to start a round, its blank scorecard follows
GIVE_UP_ROUND = const(-2)

HINT = const(0)
BACK_TO_A_WIN = const(1)

# The items on which the table may have the menu open.
HINT_ITEM = const(0)
NEW_DEAL_ITEM = const(1)
RESTART_ITEM = const(2)
REDO_ITEM = const(5)


def leave(player: Player, title: str, request: "Request") -> "Request":
    """A DEAL request: at once while leaving is free, or else after asking."""
    if not player.leaving_costs():
        return request
    score = player.game.position.score()
    scorer = "Round gets " if player.rounds[IN_HAND] else "You score "
    cost = "Counts as a loss" if score is None else scorer + signed(score)
    return (ASK, f"{title}?\n{cost}", request)
