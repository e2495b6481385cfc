"""Serves the site from memory, to this computer alone."""

import mimetypes
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.host.errors import UserError

LOOPBACK = "127.0.0.1"
# Windows takes its types from the registry, where these can be wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "wasm": "application/wasm"}


def server(files: Files, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path[1:]
            name += "index.html" * (not name or name.endswith("/"))
            if name not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            with suppress(ConnectionError):  # the page was closed
                self.wfile.write(files[name])

        def log_message(self, format: str, *args: object) -> None:
            pass

    try:
        return ThreadingHTTPServer((LOOPBACK, port), Handler)
    except (OSError, OverflowError) as error:
        raise UserError(f"cannot serve on port {port} ({error}): choose another --port") from None
