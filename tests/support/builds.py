"""The builds of the present source, whether or not the checkout's linked folder is up to date."""

import functools

from pybadge_solitaire.drive.contents import editable_files, linked_folder
from rig import files

core = functools.cache(linked_folder)


@functools.cache
def built(source=False):
    """What `build` writes, with or without --source."""
    return editable_files(core=core()) if source else files()


def quick_installs(monkeypatch):
    """Build once, and never wait for the disk."""
    monkeypatch.setattr(
        "pybadge_solitaire.commands.install.chosen_files", lambda a: built(a.source)
    )
    monkeypatch.setattr("os.sync", lambda: None, raising=False)
    monkeypatch.setattr("os.fsync", lambda file: None)
