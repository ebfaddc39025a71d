/* Observers: when their events come, in what order, and what they carry. */
#include "observer_log.h"

static void the_default_observer_queues_events_for_every_collider(void) {
    ObserverDesc desc = rx(DefaultObserverDesc)();
    CHECK(desc.targets.count == 0 && desc.flags == 0 && desc.slack == 0 && desc.key == 0);
    CHECK(!desc.callback && !desc.userData);
    World *world = weightless_world();
    add_marker(world, 0);
    add_mover(world, 1000);
    CHECK(member_count(rx(InsertObserver)(world, &desc)) == 2);
    CHECK(rx(ObserverEvents)(world, NULL, 0) == 2);
    rx(FreeWorld)(world);
}

static void insertions_moves_and_removals_report_before_they_return(void) {
    World *world = weightless_world();
    Log log = {0};
    Region zone = rx(BallRegion)(ZERO, 2);
    observe(world, &log, 'a', within(&zone));
    Collider loose = add_marker(world, 0);
    CHECK_LOG(log, "a+0");
    put(loose, 1);
    CHECK_LOG(log, "");
    put(loose, 3);
    CHECK_LOG(log, "a-0");
    Rx(SharedShape) *larger = rx(BallSharedShape)(1.5);
    rx(Collider_SetShape)(loose, larger);
    CHECK_LOG(log, "a+0");
    rx(RemoveCollider)(loose, 1);
    CHECK_LOG(log, "a!0");

    Body body = add_mover(world, 5);
    CHECK_LOG(log, "");
    rx(Collider_SetPositionWrtParent)(collider_of(body), at(-4, 0, 0));
    CHECK_LOG(log, "a+0");
    rx(RigidBody_SetRotation)(body, rotation_z(3), 1);
    CHECK_LOG(log, "a-0");
    put_body(body, -4);
    CHECK_LOG(log, "a+0");
    rx(RemoveRigidBody)(body, 1);
    CHECK_LOG(log, "a!0");
    rx(FreeSharedShape)(larger);
    rx(FreeWorld)(world);
}

/* At 0.1 a step from -3.05, the marker is within 2.5 of the origin from step 6 to step 55. */
static void a_step_reports_before_it_returns(void) {
    World *world = weightless_world();
    Log log = {0};
    Region zone = rx(BallRegion)(ZERO, 2);
    observe(world, &log, 'a', within(&zone));
    rx(RigidBody_SetLinvel)(add_mover(world, -3.05), vec(6, 0, 0), 1);
    for (int step = 1; step <= 60; step++) {
        run(world, 1);
        CHECK_LOG(log, step == 6 ? "a+0" : step == 56 ? "a-0" : "");
    }
    rx(FreeWorld)(world);
}

static void tags_count_from_the_collider_and_its_parent(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Collider second = attach_marker(body, 1);
    observe(world, &log, 'a', tagged(3));
    rx(Collider_SetTags)(second, 1);
    CHECK_LOG(log, "");
    rx(RigidBody_SetTags)(body, 2);
    CHECK_LOG(log, "a+1");
    CHECK(log.events[0].tags == 3);
    rx(RigidBody_SetTags)(body, 3);
    CHECK_LOG(log, "a+0");
    rx(RigidBody_SetTags)(body, 0);
    CHECK_LOG(log, "a-0 a-1");
    rx(FreeWorld)(world);
}

static void disabled_colliders_stop_unless_they_are_included(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Region zone = rx(BallRegion)(ZERO, 2);
    Selector selector = within(&zone);
    observe(world, &log, 'a', selector);
    selector.includeDisabled = 1;
    observe(world, &log, 'b', selector);
    CHECK_LOG(log, "a+0 b+0");
    rx(Collider_SetEnabled)(collider_of(body), 0);
    CHECK_LOG(log, "a-0");
    rx(RigidBody_SetEnabled)(body, 0);
    rx(Collider_SetEnabled)(collider_of(body), 1);
    CHECK_LOG(log, "");
    put_body(body, 9);
    put_body(body, 0);
    CHECK_LOG(log, "b-0 b+0");
    rx(RigidBody_SetEnabled)(body, 1);
    CHECK_LOG(log, "a+0");
    rx(FreeWorld)(world);
}

