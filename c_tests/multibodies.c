/* Multibody joints without their dynamics: trees, coordinates, rates and inverse kinematics. */
#include "linkage.h"

typedef Rx(InverseKinematicsOptions) IkOptions;

static void joints_form_trees_and_are_named_by_their_children(void) {
    World *world = weightless_world();
    Body a = add_rod(world, 0, 0, 1), b = add_rod(world, 1, 0, 1), c = add_rod(world, 2, 0, 1);
    Link bc = hang(b, c, hinge(0.5, -0.5)), ab = hang(a, b, hinge(0.5, -0.5)), listed[2];
    CHECK(SAME_HANDLE(ab, b) && SAME_HANDLE(bc, c));
    CHECK(rx(MultibodyJointCount)(world) == 2 && rx(ImpulseJointCount)(world) == 0);
    CHECK(rx(MultibodyJointHandles)(world, listed, 2) == 2 && SAME_HANDLE(listed[0], ab) &&
          SAME_HANDLE(listed[1], bc));
    Rx(JointBodies) bodies = rx(MultibodyJoint_Bodies)(bc);
    CHECK(SAME_HANDLE(bodies.body1, b) && SAME_HANDLE(bodies.body2, c));
    CHECK(rx(MultibodyJoint_Ndofs)(ab) == DOF + 2 && rx(MultibodyJoint_Ndofs)(bc) == DOF + 2);

    CHECK_FAILS(hang(a, c, hinge(0, 0)), RX(INVALID_ARGUMENT), "already has a parent");
    CHECK_FAILS(hang(c, a, hinge(0, 0)), RX(INVALID_ARGUMENT), "loop");
    CHECK_FAILS(hang(a, a, hinge(0, 0)), RX(INVALID_ARGUMENT), "same body");

    rx(RemoveMultibodyJoint)(ab, 1);
    CHECK(rx(MultibodyJoint_Ndofs)(bc) == DOF + 1);
    CHECK_FAILS(rx(RemoveMultibodyJoint)(ab, 1), RX(INVALID_HANDLE), "no multibody joint");
    hang(c, a, hinge(0.5, -0.5));
    rx(RemoveRigidBody)(c, 1);
    CHECK(rx(MultibodyJointCount)(world) == 0);
    hang(a, add_rod(world, 0, 0, 1), hinge(0, 0));
    CHECK_FAILS(rx(MultibodyJoint_Desc)(bc), RX(INVALID_HANDLE), "no multibody joint");
    rx(FreeWorld)(world);
}

static void the_first_step_snaps_links_and_fixes_the_root(void) {
    World *world = weightless_world();
    Body base = add_base(world, 1, 2), upper = add_rod(world, 9, 9, 1), lower = add_rod(world, -9, 3, 1);
    rx(RigidBody_SetRotation)(upper, rotation_z(1), 1);
    hang(upper, lower, hinge(0.5, -0.5));
    Link link = hang(base, upper, hinge(0, -0.5));
    CHECK(rx(MultibodyJoint_Ndofs)(link) == DOF + 2 && place_of(upper).x == 9);
    run(world, 1);
    CHECK(rx(MultibodyJoint_Ndofs)(link) == 2);
    CHECK_VECTOR_NEAR(point_of(lower, 0.5), vec(3, 2, 0), 1e-5);
    CHECK_VECTOR_NEAR(velocity_of(lower), ZERO, 1e-3);
    CHECK(SAME_HANDLE(rx(ProjectPoint)(world, NULL, vec(2.5, 2, 0), 0.01f, 1).collider, collider_of(lower)));

    rx(RigidBody_SetTranslation)(upper, vec(5, 5, 0), 0);
    run(world, 1);
    CHECK_VECTOR_NEAR(point_of(lower, 0.5), vec(3, 2, 0), 1e-4);
    rx(FreeWorld)(world);
}

static void teleporting_a_root_carries_its_links_and_their_motion(void) {
    Body rods[2];
    Link tip = weightless_arm(rods, 2, 1);
    Real rates[] = {1, 0};
    rx(MultibodyJoint_SetGeneralizedVelocity)(tip, rates, 2);
    Body base = rx(MultibodyJoint_Bodies)(link_of(rods[0])).body1;
    rx(RigidBody_SetPosition)(base, rx(Pose)(vec(10, 0, 0), rotation_z(PI / 2)), 1);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider_of(rods[1])), vec(10, 1.5, 0), 1e-5);
    CHECK_VECTOR_NEAR(velocity_of(rods[1]), vec(-1.5, 0, 0), 1e-5);
    rx(FreeWorld)(tip.world);
}

