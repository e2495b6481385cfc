"""Takes back the parts of Adafruit's libraries that older versions put in the shared lib folder."""

from pathlib import Path

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.plan import BACKUP, KEPT, Change, Plan
from pybadge_solitaire.drive.recognising import twin

SHARED = "lib/adafruit_"


def plan_withdrawal(root: Path) -> Plan:
    """Each library ends up as the owner's whole one, or else is gone."""
    written = {
        (path, checksum)
        for listing in (manifest.read(root), manifest.released())
        for path, checksums in listing.items()
        for checksum in checksums
        if path.startswith(SHARED)
    }
    plan = Plan()
    for library in sorted({"/".join(path.split("/")[:2]) for path, _ in written}):
        present, backups = _checksums(root, library), _checksums(root / BACKUP, library)
        ours = {path for path, _ in written & present.items()}
        if present.keys() == ours and not (ours and backups):
            plan.changes += [Change("remove", path) for path in sorted(ours)]
        else:
            _unmix(plan, library, ours, present.keys() - ours, set(backups))
    return plan


def _unmix(plan: Plan, library: str, ours: set[str], theirs: set[str], backups: set[str]) -> None:
    """Adafruit's source is the same whoever copied it, so that stays unless it hides theirs."""
    # The owner may have put in another version since, and the backup must not get into that.
    returning = {path for path in backups if not {path, twin(path)} & theirs}
    if not any({path, twin(path)} & ours for path in returning):
        returning = set()
    compiled = {path for path in ours - returning if path.endswith(".mpy")}
    doubles = {path for path in ours - returning if twin(path) in theirs | returning}
    doubles |= {path for path in compiled if twin(path) in ours}
    unpaired = sorted(compiled - doubles)
    if returning:  # install backed up all that it replaced, so these it added
        plan.changes += [Change("remove", path) for path in unpaired]
    elif unpaired:  # dragged over the owner's, which are lost
        plan.warnings.append(
            f"your {library} has files from an older Solitaire mixed in, and the game no longer "
            "uses it: delete it, or copy it afresh from Adafruit's bundle"
        )
    plan.changes += [Change("restore", path, origin=BACKUP + path) for path in sorted(returning)]
    plan.changes += [Change("remove", path) for path in sorted(doubles)]


def _checksums(root: Path, library: str) -> dict[str, str]:
    return {
        file.relative_to(root).as_posix(): manifest.checksum(file.read_bytes())
        for file in (root / library).rglob("[!.]*")
        if file.is_file() and file.suffix != KEPT
    }
