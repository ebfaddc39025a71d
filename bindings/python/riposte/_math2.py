"""Vectors, rotations and poses in 2D. They are tuples, so they never change, and NumPy takes them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ._engine import ffi, lib
from ._values import real, reals

VectorLike = Sequence[float] | NDArray[Any]


class Vector(NamedTuple):
    """A point or a direction. Any two numbers serve where one is wanted."""

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def of(value: VectorLike) -> "Vector":
        """From any two numbers."""
        return value if isinstance(value, Vector) else Vector(*reals(value, 2))

    def __add__(self, other: VectorLike) -> "Vector":  # type: ignore[override]
        other = Vector.of(other)
        return Vector(self.x + other.x, self.y + other.y)

    def __radd__(self, other: VectorLike) -> "Vector":
        return self + other

    def __sub__(self, other: VectorLike) -> "Vector":
        return self + -Vector.of(other)

    def __rsub__(self, other: VectorLike) -> "Vector":
        return -self + other

    def __mul__(self, scale: float) -> "Vector":  # type: ignore[override]
        return Vector(self.x * scale, self.y * scale)

    def __rmul__(self, scale: float) -> "Vector":  # type: ignore[override]
        return self * scale

    def __truediv__(self, divisor: float) -> "Vector":
        return Vector(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vector":
        return self * -1

    def dot(self, other: VectorLike) -> float:
        """The scalar product."""
        other = Vector.of(other)
        return self.x * other.x + self.y * other.y

    def length(self) -> float:
        """The Euclidean length."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> "Vector":
        """Scaled to unit length. The zero vector stays zero."""
        return self / (self.length() or 1)


class Rotation(NamedTuple):
    """By `angle` radians, counter-clockwise. A number serves where one is wanted."""

    angle: float = 0.0

    @staticmethod
    def of(value: "RotationLike") -> "Rotation":
        """From a rotation or an angle."""
        return value if isinstance(value, Rotation) else Rotation(real(value))

    def __mul__(self, other: "Rotation") -> "Rotation":  # type: ignore[override]
        """`other`, and then this."""
        return Rotation(self.angle + other.angle)

    def inverse(self) -> "Rotation":
        """The rotation that undoes this one."""
        return Rotation(-self.angle)

    def transform_vector(self, vector: VectorLike) -> Vector:
        """The vector, turned."""
        x, y = Vector.of(vector)
        # The library's own, which give the same bits on every machine.
        sine, cosine = lib.py_r2Sin(ffi.NULL, self.angle), lib.py_r2Cos(ffi.NULL, self.angle)
        return Vector(cosine * x - sine * y, sine * x + cosine * y)


RotationLike = Rotation | float


class Parts(NamedTuple):
    translation: Vector
    rotation: Rotation


class Pose(Parts):
    """The rotation, and then the translation."""

    __slots__ = ()

    def __new__(cls, translation: VectorLike = (0, 0), rotation: RotationLike = 0) -> "Pose":
        return super().__new__(cls, Vector.of(translation), Rotation.of(rotation))

    def __mul__(self, other: "Pose") -> "Pose":  # type: ignore[override]
        """`other`, and then this."""
        return Pose(self.transform_point(other.translation), self.rotation * other.rotation)

    def inverse(self) -> "Pose":
        """The pose that undoes this one."""
        back = self.rotation.inverse()
        return Pose(back.transform_vector(-self.translation), back)

    def transform_point(self, point: VectorLike) -> Vector:
        """Takes a point from the pose's own frame to the outer one."""
        return self.rotation.transform_vector(point) + self.translation


Vector.__module__ = Rotation.__module__ = Pose.__module__ = "riposte.r2"
