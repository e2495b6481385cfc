"""--folder: the whole program in one folder of the drive, for a launcher to start."""

import re
from dataclasses import replace
from pathlib import Path

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.contents import LIBRARIES, Files
from pybadge_solitaire.drive.plan import BACKUP, Plan
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker import FOLDER

_ROOT_ONLY = "safemode.py"  # the firmware runs it from nowhere else
_LONGEST_IMPORT = 95  # the firmware builds each path that it tries in 96 bytes
# Libraries, a card's mount point, and what an install in the root may remove.
_TAKEN = ("lib", "sd", "engine", "sprites", BACKUP.rstrip("/"))
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def checked(text: str | None) -> str:
    """As "apps/solitaire/", or "" for the root when there is no --folder."""
    if text is None:
        return ""
    parts = text.replace("\\", "/").strip("/").split("/")
    folder = "/".join(parts)
    # No dots: the board imports an edited game by its path, and would take one for a package's.
    if not all(re.fullmatch(r"[\w-]+( [\w-]+)*", part, re.ASCII) for part in parts):
        fault = "give a path within the drive, like apps/solitaire, of letters, digits, - and _"
    elif parts[0].lower() in _TAKEN:
        fault = f"{parts[0]} has another use on the drive, so try apps/solitaire"
    elif any(map(_WINDOWS_DEVICE.fullmatch, parts)):
        fault = "Windows keeps that name for a device"
    else:
        return folder + "/"
    raise UserError(f"--folder {text!r}: {fault}")


def longest(files: Files) -> int:
    """The most characters in a folder's path with which every import of these still fits."""
    modules = [path.rpartition(".")[0] for path in files if path.endswith((".py", ".mpy"))]
    # The owner may put the libraries in the folder's own lib.
    tried = [f"//lib/{path.removeprefix(FOLDER)}.mpy" for path in modules if LIBRARIES in path]
    # An edited file is imported by its full path.
    tried += [f"//{path}.mpy" for path in modules if not path.startswith(FOLDER)]
    return _LONGEST_IMPORT - max(map(len, tried), default=0)


def contents(files: Files, folder: str) -> Files:
    """What goes in the folder, by its paths from there."""
    if not folder:
        return files
    name, most = folder.rstrip("/"), longest(files)
    if len(name) > most:
        fault = f"it is longer than {most} characters, so the board could not import from it"
        raise UserError(f"--folder {name!r}: {fault}")
    kept = {path: data for path, data in files.items() if path not in (_ROOT_ONLY, manifest.PATH)}
    return kept | {manifest.PATH: manifest.listing(kept)}


def holds_the_game(place: Path) -> bool:
    return (place / manifest.PATH).parent.is_dir()


def check_no_file_in_the_way(drive: Path, folder: str) -> None:
    for part in (Path(folder), *Path(folder).parents):
        if (drive / part).is_file():
            raise UserError(f"your {drive / part} is a file: choose another --folder")


def check_free(drive: Path, folder: str) -> None:
    """The folder must be new, empty or ours, so that nothing of the owner's is replaced."""
    check_no_file_in_the_way(drive, folder)
    place = drive / folder
    if not holds_the_game(place):
        for entry in sorted(place.glob("[!.]*")):
            if entry.name + "/" != BACKUP:
                raise UserError(f"{place} already holds {entry.name}: choose a new or empty folder")


def from_the_root(plan: Plan, folder: str) -> Plan:
    """A plan made within the folder."""
    changes = [
        replace(change, path=folder + change.path, origin=change.origin and folder + change.origin)
        for change in plan.changes
    ]
    return Plan(changes, [f"in {folder}, {warning}" for warning in plan.warnings])
