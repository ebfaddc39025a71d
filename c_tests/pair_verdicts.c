/* The pair shader: when it is asked, and what its verdicts and actions do. */
#include "pair_filter.h"

static void a_pair_is_asked_about_once_and_before_its_first_contact(void) {
    Script script = {0};
    Resting scene = filtered_cube(&script);
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 1.5, 0), 1);
    run(scene.world, 1);
    CHECK_CALLS(script, "");
    while (!in_contact(scene.floor, scene.cube))
        run(scene.world, 1);
    CHECK_CALLS(script, "s");
    run(scene.world, 120);
    rx(RigidBody_WakeUp)(scene.body, 1);
    run(scene.world, 5);
    CHECK_CALLS(script, "");
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void the_shader_sees_the_filter_inputs(void) {
    Script script = {0};
    Resting scene = filtered_cube(&script);
    Rx(FilterData) data = {1, 2, 3, 4}, zero = {0, 0, 0, 0};
    CHECK_SAME_BITS(Rx(FilterData), rx(Collider_FilterData)(scene.cube), zero);
    rx(Collider_SetFilterData)(scene.cube, data);
    CHECK_SAME_BITS(Rx(FilterData), rx(Collider_FilterData)(scene.cube), data);
    run(scene.world, 1);
    CHECK(SAME_HANDLE(script.shown[0].collider, scene.floor) &&
          SAME_HANDLE(script.shown[1].collider, scene.cube));
    CHECK_SAME_BITS(Rx(FilterData), script.shown[1].data, data);
    CHECK(script.shown[0].bodyType == RX(FIXED) && script.shown[1].bodyType == RX(DYNAMIC));
    CHECK(!script.shown[0].isSensor);
    CHECK(script.shader_actions == (RX(PAIR_ACTION_SOLVE) | RX(PAIR_ACTION_CCD)));

    rx(Collider_SetActiveEvents)(scene.floor, RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS));
    rx(Collider_SetActiveHooks)(scene.cube, RX(MODIFY_SOLVER_CONTACTS));
    rx(Collider_SetSolverGroups)(scene.cube, groups(0, 0, RX(GROUPS_AND)));
    rx(Collider_SetSensor)(scene.floor, 1);
    run(scene.world, 1);
    CHECK(script.shader_actions == (ALL_ACTIONS & ~RX(PAIR_ACTION_SOLVE)) && script.shown[0].isSensor);
    rx(FreeWorld)(scene.world);
}

static void the_built_in_rejections_come_first(void) {
    Script script = {0};
    Resting scene = filtered_cube(&script);
    ColliderDesc twin = unit_cube();
    twin.collisionGroups = groups(1, 1, RX(GROUPS_AND));
    rx(InsertCollider)(scene.body, &twin);
    rx(Collider_SetCollisionGroups)(scene.cube, twin.collisionGroups);
    rx(Collider_SetCollisionGroups)(scene.floor, groups(2, 2, RX(GROUPS_AND)));
    add_parentless(scene.world, 9, 0, unit_cube());
    run(scene.world, 2);
    CHECK_CALLS(script, "");
    rx(FreeWorld)(scene.world);
}

static int32_t RAPIER_CALL count_filter(void *calls, const Read *read, Collider a, Collider b, Body body1,
                                        Body body2) {
    (void)read, (void)a, (void)b, (void)body1, (void)body2;
    ++*(int *)calls;
    return 1;
}

static void RAPIER_CALL count_modify(void *calls, const Read *read, Collider a, Collider b,
                                     Context *context) {
    (void)read, (void)a, (void)b, (void)context;
    ++*(int *)calls;
}

