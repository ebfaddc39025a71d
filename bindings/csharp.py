"""Prints Riposte for C#, as one file that is made from an SDK's headers: python csharp.py > Riposte.cs"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from generator.interface import (
    VOID,
    Array,
    Function,
    Interface,
    InterfaceError,
    Named,
    Pointer,
    Struct,
    Type,
    Variable,
    parse,
)

HERE = Path(__file__).resolve().parent
PRIMITIVES = {
    "void": "void",
    "char": "byte",
    "float": "float",
    "double": "double",
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "int16_t": "short",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
}
SIZE = Named("size_t")
TEXT = Pointer(Named("char"), const=True)
CDECL = "CallingConvention.Cdecl"

# For each of our types, those of other libraries: the condition, the name, the coordinates and their type.
FOREIGN_TYPES = {
    ours: [
        ("RIPOSTE_NUMERICS", f"System.Numerics.{name}", fields.upper(), "float"),
        ("RIPOSTE_UNITY", f"UnityEngine.{name}", fields, "float"),
        ("RIPOSTE_GODOT && !GODOT_REAL_T_IS_DOUBLE", f"Godot.{name}", fields.upper(), "float"),
        ("RIPOSTE_GODOT && GODOT_REAL_T_IS_DOUBLE", f"Godot.{name}", fields.upper(), "double"),
    ]
    for ours, name, fields in [
        ("R2Vector", "Vector2", "xy"),
        ("R3Vector", "Vector3", "xyz"),
        ("R3Rotation", "Quaternion", "xyzw"),
    ]
}


def block(head: str, body: Iterable[str]) -> Iterator[str]:
    yield f"{head} {{"
    yield from (line if line.startswith("#") else f"    {line}" for line in body)
    yield "}"


def only_if(symbol: str, lines: Iterable[str]) -> list[str]:
    return [f"#if {symbol}", *lines, "#endif"]


def comment(doc: str) -> Iterator[str]:
    """The prose is the summary, and each item of the list after it is a remark."""
    pieces = escape(doc).split("`")
    marked = "".join(f"<c>{piece}</c>" if index % 2 else piece for index, piece in enumerate(pieces))
    summary, *items = (" ".join(part.split()) for part in f"\n{marked}".split("\n- "))
    if summary:
        yield f"/// <summary>{summary}</summary>"
    if items:
        yield f"/// <remarks>{''.join(f'<para>{item}</para>' for item in items)}</remarks>"


def equality(name: str, fields: Sequence[str]) -> Iterator[str]:
    """As for C#'s own numbers, NaN is Equal to itself but not ==."""
    same = " && ".join(f"a.{field} == b.{field}" for field in fields)
    equal = " && ".join(f"{field}.Equals(other.{field})" for field in fields)
    hashes = "".join(f"hash = hash * 31 + {field}.GetHashCode(); " for field in fields)
    shown = ", ".join(f"{{{field}}}" for field in fields if field != "world")
    yield f"public static bool operator ==({name} a, {name} b) => {same};"
    yield f"public static bool operator !=({name} a, {name} b) => !(a == b);"
    yield f"public bool Equals({name} other) => {equal};"
    yield f"public override bool Equals(object other) => other is {name} && Equals(({name})other);"
    yield f"public override int GetHashCode() {{ unchecked {{ int hash = 0; {hashes}return hash; }} }}"
    yield f'public override string ToString() => FormattableString.Invariant($"({shown})");'


