"""Gives each C function its class, its name and its parameters in Python."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ..interface import VOID, Function, InterfaceError, Named, Pointer, Variable
from . import rules
from .types import USER_DATA, Form, Types, groups, named, snake

Role = Literal["method", "factory", "constructor", "default", "function"]
KEEPING = ("callbacks are kept", "callbacks and their data must last", "predicate's data must last")


@dataclass
class Parameter:
    name: str
    form: Form
    default: str = ""


@dataclass
class Method:
    function: Function
    role: Role
    owner: str
    """The C name of its class, if it has one."""
    name: str
    parameters: list[Parameter] = field(default_factory=list)
    """In C's order."""
    result: Form = Form("None", "None", "None")
    runner: str = "_c.Function"
    keeps: tuple[str, ...] = ()


def plan(types: Types) -> list[Method]:
    methods = []
    for function in types.api.functions.values():
        name = function.name[2:]
        is_free = name.startswith("Free") and types.prefix + name[4:] in types.api.opaques
        if not is_free and name not in rules.LEFT_OUT | rules.INTERNAL:
            try:
                methods.append(method := place(types, function))
                fill(types, method)
            except InterfaceError as error:
                raise InterfaceError(f"{function.name}: {error}") from None
    return methods


def place(types: Types, function: Function) -> Method:
    name, result = function.name[2:], named(function.result)
    kinds = [named(each.type) for each in function.parameters]
    holders = [kind for kind in kinds if kind in types.objects or kind in types.handles]
    if kinds[:1] == [types.prefix + "ReadContext"]:
        return Method(function, "method", kinds[0], snake(name.removeprefix("Read")))
    if "_" in name:
        head, tail = name.split("_", 1)
        for kind in kinds:
            if types.class_name(kind) == head:
                return Method(function, "method", kind, snake(tail))
        raise InterfaceError(f"no parameter is a {head}")
    is_made = result in types.records or result in types.objects
    verb = name.replace(result[2:], "", 1)
    if is_made and verb not in (name, "") and kinds[:1] not in ([result], [types.prefix + "World"]):
        if verb == "New" and result in types.objects:
            return Method(function, "constructor", result, "__init__")
        return (
            Method(function, "default", result, "") if verb == "Default" else factory(types, function, verb)
        )
    if holders:
        own = types.class_name(holders[0])
        return Method(function, "method", holders[0], snake(name.removeprefix("New").removesuffix(own)))
    return Method(function, "function", "", snake(name))


def factory(types: Types, function: Function, verb: str) -> Method:
    result, name = named(function.result), snake(verb)
    fields = types.api.structs[result].fields if result in types.records else ()
    is_taken = any(snake(each.name) == name for each in fields)
    return Method(function, "factory", result, "from_" * is_taken + name)


def fill(types: Types, method: Method) -> None:
    function, name = method.function, method.function.name[2:]
    method.result = result_form(types, function)
    has_self = method.role != "method"
    for variable, count in groups([each for each in function.parameters if each.type != USER_DATA]):
        if count and isinstance(variable.type, Pointer) and not variable.type.const:
            add_output(types, method, variable, count)
        elif count:
            method.parameters.append(Parameter(snake(variable.name), types.span(variable.type)))
        elif not has_self and named(variable.type) == method.owner:
            has_self = True
            method.parameters.append(Parameter("self", given(types, variable, is_optional=False)))
        else:
            method.parameters.append(parameter(types, name, variable))
    if name == "Defer":
        method.runner = "_c.Deferral"
    elif name == "StepWorlds":
        method.runner = "_k.Shared"
    elif name == "RemoveObserver":
        method.keeps = tuple(types.slots(Named(types.prefix + "ObserverDesc")))
    elif any(phrase in " ".join(function.doc.split()) for phrase in KEEPING):
        method.keeps = tuple(slot for each in function.parameters for slot in types.slots(each.type))
    elif "must last" in function.doc.partition("- Ownership:")[2]:
        raise InterfaceError("it keeps something, and Python does not know for how long")


def add_output(types: Types, method: Method, buffer: Variable, count: Variable) -> None:
    if method.function.parameters[-1] != count:
        raise InterfaceError("its output buffer does not come last")
    if count.name == "count":
        form = types.span(buffer.type, codec="Improved")
        method.parameters.append(Parameter(buffer.name, form))
        method.result = replace(form, codec="None")
        return
    shape = rules.SHAPES.get(method.function.name[2:], "")
    method.result = types.span(buffer.type, is_result=True, shape=shape)
    method.runner = "_c.Listing" if count.name == "capacity" else "_c.Selection"
    if method.runner == "_c.Selection":
        method.parameters.append(Parameter(count.name, types.value(count.type)))


def given(types: Types, variable: Variable, *, is_optional: bool) -> Form:
    kind, c_name = variable.type, named(variable.type)
    option = ", is_optional=True" * is_optional
    if c_name in types.api.callbacks:
        form = types.value(kind)
        form = replace(form, codec=f"_k.WithData({form.codec})")
    elif c_name in types.objects:
        form = replace(types.value(kind), codec=f"_o.Given({c_name[2:]}{option})")
    elif not isinstance(kind, Pointer) or c_name == "char":
        form = types.value(kind)
    elif variable.name == "blade":
        form = types.span(kind, codec="Corners")
    elif c_name in types.records or c_name[2:] == "Pose":
        form = types.value(kind.target)
        codec = "Reference" if kind.const else "Edited"
        form = replace(form, codec=f'_s.{codec}("{c_name}", {form.codec}{option})')
    else:
        raise InterfaceError(f"nothing says how many values `{variable.name}` points to")
    return form.or_none() if is_optional else form


def parameter(types: Types, function: str, variable: Variable) -> Parameter:
    name, c_name = snake(variable.name), named(variable.type)
    if (c_name[2:] in rules.USUALLY_NULL and function != "Observer_SetSelector") or (
        name in rules.OPTIONAL_PARAMETERS
    ):
        return Parameter(name, given(types, variable, is_optional=True), "None")
    is_pointer = isinstance(variable.type, Pointer) or c_name in types.api.callbacks
    form = given(types, variable, is_optional=is_pointer and function in rules.MAY_BE_NULL)
    if c_name in types.records and c_name.endswith("Options"):
        return Parameter(
            name, replace(form.or_none(), codec=f"_s.OrDefault({form.codec}, _{c_name[2:]})"), "None"
        )
    return Parameter(name, form, rules.DEFAULTS.get((name, form.gives), ""))


def result_form(types: Types, function: Function) -> Form:
    kind, name = function.result, named(function.result)[2:]
    if kind in (VOID, Named(types.prefix + "Status")):
        return Form("None", "None", "None")
    if not isinstance(kind, Pointer) or named(kind) == "char":
        return types.value(kind)
    if name == "Bytes":
        return Form("bytes", "bytes", "_o.Bytes(DIMENSION)")
    if kind.const:
        return replace(types.value(kind), codec=f"_o.Lent({name})")
    form = replace(types.value(kind), codec=f"_o.Made({name}, needs_worlds={name != 'SharedShape'})")
    return form.or_none() if function.name[2:] in rules.MAY_RETURN_NULL else form
