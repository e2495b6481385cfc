"""A round's scorecard. Once the round is over, any of its deals can be played again from here."""

from engine import const
from engine.games import SCORED
from engine.round import DEALS
from solitaire.controls.leaving import leave, play_on
from solitaire.controls.requests import NewGame, Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, B, down
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import HIGHLIGHT, panel
from solitaire.drawing.font import LINE_HEIGHT
from solitaire.drawing.paragraph import Paragraph
from solitaire.drawing.text import PALE_GREEN
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, LOUD, PLAIN, QUIET
from solitaire.screens.headed import Headed
from solitaire.words import GRADES, signed

_TOP = const(14)
_SUM_AT = const(106)
_SCORE_ENDS = const(113)
_BEST_ENDS = const(144)
_DEALS_A_GRADE = const(3)


class View(Headed):
    def __init__(self, session: Session) -> None:
        self.card = card = session.player.round
        super().__init__(session, f"Round {card.number}")
        self.index = min(len(card.scores), DEALS - 1) if card.is_on() else 0
        self._bar = panel(0, 0, WIDTH, LINE_HEIGHT, HIGHLIGHT)
        self.group.append(self._bar)
        self.group.append(panel(0, _SUM_AT - 1, WIDTH, 1, PALE_GREEN))
        self._point()

    def fill(self) -> None:
        card = self.card
        scores, bests, done = card.scores, card.bests, len(card.scores)
        places = [f"{at + 1}  {GRADES[at // _DEALS_A_GRADE + 1]}" for at in range(DEALS)]
        self._write(places, 4, _TOP)
        self._write(["aided" * aided for aided in card.aided[:done]], 56, _TOP, QUIET)
        self._write(["✓" * (scores[at] == bests[at]) for at in range(done)], 148, _TOP)
        self._write(["Against par"], 4, _SUM_AT, LOUD)
        for title, end, figures in (("Score", _SCORE_ENDS, scores), ("Best", _BEST_ENDS, bests)):
            words = [signed(figure) for figure in figures]
            for lines, y, tone in (
                ([title], 2, QUIET),
                (words[:done], _TOP, PLAIN),
                (words[done:], _TOP + done * LINE_HEIGHT, QUIET),
                ([signed(sum(figures[:done]))], _SUM_AT, LOUD),
            ):
                self.group.append(Paragraph("\n".join(lines), 0, y, end, FLUSH_RIGHT, tone))

    def _write(self, lines: list[str], x: int, y: int, tone: int = PLAIN) -> None:
        self.group.append(Paragraph("\n".join(lines), x, y, WIDTH - x, FLUSH_LEFT, tone))

    def _point(self) -> None:
        card = self.card
        self._bar.y = _TOP + self.index * LINE_HEIGHT
        if card.deal_in_hand and self.session.player.leaving_costs():
            self.message.show("Ⓐ Continue\nⒷ Back")
        elif card.deal_in_hand and len(card.scores) == DEALS:
            self.message.show("Ⓐ Finish the round\nⒷ Back")
        elif card.is_on():
            self.message.show(f"Ⓐ Play deal {self.index + 1} of {DEALS}\nⒷ Back")
        else:
            self.message.show(f"⇅ Ⓐ Play #{card.deals[self.index]}\nⒷ Back")

    def press(self, button: int, at: int) -> Request | None:
        return Open("rounds") if button == B else super().press(button, at)

    def handle(self, button: int) -> Request | None:
        player, deal = self.session.player, self.card.deals[self.index]
        if self.card.is_on():
            return play_on(player) if button == A else None
        if button == A:
            return leave(player, f"Deal {deal}", NewGame(SCORED, deal))
        self.index = (self.index + down(button)) % DEALS
        self._point()
        return None
