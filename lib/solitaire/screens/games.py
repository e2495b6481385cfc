"""Switch game: the list, with the chosen game's picture, two lines about it and its record.

Those come from the game's .about file, so that none of its code is loaded.
"""

from engine import const
from engine.games import GAMES
from engine.records import GameRecord
from solitaire.controls.leaving import leave
from solitaire.controls.requests import SHOW_TABLE, NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.device.size import WIDTH
from solitaire.drawing.colours import PANEL
from solitaire.drawing.rows import Rows
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_LEFT, LOUD, PLAIN
from solitaire.screens.chooser import Chooser
from solitaire.screens.miniature import Miniature

_LIST_WIDTH = const(89)
_SHOWN = const(5)  # rows
_MOST_IN_FULL = const(99_999)  # games played: beyond this, the whole record would not fit


def _read_about(kind: int) -> list[bytes]:
    """Two lines of words, then the picture's rows."""
    try:
        with open(f"../games/{GAMES[kind].name}.about", "rb") as file:
            return file.read(400).strip().split(b"\n")
    except OSError:  # a game need not have one
        return [b"", b"", b"27 22 0 0 #"]


def _standing(record: GameRecord) -> str:
    played, won = record.played, record.won
    if not played:
        return "Not played yet"
    share = f"{record.percent_won()}%"
    return "Won " + share if played > _MOST_IN_FULL else f"Won {won} of {played} ({share})"


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Switch game")
        self._picture = Miniature(_LIST_WIDTH + 5, 17)
        self._lines = [
            Text(4, y, WIDTH - 5, 1, FLUSH_LEFT, tone)
            for y, tone in ((79, PLAIN), (89, PLAIN), (103, LOUD))
        ]
        titles = [game.title for game in GAMES]
        rows = Rows(titles, 17, PANEL, min(len(titles), _SHOWN), width=_LIST_WIDTH)
        self.offer(rows, (session.player.kind + 1) % len(GAMES))
        self.group.append(self._picture)
        for line in self._lines:
            self.add(line, line.text)

    def point(self, index: int) -> None:
        super().point(index)
        about = _read_about(index)
        self._picture.show(about[2:])
        for row in range(2):
            self._lines[row].show(about[row].decode().strip())
        self._lines[2].show(_standing(GameRecord(self.session.player, index)))

    def describe(self) -> str:
        in_hand = self.rows.chosen == self.session.player.kind
        return "The game in hand" if in_hand else "Ⓐ Play\nⒷ Back"

    def handle(self, button: int) -> Request | None:
        player, index = self.session.player, self.rows.chosen
        if button == A and index == player.kind:
            return SHOW_TABLE
        if button == A:
            return leave(player, "Switch game", NewGame(index))
        if by := across(button) + down(button):
            self.point((index + by) % len(GAMES))
        return None