static void new_frames_move_the_child_and_locks_cannot_change(void) {
    Body rods[2];
    Link tip = weightless_arm(rods, 2, 1), shoulder = link_of(rods[0]);
    JointDesc desc = rx(MultibodyJoint_Desc)(shoulder);
    CHECK(desc.lockedAxes == RX(JOINT_REVOLUTE_AXES) && desc.localFrame2.translation.x == -0.5);
    desc.localFrame1.translation.y = 3;
    desc.userData.low = 7;
    rx(MultibodyJoint_SetDesc)(shoulder, &desc, 1);
    CHECK_VECTOR_NEAR(point_of(rods[1], 0.5), vec(2, 3, 0), 1e-5);
    desc.userData.low = 8;
    desc.lockedAxes = RX(JOINT_FIXED_AXES);
    CHECK_FAILS(rx(MultibodyJoint_SetDesc)(shoulder, &desc, 1), RX(INVALID_ARGUMENT), "desc.lockedAxes");
    CHECK(rx(MultibodyJoint_Desc)(shoulder).userData.low == 7);
    rx(FreeWorld)(tip.world);
}

static void displacements_and_rates_are_the_joint_angles(void) {
    Body rods[2];
    Link tip = weightless_arm(rods, 2, 1);
    Real rates[] = {2, -3}, angles[] = {0.25, 0.5}, read[2];
    rx(MultibodyJoint_SetGeneralizedVelocity)(tip, rates, 2);
    rx(MultibodyJoint_ApplyDisplacements)(tip, angles, 2);
    rx(MultibodyJoint_ApplyDisplacements)(tip, angles, 2);
    CHECK_VECTOR_NEAR(point_of(rods[1], 0.5), vec(cos(0.5) + cos(1.5), sin(0.5) + sin(1.5), 0), 1e-5);
    CHECK_VECTOR_NEAR(velocity_of(rods[1]), vec(-2 * sin(0.5) + sin(1.5) / 2, 2 * cos(0.5) - cos(1.5) / 2, 0),
                      1e-5);
    CHECK_NEAR(spin_of(rods[1]), -1, 1e-5);
    CHECK(rx(MultibodyJoint_GeneralizedVelocity)(tip, read, 2) == 2);
    CHECK_NEAR(read[0], 2, 1e-5);
    CHECK_NEAR(read[1], -3, 1e-5);
    rx(FreeWorld)(tip.world);
}

static void degrees_of_freedom_come_in_the_order_of_insertion(void) {
    World *world = weightless_world();
    Body rods[5];
    for (int i = 0; i < 5; i++)
        rods[i] = add_rod(world, 0, 0, 1);
    JointDesc slide = rx(PrismaticJointDesc)(vec(1, 0, 0));
    hang(rods[1], rods[2], slide);
    hang(rods[0], rods[4], slide);
    hang(rods[0], rods[1], slide);
    Link link = hang(rods[4], rods[3], slide);
    Real shifts[DOF + 4] = {0, 5, [DOF] = 1, 10, 100, 1000};
    rx(MultibodyJoint_ApplyDisplacements)(link, shifts, COUNT(shifts));
    const double expected[] = {0, 10, 110, 1001, 1};
    for (int i = 0; i < 5; i++)
        CHECK_VECTOR_NEAR(place_of(rods[i]), vec(expected[i], 5, 0), 1e-4);
    rx(FreeWorld)(world);
}

static Real random_part(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (Real)(*seed >> 8) / (1 << 23) - 1;
}

/* A floating chain of two joints with these locks and crooked frames, in a random posture. */
static Link crooked_chain(uint8_t locked, Body *rods, uint32_t *seed) {
    World *world = weightless_world();
    for (int i = 0; i < 3; i++) {
        rods[i] = add_rod(world, 0, 0, 1);
        rx(Collider_SetPositionWrtParent)(collider_of(rods[i]), at(0.1, 0.2, 0.3));
        JointDesc joint =
            anchored(rx(PrismaticJointDesc)(vec(1, 2, 3)), vec(0.5, 0.1, 0.2), vec(-0.5, 0, 0.1));
        joint.localFrame2.rotation = rotation_z(0.4);
        joint.lockedAxes = locked;
        if (i > 0)
            hang(rods[i - 1], rods[i], joint);
    }
    Link tip = link_of(rods[2]);
    Real posture[3 * DOF];
    for (size_t i = 0; i < COUNT(posture); i++)
        posture[i] = random_part(seed) / 2;
    rx(MultibodyJoint_ApplyDisplacements)(tip, posture, rx(MultibodyJoint_Ndofs)(tip));
    return tip;
}

