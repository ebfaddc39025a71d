/* Checkpoints and the state hash. */
#include "playground.h"
#include "snapshot_bytes.h"

#define STEPS 120

typedef Rx(Checkpoint) Checkpoint;

static uint64_t straight[STEPS + 1];

static void play_straight(void) {
    Trace trace;
    World *world = new_playground(&trace);
    for (int step = 0; step < STEPS; step++) {
        play(world, step, step + 1, &trace);
        straight[step + 1] = trace.hash;
    }
    check_eventful(&trace);
    rx(FreeWorld)(world);
}

/* The trace holds the state hashes, the handles issued, the pair ids and every kind of event. */
static void going_back_eight_steps_every_tenth_gives_the_straight_run(void) {
    Trace trace, traces[10];
    Checkpoint *ring[10];
    World *world = new_playground(&trace);
    for (int i = 0; i < 10; i++)
        ring[i] = rx(NewCheckpoint)();
    for (int step = 0; step < STEPS; step++) {
        int from = step % 10 == 9 ? step - 8 : step;
        if (from != step) {
            rx(RestoreCheckpoint)(world, ring[from % 10]);
            trace = traces[from % 10];
        }
        for (; from <= step; from++) {
            rx(SaveCheckpoint)(world, ring[from % 10]);
            traces[from % 10] = trace;
            play(world, from, from + 1, &trace);
            CHECK(trace.hash == straight[from + 1]);
        }
    }
    rx(FreeWorld)(world);
    for (int i = 0; i < 10; i++)
        rx(FreeCheckpoint)(ring[i]);
}

static void a_discarded_history_leaves_nothing_behind_at_any_save_point(void) {
    Trace trace;
    World *world = new_playground(&trace);
    Checkpoint *checkpoint = rx(NewCheckpoint)();
    for (int step = 0; step < STEPS; step++) {
        edit_playground(world, step, &trace);
        rx(SaveCheckpoint)(world, checkpoint);
        Trace saved = trace;
        Blob before = snapshot_of(world);

        rx(RemoveRigidBody)(body_in(world, (uint32_t)step % 14), 1);
        spawn(world, step + 1, &trace);
        rx(SetGravity)(world, vec(3, 0, 0));
        rx(SetTimeStep)(world, 0.02f);
        rx(ResetFiltering)(world);
        step_playground(world, &trace);

        trace = saved;
        rx(RestoreCheckpoint)(world, checkpoint);
        CHECK(trace.hash == saved.hash && has_bytes(world, before));
        free(before.data);
        step_playground(world, &trace);
        CHECK(trace.hash == straight[step + 1]);
    }
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(world);
}

static void handles_and_queries_are_those_of_the_saved_moment(void) {
    Resting scene = cube_on_floor();
    Checkpoint *early = rx(NewCheckpoint)(), *late = rx(NewCheckpoint)();
    rx(RigidBody_SetTags)(scene.body, 5);
    rx(SaveCheckpoint)(scene.world, early);
    rx(RemoveRigidBody)(scene.body, 1);
    Body newer = add_cube(scene.world, 7, 3);
    rx(SaveCheckpoint)(scene.world, late);
    rx(SetNumThreads)(scene.world, 2);

    rx(RestoreCheckpoint)(scene.world, early);
    CHECK(rx(RigidBody_Tags)(scene.body) == 5 && rx(NumThreads)(scene.world) == THREADS_GIVEN(2));
    CHECK_FAILS(place_of(newer), RX(INVALID_HANDLE), "no rigid body");
    Rx(RayHit) hit = rx(CastRay)(scene.world, NULL, vec(0, 5, 0), vec(0, -1, 0), 10, 1);
    CHECK(SAME_HANDLE(hit.collider, scene.cube));
    rx(RemoveRigidBody)(scene.body, 1);
    Body again = add_cube(scene.world, 1, 1);
    CHECK(SAME_HANDLE(again, newer));

    rx(RestoreCheckpoint)(scene.world, late);
    CHECK(place_of(newer).x == 7);
    rx(FreeCheckpoint)(early), rx(FreeCheckpoint)(late), rx(FreeWorld)(scene.world);
}

