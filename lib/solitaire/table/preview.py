"""What every table shows besides its cards: the cursor, and what the buttons will do."""

from engine import const
from solitaire import effects
from solitaire.deals import in_book
from solitaire.sheet import EMPTY
from solitaire.table.cursor import NOWHERE, Cursor
from solitaire.table.layout import STOCK, Layout
from solitaire.text import GOLD, WHITE, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App
    from solitaire.table.question import Question

_NEWS_PRESSES = const(5)


class Preview(Layout):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.cursor = Cursor(self.cards)
        self.question: Question | None = None
        self.offer: list[int] = []  # moves that A would make in place of the cursor's
        self.ended = False  # won, or at a dead end
        self._could_win = False
        self._declined = False  # to play out the rest
        self._stock_move: int | None = None
        self._warned_at = -1
        self._news = ""
        self._news_presses = 0
        self._shown: object = None

    def resume(self) -> None:
        """Come back from another screen, where the game or the settings may have changed."""
        self.cards.colour_suits(self.four_colours())
        if self._shown is self.game:
            self.preview()
        else:
            self._declined = False
            self.cursor.forget()
            self.settle()

    def settle(self) -> None:
        """Draw a new position in full, and rest the cursor."""
        position, self._shown = self.position, self.game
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
