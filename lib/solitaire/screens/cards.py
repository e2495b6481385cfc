"""A table's cards in play: their sprites and frames follow the controls, with any animation."""

from engine import const
from solitaire.device.settings import ANIMATION, suit_colours
from solitaire.device.ticks import elapsed
from solitaire.drawing.frames import Frames
from solitaire.drawing.motion import Deal, Motion, Slide
from solitaire.drawing.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from displayio import Group

    from solitaire.controls.controls import Controls
    from solitaire.controls.layout import Layout
    from solitaire.controls.session import Session

    class Table(Protocol):
        session: Session
        layout: Layout
        controls: Controls
        picture: Group

        def show_figures(self) -> None: ...
        def show_prompt(self) -> None: ...


_NOT_BEGUN = const(-1)


class Cards:
    def __init__(self, table: "Table") -> None:
        self._table, self._settings, layout = table, table.session.settings, table.layout
        self.piles = table.controls.piles  # those that the stage shows, or is moving towards
        colours = suit_colours(self._settings, layout.COLOURS)
        self.frames = Frames(layout.CARD_WIDTH)
        self.stage = Stage(layout.CARD_WIDTH, colours, self.piles, layout.position.faces)
        table.picture.append(self.stage.group)
        table.picture.append(self.frames.group)
        self.motion: Motion | None = None
        self._began = _NOT_BEGUN

    def deal(self) -> None:
        if self._settings[ANIMATION]:
            self.motion = Deal(self.stage, self._table.layout.STOCK)

    def move(self, now: int) -> bool:
        """Draw the next frame of a move or the deal. False if there is neither."""
        controls = self._table.controls
        if not self.motion:
            if not controls.is_moving():
                return False
            self._follow_move()
        if self.motion:
            if self._began == _NOT_BEGUN:
                self._began = now
            if not self.motion.frame(elapsed(self._began, now)):
                self.land(not controls.is_moving())  # a move's figures come with its words
        return True

    def _follow_move(self) -> None:
        """Show a move that has been made; once it is shown, let the controls go on."""
        table, controls = self._table, self._table.controls
        if self.piles is controls.piles:
            table.show_figures()
            controls.advance()
        if not controls.is_moving():
            self.rest()
            return
        self.frames.outline(self.piles)
        self.piles = controls.piles
        if self._settings[ANIMATION]:
            self.motion = Slide(self.stage, self.piles)
        else:
            self.stage.show(self.piles)

    def land(self, figures: bool = True) -> None:
        """Drop any animation, and draw the position."""
        if self.motion:
            self.motion.close()
        self.piles, self.motion, self._began = self._table.controls.piles, None, _NOT_BEGUN
        self.stage.show(self.piles)
        if figures:
            self._table.show_figures()

    def rest(self) -> None:
        """Show the position, and what the buttons will do in it."""
        table, prompt = self._table, self._table.controls.prompt
        if self.motion or self.piles is not table.controls.piles:
            self.land()
        table.show_prompt()
        self.frames.outline(self.piles, prompt.spot, prompt.target)
