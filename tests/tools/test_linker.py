"""The linker, on small programs: each must print the same, linked or not."""

import os
import re
import subprocess
import sys
import textwrap

import pytest
import wasmtime

from pybadge_solitaire.bench import wasm
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import ENTRY_POINTS, linked_files, linked_folder, write_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.output import LINES
from rig import ROOT, command, files
from solitaire.loop.tracing import source_line

LOADER = (ROOT / "lib/solitaire/loop/modules.py").read_text("utf-8")
START = '''"""First line."""
import os
try:
    os.chdir("lib/solitaire/linked")
except OSError:
    pass
'''
LOAD = "from solitaire.loop.modules import Loader\nload = lambda name: Loader().load(name, 0)\n"


def program(code, **modules):
    files = {
        "code.py": START + LOAD + textwrap.dedent(code),
        "engine/__init__.py": 'VERSION = "1"\ndef const(value):\n    return value\n',
        "engine/games.py": "GAMES = ()",
        "lib/solitaire/__init__.py": '"""A package."""',
        "lib/solitaire/loop/modules.py": LOADER,
        **{f"lib/solitaire/{name}.py": text for name, text in modules.items()},
    }
    return {path: textwrap.dedent(text).encode() for path, text in files.items()}


def units(files):
    return {
        path.removeprefix(FOLDER).removesuffix(".py"): data.decode()
        for path, data in linked_files(files).items()
        if path.rpartition("/")[0] + "/" == FOLDER and path.endswith(".py")
    }


def on_cpython(files, folder):
    write_files(files, folder)
    start = f"import sys; sys.path[:0] = {['', str(folder), str(folder / 'lib')]}\n"
    start += "exec(open('code.py').read())"
    result = subprocess.run([sys.executable, "-ISBc", start], cwd=folder, capture_output=True)
    assert not result.returncode, result.stderr.decode()
    return result.stdout.decode().splitlines()


def on_wasm(files, folder):
    modules = {p: data for p, data in files.items() if p[-3:] == ".py" and p not in ENTRY_POINTS}
    compiled = {path: b"M" + data[1:] for path, data in compile_modules(modules).items()}
    write_files({"code.py": files["code.py"], **compiled}, folder)
    engine, module = wasm._interpreter()
    store, wasi, linker = wasmtime.Store(engine), wasmtime.WasiConfig(), wasmtime.Linker(engine)
    wasi.argv = ["micropython", "-c", "import code"]
    wasi.env = [("MICROPYPATH", ":/:/lib")]
    wasi.stdout_file = str(folder / "console")
    wasi.preopen_dir(str(folder), "/")
    store.set_wasi(wasi)
    linker.define_wasi()
    linker.define_unknown_imports_as_traps(module)
    try:
        linker.instantiate(store, module).exports(store)["_start"](store)
    except wasmtime.ExitTrap as stop:
        assert not stop.code, (folder / "console").read_text()
    return (folder / "console").read_text().splitlines()


SCOPES = program(
    """
    from solitaire.one import LIMIT, show as first
    if LIMIT:
        from solitaire.one import LOW
        from solitaire.two import show
    print(first(1), show(2, by=3), LIMIT, LOW)
    """,
    one="""
        import struct
        from engine import const
        LIMIT = const(1 << 4)
        LOW = const(-LIMIT + 1)
        _TABLE = ("é", LOW ** 2)
        count = 0
        spare = 1
        spare += 1
        del spare
        def len(thing):
            return "mine"
        def helper(value: "int", *rest, extra: int = LIMIT) -> (
            int
        ):
            global count
            count += value + extra
            return count
        def show(value):
            return f"é{value}{value} {_TABLE[1]:{LIMIT}}"[1:], helper(value), len(struct)
    """,
    two="""
        import struct
        import struct as packing
        from solitaire.one import (
            LIMIT,
            helper as other,
        )
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from solitaire.missing import Thing
        _TABLE: "list[Thing]" = [LIMIT for LIMIT in range(LIMIT)]
        count = 7
        try:
            from missing import thing
        except ImportError as error:
            thing = type(error) is not None
        class Box:
            size: int
            count = count + 1
            LIMIT = LIMIT
            double = count * 2
            def get(self, a, index):
                return count, a, index
        def show(value, by):
            helper, b = 5, 6
            def inner(step, value=value):
                nonlocal by
                by += step + value + b
                return [by + value for value in _TABLE[:value] if (last := value)], last
            adder = lambda amount: amount + value + helper
            box = Box.double, Box.LIMIT, Box().get(1, 2)
            return inner(1), adder(2), other(1), len(_TABLE), box, thing, packing is struct
    """,
)

