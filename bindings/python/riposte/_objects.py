"""Worlds and the other objects that the library owns, and handles into a world."""

from collections.abc import Hashable
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ._calls import Call, Codec
from ._engine import address, ffi, lib
from ._errors import InvalidHandleError, name_of, wrong_type

NO_INDEX = 0xFFFFFFFF
Self = TypeVar("Self", bound="Owned")
W = TypeVar("W", bound="BaseWorld")
H = TypeVar("H", bound="Handle[Any]")


class Object:
    """Each call holds `_pointer` and `_needs` while it runs, so nothing is freed under it."""

    _c_name: ClassVar[str]
    _pointer: Any = None
    _needs: object = None
    _address = 0

    def __init__(self) -> None:
        raise TypeError(f"{name_of(type(self))} has no constructor: other functions return one")

    def _adopt(self, pointer: Any, needs: object) -> None:
        self._pointer, self._needs, self._address = pointer, needs, address(pointer)

    def _keep(self, slot: Hashable, binding: object) -> object:
        """Holds callbacks for the library, and returns those that it held before."""
        kept = self.__dict__.setdefault("_kept", {})
        before = kept.pop(slot, None)
        if binding is not None:
            kept[slot] = binding
        return before

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"{name_of(type(self))} cannot be pickled or copied")


class Owned(Object):
    @classmethod
    def _free(cls, pointer: Any, lib: Any = lib, null: Any = ffi.NULL) -> Any:
        """The defaults outlast this module's names when the interpreter ends."""
        return getattr(lib, f"py_r{cls._c_name[1]}Free{cls._c_name[2:]}")(null, pointer)

    def _adopt(self, pointer: Any, needs: object) -> None:
        super()._adopt(ffi.gc(pointer, self._free), needs)

    def close(self) -> None:
        """Frees it without waiting for its last reference to go. A call that is using it ends first."""
        self._pointer = self._needs = None

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Saved(Owned):
    """It has `serialize` and `deserialize`, through which it is pickled and copied."""

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return type(self).deserialize, (self.serialize(),)


class BaseWorld(Saved):
    _living: ClassVar[WeakValueDictionary[tuple[str, int], Any]] = WeakValueDictionary()
    # A world's pointer is a number that is never used again, so this one stays harmless after the world ends.
    _number: Any = ffi.NULL

    def _adopt(self, pointer: Any, needs: object) -> None:
        super()._adopt(pointer, needs)
        self._number = ffi.cast("void *", self._address)
        self._living[self._c_name, self._address] = self

    @classmethod
    def _at(cls: type[W], number: int) -> W:
        """A closed world stands in for one that is gone."""
        world: W | None = cls._living.get((cls._c_name, number))
        if world is None:
            world = object.__new__(cls)
            world._address, world._number = number, ffi.cast("void *", number)
        return world


class Handle(Generic[W]):
    __slots__ = ("_generation", "_index", "_world")
    _world_type: ClassVar[Any]

    def __init__(self) -> None:
        """The handle that names nothing. It is false, and every other is true."""
        self._world: W = self._world_type._at(0)
        self._index = self._generation = NO_INDEX

    @classmethod
    def _make(cls: type[H], world: Any, index: int, generation: int) -> H:
        handle = object.__new__(cls)
        handle._world, handle._index, handle._generation = world, index, generation
        return handle

    @property
    def world(self) -> W:
        """Its world, which it keeps alive."""
        return self._world

    @property
    def index(self) -> int:
        """Its slot. Slots count from 0 and are reused."""
        return self._index

    @property
    def generation(self) -> int:
        """Tells the objects that have had this slot apart."""
        return self._generation

    def in_world(self: H, world: W) -> H:
        """The same object in a past world, or in one that was made from a snapshot."""
        if not isinstance(world, self._world_type):
            raise wrong_type(name_of(self._world_type), world)
        return self._make(world, self._index, self._generation) if self else self

    def _keep(self, slot: str, binding: object) -> object:
        return self._world._keep((self._index, self._generation, slot), binding)

    def _key(self) -> tuple[object, ...]:
        return type(self), self._world._address, self._index, self._generation

    def __bool__(self) -> bool:
        return self._index != NO_INDEX

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __lt__(self: H, other: H) -> bool:
        return self._key() < other._key() if type(other) is type(self) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return (self._make, (self._world, self._index, self._generation)) if self else (type(self), ())

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"<{name} {self._index}, generation {self._generation}>" if self else f"{name}()"