static void ranges_follow_user_data_speed_and_sleep(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_cube(world, 0, 0);
    const Rx(Range) ranges[] = {{RX(FIELD_USER_DATA), 5, 6},
                                {RX(FIELD_BODY_USER_DATA), 5, 6},
                                {RX(FIELD_SPEED), 2, INFINITY},
                                {RX(FIELD_SLEEPING), 1, 1}};
    for (size_t i = 0; i < COUNT(ranges); i++)
        observe(world, &log, (char)('a' + i), ranging(&ranges[i]));
    rx(Collider_SetUserData)(collider_of(body), number(5));
    CHECK_LOG(log, "a+0");
    rx(RigidBody_SetUserData)(body, number(6));
    CHECK_LOG(log, "b+0");
    rx(RigidBody_SetLinvel)(body, vec(3, 0, 0), 1);
    CHECK_LOG(log, "c+0");
    rx(RigidBody_Sleep)(body);
    CHECK_LOG(log, "c-0 d+0");
    rx(RigidBody_ApplyImpulse)(body, vec(3, 0, 0), 1);
    CHECK_LOG(log, "d-0 c+0");
    rx(RigidBody_SetLinearDamping)(body, 10);
    run_until_asleep(body, NULL, NULL);
    CHECK_LOG(log, "c-0 d+0");
    rx(FreeWorld)(world);
}

static void a_body_woken_by_its_neighbour_is_reported(void) {
    Resting scene = cube_on_floor();
    Log log = {0};
    Body upper = add_cube(scene.world, 0, 1.5);
    Rx(Range) asleep = {RX(FIELD_SLEEPING), 1, 1};
    observe(scene.world, &log, 'a', ranging(&asleep));
    run_until_asleep(upper, NULL, NULL);
    CHECK_LOG(log, "a+1 a+2");
    rx(RemoveCollider)(scene.floor, 1);
    run(scene.world, 1);
    CHECK_LOG(log, "a-1 a-2");
    rx(FreeWorld)(scene.world);
}

static void stops_precede_starts_each_by_observer_then_subject(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Collider oldest = collider_of(body);
    attach_marker(body, 1);
    attach_marker(body, 2);
    /* The newest collider and the newest observer get the lowest slots. */
    rx(RemoveCollider)(oldest, 1);
    attach_marker(body, 3);
    Observer placeholder = observe(world, NULL, '?', tagged(8));
    observe(world, &log, 'b', not_tagged(1));
    observe(world, &log, 'c', tagged(1));
    observe(world, &log, 'd', not_tagged(1));
    rx(RemoveObserver)(placeholder);
    CHECK(observe(world, &log, 'a', tagged(1)).index == 0);
    CHECK_LOG(log, "b+0 b+1 b+2 d+0 d+1 d+2");
    rx(RigidBody_SetTags)(body, 1);
    CHECK_LOG(log, "b-0 b-1 b-2 d-0 d-1 d-2 a+0 a+1 a+2 c+0 c+1 c+2");
    rx(RemoveRigidBody)(body, 1);
    CHECK_LOG(log, "a!0 a!1 a!2 c!0 c!1 c!2");
    rx(FreeWorld)(world);
}

/* The scene has one body, which is there until the stops of its removal have run. */
static void RAPIER_CALL expect_the_body_while_removing(void *log, const Read *read, const Event *event) {
    if (event->removed)
        CHECK(rx(ReadRigidBody_Translation)(read, event->body).x == 7);
    if (event->removed && !is_about_a_body(event))
        CHECK(rx(Collider_Translation)(event->collider).x == 7);
    if (event->kind == RX(OBSERVER_STOP))
        CHECK(rx(ReadRigidBodyCount)(read) == event->removed);
    write_down(log, read, event);
}

