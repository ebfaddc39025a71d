"""Riposte for Python, through cffi. Every declaration is read from the SDK's headers on loading.

ffi, lib = riposte.load()
world = lib.r3NewWorld()
"""

import functools
import os
import re
from pathlib import Path
from typing import Any

from cffi import FFI

LIBRARY_FILES = ("lib*/**/libriposte.so", "lib*/libriposte.dylib", "bin/riposte.dll")


class Error(Exception):
    """A call that failed. Its arguments are the message and the status."""


def find_sdk() -> Path:
    """That which RIPOSTE_SDK names, that which holds this file, or that of `cargo xtask install`."""
    here = Path(__file__).resolve().parent
    named = os.environ.get("RIPOSTE_SDK")
    for folder in [Path(named)] if named else [here.parent.parent, here.parent / "build" / "sdk"]:
        if (folder / "include" / "riposte" / "riposte.h").exists():
            return folder
    raise FileNotFoundError(
        f"no SDK is at {named or 'the usual places'}: install one, and set RIPOSTE_SDK to its folder"
    )


def find_library(sdk: Path) -> Path:
    for pattern in LIBRARY_FILES:
        for library in sdk.glob(pattern):
            return library
    raise FileNotFoundError(f"{sdk} holds no shared library")


def is_double(sdk: Path) -> bool:
    """Asks the library for its precision, through a struct that is the same in both."""
    ffi = FFI()
    header = declarations(sdk, 3, double=False)
    ffi.cdef(
        "".join(
            re.findall(
                r"typedef struct R3BuildInfo \{.*?\} R3BuildInfo;|[^;]* r3BuildInfo\(void\);", header, re.S
            )
        )
    )
    lib: Any = ffi.dlopen(str(find_library(sdk)))
    return bool(lib.r3BuildInfo().real_size == 8)


def declarations(sdk: Path, dimension: int, *, double: bool) -> str:
    """One generated header as plain C: declarations, and constants that are whole numbers."""
    text = (sdk / "include" / "riposte" / f"riposte{dimension}d.h").read_text(encoding="utf-8")
    text = re.sub(r"/\*.*?\*/|\bRAPIER_(API|CALL) ", "", text, flags=re.S)
    other_precision = "!defined" if double else "defined"
    text = re.sub(
        rf"^#(if {other_precision}\(RAPIER_F64\)|ifdef __cplusplus)$.*?^#endif.*?$",
        "",
        text,
        flags=re.S | re.M,
    )
    return re.sub(r"^#(?!define R[23]_).*$", "", text, flags=re.M)


@functools.cache
def load(sdk: Path | None = None) -> tuple[Any, Any]:
    """cffi's `ffi` and `lib`, with the functions, types and constants of both dimensions."""
    sdk = sdk or find_sdk()
    ffi, double = FFI(), is_double(sdk)
    for dimension in (2, 3):
        ffi.cdef(declarations(sdk, dimension, double=double))
    return ffi, ffi.dlopen(str(find_library(sdk)))


def check(dimension: int = 3, sdk: Path | None = None) -> None:
    """Raises Error if this thread's last call in that dimension failed."""
    ffi, lib = load(sdk)
    status = getattr(lib, f"r{dimension}LastStatus")()
    if status != lib.R3_OK:
        raise Error(ffi.string(getattr(lib, f"r{dimension}LastError")()).decode(), status)
