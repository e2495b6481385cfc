"""A state folder has one simulator, and a script writes all of its files or none."""

import os
import subprocess
import sys

from rig import ROOT, command

WINDOW = """
import sys
from pybadge_solitaire import cli
from pybadge_solitaire.sim import window
window.require_screen = lambda: None
window.Window.run = lambda *_: (print("open", flush=True), sys.stdin.read())
cli.main(["play", "--state", sys.argv[1]])
"""


def test_a_second_simulator_is_refused_until_the_first_is_killed(tmp_path):
    play = ("play", "--state", tmp_path, "--json", "--script")
    assert command(*play, "3C+TS", "--deal", 1).status == 0
    dummy = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with subprocess.Popen(
        [sys.executable, "-c", WINDOW, tmp_path],
        cwd=ROOT / "tools",
        env=os.environ | dummy,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as first:
        assert first.stdout.readline().strip() == b"open"
        assert command(*play, "AH+QH").refused("another simulator", str(tmp_path))
        assert command("stats", "--state", tmp_path, "--json").objects[0]["replay"].endswith("TS")
        first.kill()
    assert command(*play, "").objects[0]["left"] == 50
