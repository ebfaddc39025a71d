/* Handles and opaque pointers that are stale, foreign or were never valid. */
#include "boundary.h"

static void a_reused_slot_does_not_revive_a_stale_handle(void) {
    World *world = rx(NewWorld)();
    Body old = new_body(world);
    rx(RemoveRigidBody)(old, 1);
    Body next = new_body(world);
    CHECK(next.index == old.index && next.generation != old.generation);
    CHECK(!rx(RigidBody_Contains)(old) && rx(RigidBody_Contains)(next));
    CHECK_FAILS(rx(RigidBody_Mass)(old), RX(INVALID_HANDLE), "names no rigid body");
    CHECK_FAILS(rx(RemoveRigidBody)(old, 1), RX(INVALID_HANDLE), "names no rigid body");
    rx(FreeWorld)(world);
}

static void zeroed_invalid_and_foreign_handles_are_told_apart(void) {
    World *world = rx(NewWorld)(), *other = rx(NewWorld)();
    Body zeroed = {NULL, 0, 0}, invalid = RX(INVALID_RIGID_BODY_HANDLE);
    Rx(ColliderDesc) desc = rx(DefaultColliderDesc)();
    CHECK_FAILS(rx(RigidBody_Mass)(zeroed), RX(INVALID_HANDLE), "null world");
    CHECK_FAILS(rx(RigidBody_Mass)(invalid), RX(NULL_POINTER), "invalid handle");
    CHECK_FAILS(rx(InsertCollider)(invalid, &desc), RX(INVALID_HANDLE), "parent");
    CHECK_FAILS(rx(TryContactPair)(new_ball(world), new_ball(other)), RX(INVALID_HANDLE),
                "collider2 belongs to another world");
    rx(FreeWorld)(world);
    rx(FreeWorld)(other);
}

static void a_freed_world_stays_dead_however_many_follow_it(void) {
    static World *later[3000];
    World *world = rx(NewWorld)();
    Body body = new_body(world);
    rx(FreeWorld)(world);
    for (size_t i = 0; i < COUNT(later); i++) {
        later[i] = rx(NewWorld)();
        rx(SetTimeStep)(later[i], (Real)(i + 1));
        new_body(later[i]);
    }
    CHECK_FAILS(rx(Step)(world, NULL, NULL), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(RigidBody_Mass)(body), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeWorld)(world), RX(INVALID_HANDLE), "freed");
    for (size_t i = 0; i < COUNT(later); i++) {
        CHECK(rx(TimeStep)(later[i]) == (Real)(i + 1));
        rx(FreeWorld)(later[i]);
    }
}

static void a_pointer_of_another_kind_is_refused(void) {
    R2World *flat = r2NewWorld();
    R3World *deep = r3NewWorld();
    World *other_dimension = DIM == 2 ? (World *)deep : (World *)flat;
    Rx(EventCollector) *events = rx(NewEventCollector)();
    CHECK_FAILS(rx(TimeStep)(other_dimension), RX(INVALID_HANDLE), "refers to no");
    CHECK_FAILS(rx(TimeStep)((World *)events), RX(INVALID_HANDLE), "refers to no");
    CHECK_FAILS(rx(TimeStep)((World *)&flat), RX(INVALID_HANDLE), "world");
    rx(FreeEventCollector)(events);
    r2FreeWorld(flat);
    r3FreeWorld(deep);
}

static void freed_shapes_and_collectors_are_noticed(void) {
    World *world = rx(NewWorld)();
    Collider ball = new_ball(world);
    Rx(SharedShape) *shape = rx(Collider_CloneShape)(ball);
    Rx(EventCollector) *events = rx(NewEventCollector)();
    rx(FreeSharedShape)(shape);
    rx(FreeEventCollector)(events);
    CHECK_FAILS(rx(Collider_SetShape)(ball, shape), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeSharedShape)(shape), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(Step)(world, NULL, events), RX(INVALID_HANDLE), "freed");
    CHECK(rx(Collider_Volume)(ball) > 0);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_reused_slot_does_not_revive_a_stale_handle);
    RUN(zeroed_invalid_and_foreign_handles_are_told_apart);
    RUN(a_freed_world_stays_dead_however_many_follow_it);
    RUN(a_pointer_of_another_kind_is_refused);
    RUN(freed_shapes_and_collectors_are_noticed);
    return 0;
}