static void geometry_is_shared_until_it_is_edited(void) {
    World *world = rx(NewWorld)();
    Vector points[] = {vec(0.5, 0.5, 0.5), vec(1.5, 0.5, 0.5)};
    Rx(SharedShape) *voxels = rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){points, 2});
    Collider collider = add_parentless(world, 0, 0, desc_of(voxels));
    size_t identity = rx(Collider_ShapeIdentity)(collider);
    rx(FreeSharedShape)(voxels);
    Checkpoint *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);

    rx(Collider_SetVoxel)(collider, (Rx(VoxelKey)){.x = 1}, 0);
    CHECK_NEAR(rx(Collider_Volume)(collider), 1, 1e-5);
    rx(RestoreCheckpoint)(world, checkpoint);
    CHECK_NEAR(rx(Collider_Volume)(collider), 2, 1e-5);
    CHECK(rx(Collider_ShapeIdentity)(collider) == identity);
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL is_high(void *data, const Read *read, Collider collider) {
    (void)data;
    return rx(ReadCollider_Translation)(read, collider).y > 0;
}

static void an_observer_that_comes_back_is_frozen_until_it_has_callbacks(void) {
    Resting scene = cube_on_floor();
    Trace heard = {0}, stranger = {0};
    Rx(ObserverDesc) plain = rx(DefaultObserverDesc)(), called = plain, picky = plain;
    called.callback = observe, called.userData = &heard;
    picky.selector.options.predicate = is_high;
    Observer observers[] = {rx(InsertObserver)(scene.world, &called), rx(InsertObserver)(scene.world, &picky),
                            rx(InsertObserver)(scene.world, &plain)};
    Checkpoint *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(scene.world, checkpoint);
    for (int i = 2; i >= 0; i--)
        rx(RemoveObserver)(observers[i]);
    /* It takes the first one's slot, but must not pass for it. */
    called.userData = &stranger;
    CHECK(rx(InsertObserver)(scene.world, &called).index == observers[0].index);

    heard.observed = stranger.observed = 0;
    rx(RestoreCheckpoint)(scene.world, checkpoint);
    CHECK(rx(ObserverEvents)(scene.world, NULL, 0) == 3);
    add_cube(scene.world, 3, 1), add_cube(scene.world, 5, 1);
    rx(RemoveRigidBody)(scene.body, 1);
    CHECK(heard.observed == 0 && stranger.observed == 0);
    CHECK(rx(Observer_Colliders)(observers[0], NULL, 0) == 2);
    CHECK(rx(Observer_Colliders)(observers[1], NULL, 0) == 1);
    CHECK(rx(Observer_Colliders)(observers[2], NULL, 0) == 3);

    rx(Observer_SetCallbacks)(observers[0], observe, &heard, NULL, NULL);
    rx(Observer_SetCallbacks)(observers[1], NULL, NULL, is_high, NULL);
    CHECK(heard.observed == 3 && rx(Observer_Colliders)(observers[0], NULL, 0) == 3);
    CHECK(rx(Observer_Colliders)(observers[1], NULL, 0) == 2);
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(scene.world);
}

static void callbacks_installed_after_the_save_stay(void) {
    Resting scene = cube_on_floor();
    Trace trace = {0};
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    Observer observer = rx(InsertObserver)(scene.world, &desc);
    Checkpoint *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(scene.world, checkpoint);
    rx(Observer_SetCallbacks)(observer, observe, &trace, NULL, NULL);
    Rx(PairFiltering) filtering = {&trace, NULL, track_pair, lose_pair, NULL};
    rx(SetPairFiltering)(scene.world, &filtering);

    rx(RestoreCheckpoint)(scene.world, checkpoint);
    CHECK(trace.observed == 0);
    add_cube(scene.world, 0, 9);
    run(scene.world, 1);
    CHECK(trace.observed == 1 && trace.found == 1);

    /* With another predicate the members cannot stay, so the difference is reported. */
    rx(Observer_SetCallbacks)(observer, observe, &trace, is_high, NULL);
    trace.observed = 0;
    rx(RestoreCheckpoint)(scene.world, checkpoint);
    CHECK(trace.observed == 1 && rx(Observer_Colliders)(observer, NULL, 0) == 1);
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(scene.world);
}

