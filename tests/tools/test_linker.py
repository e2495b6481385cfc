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
from pybadge_solitaire.drive.contents import ENTRY_POINTS, linked_files, write_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker import FOLDER

LOADER = """
    import sys
    LINKED = ""
    def load(name):
        name = name.partition(".")[2].replace(".", "_") if LINKED else name
        __import__(name)
        return sys.modules[name]
"""


def program(code, **modules):
    files = {
        "code.py": '"""First line."""\n' + textwrap.dedent(code),
        "engine/__init__.py": 'VERSION = "1"\ndef const(value):\n    return value\n',
        "lib/solitaire/__init__.py": '"""A package."""',
        "lib/solitaire/loop/modules.py": LOADER,
        **{f"lib/solitaire/{name}.py": text for name, text in modules.items()},
    }
    return {path: textwrap.dedent(text).encode() for path, text in files.items()}


def units(files):
    return {
        path.removeprefix(FOLDER).removesuffix(".py"): data.decode()
        for path, data in linked_files(files).items()
        if path.startswith(FOLDER)
    }


def on_cpython(files, folder):
    write_files(files, folder)
    start = f"import sys; sys.path[:0] = ['', '{FOLDER}', '.', 'lib']; exec(open('code.py').read())"
    result = subprocess.run([sys.executable, "-ISc", start], cwd=folder, capture_output=True)
    assert not result.returncode, result.stderr.decode()
    return result.stdout.decode().splitlines()


