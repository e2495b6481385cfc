"""play: in a window, or from a script."""

import io
import json
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

import platformdirs
from PIL import Image

from engine.games import SCORED
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.games.kinds import KINDS, Kind, deal_number, kind_named
from pybadge_solitaire.games.report import position_fields, position_text, round_text
from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.writing import write_together
from pybadge_solitaire.sim.boards import MODELS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.lock import locked
from pybadge_solitaire.sim.machine import BoardCrashError, Machine
from pybadge_solitaire.sim.script import picture_path, run_script
from pybadge_solitaire.sim.state import changed_files, load_state, store_state
from solitaire.rounds import ROUNDS


def run(args: Namespace) -> int:
    kind = None if args.game is None else kind_named(args.game)
    deal = 0 if args.deal is None else deal_number(args.deal)
    if args.round and (deal or kind not in (None, KINDS[SCORED])):
        raise UserError("--round sets the game and the deals: leave out --game and --deal")
    if args.round and args.round > ROUNDS:
        raise UserError(f"there is no round {args.round}: they go from 1 to {ROUNDS}")
    scripted = args.script is not None
    if not scripted and (args.screenshot or args.json):
        raise UserError('--screenshot and --json need --script (which may be empty: --script "")')
    state = args.state
    if not scripted:
        from pybadge_solitaire.sim.window import require_screen

        require_screen()
        state = state or platformdirs.user_data_path("pybadge-solitaire", appauthor=False)
    with locked(state) if state else nullcontext():
        return _play(args, kind, deal, state)


def _play(args: Namespace, kind: Kind | None, deal: int, state: Path | None) -> int:
    scripted = args.script is not None
    machine = Machine(drive_files(source=True), MODELS[args.board])
    if state:
        load_state(machine, state)
    try:
        driver = Driver(machine.power_on())
        if args.round or kind or deal:
            _pass_notices(machine, driver)
        if args.round:
            driver.begin().begin_round(args.round)
        elif scripted or kind or deal:
            driver.begin(kind, deal)
        if scripted:
            _play_script(machine, driver, args)
        elif state:
            _play_in_window(machine, args.scale, state)
    except BoardCrashError as error:
        machine.crashes = [str(error)]
    for crash in machine.crashes:
        print(f"The board's code failed. Its serial console shows:\n{crash}", file=sys.stderr)
    return 1 if machine.crashes else 0


def _pass_notices(machine: Machine, driver: Driver) -> None:
    """So that a game can be started. Nobody will see them, so they are printed."""
    machine.settle()
    while machine.look()["dismissible"]:
        title, *words = (text for text in machine.text() if not text.startswith("Any button"))
        print(f"Warning: {title}: {' '.join(' '.join(words).split())}", file=sys.stderr)
        driver.press("A")
        machine.settle()


def _play_script(machine: Machine, driver: Driver, args: Namespace) -> None:
    screenshot = args.screenshot and picture_path(args.screenshot)
    shots = run_script(machine, driver, args.script)
    machine.settle(probe.SAVING)
    if screenshot:
        shots[screenshot] = machine.image()
    kind, game = driver.game()
    seen, text = machine.look(), machine.text()
    total, card = seen["total"], seen["round"]
    in_round = seen["in_round"] or seen["screen"] in ("finish", "scorecard")
    files = {path: _png(image) for path, image in shots.items()}
    write_together(files | (changed_files(machine, args.state) if args.state else {}))
    if args.json:
        extra = {"text": text, "presses": driver.presses, "total": total}
        if in_round:
            extra["round"] = card
        print(json.dumps(position_fields(kind, game) | extra))
    else:
        print(position_text(kind, game))
        if in_round:
            print(round_text(card))
        print(f"Total: {total}   Presses: {driver.presses}\nScreen: {' | '.join(text)}")


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _play_in_window(machine: Machine, scale: int, state: Path) -> None:
    from pybadge_solitaire.sim.window import Window

    store_state(machine, state)  # a folder that cannot be written is best found before playing
    stored = 0

    def store_new_writes() -> None:
        nonlocal stored
        writes = machine.drive.flash.erases.total() + machine.nvm.flash.erases.total()
        if writes != stored:
            stored = writes
            store_state(machine, state)

    machine.crashes_are_fatal = False  # show the error screen, as a board would
    try:
        Window(machine, scale).run(store_new_writes)
    finally:
        machine.settle(probe.SAVING)
        store_new_writes()
