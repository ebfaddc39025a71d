/* Continuous collision detection: bounces, moving targets, soft prediction and split steps. */
#include "bullets.h"

static void a_swept_hit_bounces_by_its_restitution(void) {
    for (int i = 0; i < 12; i++) {
        double restitution = 0.5 * (i % 3), speed = i / 3 % 2 ? 300 : 20;
        World *world = weightless_world();
        if (i >= 6)
            rx(SetNormalizedPredictionDistance)(world, 0);
        add_parentless(world, 1, 0, pane());
        Body body = launch(world, ZERO, vec(speed, 3, 0), pellet(restitution));
        run(world, 5);
        CHECK_VECTOR_NEAR(velocity_of(body), vec(-restitution * speed, 3, 0), 0.002 * speed);
        rx(FreeWorld)(world);
    }
}

static void an_elastic_pellet_keeps_its_height(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body body = add_dynamic(world, 0, 5, pellet(1));
    run(world, 1200);
    double speed = velocity_of(body).y;
    /* Ten bounces neither add nor take any energy. */
    CHECK_NEAR(place_of(body).y + speed * speed / (2 * GRAVITY), 5, 0.03);
    rx(FreeWorld)(world);
}

/* 2 kg falls 5, with a sweep or a split step. */
static void a_fall_gives_one_start_and_its_impulse(void) {
    for (size_t substeps = 1; substeps <= 4; substeps++) {
        World *world = rx(NewWorld)();
        rx(SetMaxCcdSubsteps)(world, substeps);
        add_floor(world);
        ColliderDesc ball = pellet(0);
        ball.activeEvents = RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS);
        ball.contactForceEventThreshold = 100;
        Body body = add_dynamic(world, 0, 5.05, ball);
        rx(Collider_SetMass)(collider_of(body), 2);
        Events *events = rx(NewEventCollector)();
        run_with(world, 90, NULL, events);
        Rx(ContactForceEvent) force;
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 1);
        CHECK(rx(EventCollector_ContactForceEvents)(events, &force, 1) == 1);
        CHECK_VECTOR_NEAR(force.total_force, vec(0, 19.8 / DT, 0), 0.7 / DT);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(world);
    }
}

static void no_substeps_means_no_ccd(void) {
    World *world = weightless_world();
    rx(SetMaxCcdSubsteps)(world, 0);
    add_parentless(world, 1, 0, pane());
    Body body = shoot_bullet(world, 0, 120, pellet(0));
    rx(RigidBody_SetSoftCcdPrediction)(body, 5);
    run(world, 2);
    CHECK_NEAR(place_of(body).x, 4, 1e-4);
    CHECK(!rx(RigidBody_IsCcdActive)(body));
    rx(FreeWorld)(world);
}

static int32_t RAPIER_CALL read_activity(void *active, const Read *read, Collider a, Collider b, Body first,
                                         Body second) {
    (void)a, (void)b, (void)first;
    *(int *)active = (int)rx(ReadRigidBody_IsCcdActive)(read, second);
    return 1;
}

static void ccd_is_active_while_a_body_outruns_its_thickness(void) {
    Resting scene = cube_on_floor();
    int active = -1;
    Hooks hooks = {.user_data = &active, .filter_contact_pair = read_activity};
    rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS));
    rx(RigidBody_SetCcdEnabled)(scene.body, 1);
    CHECK(rx(RigidBody_IsCcdEnabled)(scene.body));
    for (int fast = 0; fast < 2; fast++) {
        rx(RigidBody_SetLinvel)(scene.body, vec(fast ? 31 : 29, 0, 0), 1);
        run_with(scene.world, 2, &hooks, NULL);
        CHECK((int)rx(RigidBody_IsCcdActive)(scene.body) == fast && active == fast);
    }
    rx(RigidBody_Sleep)(scene.body);
    CHECK(!rx(RigidBody_IsCcdActive)(scene.body));
    rx(RigidBody_SetCcdEnabled)(scene.body, 0);
    CHECK_FAILS(rx(RigidBody_SetCcdEnabled)(scene.body, 2), RX(INVALID_ARGUMENT), "value");
    CHECK_FAILS(rx(RigidBody_SetSoftCcdPrediction)(scene.body, -1), RX(INVALID_ARGUMENT), "value");
    CHECK_FAILS(rx(RigidBody_SetSoftCcdPrediction)(scene.body, NAN), RX(INVALID_ARGUMENT), "value");
    CHECK(!rx(RigidBody_IsCcdEnabled)(scene.body) && rx(RigidBody_SoftCcdPrediction)(scene.body) == 0);
    rx(FreeWorld)(scene.world);
}

