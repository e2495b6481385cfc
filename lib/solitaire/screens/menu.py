"""The menu."""

from engine.games import GAMES
from solitaire import effects
from solitaire.screens.chooser import Chooser
from solitaire.screens.leaving import leave
from solitaire.table.question import Question
from solitaire.text import GOLD, MUTED, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App

# Each item's name, what it does, and the screen that it opens, if any.
_ITEMS = (
    ("Hint", "Show a move to make", ""),
    ("New deal", "Shuffle and start again", ""),
    ("Restart", "Play this deal again", ""),
    ("Deal by number", "Play any of 999,999 deals", "deal_number"),
    ("Switch game", "Play another game", "games"),
    ("Redo", "Make the undone move again", ""),
    ("Back to a win", "Back to a winning position", ""),
    ("Rules", "How to play, and the buttons", "rules"),
    ("Cards turned", "The cards that you have seen", "turned"),
    ("Statistics", "Games played and won", "statistics"),
    ("Settings", "Sound, lights, deals and more", "settings"),
    ("Reset score", "Put the total back to par", ""),
    ("Reset stats", "Clear the statistics", ""),
    ("Credits", "Where the games come from", "credits"),
)
_LARGE = ("deal_number", "rules", "statistics", "credits")


class View(Chooser):
    def __init__(self, app: "App", start: str = "Hint") -> None:
        names = [item[0] for item in _ITEMS]
        title = f"{GAMES[app.player.kind][1]} #{app.player.game.deal}"
        super().__init__(app, title, names, names.index(start))
        for item in self.items:
            if self._barred(item.text):
                item.show(item.text, MUTED)
        self.point()

    def _barred(self, name: str) -> str:
        game = self.app.player.game
        if name in ("Hint", "Back to a win") and game.position.won():
            return "This game is won"
        if name == "Back to a win" and not game.moves:
            return "No moves to take back"
        if name == "Redo" and not game.undone:
            return "Nothing to redo"
        return ""

    def describe(self) -> str:
        name, purpose, _ = _ITEMS[self.index]
        return self._barred(name) or purpose

    def back(self) -> None:
        self.app.to_table()

    def choose(self) -> None:
        app, player = self.app, self.app.player
        name, _, screen = _ITEMS[self.index]
        if self._barred(name):
            self.message.show(self._barred(name), GOLD)
            app.effects.play(effects.REFUSAL)
        elif screen:
            if screen in _LARGE:
                app.drop_table()
            app.open(screen)
        elif name == "Hint":
            app.to_table(lambda table: table.consult("hint"))
        elif name == "Back to a win":
            app.to_table(lambda table: table.consult("back_to_a_win"))
        elif name == "Redo":
            app.to_table(lambda table: table.play([player.game.undone[0]], redo=True))
        elif name == "New deal":
            leave(app, name, player.kind)
        elif name == "Restart":
            leave(app, name, player.kind, player.game.deal or 0)
        elif name == "Reset score":
            words = f"Reset total score {signed(player.total)}?"
            app.to_table(lambda table: Question(table, words, player.reset_total, "Back to par"))
        else:
            app.to_table(
                lambda table: Question(
                    table, "Clear all statistics?", player.reset_tally, "Statistics cleared"
                )
            )
