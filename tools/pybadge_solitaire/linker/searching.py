"""Where the board looks for a unit. One outside any package has one name to keep, not two."""

import ast

from pybadge_solitaire.linker.text import Text

FOLDER = "lib/solitaire/linked/"
ON_THE_BOARD = f'"/{FOLDER[:-1]}"'
# The board's path begins "", "/", which are the same place. Being first, nothing can hide a unit.
FOLDER_FIRST = f'__import__("sys").path[0] = {ON_THE_BOARD}'
_ROOT_FIRST = '__import__("sys").path[0] = ""'


def with_libraries_sought_as_usual(path: str, code: bytes) -> bytes:
    """A library tries many imports, and each would search our folder in vain."""
    text = Text(path, code)
    edits = {}
    for node in ast.walk(text.parse()):
        if isinstance(node, ast.Import | ast.ImportFrom):
            name = getattr(node, "module", None) or node.names[0].name
            if name.startswith("adafruit_"):
                edits[text.span(node)] = f"{_ROOT_FIRST}; {ast.unparse(node)}; {FOLDER_FIRST}"
    return text.edited(edits)
