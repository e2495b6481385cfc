"""The requests that leave the game in hand, asking first if that has a cost."""

from engine.player import Player
from solitaire.controls.requests import SHOW_TABLE, Ask, Change, NextInRound, Request
from solitaire.controls.session import Session
from solitaire.words import signed


def leave(player: Player, title: str, request: Change) -> Request:
    """Leave the game in hand: at once while that is free, or else after asking."""
    if not player.leaving_costs():
        return request
    score = player.game.position.score()
    cost = "Counts as a loss" if score is None else "A loss, score " + signed(score)
    return Ask(f"{title}?\n{cost}", request)


def is_lost(session: Session) -> bool:
    """Whether the game in hand is at a dead end that has yet to be booked."""
    player = session.player
    return player.leaving_costs() and bool(session.given_up or player.game.position.stuck())


def play_on(player: Player) -> Request:
    """To the round's deal that is under way, or else its next."""
    if player.round.deal_in_hand and player.leaving_costs():
        return SHOW_TABLE
    return leave(player, "Leave game", NextInRound(by_scorecard=False))
