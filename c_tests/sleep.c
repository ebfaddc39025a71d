/* When bodies fall asleep, and what does and does not wake them. */
#include "jointed.h"

static int asleep(Body body) {
    return rx(RigidBody_IsSleeping)(body);
}

static void half_a_second_of_crawling_ends_in_sleep(void) {
    World *world = weightless_world();
    Body slow = add_cube(world, 0, 0), quick = add_cube(world, 0, 5), turning = add_cube(world, 0, 10);
    Body tiny = add_dynamic(world, 0, 15, rx(BallColliderDesc)((Real)0.01));
    rx(RigidBody_SetLinvel)(slow, vec(0.03, 0, 0), 1);
    rx(RigidBody_SetLinvel)(quick, vec(0.15, 0, 0), 1);
    rx(RigidBody_SetAngvel)(turning, about_z(0.3), 1);
    rx(RigidBody_SetAngvel)(tiny, about_z(2), 1);
    CHECK_NEAR(run_until_asleep(slow, NULL, NULL), 30, 1);
    CHECK(!rx(RigidBody_IsMoving)(slow));
    run(world, 120);
    CHECK(!asleep(quick) && !asleep(turning) && !asleep(tiny));
    Body active[4];
    CHECK(rx(ActiveRigidBodies)(world, active, 4) == 3);
    for (int i = 0; i < 3; i++)
        CHECK(!SAME_HANDLE(active[i], slow));
    rx(FreeWorld)(world);
}

static void one_restless_body_keeps_its_island_awake(void) {
    Resting scene = cube_on_floor();
    BodyDesc restless = rx(DynamicRigidBodyDesc)();
    restless.canSleep = 0;
    Body top = add_body(scene.world, restless, vec(0, 1.5, 0), unit_cube());
    Body apart = add_cube(scene.world, 5, 0.5);
    run(scene.world, 120);
    CHECK(!asleep(top) && !asleep(scene.body) && asleep(apart));
    rx(FreeWorld)(scene.world);
}

static void a_kinematic_body_sleeps_only_when_quite_still(void) {
    World *world = rx(NewWorld)();
    Body lift = add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), ZERO, unit_cube());
    Body rider = add_cube(world, 0, 1);
    rx(RigidBody_SetLinvel)(lift, vec(0, -0.01, 0), 1);
    run(world, 300);
    CHECK(!asleep(lift));
    CHECK_NEAR(place_of(rider).y, 0.95, SLOP);
    rx(RigidBody_SetLinvel)(lift, ZERO, 1);
    run(world, 60);
    CHECK(asleep(lift) && asleep(rider));
    rx(RigidBody_SetLinvel)(lift, vec(0, 1, 0), 1);
    run(world, 30);
    CHECK_NEAR(place_of(rider).y, 1.45, 2 * SLOP);
    rx(FreeWorld)(world);
}

static void only_a_strong_wake_restarts_the_timer(void) {
    Resting scene = cube_on_floor();
    run_until_asleep(scene.body, NULL, NULL);
    rx(RigidBody_WakeUp)(scene.body, 0);
    CHECK(!asleep(scene.body));
    CHECK(run_until_asleep(scene.body, NULL, NULL) <= 2);
    rx(RigidBody_WakeUp)(scene.body, 1);
    CHECK_NEAR(run_until_asleep(scene.body, NULL, NULL), 30, 1);
    rx(FreeWorld)(scene.world);
}

static void a_body_put_to_sleep_hangs_until_it_is_hit(void) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.sleeping = 1;
    Body born_asleep = add_body(world, desc, vec(5, 0, 0), unit_cube()), sent = add_cube(world, 0, 0);
    run(world, 5);
    rx(RigidBody_Sleep)(sent);
    Vector place = place_of(sent);
    run(world, 30);
    CHECK(asleep(sent) && asleep(born_asleep) && !rx(RigidBody_IsMoving)(sent));
    CHECK_VECTOR_NEAR(place_of(sent), place, 0);
    add_cube(world, 5, 1.2);
    run(world, 30);
    CHECK(asleep(sent) && place_of(born_asleep).y < -0.1);
    rx(FreeWorld)(world);
}