GAMES = program(
    """
    print(load("solitaire.red").View().name, load("solitaire.blue").run())
    print(load("solitaire.rules").Easy.size)
    """,
    base="NAMES = ['base']",
    frame="from solitaire.base import NAMES\ndef framed(text):\n    return NAMES + [text]",
    private="def View_name():\n    return 'red'\ndef unused():\n    pass",
    rules="class Rules:\n    size = 3\nclass Easy(Rules):\n    pass\nclass Spare:\n    pass",
    red="""
        from solitaire.frame import framed
        from solitaire.private import View_name
        class View:
            name = framed(View_name())
    """,
    blue="""
        from solitaire.frame import framed
        from solitaire.rules import Rules
        def run():
            return framed(Rules.size)
    """,
    orphan="print('never')",
)


ORDINARY = program(
    """
    page = load("solitaire.page")
    print(page.run(), getattr(page, "LI" + "MIT"), getattr(page, "_" + "go")(1))
    merged = load("".join(["solitaire.", "thi", "ngs"]))
    print(merged.Pair is page.run()[0].__class__ or "no", merged.SIZE, merged.never_used(2))
    """,
    things="""
        from collections import namedtuple
        from engine import const
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from typing import NamedTuple
            class Pair(NamedTuple):
                former: int
        else:
            Pair = namedtuple("Pair", "former latter")
        SIZE = const(3)
        _STEP = [4]
        class Base:
            def __init__(self):
                self.on_left, self._on_right = 1, 2
            def do_work(self, amount, spare=0):
                return amount - spare
            def left_to_a_child(self):
                raise NotImplementedError
        def never_used(times):
            return times * SIZE + _STEP[0]
        def shift(value, by):
            return value - by
    """,
    late="print('loaded late')\nWORD = 'late'",
    whole="count = 0\ndef bump():\n    global count\n    count += 1",
    page="""
        from engine import const
        from .things import Base, Pair, shift as moved
        from solitaire import whole
        LIMIT = const(9)
        def _go(shift):
            return moved(by=shift, value=LIMIT)
        def run(side="left"):
            print("running")
            from solitaire.late import WORD
            whole.bump()
            base = Base()
            found = getattr(base, "on_" + side), getattr(base, f"do_{'work'}")(5, spare=1)
            words = f"{LIMIT:03}|{'a'!r}|{{{side}}}", ("x", -1, LIMIT), "word".upper()
            kept = hasattr(base, "left_to_a_" + "child")
            return Pair(latter=1, former=2), found, kept, WORD, words, whole.count
    """,
)
SPREAD = program(
    "from solitaire.one import run\nprint(run())",
    one="def take(amount):\n    return amount\ndef run():\n    return take(**{'amo' + 'unt': 1})",
)


@pytest.mark.parametrize("run", [on_cpython, on_wasm])
@pytest.mark.parametrize(
    "files", [SCOPES, GAMES, ORDINARY, SPREAD], ids=["scopes", "games", "ordinary", "spread"]
)
def test_linking_changes_no_behaviour(files, run, tmp_path):
    plain = on_cpython(files, tmp_path / "plain")
    assert plain and run(linked_files(files), tmp_path / "linked") == plain


def test_a_module_has_a_unit_if_nothing_imports_it_or_a_string_names_it():
    linked = units(GAMES)
    assert sorted(linked) == ["blue", "frame_", "orphan", "red", "resident", "rules"]
    assert (
        "class View" in linked["red"]
        and "def " in linked["red"]
        and "class Rules" not in linked["blue"]
    )
    assert "unused" not in "".join(linked.values())


def test_constants_types_and_names_that_nothing_can_spell_go():
    text = units(SCOPES)["resident"]
    assert not re.search("const|LOW|_TABLE|TYPE_CHECKING|Thing|VERSION|amount|index", text)
    assert "extra" in text and "by" in text and "def get(self" in text
    script = linked_files(SCOPES)["code.py"].decode()
    assert script.startswith(START) and "LIMIT = 16" in script


