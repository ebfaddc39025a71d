// Balls rain onto a floor of triangles. Spans carry the mesh in, and the poses and the rays' hits out.
using System;
using System.Linq;
using System.Numerics;
using Riposte;
using static Riposte.Native;

static unsafe class Rain {
    static int Main() {
        CheckLibrary();
        IntPtr world = r3NewWorld();
        R3Vector[] corners = { new(-9, 0, -9), new(-9, 0, 9), new(9, 0, 9), new(9, 0, -9) };
        R3Triangle[] triangles = { new() { a = 0, b = 1, c = 2 }, new() { a = 0, b = 2, c = 3 } };
        IntPtr mesh = r3TrimeshSharedShape(corners, triangles);
        Check3D();
        R3ColliderDesc floor = r3DefaultColliderDesc();
        floor.shape.kind = R3_SHAPE_DESC_SHARED;
        floor.shape.sharedShape = mesh;
        r3InsertColliderWithoutParent(world, &floor);
        Check3D();
        r3FreeSharedShape(mesh);

        R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
        R3ColliderDesc ball = r3BallColliderDesc(0.5f);
        var balls = new R3RigidBodyHandle[8];
        for (int index = 0; index < balls.Length; index++) {
            R3Rotation turn = r3RotationFromAxisAngle(Vector3.UnitY, 2 * R3_PI * index / balls.Length);
            body.position.translation = turn * new R3Vector(4, 2, 1);
            balls[index] = r3InsertRigidBody(world, &body);
            r3InsertCollider(balls[index], &ball);
            Check3D();
        }
        for (int step = 0; step < 120; step++) {
            r3Step(world, null, IntPtr.Zero);
            Check3D();
        }

        var states = new R3RigidBodyState[balls.Length];
        r3RigidBodyReadStates(world, balls, states);
        var rays = new R3Ray[balls.Length];
        R3Vector up = Vector3.UnitY;
        for (int index = 0; index < balls.Length; index++) {
            R3Vector centre = states[index].position.translation;
            Console.WriteLine($"Ball {index} rests at {(Vector3)centre:F2}");
            rays[index] = new R3Ray { origin = centre + 3 * up, direction = -up, maxToi = 10 };
        }
        var hits = new R3OptionalRayHit[rays.Length];
        r3CastRays(world, null, rays, hits);
        Check3D();
        r3FreeWorld(world);
        bool allRest = states.All(state => Math.Abs(state.position.translation.y - 0.5) < 0.01);
        return allRest && hits.All(each => Math.Abs(each.hit.time_of_impact - 2.5) < 0.01) ? 0 : 1;
    }
}
