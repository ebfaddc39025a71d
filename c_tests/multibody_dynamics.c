/* Multibodies held to physics. */
#include "linkage.h"

#define HEAVY 1000
/* About a rod's end, for a mass of 1. */
#define END_INERTIA (ROD_INERTIA + 0.25)

static Link posed_arm(Body *rods, int count, double mass, const Real *angles) {
    Link tip = weightless_arm(rods, count, mass);
    rx(MultibodyJoint_ApplyDisplacements)(tip, angles, (size_t)count);
    rx(SetGravity)(tip.world, vec(0, -GRAVITY, 0));
    return tip;
}

static void a_pendulum_has_its_period(void) {
    Body rod;
    Real angle = (Real)(0.1 - PI / 2);
    World *world = posed_arm(&rod, 1, HEAVY, &angle).world;
    double crossings[7], before = place_of(rod).x;
    for (int step = 0, found = 0; found < 7; step++) {
        CHECK(step < 600);
        run(world, 1);
        double now = place_of(rod).x;
        if (before * now < 0)
            crossings[found++] = (step + before / (before - now)) * DT;
        before = now;
    }
    double period = 2 * PI * sqrt(END_INERTIA / (GRAVITY * 0.5)) * (1 + 0.1 * 0.1 / 16);
    CHECK_NEAR((crossings[6] - crossings[0]) / 3, period, 0.002 * period);
    rx(FreeWorld)(world);
}

/* Errors are a share of the energy that the swing has above hanging still. */
static void a_double_pendulum_keeps_its_energy(void) {
    const double lifts[] = {0.5, PI / 2};
    for (size_t i = 0; i < COUNT(lifts); i++) {
        Body rods[2];
        Real angles[] = {(Real)(lifts[i] - PI / 2), 0};
        World *world = posed_arm(rods, 2, HEAVY, angles).world;
        double start = energy_of(rods, 2), swing = start + 2 * HEAVY * GRAVITY, worst = 0;
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            worst = fmax(worst, fabs(energy_of(rods, 2) - start) / swing);
        }
        CHECK_NEAR(worst, 0, 0.02);
        rx(FreeWorld)(world);
    }
}

static void a_joint_has_no_damping_until_it_is_given_some(void) {
    Body rod;
    Link link = weightless_arm(&rod, 1, 1);
    Real rate = 0.5;
    rx(MultibodyJoint_SetGeneralizedVelocity)(link, &rate, 1);
    run(link.world, 120);
    CHECK_NEAR(spin_of(rod), 0.5, 0.003);
    rx(MultibodyJoint_SetDynamics)(link, HINGE_AXIS, (Rx(JointDynamics)){.damping = 0.1f}, 1);
    run(link.world, 120);
    CHECK_NEAR(spin_of(rod), 0.5 * exp(-0.1 * 2 / END_INERTIA), 0.003);
    rx(FreeWorld)(link.world);
}

/* The last rod outweighs the others a thousand times. */
static void a_whipping_chain_never_comes_apart(void) {
    Body rods[13], base = add_base(rx(NewWorld)(), 0, 0);
    add_arm(base, rods, 12, 1);
    rods[12] = add_rod(base.world, 12.5, 0, 1000);
    hang(rods[11], rods[12], hinge(0.5, -0.5));
    double lowest = 0, fall = 12.5 * 1000 * GRAVITY;
    for (int step = 0; step < 240; step++) {
        run(base.world, 1);
        for (int i = 0; i < 13; i++)
            CHECK_VECTOR_NEAR(point_of(rods[i], -0.5), i ? point_of(rods[i - 1], 0.5) : ZERO, 1e-5);
        CHECK(energy_of(rods, 13) < 0.02 * fall);
        lowest = fmin(lowest, place_of(rods[12]).y);
    }
    CHECK(lowest < -12);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider_of(rods[12])), place_of(rods[12]), 0);
    rx(FreeWorld)(base.world);
}

