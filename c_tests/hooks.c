/* The four step hooks: when they run, and what their answers and edits do. */
#include "stage.h"

typedef struct Filter {
    int32_t answer;
    int calls;
    Collider colliders[2];
    Body bodies[2];
} Filter;

static int32_t RAPIER_CALL filter(void *data, const Read *read, Collider a, Collider b, Body body_a,
                                  Body body_b) {
    (void)read;
    Filter *log = data;
    *log = (Filter){log->answer, log->calls + 1, {a, b}, {body_a, body_b}};
    return log->answer;
}

static void the_contact_filter_drops_detects_or_solves(void) {
    for (int32_t answer = -2; answer <= 2; answer++) {
        Resting scene = cube_on_floor();
        rx(Collider_SetActiveHooks)(answer % 2 ? scene.floor : scene.cube, RX(FILTER_CONTACT_PAIRS));
        rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS));
        Filter log = {.answer = answer};
        Hooks hooks = {.user_data = &log, .filter_contact_pair = filter};
        Events *events = rx(NewEventCollector)();
        run_with(scene.world, 12, &hooks, events);
        CHECK(log.calls == 12);
        CHECK(SAME_HANDLE(log.colliders[0], scene.floor) && SAME_HANDLE(log.colliders[1], scene.cube));
        CHECK(SAME_HANDLE(log.bodies[0], RX(INVALID_RIGID_BODY_HANDLE)));
        CHECK(SAME_HANDLE(log.bodies[1], scene.body));
        CHECK(in_contact(scene.floor, scene.cube) == (answer >= 0));
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == (answer >= 0));
        CHECK_NEAR(velocity_of(scene.body).y, answer > 0 ? 0 : -GRAVITY / 5, 0.01);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void the_intersection_filter_accepts_on_a_positive_answer(void) {
    Resting scene = cube_on_floor();
    ColliderDesc desc = rx(BallColliderDesc)(0.25);
    desc.isSensor = 1;
    desc.activeHooks = RX(FILTER_INTERSECTION_PAIR);
    Collider sensor = add_parentless(scene.world, 0, 1, desc);
    const int32_t answers[] = {1, 0, 2, -1, 1};
    for (size_t i = 0; i < COUNT(answers); i++) {
        Filter log = {.answer = answers[i]};
        Hooks hooks = {.user_data = &log, .filter_intersection_pair = filter};
        rx(Step)(scene.world, &hooks, NULL);
        Rx(OptionalIntersectionPair) pair = rx(TryIntersectionPair)(sensor, scene.cube);
        CHECK(log.calls == 1 && (pair.found && pair.pair.intersecting) == (answers[i] > 0));
    }
    rx(FreeWorld)(scene.world);
}

/* The floor is edited while the cube sleeps, so their pair is measured before the cube wakes. */
static void a_hook_runs_once_in_the_step_that_wakes_its_pair(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetActiveHooks)(scene.floor, RX(FILTER_CONTACT_PAIRS));
    Filter log = {.answer = 1};
    Hooks hooks = {.user_data = &log, .filter_contact_pair = filter};
    run_until_asleep(scene.body, &hooks, NULL);
    rx(Collider_SetFriction)(scene.floor, 1);
    log.calls = 0;
    run_with(scene.world, 1, &hooks, NULL);
    CHECK(log.calls == 1 && !rx(RigidBody_IsSleeping)(scene.body));
    CHECK_NEAR(velocity_of(scene.body).y, 0, 0.01);
    rx(FreeWorld)(scene.world);
}

