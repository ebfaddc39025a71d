"""Arrays in both directions: NumPy's for numbers and vectors, and Records for handles and structs."""

import math
import operator
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._calls import Call, Codec
from ._engine import ffi
from ._errors import MISFITS, located, wrong_type
from ._objects import BaseWorld
from ._structs import Struct

T = TypeVar("T", covariant=True)


class Records(Sequence[T]):
    """Results in bulk: a sequence whose items are made when asked for, and a structured `array` of them all.

    Passing it back to the library converts nothing. It keeps the worlds of its handles alive.
    """

    def __init__(self, items: "Items", array: NDArray[np.void]) -> None:
        self._items, self._array = items, array
        self._data = ffi.from_buffer(items.c_array, array)
        self._worlds = [items.world._at(number) for number in set(world_numbers(array))]

    @property
    def array(self) -> NDArray[Any]:
        """With a column for each field, such as `array["position"]["translation"]`. It may be edited."""
        return self._array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._array, dtype) if copy else np.asarray(self._array, dtype)

    def __len__(self) -> int:
        return len(self._data)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Records[T]": ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return Records(self._items, self._array[index].copy())
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there are {len(self)} records, and none has the index {index}")
        return self._item(int(index) % len(self), Call())

    def __iter__(self) -> Iterator[T]:
        call = Call()
        return (self._item(index, call) for index in range(len(self)))

    def _item(self, index: int, call: Call) -> Any:
        item = self._items.element.unpack(self._data[index], call)
        if isinstance(item, Struct):
            # It is a copy, so an edit would be lost in silence.
            object.__setattr__(item, "_is_frozen", True)
        return item

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"Records({list(self)!r})"


def world_numbers(array: NDArray[Any]) -> Iterator[int]:
    for name in array.dtype.names or ():
        if name == "world":
            yield from np.unique(array[name]).tolist()
        elif array.dtype[name].names:
            yield from world_numbers(array[name])


class Span(Codec):
    """A pointer and a count."""

    is_pair = True
    c_array: str

    def lend(self, array: NDArray[Any], call: Call) -> tuple[Any, int]:
        if not len(array):
            return ffi.NULL, 0
        call.held.append(data := ffi.from_buffer(self.c_array, np.require(array, requirements=["C", "A"])))
        call.room = max(call.room, len(data))
        return data, len(data)

    def blank(self, count: int) -> NDArray[Any]:
        raise NotImplementedError

    def allocate(self, count: int) -> tuple[NDArray[Any], Any]:
        array = self.blank(count)
        return array, ffi.from_buffer(self.c_array, array) if count else ffi.NULL

    def present(self, array: NDArray[Any]) -> Any:
        return array

    def unpack(self, data: Any, call: Call) -> Any:
        pointer, count = data
        array, copy = self.allocate(count)
        if count:
            ffi.memmove(copy, pointer, array.nbytes)
        return self.present(array)


class Numbers(Span):
    """Each element is a number, or a row of `columns`. `shape` folds a result, and "square" is a matrix."""

    def __init__(self, c_name: str, dtype: str, columns: int = 0, shape: Any = None) -> None:
        self.c_array, self.is_bool = c_name + "[]", dtype == "bool"
        self.dtype = np.dtype("uint32" if self.is_bool else dtype)
        self.row: tuple[int, ...] = (columns,) if columns else ()
        self.shape = shape

    def checked(self, value: Any) -> NDArray[Any]:
        array = np.asarray(value)
        if array.shape == (0,):
            return self.blank(0)
        is_whole = self.dtype.kind != "f"
        if array.dtype.kind not in ("biu" if is_whole else "biuf"):
            raise TypeError(f"expected an array of {'whole ' * is_whole}numbers, got one of {array.dtype}")
        if not array.ndim or array.shape[1:] != self.row:
            wanted = f"(n, {self.row[0]})" if self.row else "(n,)"
            raise ValueError(f"expected an array of shape {wanted}, got {array.shape}")
        if is_whole and array.size:
            limits = np.iinfo(self.dtype)
            for extreme in (int(array.min()), int(array.max())):
                if not limits.min <= extreme <= limits.max:
                    raise ValueError(f"expected numbers from {limits.min} to {limits.max}, got {extreme}")
        return array.astype(self.dtype, order="C", copy=False)

    def convert(self, value: Any) -> NDArray[Any]:
        return self.checked(value).copy()

    def pack(self, value: Any, call: Call) -> Any:
        return self.lend(self.checked(value), call)

    def blank(self, count: int) -> NDArray[Any]:
        return np.zeros((count, *self.row), self.dtype)

    def zero(self) -> NDArray[Any]:
        return self.blank(0)

    def present(self, array: NDArray[Any]) -> Any:
        if self.shape:
            return array.reshape((math.isqrt(len(array)),) * 2 if self.shape == "square" else self.shape)
        return array.astype(bool) if self.is_bool else array


