/* Pair filtering beside the rest of the engine: hooks, events, units, threads and access. */
#include "pair_filter.h"

static int32_t RAPIER_CALL give_verdict(void *verdict, const Read *read, Collider a, Collider b, Body body1,
                                        Body body2) {
    (void)read, (void)a, (void)b, (void)body1, (void)body2;
    return *(int32_t *)verdict;
}

static void a_filter_hook_can_take_away_what_the_shader_granted(void) {
    for (int variant = 0; variant < 6; variant++) {
        int sensor = variant % 2;
        int32_t verdict = variant / 2 - 1;
        Script script = {.shader_flips = RX(PAIR_ACTION_COLLISION_EVENTS)};
        Resting scene = filtered_cube(&script);
        rx(Collider_SetSensor)(scene.floor, (Rx(Bool))sensor);
        rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS) | RX(FILTER_INTERSECTION_PAIR));
        Hooks hooks = {&verdict, give_verdict, give_verdict, NULL, NULL};
        Events *events = rx(NewEventCollector)();
        run_with(scene.world, 6, &hooks, events);
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == (verdict >= sensor));
        CHECK_NEAR(velocity_of(scene.body).y, verdict > 0 && !sensor ? 0 : -GRAVITY * 6 * DT, 0.02);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void the_shader_can_grant_forces_that_the_solver_groups_deny(void) {
    Script script = {.shader_flips = RX(PAIR_ACTION_SOLVE)};
    Resting scene = filtered_cube(&script);
    rx(Collider_SetSolverGroups)(scene.cube, groups(0, 0, RX(GROUPS_AND)));
    run(scene.world, 30);
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void a_collider_that_asks_for_force_events_keeps_its_own_threshold(void) {
    Script script = {0};
    Resting scene = filtered_cube(&script);
    rx(Collider_SetActiveEvents)(scene.cube, RX(CONTACT_FORCE_EVENTS));
    rx(Collider_SetContactForceEventThreshold)(scene.cube, 100);
    rx(Collider_SetContactForceEventThreshold)(scene.floor, 0);
    Events *events = rx(NewEventCollector)();
    run_with(scene.world, 5, NULL, events);
    CHECK(rx(EventCollector_ContactForceEvents)(events, NULL, 0) == 0);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

static void a_new_answer_reports_a_stop_only_after_a_start_be_the_pair_solid_or_sensor(void) {
    for (int variant = 0; variant < 4; variant++) {
        int started = variant % 2;
        Script script = {.shader_flips = started ? RX(PAIR_ACTION_COLLISION_EVENTS) : 0};
        Resting scene = filtered_cube(&script);
        rx(Collider_SetSensor)(scene.floor, (Rx(Bool))(variant / 2));
        CHECK_EVENTS(scene.world, 3, started ? "+" : "");
        /* What the new actions say about events does not count. */
        script.shader_flips ^= RX(PAIR_ACTION_COLLISION_EVENTS);
        script.shader_verdict = RX(PAIR_SUPPRESS);
        rx(ResetFiltering)(scene.world);
        CHECK_EVENTS(scene.world, 3, started ? "-" : "");
        rx(FreeWorld)(scene.world);
    }
}

static void a_suppressed_pair_is_asked_about_again_on_a_reset_or_on_meeting_again(void) {
    Script script = {.shader_verdict = RX(PAIR_SUPPRESS)};
    Resting scene = filtered_cube(&script);
    run(scene.world, 2);
    CHECK_CALLS(script, "s");
    rx(Collider_ResetFiltering)(scene.floor);
    run(scene.world, 2);
    CHECK_CALLS(script, "s");
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 5, 0), 1);
    run(scene.world, 2);
    CHECK_CALLS(script, "");
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 0.5, 0), 1);
    run(scene.world, 2);
    CHECK_CALLS(script, "s");
    rx(FreeWorld)(scene.world);
}

static void the_first_object_has_the_lower_slot_even_if_it_is_the_newer(void) {
    Script script = {0};
    Resting scene = filtered_cube(&script);
    rx(RemoveCollider)(scene.floor, 1);
    run(scene.world, 1);
    Body newer = add_cube(scene.world, 0.5, 0.5);
    run(scene.world, 1);
    CHECK_CALLS(script, "s");
    CHECK(SAME_HANDLE(script.shown[0].collider, collider_of(newer)));
    rx(FreeWorld)(scene.world);
}

static void the_callbacks_are_copied_and_any_may_be_missing(void) {
    Script script = {.shader_verdict = RX(PAIR_KILL) | RX(PAIR_NOTIFY)};
    Resting scene = cube_on_floor();
    Rx(PairFiltering) filtering = {&script, shader, NULL, pair_lost, NULL};
    rx(SetPairFiltering)(scene.world, &filtering);
    filtering = (Rx(PairFiltering)){0};
    run(scene.world, 1);
    CHECK_CALLS(script, "s");
    CHECK(!in_contact(scene.floor, scene.cube));
    rx(SetPairFiltering)(scene.world, &filtering);
    rx(ResetFiltering)(scene.world);
    run(scene.world, 1);
    CHECK_CALLS(script, "");
    CHECK(in_contact(scene.floor, scene.cube));
    rx(FreeWorld)(scene.world);
}