static void hooks_need_a_flag_and_missing_hooks_accept(void) {
    Resting scene = cube_on_floor();
    Filter log = {.answer = -1};
    Hooks refusing = {.user_data = &log, .filter_contact_pair = filter}, none = {0};
    run_with(scene.world, 10, &refusing, NULL);
    CHECK(log.calls == 0);
    uint32_t all = RX(FILTER_CONTACT_PAIRS) | RX(FILTER_INTERSECTION_PAIR) | RX(MODIFY_SOLVER_CONTACTS);
    rx(Collider_SetActiveHooks)(scene.cube, all);
    run_with(scene.world, 10, &none, NULL);
    run(scene.world, 10);
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void built_in_rules_reject_pairs_before_any_hook(void) {
    World *world = weightless_world();
    ColliderDesc desc = unit_cube();
    desc.activeHooks = RX(FILTER_CONTACT_PAIRS);
    rx(InsertCollider)(add_dynamic(world, 0, 0, desc), &desc);
    add_parentless(world, 5, 0, desc);
    add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), vec(5, 0, 0), desc);
    add_dynamic(world, 10, 0, desc);
    desc.collisionGroups.filter = 0;
    add_dynamic(world, 10, 0, desc);
    Filter log = {.answer = 1};
    Hooks hooks = {.user_data = &log, .filter_contact_pair = filter};
    run_with(world, 2, &hooks, NULL);
    CHECK(log.calls == 0);
    rx(FreeWorld)(world);
}

static void hooks_rest_with_their_bodies_until_a_collider_changes(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetActiveHooks)(scene.floor, RX(FILTER_CONTACT_PAIRS));
    Filter log = {.answer = 1};
    Hooks hooks = {.user_data = &log, .filter_contact_pair = filter};
    int awake = run_until_asleep(scene.body, &hooks, NULL);
    run_with(scene.world, 10, &hooks, NULL);
    CHECK(log.calls == awake);
    rx(Collider_SetFriction)(scene.floor, 1);
    rx(DetectCollisions)(scene.world, &hooks, NULL);
    CHECK(log.calls > awake);
    rx(FreeWorld)(scene.world);
}

static void collider1_has_the_lower_slot_however_new_it_is(void) {
    World *world = rx(NewWorld)();
    Collider placeholder = add_floor(world), floor = add_floor(world);
    rx(Collider_SetActiveHooks)(floor, RX(FILTER_CONTACT_PAIRS));
    rx(RemoveCollider)(placeholder, 0);
    Collider cube = collider_of(add_cube(world, 0, 0.5));
    Filter log = {.answer = 1};
    Hooks hooks = {.user_data = &log, .filter_contact_pair = filter};
    rx(Step)(world, &hooks, NULL);
    CHECK(SAME_HANDLE(log.colliders[0], cube) && SAME_HANDLE(log.colliders[1], floor));
    CHECK_VECTOR_NEAR(rx(ContactPair)(floor, cube).max_impulse_direction, vec(0, -1, 0), 1e-5);
    rx(FreeWorld)(world);
}

/* The tests below give one or both halves of the modification hook as plain functions. */
typedef struct Editor {
    void (*properties)(Rx(ContactModification) *);
    void (*contacts)(Context *);
} Editor;

static void RAPIER_CALL edit_properties(void *data, const Read *read, Collider a, Collider b,
                                        Rx(ContactModification) * contact) {
    (void)read, (void)a, (void)b;
    ((Editor *)data)->properties(contact);
}

static void RAPIER_CALL edit_contacts(void *data, const Read *read, Collider a, Collider b,
                                      Context *context) {
    (void)read, (void)a, (void)b;
    ((Editor *)data)->contacts(context);
}

static void run_edited(Resting scene, int steps, Editor editor) {
    rx(Collider_SetActiveHooks)(scene.floor, RX(MODIFY_SOLVER_CONTACTS));
    Hooks hooks = {.user_data = &editor,
                   .modify_solver_contacts = editor.properties ? edit_properties : NULL,
                   .modify_solver_contacts_context = editor.contacts ? edit_contacts : NULL};
    run_with(scene.world, steps, &hooks, NULL);
}

static uint32_t manifold_user_data(Resting scene) {
    Rx(ContactManifold) manifold;
    CHECK(rx(ContactManifolds)(scene.floor, scene.cube, &manifold, 1) == 1);
    return manifold.user_data;
}