class Improved(Numbers):
    """The library edits a copy, which is the call's result."""

    def pack(self, value: Any, call: Call) -> Any:
        call.result = self.convert(value)
        return self.lend(call.result, call)


class Corners(Numbers):
    """As many vectors as there are dimensions, and so no count."""

    is_pair = False

    def pack(self, value: Any, call: Call) -> Any:
        pointer, count = super().pack(value, call)
        if count != self.row[0]:
            raise ValueError(f"expected {self.row[0]} points, got {count}")
        return pointer


class Characters(Numbers):
    def __init__(self) -> None:
        super().__init__("char", "uint8")

    def present(self, array: NDArray[Any]) -> str:
        return array.tobytes().removesuffix(b"\0").decode()


class Blob(Numbers):
    def __init__(self) -> None:
        super().__init__("uint8_t", "uint8")

    def convert(self, value: Any) -> Any:
        if not isinstance(value, bytes | bytearray | memoryview):
            raise wrong_type("bytes", value)
        return bytes(value)

    def pack(self, value: Any, call: Call) -> Any:
        return self.lend(np.frombuffer(self.convert(value), np.uint8), call)

    def zero(self) -> Any:
        return b""

    def present(self, array: NDArray[Any]) -> bytes:
        return array.tobytes()


class Items(Span):
    """Handles or structs, from a sequence of them or from a structured array."""

    def __init__(self, c_name: str, element: Codec, world: type[BaseWorld]) -> None:
        self.c_array, self.element, self.world = c_name + "[]", element, world

    def convert(self, value: Any) -> list[Any]:
        if isinstance(value, np.ndarray) and value.dtype.names:
            value = Records(self, self.checked(value).copy())
        return [self.element.convert(item) for item in value]

    def checked(self, array: NDArray[Any]) -> NDArray[Any]:
        layout = self.element.layout()
        if layout is None or array.dtype.names != layout.names or array.ndim != 1:
            raise TypeError(f"expected a flat array with the dtype of {self.c_array[2:-2]}")
        # Joining structured arrays drops their padding.
        return array.astype(layout, copy=False)

    def pack(self, value: Any, call: Call) -> Any:
        if isinstance(value, Records) and value._items.element is self.element:
            call.held.extend(world._pointer for world in value._worlds)
            return self.lend(self.checked(value.array), call)
        if isinstance(value, np.ndarray) and value.dtype.names:
            return self.lend(self.checked(value), call)
        packed = []
        for index, item in enumerate(value):
            try:
                packed.append(self.element.pack(item, call))
            except MISFITS as error:
                raise located(f"item {index}", error) from None
        if not packed:
            return ffi.NULL, 0
        call.held.append(data := ffi.new(self.c_array, packed))
        call.room = max(call.room, len(packed))
        return data, len(packed)

    def unpack(self, data: Any, call: Call) -> Any:
        pointer, count = data
        return [self.element.unpack(pointer[index], call) for index in range(count)]

    def blank(self, count: int) -> NDArray[Any]:
        return np.zeros(count, self.element.layout())

    def zero(self) -> list[Any]:
        return []

    def present(self, array: NDArray[Any]) -> Records[Any]:
        return Records(self, array)


class View(Codec):
    """A span as one struct."""

    def __init__(self, span: Span) -> None:
        self.span = span

    def convert(self, value: Any) -> Any:
        return self.span.convert(value)

    def pack(self, value: Any, call: Call) -> Any:
        return self.span.pack(value, call)

    def unpack(self, data: Any, call: Call) -> Any:
        return self.span.unpack((data.data, data.count), call)

    def zero(self) -> Any:
        return self.span.zero()
