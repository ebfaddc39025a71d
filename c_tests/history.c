/* Queries against a world's past ticks. */
#include "past_answers.h"
#include "playground.h"
#include "snapshot_bytes.h"

enum { STEPS = 100, LENGTH_KEPT = 12 };

static uint64_t answers[STEPS + 1];

static uint64_t ask(World *world, int ticks_ago) {
    Body anchor = body_in(world, PUSHER);
    return ticks_ago < 0 ? answers_of(world, vec(4, 1, 0), 8, anchor)
                         : past_answers_of(world, ticks_ago, vec(4, 1, 0), 8, anchor);
}

static void check_the_past(World *world, int tick) {
    uint64_t hash = rx(StateHash)(world);
    for (int ago = 0; ago <= (int)rx(HistoryDepth)(world); ago++)
        CHECK(ask(world, ago) == answers[tick - ago]);
    CHECK(rx(StateHash)(world) == hash);
}

/* Bodies spawn, sleep, wake and go, and slots are reused. The past is asked after steps and after edits. */
static void every_kept_tick_answers_as_the_world_did_then(void) {
    Trace trace, plain;
    World *world = new_playground(&trace), *without = new_playground(&plain);
    rx(SetHistoryLength)(world, LENGTH_KEPT);
    answers[0] = ask(world, -1);
    for (int step = 0; step < STEPS; step++) {
        World *both[] = {world, without};
        for (int i = 0; i < 2; i++) {
            edit_playground(both[i], step, i ? &plain : &trace);
            rx(RigidBody_SetTags)(body_in(both[i], SLEEPER), step / 5 % 2 * 2);
            if (step % 8 == 0)
                rx(RigidBody_SetEnabled)(body_in(both[i], DIVER), step / 8 % 2);
        }
        if (step % 3 == 0)
            check_the_past(world, step);
        step_playground(world, &trace), step_playground(without, &plain);
        answers[step + 1] = ask(world, -1);
        CHECK(rx(HistoryDepth)(world) == (step < LENGTH_KEPT ? (size_t)step + 1 : LENGTH_KEPT));
        if (step % 4 == 0)
            check_the_past(world, step + 1);
    }
    CHECK(trace.hash == plain.hash && answers[STEPS] != answers[STEPS - 1]);
    rx(SetHistoryLength)(world, 3);
    CHECK(rx(HistoryLength)(world) == 3 && rx(HistoryDepth)(world) == 3);
    check_the_past(world, STEPS);
    rx(FreeWorld)(world), rx(FreeWorld)(without);
}

static void a_restore_takes_the_history_back_with_it(void) {
    Trace trace, saved;
    World *world = new_playground(&trace);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SetHistoryLength)(world, LENGTH_KEPT);
    answers[0] = ask(world, -1);
    for (int step = 0; step < STEPS; step++) {
        edit_playground(world, step, &trace);
        if (step % 7 == 6) {
            rx(SaveCheckpoint)(world, checkpoint), saved = trace;
            rx(SetGravity)(world, vec(5, 0, 0));
            spawn(world, step + 1, &trace), remove_spawned(world, step);
            run(world, 4);
            World *discarded = rx(NewPastWorld)(world, 1);
            rx(RestoreCheckpoint)(world, checkpoint), trace = saved;
            CHECK_FAILS(rx(ColliderCount)(discarded), RX(INVALID_HANDLE), "no longer keeps");
            rx(FreeWorld)(discarded);
            CHECK(rx(HistoryDepth)(world) == (step < LENGTH_KEPT ? (size_t)step : LENGTH_KEPT - 4));
            check_the_past(world, step);
        }
        step_playground(world, &trace);
        answers[step + 1] = ask(world, -1);
    }
    check_the_past(world, STEPS);
    run(world, LENGTH_KEPT);
    rx(RestoreCheckpoint)(world, checkpoint);
    CHECK(rx(HistoryLength)(world) == LENGTH_KEPT && rx(HistoryDepth)(world) == 0 &&
          ask(world, 0) == ask(world, -1));
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(world);
}

