/* Rolling resistance. With a resistance b, a body of radius r and inertia k m r^2 that rolls down a slope
 * gains speed at g (sin - cos b / r) / (1 + k). */
#include "linkage.h"
#include "snapshot_bytes.h"
#include "stage.h"

#define BALL_INERTIA (DIM == 2 ? 0.5 : 0.4)

/* The floor is level, and gravity leans towards +X. */
static World *slope(double angle) {
    World *world = rx(NewWorld)();
    rx(SetGravity)(world, vec(GRAVITY * sin(angle), -GRAVITY * cos(angle), 0));
    add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    return world;
}

static Body add_roller(World *world, Vector place, ColliderDesc shape, double speed, double resistance) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vec(speed, 0, 0);
    desc.angvel = about_z(-speed / place.y);
    shape.friction = 1;
    Body body = add_body(world, desc, place, shape);
    rx(Collider_SetRollingResistance)(collider_of(body), (Real)resistance);
    return body;
}

static Body add_ball(World *world, double radius, double speed, double resistance) {
    return add_roller(world, vec(0, radius, 0), rx(BallColliderDesc)((Real)radius), speed, resistance);
}

static void check_acceleration(Body body, double expected) {
    run(body.world, 10);
    double before = velocity_of(body).x;
    run(body.world, 30);
    CHECK_NEAR((velocity_of(body).x - before) / (30 * DT), expected, 0.02 * fabs(expected));
}

static void a_ball_slows_at_the_rate_of_physics_then_stops_and_sleeps(void) {
    const double radii[] = {0.1, 0.5, 4}, coefficients[] = {0.03, 0.1, 0.2}, densities[] = {1000, 1, 0.01};
    for (size_t r = 0; r < COUNT(radii); r++) {
        for (size_t c = 0; c < COUNT(coefficients); c++) {
            World *world = slope(0);
            double rate = GRAVITY * coefficients[c] / (1 + BALL_INERTIA), speed = 2 * rate;
            Body ball = add_ball(world, radii[r], speed, coefficients[c] * radii[r]);
            rx(Collider_SetDensity)(collider_of(ball), (Real)densities[(r + c) % 3]);
            check_acceleration(ball, -rate);
            run_until_asleep(ball, NULL, NULL);
            double distance = speed * speed / (2 * rate);
            CHECK_NEAR(place_of(ball).x, distance, 0.03 * distance);
            rx(FreeWorld)(world);
        }
    }
}

static void a_ball_stays_on_a_slope_below_the_matching_angle_and_rolls_above_it(void) {
    const double radii[] = {0.1, 0.5, 4}, coefficients[] = {0.05, 0.3};
    for (size_t r = 0; r < COUNT(radii); r++) {
        for (size_t c = 0; c < COUNT(coefficients); c++) {
            World *world = slope(atan(0.95 * coefficients[c]));
            BodyDesc restless = rx(DynamicRigidBodyDesc)();
            restless.canSleep = 0;
            Body ball = add_body(world, restless, vec(0, radii[r], 0), rx(BallColliderDesc)((Real)radii[r]));
            rx(Collider_SetRollingResistance)(collider_of(ball), (Real)(coefficients[c] * radii[r]));
            run(world, 60);
            double x = place_of(ball).x;
            CHECK_NEAR(x, 0, 0.005);
            run(world, 180);
            CHECK_NEAR(place_of(ball).x, x, 1e-4);
            CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(ball)) * radii[r], 0, 0.005);
            rx(FreeWorld)(world);

            double angle = atan(1.5 * coefficients[c]);
            world = slope(angle);
            check_acceleration(add_ball(world, radii[r], 0, coefficients[c] * radii[r]),
                               GRAVITY * (sin(angle) - coefficients[c] * cos(angle)) / (1 + BALL_INERTIA));
            rx(FreeWorld)(world);
        }
    }
}

