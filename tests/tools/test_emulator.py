"""The emulator, with no firmware: on a few instructions of our own, and on files that we make."""

import signal
import struct
import subprocess
import sys

import pytest

from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.emulator import core, needs
from pybadge_solitaire.emulator.board import Board, CrashError
from pybadge_solitaire.emulator.console import failures
from pybadge_solitaire.emulator.core import CYCLES_PER_MS, ERASE_BLOCK, FIRMWARE_AT, RAM_AT
from pybadge_solitaire.emulator.firmware import CONSOLE, Firmware, read_firmware
from pybadge_solitaire.emulator.owners_drive import read_drive
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.boards import BUTTONS
from rig import ROOT, command


def why_not():
    try:
        needs.require_emulator()
    except UserError as error:
        return str(error)
    return ""


emulated = pytest.mark.skipif(bool(why_not()), reason=why_not())

MAIN, OTHER, TEXT = FIRMWARE_AT + 0x400, FIRMWARE_AT + 0x100, FIRMWARE_AT + 0x200
RTC, PORT_B, SPI_DATA, QSPI = 0x40002400, 0x41008080, 0x43000028, 0x42003400
CLEAR, SET, IN = PORT_B + 0x14, PORT_B + 0x18, PORT_B + 0x20

RETURN = [0x4770]  # bx lr
SLEEP = [
    0xBF30,  # wfi
    0xE7FD,  # b, to the wfi
]


def load(register, value):
    """movw, then movt."""
    halfwords = []
    for opcode, half in ((0xF240, value & 0xFFFF), (0xF2C0, value >> 16)):
        halfwords.append(opcode | half >> 12 | (half >> 11 & 1) << 10)
        halfwords.append((half >> 8 & 7) << 12 | register << 8 | half & 0xFF)
    return halfwords


def store(address, value):
    return [*load(0, address), *load(1, value), 0x6001]  # str r1, [r0]


def store_half(address, value):
    return [*load(0, address), *load(1, value), 0x8001]  # strh r1, [r0]


def copy(source, target):
    return [
        *load(0, source),
        *load(2, target),
        0x6801,  # ldr r1, [r0]
        0x6011,  # str r1, [r2]
    ]


def board_running(main, other=RETURN, name="other", flash=None):
    """It sleeps after `main`. `other` is a function, and the RTC's handler too."""
    image = bytearray(0x1000)
    struct.pack_into("<2I", image, 0, RAM_AT + 0x1000, MAIN | 1)  # the stack, and the start
    struct.pack_into("<I", image, 4 * (16 + 11), OTHER | 1)
    struct.pack_into("5s", image, TEXT - FIRMWARE_AT, b"Hello")
    for address, code in ((MAIN, main + SLEEP), (OTHER, other)):
        struct.pack_into(f"<{len(code)}H", image, address - FIRMWARE_AT, *code)
    board = Board(Firmware(bytes(image), functions={OTHER: name}), flash)
    board.switch_on()
    return board


def calling_other(first, second):
    return [*load(0, first), *load(1, second), *load(3, OTHER | 1), 0x4798]  # blx r3


@emulated
@pytest.mark.parametrize(
    ("body", "instructions", "cycles"),
    [
        ([], 0, 0),
        ([0x6801], 1, 2),  # ldr r1, [r0]
        ([0x6801, 0x6841], 2, 3),  # and ldr r1, [r0, #4], which overlaps it
        ([0xB406, 0xBC06], 2, 6),  # push {r1, r2}; pop {r1, r2}
        ([0xFBB0, 0xF1F0], 1, 6),  # udiv r1, r0, r0
    ],
)
def test_a_loop_takes_the_published_cycles(body, instructions, cycles):
    def counts(turns):
        loop = [
            *body,
            0x3A01,  # subs r2, #1
            0xD1FD - len(body),  # bne, to the body
        ]
        board = board_running(load(0, RAM_AT) + load(2, turns) + loop)
        board.run(1)
        assert board.now == 1
        return board.count.instructions, board.count.cycles - board.count.asleep

    few, more = counts(10), counts(110)
    assert more[0] - few[0] == 100 * (instructions + 2)
    assert more[1] - few[1] == 100 * (cycles + 3)  # a branch that is taken costs two


