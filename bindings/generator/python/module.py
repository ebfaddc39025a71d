"""Writes r2.py or r3.py: typed classes first, and then the tables that their methods call."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..interface import Interface, InterfaceError, Pointer, Variable
from . import rules
from .docs import Docs
from .methods import Method, plan
from .types import DTYPES, USER_DATA, Form, Types, groups, named, snake

HEAD = '''"""Riposte in {dimension}D. Made from riposte{dimension}d.h: do not edit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays as _a, _callbacks as _k, _calls as _c, _objects as _o, _recording
from . import _structs as _s, _values as _v
from ._arrays import Records
from ._callbacks import Cell
from ._math{dimension} import Pose, Rotation, RotationLike, Vector, VectorLike

Real = np.{real}
"""The type of the library's numbers."""
'''
CODECS = """
_bool, _text, _UserData = _v.Bool(), _v.Text(), _v.UserData()
_Vector, _Rotation = _v.Row(Vector, "{real}"), _v.Row(Rotation, "{real}")
_Pose = _v.Pose(Pose, _Vector, _Rotation)
"""
INHERITED = ("close", "copy", "dtype", "generation", "in_world", "index", "world")


class Module:
    def __init__(self, api: Interface) -> None:
        self.api, self.types = api, Types(api)
        self.methods = plan(self.types)
        self.classes = [*self.types.objects, *self.types.handles, *self.types.records]
        self.fields = {name: list(self.read_fields(name)) for name in self.types.records}
        names = {name: self.types.class_name(name) for name in self.classes}
        for method in self.methods:
            parts = (names.get(method.owner, ""), method.name.replace("__init__", ""))
            names[method.function.name] = ".".join(filter(None, parts))
        self.docs = Docs(names)
        self.check_names()

    def check_names(self) -> None:
        names = [(method.owner, method.name) for method in self.methods]
        names += [(owner, snake(each.name)) for owner in self.fields for each, _, _ in self.fields[owner]]
        names += [(owner, name) for owner in self.types.handles for name in INHERITED]
        names += [(owner, name) for owner in self.types.records for name in ("copy", "dtype")]
        for (owner, name), count in Counter(names).items():
            if count > 1:
                raise InterfaceError(f"two members of {owner or 'the module'} would be called {name}")

    def read_fields(self, c_name: str) -> Iterator[tuple[Variable, tuple[str, ...], Form]]:
        types = self.types
        for each, count in groups(
            [each for each in self.api.structs[c_name].fields if each.type != USER_DATA]
        ):
            if count:
                yield each, (each.name, count.name), types.span(each.type)
                continue
            form, target = types.value(each.type), named(each.type)
            if target in types.objects:
                form = replace(form, codec=f"_o.Given({target[2:]}, is_optional=True)")
            if isinstance(each.type, Pointer) or target in self.api.callbacks:
                form = form.or_none()
            elif target in types.handles:
                form = replace(form, gives=f"{form.gives} | None")
            yield each, (each.name,), form

    def source(self) -> str:
        api, types = self.api, self.types
        lines = [HEAD.format(dimension=api.dimension, real=types.real)]
        for constant in api.constants.values():
            lines.append(f"{constant.name[3:]}: Final = {constant.value}")
            lines += [self.docs.docstring(constant.doc, indent=0)] if constant.doc else []
        for name in self.classes:
            lines += ["\n", *self.write_class(name)]
        functions = [method for method in self.methods if method.role == "function"]
        for method in functions:
            lines += ["\n", *self.write_method(method, "")]
        public = ["Pose", "Real", "Rotation", "RotationLike", "Vector", "VectorLike"]
        public += [name[3:] for name in api.constants] + [types.class_name(name) for name in self.classes]
        public += [method.name for method in functions]
        return "\n".join([*lines, "\n", f"__all__ = {public!r}", *self.write_tables(), ""])

    def write_class(self, c_name: str) -> Iterator[str]:
        types, name = self.types, self.types.class_name(c_name)
        if c_name in types.objects:
            base = rules.BASES.get(name, "_o.Owned" if types.is_owned(c_name) else "_o.Object")
            yield f"class {name}({base}):"
            yield self.docs.docstring(self.api.opaques[c_name].doc, indent=4)
            yield f'    _c_name = "{c_name}"'
        elif c_name in types.handles:
            yield f"class {name}(_o.Handle[World]):"
            first_sentence = self.api.structs[c_name].doc.partition(".")[0]
            yield self.docs.docstring(f"{first_sentence}, and keeps its world alive.", indent=4)
            yield "    __slots__ = ()"
        else:
            yield from self.write_struct(c_name)
        for method in self.methods:
            if method.owner == c_name and method.role != "default":
                yield ""
                yield from self.write_method(method, "    ")

    def write_struct(self, c_name: str) -> Iterator[str]:
        fields = [(snake(each.name), each.doc, form) for each, _, form in self.fields[c_name]]
        described = [f"`{name}`: {self.docs.prose(doc)}" for name, doc, _ in fields if doc]
        yield f"class {c_name[2:]}(_s.Struct):"
        yield self.docs.docstring(self.api.structs[c_name].doc, *described, indent=4)
        for name, doc, form in fields:
            yield f"    {name}: " + (
                form.gets if form.gets == form.gives else f"_s.Field[{form.gets}, {form.gives}]"
            )
            yield from [self.docs.docstring(doc, indent=4)] if doc else []
        parameters = ", ".join(f"{name}: {form.gives} = _s.DEFAULT" for name, _, form in fields)
        start = self.start(c_name)
        origin = f"as {start} has them" if start else "zero, empty or None"
        yield f"\n    def __init__(self, {parameters}) -> None:"
        yield f'        """Fields that are left out are {origin}."""'
        yield f"        self._start({', '.join(f'{name}={name}' for name, _, _ in fields)})"

    def start(self, c_name: str) -> str:
        """The function that gives a struct's defaults, if there is one."""
        name = f"r{self.api.dimension}" + rules.STARTS.get(c_name[2:], "Default" + c_name[2:])
        return name if name in self.api.functions else ""

    def write_method(self, method: Method, indent: str) -> Iterator[str]:
        others = [each for each in method.parameters if each.name != "self"]
        parameters = ["self"] if method.role in ("method", "constructor") else []
        for each in sorted(others, key=lambda each: (bool(each.default), each.default == "None")):
            parameters.append(f"{each.name}: {each.form.gives}" + (f" = {each.default}" * bool(each.default)))
        arguments = [each.name for each in method.parameters] + ["target=self"] * (
            method.role == "constructor"
        )
        call, notes = f"_{method.function.name}({', '.join(arguments)})", [f"In C: {method.function.name}."]
        if method.role == "factory":
            yield f"{indent}@staticmethod"
            fields = {snake(each.name): form for each, _, form in self.fields.get(method.owner, [])}
            rest = [name for name in fields if name not in arguments]
            if rest:
                parameters += ["*", *(f"{name}: {fields[name].gives} = _s.DEFAULT" for name in rest)]
                call += f"._assign({', '.join(f'{name}={name}' for name in rest)})"
                notes.insert(0, "Keywords set its other fields.")
        result = "None" if method.role == "constructor" else method.result.gets
        yield f"{indent}def {method.name}({', '.join(parameters)}) -> {result}:"
        yield self.docs.docstring(method.function.doc, *notes, indent=len(indent) + 4)
        if method.owner[2:] == "Recorder":
            yield f"{indent}    with self._lock:"
            indent += "    "
            if method.name == "frame":
                # The recorder reports no failure, and would draw a busy world as an empty one.
                yield f"{indent}    _r{self.api.dimension}ColliderCount(world)"
        yield f"{indent}    {'return ' * (result != 'None')}{call}"

    def write_tables(self) -> Iterator[str]:
        types = self.types
        yield CODECS.format(real=types.real)
        for dtype in DTYPES.values():
            yield f'_{dtype} = _v.{"Real" if dtype.startswith("float") else "Integer"}("{dtype}")'
        for name in map(types.class_name, types.handles):
            yield f"_{name} = _o.HandleCodec({name}, World)"
        for c_name in types.records:
            yield f'_{c_name[2:]} = _s.Record({c_name[2:]}, "{c_name}")'
        for c_name in types.maybes:
            value, flag = types.maybe_parts(c_name)
            inner = types.value(value.type).codec
            yield f'_{c_name[2:]} = _s.Maybe("{c_name}", "{value.name}", "{flag.name}", {inner}, _bool)'
        for method in self.methods:
            name, own = method.function.name, snake(types.class_name(method.owner))
            arguments = [f'"{name}"', method.result.codec]
            arguments += [
                f'("{own if each.name == "self" else each.name}", {each.form.codec})'
                for each in method.parameters
            ]
            arguments += [f"keeps={method.keeps!r}"] if method.keeps else []
            yield f"_{name}: _c.Function[{method.result.gets}] = {method.runner}({', '.join(arguments)})"
        for c_name, fields in self.fields.items():
            arguments = [
                f'("{snake(each.name)}", {c_names!r}, {form.codec})' for each, c_names, form in fields
            ]
            arguments += [f"default=_{self.start(c_name)}"] if self.start(c_name) else []
            for each in self.api.structs[c_name].fields:
                if each.type == USER_DATA:
                    callbacks = (named(other.type) for other, _, _ in fields)
                    slot = next(name for name in callbacks if name in self.api.callbacks)
                    arguments.append(f'user_data=("{each.name}", _k.Token("{slot}"))')
            yield f"_{c_name[2:]}.define({', '.join(arguments)})"
