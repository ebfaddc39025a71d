/* What a sweep honours: sensors, groups, joints, hooks, pair verdicts and one-way surfaces. */
#include "bullets.h"
#include "pair_filter.h"

/* A pellet that crosses a pane in the middle of the first step, unless it is stopped. */
typedef struct Range {
    World *world;
    Collider wall;
    Body body;
    Collider bullet;
} Range;

static Range range(void) {
    Range scene;
    scene.world = weightless_world();
    scene.wall = add_parentless(scene.world, 2, 0, pane());
    scene.body = shoot(scene.world, 0, 240, pellet(0));
    scene.bullet = collider_of(scene.body);
    return scene;
}

/* Frees the world. A pellet that passes must lose no ground. */
static int passes(Range scene, const Hooks *hooks) {
    run_with(scene.world, 3, hooks, NULL);
    double x = place_of(scene.body).x;
    CHECK_NEAR(x, x > 2 ? 12 : 1.94, 0.002);
    rx(FreeWorld)(scene.world);
    return x > 2;
}

static Range sensor_range(void) {
    Range scene = range();
    rx(Collider_SetSensor)(scene.wall, 1);
    rx(Collider_SetActiveEvents)(scene.wall, RX(COLLISION_EVENTS));
    return scene;
}

static void a_sensor_crossed_within_a_step_starts_and_stops(void) {
    for (int i = 0; i < 8; i++) {
        int ball_senses = i & 1, slab_moves = i >> 1 & 1, is_kinematic = i >> 2;
        World *world = weightless_world();
        ColliderDesc ball = rx(BallColliderDesc)(0.25), slab = rx(CuboidColliderDesc)(vec(0.1, 2, 2));
        (ball_senses ? &ball : &slab)->isSensor = 1;
        ball.activeEvents = RX(COLLISION_EVENTS);
        BodyDesc fast = is_kinematic ? rx(KinematicVelocityBasedRigidBodyDesc)() : rx(DynamicRigidBodyDesc)();
        fast.linvel = vec(100, 0, 0);
        Body body = add_body(world, fast, ZERO, slab_moves ? slab : ball);
        BodyDesc still = is_kinematic ? rx(DynamicRigidBodyDesc)() : rx(FixedRigidBodyDesc)();
        add_body(world, still, vec(2.5, 0, 0), slab_moves ? ball : slab);
        CHECK_EVENTS(world, 1, "");
        CHECK_EVENTS(world, 1, "+-");
        CHECK_EVENTS(world, 3, "");
        CHECK_NEAR(place_of(body).x, 500 * DT, 1e-4);
        rx(FreeWorld)(world);
    }
}

static void a_crossing_is_reported_at_any_speed_and_size(void) {
    const double speeds[] = {20, 100, 390}, radii[] = {0.005, 0.04, 0.25}, places[] = {1.3, 1.5, 1.7};
    for (int i = 0; i < 2 * 27; i++) {
        double stride = speeds[i % 3] * DT, radius = fmin(radii[i / 3 % 3], stride / 6);
        World *world = weightless_world();
        ColliderDesc ball = rx(BallColliderDesc)((Real)radius),
                     slab = rx(CuboidColliderDesc)(vec(0.4 * radius, 2, 2));
        (i < 27 ? &ball : &slab)->isSensor = 1;
        slab.activeEvents = RX(COLLISION_EVENTS);
        add_parentless(world, stride * places[i / 9 % 3], 0, slab);
        shoot(world, 0, speeds[i % 3], ball);
        CHECK_EVENTS(world, 1, "");
        CHECK_EVENTS(world, 1, "+-");
        CHECK_EVENTS(world, 3, "");
        rx(FreeWorld)(world);
    }
}

