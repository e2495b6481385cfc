"""Statistics: a page for each game, the one in hand first, and one for any rounds."""

from engine.games import GAMES, SCORED
from engine.records import GameRecord, RoundsRecord
from solitaire.controls.requests import Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.screens.pages import Pages
from solitaire.words import signed


class View(Pages):
    LEDGER = True

    def __init__(self, session: Session) -> None:
        self._rounds = RoundsRecord(session.player)
        super().__init__(session, len(GAMES) + bool(self._rounds.finished))
        self.message.show("◄► Game\nⒶ Reset\nⒷ Back")

    def handle(self, button: int) -> Request | None:
        return Open("resets") if button == A else super().handle(button)

    def page(self, index: int) -> tuple[str, list[str]]:
        if index == len(GAMES):
            rounds = self._rounds
            best = f"{signed(rounds.best_score)} in round {rounds.best_round}"
            return "Rounds", [
                f"Finished|{rounds.finished}",
                "Best unaided first attempt",
                "|" + (best if rounds.best_round else "None yet"),
            ]
        player = self.session.player
        kind = (player.kind + index) % len(GAMES)
        record = GameRecord(player, kind)
        share = f" ({record.percent_won()}%)" if record.played else ""
        lines = [
            f"Played|{record.played}",
            f"Won|{record.won}{share}",
            f"Won unaided|{record.unaided}",
            f"Streak|{record.streak} (best {record.best_streak})",
        ]
        if kind == SCORED:
            best = f" (best {signed(record.best_score)})" if record.played else ""
            lines += [f"Cleared|{player.cleared}", f"Total|{signed(player.total)}{best}"]
        if record.counted:
            whole, tenths = divmod(record.tenths_left(), 10)
            results = ["✓" if won else str(left) for won, left in record.last_ten]
            lines += [
                f"Fewest left|{record.fewest_left} (mean {whole}.{tenths})",
                "Last ten: won, or cards left",
                "|" + " ".join(results),
            ]
        return GAMES[kind].title, lines
