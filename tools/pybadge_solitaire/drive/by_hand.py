"""What a copy by hand of this version puts on a drive. It leaves no list of its files."""

import functools
import os
from pathlib import Path

from pybadge_solitaire.drive.contents import ENTRY_POINTS, OWN_FOLDERS, Files, linked_paths
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.linker import FOLDER


def own_folders_paths(root: Path) -> list[str]:
    paths = []
    for top in OWN_FOLDERS:
        for folder, _, names in os.walk(root / top):
            within = Path(folder).relative_to(root).as_posix()
            paths += [f"{within}/{name}" for name in names if name[0] != "."]
    return paths


@functools.cache
def copied_files() -> Files:
    """Whole folders, and so more than any build takes."""
    paths = (*ENTRY_POINTS, *own_folders_paths(BOARD_ROOT))
    return {
        path: (BOARD_ROOT / path).read_bytes()
        for path in paths
        if "/__pycache__/" not in path and not path.startswith(FOLDER)
    }


def generated_paths(root: Path) -> set[str]:
    """The drive's files that nobody edits: the compiled program, and a computer's caches."""
    return {*linked_paths(root), *filter(_is_cache_of_ours, own_folders_paths(root))}


def _is_cache_of_ours(path: str) -> bool:
    folder, is_cache, name = path.partition("/__pycache__/")
    return bool(is_cache) and f"{folder}/{name.partition('.')[0]}.py" in copied_files()
