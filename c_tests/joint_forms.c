/* Each form of joint, held to the mechanics of what it stands for. */
#include "jointed.h"

#define PIVOT_AXES ((1 << DIM) - 1)

static double distance_of(Body body) {
    return rx(VectorLength)(place_of(body));
}

static double energy_of(Body body, double mass, double inertia) {
    double doubled = 0;
    for (uint32_t axis = 0; axis < AXES; axis++)
        doubled += (axis < DIM ? mass : inertia) * pow(rate_of(body, axis), 2);
    return doubled / 2 + mass * GRAVITY * place_of(body).y;
}

static void a_pendulum_has_the_period_of_its_length_and_inertia(void) {
    const double mass = 2, swing = 0.1, lengths[] = {1, 0.5, 2}, inertias[] = {0.01, 0.5, 0.1};
    for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
        double length = lengths[i / 2], inertia = inertias[i / 2];
        World *world = rx(NewWorld)();
        Body bob = add_weight(world, vec(length * sin(swing), -length * cos(swing), 0), mass, inertia);
        Joint joint = join_at(add_mount(world), bob, i % 2 ? pivot() : hinge_about_z(), ZERO);
        double small = TURN * sqrt((inertia + mass * length * length) / (mass * GRAVITY * length));
        CHECK_NEAR(period_of(bob, 0, 0) / (small * (1 + swing * swing / 16)), 1, 0.002);
        CHECK(gap_of(joint) < 1e-4);
        rx(FreeWorld)(world);
    }
}

static void a_pendulum_let_go_level_keeps_its_energy(void) {
    World *world = rx(NewWorld)();
    Body bob = add_weight(world, vec(1, 0, 0), 1, 0.1);
    Joint joint = join_at(add_mount(world), bob, hinge_about_z(), ZERO);
    double far_height = -1;
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        /* Symplectic Euler moves by the velocity at a substep's end, so a height is half a substep ahead. */
        double energy = energy_of(bob, 1, 0.1) - GRAVITY * velocity_of(bob).y * SUBSTEP / 2;
        CHECK_NEAR(energy / GRAVITY, 0, 0.002);
        CHECK(gap_of(joint) < 1e-3);
        if (place_of(bob).x < 0)
            far_height = fmax(far_height, place_of(bob).y);
    }
    CHECK(far_height > -0.005);
    rx(FreeWorld)(world);
}

static void each_form_stops_the_axes_that_it_locks_and_no_other(void) {
    const struct {
        JointDesc desc;
        unsigned free;
    } forms[] = {
        {rx(DefaultJointDesc)(), RX(JOINT_FIXED_AXES)},
        {rx(FixedJointDesc)(), 0},
        {rx(PrismaticJointDesc)(vec(0, 1, 0)), 1 << RX(AXIS_LIN_Y)},
        {hinge_about_z(), 1 << (AXES - 1)},
        {pivot(), RX(JOINT_FIXED_AXES) & ~PIVOT_AXES},
#if DIM == 2
        {r2PinSlotJointDesc(vec(0, 1, 0)), 1 << R2_AXIS_LIN_Y | 1 << R2_AXIS_ANG_X},
#else
        {r3RevoluteJointDesc(vec(0, -1, 0)), 1 << R3_AXIS_ANG_Y},
#endif
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        World *world = weightless_world();
        Body body = add_weight(world, ZERO, 2, 0.5);
        join(add_mount(world), body, forms[i].desc);
        launch(body, RX(JOINT_FIXED_AXES), 1);
        run(world, 20);
        for (uint32_t axis = 0; axis < AXES; axis++) {
            int is_free = forms[i].free >> axis & 1;
            CHECK_NEAR(rate_of(body, axis), is_free, 1e-3);
            if (!is_free)
                CHECK_NEAR(coordinate_of(body, axis), 0, 1e-3);
        }
        rx(FreeWorld)(world);
    }
}

static void a_slider_on_a_slope_gains_the_part_of_gravity_along_it(void) {
    World *world = rx(NewWorld)();
    Vector down = vec(0.8, -0.6, 0);
    Body body = add_weight(world, ZERO, 3, 1);
    join(add_mount(world), body, rx(PrismaticJointDesc)(down));
    run(world, 60);
    CHECK_VECTOR_NEAR(velocity_of(body), rx(VectorScale)(down, (Real)(0.6 * GRAVITY)), 1e-3);
    CHECK_NEAR(tilt_of(body), 0, 1e-4);
    rx(FreeWorld)(world);
}

