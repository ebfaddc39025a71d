/* A kinematic platform follows a path and carries a crate along. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

int main(void) {
    R3World *world = r3NewWorld();

    R3RigidBodyDesc kinematic = r3KinematicPositionBasedRigidBodyDesc();
    R3RigidBodyHandle platform = r3InsertRigidBody(world, &kinematic);
    R3ColliderDesc deck = r3CuboidColliderDesc(r3Vector(2, 0.25, 2));
    r3InsertCollider(platform, &deck);

    R3RigidBodyDesc dynamic = r3DynamicRigidBodyDesc();
    dynamic.position.translation.y = 0.75;
    R3RigidBodyHandle crate = r3InsertRigidBody(world, &dynamic);
    R3ColliderDesc box = r3CuboidColliderDesc(r3Vector(0.5, 0.5, 0.5));
    r3InsertCollider(crate, &box);

    R3Recorder *page = r3NewRecorder("moving_platform.html", "A moving platform");
    for (int step = 1; step <= 360; step++) {
        /* A target gives the platform a velocity, which friction passes on to the crate.
         * r3RigidBody_SetTranslation would teleport it and leave the crate behind. */
        R3Real swing = 1 - r3Cos(step * r3TimeStep(world));
        r3RigidBody_SetNextKinematicTranslation(platform, r3Vector(3 * swing, swing, 0));
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));

        if (step % 60 == 0) {
            R3Vector below = r3RigidBody_Translation(platform), above = r3RigidBody_Translation(crate);
            printf("platform (%.2f, %.2f), crate (%.2f, %.2f)\n", below.x, below.y, above.x, above.y);
        }
    }

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
