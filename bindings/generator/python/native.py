"""The C entry points that Python calls, and their declarations for cffi. support.h says why they exist."""

import contextlib
import io
from pathlib import Path

from cffi import FFI

from ..interface import VOID, Function, Interface, InterfaceError, Named, Pointer, Type

SUPPORT = """
typedef struct RiposteOutcome { uint32_t status; char *message; } RiposteOutcome;
void py_release(RiposteOutcome *outcome);
"""


def spell(kind: Type) -> str:
    match kind:
        case Named(name):
            return name
        case Pointer(target, const):
            return f"{spell(target)}{' const' * const} *"
    raise InterfaceError(f"a function takes or returns {kind}")


def prototype(function: Function) -> str:
    parameters = "".join(f", {spell(each.type)} {each.name}" for each in function.parameters)
    return f"{spell(function.result)} py_{function.name}(RiposteOutcome *outcome_{parameters})"


def definition(function: Function, prefix: str) -> str:
    call = f"{function.name}({', '.join(each.name for each in function.parameters)});"
    sets_status = "- Failures:" in function.doc and "- Failures: none" not in function.doc
    note = f"note(outcome_, {prefix}LastStatus(), {prefix}LastError);" if sets_status else "(void)outcome_;"
    if function.result == VOID:
        body = f"{call} {note}"
    else:
        body = f"{spell(function.result)} result_ = {call} {note} return result_;"
    return f"RIPOSTE_EXPORT {prototype(function)} {{ {body} }}"


def entry_points(apis: list[Interface]) -> str:
    lines = [definition(each, f"r{api.dimension}") for api in apis for each in api.functions.values()]
    return "\n".join(['#include "support.h"', *lines, ""])


def write_declarations(apis: list[Interface], path: Path, suffix: str) -> None:
    """Already parsed, so that an import need not read any C."""
    ffi = FFI()
    prototypes = [prototype(each) + ";" for api in apis for each in api.functions.values()]
    ffi.cdef("\n".join([SUPPORT, *(api.source for api in apis), *prototypes]))
    ffi.set_source("riposte._declarations", None)
    with contextlib.redirect_stdout(io.StringIO()):
        ffi.emit_python_code(str(path))
    with path.open("a", encoding="utf-8") as file:
        file.write(f"SUFFIX = {suffix!r}\n")
    stub = "from typing import Any\n\nffi: Any\nSUFFIX: str\n"
    path.with_suffix(".pyi").write_text(stub, encoding="utf-8")
