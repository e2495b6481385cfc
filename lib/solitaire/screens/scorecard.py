"""A round's scorecard. A booked deal can be shown from here, or after the round played again."""

from engine import const
from engine.games import SCORED
from engine.round import DEALS
from solitaire.controls.leaving import leave, play_on
from solitaire.controls.requests import NewGame, Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import RIGHT, A, B, down
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT, MUTED
from solitaire.drawing.font import LINE_HEIGHT
from solitaire.drawing.paragraph import Paragraph
from solitaire.rounds import read_line
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, LOUD, PLAIN, QUIET
from solitaire.screens.headed import Headed
from solitaire.words import GRADES, signed

_TOP = const(14)
_SUM_AT = const(106)
_SCORE_ENDS = const(113)
_BEST_ENDS = const(144)
_DEALS_A_GRADE = const(3)


class View(Headed):
    def __init__(self, session: Session, index: int | None = None) -> None:
        self._card = card = session.player.round
        super().__init__(session, f"Round {card.number}")
        self.due = min(len(card.scores), DEALS - 1)  # no later deal can be chosen
        self.index = (self.due if card.is_on() else 0) if index is None else index
        self.bar = panel(0, 0, WIDTH, LINE_HEIGHT, HIGHLIGHT)
        self.group.append(self.bar)
        self.group.append(panel(0, _SUM_AT - 1, WIDTH, 1, MUTED))
        self._point()
        self._write_scores()

    def _write_scores(self) -> None:
        card = self._card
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
        card, index = self._card, self.index
        self.bar.y = _TOP + index * LINE_HEIGHT
        if not card.is_on():
            words = "Ⓐ Play\n► Show me"
        elif index < self.due:
            words = "Ⓐ Show me"
        elif card.deal_in_hand and self.session.player.leaving_costs():
            words = "Ⓐ Continue"
        elif len(card.scores) == DEALS:
            words = "Ⓐ Finish\n► Show me"
        else:
            words = f"Ⓐ Play deal {index + 1} of {DEALS}"
        self.message.show("⇅ " * bool(card.scores) + words + "\nⒷ Back")

    def press(self, button: int, at: int) -> Request | None:
        return Open("rounds") if button == B else super().press(button, at)

    def handle(self, button: int) -> Request | None:
        card, player, index = self._card, self.session.player, self.index
        deal, is_due = card.deals[index], card.is_on() and index == self.due
        if button == A and is_due:
            return play_on(player)
        if button == A and not card.is_on():
            return leave(player, f"Deal {deal}", NewGame(SCORED, deal))
        if button in (A, RIGHT) and index < len(card.scores):
            line = read_line(card.number, index)
            return Open("showing", SCORED, deal, line, Open("scorecard", index))
        self.index = (index + down(button)) % (self.due + 1)
        self._point()
        return None
