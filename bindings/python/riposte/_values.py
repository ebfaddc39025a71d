"""Numbers, text, vectors and the other values that own nothing."""

import operator
import os
from typing import Any

import numpy as np

from ._calls import Call, Codec
from ._engine import ffi
from ._errors import name_of, wrong_type


class Real(Codec):
    def __init__(self, dtype: str) -> None:
        self.dtype = np.dtype(dtype)

    def convert(self, value: Any) -> float:
        return real(value)

    def zero(self) -> float:
        return 0.0

    def layout(self) -> np.dtype[Any]:
        return self.dtype


def real(value: Any) -> float:
    if not hasattr(value, "__float__"):
        raise wrong_type("a number", value)
    return float(value)


def reals(values: Any, count: int) -> list[float]:
    if isinstance(values, np.ndarray):
        values = values.tolist()
    if not hasattr(values, "__getitem__") or not hasattr(values, "__len__"):
        raise wrong_type(f"{count} numbers", values)
    if len(values) != count:
        raise ValueError(f"expected {count} numbers, got {len(values)}")
    return [real(value) for value in values]


class Integer(Codec):
    def __init__(self, dtype: str) -> None:
        self.dtype = np.dtype(dtype)
        self.least, self.most = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)

    def convert(self, value: Any) -> int:
        number = operator.index(value)
        if not self.least <= number <= self.most:
            raise ValueError(f"expected a whole number from {self.least} to {self.most}, got {number}")
        return number

    def zero(self) -> int:
        return 0

    def layout(self) -> np.dtype[Any]:
        return self.dtype


class Bool(Codec):
    """None is refused, since it is what a predicate returns by mistake."""

    def convert(self, value: Any) -> bool:
        if not isinstance(value, int | np.bool_ | np.integer):
            raise wrong_type("a bool", value)
        return bool(value)

    def unpack(self, data: Any, call: Call) -> bool:
        return bool(data)

    def zero(self) -> bool:
        return False

    def layout(self) -> np.dtype[Any]:
        return np.dtype(np.uint32)


class UserData(Codec):
    def convert(self, value: Any) -> int:
        number = operator.index(value)
        if not 0 <= number < 1 << 128:
            raise ValueError(f"expected a whole number from 0 to 2**128 - 1, got {number}")
        return number

    def pack(self, value: Any, call: Call) -> tuple[int, int]:
        high, low = divmod(self.convert(value), 1 << 64)
        return low, high

    def unpack(self, data: Any, call: Call) -> int:
        return int(data.high << 64 | data.low)

    def zero(self) -> int:
        return 0

    def layout(self) -> np.dtype[Any]:
        return np.dtype([("low", np.uint64), ("high", np.uint64)])


class Text(Codec):
    def convert(self, value: Any) -> str | None:
        text = os.fspath(value) if isinstance(value, os.PathLike) else value
        if text is not None and not isinstance(text, str):
            raise wrong_type("a str or a path", value)
        if text and "\0" in text:
            raise ValueError("the text holds a null character")
        return text

    def pack(self, value: Any, call: Call) -> Any:
        text = self.convert(value)
        if text is None:
            return ffi.NULL
        call.held.append(data := ffi.new("char[]", text.encode()))
        return data

    def unpack(self, data: Any, call: Call) -> str | None:
        return str(ffi.string(data).decode()) if data else None


class Row(Codec):
    """A vector or a rotation: a named tuple of numbers."""

    def __init__(self, kind: Any, dtype: str) -> None:
        self.kind, self.dtype, self.names = kind, dtype, kind._fields

    def convert(self, value: Any) -> Any:
        return self.kind.of(value)

    def unpack(self, data: Any, call: Call) -> Any:
        return tuple.__new__(self.kind, [getattr(data, name) for name in self.names])

    def zero(self) -> Any:
        return self.kind()

    def layout(self) -> np.dtype[Any]:
        return np.dtype((self.dtype, (len(self.names),)) if len(self.names) > 1 else self.dtype)


class Pose(Codec):
    def __init__(self, kind: type, vector: Row, rotation: Row) -> None:
        self.kind, self.vector, self.rotation = kind, vector, rotation

    def convert(self, value: Any) -> Any:
        if not isinstance(value, self.kind):
            raise wrong_type(name_of(self.kind), value)
        return value

    def unpack(self, data: Any, call: Call) -> Any:
        return self.kind(
            self.vector.unpack(data.translation, call), self.rotation.unpack(data.rotation, call)
        )

    def zero(self) -> Any:
        return self.kind()

    def layout(self) -> np.dtype[Any]:
        return np.dtype([("translation", self.vector.layout()), ("rotation", self.rotation.layout())])


class Fixed(Codec):
    """An array in a struct."""

    def __init__(self, element: Codec, length: int) -> None:
        self.element, self.length = element, length

    def convert(self, value: Any) -> list[Any]:
        if len(value) != self.length:
            raise ValueError(f"expected {self.length} items, got {len(value)}")
        return [self.element.convert(item) for item in value]

    def pack(self, value: Any, call: Call) -> list[Any]:
        return [self.element.pack(item, call) for item in self.convert(value)]

    def unpack(self, data: Any, call: Call) -> list[Any]:
        return [self.element.unpack(item, call) for item in data]

    def zero(self) -> list[Any]:
        return [self.element.zero() for _ in range(self.length)]

    def layout(self) -> np.dtype[Any] | None:
        element = self.element.layout()
        return None if element is None else np.dtype((element, (self.length,)))
