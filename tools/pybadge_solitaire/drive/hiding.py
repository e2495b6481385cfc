"""Finds the owner's files that the board would run or import in place of ours."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

_MODULE = (".py", ".mpy")


def hiding_warnings(root: Path, ours: Iterable[str], removed: Iterable[str]) -> list[str]:
    modules = [PurePosixPath(path) for path in ours if path.endswith(_MODULE)]
    packages = {folder for path in modules for folder in path.parents[:-1]} - {PurePosixPath("lib")}
    rivals = {"code.txt": "runs in place of code.py"}
    for package in packages:
        hides = f"can hide the game's {package}"
        rivals |= {f"{package}{suffix}": hides for suffix in _MODULE}
        if str(package.parent) == "lib":  # the root is searched before lib
            rivals |= {package.name + suffix: hides for suffix in ("/", *_MODULE)}

    found = []
    for folder in {root / PurePosixPath(rival).parent for rival in rivals}:
        for entry in folder.iterdir() if folder.is_dir() else ():
            found.append(entry.relative_to(root).as_posix() + "/" * entry.is_dir())
    return [
        f"{path} {rivals[path.lower()]}: rename it, or the game may not start"
        for path in sorted(set(found) - set(removed))
        if path.lower() in rivals  # the board's drive is blind to case
    ]
