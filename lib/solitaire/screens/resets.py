"""The two resets, under Statistics. Each asks first."""

from solitaire.controls.leaving import is_lost
from solitaire.controls.requests import RESET_STATISTICS, RESET_TOTAL, Ask, Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, B
from solitaire.screens.chooser import Chooser, whole_list
from solitaire.words import signed


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Reset")
        self.offer(whole_list(["Reset score", "Reset stats"]))

    def describe(self) -> str:
        return "Clear the statistics" if self.rows.chosen else "Put the total back to par"

    def press(self, button: int, at: int) -> Request | None:
        if button == B:
            return Open("statistics")
        if button != A:
            return super().press(button, at)
        player = self.session.player
        if is_lost(self.session):
            question = "End game, and reset " + ("stats?" if self.rows.chosen else "score?")
        elif self.rows.chosen:
            question = "Clear all statistics?"
        else:
            question = f"Reset total score {signed(player.total)}?"
        return Ask(question, RESET_STATISTICS if self.rows.chosen else RESET_TOTAL)
