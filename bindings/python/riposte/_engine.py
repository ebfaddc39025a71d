"""The compiled library. Its function `py_r3Step` calls `r3Step`, and so for the rest: see support.h."""

from pathlib import Path
from typing import Any

from . import _declarations

ffi: Any = _declarations.ffi
# A world's threads may outlive this module, so the library is never unloaded.
lib: Any = ffi.dlopen(
    str(Path(__file__).with_name("libriposte_python" + _declarations.SUFFIX)),
    ffi.RTLD_NOW | getattr(ffi, "RTLD_NODELETE", 0),
)


def address(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))
