"""Leaves the game in hand, at its cost, for a deal that was asked for, or else a new one."""

import struct

from engine.game import Game
from engine.games import SCORED
from engine.player import Player
from engine.round_record import finish_round, give_up_round
from engine.scorecard import AIDED, BESTS, DEAL_NUMBERS, DEALS, DONE, IN_HAND, NUMBER, SCORES
from solitaire.controls.requests import DEAL_OUT, GIVE_UP_ROUND, NEXT_IN_ROUND, OPEN, TABLE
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
    session.changed = True
    if deal == GIVE_UP_ROUND:
        session.tell("Round given up")
        if not give_up_round(card, player.game):
            return (TABLE,)
        deal = 0  # or its first could be played for practice
    place = card[IN_HAND]
    scored = _leave(player)
    session.forget_game()
    if len(request) > 3:
        card[: len(request[3])] = request[3]
    if scored and place == DEALS:
        finish_round(card)
        _deal(session, loader, kind, max(0, deal))
        return (OPEN, "finish")
    due = _due(card)
    # Asked for by its number, the deal that is due is still the round's: there is no practising it.
    if due and kind == SCORED and deal in (NEXT_IN_ROUND, due):
        _deal_in_round(session, Game(loader.rules(kind), due))
        return (OPEN, "scorecard") if scored else (DEAL_OUT, Deal)
    if place:
        session.tell("The round waits in the menu")
    _deal(session, loader, kind, deal)
    return (DEAL_OUT, Deal)


def _leave(player: Player) -> bool:
    """Pay for the game in hand. True if that leaves a deal of a round behind, with its score."""
    game, place = player.game, player.rounds[IN_HAND]
    if place and game.aided and not game.started:  # it will come back, and its hint was seen
        player.rounds[SCORES + place - 1] = AIDED
    player.start(player.kind, game)
    return bool(place and game.started)


def _due(card: bytearray) -> int:
    """The round's next deal, or 0."""
    if not card[NUMBER] or card[DONE] == DEALS:
        return 0
    deal: int = struct.unpack_from("<H", card, DEAL_NUMBERS + 2 * card[DONE])[0]
    return deal


def _deal(session: Session, loader: Loader, kind: int, deal: int) -> None:
    chosen = bool(deal)
    if not deal and session.settings[NEW_DEALS]:
        deal = winnable_deal(kind, session.settings[NEW_DEALS] - 1)
        if not deal:
            session.tell("No book: a random deal")
    game = Game(loader.rules(kind), deal or random_deal())
    game.aided = chosen
    session.player.start(kind, game)


def _deal_in_round(session: Session, game: Game) -> None:
    card = session.player.rounds
    done = card[DONE]
    game.aided = card[SCORES + done] >= AIDED
    session.player.start(SCORED, game)
    card[IN_HAND] = done + 1
    session.tell(f"Round {card[NUMBER]}: best possible +{card[BESTS + done]}")
