"""art: rebuild the sprites from their sources."""

from argparse import Namespace

from pybadge_solitaire.art import sprite_files
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.host.paths import checkout


def run(args: Namespace) -> int:
    folder = checkout() / "sprites"
    files = sprite_files(folder / "src")
    write_files(files, folder)
    print(f"Wrote {', '.join(files)} in {folder}")
    return 0
