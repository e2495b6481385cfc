"""A game's rules, read a page at a time from its text file, where "# " starts a page."""

from engine.games import GAMES
from solitaire.screens.pages import Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


def read_page(kind: int, index: int) -> tuple[str, list[str], int]:
    """One page's heading and lines, and how many pages there are."""
    heading, lines, count = "", [], 0
    with open(f"/lib/solitaire/games/{GAMES[kind][0]}.txt", "rb") as file:
        for line in file:
            if line.startswith(b"# "):
                count += 1
                if count == index + 1:
                    heading = line[2:].decode().strip()
            elif count == index + 1:
                lines.append(line.decode().rstrip())
    return heading, lines, count


class View(Pages):
    MENU_ITEM = "Rules"

    def __init__(self, app: "App") -> None:
        super().__init__(app, read_page(app.player.kind, 0)[2])

    def page(self, index: int) -> tuple[str, list[str]]:
        return read_page(self.app.player.kind, index)[:2]
