"""The board's parts, as wiring.py has connected them."""

import time

import supervisor

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from analogio import AnalogIn
    from audiocore import RawSample
    from audioio import AudioOut
    from busdisplay import BusDisplay
    from digitalio import DigitalInOut
    from keypad import ShiftRegisterKeys

    from solitaire.device.stick import Stick

GOOD_MILLIVOLTS = const(3600)
REST_MS = const(11)


class Battery:
    def __init__(self, pin: "AnalogIn") -> None:
        self._pin = pin

    def millivolts(self) -> int:
        return self._pin.value * 6600 >> 16


class Hardware:
    supported = False  # if not, it has only its display
    keys: "ShiftRegisterKeys"
    battery: Battery
    stick: "Stick | None" = None
    lights: "DigitalInOut | None" = None
    speaker: "AudioOut | None" = None
    amplifier: "DigitalInOut"
    wave: "RawSample"

    def __init__(self, name: str, display: "BusDisplay") -> None:
        self.name = name
        self.display = display
        self.ticks = supervisor.ticks_ms

    def tone(self, hertz: int) -> None:
        """Sound a note until the next call; 0 is silence."""
        if self.speaker:
            try:
                self.speaker.stop()
                if hertz:
                    self.wave.sample_rate = hertz * 16
                    self.speaker.play(self.wave, loop=True)
            except Exception as error:
                print("No sound:", error)
                self.speaker, hertz = None, 0
            self.amplifier.value = hertz > 0

    def light(self, colours: bytes) -> None:
        """Green, red and blue for each of five pixels. A board with one shows the first."""
        if self.lights:
            try:
                from neopixel_write import neopixel_write

                neopixel_write(self.lights, colours)
            except Exception as error:
                print("No lights:", error)
                self.lights = None

    def rest(self, briefly: bool) -> None:
        """A press does not end it. Sleeps of 2 ms alone would keep the CPU awake half the time."""
        time.sleep(0.002 if briefly else 0.011)
