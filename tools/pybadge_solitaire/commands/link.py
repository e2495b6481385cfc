"""link: rebuild the compiled program that a copy by hand runs."""

from argparse import Namespace

from pybadge_solitaire.drive.contents import linked_folder, write_files
from pybadge_solitaire.grading.fingerprints import warn_of_stale_files
from pybadge_solitaire.host.paths import checkout
from pybadge_solitaire.linker import FOLDER


def run(args: Namespace) -> int:
    root = checkout()
    warn_of_stale_files()
    files = linked_folder()
    for file in sorted((root / FOLDER).rglob("*"), reverse=True):
        if file.is_file() and file.relative_to(root).as_posix() not in files:
            file.unlink()
    write_files(files, root)
    print(f"Wrote {len(files)} files in {root / FOLDER}")
    return 0
