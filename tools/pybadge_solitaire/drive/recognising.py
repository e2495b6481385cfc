"""Knows our files by their contents, for a drive whose list of them is lost or out of date."""

import functools
from collections.abc import Callable
from pathlib import Path

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.contents import ENTRY_POINTS, Files, linked_paths, source_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT


def twin(path: str) -> str:
    """The same module's other form."""
    stem, _, suffix = path.rpartition(".")
    return {"py": stem + ".mpy", "mpy": stem + ".py"}.get(suffix, path)


class Recogniser:
    def __init__(self, root: Path, build: Callable[[], Files]) -> None:
        """`build` makes the compiled files. That is slow, so it is called only if need be."""
        self._build = build
        self.sources = source_files()
        self._checksums = manifest.released()
        by_hand = {  # a hand copy takes these along
            file.relative_to(BOARD_ROOT).as_posix(): file.read_bytes()
            for file in (BOARD_ROOT / "code.py", *BOARD_ROOT.glob("sprites/src/*.txt"))
        }
        for path, data in (*self.sources.items(), *by_hand.items()):
            self._checksums.setdefault(path, set()).add(manifest.checksum(data))
        # Whatever version or compiler made these, nobody else did.
        self._linked = set(linked_paths(root))
        twins = {twin(path) for path in self.sources if path not in ENTRY_POINTS}
        self.paths = {*self._checksums, *self._linked, *twins}

    def knows(self, path: str, data: bytes) -> bool:
        if path in self._linked:
            return True
        if manifest.checksum(data) in self._checksums.get(path, ()):
            return True
        is_built = path in ENTRY_POINTS or path.endswith(".mpy")
        return is_built and path in self.paths and data == self._compiled.get(path)

    @functools.cached_property
    def _compiled(self) -> Files:
        try:
            return self._build()
        except UserError:  # no compiler here, which must not stop --source or uninstall
            return {}
