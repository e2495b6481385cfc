"""Does the requests that leave the game in hand, at its cost, or change the player's figures."""

from engine.booking import book_loss, finish_round, give_up_round, leave_game, reset_statistics
from engine.game import Game
from engine.games import GAMES, SCORED
from engine.player import Player
from engine.round import DEALS
from engine.stored import HELD, STARTED
from engine.waiting import StoredGame, hold, put_away, waiting_game
from solitaire.controls.best_line import best_plan
from solitaire.controls.leaving import is_lost
from solitaire.controls.plan import Plan
from solitaire.controls.requests import (
    DEAL_OUT,
    GIVE_UP_ROUND,
    RESET_TOTAL,
    SHOW_TABLE,
    Change,
    LeaveWaiting,
    NewGame,
    NextInRound,
    Open,
    Request,
    Resume,
    Switch,
)
from solitaire.controls.session import Session
from solitaire.deals import new_game
from solitaire.device.hardware import Hardware
from solitaire.device.settings import NEW_DEALS
from solitaire.loop.resuming import resume, take_up, why_held
from solitaire.stale import is_stale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games import RulesOf


def change(hardware: Hardware, session: Session, rules_of: "RulesOf", request: Change) -> Request:
    """Returns what to show next."""
    player, dealer = session.player, _Dealer(hardware, session, rules_of)
    if isinstance(request, Switch):
        return dealer.switch(request)
    if isinstance(request, (NewGame, NextInRound)):
        return dealer.move_on(request)
    if isinstance(request, LeaveWaiting):
        _leave_waiting(player, StoredGame(player.waiting[request.index]))
        return SHOW_TABLE
    if request is GIVE_UP_ROUND:
        session.news.tell("Round given up")
        in_hand, session.best = player.round.deal_in_hand, Plan()
        if held := waiting_game(player, SCORED, True):
            _leave_waiting(player, held)
        if not give_up_round(player, bool(held)) and in_hand:
            return dealer.move_on(NewGame(player.kind))  # or its first deal could be practised
        return SHOW_TABLE
    then: Request = SHOW_TABLE
    if is_lost(player):  # or it would be booked after the reset, and undo it
        then = dealer.move_on(NextInRound() if player.round.deal_in_hand else NewGame(player.kind))
    if request is RESET_TOTAL:
        player.total = 0
        session.news.tell("Back to par")
    else:
        reset_statistics(player)
        session.news.tell("Statistics cleared")
    return then


def _leave_waiting(player: Player, stored: StoredGame) -> None:
    """One that is held could not have been finished, so it costs nothing."""
    player.waiting.remove(stored.data)
    if stored.flags & STARTED and not stored.flags & HELD:
        book_loss(player, stored.kind, stored.left)


class _Dealer:
    def __init__(self, hardware: Hardware, session: Session, rules_of: "RulesOf") -> None:
        self._hardware = hardware
        self._session = session
        self._rules = rules_of

    def switch(self, request: Switch) -> Request:
        player, then = self._session.player, request.then or SHOW_TABLE
        if request.kind == player.kind and not player.game.booked:
            return then
        stored = waiting_game(player, request.kind)
        if not stored:
            return self.move_on(request)
        game = resume(self._hardware, self._rules, stored)
        if not game:
            hold(player, stored)
            # The rules of the game in hand have been dropped, so it too must be taken up again.
            return Resume(0, Open("notice", "A game waits", why_held(stored), SHOW_TABLE))
        player.waiting.remove(stored.data)
        return self.move_on(NewGame(request.kind, then=then), game)

    def move_on(self, request: NewGame | NextInRound, resumed: Game | None = None) -> Request:
        session, player = self._session, self._session.player
        has_rounds = not is_stale(SCORED, ".rounds")
        if isinstance(request, NextInRound) and not has_rounds:
            session.news.tell("No rounds with changed rules")
            return SHOW_TABLE
        place = player.round.deal_in_hand
        scored = bool(place) and player.game.started
        kind, deal = request.kind, request.deal
        self._make_way_for(kind)
        if isinstance(request, NextInRound):
            player.round = request.round or player.round
        card = player.round
        if scored and len(card.scores) == DEALS:
            finish_round(player)
            self._deal(kind, deal, resumed)
            return Open("finish")
        due = card.deals[len(card.scores)] if card.is_on() and has_rounds else None
        # Asked for by its number, the deal that is due is still the round's: it is not practised.
        if due and (isinstance(request, NextInRound) or (kind, deal) == (SCORED, due)):
            then = self._deal_in_round(due)
            skips_card = isinstance(request, NextInRound) and not request.by_scorecard
            return Open("scorecard") if scored and not skips_card else then
        if kind != SCORED and place:
            session.news.tell("The round waits in " + GAMES[SCORED].title)
        elif due and kind == SCORED and (place or isinstance(request, Switch)):
            session.news.tell("The round waits in the menu")
        self._deal(kind, deal, resumed)
        return isinstance(request, NewGame) and request.then or DEAL_OUT

    def _make_way_for(self, kind: int) -> None:
        """Only a new deal of the same game leaves one that can wait."""
        player = self._session.player
        if stored := waiting_game(player, kind):
            _leave_waiting(player, stored)
        if kind == player.kind or not player.can_wait():
            leave_game(player)
        else:
            put_away(player)

    def _deal(self, kind: int, deal: int | None, game: Game | None) -> None:
        session = self._session
        wanted = 0 if deal or game else session.settings[NEW_DEALS + kind]
        if deal:
            game = Game(self._rules(kind), deal)
            game.aided = True
        take_up(session, kind, game or new_game(self._rules(kind), kind, wanted))
        if wanted and is_stale(kind, ".book"):
            session.news.tell("Edited rules, so a random deal")

    def _deal_in_round(self, deal: int) -> Request:
        session, player = self._session, self._session.player
        card, game = player.round, None
        done = len(card.scores)
        if held := waiting_game(player, SCORED, True):
            game = resume(self._hardware, self._rules, held)
            player.waiting.remove(held.data)
        take_up(session, SCORED, game or Game(self._rules(SCORED), deal))
        player.game.aided |= card.aided[done] or bool(held and not game)
        card.deal_in_hand = done + 1
        session.best = best_plan(card)
        session.news.tell(f"Round {card.number}: best possible +{card.bests[done]}")
        return SHOW_TABLE if game else DEAL_OUT
