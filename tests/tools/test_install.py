import errno
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from builds import built, quick_installs
from pybadge_solitaire.drive import applying, finding, manifest
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.drive.plan import Plan
from pybadge_solitaire.drive.planning import plan_uninstall
from rig import (
    ROOT,
    SAVE,
    command,
    files,
    sampled,
    save_file,
    saved,
    sealed,
    tree,
)

BOOT = "Adafruit CircuitPython {} on 2025-04-01; Adafruit Pybadge with samd51j19\r\nBoard ID:{}\r\n"
OWNERS = {
    "boot_out.txt": BOOT.format("9.2.7", "pybadge").encode(),
    "code.py": b"print('my badge')\n",
    "lib/neopixel.mpy": b"pixels",
    "lib/adafruit_display_text/label.mpy": b"an older label",
    "sprites/font.bmp": b"my own font",
    "engine/__init__.mpy": b"",
    SAVE: b"my game",
}


@pytest.fixture
def drive(tmp_path, monkeypatch):
    quick_installs(monkeypatch)
    write_files(OWNERS, tmp_path / "CIRCUITPY")
    return tmp_path / "CIRCUITPY"


def installed(drive, source=False):
    found = tree(drive)
    stale = set(built(not source)) - set(built(source))
    return built(source).items() <= found.items() and not stale & set(found)


def test_install_keeps_the_owners_files_and_uninstall_gives_them_back(drive):
    assert command("install", drive).status == 0 and installed(drive)
    assert set(OWNERS.values()) <= set(tree(drive).values())
    assert (drive / SAVE).read_bytes() == b"my game"
    assert command("uninstall", drive).status == 0 and tree(drive) == OWNERS
    assert not (drive / "lib/solitaire").exists()


@pytest.mark.parametrize("where", [[], ["--folder", "apps/solitaire"]], ids=["root", "folder"])
def test_a_blank_save_is_made_where_there_is_none_and_goes_if_still_blank(drive, where):
    (drive / SAVE).unlink()
    before = tree(drive)
    planned = command("install", drive, *where, "--dry-run").out.splitlines()
    assert planned[-3] == f"would write {SAVE}" and planned[-2].endswith("code.py")
    command("install", drive, *where)
    assert (drive / SAVE).read_bytes() == save_file()
    assert command("stats", drive).refused(f"there is no save in {drive / SAVE}", "on battery")
    assert SAVE not in command("uninstall", drive, *where).out and tree(drive) == before


def test_a_save_that_is_not_wholly_blank_is_never_touched(drive):
    for save in (save_file(sealed(saved(), 1)), save_file()[:-1] + b"x", save_file()[:-1], b""):
        (drive / SAVE).write_bytes(save)
        for verb in ("install", "uninstall"):
            result = command(verb, drive, "--dry-run")
            assert result.status == 0 and SAVE not in result.out


def test_a_blank_save_stays_while_another_copy_of_the_game_needs_it(drive):
    (drive / SAVE).unlink()
    command("install", drive, "--folder", "cards")
    command("install", drive)
    command("uninstall", drive)
    assert (drive / SAVE).exists()
    command("uninstall", drive, "--folder", "cards")
    assert not (drive / SAVE).exists()


def test_the_blank_save_needs_room_too(drive, monkeypatch):
    command("install", drive)
    (drive / SAVE).unlink()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=70 * 1024))
    assert command("install", drive).refused("free 2 KB more")


def test_only_what_changed_is_written_and_code_py_is_last(drive):
    planned = command("install", drive, "--dry-run").out.splitlines()
    assert tree(drive) == OWNERS and planned[-2] == "would write code.py"
    command("install", drive)
    assert "up to date" in command("install", drive).out
    (drive / "engine/game.mpy").write_bytes(b"")
    assert command("install", drive, "--dry-run").out.splitlines()[:-1] == [
        "would write engine/game.mpy"
    ]


def test_only_our_own_stale_files_go(drive):
    command("install", drive, "--source")
    old = {"engine/old.py": b"ours once"}
    write_files({**old, "engine/golf.py": b"the maker's", "engine/game.py": b"edited"}, drive)
    with (drive / manifest.PATH).open("ab") as listing:
        listing.write(manifest.listing(old))
    command("install", drive)
    assert installed(drive) and not (drive / "engine/old.py").exists()
    assert {b"the maker's", b"edited"} <= set(tree(drive).values())


def test_source_that_was_copied_by_hand_is_replaced(drive):
    write_files(
        {path: data for path, data in files(source=True).items() if path != manifest.PATH}, drive
    )
    assert command("install", drive).status == 0 and installed(drive)


