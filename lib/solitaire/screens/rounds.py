"""Rounds: start one, or go on with the one that waits."""

from engine import const
from engine.games import GAMES, SCORED
from engine.records import RoundsRecord
from engine.round import DEALS
from solitaire.controls.leaving import leave, play_on
from solitaire.controls.requests import GIVE_UP_ROUND, Ask, NextInRound, Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across
from solitaire.device.size import WIDTH
from solitaire.drawing.paragraph import Paragraph
from solitaire.rounds import ROUNDS, read_round
from solitaire.scene import FLUSH_LEFT, LOUD, QUIET
from solitaire.screens.chooser import Chooser, whole_list
from solitaire.stale import is_stale
from solitaire.words import signed

_NEXT = "Next round"
_BY_NUMBER = "By number"
_SCORECARD = "Scorecard"
_CONTINUE = "Continue"
_GIVE_UP = "Give up"
_ABOUT_AT = const(61)
_STANDING_AT = const(102)


class View(Chooser):
    def __init__(self, session: Session) -> None:
        self._card = card = session.player.round
        self._record = record = RoundsRecord(session.player)
        untried = [number for number in range(1, ROUNDS + 1) if not record.was_tried(number)]
        self._next = untried[0] if untried else 0
        self.number = self._next or 1
        if card.is_on():
            title, names = f"Round {card.number}", [_CONTINUE, _SCORECARD, _GIVE_UP]
            names = names if len(card.scores) < DEALS else names[:2]
        else:
            title = "Rounds"
            names = [_NEXT] * bool(self._next) + [_BY_NUMBER] + [_SCORECARD] * bool(card.number)
        super().__init__(session, title)
        self.name_way_out()
        self.offer(whole_list(names))
        for row, name in enumerate(names):
            if name in (_NEXT, _BY_NUMBER):
                self.rows.show_value(
                    row, str(self._next) if name == _NEXT else f"◄ {self.number} ►"
                )
        about = (
            f"Nine deals of {GAMES[SCORED].title}, easy to hard, the same for everyone. "
            "Each can be won. For a record, take no hint and no undo."
        )
        self.group.append(Paragraph(about, 4, _ABOUT_AT, WIDTH - 6, FLUSH_LEFT, QUIET))
        self.group.append(Paragraph(self._standing(), 4, _STANDING_AT, WIDTH - 6, FLUSH_LEFT, LOUD))

    def _standing(self) -> str:
        card, record = self._card, self._record
        if card.is_on() and is_stale(SCORED, ".rounds"):
            return "It waits for the unedited rules"
        if card.is_on():
            return f"{len(card.scores)} of {DEALS} played: {signed(sum(card.scores))}"
        if record.best_round:
            return f"Your best: {signed(record.best_score)} in round {record.best_round}"
        return ""

    def describe(self) -> str:
        name, card = self.rows.labels[self.rows.chosen], self._card
        if name == _BY_NUMBER:
            return "Played before" if self._record.was_tried(self.number) else "Not played yet"
        if name == _CONTINUE:
            return "Back to the round"
        if name == _SCORECARD:
            return f"The scores of round {card.number}"
        return (
            "The first that you have not played"
            if name == _NEXT
            else "Once begun, it counts as played"
        )

    def handle(self, button: int) -> Request | None:
        name, player = self.rows.labels[self.rows.chosen], self.session.player
        if name == _BY_NUMBER and across(button):
            self.number = (self.number - 1 + across(button)) % ROUNDS + 1
            self.rows.show_value(self.rows.chosen, f"◄ {self.number} ►")
        if button != A:
            return super().handle(button)
        if name == _CONTINUE:
            return play_on(player)
        if name == _SCORECARD:
            return Open("scorecard")
        if name == _GIVE_UP:
            return Ask(f"Give up round {self._card.number}?", GIVE_UP_ROUND)
        return self._start(self._next if name == _NEXT else self.number)

    def _start(self, number: int) -> Request | None:
        card = read_round(number)
        if card:
            return leave(self.session.player, "Leave game", NextInRound(card))
        if is_stale(SCORED, ".rounds"):
            self.message.show("No rounds with changed rules", LOUD)
        else:
            self.message.show("No file of rounds: install again", LOUD)
        self.session.refuse()
        return None
