"""The requests that leave the game in hand, asking first if that has a cost."""

from engine.player import Player
from solitaire.controls.requests import Ask, Change, NextInRound, Request, ShowTable
from solitaire.words import signed


def leave(player: Player, title: str, request: Change) -> Request:
    """Leave the game in hand: at once while that is free, or else after asking."""
    if not player.leaving_costs():
        return request
    score = player.game.position.score()
    scorer = "Round gets " if player.round.deal_in_hand else "You score "
    cost = "Counts as a loss" if score is None else scorer + signed(score)
    return Ask(f"{title}?\n{cost}", request)


def play_on(player: Player) -> Request:
    """To the round's deal that is under way, or else its next."""
    if player.round.deal_in_hand and player.game.started:
        return ShowTable()
    return leave(player, "Leave this game", NextInRound())