static void only_a_ccd_body_hits_a_dynamic_one(void) {
    for (int i = 0; i < 4; i++) {
        int enabled = i % 2;
        World *world = weightless_world();
        Body plate = add_dynamic(world, 3, 0, pane()), body = shoot(world, 0, 120, pellet(0));
        rx(Collider_SetMass)(collider_of(plate), 3);
        rx(Collider_SetMass)(collider_of(body), 1);
        rx(RigidBody_SetCcdEnabled)(body, (Rx(Bool))enabled);
        if (i >= 2)
            rx(RigidBody_Sleep)(plate);
        run(world, 6);
        CHECK_NEAR(velocity_of(body).x, enabled ? 30 : 120, 0.1);
        CHECK_NEAR(velocity_of(plate).x, enabled ? 30 : 0, 0.1);
        CHECK((place_of(body).x < place_of(plate).x) == enabled);
        rx(FreeWorld)(world);
    }
}

static void two_bullets_meet_and_exchange_velocities(void) {
    const double speeds[][2] = {{200, 200}, {200, 150}, {35, 390}, {50, 40}, {390, 390}};
    const double radii[] = {0.05, 0.01, 0.2};
    for (size_t i = 0; i < COUNT(speeds) * COUNT(radii); i++) {
        const double *speed = speeds[i / COUNT(radii)], radius = radii[i % COUNT(radii)];
        World *world = weightless_world();
        ColliderDesc ball = slick(rx(BallColliderDesc)((Real)radius), 1);
        Body left = shoot_bullet(world, -5, speed[0], ball), right = shoot_bullet(world, 5, -speed[1], ball);
        double time = (10 - 2 * radius) / (speed[0] + speed[1]);
        double after = ceil(time / DT) * DT - time;
        run(world, (int)ceil(time / DT));
        CHECK_NEAR(place_of(left).x, -5 + speed[0] * time - speed[1] * after, 0.001);
        CHECK_NEAR(place_of(right).x, 5 - speed[1] * time + speed[0] * after, 0.001);
        run(world, 1);
        CHECK_NEAR(velocity_of(left).x, -speed[1], 0.01);
        CHECK_NEAR(velocity_of(right).x, speed[0], 0.01);
        rx(FreeWorld)(world);
    }
}

static void bullets_whose_paths_cross_at_different_times_miss(void) {
    World *world = weightless_world();
    Body first = shoot_bullet(world, -1, 240, pellet(1));
    Body second = launch(world, vec(0, -3, 0), vec(0, 240, 0), pellet(1));
    rx(RigidBody_SetCcdEnabled)(second, 1);
    run(world, 1);
    CHECK_NEAR(place_of(first).x, 3, 1e-4);
    CHECK_NEAR(place_of(second).y, 1, 1e-4);
    rx(FreeWorld)(world);
}

static void a_stopped_bullet_stops_those_behind_it(void) {
    World *world = weightless_world();
    add_parentless(world, 3, 0, pane());
    Body bodies[4];
    for (int i = 0; i < 4; i++)
        bodies[i] = shoot_bullet(world, -0.5 * i, 300, pellet(0));
    run(world, 1);
    for (int i = 0; i < 4; i++)
        CHECK_NEAR(place_of(bodies[i]).x, 2.94 - 0.1 * i, 0.002);
    rx(FreeWorld)(world);
}

static Body add_paddle(World *world, double x, double speed) {
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.linvel = vec(speed, 0, 0);
    return add_body(world, desc, vec(x, 0, 0), pane());
}

/* The ball leaves at twice the paddle's speed plus its own. At first it is asleep, then fast. */
static void a_fast_paddle_bats_a_ccd_body(void) {
    for (int speed = 0; speed <= 100; speed += 100) {
        World *world = weightless_world();
        Body paddle = add_paddle(world, 3.5, -60), body = shoot_bullet(world, 0, speed, pellet(1));
        if (speed == 0)
            rx(RigidBody_Sleep)(body);
        for (int step = 1; step <= 6; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(paddle).x, 3.5 - step, 1e-4);
            CHECK(place_of(body).x < place_of(paddle).x - 0.055);
        }
        CHECK_NEAR(velocity_of(body).x, -120 - speed, 0.1);
        rx(FreeWorld)(world);
    }
}

static void a_paddle_does_not_carry_a_body_through_a_wall(void) {
    World *world = weightless_world();
    add_parentless(world, -1, 0, pane());
    add_paddle(world, 1, -180);
    Body body = shoot_bullet(world, 0, 0, pellet(0));
    run(world, 1);
    CHECK_NEAR(place_of(body).x, -0.94, 0.001);
    rx(FreeWorld)(world);
}

