"""The linker, on small programs: each must print the same, linked or not."""

import os
import random
import re
import subprocess
import sys
import textwrap
from types import ModuleType, SimpleNamespace

import pytest
import wasmtime

from pybadge_solitaire.bench import wasm
from pybadge_solitaire.drive import contents
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import ENTRY_POINTS, linked_files, linked_folder, write_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker import units as listed
from pybadge_solitaire.linker.output import LINES
from pybadge_solitaire.sim.interpreter import Interpreter
from rig import ROOT, command, files
from solitaire.loop.tracing import source_line

OURS = ("loop/modules", "loop/edits", "loop/edited", "stale")
START = """
import os
try:
    os.chdir("lib/solitaire/linked")
    os.stat("lines.txt")
except OSError:
    from solitaire.main import main
else:
    from resident import main
main()
"""
LOAD = """
from solitaire.loop.modules import Loader
loader = Loader()
def load(module, name):
    return loader.load(1, "solitaire." + module, name)
"""


def program(code, **modules):
    """`code` is the core's: its opening imports, and then the body of its main function."""
    lines = textwrap.dedent(code).strip().splitlines()
    imports = [line for line in lines if line.startswith("from ")]
    body = ["    " + line for line in lines if line not in imports]
    files = {
        "code.py": START,
        "engine/__init__.py": 'VERSION = "1"\ndef const(value):\n    return value\n',
        "engine/games.py": "GAMES = ()",
        "lib/solitaire/__init__.py": '"""A package."""',
        "lib/solitaire/main.py": "\n".join([*imports, LOAD, "def main():", *body, "    pass"]),
        **{
            f"lib/solitaire/{n}.py": (ROOT / f"lib/solitaire/{n}.py").read_text("utf-8")
            for n in OURS
        },
        **{f"lib/solitaire/{name}.py": text for name, text in modules.items()},
    }
    return {path: textwrap.dedent(text).encode() for path, text in files.items()}


@pytest.fixture
def rows(monkeypatch):
    def use(*rows):
        monkeypatch.setattr(listed, "ROWS", rows)
        contents._link.cache_clear()

    yield use
    contents._link.cache_clear()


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
    write_files({p: data for p, data in files.items() if p not in modules} | compiled, folder)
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
    print(load("red", "View")().name, load("blue", "run")(), load("rules", "Easy").size)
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
    print(load("page", "run")(), load("page", "LIMIT"), load("page", "_go")(1))
    print(load("things", "Pair") is load("page", "Pair"), load("things", "never_used")(2))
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
    whole="count = 0\ndef bump():\n    global count\n    count += 1\n    return count",
    page="""
        from engine import const
        from .things import Base, Pair, shift as moved
        from solitaire.whole import bump
        LIMIT = const(9)
        def _go(shift):
            return moved(by=shift, value=LIMIT)
        def run(side="left"):
            print("running")
            from solitaire.late import WORD
            base = Base()
            found = getattr(base, "on_" + side), getattr(base, f"do_{'work'}")(5, spare=1)
            words = f"{LIMIT:03}|{'a'!r}|{{{side}}}", ("x", -1, LIMIT), "word".upper()
            kept = hasattr(base, "left_to_a_" + "child")
            return Pair(latter=1, former=2), found, kept, WORD, words, bump()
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


def test_a_module_is_a_unit_unless_it_is_listed_or_the_core_imports_it(rows, tmp_path):
    def own():
        return {name for name in units(GAMES) if not name.startswith("loop_")}

    always = {"base", "blue", "every_name", "frame", "orphan", "red", "resident", "rules"}
    assert own() == always | {"private"}
    rows("red private")
    assert own() == always
    assert on_wasm(linked_files(GAMES), tmp_path / "a") == on_cpython(GAMES, tmp_path / "b")


def test_the_list_names_only_modules_that_there_are_and_each_once():
    names = " ".join(listed.ROWS).split()
    paths = [listed.full_name(name).replace(".", "/") + ".py" for name in names]
    assert len(set(names)) == len(names)
    assert not [p for p in paths if not ((ROOT / p).exists() or (ROOT / "lib" / p).exists())]


def test_constants_types_and_names_that_nothing_can_spell_go():
    text = units(SCOPES)["resident"] + units(SCOPES)["two"]
    assert not re.search("const|_TABLE|TYPE_CHECKING|Thing|VERSION|amount|index", text)
    assert re.search(r"def \w+\(\w+, by\)", text) and "def get(self" in text


def test_the_names_that_other_units_would_make_are_made_at_the_start():
    page = (
        "class Page:\n    def turn_one_leaf(self):\n        return self.leaf, 'of', 'a long while'"
    )
    listed = units(program("print(loader.is_early)", page=page + ", self.is_early"))["every_name"]
    assert all(name in listed for name in ("'Page'", "_.turn_one_leaf", "'leaf'", "'of'"))
    assert "a long while" not in listed and "is_early" not in listed


def printed(files):
    """By the simulator's importer, which is far quicker to start than a process."""
    lines = []
    drive = SimpleNamespace(entries=files, contents=files.get, stat=lambda path: os.stat(""))
    drive.is_folder = lambda path: any(p.startswith(path.strip("/") + "/") for p in files)
    if LINES in files:
        drive.stat = len
    firmware = {"os": SimpleNamespace(), "sys": SimpleNamespace(modules={}, path=["", "/", "/lib"])}
    interpreter = Interpreter(drive, firmware, open=None, print=lambda *words: lines.append(words))
    interpreter.run("code.py", ModuleType("code"))
    return lines


