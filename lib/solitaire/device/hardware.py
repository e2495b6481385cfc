"""The one module that touches pins. To support another board, change this file."""

import time

import analogio
import board
import digitalio
import keypad
import supervisor

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

GOOD_MILLIVOLTS = const(3600)

# By board.board_id: how many keys its shift register has. With four, directions come from a stick.
KEY_COUNTS = {"pybadge": 8, "pygamer": 4}


class Battery:
    def __init__(self) -> None:
        self._pin = analogio.AnalogIn(board.A6)

    def millivolts(self) -> int:
        return self._pin.value * 6600 >> 16


class Hardware:
    def __init__(self) -> None:
        self.name = board.board_id
        self.supported = self.name in KEY_COUNTS
        if not hasattr(board, "DISPLAY"):
            print(f"Solitaire needs a PyBadge or a PyGamer, and this is a {self.name}.")
            raise SystemExit
        self.display = board.DISPLAY
        self.display.auto_refresh = False
        self.ticks = supervisor.ticks_ms
        self.stick = None
        if not self.supported:
            return
        self.keys = keypad.ShiftRegisterKeys(
            clock=board.BUTTON_CLOCK,
            data=board.BUTTON_OUT,
            latch=board.BUTTON_LATCH,
            key_count=KEY_COUNTS[self.name],
            value_when_pressed=True,
        )
        self.keys.reset()  # or a key that is held at power-on would never be reported
        if KEY_COUNTS[self.name] == 4:
            self.stick = (
                analogio.AnalogIn(board.JOYSTICK_X),  # type: ignore[attr-defined]
                analogio.AnalogIn(board.JOYSTICK_Y),  # type: ignore[attr-defined]
            )
        self.battery = Battery()
        # Whatever is wrong with the speaker or the lights, the game goes on without them.
        self._has_speaker = self._has_lights = False
        try:
            self._start_speaker()
        except Exception as error:
            print("No sound:", error)
        try:
            self._lights = _output(board.NEOPIXEL)
            self._has_lights = True
        except Exception as error:
            print("No lights:", error)

    def _start_speaker(self) -> None:
        from array import array

        import audiocore
        import audioio

        self._amplifier = _output(board.SPEAKER_ENABLE)
        self._speaker = audioio.AudioOut(board.SPEAKER)
        # One cycle of a quiet triangle wave; its sample rate sets the pitch.
        wave = array("H", [0x8000 + 900 * (4 - abs((step + 4) % 16 - 8)) for step in range(16)])
        self._wave = audiocore.RawSample(wave)
        self._has_speaker = True

    def tone(self, hertz: int) -> None:
        """Sound a note until the next call; 0 is silence."""
        if self._has_speaker:
            try:
                self._speaker.stop()
                if hertz:
                    self._wave.sample_rate = hertz * 16
                    self._speaker.play(self._wave, loop=True)
            except Exception as error:
                print("No sound:", error)
                self._has_speaker = False
            self._amplifier.value = self._has_speaker and hertz > 0

    def light(self, colours: bytes) -> None:
        """Green, red and blue for each of five pixels. A board with one shows the first."""
        if self._has_lights:
            try:
                from neopixel_write import neopixel_write

                neopixel_write(self._lights, colours)
            except Exception as error:
                print("No lights:", error)
                self._has_lights = False

    def rest(self) -> None:
        time.sleep(0.002)


def _output(pin: "Pin") -> digitalio.DigitalInOut:
    output = digitalio.DigitalInOut(pin)
    output.switch_to_output()
    return output
