"""Connects the pins, once, and is then dropped. To support another board, change this file."""

import analogio
import board
import digitalio
import keypad

from solitaire.device.display import reset_for_display, turn_upright
from solitaire.device.hardware import Battery, Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

# By board.board_id: how many keys its shift register has. With four, directions come from a stick.
KEY_COUNTS = {"pybadge": 8, "pygamer": 4}


def connect() -> Hardware:
    name = board.board_id
    if not hasattr(board, "DISPLAY"):
        print(f"Solitaire needs a PyBadge or a PyGamer, and this is a {name}.")
        raise SystemExit
    if not hasattr(board.DISPLAY, "rotation"):  # all that release_displays() leaves is a husk
        reset_for_display()
    hardware = Hardware(name, board.DISPLAY)
    hardware.display.auto_refresh = False
    if name not in KEY_COUNTS:
        return hardware
    turn_upright(hardware.display)
    _connect_buttons(hardware, KEY_COUNTS[name])
    hardware.battery = Battery(analogio.AnalogIn(board.A6))
    hardware.supported = True
    # Whatever is wrong with the speaker or the lights, the game goes on without them.
    try:
        _connect_speaker(hardware)
    except Exception as error:
        print("No sound:", error)
    try:
        hardware.lights = _output(board.NEOPIXEL)
    except Exception as error:
        print("No lights:", error)
    return hardware


def _connect_buttons(hardware: Hardware, key_count: int) -> None:
    hardware.keys = keypad.ShiftRegisterKeys(
        clock=board.BUTTON_CLOCK,
        data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH,
        key_count=key_count,
        value_when_pressed=True,
        interval=0.007,  # makes up for the loop's rests, and still outlasts a contact's bounce
    )
    hardware.keys.reset()  # or a key that is held at power-on would never be reported
    if key_count == 4:
        from solitaire.device.stick import Stick

        hardware.stick = Stick(
            analogio.AnalogIn(board.JOYSTICK_X),  # type: ignore[attr-defined]
            analogio.AnalogIn(board.JOYSTICK_Y),  # type: ignore[attr-defined]
        )


def _connect_speaker(hardware: Hardware) -> None:
    from array import array

    import audiocore
    import audioio

    # One cycle of a quiet triangle wave; its sample rate sets the pitch.
    wave = array("H", [0x8000 + 900 * (4 - abs((step + 4) % 16 - 8)) for step in range(16)])
    hardware.wave = audiocore.RawSample(wave)
    hardware.amplifier = _output(board.SPEAKER_ENABLE)
    hardware.speaker = audioio.AudioOut(board.SPEAKER)


def _output(pin: "Pin") -> digitalio.DigitalInOut:
    output = digitalio.DigitalInOut(pin)
    output.switch_to_output()
    return output
