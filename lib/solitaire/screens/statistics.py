"""Statistics: a page for each game, the one in hand first."""

from engine.games import GAMES
from engine.player import FIELDS
from solitaire.modules import forget, new_game
from solitaire.screens.pages import Pages
from solitaire.text import FLUSH_LEFT, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class View(Pages):
    MENU_ITEM = "Statistics"
    SPLIT = 80
    FIRST_COLUMN = FLUSH_LEFT

    def __init__(self, app: "App") -> None:
        super().__init__(app, len(GAMES))

    def page(self, index: int) -> tuple[str, list[str]]:
        player = self.app.player
        kind = (player.kind + index) % len(GAMES)
        row = player.tally[kind * FIELDS : (kind + 1) * FIELDS]
        played, won, unaided, streak, best_streak, best_score = row
        share = f" ({(200 * won + played) // (2 * played)}%)" if played else ""
        lines = [
            f"Played|{played}",
            f"Won|{won}{share}",
            f"Won unaided|{unaided}",
            "",
            f"Streak|{streak}",
            f"Best streak|{best_streak}",
        ]
        if new_game(kind, 1).position.score() is not None:
            best = signed(best_score) if played else "-"
            lines += ["", "Best score|" + best, "Total|" + signed(player.total)]
        if kind != player.kind:
            forget("engine." + GAMES[kind][0])
        return GAMES[kind][1], lines
