"""What the table says at this moment: its words, its keys and the two spots that it outlines."""

from solitaire.controls.session import News
from solitaire.scene import NOWHERE
from solitaire.words import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.cursor import Cursor
    from solitaire.controls.layout import Layout


class Prompt:
    def __init__(self, news: News) -> None:
        self._news = news
        self.say("", "")

    def say(self, words: str, keys: str, spot: int = NOWHERE, target: int = NOWHERE) -> None:
        self.words, self.keys, self.spot, self.target = words, keys, spot, target
        self.loud = True
        self.news = ""  # what stands in place of the keys
        self.fresh = True  # until it has been drawn

    def preview(
        self, layout: "Layout", cursor: "Cursor", stock_move: int | None, heading: str, ended: bool
    ) -> None:
        """Say what the buttons will do, after a heading if one is given."""
        spot, target, words = NOWHERE, NOWHERE, ""
        if cursor.offer and cursor.offer is cursor.chore:
            words = "Ⓐ " + cursor.words
            if cursor.move() == cursor.offer[0]:
                spot = layout.lifted(cursor.spot(), cursor.offer[0])
        elif cursor.offer:
            spot, words = layout.STOCK, "Ⓐ " + layout.STOCK_MOVES[cursor.offer[0]]
        elif cursor.spots:
            spot, move = cursor.spot(), cursor.move()
            if move is not None:
                spot = layout.lifted(spot, move)
                target, words = layout.target(spot, move), "Ⓐ " + layout.describe(spot, move)
            elif cursor.peek() != NOWHERE:
                spot, words = cursor.peek(), "Reading the column"
            else:
                words = layout.describe(spot, None)
            if cursor.choices() > 1:
                words += f"\n⇅{cursor.choice + 1}/{cursor.choices()}"
        keys = "⎌ Undo\n☰ Menu"
        if ended:
            keys = "Ⓑ Back\n⎌ Undo"
            if spot == layout.STOCK:
                spot, words = NOWHERE, ""
        elif stock_move is not None:
            keys = f"Ⓑ {layout.STOCK_MOVES[stock_move]}\n{keys}"
        self.say(f"{heading}\n{words}" if heading else words, keys, spot, target)
        self.loud = bool(heading)
        self.show_news()

    def refusal(self, reason: str) -> None:
        """After a preview. What A would do stays in view, in place of the keys."""
        if self.words.startswith("Ⓐ"):
            self.keys = self.words
        self.words, self.loud = reason, True

    def forecast(self, score: int, given_up: int | None, best: int | None) -> None:
        """Say what a hint's line scores, in place of the keys."""
        if best is not None and score < best:
            self.keys = f"Scores {signed(score)}, short of {signed(best)}"
        elif given_up is not None:
            self.keys = f"Scores {signed(score)}, giving up {signed(given_up)}"
        elif not self.news:
            self.keys = "This line scores " + signed(score)

    def question(self, words: str, yes: bool) -> None:
        self.say(words, ("□ No\n► Yes" if yes else "► No\n□ Yes") + "\nⒶ Choose")

    def show_news(self) -> None:
        news = self._news.words
        if news and news != self.news:
            self.keys = self.news = news
            self.fresh = True

    def count_press(self) -> None:
        """News lasts for the presses that are made while it shows."""
        if self.news:
            self._news.count_press()
