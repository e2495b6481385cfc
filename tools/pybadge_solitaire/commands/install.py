"""install and uninstall."""

import functools
import sys
from argparse import Namespace
from collections import Counter

from pybadge_solitaire.commands.build import chosen_files
from pybadge_solitaire.drive.applying import apply, check_room
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.drive.finding import check_board, find_drive
from pybadge_solitaire.drive.planning import plan_install, plan_uninstall
from pybadge_solitaire.drive.save_names import SAVE_NAME
from solitaire.saving.record import FILE_SIZE


def run(args: Namespace) -> int:
    drive = find_drive(args.drive)
    has_save = (drive / SAVE_NAME).exists()
    compiled = functools.partial(drive_files, False, getattr(args, "mpy_cross", None))
    if args.command == "install":
        board = check_board(drive)
        plan = plan_install(drive, chosen_files(args), compiled)
        check_room(drive, plan, 0 if has_save else FILE_SIZE)
        done = f"Installed on {drive} ({board}). Eject the drive before you unplug the board."
        nothing = f"{drive} is up to date."
    else:
        plan = plan_uninstall(drive, compiled)
        check_room(drive, plan, 0)
        done = f"Uninstalled from {drive}." + (f" {SAVE_NAME} stays." if has_save else "")
        nothing = f"Solitaire is not on {drive}."

    if not args.dry_run:
        if plan.changes:
            counts = Counter(change.verb for change in plan.changes)
            work = ", ".join(f"{count} to {verb}" for verb, count in counts.items())
            print(f"Files: {work} ...", file=sys.stderr)
        apply(drive, plan)
    for change in plan.changes:
        if args.dry_run:
            print(f"would {change.verb} {change.path}")
        elif change.verb in ("back up", "restore"):
            print(
                f"{'Kept your file as' if change.verb == 'back up' else 'Restored'} {change.path}"
            )
    for warning in plan.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(
        nothing if not plan.changes else "Dry run: nothing was changed." if args.dry_run else done
    )
    return 0
