"""stats: read a save."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from engine.game import Game
from engine.games import SCORED
from engine.player import Player
from engine.records import GameRecord, RoundsRecord
from engine.stored import HEAD_SIZE
from engine.waiting import StoredGame
from pybadge_solitaire.drive.blank_save import is_blank
from pybadge_solitaire.drive.finding import find_drive
from pybadge_solitaire.drive.save_names import NVM_NAME, SAVE_NAME
from pybadge_solitaire.games.kinds import KINDS, Kind, replayed
from pybadge_solitaire.host.errors import UserError
from solitaire.device.settings import DEFAULTS
from solitaire.saving import reading, record
from solitaire.words import duration

_COLUMNS = ("played", "won", "unaided", "streak", "best_streak", "best_score")


def run(args: Namespace) -> int:
    if args.state:
        if not args.state.is_dir():
            raise UserError(f"{args.state} is not a folder")
        body = _newest_record(args.state / SAVE_NAME, args.state / NVM_NAME)
    elif args.drive and args.drive.is_file():
        body = _newest_record(args.drive)
    elif args.drive and not args.drive.exists():
        raise UserError(f"there is no {args.drive}: give the path of a save, or of the drive")
    else:
        body = _newest_record(find_drive(args.drive) / SAVE_NAME)
    player = reading.read_player(body, bytearray(DEFAULTS))
    games = {each.name: _row(each, player) for each in KINDS}
    in_hand, *others = map(StoredGame, player.waiting)
    replay = _replay_command(in_hand)
    commands = [(stored, _replay_command(stored)) for stored in others]
    waiting = {KINDS[stored.kind].name: command for stored, command in commands if command}
    if not args.state:
        print(
            "Note: the board may hold a newer save in its own memory, which no computer can read.",
            file=sys.stderr,
        )
    of_rounds = RoundsRecord(player)
    finished, best_round, best = of_rounds.finished, of_rounds.best_round, of_rounds.best_score
    if args.json:
        record_round = {"number": best_round, "score": best} if best_round else None
        rounds = {"finished": finished, "best": record_round}
        fields = {"total": player.total, "games": games, "replay": replay, "rounds": rounds}
        print(json.dumps(fields | {"waiting": waiting}))
        return 0
    _print_tables(games)
    print(f"Pyramids cleared: {player.cleared}")
    print(f"Total against par: {player.total:+}")
    if finished:
        print(f"Rounds finished: {finished}")
    if best_round:
        print(f"Best unaided first attempt: {best:+} in round {best_round}")
    print(
        f"Game in progress:\n{replay}"
        if replay
        else "The board will hold that game, and play another."
    )
    if waiting:
        print("Waiting:", *waiting.values(), sep="\n")
    return 0


def _replay_command(stored: StoredGame) -> str | None:
    game = replayed(stored)
    if not game:
        moves = stored.data[HEAD_SIZE : stored.undone_at].hex(" ")
        facts = f"game {stored.kind}, deal {stored.deal}, moves [{moves}]"
        print(f"Warning: the rules reject the save: {facts}", file=sys.stderr)
        return None
    kind = KINDS[stored.kind]
    words = kind.notation.words(game.position_after(0), game.moves)
    return " ".join([f"pybadge-solitaire replay {kind.name} --deal {game.deal}", *words])


def _print_tables(games: dict[str, dict[str, Any]]) -> None:
    width = max(12, *map(len, games))

    def cells(name: str, values: Iterable[object]) -> str:
        return name.ljust(width) + "".join(f"{'-' if n is None else n!s:>13}" for n in values)

    print(cells("", (name.replace("_", " ") for name in _COLUMNS)))
    for name, row in games.items():
        print(cells(name, (row[column] for column in _COLUMNS)))
    print(cells("", ("fewest left", "average left")) + "  last ten, oldest first")
    for name, row in games.items():
        ten = " ".join("won" if each["won"] else str(each["left"]) for each in row["last_ten"])
        print(cells(name, (row["fewest_left"], row["average_left"])) + f"  {ten or '-'}")
    print(cells("unaided wins", ("fewest moves", "best time", "most points")))
    for name, row in games.items():
        time = row["best_seconds"] and duration(row["best_seconds"])
        print(cells(name, (row["fewest_moves"], time, row["most_points"])))


def _row(kind: Kind, player: Player) -> dict[str, Any]:
    figures = GameRecord(player, kind.index)
    row: dict[str, Any] = {name: getattr(figures, name) for name in _COLUMNS}
    if not row["played"] or Game(kind.rules, 1).position.score() is None:
        row["best_score"] = None
    row["fewest_left"] = figures.fewest_left if figures.counted else None
    row["average_left"] = figures.tenths_left() / 10 if figures.counted else None
    row["last_ten"] = [{"won": won, "left": left} for won, left in figures.last_ten]
    row["fewest_moves"] = figures.fewest_moves or None
    row["best_seconds"] = figures.best_seconds or None
    has_points = figures.fewest_moves and Game(kind.rules, 1).points() is not None
    row["most_points"] = figures.most_points if has_points else None
    if kind.index == SCORED:
        row["cleared"] = player.cleared
    return row


def _newest_record(save: Path, nvm: Path | None = None) -> bytearray:
    newest, fault = reading.Newest(bytearray(record.LONGEST)), ""
    if save.exists() and not is_blank(save):
        with save.open("rb") as file:
            newest.offer_file(file)
        fault = newest.fault(save.stat().st_size)
        if fault and (newest.found or newest.newer_format):
            raise UserError(f"{save} {fault}")
    if nvm and nvm.exists():  # it also stands in for a file that holds nothing
        newest.offer(nvm.read_bytes())
        if newest.newer_format:
            raise UserError(f"{nvm} {newest.fault(0)}")
    if newest.found:
        return newest.record
    if fault:
        raise UserError(f"{save} {fault}")
    place = save if save.exists() else save.parent
    raise UserError(f"there is no save in {place}: a board saves there when played on battery")
