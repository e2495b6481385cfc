"""play: in a window, or from a script; on the simulator, or on the real firmware."""

import io
import json
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

import platformdirs
from PIL import Image

from engine.games import SCORED
from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.drive.sources_list import edited_rules
from pybadge_solitaire.emulator.board import CrashError
from pybadge_solitaire.emulator.firmware import read_firmware
from pybadge_solitaire.emulator.handheld import WRITE_ENDED_MS, Handheld
from pybadge_solitaire.emulator.owners_drive import read_drive
from pybadge_solitaire.emulator.saved import has_game, is_welcomed
from pybadge_solitaire.emulator.script import FirmwareHands
from pybadge_solitaire.games.kinds import KINDS, Kind, deal_number, kind_named
from pybadge_solitaire.games.report import position_fields, position_text, round_text
from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.writing import write_together
from pybadge_solitaire.sim.boards import MODELS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.lock import locked
from pybadge_solitaire.sim.machine import BoardCrashError, Machine
from pybadge_solitaire.sim.script import Shots, picture_path, run_script, run_words
from pybadge_solitaire.sim.state import OWNERS_FILES, Storage
from solitaire.rounds import ROUNDS


def run(args: Namespace) -> int:
    kind = None if args.game is None else kind_named(args.game)
    deal = 0 if args.deal is None else deal_number(args.deal)
    _check_options(args, kind, deal)
    state = args.state
    if args.script is None:
        from pybadge_solitaire.sim.window import require_screen

        require_screen()
        if not args.firmware:  # which is for trials, and so leaves the player's own games alone
            state = state or platformdirs.user_data_path("pybadge-solitaire", appauthor=False)
    with locked(state) if state else nullcontext():
        storage = Storage.in_folder(state) if state else Storage()
        try:
            if args.firmware:
                crashes = _play_on_firmware(args, kind, deal, storage)
            else:
                crashes = _play_on_simulator(args, kind, deal, storage, state)
        except BoardCrashError as error:
            crashes = [str(error)]
        except CrashError as error:
            print(f"The emulated board failed: {error}", file=sys.stderr)
            return 1
    for crash in crashes:
        print(f"The board's code failed. Its serial console shows:\n{crash}", file=sys.stderr)
    return 1 if crashes else 0


def _check_options(args: Namespace, kind: Kind | None, deal: int) -> None:
    if args.round and (deal or kind not in (None, KINDS[SCORED])):
        raise UserError("--round sets the game and the deals: leave out --game and --deal")
    if args.round and args.round > ROUNDS:
        raise UserError(f"there is no round {args.round}: they go from 1 to {ROUNDS}")
    if args.script is None and (args.screenshot or args.json):
        raise UserError('--screenshot and --json need --script (which may be empty: --script "")')
    if args.drive and not args.firmware:
        raise UserError("--drive needs --firmware FILE: the simulator runs only its own program")
    if args.firmware and MODELS[args.board].board_id != "pybadge":
        raise UserError(f"only a PyBadge is emulated: leave out --board {args.board} or --firmware")
    if args.drive and args.state and args.state.resolve().is_relative_to(args.drive.resolve()):
        raise UserError("--drive is never written to: name a folder outside it with --state")


def _simulator(args: Namespace, storage: Storage) -> Machine:
    return storage.put_in(Machine(drive_files(source=True), MODELS[args.board])).power_on()


def _begin(machine: Machine, args: Namespace, kind: Kind | None, deal: int) -> Driver:
    driver = Driver(machine)
    if args.round or kind or deal:
        _pass_notices(machine, driver)
    if args.round:
        driver.begin().begin_round(args.round)
    elif args.script is not None or kind or deal:
        driver.begin(kind, deal)
    if kind and args.script is not None and machine.look().get("kind", kind.index) != kind.index:
        raise UserError(f"the saved moves of {kind.name} do not fit its rules: give --deal N")
    return driver


def _pass_notices(machine: Machine, driver: Driver) -> None:
    """So that a game can be started. Nobody will see them, so they are printed."""
    machine.settle()
    while machine.look()["dismissible"]:
        title, *words = (text for text in machine.text() if not text.startswith("Any button"))
        print(f"Warning: {title}: {' '.join(' '.join(words).split())}", file=sys.stderr)
        driver.press("A")
        machine.settle()


def _play_on_simulator(
    args: Namespace, kind: Kind | None, deal: int, storage: Storage, state: Path | None
) -> list[str]:
    """Returns the tracebacks of any crashes that it played on through."""
    machine = _simulator(args, storage)
    driver = _begin(machine, args, kind, deal)
    if args.script is not None:
        screenshot = args.screenshot and picture_path(args.screenshot)
        shots = run_script(machine, driver, args.script)
        machine.settle(probe.SAVING)
        if screenshot:
            shots[screenshot] = machine.image()
        report = _report(machine, driver.presses, machine.text(), args.json)
        _write(shots, Storage.of(machine), state)
        print(report)
    elif state:
        _simulator_in_window(machine, args.scale, state)
    return machine.crashes


