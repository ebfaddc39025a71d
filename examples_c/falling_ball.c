/* The smallest simulation: a ball drops onto the ground, bounces, and falls asleep. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

int main(void) {
    R3World *world = r3NewWorld();

    /* A collider without a body never moves. */
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(10, 0.5, 10));
    ground.position.translation.y = -0.5;
    r3InsertColliderWithoutParent(world, &ground);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 5;
    R3RigidBodyHandle ball = r3InsertRigidBody(world, &body);
    R3ColliderDesc shape = r3BallColliderDesc(0.5);
    shape.restitution = 0.75;
    r3InsertCollider(ball, &shape);

    R3Recorder *page = r3NewRecorder("falling_ball.html", "A falling ball");
    for (int step = 0; step < 600 && !r3RigidBody_IsSleeping(ball); step++) {
        if (step % 15 == 0)
            printf("%.2f s: height %.3f\n", step * r3TimeStep(world), r3RigidBody_Translation(ball).y);
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    printf("It rests at height %.3f.\n", r3RigidBody_Translation(ball).y);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