static void unknown_bits_from_pair_found_are_ignored_and_a_status_replaces_the_actions(void) {
    Script script = {.shader_verdict = RX(PAIR_CALLBACK),
                     .found_verdict = 0xfffffff0u | RX(PAIR_NOTIFY),
                     .found_flips = ~ALL_ACTIONS};
    Resting scene = filtered_cube(&script);
    run_until_asleep(scene.body, NULL, NULL);
    rx(SetPairStatus)(scene.world, script.found_id, RX(PAIR_NOTIFY),
                      RX(PAIR_ACTION_SOLVE) | RX(PAIR_ACTION_CCD));
    run(scene.world, 1);
    CHECK(rx(RigidBody_IsSleeping)(scene.body));
    rx(SetPairStatus)(scene.world, script.found_id, RX(PAIR_NOTIFY), RX(PAIR_ACTION_COLLISION_EVENTS));
    CHECK_EVENTS(scene.world, 1, "+");
    CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * DT, 1e-5);
    CHECK_CALLS(script, "sf");
    rx(FreeWorld)(scene.world);
}

static void the_gap_that_loses_a_pair_goes_by_the_length_unit_and_the_skins(void) {
    const double units[] = {0.01, 1, 100};
    for (size_t i = 0; i < COUNT(units); i++) {
        double unit = units[i];
        Script script = {.shader_verdict = RX(PAIR_CALLBACK), .found_verdict = RX(PAIR_NOTIFY)};
        World *world = weightless_world();
        rx(SetLengthUnit)(world, (Real)unit);
        install(world, &script);
        ColliderDesc ball = rx(BallColliderDesc)((Real)unit);
        ball.contactSkin = (Real)unit;
        add_parentless(world, 0, 0, ball);
        /* Only their skins meet. */
        Body body = add_dynamic(world, 4 * unit, 0, ball);
        run(world, 2);
        CHECK_CALLS(script, "sf");
        rx(RigidBody_SetTranslation)(body, vec(4.501 * unit, 0, 0), 1);
        run(world, 2);
        CHECK_CALLS(script, "l");
        rx(FreeWorld)(world);
    }
}

/* Only the thread that steps sets this. */
static _Thread_local Collider probed;
static uint64_t digest;
static size_t calls[4];

static void note_call(int kind, uint64_t detail) {
    CHECK(probed.world);
    CHECK(rx(Collider_SetFilterData)(probed, word(1)) == RX(WORLD_BUSY));
    rx(Collider_FilterData)(probed);
    CHECK(rx(LastStatus)() == RX(WORLD_BUSY));
    digest = (digest ^ (4 * detail + (uint64_t)kind)) * 0x100000001b3;
    calls[kind]++;
}

static uint32_t RAPIER_CALL noting_shader(void *data, const Object *a, const Object *b, uint32_t *actions) {
    (void)data, (void)actions;
    note_call(0, a->collider.index << 16 | b->collider.index);
    return RX(PAIR_CALLBACK);
}

static uint32_t RAPIER_CALL noting_found(void *data, const Read *read, uint64_t pair, const Object *a,
                                         const Object *b, uint32_t *actions) {
    (void)data, (void)read, (void)actions;
    note_call(1, pair << 32 | a->collider.index << 16 | b->collider.index);
    return RX(PAIR_NOTIFY) | RX(PAIR_SUPPRESS);
}

static void RAPIER_CALL noting_lost(void *data, const Read *read, uint64_t pair, const Object *a,
                                    const Object *b, Rx(Bool) removed) {
    (void)data, (void)read, (void)a, (void)b, (void)removed;
    note_call(2, pair);
}

static Rx(Bool) RAPIER_CALL noting_poll(void *data, uint64_t *pair, uint32_t *verdict, uint32_t *actions) {
    (void)data, (void)pair, (void)verdict, (void)actions;
    note_call(3, 0);
    return 0;
}

static uint64_t digest_of_swarm(size_t threads) {
    World *world = weightless_world();
    rx(SetNumThreads)(world, threads);
    for (int i = 0; i < 1200; i++) {
        Body body = add_cube(world, 1.5 * (i % 40), 1.5 * (i / 40));
        rx(RigidBody_SetLinvel)(body, vec(i * 7 % 23 - 11, i * 5 % 19 - 9, 0), 1);
        probed = collider_of(body);
    }
    Rx(PairFiltering) filtering = {NULL, noting_shader, noting_found, noting_lost, noting_poll};
    rx(SetPairFiltering)(world, &filtering);
    digest = 0;
    run(world, 12);
    rx(FreeWorld)(world);
    return digest;
}

static void callbacks_run_on_the_caller_in_one_order_and_cannot_reach_the_world_directly(void) {
    uint64_t alone = digest_of_swarm(1);
    CHECK(calls[0] && calls[1] && calls[2] && calls[3]);
    CHECK(digest_of_swarm(4) == alone);
}

int main(void) {
    RUN(a_filter_hook_can_take_away_what_the_shader_granted);
    RUN(the_shader_can_grant_forces_that_the_solver_groups_deny);
    RUN(a_collider_that_asks_for_force_events_keeps_its_own_threshold);
    RUN(a_new_answer_reports_a_stop_only_after_a_start_be_the_pair_solid_or_sensor);
    RUN(a_suppressed_pair_is_asked_about_again_on_a_reset_or_on_meeting_again);
    RUN(the_first_object_has_the_lower_slot_even_if_it_is_the_newer);
    RUN(the_callbacks_are_copied_and_any_may_be_missing);
    RUN(unknown_bits_from_pair_found_are_ignored_and_a_status_replaces_the_actions);
    RUN(the_gap_that_loses_a_pair_goes_by_the_length_unit_and_the_skins);
    RUN(callbacks_run_on_the_caller_in_one_order_and_cannot_reach_the_world_directly);
    return 0;
}