/* The tip's velocity is what a small displacement along the rates gives, and the rates read back. */
static void rates_are_the_derivative_for_every_set_of_locks(void) {
    uint32_t seed = 1;
    for (unsigned locked = 0; locked < 1u << DOF; locked++) {
        Body rods[3];
        Link tip = crooked_chain((uint8_t)locked, rods, &seed);
        size_t count = DOF;
        for (int axis = 0; axis < DOF; axis++)
            count += locked >> axis & 1 ? 0 : 2;
        CHECK(rx(MultibodyJoint_Ndofs)(tip) == count);
        Real rates[3 * DOF], read[3 * DOF], nudge[3 * DOF];
        for (size_t i = 0; i < count; i++)
            nudge[i] = (rates[i] = random_part(&seed)) / 1000;
        rx(MultibodyJoint_SetGeneralizedVelocity)(tip, rates, count);
        Vector before = point_of(rods[2], 1), velocity = rx(RigidBody_VelocityAtPoint)(rods[2], before);
        rx(MultibodyJoint_ApplyDisplacements)(tip, nudge, count);
        CHECK_VECTOR_NEAR(rx(VectorScale)(rx(VectorSub)(point_of(rods[2], 1), before), 1000), velocity, 0.05);
        rx(MultibodyJoint_GeneralizedVelocity)(tip, read, count);
        for (size_t i = 0; i < count; i++)
            CHECK_NEAR(read[i], rates[i], 1e-4);
        rx(FreeWorld)(tip.world);
    }
}

static IkOptions patient(uint8_t axes) {
    IkOptions options = rx(DefaultInverseKinematicsOptions)();
    options.damping = 0.05f;
    options.max_iters = 200;
    options.constrained_axes = axes;
    return options;
}

static void inverse_kinematics_reaches_a_point_without_moving_anything(void) {
    Body rods[3];
    Link tip = weightless_arm(rods, 3, 1);
    IkOptions options = patient((1 << DIM) - 1);
    Real angles[3] = {0};
    rx(MultibodyJoint_InverseKinematics)(tip, &options, at(0.5, 1.5, 0), NULL, NULL, angles, 3);
    CHECK_VECTOR_NEAR(place_of(rods[2]), vec(2.5, 0, 0), 1e-5);
    Real again[] = {angles[0], angles[1], angles[2]};
    rx(MultibodyJoint_InverseKinematics)(tip, &options, at(0.5, 1.5, 0), NULL, NULL, again, 3);
    CHECK(memcmp(again, angles, sizeof angles) == 0);
    rx(MultibodyJoint_ApplyDisplacements)(tip, angles, 3);
    CHECK_VECTOR_NEAR(place_of(rods[2]), vec(0.5, 1.5, 0), 1.1e-3);

    /* Out of reach, it stretches towards the target. */
    options.damping = 3;
    memset(angles, 0, sizeof angles);
    rx(MultibodyJoint_InverseKinematics)(tip, &options, at(-3, 4, 0), NULL, NULL, angles, 3);
    rx(MultibodyJoint_ApplyDisplacements)(tip, angles, 3);
    CHECK_VECTOR_NEAR(place_of(rods[2]), vec(-1.5, 2, 0), 0.01);
    rx(FreeWorld)(tip.world);
}

/* One hinge with the tip 0.5 from it: an iteration gives J.e / (J.J + damping^2). */
static void one_iteration_is_the_damped_least_squares_step(void) {
    IkOptions options = rx(DefaultInverseKinematicsOptions)();
    CHECK(options.damping == 1 && options.max_iters == 10 && options.constrained_axes == (1 << DOF) - 1);
    CHECK(options.epsilon_linear == (Real)0.001 && options.epsilon_angular == (Real)0.001);
    options.max_iters = 1;
    Body rod;
    Link tip = weightless_arm(&rod, 1, 1);
    Real angle = 0;
    rx(MultibodyJoint_InverseKinematics)(tip, &options, rx(Pose)(vec(0.5, 0.2, 0), rotation_z(0.3)), NULL,
                                         NULL, &angle, 1);
    CHECK_NEAR(angle, (0.5 * 0.2 + 0.3) / (0.25 + 1 + 1), 1e-5);
    rx(FreeWorld)(tip.world);
}

static Rx(Bool) RAPIER_CALL all_but(void *held, Body body) {
    CHECK(rx(RigidBody_SetLinvel)(body, ZERO, 1) == RX(WORLD_BUSY));
    return !SAME_HANDLE(body, *(Body *)held);
}