class Translator:
    """The C# of one dimension."""

    def __init__(self, api: Interface) -> None:
        self.api = api

    def spell(self, kind: Type) -> str:
        match self.api.resolve(kind):
            case Named(name) if name in PRIMITIVES:
                return PRIMITIVES[name]
            case Named(name) if name in self.api.structs:
                return name
            case Named(name) if name in self.api.callbacks:
                return "IntPtr"
            case Pointer(Named(name)) if name == "void" or name in self.api.opaques:
                return "IntPtr"
            case Pointer(target):
                return f"{self.spell(target)}*"
        raise InterfaceError(f"C# has no spelling for {kind}")

    def declare(self, variable: Variable) -> str:
        return f"{self.spell(variable.type)} @{variable.name}"

    def signature(self, function: Function) -> str:
        parameters = ", ".join(map(self.declare, function.parameters))
        return f"{self.spell(function.result)} {function.name}({parameters})"

    def struct_of(self, kind: Type) -> Struct | None:
        kind = self.api.resolve(kind)
        return self.api.structs.get(kind.name) if isinstance(kind, Named) else None

    def viewed(self, struct: Struct | None) -> Type | None:
        """The type of the elements, if this is a view of an array."""
        match struct.fields if struct else ():
            case (Variable("data", Pointer(element)), Variable("count")):
                return element
        return None

    def can_keep_pointer(self, kind: Type) -> bool:
        """Whether a value of this type has room for a pointer to the caller's array or text."""
        if isinstance(kind, Array):
            return self.can_keep_pointer(kind.element)
        if struct := self.struct_of(kind):
            return any(self.can_keep_pointer(field.type) for field in struct.fields)
        return self.spell(kind).endswith("*")

    def is_handle(self, struct: Struct) -> bool:
        return [field.name for field in struct.fields] == ["world", "index", "generation"]

    def fields(self, struct: Struct) -> Iterator[str]:
        """An array becomes one field for each element, since C# has fixed arrays only of numbers."""
        for field in struct.fields:
            kind, suffixes = self.api.resolve(field.type), [""]
            if isinstance(kind, Array):
                suffixes = [str(index) for index in range(kind.length)]
                kind = kind.element
            for suffix in suffixes:
                yield from comment(field.doc)
                yield f"public {self.spell(kind)} @{field.name}{suffix};"

    def constructor(self, struct: Struct) -> str:
        stores = "".join(f"this.{field.name} = {field.name}; " for field in struct.fields)
        return f"public {struct.name}({', '.join(map(self.declare, struct.fields))}) {{ {stores}}}"

    def conversions(self, struct: Struct) -> Iterator[str]:
        """One that may lose precision is explicit."""
        for symbol, foreign, coordinates, real in FOREIGN_TYPES.get(struct.name, []):
            inward = "explicit" if real == "double" and not self.api.double else "implicit"
            outward = "explicit" if real == "float" and self.api.double else "implicit"
            name = struct.name
            theirs = ", ".join(f"({self.spell(struct.fields[0].type)})value.{each}" for each in coordinates)
            ours = ", ".join(f"({real})value.{field.name}" for field in struct.fields)
            casts = [
                f"public static {inward} operator {name}({foreign} value) => new {name}({theirs});",
                f"public static {outward} operator {foreign}({name} value) => new {foreign}({ours});",
            ]
            yield from only_if(symbol, casts)

    def view_members(self, name: str, element: str) -> Iterator[str]:
        yield from comment("Borrows the array, which must stay pinned for as long as the view is in use.")
        stores = "this.data = data; this.count = (UIntPtr)checked((uint)count);"
        yield f"public {name}({element}* data, int count) {{ {stores} }}"
        span = f"ReadOnlySpan<{element}>"
        yield from only_if(
            "RIPOSTE_SPANS",
            [
                *comment("The same memory, not a copy. It is good only for as long as the view is."),
                f"public {span} AsSpan() => new {span}(data, checked((int)(ulong)count));",
            ],
        )

    def struct(self, struct: Struct) -> Iterator[str]:
        head, members = f"public unsafe partial struct {struct.name}", list(self.fields(struct))
        is_math = struct.name[2:] in ("Vector", "Rotation", "Pose")
        if is_math:
            members += [self.constructor(struct), *self.conversions(struct)]
        if is_math or self.is_handle(struct):
            head += f" : IEquatable<{struct.name}>"
            members += equality(struct.name, [field.name for field in struct.fields])
        if element := self.viewed(struct):
            members += self.view_members(struct.name, self.spell(element))
        yield from comment(struct.doc)
        yield "[StructLayout(LayoutKind.Sequential)]"
        yield from block(head, members)

    def types(self) -> Iterator[str]:
        for struct in self.api.structs.values():
            yield from self.struct(struct)
        for callback in self.api.callbacks.values():
            yield from comment(callback.doc)
            yield f"[UnmanagedFunctionPointer({CDECL})]"
            yield f"public unsafe delegate {self.signature(callback)};"

    def overload(self, function: Function) -> list[str]:
        """The function with a span for each array and a string for each text, if it takes any.

        They are pinned only during the call, so one that could hand their address back gets no overload.
        """
        outputs = [
            each.type.target
            for each in function.parameters
            if isinstance(each.type, Pointer) and not each.type.const and self.spell(each.type) != "IntPtr"
        ]
        if any(map(self.can_keep_pointer, [function.result, *outputs])):
            return []
        parameters, pins, arguments = [], [], []
        result, has_spans = self.spell(function.result), False
        rest = list(function.parameters)
        while rest:
            each = rest.pop(0)
            name, spelled, kind = f"@{each.name}", self.spell(each.type), self.api.resolve(each.type)
            pointer = f"{each.name}_pinned"
            if kind == TEXT:
                parameters.append(f"string {name}")
                pins.append(f"fixed (byte* {pointer} = Terminated({name}, nameof({name})))")
                arguments.append(pointer)
                continue
            if element := self.viewed(self.struct_of(kind)):
                is_const = True
                arguments.append(f"new {spelled}({pointer}, {name}.Length)")
            elif isinstance(kind, Pointer) and spelled != "IntPtr" and rest and rest[0].type == SIZE:
                length = rest.pop(0).name
                if length.rpartition("_")[2] not in ("count", "capacity", "k"):
                    raise InterfaceError(f"{function.name}: is `{length}` the length of `{each.name}`?")
                element, is_const = kind.target, kind.const
                arguments += [pointer, f"(UIntPtr){name}.Length"]
                if not is_const and function.result == SIZE:
                    result = "int"
            else:
                parameters.append(self.declare(each))
                arguments.append(name)
                continue
            has_spans = True
            parameters.append(f"{'ReadOnly' if is_const else ''}Span<{self.spell(element)}> {name}")
            pins.append(f"fixed ({self.spell(element)}* {pointer} = {name})")
        if not pins:
            return []
        call = f"{function.name}({', '.join(arguments)})"
        if result != self.spell(function.result):
            call = f"checked((int)(ulong){call})"
        body = [*pins, f"    {call};" if function.result == VOID else f"    return {call};"]
        head = f"public static {result} {function.name}({', '.join(parameters)})"
        lines = [*comment(function.doc), *block(head, body)]
        return only_if("RIPOSTE_SPANS", lines) if has_spans else lines

    def members(self) -> Iterator[str]:
        for constant in self.api.constants.values():
            if not 0 <= constant.value < 2**32:
                raise InterfaceError(f"{constant.name} does not fit a uint")
            yield from comment(constant.doc)
            yield f"public const uint {constant.name} = {constant.value};"
        for struct in filter(self.is_handle, self.api.structs.values()):
            words = "".join(f"_{letter}" if letter.isupper() else letter for letter in struct.name[2:])
            name = f"{struct.name[:2]}_INVALID{words.upper()}"
            value = f"new {struct.name} {{ index = uint.MaxValue, generation = uint.MaxValue }}"
            yield from comment("Names nothing. A handle filled with zeros is not this one.")
            yield f"public static readonly {struct.name} {name} = {value};"
        for function in self.api.functions.values():
            yield from comment(function.doc)
            yield f"[DllImport(LibraryName, CallingConvention = {CDECL}, ExactSpelling = true)]"
            yield f"public static extern {self.signature(function)};"
            yield from self.overload(function)