static void crossings_come_in_order_and_end_at_a_wall(void) {
    Range scene = range();
    const double places[] = {1.5, 3, 0.5};
    Collider sensors[3];
    ColliderDesc sensor = pane();
    sensor.isSensor = 1;
    sensor.activeEvents = RX(COLLISION_EVENTS);
    for (int i = 0; i < 3; i++)
        sensors[i] = add_parentless(scene.world, places[i], 0, sensor);
    Events *events = rx(NewEventCollector)();
    run_with(scene.world, 3, NULL, events);
    Rx(CollisionEvent) list[4];
    CHECK(rx(EventCollector_CollisionEvents)(events, list, 4) == 4);
    for (int i = 0; i < 4; i++) {
        CHECK(SAME_HANDLE(list[i].collider1, scene.bullet));
        CHECK(SAME_HANDLE(list[i].collider2, sensors[i < 2 ? 2 : 0]));
        CHECK(list[i].started == (i % 2 == 0) && list[i].flags == RX(COLLISION_EVENT_SENSOR));
    }
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

static void a_step_that_ends_in_a_sensor_reports_it_once(void) {
    Range scene = sensor_range();
    rx(Collider_SetTranslation)(scene.wall, vec(4, 0, 0));
    CHECK_EVENTS(scene.world, 1, "");
    CHECK_EVENTS(scene.world, 1, "+");
    CHECK_EVENTS(scene.world, 2, "-");
    rx(FreeWorld)(scene.world);
}

static void a_sensor_that_keeps_pace_is_never_crossed(void) {
    World *world = weightless_world();
    ColliderDesc sensor = rx(BallColliderDesc)(3);
    sensor.isSensor = 1;
    sensor.activeEvents = RX(COLLISION_EVENTS);
    shoot(world, 0, 120, sensor);
    shoot(world, 3.1, 120, pellet(0));
    shoot(world, -3.1, 120, pellet(0));
    CHECK_EVENTS(world, 5, "");
    rx(FreeWorld)(world);
}

static void groups_and_disabling_let_a_bullet_through(void) {
    CHECK(!passes(range(), NULL));
    Range scene = range();
    rx(Collider_SetCollisionGroups)(scene.wall, groups(1, 0, RX(GROUPS_AND)));
    CHECK(passes(scene, NULL));
    scene = range();
    rx(Collider_SetSolverGroups)(scene.wall, groups(1, 0, RX(GROUPS_AND)));
    CHECK(passes(scene, NULL));
    scene = range();
    rx(Collider_SetEnabled)(scene.wall, 0);
    CHECK(passes(scene, NULL));
}

static void a_joint_with_contacts_off_lets_a_bullet_through(void) {
    for (int contacts = 0; contacts < 2; contacts++) {
        Range scene = range();
        rx(Collider_SetEnabled)(scene.wall, 0);
        Body post = add_body(scene.world, rx(FixedRigidBodyDesc)(), vec(2, 0, 0), pane());
        Rx(JointDesc) rope = rx(RopeJointDesc)(100);
        rope.contactsEnabled = (Rx(Bool))contacts;
        rx(InsertImpulseJoint)(post, scene.body, &rope);
        CHECK(passes(scene, NULL) == !contacts);
    }
}

typedef struct Question {
    int32_t answer;
    int calls;
    double first_seen_at;
} Question;

static int32_t RAPIER_CALL answer(void *data, const Read *read, Collider a, Collider b, Body first,
                                  Body second) {
    (void)a, (void)first, (void)second;
    Question *question = data;
    if (question->calls++ == 0)
        question->first_seen_at = rx(ReadCollider_Translation)(read, b).x;
    return question->answer;
}

static void the_filter_hooks_judge_a_pair_where_it_meets(void) {
    for (int32_t verdict = -1; verdict <= 1; verdict++) {
        Question question = {verdict, 0, 0};
        Hooks hooks = {
            .user_data = &question, .filter_contact_pair = answer, .filter_intersection_pair = answer};
        Range scene = range();
        rx(Collider_SetActiveHooks)(scene.wall, RX(FILTER_CONTACT_PAIRS));
        CHECK(passes(scene, &hooks) == (verdict <= 0));
        CHECK_NEAR(question.first_seen_at, 1.94, 0.002);

        scene = sensor_range();
        rx(Collider_SetActiveHooks)(scene.wall, RX(FILTER_INTERSECTION_PAIR));
        Events *events = rx(NewEventCollector)();
        run_with(scene.world, 3, &hooks, events);
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == (verdict > 0 ? 2u : 0u));
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(scene.world);
    }
}

static void RAPIER_CALL solid_towards(void *side, const Read *read, Collider a, Collider b,
                                      Context *context) {
    (void)read, (void)a, (void)b;
    rx(ContactModificationContext_UpdateAsOnewayPlatform)(context, vec(*(int *)side, 0, 0), 0.5);
}

static void one_way_walls_stop_bullets_from_one_side(void) {
    for (int side = -1; side <= 1; side += 2) {
        Range scene = range();
        rx(Collider_SetOneWay)(scene.wall, (Rx(OneWay)){vec(side, 0, 0), 0.5});
        CHECK(passes(scene, NULL) == (side > 0));

        scene = range();
        rx(Collider_SetOneWay)(scene.bullet, (Rx(OneWay)){vec(side, 0, 0), 0.5});
        CHECK(passes(scene, NULL) == (side < 0));

        scene = range();
        Hooks hooks = {.user_data = &side, .modify_solver_contacts_context = solid_towards};
        rx(Collider_SetActiveHooks)(scene.wall, RX(MODIFY_SOLVER_CONTACTS));
        CHECK(passes(scene, &hooks) == (side > 0));
    }
}

static void a_step_that_ends_inside_a_one_way_wall_goes_on_through(void) {
    for (int i = 0; i < 6; i++) {
        int side = 1;
        Hooks hooks = {.user_data = &side, .modify_solver_contacts_context = solid_towards};
        Range scene = range();
        rx(Collider_SetTranslation)(scene.wall, vec(3.97 + 0.04 * (i / 2), 0, 0));
        if (i % 2)
            rx(Collider_SetOneWay)(scene.wall, (Rx(OneWay)){vec(1, 0, 0), 0.5});
        else
            rx(Collider_SetActiveHooks)(scene.wall, RX(MODIFY_SOLVER_CONTACTS));
        CHECK(passes(scene, &hooks));
    }
}

