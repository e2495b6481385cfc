"""The requests that leave the game in hand, asking first if that has a cost."""

from engine.games import SCORED
from engine.player import Player
from solitaire.controls.requests import SHOW_TABLE, Ask, Change, NextInRound, Request
from solitaire.stale import is_stale
from solitaire.words import signed


def leave(player: Player, title: str, request: Change) -> Request:
    """Leave the game in hand: at once while that is free, or else after asking."""
    if not player.leaving_costs() or (request.kind != player.kind and player.can_wait()):
        return request
    score = player.game.position.score()
    cost = "Counts as a loss" if score is None else "A loss, score " + signed(score)
    return Ask(f"{title}?\n{cost}", request)


def is_lost(player: Player) -> bool:
    """Whether the game in hand is at a dead end that has yet to be booked."""
    return player.leaving_costs() and player.game.has_ended()


def play_on(player: Player) -> Request:
    """To the round's deal that is under way, or else its next."""
    if player.round.deal_in_hand and player.leaving_costs():
        return SHOW_TABLE
    request = NextInRound(by_scorecard=False)
    return request if is_stale(SCORED, ".rounds") else leave(player, "Leave game", request)
