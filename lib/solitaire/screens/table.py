"""The table: shows what the controls have decided."""

from displayio import Group

from engine import const
from solitaire.controls.controls import CHOOSING, ENDED, MOVING, THINKING, Controls
from solitaire.controls.layout import Layout
from solitaire.controls.requests import DEAL_OUT, SHOW_MENU, Request
from solitaire.controls.session import Session
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION, suit_colours
from solitaire.device.ticks import elapsed
from solitaire.drawing.bitmaps import empty
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.drawing.frames import Frames
from solitaire.drawing.motion import Deal, Motion, Slide
from solitaire.drawing.stage import Stage
from solitaire.drawing.text import Text
from solitaire.scene import LOUD, PLAIN
from solitaire.screens.screen import Screen
from solitaire.words import GRADES, UNGRADED

_NOT_BEGUN = const(-1)


class View(Screen):
    MOVES_CARDS = True

    def __init__(self, session: Session, layout: Layout) -> None:
        super().__init__(session)
        self.lay_felt(layout.BOX)
        self.layout = layout
        self.controls = Controls(session, layout)
        self._box = Group()
        self.group.append(self._box)
        self._lay_box()
        self._battery = self.add(Text(*layout.BATTERY_AT, width=12))
        self.figures = [self.add(Text(*figure)) for figure in layout.FIGURES]
        number = f"#{session.player.game.deal} "
        grade = "" if session.grade == UNGRADED else GRADES[session.grade or 0]
        for label in (number + grade, number[1:] + grade, number + grade[:1]):
            self._label = label.strip()
            if FONT.measure(self._label.encode()) <= layout.DEAL_LABEL.width:
                break
        self.figures.append(self.add(Text(*layout.DEAL_LABEL)))
        self.motion: Motion | None = None
        self._began = _NOT_BEGUN
        self._lay_cards()

    def _lay_box(self) -> None:
        layout = self.layout
        x, y, width, height = layout.BOX
        y += height - LINE_HEIGHT * layout.KEY_ROWS
        rows = layout.MESSAGE_ROWS
        self.message = Text(x + 2, y - LINE_HEIGHT * rows, width - 2, rows)
        self.keys = Text(x + 2, y, width - 2, layout.KEY_ROWS)
        self._box.append(self.message)
        self._box.append(self.keys)

    def cover(self, top: int) -> None:
        """Free what the menu hides, to make room for it. The next request brings that back."""
        if len(self._box):
            self._land()
            self._prompt()
            empty(self._box)
            self.message = self.keys = None  # type: ignore[assignment]
        self.stage.clear_below(top)

    def _uncover(self) -> None:
        self._lay_box()
        self.controls.prompt.fresh = True
        for index, pile in enumerate(self.stage.piles):
            self.stage.draw(index, pile)

    def _lay_cards(self) -> None:
        layout = self.layout
        self._piles = self.controls.piles  # those that the stage shows, or is moving towards
        colours = suit_colours(self.session.settings, layout.COLOURS)
        self.frames = Frames(layout.CARD_WIDTH)
        self.stage = Stage(layout.CARD_WIDTH, colours, self._piles, layout.position.faces)
        depth = 1 if layout.BOX_IN_FRONT else len(self.group)
        self.group.insert(depth, self.frames.group)
        self.group.insert(depth, self.stage.group)
        self._land()

    def press(self, button: int, at: int) -> Request | None:
        if self.motion:
            self._land()
        return self.controls.press(button, at)

    def obey(self, request: Request) -> Request | None:
        if not len(self._box) and request is not SHOW_MENU:
            self._uncover()
        if self._piles is not self.controls.piles or self.controls.ended:
            self._land()
        if request is not DEAL_OUT:
            return self.controls.obey(request)
        if self.session.settings[ANIMATION]:
            self.motion = Deal(self.stage, self.layout.STOCK)
            self.keys.show(self.controls.prompt.keys)
        return None

    def update(self, now: int) -> bool:
        controls, session = self.controls, self.session
        if not self.motion and controls.state == MOVING:
            self._follow_move()
            if not self.motion:
                return True
        if self.motion:
            if self._began == _NOT_BEGUN:
                self._began = now
            if not self.motion.frame(elapsed(self._began, now)):
                self._land(controls.state != MOVING)  # a move's figures come with its words
            return True
        # A rewind can outrun what a frame can draw.
        behind = controls.state == THINKING and self._piles is not controls.piles
        if behind and self.stage.show_one(controls.piles):
            return True
        if controls.state == CHOOSING:
            controls.prompt.show_news()
        if session.power.low != bool(self._battery.text):
            self._battery.show("▂" if session.power.low else "")
        elif not controls.prompt.fresh and self._piles is controls.piles:
            return False
        if self._piles is not controls.piles:
            self._land()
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
        self.stage.sprites.recycle()

    def _follow_move(self) -> None:
        """Show a move that has been made; once it is shown, let the controls go on."""
        controls, animated = self.controls, self.session.settings[ANIMATION]
        if self._piles is controls.piles:
            self.show_figures()
            controls.advance()
        if controls.state != MOVING:
            if self._piles is not controls.piles:  # the cursor has opened a fold
                self._land()
            self._prompt()
            return
        self.frames.outline(self._piles)
        self._piles = controls.piles
        if animated:
            self.motion = Slide(self.stage, self._piles)
        else:
            self.stage.show(self._piles)

    def _land(self, figures: bool = True) -> None:
        """Drop any animation, and draw the position."""
        if self.motion:
            self.motion.close()
        self.motion, self._began = None, _NOT_BEGUN
        self._piles = self.controls.piles
        self.stage.show(self._piles)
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
        self.frames.outline(self._piles, prompt.spot, prompt.target)
