"""A source file, edited by position. No edit moves a line, so tracebacks lead back to it."""

import ast
import itertools
import re

from pybadge_solitaire.host.errors import UserError

Span = tuple[int, int]
Located = ast.stmt | ast.expr | ast.arg | ast.alias | ast.excepthandler


class Text:
    def __init__(self, path: str, code: bytes) -> None:
        self.path = path
        lines = code.removeprefix(b"\xef\xbb\xbf").splitlines()
        self.code = b"".join(line + b"\n" for line in lines)
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in lines)]

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.code, self.path)
        except SyntaxError as error:
            raise self.refusal(error.lineno or 1, error.msg) from None

    def refusal(self, line: int, reason: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {reason}")

    def span(self, node: Located) -> Span:
        start = self._starts[node.lineno - 1] + node.col_offset
        if decorators := getattr(node, "decorator_list", None):
            start = self.code.rindex(b"@", 0, self.span(decorators[0])[0])
        return start, self._starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    def word(self, node: Located, name: str, after: str = "") -> Span:
        """Where `name` stands: at the node's start, or within it after the pattern `after`."""
        start = self._starts[node.lineno - 1] + node.col_offset
        pattern = re.compile(f"{after}({name})(?!\\w)".encode())
        found = (pattern.search if after else pattern.match)(self.code, start)
        if not found:
            # Before 3.12, Python misplaces the names in such a string.
            raise self.refusal(node.lineno, f"cannot place {name}; keep an f-string on one line")
        return found.span(1)

    def last_word(self, node: Located, name: str) -> Span:
        end = self.span(node)[1]
        if not self.code.endswith(name.encode(), 0, end):
            raise self.refusal(node.lineno, f"cannot place {name}; keep an f-string on one line")
        return end - len(name.encode()), end

    def edited(self, edits: dict[Span, str]) -> bytes:
        """An edit that lies within another is void."""
        parts = []
        done = 0
        for start, end in sorted(edits, key=lambda span: (span[0], -span[1])):
            if start >= done:
                new = edits[start, end].encode()
                breaks = b"\n" * self.code.count(b"\n", start, end)
                # An expression's breaks go inside its brackets.
                new = new[:-1] + breaks + b")" if new.endswith(b")") else new + breaks
                parts += [self.code[done:start], new]
                done = end
        return b"".join(parts) + self.code[done:]
