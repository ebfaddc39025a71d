"""The C interface as data, parsed from riposte2d.h or riposte3d.h. What it does not understand is an error.

api = parse(Path("include"), dimension=3, double=False)
api.functions["r3Step"].parameters[0].type  # Pointer(Named("R3World"), const=False)
"""

from dataclasses import dataclass, field
from pathlib import Path

from pycparser import c_ast, c_parser

STANDARD_TYPES = (*(f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)), "size_t")
PRIMITIVES = frozenset({"void", "char", "float", "double", *STANDARD_TYPES})
LINKAGE_MACROS = ("RAPIER_API ", "RAPIER_CALL ")


class InterfaceError(Exception):
    """The header holds something that the bindings have no meaning for."""


@dataclass(frozen=True)
class Named:
    """A primitive, an alias, a struct, an opaque type or a callback."""

    name: str


@dataclass(frozen=True)
class Pointer:
    """`const` is that of the target."""

    target: "Type"
    const: bool


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


Type = Named | Pointer | Array
VOID = Named("void")


@dataclass(frozen=True)
class Variable:
    """A field or a parameter. Only fields have comments."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    doc: str


@dataclass(frozen=True)
class Opaque:
    name: str
    doc: str


@dataclass(frozen=True)
class Alias:
    name: str
    type: Type
    doc: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Variable, ...]
    doc: str


@dataclass(frozen=True)
class Function:
    """A function, or the type of a callback."""

    name: str
    result: Type
    parameters: tuple[Variable, ...]
    doc: str


@dataclass
class Interface:
    """Each table is by C name, in the header's order. `source` is the header as plain C, as cffi takes it."""

    dimension: int
    double: bool
    source: str = ""
    constants: dict[str, Constant] = field(default_factory=dict)
    opaques: dict[str, Opaque] = field(default_factory=dict)
    aliases: dict[str, Alias] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def resolve(self, kind: Type) -> Type:
        """The same type with no alias anywhere in it."""
        match kind:
            case Pointer(target, const):
                return Pointer(self.resolve(target), const)
            case Array(element, length):
                return Array(self.resolve(element), length)
            case Named(name):
                return self.resolve(self.aliases[name].type) if name in self.aliases else kind


def parse(include: Path, dimension: int, *, double: bool = False) -> Interface:
    """`include` is the folder that holds the headers."""
    header = include / f"riposte{dimension}d.h"
    return parse_text(header.read_text(encoding="utf-8"), dimension, double=double, name=header.name)


def parse_text(text: str, dimension: int, *, double: bool = False, name: str = "header") -> Interface:
    reader = _Reader(Interface(dimension, double), name)
    code = reader.preprocess(reader.take_comments(text))
    # The standard types share the first line, so that line numbers stay the header's.
    prelude = "".join(f"typedef int {standard};" for standard in STANDARD_TYPES)
    try:
        unit = c_parser.CParser().parse(prelude + "\n".join(code), name)
    except c_parser.ParseError as error:
        raise InterfaceError(str(error)) from error
    for node in unit.ext[len(STANDARD_TYPES) :]:
        reader.declare(node)
    api = reader.api
    defines = [f"#define {constant.name} {constant.value}" for constant in api.constants.values()]
    api.source = "\n".join([*defines, *filter(str.strip, code), ""])
    return api


