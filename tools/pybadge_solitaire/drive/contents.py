"""Exactly what goes on the drive, as bytes by path."""

import ast
import functools
import importlib.metadata
import importlib.util
import re
from pathlib import Path

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.linker.output import link
from pybadge_solitaire.linker.outside import outside_names
from pybadge_solitaire.linker.searching import FOLDER

Files = dict[str, bytes]

# The firmware runs these by name, so they stay as source. The first must reach a board last.
ENTRY_POINTS = ("code.py", "safemode.py")
OWN_FOLDERS = ("engine/", "lib/solitaire/", "sprites/")
_PATTERNS = (
    "engine/**/*.py",
    "lib/solitaire/**/*.py",
    "lib/solitaire/games/*.txt",
    "lib/solitaire/games/*.book",
    "lib/solitaire/games/*.about",
    "lib/solitaire/games/*.rounds",
    "sprites/*.*",
)


def drive_files(source: bool = False, mpy_cross: Path | None = None, linked: bool = False) -> Files:
    """The compiled build is always linked. `source` with `linked` is that build, uncompiled."""
    files = source_files()
    if linked or not source:
        files = linked_files(files)
    if not source:
        modules = [path for path in files if path.endswith(".py") and path not in ENTRY_POINTS]
        files |= compile_modules({path: files.pop(path) for path in modules}, mpy_cross)
    return {**dict(sorted(files.items())), manifest.PATH: manifest.listing(files)}


def linked_folder() -> Files:
    """The part of the compiled build that the checkout keeps, for a copy by hand."""
    return {path: data for path, data in drive_files().items() if path.startswith(FOLDER)}


def linked_files(files: Files) -> Files:
    ours = {
        path: data
        for path, data in files.items()
        if path in ENTRY_POINTS or (path.endswith(".py") and path.startswith(OWN_FOLDERS))
    }
    kept = {
        path: data
        for path, data in files.items()
        # The game never loads the plain engine: it is there for the owner's own programs.
        if path.rpartition("/")[0] == "engine" or not (path in ours or _is_empty_init(path, data))
    }
    libraries = [files[p] for p in files if p.startswith("lib/adafruit_") and p.endswith(".py")]
    return kept | _link(tuple(sorted(ours.items())), outside_names(libraries))


@functools.lru_cache(4)
def _link(sources: tuple[tuple[str, bytes], ...], outside: frozenset[str]) -> Files:
    return link(dict(sources), ENTRY_POINTS, outside)


def _is_empty_init(path: str, code: bytes) -> bool:
    """The board imports a bare folder as a package, and is spared a file's load."""
    return path.endswith("/__init__.py") and all(
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        for statement in ast.parse(code).body
    )


def source_files(root: Path = BOARD_ROOT) -> Files:
    paths = [root / name for name in ENTRY_POINTS]
    paths += [path for pattern in _PATTERNS for path in root.glob(pattern) if path.name[0] != "."]
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    files["code.py"] = _without_the_choice(files["code.py"])
    libraries = _libraries(files)
    return {**files, **libraries, "lib/solitaire/licences.txt": _licences(libraries)}


def _without_the_choice(code: bytes) -> bytes:
    """The checkout's code.py prefers the linked folder. A build must ignore one left on a drive."""
    choice = rb"(?ms)^import os\r?$.*?^except OSError:\r?\n(.*?)^else:\r?\n(?: [^\n]*\n)+"
    return re.sub(choice, lambda found: re.sub(rb"(?m)^ +", b"", found[1]), code)


def write_files(files: Files, folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _libraries(files: Files) -> Files:
    """The Adafruit modules that the program imports, and those that they import in turn."""
    found: Files = {}
    waiting = [(path, data) for path, data in files.items() if path.endswith(".py")]
    while waiting:
        path, data = waiting.pop()
        if b"adafruit_" not in data and path not in found:
            continue
        for name in imported_names(path, data):
            if name.startswith("adafruit_") and (module := _installed_module(name)):
                library_path, code = module
                if library_path not in found:
                    found[library_path] = code
                    waiting.append(module)
    return found


@functools.cache
def imported_names(path: str, code: bytes) -> set[str]:
    """Every dotted name that a module's imports could load, with their parent packages."""
    package = ".".join(path.removeprefix("lib/").split("/")[:-1])
    names: list[str] = []
    try:
        tree = ast.parse(code, path)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{base}.{alias.name}" for alias in node.names]
    return {name.rsplit(".", cut)[0] for name in names for cut in range(name.count(".") + 1)}


def _installed_module(name: str) -> tuple[str, bytes] | None:
    top = name.partition(".")[0]
    spec = importlib.util.find_spec(top)
    if not spec or not spec.origin:
        raise UserError(f"the library {top} is not installed; add it to pyproject.toml")
    site = Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]
    for path in (name.replace(".", "/") + ".py", name.replace(".", "/") + "/__init__.py"):
        # A case-blind disk would take the class `Label` for the module `label`.
        if name.islower() and (site / path).is_file():
            return "lib/" + path, (site / path).read_bytes()
    return None


def _licences(libraries: Files) -> bytes:
    texts = ["pybadge-solitaire\n\n" + (BOARD_ROOT / "LICENSE").read_text(encoding="utf-8")]
    for name in sorted({path.split("/")[1].removesuffix(".py") for path in libraries}):
        package = importlib.metadata.distribution(name.replace("_", "-circuitpython-", 1))
        licence = package.read_text("licenses/LICENSE") or package.read_text("LICENSE")
        texts.append(f"{name} {package.version}\n\n{licence}")
    return "\n\n".join(texts).encode()