static void a_pair_has_the_larger_resistance_and_other_pairs_none(void) {
    for (int floor_first = 0; floor_first < 2; floor_first++) {
        World *world = rx(NewWorld)();
        Collider floor = floor_first ? add_floor(world) : RX(INVALID_COLLIDER_HANDLE);
        Body ball = add_ball(world, 0.5, 3, 0.01);
        floor = floor_first ? floor : add_floor(world);
        rx(Collider_SetRollingResistance)(floor, (Real)0.05);
        check_acceleration(ball, -GRAVITY * 0.1 / (1 + BALL_INERTIA));
        rx(Collider_SetRollingResistance)(floor, 0);
        check_acceleration(ball, -GRAVITY * 0.02 / (1 + BALL_INERTIA));
        rx(Collider_SetRollingResistance)(collider_of(ball), 0);
        double speed = velocity_of(ball).x;
        run(world, 30);
        CHECK_NEAR(velocity_of(ball).x, speed, 2e-3);
        rx(FreeWorld)(world);
    }
}

static void each_of_many_balls_slows_at_its_own_rate(void) {
    World *world = slope(0);
    Body balls[21];
    for (int i = 0; i < 21; i++)
        balls[i] = add_roller(world, vec(3 * i, 0.5, 0), rx(BallColliderDesc)(0.5), 3, 0.02 * (i % 4));
    run(world, 30);
    for (int i = 0; i < 21; i++)
        CHECK_NEAR(velocity_of(balls[i]).x, 3 - GRAVITY * 0.04 * (i % 4) / (1 + BALL_INERTIA) * 0.5, 0.02);
    rx(FreeWorld)(world);
}

/* The row is one island, large enough for the threads to share. */
static void any_number_of_threads_gives_the_same_bits(void) {
    enum { BALLS = 600 };
    Vector places[2][BALLS];
    for (int threaded = 0; threaded < 2; threaded++) {
        World *world = slope(0.2);
        rx(SetNumThreads)(world, threaded ? 3 : 1);
        Body balls[BALLS];
        for (int i = 0; i < BALLS; i++)
            balls[i] =
                add_roller(world, vec(0.999 * i, 0.5, 0), rx(BallColliderDesc)(0.5), 0, 0.02 * (i % 4));
        run(world, 5);
        for (int i = 0; i < BALLS; i++)
            places[threaded][i] = place_of(balls[i]);
        rx(FreeWorld)(world);
    }
    CHECK(memcmp(places[0], places[1], sizeof(places[0])) == 0);
}

/* A chassis of `load` wheel masses between two wheels, which are balls of radius 0.5. It is heavy, so that
 * the damping of multibody joints does not count. */
static Body add_cart(World *world, int is_multibody, double load, double speed, double resistance) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vec(speed, 0, 0);
    desc.canSleep = speed > 0;
    Body chassis = add_body(world, desc, vec(0, 0.5, 0), rx(CuboidColliderDesc)(vec(0.4, 0.2, 0.4)));
    rx(Collider_SetMass)(collider_of(chassis), (Real)(500 * load));
    for (int x = -1; x <= 1; x += 2) {
        Body wheel = add_roller(world, vec(x, 0.5, 0), rx(BallColliderDesc)(0.5), speed, resistance);
        rx(Collider_SetMass)(collider_of(wheel), 500);
        JointDesc axle = hinge(x, 0);
        if (is_multibody)
            hang(chassis, wheel, axle);
        else
            rx(InsertImpulseJoint)(chassis, wheel, &axle);
    }
    return chassis;
}

static void wheels_on_joints_and_links_slow_a_cart_and_hold_it(void) {
    const double loads[] = {1, 20};
    for (int is_multibody = 0; is_multibody < 2; is_multibody++) {
        for (size_t i = 0; i < COUNT(loads); i++) {
            double mass = loads[i] + 2;
            /* It gains its speed on a slope, since a multibody starts at rest. */
            World *world = slope(0.3);
            Body cart = add_cart(world, is_multibody, loads[i], 1e-3, 0.05);
            double inertia = 1 + 2 * BALL_INERTIA / mass;
            check_acceleration(cart, GRAVITY * (sin(0.3) - 0.1 * cos(0.3)) / inertia);
            rx(SetGravity)(world, vec(0, -GRAVITY, 0));
            check_acceleration(cart, -GRAVITY * 0.1 / inertia);
            run_until_asleep(cart, NULL, NULL);
            rx(FreeWorld)(world);

            world = slope(atan(0.08));
            cart = add_cart(world, is_multibody, loads[i], 0, 0.05);
            run(world, 90);
            double x = place_of(cart).x;
            CHECK_NEAR(x, 0, 0.01);
            run(world, 90);
            CHECK_NEAR(place_of(cart).x, x, 5e-4);
            rx(FreeWorld)(world);
        }
    }
}

