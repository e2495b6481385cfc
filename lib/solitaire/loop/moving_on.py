"""Leaves the game in hand, and takes up the next: in a round, or outside one."""

from engine.booking import finish_round, leave_game
from engine.game import Game
from engine.games import SCORED
from engine.round import DEALS
from solitaire.books import grade_of
from solitaire.controls.best_line import best_plan
from solitaire.controls.requests import (
    DealOut,
    NewGame,
    NextInRound,
    Open,
    Request,
)
from solitaire.controls.session import Session
from solitaire.deals import random_game, winnable_deal
from solitaire.device.settings import NEW_DEALS
from solitaire.drawing.deal import Deal
from solitaire.loop.modules import Loader


def move_on(session: Session, loader: Loader, request: NewGame | NextInRound) -> Request:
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
        _deal(session, loader, kind, deal)
        return Open("finish")
    due = card.deals[len(card.scores)] if card.is_on() else None
    # Asked for by its number, the deal that is due is still the round's: there is no practising it.
    if due and (isinstance(request, NextInRound) or (kind, deal) == (SCORED, due)):
        _deal_in_round(session, Game(loader.rules(SCORED), due))
        skips_card = isinstance(request, NextInRound) and not request.by_scorecard
        return Open("scorecard") if scored and not skips_card else DealOut(Deal)
    if place:
        session.news.tell("The round waits in the menu")
    _deal(session, loader, kind, deal)
    return isinstance(request, NewGame) and request.then or DealOut(Deal)


def _deal(session: Session, loader: Loader, kind: int, deal: int | None) -> None:
    chosen = bool(deal)
    if not deal and session.settings[NEW_DEALS]:
        deal = winnable_deal(kind, session.settings[NEW_DEALS] - 1)
        if not deal:
            session.news.tell("No grades, so a random deal")
    game = Game(loader.rules(kind), deal) if deal else random_game(loader.rules(kind))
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
