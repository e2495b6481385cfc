"""What installing or uninstalling is to change."""

from dataclasses import dataclass, field

BACKUP = "solitaire-backup/"
KEPT = ".kept"  # ends the name of a backup that is never put back
PARTIAL = "solitaire.tmp"  # each file is written here first


@dataclass
class Change:
    verb: str
    path: str
    data: bytes | None = None  # with neither this nor `origin`, the file is removed
    origin: str | None = None  # a file to move here, which takes no room


@dataclass
class Plan:
    """Changes in an order that is safe to interrupt and plan again."""

    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
