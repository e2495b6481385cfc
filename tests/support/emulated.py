"""What the tests on the real firmware share."""

import io

from engine.stored import KIND_AT
from pybadge_solitaire.drive.blank_save import BLANK
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.emulator.drive import board_with, files_in, new_drive, with_files
from pybadge_solitaire.emulator.twin import Twin
from rig import SAVE, Board, command, files, save_file, sealed, tree
from solitaire.saving import reading, record

INSTALLED = {SAVE: BLANK}


def twin(firmware, owners_files=INSTALLED, program=None, seed=1):
    """A board that has been on long enough to save, with the simulator as its eyes."""
    driver = Twin(board_with(firmware, (program or files()) | owners_files, seed), owners_files)
    driver.wait_for_the_drive()
    return driver


def installed(firmware, folder, *options, owners_files=None):
    """The image of a new drive, once the real `install` has been run on a copy of its files."""
    image = with_files(new_drive(firmware), owners_files) if owners_files else new_drive(firmware)
    before = files_in(image)
    write_files(before, folder)
    result = command("install", folder, *options)
    assert result.status == 0, result.err
    written = dict(tree(folder).items() - before.items())
    # In its order, which decides where the save file lies.
    last = [path for path in written if path == SAVE or path.split("/")[-1] == "code.py"]
    image = with_files(image, {path: written[path] for path in written if path not in last})
    for path in sorted(last, key=lambda path: path != SAVE):
        image = with_files(image, {path: written[path]})
    return image


def newest(save, nvm=b""):
    found = reading.Newest(bytearray(record.LONGEST))
    found.offer_file(io.BytesIO(save))
    found.offer(nvm)
    assert found.found
    return found


def state_in(save, nvm=b""):
    """The newest record, without its sequence number, clock and checksums."""
    body = newest(save, nvm).record
    body[: record.GAMES_SIZE_AT] = bytes(record.GAMES_SIZE_AT)
    body[record.GAMES_AT : record.GAMES_AT + KIND_AT] = bytes(KIND_AT)
    body[record.TAIL_CRC_AT : record.SECTOR] = bytes(record.SECTOR - record.TAIL_CRC_AT)
    return bytes(body[: record.length(body)])


def save_on(board):
    return files_in(bytes(board.flash))[SAVE]


def holding(body):
    """A save file with that one record."""
    return save_file(sealed(body, 1))


def shows_resumed(board, save):
    """Whether its screen is the one that the simulator starts with, given that save file."""
    return board.image().tobytes() == Board({SAVE: save}).restart().image().tobytes()