static void a_removed_subject_stops_first_and_can_still_be_read(void) {
    for (Rx(Bool) with_colliders = 0; with_colliders <= 1; with_colliders++) {
        World *world = weightless_world();
        Log log = {0};
        Body body = add_mover(world, 7);
        rx(RigidBody_SetTags)(body, 1);
        ObserverDesc descs[] = {logged(&log, 'a', not_tagged(1)), logged(&log, 'b', tagged(1)),
                                logged(&log, 'c', tagged(1))};
        descs[2].flags = RX(OBSERVE_BODIES);
        for (size_t i = 0; i < COUNT(descs); i++) {
            descs[i].callback = expect_the_body_while_removing;
            rx(InsertObserver)(world, &descs[i]);
        }
        CHECK_LOG(log, "b+0 c+0");
        rx(RemoveRigidBody)(body, with_colliders);
        CHECK_LOG(log, with_colliders ? "b!0 c!0" : "c!0 b-0 a+0");
        rx(FreeWorld)(world);
    }
}

static void observers_start_and_stop_their_members_but_freeing_is_silent(void) {
    World *world = weightless_world();
    Log log = {0};
    for (uint64_t tags = 1; tags <= 3; tags++)
        rx(Collider_SetTags)(add_marker(world, 0), tags);
    Observer first = observe(world, &log, 'a', tagged(1));
    CHECK_LOG(log, "a+0 a+2");
    CHECK(SAME_HANDLE(log.events[0].observer, first));
    Observer second = observe(world, &log, 'b', tagged(2)), listed[2];
    CHECK_LOG(log, "b+1 b+2");
    CHECK(rx(ObserverHandles)(world, listed, 2) == 2);
    CHECK(SAME_HANDLE(listed[0], first) && SAME_HANDLE(listed[1], second));
    rx(RemoveObserver)(first);
    CHECK_LOG(log, "a-0 a-2");
    CHECK(rx(ObserverHandles)(world, listed, 2) == 1 && SAME_HANDLE(listed[0], second));
    rx(FreeWorld)(world);
    CHECK_LOG(log, "");
}

static void an_event_names_its_observer_subject_and_parent(void) {
    World *world = weightless_world();
    Collider loose = add_marker(world, 0);
    Body body = add_mover(world, 0);
    rx(Collider_SetUserData)(collider_of(body), (Rx(UserData)){.low = 4, .high = 5});
    ObserverDesc desc = rx(DefaultObserverDesc)();
    desc.key = UINT64_MAX - 1;
    Observer observer = rx(InsertObserver)(world, &desc);
    Event events[2];
    CHECK(rx(ObserverEvents)(world, events, 2) == 2);
    for (size_t i = 0; i < 2; i++)
        CHECK(SAME_HANDLE(events[i].observer, observer) && events[i].key == desc.key);
    CHECK(SAME_HANDLE(events[0].collider, loose) && SAME_HANDLE(events[1].collider, collider_of(body)));
    CHECK(SAME_HANDLE(events[0].body, RX(INVALID_RIGID_BODY_HANDLE)) && SAME_HANDLE(events[1].body, body));
    CHECK(events[1].userData.low == 4 && events[1].userData.high == 5);
    rx(FreeWorld)(world);
}

static void a_stop_carries_the_values_that_last_matched(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Collider collider = collider_of(body);
    Rx(Range) small = {RX(FIELD_USER_DATA), 0, 9};
    Selector selector = ranging(&small);
    selector.noTags = 8;
    observe(world, &log, 'a', selector);
    rx(Collider_SetTags)(collider, 1);
    rx(RigidBody_SetTags)(body, 2);
    rx(Collider_SetUserData)(collider, number(7));
    rx(Collider_SetTags)(collider, 8);
    CHECK_LOG(log, "a+0 a-0");
    CHECK(log.events[1].tags == 3 && log.events[1].userData.low == 7);
    rx(Collider_SetTags)(collider, 4);
    rx(Collider_SetUserData)(collider, number(10));
    CHECK_LOG(log, "a+0 a-0");
    CHECK(log.events[1].tags == 6 && log.events[1].userData.low == 7);
    rx(FreeWorld)(world);
}