/* The ball is 2 m from the pivot and turns a radian a step, so its arc leaves the boxes of both ends. */
static void between_two_ticks_a_body_is_on_its_arc(void) {
    World *world = weightless_world();
    BodyDesc desc = rx(KinematicPositionBasedRigidBodyDesc)();
    ColliderDesc tip = rx(BallColliderDesc)(0.05f);
    tip.position = at(2, 0, 0), tip.density = 0;
    Body arm = add_body(world, desc, ZERO, rx(BallColliderDesc)(0.5));
    Collider ball = rx(InsertCollider)(arm, &tip);
    rx(SetHistoryLength)(world, 10);
    for (int step = 1; step <= 10; step++) {
        rx(RigidBody_SetNextKinematicPosition)(arm, (Pose){vec(0.5 * step, 0, 0), rotation_z(step)});
        run(world, 1);
    }
    for (double time = 0; time <= 10; time += 0.25) {
        World *past = rx(NewPastWorld)(world, (Real)(10 - time));
        Vector place = vec(0.5 * time + 2 * cos(time), 2 * sin(time), 0);
        Collider found;
        CHECK(rx(IntersectPoint)(past, NULL, place, &found, 1) == 1 && SAME_HANDLE(found, ball));
        found.world = past;
        CHECK_VECTOR_NEAR(rx(Collider_Translation)(found), place, 1e-4);
        CHECK_VECTOR_NEAR(place_of((Body){past, arm.index, arm.generation}), vec(0.5 * time, 0, 0), 1e-4);
        rx(FreeWorld)(past);
    }
    rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL free_the_past(void *past, const Rx(ReadContext) * read, Collider collider) {
    rx(FreeWorld)(past);
    return rx(ReadCollider_Translation)(read, collider).x == -10;
}

static void a_removed_collider_is_hit_where_it_was_and_shifts_with_the_origin(void) {
    World *world = weightless_world();
    Collider wall = add_parentless(world, 0, 0, unit_cube());
    rx(SetHistoryLength)(world, 5);
    run(world, 2);
    rx(RemoveCollider)(wall, 1);
    Collider heir = add_parentless(world, 0, -3, unit_cube());
    CHECK(heir.index == wall.index);
    run(world, 2);
    rx(ShiftOrigin)(world, vec(10, 0, 0));
    double ago[] = {1, 1.5, 2, 4}, distances[] = {7.5, 4.5, 4.5, 4.5};
    for (int i = 0; i < 4; i++) {
        World *past = rx(NewPastWorld)(world, (Real)ago[i]);
        Rx(QueryOptions) options = rx(DefaultQueryOptions)();
        options.predicate = free_the_past, options.userData = past;
        Rx(RayHit) hit = rx(CastRay)(past, &options, vec(-10, 5, 0), vec(0, -1, 0), 99, 1);
        CHECK(SAME_HANDLE(hit.collider, (i ? wall : heir)) && hit.time_of_impact == distances[i]);
    }
    rx(FreeWorld)(world);
}

static void a_past_world_stays_at_its_moment_and_can_only_be_asked(void) {
    World *world = rx(NewWorld)();
    Body cube = add_cube(world, 0, 0);
    CHECK_FAILS(rx(NewPastWorld)(world, 0), RX(INVALID_ARGUMENT), "keeps no history");
    CHECK_FAILS(rx(SetHistoryLength)(world, 65537), RX(INVALID_ARGUMENT), "ticks");
    rx(SetHistoryLength)(world, 4);
    CHECK_FAILS(rx(NewPastWorld)(world, 0.5), RX(INVALID_ARGUMENT), "depth of 0");
    World *past = rx(NewPastWorld)(world, 0);
    Body then = {past, cube.index, cube.generation};
    run(world, 4);
    CHECK(place_of(then).y == 0 && place_of(cube).y < 0);
    CHECK_FAILS(rx(Step)(past, NULL, NULL), RX(UNSUPPORTED), "past world");
    CHECK_FAILS(rx(RigidBody_SetLinvel)(then, ZERO, 1), RX(UNSUPPORTED), "past world");
    run(world, 1);
    CHECK_FAILS(place_of(then), RX(INVALID_HANDLE), "no longer keeps");

    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    CHECK(rx(HistoryLength)(copy) == 4 && rx(HistoryDepth)(copy) == 0);
    rx(FreeWorld)(copy), free(blob.data), rx(FreeWorld)(world);
    CHECK_FAILS(place_of(then), RX(INVALID_HANDLE), "freed");
    rx(FreeWorld)(past);
    CHECK_FAILS(rx(FreeWorld)(past), RX(INVALID_HANDLE), "freed");
}

static size_t bytes_of_history_among(int scenery) {
    World *world = weightless_world();
    for (int i = 0; i < scenery; i++)
        add_parentless(world, 3 * (i % 100), -9 - 3 * (i / 100), unit_cube());
    for (int i = 0; i < 20; i++)
        rx(RigidBody_SetLinvel)(add_cube(world, 3 * i, 0), vec(0, 1, 0), 1);
    run(world, 2);
    size_t before = rx(TotalMemoryUsage)(world);
    rx(SetHistoryLength)(world, 20);
    run(world, 30);
    size_t full = rx(TotalMemoryUsage)(world);
    run(world, 100);
    CHECK(rx(TotalMemoryUsage)(world) <= full + full / 100);
    rx(SetHistoryLength)(world, 0);
    CHECK(rx(TotalMemoryUsage)(world) <= before + (full - before) / 20);
    rx(FreeWorld)(world);
    return full - before;
}

static void the_history_has_memory_only_for_what_moved(void) {
    CHECK(bytes_of_history_among(5000) < 1.05 * (double)bytes_of_history_among(0));
}

int main(void) {
    RUN(every_kept_tick_answers_as_the_world_did_then);
    RUN(a_restore_takes_the_history_back_with_it);
    RUN(between_two_ticks_a_body_is_on_its_arc);
    RUN(a_removed_collider_is_hit_where_it_was_and_shifts_with_the_origin);
    RUN(a_past_world_stays_at_its_moment_and_can_only_be_asked);
    RUN(the_history_has_memory_only_for_what_moved);
}
