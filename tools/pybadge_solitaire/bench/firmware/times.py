"""What a player waits for: a whole game, every screen, the searches, and starting up."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pybadge_solitaire.bench.plays import (
    greedy_play,
    hardest_deal,
    long_play,
    short_round,
    tour,
    winning_plays,
)
from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.emulator.twin import DRIVE_IS_FREE_MS, Twin
from pybadge_solitaire.emulator.watched import Step, Watched
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine

# Of these the 95th percentile is given, and of the others the longest.
_FREQUENT = ("cursor_ms", "move_ms", "undo_ms", "frame_ms", "interrupt_ms")
_CHANGES_OF_SCREEN = ("page_open_ms", "page_turn_ms", "back_to_table_ms", "switch_ms", "deal_ms")
_SEARCHES = {"Hint": "hint_longest_ms", "Back to a win": "back_longest_ms"}
_UNDOS = 20
_IDLE_MS = 10_000


@dataclass
class Times:
    by_field: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    by_screen: dict[str, float] = field(default_factory=dict)  # the longest to open

    def figures(self) -> dict[str, float]:
        figures = {
            name: sorted(times)[math.ceil(0.95 * len(times)) - 1 if name in _FREQUENT else -1]
            for name, times in self.by_field.items()
        }
        figures["screen_ms"] = max(figures.get(name, 0) for name in _CHANGES_OF_SCREEN)
        figures["press_on_save_ms"] = figures["save_ms"] + figures["move_ms"]
        return figures


class TimedTwin(Twin):
    def __init__(self, watched: Watched, owners_files: Files) -> None:
        super().__init__(watched.board, owners_files)
        self.watched, self.times = watched, Times()
        shown = [step for step in watched.steps if step.pixels][-1]
        self.note("start_ms", shown.ended - watched.steps[0].began)

    def note(self, name: str, *milliseconds: float) -> None:
        self.times.by_field[name] += milliseconds

    def tap(self, button: str, hold_ms: int = 0) -> None:
        before = self.machine.look()
        self.watched.steps.clear()
        super().tap(button)
        steps, after = self.watched.since_press(), self.machine.look()
        self.note("save_ms", *(step.ms for step in steps if step.writes and not step.pixels))
        frames = [step for step in steps if step.pixels]
        if not frames:
            return
        name, answer = _field(button, before, after), frames[0].ended - self.watched.pressed_at()
        if name in _SEARCHES.values():
            self._note_search(name, steps, frames)
        elif name:
            self.note(name, answer)
        if name == "move_ms" and not after["ended"]:
            self.note("frame_ms", max(step.ms for step in frames if not step.writes))
        if after["screen"] != before["screen"]:
            by_screen = self.times.by_screen
            by_screen[after["screen"]] = max(answer, by_screen.get(after["screen"], 0))

    def _note_search(self, name: str, steps: list[Step], frames: list[Step]) -> None:
        self.note(name, frames[-1].ended - self.watched.pressed_at())
        self.note("back_to_table_ms", frames[-1].ms)  # which lays the cards again
        searching = steps[steps.index(frames[0]) + 1 : steps.index(frames[-1])]
        self.note("search_step_ms", *(step.ms for step in searching if not step.writes))


def _field(button: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """What a press counts as, from what showed before and after it; "" for a step in a list."""
    was, now = before["screen"], after["screen"]
    if now == "table" and after["kind"] != before["kind"]:
        return "switch_ms"
    if now == "table" and not after["moves"] and (before.get("asking") or before.get("ended")):
        return "deal_ms"
    if now not in ("table", "menu"):
        is_turn = was == now and not after.get("items")
        return "page_turn_ms" if is_turn else "page_open_ms" if was != now else ""
    if was == "menu":
        search = _SEARCHES.get(before["items"][before["item"]]) if button == "A" else None
        return search or ("back_to_table_ms" if now == "table" else "")
    if was != "table":
        return "back_to_table_ms"
    if now == "menu":
        return "back_to_table_ms" if before["ended"] else "menu_ms"
    if before["ended"] or before["asking"]:
        return ""
    if after["moves"] != before["moves"]:
        return "undo_ms" if button == "SELECT" else "move_ms"
    return "" if button in ("A", "B", "SELECT") else "cursor_ms"


def saved_game(kind: Kind, deal: int, moves: Iterable[int]) -> Files:
    machine = Machine(drive_files(source=True) | {SAVE_NAME: BLANK}).power_on()
    machine.run(DRIVE_IS_FREE_MS)
    Driver(machine).begin(kind, deal).play(moves)
    machine.settle(probe.SAVING)
    return {SAVE_NAME: machine.drive.contents(SAVE_NAME)}


def resumed(firmware: Firmware, kind: Kind) -> TimedTwin:
    """Late in a long game, on a deal that no hint settles."""
    deal, moves = long_play(kind, hardest_deal(kind))
    save = saved_game(kind, deal, moves[:-6])
    twin = TimedTwin(Watched(firmware, drive_files() | save), save)
    twin.wait_for_the_drive()
    return twin


def play_everything(twin: TimedTwin) -> None:
    kind, game = twin.game()
    undone = game.moves[-_UNDOS:]
    for _ in undone:
        twin.make_move(None)
    twin.play(undone)
    for _ in tour(twin):
        pass
    twin.agree_to("Restart")
    twin.choose("Hint")
    deal, moves = (*winning_plays(kind, 1), greedy_play(kind, 1))[0]
    twin.begin(kind, deal).play(moves)
    twin.agree_to("New deal")
    if not kind.index:
        for _ in short_round(twin):
            pass
    twin.begin(KINDS[kind.index - 1]).begin(kind)
    _interrupt(twin)


def _interrupt(twin: TimedTwin) -> None:
    """A direction, pressed while a card flies. The simulator is left behind."""
    watched, board = twin.watched, twin.board
    for button in ("A", "B") * 6:
        board.tap(button)
        board.tap("LEFT")
        board.settle()
        frames = [step for step in watched.since_press() if step.pixels]
        twin.note("interrupt_ms", *(step.ended - watched.pressed_at() for step in frames[:1]))


def first_start(firmware: Firmware) -> dict[str, float]:
    """On a drive with no save file; and then left alone."""
    watched = Watched(firmware, drive_files())
    board = watched.board.boot()
    board.run(DRIVE_IS_FREE_MS)
    board.tap("A")
    board.run(DRIVE_IS_FREE_MS)
    writing = [step for step in watched.steps if step.writes]
    board.tap("A")  # past the buttons
    board.run(DRIVE_IS_FREE_MS)
    board.settle()
    asleep, cycles = board.count.asleep, board.count.cycles
    board.run(_IDLE_MS)
    return {
        "save_file_ms": writing[-1].ended - writing[0].began,
        "idle_awake_share": 1 - (board.count.asleep - asleep) / (board.count.cycles - cycles),
    }
