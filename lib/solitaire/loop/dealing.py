"""Leaves the game in hand, at its cost, for a deal that was asked for, or else a new one."""

from engine.game import Game
from solitaire.controls.requests import DEAL_OUT
from solitaire.controls.session import Session
from solitaire.deals import random_deal, winnable_deal
from solitaire.device.settings import WINNABLE_ONLY
from solitaire.drawing.deal import Deal
from solitaire.loop.modules import Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request


def run(session: Session, loader: Loader, request: "Request") -> "Request":
    _, kind, deal = request
    chosen = bool(deal)
    wants_book = not deal and session.settings[WINNABLE_ONLY]
    if wants_book:
        deal = winnable_deal(kind)
    game = Game(loader.rules(kind), deal or random_deal())
    game.aided = chosen
    session.player.start(kind, game)
    session.forget_game()
    session.changed = True
    if wants_book and not deal:
        session.tell("No book: a random deal")
    return (DEAL_OUT, Deal)