static void an_ignored_pair_has_no_contact_hook_or_event_be_it_solid_or_sensor(void) {
    const uint32_t verdicts[] = {RX(PAIR_KILL), RX(PAIR_SUPPRESS)};
    for (int variant = 0; variant < 4; variant++) {
        Script script = {.shader_verdict = verdicts[variant % 2], .shader_flips = 0};
        Resting scene = filtered_cube(&script);
        rx(Collider_SetSensor)(scene.floor, (Rx(Bool))(variant / 2));
        rx(Collider_SetActiveHooks)(scene.cube, 7);
        rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
        int calls = 0;
        Hooks hooks = {&calls, count_filter, count_filter, NULL, count_modify};
        run_with(scene.world, 6, &hooks, NULL);
        CHECK_EVENTS(scene.world, 6, "");
        CHECK(calls == 0 &&
              rx(ContactPairs)(scene.world, NULL, 0) + rx(IntersectionPairs)(scene.world, NULL, 0) == 0);
        CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * 12 * DT, 1e-4);
        CHECK_CALLS(script, "s");
        rx(FreeWorld)(scene.world);
    }
}

static void change_input(Resting scene, int input) {
    if (input == 0)
        rx(Collider_SetFilterData)(scene.floor, word(7));
    else if (input == 1)
        rx(Collider_SetSensor)(scene.cube, 1);
    else if (input == 2)
        rx(RigidBody_SetBodyType)(scene.body, RX(KINEMATIC_VELOCITY_BASED), 1);
    else if (input == 3)
        rx(Collider_SetSolverGroups)(scene.cube, groups(1, 1, RX(GROUPS_AND)));
    else if (input == 4)
        rx(Collider_SetActiveEvents)(scene.floor, RX(CONTACT_FORCE_EVENTS));
    else
        rx(Collider_SetActiveHooks)(scene.floor, RX(MODIFY_SOLVER_CONTACTS));
}

static void a_changed_input_has_every_pair_but_a_killed_one_asked_again(void) {
    const uint32_t verdicts[] = {RX(PAIR_DEFAULT), RX(PAIR_KILL), RX(PAIR_SUPPRESS),
                                 RX(PAIR_KILL) | RX(PAIR_SUPPRESS)};
    for (size_t v = 0; v < COUNT(verdicts); v++) {
        for (int input = 0; input < 6; input++) {
            Script script = {.shader_verdict = verdicts[v]};
            Resting scene = filtered_cube(&script);
            rx(Collider_SetActiveCollisionTypes)(scene.cube, 15 | RX(COLLISION_TYPES_KINEMATIC_FIXED));
            run(scene.world, 1);
            CHECK_CALLS(script, "s");
            change_input(scene, input);
            run(scene.world, 1);
            CHECK_CALLS(script, verdicts[v] == RX(PAIR_KILL) ? "" : "s");
            /* The same value again, and settings that are no input. */
            change_input(scene, input);
            rx(Collider_SetFriction)(scene.cube, 0.25);
            rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS));
            rx(Collider_SetCollisionGroups)(scene.cube, groups(1, 1, RX(GROUPS_AND)));
            run(scene.world, 1);
            CHECK_CALLS(script, "");
            rx(FreeWorld)(scene.world);
        }
    }
}

static void a_killed_pair_is_asked_about_again_once_its_bounds_have_parted_and_met(void) {
    Script script = {.shader_verdict = RX(PAIR_KILL)};
    Resting scene = filtered_cube(&script);
    run(scene.world, 1);
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 5, 0), 1);
    run(scene.world, 2);
    CHECK_CALLS(script, "s");
    script.shader_verdict = RX(PAIR_DEFAULT);
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 0.5, 0), 1);
    run(scene.world, 60);
    CHECK_CALLS(script, "s");
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void actions_replace_the_colliders_flags(void) {
    for (int asked = 0; asked < 2; asked++) {
        Script script = {.shader_flips = RX(PAIR_ACTION_MODIFY_CONTACTS) | RX(PAIR_ACTION_COLLISION_EVENTS) |
                                         RX(PAIR_ACTION_FORCE_EVENTS)};
        Resting scene = filtered_cube(&script);
        rx(Collider_SetActiveEvents)(scene.cube, asked ? RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS) : 0);
        rx(Collider_SetActiveHooks)(scene.cube, asked ? RX(MODIFY_SOLVER_CONTACTS) : 0);
        int calls = 0;
        Hooks hooks = {&calls, NULL, NULL, NULL, count_modify};
        Events *events = rx(NewEventCollector)();
        run_with(scene.world, 3, &hooks, events);
        CHECK(calls == (asked ? 0 : 3));
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == (asked ? 0 : 1));
        CHECK(rx(EventCollector_ContactForceEvents)(events, NULL, 0) == (asked ? 0 : 3));
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void a_filter_hook_cannot_give_back_the_forces_that_the_shader_took(void) {
    Script script = {.shader_flips = RX(PAIR_ACTION_SOLVE)};
    Resting scene = filtered_cube(&script);
    rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS));
    int calls = 0;
    Hooks hooks = {&calls, count_filter, NULL, NULL, NULL};
    run_with(scene.world, 6, &hooks, NULL);
    CHECK(calls == 6 && in_contact(scene.floor, scene.cube));
    CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * 6 * DT, 1e-4);
    rx(FreeWorld)(scene.world);
}

