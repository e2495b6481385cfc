"""Scripts: words that press buttons, touch the screen, wait, take screenshots and make moves."""

from pathlib import Path
from typing import Protocol

from PIL import Image

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.finger import Finger
from pybadge_solitaire.sim.machine import Machine

Shots = dict[Path, Image.Image]

_LONGEST_MS = 24 * 3_600_000
_TOUCHES = ("tap", "drag")


class Hands(Protocol):
    """What carries out the words, on the simulator or on the real firmware."""

    def tap(self, button: str) -> None: ...
    def hold(self, button: str, milliseconds: int) -> None: ...
    def wait(self, milliseconds: int) -> None: ...
    def touch(self, verb: str, places: str) -> None: ...
    def make(self, word: str) -> None: ...
    def image(self) -> Image.Image: ...


class _SimulatorHands:
    def __init__(self, machine: Machine, driver: Driver) -> None:
        self._machine, self._driver, self._finger = machine, driver, Finger(machine)

    def tap(self, button: str) -> None:
        self._driver.tap(button)

    def hold(self, button: str, milliseconds: int) -> None:
        self._driver.tap(button, milliseconds)

    def wait(self, milliseconds: int) -> None:
        self._machine.run(milliseconds)

    def touch(self, verb: str, places: str) -> None:
        (self._finger.tap if verb == "tap" else self._finger.drag)(places)

    def make(self, word: str) -> None:
        self._driver.make(word)

    def image(self) -> Image.Image:
        return self._machine.image()


def run_script(machine: Machine, driver: Driver, script: str) -> Shots:
    return run_words(_SimulatorHands(machine, driver), script)


def run_words(hands: Hands, script: str) -> Shots:
    """The screenshots are returned, not written, so a script that fails leaves nothing behind."""
    shots = {}
    for number, word in enumerate(script.split(), 1):
        verb, _, rest = word.partition(":")
        try:
            if is_move(word):
                hands.make(word)
            elif verb == "wait":
                hands.wait(_milliseconds(rest))
            elif verb == "hold":
                button, _, duration = rest.upper().partition(":")
                if button not in BUTTONS:
                    raise UserError(f"hold:BUTTON:MS takes one of {' '.join(BUTTONS)}")
                hands.hold(button, _milliseconds(duration))
            elif verb in _TOUCHES:
                hands.touch(verb, rest)
            elif verb == "shot":
                shots[picture_path(rest)] = hands.image()
            else:
                hands.tap(word.upper())
        except UserError as error:
            raise UserError(f"script word {number} ({word}): {error}") from None
    return shots


def is_move(word: str) -> bool:
    """Any word that is nothing else is taken for one."""
    has_verb = word.partition(":")[0] in ("wait", "hold", *_TOUCHES) or word.startswith("shot:")
    return not has_verb and word.upper() not in BUTTONS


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
