"""The boards that the simulator knows, and their buttons."""

from dataclasses import dataclass

BUTTONS = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")  # by key number

_PINS = (
    "BUTTON_CLOCK",
    "BUTTON_OUT",
    "BUTTON_LATCH",
    "A6",
    "SPEAKER",
    "SPEAKER_ENABLE",
    "NEOPIXEL",
)


@dataclass(frozen=True)
class Model:
    board_id: str = "pybadge"
    pins: tuple[str, ...] = _PINS
    keys: int = 8
    lights: int = 5
    has_i2c: bool = True
    drive_size: int = 2 << 20


MODELS = {
    "pybadge": Model(),
    "pybadge-lc": Model(lights=1, has_i2c=False),
    "edgebadge": Model(),
    "pygamer": Model("pygamer", (*_PINS, "JOYSTICK_X", "JOYSTICK_Y"), keys=4, drive_size=8 << 20),
}
