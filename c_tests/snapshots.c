/* Worlds that come from snapshots, with their caches and without. */
#include "playground.h"
#include "snapshot_bytes.h"

#define STEPS 120

static void a_world_goes_on_bit_for_bit_from_every_save_point(void) {
    Trace trace, copy_trace;
    World *world = new_playground(&trace), *copy = new_playground(&copy_trace);
    for (int half_step = 0; half_step < 2 * STEPS; half_step++) {
        Blob blob = snapshot_of(copy);
        CHECK(has_bytes(world, blob));
        rx(FreeWorld)(copy);
        copy = world_of(blob);
        free(blob.data);
        connect_playground(copy, &copy_trace);
        if (half_step % 2 == 0)
            edit_playground(world, half_step / 2, &trace), edit_playground(copy, half_step / 2, &copy_trace);
        else
            step_playground(world, &trace), step_playground(copy, &copy_trace);
        CHECK(trace.hash == copy_trace.hash);
    }
    check_eventful(&trace);
    rx(FreeWorld)(world), rx(FreeWorld)(copy);
}

static void a_world_saved_in_mid_impact_does_not_drift_later(void) {
    Trace trace, copy_trace;
    World *world = new_playground(&trace);
    Body crate = body_in(world, FIRST_CRATE);
    int step = 0;
    for (; !in_contact(collider_of(body_in(world, PUSHER)), collider_of(crate)) || velocity_of(crate).x < 1;
         step++) {
        CHECK(step < STEPS);
        play(world, step, step + 1, &trace);
    }
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    free(blob.data);
    copy_trace = trace;
    connect_playground(copy, &copy_trace);
    rx(SetNumThreads)(copy, 3);
    for (; step < 200; step++) {
        play(world, step, step + 1, &trace), play(copy, step, step + 1, &copy_trace);
        CHECK(rx(StateHash)(world) == rx(StateHash)(copy) && trace.hash == copy_trace.hash);
    }
    blob = snapshot_of(world);
    CHECK(has_bytes(copy, blob));
    free(blob.data), rx(FreeWorld)(world), rx(FreeWorld)(copy);
}

static void without_caches_everything_is_there_and_events_balance(void) {
    Trace trace;
    World *world = new_playground(&trace);
    for (int step = 0; step < STEPS; step++) {
        edit_playground(world, step, &trace);
        if (step % 3 == 2) {
            Blob blob = snapshot_of(world);
            rx(FreeWorld)(world);
            world = world_without_caches(blob);
            Blob again = snapshot_of(world);
            const char *tags[] = {"SETT", "SHAP", "BODY", "COLL", "JOIN", "OBSV"};
            for (size_t i = 0; i < COUNT(tags); i++)
                CHECK(same_section(blob, again, tags[i]));
            rx(FreeWorld)(world_of(again));
            free(blob.data), free(again.data);
            connect_playground(world, &trace);
        }
        step_playground(world, &trace);
    }
    check_eventful(&trace);
    /* It jumped through a one-way platform while its caches came and went. */
    CHECK_NEAR(place_of(body_in(world, DIVER)).y, 2.7, 0.02);

    Body bodies[MOST];
    for (size_t count = rx(RigidBodyHandles)(world, bodies, MOST); count--;)
        rx(RemoveRigidBody)(bodies[count], 1);
    step_playground(world, &trace);
    CHECK(trace.starts == trace.stops && trace.last_pair == 0);
    rx(FreeWorld)(world);
}

static void without_caches_verdicts_and_sleep_stay(void) {
    Trace trace = {0};
    Rx(PairFiltering) filtering = {&trace, NULL, track_pair, lose_pair, NULL};
    World *world = rx(NewWorld)();
    rx(SetPairFiltering)(world, &filtering);
    Collider floor = add_floor(world);
    add_dynamic(world, 0, 0.5, noisy(unit_cube())), add_dynamic(world, 0, 1.5, noisy(unit_cube()));
    Body ghost = add_cube(world, 5, 0), top = body_in(world, 1);
    rx(RigidBody_SetGravityScale)(ghost, 0, 1);
    rx(Collider_SetFilterData)(floor, (Rx(FilterData)){1, 0, 0, 0});
    rx(Collider_SetFilterData)(collider_of(ghost), (Rx(FilterData)){1, 0, 0, 0});
    for (int step = 0; step < 60; step++)
        step_playground(world, &trace);
    CHECK(rx(RigidBody_IsSleeping)(top) && trace.found == 3 && trace.starts == 2);

    Blob blob = snapshot_of(world);
    rx(FreeWorld)(world);
    /* Cutting the caches off does as well as another revision. */
    blob.count = caches_offset(blob);
    mend(blob);
    world = ghost.world = top.world = world_of(blob);
    rx(SetPairFiltering)(world, &filtering);
    rx(RigidBody_WakeUp)(ghost, 1);
    for (int step = 0; step < 10; step++)
        step_playground(world, &trace);
    CHECK(rx(RigidBody_IsSleeping)(top) && place_of(ghost).y == 0);
    CHECK(trace.found == 3 && trace.lost == 0 && trace.starts == 2 && trace.stops == 0);
    rx(SetPairStatus)(world, trace.last_pair, RX(PAIR_NOTIFY), 31);
    rx(FreeWorld)(world);

    /* The stack falls even if its floor goes before the first step. */
    world = floor.world = top.world = world_of(blob);
    rx(SetPairFiltering)(world, &filtering);
    rx(RemoveCollider)(floor, 1);
    for (int step = 0; step < 30; step++)
        step_playground(world, &trace);
    CHECK_NEAR(place_of(top).y, 1.5 - GRAVITY / 8, 0.05);
    CHECK(trace.lost >= 1 && trace.stops >= 1);
    free(blob.data), rx(FreeWorld)(world);
}

