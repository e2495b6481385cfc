"""install and uninstall."""

import sys
from argparse import Namespace
from collections import Counter

from pybadge_solitaire.commands.build import chosen_files
from pybadge_solitaire.drive import blank_save, folder
from pybadge_solitaire.drive.applying import apply, check_room
from pybadge_solitaire.drive.finding import check_board, find_drive
from pybadge_solitaire.drive.plan import Plan
from pybadge_solitaire.drive.planning import plan_install, plan_uninstall
from pybadge_solitaire.drive.save_names import SAVE_NAME


def run(args: Namespace) -> int:
    home = folder.checked(args.folder)
    drive = find_drive(args.drive)
    place = drive / home
    if args.command == "install":
        board = check_board(drive)
        if home:
            folder.check_free(drive, home)
        plan = plan_install(place, folder.contents(chosen_files(args), home))
        plan = folder.from_the_root(plan, home) if home else plan
        blank_save.add_if_missing(plan, drive, home)
        done = f"Installed on {place} ({board}). Eject the drive before you unplug the board."
        if home:
            done += f"\nHave your launcher start /{home}code.py."
        nothing = f"{place} is up to date."
    else:
        if not home:
            plan = plan_uninstall(drive)
        elif folder.holds_the_game(place):
            plan = folder.from_the_root(plan_uninstall(place), home)
        else:
            plan = Plan()
        blank_save.remove_if_unused(plan, drive, home)
        has_save = (drive / SAVE_NAME).exists() and not blank_save.is_blank(drive / SAVE_NAME)
        done = f"Uninstalled from {place}." + (f" {SAVE_NAME} stays." if has_save else "")
        nothing = f"Solitaire is not on {place}."
        nothing += "" if args.folder else " If it is in a folder, name that with --folder."

    check_room(drive, plan)
    if not args.dry_run:
        if plan.changes:
            counts = Counter(change.verb for change in plan.changes)
            work = ", ".join(f"{count} to {verb}" for verb, count in counts.items())
            print(f"Files: {work} ...", file=sys.stderr)
        apply(drive, plan, home)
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