def test_a_second_program_of_the_owners_is_kept_as_well_as_the_first(drive):
    command("install", drive)
    (drive / "code.py").write_bytes(b"print('newer')")
    command("install", drive)
    said = command("uninstall", drive).err
    assert (drive / "code.py").read_bytes() == b"print('newer')"
    assert tree(drive)["solitaire-backup/code.py.1.kept"] == OWNERS["code.py"]
    assert "your solitaire-backup/code.py.1.kept is not put back" in said


@pytest.mark.parametrize("upgrading", [False, sampled(True, taken=False)])
def test_interrupted_at_any_file_running_it_again_works(drive, monkeypatch, upgrading, size):
    if upgrading:
        command("install", drive, "--source")
    start, real = tree(drive), applying._apply
    count = len(command("install", drive, "--dry-run").out.splitlines()) - 1
    for stop in {*range(0, count, size(60, 1)), 1, 2, 3, 4, count - 2, count - 1}:
        shutil.rmtree(drive)
        write_files(start, drive)
        left = iter(range(stop, -1, -1))

        def unplugged(root, change, home, left=left):
            if not next(left):
                (root / "solitaire.tmp").write_bytes(b"half a file")
                raise OSError(errno.EIO, "Input/output error")
            real(root, change, home)

        monkeypatch.setattr(applying, "_apply", unplugged)
        assert "run this again" in command("install", drive).err
        monkeypatch.setattr(applying, "_apply", real)
        assert command("install", drive).status == 0 and installed(drive)
        assert command("uninstall", drive).status == 0 and tree(drive) == OWNERS


def test_what_was_written_is_verified(drive, monkeypatch):
    read = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda p: b"?" if p.suffix == ".tmp" else read(p))
    assert "did not read back" in command("install", drive).err and tree(drive) == OWNERS


@pytest.mark.parametrize(
    ("version", "board", "cause"),
    [
        ("8.2.10", "pybadge", "too old"),
        ("9.1.4", "pybadge", "too old"),
        ("10.0.0-beta.1", "pygamer", "too old"),
        ("9.2.7", "pyportal", "pyportal is not supported"),
        ("10.1.0-beta.1", "pygamer", None),
        ("10.0.3", "pybadge", None),
    ],
)
def test_boards_and_firmware(drive, version, board, cause):
    (drive / "boot_out.txt").write_text(BOOT.format(version, board))
    before, result = tree(drive), command("install", drive)
    assert result.refused(cause) and tree(drive) == before if cause else installed(drive)


def test_a_full_or_read_only_drive_is_refused_before_any_write(drive, monkeypatch):
    drive.chmod(0o555)
    assert command("install", drive).refused("read-only", "reset")
    drive.chmod(0o755)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100_000))
    assert command("install", drive).refused("too full", "KB") and tree(drive) == OWNERS


def test_finding_the_drive(drive, monkeypatch):
    other, bootloader = drive.with_name("CIRCUITPY 1"), drive.with_name("PYBADGEBOOT")
    bootloader.mkdir()
    for attached, cause in (
        ([], "no CIRCUITPY"),
        ([drive, other], "more than one"),
        ([bootloader], "bootloader"),
    ):
        monkeypatch.setattr(finding, "volumes", lambda paths=attached: {p: p.name for p in paths})
        assert command("install").refused(cause)
    monkeypatch.setattr(finding, "volumes", lambda: {drive: drive.name, ROOT: "DATA"})
    assert command("install").status == 0 and installed(drive)


def test_mounts_are_labelled_by_name_or_on_windows_by_asking_without_a_box(monkeypatch):
    modes = [0x8000]

    def set_mode(mode):
        modes.append(mode)
        return modes[-2]

    def label_of(root, label, *rest):
        assert modes[-1] & 1, "an empty drive would raise a box"
        label.value = "CIRCUITPY"

    monkeypatch.setattr("psutil.disk_partitions", lambda: [SimpleNamespace(mountpoint="E")])
    monkeypatch.setattr(finding, "sys", SimpleNamespace(platform="darwin"))
    assert finding.volumes()[Path("E")] == "E"
    monkeypatch.setattr(finding, "sys", SimpleNamespace(platform="win32"))
    kernel = SimpleNamespace(GetVolumeInformationW=label_of, SetErrorMode=set_mode)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert finding.volumes() == {Path("E"): "CIRCUITPY"}
    assert modes[-1] == modes[0]


