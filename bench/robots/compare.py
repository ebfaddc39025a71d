"""Compares every robot in some folders with MuJoCo. README.md gives the method."""

import copy
import sys
import warnings
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from engines import Array, Robot, models_in, reference, starting_data

import riposte

SECONDS = 0.5
SAMPLES = 5
# A body is followed at its origin, and this many metres along each of its axes.
ARM = 0.05
# In metres: what single precision leaves of a robot that does not move.
ROUNDING = 2e-5
FINE_STEPS = 10
FIXING_ARMATURE = 1e9
COUNTS = {
    "BODIES": "nbody",
    "JOINTS": "njnt",
    "TENDONS": "ntendon",
    "ACTUATORS": "nu",
    "SENSORS": "nsensor",
    "KEYFRAMES": "nkey",
}


def markers(origins: Array, rotations: Array) -> Array:
    axes = np.zeros((len(origins), 9))
    for matrix, rotation in zip(axes, rotations, strict=True):
        mujoco.mju_quat2Mat(matrix, rotation)
    arms = ARM * axes.reshape(-1, 3, 3).transpose(2, 0, 1)
    return np.concatenate([origins[None], origins + arms])


def distance(first: Array, second: Array) -> float:
    return float(np.linalg.norm(first - second, axis=-1).max())


def loads(model: Any, is_urdf: bool) -> Array:
    """Controls within their ranges. A URDF robot gets joint forces, in proportion to its inertias."""
    if is_urdf:
        return np.array(4 * np.sin(1.0 + np.arange(model.nv)) / model.dof_invweight0)
    low, high = np.where(model.actuator_ctrllimited[:, None], model.actuator_ctrlrange, [-1, 1]).T
    return np.array(low + (high - low) * (0.5 + 0.2 * np.sin(1.0 + np.arange(model.nu))))


def their_motion(model: Any, load: Array | None, is_urdf: bool, integrator: Any, parts: int) -> Array:
    steps = round(SECONDS / SAMPLES / model.opt.timestep) * parts
    model = copy.copy(model)
    # A soft constraint is at least two steps slow. That must not change with the step.
    for solref in (model.jnt_solref, model.eq_solref, model.dof_solref, model.tendon_solref_lim):
        solref[:, 0] = np.where(solref[:, 0] > 0, solref[:, 0].clip(2 * model.opt.timestep), solref[:, 0])
    model.opt.timestep /= parts
    model.opt.integrator = integrator
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT
    data = starting_data(model)
    for joint in np.flatnonzero(model.jnt_type == int(mujoco.mjtJoint.mjJNT_FREE)):
        root = slice(model.jnt_dofadr[joint], model.jnt_dofadr[joint] + 6)
        model.dof_armature[root], data.qvel[root] = FIXING_ARMATURE, 0
    mean_inertia = model.stat.meaninertia
    mujoco.mj_setConst(model, mujoco.MjData(model))
    model.stat.meaninertia = mean_inertia
    if load is None:
        model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_ACTUATION
    else:
        (data.qfrc_applied if is_urdf else data.ctrl)[:] = load
    path = []
    for _ in range(SAMPLES):
        mujoco.mj_step(model, data, steps)
        mujoco.mj_kinematics(model, data)
        path.append(markers(data.xpos[1:], data.xquat[1:]))
    return np.full_like(path, np.nan) if data.warning.number.any() else np.array(path)


def our_motion(path: Path, model: Any, load: Array | None) -> Array:
    robot = Robot(path, is_fixed=True, has_contacts=False)
    robot.start(starting_data(model), model.nkey > 0)
    if load is not None:
        robot.robot.set_forces(load) if robot.is_urdf else robot.control(load)
    samples = []
    for _ in range(SAMPLES):
        robot.step(round(SECONDS / SAMPLES / model.opt.timestep))
        samples.append(markers(*robot.frames()))
    robot.close()
    return np.array(samples)


def motion_error(path: Path, model: Any, load: Array | None) -> tuple[float, float] | None:
    """The error and its tolerance, or None if MuJoCo is unstable at the fine step."""
    kinds, is_urdf = mujoco.mjtIntegrator, path.suffix == ".urdf"
    fine = their_motion(model, load, is_urdf, kinds.mjINT_IMPLICIT, FINE_STEPS)
    if np.isnan(fine).any():
        return None
    integrators = {model.opt.integrator, int(kinds.mjINT_IMPLICITFAST), int(kinds.mjINT_IMPLICIT)}
    spreads = [distance(fine, their_motion(model, load, is_urdf, kind, 1)) for kind in integrators]
    start = starting_data(model)
    travel = distance(fine, markers(start.xpos[1:], start.xquat[1:]))
    tolerance = 2 * np.nanmax([0, *spreads]) + 0.02 * travel + ROUNDING
    return distance(fine, our_motion(path, model, load)), float(tolerance)


def static_faults(path: Path, model: Any) -> list[str]:
    robot, data = Robot(path, is_fixed=False, has_contacts=True), starting_data(model)
    faults = [what.lower() for what, name in COUNTS.items() if robot.count(what) != getattr(model, name)]
    if not faults:
        robot.start(data, model.nkey > 0)
        if not np.allclose(robot.masses(), model.body_mass[1:], 1e-3, 1e-9):
            faults.append("masses")
        if distance(markers(*robot.frames()), markers(data.xpos[1:], data.xquat[1:])) > ROUNDING:
            faults.append("poses")
    robot.close()
    return faults


def compare(path: Path, model: Any) -> tuple[list[str], str]:
    faults, cells = static_faults(path, model), []
    for name, load in {"driven": loads(model, path.suffix == ".urdf"), "passive": None}.items():
        if not faults or faults == ["driven"]:
            result = motion_error(path, model, load)
            cells.append(
                f"{name} " + (f"{1e3 * result[0]:.2f} of {1e3 * result[1]:.2f} mm" if result else "unstable")
            )
            faults += [name] if result and not result[0] <= result[1] else []
    return faults, ", ".join(cells)


def main() -> None:
    warnings.simplefilter("ignore")
    mujoco.set_mju_user_warning(lambda _: None)
    held = compared = skipped = 0
    for path in (path for folder in sys.argv[1:] for path in models_in(Path(folder))):
        try:
            model = reference(path)
        except (ValueError, SyntaxError, mujoco.FatalError):
            model = None
        if model is None or model.nv == 0:
            skipped += 1
            continue
        try:
            faults, figures = compare(path, model)
        except riposte.Error as error:
            faults, figures = ["load"], error.args[0]
        print(f"{'DIFFERS in ' + ', '.join(faults) if faults else 'holds'}: {path}: {figures}", flush=True)
        held, compared = held + (not faults), compared + 1
    print(f"{held} of {compared} hold. MuJoCo finds nothing that moves in {skipped} other files.")
    sys.exit(0 if 0 < held == compared else 1)


if __name__ == "__main__":
    main()