/* The target has left the line of fire by the end of the step. */
static void a_bullet_hits_a_slow_target_where_it_was(void) {
    World *world = weightless_world();
    Body target = launch(world, vec(1, 0.3, 0), vec(0, 27, 0), slick(unit_cube(), 0));
    Body body = shoot_bullet(world, 0, 300, pellet(0));
    run(world, 2);
    CHECK(velocity_of(body).x < 10 && velocity_of(target).x > 0);
    rx(FreeWorld)(world);
}

static void soft_prediction_slows_a_body_in_time(void) {
    for (int far = 0; far < 2; far++) {
        World *world = weightless_world();
        Body plate = add_dynamic(world, 3, 0, pane()), body = shoot(world, 0, 120, pellet(0));
        rx(Collider_SetMass)(collider_of(plate), 3);
        rx(Collider_SetMass)(collider_of(body), 1);
        rx(RigidBody_SetSoftCcdPrediction)(body, far ? 2 : 0.5);
        CHECK(rx(RigidBody_SoftCcdPrediction)(body) == (far ? 2 : 0.5));
        run(world, 2);
        /* No time is lost, so their centre of mass has kept its speed. */
        CHECK_NEAR((place_of(body).x + 3 * place_of(plate).x) / 4, 2.25 + 30 * 2 * DT, 0.001);
        run(world, 2);
        CHECK_NEAR(velocity_of(body).x, far ? 30 : 120, 0.1);
        rx(FreeWorld)(world);
    }
}

static void soft_prediction_makes_no_contact_with_what_it_flies_along(void) {
    World *world = weightless_world();
    Collider floor = add_floor(world);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.softCcdPrediction = 5;
    desc.linvel = vec(120, -2, 0);
    Body body = add_body(world, desc, vec(-20, 0.5, 0), pellet(1));
    for (int step = 0; step < 12; step++) {
        run(world, 1);
        CHECK(!in_contact(floor, collider_of(body)));
    }
    run(world, 2);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(120, 2, 0), 0.01);
    /* It bounced at 225 ms. */
    CHECK_NEAR(place_of(body).y, 0.05 + 2 * (14 * DT - 0.225), 0.001);
    rx(FreeWorld)(world);
}

/* They touch at 24.75 ms, and fly apart for the rest. */
static void a_split_step_spends_the_time_after_a_hit(void) {
    const double shortest[] = {DT / 100, DT / 10};
    for (size_t i = 0; i < COUNT(shortest); i++) {
        World *world = weightless_world();
        rx(SetMaxCcdSubsteps)(world, 3);
        rx(SetMinCcdDt)(world, (Real)shortest[i]);
        Body left = shoot_bullet(world, -5, 200, pellet(1)), right = shoot_bullet(world, 5, -200, pellet(1));
        run(world, 2);
        double x = 0.05 + 200 * (2 * DT - 0.02475);
        CHECK_NEAR(place_of(left).x, -x, 0.002);
        CHECK_NEAR(place_of(right).x, x, 0.002);
        CHECK_NEAR(velocity_of(left).x, -200, 0.01);
        CHECK(rx(TimeStep)(world) == (Real)DT);
        rx(FreeWorld)(world);
    }
}

/* Between walls 1 apart, net of its size, it bounces four times in the step. */
static void a_step_holds_several_bounces_however_it_is_split(void) {
    const size_t substeps[] = {1, 3, 5, 20};
    for (size_t i = 0; i < COUNT(substeps); i++) {
        World *world = weightless_world();
        rx(SetMaxCcdSubsteps)(world, substeps[i]);
        add_parentless(world, -0.56, 0, pane());
        add_parentless(world, 0.56, 0, pane());
        Body body = shoot(world, 0, 252, pellet(1));
        run(world, 1);
        CHECK_NEAR(place_of(body).x, 0.2, 0.003);
        rx(FreeWorld)(world);
    }
}

