"""Each C type as Python has it. One that has no form here is an error."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..interface import VOID, Array, Interface, InterfaceError, Named, Pointer, Type, Variable
from . import rules

DTYPES = {"float": "float32", "double": "float64", "size_t": "uintp"} | {
    f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}
SIZE = Named("size_t")
USER_DATA = Pointer(VOID, const=False)


@dataclass(frozen=True)
class Form:
    """As source: the type that Python gets, the type that it may give, and the codec."""

    gets: str
    gives: str
    codec: str

    def or_none(self) -> "Form":
        return replace(self, gets=f"{self.gets} | None", gives=f"{self.gives} | None")


def snake(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    return words + "_" * keyword.iskeyword(words)


def named(kind: Type) -> str:
    """The C name of the type, or of what it points to."""
    match kind:
        case Named(name):
            return name
        case Pointer(target) | Array(target):
            return named(target)


def groups(variables: Sequence[Variable]) -> Iterator[tuple[Variable, Variable | None]]:
    """Each variable, with the count that follows if it is an array."""
    rest = list(variables)
    while rest:
        first = rest.pop(0)
        is_counted = rest and rest[0].type == SIZE and re.search(r"^(capacity|k)$|[cC]ount$", rest[0].name)
        yield first, rest.pop(0) if isinstance(first.type, Pointer) and is_counted else None


class Types:
    def __init__(self, api: Interface) -> None:
        self.api, self.prefix = api, f"R{api.dimension}"
        self.real = "float64" if api.double else "float32"
        fields = {name: [each.name for each in struct.fields] for name, struct in api.structs.items()}
        self.handles = [name for name in fields if fields[name] == ["world", "index", "generation"]]
        self.views = [name for name in fields if fields[name] == ["data", "count"]]
        self.maybes = [name for name in fields if name[2:].startswith("Optional") and len(fields[name]) == 2]
        other = {"Vector", "Rotation", "Pose", "UserData", "WorldEntry"} | rules.INDEX_ROWS
        self.records = [
            name
            for name in fields
            if name not in self.handles + self.views + self.maybes
            and name[2:] not in other | rules.LEFT_OUT_TYPES
        ]
        self.objects = [name for name in api.opaques if name[2:] not in {"Bytes", *rules.LEFT_OUT_TYPES}]

    def class_name(self, c_name: str) -> str:
        return c_name[2:].removesuffix("Handle") if c_name in self.handles else c_name[2:]

    def is_owned(self, c_name: str) -> bool:
        return f"r{self.api.dimension}Free{c_name[2:]}" in self.api.functions

    def plain(self, kind: Type) -> Type:
        """Without aliases, but for that of a boolean."""
        while isinstance(kind, Named) and kind.name in self.api.aliases and kind.name[2:] != "Bool":
            kind = self.api.aliases[kind.name].type
        return kind

    def value(self, kind: Type) -> Form:
        """What is passed by value, or is a field."""
        match self.plain(kind):
            case Array(element, length):
                item = self.value(element)
                return Form(
                    f"list[{item.gets}]", f"Sequence[{item.gives}]", f"_v.Fixed({item.codec}, {length})"
                )
            case Pointer(Named("char"), const=True):
                return Form("str", "str | PathLike[str]", "_text")
            case Pointer(Named(name)) if name in self.objects:
                return Form(name[2:], name[2:], f"_o.Given({name[2:]})")
            case Named(name) if name in DTYPES:
                number = "float" if name in ("float", "double") else "int"
                return Form(number, number, f"_{DTYPES[name]}")
            case Named(name):
                return self.composite(name)
        raise InterfaceError(f"Python has no form for {kind}")

    def composite(self, c_name: str) -> Form:
        name = self.class_name(c_name)
        if name == "Bool":
            return Form("bool", "bool", "_bool")
        if name == "UserData":
            return Form("int", "int", "_UserData")
        if name in ("Vector", "Rotation"):
            return Form(name, f"{name}Like", f"_{name}")
        if name == "WorldEntry":
            return Form("World", "World", "_o.Entry(World)")
        if c_name in self.views:
            span = self.span(self.api.structs[c_name].fields[0].type)
            return replace(span, codec=f"_a.View({span.codec})")
        if c_name in self.maybes:
            return replace(self.value(self.maybe_parts(c_name)[0].type).or_none(), codec=f"_{name}")
        if c_name in self.api.callbacks:
            return self.callback(c_name)
        if name == "Pose" or c_name in self.records or c_name in self.handles:
            return Form(name, name, f"_{name}")
        raise InterfaceError(f"Python has no form for {c_name}")

    def maybe_parts(self, c_name: str) -> list[Variable]:
        """The value, and then the flag."""
        return sorted(self.api.structs[c_name].fields, key=lambda each: each.name in ("found", "enabled"))

    def span(
        self, pointer: Type, *, is_result: bool = False, codec: str = "Numbers", shape: str = ""
    ) -> Form:
        c_name = named(self.plain(Named(named(pointer))))
        if c_name == "char":
            return Form("str", "str", "_a.Characters()")
        if c_name == "uint8_t":
            return Form("bytes", "bytes | bytearray | memoryview", "_a.Blob()")
        if c_name in DTYPES or c_name[2:] == "Bool":
            dtype, columns = DTYPES.get(c_name, "bool"), 0
        elif c_name[2:] == "Vector" or c_name[2:] in rules.INDEX_ROWS:
            dtype = self.real if c_name[2:] == "Vector" else "uint32"
            columns = len(self.api.structs[c_name].fields)
        else:
            item = self.value(Named(c_name))
            return Form(
                f"Records[{item.gets}]" if is_result else f"list[{item.gets}]",
                f"Iterable[{item.gives}] | NDArray[np.void]",
                f'_a.Items("{c_name}", {item.codec}, World)',
            )
        arguments = f'"{c_name}", "{dtype}", {columns}' + (f", {shape}" if shape else "")
        return Form(f"NDArray[np.{dtype}{'_' * (dtype == 'bool')}]", "ArrayLike", f"_a.{codec}({arguments})")

    def callback(self, c_name: str) -> Form:
        name, function = c_name[2:], self.api.callbacks[c_name]
        if name == "FileResolver":
            kind = "Callable[[str], bytes | None]"
            return Form(kind, kind, f'_k.Resolver("{c_name}", None, 0)')
        if function.parameters[0].type != USER_DATA:
            raise InterfaceError(f"{c_name} does not take its user data first")
        forms = [self.heard(each.type, count) for each, count in groups(function.parameters[1:])]
        if function.result == VOID:
            answer, arguments = "object", ["None", "None"]
        else:
            result = self.value(function.result)
            answer, arguments = result.gives, [result.codec, rules.NEUTRAL.get(name, "0")]
        kind = f"Callable[[{', '.join(form.gets for form in forms)}], {answer}]"
        arguments += [form.codec for form in forms]
        return Form(kind, kind, f'_k.Callback("{c_name}", {", ".join(arguments)})')

    def heard(self, kind: Type, count: Variable | None) -> Form:
        """A parameter of a callback."""
        name = named(kind)
        if count:
            return self.span(kind)
        if not isinstance(kind, Pointer) or name == "char" or self.is_owned(name):
            return self.value(kind)
        if name in self.objects:
            return replace(self.value(kind), codec=f"_o.Context({name[2:]})")
        target = self.value(kind.target)
        if not kind.const and name in DTYPES:
            return Form("Cell", "Cell", f'_k.EditedCell("{name}", {target.codec})')
        return replace(
            target, codec=f'_s.{"Reference" if kind.const else "Edited"}("{name}", {target.codec})'
        )

    def slots(self, kind: Type) -> list[str]:
        """The names under which the callbacks in a parameter are kept: a struct's go by its first."""
        name = named(kind)
        if name in self.api.callbacks:
            return [name]
        if name not in self.records:
            return []
        fields = [each.type for each in self.api.structs[name].fields]
        own = [named(each) for each in fields if named(each) in self.api.callbacks]
        return own[:1] + [slot for each in fields if named(each) in self.records for slot in self.slots(each)]
