"""Python callables as callbacks.

The library is given entry points that last for ever, and a number as their user data. The number finds the
callables while a call or an object holds them, and nothing afterwards.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from ._arrays import Blob
from ._calls import Call, Codec, Function, T, thread
from ._engine import address, ffi
from ._errors import MISFITS, located, wrong_type
from ._objects import Context
from ._structs import Edited


@dataclass(slots=True)
class Cell:
    """A number that a callback is given, and may change."""

    value: int


class EditedCell(Edited):
    def unpack(self, data: Any, call: Call) -> Cell:
        return Cell(data[0])

    def write_back(self, data: Any, value: Any, call: Call) -> None:
        data[0] = self.target.pack(value.value, call)


class Binding(dict["Callback", Callable[..., Any]]):
    """The callables that share one user data."""

    caller: Call | None = None
    """The call on another thread that is waiting for them."""


bindings: WeakValueDictionary[int, Binding] = WeakValueDictionary()
numbers = itertools.count(1)


class Token:
    """`slot` is the name under which an object keeps these callables."""

    def __init__(self, slot: str) -> None:
        self.slot = slot

    def issue(self, values: dict[Codec, Any], call: Call) -> Any:
        binding = Binding(
            (site, value)
            for site, value in values.items()
            if isinstance(site, Callback) and value is not None
        )
        if not binding:
            return ffi.NULL
        number = next(numbers)
        bindings[number] = call.bindings[self.slot] = binding
        call.held.append(binding)
        return ffi.cast("void *", number)


class Callback(Codec):
    """One field or parameter. `neutral` is its answer once its callable has raised an exception."""

    def __init__(self, c_name: str, result: Codec | None, neutral: int | None, *parameters: Codec) -> None:
        self.c_name, self.result, self.neutral, self.parameters = c_name, result, neutral, parameters
        self.entries: dict[None, Any] = {}

    def convert(self, value: Any) -> Any:
        if value is not None and not callable(value):
            raise wrong_type("a callable or None", value)
        return value

    def pack(self, value: Any, call: Call) -> Any:
        if self.convert(value) is None:
            return ffi.NULL
        # If two threads race here, both use the entry point that stays.
        return self.entries.get(None) or self.entries.setdefault(
            None, ffi.callback(self.c_name, self.enter, self.neutral, self.note)
        )

    def unpack(self, data: Any, call: Call) -> None:
        """Only defaults come back from the library, and they have no callbacks."""

    def enter(self, user_data: Any, *arguments: Any) -> Any:
        binding = bindings.get(address(user_data))
        if binding is None:
            return self.neutral
        calls = thread.calls
        call = calls[-1] if calls else binding.caller or Call()
        if (self, id(binding)) in call.silenced:
            return self.neutral
        calls.append(call)
        try:
            return self.answer(binding[self], arguments, call)
        except BaseException as error:
            call.silenced += ((self, id(binding)),)
            if call.error is None:
                call.error = error
            return self.neutral
        finally:
            calls.pop()

    @staticmethod
    def note(kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        """An interrupt during a step is raised as `enter` begins, where only cffi can catch it."""
        if thread.calls and thread.calls[-1].error is None:
            thread.calls[-1].error = error

    def answer(self, function: Callable[..., Any], arguments: tuple[Any, ...], call: Call) -> Any:
        rest = iter(arguments)
        data = [(next(rest), next(rest)) if codec.is_pair else next(rest) for codec in self.parameters]
        values = [codec.unpack(each, call) for codec, each in zip(self.parameters, data, strict=True)]
        try:
            answer = function(*values)
        finally:
            for codec, value in zip(self.parameters, values, strict=True):
                if isinstance(codec, Context):
                    value._pointer = None
        try:
            for codec, each, value in zip(self.parameters, data, values, strict=True):
                if isinstance(codec, Edited):
                    codec.write_back(each, value, call)
            return self.result.pack(answer, call) if self.result else None
        except MISFITS as error:
            raise located(f"the answer of {getattr(function, '__name__', function)}", error) from None


class Resolver(Callback):
    """Takes a path, and returns the file's bytes or None."""

    def answer(self, function: Callable[..., Any], arguments: tuple[Any, ...], call: Call) -> bool:
        path, view = arguments
        contents = function(ffi.string(path).decode())
        if contents is not None:
            view[0] = Blob().pack(contents, call)
        return contents is not None


class WithData(Codec):
    """A callback and its user data, as two parameters."""

    is_pair = True

    def __init__(self, callback: Callback) -> None:
        self.callback, self.token = callback, Token(callback.c_name)

    def pack(self, value: Any, call: Call) -> tuple[Any, Any]:
        return self.callback.pack(value, call), self.token.issue({self.callback: value}, call)


class Shared(Function[T]):
    """Steps worlds on other threads, whose callbacks have no call of their own to report to."""

    def run(self, arguments: list[Any], call: Call) -> Any:
        kept = [each for world in call.objects for each in list(vars(world).get("_kept", {}).values())]
        idle = [each for each in kept if each.caller is None]
        for binding in idle:
            binding.caller = call
        try:
            return super().run(arguments, call)
        finally:
            for binding in idle:
                binding.caller = None
