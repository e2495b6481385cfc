"""Copes with standard streams that are closed, full, or short of characters, and keeps control
characters out of them."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

_PLAIN = dict(zip("♣♦♥♠◄►", "CDHS<>", strict=True)) | {"Ⓐ": "(A)", "Ⓑ": "(B)", "⇅": "^v"}
# All but the tab and the line feed, and also those that reverse the direction of text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class _Escaping(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """Being collected must not flush a stream that may be broken."""


def prepare() -> None:
    # In this order each takes its own descriptor, which a save file might otherwise get.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


@contextmanager
def controls_escaped() -> Iterator[None]:
    """A file's name or a word may hold codes that a terminal would obey: spell them out."""
    with redirect_stdout(_Escaping(sys.stdout)), redirect_stderr(_Escaping(sys.stderr)):
        yield


def flush_or_drop(stream: TextIO) -> None:
    """Python would try a broken stream again on the way out, and complain."""
    try:
        stream.flush()
    except OSError:
        _to_nowhere(stream.fileno())


@contextmanager
def libraries_hushed() -> Iterator[None]:
    """Drop what C libraries, such as ALSA, write straight to standard error."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        _to_nowhere(2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _to_nowhere(descriptor: int) -> None:
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(each) or ascii(each)[1:-1] for each in lacking), error.end