static void the_shader_is_asked_once_before_a_swept_contact(void) {
    Script script = {.shader_verdict = RX(PAIR_CALLBACK), .found_verdict = RX(PAIR_NOTIFY)};
    Range scene = range();
    install(scene.world, &script);
    run(scene.world, 1);
    CHECK_CALLS(script, "sf");
    run(scene.world, 2);
    CHECK_CALLS(script, "");
    CHECK(in_contact(scene.wall, scene.bullet));
    CHECK(!passes(scene, NULL));
}

static void verdicts_and_actions_let_a_bullet_through(void) {
    const Script scripts[] = {{.shader_verdict = RX(PAIR_KILL)},
                              {.shader_verdict = RX(PAIR_SUPPRESS)},
                              {.shader_flips = RX(PAIR_ACTION_SOLVE)},
                              {.shader_flips = RX(PAIR_ACTION_CCD)}};
    for (size_t i = 0; i < COUNT(scripts); i++) {
        Script script = scripts[i];
        Range scene = range();
        install(scene.world, &script);
        CHECK(passes(scene, NULL));
        CHECK_CALLS(script, "s");

        scene = sensor_range();
        install(scene.world, &script);
        CHECK_EVENTS(scene.world, 3, script.shader_flips == RX(PAIR_ACTION_SOLVE) ? "+-" : "");
        rx(FreeWorld)(scene.world);
    }
}

static void the_shader_can_ask_for_a_crossing_and_its_pair_is_lost_after(void) {
    Script script = {.shader_verdict = RX(PAIR_CALLBACK),
                     .shader_flips = RX(PAIR_ACTION_COLLISION_EVENTS),
                     .found_verdict = RX(PAIR_NOTIFY)};
    Range scene = range();
    rx(Collider_SetSensor)(scene.wall, 1);
    install(scene.world, &script);
    CHECK_EVENTS(scene.world, 2, "+-");
    CHECK_CALLS(script, "sfl");
    rx(FreeWorld)(scene.world);
}

/* The sleeper's pair with the wall exists already, but nothing has looked at it since it fell asleep. */
static void a_bullet_drives_a_sleeper_into_a_near_wall(void) {
    for (int millimetres = 0; millimetres <= 120; millimetres += 5) {
        World *world = weightless_world();
        ColliderDesc ball = rx(BallColliderDesc)((Real)0.05);
        add_parentless(world, 2, 0, pane());
        Body sleeper = add_dynamic(world, 1.94 - 0.001 * millimetres, 0, ball);
        run(world, 200);
        CHECK(rx(RigidBody_IsSleeping)(sleeper));
        Body bullet = shoot_bullet(world, 0, 240, pellet(0));
        run(world, 10);
        CHECK(place_of(sleeper).x < 1.95);
        CHECK(place_of(bullet).x < place_of(sleeper).x);
        rx(FreeWorld)(world);
    }
}

/* The first bullet leaves the box a little way into the wall. */
static void heavy_bullets_push_no_box_through_a_wall(void) {
    for (int i = 0; i < 400; i++) {
        World *world = rx(NewWorld)();
        add_floor(world);
        add_parentless(world, 3.05, 2, rx(CuboidColliderDesc)(vec(0.05, 3, 4)));
        ColliderDesc crate = rx(CuboidColliderDesc)(vec(0.2, 0.2, 0.2)),
                     slug = rx(BallColliderDesc)((Real)0.07);
        crate.massMode = slug.massMode = RX(MASS_TOTAL), crate.mass = 10, slug.mass = 60;
        Body box = add_dynamic(world, 2.8, 0.2, crate);
        run(world, 10);
        for (int late = 0; late < 2; late++) {
            double speed = 100 + i * (7 + 4 * late) % 150,
                   lead = late + 0.1 + 0.8 * (i * (13 + 6 * late) % 101) / 101;
            Vector place = vec(2.5 - speed * DT * lead, 0.1 + 0.25 * (i * (29 + 8 * late) % 97) / 97, 0);
            rx(RigidBody_SetCcdEnabled)(launch(world, place, vec(speed, 0, 0), slug), 1);
        }
        run(world, 15);
        CHECK(place_of(box).x < 3.05);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(heavy_bullets_push_no_box_through_a_wall);
    RUN(a_bullet_drives_a_sleeper_into_a_near_wall);
    RUN(a_sensor_crossed_within_a_step_starts_and_stops);
    RUN(a_crossing_is_reported_at_any_speed_and_size);
    RUN(crossings_come_in_order_and_end_at_a_wall);
    RUN(a_step_that_ends_in_a_sensor_reports_it_once);
    RUN(a_sensor_that_keeps_pace_is_never_crossed);
    RUN(groups_and_disabling_let_a_bullet_through);
    RUN(a_joint_with_contacts_off_lets_a_bullet_through);
    RUN(the_filter_hooks_judge_a_pair_where_it_meets);
    RUN(one_way_walls_stop_bullets_from_one_side);
    RUN(a_step_that_ends_inside_a_one_way_wall_goes_on_through);
    RUN(the_shader_is_asked_once_before_a_swept_contact);
    RUN(verdicts_and_actions_let_a_bullet_through);
    RUN(the_shader_can_ask_for_a_crossing_and_its_pair_is_lost_after);
    return 0;
}