class HandleCodec(Codec):
    def __init__(self, kind: type[Handle[Any]], world: type[BaseWorld]) -> None:
        self.kind, self.world = kind, world
        kind._world_type = world

    def convert(self, value: Any) -> Handle[Any]:
        if isinstance(value, self.kind):
            return value
        if value is None:
            return self.kind()
        raise wrong_type(name_of(self.kind), value)

    def pack(self, value: Any, call: Call) -> tuple[Any, int, int]:
        handle = self.convert(value)
        world = handle._world
        call.objects.append(world)
        call.held.append(world._pointer)
        return world._number, handle._index, handle._generation

    def unpack(self, data: Any, call: Call) -> Handle[Any]:
        if not data.world or data.index == NO_INDEX:
            return self.kind()
        return self.kind._make(self.world._at(address(data.world)), data.index, data.generation)

    def zero(self) -> Handle[Any]:
        return self.kind()

    def layout(self) -> np.dtype[Any]:
        return np.dtype([("world", np.uintp), ("index", np.uint32), ("generation", np.uint32)])


class Given(Codec):
    """An object that Python passes to the library, and may get back in a description or a callback."""

    def __init__(self, kind: type[Object], *, is_optional: bool = False) -> None:
        self.kind, self.is_optional = kind, is_optional

    def convert(self, value: Any) -> Any:
        if not isinstance(value, self.kind) and not (value is None and self.is_optional):
            raise wrong_type(name_of(self.kind), value)
        return value

    def pack(self, value: Any, call: Call) -> Any:
        if self.convert(value) is None:
            return ffi.NULL
        needs, pointer = value._needs, value._pointer
        if pointer is None:
            reason = "is closed" if isinstance(value, Owned) else "lasts only until its callback returns"
            raise InvalidHandleError(f"this {name_of(self.kind)} {reason}")
        call.objects.append(value)
        call.held.append((pointer, needs))
        return pointer

    def unpack(self, data: Any, call: Call) -> Any:
        if not data:
            return None
        number = address(data)
        if issubclass(self.kind, BaseWorld):
            return self.kind._at(number)
        return next(each for each in call.objects if isinstance(each, self.kind) and each._address == number)


class Entry(Given):
    """A struct whose one field is an object."""

    def pack(self, value: Any, call: Call) -> Any:
        return (super().pack(value, call),)


class Made(Codec):
    """A result that is the caller's. It keeps the worlds that it was made from, if it refers to them."""

    def __init__(self, kind: type[Owned], *, needs_worlds: bool) -> None:
        self.kind, self.needs_worlds = kind, needs_worlds

    def unpack(self, data: Any, call: Call) -> Any:
        if not data:
            return None
        made = object.__new__(self.kind) if call.target is None else call.target
        made._adopt(
            data, [each for each in call.objects if self.needs_worlds and isinstance(each, BaseWorld)]
        )
        return made


class Lent(Codec):
    """A result that is part of an argument, whose memory it holds even if that is closed."""

    def __init__(self, kind: type[Object]) -> None:
        self.kind = kind

    def unpack(self, data: Any, call: Call) -> Any:
        lent = object.__new__(self.kind)
        lent._adopt(data, tuple(call.held))
        return lent


class Context(Codec):
    """What a callback is given for as long as it runs."""

    def __init__(self, kind: type[Object]) -> None:
        self.kind = kind

    def unpack(self, data: Any, call: Call) -> Any:
        context = object.__new__(self.kind)
        context._adopt(data, None)
        return context


class Bytes(Codec):
    """The library's bytes, as Python's."""

    def __init__(self, dimension: int) -> None:
        self.prefix = f"py_r{dimension}"

    def unpack(self, data: Any, call: Call) -> bytes:
        try:
            view = getattr(lib, self.prefix + "Bytes_Data")(ffi.NULL, data)
            return bytes(ffi.buffer(view.data, view.count))
        finally:
            getattr(lib, self.prefix + "FreeBytes")(ffi.NULL, data)
