"""Runs the drive's code on CPython, with only the board's modules to import."""

import __future__

import builtins
import errno
import functools
import importlib.util
import posixpath
from collections.abc import Sequence
from types import CodeType, ModuleType
from typing import Any

from pybadge_solitaire.sim.filesystem import Drive

FILE_PREFIX = "CIRCUITPY/"
LONGEST_IMPORT = 95  # the firmware builds each path that it tries in 96 bytes


@functools.lru_cache(512)
def _compiled(path: str, source: bytes) -> CodeType:
    # The board never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, FILE_PREFIX + path, "exec", flags, dont_inherit=True)
    return code


def _fitting(path: str) -> str:
    if len(path.encode()) > LONGEST_IMPORT:
        raise RuntimeError  # as blank as the firmware's
    return path


class Interpreter:
    def __init__(self, drive: Drive, firmware: dict[str, Any], **own_builtins: Any) -> None:
        self._drive = drive
        self._firmware = firmware
        self.modules: dict[str, ModuleType] = firmware["sys"].modules
        self._path: list[str] = firmware["sys"].path
        self.folder = "/"  # the working directory, in which "" on the path looks
        firmware["os"].chdir, firmware["os"].stat = self._chdir, self._stat_from_here
        firmware["os"].getcwd = lambda: self.folder
        self._open = own_builtins.pop("open")
        self._builtins = vars(builtins) | own_builtins
        self._builtins |= {"__import__": self._import, "open": self._open_from_here}

    def run(self, path: str, module: ModuleType) -> ModuleType:
        vars(module).update(__builtins__=self._builtins, __file__=path)
        path = self._from_here(path)[1:]
        exec(_compiled(path, self._drive.contents(path)), vars(module))
        return module

    def exists(self, path: str) -> bool:
        path = self._from_here(path)
        return path[1:] in self._drive.entries or self._drive.is_folder(path)

    def _from_here(self, path: str) -> str:
        return "/" + posixpath.normpath(posixpath.join(self.folder, path)).lstrip("/")

    def _chdir(self, path: str) -> None:
        path = self._from_here(path)
        if not self._drive.is_folder(path):
            raise OSError(errno.ENOENT, "No such file/directory", path)
        self.folder = path

    def _stat_from_here(self, path: str) -> tuple[int, ...]:
        return self._drive.stat(self._from_here(path))

    def _open_from_here(self, path: str, mode: str = "r") -> Any:
        return self._open(self._from_here(path), mode, path)

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _locals: object = None,
        names: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level and scope:
            name = importlib.util.resolve_name("." * level + name, scope["__package__"])
        module = self._load(name)
        for child in names or ():
            if not hasattr(module, child) and self._find(child, module):
                self._load(f"{name}.{child}")
        return module if names else self._load(name.partition(".")[0])

    def _find(self, name: str, package: object) -> str | None:
        """A module's folder or file, in its package or else on the path, as the board spells it."""
        folders = [package.__path__] if hasattr(package, "__path__") else []
        for place in folders if package else self._path:
            spelt = f"{place}/{name}" if place else name
            stem = self._from_here(spelt)[1:]
            if stem + ".py" in self._drive.entries:
                return _fitting(spelt + ".py")
            if self._drive.is_folder(stem):
                _fitting(spelt + "/__init__.py")
                return spelt
            _fitting(spelt + ".mpy")
        return None

    def _load(self, name: str) -> Any:
        if name in self._firmware:
            return self._firmware[name]
        parent, _, child = name.rpartition(".")
        package = self._load(parent) if parent else None
        if name not in self.modules:
            path = self._find(child, package)
            if not path:
                raise ImportError(f"no module named '{name}'")
            module = self.modules[name] = ModuleType(name)
            module.__package__ = parent
            if not path.endswith(".py"):
                vars(module).update(__package__=name, __path__=path)  # one folder, as on the board
                path += "/__init__.py"
            path = self._from_here(path)[1:]
            try:
                if path in self._drive.entries:
                    self.run("/" + path, module)
            except BaseException:
                del self.modules[name]
                raise
            if package:
                setattr(package, child, module)
        return self.modules[name]
