"""The cards that the player has already seen."""

from solitaire.controls.requests import SHOW_TABLE, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.device.settings import suit_colours
from solitaire.device.size import WIDTH
from solitaire.drawing.paragraph import Paragraph
from solitaire.drawing.stage import Stage
from solitaire.scene import CENTRED, QUIET, spread
from solitaire.screens.headed import Headed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class View(Headed):
    def __init__(
        self,
        session: Session,
        width: int,
        colours: int,
        seen: "tuple[str, Sequence[int], Sequence[int]]",
    ) -> None:
        caption, cards, bright = seen
        super().__init__(session, "Cards turned", caption)
        self.name_way_out()
        if not cards:
            self.group.append(Paragraph("None yet", 0, 58, WIDTH, CENTRED, QUIET))
            return
        pitch = width + 1
        columns = (WIDTH - 2) // pitch
        left, drop = (
            (WIDTH + 1 - columns * pitch) // 2,
            min(29, 70 // max(1, (len(cards) - 1) // columns)),
        )
        xs = bytes([left + at % columns * pitch for at in range(len(cards))])
        ys = bytes([16 + at // columns * drop for at in range(len(cards))])
        piles = [spread(cards, xs, ys, bright)]
        self.group.append(Stage(width, suit_colours(session.settings, colours), piles).group)

    def handle(self, button: int) -> Request | None:
        return SHOW_TABLE if button == A else None
