"""Works out what installing or uninstalling would change, without changing anything."""

import itertools
from pathlib import Path

from pybadge_solitaire.drive import manifest, sources_list
from pybadge_solitaire.drive.by_hand import copied_files, generated_paths, own_folders_paths
from pybadge_solitaire.drive.contents import ENTRY_POINTS, OWN_FOLDERS, Files
from pybadge_solitaire.drive.hiding import hiding_warnings
from pybadge_solitaire.drive.plan import BACKUP, KEPT, PARTIAL, Change, Plan
from pybadge_solitaire.host.errors import UserError

_ENTRY_MARK = b'"""pybadge-solitaire:'
_ONLY_OURS = "lib/solitaire/"  # an owner may have an engine/ or sprites/ of their own


def _may_be_ours(path: str) -> bool:
    """Nothing else on a drive is ever changed, whatever its list says."""
    return path in ENTRY_POINTS or path.startswith(OWN_FOLDERS)


def _twin(path: str) -> str:
    """The same module's other form."""
    stem, _, suffix = path.rpartition(".")
    return {"py": stem + ".mpy", "mpy": stem + ".py"}.get(suffix, path)


class _Drive:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.listed = {p: sums for p, sums in manifest.read(root).items() if _may_be_ours(p)}
        self.generated = generated_paths(root)
        self.paths = {*self.listed, *self.generated, *copied_files()}  # where to look for ours
        # A copy by hand leaves no list, but it wrote over whatever had our files' names.
        has_game = (root / sources_list.PATH).is_file()
        self.written = {*self.listed, *(copied_files() if has_game else ())}

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        return file.read_bytes() if file.is_file() else None

    def is_ours(self, path: str, data: bytes, wanted: bytes = b"") -> bool:
        """Whether a file is as we wrote it, or a stump of that."""
        if manifest.checksum(data) in self.listed.get(path, ()):
            return True
        if path in self.listed and wanted.startswith(data):
            return self.read(BACKUP + path) != data
        if data and data == wanted and self.is_our_place(path, data):
            return True
        return path in self.generated or data == copied_files().get(path)

    def is_edited(self, path: str, data: bytes) -> bool:
        """Of a file that is not as we wrote it: whether it began as ours."""
        return self.is_our_place(path, data) and (
            path in self.written or path in ENTRY_POINTS or path.startswith(_ONLY_OURS)
        )

    def is_our_place(self, path: str, data: bytes) -> bool:
        return (
            data.startswith(_ENTRY_MARK) if path in ENTRY_POINTS else path.startswith(OWN_FOLDERS)
        )

    def kept_name(self, path: str, data: bytes) -> str:
        """A name for the owner to find a copy under, which overwrites no other."""
        names = (f"{BACKUP}{path}.{number}{KEPT}" for number in itertools.count(1))
        return next(name for name in names if self.read(name) in (None, data))

    def keep_copy(self, path: str, data: bytes) -> list[Change]:
        name = self.kept_name(path, data)
        return [] if self.read(name) == data else [Change("back up", name, data)]

    def back_up(self, path: str, data: bytes, wanted: bytes = b"") -> list[Change]:
        earlier = self.read(BACKUP + path)
        if earlier == data or (earlier is not None and data == wanted):
            return []
        if self.is_edited(path, data):
            return self.keep_copy(path, data)
        moved = [] if earlier is None else self.keep_copy(path, earlier)
        return [*moved, Change("back up", BACKUP + path, data)]

    def check_clear(self, path: str) -> None:
        """Refuse a file where a folder must go, or a folder where a file must."""
        for part in (Path(path), *Path(path).parents):
            place = self.root / part
            if place.exists() and place.is_dir() == (part == Path(path)):
                raise UserError(f"your {place} is in the way: rename it, then run this again")


def plan_install(root: Path, files: Files) -> Plan:
    drive, plan = _Drive(root), Plan()
    backups: list[Change] = []
    writes: list[Change] = []
    removals: list[Change] = []
    program = {path: data for path, data in files.items() if path != manifest.PATH}
    for path, data in program.items():
        drive.check_clear(path)
        present = drive.read(path)
        if present is not None and not drive.is_ours(path, present, data):
            backups += drive.back_up(path, present, data)
        if present != data:
            writes.append(Change("write", path, data))

    for path in sorted({*drive.paths, *map(_twin, program)} - set(files)):
        present = drive.read(path)
        if present is None:
            continue
        hides_ours = path.endswith(".py") and _twin(path) in program
        if drive.is_ours(path, present):
            removals.append(Change("remove", path))
        elif drive.is_edited(path, present) or hides_ours:
            backups += drive.back_up(path, present)
            removals.append(Change("remove", path))

    plan.changes = backups
    listing, before = files[manifest.PATH], drive.read(manifest.PATH) or b""
    if writes and listing != before:  # first claim the new files, without disowning the old
        both = sorted({*before.splitlines(), *listing.splitlines()}, key=lambda line: line[9:])
        before = b"\n".join(both) + b"\n"
        plan.changes.append(Change("write", manifest.PATH, before))
    last = [change for change in writes if change.path == ENTRY_POINTS[0]]
    plan.changes += [change for change in writes if change not in last] + removals + last
    if listing != before:
        plan.changes.insert(len(plan.changes) - len(last), Change("write", manifest.PATH, listing))
    plan.warnings += hiding_warnings(root, program, (change.path for change in removals))
    return plan


def _was_displaced(path: str) -> bool:
    """Of a file in the backup folder, where the owner may have put others."""
    return _may_be_ours(path) and not path.endswith(KEPT)


def plan_uninstall(root: Path) -> Plan:
    """Remove our files and put the owner's back. The save stays."""
    drive, plan = _Drive(root), Plan()
    stored = {
        file.relative_to(root / BACKUP).as_posix(): file.read_bytes()
        for file in sorted((root / BACKUP).rglob("[!.]*"))
        if file.is_file()
    }
    backups = {path: data for path, data in stored.items() if _was_displaced(path)}
    paths = {*drive.paths, *backups} - {manifest.PATH}
    keeps: list[Change] = []
    restores: list[Change] = []
    for path in sorted(paths, key=lambda path: (path != ENTRY_POINTS[0], path)):
        present, backup = drive.read(path), backups.get(path)
        if present is None or present == backup:
            pass
        elif drive.is_ours(path, present):
            plan.changes.append(Change("remove", path))
        elif path in ENTRY_POINTS and drive.is_our_place(path, present):
            keeps.append(Change("back up", drive.kept_name(path, present), origin=path))
        elif backup is not None:
            plan.warnings.append(f"{path} has changed, so it stays; the older one is in {BACKUP}")
            continue
        elif path in drive.listed or drive.is_edited(path, present):
            plan.warnings.append(f"{path} has changed since it was installed, so it stays")
        if backup is not None:
            restores.append(Change("restore", path, origin=BACKUP + path))
    plan.warnings += [
        f"{path} is not a file of this version, so it stays"
        for path in sorted(set(own_folders_paths(root)) - paths - {manifest.PATH})
        if path.startswith(_ONLY_OURS)
    ]
    # The list goes before the owner's files return, or an install would take them for ours, edited.
    leftovers = (path for path in (PARTIAL, manifest.PATH) if drive.read(path) is not None)
    plan.changes += [Change("remove", path) for path in leftovers] + keeps + restores
    plan.warnings += [
        f"your {BACKUP}{path} is not put back, and stays there"
        for path in stored
        if path not in backups
    ]
    return plan