/* The target is where a known displacement leads, so it can be reached. Odd masks hold the root still. */
static void inverse_kinematics_reaches_a_pose_for_every_set_of_locks(void) {
    uint32_t seed = 2;
    for (unsigned locked = 0; locked < 1u << DOF; locked++) {
        Body rods[3];
        uint32_t twin_seed = seed;
        Link twin = crooked_chain((uint8_t)locked, rods, &twin_seed);
        size_t count = rx(MultibodyJoint_Ndofs)(twin), held = locked % 2 ? DOF : 0;
        Real known[3 * DOF] = {0}, found[3 * DOF] = {0};
        for (size_t i = held; i < count; i++)
            known[i] = random_part(&twin_seed) / 3;
        rx(MultibodyJoint_ApplyDisplacements)(twin, known, count);
        Pose target = rx(RigidBody_Position)(rods[2]);
        rx(FreeWorld)(twin.world);

        Link tip = crooked_chain((uint8_t)locked, rods, &seed);
        IkOptions options = patient((1 << DOF) - 1);
        options.damping = 0.01f;
        rx(MultibodyJoint_InverseKinematics)(tip, &options, target, held ? all_but : NULL, rods, found,
                                             count);
        for (size_t i = 0; i < held; i++)
            CHECK(found[i] == 0);
        rx(MultibodyJoint_ApplyDisplacements)(tip, found, count);
        for (int i = 0; i < 2; i++) {
            Vector mark = vec(i, 1 - i, 0);
            CHECK_VECTOR_NEAR(rx(PoseTransformPoint)(rx(RigidBody_Position)(rods[2]), mark),
                              rx(PoseTransformPoint)(target, mark), 2.1e-3);
        }
        rx(FreeWorld)(tip.world);
    }
}

static void bad_input_changes_nothing(void) {
    Body rods[2];
    Link tip = weightless_arm(rods, 2, 1);
    uint64_t hash = rx(StateHash)(tip.world);
    Real good[] = {1, 1}, bad[] = {1, NAN}, huge[] = {1e30f, 0};
    CHECK_FAILS(rx(MultibodyJoint_ApplyDisplacements)(tip, good, 1), RX(INVALID_ARGUMENT), "count");
    CHECK_FAILS(rx(MultibodyJoint_ApplyDisplacements)(tip, bad, 2), RX(INVALID_ARGUMENT), "displacements[1]");
    CHECK_FAILS(rx(MultibodyJoint_SetGeneralizedVelocity)(tip, huge, 2), RX(INVALID_ARGUMENT), "values[0]");
    CHECK_FAILS(rx(MultibodyJoint_SetGeneralizedVelocity)(tip, NULL, 2), RX(NULL_POINTER), "values");
    CHECK_FAILS(rx(MultibodyJoint_GeneralizedVelocity)(tip, good, 1), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK_FAILS(rx(MultibodyJoint_Ndofs)(RX(INVALID_MULTIBODY_JOINT_HANDLE)), RX(NULL_POINTER), "handle");
    CHECK_FAILS(rx(RemoveMultibodyJoint)(tip, 2), RX(INVALID_ARGUMENT), "wake_up");
    CHECK_FAILS(rx(MultibodyJoint_SetDesc)(tip, NULL, 1), RX(NULL_POINTER), "desc");
    CHECK_FAILS(rx(InsertMultibodyJoint)(rods[0], rods[1], NULL), RX(NULL_POINTER), "joint");
    Body stranger = add_base(rx(NewWorld)(), 0, 0);
    CHECK_FAILS(hang(rods[1], stranger, hinge(0, 0)), RX(INVALID_HANDLE), "another world");
    rx(FreeWorld)(stranger.world);

    IkOptions options = patient(128);
#define SOLVE(target, count)                                                                                 \
    rx(MultibodyJoint_InverseKinematics)(tip, &options, target, NULL, NULL, good, count)
    CHECK_FAILS(SOLVE(at(0, 1, 0), 2), RX(INVALID_ARGUMENT), "options.constrained_axes");
    options = patient(3);
    CHECK_FAILS(SOLVE(at(0, 1, 0), 1), RX(INVALID_ARGUMENT), "count");
    CHECK_FAILS(SOLVE(at(0, INFINITY, 0), 2), RX(INVALID_ARGUMENT), "target");
    options.damping = -1;
    CHECK_FAILS(SOLVE(at(0, 1, 0), 2), RX(INVALID_ARGUMENT), "options.damping");
    CHECK(good[0] == 1 && good[1] == 1 && rx(StateHash)(tip.world) == hash);
    rx(FreeWorld)(tip.world);
}

int main(void) {
    RUN(joints_form_trees_and_are_named_by_their_children);
    RUN(the_first_step_snaps_links_and_fixes_the_root);
    RUN(teleporting_a_root_carries_its_links_and_their_motion);
    RUN(new_frames_move_the_child_and_locks_cannot_change);
    RUN(displacements_and_rates_are_the_joint_angles);
    RUN(degrees_of_freedom_come_in_the_order_of_insertion);
    RUN(rates_are_the_derivative_for_every_set_of_locks);
    RUN(inverse_kinematics_reaches_a_point_without_moving_anything);
    RUN(one_iteration_is_the_damped_least_squares_step);
    RUN(inverse_kinematics_reaches_a_pose_for_every_set_of_locks);
    RUN(bad_input_changes_nothing);
}
