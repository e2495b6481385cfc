"""Undoes what another program may have done to the display."""

import time

import microcontroller
import supervisor

from solitaire.device.size import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


def reset_for_display() -> None:
    """Only a reset brings back a display that another program has released."""
    print("Another program released the display. Eject the drive and press reset.")
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        print("If this comes back, take release_displays() out of boot.py.")
        raise SystemExit
    while supervisor.runtime.usb_connected:  # a reset could cut into the computer's writing
        time.sleep(0.5)
    microcontroller.reset()


def turn_upright(display: "BusDisplay") -> None:
    """Another program's rotation outlives it."""
    rotation, display.rotation = display.rotation, 0
    if display.width != WIDTH:  # that program made a display of its own, which needs its turn
        display.rotation = rotation
