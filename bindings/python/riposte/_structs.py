"""Structs, as plain Python objects that check what is assigned to them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np

from ._calls import Call, Codec
from ._engine import ffi
from ._errors import MISFITS, located, name_of, wrong_type

Read = TypeVar("Read")
Written = TypeVar("Written")
S = TypeVar("S", bound="Struct")


class Default:
    def __repr__(self) -> str:
        return "..."


DEFAULT: Any = Default()


class Field(Generic[Read, Written]):
    """Tells a type checker of a field that takes more types than it gives."""

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> Read: ...
        def __set__(self, instance: object, value: Written) -> None: ...


class Layout:
    def __get__(self, instance: object, owner: "type[Struct]") -> np.dtype[Any]:
        layout = owner._codec.layout()
        if layout is None:
            raise AttributeError(f"{name_of(owner)} holds more than numbers and handles, so it has no dtype")
        return layout


class Struct:
    __slots__ = ("__dict__", "_is_frozen")
    _codec: ClassVar["Record"]
    dtype = Layout()

    def _start(self, **fields: object) -> None:
        self.__dict__.update(self._codec.zero().__dict__)
        self._assign(**fields)

    def _assign(self: S, **fields: object) -> S:
        for name, value in fields.items():
            if value is not DEFAULT:
                setattr(self, name, value)
        return self

    def copy(self: S) -> S:
        """A copy that shares no field that can change, apart from shapes and callbacks."""
        twin = object.__new__(type(self))
        twin.__dict__.update({name: duplicate(value) for name, value in self.__dict__.items()})
        return twin

    # A type checker that saw this would allow any name.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            codec = self._codec.codecs.get(name)
            if codec is None:
                raise AttributeError(f"{name_of(type(self))} has no field {name!r}")
            if hasattr(self, "_is_frozen"):
                raise AttributeError("an item of Records cannot change: edit its copy(), or their array")
            try:
                self.__dict__[name] = codec.convert(value)
            except MISFITS as error:
                raise located(name, error) from None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, vars(other)[name])
            if isinstance(value, np.ndarray)
            else value == vars(other)[name]
            for name, value in self.__dict__.items()
        )

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({fields})"


def duplicate(value: Any) -> Any:
    if isinstance(value, list):
        return [duplicate(item) for item in value]
    return value.copy() if isinstance(value, Struct | np.ndarray) else value


class Record(Codec):
    """A field is its name in Python, its one or two in C, and its codec."""

    def __init__(self, kind: type[Struct] | None, c_name: str) -> None:
        self.kind: Any = kind
        self.c_name = c_name
        if kind:
            kind._codec = self

    def define(
        self,
        *fields: tuple[str, tuple[str, ...], Codec],
        default: Callable[[], Any] | None = None,
        user_data: tuple[str, Any] | None = None,
    ) -> None:
        """Apart from the constructor, since a shape's description can hold others."""
        self.fields, self.default, self.user_data = fields, default, user_data
        self.codecs = {name: codec for name, _, codec in fields}

    def convert(self, value: Any) -> Any:
        if not isinstance(value, self.kind):
            raise wrong_type(name_of(self.kind), value)
        return value

    def pack(self, value: Any, call: Call) -> dict[str, Any]:
        values, data = self.convert(value).__dict__, dict[str, Any]()
        for name, c_names, codec in self.fields:
            try:
                packed = codec.pack(values[name], call)
            except MISFITS as error:
                raise located(name, error) from None
            if codec.is_pair:
                data.update(zip(c_names, packed, strict=True))
            else:
                data[c_names[0]] = packed
        if self.user_data:
            c_name, token = self.user_data
            data[c_name] = token.issue({codec: values[name] for name, _, codec in self.fields}, call)
        return data

    def unpack(self, data: Any, call: Call) -> Any:
        value = object.__new__(self.kind)
        values = value.__dict__
        for name, c_names, codec in self.fields:
            part = [getattr(data, each) for each in c_names] if codec.is_pair else getattr(data, c_names[0])
            values[name] = codec.unpack(part, call)
        return value

    def zero(self) -> Any:
        if self.default:
            return self.default()
        value = object.__new__(self.kind)
        value.__dict__.update({name: codec.zero() for name, _, codec in self.fields})
        return value

    def layout(self) -> np.dtype[Any] | None:
        if "known_layout" not in self.__dict__:
            self.known_layout = self.find_layout()
        return self.known_layout

    def find_layout(self) -> np.dtype[Any] | None:
        formats: list[Any] = [codec.layout() for _, _, codec in self.fields]
        if any(each is None for each in formats):
            return None
        offsets = [ffi.offsetof(self.c_name, c_names[0]) for _, c_names, _ in self.fields]
        size = ffi.sizeof(self.c_name)
        return np.dtype(
            {"names": list(self.codecs), "formats": formats, "offsets": offsets, "itemsize": size}
        )


class Maybe(Record):
    """A struct of a value and a flag, which is the value or None."""

    def __init__(self, c_name: str, name: str, flag: str, inner: Codec, truth: Codec) -> None:
        super().__init__(None, c_name)
        self.name, self.flag, self.inner = name, flag, inner
        self.define((name, (name,), inner), (flag, (flag,), truth))

    def convert(self, value: Any) -> Any:
        return None if value is None else self.inner.convert(value)

    def pack(self, value: Any, call: Call) -> dict[str, Any]:
        inner = self.inner.pack(self.inner.zero() if value is None else value, call)
        return {self.name: inner, self.flag: value is not None}

    def unpack(self, data: Any, call: Call) -> Any:
        return self.inner.unpack(getattr(data, self.name), call) if getattr(data, self.flag) else None

    def zero(self) -> None:
        return None


class Reference(Codec):
    """A pointer to one value, which the library reads."""

    def __init__(self, c_name: str, target: Codec, *, is_optional: bool = False) -> None:
        self.c_type, self.target, self.is_optional = c_name + " *", target, is_optional

    def pack(self, value: Any, call: Call) -> Any:
        if value is None and self.is_optional:
            return ffi.NULL
        call.held.append(data := ffi.new(self.c_type, self.target.pack(value, call)))
        return data

    def unpack(self, data: Any, call: Call) -> Any:
        return self.target.unpack(data[0], call)


class Edited(Reference):
    """A pointer to a struct that the other side changes: the library, or a callback."""

    def pack(self, value: Any, call: Call) -> Any:
        data = super().pack(value, call)
        # A call of its own, so that `call` does not come to hold itself.
        reading = Call()
        reading.objects = call.objects
        call.after.append(lambda: value.__dict__.update(self.target.unpack(data[0], reading).__dict__))
        return data

    def write_back(self, data: Any, value: Any, call: Call) -> None:
        data[0] = self.target.pack(value, call)


class OrDefault(Codec):
    """Options for which C takes no NULL."""

    def __init__(self, inner: Codec, options: Record) -> None:
        self.inner, self.options = inner, options

    def pack(self, value: Any, call: Call) -> Any:
        return self.inner.pack(self.options.zero() if value is None else value, call)
