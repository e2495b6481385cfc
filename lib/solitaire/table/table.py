"""The controls of every table: the screen previews what A will do, and one press does it."""

from engine import const
from solitaire import effects
from solitaire.buttons import DOWN, HOLDING_B, LEFT, RIGHT, SELECT, START, A, B
from solitaire.deals import in_book
from solitaire.modules import forget, load
from solitaire.sheet import EMPTY
from solitaire.table import motion
from solitaire.table.cursor import NOWHERE, Cursor
from solitaire.table.layout import STOCK, Layout
from solitaire.text import GOLD, WHITE, signed
from solitaire.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.app import App
    from solitaire.table.question import Question

_SECOND_B_MS = const(300)
_NEWS_PRESSES = const(5)


class Table(Layout):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.cursor = Cursor(self.cards)
        self.question: Question | None = None
        self.hurry = False  # tells the task to end without another frame
        self._thinking = False
        self.offer: list[int] = []  # moves that A would make in place of the cursor's
        self.ended = False  # won, or at a dead end
        self._could_win = False
        self._declined = False  # to play out the rest
        self._redoing = False
        self._stock_move: int | None = None
        self._warned_at = -1
        self._news = ""
        self._news_presses = 0
        self._shown: object = None

    def resume(self) -> None:
        """Come back from another screen, where the game or the settings may have changed."""
        self.cards.colour_suits(self.four_colours())
        if self._shown is self.position:
            self.preview()
        else:
            self._declined = False
            self.cursor.forget()
            self.settle()

    def settle(self) -> None:
        """Draw a new position in full, and rest the cursor."""
        position = self._shown = self.position
        self.cards.land()
        self.draw_cards()
        self.draw_figures()
        discards = position.discards()
        self._stock_move = None
        for move in position.legal_moves():
            if move in self.STOCK_MOVES:
                self._stock_move = move
        self.cursor.rest(self.spots(), discards, self.resting_slot())
        self.ended = not discards and position.stuck()
        self._could_win = (
            self.ended and not position.won() and in_book(self.app.player.kind, self.game.deal or 0)
        )
        self.offer = []
        if discards and self.cards.looks[STOCK] == EMPTY and not self._declined:
            line = self.game.forced_finish(self.STOCK_MOVES)
            if len(line) > 1:
                self.offer = line
        self.preview()

    def preview(self, heading: str = "") -> None:
        """Show what the buttons will do, after a heading if one is given."""
        cursor = self.cursor
        keys = "⎌ Undo\n☰ Menu"
        if self._stock_move is not None:
            keys = f"Ⓑ {self.STOCK_MOVES[self._stock_move]}\n{keys}"
        if self.ended:
            cursor.outline()
            words, keys = self._result()
            self.say(heading or words, keys, True)
            return
        if len(self.offer) > 1:
            cursor.outline()
            words = "Ⓐ Play out the rest"
        elif self.offer:
            cursor.outline(STOCK)
            words = "Ⓐ " + self.STOCK_MOVES[self.offer[0]]
        elif cursor.spots:
            slot, move = cursor.slot(), cursor.move()
            cursor.outline(slot, NOWHERE if move is None else self.partner(slot, move))
            words = self.describe(slot, move)
            if move is not None:
                words = "Ⓐ " + words
                if len(cursor.moves()) > 1:
                    words += f"\n⇅{cursor.choice + 1}/{len(cursor.moves())}"
        else:
            cursor.outline()
            words = ""
        self.say(f"{heading}\n{words}" if heading else words, self._news or keys, bool(heading))

    def _result(self) -> tuple[str, str]:
        score = self.position.score()
        figure = "" if score is None else "\nScore " + signed(score)
        new = "☰ New deal" if self.KEY_ROWS == 1 else "☰ New"
        if self.position.won():
            return "You won!" + figure, new
        if self._could_win:
            return "Stuck. It could have been won", "Ⓐ Go back\n⎌ Undo\n☰ New"
        return self.DEAD_END + figure, "⎌ Undo\n" + new

    def say(self, message: str, keys: str, loud: bool = True) -> None:
        self.message.show(message, GOLD if loud else WHITE)
        self.keys.show(keys)

    def tell(self, news: str, presses: int = 1) -> None:
        """Show a few words in place of the keys, for some presses."""
        self._news, self._news_presses = news, presses
        self.keys.show(news)

    def refuse(self, reason: str) -> None:
        self.preview()
        self.message.show(reason, GOLD)
        self.app.effects.play(effects.REFUSAL)
        self.app.buttons.stop_repeating()

    def idle(self) -> bool:
        app = self.app
        if app.power.low != bool(self.battery.text):
            self.battery.show("▂" if app.power.low else "")
            return True
        if app.saver.news and not (self.question or self.ended or self._warned_at >= 0):
            self.tell(app.saver.news, _NEWS_PRESSES)
            app.saver.news = ""
            return True
        return False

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