@emulated
def test_the_cpu_sleeps_between_the_clocks_interrupts():
    tick = 1 << 2  # PER2: 1,024 a second
    handler = [
        *store_half(RTC + 0x0C, tick),  # INTFLAG
        *load(0, RAM_AT),
        0x6801,  # ldr r1, [r0]
        0x3101,  # adds r1, #1
        0x6001,  # str r1, [r0]
        *RETURN,
    ]
    vectors = store(0xE000ED08, FIRMWARE_AT)  # VTOR
    board = board_running(vectors + store_half(RTC + 0x0A, tick), handler)  # INTENSET
    board.run(250.5)
    assert board.words(RAM_AT, 1) == (256,)
    assert 250 < board.count.asleep / CYCLES_PER_MS < 250.5


@emulated
def test_the_buttons_are_latched_and_shifted_out_in_order():
    latch, clock, data = 1 << 0, 1 << 31, 1 << 30
    program = store(CLEAR, latch) + store(SET, latch)
    for key in range(8):
        program += copy(IN, RAM_AT + 4 * key) + store(SET, clock) + store(CLEAR, clock)
    board = board_running(program)
    for button in ("A", "START", "LEFT"):
        board.set_button(button, True)
    board.run(1)
    levels = zip(BUTTONS, board.words(RAM_AT, 8), strict=True)
    assert [button for button, level in levels if level & data] == ["A", "START", "LEFT"]
    assert board.count.keys_seen_at


@emulated
def test_pixels_fill_the_window_that_the_screen_is_given():
    is_data, program = 1 << 5, []
    for order, *data in (
        (0x2A, 0, 7, 0, 7),  # columns 7 to 7
        (0x2B, 0, 3, 0, 4),  # rows 3 to 4
        (0x2C, 0xF8, 0x00, 0x00, 0x1F),  # red, then blue
    ):
        program += store(CLEAR, is_data) + store(SPI_DATA, order) + store(SET, is_data)
        for byte in data:
            program += store(SPI_DATA, byte)
    board = board_running(program)
    board.run(1)
    image = board.image()
    assert image.getbbox() == (7, 3, 8, 5)
    assert [image.getpixel((7, y)) for y in (3, 4)] == [(255, 0, 0), (0, 0, 255)]
    assert board.count.spi_wait == 15 * 8 * 120 // 24  # 15 bytes at 24 MHz


@emulated
@pytest.mark.parametrize(("cut_at", "least", "most"), [(22.5, 0.45, 0.55), (46, 1, 1)])
def test_a_power_cut_leaves_an_erase_as_far_as_it_had_got(cut_at, least, most):
    program = store(QSPI + 0x30, ERASE_BLOCK)  # INSTRADDR
    for order in (0x06, 0x20):  # enable writing, then erase
        program += store(QSPI + 0x34, order) + store(QSPI, 1 << 24)  # INSTRCTRL, then LASTXFER
    board = board_running(program, flash=bytes(core.QSPI_SIZE))
    board.run(cut_at)
    assert board.cut_power() == (least < 1)
    erased = int.from_bytes(board.flash[ERASE_BLOCK : 2 * ERASE_BLOCK], "little").bit_count()
    assert least <= erased / (8 * ERASE_BLOCK) <= most
    assert int.from_bytes(board.flash, "little").bit_count() == erased


@emulated
@pytest.mark.parametrize(
    "fault",
    [[0xDE00], store(0x30000000, 1), store(FIRMWARE_AT, 1)],
    ids=["udf", "no memory there", "a write to the ROM"],
)
def test_a_hard_fault_is_a_crash(fault):
    with pytest.raises(CrashError, match="the CPU stopped at 0x44"):
        board_running(fault).run(1)


