"""Vectors, rotations and poses in 3D. They are tuples, so they never change, and NumPy takes them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ._engine import ffi, lib
from ._values import reals

VectorLike = Sequence[float] | NDArray[Any]
RotationLike = VectorLike


class Vector(NamedTuple):
    """A point or a direction. Any three numbers serve where one is wanted."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @staticmethod
    def of(value: VectorLike) -> "Vector":
        """From any three numbers."""
        return value if isinstance(value, Vector) else Vector(*reals(value, 3))

    def __add__(self, other: VectorLike) -> "Vector":  # type: ignore[override]
        other = Vector.of(other)
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __radd__(self, other: VectorLike) -> "Vector":
        return self + other

    def __sub__(self, other: VectorLike) -> "Vector":
        return self + -Vector.of(other)

    def __rsub__(self, other: VectorLike) -> "Vector":
        return -self + other

    def __mul__(self, scale: float) -> "Vector":  # type: ignore[override]
        return Vector(self.x * scale, self.y * scale, self.z * scale)

    def __rmul__(self, scale: float) -> "Vector":  # type: ignore[override]
        return self * scale

    def __truediv__(self, divisor: float) -> "Vector":
        return Vector(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vector":
        return self * -1

    def dot(self, other: VectorLike) -> float:
        """The scalar product."""
        other = Vector.of(other)
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: VectorLike) -> "Vector":
        """The right-handed vector product."""
        x, y, z = Vector.of(other)
        return Vector(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def length(self) -> float:
        """The Euclidean length."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> "Vector":
        """Scaled to unit length. The zero vector stays zero."""
        return self / (self.length() or 1)


class Rotation(NamedTuple):
    """A unit quaternion. Any four numbers in this order serve where one is wanted."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @staticmethod
    def of(value: RotationLike) -> "Rotation":
        """From x, y, z and w."""
        return value if isinstance(value, Rotation) else Rotation(*reals(value, 4))

    @staticmethod
    def from_axis_angle(axis: VectorLike, angle: float) -> "Rotation":
        """By `angle` radians about an axis of any length. A zero axis gives no rotation."""
        unit = Vector.of(axis).normalized()
        half = angle / 2 if any(unit) else 0
        # The library's own, which give the same bits on every machine.
        sine: float = lib.py_r3Sin(ffi.NULL, half)
        return Rotation(*(unit * sine), lib.py_r3Cos(ffi.NULL, half))

    def __mul__(self, other: "Rotation") -> "Rotation":  # type: ignore[override]
        """`other`, and then this."""
        a, b = Vector(self.x, self.y, self.z), Vector(other.x, other.y, other.z)
        return Rotation(*(b * self.w + a * other.w + a.cross(b)), self.w * other.w - a.dot(b))

    def inverse(self) -> "Rotation":
        """The rotation that undoes this one."""
        return Rotation(-self.x, -self.y, -self.z, self.w)

    def transform_vector(self, vector: VectorLike) -> Vector:
        """The vector, turned."""
        part = Vector(self.x, self.y, self.z)
        swing = part.cross(vector) * 2
        return swing * self.w + part.cross(swing) + vector


class Parts(NamedTuple):
    translation: Vector
    rotation: Rotation


class Pose(Parts):
    """The rotation, and then the translation."""

    __slots__ = ()

    def __new__(cls, translation: VectorLike = (0, 0, 0), rotation: RotationLike = (0, 0, 0, 1)) -> "Pose":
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


Vector.__module__ = Rotation.__module__ = Pose.__module__ = "riposte.r3"
