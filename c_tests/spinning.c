/* Bodies that turn fast: wheels, toppling rods and tops. */
#include "rigs.h"

static ColliderDesc wheel(double radius) {
#if DIM == 2
    return ball(radius);
#else
    ColliderDesc desc = drum(0.11, radius);
    desc.position.rotation = r3RotationFromAxisAngle(vec(1, 0, 0), (Real)(TURN / 4));
    return desc;
#endif
}

/* Nothing resists the car, so it ends at its wheels' rim speed. */
static void a_car_goes_as_fast_as_its_wheels_are_driven(void) {
    enum { WHEELS = DIM == 2 ? 2 : 4 };
    const double radius = 0.33, rates[] = {30, 85};
    for (size_t n = 0; n < COUNT(rates); n++) {
        World *world = rx(NewWorld)();
        add_fixed(world, vec(700, -1, 0), surfaced(box(800, 1, 800), 1, 0));
        Body chassis = add_dynamic(world, 0, 0.5, weighing(box(1.9, 0.2, 0.7), 900));
        for (int i = 0; i < WHEELS; i++) {
            Vector hub = vec(i % 2 ? 1.3 : -1.3, radius - 0.5, i / 2 ? 0.85 : -0.85);
            ColliderDesc tyre = weighing(surfaced(wheel(radius), 1, 0), 20);
            JointDesc axle = anchored(hinge_about_z(), hub, ZERO);
            rx(JointDesc_SetMotorModel)(&axle, RX(AXIS_ANG_X), RX(MOTOR_FORCE_BASED));
            rx(JointDesc_SetMotorVelocity)(&axle, RX(AXIS_ANG_X), (Real)-rates[n], 1000);
            rx(JointDesc_SetMotorMaxForce)(&axle, RX(AXIS_ANG_X), (Real)1400 / WHEELS);
            join(chassis, add_sleepy(world, rx(VectorAdd)(place_of(chassis), hub), tyre), axle);
        }
        for (int step = 0; step < 16 * HZ; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(chassis).y, 0.5, 0.01);
        }
        double speed = speed_of(chassis);
        CHECK_NEAR(speed / (rates[n] * radius), 1, 0.02);
        CHECK_VECTOR_NEAR(velocity_of(chassis), vec(speed, 0, 0), 2 * DEGREE * speed);
        rx(FreeWorld)(world);
    }
}

/* Nothing drives the rod, so its energy may only fall. It may roll on, but has to end lying down. */
static void check_topples(ColliderDesc shape, double half, double radius, double tilt) {
    World *world = rx(NewWorld)();
    add_fixed(world, vec(0, -1, 0), box(300, 1, 300));
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position.rotation = rotation_z(tilt);
#if DIM == 3
    desc.angvel = vec(0.3 - 3 * sin(tilt), 3 * cos(tilt), 0);
#endif
    Body rod = add_body(world, desc, vec(0, 1.2 * half + radius, 0), shape);
    double start = energy_of(rod), least = start;
    for (int step = 0; step < 12 * HZ; step++) {
        run(world, 1);
        least = fmin(least, energy_of(rod));
        CHECK_AT_MOST((energy_of(rod) - least) / start, 0.03);
        CHECK_AT_MOST(fabs(up_of(rod).y) - place_of(rod).y / half, 0.02);
    }
    /* A square rod may be rolling over an edge. */
    CHECK_NEAR(place_of(rod).y / radius, 1, 0.45);
    rx(FreeWorld)(world);
}

static void a_long_rod_topples_without_gaining_energy(void) {
    const double sizes[][2] = {{9, 0.9}, {1.5, 0.02}, {0.5, 0.005}, {0.09, 0.004}};
    for (size_t size = 0; size < COUNT(sizes); size++) {
        double half = sizes[size][0], radius = sizes[size][1];
        const ColliderDesc shapes[] = {drum(half, radius), box(radius, half, radius),
                                       rx(CapsuleYColliderDesc)((Real)half, (Real)radius)};
        for (int degrees = 8; degrees <= 50; degrees += 14)
            for (size_t i = 0; i < COUNT(shapes); i++)
                check_topples(shapes[i], half, radius, degrees * DEGREE);
    }
}

#if DIM == 3
/* A disc of 1 kg, on a stem above its tip, starts in steady precession. That has the rate p for which
 * across * cos(tilt) * p^2 - axial * rate * p + gravity * stem = 0. The inertia `across` is about the point
 * that stays still: the joint, or on ice the centre of mass. */
static void check_precession(double rate, int is_jointed) {
    const double radius = 0.5, half = 0.02, stem = 0.25, tip = 0.02, tilt = 15 * DEGREE;
    double axial = radius * radius / 2, across = axial / 2 + half * half / 3 + (is_jointed ? stem * stem : 0);
    double momentum = axial * rate, a = across * cos(tilt);
    double precession = (momentum - sqrt(momentum * momentum - 4 * a * GRAVITY * stem)) / (2 * a);

    World *world = rx(NewWorld)();
    Vector axis = vec(-sin(tilt), cos(tilt), 0), foot = vec(0, tip, 0);
    BodyDesc desc = awake(vec(0, 0, is_jointed ? precession * stem * sin(tilt) : 0));
    desc.position.rotation = rotation_z(tilt);
    desc.angvel = r3VectorAdd(vec(0, precession, 0), scaled(axis, rate - precession * cos(tilt)));
    Body top = add_body(world, desc, r3VectorAdd(foot, scaled(axis, stem)), weighing(drum(half, radius), 1));
    if (is_jointed) {
        JointDesc socket = anchored(pivot(), foot, vec(0, -stem, 0));
        r3InsertImpulseJointToWorld(top, &socket);
    } else {
        add_ground(world, 0, 0);
        ColliderDesc point = weighing(surfaced(ball(tip), 0, 0), 0);
        point.position.translation = vec(0, -stem, 0);
        r3InsertCollider(top, &point);
    }
    double swept = 0;
    for (int step = 0; step < 10 * HZ; step++) {
        run(world, 1);
        axis = up_of(top);
        swept += remainder(atan2(axis.z, -axis.x) - swept, TURN);
        CHECK_NEAR(atan2(level_length(axis), axis.y), tilt, 2 * DEGREE);
    }
    CHECK_NEAR(swept / 10, precession, 0.05 * precession);
    CHECK_NEAR(r3VectorDot(r3RigidBody_Angvel(top), axis), rate, 0.02 * rate);
    rx(FreeWorld)(world);
}

static const double TOP_RATES[] = {20, 40, 120};

static void a_top_precesses_on_ice(void) {
    for (size_t i = 0; i < COUNT(TOP_RATES); i++)
        check_precession(TOP_RATES[i], 0);
}

static void a_top_precesses_on_a_ball_joint(void) {
    for (double rate = 20; rate <= 80; rate *= 2)
        check_precession(rate, 1);
}
#endif

int main(void) {
    RUN(a_car_goes_as_fast_as_its_wheels_are_driven);
    RUN(a_long_rod_topples_without_gaining_energy);
#if DIM == 3
    RUN(a_top_precesses_on_ice);
    RUN(a_top_precesses_on_a_ball_joint);
#endif
}
