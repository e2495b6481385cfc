"""The web command, with a made-up runtime. tests/browser plays the real site."""

import hashlib
import io
import tarfile
import threading
import urllib.request
import zipfile
from urllib.error import HTTPError

import pytest

from pybadge_solitaire.web import runtime, serving
from rig import command, files, tree


@pytest.fixture
def archive(tmp_path, monkeypatch):
    path = tmp_path / "runtime.tgz"
    with tarfile.open(path, "w:gz") as tar:
        for name in ("micropython.mjs", "micropython.wasm"):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(name)
            tar.addfile(entry, io.BytesIO(name.encode()))
    monkeypatch.setattr(runtime, "SHA_256", hashlib.sha256(path.read_bytes()).hexdigest())
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    return path


def test_the_site_holds_the_boards_very_files_and_the_licences(archive, tmp_path):
    assert command("web", "--out", tmp_path / "a/site", "--runtime", archive).status == 0
    site = tree(tmp_path / "a/site")
    with zipfile.ZipFile(io.BytesIO(site["drive.zip"])) as drive:
        names = [name for name in drive.namelist() if not name.startswith("browser/")]
        assert {name: drive.read(name) for name in names} == files()
    for holder in (b"pybadge-solitaire authors", b"Adafruit", b"Damien P. George"):
        assert holder in site["licences.txt"]
    assert site["micropython.js"] == b"micropython.mjs"
    assert not any(b"{version}" in data or b"{digest}" in data for data in site.values())


def test_it_replaces_only_an_earlier_site(archive, tmp_path):
    out = tmp_path / "site"
    arguments = ("web", "--out", out, "--runtime", archive)
    out.mkdir()
    (out / "index.html").write_text("mine")
    assert command(*arguments).refused("index.html") and tree(out) == {"index.html": b"mine"}
    (out / "index.html").rename(out / "mine.html")
    assert command(*arguments).status == 0
    first = tree(out)
    (out / "main.js").write_text("older")
    assert command(*arguments).status == 0 and tree(out) == first and "mine.html" in first


def test_a_wrong_runtime_is_refused(archive, tmp_path):
    archive.write_bytes(archive.read_bytes() + b"\0")
    assert command("web", "--out", tmp_path / "site", "--runtime", archive).refused("SHA-256")
    assert command("web", "--out", tmp_path / "site", "--runtime", "none.tgz").refused("none.tgz")
    assert not (tmp_path / "site").exists()


def test_without_npm_one_line_says_how_to_supply_the_runtime(archive, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / f"{runtime.SHA_256}.tgz").write_text("a damaged cache")
    assert command("web", "--out", tmp_path / "site").refused("npm", "--runtime FILE")
    archive.replace(tmp_path / f"{runtime.SHA_256}.tgz")
    assert runtime.runtime_files(None)["micropython.wasm"] == b"micropython.wasm"


def test_it_needs_a_folder_or_serve(archive):
    assert command("web").refused("--out", "--serve")
    assert command("web", "--out", archive).refused("not a folder")


def test_it_serves_only_the_site_and_only_on_loopback(archive):
    with serving.server({"index.html": b"page", "a.wasm": b"code"}, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        host, port = server.server_address
        get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        assert host == "127.0.0.1" and get(f"http://{host}:{port}/?deal=1").read() == b"page"
        assert get(f"http://{host}:{port}/a.wasm").headers["Content-Type"] == "application/wasm"
        with pytest.raises(HTTPError, match="404"):
            get(f"http://{host}:{port}/../pyproject.toml")
        assert command("web", "--serve", "--port", port, "--runtime", archive).refused("--port")
        server.shutdown()
