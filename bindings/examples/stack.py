"""Three boxes fall onto each other. A callback hears their contacts, and one call reads all their poses."""

import sys

import numpy as np

from riposte import r3


def main() -> None:
    world = r3.World()
    world.insert_collider_without_parent(r3.ColliderDesc.halfspace((0, 1, 0)))
    box = r3.ColliderDesc.cuboid((0.5, 0.5, 0.5), active_events=r3.COLLISION_EVENTS)
    for level in range(3):
        body = r3.RigidBodyDesc.dynamic(position=r3.Pose((0, 0.75 + 1.25 * level, 0)))
        world.insert_rigid_body(body).insert_collider(box)

    touches = set()

    def note(read: r3.ReadContext, event: r3.CollisionEvent, contacts: list[r3.ContactPoint]) -> None:
        if event.started:
            touches.add((event.collider1.index, event.collider2.index))

    events = r3.EventCollector()
    events.set_callbacks(r3.EventCallbacks(collision_event=note))
    for _ in range(120):
        world.step(events=events)

    states = world.rigid_body_read_states(world.rigid_body_handles())
    heights = states.array["position"]["translation"][:, 1]
    print(f"Colliders that touched: {sorted(touches)}. Heights: {heights.round(2)}.")
    if touches != {(0, 1), (1, 2), (2, 3)} or not np.allclose(heights, [0.5, 1.5, 2.5], atol=0.005):
        sys.exit("They should have formed a stack.")


if __name__ == "__main__":
    main()