static void a_sensor_pair_heeds_only_the_event_action(void) {
    Script script = {.shader_flips = ALL_ACTIONS & ~RX(PAIR_ACTION_SOLVE)};
    Resting scene = filtered_cube(&script);
    rx(Collider_SetSensor)(scene.floor, 1);
    CHECK_EVENTS(scene.world, 6, "+");
    script.shader_flips ^= RX(PAIR_ACTION_SOLVE);
    rx(ResetFiltering)(scene.world);
    CHECK_EVENTS(scene.world, 1, "");
    CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * 7 * DT, 1e-4);
    rx(FreeWorld)(scene.world);
}

static void force_events_that_no_collider_asked_for_use_the_lower_threshold(void) {
    for (int low = 0; low < 2; low++) {
        Script script = {.shader_flips = RX(PAIR_ACTION_FORCE_EVENTS)};
        Resting scene = filtered_cube(&script);
        rx(Collider_SetContactForceEventThreshold)(scene.cube, 100);
        rx(Collider_SetContactForceEventThreshold)(scene.floor, (Real)(low ? GRAVITY / 2 : GRAVITY * 2));
        Events *events = rx(NewEventCollector)();
        run_with(scene.world, 5, NULL, events);
        CHECK(rx(EventCollector_ContactForceEvents)(events, NULL, 0) == (low ? 5 : 0));
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void unknown_bits_in_an_answer_are_ignored(void) {
    Script script = {.shader_verdict = 0xfffffff0u, .shader_flips = ~ALL_ACTIONS};
    Resting scene = filtered_cube(&script);
    run(scene.world, 20);
    CHECK_CALLS(script, "s");
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void a_shader_that_changes_nothing_leaves_every_bit_as_it_was_even_through_resets(void) {
    Script script = {0};
    Resting scenes[2] = {cube_on_floor(), filtered_cube(&script)};
    for (int i = 0; i < 2; i++) {
        rx(RigidBody_SetLinvel)(scenes[i].body, vec(3, 0, 1), 1);
        rx(Collider_SetActiveEvents)(scenes[i].cube, RX(COLLISION_EVENTS));
        CHECK_EVENTS(scenes[i].world, 5, "+");
        rx(Collider_SetActiveEvents)(scenes[i].floor, RX(CONTACT_FORCE_EVENTS));
        for (int step = 0; step < 40; step++) {
            if (i == 1)
                rx(ResetFiltering)(scenes[i].world);
            CHECK_EVENTS(scenes[i].world, 1, "");
        }
    }
    CHECK_SAME_BITS(Pose, rx(RigidBody_Position)(scenes[0].body), rx(RigidBody_Position)(scenes[1].body));
    rx(FreeWorld)(scenes[0].world);
    rx(FreeWorld)(scenes[1].world);
}

static void reset(Resting scene, int how) {
    if (how == 0)
        rx(ResetFiltering)(scene.world);
    else if (how == 1)
        rx(RigidBody_ResetFiltering)(scene.body);
    else
        rx(Collider_ResetFiltering)(scene.cube);
}

static void a_reset_asks_about_sleepers_and_disturbs_them_only_with_a_new_answer(void) {
    for (int how = 0; how < 3; how++) {
        Script script = {0};
        Resting scene = filtered_cube(&script);
        add_cube(scene.world, 5, 0.5);
        rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
        CHECK_EVENTS(scene.world, 60, "+");
        CHECK_CALLS(script, "ss");

        reset(scene, how);
        CHECK_CALLS(script, "");
        CHECK_EVENTS(scene.world, 1, "");
        CHECK_CALLS(script, how == 0 ? "ss" : "s");
        CHECK(rx(RigidBody_IsSleeping)(scene.body) && in_contact(scene.floor, scene.cube));

        script.shader_verdict = RX(PAIR_KILL);
        reset(scene, how);
        CHECK_EVENTS(scene.world, 1, "-");
        CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * DT, 1e-5);

        script.shader_verdict = RX(PAIR_DEFAULT);
        reset(scene, how);
        CHECK_EVENTS(scene.world, 60, "+");
        CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);

        script.shader_flips = RX(PAIR_ACTION_FORCE_EVENTS);
        reset(scene, how);
        CHECK_EVENTS(scene.world, 1, "-+");
        CHECK(!rx(RigidBody_IsSleeping)(scene.body));
        rx(FreeWorld)(scene.world);
    }
}

static void answers_outlive_the_callbacks_until_a_reset(void) {
    Script killer = {.shader_verdict = RX(PAIR_KILL)}, other = {0};
    Resting scene = filtered_cube(&killer);
    rx(SetGravity)(scene.world, ZERO);
    run(scene.world, 1);
    install(scene.world, &other);
    run(scene.world, 1);
    rx(SetPairFiltering)(scene.world, NULL);
    run(scene.world, 1);
    CHECK(!in_contact(scene.floor, scene.cube));
    rx(ResetFiltering)(scene.world);
    rx(DetectCollisions)(scene.world, NULL, NULL);
    CHECK(in_contact(scene.floor, scene.cube));
    CHECK_CALLS(killer, "s");
    CHECK_CALLS(other, "");
    rx(FreeWorld)(scene.world);
}

static void bad_arguments_are_refused(void) {
    Resting scene = cube_on_floor();
    rx(RemoveRigidBody)(scene.body, 1);
    CHECK_FAILS(rx(SetPairFiltering)(NULL, NULL), RX(NULL_POINTER), "world");
    CHECK_FAILS(rx(ResetFiltering)(NULL), RX(NULL_POINTER), "world");
    CHECK_FAILS(rx(RigidBody_ResetFiltering)(scene.body), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_ResetFiltering)(scene.cube), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_SetFilterData)(scene.cube, word(1)), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(SetPairStatus)(scene.world, 1, 16, 0), RX(INVALID_ARGUMENT), "verdict");
    CHECK_FAILS(rx(SetPairStatus)(scene.world, 1, 0, 32), RX(INVALID_ARGUMENT), "actions");
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(a_pair_is_asked_about_once_and_before_its_first_contact);
    RUN(the_shader_sees_the_filter_inputs);
    RUN(the_built_in_rejections_come_first);
    RUN(an_ignored_pair_has_no_contact_hook_or_event_be_it_solid_or_sensor);
    RUN(a_changed_input_has_every_pair_but_a_killed_one_asked_again);
    RUN(a_killed_pair_is_asked_about_again_once_its_bounds_have_parted_and_met);
    RUN(actions_replace_the_colliders_flags);
    RUN(a_filter_hook_cannot_give_back_the_forces_that_the_shader_took);
    RUN(a_sensor_pair_heeds_only_the_event_action);
    RUN(force_events_that_no_collider_asked_for_use_the_lower_threshold);
    RUN(unknown_bits_in_an_answer_are_ignored);
    RUN(a_shader_that_changes_nothing_leaves_every_bit_as_it_was_even_through_resets);
    RUN(a_reset_asks_about_sleepers_and_disturbs_them_only_with_a_new_answer);
    RUN(answers_outlive_the_callbacks_until_a_reset);
    RUN(bad_arguments_are_refused);
    return 0;
}
