"""pybadge-solitaire: leave safe mode after a brown-out, once the battery has recovered."""

import os
import time

import board
import microcontroller
import supervisor

if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    # The firmware has yet to say anything, so without this the board would look dead.
    board.DISPLAY.brightness = 0.1
    print("\nBattery flat: charge it.\nSolitaire then starts\nby itself.")

    try:  # as in code.py
        os.chdir("/lib/solitaire/linked")
        os.stat("lines.txt")
    except OSError:
        from solitaire.device.hardware import GOOD_MILLIVOLTS, Battery
    else:
        from resident import GOOD_MILLIVOLTS, Battery  # type: ignore[import-not-found, no-redef]

    import analogio

    # Restarting on weak power could make the firmware misread the drive and reformat it.
    battery = Battery(analogio.AnalogIn(board.A6))
    good_readings = 0
    while good_readings <= 50:
        good_readings = good_readings + 1 if battery.millivolts() >= GOOD_MILLIVOLTS else 0
        time.sleep(0.1)
    microcontroller.reset()