@emulated
def test_a_function_is_watched_at_no_cost_to_the_board():
    def new_board():
        return board_running(calling_other(20, 3), [0x1840, *RETURN])  # adds r0, r0, r1

    def called():
        seen.extend((board.register(0), board.register(1)))
        board.on_return(lambda: seen.append(board.register(0)))

    board, seen = new_board(), []
    board.on_call("other", called)
    board.run(1)
    assert seen == [20, 3, 23]
    watched, board = bytes(board.count), new_board()
    board.run(1)
    assert bytes(board.count) == watched


@emulated
def test_a_new_board_has_nothing_of_the_last():
    status_2, at = store(QSPI + 0x34, 0x35), 0x4000000
    set_status_2 = store(QSPI + 0x34, 0x31) + store(at, 2)
    program = status_2 + copy(at, RAM_AT) + copy(SPI_DATA - 0x10, RAM_AT + 4)  # SPI's INTFLAG
    program += set_status_2 + store(SPI_DATA, 0) + store(SET, 1)  # which latches the keys
    runs = []
    for _ in range(2):
        board = board_running(program)
        board.set_button("A", True)
        board.run(1)
        runs.append((board.words(RAM_AT, 2), bytes(board.count)))
        assert runs[-1][0] == (0, 3) and board.count.keys_seen_at
    assert runs[0] == runs[1]


