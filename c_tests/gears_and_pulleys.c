/* Gear, rack-and-pinion and pulley joints against closed forms, on both kinds of joint. */
#include "jointed.h"

typedef Rx(Coordinate) Coordinate;

typedef struct Part {
    Body body;
    Coordinate axis;
} Part;

static Part mount(int is_link, Body base, Body body, JointDesc desc, uint32_t axis) {
    desc.localFrame1.translation = rx(VectorSub)(place_of(body), place_of(base));
    return (Part){body, is_link
                            ? rx(MultibodyJointCoordinate)(rx(InsertMultibodyJoint)(base, body, &desc), axis)
                            : rx(ImpulseJointCoordinate)(join(base, body, desc), axis)};
}

static Part add_wheel(int is_link, Body base, double x, double mass, double inertia) {
    Body wheel = add_weight(base.world, vec(x, 0, 0), mass, inertia);
    return mount(is_link, base, wheel, hinge_about_z(), RX(AXIS_ANG_X));
}

static Part add_rack(int is_link, Body base, Body rack) {
    return mount(is_link, base, rack, rx(PrismaticJointDesc)(vec(0, 1, 0)), RX(AXIS_LIN_X));
}

static double position_of(Part part) {
    Coordinate own = part.axis;
    return own.impulseJoint.world ? rx(ImpulseJoint_Position)(own.impulseJoint, own.axis)
                                  : rx(MultibodyJoint_Position)(own.multibodyJoint, own.axis);
}

static Rx(CouplingHandle) mesh(Part first, Part second, double ratio) {
    return rx(InsertGearJoint)(first.body.world, first.axis, second.axis, (Real)ratio);
}

static void a_gear_reflects_inertia_by_the_square_of_its_ratio(void) {
    static const struct {
        double ratio, mass, inertias[2];
    } cases[] = {{-2, 1, {1, 3}},
                 {0.01, 1, {1e-3, 100}},
                 {-100, 5, {2, 0.01}},
                 {3, 1e-3, {1e-8, 1e-7}},
                 {-0.25, 1e3, {1e6, 1e7}}};
    for (size_t kind = 0; kind < 4 * COUNT(cases); kind++) {
        double ratio = cases[kind / 4].ratio, mass = cases[kind / 4].mass;
        const double *inertias = cases[kind / 4].inertias;
        World *world = rx(NewWorld)();
        Body base = add_mount(world);
        Part first = add_wheel(kind & 1, base, 0, mass, inertias[0]);
        Part second = add_wheel(kind & 2, base, 1, mass, inertias[1]);
        Rx(CouplingHandle) teeth = mesh(first, second, ratio);
        rx(RigidBody_AddTorque)(first.body, about_z(inertias[0] + ratio * ratio * inertias[1]), 1);
        run(world, 60);
        CHECK_NEAR(spin_of(first.body), 1, 1e-3);
        CHECK_NEAR(spin_of(second.body) / ratio, 1, 1e-3);
        CHECK_NEAR(rx(Coupling_Force)(teeth) / (inertias[1] * ratio), 1, 2e-3);
        CHECK_NEAR(position_of(second), ratio * position_of(first), 3e-4);
        rx(FreeWorld)(world);
    }
}

static void a_long_train_turns_as_one(void) {
    static const struct {
        int count;
        double ratio;
    } trains[] = {{24, -1}, {10, -0.5}, {6, -3}};
    for (size_t kind = 0; kind < 2 * COUNT(trains); kind++) {
        World *world = rx(NewWorld)();
        Body base = add_mount(world);
        Part first = add_wheel(kind & 1, base, 0, 1, 0.01), last = first;
        double whole = 1, inertia = 0.01;
        for (int i = 1; i < trains[kind / 2].count; i++) {
            Part next = add_wheel(kind & 1, base, 0.3 * i, 1, 0.01);
            mesh(last, next, trains[kind / 2].ratio);
            last = next, whole *= trains[kind / 2].ratio, inertia += 0.01 * whole * whole;
        }
        /* A load on the last wheel takes half of the torque. */
        rx(RigidBody_AddTorque)(first.body, about_z(2 * inertia), 1);
        rx(RigidBody_AddTorque)(last.body, about_z(-inertia / whole), 1);
        run(world, 30);
        CHECK_NEAR(spin_of(first.body), 0.5, 1e-3);
        CHECK_NEAR(spin_of(last.body) / whole, 0.5, 1e-3);
        CHECK_NEAR(position_of(last) / (whole * position_of(first)), 1, 2e-3);
        rx(FreeWorld)(world);
    }
}

