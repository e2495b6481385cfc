"""The requests that lead into a round."""

from engine.games import SCORED
from engine.player import Player
from engine.scorecard import IN_HAND
from solitaire.controls.requests import DEAL, NEXT_IN_ROUND, TABLE, leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request


def play_on(player: Player) -> "Request":
    """To the round's deal that is under way, or else its next."""
    if player.rounds[IN_HAND] and player.game.started:
        return (TABLE,)
    return leave(player, "Leave this game", (DEAL, SCORED, NEXT_IN_ROUND))
