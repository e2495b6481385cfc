"""A table's cards as sprites, with their frames and any animation."""

from displayio import Group

from engine import const
from solitaire.device.settings import suit_colours
from solitaire.device.ticks import elapsed
from solitaire.drawing.frames import Frames
from solitaire.drawing.motion import Deal, Motion, Slide
from solitaire.drawing.stage import Stage
from solitaire.scene import Pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.layout import Layout

_NOT_BEGUN = const(-1)


class Cards:
    def __init__(
        self, group: Group, layout: "Layout", piles: list[Pile], settings: bytearray
    ) -> None:
        colours = suit_colours(settings, layout.COLOURS)
        self.frames = Frames(layout.CARD_WIDTH)
        self.stage = Stage(layout.CARD_WIDTH, colours, piles, layout.position.faces)
        group.append(self.stage.group)
        group.append(self.frames.group)
        self.piles = piles  # those that the stage shows, or is moving towards
        self.motion: Motion | None = None
        self._began = _NOT_BEGUN

    def deal(self, stock: int) -> None:
        self.motion = Deal(self.stage, stock)

    def slide(self, piles: list[Pile]) -> None:
        self.piles, self.motion = piles, Slide(self.stage, piles)

    def animate(self, now: int) -> bool:
        """Draw the motion's next frame. False once it is over."""
        assert self.motion
        if self._began == _NOT_BEGUN:
            self._began = now
        return self.motion.frame(elapsed(self._began, now))

    def land(self, piles: list[Pile]) -> None:
        """Drop any animation, and draw those."""
        if self.motion:
            self.motion.close()
        self.piles, self.motion, self._began = piles, None, _NOT_BEGUN
        self.stage.show(piles)
