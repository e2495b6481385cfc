"""Progress bars, on standard error, for those who are watching."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    return tqdm(items, unit=unit, total=total, disable=None, leave=False, delay=0.3)


def say(line: str) -> None:
    """Print a line of results without disturbing a bar."""
    with tqdm.external_write_mode():
        print(line, flush=True)