def on_wasm(files, folder):
    modules = {p: data for p, data in files.items() if p[-3:] == ".py" and p not in ENTRY_POINTS}
    compiled = {path: b"M" + data[1:] for path, data in compile_modules(modules).items()}
    write_files({"code.py": files["code.py"], **compiled}, folder)
    engine, module = wasm._interpreter()
    store, wasi, linker = wasmtime.Store(engine), wasmtime.WasiConfig(), wasmtime.Linker(engine)
    store.set_fuel(1 << 40)
    wasi.argv = ["micropython", "-c", "import code"]
    wasi.env = [("MICROPYPATH", "/:/lib")]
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
    from solitaire.loop.modules import load
    print(load("solitaire.red").View().name, load("solitaire.blue").run())
    print(load("solitaire.rules").Easy.size)
    """,
    base="from solitaire.loop.modules import load\nNAMES = ['base']",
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


@pytest.mark.parametrize("run", [on_cpython, on_wasm])
@pytest.mark.parametrize("files", [SCOPES, GAMES], ids=["scopes", "games"])
def test_linking_changes_no_behaviour(files, run, tmp_path):
    plain = on_cpython(files, tmp_path / "plain")
    assert plain and run(linked_files(files), tmp_path / "linked") == plain


def test_modules_are_grouped_by_the_entries_that_need_them():
    linked = units(GAMES)
    names = ["blue", "frame", "red", "rules"]
    assert sorted(linked) == sorted(["resident", *names])
    assert "def View_name" in linked["red"]
    assert "class Rules" not in linked["blue"]
    assert "import" not in linked["frame"]
    assert not re.search("unused|Spare|never|NAMES", "".join(linked.values()))


def test_constants_annotations_and_long_names_go():
    text = units(SCOPES)["resident"]
    assert not re.search("const|LOW|_TABLE|TYPE_CHECKING|Thing|VERSION|amount|index", text)
    assert text.count("import struct\n") == 1
    assert "extra" in text and "by" in text and "def get(self" in text
    script = linked_files(SCOPES)["code.py"].decode()
    assert script.startswith('"""First line."""\n') and "LIMIT" not in script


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


def test_a_traceback_names_the_unit_and_the_function(tmp_path):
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
    assert re.search(r'File "resident".* in fail', console)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import solitaire.good", "only as `from"),
        ("from solitaire import good", "names, not modules"),
        ("from solitaire.good import *", "in full"),
        ("from .good import VALUE", "in full"),
        ("def f(): from solitaire.good import VALUE", "top level"),
        ("if 1: from solitaire.good import VALUE", "top level"),
        ("from solitaire.absent import VALUE", "no module"),
        ("from solitaire.bad import VALUE", "circle"),
        ("from solitaire.good import state", "rebinds state"),
        ("from solitaire.good import VALUE, state as VALUE", "do not rebind"),
        ("SIZE = const('a')", "integer"),
        ("SIZE = const(LATER)", "integer"),
        ("class A: SIZE = const(1)", "top level"),
        ("a = 1; b = 2", "own line"),
        ("print(f'{len=}')", "linked name"),
        ("def", "syntax"),
    ],
)
def test_what_cannot_be_linked_is_refused(code, reason):
    good = "VALUE = 1\ndef change():\n    global state\n    state = 1"
    with pytest.raises(UserError, match=f"lib/solitaire/bad.py, line 2: .*{reason}"):
        linked_files(program("", good=good, bad="\n" + code))


def test_the_plain_engine_and_the_libraries_come_too():
    others = {
        "engine/game.py": b"def play(move): pass\n",
        "engine/solvers/search.py": b"",
        "lib/adafruit_a/__init__.py": b'"""No code."""\n',
        "lib/adafruit_b/__init__.py": b"VALUE = 1\n",
        "lib/solitaire/games/red.txt": b"Rules",
    }
    kept = {p for p, data in linked_files(GAMES | others).items() if others.get(p) == data}
    assert kept == {"engine/game.py", "lib/adafruit_b/__init__.py", "lib/solitaire/games/red.txt"}


def test_the_bytes_depend_on_neither_hashing_nor_line_ends():
    files = GAMES | SCOPES | {"lib/solitaire/x.py": b"from solitaire.two import Box\nView = Box\n"}
    windows = {path: data.replace(b"\n", b"\r\n") for path, data in files.items()}
    code = "from pybadge_solitaire.linker.output import link\n"
    results = {
        subprocess.check_output(
            [sys.executable, "-c", code + f"print(link({sources!r}, ('code.py',), frozenset()))"],
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            cwd=os.path.dirname(__file__),
        )
        for seed, sources in (("1", files), ("2", windows))
    }
    assert len(results) == 1


def test_private_data_shares_short_names_but_never_within_a_family(tmp_path):
    files = program(
        """
        from solitaire.shapes import Other, Square
        print(Square().show(), Other().show(), Other()._peeked)
        """,
        shapes="""
        class Shape:
            def __init__(self):
                self._corners = 4
            def _count(self):
                return self._corners
        class Square(Shape):
            def show(self):
                self._side = 2
                return f"{self._count()} {self._side}"
        class Other:
            def __init__(self):
                self._colour, self._peeked = "red", 1
            def show(self):
                return self._colour
        """,
    )
    assert on_cpython(linked_files(files), tmp_path) == ["4 2 red 1"]
    text = units(files)["resident"]
    assert not re.search("_corners|_side|_colour", text) and "def _count" in text


@pytest.mark.parametrize("run", [on_cpython, on_wasm])
def test_public_data_is_renamed_unless_other_code_could_know_it(run, tmp_path):
    things = """
        from collections import namedtuple
        Pair = namedtuple("Pair", "former latter")
        class Base:
            GREETING = "hello"
            def __init__(self):
                self.former, self.asked, self.director, self.amount = 1, 2, 3, 4
        Alias = Base
        class Child(Alias):
            def grow(self):
                self.extra = 5
                return self.extra, self.amount
        class Other:
            def __init__(self):
                self.guest_of = 6
        def show():
            child = Child()
            child.guest_of = 7
            mine = child.grow(), child.GREETING, child.guest_of, Other().guest_of, child.amount
            return mine, Pair(8, 9).former, getattr(child, "asked")
    """
    files = program("from solitaire.things import show\nprint(show())", things=things)
    assert run(linked_files(files), tmp_path) == ["(((5, 4), 'hello', 7, 6, 4), 8, 2)"]
    text = units(files)["resident"]
    assert not re.search("GREETING|amount|extra|guest_of", text) and ".director" in text


@pytest.mark.parametrize("run", [on_cpython, on_wasm])
def test_a_passing_units_short_strings_are_not_kept_as_names(run, tmp_path):
    page = """
        def run(n=7):
            return "word", [f"{n:03}|{'a'!r}", f"{{{n}}}", ("one" "two").upper(), ("x", -1)]
    """
    code = "from solitaire.loop.modules import load\nprint(load('solitaire.page').run())"
    files = program(code, page=page)
    assert run(linked_files(files), tmp_path / "a") == on_cpython(files, tmp_path / "b")
    assert "('word',)[0]" in units(files)["page"] and 'f"' not in units(files)["page"]


def test_an_owners_file_cannot_hide_a_unit(tmp_path):
    files = linked_files(GAMES)
    theirs = dict.fromkeys(("resident.py", "lib/red.py"), b"raise SystemExit(1)")
    assert on_wasm(files | theirs, tmp_path / "a") == on_wasm(files, tmp_path / "b")


def test_a_library_is_not_sought_among_the_units(tmp_path):
    page = "import sys\nfrom adafruit_a import FIRST\ndef run():\n    return FIRST, sys.path[0]"
    code = "from solitaire.loop.modules import load\nprint(load('solitaire.page').run())"
    files = program(code, page=page) | {"lib/adafruit_a.py": b"import sys\nFIRST = sys.path[0]"}
    assert on_wasm(linked_files(files), tmp_path) == ["('', '/lib/solitaire/linked')"]


def test_methods_that_are_abstract_or_never_named_are_dropped(tmp_path):
    files = program(
        """
        from solitaire.one import Child
        print(Child().work(), Child().alias(), getattr(Child(), "by_string")())
        """,
        one="""
            class Base:
                def work(self):
                    "Left to a child."
                    raise NotImplementedError
            class Child(Base):
                def work(self):
                    return 1
                def original(self):
                    return 2
                alias = original
                def by_string(self):
                    return 3
                def unused(self):
                    return 4
        """,
    )
    resident = units(files)["resident"]
    assert "unused" not in resident and "NotImplementedError" not in resident
    assert on_wasm(linked_files(files), tmp_path) == ["1 2 3"]
