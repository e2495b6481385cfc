"""The table: shows what the controls have decided.

Under the menu, a search or a lost game's result its cards are only a picture: the sprites stay, but
not the code that moves them. Under a search the controls and the game's layout go too.
"""

from displayio import Group

from solitaire.controls.prompt import Prompt
from solitaire.controls.requests import DEAL_OUT, SHOW_RESULT, Request
from solitaire.controls.session import Session
from solitaire.controls.states import CHOOSING, ENDED, THINKING
from solitaire.device.power import NEVER
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bitmaps import empty
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.drawing.text import BAR_HEIGHT, INKS, Text
from solitaire.scene import CENTRED, LOUD, PLAIN
from solitaire.screens.screen import Screen
from solitaire.words import GRADES, UNGRADED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls
    from solitaire.controls.layout import Layout
    from solitaire.controls.thinking import Thinker
    from solitaire.drawing.motion import Motion
    from solitaire.screens.cards import Cards


class View(Screen):
    MOVES_CARDS = True

    layout: "Layout"
    controls: "Controls"
    thinker: "Thinker | None" = None  # in place of those two

    def __init__(self, session: Session, layout: "Layout") -> None:
        super().__init__(session)
        self.lay_felt(layout.BOX)
        self.prompt = Prompt(session.news)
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
        # Made now, since beside the cards a worn heap may have no piece as large.
        self.menu_note = Text(0, HEIGHT - BAR_HEIGHT, WIDTH, align=CENTRED, paper=INKS[PLAIN])
        self.cards: Cards | None = None
        self.picture = Group()  # the cards' sprites, and then their frames
        self.group.insert(1 if layout.BOX_IN_FRONT else len(self.group), self.picture)

    @property
    def motion(self) -> "Motion | None":
        return self.cards.motion if self.cards else None

    def take_controls(self, controls: "Controls") -> None:
        self.controls, self.layout = controls, controls.layout

    def leave_controls(self) -> None:
        self.controls = self.layout = None  # type: ignore[assignment]

    def lay_cards(self, cards: "type[Cards]") -> None:
        self.cards = cards(self)
        self.prompt.fresh = True
        self.show_figures()

    def leave_picture(self) -> None:
        """Bring the cards to rest, and let go of all but their sprites."""
        if self.cards:
            self.cards.rest()
            self.cards = None
            self.picture.pop()  # the frames

    def clear_picture(self) -> None:
        """To make room for laying the cards again."""
        empty(self.picture)

    def press(self, button: int, at: int) -> Request | None:
        if self.cards and self.cards.motion:
            self.cards.land()
        return (self.thinker or self.controls).press(button, at)

    def obey(self, request: Request) -> Request | None:
        cards = self.cards
        if cards and (cards.piles is not self.controls.piles or self.controls.ended):
            cards.land()
        if not cards or request is not DEAL_OUT:
            return self.controls.obey(request)
        cards.deal()
        self.keys.show(self.prompt.keys)
        return None

    def update(self, now: int) -> bool:
        controls, is_low, cards = self.controls, self.session.power.low, self.cards
        if not cards:  # only a search has anything to say
            if is_news := self.prompt.fresh and self.thinking():
                self.show_prompt()
            return is_news
        if cards.move(now):
            return True
        if controls.state == CHOOSING:
            self.prompt.show_news()
        if is_low != bool(self._battery.text):
            self._battery.show("▂" if is_low else "")
        elif not self.prompt.fresh and cards.piles is controls.piles:
            return False
        cards.rest()
        return True

    def next_step_in(self, now: int) -> int:
        return NEVER if self.session.power.low == bool(self._battery.text) else 0

    def wish(self) -> Request | None:
        """For the mode that its state calls for."""
        if self.thinker:
            return self.thinker.then
        if self.controls.state == CHOOSING:
            return None
        if self.thinking():
            return self.controls.wish
        return SHOW_RESULT if self.ended() else None

    def ended(self) -> bool:
        return not self.thinker and self.controls.state == ENDED and not self.motion

    def is_at_rest(self) -> bool:
        return not self.thinker and self.controls.state == CHOOSING and not self.motion

    def thinking(self) -> bool:
        return bool(self.thinker) or self.controls.state == THINKING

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

    def show_figures(self) -> None:
        for text, words in zip(self.figures, self.layout.figures() + (self._label,)):  # noqa: B905
            if words != text.text:
                text.show(words)

    def show_prompt(self) -> None:
        prompt = self.prompt
        prompt.fresh = False
        self.message.show(prompt.words, LOUD if prompt.loud else PLAIN)
        self.keys.show(prompt.keys)
        label, (_, right, _) = self.figures[-1], self.keys.inked
        if label.y == self.keys.y:  # it shares their row, and makes way
            label.show(self._label if self.keys.x + right < label.x else "")
