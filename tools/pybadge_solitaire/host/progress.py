"""Progress bars, on standard error, for those who are watching."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    # A bar is drawn with control characters, which sys.stderr would spell out.
    return tqdm(
        items,
        unit=unit,
        total=total,
        file=sys.__stderr__,
        dynamic_ncols=True,
        disable=None,
        leave=False,
        delay=0.3,
    )


def say(line: str) -> None:
    """Print a line of results without disturbing a bar."""
    with tqdm.external_write_mode(sys.__stderr__):
        print(line, flush=True)
