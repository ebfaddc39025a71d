/* Collision and force events, through the collector and its callbacks. */
#include "snapshot_bytes.h"
#include "stage.h"

enum { SENSOR = RX(COLLISION_EVENT_SENSOR), REMOVED = RX(COLLISION_EVENT_REMOVED) };

static size_t collisions(const Events *events) {
    return rx(EventCollector_CollisionEvents)(events, NULL, 0);
}

static int count(const Events *events, Collider first, Collider second, Rx(Bool) started, uint32_t flags) {
    Rx(CollisionEvent) list[16];
    int matches = 0;
    for (size_t i = rx(EventCollector_CollisionEvents)(events, list, COUNT(list)); i-- > 0;)
        matches += SAME_HANDLE(list[i].collider1, first) && SAME_HANDLE(list[i].collider2, second) &&
                   list[i].started == started && list[i].flags == flags;
    return matches;
}

static Collider add_sensor(World *world, double half_size) {
    ColliderDesc desc = rx(CuboidColliderDesc)(vec(half_size, half_size, half_size));
    desc.isSensor = 1;
    desc.activeEvents = RX(COLLISION_EVENTS);
    return add_parentless(world, 0, 0, desc);
}

static void events_need_one_flag_and_pile_up_until_cleared(void) {
    for (int flags = 0; flags < 4; flags++) {
        Resting scene = cube_on_floor();
        Events *events = rx(NewEventCollector)();
        rx(Collider_SetActiveEvents)(scene.floor, flags & 1 ? RX(COLLISION_EVENTS) : 0);
        rx(Collider_SetActiveEvents)(scene.cube, flags & 2 ? RX(COLLISION_EVENTS) : 0);
        run_with(scene.world, 5, NULL, events);
        rx(RigidBody_SetLinvel)(scene.body, vec(0, 3, 0), 1);
        run_with(scene.world, 5, NULL, events);
        CHECK(count(events, scene.floor, scene.cube, 1, 0) == (flags != 0));
        CHECK(count(events, scene.floor, scene.cube, 0, 0) == (flags != 0));
        CHECK(collisions(events) == (flags ? 2 : 0));
        rx(EventCollector_Clear)(events);
        CHECK(collisions(events) == 0);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void a_contact_starts_within_the_prediction_distance_plus_skins(void) {
    for (int variant = 0; variant < 4; variant++) {
        double skin = variant & 1 ? 0.1 : 0, unit = variant & 2 ? 10 : 1, reach = 0.02 * unit + skin;
        Resting scene = cube_on_floor();
        Events *events = rx(NewEventCollector)();
        rx(SetLengthUnit)(scene.world, (Real)unit);
        rx(Collider_SetContactSkin)(scene.cube, (Real)skin);
        rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
        rx(RigidBody_SetTranslation)(scene.body, vec(0, 0.501 + reach, 0), 1);
        rx(DetectCollisions)(scene.world, NULL, events);
        CHECK(collisions(events) == 0);
        rx(RigidBody_SetTranslation)(scene.body, vec(0, 0.499 + reach, 0), 1);
        rx(DetectCollisions)(scene.world, NULL, events);
        CHECK(collisions(events) == 1);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void a_sensor_reports_real_overlap_as_it_was_before_the_step(void) {
    World *world = weightless_world();
    Events *events = rx(NewEventCollector)();
    Collider sensor = add_sensor(world, 0.5);
    Body body = add_cube(world, -1.005, 0);
    rx(RigidBody_SetLinvel)(body, vec(6, 0, 0), 1);
    rx(Step)(world, NULL, events);
    CHECK(collisions(events) == 0 && place_of(body).x > -1);
    rx(Step)(world, NULL, events);
    CHECK(count(events, sensor, collider_of(body), 1, SENSOR) == 1);
    /* The twenty-second step is the first to begin beyond x = 1. */
    run_with(world, 19, NULL, events);
    CHECK(collisions(events) == 1);
    rx(Step)(world, NULL, events);
    CHECK(count(events, sensor, collider_of(body), 0, SENSOR) == 1);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(6, 0, 0), 0);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

static void detecting_lets_no_time_pass_and_reports_nothing_twice(void) {
    Resting scene = cube_on_floor();
    Events *events = rx(NewEventCollector)();
    Body falling = add_cube(scene.world, 0, 10);
    rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
    rx(DetectCollisions)(scene.world, NULL, events);
    CHECK(collisions(events) == 1 && place_of(falling).y == 10);
    rx(Step)(scene.world, NULL, events);
    CHECK(collisions(events) == 1);
    CHECK_NEAR(velocity_of(falling).y, -GRAVITY * DT, 1e-6);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

static void RAPIER_CALL empty_if_asked(void *asked, const Read *read, Collider a, Collider b,
                                       Rx(ContactModification) * contact) {
    (void)read, (void)a, (void)b;
    contact->enabled = !*(int *)asked;
}

static void a_manifold_emptied_by_a_hook_is_no_contact(void) {
    Resting scene = cube_on_floor();
    Events *events = rx(NewEventCollector)();
    rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
    rx(Collider_SetActiveHooks)(scene.cube, RX(MODIFY_SOLVER_CONTACTS));
    for (size_t update = 0; update < 4; update++) {
        int empty = update % 2 == 0;
        Hooks hooks = {.user_data = &empty, .modify_solver_contacts = empty_if_asked};
        rx(Step)(scene.world, &hooks, events);
        CHECK(collisions(events) == update);
    }
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

enum { REMOVE_BODY, REMOVE_COLLIDER, DISABLE_BODY, DISABLE_COLLIDER, TELEPORT, REGROUP, FIX, ORPHAN, EDITS };

static void end_pairs(Resting scene, int edit) {
    if (edit == REMOVE_BODY || edit == ORPHAN)
        rx(RemoveRigidBody)(scene.body, edit == REMOVE_BODY);
    if (edit == REMOVE_COLLIDER)
        rx(RemoveCollider)(scene.cube, 1);
    if (edit == DISABLE_BODY)
        rx(RigidBody_SetEnabled)(scene.body, 0);
    if (edit == DISABLE_COLLIDER)
        rx(Collider_SetEnabled)(scene.cube, 0);
    if (edit == TELEPORT)
        rx(RigidBody_SetTranslation)(scene.body, vec(0, 30, 0), 0);
    if (edit == REGROUP)
        rx(Collider_SetCollisionGroups)(scene.cube, groups(0, 0, RX(GROUPS_AND)));
    if (edit == FIX)
        rx(RigidBody_SetBodyType)(scene.body, RX(FIXED), 0);
}

static void whatever_ends_a_pair_gives_one_stop(void) {
    for (int variant = 0; variant < 2 * EDITS; variant++) {
        int edit = variant / 2, steps = variant % 2 ? 90 : 5;
        Resting scene = cube_on_floor();
        Events *events = rx(NewEventCollector)();
        Collider sensor = add_sensor(scene.world, 2);
        rx(Collider_SetActiveEvents)(scene.floor, RX(COLLISION_EVENTS));
        run_with(scene.world, steps, NULL, events);
        CHECK(collisions(events) == 2);
        rx(EventCollector_Clear)(events);

        end_pairs(scene, edit);
        /* It takes the slot of a removed collider, but not its events. */
        add_cube(scene.world, 100, 100);
        CHECK(collisions(events) == 0);
        rx(Step)(scene.world, NULL, events);
        uint32_t flags = edit < TELEPORT ? REMOVED : 0;
        CHECK(count(events, scene.floor, scene.cube, 0, flags) == 1);
        CHECK(count(events, scene.cube, sensor, 0, flags | SENSOR) == 1);
        run_with(scene.world, 5, NULL, events);
        CHECK(collisions(events) == 2);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static Rx(UserData) label_of(Collider collider) {
    return (Rx(UserData)){collider.index + 1, ~(uint64_t)collider.index};
}

/* Frees the world. */
static void check_labelled_stops(World *world, size_t expected) {
    Events *events = rx(NewEventCollector)();
    run_with(world, 3, NULL, events);
    Rx(CollisionEventWithUserData) stops[4];
    CHECK(rx(EventCollector_CollisionEventsWithUserData)(events, stops, COUNT(stops)) == expected);
    for (size_t i = 0; i < expected; i++) {
        CHECK(!stops[i].event.started);
        CHECK_SAME_BITS(Rx(UserData), stops[i].user_data1, label_of(stops[i].event.collider1));
        CHECK_SAME_BITS(Rx(UserData), stops[i].user_data2, label_of(stops[i].event.collider2));
    }
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

static void a_stop_carries_both_user_data_values_whatever_ended_the_pair(void) {
    enum { JOIN = EDITS };
    for (int variant = 0; variant < 2 * (EDITS + 1); variant++) {
        int edit = variant / 2;
        Resting scene = {.world = rx(NewWorld)()};
        Body ground = add_body(scene.world, rx(FixedRigidBodyDesc)(), vec(0, -0.5, 0), unit_cube());
        scene.body = add_cube(scene.world, 0, 0.5);
        scene.cube = collider_of(scene.body);
        Collider colliders[] = {collider_of(ground), scene.cube, add_sensor(scene.world, 2)};
        for (size_t i = 0; i < COUNT(colliders); i++)
            rx(Collider_SetUserData)(colliders[i], label_of(colliders[i]));
        rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
        run(scene.world, variant % 2 ? 90 : 5);

        end_pairs(scene, edit);
        if (edit == JOIN) {
            Rx(JointDesc) weld = rx(FixedJointDesc)();
            weld.localFrame1.translation = vec(0, 1, 0);
            weld.contactsEnabled = 0;
            rx(InsertImpulseJoint)(ground, scene.body, &weld);
        }
        add_cube(scene.world, 100, 100);
        Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
        rx(SaveCheckpoint)(scene.world, checkpoint);
        Blob blob = snapshot_of(scene.world);
        run(scene.world, 1);
        rx(RestoreCheckpoint)(scene.world, checkpoint);
        /* A joint leaves the sensor's pair alone. */
        check_labelled_stops(scene.world, edit == JOIN ? 1 : 2);
        check_labelled_stops(world_of(blob), edit == JOIN ? 1 : 2);
        free(blob.data), rx(FreeCheckpoint)(checkpoint);
    }
}

static void a_pair_whose_start_was_not_reported_has_no_stop(void) {
    Resting scene = cube_on_floor();
    Events *events = rx(NewEventCollector)();
    rx(Step)(scene.world, NULL, events);
    rx(RemoveCollider)(scene.cube, 1);
    rx(Step)(scene.world, NULL, events);
    CHECK(collisions(events) == 0);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

static void sleeping_and_waking_are_not_events(void) {
    const double sizes[] = {1, 0.1, 8}, drops[] = {0.1, 0.03, 0.4};
    for (size_t i = 0; i < 2 * COUNT(sizes) * COUNT(drops); i++) {
        double size = sizes[i % 3], half = size / 2;
        World *world = rx(NewWorld)();
        Collider floor = add_floor(world);
        ColliderDesc box =
            i < 9 ? rx(CuboidColliderDesc)(vec(half, half, half)) : rx(BallColliderDesc)((Real)half);
        box.activeEvents = RX(COLLISION_EVENTS);
        Body body = add_dynamic(world, 0, half + size * drops[i / 3 % 3], box);
        Collider sensor = add_sensor(world, 2 * size);
        Events *events = rx(NewEventCollector)();
        run_with(world, 300, NULL, events);
        CHECK(rx(RigidBody_IsSleeping)(body));
        rx(RigidBody_WakeUp)(body, 1);
        run_with(world, 60, NULL, events);
        CHECK(count(events, floor, collider_of(body), 1, 0) == 1);
        CHECK(count(events, collider_of(body), sensor, 1, SENSOR) == 1 && collisions(events) == 2);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(world);
    }
}

static size_t forces_of_one_step(World *world, Rx(ContactForceEvent) * event) {
    Events *events = rx(NewEventCollector)();
    rx(Step)(world, NULL, events);
    size_t found = rx(EventCollector_ContactForceEvents)(events, event, 1);
    rx(FreeEventCollector)(events);
    return found;
}

static void force_events_use_the_lowest_threshold_of_those_who_ask(void) {
    Resting scene = cube_on_floor();
    Rx(ContactForceEvent) event;
    rx(RigidBody_SetLinvel)(scene.body, vec(8, 0, 0), 1);
    rx(Collider_SetActiveEvents)(scene.cube, RX(CONTACT_FORCE_EVENTS));
    rx(Collider_SetContactForceEventThreshold)(scene.cube, 11);
    rx(Collider_SetContactForceEventThreshold)(scene.floor, 9);
    run(scene.world, 20);
    CHECK(forces_of_one_step(scene.world, &event) == 0);

    rx(Collider_SetActiveEvents)(scene.floor, RX(CONTACT_FORCE_EVENTS));
    for (int step = 0; step < 6; step++) {
        if (step == 3) {
            rx(Collider_SetContactForceEventThreshold)(scene.floor, 11);
            CHECK(forces_of_one_step(scene.world, &event) == 0);
            rx(Collider_SetContactForceEventThreshold)(scene.floor, 9);
        }
        CHECK(forces_of_one_step(scene.world, &event) == 1 && event.started == (step % 3 == 0));
        CHECK(SAME_HANDLE(event.collider1, scene.floor) && SAME_HANDLE(event.collider2, scene.cube));
        /* It is sliding, yet friction is no part of the force. */
        CHECK_VECTOR_NEAR(event.total_force, vec(0, GRAVITY, 0), 0.1);
        CHECK_NEAR(event.total_force_magnitude, GRAVITY, 0.1);
        CHECK_VECTOR_NEAR(event.max_force_direction, vec(0, 1, 0), 1e-3);
        CHECK(event.max_force_magnitude > GRAVITY / 4 && event.max_force_magnitude < GRAVITY);
    }
    run_until_asleep(scene.body, NULL, NULL);
    CHECK(forces_of_one_step(scene.world, &event) == 0);
    rx(FreeWorld)(scene.world);
}

static void a_contact_without_load_does_not_exceed_a_threshold_of_zero(void) {
    Resting scene = cube_on_floor();
    Rx(ContactForceEvent) event;
    rx(SetGravity)(scene.world, ZERO);
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 0.51, 0), 1);
    rx(Collider_SetActiveEvents)(scene.cube, RX(CONTACT_FORCE_EVENTS));
    CHECK(forces_of_one_step(scene.world, &event) == 0 && in_contact(scene.floor, scene.cube));
    rx(FreeWorld)(scene.world);
}

typedef struct Heard {
    size_t collisions, forces;
} Heard;

static void RAPIER_CALL hear_collision(void *data, const Read *read, const Rx(CollisionEvent) * event,
                                       const Rx(ContactPoint) * contacts, size_t contact_count) {
    ((Heard *)data)->collisions++;
    if (event->flags & REMOVED) {
        CHECK(rx(ReadColliderCount)(read) == 2);
        return;
    }
    CHECK(contact_count == (event->flags & SENSOR ? 0 : 2 * (DIM - 1)));
    for (size_t i = 0; i < contact_count; i++) {
        CHECK_VECTOR_NEAR(contacts[i].normal, vec(0, 1, 0), 1e-5);
        CHECK_NEAR(contacts[i].local_p1.y, 0.5, 1e-5);
        CHECK_NEAR(contacts[i].local_p2.y, -0.5, 1e-5);
    }
}

static void RAPIER_CALL hear_force(void *data, const Read *read, const Rx(ContactForceEvent) * event) {
    ((Heard *)data)->forces++;
    CHECK_NEAR(rx(ReadCollider_Mass)(read, event->collider2), 1, 1e-6);
}

static void callbacks_hear_what_the_collector_stores(void) {
    Resting scene = cube_on_floor();
    add_sensor(scene.world, 2);
    rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS));
    Events *events = rx(NewEventCollector)();
    Heard heard = {0, 0};
    Rx(EventCallbacks) callbacks = {&heard, hear_collision, hear_force};
    rx(EventCollector_SetCallbacks)(events, &callbacks);
    run_with(scene.world, 5, NULL, events);
    CHECK(heard.collisions == 2 && collisions(events) == 2);
    CHECK(heard.forces == 5 && rx(EventCollector_ContactForceEvents)(events, NULL, 0) == 5);

    rx(EventCollector_SetCallbacks)(events, NULL);
    rx(Step)(scene.world, NULL, events);
    CHECK(heard.forces == 5 && rx(EventCollector_ContactForceEvents)(events, NULL, 0) == 6);

    rx(EventCollector_SetCallbacks)(events, &callbacks);
    rx(EventCollector_Clear)(events);
    rx(RemoveRigidBody)(scene.body, 1);
    rx(Step)(scene.world, NULL, events);
    CHECK(heard.collisions == 4 && rx(EventCollector_ContactForceEvents)(events, NULL, 0) == 0);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(events_need_one_flag_and_pile_up_until_cleared);
    RUN(a_contact_starts_within_the_prediction_distance_plus_skins);
    RUN(a_sensor_reports_real_overlap_as_it_was_before_the_step);
    RUN(detecting_lets_no_time_pass_and_reports_nothing_twice);
    RUN(a_manifold_emptied_by_a_hook_is_no_contact);
    RUN(whatever_ends_a_pair_gives_one_stop);
    RUN(a_stop_carries_both_user_data_values_whatever_ended_the_pair);
    RUN(a_pair_whose_start_was_not_reported_has_no_stop);
    RUN(sleeping_and_waking_are_not_events);
    RUN(force_events_use_the_lowest_threshold_of_those_who_ask);
    RUN(a_contact_without_load_does_not_exceed_a_threshold_of_zero);
    RUN(callbacks_hear_what_the_collector_stores);
    return 0;
}
