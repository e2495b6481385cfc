"""Chooses a unit's names. Each distinct name stays in the board's RAM for good, so few are used.

Functions and classes keep theirs unless two collide: tracebacks show them.
"""

import ast
import itertools
import string
from collections.abc import Iterator

from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.program import Program, Symbol
from pybadge_solitaire.linker.scopes import Scope
from pybadge_solitaire.linker.units import Unit

# Names that every firmware has already, and so cost nothing. Only built-in types use them.
BUILT_IN_WORDS = (
    *("endswith", "find", "from_bytes", "isalpha", "isdigit", "islower", "isspace", "isupper"),
    *("join", "lower", "lstrip", "popitem", "replace", "rfind", "rindex", "rsplit", "rstrip"),
    *("setdefault", "split", "startswith", "strip", "to_bytes", "upper"),
)

_SELF_NAMING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.alias)


def global_names(program: Program, unit: Unit) -> dict[Symbol, str]:
    """For every symbol that the unit binds or imports."""
    taken: set[str] = set()
    hidden: dict[Symbol, set[str]] = {}  # the local names around the places that use a symbol
    for module in unit.modules:
        for mention, symbol in program.uses(module):
            if not symbol:
                taken.add(mention.name)
                continue
            around = hidden.setdefault(symbol, set())
            for scope in mention.scope.chain():
                if scope is mention.scope or not isinstance(scope.node, ast.ClassDef):
                    around |= scope.bound - {mention.name}
    written = {mention.name for module in unit.modules for mention in module.names.mentions}
    supply = itertools.chain(BUILT_IN_WORDS, short_names(string.ascii_uppercase))
    short = (name for name in supply if name not in written)
    names: dict[Symbol, str] = {}
    fixed = {symbol for symbol in hidden if _is_fixed(program, unit, symbol)}
    for symbol in sorted(hidden, key=lambda each: each not in fixed):
        module, name = symbol
        if symbol not in fixed and _is_data(symbol):
            name = next(each for each in short if each not in taken)
        elif name in taken or name in hidden[symbol]:
            if symbol in fixed:
                raise UserError(f"{module.text.path}: {name} collides with a name in {unit.name}")
            numbered = (f"{symbol[1]}_{number}" for number in itertools.count(2))
            name = next(each for each in numbered if each not in taken and each not in written)
        names[symbol] = name
        taken.add(name)
    return names


def parameter_names(
    module: Module, keywords: set[str], unit_globals: set[str]
) -> dict[tuple[Scope | None, str], str]:
    reserved = keywords | unit_globals
    names: dict[tuple[Scope | None, str], str] = {}
    given: dict[Scope, set[str]] = {}
    kept = {(m.owner, m.name) for m in module.names.mentions if isinstance(m.node, _SELF_NAMING)}
    for scope in module.names.scopes:
        given[scope] = set()
        taken = scope.mentioned.union(reserved, *(given[outer] for outer in scope.chain()))
        free = (n for n in short_names(string.ascii_lowercase) if n not in taken)
        for name in scope.parameters:
            if name != "self" and name not in keywords and (scope, name) not in kept:
                names[scope, name] = next(free)
                given[scope].add(names[scope, name])
    return names


def _is_fixed(program: Program, unit: Unit, symbol: Symbol) -> bool:
    module, name = symbol
    # `import a.b` cannot bind any name but `a`.
    dotted = any(
        isinstance(each.node, ast.alias) and "." in each.node.name and not each.node.asname
        for each in module.bindings[name]
    )
    return module in unit.modules and (dotted or symbol in program.pinned)


def _is_data(symbol: Symbol) -> bool:
    module, name = symbol
    self_naming = any(isinstance(each.node, _SELF_NAMING) for each in module.bindings[name])
    return not self_naming and not name.startswith("__")


def short_names(letters: str) -> Iterator[str]:
    yield from letters
    for number in itertools.count():
        yield f"{letters[0]}{number}"
