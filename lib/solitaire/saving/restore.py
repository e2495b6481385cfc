"""Finds the newest record on the board, and puts the app back as that record has it."""

import microcontroller

from engine.player import Player
from solitaire.deals import random_deal
from solitaire.modules import new_game
from solitaire.saving import reading, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App
    from solitaire.saving.saver import Saver


def read_newest(saver: "Saver") -> None:
    newest = reading.Newest()
    try:
        with open(record.SAVE_FILE, "rb") as file:
            newest.offer_file(file)
    except OSError:  # there is no save file yet
        pass
    saver.slot = newest.slot
    if microcontroller.nvm:
        newest.offer(bytes(microcontroller.nvm[: record.SIZE]))
    saver.body, saver.sequence = bytearray(newest.body), newest.sequence
    saver.only_in_nvm = bool(newest.body) and newest.slot == reading.IN_NVM
    saver.locked = newest.newer_format


def restore(app: "App", set_aside: bool = False) -> None:
    body = app.saver.body
    kind = reading.read_kind(body) if body else 0
    game = reading.read_game(body) if body and not set_aside else None
    app.player = Player(kind, game or new_game(kind, random_deal()))
    if body:
        reading.read_ledger(body, app.player, app.settings)
    if not game:
        app.saver.touch()
