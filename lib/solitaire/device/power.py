"""Looks after the battery: dims the backlight when nobody plays, and notices when it runs low."""

from engine import const
from solitaire.device.hardware import GOOD_MILLIVOLTS, Hardware
from solitaire.device.settings import BRIGHTNESS
from solitaire.device.ticks import elapsed

NEVER = const(0x1FFFFFFF)  # as a wait for the next step: only a press can end it

_AWAKE = const(0)
_DIM = const(1)
_DARK = const(2)

_LEVELS = (0.12, 0.25, 0.45, 0.7, 1.0)
_DIM_MS = const(60_000)
_DARK_MS = const(300_000)
_CHECK_MS = const(5_000)
_LOW_MILLIVOLTS = const(3500)


class Power:
    def __init__(self, hardware: Hardware, settings: bytearray) -> None:
        self._hardware = hardware
        self._settings = settings
        self._touched = self._checked = hardware.ticks()
        self._sleep = _AWAKE
        self.has_backlight = hardware.display.brightness is not None  # a browser has none to spare
        self.low = hardware.supported and hardware.battery.millivolts() < _LOW_MILLIVOLTS

    def light_up(self) -> None:
        self._hardware.display.brightness = _LEVELS[self._settings[BRIGHTNESS]]

    def is_dark(self) -> bool:
        return self._sleep == _DARK

    def wake(self, now: int) -> bool:
        """Note a press. True if the screen was dark, so that the press should do no more."""
        self._touched = now
        slept, self._sleep = self._sleep, _AWAKE
        if slept != _AWAKE:
            self.light_up()
        return slept == _DARK

    def next_step_in(self, now: int) -> int:
        if not self.has_backlight:
            return NEVER
        dims_at = (_DIM_MS, _DARK_MS, NEVER)[self._sleep]
        return min(dims_at - elapsed(self._touched, now), _CHECK_MS - elapsed(self._checked, now))

    def idle(self, now: int) -> None:
        if not self.has_backlight:
            return
        waited = elapsed(self._touched, now)
        if self._sleep == _AWAKE and waited >= _DIM_MS:
            self._sleep, self._hardware.display.brightness = _DIM, 0.04
        elif self._sleep == _DIM and waited >= _DARK_MS:
            self._sleep, self._hardware.display.brightness = _DARK, 0.0
        if elapsed(self._checked, now) >= _CHECK_MS:
            self._checked = now
            threshold = GOOD_MILLIVOLTS if self.low else _LOW_MILLIVOLTS
            self.low = self._hardware.battery.millivolts() < threshold
