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
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_LEFT, LOUD, PLAIN
from solitaire.screens.about import read_about, standing
from solitaire.screens.headed import Headed
from solitaire.screens.miniature import Miniature
from solitaire.screens.scrolling import ScrollingRows

_LIST_WIDTH = const(89)


class View(Headed):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Switch game")
        self.names = [game.title for game in GAMES]
        self.index = (session.player.kind + 1) % len(GAMES)
        self.rows = ScrollingRows(self.names, 14, _LIST_WIDTH, self.message)
        self.group.append(self.rows.group)
        self.picture = Miniature(_LIST_WIDTH + 5, 17)
        self.group.append(self.picture)
        self.lines = [
            self.add(Text(4, y, WIDTH - 5, 1, FLUSH_LEFT, tone))
            for y, tone in ((79, PLAIN), (89, PLAIN), (103, LOUD))
        ]

    def fill(self) -> None:
        player, index = self.session.player, self.index
        about = read_about(index)
        self.rows.point(index)
        self.picture.show(about[2:])
        for row in range(2):
            self.lines[row].show(about[row].decode().strip())
        self.lines[2].show(standing(GameRecord(player, index)))
        self.message.show("The game in hand" if index == player.kind else "Ⓐ Play\nⒷ Back")

    def handle(self, button: int) -> Request | None:
        player = self.session.player
        if button == A and self.index == player.kind:
            return SHOW_TABLE
        if button == A:
            return leave(player, "Switch game", NewGame(self.index))
        by = across(button) + down(button)
        if by:
            self.index = (self.index + by) % len(GAMES)
            self.fill()
        return None
