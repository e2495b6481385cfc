"""What every screen is handed: the things that outlast it, and a tray for each direction."""

from engine.player import Player
from solitaire.controls.plan import Plan
from solitaire.device.cues import REFUSAL
from solitaire.device.settings import DEFAULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request
    from solitaire.device.cues import Cue


class Session:
    player: Player  # from the save, once start-up has read it

    def __init__(self) -> None:
        self.settings = bytearray(DEFAULTS)
        self.forget_game()
        self.menu_item = 0  # where the menu opens next
        self.shows_readout = False  # until power-off
        # For the table to show.
        self.news = ""
        self.news_presses = 0
        self.battery_low = False
        # For the loop to act on.
        self.cue: Cue | None = None
        self.request: Request | None = None  # one that no press made
        self.repeats = True  # whether the last press may repeat while it is held
        self.changed = False  # other than by a press

    def forget_game(self) -> None:
        self.plan = Plan()
        self.bookmark: tuple[int, int] | None = None  # the cursor, when the menu was last opened
        self.ended = False  # won, or at a dead end
        self.ending_choice = 0  # so that a stopped search leaves it on Go back
        self.offers_finish = True  # until the player declines
        self.redone = -1  # how many moves there were after the last Redo

    def tell(self, news: str, presses: int = 1) -> None:
        """Put a few words in place of the table's keys, for some presses."""
        self.news, self.news_presses = news, presses

    def refuse(self) -> None:
        self.cue = REFUSAL
        self.repeats = False