static void a_bead_on_a_turning_rod_is_flung_outwards(void) {
    World *world = weightless_world();
    BodyDesc rod = rx(KinematicVelocityBasedRigidBodyDesc)();
    rod.angvel = about_z(1);
    Body bead = add_weight(world, vec(1, 0, 0), 1, 0.1);
    join(add_bare(world, rod), bead, rx(PrismaticJointDesc)(vec(1, 0, 0)));
    run(world, 60);
    CHECK_VECTOR_NEAR(place_of(bead), vec(cosh(1) * cos(1), cosh(1) * sin(1), 0), 0.02);
    CHECK_NEAR(tilt_of(bead), 1, 0.01);
    rx(FreeWorld)(world);
}

static void welded_bodies_move_as_one_with_the_momentum_of_both(void) {
    World *world = weightless_world();
    Body a = add_weight(world, vec(-1, 0, 0), 1, 0.5), b = add_weight(world, vec(1, 0, 0), 1, 0.5);
    Joint joint = join_at(a, b, rx(FixedJointDesc)(), ZERO);
    rx(RigidBody_SetLinvel)(b, vec(0, 3, 0), 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(rx(VectorAdd)(velocity_of(a), velocity_of(b)), vec(0, 3, 0), 1e-3);
    /* An angular momentum of 3, and an inertia of 3 about the common centre. */
    CHECK_NEAR(spin_of(a), 1, 0.01);
    CHECK_NEAR(spin_of(b), 1, 0.01);
    CHECK_NEAR(tilt_of(a), tilt_of(b), 1e-3);
    CHECK(gap_of(joint) < 1e-3);
    rx(FreeWorld)(world);
}

static void a_weld_pulls_its_frames_together(void) {
    World *world = weightless_world();
    Body body = add_weight(world, vec(0.5, 0.2, 0.1), 1, 0.5);
    JointDesc desc = rx(FixedJointDesc)();
    desc.localFrame1 = rx(Pose)(vec(1, 0, 0), rotation_z(1));
    desc.localFrame2 = rx(Pose)(vec(0, 0.5, 0), rotation_z(0.25));
    join(add_mount(world), body, desc);
    run(world, 90);
    CHECK_NEAR(tilt_of(body), 0.75, 1e-3);
    CHECK_VECTOR_NEAR(place_of(body), vec(1 + 0.5 * sin(0.75), -0.5 * cos(0.75), 0), 1e-3);
    rx(FreeWorld)(world);
}

static void anchors_count_from_the_origin_and_weight_from_the_centre_of_mass(void) {
    World *world = rx(NewWorld)();
    ColliderDesc cube = unit_cube();
    cube.position.translation.x = 1;
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    desc.angularDamping = 30;
    Body body = add_body(world, desc, ZERO, cube);
    join(add_mount(world), body, hinge_about_z());
    run(world, 300);
    CHECK_VECTOR_NEAR(place_of(body), ZERO, 1e-3);
    CHECK_NEAR(tilt_of(body), -TURN / 4, 2e-3);
    rx(FreeWorld)(world);
}

static void a_rope_is_slack_until_it_reaches_its_length(void) {
    World *world = rx(NewWorld)();
    Body body = add_weight(world, ZERO, 5, 1);
    join(add_mount(world), body, rx(RopeJointDesc)(2));
    run(world, 30);
    CHECK_NEAR(velocity_of(body).y, -GRAVITY / 2, 1e-3);
    run(world, 30);
    CHECK_VECTOR_NEAR(place_of(body), vec(0, -2, 0), 1e-3);
    CHECK_VECTOR_NEAR(velocity_of(body), ZERO, 1e-3);
    launch(body, PIVOT_AXES, 5);
    run(world, 6);
    CHECK(distance_of(body) < 1.9);
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        CHECK(distance_of(body) < 2.002);
    }
    rx(FreeWorld)(world);
}

static void a_spring_has_the_frequency_and_the_sag_of_its_stiffness(void) {
    for (double mass = 1; mass <= 4; mass *= 4) {
        const double stiffness = 50, rest = -2 - mass * GRAVITY / stiffness;
        World *world = rx(NewWorld)();
        Body body = add_weight(world, vec(0, -2, 0), mass, 1);
        Joint joint = join(add_mount(world), body, rx(SpringJointDesc)(2, (Real)stiffness, 0));
        CHECK_NEAR(period_of(body, 1, rest) / (TURN * sqrt(mass / stiffness)), 1, 0.005);
        rx(ImpulseJoint_SetMotorPosition)(joint, 0, 2, (Real)stiffness, (Real)(2 * sqrt(stiffness * mass)),
                                          1);
        run(world, 240);
        CHECK_NEAR(place_of(body).y, rest, 1e-3);
        rx(FreeWorld)(world);
    }
}

