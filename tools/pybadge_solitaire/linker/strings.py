"""Makes a unit's short strings go when the unit does.

The board keeps a string of up to 10 bytes for good, as a name, unless it is in a constant tuple.
There it takes more room while loaded, so this is not for what is loaded when memory is fullest.
"""

import ast

from pybadge_solitaire.linker.text import Span, Text

_LONGEST_NAME = 10


def with_passing_strings(path: str, code: bytes) -> bytes:
    text = Text(path, code)
    edits: dict[Span, str] = {}
    waiting: list[ast.AST] = [text.parse()]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.JoinedStr):
            template, values = _template(node)
            if _is_short(template):
                arguments = ", ".join(f"({ast.unparse(value)})" for value in values)
                edits[text.span(node)] = f"({template!r},)[0].format({arguments})"
        elif isinstance(node, ast.Constant):
            if isinstance(node.value, str) and _is_short(node.value):
                edits[text.span(node)] = f"(({node.value!r},)[0])"
        elif not _is_constant(node.value if isinstance(node, ast.Expr) else node):
            waiting += ast.iter_child_nodes(node)
    return text.edited(edits)


def _is_short(text: str) -> bool:
    return text not in ("", " ", "\n") and len(text.encode()) <= _LONGEST_NAME  # those are built in


def _is_constant(node: ast.AST) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_constant, node.elts))
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _template(node: ast.JoinedStr) -> tuple[str, list[ast.expr]]:
    """An f-string as the board's compiler writes it, for `format`."""
    template = ""
    values: list[ast.expr] = []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            spec = part.format_spec
            layout, inner = _template(spec) if isinstance(spec, ast.JoinedStr) else ("", [])
            template += "{" + conversion + (layout and ":" + layout) + "}"
            values += [part.value, *inner]
        elif isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
    return template, values