static void observers_with_callbacks_are_frozen_and_threads_are_not_saved(void) {
    Trace trace;
    World *world = new_playground(&trace);
    rx(SetNumThreads)(world, 2);
    play(world, 0, 8, &trace);
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    CHECK(rx(NumThreads)(copy) == 0);
    Trace before = trace;
    remove_spawned(copy, 0), spawn(copy, 1, &before), spawn(copy, 2, &before);
    size_t near = rx(Observer_RigidBodies)(observer_in(copy, QUEUED), NULL, 0);
    add_cube(copy, -3, 2);
    run(copy, 1);
    CHECK(trace.observed == before.observed && trace.found == before.found);
    CHECK(rx(Observer_RigidBodies)(observer_in(copy, QUEUED), NULL, 0) == near + 1);
    CHECK(rx(Observer_Colliders)(observer_in(copy, CALLED), NULL, 0) == 2);
    connect_playground(copy, &trace);
    CHECK(trace.observed == before.observed + 3);
    CHECK(rx(Observer_Colliders)(observer_in(copy, CALLED), NULL, 0) == 3);
    free(blob.data), rx(FreeWorld)(world), rx(FreeWorld)(copy);
}

static void a_shared_shape_is_written_once_and_stays_shared(void) {
    Vector points[100];
    for (int i = 0; i < 100; i++)
        points[i] = vec(i, i % 2, 0);
    Rx(SharedShape) *line = rx(PolylineSharedShape)((Rx(VectorView)){points, 100}, (Rx(EdgeView)){NULL, 0});
    World *world = rx(NewWorld)();
    Collider a = add_parentless(world, 0, 0, desc_of(line));
    Blob one = snapshot_of(world);
    Collider b = add_parentless(world, 0, 5, desc_of(line));
    Blob two = snapshot_of(world);
    CHECK(same_section(one, two, "SHAP"));
    a.world = b.world = world_of(two);
    CHECK(rx(Collider_ShapeIdentity)(a) == rx(Collider_ShapeIdentity)(b));
    free(one.data), free(two.data), rx(FreeSharedShape)(line), rx(FreeWorld)(world), rx(FreeWorld)(a.world);
}

static void a_missing_section_means_none(void) {
    World *world = rx(NewWorld)();
    Blob blob = snapshot_of(world), bare = blob_of(blob.data, SECTIONS);
    CHECK(section_offset(blob, "SETT") && !section_offset(blob, "BODY") && !section_offset(blob, "PAIR"));
    put_number(bare, LOGICAL_LENGTH, 8, 0);
    mend(bare);
    World *copy = world_of(bare);
    CHECK(has_bytes(copy, blob));
    free(blob.data), free(bare.data), rx(FreeWorld)(world), rx(FreeWorld)(copy);
}

static void a_world_that_has_overflowed_can_be_read_back(void) {
    Resting scene = cube_on_floor();
    Rx(JointDesc) joint = hinge(2);
    rx(InsertImpulseJoint)(scene.body, add_cube(scene.world, 2, 0.5), &joint);
    rx(RigidBody_SetGravityScale)(scene.body, (Real)(sizeof(Real) == 4 ? 3e38 : 1e308), 1);
    run(scene.world, 1);
    size_t quarantined = rx(QuarantinedRigidBodies)(scene.world, NULL, 0);
    Blob blob = snapshot_of(scene.world);
    World *copy = world_of(blob);
    CHECK(quarantined > 0 && rx(QuarantinedRigidBodies)(copy, NULL, 0) == quarantined);
    CHECK(has_bytes(copy, blob));
    free(blob.data), rx(FreeWorld)(scene.world), rx(FreeWorld)(copy);
}

static void bytes_outlive_their_world_and_are_freed_once(void) {
    World *world = rx(NewWorld)();
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    rx(FreeWorld)(world);
    CHECK(memcmp(rx(Bytes_Data)(bytes).data, "RIPOSNAP", 8) == 0);
    rx(FreeBytes)(bytes), rx(FreeBytes)(NULL);
    CHECK_FAILS(rx(Bytes_Data)(bytes), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeBytes)(bytes), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(SerializeWorld)(world), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(DeserializeWorld)(NULL, 40), RX(NULL_POINTER), "data");
}

int main(void) {
    RUN(a_world_goes_on_bit_for_bit_from_every_save_point);
    RUN(a_world_saved_in_mid_impact_does_not_drift_later);
    RUN(without_caches_everything_is_there_and_events_balance);
    RUN(without_caches_verdicts_and_sleep_stay);
    RUN(observers_with_callbacks_are_frozen_and_threads_are_not_saved);
    RUN(a_shared_shape_is_written_once_and_stays_shared);
    RUN(a_missing_section_means_none);
    RUN(a_world_that_has_overflowed_can_be_read_back);
    RUN(bytes_outlive_their_world_and_are_freed_once);
}
