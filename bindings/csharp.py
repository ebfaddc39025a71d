"""Prints C# declarations for the SDK's headers: python csharp.py > Riposte.cs"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import riposte

NUMBERS = {
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
    "char": "byte",
}
CDECL = "CallingConvention.Cdecl"


class Translator:
    """Reads declarations in the plain form that cbindgen gives them, so a pattern for each kind is enough."""

    def __init__(self, header: str) -> None:
        self.header = " ".join(re.sub(r"^#.*$|\b(const|struct) ", "", header, flags=re.M).split())
        self.constants = dict(re.findall(r"^#define (\w+) (\d+)$", header, re.M))
        self.callbacks = re.findall(r"typedef (\w+ \*?)\(\*(\w+)\)\((.*?)\);", self.header)
        aliases = {name: kind for kind, name in re.findall(r"typedef (\w+) (\w+);", self.header)}
        self.opaque = {name for name, kind in aliases.items() if name == kind} | {"void"}
        self.names = dict(NUMBERS)
        # C declares a type before any alias of it.
        for name, kind in aliases.items():
            self.names[name] = self.names.get(kind, kind)
        self.names |= {name: "IntPtr" for _, name, _ in self.callbacks}

    def kind(self, text: str) -> str:
        name = text.strip(" *")
        if "*" not in text:
            return self.names.get(name, name)
        return "IntPtr" if name in self.opaque else self.names.get(name, name) + "*"

    def variables(self, text: str) -> Iterator[str]:
        """An array becomes one field for each element, since C# has fixed arrays only of numbers."""
        for kind, name, length in re.findall(r"(\w+ \*?)(\w+)(?:\[(\w+)\])?", text):
            suffixes = (
                [str(index) for index in range(int(self.constants.get(length, length)))] if length else [""]
            )
            yield from (f"{self.kind(kind)} @{name}{suffix}" for suffix in suffixes)

    def signature(self, result: str, name: str, arguments: str) -> str:
        return f"{self.kind(result)} {name}({', '.join(self.variables(arguments))});"

    def types(self) -> Iterator[str]:
        for fields, name in re.findall(r"typedef \w+ \{(.*?)\} (\w+);", self.header):
            members = "".join(f"    public {field};\n" for field in self.variables(fields))
            yield f"[StructLayout(LayoutKind.Sequential)]\npublic unsafe struct {name} {{\n{members}}}"
        for callback in self.callbacks:
            yield f"[UnmanagedFunctionPointer({CDECL})]\npublic unsafe delegate {self.signature(*callback)}"

    def members(self) -> Iterator[str]:
        for name, value in self.constants.items():
            yield f"    public const uint {name} = {value};"
        for function in re.findall(r"(\w+ \*?)(r[23]\w+)\((.*?)\);", self.header):
            yield f'    [DllImport("riposte", CallingConvention = {CDECL})]'
            yield f"    public static extern {self.signature(*function)}"


def source(sdk: Path) -> str:
    double = riposte.is_double(sdk)
    translators = [Translator(riposte.declarations(sdk, dimension, double=double)) for dimension in (2, 3)]
    lines = ["// Made from Riposte's headers by csharp.py. Do not edit.", "using System;"]
    lines += ["using System.Runtime.InteropServices;", "namespace Riposte {"]
    lines += [line for translator in translators for line in translator.types()]
    lines += ["public static unsafe class Native {"]
    lines += [line for translator in translators for line in translator.members()]
    return "\n".join([*lines, "}", "}", ""])


if __name__ == "__main__":
    sys.stdout.write(source(riposte.find_sdk()))