static void make_icy(Rx(ContactModification) * contact) {
    CHECK(contact->enabled && contact->friction == 0.5 && contact->restitution == 0);
    CHECK_VECTOR_NEAR(contact->normal, vec(0, 1, 0), 1e-4);
    contact->friction = 0;
    contact->user_data++;
}

static void only_user_data_outlasts_the_step(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetLinvel)(scene.body, vec(3, 0, 0), 1);
    run_edited(scene, 20, (Editor){make_icy, NULL});
    CHECK_NEAR(velocity_of(scene.body).x, 3, 1e-3);
    CHECK(manifold_user_data(scene) == 20);
    run(scene.world, 12);
    CHECK_NEAR(velocity_of(scene.body).x, 3 - 0.5 * GRAVITY / 5, 0.02);
    rx(FreeWorld)(scene.world);
}

static void make_bouncy(Rx(ContactModification) * contact) {
    contact->restitution = 1;
}

static void a_hook_can_make_a_contact_bounce(void) {
    Resting scene = cube_on_floor();
    rx(SetGravity)(scene.world, ZERO);
    rx(RigidBody_SetLinvel)(scene.body, vec(0, -3, 0), 1);
    run_edited(scene, 5, (Editor){make_bouncy, NULL});
    CHECK_NEAR(velocity_of(scene.body).y, 3, 0.05);
    rx(FreeWorld)(scene.world);
}

static void make_icy_but_invalid(Rx(ContactModification) * contact) {
    *contact = (Rx(ContactModification)){contact->normal, 0, -1, 7, 0};
}

static void one_invalid_property_discards_the_whole_edit(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetLinvel)(scene.body, vec(3, 0, 0), 1);
    run_edited(scene, 12, (Editor){make_icy_but_invalid, NULL});
    CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(3 - 0.5 * GRAVITY / 5, 0, 0), 0.03);
    CHECK(manifold_user_data(scene) == 0);
    rx(FreeWorld)(scene.world);
}

static int empty_manifolds;

static void disable(Rx(ContactModification) * contact) {
    contact->enabled = 0;
}

static void expect_empty(Context *context) {
    CHECK(!rx(ContactModificationContext_IsSoft)(context));
    CHECK(rx(ContactModificationContext_SolverContactCount)(context) == 0);
    empty_manifolds++;
}

static void the_context_hook_sees_what_the_property_hook_left(void) {
    Resting scene = cube_on_floor();
    empty_manifolds = 0;
    run_edited(scene, 12, (Editor){disable, expect_empty});
    CHECK(empty_manifolds == 12 && !in_contact(scene.floor, scene.cube));
    CHECK_NEAR(velocity_of(scene.body).y, -GRAVITY / 5, 1e-4);
    rx(FreeWorld)(scene.world);
}

static void colliders_that_are_merely_near_show_an_empty_manifold(void) {
    Resting scene = {.world = weightless_world()};
    scene.floor = add_parentless(scene.world, 0, 0, rx(BallColliderDesc)(1));
    add_dynamic(scene.world, 1.8, 1.8, rx(BallColliderDesc)(1));
    empty_manifolds = 0;
    run_edited(scene, 3, (Editor){NULL, expect_empty});
    CHECK(empty_manifolds == 3);
    rx(FreeWorld)(scene.world);
}

static void tilt(Rx(ContactModification) * contact) {
    contact->normal = vec(0.6, 0.8, 0);
    contact->friction = 0;
}

static void the_solver_pushes_along_an_edited_normal(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetRotationsLocked)(scene.body, 1, 1);
    run_edited(scene, 6, (Editor){tilt, NULL});
    Vector push = rx(VectorSub)(velocity_of(scene.body), vec(0, -GRAVITY / 10, 0));
    CHECK_VECTOR_NEAR(rx(VectorNormalize)(push), vec(0.6, 0.8, 0), 1e-3);
    CHECK(rx(VectorLength)(push) > 0.7 * GRAVITY / 10);
    rx(FreeWorld)(scene.world);
}

static Rx(SolverContact) contact_at(const Context *context, size_t index) {
    return rx(ContactModificationContext_SolverContact)(context, index);
}

