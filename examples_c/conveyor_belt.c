/* A belt that stands still drags a parcel up to its surface speed. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

typedef struct Belt {
    R3ColliderHandle collider;
    R3Vector velocity;
} Belt;

static void RAPIER_CALL drag(void *user_data, const R3ReadContext *read, R3ColliderHandle collider1,
                             R3ColliderHandle collider2, R3ContactModificationContext *context) {
    (void)read;
    (void)collider2;
    const Belt *belt = user_data;
    /* Friction aims at this velocity of collider 2 against collider 1, so the sign follows the pair's order.
     */
    R3Real sign = collider1.index == belt->collider.index ? 1 : -1;
    r3ContactModificationContext_SetTangentVelocity(context, r3VectorScale(belt->velocity, sign));
}

int main(void) {
    R3World *world = r3NewWorld();

    R3ColliderDesc surface = r3CuboidColliderDesc(r3Vector(10, 0.25, 1));
    surface.activeHooks = R3_MODIFY_SOLVER_CONTACTS;
    Belt belt = {r3InsertColliderWithoutParent(world, &surface), r3Vector(3, 0, 0)};

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 0.75;
    R3RigidBodyHandle parcel = r3InsertRigidBody(world, &body);
    R3ColliderDesc box = r3CuboidColliderDesc(r3Vector(0.5, 0.5, 0.5));
    r3InsertCollider(parcel, &box);

    R3PhysicsHooks hooks = {0};
    hooks.user_data = &belt;
    hooks.modify_solver_contacts_context = drag;
    R3Recorder *page = r3NewRecorder("conveyor_belt.html", "A conveyor belt");
    for (int step = 1; step <= 60; step++) {
        r3Step(world, &hooks, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
        if (step % 10 == 0)
            printf("%.2f s: %.2f m/s\n", step * r3TimeStep(world), r3RigidBody_Linvel(parcel).x);
    }

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