static void writes_that_change_nothing_wake_nothing(void) {
    Resting scene = cube_on_floor();
    Body body = scene.body;
    run_until_asleep(body, NULL, NULL);
    rx(RigidBody_SetPosition)(body, rx(RigidBody_Position)(body), 1);
    rx(RigidBody_SetTranslation)(body, place_of(body), 1);
    rx(RigidBody_SetRotation)(body, rx(RigidBody_Rotation)(body), 1);
    rx(RigidBody_SetLinvel)(body, ZERO, 1);
    rx(RigidBody_SetAngvel)(body, about_z(0), 1);
    rx(RigidBody_AddForce)(body, ZERO, 1);
    rx(RigidBody_AddTorque)(body, about_z(0), 1);
    rx(RigidBody_ApplyImpulse)(body, ZERO, 1);
    rx(RigidBody_ResetForces)(body, 1);
    rx(Collider_SetPosition)(scene.cube, rx(Collider_Position)(scene.cube));
    rx(SetGravity)(scene.world, rx(Gravity)(scene.world));
    run(scene.world, 1);
    CHECK(asleep(body));
    rx(FreeWorld)(scene.world);
}

static void edits_wake_a_body_only_when_asked_to(void) {
    for (Rx(Bool) wake = 0; wake <= 1; wake++) {
        for (int edit = 0; edit < 6; edit++) {
            Resting scene = cube_on_floor();
            run_until_asleep(scene.body, NULL, NULL);
            if (edit == 0)
                rx(RigidBody_SetTranslation)(scene.body, vec(3, 0.5, 0), wake);
            if (edit == 1)
                rx(RigidBody_SetLinvel)(scene.body, vec(1, 0, 0), wake);
            if (edit == 2)
                rx(RigidBody_AddForce)(scene.body, vec(1, 0, 0), wake);
            if (edit == 3)
                rx(RigidBody_ApplyTorqueImpulse)(scene.body, about_z(1), wake);
            if (edit == 4)
                rx(RigidBody_SetGravityScale)(scene.body, 2, wake);
            if (edit == 5)
                rx(RigidBody_SetAdditionalMass)(scene.body, 2, wake);
            run(scene.world, 1);
            CHECK(asleep(scene.body) == !wake);
            rx(FreeWorld)(scene.world);
        }
    }
}

static void rewriting_the_floors_pose_does_not_delay_sleep(void) {
    Resting untouched = cube_on_floor();
    int steps = run_until_asleep(untouched.body, NULL, NULL);
    rx(FreeWorld)(untouched.world);

    World *world = rx(NewWorld)();
    Pose pose = rx(Pose)(vec(0, -0.5, 0), rotation_z(RX(PI) / 2));
    Body floor = add_body(world, rx(FixedRigidBodyDesc)(), ZERO, rx(CuboidColliderDesc)(vec(0.5, 2, 2)));
    Collider slab = add_parentless(world, 10, -0.5, unit_cube());
    Body on_body = add_cube(world, 0, 0.5), on_slab = add_cube(world, 10, 0.5);
    for (int step = 0; step < steps; step++) {
        rx(RigidBody_SetPosition)(floor, pose, 1);
        rx(Collider_SetPosition)(slab, at(10, -0.5, 0));
        run(world, 1);
    }
    CHECK(asleep(on_body) && asleep(on_slab));
    rx(FreeWorld)(world);
}