/* The wheels' own rotations tell the mesh, since a reading of many turns is coarse. */
static void gears_keep_their_mesh_through_a_thousand_turns_under_load(void) {
    for (int is_link = 0; is_link <= 1; is_link++) {
        World *world = rx(NewWorld)();
        Body base = add_mount(world);
        Part first = add_wheel(is_link, base, 0, 2, 0.1), second = add_wheel(is_link, base, 1, 1, 0.01);
        rx(RigidBody_SetAngvel)(first.body, about_z(100), 1);
        rx(RigidBody_SetAngvel)(second.body, about_z(-300), 1);
        mesh(first, second, -3);
        rx(RigidBody_AddTorque)(first.body, about_z(300), 1);
        rx(RigidBody_AddTorque)(second.body, about_z(100), 1);
        for (int step = 0; step < 3800; step++) {
            run(world, 1);
            CHECK_NEAR(remainder(tilt_of(second.body) + 3 * tilt_of(first.body), TURN), 0, 3e-4);
        }
        CHECK(position_of(first) > 1000 * TURN);
        CHECK_NEAR(spin_of(first.body), 100, 0.1);
        CHECK_NEAR(position_of(second), -3 * position_of(first), 0.01);

        /* A wheel that is meshed now starts from where it is. */
        Part third = add_wheel(is_link, base, 2, 1, 0.01);
        double phase = tilt_of(second.body);
        mesh(second, third, 1);
        run(world, 30);
        CHECK_NEAR(remainder(tilt_of(second.body) - phase - tilt_of(third.body), TURN), 0, 3e-4);
        rx(FreeWorld)(world);
    }
}

static void a_wheel_that_also_slides_counts_its_turns(void) {
    World *world = weightless_world();
    Body base = add_mount(world);
    JointDesc splined = hinge_about_z();
    splined.lockedAxes &= (uint8_t)~(1 << RX(AXIS_LIN_X));
    Part first = mount(0, base, add_weight(world, ZERO, 1, 1), splined, RX(AXIS_ANG_X));
    Part second = add_wheel(0, base, 1, 1, 4);
    mesh(first, second, 0.25);
    rx(RigidBody_SetAngvel)(first.body, about_z(25), 1);
    run(world, 60);
    CHECK_NEAR(position_of(second), 20 * 0.25, 0.01);
    rx(FreeWorld)(world);
}

/* The carrier takes the reaction, so the angular momentum stays zero. */
static void gears_on_a_free_carrier_keep_its_momentum(void) {
    for (int is_link = 0; is_link <= 1; is_link++) {
        World *world = weightless_world();
        Body carrier = add_weight(world, ZERO, 1, 2);
        Part first = add_wheel(is_link, carrier, -1, 1, 0.5), second = add_wheel(is_link, carrier, 1, 1, 1);
        mesh(first, second, -2);
        rx(Actuator_SetControl)(
            rx(InsertActuator)(world, (Rx(ActuatorDesc)[]){rx(MotorActuatorDesc)(first.axis)}), 10);
        run(world, 120);
        double spins[] = {spin_of(carrier), spin_of(first.body), spin_of(second.body)};
        CHECK(spins[1] > 4);
        CHECK_NEAR(spins[2] - spins[0], -2 * (spins[1] - spins[0]), 1e-3);
        CHECK_NEAR(4 * spins[0] + 0.5 * spins[1] + spins[2], 0, 0.02);
        rx(FreeWorld)(world);
    }
}

