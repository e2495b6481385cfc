"""The end of a round: a card turns up for each deal as the score mounts, and then the verdict."""

from displayio import Group

from engine import const
from engine.cards import HEARTS, SPADES, card_of, suit
from engine.player import Player
from engine.records import RoundsRecord
from engine.round import DEALS
from solitaire.controls.requests import SHOW_TABLE, Open, Request
from solitaire.controls.session import Session
from solitaire.device.cues import FLICK, WIN
from solitaire.device.keys import A, B
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION, TWO_COLOURS
from solitaire.device.size import WIDTH
from solitaire.device.ticks import elapsed
from solitaire.drawing.colours import ACCENT, SHADE
from solitaire.drawing.font import bold_font
from solitaire.drawing.stage import Stage
from solitaire.drawing.text import Text, ink
from solitaire.scene import CENTRED, LOUD, PLAIN, Pile, spread
from solitaire.screens.headed import Headed
from solitaire.words import signed

_CARD_WIDTH = const(15)
_TURN_MS = const(220)
_NOT_BEGUN = const(-1)


def _verdict(player: Player) -> str:
    """How the round stands towards the player's record."""
    card, record = player.round, RoundsRecord(player)
    if any(card.aided):
        return "Aided, so it sets no record"
    if not card.first_attempt:
        return "Played before, so it sets no record"
    if record.best_round != card.number:
        return "Your best is " + signed(record.best_score)
    return "Your best round!" if record.best_score > 0 else "Your best so far"


class View(Headed):
    def __init__(self, session: Session) -> None:
        self._card = card = session.player.round
        super().__init__(session, f"Round {card.number} finished")
        self._scores, bests = card.scores, card.bests
        # The ace to the nine: a heart where the best was matched.
        self._faces = [
            card_of(at, HEARTS if self._scores[at] == bests[at] else SPADES) for at in range(DEALS)
        ]
        banner, paper = Group(scale=2), ink(SHADE, ACCENT)
        self._sum = Text(0, 7, WIDTH // 2, align=CENTRED, font=bold_font(), paper=paper)
        banner.append(self._sum)
        self.group.append(banner)
        self._lines = [
            self.add(Text(0, y, WIDTH, 1, CENTRED, tone))
            for y, tone in ((77, PLAIN), (88, PLAIN), (102, LOUD))
        ]
        self.motion = True  # until every card is up
        self._began, self._turned = _NOT_BEGUN, 0
        self.stage = Stage(_CARD_WIDTH, TWO_COLOURS, self._piles())
        self.group.append(self.stage.group)
        self._turn_up(0 if self.session.settings[ANIMATION] else DEALS)

    def _piles(self) -> list[Pile]:
        faces, hidden = self._faces, self._faces[self._turned :]
        bright = [face for face in faces if suit(face) == HEARTS] + hidden
        xs, ys = bytes(range(4, WIDTH - 4, _CARD_WIDTH + 2)), bytes((44,)) * DEALS
        return [spread(faces, xs, ys, bright, hidden)]

    def _turn_up(self, count: int) -> None:
        self._turned = count
        self.stage.show(self._piles())
        self._sum.show(signed(sum(self._scores[:count])))
        if count:
            self.session.effects.play(WIN if count == DEALS else FLICK)
        if count == DEALS:
            self.motion = False
            matched = sum([suit(face) == HEARTS for face in self._faces])
            best, marked, verdict = self._lines
            best.show("Best possible " + signed(sum(self._card.bests)))
            marked.show("A perfect round!" if matched == DEALS else f"Best matched: {matched} of 9")
            verdict.show(_verdict(self.session.player))
            self.message.show("Ⓐ Scorecard\nⒷ Play on")

    def update(self, now: int) -> bool:
        if self._began == _NOT_BEGUN:
            self._began = now
        if not self.motion or elapsed(self._began, now) < _TURN_MS:
            return False
        self._began = now
        self._turn_up(self._turned + 1)
        return True

    def next_step_in(self, now: int) -> int:
        return 0 if self.motion else NEVER

    def shown(self) -> None:
        self.stage.sprites.recycle()

    def press(self, button: int, at: int) -> Request | None:
        if self.motion:
            self._turn_up(DEALS)
            return None
        if button == A:
            return Open("scorecard")
        return SHOW_TABLE if button == B else super().press(button, at)