# Each defines f, as a function of no arguments. `{f}` is such a function of an earlier module.
BODIES = (
    "def f():\n    return {n}",
    "def f():\n    return {f}(), {n}",
    "from engine import const\nK = const({n})\ndef f(value=K):\n    return value, {f}()",
    "T = ({n}, 'w{n}')\ndef len(word):\n    return word\ndef f():\n    return len(T)",
    "def f():\n    return len('ab'), [f for f in range({n})]",
    "class C{n}:\n    size = {n}\ndef f():\n    return C{n}.size",
    "print('ran', {n})\ndef f():\n    return {n}",
    "T = {f}()\ndef f():\n    return T",
    "T = []\ndef f():\n    T.append({n})\n    return tuple(T)",
    "T = 0\ndef f():\n    global T\n    T += 1\n    return T",
    "def f(seen=[]):\n    seen.append({n})\n    return len(seen)",
    "class C{n}:\n    size = 0\ndef f():\n    C{n}.size += 1\n    return C{n}.size",
)


def generated(chance):
    """A few modules, rows that merge them at random, and a core that loads and drops them."""
    names, modules = [f"m{n}" for n in range(6)], {}
    for n, name in enumerate(names):
        earlier = chance.sample(names[:n], min(n, chance.randrange(3)))
        imports = [f"from solitaire.{each} import f as {each}" for each in earlier]
        body = chance.choice(BODIES).format(n=n, f=earlier[0] if earlier else "int")
        if len(imports) > 1 and chance.random() < 0.5:  # below a statement, or within a function
            late = imports.pop()
            body += chance.choice([f"\n{late}", f"\ng = f\ndef f():\n    {late}\n    return g()"])
        modules[name] = "\n".join([*imports, body])
    merged = chance.sample(names[1:], 4)
    rows = [merged[:2], merged[2:]][: chance.randint(1, 2)]
    has_first = chance.random() < 0.3
    entries = [name for name in names[has_first:] if all(name != row[1] for row in rows)]
    code = ["from solitaire.m0 import f"] * has_first
    for _ in range(12):
        code.append(f"print(load({chance.choice(entries)!r}, 'f')())")
        code += ["loader.drop_above(0)"] * chance.randrange(2)
    files = program("\n".join(code), **modules)
    files = {path: code for path, code in files.items() if "/edit" not in path}
    return files, [" ".join(row) for row in rows]


def test_generated_programs_print_the_same_or_are_refused(rows, size):
    count, same = size(80, 3000), 0
    for seed in range(count):
        files, merged = generated(random.Random(seed))
        rows(*merged)
        try:
            linked = linked_files(files)
        except UserError as refusal:
            assert re.match(r"lib/solitaire/m\d.py, line \d+: ", str(refusal)), seed
        else:
            assert printed(linked) == printed(files), seed
            same += 1
    assert count // 5 < same < count


def test_a_module_that_many_share_runs_again_once_it_has_been_dropped(rows):
    pages = {f"p{n}": "from solitaire.backs import BLUE as RED" for n in range(6)}
    code = f"for page in {list(pages)}:\n    print(load(page, 'RED'))\n    loader.drop_above(0)"
    files = program(code, backs="print('painted')\nBLUE = 1", **pages)
    assert printed(linked_files(files)) == printed(files) == [("painted",), (1,)] * 6
    rows("p0 backs")
    assert printed(linked_files(files)) == printed(files)
    rows("plain backs")
    files["lib/solitaire/plain.py"] = b"SIZE = 1"
    with pytest.raises(UserError, match="backs.py, line 1: .*loading solitaire.plain would not"):
        linked_files(files)


