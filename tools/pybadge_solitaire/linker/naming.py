"""Chooses names, as each distinct one stays in the board's RAM for good.

Only what no other code can spell is renamed: a unit's variables and functions, and positional
parameters that no call names. Attributes, methods and classes never are.
"""

import ast
import itertools
from collections.abc import Iterable, Iterator

from pybadge_solitaire.linker.program import Program, Symbol
from pybadge_solitaire.linker.scopes import Scope
from pybadge_solitaire.linker.units import Unit

_LONGEST_STRING = 10  # that the board keeps as a name


def _numbered(stem: str, written: set[str]) -> Iterator[str]:
    return (name for number in itertools.count(2) if (name := f"{stem}{number}") not in written)


class Namespace:
    """A unit's globals. A new name is one that no module writes, so no local can hide it."""

    def __init__(self, program: Program, unit: Unit, offers: dict[str, Symbol]) -> None:
        """`offers` has the names by which code that is not linked takes things from the unit."""
        self._names: dict[Symbol, str] = {}
        uses = [(program.symbol(m, each.name), each) for m in unit.modules for each in m.globals]
        self._built_in = {mention.name for symbol, mention in uses if not symbol}
        # Where a module imports `f as g`, a local `f` would hide a global of that name.
        self._hidden = {
            (program.symbol(module, name), local.name)
            for module in unit.modules
            for local in module.mentions
            if local.owner
            for name in module.imported
            if name != local.name
        }
        self._meanings: dict[str, object] = {}
        # The board has the names of attributes anyway, so these cost nothing more.
        spare = program.attributes - program.written - program.strings
        borrowed = sorted(name for name in spare if not name.startswith("__"))
        self._spare = itertools.chain(borrowed, _numbered("G", program.written))
        for name, symbol in offers.items():
            if not self._take(symbol, name):
                raise _clash(symbol, name)

    def name(self, symbol: Symbol, at_home: str = "") -> str:
        """`at_home` is the name of a symbol that another unit defines."""
        if symbol in self._names:
            return self._names[symbol]
        module, name = symbol
        nodes = [] if at_home else [each.node for each in module.bindings[name]]
        if any(isinstance(node, ast.ClassDef | ast.alias) for node in nodes):
            if not self._take(symbol, name) and any(map(_is_unchangeable, nodes)):
                raise _clash(symbol, name)
        elif at_home:
            self._take(symbol, at_home)
        while symbol not in self._names:
            self._take(symbol, next(self._spare))
        return self._names[symbol]

    def _take(self, symbol: Symbol, name: str) -> bool:
        meaning = _meaning(symbol)
        is_free = name not in self._built_in and (symbol, name) not in self._hidden
        if not is_free or self._meanings.setdefault(name, meaning) != meaning:
            return False
        return self._names.setdefault(symbol, name) == name


def _meaning(symbol: Symbol) -> object:
    """Two modules that import the same thing from the firmware can share its name."""
    first, *others = symbol[0].bindings[symbol[1]]
    is_plain = isinstance(first.statement, ast.Import | ast.ImportFrom) and not others
    if is_plain and isinstance(first.node, ast.alias):
        return getattr(first.statement, "module", ""), first.node.name
    return symbol


def _is_unchangeable(node: ast.AST) -> bool:
    is_dotted = isinstance(node, ast.alias) and "." in node.name and not node.asname
    return is_dotted or isinstance(node, ast.ClassDef)


def _clash(symbol: Symbol, name: str) -> Exception:
    node = symbol[0].bindings[symbol[1]][0].node
    return symbol[0].refusal(node, f"{name} means something else too, once merged: rename it")


def shorten_parameters(program: Program, libraries: Iterable[ast.AST]) -> None:
    ours = [node for module in program.modules for node in module.nodes]
    if any(isinstance(node, ast.keyword) and not node.arg for node in ours):
        return  # a `**` could name any parameter
    nodes = itertools.chain(ours, *map(ast.walk, libraries))
    keywords = {"self", *(node.arg or "" for node in nodes if isinstance(node, ast.keyword))}
    # An edit to a game may name any parameter of the modules that games use.
    known = program.reach(program.games, lambda each: each.knows) - program.games
    for module in set(program.modules) - known:
        names = {each.name for each in module.mentions if isinstance(each.node, ast.arg)} - keywords
        names -= {each.name for each in module.mentions if _is_unchangeable(each.node)}
        # Within an outermost function, one name always becomes the same other.
        renamed: dict[Scope, dict[str, str]] = {}
        for each in module.mentions:
            if each.name in names and each.owner and not isinstance(each.owner.node, ast.ClassDef):
                new = renamed.setdefault(each.owner.outermost_function(), {})
                taken = program.written.union(keywords, new.values())
                each.respell(new.setdefault(each.name, next(_numbered("p", taken))))


def every_name(core: str, others: Iterable[str | bytes]) -> str:
    """A module that does nothing, but has the names that the rest would add to the core's."""
    names = sorted({name for code in others for name in _names(code)} - set(_names(core)))
    uses = (repr(name) if len(name) <= _LONGEST_STRING else "_." + name for name in names)
    return "lambda _: [" + ", ".join(uses) + "]\n"


def _names(code: str | bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Attribute(attr=name) | ast.arg(arg=name) | ast.ClassDef(name=name):
                yield name
            case ast.FunctionDef(name=name):
                yield name
            case ast.Constant(str(name)) if len(name) <= _LONGEST_STRING:
                yield name
