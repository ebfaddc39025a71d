/* A character walks up a flight of stairs and pushes a crate along the landing. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

int main(void) {
    R3World *world = r3NewWorld();
    for (int stair = 0; stair < 5; stair++) {
        R3ColliderDesc slab = r3CuboidColliderDesc(r3Vector(10, 0.125, 2));
        slab.position.translation = r3Vector(9 + stair * 0.75, stair * 0.25 - 0.125, 0);
        r3InsertColliderWithoutParent(world, &slab);
    }
    R3RigidBodyDesc desc = r3DynamicRigidBodyDesc();
    desc.position.translation = r3Vector(5, 1.5, 0);
    R3RigidBodyHandle crate = r3InsertRigidBody(world, &desc);
    R3ColliderDesc collider = r3CuboidColliderDesc(r3Vector(0.75, 0.5, 0.75));
    r3InsertCollider(crate, &collider);

    desc = r3KinematicPositionBasedRigidBodyDesc();
    desc.position.translation = r3Vector(-0.75, 1, 0);
    R3RigidBodyHandle body = r3InsertRigidBody(world, &desc);
    collider = r3CapsuleYColliderDesc(0.625, 0.25);
    R3SharedShape *shape = r3Collider_CloneShape(r3InsertCollider(body, &collider));

    R3KinematicCharacterController *controller = r3NewKinematicCharacterController();
    R3CharacterLength step_height = {0.375, 0}, step_width = {0.25, 0};
    r3KinematicCharacterController_SetAutostep(controller, 1, step_height, step_width, 0);
    R3QueryOptions options = r3DefaultQueryOptions();
    options.filter.flags = R3_QUERY_EXCLUDE_SENSORS;
    options.filter.exclude_rigid_body = body;

    R3Recorder *page = r3NewRecorder("character.html", "A character on stairs");
    R3Real dt = r3TimeStep(world);
    R3Vector velocity = r3Vector(2, 0, 0);
    for (int step = 1; step <= 240; step++) {
        velocity.y += r3Gravity(world).y * dt;
        R3Pose pose = r3RigidBody_Position(body);
        R3CharacterMovement moved = r3KinematicCharacterController_MoveShape(
            world, &options, controller, dt, shape, pose, r3VectorScale(velocity, dt));
        if (moved.grounded && !moved.is_sliding_down_slope)
            velocity.y = 0;
        r3KinematicCharacterController_SolveCharacterCollisionImpulses(controller, shape, dt, 70, &options);
        r3RigidBody_SetNextKinematicTranslation(body, r3VectorAdd(pose.translation, moved.translation));
        r3Step(world, NULL, NULL);
        r3Recorder_Label(page, r3VectorAdd(pose.translation, r3Vector(0, 1, 0)),
                         moved.grounded ? "grounded" : "in the air");
        r3Recorder_Frame(page, world, step * dt);

        if (step % 30 == 0) {
            R3Vector place = r3RigidBody_Translation(body);
            printf("%.1f s: at (%.2f, %.2f), crate at %.2f\n", step * dt, place.x, place.y,
                   r3RigidBody_Translation(crate).x);
        }
    }

    r3FreeKinematicCharacterController(controller);
    r3FreeSharedShape(shape);
    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
