/* pairFound, pairLost and the status of tracked pairs. */
#include "pair_filter.h"

static const Script TRACKER = {.shader_verdict = RX(PAIR_CALLBACK), .found_verdict = RX(PAIR_NOTIFY)};

static Resting tracked_cube(Script *script) {
    *script = TRACKER;
    Resting scene = filtered_cube(script);
    run(scene.world, 60);
    CHECK_CALLS(*script, "sf");
    CHECK(script->found_id != 0 && rx(RigidBody_IsSleeping)(scene.body));
    return scene;
}

static void pair_found_starts_from_the_shaders_actions_and_replaces_its_verdict(void) {
    const uint32_t verdicts[] = {RX(PAIR_CALLBACK), RX(PAIR_NOTIFY), RX(PAIR_KILL) | RX(PAIR_CALLBACK),
                                 RX(PAIR_SUPPRESS) | RX(PAIR_CALLBACK)};
    for (size_t i = 0; i < COUNT(verdicts); i++) {
        Script script = {.shader_verdict = verdicts[i],
                         .shader_flips = RX(PAIR_ACTION_SOLVE),
                         .found_flips = RX(PAIR_ACTION_SOLVE)};
        Resting scene = filtered_cube(&script);
        run(scene.world, 20);
        CHECK(script.found_actions == RX(PAIR_ACTION_CCD));
        CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
        /* Only pairFound can ask for tracking. */
        rx(RemoveRigidBody)(scene.body, 1);
        run(scene.world, 1);
        CHECK_CALLS(script, "sf");
        rx(FreeWorld)(scene.world);
    }
}

static void either_callback_works_without_the_other(void) {
    Script script = {.shader_verdict = RX(PAIR_NOTIFY), .found_verdict = RX(PAIR_KILL)};
    Resting scene = cube_on_floor();
    Rx(PairFiltering) shader_only = {&script, shader, NULL, pair_lost, NULL};
    rx(SetPairFiltering)(scene.world, &shader_only);
    run(scene.world, 1);
    CHECK(in_contact(scene.floor, scene.cube));
    Rx(PairFiltering) found_only = {&script, NULL, pair_found, pair_lost, NULL};
    rx(SetPairFiltering)(scene.world, &found_only);
    rx(ResetFiltering)(scene.world);
    run(scene.world, 1);
    CHECK(!in_contact(scene.floor, scene.cube));
    CHECK_CALLS(script, "sf");
    rx(FreeWorld)(scene.world);
}

static void a_killed_pair_is_lost_at_once_and_a_suppressed_one_stays_tracked(void) {
    for (int killed = 0; killed < 2; killed++) {
        Script script = TRACKER;
        script.found_verdict |= killed ? RX(PAIR_KILL) : RX(PAIR_SUPPRESS);
        Resting scene = filtered_cube(&script);
        run(scene.world, 1);
        CHECK_CALLS(script, killed ? "sfl" : "sf");
        run(scene.world, 90);
        CHECK_CALLS(script, killed ? "" : "l");
        CHECK(script.lost_id == script.found_id && !script.removed && place_of(scene.body).y < -5);
        rx(FreeWorld)(scene.world);
    }
}

static void a_pair_is_lost_by_the_second_update_half_a_unit_apart(void) {
    for (int how = 0; how < 3; how++) {
        Script script;
        Resting scene = tracked_cube(&script);
        rx(SetGravity)(scene.world, ZERO);
        run(scene.world, 60);
        if (how == 0) {
            rx(RigidBody_SetTranslation)(scene.body, vec(0, 1.001, 0), 0);
        } else {
            /* It leaves in one step, or backs away slowly, and is then put to sleep. */
            rx(RigidBody_SetLinvel)(scene.body, vec(0, how == 1 ? 31 : 0.51, 0), 1);
            run(scene.world, how == 1 ? 1 : 60);
            rx(RigidBody_Sleep)(scene.body);
        }
        run(scene.world, 2);
        CHECK_CALLS(script, "l");
        CHECK(!script.removed);
        rx(FreeWorld)(scene.world);
    }
}

