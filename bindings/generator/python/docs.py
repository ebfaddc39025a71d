"""Turns the header's comments into docstrings that use Python's names."""

import re
import textwrap

from .types import snake

ERRORS = {
    "NULL_POINTER": "NullPointerError",
    "INVALID_ARGUMENT": "InvalidArgumentError",
    "INVALID_HANDLE": "InvalidHandleError",
    "UNSUPPORTED": "UnsupportedError",
    "PANIC": "PanicError",
    "NOT_FOUND": "NotFoundError",
    "WORLD_BUSY": "WorldBusyError",
    "OUT_OF_MEMORY": "OutOfMemoryError",
}
# What only a caller in C needs to know.
CHORES = re.compile(
    r" ?Returns how many there are; pass \(NULL, 0\) for only that\."
    r"| ?Free it with r[23]Free\w+\.|, to be (freed|released) with r[23]Free\w+|, and counts its terminator"
    r"| with R[23]_OK| It counts integers\.|, and counts integers| The arrays are borrowed;.*?\."
)


class Docs:
    def __init__(self, names: dict[str, str]) -> None:
        """`names` has the Python name of each C function and type."""
        self.names = names

    def prose(self, text: str) -> str:
        text = CHORES.sub("", " ".join(text.split()))
        text = re.sub(r"\bR[23]_(\w*)", lambda found: ERRORS.get(found[1], found[1]), text)
        text = re.sub(r"\b[rR][23]([A-Z]\w*)", lambda found: self.names.get(found[0], found[1]), text)
        text = re.sub(r"`([a-z]+[A-Z]\w*)`", lambda found: f"`{snake(found[1])}`", text)
        return text.replace("NULL", "None")

    def docstring(self, comment: str, *more: str, indent: int) -> str:
        """`more` are further paragraphs."""
        summary, *items = comment.split("\n- ")
        paragraphs = [self.prose(summary)]
        for item in items:
            if item.startswith("Failures:"):
                errors = [ERRORS[name] for name in re.findall(r"R[23]_(\w+)", item) if name in ERRORS]
                paragraphs += [f"Raises {', '.join(dict.fromkeys(errors))}."] if errors else []
            elif not item.startswith("Ownership:"):
                paragraphs.append(self.prose(item))
        text = "\n\n".join(textwrap.fill(each, 100) for each in [*paragraphs, *more] if each)
        text = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        return textwrap.indent(f'"""{text}\n"""', " " * indent)
