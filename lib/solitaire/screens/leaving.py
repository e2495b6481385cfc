"""Leaving the game in hand: at once while that is free, or else after asking at the table."""

from solitaire.table.question import ask_to_leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


def leave(app: "App", title: str, kind: int, deal: int = 0) -> None:
    if app.player.leaving_costs():
        app.to_table(lambda table: ask_to_leave(table, title, kind, deal))
    else:
        app.start_game(kind, deal)
