"""Deal by number: six digits, like a combination lock."""

from displayio import Group

from solitaire.controls.leaving import leave
from solitaire.controls.requests import NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT
from solitaire.drawing.font import bold_font
from solitaire.drawing.text import Text
from solitaire.scene import CENTRED, LOUD, PLAIN
from solitaire.screens.headed import Headed

_HELP = "◄► Choose a digit\n⇅ Change it"


class View(Headed):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Deal by number", "Ⓐ Deal\nⒷ Back")
        self._help = self.add(Text(0, 82, WIDTH, 2, CENTRED), _HELP)
        self.bar = panel(0, 40, 20, 26, HIGHLIGHT)
        self.group.append(self.bar)
        self.digits = [int(digit) for digit in f"{session.player.game.deal:06}"]
        self.index = len(self.digits) - 1
        enlarged, self._number = Group(scale=2, x=18, y=44), Text(0, 0, 70, font=bold_font())
        enlarged.append(self._number)
        self.group.append(enlarged)
        self._point()

    def handle(self, button: int) -> Request | None:
        player, digits = self.session.player, self.digits
        deal = int(self._number.text.replace(" ", ""))
        if button == A and deal:
            return leave(player, f"Deal {deal}", NewGame(player.kind, deal))
        if button == A:
            self._help.show("Deals start at 1", LOUD)
            self.session.refuse()
            return None
        self._help.show(_HELP, PLAIN)
        self.index = (self.index + across(button)) % len(digits)
        digits[self.index] = (digits[self.index] - down(button)) % 10
        self._point()
        return None

    def _point(self) -> None:
        self.bar.x = 15 + 22 * self.index
        self._number.show(" ".join([str(digit) for digit in self.digits]))
