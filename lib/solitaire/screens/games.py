"""The games, with the chosen one's picture, two lines about it, how far it has got and its record.

The picture and the lines come from the game's .about file, so that none of its code is loaded.
At the first ever start this comes before anything else, and leads to that game's buttons.
"""

from engine import const
from engine.games import GAMES, by_kin
from engine.records import GameRecord
from engine.stored import GIVEN_UP, HELD, PROVED_DEAD, STARTED
from engine.waiting import StoredGame, waiting_game
from solitaire.controls.leaving import leave
from solitaire.controls.requests import SHOW_TABLE, Open, Request, Switch
from solitaire.controls.session import Session
from solitaire.device.keys import START, A, B, across, down
from solitaire.device.settings import WELCOMED
from solitaire.device.size import WIDTH
from solitaire.drawing.colours import ACCENT, PANEL
from solitaire.drawing.rows import Rows
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_LEFT, LOUD, PLAIN, QUIET
from solitaire.screens.chooser import Chooser
from solitaire.screens.miniature import Miniature
from solitaire.words import counted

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


def _progress(stored: StoredGame) -> str:
    if stored.flags & HELD:
        return "Waits for its files"
    state = "Ended" if stored.flags & (GIVEN_UP + PROVED_DEAD) else "Waits"
    return f"{state}: {counted(stored.count, 'move')}, {stored.left} left"


class View(Chooser):
    def __init__(self, session: Session) -> None:
        player, self.welcoming = session.player, not session.settings[WELCOMED]
        super().__init__(session, "Choose a game" if self.welcoming else "Switch game")
        self._picture = Miniature(_LIST_WIDTH + 5, 17)
        self._lines = [
            Text(4, y, WIDTH - 5, 1, FLUSH_LEFT, tone)
            for y, tone in ((75, PLAIN), (85, PLAIN), (96, QUIET), (106, LOUD))
        ]
        self._kinds = kinds = by_kin()
        under_way = [kind for kind in kinds if self._under_way(kind)]
        titles = [GAMES[kind].title for kind in kinds]
        marked = [GAMES[kind].title for kind in under_way]
        rows = Rows(titles, 17, PANEL, min(len(titles), _SHOWN), 1, _LIST_WIDTH, marked, ACCENT)
        last = StoredGame(player.waiting[0]).kind if player.waiting else None
        after = (kinds.index(player.kind) + (not self.welcoming)) % len(kinds)
        self.offer(rows, kinds.index(last) if last in under_way else after)
        self.group.append(self._picture)
        for line in self._lines:
            self.add(line, line.text)

    def _under_way(self, kind: int) -> StoredGame | None:
        stored = waiting_game(self.session.player, kind)
        return stored if stored and stored.flags & STARTED else None

    def point(self, index: int) -> None:
        super().point(index)
        kind, player = self._kinds[index], self.session.player
        about, stored = _read_about(kind), self._under_way(kind)
        self._picture.show(about[2:])
        first, second, record, progress = self._lines
        first.show(about[0].decode().strip())
        second.show(about[1].decode().strip())
        if not self.welcoming:
            figures = GameRecord(player, kind)
            is_begun = stored or kind == player.kind
            record.show("" if is_begun and not figures.played else _standing(figures))
            in_hand = "The game in hand" if kind == player.kind else ""
            progress.show(_progress(stored) if stored else in_hand)

    def describe(self) -> str:
        if self.welcoming:
            return "⇅ Choose\nⒶ Play"
        kind = self._kinds[self.rows.chosen]
        goes_on = kind == self.session.player.kind or self._under_way(kind)
        return "Ⓐ Play on\nⒷ Back" if goes_on else "Ⓐ Play\nⒷ Back"

    def press(self, button: int, at: int) -> Request | None:
        if self.welcoming and button in (A, B, START):
            return Switch(self._kinds[self.rows.chosen], then=Open("rules"))
        return super().press(button, at)

    def handle(self, button: int) -> Request | None:
        player, kind = self.session.player, self._kinds[self.rows.chosen]
        if button == A:
            stored = waiting_game(player, kind)
            if stored and stored.flags & HELD:
                return Open("held", kind)
            return SHOW_TABLE if kind == player.kind else leave(player, "Switch game", Switch(kind))
        if by := across(button) + down(button):
            self.point((self.rows.chosen + by) % len(GAMES))
        return None