static void a_pair_that_is_filtered_again_is_lost_first_and_gets_a_new_id(void) {
    Script script;
    Resting scene = tracked_cube(&script);
    uint64_t first_id = script.found_id;
    rx(Collider_SetFilterData)(scene.cube, word(9));
    run(scene.world, 1);
    CHECK_CALLS(script, "lsf");
    CHECK(script.lost_id == first_id && script.found_id != first_id && !script.removed);
    CHECK(script.lost[1].data.word0 == 0 && script.shown[1].data.word0 == 9);
    CHECK(rx(RigidBody_IsSleeping)(scene.body));
    CHECK_FAILS(rx(SetPairStatus)(scene.world, first_id, 0, 0), RX(NOT_FOUND), "pair");
    rx(FreeWorld)(scene.world);
    CHECK_CALLS(script, "");
}

static void removing_or_disabling_loses_a_pair_in_the_next_update(void) {
    for (int how = 0; how < 5; how++) {
        Script script;
        Resting scene = tracked_cube(&script);
        if (how == 0)
            rx(RemoveCollider)(scene.cube, 1);
        else if (how == 1)
            rx(Collider_SetEnabled)(scene.floor, 0);
        else if (how == 2)
            rx(RigidBody_SetEnabled)(scene.body, 0);
        else
            rx(RemoveRigidBody)(scene.body, how == 3);
        CHECK_CALLS(script, "");
        rx(DetectCollisions)(scene.world, NULL, NULL);
        CHECK_CALLS(script, "l");
        CHECK(script.removed && script.lost_id == script.found_id);
        CHECK(SAME_HANDLE(script.lost[1].collider, scene.cube) && script.lost[1].bodyType == RX(DYNAMIC));
        run(scene.world, 3);
        CHECK_CALLS(script, "");
        rx(FreeWorld)(scene.world);
    }
}

static void a_status_acts_from_the_next_update_and_keeps_the_tracking_only_with_notify(void) {
    const uint32_t usual = RX(PAIR_ACTION_SOLVE) | RX(PAIR_ACTION_CCD);
    const uint32_t endings[] = {RX(PAIR_DEFAULT), RX(PAIR_KILL) | RX(PAIR_NOTIFY)};
    for (size_t i = 0; i < COUNT(endings); i++) {
        Script script;
        Resting scene = tracked_cube(&script);
        rx(SetPairStatus)(scene.world, script.found_id, RX(PAIR_NOTIFY), usual);
        run(scene.world, 1);
        CHECK(rx(RigidBody_IsSleeping)(scene.body));

        rx(SetPairStatus)(scene.world, script.found_id, RX(PAIR_SUPPRESS) | RX(PAIR_NOTIFY), usual);
        CHECK(in_contact(scene.floor, scene.cube));
        run(scene.world, 1);
        CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY * DT, 1e-5);
        CHECK_CALLS(script, "");

        rx(SetPairStatus)(scene.world, script.found_id, endings[i], usual);
        run(scene.world, 1);
        CHECK_CALLS(script, "l");
        CHECK(in_contact(scene.floor, scene.cube) == (endings[i] == RX(PAIR_DEFAULT)));
        CHECK_FAILS(rx(SetPairStatus)(scene.world, script.found_id, 0, 0), RX(NOT_FOUND), "not tracked");
        rx(FreeWorld)(scene.world);
    }
}

static void statuses_are_polled_at_the_end_of_a_step_until_there_are_none(void) {
    Script script;
    Resting scene = tracked_cube(&script);
    CHECK(script.polls == 60);
    script.statuses[0] = (Status){script.found_id, RX(PAIR_KILL), 0};
    script.statuses[1] = (Status){script.found_id + 100, RX(PAIR_KILL), 0};
    script.status_count = 2;
    rx(DetectCollisions)(scene.world, NULL, NULL);
    CHECK(script.polls == 60);
    run(scene.world, 1);
    CHECK(script.polls == 63 && in_contact(scene.floor, scene.cube));
    run(scene.world, 1);
    CHECK_CALLS(script, "l");
    CHECK(!in_contact(scene.floor, scene.cube));
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(pair_found_starts_from_the_shaders_actions_and_replaces_its_verdict);
    RUN(either_callback_works_without_the_other);
    RUN(a_killed_pair_is_lost_at_once_and_a_suppressed_one_stays_tracked);
    RUN(a_pair_is_lost_by_the_second_update_half_a_unit_apart);
    RUN(a_pair_that_is_filtered_again_is_lost_first_and_gets_a_new_id);
    RUN(removing_or_disabling_loses_a_pair_in_the_next_update);
    RUN(a_status_acts_from_the_next_update_and_keeps_the_tracking_only_with_notify);
    RUN(statuses_are_polled_at_the_end_of_a_step_until_there_are_none);
    return 0;
}
