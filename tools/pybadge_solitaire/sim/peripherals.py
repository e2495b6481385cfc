"""What is wired to the pins: buttons, stick, battery, speaker and lights."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from pybadge_solitaire.sim.boards import BUTTONS, Model

STICK_REST = {"JOYSTICK_X": 35_008, "JOYSTICK_Y": 33_152}
_STICK_PUSH = {
    "LEFT": ("JOYSTICK_X", 900),
    "RIGHT": ("JOYSTICK_X", 64_600),
    "UP": ("JOYSTICK_Y", 900),
    "DOWN": ("JOYSTICK_Y", 64_600),
}


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0


class EventQueue:
    """Holds 64 events, and drops the new ones when full. Nothing locks it against a scan."""

    def __init__(self) -> None:
        self._events: deque[Event] = deque()
        self.overflowed = False
        self.racing: Event | None = None  # a scan will find it in the midst of the next change
        self._uncounted = 0
        self._locks = 0

    def __len__(self) -> int:
        return len(self._events) - self._uncounted

    def disable_interrupts(self) -> None:
        self._locks += 1

    def enable_interrupts(self) -> None:
        if not self._locks:
            raise SystemExit("safe mode: interrupts were not disabled")
        self._locks -= 1

    def add(self, event: Event) -> None:
        if len(self) < 64:
            self._events.append(event)
        else:
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        if not self:
            return False
        vars(event).update(vars(self._events.popleft()))
        self._race()
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed, self._uncounted = False, 0
        self._race()

    def _race(self) -> None:
        """Unless the scan must wait, the reader writes its stale count over the scan's."""
        if self.racing:
            self.add(self.racing)
            self._uncounted += not self._locks
            self.racing = None


class AnalogIn:
    def __init__(self, levels: dict[str, int], pin: str) -> None:
        self._levels, self._pin = levels, pin

    @property
    def value(self) -> int:
        return self._levels[self._pin]


class Peripherals:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.levels = dict(STICK_REST)
        self.set_battery(4.0)
        self.power_on()

    def power_on(self, held: Event | None = None) -> None:
        self._held = held
        self.events = EventQueue()
        self.lights = [(0, 0, 0)] * self.model.lights
        self._wave: tuple[tuple[int, ...], int] | None = None
        self._outputs: dict[str, SimpleNamespace] = {}
        self._claimed: set[str] = set()

    def set_battery(self, volts: float) -> None:
        self.levels["A6"] = round(volts / 6.6 * 65535)

    def set_button(self, button: str, down: bool, ticks: int) -> None:
        key = BUTTONS.index(button)
        if key < self.model.keys:
            self.events.add(Event(key, down, ticks))
        else:
            pin, level = _STICK_PUSH[button]
            if down or self.levels[pin] == level:
                self.levels[pin] = level if down else STICK_REST[pin]

    @property
    def amplifier_on(self) -> bool:
        return "SPEAKER_ENABLE" in self._outputs and bool(self._outputs["SPEAKER_ENABLE"].value)

    @property
    def sound(self) -> tuple[tuple[int, ...], int] | None:
        """The looping samples and their rate, while anything can be heard."""
        return self._wave if self.amplifier_on else None

    def _claim(self, *pins: str) -> None:
        for pin in pins:
            if pin in self._claimed:
                raise ValueError(f"{pin} in use")
            self._claimed.add(pin)

    def i2c(self) -> object:
        if not self.model.has_i2c:
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        return object()

    def keys(
        self,
        *,
        clock: str,
        data: str,
        latch: str,
        key_count: int,
        value_when_pressed: bool,
        interval: float = 0.020,
    ) -> SimpleNamespace:
        self._claim(clock, data, latch)
        wiring = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH", self.model.keys, True)
        if (clock, data, latch, key_count, value_when_pressed) != wiring:
            raise ValueError(f"this board's shift register is wired as {wiring}")
        self.scan_ms = interval * 1000
        return SimpleNamespace(events=self.events, reset=self._reset_keys)

    def _reset_keys(self) -> None:
        """Only this reports a key that was down before the scanning began."""
        if self._held:
            self.events.add(self._held)

    def analog_in(self, pin: str) -> AnalogIn:
        self._claim(pin)
        return AnalogIn(self.levels, pin)

    def digital_in_out(self, pin: str) -> SimpleNamespace:
        self._claim(pin)
        self._outputs[pin] = SimpleNamespace(value=False, switch_to_output=lambda: None)
        return self._outputs[pin]

    def audio_out(self, pin: str) -> SimpleNamespace:
        self._claim(pin)
        return SimpleNamespace(play=self._play, stop=self._stop)

    def raw_sample(self, samples: Sequence[int], *, sample_rate: int = 8000) -> SimpleNamespace:
        return SimpleNamespace(samples=tuple(samples), sample_rate=sample_rate)

    def _play(self, sample: Any, *, loop: bool = False) -> None:
        self._wave = sample.samples, sample.sample_rate

    def _stop(self) -> None:
        self._wave = None

    def neopixel_write(self, output: SimpleNamespace, data: bytes) -> None:
        if output is self._outputs.get("NEOPIXEL"):
            for index in range(min(len(self.lights), len(data) // 3)):
                green, red, blue = data[index * 3 : index * 3 + 3]
                self.lights[index] = red, green, blue