class _Reader:
    def __init__(self, api: Interface, file: str) -> None:
        self.api = api
        self.file = file
        self.docs: dict[int, str] = {}
        """By the number of the line that follows the comment."""

    def error(self, line: int, what: str) -> InterfaceError:
        return InterfaceError(f"{self.file}:{line}: the bindings do not understand {what}")

    def take_comments(self, text: str) -> list[str]:
        """The lines without their comments. The headers hold no string that could look like one."""
        code, line = [], 1
        while True:
            before, opened, text = text.partition("/*")
            code.append(before)
            line += before.count("\n")
            if not opened:
                return [each.partition("//")[0].rstrip() for each in "".join(code).split("\n")]
            comment, closed, text = text.partition("*/")
            if not closed:
                raise self.error(line, "a comment that never ends")
            code.append("\n" * comment.count("\n"))
            line += comment.count("\n")
            if comment.startswith("*"):
                rows = (row.strip().removeprefix("*").removeprefix(" ") for row in comment.split("\n"))
                self.docs[line + 1] = "\n".join(rows).strip()

    def preprocess(self, lines: list[str]) -> list[str]:
        """Notes the constants, and blanks the directives and what they leave out."""
        guard = f"RIPOSTE{self.api.dimension}D_H"
        conditions = {
            f"#ifndef {guard}": True,
            "#ifdef __cplusplus": False,
            "#if defined(RAPIER_F64)": self.api.double,
            "#if !defined(RAPIER_F64)": not self.api.double,
        }
        code: list[str] = []
        active: list[bool] = []
        for number, line in enumerate(lines, 1):
            is_directive = line.lstrip().startswith("#")
            for macro in LINKAGE_MACROS:
                line = line.replace(macro, "")
            code.append(line if all(active) and not is_directive else "")
            if not is_directive or line in (f"#define {guard}", '#include "riposte_config.h"'):
                continue
            match line.split():
                case _ if line in conditions:
                    active.append(conditions[line])
                case ["#endif"] if active:
                    active.pop()
                case ["#define", name, value] if name.isidentifier() and value.removeprefix("-").isdecimal():
                    if all(active):
                        self.api.constants[name] = Constant(name, int(value), self.docs.get(number, ""))
                case _:
                    raise self.error(number, f"`{line}`")
        return code

    def declare(self, node: c_ast.Node) -> None:
        api, doc = self.api, self.docs.get(node.coord.line, "")
        match node:
            case c_ast.Decl(name=name, type=c_ast.FuncDecl() as function, storage=[]):
                api.functions[name] = self.function(name, function, doc)
            case c_ast.Typedef(name=name, type=c_ast.PtrDecl(type=c_ast.FuncDecl() as function)):
                api.callbacks[name] = self.function(name, function, doc)
            case c_ast.Typedef(name=name, type=c_ast.TypeDecl(type=c_ast.Struct() as struct)) if (
                struct.name == name
            ):
                if struct.decls is None:
                    api.opaques[name] = Opaque(name, doc)
                else:
                    fields = tuple(self.variable(each, documented=True) for each in struct.decls)
                    api.structs[name] = Struct(name, fields, self.docs.get(struct.coord.line, ""))
            case c_ast.Typedef(name=name, type=c_ast.TypeDecl() as target):
                api.aliases[name] = Alias(name, self.type(target), doc)
            case _:
                raise self.error(node.coord.line, "this declaration")

    def function(self, name: str, node: c_ast.FuncDecl, doc: str) -> Function:
        if node.args is None:
            raise self.error(node.coord.line, "a function without a list of parameters")
        parameters = node.args.params
        match parameters:
            case [c_ast.Typename(type=only)] if self.type(only) == VOID:
                parameters = []
        return Function(name, self.type(node.type), tuple(map(self.variable, parameters)), doc)

    def variable(self, node: c_ast.Node, *, documented: bool = False) -> Variable:
        if not isinstance(node, c_ast.Decl) or not node.name or node.bitsize:
            raise self.error(node.coord.line, "a nameless or variadic parameter, or a bit field")
        doc = self.docs.get(node.coord.line, "") if documented else ""
        return Variable(node.name, self.type(node.type), doc)

    def type(self, node: c_ast.Node) -> Type:
        match node:
            case c_ast.PtrDecl(type=c_ast.TypeDecl() | c_ast.PtrDecl() as target):
                return Pointer(self.type(target), "const" in target.quals)
            case c_ast.ArrayDecl(type=element, dim=c_ast.Constant(value=length)) if length.isdecimal():
                return Array(self.type(element), int(length))
            case c_ast.ArrayDecl(type=element, dim=c_ast.ID(name=name)) if name in self.api.constants:
                return Array(self.type(element), self.api.constants[name].value)
            case c_ast.TypeDecl(type=c_ast.Struct(name=name, decls=None)):
                return Named(name)
            case c_ast.TypeDecl(type=c_ast.IdentifierType(names=[name])) if self.is_known(name):
                return Named(name)
        raise self.error(node.coord.line, "this type")

    def is_known(self, name: str) -> bool:
        api = self.api
        tables = (PRIMITIVES, api.aliases, api.structs, api.opaques, api.callbacks)
        return any(name in table for table in tables)
