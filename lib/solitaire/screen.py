"""What the app expects of whatever is showing."""

from displayio import Group

from solitaire.sheet import FELT, SHADE, panel
from solitaire.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.app import App


class Screen:
    """Green felt with a dark box for a message."""

    NEEDS_TABLE = False
    IS_NOTICE = False  # something is amiss, so nothing is saved while it shows
    message: Text

    def __init__(self, app: "App", box: tuple[int, int, int, int]) -> None:
        self.app = app
        self.task: Iterator[None] | None = None  # advanced once a step, until a press cuts it short
        self.group = Group()
        self.group.append(panel(0, 0, 160, 128, FELT))
        x, y, width, height = box
        self.group.append(panel(x, y, width, height, SHADE))

    def add(self, text: Text, words: str = "") -> Text:
        self.group.append(text)
        text.show(words)
        return text

    def fill(self) -> None:
        """Finish drawing, a step after __init__ and higher up the board's small stack."""

    def press(self, button: int) -> None:
        raise NotImplementedError

    def idle(self) -> bool:
        """Called when nothing else is happening. True if it changed what is drawn."""
        return False
