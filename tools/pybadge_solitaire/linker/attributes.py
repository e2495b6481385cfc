"""Lets unrelated classes share short names for their private data. Methods keep their names."""

import ast
from collections import defaultdict

from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.naming import short_names
from pybadge_solitaire.linker.text import Span


def attribute_edits(modules: list[Module]) -> dict[Module, dict[Span, str]]:
    """Only `self._name` is renamed, and only if nothing else in the program spells that name."""
    nodes = [node for module in modules for top in module.statements for node in ast.walk(top)]
    family = _families([node for node in nodes if isinstance(node, ast.ClassDef)])
    own = {
        node: (module, family[owner.name])
        for module in modules
        if not module.is_script
        for owner in module.statements
        if isinstance(owner, ast.ClassDef)
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and _is_private(node)
    }
    spelt = {_spelling(node) for node in nodes if node not in own}
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    # One that no class of ours assigns belongs to a library's.
    assigned = {(own[node][1], node.attr) for node in own if isinstance(node.ctx, ast.Store)}
    supplies: dict[str, list[str]] = defaultdict(list)
    free = (name for name in short_names("abcdefghijklmnopqrstuvw") if name not in attributes)
    shared = [next(free) for _ in assigned]
    edits: dict[Module, dict[Span, str]] = defaultdict(dict)
    for node, (module, root) in own.items():
        if node.attr not in spelt and (root, node.attr) in assigned:
            names = supplies[root]
            names += [node.attr] * (node.attr not in names)
            start = module.text.word(node, "self")[1] + 1
            if module.text.code[start:].startswith(node.attr.encode()):
                edits[module][start, start + len(node.attr)] = shared[names.index(node.attr)]
            else:
                raise module.text.refusal(node.lineno, f"write self.{node.attr} in one piece")
    return edits


def _is_private(node: ast.Attribute) -> bool:
    on_self = isinstance(node.value, ast.Name) and node.value.id == "self"
    return on_self and node.attr.startswith("_") and not node.attr.startswith("__")


def _spelling(node: ast.AST) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    return getattr(node, "attr", None) or getattr(node, "name", None) or getattr(node, "id", None)


def _families(classes: list[ast.ClassDef]) -> dict[str, str]:
    """One name for all the classes that inheritance, or a shared name, could connect."""
    family = {node.name: node.name for node in classes}
    for node in classes:
        for base in (getattr(base, "id", "") for base in node.bases):
            if base in family:
                old, new = family[node.name], family[base]
                family = {name: new if root == old else root for name, root in family.items()}
    return family
