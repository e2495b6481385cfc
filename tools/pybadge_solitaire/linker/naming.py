"""Chooses names, as each distinct one stays in the board's RAM for good.

Only what no other code can spell is renamed: a unit's own variables and functions, and positional
parameters that no call names. Attributes, methods and classes never are.
"""

import ast
import itertools
import re
from collections.abc import Iterable, Iterator

from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.program import Program, Symbol
from pybadge_solitaire.linker.scopes import Definition, Scope
from pybadge_solitaire.linker.units import Unit, reach

# Every firmware has these names already, for the methods of its own types, so they cost nothing.
_FREE_WORDS = """
    endswith find from_bytes isalpha isdigit islower isspace isupper join lower lstrip popitem
    replace rfind rindex rsplit rstrip setdefault split startswith strip to_bytes upper
"""


def _numbered(stem: str, written: set[str]) -> Iterator[str]:
    return (name for number in itertools.count(2) if (name := f"{stem}{number}") not in written)


class Namespace:
    """A unit's globals. A new name is one that no module writes, so no local can hide it."""

    def __init__(self, program: Program, unit: Unit) -> None:
        self._program = program
        self.names: dict[Symbol, str] = {}
        built_in = {
            m.name for each in unit.modules for m in each.globals if m.name not in each.bindings
        }
        # What each name stands for. Two modules that import the same thing can share its name.
        self._taken: dict[str, object] = dict.fromkeys(built_in)
        free = (word for word in _FREE_WORDS.split() if word not in program.written)
        # The program's private attributes have their names anyway, so those cost nothing more.
        private = {each.attr for each in program.attributes if re.match("_[a-z]", each.attr)}
        spare = sorted(private - program.written, key=lambda name: (len(name), name))
        self._spare = itertools.chain(free, spare, _numbered("G", program.written))
        # Where a module imports `f as g`, a local `f` would hide the global of that name.
        self._hidden = {
            symbol
            for module in unit.modules
            for name in module.imported
            if (symbol := program.symbol(module, name)) and symbol[1] != name
            if any(each.name == symbol[1] and each.owner for each in module.mentions)
        }
        for name, symbol in unit.offers.items():
            if name in built_in:
                node = unit.modules[-1].bindings[name][0].node
                raise unit.modules[-1].refusal(node, f"{name} would hide the built-in: rename it")
            self._taken[name] = None
            if name == symbol[1] and symbol not in self._hidden:
                self.names[symbol], self._taken[name] = name, _meaning(symbol)

    def name(self, symbol: Symbol, wish: str = "") -> str:
        """`wish` is the name that an imported symbol has in its own unit."""
        if symbol not in self.names:
            module, name = symbol
            nodes = [each.node for each in module.bindings[name]]
            says_its_name = any(isinstance(node, Definition | ast.alias) for node in nodes)
            name, meaning = wish or name * says_its_name, _meaning(symbol)
            if not wish and self._may_rename(name, nodes):
                name = next(each for each in self._spare if each not in self._taken)
            if not name or symbol in self._hidden or self._taken.get(name, meaning) != meaning:
                name = self._another(symbol, nodes[0] if says_its_name and not wish else None)
            self.names[symbol], self._taken[name] = name, meaning
        return self.names[symbol]

    def _may_rename(self, name: str, nodes: list[ast.AST]) -> bool:
        """A function keeps its name if that could be read, or if the board has it anyway."""
        is_function = all(isinstance(node, ast.FunctionDef) for node in nodes)
        return is_function and not (self._program.names_functions or name in self._program.spelt)

    def _another(self, symbol: Symbol, node: ast.AST | None) -> str:
        if isinstance(node, ast.alias) and "." in node.name and not node.asname:
            raise symbol[0].refusal(node, f"{symbol[1]} means something else too: import it `as`")
        is_read = isinstance(node, ast.ClassDef) or self._program.names_functions
        if isinstance(node, Definition) and is_read:
            raise symbol[0].refusal(node, f"{node.name} means something else too: rename it")
        return next(name for name in self._spare if name not in self._taken)


def _meaning(symbol: Symbol) -> object:
    first, *others = symbol[0].bindings[symbol[1]]
    is_plain = isinstance(first.statement, ast.Import | ast.ImportFrom) and not others
    if is_plain and isinstance(first.node, ast.alias):
        return getattr(first.statement, "module", ""), first.node.name
    return symbol


def shorten_parameters(program: Program, libraries: Iterable[ast.AST]) -> None:
    modules = program.named.values()
    if not all(map(_spells_its_keywords, modules)):
        return
    nodes = itertools.chain(*(module.nodes for module in modules), *map(ast.walk, libraries))
    keywords = {"self", *(node.arg for node in nodes if isinstance(node, ast.keyword))}
    taken = program.written.union(filter(None, keywords))
    # An edit to a game may name any parameter of the modules that games use.
    known = reach(program.games, lambda each: map(program.named.__getitem__, each.knows))
    for module in set(program.modules) - (known - program.games):
        _shorten(module, keywords, taken)


def _shorten(module: Module, keywords: set[str | None], taken: set[str]) -> None:
    functions = (node for node in module.nodes if isinstance(node, ast.arguments))
    positional = {arg for each in functions for arg in each.args if arg.arg not in keywords}
    kept = {
        (m.owner, m.name) for m in module.mentions if isinstance(m.node, Definition | ast.alias)
    }
    new: dict[tuple[Scope | None, str], str] = {}
    for mention in module.mentions:
        scope = mention.scope
        if scope and mention.node in positional and (scope, mention.name) not in kept:
            around = {new[key] for key in new if scope.is_within(key[0])}
            new[scope, mention.name] = next(n for n in _numbered("p", taken) if n not in around)
    for mention in module.mentions:
        mention.respell(new.get((mention.owner, mention.name), mention.name))


def _spells_its_keywords(module: Module) -> bool:
    """A `**` can name any parameter, unless it only passes on a function's own."""
    spread = [n.value for n in module.nodes if isinstance(n, ast.keyword) and not n.arg]
    gathered = [n.kwarg for n in module.nodes if isinstance(n, ast.arguments)]
    keys = {(m.owner, m.name) for m in module.mentions if m.node in spread}
    uses = [m.node for m in module.mentions if (m.owner, m.name) in keys]
    return all(node in uses for node in spread) and all(node in spread + gathered for node in uses)
