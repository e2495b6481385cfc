"""Leaves the game in hand, at its cost, for a deal that was asked for, or else a new one."""

import struct

from engine.game import Game
from engine.scorecard import AIDED, BESTS, DEAL_NUMBERS, DEALS, DONE, IN_HAND, NUMBER, SCORES
from solitaire.controls.requests import DEAL_OUT, NEXT_IN_ROUND, OPEN
from solitaire.controls.session import Session
from solitaire.deals import random_deal, winnable_deal
from solitaire.device.settings import NEW_DEALS
from solitaire.drawing.deal import Deal
from solitaire.loop.modules import Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request


def run(session: Session, loader: Loader, request: "Request") -> "Request":
    player, card = session.player, session.player.rounds
    kind, deal = request[1:3]
    place = card[IN_HAND]
    player.leave()
    session.forget_game()
    session.changed = True
    if len(request) > 3:
        card[: len(request[3])] = request[3]
    scored = place and place == card[DONE]  # a deal of the round has just been left behind
    if scored and place == DEALS:
        _deal(session, loader, kind, max(0, deal))
        return (OPEN, "finish")
    if deal == NEXT_IN_ROUND:
        _deal_in_round(session, loader, kind)
        return (OPEN, "scorecard") if scored else (DEAL_OUT, Deal)
    if place:
        session.tell("The round waits in the menu")
    _deal(session, loader, kind, deal)
    return (DEAL_OUT, Deal)


def _deal(session: Session, loader: Loader, kind: int, deal: int) -> None:
    chosen = bool(deal)
    if not deal and session.settings[NEW_DEALS]:
        deal = winnable_deal(kind, session.settings[NEW_DEALS] - 1)
        if not deal:
            session.tell("No book: a random deal")
    game = Game(loader.rules(kind), deal or random_deal())
    game.aided = chosen
    session.player.start(kind, game)


def _deal_in_round(session: Session, loader: Loader, kind: int) -> None:
    card = session.player.rounds
    done = card[DONE]
    game = Game(loader.rules(kind), struct.unpack_from("<H", card, DEAL_NUMBERS + 2 * done)[0])
    game.aided = card[SCORES + done] >= AIDED
    session.player.start(kind, game)
    card[IN_HAND] = done + 1
    session.tell(f"Round {card[NUMBER]}: best possible +{card[BESTS + done]}")
