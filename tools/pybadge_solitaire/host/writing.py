"""Writes a set of files so that a failure leaves them all as they were."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pybadge_solitaire.host.errors import UserError


def write_together(files: dict[Path, bytes]) -> None:
    """Each is written beside its place first. Only then are they renamed, in the order given."""
    staged: dict[Path, tuple[Path, Path]] = {}
    try:
        for number, (path, data) in enumerate(files.items()):
            with _blaming(path):
                target = Path(os.path.realpath(path))  # a link stays a link
                if path.exists() and not (path.is_file() and os.access(target.parent, os.W_OK)):
                    continue  # a device or a pipe, say, which cannot be replaced
                if path.exists():
                    path.open("ab").close()  # a rename would ignore that it is read-only
                partial = target.with_name(f".{os.getpid()}-{number}.tmp")
                staged[path] = partial, target
                partial.write_bytes(data)
        for path, data in files.items():
            if path not in staged:
                with _blaming(path):
                    path.write_bytes(data)
        for path, (partial, target) in staged.items():
            with _blaming(path):
                _replace(partial, target)
    finally:
        for partial, _ in staged.values():
            with suppress(OSError):
                partial.unlink()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from None


def _replace(partial: Path, target: Path) -> None:
    for _ in range(20):  # Windows refuses while a reader, such as stats, has the file open
        with suppress(PermissionError):
            partial.replace(target)
            return
        time.sleep(0.025)
    partial.replace(target)