def written(name: str, *, double: bool) -> str:
    """`Real` is spelled out, since an alias would clash with a program's own of that name."""
    text = (HERE / "dotnet" / name).read_text(encoding="utf-8")
    return text.replace("Real", "double" if double else "float")


def source(include: Path, *, double: bool, library: str) -> str:
    translators = [Translator(parse(include, dimension, double=double)) for dimension in (2, 3)]
    members = [
        *comment("The native library, or `__Internal` if it is linked into the program."),
        "#if RIPOSTE_INTERNAL",
        'public const string LibraryName = "__Internal";',
        "#else",
        f"public const string LibraryName = {json.dumps(library)};",
        "#endif",
        *(line for translator in translators for line in translator.members()),
    ]
    shared = written("Shared.cs", double=double)
    lines = [
        "// <auto-generated> Made from Riposte's headers by csharp.py. Do not edit. </auto-generated>",
        written("Prelude.cs", double=double),
        "namespace Riposte {",
        *(line for translator in translators for line in translator.types()),
        *comment("The functions and constants of both dimensions, under their names in C."),
        *block("public static unsafe partial class Native", members),
        "}",
        shared.replace("R3", "R2").replace("r3", "r2").replace("3D", "2D"),
        shared,
        written("Math.cs", double=double),
        written("Support.cs", double=double),
    ]
    return "\n".join(lines)


def find_sdk() -> Path:
    """That which RIPOSTE_SDK names, that which holds this file, or that of `cargo xtask install`."""
    named = os.environ.get("RIPOSTE_SDK")
    for folder in [Path(named)] if named else [HERE.parent.parent, HERE.parent / "build" / "sdk"]:
        if (folder / "include" / "riposte" / "riposte.h").exists():
            return folder
    sys.exit(f"no SDK is at {named or 'the usual places'}: install one, and set RIPOSTE_SDK to its folder")


def is_double(sdk: Path) -> bool:
    """The library is not asked, since it may be for another platform."""
    for description in sdk.glob("lib*/**/riposte.pc"):
        return "-DRAPIER_F64" in description.read_text(encoding="utf-8").split()
    sys.exit(f"{sdk} has no riposte.pc to tell its precision: give --precision")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="riposte", help="the name to load the native library by")
    parser.add_argument("--precision", choices=["f32", "f64"], help="the SDK's, unless given")
    options = parser.parse_args()
    sdk = find_sdk()
    double = options.precision == "f64" if options.precision else is_double(sdk)
    try:
        text = source(sdk / "include" / "riposte", double=double, library=options.library)
    except InterfaceError as error:
        sys.exit(str(error))
    sys.stdout.buffer.write(text.encode())


if __name__ == "__main__":
    main()