static void inspect_and_remove_first(Context *context) {
    size_t count = rx(ContactModificationContext_SolverContactCount)(context);
    CHECK(count == 2 * (DIM - 1));
    for (size_t i = 0; i < count; i++) {
        Rx(SolverContact) contact = contact_at(context, i);
        CHECK_NEAR(fabs(contact.point1.x - 7), 0.5, 1e-4);
        CHECK_NEAR(contact.point1.y, 0, 1e-5);
        CHECK_VECTOR_NEAR(rx(VectorSub)(contact.point2, contact.point1), vec(0, 0.01, 0), 1e-5);
        CHECK_NEAR(contact.distance, 0.01, 1e-5);
        CHECK_VECTOR_NEAR(contact.tangent_velocity, ZERO, 0);
    }
    Rx(SolverContact) last = contact_at(context, count - 1), bad = last;
    bad.distance = NAN;
    CHECK_FAILS(contact_at(context, count), RX(INVALID_ARGUMENT), "index");
    CHECK(rx(ContactModificationContext_RemoveSolverContact)(context, count) == RX(INVALID_ARGUMENT));
    CHECK(rx(ContactModificationContext_SetSolverContact)(context, count - 1, &bad) == RX(INVALID_ARGUMENT));
    CHECK(rx(ContactModificationContext_SetTangentVelocity)(context, vec(NAN, 0, 0)) == RX(INVALID_ARGUMENT));
    CHECK(rx(ContactModificationContext_RemoveSolverContact)(context, 0) == RX(OK));
    CHECK_SAME_BITS(Rx(SolverContact), contact_at(context, 0), last);
}

static void contacts_are_in_world_space_and_removal_moves_the_last(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetTranslation)(scene.body, vec(7, 0.51, 0), 1);
    run_edited(scene, 1, (Editor){NULL, inspect_and_remove_first});
    CHECK(rx(SolverContacts)(scene.floor, scene.cube, 0, NULL, 0) == 2 * (DIM - 1) - 1);
    rx(FreeWorld)(scene.world);
}

static void remove_right_side(Context *context) {
    for (size_t i = rx(ContactModificationContext_SolverContactCount)(context); i-- > 0;)
        if (contact_at(context, i).point1.x > 0)
            rx(ContactModificationContext_RemoveSolverContact)(context, i);
}

/* It hinges on its lower left edge, about which its inertia is 1/6 + 1/2. */
static void a_cube_tips_towards_its_removed_contacts(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetFriction)(scene.floor, 2);
    run_edited(scene, 6, (Editor){NULL, remove_right_side});
    CHECK_NEAR(spin_of(scene.body), -0.5 * GRAVITY / (2 / 3.0) / 10, 0.03);
    rx(FreeWorld)(scene.world);
}

static void sink_in(Context *context) {
    for (size_t i = 0; i < rx(ContactModificationContext_SolverContactCount)(context); i++) {
        Rx(SolverContact) contact = contact_at(context, i);
        contact.distance += (Real)0.1;
        CHECK(rx(ContactModificationContext_SetSolverContact)(context, i, &contact) == RX(OK));
    }
}

static void an_edited_distance_is_an_offset(void) {
    Resting scene = cube_on_floor();
    run_edited(scene, 90, (Editor){NULL, sink_in});
    CHECK_NEAR(place_of(scene.body).y, 0.4, SLOP);
    rx(FreeWorld)(scene.world);
}

#if DIM == 3
static void turntable(Context *context) {
    for (size_t i = 0; i < r3ContactModificationContext_SolverContactCount(context); i++) {
        R3SolverContact contact = contact_at(context, i);
        contact.tangent_velocity = r3VectorCross(vec(0, 1, 0), contact.point1);
        r3ContactModificationContext_SetSolverContact(context, i, &contact);
    }
}