/* The impulse is all the momentum that there is, and it has this moment about the origin. */
static void a_floating_multibody_keeps_its_momentum(void) {
    World *world = weightless_world();
    Body rods[] = {add_rod(world, 0, 0, 1), add_rod(world, 1, 0, 2), add_rod(world, 2, 0, 3)};
    hang(rods[0], rods[1], hinge(0.5, -0.5));
    hang(rods[1], rods[2], hinge(0.5, -0.5));
    rx(RigidBody_ApplyImpulse)(rods[1], vec(1, 2, 0), 1);
    run(world, 180);
    Vector momentum = ZERO, center = ZERO;
    double moment = 0;
    for (int i = 0; i < 3; i++) {
        Vector place = place_of(rods[i]), part = rx(VectorScale)(velocity_of(rods[i]), (Real)(i + 1));
        momentum = rx(VectorAdd)(momentum, part);
        center = rx(VectorAdd)(center, rx(VectorScale)(place, (Real)(i + 1) / 6));
        moment += place.x * part.y - place.y * part.x + (i + 1) * ROD_INERTIA * spin_of(rods[i]);
    }
    CHECK_VECTOR_NEAR(momentum, vec(1, 2, 0), 1e-3);
    CHECK_VECTOR_NEAR(center, vec((8.0 + 3) / 6, 1, 0), 5e-3);
    CHECK_NEAR(moment, 2, 0.02);
    rx(FreeWorld)(world);
}

static void a_slider_runs_down_its_slope_to_its_limit(void) {
    World *world = rx(NewWorld)();
    Body rod = add_rod(world, 0, 0, 5);
    JointDesc slide = rx(PrismaticJointDesc)(vec(0.8, -0.6, 0));
    rx(JointDesc_SetLimits)(&slide, RX(AXIS_LIN_X), -1, 4);
    Link link = hang(add_base(world, 0, 0), rod, slide);
    run(world, 60);
    Real rate;
    rx(MultibodyJoint_GeneralizedVelocity)(link, &rate, 1);
    CHECK_NEAR(rate, 0.6 * GRAVITY, 1e-3);
    run(world, 90);
    CHECK_VECTOR_NEAR(place_of(rod), vec(3.2, -2.4, 0), SLOP);
    rx(FreeWorld)(world);
}

static void edit_hinges(Body *rods, int count, void (*edit)(JointDesc *)) {
    for (int i = 0; i < count; i++) {
        JointDesc desc = rx(MultibodyJoint_Desc)(link_of(rods[i]));
        edit(&desc);
        rx(MultibodyJoint_SetDesc)(link_of(rods[i]), &desc, 1);
    }
}

static void limit(JointDesc *desc) {
    rx(JointDesc_SetLimits)(desc, HINGE_AXIS, -0.2f, 0.5f);
}

static void limits_hold_up_an_arm(void) {
    Body rods[4], base = add_base(rx(NewWorld)(), 0, 0);
    add_arm(base, rods, 4, 10);
    edit_hinges(rods, 4, limit);
    run(base.world, 240);
    for (int i = 0; i < 4; i++)
        CHECK_NEAR(angle_of(rods[i]) - (i ? angle_of(rods[i - 1]) : 0), -0.2, 0.01);
    rx(FreeWorld)(base.world);
}

static void drive_with_capped_torque(JointDesc *desc) {
    rx(JointDesc_SetMotorVelocity)(desc, HINGE_AXIS, 2, 1e4);
    rx(JointDesc_SetMotorMaxForce)(desc, HINGE_AXIS, HEAVY);
}

static void a_motor_reaches_its_speed_as_fast_as_its_cap_allows(void) {
    Body rod;
    World *world = weightless_arm(&rod, 1, HEAVY).world;
    edit_hinges(&rod, 1, drive_with_capped_torque);
    run(world, 30);
    CHECK_NEAR(spin_of(rod), 0.5 / END_INERTIA, 0.02);
    run(world, 60);
    CHECK_NEAR(spin_of(rod), 2, 0.01);
    rx(FreeWorld)(world);
}

static void hold_with_a_spring(JointDesc *desc) {
    rx(JointDesc_SetMotorModel)(desc, HINGE_AXIS, RX(MOTOR_FORCE_BASED));
    rx(JointDesc_SetMotorPosition)(desc, HINGE_AXIS, 0, 1000, 100);
}

