"""The controls of every table: the screen previews what A will do, and one press does it."""

from engine import const
from solitaire import effects
from solitaire.buttons import DOWN, HOLDING_B, LEFT, RIGHT, SELECT, START, A, B
from solitaire.modules import forget, load
from solitaire.table import motion
from solitaire.table.layout import STOCK
from solitaire.table.preview import Preview
from solitaire.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SECOND_B_MS = const(300)


class Table(Preview):
    hurry = False  # tells the task to end without another frame
    _thinking = False
    _redoing = False

    def press(self, button: int) -> None:
        if self.task:
            was_thinking, self.hurry = self._thinking, True
            for _ in self.task:
                pass
            self.task, self.hurry = None, False
            if was_thinking:
                self.app.buttons.stop_repeating()
                return
        if button == HOLDING_B:
            if self._stock_move == self.HELD_MOVE and not (self.ended or self.position.discards()):
                self.play([self.HELD_MOVE])
            return
        if self._news:
            self._news_presses -= 1
            self._news = self._news if self._news_presses else ""
        warned_at, self._warned_at = self._warned_at, -1
        if self.question:
            self.question.press(button)
        elif button == A:
            self._press_a()
        elif button == B:
            self._press_b(warned_at)
        elif button == SELECT:
            self._undo()
        elif button == START:
            item = "Redo" if self._redoing and self.game.undone else "Hint"
            self.app.open("menu", "New deal" if self.ended else item)
        else:
            if self.offer:
                self._declined |= len(self.offer) > 1
                self.offer = []
            elif button in (LEFT, RIGHT):
                self.cursor.step(1 if button == RIGHT else -1)
            else:
                self.cursor.choose(1 if button == DOWN else -1)
            self.preview()

    def _press_a(self) -> None:
        move = self.cursor.move()
        if self._could_win:
            ask = load("solitaire.table.question").Question
            ask(self, "Go back to a winning position?", lambda: self.consult("back_to_a_win"))
        elif self.ended:
            self.preview()
        elif self.offer:
            self.play(self.offer)
        elif move is not None:
            self.play([move])
        else:
            self.refuse(self.excuse(self.cursor.slot()) if self.cursor.spots else "No card is free")

    def _press_b(self, warned_at: int) -> None:
        move, pressed_at = self._stock_move, self.app.buttons.pressed_at
        if move is None:
            if self.ended:
                self.preview()
            else:
                self.refuse(self.excuse(STOCK))
            return
        discards = self.position.discards()
        if move != self.CAREFUL_MOVE or not discards or self.offer == [move]:
            self.play([move])
        elif warned_at < 0:
            self._warned_at = pressed_at
            self.offer = []
            if self.cursor.move() not in discards:
                self.cursor.find(discards[0])
            self.preview("Discard first?")
            self.keys.show(f"Ⓑ again to {self.STOCK_MOVES[move].lower()}")
            self.app.effects.play(effects.REFUSAL)
        elif elapsed(warned_at, pressed_at) < _SECOND_B_MS:  # too quick to have read it
            self._warned_at = warned_at
        else:
            self.play([move])

    def _undo(self) -> None:
        if self.game.can_undo():
            self.game.undo()
            self._redoing = False
            self.settle()
        else:
            self.refuse("A win is final" if self.position.won() else "Nothing to undo")

    def play(self, moves: list[int], redo: bool = False) -> None:
        self._redoing = redo
        self.task = self._playing(moves)

    def _playing(self, moves: list[int]) -> "Iterator[None]":
        app = self.app
        self.cursor.outline()
        for move in moves:
            left = self.position.left()
            if motion.wanted(self):
                self.launch(move)
            if self._redoing:
                app.player.redo()
            else:
                app.player.play(move)
            app.saver.touch()
            app.effects.play(effects.DISCARD if self.position.left() < left else effects.FLICK)
            self.draw_cards()
            yield from motion.slide(self)
            if len(moves) > 1:
                self.draw_cards()
        self.settle()
        if self.position.won():
            app.effects.play(effects.WIN)
            yield from motion.celebrate(self)

    def deal_out(self, news: str = "") -> None:
        if news:
            self.tell(news)
        self.task = motion.deal_out(self)

    def consult(self, advice: str) -> None:
        """Run one of the functions of table.hints, which is loaded just for that."""
        self.task = self._consulting(advice)

    def _consulting(self, advice: str) -> "Iterator[None]":
        self._thinking = True
        yield from getattr(load("solitaire.table.hints"), advice)(self)
        self._thinking = False
        yield
        forget("solitaire.table.hints", "engine.solvers")
