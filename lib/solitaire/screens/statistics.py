"""Statistics: a page for each game, the one in hand first, and one for any rounds."""

import struct

from engine.games import GAMES, SCORED
from engine.player import FIELDS
from engine.scorecard import RECORD, RECORD_AT
from engine.statistics import average_left_tenths, fewest_left, last_ten
from solitaire.controls.requests import OPEN
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.screens.pages import Pages
from solitaire.words import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request


class View(Pages):
    LEDGER = True

    def __init__(self, session: Session) -> None:
        self._rounds = struct.unpack_from(RECORD, session.player.rounds, RECORD_AT)
        super().__init__(session, len(GAMES) + bool(self._rounds[0]))
        self.message.show("◄► Game\nⒶ Reset\nⒷ Back")

    def handle(self, button: int) -> "Request | None":
        return (OPEN, "resets") if button == A else super().handle(button)

    def page(self, index: int) -> tuple[str, list[str]]:
        if index == len(GAMES):
            finished, best_round, score = self._rounds
            record = f"{signed(score)} in round {best_round}" if best_round else "None yet"
            return "Rounds", [f"Finished|{finished}", "Best unaided first attempt", "|" + record]
        player = self.session.player
        kind = (player.kind + index) % len(GAMES)
        row = player.tally[kind * FIELDS : (kind + 1) * FIELDS]
        played, won, unaided, streak, best_streak, best_score = row
        share = f" ({(200 * won + played) // (2 * played)}%)" if played else ""
        lines = [
            f"Played|{played}",
            f"Won|{won}{share}",
            f"Won unaided|{unaided}",
            f"Streak|{streak} (best {best_streak})",
        ]
        if kind == SCORED:
            best = f" (best {signed(best_score)})" if played else ""
            lines += [f"Cleared|{player.cleared}", f"Total|{signed(player.total)}{best}"]
        tenths = average_left_tenths(player, kind)
        if tenths is not None:
            results = ["✓" if win else str(left) for win, left in last_ten(player, kind)]
            lines += [
                f"Fewest left|{fewest_left(player, kind)} (mean {tenths // 10}.{tenths % 10})",
                "Last ten: won, or cards left",
                "|" + " ".join(results),
            ]
        return GAMES[kind][1], lines
