from pathlib import Path

from riposte import r3

ARM = Path(__file__).parents[2] / "examples" / "arm.xml"
DOWN = (0, -1, 0)


def balls(count=1, **fields):
    """A world with a floor, and a row of balls that rest on it."""
    world = r3.World()
    world.insert_collider_without_parent(r3.ColliderDesc.halfspace((0, 1, 0)))
    bodies = [world.insert_rigid_body(r3.RigidBodyDesc(r3.Pose((2 * x, 0.5, 0)))) for x in range(count)]
    for body in bodies:
        body.insert_collider(r3.ColliderDesc.ball(0.5, **fields))
    return world, bodies


def fail(*arguments):
    raise KeyError("from the callback")
