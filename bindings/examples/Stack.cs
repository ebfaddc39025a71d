// Three boxes fall onto each other. A callback hears their contacts, and one call reads all their poses.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Riposte;
using static Riposte.Native;

static unsafe class Stack {
    const int Boxes = 3;

    static void Check() {
        if (r3LastStatus() != R3_OK)
            throw new InvalidOperationException(Marshal.PtrToStringAnsi((IntPtr)r3LastError()));
    }

    static int Main() {
        if (r3PodLayout().colliderDesc != (UIntPtr)sizeof(R3ColliderDesc) ||
            r2PodLayout().jointDesc != (UIntPtr)sizeof(R2JointDesc))
            throw new InvalidOperationException("Riposte.cs was made for another library.");
        IntPtr world = r3NewWorld();
        R3ColliderDesc ground = r3HalfspaceColliderDesc(new R3Vector { y = 1 });
        r3InsertColliderWithoutParent(world, &ground);

        R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
        R3ColliderDesc box = r3CuboidColliderDesc(new R3Vector { x = 0.5f, y = 0.5f, z = 0.5f });
        box.activeEvents = R3_COLLISION_EVENTS;
        R3RigidBodyHandle *bodies = stackalloc R3RigidBodyHandle[Boxes];
        for (int level = 0; level < Boxes; level++) {
            body.position.translation.y = 0.75f + 1.25f * level;
            bodies[level] = r3InsertRigidBody(world, &body);
            r3InsertCollider(bodies[level], &box);
            Check();
        }

        // No exception may leave a callback.
        var touches = new SortedSet<string>();
        R3CollisionEventCallback note = (data, read, collision, contacts, count) => {
            if (collision->started != 0)
                touches.Add($"{collision->collider1.index}-{collision->collider2.index}");
        };
        var callbacks =
            new R3EventCallbacks { collision_event = Marshal.GetFunctionPointerForDelegate(note) };
        IntPtr events = r3NewEventCollector();
        r3EventCollector_SetCallbacks(events, &callbacks);
        for (int step = 0; step < 120; step++) {
            r3Step(world, null, events);
            Check();
        }
        GC.KeepAlive(note);

        R3RigidBodyState *states = stackalloc R3RigidBodyState[Boxes];
        r3RigidBodyReadStates(world, bodies, (UIntPtr)Boxes, states, (UIntPtr)Boxes);
        Console.WriteLine($"Colliders that touched: {string.Join(", ", touches)}");
        bool isStack = touches.SetEquals(new[] { "0-1", "1-2", "2-3" });
        for (int level = 0; level < Boxes; level++) {
            Console.WriteLine($"Box {level} is at height {states[level].position.translation.y:F2}");
            isStack &= Math.Abs(states[level].position.translation.y - (level + 0.5)) < 0.005;
        }
        r3FreeEventCollector(events);
        r3FreeWorld(world);
        return isStack ? 0 : 1;
    }
}