def test_a_code_txt_is_warned_of(drive):
    (drive / "code.txt").touch()
    assert "code.txt runs in place of code.py" in command("install", drive).err


def test_losing_the_list_of_our_files_does_not_displace_the_backups(drive):
    command("install", drive)
    shutil.rmtree(drive / "lib/solitaire")
    command("install", drive)
    command("uninstall", drive)
    assert OWNERS.items() <= tree(drive).items()


def test_a_file_where_a_folder_must_go_is_refused_first(drive):
    (drive / "lib/solitaire").write_text("mine")
    assert command("install", drive).refused("in the way") and len(tree(drive)) == len(OWNERS) + 1


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("solitaire.py", "solitaire.py"),
        ("Solitaire.mpy", "Solitaire.mpy"),
        ("solitaire/notes.txt", "solitaire/"),
        ("lib/solitaire.py", "lib/solitaire.py"),
        ("engine.py", "engine.py"),
    ],
)
def test_whatever_hides_our_modules_is_named_and_left_alone(drive, path, named):
    write_files({path: b"mine", "solitaire.txt": b"", "sprites.py": b"", "lib.py": b""}, drive)
    for _ in ("installing", "up to date"):
        err = command("install", drive).err
        assert err.count("Warning") == 1 and f"{named} can hide" in err and "rename it" in err
    assert (drive / path).read_bytes() == b"mine"


@pytest.mark.parametrize("verb", ["install", "uninstall"])
@pytest.mark.parametrize("script", [b"storage.remount('/', False)", b"import my_logger"])
def test_a_drive_locked_by_boot_py_is_given_the_way_out(drive, verb, script):
    write_files({"boot.py": script, manifest.PATH: b""}, drive)
    drive.chmod(0o555)
    result = command(verb, drive)
    drive.chmod(0o755)
    assert result.refused("read-only", "safe mode", "rename boot.py")
    assert ("with the cable in" in result.err) == (b"remount" not in script)


@pytest.mark.parametrize("was_installed", [False, True])
def test_what_the_owner_put_in_the_backup_folder_stays_there(drive, was_installed):
    theirs = {"solitaire-backup/notes.txt": b"mine", "solitaire-backup/june/solitaire.sav": b"old"}
    if was_installed:
        command("install", drive)
    write_files(theirs, drive)
    result = command("uninstall", drive)
    assert tree(drive) == OWNERS | theirs and "notes.txt is not put back" in result.err
    assert ("Solitaire is not on" in result.out) != was_installed


def test_uninstall_needs_no_room(drive, monkeypatch):
    command("install", drive)
    edited = (drive / "code.py").read_bytes() + b"# mine"
    (drive / "code.py").write_bytes(edited)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert command("uninstall", drive).status == 0
    assert tree(drive) == {**OWNERS, "solitaire-backup/code.py.1.kept": edited}


@pytest.mark.parametrize(
    "then", [["uninstall"], sampled(["install", "uninstall"], taken=False)], ids=" ".join
)
def test_an_uninstall_stopped_in_its_last_steps_strands_nothing(drive, then):
    command("install", drive)
    start, changes = tree(drive), plan_uninstall(drive).changes
    for stop in (1, *range(len(changes) - 6, len(changes))):
        shutil.rmtree(drive)
        write_files(start, drive)
        applying.apply(drive, Plan(changes[:stop]))
        assert all(command(verb, drive).status == 0 for verb in then) and tree(drive) == OWNERS


@pytest.mark.parametrize("flags", [[], ["--source"]], ids=["compiled", "source"])
def test_installing_again_makes_good_a_lost_list(drive, flags):
    command("install", drive, *flags)
    (drive / manifest.PATH).unlink()
    assert "Kept your file" not in command("install", drive, *flags).out
    assert command("uninstall", drive).status == 0 and tree(drive) == OWNERS


def test_uninstalling_without_the_list_loses_nothing_of_the_owners(drive):
    command("install", drive)
    (drive / manifest.PATH).unlink()
    assert command("uninstall", drive).status == 0
    assert set(OWNERS.values()) <= set(tree(drive).values())
    assert (drive / "code.py").read_bytes() == OWNERS["code.py"]


@pytest.mark.parametrize("flags", [[], ["--source"]], ids=["compiled", "source"])
def test_the_shared_lib_folder_gains_only_our_own(drive, flags):
    def shared(found):
        return {p: data for p, data in found.items() if re.match("lib/(?!solitaire/)", p)}

    command("install", drive, *flags)
    assert shared(tree(drive)) == shared(OWNERS)
