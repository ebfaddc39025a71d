"""One robot file in Riposte and in MuJoCo."""

import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from riposte import r3

Array = NDArray[np.float64]


def models_in(path: Path) -> Iterator[Path]:
    """A file; the files that a folder's models.txt lists; or else every model below the folder."""
    if path.is_file():
        yield path
    elif (path / "models.txt").exists():
        yield from (path / line for line in (path / "models.txt").read_text().split())
    else:
        yield from sorted(file for file in path.rglob("*") if file.suffix in (".xml", ".urdf"))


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
        self.world = r3.World()
        self.world.set_num_solver_iterations(1)
        options = r3.UrdfLoaderOptions() if self.is_urdf else r3.MjcfLoaderOptions()
        options.make_roots_fixed = is_fixed or self.is_urdf
        options.create_colliders_from_collision_shapes = has_contacts
        options.rigid_body_blueprint.can_sleep = False
        if isinstance(options, r3.UrdfLoaderOptions):
            options.squeeze_empty_fixed_links = False
            urdf = r3.UrdfRobot.from_file(path, options)
            self.model = urdf.model()
            self.world.set_gravity((0, 0, -9.81))
            self.world.set_time_step(self.model.time_step())
            self.robot = urdf.insert_using_multibody_joints(self.world).robot()
        else:
            options.skip_plane_geoms = False
            self.mjcf = r3.MjcfRobot.from_file(path, options)
            self.model = self.mjcf.model()
            self.world.set_gravity(self.mjcf.gravity())
            self.world.set_time_step(self.model.time_step())
            self.handles = self.mjcf.insert_using_multibody_joints(self.world)
            self.robot = self.handles.robot()

    def close(self) -> None:
        self.world.close()

    def count(self, what: str) -> int:
        return self.model.count(getattr(r3, f"ROBOT_{what}"))

    def bodies(self) -> list[r3.RigidBody]:
        return [self.robot.body(index) for index in range(1, self.count("BODIES"))]

    def masses(self) -> Array:
        return np.array([body.mass() for body in self.bodies()])

    def frames(self) -> tuple[Array, Array]:
        """Each body's origin, and its rotation as w, x, y and z."""
        poses = self.world.rigid_body_read_states(self.bodies()).array["position"]
        return poses["translation"].astype(float), np.roll(poses["rotation"], 1, axis=1).astype(float)

    def start(self, data: Any, has_keyframe: bool) -> None:
        """Takes the first keyframe, or else MuJoCo's positions."""
        if has_keyframe:
            self.handles.apply_keyframe(self.mjcf, 0)
        else:
            self.robot.set_positions(data.qpos)

    def control(self, controls: Array) -> None:
        if not self.is_urdf:
            self.handles.apply_controls_scaled(controls)

    def step(self, count: int) -> None:
        r3.step_worlds([self.world], count)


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