@emulated
def test_ctrl_c_is_not_lost_in_a_watcher():
    board = board_running(calling_other(0, 0))
    board.on_call("other", lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        board.run(1)


@emulated
def test_the_console_is_found_by_the_text_that_it_is_handed():
    board = board_running(calling_other(TEXT, 5), name=CONSOLE)
    found = core.seek(b"Hello")
    board.run(1)
    assert (found.value, board.console) == (OTHER, b"Hello")
    board = board_running(calling_other(TEXT, 5))
    found = core.seek(b"Hullo")
    board.run(1)
    assert not found.value


def test_failures_are_read_out_of_the_console():
    traceback = 'Traceback (most recent call last):\n  File "code.py", line 1\nOSError: 5'
    console = f"code.py output:\n\x1b]0;code.py\x1b\\{traceback}\n\nCode done running.\n"
    assert failures(console.replace("\n", "\r\n").encode()) == [traceback]
    assert not failures(b"code.py output:\r\n\r\nCode done running.\r\n")


def banner(board="Adafruit Pybadge"):
    return f"Adafruit CircuitPython 10.2.1 on 2026-05-12; {board} with samd51j19".encode()


def uf2(contents, at=FIRMWARE_AT):
    """Of two blocks, with the contents across them."""
    image = (bytes(250) + contents).ljust(512, b"\0")
    return b"".join(
        struct.pack(
            "<4s7I476sI",
            *(b"UF2\n", 0x9E5D5157, 0, at + 256 * number, 256, number, 2, 0),
            *(image[256 * number :][:256], 0x0AB16F30),
        )
        for number in range(2)
    )


@emulated
def test_a_uf2_is_read_into_the_chips_flash(tmp_path):
    (tmp_path / "good.uf2").write_bytes(uf2(banner()))
    firmware = read_firmware(tmp_path / "good.uf2")
    assert firmware.version == "10.2.1" and not firmware.functions
    assert firmware.image.rstrip(b"\xff") == (bytes(250) + banner()).ljust(512, b"\0")


BAD_FILES = {
    "empty": (b"", "neither a .uf2 nor an .elf"),
    "a web page": (b"<html>", "neither a .uf2 nor an .elf"),
    "cut within a block": (uf2(banner())[:700], "cut short"),
    "cut between blocks": (uf2(banner())[:512], "cut short"),
    "a cut .elf": (b"\x7fELF\1\1\1", "cut short"),
    "another board's": (uf2(banner("Adafruit PyGamer")), "is for the Adafruit PyGamer"),
    "another program": (uf2(b"MakeCode Arcade"), "is not CircuitPython"),
    "over the bootloader": (uf2(banner(), 0), "does not fit"),
}


@emulated
@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_firmware_file_is_refused(case, tmp_path):
    contents, cause = BAD_FILES[case]
    (tmp_path / "bad.uf2").write_bytes(contents)
    result = command("play", "--firmware", tmp_path / "bad.uf2", "--script", "")
    assert result.refused("bad.uf2", cause, "circuitpython.org")


@pytest.mark.parametrize(
    ("lacking", "message"),
    [
        ("linux", "runs only on Linux"),
        ("unicorn", 'pip install ".[emulator]"'),
        ("elftools", 'pip install ".[emulator]"'),
        ("cc", "needs a C compiler"),
        ("mcopy", "install mtools"),
    ],
)
def test_what_the_emulator_lacks_is_said_in_one_line(lacking, message, monkeypatch):
    monkeypatch.delenv("CC", raising=False)
    with monkeypatch.context() as patch, pytest.raises(UserError) as refusal:
        patch.setattr("sys.platform", "darwin" if lacking == "linux" else "linux")
        patch.setattr("importlib.util.find_spec", lambda name: name != lacking)
        patch.setattr("shutil.which", lambda name: name != lacking)
        needs.require_emulator()
    assert message in str(refusal.value) and "\n" not in str(refusal.value)


@emulated
def test_a_compiler_that_fails_is_reported_and_leaves_nothing(tmp_path, monkeypatch):
    (tmp_path / "native").mkdir()
    (tmp_path / "native/cpu.c").write_text("#error no headers\n")
    monkeypatch.setattr(core, "_SOURCES", tmp_path / "native")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with pytest.raises(UserError, match="cannot compile the emulator: .*no headers$"):
        core.native.__wrapped__()
    assert not list(tmp_path.glob("cache/*/*"))


def test_without_the_extra_every_command_loads_and_the_emulator_says_what_to_install():
    program = """
import importlib, pkgutil, sys
sys.modules["unicorn"] = sys.modules["elftools"] = None
from pybadge_solitaire import cli, commands
for module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{module.name}")
sys.exit(cli.main(["play", "--firmware", "any.uf2", "--script", ""]))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT / "tools", capture_output=True, text=True
    )
    assert result.returncode == 2 and result.stderr.startswith("pybadge-solitaire: the emulator")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--drive board", "--drive needs --firmware"),
        ("--firmware any.uf2 --board pygamer", "only a PyBadge"),
        ("--firmware any.uf2 --drive board --state board/state", "never written"),
    ],
)
def test_options_that_cannot_work_are_refused(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("play", *options.split(), "--script", "").refused(cause)
    assert not list(tmp_path.iterdir())


def test_a_drive_is_read_without_what_computers_leave_on_it(tmp_path):
    ours = {"code.py": b"pass", "lib/one.py": b"1"}
    left = ("._code.py", ".Trashes/501/big", "lib/Thumbs.db", "System Volume Information/a")
    write_files(ours | dict.fromkeys(left, b"x"), tmp_path)
    assert read_drive(tmp_path) == ours


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "is not a folder"),
        ({"photo.jpg": b""}, "has no code.py"),
        ({"code.py": b"pass", "film.mp4": bytes(2 << 20)}, "more than fits"),
    ],
    ids=["missing", "no program", "too large"],
)
def test_a_folder_that_is_no_drive_is_refused(files, cause, tmp_path):
    write_files(files, tmp_path / "drive")
    with pytest.raises(UserError, match=cause):
        read_drive(tmp_path / "drive")


@pytest.mark.skipif(sys.platform != "linux", reason="other disks refuse these names too")
@pytest.mark.parametrize(("name", "cause"), [("why?.txt", "cannot hold"), ("CODE.py", "in case")])
def test_a_name_that_the_drive_cannot_hold_is_refused(name, cause, tmp_path):
    write_files({"code.py": b"pass", name: b""}, tmp_path)
    with pytest.raises(UserError, match=cause):
        read_drive(tmp_path)
