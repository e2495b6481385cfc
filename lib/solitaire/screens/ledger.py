"""The rows of the statistics: for a game, or for the rounds."""

from engine import const
from engine.games import SCORED
from engine.player import Player
from engine.records import GameRecord, RoundsRecord
from solitaire.words import duration, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Of a label and a value. A value too long to share a row has the next one, with no label.
    Ledger = list[tuple[str, str]]

_BESIDE_TOTAL = const(25)  # the most characters that fit there
BESTS = ("Best unaided wins", "")
ROUNDS = const(-1)  # in place of a game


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
        rows += [BESTS, ("Fewest moves", str(record.fewest_moves))]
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


def rows_of(player: Player, kind: int) -> "Ledger":
    return _rounds_rows(player) if kind == ROUNDS else _game_rows(player, kind)
