"""Lets data attributes share short names, if no object has both. Methods keep their names."""

import ast
import builtins
import itertools
import re
import string
from collections import defaultdict

from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.naming import BUILT_IN_WORDS, short_names
from pybadge_solitaire.linker.program import Program
from pybadge_solitaire.linker.text import Span

Class = tuple[Module, ast.ClassDef]


def attribute_edits(program: Program, outside: frozenset[str]) -> dict[Module, dict[Span, str]]:
    """An attribute has one new name everywhere. `outside` has those that other code knows."""
    names = _new_names(program, outside)
    edits: dict[Module, dict[Span, str]] = defaultdict(dict)
    for module in program.unit_of:
        for node in _nodes(module):
            if isinstance(node, ast.Attribute) and node.attr in names:
                edits[module][module.text.last_word(node, node.attr)] = names[node.attr]
        for mention in module.names.mentions:
            in_class = mention.owner and isinstance(mention.owner.node, ast.ClassDef)
            if in_class and mention.name in names:
                edits[module][mention.span] = names[mention.name]
    return edits


def _new_names(program: Program, outside: frozenset[str]) -> dict[str, str]:
    classes = [(m, n) for m in program.unit_of for n in _nodes(m) if isinstance(n, ast.ClassDef)]
    attributes = [n for m in program.unit_of for n in _nodes(m) if isinstance(n, ast.Attribute)]
    constants = {name for _, node in classes for name in _declared(node)}
    stored = [node for node in attributes if isinstance(node.ctx, ast.Store)]
    kept = outside | _kept(program)
    data = constants | {node.attr for node in stored if _is_on_self(node)}
    data = {name for name in data - kept if not name.startswith("__")}

    # One that is set from outside its class could be on any object.
    anywhere = data & {node.attr for node in stored if not _is_on_self(node)}
    rivals = {name: set(data if name in anywhere else anywhere) for name in data}
    for each in classes:
        together = data & _attributes_of(program, each, classes)
        for name in together:
            rivals[name] |= together

    taken = kept | {node.attr for node in attributes} | constants
    taken |= {mention.name for module in program.unit_of for mention in module.globals}
    names: dict[str, str] = {}
    for name in sorted(data, key=lambda name: (name not in constants, -len(rivals[name]), name)):
        used = {names.get(rival) for rival in rivals[name]}
        # In a class's body, such a word could hide a global that has been given it.
        words = () if name in constants else BUILT_IN_WORDS
        supply = itertools.chain(words, short_names(string.ascii_lowercase))
        names[name] = next(new for new in supply if new not in used and new not in taken)
    return names


def _kept(program: Program) -> set[str]:
    """Methods, and whatever a string, a script or an imported module's attribute spells."""
    kept = {name for _, name in program.pinned}
    for module in (*program.scripts, *program.unit_of):
        kept |= module.names.strings
        for call in module.names.calls:
            if "namedtuple" in ast.unparse(call.func):
                kept.update(re.findall(r"\w+", ast.unparse(call)))
        kept |= {
            m.name
            for m in module.names.mentions
            if not isinstance(m.node, ast.Name | ast.arg)
            and m.owner
            and isinstance(m.owner.node, ast.ClassDef)
        }
        foreign = {m.name for m in module.names.mentions if isinstance(m.node, ast.alias)}
        foreign -= module.imported.keys()
        for node in _nodes(module):
            if isinstance(node, ast.Attribute) and (module.is_script or _root(node) in foreign):
                kept.add(node.attr)
            elif isinstance(node, ast.ClassDef) and module.is_script:
                kept |= _declared(node)
    return kept


def _attributes_of(program: Program, start: Class, classes: list[Class]) -> set[str]:
    """All that a class and its ancestors mention."""
    found: set[str] = set()
    lineage = [start]
    for module, owner in lineage:
        found |= _declared(owner)
        found |= {
            n.attr for n in ast.walk(owner) if isinstance(n, ast.Attribute) and _is_on_self(n)
        }
        for base in owner.bases:
            name = _root(base)
            symbol = program.symbols[module].get(name)
            parents = [(m, node) for m, node in classes if (m, node.name) == symbol]
            is_foreign = name in module.foreign or (not symbol and name in vars(builtins))
            if not parents and not is_foreign:
                parents = classes  # it is worked out at run time, so could be any
            lineage += [parent for parent in parents if parent not in lineage]
    return found


def _declared(owner: ast.ClassDef) -> set[str]:
    return {
        node.id
        for statement in owner.body
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }


def _nodes(module: Module) -> list[ast.AST]:
    return [node for statement in module.statements for node in ast.walk(statement)]


def _is_on_self(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == "self"


def _root(node: ast.expr) -> str:
    """The `a` of `a.b.c`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
