"""The list of our files that travels with them, so that a later install knows which are ours."""

import zlib
from pathlib import Path, PurePosixPath

PATH = "lib/solitaire/files.txt"


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def listing(files: dict[str, bytes]) -> bytes:
    return "".join(f"{checksum(files[path])} {path}\n" for path in sorted(files)).encode()


def read(folder: Path) -> dict[str, set[str]]:
    """The checksums that each path may have: two, while an upgrade is unfinished."""
    file = folder / PATH
    known: dict[str, set[str]] = {}
    if file.is_file():
        for line in file.read_text(encoding="utf-8", errors="replace").splitlines():
            digest, _, path = line.partition(" ")
            parts = PurePosixPath(path).parts
            if parts and parts[0] != "/" and ".." not in parts and not set(path) & set("\\:\0"):
                known.setdefault(path, set()).add(digest)
    return known
