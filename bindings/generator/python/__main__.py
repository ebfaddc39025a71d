"""Writes the package `riposte`, and entry_points.c, from which its library is compiled."""

import argparse
import shutil
from pathlib import Path

from ..interface import Interface, parse_text
from . import native
from .module import Module

SOURCES = Path(__file__).parents[2] / "python"


def read(include: Path, dimension: int, *, double: bool) -> Interface:
    """The header's interface, with the recorder's."""
    name = f"riposte{dimension}d.h"
    recorder = (SOURCES / "recorder.in").read_text(encoding="utf-8")
    recorder = recorder.replace("R3", f"R{dimension}").replace("r3", f"r{dimension}")
    text = (include / name).read_text(encoding="utf-8") + recorder
    return parse_text(text, dimension, double=double, name=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder of the headers")
    parser.add_argument("output", type=Path)
    parser.add_argument("--precision", choices=["single", "double"], default="single")
    parser.add_argument("--suffix", default=".so", help="how the library's file name ends")
    options = parser.parse_args()

    apis = [read(options.include, dimension, double=options.precision == "double") for dimension in (2, 3)]
    package = options.output / "riposte"
    shutil.copytree(
        SOURCES / "riposte", package, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True
    )
    for api in apis:
        (package / f"r{api.dimension}.py").write_text(Module(api).source(), encoding="utf-8")
    native.write_declarations(apis, package / "_declarations.py", options.suffix)
    (options.output / "entry_points.c").write_text(native.entry_points(apis), encoding="utf-8")


if __name__ == "__main__":
    main()