static void watched_user_data_restarts_a_member(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Collider member = collider_of(body), outsider = add_marker(world, 0);
    rx(Collider_SetTags)(member, 1);
    rx(Collider_SetUserData)(member, number(7));
    observe_with(world, &log, 'a', tagged(1), RX(OBSERVE_USER_DATA));
    observe(world, &log, 'b', tagged(1));
    CHECK_LOG(log, "a+0 b+0");
    rx(Collider_SetUserData)(member, number(8));
    CHECK_LOG(log, "a-0 a+0");
    CHECK(log.events[0].userData.low == 7 && log.events[1].userData.low == 8);
    rx(Collider_SetUserData)(member, number(8));
    rx(Collider_SetUserData)(outsider, number(9));
    rx(RigidBody_SetUserData)(body, number(9));
    rx(Collider_SetTags)(member, 3);
    CHECK_LOG(log, "");
    rx(Collider_SetUserData)(member, (Rx(UserData)){.low = 8, .high = 1});
    CHECK_LOG(log, "a-0 a+0");
    rx(FreeWorld)(world);
}

static void a_body_is_a_member_while_any_of_its_colliders_matches(void) {
    World *world = weightless_world();
    Log log = {0};
    Observer observer = observe_with(world, &log, 'a', tagged(1), RX(OBSERVE_BODIES));
    rx(Collider_SetTags)(add_marker(world, 0), 1);
    Body body = add_mover(world, 0), member;
    Collider first = collider_of(body), second = attach_marker(body, 1);
    CHECK_LOG(log, "");
    rx(Collider_SetTags)(first, 1);
    CHECK_LOG(log, "a+0");
    rx(Collider_SetTags)(second, 1);
    CHECK(rx(Observer_RigidBodies)(observer, &member, 1) == 1 && SAME_HANDLE(member, body));
    rx(Collider_SetTags)(first, 0);
    CHECK_LOG(log, "");
    rx(RemoveCollider)(second, 1);
    CHECK_LOG(log, "a-0");
    rx(Collider_SetTags)(first, 1);
    rx(RemoveRigidBody)(body, 1);
    CHECK_LOG(log, "a+0 a!0");
    rx(FreeWorld)(world);
}

static void events_about_a_body_carry_its_own_values(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_mover(world, 0);
    Collider collider = collider_of(body);
    rx(Collider_SetTags)(collider, 1);
    rx(RigidBody_SetTags)(body, 2);
    rx(RigidBody_SetUserData)(body, number(20));
    observe_with(world, &log, 'a', tagged(3), RX(OBSERVE_BODIES) | RX(OBSERVE_USER_DATA));
    rx(Collider_SetUserData)(collider, number(10));
    CHECK_LOG(log, "a+0");
    CHECK(is_about_a_body(&log.events[0]) && SAME_HANDLE(log.events[0].body, body));
    CHECK(log.events[0].tags == 2 && log.events[0].userData.low == 20);
    rx(RigidBody_SetUserData)(body, number(21));
    CHECK_LOG(log, "a-0 a+0");
    CHECK(log.events[0].userData.low == 20 && log.events[1].userData.low == 21);
    rx(RigidBody_SetTags)(body, 6);
    rx(RigidBody_SetTags)(body, 4);
    CHECK_LOG(log, "a-0");
    CHECK(log.events[0].tags == 6 && log.events[0].userData.low == 21);
    rx(FreeWorld)(world);
}

static Log queue_of(const World *world) {
    Log log = {0};
    Event events[COUNT(log.events)];
    size_t count = rx(ObserverEvents)(world, events, COUNT(events));
    for (size_t i = 0; i < count; i++)
        write_down(&log, NULL, &events[i]);
    return log;
}

