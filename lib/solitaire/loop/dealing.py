"""Does the requests that leave the game in hand, at its cost, or change the player's figures."""

from engine.booking import finish_round, give_up_round, leave_game, reset_statistics
from engine.game import Game
from engine.games import SCORED
from engine.round import DEALS
from solitaire.books import grade_of
from solitaire.controls.best_line import best_plan
from solitaire.controls.leaving import is_lost
from solitaire.controls.plan import Plan
from solitaire.controls.requests import (
    DEAL_OUT,
    GIVE_UP_ROUND,
    RESET_TOTAL,
    SHOW_TABLE,
    Change,
    NewGame,
    NextInRound,
    Open,
    Request,
)
from solitaire.controls.session import Session
from solitaire.deals import random_game, winnable_deal
from solitaire.device.settings import NEW_DEALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games import RulesOf


def change(session: Session, rules_of: "RulesOf", request: Change) -> Request:
    """Returns what to show next."""
    player = session.player
    if isinstance(request, (NewGame, NextInRound)):
        return _move_on(session, rules_of, request)
    if request is GIVE_UP_ROUND:
        session.news.tell("Round given up")
        in_hand, session.best = player.round.deal_in_hand, Plan()
        if not give_up_round(player) and in_hand:  # or its first deal could be played for practice
            return _move_on(session, rules_of, NewGame(player.kind))
        return SHOW_TABLE
    then: Request = SHOW_TABLE
    if is_lost(session):  # or it would be booked after the reset, and undo it
        onward = NextInRound() if player.round.deal_in_hand else NewGame(player.kind)
        then = _move_on(session, rules_of, onward)
    if request is RESET_TOTAL:
        player.total = 0
        session.news.tell("Back to par")
    else:
        reset_statistics(player)
        session.news.tell("Statistics cleared")
    return then


def _move_on(session: Session, rules_of: "RulesOf", request: NewGame | NextInRound) -> Request:
    player = session.player
    place = player.round.deal_in_hand
    scored = bool(place) and player.game.started
    leave_game(player)
    session.forget_game()
    if isinstance(request, NewGame):
        kind, deal = request.kind, request.deal
    else:
        kind, deal = SCORED, None
        player.round = request.round or player.round
    card = player.round
    if scored and len(card.scores) == DEALS:
        finish_round(player)
        _deal(session, rules_of, kind, deal)
        return Open("finish")
    due = card.deals[len(card.scores)] if card.is_on() else None
    # Asked for by its number, the deal that is due is still the round's: there is no practising it.
    if due and (isinstance(request, NextInRound) or (kind, deal) == (SCORED, due)):
        _deal_in_round(session, Game(rules_of(SCORED), due))
        skips_card = isinstance(request, NextInRound) and not request.by_scorecard
        return Open("scorecard") if scored and not skips_card else DEAL_OUT
    if place:
        session.news.tell("The round waits in the menu")
    _deal(session, rules_of, kind, deal)
    return isinstance(request, NewGame) and request.then or DEAL_OUT


def _deal(session: Session, rules_of: "RulesOf", kind: int, deal: int | None) -> None:
    chosen = bool(deal)
    if not deal and session.settings[NEW_DEALS]:
        deal = winnable_deal(kind, session.settings[NEW_DEALS] - 1)
        if not deal:
            session.news.tell("No grades, so a random deal")
    game = Game(rules_of(kind), deal) if deal else random_game(rules_of(kind))
    game.aided = chosen
    _take_up(session, kind, game)


def _take_up(session: Session, kind: int, game: Game) -> None:
    session.player.kind, session.player.game = kind, game
    session.grade = grade_of(kind, game.deal or 1)


def _deal_in_round(session: Session, game: Game) -> None:
    card = session.player.round
    done = len(card.scores)
    game.aided = card.aided[done]
    _take_up(session, SCORED, game)
    card.deal_in_hand = done + 1
    session.best = best_plan(card)
    session.news.tell(f"Round {card.number}: best possible +{card.bests[done]}")
