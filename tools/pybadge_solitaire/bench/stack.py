"""An upper bound on the board's Python stack.

The simulator shows which calls and imports nest; the compiled modules give each frame's size.
"""

import inspect
import io
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType

from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, short_round, tour, winning_plays
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import Files, drive_files, linked_files, source_files
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.boards import MODELS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.interpreter import FILE_PREFIX
from pybadge_solitaire.sim.machine import Machine

_FRAME_HEADER = 20
_ARGUMENTS = 32  # an allowance for the copy that calling a class or a closure makes
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")


@dataclass
class Function:
    name: str  # "#" and its number, if the firmware has the name built in, as it has __init__
    frame: int
    children: "list[Function]"


def read_mpy(data: bytes) -> Function:
    file = io.BytesIO(data[4:])
    name_count, constant_count = _number(file), _number(file)
    names = []
    for _ in range(name_count):
        length = _number(file)
        names.append(f"#{length // 2}" if length & 1 else file.read(length // 2 + 1)[:-1].decode())
    while constant_count:
        kind = file.read(1)[0]
        constant_count += (_number(file) if kind == 10 else 0) - 1  # a tuple's items follow it
        if 5 <= kind <= 9:  # strings and bytes, which end in a NUL, then numbers
            file.read(_number(file) + (kind <= 6))
    return _function(file, names)


def _number(file: io.BytesIO) -> int:
    value, byte = 0, 0x80
    while byte & 0x80:
        byte = file.read(1)[0]
        value = value << 7 | byte & 0x7F
    return value


def _function(file: io.BytesIO, names: list[str]) -> Function:
    header = _number(file)
    code = io.BytesIO(file.read(header >> 3))
    byte = code.read(1)[0]
    values, handlers, extra = byte >> 3 & 15, byte >> 2 & 1, 0
    while byte & 0x80:
        byte = code.read(1)[0]
        values |= (byte & 0x30) << 2 * extra
        handlers |= (byte & 0x02) << extra
        extra += 1
    _number(code)  # the size of the line table
    name = names[_number(code)]
    children = [_function(file, names) for _ in range(_number(file) if header & 4 else 0)]
    return Function(name, -(-(_FRAME_HEADER + 4 * (values + 1) + 12 * handlers) // 8) * 8, children)


def _frame_sizes(module: Function) -> dict[str, int]:
    """By name, the largest if several share one, each with room for a comprehension inside it."""
    sizes = {"<module>": module.frame}
    waiting = list(module.children)
    while waiting:
        function = waiting.pop()
        waiting += function.children
        inner = [child.frame for child in function.children if child.name[:1] in ("#", "<")]
        size = function.frame + max(inner, default=0)
        sizes[function.name] = max(size, sizes.get(function.name, 0))
    return sizes


def _compiled_names(modules: Files) -> dict[str, str]:
    """What read_mpy calls each function and class, found by compiling an empty one of its name."""
    names = sorted(set(re.findall(rb"(?:def|class) (\w+)[(:]", b"\n".join(modules.values()))))
    empty = b"".join(b"def %s(): pass\n" % name for name in names) + b"_ = lambda: 0\n"
    (compiled,) = compile_modules({"names.py": empty}).values()
    found = [function.name for function in read_mpy(compiled).children]
    return dict(zip([*map(bytes.decode, names), "<lambda>"], found, strict=True))


def deepest_stack(sources: Files, exercise: Callable[[], None]) -> tuple[int, list[str]]:
    """The most bytes that the exercise would need on the board, and the chain that needs them."""
    modules = {path: sources[path] for path in sources if path.endswith(".py")}
    compiled, names = compile_modules(modules), _compiled_names(modules)
    sizes = {
        FILE_PREFIX + path.removesuffix(".mpy") + ".py": _frame_sizes(read_mpy(data))
        for path, data in compiled.items()
    }
    main_loop = sizes[FILE_PREFIX + "code.py"]["<module>"]
    deepest: tuple[int, list[str]] = (0, [])
    outermost = inspect.currentframe()

    def on_call(frame: FrameType | None, _event: str, _argument: object) -> None:
        nonlocal deepest
        if not frame or frame.f_code.co_filename not in sizes:
            return
        total, chain = main_loop, []
        while frame and frame is not outermost:
            code, frame = frame.f_code, frame.f_back
            # A generator's frame is in the heap.
            on_stack = not code.co_flags & inspect.CO_GENERATOR
            if code.co_filename in sizes and on_stack and code.co_name not in _COMPREHENSIONS:
                total += sizes[code.co_filename][names.get(code.co_name, code.co_name)] + _ARGUMENTS
                chain.append(f"{code.co_filename}:{code.co_name}")
        deepest = max(deepest, (total, chain))

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        exercise()
    finally:
        sys.settrace(before)
    return deepest


def stack(kinds: Sequence[Kind] = KINDS) -> Figures:
    """The deeper of the two builds: the source nests more imports, and a linked unit is larger."""
    builds = [drive_files(source=True), linked_files(source_files())]
    return {"stack_bytes": max(_deepest_in(files, kinds) for files in builds)}


def _second_thoughts(driver: Driver) -> None:
    """Each way of taking something back, from a result too. The game ends as it was."""
    driver.make_move(None)
    driver.agree_to("Give up")
    driver.press("SELECT")
    driver.choose("Redo")
    driver.device.settle()


def _deepest_in(files: Files, kinds: Sequence[Kind]) -> int:
    """Each game's screens, a win, undos, a resume with the readout, and the error screen."""

    def exercise() -> None:
        machine = Machine(files, MODELS["pygamer"], seed=1)
        machine.version = (10, 0, 3)
        machine.power_on()
        driver = Driver(machine)
        for kind in kinds:
            for deal, moves in [*winning_plays(kind, 1), greedy_play(kind, 2)]:
                driver.begin(kind, deal).play(moves[:-4])
                _second_thoughts(driver)
                driver.play(moves[-4:])
            for _ in tour(driver):
                machine.settle(probe.SAVING)
            machine.power_on(holding="SELECT").settle()
        for _ in short_round(driver):
            machine.settle(probe.SAVING)
        machine.crashes_are_fatal = False
        machine.break_next_press()
        driver.press("LEFT")
        driver.press("A")

    return deepest_stack(files, exercise)[0]
