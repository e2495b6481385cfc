"""What the loop expects of whatever is showing."""

from displayio import Group

from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.power import NEVER
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import FELT, SHADE
from solitaire.drawing.text import Text

TYPE_CHECKING = False


class Screen:
    IS_NOTICE = False  # something is amiss, so nothing is saved while it shows
    MOVES_CARDS = False  # so a double tap is guarded against for longer

    def __init__(self, session: Session) -> None:
        self.session = session
        self.group = Group()

    def lay_felt(self, box: tuple[int, int, int, int]) -> None:
        """Green all over, with a dark box."""
        self.group.append(panel(0, 0, WIDTH, HEIGHT, FELT))
        x, y, width, height = box
        self.group.append(panel(x, y, width, height, SHADE))

    def add(self, text: Text, words: str = "") -> Text:
        self.group.append(text)
        text.show(words)
        return text

    if TYPE_CHECKING:

        def press(self, button: int, at: int) -> Request | None: ...

    def update(self, now: int) -> bool:
        """Called in every step, after any press. True if it changed what is drawn."""
        return False

    def next_step_in(self, now: int) -> int:
        """Milliseconds until `update`, which has just changed nothing, may have more to do.

        A screen with an `update` of its own is stepped until it says here that it can wait.
        """
        return NEVER if type(self).update is Screen.update else 0

    def shown(self) -> None:
        """Called once a change has been sent to the display."""
