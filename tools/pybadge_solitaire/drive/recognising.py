"""Knows our files by their contents, for a drive whose list of them is lost or out of date."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.contents import (
    ENTRY_POINTS,
    OWN_FOLDERS,
    Files,
    linked_paths,
    source_files,
)
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.linker import FOLDER


def twin(path: str) -> str:
    """The same module's other form."""
    stem, _, suffix = path.rpartition(".")
    return {"py": stem + ".mpy", "mpy": stem + ".py"}.get(suffix, path)


def own_folders_paths(root: Path) -> list[str]:
    paths = []
    for top in OWN_FOLDERS:
        for folder, _, names in os.walk(root / top):
            within = Path(folder).relative_to(root).as_posix()
            paths += [f"{within}/{name}" for name in names if name[0] != "."]
    return paths


@functools.cache
def _copied_by_hand() -> Files:
    """Whole folders, and so more than any build takes."""
    paths = (*ENTRY_POINTS, *own_folders_paths(BOARD_ROOT))
    return {
        path: (BOARD_ROOT / path).read_bytes()
        for path in paths
        if "/__pycache__/" not in path and not path.startswith(FOLDER)
    }


class Recogniser:
    def __init__(self, root: Path, build: Callable[[], Files]) -> None:
        """`build` makes the compiled files. That is slow, so it is called only if need be."""
        self._build = build
        self.sources = source_files()
        self.by_hand = _copied_by_hand()
        self._checksums = manifest.released()
        for path, data in (*self.sources.items(), *self.by_hand.items()):
            self._checksums.setdefault(path, set()).add(manifest.checksum(data))
        # Whatever version or compiler made these, nobody else did.
        self._made = {*linked_paths(root), *filter(self._is_cache_of_ours, own_folders_paths(root))}
        twins = {twin(path) for path in self.sources if path not in ENTRY_POINTS}
        self.paths = {*self._checksums, *self._made, *twins}

    def knows(self, path: str, data: bytes) -> bool:
        if path in self._made:
            return True
        if manifest.checksum(data) in self._checksums.get(path, ()):
            return True
        is_built = path in ENTRY_POINTS or path.endswith(".mpy")
        return is_built and path in self.paths and data == self._compiled.get(path)

    def _is_cache_of_ours(self, path: str) -> bool:
        """A computer's Python leaves these in a checkout."""
        folder, is_cache, name = path.partition("/__pycache__/")
        return bool(is_cache) and f"{folder}/{name.partition('.')[0]}.py" in self.by_hand

    @functools.cached_property
    def _compiled(self) -> Files:
        try:
            return self._build()
        except UserError:  # no compiler here, which must not stop --source or uninstall
            return {}