def test_nothing_is_inlined_out_of_a_game_and_its_edits_may_use_keywords(tmp_path):
    files = program(
        """
        import sys
        for edited in ("engine/part", "engine/red", "lib/solitaire/games/red"):
            sys.path.insert(0, "plain/" + edited)
        print(load("solitaire.games.red").SHOWN, load("engine.solvers.red").solve())
        """,
        scene="from engine import const\nGAP = const(10)\ndef pile(size):\n    return size",
    ) | {
        "engine/part.py": b"from engine import const\nCELLS = const(4)\n",
        "engine/red.py": b"from engine import const\nfrom engine.part import CELLS\n"
        b"PASSES = const(3)",
        "engine/solvers/red.py": b"from engine.part import CELLS\nfrom engine.red import PASSES\n"
        b"def solve():\n    return PASSES, CELLS\n",
        "lib/solitaire/games/red.py": b"from engine.red import PASSES\n"
        b"from solitaire.scene import pile\nSHOWN = pile(PASSES)\n",
    }
    linked = {p: b"M" + d[1:] for p, d in linked_folder(files).items() if p.endswith(".mpy")}
    edits = {
        "engine/part.py": b"CELLS = 2\n",
        "engine/red.py": b"PASSES = 4\n",
        "lib/solitaire/games/red.py": b"from engine.red import PASSES\n"
        b"from solitaire.scene import GAP, pile\nSHOWN = pile(size=PASSES + GAP)\n",
    }
    write_files(linked | edits, tmp_path)
    assert on_wasm({"code.py": files["code.py"]}, tmp_path) == ["14 (4, 2)"]


def test_an_edit_to_one_file_reaches_the_compiled_ones(tmp_path):
    code = """
        import sys
        sys.path.insert(0, "plain/engine/red")
        print(load("solitaire.games.red").SHOWN)
    """
    files = program(code) | {
        "engine/red.py": b"from engine import const\nPASSES = const(3)\n_EXTRA = [1]",
        "lib/solitaire/games/red.py": b"from engine.red import _EXTRA, PASSES\n"
        b"SHOWN = [PASSES] + _EXTRA",
    }
    linked = {p: b"M" + d[1:] for p, d in linked_folder(files).items() if p.endswith(".mpy")}
    write_files(linked | {"engine/red.py": b"PASSES = 4\n_EXTRA = [2]"}, tmp_path)
    assert on_wasm({"code.py": files["code.py"]}, tmp_path) == ["[4, 2]"]


def test_assigning_several_names_at_once_makes_no_tuple(tmp_path):
    code = """
        import gc
        from solitaire.one import NESTED, swap
        before = after = swap(1, 2)
        before = gc.mem_alloc()
        swap(1, 2)
        after = gc.mem_alloc()
        print(after - before, swap(1, 2), NESTED)
    """
    one = "def swap(a, b):\n    a, b = b, a\n    return a\n(x, y), NESTED = ('é', 2), ((), (3,))"
    assert on_wasm(linked_files(program(code, one=one)), tmp_path) == ["0 2 ((), (3,))"]


def test_side_effects_stay(tmp_path):
    noisy = """
        def note(thing):
            print("noted")
        UNUSED = note(1)
        @note
        def unused(): pass
        def spare(value=note(2)): pass
        class Spare:
            value = note(3)
    """
    files = program("from solitaire.noisy import note\nnote(0)", noisy=noisy)
    assert on_cpython(linked_files(files), tmp_path) == ["noted"] * 5


def test_a_traceback_leads_to_the_source_file_and_line(tmp_path):
    code = """
        import sys
        from solitaire.late import fail
        try:
            fail()
        except ValueError as error:
            sys.print_exception(error)
    """
    late = '"""Two\nlines."""\nfrom solitaire.two import (\n    show,\n)\n'
    late += "def fail():\n    show(1, 1)\n    raise ValueError\n"
    linked = linked_files(SCOPES | program(code, late=late))
    console = "\n".join(on_wasm(linked, tmp_path))
    line = re.search(r'File "resident", line (\d+), in ', console)[1]
    place = source_line(linked[LINES].splitlines(), "resident", int(line))
    assert place == ("lib/solitaire/late.py", 8)


