"""Show me: plays a deal's win on a table of its own, so that the game in hand is not touched."""

from engine import const
from engine.game import Game
from engine.player import Player
from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.keys import LEFT, RIGHT, SELECT, START, A, B
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION, suit_colours
from solitaire.device.ticks import elapsed
from solitaire.drawing.font import LINE_HEIGHT
from solitaire.drawing.frames import Frames
from solitaire.drawing.motion import Slide
from solitaire.drawing.stage import Stage
from solitaire.drawing.text import Text
from solitaire.scene import LOUD, NOWHERE
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Line, Position
    from engine.solvers.search import Search
    from solitaire.controls.layout import Layout

    Parts = tuple[type[Position], type[Layout], type[Search] | None]

_MOVE_MS = const(900)  # that a move is previewed for
_TURN_MS = const(350)


class View(Screen):
    def __init__(
        self, session: Session, kind: int, deal: int, line: "Line", then: Request, parts: "Parts"
    ) -> None:
        """Without a line, the solver finds the one that put the deal in its book."""
        super().__init__(session)
        rules, table, solver = parts
        self.game, self._line, self._then = Game(rules, deal), line, then
        self.layout = layout = table(Player(kind, self.game))
        self.lay_felt(layout.BOX)
        x, y, width, height = layout.BOX
        y, rows = y + height - LINE_HEIGHT * layout.KEY_ROWS, layout.MESSAGE_ROWS
        self.message = self.add(Text(x + 2, y - LINE_HEIGHT * rows, width - 2, rows, tone=LOUD))
        self.keys = self.add(Text(x + 2, y, width - 2, layout.KEY_ROWS))
        self.search = self._search(solver) if solver else None
        self.motion: Slide | None = None
        self.playing = self._fresh = True
        self._since = self._wait = 0
        colours = suit_colours(self.session.settings, layout.COLOURS)
        self.frames = Frames(layout.CARD_WIDTH)
        self.stage = Stage(layout.CARD_WIDTH, colours, layout.piles(), layout.position.faces)
        depth = 1 if layout.BOX_IN_FRONT else len(self.group)
        self.group.insert(depth, self.frames.group)
        self.group.insert(depth, self.stage.group)
        self.message.show("Finding the win")
        self.keys.show("Ⓑ Stop")

    def _search(self, solver: "type[Search]") -> "Iterator[None]":
        search = solver(self.game)
        yield from search.prove(search.HINT_LIMIT)
        self._line = search.line

    def press(self, button: int, at: int) -> Request | None:
        if button in (B, START):
            return self._then
        if not self.search:
            self._land()
            self.playing = button == A and not self.playing
            if button == RIGHT:
                self._make()
            elif button in (LEFT, SELECT):
                self._go_back(1)
            elif self.playing and self.game.position.won():
                self._go_back(len(self._line))
        return None

    def _go_back(self, count: int) -> None:
        """Unlike an undo, even from the win."""
        game = self.game
        game.position.rewind(list(game.moves[-count:]))
        game.moves = game.moves[:-count]

    def update(self, now: int) -> bool:
        if self.search:
            for _ in self.search:
                return False
            self.search = None
        if self.motion:
            if not self.motion.frame(elapsed(self._since, now)):
                self._land()
        elif self._fresh:
            self._preview()
            self._since = now
        elif self.playing and elapsed(self._since, now) >= self._wait:
            self.session.power.wake(now)  # the player is watching, not away
            self._make()
            self._since = now
        else:
            return False
        return True

    def next_step_in(self, now: int) -> int:
        if self.search:
            return 0
        return self._wait - elapsed(self._since, now) if self.playing else NEVER

    def shown(self) -> None:
        self.stage.sprites.recycle()

    def _make(self) -> None:
        for move in self._line[len(self.game.moves) :][:1]:
            self.game.play(move)
            if self.session.settings[ANIMATION] and self.playing:
                self.frames.outline(self.stage.piles)
                self.motion = Slide(self.stage, self.layout.piles())
        self._fresh = True

    def _land(self) -> None:
        if self.motion:
            self.motion.close()
        self.motion, self._fresh = None, True

    def _preview(self) -> None:
        """Draw the position, and outline the move that comes next."""
        layout, made = self.layout, len(self.game.moves)
        spot = target = NOWHERE
        words, self._wait = "That wins" if made else "No win was found", _MOVE_MS
        if made == len(self._line):
            self.playing = False
        else:
            move = self._line[made]
            for each, moves in layout.spots([move]):
                if move in moves:
                    spot = layout.lifted(each, move)
                    target, words = layout.target(spot, move), layout.describe(spot, move)
            if move in layout.STOCK_MOVES:
                spot, words, self._wait = layout.STOCK, layout.STOCK_MOVES[move], _TURN_MS
            words = f"{made + 1} of {len(self._line)}\n{words}"
        layout.reveal(spot)
        self.stage.show(layout.piles())
        self.frames.outline(self.stage.piles, spot, target)
        self.message.show(words)
        self.keys.show("Ⓐ Pause\nⒷ Stop" if self.playing else "Ⓐ Play\n◄► Step\nⒷ Stop")
        self._fresh = False