#ifndef RAPIER_DIM2
static void a_cylinder_slows_as_a_disc_does(void) {
    const double half_widths[] = {0.1, 1};
    for (size_t i = 0; i < COUNT(half_widths); i++) {
        World *world = slope(0);
        ColliderDesc wheel = r3CylinderColliderDesc((Real)half_widths[i], 0.5);
        wheel.position.rotation = r3RotationFromAxisAngle(vec(1, 0, 0), (Real)acos(0));
        Body body = add_roller(world, vec(0, 0.5, 0), wheel, 1.5, 0.05);
        check_acceleration(body, -GRAVITY * 0.1 / 1.5);
        run_until_asleep(body, NULL, NULL);
        rx(FreeWorld)(world);
    }
}

static void a_ball_slows_along_its_path_and_stops_spinning_on_the_spot(void) {
    World *world = slope(0);
    Body ball = add_ball(world, 0.5, 0, 0.05);
    r3RigidBody_SetLinvel(ball, vec(1.2, 0, 1.6), 1);
    r3RigidBody_SetAngvel(ball, vec(3.2, 8, -2.4), 1);
    run(world, 60);
    double speed = 2 - GRAVITY * 0.1 / 1.4;
    CHECK_VECTOR_NEAR(velocity_of(ball), vec(0.6 * speed, 0, 0.8 * speed), 0.02);
    CHECK_NEAR(r3RigidBody_Angvel(ball).y, 8 - 0.05 * GRAVITY / (0.4 * 0.25), 0.1);
    run_until_asleep(ball, NULL, NULL);
    rx(FreeWorld)(world);
}
#endif

static void it_is_checked_and_saved_and_a_new_value_wakes(void) {
    World *world = slope(0.1);
    Body ball = add_ball(world, 0.5, 1, 0.125);
    Collider collider = collider_of(ball);
    CHECK_FAILS(rx(Collider_SetRollingResistance)(collider, -1), RX(INVALID_ARGUMENT), "value");
    CHECK_FAILS(rx(Collider_SetRollingResistance)(collider, NAN), RX(INVALID_ARGUMENT), "value");
    CHECK_FAILS(rx(Collider_SetRollingResistance)(collider, INFINITY), RX(INVALID_ARGUMENT), "value");
    run(world, 10);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    Body twin = ball;
    twin.world = copy;
    CHECK(rx(Collider_RollingResistance)(collider_of(twin)) == 0.125);
    int steps = run_until_asleep(ball, NULL, NULL);
    run(copy, steps);
    CHECK_SAME_BITS(Vector, place_of(ball), place_of(twin));

    rx(Collider_SetRollingResistance)(collider, 0);
    check_acceleration(ball, GRAVITY * sin(0.1) / (1 + BALL_INERTIA));
    rx(RestoreCheckpoint)(world, checkpoint);
    run(world, steps);
    CHECK_SAME_BITS(Vector, place_of(ball), place_of(twin));
    free(blob.data);
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(copy);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_ball_slows_at_the_rate_of_physics_then_stops_and_sleeps);
    RUN(a_ball_stays_on_a_slope_below_the_matching_angle_and_rolls_above_it);
    RUN(a_pair_has_the_larger_resistance_and_other_pairs_none);
    RUN(each_of_many_balls_slows_at_its_own_rate);
    RUN(any_number_of_threads_gives_the_same_bits);
    RUN(wheels_on_joints_and_links_slow_a_cart_and_hold_it);
#ifndef RAPIER_DIM2
    RUN(a_cylinder_slows_as_a_disc_does);
    RUN(a_ball_slows_along_its_path_and_stops_spinning_on_the_spot);
#endif
    RUN(it_is_checked_and_saved_and_a_new_value_wakes);
    return 0;
}
