"""pybadge-solitaire: leave safe mode after a brown-out, once the battery has recovered."""

import time

import microcontroller
import supervisor

from solitaire.device.hardware import GOOD_MILLIVOLTS, Battery

if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    # Restarting on weak power could make the firmware misread the drive and reformat it.
    battery = Battery()
    good_readings = 0
    while good_readings <= 50:
        good_readings = good_readings + 1 if battery.millivolts() >= GOOD_MILLIVOLTS else 0
        time.sleep(0.1)
    microcontroller.reset()
