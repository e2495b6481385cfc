"""Does the requests that leave the game in hand, at its cost, or change the player's figures."""

from engine.booking import give_up_round, reset_statistics
from solitaire.controls.leaving import is_lost
from solitaire.controls.plan import Plan
from solitaire.controls.requests import (
    GIVE_UP_ROUND,
    RESET_TOTAL,
    SHOW_TABLE,
    Change,
    NewGame,
    NextInRound,
    Request,
)
from solitaire.controls.session import Session
from solitaire.loop.modules import Loader
from solitaire.loop.moving_on import move_on


def run(session: Session, loader: Loader, request: Change) -> Request:
    """Returns what to show next."""
    player = session.player
    if isinstance(request, (NewGame, NextInRound)):
        return move_on(session, loader, request)
    if request is GIVE_UP_ROUND:
        session.news.tell("Round given up")
        in_hand, session.best = player.round.deal_in_hand, Plan()
        if not give_up_round(player) and in_hand:  # or its first deal could be played for practice
            return move_on(session, loader, NewGame(player.kind))
        return SHOW_TABLE
    then: Request = SHOW_TABLE
    if is_lost(session):  # or it would be booked after the reset, and undo it
        onward = NextInRound() if player.round.deal_in_hand else NewGame(player.kind)
        then = move_on(session, loader, onward)
    if request is RESET_TOTAL:
        player.total = 0
        session.news.tell("Back to par")
    else:
        reset_statistics(player)
        session.news.tell("Statistics cleared")
    return then
