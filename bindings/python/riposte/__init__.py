"""Riposte, a physics engine. `riposte.r3` is the one in three dimensions, and `riposte.r2` the one in two.

from riposte import r3

world = r3.World()
ball = world.insert_rigid_body(r3.RigidBodyDesc.dynamic())
ball.insert_collider(r3.ColliderDesc.ball(0.5))
world.step()
"""

from ._arrays import Records
from ._callbacks import Cell
from ._errors import (
    Error,
    InvalidArgumentError,
    InvalidHandleError,
    NotFoundError,
    NullPointerError,
    OutOfMemoryError,
    PanicError,
    UnsupportedError,
    WorldBusyError,
)

__all__ = [
    "Cell",
    "Error",
    "InvalidArgumentError",
    "InvalidHandleError",
    "NotFoundError",
    "NullPointerError",
    "OutOfMemoryError",
    "PanicError",
    "Records",
    "UnsupportedError",
    "WorldBusyError",
]
