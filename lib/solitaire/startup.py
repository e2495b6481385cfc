"""Power-on: check the board and the libraries, read the save, and go to the table."""

import os

from solitaire.buttons import SELECT
from solitaire.modules import forget, load
from solitaire.settings import WELCOMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.app import App

LIBRARIES = ("adafruit_bitmap_font", "adafruit_display_text", "adafruit_displayio_layout")


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def run(app: "App") -> "Iterator[None]":
    if not app.hardware.supported:
        words = f"Solitaire runs on a PyBadge, EdgeBadge or PyGamer. This is a {app.hardware.name}."
        print(words)
        advice = "\n\nTo add it, change\nlib/solitaire/hardware.py"
        yield from app.opening("notice", "Unknown board", words + advice)
        return

    if app.buttons.poll(app.now) == SELECT:
        app.readout = load("solitaire.readout").Readout(app)
    restore = load("solitaire.saving.restore")
    restore.read_newest(app.saver)
    yield
    restore.restore(app)
    forget("solitaire.saving.restore", "solitaire.saving.reading")
    app.power.light_up()

    missing = [name for name in LIBRARIES if not _exists("/lib/" + name) and not _exists(name)]
    if missing:
        words = "Copy into the lib folder on the CIRCUITPY drive:\n\n" + "\n".join(missing)
        yield from app.opening("notice", "Missing library", words)
    elif app.saver.locked:
        words = (
            "The save is from a newer version of Solitaire, and is left as it is.\n\n"
            "You can play, but nothing is saved until you install that version again."
        )
        yield from app.opening("notice", "Newer save found", words, app.to_table)
    elif not app.settings[WELCOMED]:
        yield from app.opening("welcome")
    else:
        yield from app.laying_table()
