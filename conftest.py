"""Keeps the board's code.py from hiding the standard library's `code`, and adds options."""

import gc
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT]
import pdb  # noqa: E402, F401

import pybadge_solitaire  # noqa: E402, F401 (appends the root and lib/ to sys.path)

gc.set_threshold(20_000)  # each simulated board is thousands of objects, soon dropped

# The folders of tests that run only when the option of that name is given.
SET_APART = {
    "browser": "needs Chromium and npm: python3 tools/run.py test --browser",
    "firmware": "needs CircuitPython for the PyBadge: python3 tools/run.py test --firmware=FILE",
}


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run sampled tests at full size")
    parser.addoption("--browser", action="store_true", help="run only the tests in Chromium")
    parser.addoption(
        "--firmware",
        metavar="FILE",
        type=Path,
        help="run only the tests on CircuitPython's own .uf2 or .elf, in the emulator",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        items[:] = [item for item in items if not item.get_closest_marker("full")]
    asked = [folder for folder in SET_APART if config.getoption("--" + folder)]
    if asked:
        items[:] = [item for item in items if item.path.parent.name in asked]
    for item in () if asked else items:
        if reason := SET_APART.get(item.path.parent.name):
            item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture
def size(request):
    """size(sample, full): how much a sampled test does on this run."""
    return lambda sample, full: full if request.config.getoption("--full") else sample
