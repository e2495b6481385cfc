"""What the tests on the real firmware share."""

from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.emulator.drive import board_with
from pybadge_solitaire.emulator.twin import Twin
from rig import SAVE, files

INSTALLED = {SAVE: BLANK}


def twin(firmware, owners_files=INSTALLED, program=None, seed=1):
    """A board that has been on long enough to save, with the simulator as its eyes."""
    driver = Twin(board_with(firmware, (program or files()) | owners_files, seed), owners_files)
    driver.wait_for_the_drive()
    return driver