static void a_rack_falls_against_its_pinions_inertia(void) {
    for (int kind = 0; kind < 12; kind++) {
        double mass = pow(1000, kind / 4 - 1) * 10, radius = -0.05, inertia = 0.02;
        World *world = rx(NewWorld)();
        Body base = add_mount(world);
        Part pinion = add_wheel(kind & 1, base, 0, 1, inertia);
        Part rack = add_rack(kind & 2, base, add_weight(world, vec(0.05, 0, 0), mass, mass));
        rx(InsertRackAndPinionJoint)(world, pinion.axis, rack.axis, (Real)radius);
        run(world, 60);
        CHECK_NEAR(velocity_of(rack.body).y / (-GRAVITY * mass / (mass + inertia / (radius * radius))), 1,
                   1e-3);
        CHECK_NEAR(position_of(rack), radius * position_of(pinion), 3e-4);
        rx(FreeWorld)(world);
    }
}

static void a_small_winch_holds_and_lifts_ten_tonnes_and_sleeps_between(void) {
    for (int is_link = 0; is_link <= 1; is_link++) {
        World *world = rx(NewWorld)();
        Body base = add_mount(world), load = add_cube(world, 5, 0);
        rx(Collider_SetMass)(collider_of(load), 1e4);
        ColliderDesc disc = rx(BallColliderDesc)(0.125);
        disc.density = 100;
        JointDesc axle = hinge_about_z();
        Part drum = mount(is_link, base, add_dynamic(world, 1, 0, disc), axle, RX(AXIS_ANG_X));
        Part crank = mount(is_link, base, add_dynamic(world, 0, 0, disc), axle, RX(AXIS_ANG_X));
        Part rack = add_rack(is_link, base, load);
        mesh(crank, drum, -0.02);
        rx(InsertRackAndPinionJoint)(world, drum.axis, rack.axis, (Real)-0.1);
        Rx(ActuatorDesc) servo = rx(ServoActuatorDesc)(crank.axis, 2000, 200);
        Rx(ActuatorHandle) motor = rx(InsertActuator)(world, &servo);
        double torque = 1e4 * GRAVITY * 0.002;
        for (int lift = 0; lift <= 1; lift++) {
            rx(Actuator_SetControl)(motor, (Real)(20 * lift));
            CHECK(!rx(RigidBody_IsSleeping)(load));
            run_until_asleep(load, NULL, NULL);
            CHECK(rx(RigidBody_IsSleeping)(crank.body));
            CHECK_NEAR(rx(Actuator_Force)(motor) / torque, 1, 0.01);
            CHECK_NEAR(position_of(rack), 0.002 * (20 * lift - torque / 2000), 3e-4);
        }
        rx(FreeWorld)(world);
    }
}

static Rx(TendonHandle) hang(Body first, Body second, double ratio) {
    Vector above = vec(0, 20, 0);
    return rx(InsertPulleyJoint)(first, ZERO, rx(VectorAdd)(place_of(first), above), second, ZERO,
                                 rx(VectorAdd)(place_of(second), above), (Real)ratio);
}

/* With a ratio of 1 that is Atwood's machine, and otherwise a block and tackle. */
static void weights_on_a_pulley_accelerate_as_newton_says(void) {
    static const double cases[][3] = {{3, 1, 1},    {1.01, 1, 1}, {1e4, 0.1, 1},    {30, 100, 4},
                                      {25, 100, 4}, {1, 1e3, 8},  {1e-3, 3e-3, 0.5}};
    for (size_t kind = 0; kind < 3 * COUNT(cases); kind++) {
        double m1 = cases[kind / 3][0], m2 = cases[kind / 3][1], n = cases[kind / 3][2];
        World *world = rx(NewWorld)();
        Body first = add_weight(world, vec(-1, 0, 0), m1, m1),
             second = add_weight(world, vec(1, 0, 0), m2, m2);
        if (kind % 3)
            add_rack(kind % 3 == 2, add_mount(world), second);
        Rx(TendonHandle) rope = hang(first, second, n);
        run(world, 30);
        double tension = GRAVITY * (1 + n) / (1 / m1 + n * n / m2);
        CHECK_NEAR(rx(Tendon_Force)(rope) / tension, -1, 1e-3);
        CHECK_NEAR(velocity_of(first).y, 0.5 * (tension / m1 - GRAVITY), 2e-3);
        CHECK_NEAR(velocity_of(second).y, 0.5 * (n * tension / m2 - GRAVITY), 2e-3);
        CHECK_NEAR(place_of(first).y + n * place_of(second).y, 0, 3e-4);
        rx(FreeWorld)(world);
    }
}

