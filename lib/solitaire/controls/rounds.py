"""The requests that lead into a round."""

from engine.player import Player
from solitaire.controls.requests import NextInRound, Request, ShowTable, leave


def play_on(player: Player) -> Request:
    """To the round's deal that is under way, or else its next."""
    if player.round.deal_in_hand and player.game.started:
        return ShowTable()
    return leave(player, "Leave this game", NextInRound())
