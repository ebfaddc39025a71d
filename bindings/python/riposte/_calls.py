"""One call of the library.

No Python value points into C's memory. Arguments are converted for each call, which holds all that they point
to, and results are copied before it lets go.
"""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from ._engine import ffi, lib
from ._errors import BY_STATUS, MISFITS, Error, located

T = TypeVar("T")
OUTCOME = ffi.typeof("RiposteOutcome *")
LEAST_ROOM = 256


class Call:
    __slots__ = ("after", "bindings", "error", "held", "objects", "result", "room", "silenced", "target")

    def __init__(self) -> None:
        self.held: list[object] = []
        # The objects and the worlds of the handles among the arguments.
        self.objects: list[Any] = []
        # Copies back what the library edited in place.
        self.after: list[Callable[[], None]] = []
        self.bindings: dict[str, object] = {}
        # The first exception of a callback, and the callbacks that have raised one.
        self.error: BaseException | None = None
        self.silenced: tuple[object, ...] = ()
        # The longest array among the arguments, which is often the length of the result.
        self.room = 0
        self.result: Any = None
        # The object whose constructor this is.
        self.target: Any = None


class Thread(threading.local):
    def __init__(self) -> None:
        self.calls: list[Call] = []


thread = Thread()


class Codec:
    """Takes one type between Python and C. If `is_pair`, it is two parameters or fields in C."""

    is_pair = False

    def convert(self, value: Any) -> Any:
        """The checked value, in the form that a field holds."""
        raise NotImplementedError

    def pack(self, value: Any, call: Call) -> Any:
        return self.convert(value)

    def unpack(self, data: Any, call: Call) -> Any:
        return data

    def zero(self) -> Any:
        return None

    def layout(self) -> np.dtype[Any] | None:
        """None if it holds addresses, which an array must not let anyone forge."""
        return None


class Function(Generic[T]):
    """`keeps` names the callbacks that its object, or the observer that it makes, goes on using."""

    def __init__(
        self, name: str, result: Codec | None, *parameters: tuple[str, Codec], keeps: tuple[str, ...] = ()
    ) -> None:
        self.name, self.result, self.parameters, self.keeps = name, result, parameters, keeps

    @cached_property
    def native(self) -> Any:
        return getattr(lib, "py_" + self.name)

    def __call__(self, *values: object, target: object = None) -> T:
        call, arguments = Call(), []
        call.target = target
        for (name, codec), value in zip(self.parameters, values, strict=True):
            try:
                packed = codec.pack(value, call)
            except MISFITS as error:
                raise located(name, error) from None
            if codec.is_pair:
                arguments.extend(packed)
            else:
                arguments.append(packed)
        calls = thread.calls
        calls.append(call)
        try:
            result: T = self.run(arguments, call)
            for finish in call.after:
                finish()
            if self.keeps:
                self.keep(values[0] if result is None else result, call)
        except Error:
            if call.error is None:
                raise
        finally:
            calls.pop()
        if call.error is not None:
            try:
                raise call.error
            finally:
                # Otherwise the traceback and this frame would hold each other, and the world with them.
                call.error = None
        return result

    def run(self, arguments: list[Any], call: Call) -> Any:
        outcome = ffi.new(OUTCOME)
        data = self.native(outcome, *arguments)
        if outcome.status:
            raise failure(outcome)
        return self.result.unpack(data, call) if self.result else call.result

    def keep(self, owner: Any, call: Call) -> None:
        for slot in self.keeps:
            # A step that is under way may still use the callback that this one replaces.
            thread.calls[0].held.append(owner._keep(slot, call.bindings.get(slot)))


class Deferral(Function[T]):
    """Its callback runs later, before the outermost call returns."""

    def run(self, arguments: list[Any], call: Call) -> Any:
        thread.calls[0].held.extend(call.bindings.values())
        return super().run(arguments, call)


class Listing(Function[T]):
    """Its last two parameters in C are a buffer and its capacity."""

    result: Any
    last_count = 0

    def run(self, arguments: list[Any], call: Call) -> Any:
        room = max(call.room, self.last_count + LEAST_ROOM)
        while True:
            outcome = ffi.new(OUTCOME)
            array, pointer = self.result.allocate(room)
            count = self.native(outcome, *arguments, pointer, room)
            if not outcome.status:
                self.last_count = count
                return self.result.present(array[:count].copy())
            error = failure(outcome)
            if outcome.status != lib.R3_BUFFER_TOO_SMALL or call.error is not None:
                raise error
            room = count


class Selection(Function[T]):
    """As a listing, but its last argument is how many results are wanted."""

    result: Any

    def run(self, arguments: list[Any], call: Call) -> Any:
        outcome = ffi.new(OUTCOME)
        array, pointer = self.result.allocate(arguments[-1])
        count = self.native(outcome, *arguments[:-1], pointer, arguments[-1])
        if outcome.status:
            raise failure(outcome)
        return self.result.present(array[:count].copy())


def failure(outcome: Any) -> Error:
    message = ffi.string(outcome.message).decode(errors="replace") if outcome.message else "out of memory"
    lib.py_release(outcome)
    return BY_STATUS.get(outcome.status, Error)(message)