@pytest.fixture
def trace(monkeypatch, tmp_path):
    def run(console):
        (tmp_path / "console").write_bytes(console)
        with (tmp_path / "console").open() as file:
            monkeypatch.setattr("sys.stdin", file)
            return command("trace")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_trace_translates_a_console(trace, encoding):
    unit, first, path, line, *_ = files()[LINES].decode().splitlines()[3].split()
    frames = '  File "code.py", line 9, in main\n  File "{}", line {}{}\nValueError\n'
    console = frames.format(unit, first, ", in _xs").encode(encoding)
    assert trace(console).out == frames.format(path, line, "")


def test_trace_gives_an_edited_file_its_path_in_the_checkout(trace):
    assert trace(b'File "/engine/golf.py", line 3').out == 'File "engine/golf.py", line 3'


def test_trace_refuses_what_is_no_traceback(trace):
    result = trace(b"Auto-reload is on.\n")
    assert result.status == 2 and "no traceback" in result.err


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import solitaire.good", "short name"),
        ("from solitaire.good import *", "name each thing"),
        ("from solitaire.absent import VALUE", "no module"),
        ("from solitaire.good import ABSENT", "does not define"),
        ("from solitaire.bad import VALUE", "circle"),
        ("from solitaire.good import state", "rebinds state"),
        ("from solitaire.good import _SIZE", "keeps no constant"),
        ("from solitaire.good import VALUE; VALUE = 2", "another name"),
        ("from solitaire import good; good.VALUE = 2", "cannot be changed"),
        ("class A: SIZE = const(1)", "top level"),
        ("print(globals()['a'])", "merged"),
        ("print(__name__)", "merged"),
        ("def", "syntax"),
    ],
)
def test_what_cannot_be_linked_is_refused(code, reason):
    good = "_SIZE = const(1)\nVALUE = 1\ndef change():\n    global state\n    state = 1"
    with pytest.raises(UserError, match=f"lib/solitaire/bad.py, line 2: .*{reason}"):
        linked_files(program("", good=good, bad="\n" + code))


def test_the_plain_engine_and_the_libraries_come_too():
    others = {
        "engine/game.py": b"def play(move): pass\n",
        "engine/solvers/search.py": b"",
        FOLDER + "adafruit_a/__init__.py": b'"""No code."""\n',
        FOLDER + "adafruit_b/__init__.py": b"VALUE = 1\n",
        "lib/solitaire/games/red.txt": b"Rules",
    }
    kept = {p for p, data in linked_files(GAMES | others).items() if others.get(p) == data}
    assert kept == {
        "engine/game.py",
        FOLDER + "adafruit_b/__init__.py",
        "lib/solitaire/games/red.txt",
    }


def test_the_bytes_depend_on_neither_hashing_nor_line_ends():
    files = GAMES | SCOPES | {"lib/solitaire/x.py": b"from solitaire.two import Box\nView = Box\n"}
    windows = {path: data.replace(b"\n", b"\r\n") for path, data in files.items()}
    code = "from pybadge_solitaire.drive.contents import linked_files\n"
    code += "print([item for item in linked_files({!r}).items() if 'linked' in item[0]])"
    results = {
        subprocess.check_output(
            [sys.executable, "-c", code.format(sources)],
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            cwd=os.path.dirname(__file__),
        )
        for seed, sources in (("1", files), ("2", windows))
    }
    assert len(results) == 1


def test_two_classes_of_one_name_in_one_unit_are_refused():
    other = "from solitaire.one import Box as First\nclass Box(First):\n    pass"
    files = program("from solitaire.two import Box", one="class Box:\n    pass", two=other)
    with pytest.raises(UserError, match="two.py, line 2: Box means something else"):
        linked_files(files)


def test_a_missing_library_is_not_taken_for_a_merged_module(tmp_path):
    code = "try:\n    load('solitaire.page')\nexcept ImportError as error:\n    print(error)"
    files = linked_files(program(code, page="import adafruit_absent"))
    assert on_wasm(files, tmp_path) == ["no module named 'adafruit_absent'"]


def test_an_owners_file_cannot_hide_a_unit(tmp_path):
    files = linked_files(GAMES)
    theirs = dict.fromkeys(("resident.py", "lib/red.py"), b"raise SystemExit(1)")
    assert on_wasm(files | theirs, tmp_path / "a") == on_wasm(files, tmp_path / "b")
