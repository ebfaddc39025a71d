"""Three boxes fall onto each other. A callback hears their contacts, and one call reads all their poses."""

import sys
from typing import Any

import riposte

ffi, lib = riposte.load()
BOXES = 3


def main() -> None:
    world = ffi.gc(lib.r3NewWorld(), lib.r3FreeWorld)
    ground = lib.r3HalfspaceColliderDesc((0, 1, 0))
    lib.r3InsertColliderWithoutParent(world, ffi.addressof(ground))

    body, box = lib.r3DynamicRigidBodyDesc(), lib.r3CuboidColliderDesc((0.5, 0.5, 0.5))
    box.activeEvents = lib.R3_COLLISION_EVENTS
    bodies = ffi.new("R3RigidBodyHandle[]", BOXES)
    for level in range(BOXES):
        body.position.translation.y = 0.75 + 1.25 * level
        bodies[level] = lib.r3InsertRigidBody(world, ffi.addressof(body))
        lib.r3InsertCollider(bodies[level], ffi.addressof(box))
        riposte.check()

    touches = set()

    def note(user_data: Any, read: Any, event: Any, contacts: Any, count: int) -> None:
        if event.started:
            touches.add((event.collider1.index, event.collider2.index))

    # The callback must stay alive for as long as the collector may call it.
    callback = ffi.callback("R3CollisionEventCallback", note)
    events = ffi.gc(lib.r3NewEventCollector(), lib.r3FreeEventCollector)
    lib.r3EventCollector_SetCallbacks(events, ffi.new("R3EventCallbacks *", {"collision_event": callback}))
    for _ in range(120):
        lib.r3Step(world, ffi.NULL, events)
        riposte.check()

    states = ffi.new("R3RigidBodyState[]", BOXES)
    lib.r3RigidBodyReadStates(world, bodies, BOXES, states, BOXES)
    heights = [round(state.position.translation.y, 2) for state in states]
    print(f"Colliders that touched: {sorted(touches)}. Heights: {heights}.")
    if touches != {(0, 1), (1, 2), (2, 3)} or heights != [0.5, 1.5, 2.5]:
        sys.exit("They should have formed a stack.")


if __name__ == "__main__":
    main()
