"""Deal by number: six digits, like a combination lock."""

from adafruit_display_text.label import Label

from solitaire.controls.leaving import leave
from solitaire.controls.requests import NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT
from solitaire.drawing.text import Text
from solitaire.scene import CENTRED, LOUD, PLAIN
from solitaire.screens.fonts import load_font
from solitaire.screens.headed import Headed

_HELP = "◄► Choose a digit\n⇅ Change it"


class View(Headed):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Deal by number", "Ⓐ Deal\nⒷ Back")
        self._help = self.add(Text(0, 82, WIDTH, 2, CENTRED), _HELP)
        self._bar = panel(0, 40, 20, 26, HIGHLIGHT)
        self.group.append(self._bar)
        self._digits = [int(digit) for digit in f"{session.player.game.deal:06}"]
        self.index = 5

    def fill(self) -> None:
        font = load_font("bold", "0123456789 ")
        self._label = Label(font, text=self._spaced(), x=18, y=52, scale=2)
        self.group.append(self._label)
        self._bar.x = 15 + 22 * self.index

    def _spaced(self) -> str:
        return " ".join([str(digit) for digit in self._digits])

    def handle(self, button: int) -> Request | None:
        player, digits = self.session.player, self._digits
        deal = int(self._spaced().replace(" ", ""))
        if button == A and deal:
            return leave(player, f"Deal {deal}", NewGame(player.kind, deal))
        if button == A:
            self._help.show("Deals start at 1", LOUD)
            self.session.refuse()
            return None
        self._help.show(_HELP, PLAIN)
        self.index = index = (self.index + across(button)) % 6
        self._bar.x = 15 + 22 * index
        if down(button):
            digits[index] = (digits[index] - down(button)) % 10
            self._label.text = self._spaced()
        return None
