"""What every screen is handed: the things that outlast it."""

from engine.player import Player
from solitaire.controls.plan import Plan
from solitaire.device.cues import REFUSAL
from solitaire.words import WORDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solitaire.controls.stall import Stall
    from solitaire.device.buttons import Buttons
    from solitaire.device.effects import Effects
    from solitaire.device.power import Power


class News:
    """A few words that stand in place of the table's keys, for some presses."""

    words = ""
    _presses = 0

    def tell(self, words: str, presses: int = 1) -> None:
        self.words, self._presses = words, presses

    def count_press(self) -> None:
        self._presses -= 1
        if self._presses <= 0:
            self.words = ""


class Bookmark:
    """Where the player was, for when the table and its menu are made again after another mode."""

    def __init__(self, index: int, choice: int, offer: list[int], item: str) -> None:
        self.index = index  # the cursor's
        self.choice = choice
        self.offer = offer
        self.item = item  # the menu's, by its label


class Session:
    player: Player  # from the save, once start-up has read it
    grade: int | None = None  # of the deal in hand, as books.grade_of gives it
    plan: Plan  # that hints are following
    best: Plan  # of a round's deal: the line to its best score
    stall: "Stall | None"  # while the game is known to be going nowhere
    bookmark: Bookmark | None  # it holds for one position, so any move or undo ends it
    just_redone: bool
    result_choice: str  # so that a stopped search leaves the result on Go back
    readout: "Any" = None  # while that setting is on; its code lasts as long as it does
    wording = WORDING
    is_quitting = False
    home = ""  # the program's folder, if a launcher started it from one

    def __init__(
        self, settings: bytearray, buttons: "Buttons", effects: "Effects", power: "Power"
    ) -> None:
        self.settings = settings
        self.buttons = buttons
        self.effects = effects
        self.power = power
        self.news = News()
        self.forget_game()

    def forget_game(self) -> None:
        self.plan = self.best = Plan()
        self.stall, self.bookmark = None, None
        self.just_redone, self.result_choice = False, ""

    def undo(self, count: int) -> None:
        self.player.game.undo(count)
        self.just_redone, self.result_choice, self.bookmark = False, "", None

    def refuse(self) -> None:
        self.effects.play(REFUSAL)
        self.buttons.stop_repeating()
