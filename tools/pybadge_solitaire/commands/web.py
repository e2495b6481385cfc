"""web: write the site that plays in a browser, or serve it on this computer."""

import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.grading.fingerprints import warn_of_stale_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.writing import write_together
from pybadge_solitaire.web.runtime import runtime_files
from pybadge_solitaire.web.serving import LOOPBACK, server
from pybadge_solitaire.web.site import BUNDLE, WORKER, site_files


def run(args: Namespace) -> int:
    warn_of_stale_files()
    if not (args.out or args.serve):
        raise UserError("give --out DIR to write the site, or --serve to play it here")
    if args.out and args.out.exists() and not args.out.is_dir():
        raise UserError(f"{args.out} is not a folder")
    files = site_files(runtime_files(args.runtime), args.mpy_cross)
    if args.out:
        _write(files, args.out)
    if args.serve:
        _serve(files, args.port)
    return 0


def _write(files: Files, out: Path) -> None:
    """An earlier site is replaced, but nothing else is ever overwritten."""
    earlier = (out / WORKER).read_bytes() if (out / WORKER).is_file() else b""
    for name, data in files.items():
        ours = b"pybadge-solitaire" in earlier and (
            name in (WORKER, BUNDLE) or f'"{name}"'.encode() in earlier
        )
        if not ours and (out / name).exists() and (out / name).read_bytes() != data:
            raise UserError(
                f"{out / name} is not from this site: move it, or choose another folder"
            )
    out.mkdir(parents=True, exist_ok=True)
    write_together({out / name: data for name, data in files.items()})
    print(f"Wrote {len(files)} files ({sum(map(len, files.values())) // 1024} KB) to {out}")
    print("Put them on any web host. To play here, use --serve: it cannot be opened as a file.")


def _serve(files: Files, port: int) -> None:
    with server(files, port) as serving:
        address = f"http://{LOOPBACK}:{serving.server_port}/"
        print(f"Play at {address} (Ctrl-C stops)", flush=True)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serving.serve_forever()
