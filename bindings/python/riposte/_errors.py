"""An exception for each status."""

from typing import ClassVar

from ._engine import lib


class Error(Exception):
    """A call that the library refused. It changed nothing. `status` is the one that C would get."""

    status: ClassVar[int]


class NullPointerError(Error):
    """Something that is needed was missing, or a handle named nothing."""

    status = lib.R3_NULL_POINTER


class InvalidArgumentError(Error, ValueError):
    """A value was out of range, not finite or unknown."""

    status = lib.R3_INVALID_ARGUMENT


class InvalidHandleError(Error):
    """The object was removed or closed, or belongs to another world."""

    status = lib.R3_INVALID_HANDLE


class UnsupportedError(Error):
    """The object cannot do what was asked."""

    status = lib.R3_UNSUPPORTED


class PanicError(Error):
    """A bug in Riposte. A world that the call was changing can no longer be used."""

    status = lib.R3_PANIC


class NotFoundError(Error, LookupError):
    """What was asked for does not exist, as when a ray hits nothing."""

    status = lib.R3_NOT_FOUND


class WorldBusyError(Error):
    """Another call, on this thread or another, is using the world in a way that excludes this one."""

    status = lib.R3_WORLD_BUSY


class OutOfMemoryError(Error, MemoryError):
    """The world's budget or the allocator refused."""

    status = lib.R3_OUT_OF_MEMORY


BY_STATUS = {kind.status: kind for kind in Error.__subclasses__()}
MISFITS = (TypeError, ValueError, OverflowError)


def located(name: str, error: Exception) -> Exception:
    """The error of a value that did not convert, with the name of its place in front."""
    return (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {error}")


def wrong_type(wanted: str, value: object) -> TypeError:
    return TypeError(f"expected {wanted}, got {name_of(type(value))}")


def name_of(kind: type) -> str:
    """With the dimension, since both have the same names."""
    package, _, module = kind.__module__.partition(".")
    return f"{module}.{kind.__name__}" if package == "riposte" else kind.__name__