static void a_spring_between_free_bodies_pushes_too_and_feels_their_reduced_mass(void) {
    World *world = weightless_world();
    Body light = add_weight(world, vec(0.75, 0, 0), 1, 1), heavy = add_weight(world, vec(-0.25, 0, 0), 3, 1);
    join(light, heavy, rx(SpringJointDesc)(1.6f, 30, 0));
    CHECK_NEAR(period_of(light, 0, 1.2) / (TURN * sqrt(0.75 / 30)), 1, 0.005);
    CHECK_NEAR(place_of(light).x + 3 * place_of(heavy).x, 0, 1e-3);
    rx(FreeWorld)(world);
}

static void a_spring_may_start_with_its_anchors_together(void) {
    World *world = rx(NewWorld)();
    Body body = add_weight(world, ZERO, 1, 1);
    join(add_mount(world), body, rx(SpringJointDesc)(0, 100, 20));
    run(world, 120);
    CHECK_VECTOR_NEAR(place_of(body), vec(0, -GRAVITY / 100, 0), 1e-3);
    rx(FreeWorld)(world);
}

static void a_chain_holds_its_length_and_each_joint_carries_what_hangs_below(void) {
    enum { LINKS = 10 };
    World *world = rx(NewWorld)();
    Body last = add_mount(world);
    Joint joints[LINKS];
    for (int i = 0; i < LINKS; i++) {
        Body link = add_weight(world, vec(0, -0.5 - i, 0), 1, 0.1);
        joints[i] = join_at(last, link, pivot(), vec(0, -i, 0));
        last = link;
    }
    run(world, 180);
    CHECK_NEAR(place_of(last).y, 0.5 - LINKS, 0.01);
    for (int i = 0; i < LINKS; i++)
        CHECK_NEAR(rx(ImpulseJoint_Impulses)(joints[i]).linear.y / (GRAVITY * SUBSTEP), i - LINKS, 0.05);
    rx(FreeWorld)(world);
}

static void locks_report_their_load_in_frame_1_and_about_the_anchor(void) {
    for (size_t substeps = 4; substeps <= 8; substeps += 4) {
        World *world = rx(NewWorld)();
        rx(SetNumSolverIterations)(world, substeps);
        JointDesc desc = rx(FixedJointDesc)();
        /* X of the frames points up. */
        desc.localFrame1.rotation = desc.localFrame2.rotation = rotation_z(TURN / 4);
        Body body = add_weight(world, vec(3, 0, 0), 5, 2);
        Joint joint = join_at(add_mount(world), body, desc, vec(1, 0, 0));
        CHECK_SAME_BITS(Rx(JointImpulses), rx(ImpulseJoint_Impulses)(joint), (Rx(JointImpulses)){0});
        run(world, 60);
        double weight = 5 * GRAVITY * DT / (double)substeps;
        Rx(JointImpulses) impulses = rx(ImpulseJoint_Impulses)(joint);
        CHECK_VECTOR_NEAR(impulses.linear, vec(-weight, 0, 0), 0.01 * weight);
        CHECK_NEAR(z_part(impulses.angular), -2 * weight, 0.02 * weight);
        CHECK_VECTOR_NEAR(place_of(body), vec(3, 0, 0), 1e-3);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_pendulum_has_the_period_of_its_length_and_inertia);
    RUN(a_pendulum_let_go_level_keeps_its_energy);
    RUN(each_form_stops_the_axes_that_it_locks_and_no_other);
    RUN(a_slider_on_a_slope_gains_the_part_of_gravity_along_it);
    RUN(a_bead_on_a_turning_rod_is_flung_outwards);
    RUN(welded_bodies_move_as_one_with_the_momentum_of_both);
    RUN(a_weld_pulls_its_frames_together);
    RUN(anchors_count_from_the_origin_and_weight_from_the_centre_of_mass);
    RUN(a_rope_is_slack_until_it_reaches_its_length);
    RUN(a_spring_has_the_frequency_and_the_sag_of_its_stiffness);
    RUN(a_spring_between_free_bodies_pushes_too_and_feels_their_reduced_mass);
    RUN(a_spring_may_start_with_its_anchors_together);
    RUN(a_chain_holds_its_length_and_each_joint_carries_what_hangs_below);
    RUN(locks_report_their_load_in_frame_1_and_about_the_anchor);
    return 0;
}