static void RAPIER_CALL try_saving(void *checkpoint, World *world) {
    CHECK_FAILS(rx(SaveCheckpoint)(world, checkpoint), RX(WORLD_BUSY), "command");
    CHECK_FAILS(rx(RestoreCheckpoint)(world, checkpoint), RX(WORLD_BUSY), "command");
    CHECK_FAILS(rx(SerializeWorld)(world), RX(WORLD_BUSY), "command");
}

static void a_checkpoint_belongs_to_the_world_that_filled_it_last(void) {
    Resting a = cube_on_floor(), b = cube_on_floor();
    Checkpoint *checkpoint = rx(NewCheckpoint)();
    CHECK_FAILS(rx(RestoreCheckpoint)(a.world, checkpoint), RX(INVALID_ARGUMENT), "checkpoint is empty");
    rx(SaveCheckpoint)(a.world, checkpoint);
    CHECK_FAILS(rx(RestoreCheckpoint)(b.world, checkpoint), RX(INVALID_ARGUMENT), "another world");
    rx(Batch)(a.world, try_saving, checkpoint);
    rx(SaveCheckpoint)(b.world, checkpoint);
    rx(RestoreCheckpoint)(b.world, checkpoint);
    CHECK_FAILS(rx(RestoreCheckpoint)(a.world, checkpoint), RX(INVALID_ARGUMENT), "another world");
    rx(FreeWorld)(b.world);
    World *heir = rx(NewWorld)();
    CHECK_FAILS(rx(RestoreCheckpoint)(heir, checkpoint), RX(INVALID_ARGUMENT), "another world");

    CHECK_FAILS(rx(SaveCheckpoint)(heir, NULL), RX(NULL_POINTER), "checkpoint");
    CHECK_FAILS(rx(SaveCheckpoint)(b.world, checkpoint), RX(INVALID_HANDLE), "world");
    CHECK_FAILS(rx(StateHash)(NULL), RX(NULL_POINTER), "world");
    rx(FreeCheckpoint)(checkpoint), rx(FreeCheckpoint)(NULL);
    CHECK_FAILS(rx(RestoreCheckpoint)(heir, checkpoint), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeCheckpoint)(checkpoint), RX(INVALID_HANDLE), "freed");
    rx(FreeWorld)(a.world), rx(FreeWorld)(heir);
}

static uint64_t hash_after(int change) {
    Resting scene = cube_on_floor();
    switch (change) {
    case 1:
        rx(RigidBody_SetTranslation)(scene.body, vec(1e-30, 0.5, 0), 0);
        break;
    case 2:
        rx(RigidBody_SetRotation)(scene.body, rotation_z(1e-6), 0);
        break;
    case 3:
        rx(RigidBody_SetLinvel)(scene.body, vec(1e-30, 0, 0), 0);
        break;
    case 4:
        rx(RigidBody_SetAngvel)(scene.body, about_z(1e-30), 0);
        break;
    case 5:
        rx(RigidBody_Sleep)(scene.body);
        break;
    case 6:
        add_cube(scene.world, 0, 0.5), rx(RemoveRigidBody)(scene.body, 1);
        break;
    case 7:
        rx(RigidBody_SetTags)(scene.body, 1), rx(Collider_SetFriction)(scene.cube, 2);
        break;
    }
    uint64_t hash = rx(StateHash)(scene.world);
    rx(FreeWorld)(scene.world);
    return hash;
}

static void the_hash_is_of_slots_poses_velocities_and_sleep(void) {
    for (int a = 0; a < 7; a++)
        for (int b = 0; b < 7; b++)
            CHECK((hash_after(a) == hash_after(b)) == (a == b));
    CHECK(hash_after(7) == hash_after(0));
}

int main(void) {
    RUN(play_straight);
    RUN(going_back_eight_steps_every_tenth_gives_the_straight_run);
    RUN(a_discarded_history_leaves_nothing_behind_at_any_save_point);
    RUN(handles_and_queries_are_those_of_the_saved_moment);
    RUN(geometry_is_shared_until_it_is_edited);
    RUN(an_observer_that_comes_back_is_frozen_until_it_has_callbacks);
    RUN(callbacks_installed_after_the_save_stay);
    RUN(a_checkpoint_belongs_to_the_world_that_filled_it_last);
    RUN(the_hash_is_of_slots_poses_velocities_and_sleep);
}