/* As a scene graph does: the floor gets the host's own value, and the box the one that was read from it. */
static void syncing_poses_in_every_step_does_not_delay_sleep(void) {
    const uint32_t types[] = {RX(FIXED), RX(KINEMATIC_POSITION_BASED), RX(KINEMATIC_VELOCITY_BASED)};
    const double angles[] = {0, 0.1, -0.23, 6.4, -12.5}, places[] = {0, 0.7, -900.3};
    for (size_t i = 0; i < COUNT(types) * COUNT(angles) * COUNT(places); i++) {
        Pose pose = rx(Pose)(vec(places[i / 15], 0.3, 0), rotation_z(angles[i / 3 % 5]));
        int steps[2] = {0};
        for (int syncs = 0; syncs < 2; syncs++) {
            World *world = rx(NewWorld)();
            BodyDesc desc = rx(DynamicRigidBodyDesc)();
            desc.position = pose;
            Body box = add_body(world, desc, rx(PoseTransformPoint)(pose, vec(0, 1, 0)), unit_cube());
            desc.bodyType = types[i % 3];
            Body floor = add_body(world, desc, pose.translation, rx(CuboidColliderDesc)(vec(3, 0.5, 3)));
            for (; !asleep(box); steps[syncs]++) {
                CHECK(steps[syncs] < 100);
                if (syncs) {
                    rx(RigidBody_SetPosition)(floor, pose, 1);
                    rx(RigidBody_SetRotation)(floor, pose.rotation, 1);
                    rx(RigidBody_SetNextKinematicPosition)(floor, pose);
                    rx(RigidBody_SetPosition)(box, rx(RigidBody_Position)(box), 1);
                }
                run(world, 1);
            }
            rx(FreeWorld)(world);
        }
        CHECK(steps[0] == steps[1]);
    }
}

static void piles_of_any_height_and_size_fall_without_their_lowest_box(void) {
    const double sizes[] = {0.2, 1, 6};
    for (int i = 0; i < 9; i++) {
        int levels = 2 + 3 * (i / 3);
        double size = sizes[i % 3];
        World *world = rx(NewWorld)();
        add_floor(world);
        ColliderDesc box = rx(CuboidColliderDesc)(vec(size / 2, size / 2, size / 2));
        Body pile[8], bystander = add_dynamic(world, 1.2 * size, size / 2, box);
        for (int made = 0; made < levels; made++) {
            int level = i % 2 ? made : levels - 1 - made;
            pile[level] = add_dynamic(world, 0, size * (level + 0.5), box);
        }
        run_until_asleep(pile[0], NULL, NULL);
        run_until_asleep(bystander, NULL, NULL);
        rx(RemoveRigidBody)(pile[0], 1);
        run(world, 1);
        double sum = 0;
        for (int level = 1; level < levels; level++) {
            CHECK(!asleep(pile[level]));
            sum += velocity_of(pile[level]).y;
        }
        CHECK_NEAR(sum / (levels - 1), -GRAVITY * DT, 1e-3);
        CHECK(asleep(bystander));
        rx(FreeWorld)(world);
    }
}

static void a_pile_falls_as_soon_as_its_support_goes(void) {
    enum { REMOVE_BODY, REMOVE_COLLIDER, DISABLE_BODY, DISABLE_COLLIDER, TELEPORT, GROUPS, SENSOR, WAYS };
    for (int way = 0; way < WAYS; way++) {
        Resting scene = cube_on_floor();
        Body middle = add_cube(scene.world, 0, 1.5), top = add_cube(scene.world, 0, 2.5);
        Body bystander = add_cube(scene.world, 5, 0.5);
        run_until_asleep(top, NULL, NULL);
        run_until_asleep(bystander, NULL, NULL);
        if (way == REMOVE_BODY)
            rx(RemoveRigidBody)(scene.body, 1);
        if (way == REMOVE_COLLIDER)
            rx(RemoveCollider)(scene.cube, 0);
        if (way == DISABLE_BODY)
            rx(RigidBody_SetEnabled)(scene.body, 0);
        if (way == DISABLE_COLLIDER)
            rx(Collider_SetEnabled)(scene.cube, 0);
        if (way == TELEPORT)
            rx(RigidBody_SetTranslation)(scene.body, vec(-5, 0.5, 0), 1);
        if (way == GROUPS)
            rx(Collider_SetCollisionGroups)(scene.cube, groups(0, 0, RX(GROUPS_AND)));
        if (way == SENSOR)
            rx(Collider_SetSensor)(scene.cube, 1);
        run(scene.world, 1);
        CHECK_NEAR((velocity_of(middle).y + velocity_of(top).y) / 2, -GRAVITY * DT, 1e-3);
        CHECK(asleep(bystander));
        rx(FreeWorld)(scene.world);
    }
}

