/* A filter shader in the manner of PhysX. Debris ignores debris, and each crate's pair with a trapdoor is
 * tracked, so that the game can open the door for one crate alone. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

/* word0 says what a collider is, word1 what it ignores, and word2 is a crate's number. */
enum { TRAPDOOR = 1, CRATE = 2, DEBRIS = 4 };

static uint32_t RAPIER_CALL shader(void *game, const R3FilterObject *a, const R3FilterObject *b,
                                   uint32_t *actions) {
    (void)game, (void)actions;
    if ((a->data.word0 & b->data.word1) || (b->data.word0 & a->data.word1))
        return R3_PAIR_KILL;
    return (a->data.word0 | b->data.word0) == (TRAPDOOR | CRATE) ? R3_PAIR_CALLBACK : R3_PAIR_DEFAULT;
}

static uint32_t RAPIER_CALL found(void *game, const R3ReadContext *read, uint64_t pair,
                                  const R3FilterObject *a, const R3FilterObject *b, uint32_t *actions) {
    (void)read, (void)actions;
    uint32_t crate = a->data.word2 | b->data.word2;
    ((uint64_t *)game)[crate] = pair;
    printf("crate %u is at the trapdoor\n", (unsigned)crate);
    return R3_PAIR_NOTIFY;
}

static void RAPIER_CALL lost(void *game, const R3ReadContext *read, uint64_t pair, const R3FilterObject *a,
                             const R3FilterObject *b, R3Bool removed) {
    (void)read, (void)pair, (void)removed;
    uint32_t crate = a->data.word2 | b->data.word2;
    ((uint64_t *)game)[crate] = 0;
    printf("crate %u has left it\n", (unsigned)crate);
}

static R3RigidBodyHandle drop(R3World *world, R3Vector place, R3FilterData data) {
    R3RigidBodyDesc desc = r3DynamicRigidBodyDesc();
    desc.position.translation = place;
    R3RigidBodyHandle body = r3InsertRigidBody(world, &desc);
    R3ColliderDesc cube = r3CuboidColliderDesc(r3Vector(0.5, 0.5, 0.5));
    r3Collider_SetFilterData(r3InsertCollider(body, &cube), data);
    return body;
}

int main(void) {
    R3World *world = r3NewWorld();
    uint64_t pair_of_crate[2] = {0, 0};
    R3PairFiltering filtering = {pair_of_crate, shader, found, lost, NULL};
    r3SetPairFiltering(world, &filtering);

    R3ColliderDesc door = r3CuboidColliderDesc(r3Vector(5, 0.25, 5));
    door.position.translation.y = -0.25;
    r3Collider_SetFilterData(r3InsertColliderWithoutParent(world, &door), (R3FilterData){TRAPDOOR, 0, 0, 0});
    R3RigidBodyHandle kept = drop(world, r3Vector(-3, 1, 0), (R3FilterData){CRATE, 0, 0, 0});
    R3RigidBodyHandle dropped = drop(world, r3Vector(3, 2, 0), (R3FilterData){CRATE, 0, 1, 0});
    drop(world, r3Vector(0, 1, 0), (R3FilterData){DEBRIS, DEBRIS, 0, 0});
    R3RigidBodyHandle upper = drop(world, r3Vector(0, 3, 0), (R3FilterData){DEBRIS, DEBRIS, 0, 0});

    R3Recorder *page = r3NewRecorder("filter_shader.html", "A filter shader");
    for (int step = 0; step < 180; step++) {
        if (step == 120)
            r3SetPairStatus(world, pair_of_crate[1], R3_PAIR_SUPPRESS | R3_PAIR_NOTIFY, 0);
        r3Step(world, NULL, NULL);
        r3Recorder_Label(page, r3RigidBody_Translation(kept), "crate 0");
        r3Recorder_Label(page, r3RigidBody_Translation(upper), "debris");
        r3Recorder_Caption(page, step < 120 ? "Debris ignores debris." : "The trapdoor is open for crate 1.");
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    printf("heights: crate 0 %.1f, crate 1 %.1f, the upper piece of debris %.1f\n",
           r3RigidBody_Translation(kept).y, r3RigidBody_Translation(dropped).y,
           r3RigidBody_Translation(upper).y);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
