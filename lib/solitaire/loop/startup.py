"""Power-on, or a fresh start after an error: read the save, and choose the first screen."""

import microcontroller

from engine.game import Game
from engine.player import Player
from solitaire.controls.requests import OPEN, TABLE
from solitaire.controls.session import Session
from solitaire.deals import random_deal
from solitaire.device.files import size_of
from solitaire.device.hardware import Hardware
from solitaire.device.settings import WELCOMED
from solitaire.loop.modules import Loader
from solitaire.saving.reading import IN_NVM, Newest, read_game, read_kind, read_ledger
from solitaire.saving.record import SAVE_FILE, SIZE
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from solitaire.controls.requests import Request

_LIBRARIES = ("adafruit_bitmap_font", "adafruit_display_text", "adafruit_displayio_layout")


def run(
    hardware: Hardware, saver: Saver, session: Session, loader: Loader, set_aside: bool
) -> "Generator[None, None, Request]":
    if not hardware.supported:
        words = f"Solitaire runs on a PyBadge, EdgeBadge or PyGamer. This is a {hardware.name}."
        print(words)
        advice = "\n\nTo add it, change hardware.py in lib/solitaire/device"
        return (OPEN, "notice", "Unknown board", words + advice)

    if not any(saver.body):
        _read_newest(saver)
    yield
    body = saver.body if any(saver.body) else None
    kind = read_kind(body) if body else 0
    game = read_game(body, loader.rules) if body and not set_aside else None
    session.player = Player(kind, game or Game(loader.rules(kind), random_deal()))
    session.forget_game()
    session.changed = not game
    if body:
        read_ledger(body, session.player, session.settings)

    missing = [name for name in _LIBRARIES if max(size_of("/lib/" + name), size_of(name)) < 0]
    if missing:
        words = "Copy into the lib folder on the CIRCUITPY drive:\n\n" + "\n".join(missing)
        return (OPEN, "notice", "Missing library", words)
    if saver.locked:
        words = (
            "The save is from a newer version of Solitaire, and is left as it is.\n\n"
            "You can play, but nothing is saved until you install that version again."
        )
        session.settings[WELCOMED] = 1
        return (OPEN, "notice", "Newer save found", words, (TABLE,))
    return (TABLE,) if session.settings[WELCOMED] else (OPEN, "rules")


def _read_newest(saver: Saver) -> None:
    newest = Newest()
    try:
        with open(SAVE_FILE, "rb") as file:
            newest.offer_file(file)
    except OSError:  # there is no save file yet
        pass
    saver.slot = newest.slot
    if microcontroller.nvm:
        newest.offer(bytes(microcontroller.nvm[:SIZE]))
    saver.body[: len(newest.body)] = newest.body
    saver.sequence = newest.sequence
    saver.only_in_nvm = bool(newest.body) and newest.slot == IN_NVM
    saver.locked = newest.newer_format
