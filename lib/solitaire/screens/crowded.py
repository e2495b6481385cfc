"""When the save has no room for another move: the player chooses a waiting game to leave."""

from engine import const
from engine.stored import HELD, STARTED
from engine.waiting import StoredGame
from solitaire.controls.requests import SHOW_TABLE, Ask, LeaveWaiting, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, B
from solitaire.device.size import WIDTH
from solitaire.drawing.colours import PANEL
from solitaire.drawing.rows import Rows
from solitaire.screens.chooser import Chooser
from solitaire.screens.headed import prose
from solitaire.words import counted

_LIST_TOP = const(43)
_SHOWN = const(6)  # rows


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "The save is full")
        self.group.append(prose("The games that wait share its room. Choose one to leave."))
        waiting = session.player.waiting
        self._order = sorted(range(len(waiting)), key=lambda index: -len(waiting[index]))
        games = [StoredGame(waiting[index]) for index in self._order]
        labels = [f"{game.label()}: {counted(game.count, 'move')}" for game in games]
        self.offer(Rows(labels, _LIST_TOP, PANEL, min(len(labels), _SHOWN), width=WIDTH - 2))

    def describe(self) -> str:
        return "Ⓐ Leave it\nⒷ Back"

    def press(self, button: int, at: int) -> Request | None:
        if button != A:
            return SHOW_TABLE if button == B else super().press(button, at)
        index = self._order[self.rows.chosen]
        flags = StoredGame(self.session.player.waiting[index]).flags
        cost = "Counts as a loss" if flags & STARTED and not flags & HELD else "At no cost"
        return Ask("Leave it?\n" + cost, LeaveWaiting(index))
