import os
import shutil
import threading

import pytest

from chromium import DESKTOP, Tab
from pybadge_solitaire.web.runtime import runtime_files
from pybadge_solitaire.web.serving import LOOPBACK, server
from pybadge_solitaire.web.site import site_files

FOLDER = "some/folder/"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "install Chromium, or name it in the variable CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture(scope="session")
def site():
    return site_files(runtime_files(None))


class Host:
    """Serves the site from a sub-folder, and opens it on a device of a given kind."""

    def __init__(self, browser, site):
        self.browser = browser
        self.files = {FOLDER + name: data for name, data in site.items()}
        self.server = server(self.files, 0)
        self.address = f"http://{LOOPBACK}:{self.server.server_port}/{FOLDER}"
        self.context = None
        self.tabs, self.requests = [], []
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def open(self, query="", device=DESKTOP, **options):
        if not self.context:
            self.context = self.browser.new_context(**device)
            self.context.set_default_timeout(20_000)
            self.context.on("request", lambda request: self.requests.append(request.url))
        self.tabs.append(Tab(self.context, self.address + query, **options))
        return self.tabs[-1]

    def deal(self, game="pyramid", deal=1, **options):
        return self.open(f"index.html?game={game}&deal={deal}", **options).past_the_welcome()

    def publish(self, files):
        self.files.update({FOLDER + name: data for name, data in files.items()})

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def host(browser, site):
    """No test may leave an error on the console, or ask anything of another place."""
    host = Host(browser, site)
    yield host
    errors = [error for tab in host.tabs for error in tab.errors if "willReadFr" not in error]
    host.context.close()
    host.stop()
    assert not errors
    assert all(url.startswith((host.address, "blob:")) for url in host.requests)
