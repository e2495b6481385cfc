"""Keeps a simulated board's storage in a folder: its save file and its nvm."""

from pathlib import Path

from pybadge_solitaire.drive.save_names import NVM_NAME, SAVE_NAME
from pybadge_solitaire.host.writing import write_together
from pybadge_solitaire.sim.flash import Nvm
from pybadge_solitaire.sim.machine import Machine

_OWNERS_FILES = ("restore.sav", "solitaire-themes.txt")


def load_state(machine: Machine, folder: Path) -> None:
    for name in (SAVE_NAME, *_OWNERS_FILES):
        if (folder / name).exists():
            machine.drive.copy_in({name: (folder / name).read_bytes()})
    if (folder / NVM_NAME).exists():
        data = (folder / NVM_NAME).read_bytes()[: Nvm.SIZE]
        machine.nvm.flash.data[: len(data)] = data


def store_state(machine: Machine, folder: Path) -> None:
    write_together(changed_files(machine, folder))


def changed_files(machine: Machine, folder: Path) -> dict[Path, bytes]:
    files = {NVM_NAME: bytes(machine.nvm.flash.data)}
    if SAVE_NAME in machine.drive.entries:
        files[SAVE_NAME] = machine.drive.contents(SAVE_NAME)
    return {
        folder / name: data
        for name, data in files.items()
        if not (folder / name).exists() or (folder / name).read_bytes() != data
    }