static void tangent_velocities_that_circle_make_a_turntable(void) {
    Resting scene = cube_on_floor();
    run_edited(scene, 60, (Editor){NULL, turntable});
    CHECK_VECTOR_NEAR(r3RigidBody_Angvel(scene.body), vec(0, 1, 0), 0.01);
    CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, 0.5, 0), 0.02);
    r3FreeWorld(scene.world);
}
#endif

static void drive_left_side(Context *context) {
    for (size_t i = 0; i < rx(ContactModificationContext_SolverContactCount)(context); i++) {
        Rx(SolverContact) contact = contact_at(context, i);
        contact.tangent_velocity = vec(contact.point1.x < 0 ? 2 : -2, 0, 0);
        rx(ContactModificationContext_SetSolverContact)(context, i, &contact);
    }
}

/* Two belts run towards x = 0 under a thin plank that is off centre by 0.2. Its ends carry 1/2 -+ 0.2 / 2 of
 * its weight, and each drags with half its load. */
static void each_contact_drags_with_its_own_load(void) {
    Resting scene = {.world = rx(NewWorld)()};
    scene.floor = add_floor(scene.world);
    ColliderDesc plank = rx(CuboidColliderDesc)(vec(1, 0.01, 0.5));
    plank.massMode = RX(MASS_PROPERTIES);
    plank.massProperties = rx(MassProperties)(vec(-0.2, 0, 0), 1, about_z(0.3));
    scene.body = add_dynamic(scene.world, 0, 0.01, plank);
    run_edited(scene, 30, (Editor){NULL, drive_left_side});
    CHECK_NEAR(velocity_of(scene.body).x, 0.5 * 0.2 * GRAVITY / 2, 0.03);
    rx(FreeWorld)(scene.world);
}

static void one_way(Context *context) {
    rx(ContactModificationContext_UpdateAsOnewayPlatform)(context, vec(0, 1, 0), (Real)0.1);
}

static void the_one_way_helper_keeps_its_state_in_user_data(void) {
    enum { UNDECIDED, SOLID, PASSING };
    const struct {
        double y;
        uint32_t state;
        int contact;
    } path[] = {{-1.4, PASSING, 0}, {0.4, PASSING, 0},    {0.51, SOLID, 1},
                {0.45, SOLID, 1},   {0.53, UNDECIDED, 0}, {0.49, SOLID, 1}};
    Resting scene = cube_on_floor();
    rx(SetGravity)(scene.world, ZERO);
    for (size_t i = 0; i < COUNT(path); i++) {
        rx(RigidBody_SetTranslation)(scene.body, vec(0, path[i].y, 0), 1);
        run_edited(scene, 1, (Editor){NULL, one_way});
        CHECK(in_contact(scene.floor, scene.cube) == path[i].contact);
        CHECK(manifold_user_data(scene) == path[i].state);
    }
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(the_contact_filter_drops_detects_or_solves);
    RUN(the_intersection_filter_accepts_on_a_positive_answer);
    RUN(a_hook_runs_once_in_the_step_that_wakes_its_pair);
    RUN(hooks_need_a_flag_and_missing_hooks_accept);
    RUN(built_in_rules_reject_pairs_before_any_hook);
    RUN(hooks_rest_with_their_bodies_until_a_collider_changes);
    RUN(collider1_has_the_lower_slot_however_new_it_is);
    RUN(only_user_data_outlasts_the_step);
    RUN(a_hook_can_make_a_contact_bounce);
    RUN(one_invalid_property_discards_the_whole_edit);
    RUN(the_context_hook_sees_what_the_property_hook_left);
    RUN(colliders_that_are_merely_near_show_an_empty_manifold);
    RUN(the_solver_pushes_along_an_edited_normal);
    RUN(contacts_are_in_world_space_and_removal_moves_the_last);
    RUN(a_cube_tips_towards_its_removed_contacts);
    RUN(an_edited_distance_is_an_offset);
#if DIM == 3
    RUN(tangent_velocities_that_circle_make_a_turntable);
#endif
    RUN(each_contact_drags_with_its_own_load);
    RUN(the_one_way_helper_keeps_its_state_in_user_data);
    return 0;
}