static void a_pulleys_rope_goes_slack_and_wakes_its_other_end(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body heavy = add_cube(world, -2, 0.5), light = add_cube(world, 2, 3);
    rx(Collider_SetMass)(collider_of(heavy), 2);
    Rx(TendonHandle) rope = hang(heavy, light, 1);
    run_until_asleep(light, NULL, NULL);
    CHECK_NEAR(place_of(light).y, 3, SLOP);
    rx(RigidBody_SetLinvel)(light, vec(0, 3, 0), 1);
    run(world, 15);
    CHECK(rx(Tendon_Force)(rope) == 0 && place_of(light).y > 3.4);
    run_until_asleep(light, NULL, NULL);
    CHECK(rx(RigidBody_IsSleeping)(heavy));
    rx(RigidBody_AddForce)(light, vec(0, -2 * GRAVITY, 0), 1);
    run(world, 30);
    CHECK_NEAR(velocity_of(heavy).y, 0.5 * GRAVITY / 3, 0.01);
    rx(FreeWorld)(world);
}

static void a_weight_stops_at_its_pulley(void) {
    for (double mass = 3; mass < 2000; mass *= 20) {
        World *world = rx(NewWorld)();
        Body light = add_weight(world, vec(-1, 0, 0), 1, 0.01),
             heavy = add_weight(world, vec(1, 0, 0), mass, mass);
        rx(InsertPulleyJoint)(light, ZERO, vec(-1, 2, 0), heavy, ZERO, vec(1, 2, 0), 1);
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            CHECK(place_of(heavy).y > -2 - SLOP);
        }
        CHECK_VECTOR_NEAR(place_of(light), vec(-1, 2, 0), SLOP);
        CHECK_VECTOR_NEAR(velocity_of(heavy), ZERO, 0.01);
        rx(FreeWorld)(world);
    }
}

static void wrong_parts_are_refused(void) {
    World *world = rx(NewWorld)();
    Body base = add_mount(world);
    Part wheel = add_wheel(0, base, 0, 1, 1), other = add_wheel(1, base, 1, 1, 1);
    Part rack = add_rack(0, base, add_cube(world, 3, 0));
    CHECK_FAILS(mesh(wheel, rack, 1), RX(INVALID_ARGUMENT), "gear2 must be an angular axis");
    CHECK_FAILS(mesh(wheel, wheel, 1), RX(INVALID_ARGUMENT), "gear2 is the same coordinate as gear1");
    CHECK_FAILS(mesh(wheel, other, 0), RX(INVALID_ARGUMENT), "ratio must not be zero");
    CHECK_FAILS(rx(InsertRackAndPinionJoint)(world, wheel.axis, other.axis, 1), RX(INVALID_ARGUMENT),
                "rack must be a linear axis");
    CHECK_FAILS(hang(wheel.body, rack.body, 0), RX(INVALID_ARGUMENT), "ratio");
    CHECK(rx(CouplingHandles)(world, NULL, 0) == 0 && rx(TendonHandles)(world, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_gear_reflects_inertia_by_the_square_of_its_ratio);
    RUN(a_long_train_turns_as_one);
    RUN(gears_keep_their_mesh_through_a_thousand_turns_under_load);
    RUN(a_wheel_that_also_slides_counts_its_turns);
    RUN(gears_on_a_free_carrier_keep_its_momentum);
    RUN(a_rack_falls_against_its_pinions_inertia);
    RUN(a_small_winch_holds_and_lifts_ten_tonnes_and_sleeps_between);
    RUN(weights_on_a_pulley_accelerate_as_newton_says);
    RUN(a_pulleys_rope_goes_slack_and_wakes_its_other_end);
    RUN(a_weight_stops_at_its_pulley);
    RUN(wrong_parts_are_refused);
    return 0;
}
