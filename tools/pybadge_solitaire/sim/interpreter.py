"""Runs the drive's code on CPython, with only the board's modules to import."""

import __future__

import builtins
import functools
import importlib.util
from collections.abc import Sequence
from types import CodeType, ModuleType
from typing import Any

from pybadge_solitaire.sim.filesystem import Drive

FILE_PREFIX = "CIRCUITPY/"


@functools.lru_cache(512)
def _compiled(path: str, source: bytes) -> CodeType:
    # The board never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, FILE_PREFIX + path, "exec", flags, dont_inherit=True)
    return code


class Interpreter:
    def __init__(self, drive: Drive, firmware: dict[str, Any], **own_builtins: object) -> None:
        self._drive = drive
        self._firmware = firmware
        self.modules: dict[str, ModuleType] = firmware["sys"].modules
        self._builtins = {**vars(builtins), **own_builtins, "__import__": self._import}

    def run(self, path: str, module: ModuleType) -> ModuleType:
        vars(module)["__builtins__"] = self._builtins
        exec(_compiled(path, self._drive.contents(path)), vars(module))
        return module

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
            if not hasattr(module, child) and self._find(f"{name}.{child}"):
                self._load(f"{name}.{child}")
        return module if names else self._load(name.partition(".")[0])

    def _find(self, name: str) -> str | None:
        stem = name.replace(".", "/")
        paths = [lib + stem + end for lib in ("", "lib/") for end in ("/__init__.py", ".py")]
        return next((path for path in paths if path in self._drive.entries), None)

    def _is_folder(self, name: str) -> bool:
        return any(self._drive.is_folder(lib + name.replace(".", "/")) for lib in ("", "lib/"))

    def _load(self, name: str) -> Any:
        if name in self._firmware:
            return self._firmware[name]
        parent, _, child = name.rpartition(".")
        package = self._load(parent) if parent else None
        if name not in self.modules:
            path = self._find(name)
            if not path and not self._is_folder(name):
                raise ImportError(f"no module named '{name}'")
            module = self.modules[name] = ModuleType(name)
            module.__package__ = name if not path or path.endswith("__init__.py") else parent
            try:
                if path:
                    self.run(path, module)
            except BaseException:
                del self.modules[name]
                raise
            if package:
                setattr(package, child, module)
        return self.modules[name]
