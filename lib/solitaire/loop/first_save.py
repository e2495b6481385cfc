"""Opens the save file, with a warning over the screen while it has to be made."""

from displayio import Group

from solitaire.device.hardware import Hardware
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.colours import ACCENT, SHADE
from solitaire.drawing.text import ink
from solitaire.saving.drive import open_save_file
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def run(hardware: Hardware, saver: Saver, root: Group) -> "Iterator[None]":
    layers = len(root)
    try:
        for _ in open_save_file(saver, hardware.battery.millivolts(), hardware.ticks()):
            warning = Bar(0, HEIGHT - BAR_HEIGHT, WIDTH, ink(ACCENT, SHADE), True)
            warning.show("Keep switched on")
            root.append(warning)
            hardware.display.refresh()
            yield
    finally:
        if len(root) > layers:
            root.pop()
            hardware.display.refresh()
