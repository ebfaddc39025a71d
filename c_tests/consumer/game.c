/* Sets no macro, and drops a ball in 2D and in 3D. With the wrong precision neither would come to rest. */
#include <math.h>
#include <riposte.h>

static double height_in_2d(void) {
    R2World *world = r2NewWorld();
    r2SetNumThreads(world, 2);
    R2ColliderDesc ground = r2CuboidColliderDesc(r2Vector(10, 1)), shape = r2BallColliderDesc(0.5);
    r2InsertColliderWithoutParent(world, &ground);
    R2RigidBodyDesc body = r2DynamicRigidBodyDesc();
    body.position.translation.y = 3;
    R2RigidBodyHandle ball = r2InsertRigidBody(world, &body);
    r2InsertCollider(ball, &shape);
    for (int step = 0; step < 120; step++)
        r2Step(world, NULL, NULL);
    double height = r2RigidBody_Translation(ball).y;
    r2FreeWorld(world);
    return height;
}

static double height_in_3d(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(10, 1, 10)), shape = r3BallColliderDesc(0.5);
    r3InsertColliderWithoutParent(world, &ground);
    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 3;
    R3RigidBodyHandle ball = r3InsertRigidBody(world, &body);
    r3InsertCollider(ball, &shape);
    for (int step = 0; step < 120; step++)
        r3Step(world, NULL, NULL);
    double height = r3RigidBody_Translation(ball).y;
    r3FreeWorld(world);
    return height;
}

int main(void) {
    return fabs(height_in_2d() - 1.5) < 0.01 && fabs(height_in_3d() - 1.5) < 0.01 ? 0 : 1;
}
