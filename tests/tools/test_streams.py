"""The command, in a process of its own, with awkward standard streams."""

import os
import struct
import subprocess
import sys

import pytest

from rig import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs sh")
MAIN = "import sys; from pybadge_solitaire.cli import main; sys.exit(main())"


def shell(words, code=MAIN, **environment):
    result = subprocess.run(
        ["sh", "-c", f'"$0" -c "$1" {words}', sys.executable, code],
        cwd=ROOT / "tools",
        env=os.environ | {"PYTHONUNBUFFERED": ""} | environment,
        capture_output=True,
        text=True,
    )
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("replay pyramid --deal 1 >&-", 0),
        ("solve pyramid --deal 1 --max-nodes 1 <&- >&- 2>&-", 0),
        ("replay chess --deal 1 2>&-", 2),
    ],
)
def test_closed_streams(words, status):
    assert shell(words) == (status, "", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["replay pyramid --deal 1", "--version"])
def test_a_full_output_gets_one_line(words):
    status, _, err = shell(f"{words} >/dev/full")
    assert status == 2 and err.count("\n") == 1 and "No space" in err


def test_an_ascii_terminal_gets_letters_for_suits():
    status, out, _ = shell("play --deal 1 --script ''", PYTHONIOENCODING="ascii")
    assert status == 0 and "(A) AS+QH" in out and "?" not in out


def test_a_terminal_gets_a_progress_bar_that_redraws_itself():
    terminal, its_end = os.openpty()
    bar = (
        "import sys; from pybadge_solitaire.host import progress, streams\n"
        "with streams.controls_escaped():\n"
        "    progress.progress(range(9), 'deal').refresh(); print('\\a', file=sys.stderr)"
    )
    pytest.importorskip("fcntl").ioctl(
        its_end, pytest.importorskip("termios").TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0)
    )
    assert shell(f"2>{os.ttyname(its_end)}", bar)[0] == 0
    shown = os.read(terminal, 999)
    os.close(terminal)
    os.close(its_end)
    assert shown.startswith(b"\r") and b"0/9" in shown and rb"\x07" in shown


def test_with_no_sound_card_only_our_line_is_printed(tmp_path):
    no_loop = (
        "from pybadge_solitaire.sim import window;"
        "window.require_screen = window.Window.run = lambda *_: None;"
    )
    (tmp_path / "alsa.conf").touch()
    assert shell(
        f"play --state '{tmp_path}'",
        no_loop + MAIN,
        SDL_VIDEODRIVER="dummy",
        SDL_AUDIODRIVER="alsa",
        ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"),
    ) == (0, "", "No sound device: playing in silence.\n")
