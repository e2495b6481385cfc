"""pyramid.lines whole, as a PC writes it. The board's reader is solitaire.rounds."""

from binascii import crc32
from collections.abc import Iterable

from solitaire.rounds import LINE_RECORD

_CHECK_BYTES = 2
MOST_MOVES = LINE_RECORD - _CHECK_BYTES - 1


def pack(lines: Iterable[bytes]) -> bytes:
    return b"".join(_record(index, line) for index, line in enumerate(lines))


def _record(index: int, line: bytes) -> bytes:
    body = bytes((len(line),)) + line + bytes(MOST_MOVES - len(line))
    return crc32(body, index).to_bytes(4, "little")[:_CHECK_BYTES] + body
