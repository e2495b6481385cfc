"""What a board's storage holds. Of a game on the real firmware, nothing else can be read."""

import io

from engine.waiting import StoredGame
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.games.kinds import replayed
from pybadge_solitaire.sim.state import Storage
from solitaire.device.settings import DEFAULTS, WELCOMED
from solitaire.saving.reading import Newest, read_player
from solitaire.saving.record import LEDGER_AT, LONGEST


def is_welcomed(storage: Storage) -> bool:
    """Whether the first-start screen has been passed."""
    return bool(_newest(storage).record[LEDGER_AT + WELCOMED])


def has_game(storage: Storage) -> bool:
    """One that this program's rules accept, which an edited drive's need not be."""
    newest = _newest(storage)
    if not newest.found or newest.newer_format:
        return False
    in_hand = read_player(newest.record, bytearray(DEFAULTS)).waiting[0]
    return replayed(StoredGame(in_hand)) is not None


def _newest(storage: Storage) -> Newest:
    newest = Newest(bytearray(LONGEST))
    newest.offer_file(io.BytesIO(storage.files.get(SAVE_NAME, b"")))
    newest.offer(storage.nvm)
    return newest
