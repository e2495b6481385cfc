"""Exactly what goes on the drive, as bytes by path."""

import ast
import functools
import importlib.metadata
import importlib.util
from pathlib import Path

from pybadge_solitaire.drive import manifest, sources_list
from pybadge_solitaire.drive.compiler import NoCompilerError, compile_modules
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.grading.fingerprints import GAMES_FOLDER, stale_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.output import NAMES, link
from pybadge_solitaire.linker.program import Program
from pybadge_solitaire.linker.simplifying import Simplifier
from pybadge_solitaire.linker.units import Layout

Files = dict[str, bytes]

# The firmware runs these by name, so they stay as source. The first must reach a board last.
ENTRY_POINTS = ("code.py", "safemode.py")
OWN_FOLDERS = ("engine/", "lib/solitaire/", "sprites/")
# Our parts of Adafruit's libraries. Imports look here first, and no other program looks here.
LIBRARIES = FOLDER + "adafruit_"
# Only a host with a pointer runs this, beside its own copies of the modules that it imports.
_HOSTS_ONLY = "lib/solitaire/pointer/"
_LINKED_SUFFIXES = (".mpy", ".py", ".txt")
_PATTERNS = (
    "engine/**/*.py",
    "lib/solitaire/**/*.py",
    "lib/solitaire/sector.txt",
    "lib/solitaire/games/*.txt",
    "lib/solitaire/games/*.book",
    "lib/solitaire/games/*.wins",
    "lib/solitaire/games/*.about",
    "lib/solitaire/games/*.rounds",
    "lib/solitaire/games/*.lines",
    "lib/solitaire/games/*.verdicts",
    "sprites/*.*",
)


def drive_files(source: bool = False, mpy_cross: Path | None = None) -> Files:
    """The compiled build; or with `source`, nothing but source, as the simulator boots it."""
    files = source_files()
    return _listed(files if source else compiled(linked_files(files), mpy_cross))


def editable_files(mpy_cross: Path | None = None, core: Files | None = None) -> Files:
    """For --source: the games as plain files, over the compiled program that the checkout keeps."""
    sources = source_files()
    core = core or _current_folder(sources, mpy_cross)
    games = sources_list.games(core)
    files = {
        path: data
        for path, data in sources.items()
        if path in games or path in ENTRY_POINTS or not _is_only_linked(path, data)
    }
    libraries = {path: files.pop(path) for path in list(files) if path.startswith(LIBRARIES)}
    try:
        libraries = compile_modules(libraries, mpy_cross)
    except NoCompilerError:
        libraries = {path: _stripped(path, code) for path, code in libraries.items()}
    return _listed(files | libraries | core)


def _current_folder(sources: Files, mpy_cross: Path | None) -> Files:
    """The checkout's, which needs no compiler, unless that would leave out a change."""
    folder = committed_folder()
    modules = {
        path: code
        for path, code in sources.items()
        if path.endswith(".py") and path not in ENTRY_POINTS and not path.startswith(LIBRARIES)
    }
    unlinked = sources_list.unlinked(folder, modules)
    try:
        return linked_folder(sources, mpy_cross) if unlinked else folder
    except NoCompilerError:
        raise UserError(
            f"the change to {unlinked[0]} must be compiled, and this computer has no mpy-cross: "
            "use --mpy-cross PATH"
        ) from None


def linked_paths(root: Path) -> list[str]:
    files = (file for file in (root / FOLDER).rglob("[!.]*") if file.suffix in _LINKED_SUFFIXES)
    return sorted(file.relative_to(root).as_posix() for file in files)


def committed_folder() -> Files:
    folder = {path: (BOARD_ROOT / path).read_bytes() for path in linked_paths(BOARD_ROOT)}
    if sources_list.PATH not in folder:
        raise UserError(f"{FOLDER} is missing or out of date: run link")
    return folder