static void the_rest_of_the_world_gets_one_whole_step_from_a_split_one(void) {
    Resting scene = cube_on_floor();
    World *world = scene.world;
    rx(SetMaxCcdSubsteps)(world, 8);
    rx(Collider_SetActiveEvents)(scene.cube, RX(CONTACT_FORCE_EVENTS));
    run(world, 20);
    Body falling = add_cube(world, 10, 10);
    Body lift = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(20, 5, 0), unit_cube());
    rx(RigidBody_SetNextKinematicTranslation)(lift, vec(20, 5.25, 0));
    /* It bounces between two panes, and has left the first by the end. */
    ColliderDesc wall = pane();
    wall.activeEvents = RX(CONTACT_FORCE_EVENTS);
    add_parentless(world, -9, 5, wall);
    add_parentless(world, -11, 5, pane());
    Body body = launch(world, vec(-10, 5, 0), vec(240, 0, 0), pellet(1));
    rx(Collider_SetMass)(collider_of(body), 1);

    Events *events = rx(NewEventCollector)();
    run_with(world, 1, NULL, events);
    CHECK_NEAR(velocity_of(body).x, 240, 0.1);
    CHECK_NEAR(velocity_of(falling).y, -GRAVITY * DT, 1e-5);
    CHECK(place_of(lift).y == 5.25);
    CHECK_NEAR(place_of(scene.body).y, 0.5, 0.001);
    CHECK_NEAR(rx(ContactPair)(scene.floor, scene.cube).total_impulse_magnitude, GRAVITY * DT, 0.01);
    Rx(ContactForceEvent) forces[2];
    CHECK(rx(EventCollector_ContactForceEvents)(events, forces, 2) == 2);
    CHECK_NEAR(forces[0].total_force_magnitude * DT, 480, 0.5);
    CHECK_NEAR(forces[1].total_force_magnitude, GRAVITY, 0.6);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

static void a_loaded_joint_holds_still_through_split_steps(void) {
    World *world = rx(NewWorld)();
    rx(SetMaxCcdSubsteps)(world, 8);
    BodyDesc fixed = rx(FixedRigidBodyDesc)();
    Body beam = rx(InsertRigidBody)(world, &fixed), load = add_cube(world, 0, -1);
    Rx(JointDesc) rope = rx(RopeJointDesc)(1);
    rx(InsertImpulseJoint)(beam, load, &rope);
    run(world, 10);
    add_parentless(world, 9, 0, pane());
    add_parentless(world, 11, 0, pane());
    Body body = shoot(world, 10, 240, pellet(1));
    for (int step = 0; step < 10; step++) {
        run(world, 1);
        CHECK_NEAR(place_of(body).x, 10, 0.941);
        CHECK_NEAR(place_of(load).y, -1, 0.001);
        CHECK_NEAR(velocity_of(load).y, 0, 0.001);
    }
    rx(FreeWorld)(world);
}

static World *hail(size_t threads) {
    World *world = rx(NewWorld)();
    rx(SetNumThreads)(world, threads);
    rx(SetMaxCcdSubsteps)(world, 2);
    add_floor(world);
    for (int i = 0; i < 300; i++) {
        Vector velocity = vec(i % 7 * 10 - 30, -60 - i % 11 * 10, 0);
        ColliderDesc shape = i % 2 ? pellet(0.5) : rx(CuboidColliderDesc)(vec(0.1, 0.05, 0.05));
        Body body = launch(world, vec(i % 60 * 0.5 - 15, 1 + i / 60, 0), velocity, shape);
        rx(RigidBody_SetCcdEnabled)(body, i % 3 == 0);
        rx(RigidBody_SetSoftCcdPrediction)(body, i % 13 == 0);
    }
    return world;
}

static void threads_and_rollback_change_no_bit(void) {
    World *alone = hail(1), *shared = hail(3);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    for (int step = 0; step < 5; step++) {
        rx(SaveCheckpoint)(shared, checkpoint);
        run(shared, 2);
        rx(RestoreCheckpoint)(shared, checkpoint);
        run(shared, 1);
        run(alone, 1);
        CHECK(rx(StateHash)(alone) == rx(StateHash)(shared));
    }
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(alone);
    rx(FreeWorld)(shared);
}

int main(void) {
    RUN(a_swept_hit_bounces_by_its_restitution);
    RUN(an_elastic_pellet_keeps_its_height);
    RUN(a_fall_gives_one_start_and_its_impulse);
    RUN(no_substeps_means_no_ccd);
    RUN(ccd_is_active_while_a_body_outruns_its_thickness);
    RUN(only_a_ccd_body_hits_a_dynamic_one);
    RUN(two_bullets_meet_and_exchange_velocities);
    RUN(bullets_whose_paths_cross_at_different_times_miss);
    RUN(a_stopped_bullet_stops_those_behind_it);
    RUN(a_fast_paddle_bats_a_ccd_body);
    RUN(a_paddle_does_not_carry_a_body_through_a_wall);
    RUN(a_bullet_hits_a_slow_target_where_it_was);
    RUN(soft_prediction_slows_a_body_in_time);
    RUN(soft_prediction_makes_no_contact_with_what_it_flies_along);
    RUN(a_split_step_spends_the_time_after_a_hit);
    RUN(a_step_holds_several_bounces_however_it_is_split);
    RUN(the_rest_of_the_world_gets_one_whole_step_from_a_split_one);
    RUN(a_loaded_joint_holds_still_through_split_steps);
    RUN(threads_and_rollback_change_no_bit);
    return 0;
}
