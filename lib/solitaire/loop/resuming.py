"""Finds the newest save, and replays its game."""

import microcontroller
from displayio import Group

from engine import const
from solitaire.device.files import size_of
from solitaire.device.hardware import Hardware
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.colours import ACCENT, SHADE
from solitaire.drawing.text import ink
from solitaire.loop.modules import Loader
from solitaire.saving.reading import IN_NVM, Newest, Replay
from solitaire.saving.record import FILE_SIZE, SAVE_FILE
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LONG_GAME = const(300)  # moves; a shorter one is back before progress could be read
_NEWS_PRESSES = const(5)


def resuming(replay: Replay, hardware: Hardware, loader: Loader) -> "Iterator[None]":
    bar, shown = None, -1
    if replay.size > _LONG_GAME:
        bar = Bar(0, (HEIGHT - BAR_HEIGHT) // 2, WIDTH, ink(ACCENT, SHADE), True)
        group = Group()
        group.append(bar)
        hardware.display.root_group = group  # until the first screen takes its place
    for percent in replay.run(loader.rules):
        if bar is not None and percent // 10 != shown:
            shown = percent // 10
            bar.show(f"Resuming your game: {shown * 10}%")
            hardware.display.refresh()
        yield


def read_newest(saver: Saver) -> None:
    newest, whole = Newest(saver.record), False
    try:
        try:
            with open(SAVE_FILE, "rb") as file:
                newest.offer_file(file)
        except OSError:  # there is no save file yet
            pass
        if newest.found and size_of(SAVE_FILE) < FILE_SIZE:  # there is no better, so it is used
            saver.session.news.tell("The save was cut short", _NEWS_PRESSES)
        saver.slot = newest.slot
        if microcontroller.nvm:
            newest.offer(microcontroller.nvm)
        saver.sequence = newest.sequence
        saver.only_in_nvm = newest.found and newest.slot == IN_NVM
        saver.locked = newest.newer_format
        whole = newest.found
    finally:
        if not whole:  # after an error, an older record must not pass for the newest
            saver.record[0] = 0