static void moving_a_fixed_body_wakes_what_rests_on_it(void) {
    World *world = rx(NewWorld)();
    Body shelf = add_body(world, rx(FixedRigidBodyDesc)(), ZERO, unit_cube()), load = add_cube(world, 0, 1);
    run_until_asleep(load, NULL, NULL);
    rx(RigidBody_SetTranslation)(shelf, vec(0, -1, 0), 0);
    run(world, 90);
    CHECK_NEAR(place_of(load).y, 0, 2 * SLOP);
    rx(FreeWorld)(world);
}

static void switching_gravity_on_wakes_sleepers(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    run_until_asleep(body, NULL, NULL);
    rx(SetGravity)(world, vec(6, 0, 0));
    run(world, 1);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(6 * DT, 0, 0), 1e-6);
    rx(FreeWorld)(world);
}

static const double RATES[] = {10, 30, 60, 240, 2000};

static World *world_at(double rate) {
    World *world = rx(NewWorld)();
    rx(SetTimeStep)(world, (Real)(1 / rate));
    return world;
}

static void stays_awake_for(Body body, double seconds, double rate) {
    for (int step = 0; step < seconds * rate; step++) {
        run(body.world, 1);
        if (asleep(body))
            FAIL("asleep after %g s at %g Hz", step / rate, rate);
    }
}

static void a_weak_force_or_torque_keeps_acting(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        World *world = world_at(RATES[i]);
        rx(SetGravity)(world, ZERO);
        Body pushed = add_cube(world, 0, 0), turned = add_cube(world, 0, 5), brushed = add_cube(world, 0, 10);
        rx(RigidBody_AddForce)(pushed, vec(0.03, 0, 0), 1);
        rx(RigidBody_AddTorque)(turned, about_z(0.05 / 6), 1);
        rx(RigidBody_AddForce)(brushed, vec(0.01, 0, 0), 1);
        stays_awake_for(pushed, 2, RATES[i]);
        CHECK_NEAR(velocity_of(pushed).x, 0.06, 1e-3);
        CHECK_NEAR(spin_of(turned), 0.1, 1e-3);
        CHECK(asleep(brushed));
        rx(FreeWorld)(world);
    }
}

static void a_ball_rolls_back_down_a_gentle_slope(void) {
    for (size_t i = 1; i < COUNT(RATES); i++) {
        World *world = world_at(RATES[i]);
        double pull = GRAVITY * sin(TURN / 720), speed = 3 * pull / (DIM == 2 ? 1.5 : 1.4);
        rx(SetGravity)(world, vec(-pull, -GRAVITY, 0));
        add_floor(world);
        Body ball = add_dynamic(world, 0, 0.25, rx(BallColliderDesc)(0.25));
        rx(RigidBody_SetLinvel)(ball, vec(speed, 0, 0), 1);
        rx(RigidBody_SetAngvel)(ball, about_z(-speed / 0.25), 1);
        stays_awake_for(ball, 6, RATES[i]);
        CHECK_NEAR(velocity_of(ball).x, -speed, 0.05 * speed);
        rx(FreeWorld)(world);
    }
}

static void a_slow_pendulum_swings_on_from_its_turning_points(void) {
    for (size_t i = 1; i < 4; i++) {
        World *world = world_at(RATES[i]);
        Body bob = add_dynamic(world, 0.2, -20, rx(BallColliderDesc)(0.25));
        join_at(add_mount(world), bob, pivot(), ZERO);
        stays_awake_for(bob, 10, RATES[i]);
        rx(FreeWorld)(world);
    }
}

