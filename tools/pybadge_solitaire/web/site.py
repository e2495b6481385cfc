"""Exactly what goes on the site, as bytes by name."""

import hashlib
import json
from pathlib import Path

from engine import VERSION
from pybadge_solitaire.drive.bundling import bundle, zipped
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import Files, drive_files, imported_names
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.web.icon import icon

WORKER = "service-worker.js"
BUNDLE = "pybadge-solitaire.zip"
_HERE = Path(__file__).parent
_CONSOLE = "pybadge_solitaire.web.board.console"
_SOURCES = {"pybadge_solitaire": _HERE.parents[1], "solitaire": BOARD_ROOT / "lib"}


def site_files(runtime: Files, mpy_cross: Path | None = None) -> Files:
    drive = drive_files(mpy_cross=mpy_cross)
    files = {path.name: path.read_bytes() for path in sorted((_HERE / "page").glob("[a-z]*.*"))}
    del files["micropython.d.ts"]  # only for the type check
    files["index.html"] = files["index.html"].replace(b"{version}", VERSION.encode())
    files |= runtime
    files |= {f"icon-{size}.png": icon(drive, size) for size in (192, 512)}
    # One file, since some hosts will not serve a name such as __init__.mpy.
    files["drive.zip"] = zipped(drive | _stand_ins(mpy_cross), compressed=False)
    files["licences.txt"] = drive["lib/solitaire/licences.txt"] + b"\n\n" + files["licences.txt"]
    download = {BUNDLE: bundle(drive)}
    digest = hashlib.sha256(repr(files | download).encode()).hexdigest()[:16]
    listing = json.dumps([name for name in files if name != WORKER]).encode()
    worker = files[WORKER].replace(b"{digest}", digest.encode()).replace(b'["{files}"]', listing)
    # The worker comes last: when it changes, a browser fetches the rest.
    return download | {name: files[name] for name in files if name != WORKER} | {WORKER: worker}


def _stand_ins(mpy_cross: Path | None) -> Files:
    """The console and all that it imports, compiled, for a folder beside the board's files."""
    sources: Files = {}
    waiting = [_CONSOLE]
    while waiting:
        name = waiting.pop()
        path, root = name.replace(".", "/") + ".py", _SOURCES.get(name.partition(".")[0])
        if root and name.islower() and path not in sources and (root / path).is_file():
            sources[path] = (root / path).read_bytes()
            waiting += imported_names(path, sources[path])
    compiled = compile_modules(dict(sorted(sources.items())), mpy_cross)
    return {f"browser/{path}": data for path, data in compiled.items()}
