"""Deal by number: six digits, like a combination lock."""

from solitaire import effects
from solitaire.buttons import DOWN, LEFT, RIGHT, START, UP, A, B
from solitaire.screens.headed import Headed
from solitaire.screens.leaving import leave
from solitaire.sheet import HIGHLIGHT, panel
from solitaire.text import CENTRED, GOLD, WHITE, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App

_HELP = "◄► Choose a digit\n⇅ Change it"


class View(Headed):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Ⓐ Deal\nⒷ Back")
        self.group.append(self.label("Deal by number", 4, 6))
        self._help = self.add(Text(0, 82, 160, 2, CENTRED), _HELP)
        self._bar = panel(0, 40, 20, 26, HIGHLIGHT)
        self.group.append(self._bar)
        self._digits = [int(digit) for digit in f"{app.player.game.deal:06}"]
        self._index = 5
        self.font.load_glyphs("0123456789")
        self._labels = [self.label("0", 18 + 22 * at, 52, 0xFFFFFF, 2) for at in range(6)]
        for label in self._labels:
            self.group.append(label)
        self._show()

    def _show(self) -> None:
        self._bar.x = 15 + 22 * self._index
        for at in range(6):
            self._labels[at].text = str(self._digits[at])

    def press(self, button: int) -> None:
        app = self.app
        deal = int("".join([str(digit) for digit in self._digits]))
        self._help.show(_HELP, WHITE)
        if button == A and deal:
            leave(app, f"Deal {deal}", app.player.kind, deal)
        elif button == A:
            self._help.show("Deals start at 1", GOLD)
            app.effects.play(effects.REFUSAL)
        elif button == B:
            app.open("menu", "Deal by number")
        elif button == START:
            app.to_table()
        elif button in (LEFT, RIGHT):
            self._index = (self._index + (1 if button == RIGHT else -1)) % 6
        elif button in (UP, DOWN):
            self._digits[self._index] = (
                self._digits[self._index] + (1 if button == UP else 9)
            ) % 10
        self._show()
