"""Keeps a board's storage in a folder: its save file and its nvm."""

from dataclasses import dataclass, field
from pathlib import Path

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.drive.save_names import NVM_NAME, SAVE_NAME
from pybadge_solitaire.host.writing import write_together
from pybadge_solitaire.sim.flash import Nvm
from pybadge_solitaire.sim.machine import Machine

OWNERS_FILES = (SAVE_NAME, "restore.sav", "solitaire-themes.txt")


@dataclass
class Storage:
    files: Files = field(default_factory=dict)  # any of OWNERS_FILES
    nvm: bytes = b"\xff" * Nvm.SIZE

    @classmethod
    def in_folder(cls, folder: Path) -> "Storage":
        found = (name for name in OWNERS_FILES if (folder / name).exists())
        files = {name: (folder / name).read_bytes() for name in found}
        nvm = (folder / NVM_NAME).read_bytes() if (folder / NVM_NAME).exists() else b""
        return cls(files, nvm[: Nvm.SIZE].ljust(Nvm.SIZE, b"\xff"))

    @classmethod
    def of(cls, machine: Machine) -> "Storage":
        drive = machine.drive
        files = {name: drive.contents(name) for name in OWNERS_FILES if name in drive.entries}
        return cls(files, bytes(machine.nvm.flash.data))

    def put_in(self, machine: Machine) -> Machine:
        machine.drive.copy_in(self.files)
        machine.nvm.flash.data[:] = self.nvm
        return machine

    def store(self, folder: Path) -> None:
        write_together(self.changed_files(folder))

    def changed_files(self, folder: Path) -> dict[Path, bytes]:
        """Of those that a board writes."""
        files = {NVM_NAME: self.nvm}
        if SAVE_NAME in self.files:
            files[SAVE_NAME] = self.files[SAVE_NAME]
        return {
            folder / name: data
            for name, data in files.items()
            if not (folder / name).exists() or (folder / name).read_bytes() != data
        }
