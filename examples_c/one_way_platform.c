/* In 2D: a player jumps up through a ledge and lands on top of it. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

enum { LEDGE = 1 };

static void RAPIER_CALL solid_from_above(void *user_data, const R2ReadContext *read,
                                         R2ColliderHandle collider1, R2ColliderHandle collider2,
                                         R2ContactModificationContext *context) {
    (void)user_data;
    (void)collider2;
    /* The direction is in collider 1's frame and points out of it: up from the ledge, down from the player.
     */
    R2Real up = r2ReadCollider_UserData(read, collider1).low == LEDGE ? 1 : -1;
    r2ContactModificationContext_UpdateAsOnewayPlatform(context, r2Vector(0, up), 0.25);
}

int main(void) {
    R2World *world = r2NewWorld();

    R2ColliderDesc ledge = r2CuboidColliderDesc(r2Vector(2, 0.125));
    ledge.position.translation.y = 2;
    ledge.userData.low = LEDGE;
    /* Without this flag the hook is not called, and the ledge is solid all round. */
    ledge.activeHooks = R2_MODIFY_SOLVER_CONTACTS;
    r2InsertColliderWithoutParent(world, &ledge);

    R2RigidBodyDesc body = r2DynamicRigidBodyDesc();
    body.linvel.y = 8;
    body.lockedAxes = R2_LOCK_ROTATION_Z;
    R2RigidBodyHandle player = r2InsertRigidBody(world, &body);
    R2ColliderDesc capsule = r2CapsuleYColliderDesc(0.25, 0.25);
    r2InsertCollider(player, &capsule);

    R2PhysicsHooks hooks = {0};
    hooks.modify_solver_contacts_context = solid_from_above;
    R2Recorder *page = r2NewRecorder("one_way_platform.html", "A one-way platform");
    for (int step = 1; step <= 120; step++) {
        r2Step(world, &hooks, NULL);
        r2Recorder_Frame(page, world, step * r2TimeStep(world));
        if (step % 10 == 0)
            printf("%.2f s: feet at %.3f\n", step * r2TimeStep(world),
                   r2RigidBody_Translation(player).y - 0.5);
    }
    printf("The top of the ledge is at 2.125.\n");

    r2FreeRecorder(page);
    r2FreeWorld(world);
    return 0;
}
