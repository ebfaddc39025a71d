"""A robot arm draws a circle, steered through its Jacobian and its equations of motion.

Usage: arm.py [PAGE]. It records the run in PAGE, such as arm.html.
"""

import sys
from pathlib import Path

import numpy as np

from riposte import r3

TIP = (0.35, 0, 0)
STIFFNESS, DAMPING = 900, 60


def circle(time: float) -> r3.Vector:
    return r3.Vector(0.5, 0.15 * np.cos(2 * time), 0.35 + 0.15 * np.sin(2 * time))


def draw(recorder: r3.Recorder) -> float:
    """How far the tip strays from the circle, once it has got there."""
    # The file has Z up, and the recorder's page has Y up.
    upright = r3.Pose(rotation=r3.Rotation.from_axis_angle((1, 0, 0), -np.pi / 2))
    loaded = r3.MjcfRobot.from_file(Path(__file__).with_name("arm.xml"), r3.MjcfLoaderOptions(shift=upright))
    world = r3.World()
    world.set_time_step(loaded.model().time_step())
    handles = loaded.insert_using_multibody_joints(world, r3.MULTIBODY_DISABLE_SELF_CONTACTS)
    robot, forearm = handles.robot(), loaded.model().find(r3.ROBOT_BODIES, "forearm")
    robot.set_positions([0, -0.8, 1.6])

    errors = []
    for tick in range(2000):
        time = tick * world.time_step()
        goal = upright.transform_point(circle(time))
        goal_velocity = (upright.transform_point(circle(time + 0.001)) - goal) / 0.001
        error = goal - robot.body(forearm).position().transform_point(TIP)
        jacobian = robot.jacobian(forearm, TIP)[:3]
        pull = error * STIFFNESS + (goal_velocity - jacobian @ robot.velocities()) * DAMPING
        handles.apply_controls_scaled(robot.inverse_dynamics(np.linalg.solve(jacobian, pull)))
        world.step()
        errors.append(error.length())
        if tick % 10 == 0:
            recorder.point(goal, 0xE0353F)
            recorder.frame(world, time)
    return max(errors[500:])


if __name__ == "__main__":
    with r3.Recorder(sys.argv[1] if len(sys.argv) > 1 else None, "An arm draws a circle") as page:
        worst = draw(page)
    print(f"The tip stays within {1000 * worst:.1f} mm of its goal.")
    if worst > 0.005:
        sys.exit("That is too far.")