static void position_motors_sag_by_their_load(void) {
    Body rods[3], base = add_base(rx(NewWorld)(), 0, 0);
    add_arm(base, rods, 3, 1);
    edit_hinges(rods, 3, hold_with_a_spring);
    run(base.world, 240);
    for (int i = 0; i < 3; i++) {
        double torque = 0;
        for (int j = i; j < 3; j++)
            torque += GRAVITY * (place_of(rods[j]).x - point_of(rods[i], -0.5).x);
        CHECK_NEAR(angle_of(rods[i]) - (i ? angle_of(rods[i - 1]) : 0), -torque / 1000, 1e-3);
    }
    rx(FreeWorld)(base.world);
}

/* A parallelogram: two rods hang from the base, and a third stays level between their ends. */
static void an_impulse_joint_closes_a_loop(void) {
    Body rods[3];
    Real angles[] = {(Real)(0.3 - PI / 2), (Real)(PI / 2 - 0.3), (Real)(PI / 2 + 0.3)};
    World *world = posed_arm(rods, 3, HEAVY, angles).world;
    JointDesc closure = hinge(1, 0.5);
    rx(InsertImpulseJoint)(rx(MultibodyJoint_Bodies)(link_of(rods[0])).body1, rods[2], &closure);
    double period = 2 * PI * sqrt((2 * END_INERTIA + 1) / (2 * GRAVITY)) * (1 + 0.3 * 0.3 / 16);
    for (int step = 1; step <= 120; step++) {
        run(world, 1);
        CHECK_VECTOR_NEAR(point_of(rods[2], 0.5), vec(1, 0, 0), 2e-3);
        CHECK_NEAR(angle_of(rods[1]), 0, 2e-3);
        CHECK_NEAR(angle_of(rods[0]) + PI / 2, 0.3 * cos(2 * PI * step * DT / period), 0.01);
    }
    rx(FreeWorld)(world);
}