static void a_pole_that_barely_leans_topples(void) {
    for (size_t i = 1; i < 4; i++) {
        World *world = world_at(RATES[i]);
        Body pole = add_dynamic(world, 0.01, 2, rx(CuboidColliderDesc)(vec(0.05, 2, 0.05)));
        join_at(add_mount(world), pole, hinge_about_z(), ZERO);
        stays_awake_for(pole, 3, RATES[i]);
        CHECK(tilt_of(pole) < -0.3);
        rx(FreeWorld)(world);
    }
}

/* On ice it is calm for most of the wait before it halts. */
static void slowing_down_does_not_delay_sleep(void) {
    const double frictions[] = {0.5, 0.023};
    for (size_t i = 0; i < 3 * COUNT(frictions); i++) {
        double rate = RATES[1 + i % 3];
        World *world = world_at(rate);
        Collider floor = add_floor(world);
        Body box = add_cube(world, 0, 0.5), damped = add_cube(world, 0, 5);
        rx(Collider_SetFriction)(floor, (Real)frictions[i / 3]);
        rx(Collider_SetFriction)(collider_of(box), (Real)frictions[i / 3]);
        rx(RigidBody_SetLinvel)(box, vec(0.3, 0, 0), 1);
        rx(RigidBody_SetGravityScale)(damped, 0, 1);
        rx(RigidBody_SetLinearDamping)(damped, 1);
        rx(RigidBody_SetLinvel)(damped, vec(0.09, 0, 0), 1);
        double calm_from = 0.2 / (frictions[i / 3] * GRAVITY);
        int steps = run_until_asleep(damped, NULL, NULL);
        CHECK_NEAR(steps, 0.5 * rate, 1);
        CHECK_NEAR(steps + run_until_asleep(box, NULL, NULL), (calm_from + 0.5) * rate, 2);
        rx(FreeWorld)(world);
    }
}

static void vibration_does_not_delay_sleep(void) {
    for (size_t i = 1; i < 4; i++) {
        World *world = world_at(RATES[i]);
        Body bob = add_dynamic(world, 0.005, -0.1, rx(BallColliderDesc)((Real)0.02));
        join_at(add_mount(world), bob, pivot(), ZERO);
        CHECK_NEAR(run_until_asleep(bob, NULL, NULL), 0.5 * RATES[i], 1);
        rx(FreeWorld)(world);
    }
}

static void a_snapshot_remembers_a_lasting_acceleration(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_AddForce)(body, vec(0.03, 0, 0), 1);
    run(world, 40);
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    body.world = rx(DeserializeWorld)(view.data, view.count);
    stays_awake_for(body, 1, 60);
    rx(FreeBytes)(bytes);
    rx(FreeWorld)(body.world);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(half_a_second_of_crawling_ends_in_sleep);
    RUN(one_restless_body_keeps_its_island_awake);
    RUN(a_kinematic_body_sleeps_only_when_quite_still);
    RUN(only_a_strong_wake_restarts_the_timer);
    RUN(a_body_put_to_sleep_hangs_until_it_is_hit);
    RUN(writes_that_change_nothing_wake_nothing);
    RUN(edits_wake_a_body_only_when_asked_to);
    RUN(rewriting_the_floors_pose_does_not_delay_sleep);
    RUN(syncing_poses_in_every_step_does_not_delay_sleep);
    RUN(piles_of_any_height_and_size_fall_without_their_lowest_box);
    RUN(a_pile_falls_as_soon_as_its_support_goes);
    RUN(moving_a_fixed_body_wakes_what_rests_on_it);
    RUN(switching_gravity_on_wakes_sleepers);
    RUN(a_weak_force_or_torque_keeps_acting);
    RUN(a_ball_rolls_back_down_a_gentle_slope);
    RUN(a_slow_pendulum_swings_on_from_its_turning_points);
    RUN(a_pole_that_barely_leans_topples);
    RUN(slowing_down_does_not_delay_sleep);
    RUN(vibration_does_not_delay_sleep);
    RUN(a_snapshot_remembers_a_lasting_acceleration);
    return 0;
}