static void the_queue_keeps_events_oldest_first_until_it_is_cleared(void) {
    World *world = weightless_world();
    Log log = {0};
    Observer first = observe(world, NULL, 'a', tagged(1));
    observe(world, NULL, 'b', everything());
    observe(world, &log, 'c', everything());
    Collider collider = add_marker(world, 0);
    rx(Collider_SetTags)(collider, 1);
    run(world, 2);
    rx(RemoveObserver)(first);
    CHECK_LOG(log, "c+0");
    for (int reading = 0; reading < 2; reading++) {
        Log queue = queue_of(world);
        CHECK_LOG(queue, "b+0 a+0 a-0");
    }
    rx(ClearObserverEvents)(world);
    CHECK(rx(ObserverEvents)(world, NULL, 0) == 0);
    rx(RemoveCollider)(collider, 1);
    Log queue = queue_of(world);
    CHECK_LOG(queue, "b!0");
    rx(FreeWorld)(world);
}

static void RAPIER_CALL read_and_try_to_write(void *log, const Read *read, const Event *event) {
    World *world = event->observer.world;
    Collider collider = event->collider;
    Selector selector = tagged(1);
    size_t matches = event->kind == RX(OBSERVER_START);
    CHECK(rx(ReadCollider_Tags)(read, collider) == matches && rx(Collider_Tags)(collider) == matches);
    CHECK(rx(Select)(world, &selector, NULL, 0) == matches && member_count(event->observer) == matches);
    CHECK(rx(CastRayToi)(world, NULL, vec(-5, 0, 0), vec(1, 0, 0), 10, 1).found);
    CHECK(rx(Collider_SetTags)(collider, 2) == RX(WORLD_BUSY));
    CHECK(rx(RemoveCollider)(collider, 1) == RX(WORLD_BUSY));
    CHECK(rx(RemoveObserver)(event->observer) == RX(WORLD_BUSY));
    CHECK(rx(Observer_SetCallbacks)(event->observer, NULL, NULL, NULL, NULL) == RX(WORLD_BUSY));
    CHECK(rx(ClearObserverEvents)(world) == RX(WORLD_BUSY));
    CHECK(rx(Step)(world, NULL, NULL) == RX(WORLD_BUSY));
    CHECK(rx(FreeWorld)(world) == RX(WORLD_BUSY));
    write_down(log, read, event);
}

static void a_callback_may_read_and_query_but_not_write(void) {
    World *world = weightless_world();
    Log log = {0};
    Collider collider = add_marker(world, 0);
    ObserverDesc desc = logged(&log, 'a', tagged(1));
    desc.callback = read_and_try_to_write;
    rx(InsertObserver)(world, &desc);
    CHECK(rx(Collider_SetTags)(collider, 1) == RX(OK) && rx(LastStatus)() == RX(OK));
    rx(Collider_SetTags)(collider, 0);
    CHECK_LOG(log, "a+0 a-0");
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(the_default_observer_queues_events_for_every_collider);
    RUN(insertions_moves_and_removals_report_before_they_return);
    RUN(a_step_reports_before_it_returns);
    RUN(tags_count_from_the_collider_and_its_parent);
    RUN(disabled_colliders_stop_unless_they_are_included);
    RUN(ranges_follow_user_data_speed_and_sleep);
    RUN(a_body_woken_by_its_neighbour_is_reported);
    RUN(stops_precede_starts_each_by_observer_then_subject);
    RUN(a_removed_subject_stops_first_and_can_still_be_read);
    RUN(observers_start_and_stop_their_members_but_freeing_is_silent);
    RUN(an_event_names_its_observer_subject_and_parent);
    RUN(a_stop_carries_the_values_that_last_matched);
    RUN(watched_user_data_restarts_a_member);
    RUN(a_body_is_a_member_while_any_of_its_colliders_matches);
    RUN(events_about_a_body_carry_its_own_values);
    RUN(the_queue_keeps_events_oldest_first_until_it_is_cleared);
    RUN(a_callback_may_read_and_query_but_not_write);
    return 0;
}
