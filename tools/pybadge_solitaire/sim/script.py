"""Scripts: words that press buttons, touch the screen, wait, take screenshots and make moves."""

from pathlib import Path

from PIL import Image

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.finger import Finger
from pybadge_solitaire.sim.machine import Machine

_LONGEST_MS = 24 * 3_600_000


def run_script(machine: Machine, driver: Driver, script: str) -> dict[Path, Image.Image]:
    """The screenshots are returned, not written, so a script that fails leaves nothing behind."""
    shots, finger = {}, Finger(machine)
    for number, word in enumerate(script.split(), 1):
        verb, colon, rest = word.partition(":")
        try:
            if word.upper() in BUTTONS:
                driver.tap(word.upper())
            elif verb == "wait":
                machine.run(_milliseconds(rest))
            elif verb == "hold":
                button, _, duration = rest.upper().partition(":")
                if button not in BUTTONS:
                    raise UserError(f"hold:BUTTON:MS takes one of {' '.join(BUTTONS)}")
                driver.tap(button, _milliseconds(duration))
            elif verb == "tap":
                finger.tap(rest)
            elif verb == "drag":
                finger.drag(rest)
            elif verb == "shot" and colon:
                shots[picture_path(rest)] = machine.image()
            else:
                driver.make(word)
        except UserError as error:
            raise UserError(f"script word {number} ({word}): {error}") from None
    return shots


def picture_path(name: str) -> Path:
    path = Path(name)
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(
            f"cannot write a screenshot to {name!r}: name a file in a folder that exists"
        )
    return path


def _milliseconds(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) <= _LONGEST_MS):
        raise UserError(f"{text!r} is not a number of milliseconds from 0 to {_LONGEST_MS}")
    return int(text)
