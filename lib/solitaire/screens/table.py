"""The table: shows what the controls have decided.

Under the menu, a search or a lost game's result its cards are only a picture: the sprites stay, but
not the code that moves them.
"""

from displayio import Group

from solitaire.controls.controls import CHOOSING, ENDED, MOVING, THINKING, Controls
from solitaire.controls.layout import Layout
from solitaire.controls.requests import DEAL_OUT, Request
from solitaire.controls.session import Session
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION
from solitaire.drawing.bitmaps import empty
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.drawing.text import Text
from solitaire.scene import LOUD, PLAIN
from solitaire.screens.screen import Screen
from solitaire.words import GRADES, UNGRADED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.drawing.motion import Motion
    from solitaire.screens.cards import Cards


class View(Screen):
    MOVES_CARDS = True

    def __init__(self, session: Session, layout: Layout) -> None:
        super().__init__(session)
        self.lay_felt(layout.BOX)
        self.layout = layout
        self.controls = Controls(session, layout)
        x, y, width, height = layout.BOX
        y += height - LINE_HEIGHT * layout.KEY_ROWS
        rows = layout.MESSAGE_ROWS
        self.message = self.add(Text(x + 2, y - LINE_HEIGHT * rows, width - 2, rows))
        self.keys = self.add(Text(x + 2, y, width - 2, layout.KEY_ROWS))
        self._battery = self.add(Text(*layout.BATTERY_AT, width=12))
        self.figures = [self.add(Text(*figure)) for figure in layout.FIGURES]
        number = f"#{session.player.game.deal} "
        grade = "" if session.grade == UNGRADED else GRADES[session.grade or 0]
        for label in (number + grade, number[1:] + grade, number + grade[:1]):
            self._label = label.strip()
            if FONT.measure(self._label.encode()) <= layout.DEAL_LABEL.width:
                break
        self.figures.append(self.add(Text(*layout.DEAL_LABEL)))
        self.cards: Cards | None = None
        self.picture = Group()  # the cards' sprites, and then their frames
        self.group.insert(1 if layout.BOX_IN_FRONT else len(self.group), self.picture)

    @property
    def motion(self) -> "Motion | None":
        return self.cards.motion if self.cards else None

    def lay_cards(self, cards: "type[Cards]") -> None:
        self.cards = cards(self.picture, self.layout, self.controls.piles, self.session.settings)
        self.controls.prompt.fresh = True
        self.show_figures()

    def leave_picture(self) -> None:
        """Bring the cards to rest, and let go of all but their sprites."""
        if self.cards:
            self.land()
            self._prompt()
            self.cards = None

    def clear_picture(self) -> None:
        """To make room for laying the cards again."""
        empty(self.picture)

    def press(self, button: int, at: int) -> Request | None:
        if self.motion:
            self.land()
        return self.controls.press(button, at)

    def obey(self, request: Request) -> Request | None:
        cards = self.cards
        if cards and (cards.piles is not self.controls.piles or self.controls.ended):
            self.land()
        if request is not DEAL_OUT:
            return self.controls.obey(request)
        if cards and self.session.settings[ANIMATION]:
            cards.deal(self.layout.STOCK)
            self.keys.show(self.controls.prompt.keys)
        return None

    def update(self, now: int) -> bool:
        controls, session, cards = self.controls, self.session, self.cards
        if not cards:  # a search tells how far it has got
            is_news = controls.prompt.fresh and controls.state == THINKING
            if is_news:
                self._prompt()
            return is_news
        if not cards.motion and controls.state == MOVING:
            self._follow_move(cards)
            if not cards.motion:
                return True
        if cards.motion:
            if not cards.animate(now):
                self.land(controls.state != MOVING)  # a move's figures come with its words
            return True
        if controls.state == CHOOSING:
            controls.prompt.show_news()
        if session.power.low != bool(self._battery.text):
            self._battery.show("▂" if session.power.low else "")
        elif not controls.prompt.fresh and cards.piles is controls.piles:
            return False
        if cards.piles is not controls.piles:
            self.land()
        self._prompt()
        return True

    def next_step_in(self, now: int) -> int:
        return NEVER if self.session.power.low == bool(self._battery.text) else 0

    def ended(self) -> bool:
        return self.controls.state == ENDED and not self.motion

    def thinking(self) -> bool:
        return self.controls.state == THINKING

    def make_way(self, top: int) -> None:
        """Clear the words that a result would cut through. The next request undoes this."""
        self.show_figures()
        for text in self.figures + [self.message]:
            if text is self.message or text.y + text.inked[2] > top:
                text.show("")
        self.controls.preview()

    def shown(self) -> None:
        if self.cards:
            self.cards.stage.sprites.recycle()

    def _follow_move(self, cards: "Cards") -> None:
        """Show a move that has been made; once it is shown, let the controls go on."""
        controls = self.controls
        if cards.piles is controls.piles:
            self.show_figures()
            controls.advance()
        if controls.state != MOVING:
            if cards.piles is not controls.piles:  # the cursor has opened a fold
                self.land()
            self._prompt()
            return
        cards.frames.outline(cards.piles)
        if self.session.settings[ANIMATION]:
            cards.slide(controls.piles)
        else:
            cards.land(controls.piles)

    def land(self, figures: bool = True) -> None:
        """Drop any animation, and draw the position."""
        assert self.cards
        self.cards.land(self.controls.piles)
        if figures:
            self.show_figures()

    def show_figures(self) -> None:
        for text, words in zip(self.figures, self.layout.figures() + (self._label,)):  # noqa: B905
            if words != text.text:
                text.show(words)

    def _prompt(self) -> None:
        prompt = self.controls.prompt
        prompt.fresh = False
        self.message.show(prompt.words, LOUD if prompt.loud else PLAIN)
        self.keys.show(prompt.keys)
        label, (_, right, _) = self.figures[-1], self.keys.inked
        if label.y == self.keys.y:  # it shares their row, and makes way
            label.show(self._label if self.keys.x + right < label.x else "")
        if self.cards:
            self.cards.frames.outline(self.cards.piles, prompt.spot, prompt.target)
        elif len(self.picture) > 1:  # a search has no cursor
            self.picture.pop()