def _simulator_in_window(machine: Machine, scale: int, state: Path) -> None:
    from pybadge_solitaire.sim.window import Window

    Storage.of(machine).store(state)  # a folder that cannot be written is best found before playing
    stored = 0

    def store_new_writes() -> None:
        nonlocal stored
        writes = machine.drive.flash.erases.total() + machine.nvm.flash.erases.total()
        if writes != stored:
            stored = writes
            Storage.of(machine).store(state)

    machine.crashes_are_fatal = False  # show the error screen, as a board would
    try:
        Window(machine, scale).run(store_new_writes)
    finally:
        machine.settle(probe.SAVING)
        store_new_writes()


def _play_on_firmware(args: Namespace, kind: Kind | None, deal: int, storage: Storage) -> list[str]:
    """Returns the tracebacks of any crashes that it played on through."""
    firmware = read_firmware(args.firmware)
    drive = read_drive(args.drive) if args.drive else drive_files() | {SAVE_NAME: BLANK}
    storage.files = {name: drive[name] for name in OWNERS_FILES if name in drive} | storage.files
    if args.round or kind or deal or (args.script is not None and not is_welcomed(storage)):
        storage = _set_up(args, kind, deal, storage)
    handheld = Handheld(firmware, drive, storage)
    if not firmware.has_console():
        print("Warning: this firmware's console cannot be read: no crash is told", file=sys.stderr)
    if args.script is None:
        _firmware_in_window(handheld, args.scale, args.state)
        return handheld.crashes()
    screenshot = args.screenshot and picture_path(args.screenshot)
    hands = FirmwareHands(handheld, storage.files, args.script)
    shots = run_words(hands, args.script)
    hands.finish()
    if screenshot:
        shots[screenshot] = hands.image()
    storage = handheld.storage()
    for path in edited_rules(drive):
        print(
            f"Warning: {path} is edited, so the position printed may not be the screen's",
            file=sys.stderr,
        )
    if has_game(storage):
        reader = _simulator(args, storage)
        reader.settle()
        report = _report(reader, hands.presses, None, args.json)
    else:
        print("Warning: the board's save holds no game that these rules accept", file=sys.stderr)
        report = (
            json.dumps({"presses": hands.presses}) if args.json else f"Presses: {hands.presses}"
        )
    _write(shots, storage, args.state)
    print(report)
    return []


def _set_up(args: Namespace, kind: Kind | None, deal: int, storage: Storage) -> Storage:
    """The simulator starts the game, and the firmware resumes its save."""
    its_own = {name: data for name, data in storage.files.items() if name == SAVE_NAME}
    machine = _simulator(args, Storage(its_own, storage.nvm))  # the firmware shows any notice
    _begin(machine, args, kind, deal)
    machine.settle(probe.SAVING)
    saved = Storage.of(machine)
    return Storage(storage.files | saved.files, saved.nvm)


def _firmware_in_window(handheld: Handheld, scale: int, state: Path | None) -> None:
    from pybadge_solitaire.emulator.window import FirmwareWindow

    board = handheld.board
    title = f"pybadge-solitaire on CircuitPython {board.firmware.version}"
    board.switch_on()
    if not state:
        FirmwareWindow(handheld, scale, f"{title} (not saved)").run(lambda: None)
        return
    handheld.storage().store(state)
    stored, seen, seen_at = 0, 0, 0.0

    def store_new_writes() -> None:
        nonlocal stored, seen, seen_at
        if handheld.writes() != seen:
            seen, seen_at = handheld.writes(), board.now
        elif seen != stored and board.now - seen_at > WRITE_ENDED_MS:
            stored = seen
            handheld.storage().store(state)

    try:
        FirmwareWindow(handheld, scale, title).run(store_new_writes)
    finally:
        handheld.finish_saving()
        handheld.storage().store(state)


def _report(machine: Machine, presses: int, text: list[str] | None, as_json: bool) -> str:
    """`text` is the screen's, where that is known."""
    kind, game = Driver(machine).game()
    seen = machine.look()
    total, card = seen["total"], seen["round"]
    in_round = seen["in_round"] or seen["screen"] in ("finish", "scorecard")
    if as_json:
        extra = {"text": text, "presses": presses, "total": total}
        if in_round:
            extra["round"] = card
        return json.dumps(position_fields(kind, game) | extra)
    lines = [position_text(kind, game)]
    if in_round:
        lines.append(round_text(card))
    lines.append(f"Total: {total}   Presses: {presses}")
    if text is not None:
        lines.append(f"Screen: {' | '.join(text)}")
    return "\n".join(lines)


def _write(shots: Shots, storage: Storage, state: Path | None) -> None:
    files = {path: _png(image) for path, image in shots.items()}
    write_together(files | (storage.changed_files(state) if state else {}))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