static void an_impulse_joint_can_share_a_pair_with_a_multibody_joint(void) {
    World *world = rx(NewWorld)();
    Body base = add_base(world, 0, 0), rod = add_rod(world, 0, 0, 2);
    hang(base, rod, rx(PrismaticJointDesc)(vec(0, 1, 0)));
    JointDesc rope = rx(RopeJointDesc)(2);
    Rx(ImpulseJointHandle) tether = rx(InsertImpulseJoint)(base, rod, &rope);
    run(world, 120);
    CHECK_VECTOR_NEAR(place_of(rod), vec(0, -2, 0), SLOP);

    /* Where the two disagree, the multibody joint wins. */
    JointDesc weld = anchored(rx(FixedJointDesc)(), vec(1, -2, 0), ZERO);
    rx(ImpulseJoint_SetDesc)(tether, &weld, 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(place_of(rod), vec(0, -2, 0), SLOP);
    rx(FreeWorld)(world);
}

static void a_kinematic_root_takes_its_links_along(void) {
    World *world = weightless_world();
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.angvel = about_z(1);
    Body root = rx(InsertRigidBody)(world, &desc), rod = add_rod(world, 2, 0, 1);
    hang(root, rod, anchored(rx(FixedJointDesc)(), vec(2, 0, 0), ZERO));
    run(world, 60);
    CHECK_VECTOR_NEAR(place_of(rod), vec(2 * cos(1), 2 * sin(1), 0), 1e-4);
    CHECK_VECTOR_NEAR(velocity_of(rod), vec(-2 * sin(1), 2 * cos(1), 0), 0.02);
    rx(FreeWorld)(world);
}

static void a_removed_joint_lets_its_branch_fall_whole(void) {
    Body rods[3];
    Real angles[] = {(Real)(-PI / 2), 0, 0};
    World *world = posed_arm(rods, 3, 1, angles).world;
    run(world, 10);
    rx(RemoveMultibodyJoint)(link_of(rods[1]), 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(place_of(rods[0]), vec(0, -0.5, 0), 1e-3);
    CHECK_VECTOR_NEAR(velocity_of(rods[2]), vec(0, -GRAVITY, 0), 0.01);
    CHECK_VECTOR_NEAR(point_of(rods[1], 0.5), point_of(rods[2], -0.5), 1e-5);
    rx(FreeWorld)(world);
}

static void links_without_mass_can_step(void) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    Body a = rx(InsertRigidBody)(world, &desc), b = rx(InsertRigidBody)(world, &desc);
    hang(a, b, hinge(0.5, -0.5));
    run(world, 10);
    CHECK(rx(RigidBody_IsEnabled)(a) && rx(RigidBody_IsEnabled)(b));
    CHECK_VECTOR_NEAR(point_of(a, 0.5), point_of(b, -0.5), 1e-5);
    rx(FreeWorld)(world);
}

static void a_restored_multibody_repeats_itself(void) {
    Body rods[4], base = add_base(rx(NewWorld)(), 0, 0);
    Link tip = add_arm(base, rods, 4, 1);
    run(base.world, 20);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(base.world, checkpoint);
    run(base.world, 20);
    uint64_t hash = rx(StateHash)(base.world);
    rx(RemoveMultibodyJoint)(tip, 1);
    rx(RestoreCheckpoint)(base.world, checkpoint);
    run(base.world, 20);
    CHECK(rx(StateHash)(base.world) == hash && rx(MultibodyJoint_Ndofs)(tip) == 4);
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(base.world);
}

#ifdef RAPIER_DIM3
/* A rod that hangs at 0.6 rad and goes round at the rate of a conical pendulum, with or without a lock on its
 * twist. Without twist, it spins about its own axis at the rate of the cone less that. */
static void joints_with_two_and_three_free_axes_make_a_conical_pendulum(void) {
    for (int twist_locked = 0; twist_locked < 2; twist_locked++) {
        World *world = weightless_world();
        Body base = add_base(world, 0, 0), rod = add_rod(world, 0, 0, HEAVY);
        JointDesc joint = anchored(r3SphericalJointDesc(), ZERO, vec(-0.5, 0, 0));
        joint.localFrame1.rotation = rotation_z(-PI / 2);
        joint.lockedAxes |= (uint8_t)(twist_locked << R3_AXIS_ANG_X);
        Link link = hang(base, rod, joint);
        run(world, 1);
        size_t count = twist_locked ? 2 : 3;
        Real tilt[] = {0, 0, 0.6f};
        r3MultibodyJoint_ApplyDisplacements(link, tilt + twist_locked, count);

        double axial = 0.02 / 12,
               rate = sqrt(GRAVITY * 0.5 / (END_INERTIA * cos(0.6) + axial * (1 - cos(0.6))));
        Vector along = vec(sin(0.6), -cos(0.6), 0);
        r3RigidBody_SetAngvel(rod, r3VectorScale(r3VectorSub(vec(0, -1, 0), along), (Real)rate), 1);
        r3RigidBody_SetLinvel(rod, vec(0, 0, rate * 0.5 * sin(0.6)), 1);
        r3SetGravity(world, vec(0, -GRAVITY, 0));
        run(world, 60);
        Vector expected = vec(sin(0.6) * cos(rate), -cos(0.6), sin(0.6) * sin(rate));
        CHECK_VECTOR_NEAR(point_of(rod, 0.5), expected, 0.02);

        r3RigidBody_ApplyTorqueImpulse(rod, r3VectorScale(expected, 5), 1);
        run(world, 20);
        R3Rotation offset = r3RotationMul(rotation_z(PI / 2), r3RigidBody_Rotation(rod));
        CHECK(twist_locked ? fabs(offset.x) < 1e-5 : fabs(offset.x) > 0.3);
        r3FreeWorld(world);
    }
}
#endif

int main(void) {
    RUN(a_pendulum_has_its_period);
    RUN(a_double_pendulum_keeps_its_energy);
    RUN(a_joint_has_no_damping_until_it_is_given_some);
    RUN(a_whipping_chain_never_comes_apart);
    RUN(a_floating_multibody_keeps_its_momentum);
    RUN(a_slider_runs_down_its_slope_to_its_limit);
    RUN(limits_hold_up_an_arm);
    RUN(a_motor_reaches_its_speed_as_fast_as_its_cap_allows);
    RUN(position_motors_sag_by_their_load);
    RUN(an_impulse_joint_closes_a_loop);
    RUN(an_impulse_joint_can_share_a_pair_with_a_multibody_joint);
    RUN(a_kinematic_root_takes_its_links_along);
    RUN(a_removed_joint_lets_its_branch_fall_whole);
    RUN(links_without_mass_can_step);
    RUN(a_restored_multibody_repeats_itself);
#ifdef RAPIER_DIM3
    RUN(joints_with_two_and_three_free_axes_make_a_conical_pendulum);
#endif
}
