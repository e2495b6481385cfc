"""Statistics: pages for each game, the one in hand first, and one for any rounds."""

from engine import const
from engine.games import GAMES, SCORED, by_kin
from engine.player import Player
from engine.records import GameRecord, RoundsRecord
from solitaire.controls.leaving import is_lost
from solitaire.controls.requests import RESET_STATISTICS, Ask, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.device.size import WIDTH
from solitaire.scene import FLUSH_RIGHT, LOUD
from solitaire.screens.headed import BODY_TOP
from solitaire.screens.pages import Pages
from solitaire.screens.typesetting import MARGIN, Page
from solitaire.words import duration, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Of a label and a value. A value too long to share a row has the next one, with no label.
    Ledger = list[tuple[str, str]]

_PAGE_ROWS = const(9)
_BESIDE_TOTAL = const(25)  # the most characters that fit there
_BESTS = ("Best unaided wins", "")
_ROUNDS = const(-1)  # in place of a game


def _game_rows(player: Player, kind: int) -> "Ledger":
    record = GameRecord(player, kind)
    share = f" ({record.percent_won()}%)" if record.played else ""
    rows = [
        ("Played", str(record.played)),
        ("Won", f"{record.won}{share}"),
        ("Won unaided", str(record.unaided)),
        ("Streak", f"{record.streak} (best {record.best_streak})"),
    ]
    if kind == SCORED:
        best = f" (best game {signed(record.best_score)})" if record.played else ""
        total = signed(player.total) + best
        rows.append(("Cleared", str(player.cleared)))
        rows += [("Total", total)] if len(total) <= _BESIDE_TOTAL else [("Total", ""), ("", total)]
    if record.counted:
        whole, tenths = divmod(record.tenths_left(), 10)
        results = ["✓" if won else str(left) for won, left in record.last_ten]
        rows += [
            ("Fewest left", f"{record.fewest_left} (mean {whole}.{tenths})"),
            ("Last ten: won, or cards left", ""),
            ("", " ".join(results)),
        ]
    if record.fewest_moves:
        rows += [_BESTS, ("Fewest moves", str(record.fewest_moves))]
    if record.best_seconds:
        rows.append(("Best time", duration(record.best_seconds)))
    if record.most_points:
        rows.append(("Most points", str(record.most_points)))
    return rows


def _rounds_rows(player: Player) -> "Ledger":
    record = RoundsRecord(player)
    if not record.finished:
        return []
    best = f"{signed(record.best_score)} in round {record.best_round}"
    return [
        ("Finished", str(record.finished)),
        ("Best unaided first attempt", ""),
        ("", best if record.best_round else "None yet"),
    ]


def _rows_of(player: Player, kind: int) -> "Ledger":
    return _rounds_rows(player) if kind == _ROUNDS else _game_rows(player, kind)


class View(Pages):
    def __init__(self, session: Session) -> None:
        player = session.player
        # Each page's game, and where it starts and ends in that game's rows.
        self._pages: list[tuple[int, int, int]] = []
        kinds = by_kin()
        first = kinds.index(player.kind)
        for kind in kinds[first:] + kinds[:first] + [_ROUNDS]:
            rows, start = _rows_of(player, kind), 0
            while start < len(rows):
                end = start + _PAGE_ROWS
                if end < len(rows) and not rows[end][0]:  # a value stays with its label
                    end -= 1
                if end < len(rows) and _BESTS in rows[start + 1 : end]:  # and these stay together
                    end = rows.index(_BESTS)
                self._pages.append((kind, start, end))
                start = end
        super().__init__(session, len(self._pages))
        self.message.show("◄► Game\nⒶ Reset\nⒷ Back")

    def handle(self, button: int) -> Request | None:
        if button != A:
            return super().handle(button)
        ends_game = is_lost(self.session.player)
        question = "End game, and reset stats?" if ends_game else "Clear all statistics?"
        return Ask(question, RESET_STATISTICS)

    def draw(self, page: Page) -> str:
        kind, start, end = self._pages[self.index]
        rows = _rows_of(self.session.player, kind)[start:end]
        page.paragraph("\n".join([label for label, _ in rows]))
        values = [value for _, value in rows]
        page.column(values, MARGIN, BODY_TOP, WIDTH - 2 * MARGIN + 1, FLUSH_RIGHT, LOUD)
        return "Rounds" if kind == _ROUNDS else GAMES[kind].title
