"""Save files, read and written with the board's own code."""

from engine.games import GAMES
from engine.records import GameRecord
from engine.waiting import StoredGame
from solitaire.device.files import size_of
from solitaire.device.settings import DEFAULTS
from solitaire.saving.reading import Newest, read_player
from solitaire.saving.record import FILE_SIZE, LONGEST, SAVE_FILE, seal, slot_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def make_file(record: bytes) -> None:
    """As a board would have it, with that record or none."""
    record = record[:LONGEST]
    with open(SAVE_FILE, "wb") as file:
        file.write(b"\xff" * slot_at(0) + record)
        file.write(b"\xff" * (FILE_SIZE - slot_at(0) - len(record)))


def newest_in(path: str) -> "tuple[memoryview, dict[str, Any]]":
    """A file's newest record, and a few facts about it. ValueError says why there is none."""
    newest = Newest(bytearray(LONGEST))
    with open(path, "rb") as file:
        newest.offer_file(file)
    if fault := newest.fault(size_of(path)):
        raise ValueError(fault)
    player = read_player(newest.record, bytearray(DEFAULTS))
    played = sum([GameRecord(player, kind).played for kind in range(len(GAMES))])
    facts = {
        "title": StoredGame(player.waiting[0]).label(),
        "played": played,
        "total": player.total,
    }
    return seal(newest.record, newest.sequence), facts