@pytest.mark.parametrize("merged", [(), ("page second",)])
def test_an_import_below_a_statement_stays_there(rows, merged):
    page = "print(1)\nfrom solitaire.second import K\nprint(K)\ndef run(): pass"
    files = program(
        "load('page', 'run')", page=page, second="from engine import const\nprint(2)\nK = const(3)"
    )
    rows(*merged)
    assert printed(linked_files(files)) == printed(files) == [(1,), (2,), (3,)]


def test_a_module_that_is_loaded_by_name_must_head_its_unit(rows):
    rows("red blue")
    with pytest.raises(UserError, match="blue.py, line 1: it is loaded by name"):
        linked_files(program("loader.load(1, 'solitaire.blue', 'B')", red="A = 1", blue="B = 2"))


EDITABLE = program(
    """
    from solitaire.loop.edits import check_edits
    check_edits()
    print(load("games.red", "SHOWN"), loader.load(2, "engine.solvers.red", "solve")())
    loader.drop_above(0)
    print(loader.load(2, "engine.solvers.red", "solve")())
    """,
    scene="from engine import const\nGAP = const(-10)\ndef pile(size):\n    return size",
) | {
    "engine/part.py": b"from engine import const\nCELLS = const(4)\n",
    "engine/red.py": b"from engine import const\nfrom engine.part import CELLS\n"
    b"PASSES = const(3)\n_EXTRA = [CELLS]\ndef unused():\n    return 7",
    "engine/solvers/red.py": b"from engine.part import CELLS\nfrom engine.red import PASSES\n"
    b"def solve():\n    return PASSES, CELLS\n",
    "lib/solitaire/games/__init__.py": b"",
    "lib/solitaire/games/red.py": b"from engine.red import _EXTRA, PASSES\n"
    b"from solitaire.scene import pile\nSHOWN = [pile(PASSES)] + _EXTRA\n",
}
EDITS = {
    "engine/part.py": b"CELLS = 2\n",
    "engine/red.py": b"from engine import const, part\nPASSES = const(5)\n"
    b"_EXTRA = [part.CELLS, 0]\ndef unused():\n    return 8",
    "lib/solitaire/games/red.py": b"import engine.red\nfrom mine import ONE\ndef shown():\n"
    b"    from solitaire.scene import GAP, pile\n"
    b"    return pile(size=engine.red.PASSES + GAP), engine.red.unused(), ONE\nSHOWN = shown()\n",
}


@pytest.mark.parametrize("chosen", range(1, 8))
def test_any_edits_run_over_the_compiled_program_as_they_would_as_source(chosen, tmp_path):
    edits = {path: code for n, (path, code) in enumerate(EDITS.items()) if chosen >> n & 1}
    edits["lib/mine.py"] = b"from engine.games import GAMES\nONE = len(GAMES) + 1"
    linked = {
        path: b"M" + data[1:] if path.endswith(".mpy") else data
        for path, data in linked_folder(EDITABLE).items()
    }
    write_files(linked | edits | {"engine/games.py": EDITABLE["engine/games.py"]}, tmp_path / "a")
    as_source = on_cpython(EDITABLE | edits, tmp_path / "b")
    assert on_wasm({"code.py": EDITABLE["code.py"]}, tmp_path / "a") == as_source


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
    line = re.findall(r'File "resident", line (\d+), in ', console)[-1]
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
        ("import solitaire.good", "no object"),
        ("import solitaire.good as good; getattr(good, 'VALUE', 0)", "no object"),
        ("import sys; sys.modules['solitaire.good']", "merged"),
        ("__import__('solitaire.good')", "merged"),
        ("print(len.__name__)", "merged"),
        ("if 1: from solitaire.good import VALUE", "top level"),
        ("from solitaire.good import *", "name each thing"),
        ("from solitaire.absent import VALUE", "no module"),
        ("from solitaire.good import ABSENT", "does not define"),
        ("from solitaire.bad import VALUE", "circle"),
        ("from solitaire.good import state", "rebinds state"),
        ("from solitaire.good import _SIZE", "keeps no constant"),
        ("from solitaire.good import VALUE; VALUE = 2", "another name"),
        ("from solitaire import good; good.VALUE = 2", "does not define"),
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
    code = "try:\n    load('page', 'View')\nexcept ImportError as error:\n    print(error)"
    files = linked_files(program(code, page="import adafruit_absent"))
    assert on_wasm(files, tmp_path) == ["no module named 'adafruit_absent'"]


def test_an_owners_file_cannot_hide_a_unit(tmp_path):
    files = linked_files(GAMES)
    theirs = dict.fromkeys(("resident.py", "lib/red.py"), b"raise SystemExit(1)")
    assert on_wasm(files | theirs, tmp_path / "a") == on_wasm(files, tmp_path / "b")
