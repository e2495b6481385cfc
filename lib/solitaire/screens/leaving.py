"""Leaving the game in hand: at once while that is free, or else after asking at the table."""

from solitaire.table.question import Question
from solitaire.text import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


def leave(app: "App", title: str, kind: int, deal: int = 0) -> None:
    if app.player.leaving_costs():
        score = app.player.game.position.score()
        words = title + (
            "?\nCounts as a loss" if score is None else "?\nYou score " + signed(score)
        )
        app.to_table(lambda table: Question(table, words, lambda: app.start_game(kind, deal)))
    else:
        app.start_game(kind, deal)
