"""One robot file in Riposte and in MuJoCo."""

import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

import riposte

Array = NDArray[np.float64]
ffi, lib = riposte.load()
REAL = np.dtype(f"f{ffi.sizeof('R3Real')}")


def models_in(path: Path) -> Iterator[Path]:
    """A file; the files that a folder's models.txt lists; or else every model below the folder."""
    if path.is_file():
        yield path
    elif (path / "models.txt").exists():
        yield from (path / line for line in (path / "models.txt").read_text().split())
    else:
        yield from sorted(file for file in path.rglob("*") if file.suffix in (".xml", ".urdf"))


def checked(result: Any) -> Any:
    riposte.check()
    return result


def reference(path: Path) -> Any:
    """MuJoCo's model, with every body of the file."""
    if path.suffix != ".urdf":
        spec = mujoco.MjSpec.from_file(str(path))
        spec.compiler.fusestatic = False
        return spec.compile()
    root = ET.fromstring(path.read_bytes().strip(b"\0 \t\r\n"))
    root[:] = [element for element in root if element.tag in ("link", "joint")]
    # MuJoCo finds no packages and reads no DAE. It also takes a link called "world" for its own.
    for link in root.findall("link"):
        link[:] = link.findall("inertial")
    for element in root.iter():
        element.attrib |= {key: "world_" for key in ("name", "link") if element.get(key) == "world"}
    rules = {"fusestatic": "false", "boundmass": "1e-12", "boundinertia": "1e-9", "balanceinertia": "true"}
    ET.SubElement(ET.SubElement(root, "mujoco"), "compiler", rules)
    return mujoco.MjModel.from_xml_string(ET.tostring(root, encoding="unicode"))


class Robot:
    """A robot alone in a world of Riposte's, on multibody joints."""

    def __init__(self, path: Path, *, is_fixed: bool, has_contacts: bool) -> None:
        self.is_urdf = path.suffix == ".urdf"
        self.format = "Urdf" if self.is_urdf else "Mjcf"
        options = getattr(lib, f"r3Default{self.format}LoaderOptions")()
        options.makeRootsFixed = is_fixed or self.is_urdf
        options.createCollidersFromCollisionShapes = has_contacts
        options.rigidBodyBlueprint.canSleep = False
        if self.is_urdf:
            options.squeezeEmptyFixedLinks = False
        else:
            options.skipPlaneGeoms = False
        self.loaded = self.call("r3{}RobotFromFile", bytes(path), ffi.addressof(options))
        self.model = self.call("r3{}Robot_Model", self.loaded)
        self.world = lib.r3NewWorld()
        lib.r3SetGravity(self.world, (0, 0, -9.81) if self.is_urdf else lib.r3MjcfRobot_Gravity(self.loaded))
        lib.r3SetTimeStep(self.world, lib.r3RobotModel_TimeStep(self.model))
        lib.r3SetNumSolverIterations(self.world, 1)
        self.handles = self.call("r3{}Robot_InsertUsingMultibodyJoints", self.world, self.loaded, 0)
        self.robot = self.call("r3{}RobotHandles_Robot", self.handles)

    def call(self, pattern: str, *arguments: Any) -> Any:
        return checked(getattr(lib, pattern.format(self.format))(*arguments))

    def close(self) -> None:
        self.call("r3Free{}RobotHandles", self.handles)
        self.call("r3Free{}Robot", self.loaded)
        lib.r3FreeWorld(self.world)

    def count(self, what: str) -> int:
        return int(lib.r3RobotModel_Count(self.model, getattr(lib, f"R3_ROBOT_{what}")))

    def bodies(self) -> list[Any]:
        return [lib.r3Robot_Body(self.robot, index) for index in range(1, self.count("BODIES"))]

    def masses(self) -> Array:
        return np.array([lib.r3RigidBody_Mass(body) for body in self.bodies()])

    def frames(self) -> tuple[Array, Array]:
        """Each body's origin, and its rotation as w, x, y and z."""
        poses = [lib.r3RigidBody_Position(body) for body in self.bodies()]
        origins = [[getattr(pose.translation, axis) for axis in "xyz"] for pose in poses]
        return np.array(origins), np.array(
            [[getattr(pose.rotation, axis) for axis in "wxyz"] for pose in poses]
        )

    def read(self, what: str) -> Array:
        function = getattr(lib, f"r3Robot_{what}")
        values = np.zeros(function(self.robot, ffi.NULL, 0), REAL)
        checked(function(self.robot, ffi.from_buffer("R3Real[]", values), len(values)))
        return values.astype(np.float64)

    def write(self, what: str, values: Array) -> None:
        checked(getattr(lib, f"r3Robot_Set{what}")(self.robot, list(values), len(values)))

    def start(self, data: Any, has_keyframe: bool) -> None:
        """Takes the first keyframe, or else MuJoCo's positions."""
        if has_keyframe:
            checked(lib.r3MjcfRobotHandles_ApplyKeyframe(self.handles, self.loaded, 0))
        else:
            self.write("Positions", data.qpos)

    def control(self, controls: Array) -> None:
        if not self.is_urdf:
            checked(
                lib.r3MjcfRobotHandles_ApplyControlsScaled(self.handles, list(controls), len(controls), 1)
            )

    def step(self, count: int) -> None:
        checked(lib.r3StepWorlds([(self.world,)], 1, count))


def starting_data(model: Any) -> Any:
    """At the first keyframe. Without one, hinges and slides start a little off their zeros."""
    data = mujoco.MjData(model)
    if model.nkey:
        mujoco.mj_resetDataKeyframe(model, data, 0)
    elif not model.neq:
        for index in np.flatnonzero(model.jnt_type >= int(mujoco.mjtJoint.mjJNT_SLIDE)):
            is_hinge = model.jnt_type[index] == int(mujoco.mjtJoint.mjJNT_HINGE)
            value = data.qpos[model.jnt_qposadr[index]] + (0.2 if is_hinge else 0.02) * np.cos(index)
            low, high = model.jnt_range[index] if model.jnt_limited[index] else (-1e9, 1e9)
            data.qpos[model.jnt_qposadr[index]] = np.clip(value, low, high)
    mujoco.mj_kinematics(model, data)
    return data
