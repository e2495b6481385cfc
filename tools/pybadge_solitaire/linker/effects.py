"""Finds the statements that act or hold state, so that it matters when and how often they run.

Any statement does, unless it is seen only to define a function, a class or a fixed value.
"""

import ast

from pybadge_solitaire.linker.modules import Module
from pybadge_solitaire.linker.program import Program

# Importing one of these does nothing, and the firmware would take it in place of a unit.
FIRMWARE = """
    analogio array audiocore audioio binascii bitmaptools board collections digitalio displayio
    errno gc io json keypad math microcontroller micropython neopixel_write os random re select
    storage struct supervisor sys time traceback
""".split()  # noqa: SIM905
_BUILDERS = ("bytes", "len", "max", "min", "namedtuple", "ord")
_DECORATORS = ("classmethod", "property", "staticmethod")
_Formula = ast.Tuple | ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.IfExp


class Effects:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._symbols = {
            mention.node: program.symbol(module, mention.name)
            for module in program.modules
            for mention in module.globals
        }
        self.acting: set[ast.stmt] = set()
        for module in program.modules:
            self._note_changes(module)
        for module, statement in program.steps:
            if statement not in module.imports and not self._is_fixed(statement):
                self.acting.add(statement)

    def _note_changes(self, module: Module) -> None:
        """A variable, or a class, holds state if any function changes it."""
        for statement in module.statements:
            for node in ast.walk(statement):
                match node:
                    case ast.Global():
                        self.acting.add(statement)
                    case ast.Attribute(owner, _, ast.Store() | ast.Del()) | ast.Call(
                        ast.Name("setattr" | "delattr"), [owner, *_]
                    ):
                        self.acting.update(self._definitions(owner))
                        if ast.unparse(owner) in ("cls", "type(self)", "self.__class__"):
                            self.acting.add(statement)

    def _definitions(self, node: ast.AST) -> list[ast.stmt]:
        symbol = self._symbols.get(node)
        return [each.statement for each in symbol[0].bindings[symbol[1]]] if symbol else []

    def _is_fixed(self, node: ast.AST | None) -> bool:
        parts: list[ast.AST | None]
        match node:
            case ast.Import(names):
                return all(each.name in FIRMWARE for each in names)
            case ast.ImportFrom(module):
                return module in FIRMWARE
            case ast.Name():
                return self.acting.isdisjoint(self._definitions(node))
            case ast.FunctionDef(_, args, _, decorators):
                if any(ast.unparse(each) not in _DECORATORS for each in decorators):
                    return False
                parts = [*args.defaults, *args.kw_defaults]
            case ast.ClassDef(_, bases, [], body, []):
                parts = [*bases, *body]
            case ast.Assign([ast.Name()], value):
                parts = [value]
            case ast.Call(ast.Name(name) as function, args, []) if name in _BUILDERS:
                if not all(isinstance(d, ast.ImportFrom) for d in self._definitions(function)):
                    return False  # it is a function of ours by that name
                parts = [*args]
            case _ if isinstance(node, _Formula | ast.Subscript):
                parts = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
            case _:
                return node is None or isinstance(node, ast.Constant | ast.Pass)
        return all(map(self._is_fixed, parts))