def linked_folder(sources: Files | None = None, mpy_cross: Path | None = None) -> Files:
    """What the checkout keeps, for a copy by hand and for --source."""
    folder = _link(_key(sources or source_files()))
    return compiled(sources_list.with_stale(folder, stale_files()), mpy_cross)


def linked_files(files: Files) -> Files:
    """The compiled build, before it is compiled."""
    kept = {path: data for path, data in files.items() if not _is_only_linked(path, data)}
    linked = {path: data for path, data in _link(_key(files)).items() if path != NAMES}
    # Any source on its drive was left by an older version, and must not pass for an edit.
    return kept | linked | {sources_list.PATH: b""}


def compiled(files: Files, mpy_cross: Path | None = None) -> Files:
    modules = {p: data for p, data in files.items() if p.endswith(".py") and p not in ENTRY_POINTS}
    return {p: files[p] for p in files if p not in modules} | compile_modules(modules, mpy_cross)


def _listed(files: Files) -> Files:
    """With the manifest, and without what was made for other rules."""
    stale = stale_files()
    files = {p: data for p, data in files.items() if p.removeprefix(GAMES_FOLDER) not in stale}
    files = sources_list.with_stale(files, stale)
    return {**dict(sorted(files.items())), manifest.PATH: manifest.listing(files)}


def _key(files: Files) -> tuple[tuple[str, bytes], ...]:
    return tuple(sorted(item for item in files.items() if item[0].endswith(".py")))


@functools.lru_cache(4)
def _link(key: tuple[tuple[str, bytes], ...]) -> Files:
    ours = {path: code for path, code in key if not path.startswith(LIBRARIES)}
    layout = Layout(Program(ours, ENTRY_POINTS))
    listing = sources_list.listing(ours, layout, _ruled(ours))
    libraries = [code for path, code in key if path not in ours]
    return link(layout, libraries) | {sources_list.PATH: listing}


def _ruled(sources: Files) -> dict[str, list[str]]:
    """By path, the games whose rules are in that file, or import it however indirectly."""
    ruled: dict[str, list[str]] = {}
    for kind in KINDS:
        waiting = [f"engine.{kind.module}"]
        while waiting:
            path = waiting.pop().replace(".", "/") + ".py"
            if path in sources and kind.stem not in ruled.setdefault(path, []):
                ruled[path].append(kind.stem)
                waiting += imported_names(path, sources[path])
    return ruled


def _is_only_linked(path: str, code: bytes) -> bool:
    """The game never loads the plain engine, but it is there for the owner's own programs."""
    if path.startswith(LIBRARIES):
        return _is_empty_init(path, code)
    is_ours = path.endswith(".py") and path.startswith(OWN_FOLDERS)
    return is_ours and path.rpartition("/")[0] != "engine"


def _stripped(path: str, code: bytes) -> bytes:
    """A library's source, with less for the board to compile. Its licence is in licences.txt."""
    return ast.unparse(Simplifier(_package(path)).visit(ast.parse(code))).encode() + b"\n"


def _package(path: str) -> str:
    return ".".join(path.removeprefix(FOLDER).removeprefix("lib/").split("/")[:-1])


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
    files = {path: data for path, data in files.items() if not path.startswith(_HOSTS_ONLY)}
    libraries = _libraries(files)
    return {**files, **libraries, "lib/solitaire/licences.txt": _licences(libraries)}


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
    package = _package(path)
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
            return FOLDER + path, (site / path).read_bytes()
    return None


def _licences(libraries: Files) -> bytes:
    texts = ["pybadge-solitaire\n\n" + (BOARD_ROOT / "LICENSE").read_text(encoding="utf-8")]
    names = {path.removeprefix(FOLDER).split("/")[0].removesuffix(".py") for path in libraries}
    for name in sorted(names):
        package = importlib.metadata.distribution(name.replace("_", "-circuitpython-", 1))
        licence = package.read_text("licenses/LICENSE") or package.read_text("LICENSE")
        texts.append(f"{name} {package.version}\n\n{licence}")
    return "\n\n".join(texts).encode()
