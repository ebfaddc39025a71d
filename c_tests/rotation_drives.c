/* Rotation drives, on both kinds of joint and in every solver. */
#include "jointed.h"
#include "random_scenes/random.h"
#include "snapshot_bytes.h"

#define DEGREE (TURN / 360)

typedef Rx(RotationDrive) Drive;
/* Names a joint of either kind. */
typedef Rx(Coordinate) AnyJoint;

/* A slack tendon makes a mechanism of the bodies that it is tied to. */
enum { LINKED = 1, IN_MECHANISM = 2, MODES = 4 };

static AnyJoint attach(int mode, Body a, Body b, JointDesc desc, Vector point) {
    desc.localFrame1.translation = minus(point, place_of(a));
    desc.localFrame2.translation = minus(point, place_of(b));
    desc.contactsEnabled = 0;
    if (mode & IN_MECHANISM) {
        Rx(TendonSpan) span = rx(StraightTendonSpan)(a, ZERO, b, ZERO);
        Rx(TendonDesc) slack = rx(DefaultTendonDesc)();
        slack.spans = &span, slack.spanCount = 1;
        rx(InsertTendon)(a.world, &slack);
    }
    return mode & LINKED ? rx(MultibodyJointCoordinate)(rx(InsertMultibodyJoint)(a, b, &desc), 0)
                         : rx(ImpulseJointCoordinate)(join(a, b, desc), 0);
}

#define ON_JOINT(joint, name, ...)                                                                           \
    ((joint).impulseJoint.world ? rx(ImpulseJoint_##name)((joint).impulseJoint, __VA_ARGS__)                 \
                                : rx(MultibodyJoint_##name)((joint).multibodyJoint, __VA_ARGS__))

static void drive(AnyJoint joint, Rotation target, double frequency, double ratio, double cap) {
    ON_JOINT(joint, SetRotationDrive, (Drive){target, (Real)frequency, (Real)ratio, (Real)cap}, 1);
}

static Vector as_vector(Angular value) {
#if DIM == 2
    return vec(value, 0, 0);
#else
    return value;
#endif
}

static Vector torque_of(AnyJoint joint) {
    return as_vector(joint.impulseJoint.world ? rx(ImpulseJoint_DriveTorque)(joint.impulseJoint)
                                              : rx(MultibodyJoint_DriveTorque)(joint.multibodyJoint));
}

/* In 2D every axis is Z. */
static Rotation turn(Vector axis, double angle) {
#if DIM == 2
    (void)axis;
    return rotation_z(angle);
#else
    return r3RotationFromAxisAngle(axis, (Real)angle);
#endif
}

static Rotation between_rotations(Rotation from, Rotation to) {
    return relative_to(rx(Pose)(ZERO, from), rx(Pose)(ZERO, to)).rotation;
}

static double angle_between(Rotation a, Rotation b) {
    Rotation gap = between_rotations(a, b);
#if DIM == 2
    return fabs(remainder(gap.angle, TURN));
#else
    return 2 * atan2(length(vec(gap.x, gap.y, gap.z)), fabs(gap.w));
#endif
}

static Rotation rotation_of(Body body) {
    return rx(RigidBody_Rotation)(body);
}

static Body add_bone(World *world, Vector from, Vector to, double radius, double mass) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    ColliderDesc shape = rx(CapsuleColliderDesc)(ZERO, minus(to, from), (Real)radius);
    shape.collisionGroups.filter = 0;
    Body bone = add_body(world, desc, from, shape);
    rx(Collider_SetMass)(collider_of(bone), (Real)mass);
    return bone;
}

/* The step response of x'' + 2ζω x' + ω² x = ω², for ζ < 1. */
static double response(double time, double frequency, double ratio) {
    double omega = TURN * frequency, damped = omega * sqrt(1 - ratio * ratio);
    return 1 -
           exp(-ratio * omega * time) * (cos(damped * time) + ratio * omega / damped * sin(damped * time));
}

/* A thin arm with a heavy hand, on a mount or on a body that floats. Its inertias differ a thousandfold. */
static void the_frequency_and_the_damping_are_those_of_the_whole_limb(void) {
    for (int kind = 0; kind < MODES * 2 * 3; kind++) {
        int mode = kind % MODES, floats = kind / MODES % 2, axis = kind / MODES / 2;
        World *world = weightless_world();
        Body base = floats ? add_weight(world, vec(-0.2, 0.1, 0), 3, 0.2) : add_mount(world);
        Body upper = add_bone(world, ZERO, vec(0.4, 0, 0), 0.03, 1);
        Body lower = add_bone(world, vec(0.4, 0, 0), vec(0.8, 0, 0), 0.03, 30);
        Rotation target = turn(axis == 2 ? vec(1, 1, 1) : along(axis, 1), 0.1), rest = rotation_z(0);
        drive(attach(mode, base, upper, pivot(), ZERO), target, 1.5, 0.3, INFINITY);
        drive(attach(mode, upper, lower, pivot(), vec(0.4, 0, 0)), rest, 200, 1, INFINITY);
        for (int step = 1; step <= 90; step++) {
            run(world, 1);
            double angle = angle_between(rest, between_rotations(rotation_of(base), rotation_of(upper)));
            CHECK_NEAR(angle / 0.1, response(step * DT, 1.5, 0.3), 0.03);
        }
        rx(FreeWorld)(world);
    }
}

/* A weight on a free pivot adds its mass at that pivot, and nothing for its own turn. */
static void a_limp_joint_counts_as_giving_way(void) {
    for (int mode = 0; mode < MODES; mode++) {
        World *world = weightless_world();
        Body arm = add_weight(world, ZERO, 1, 0.1), weight = add_weight(world, vec(1, 0, 0), 2, 50);
        drive(attach(mode, add_mount(world), arm, pivot(), ZERO), rotation_z(0.1), 1, 0.5, INFINITY);
        attach(mode, arm, weight, pivot(), vec(1, 0, 0));
        for (int step = 1; step <= 60; step++) {
            run(world, 1);
            CHECK_NEAR(tilt_of(arm) / 0.1, response(step * DT, 1, 0.5), 0.02);
        }
        rx(FreeWorld)(world);
    }
}

static void any_target_is_reached_the_short_way(void) {
    Random random = {1};
    for (int trial = 0; trial < 48; trial++) {
        World *world = weightless_world();
        Body bone = add_bone(world, ZERO, vec(0.5, 0.2, 0.1), 0.05, 2);
        AnyJoint joint = attach(trial % MODES, add_mount(world), bone, pivot(), ZERO);
        Vector axis = trial < 12 ? along(trial / MODES, 1) : random_direction(&random);
        Rotation target = turn(axis, trial < 24 ? TURN / 2 : uniform(&random, -3.1, 3.1));
        drive(joint, target, trial % 3 ? 3 : 1000, 1, INFINITY);
        double left = angle_between(rotation_of(bone), target);
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            CHECK(angle_between(rotation_of(bone), target) < left + 2 * DEGREE);
            left = angle_between(rotation_of(bone), target);
        }
        CHECK(left < 0.1 * DEGREE);
        rx(FreeWorld)(world);
    }
}

static void the_cap_is_on_the_magnitude(void) {
    for (int mode = 0; mode < MODES; mode++) {
        World *world = weightless_world();
        Body ball = add_weight(world, ZERO, 1, 2);
        AnyJoint joint = attach(mode, add_mount(world), ball, pivot(), ZERO);
        Vector axis = rx(VectorNormalize)(DIM == 3 ? vec(1, -2, 2) : vec(1, 0, 0));
        drive(joint, turn(axis, 3), 30, 1, 5);
        run(world, 30);
        CHECK_VECTOR_NEAR(torque_of(joint), scaled(axis, 5), 0.02);
        CHECK_VECTOR_NEAR(as_vector(rx(RigidBody_Angvel)(ball)), scaled(axis, 5.0 / 2 * 0.5), 0.005);
        rx(FreeWorld)(world);
    }
}

static void without_a_frequency_it_is_friction_against_the_slip(void) {
    Random random = {2};
    for (int trial = 0; trial < 16; trial++) {
        World *world = weightless_world();
        Body bone = add_bone(world, ZERO, vec(0.6, 0.3, 0.2), 0.1, 5);
        AnyJoint joint = attach(trial % MODES, add_mount(world), bone, pivot(), ZERO);
        drive(joint, rotation_z(1), 0, 1, 0.5);
        Angular load = random_spin(&random, 1);
        double size = length(as_vector(load));
#if DIM == 2
        Angular within = (Real)(0.49 * load / size), beyond = (Real)(0.3 * load / size);
#else
        Angular within = scaled(load, 0.49 / size), beyond = scaled(load, 0.3 / size);
#endif
        rx(RigidBody_AddTorque)(bone, within, 1);
        run(world, 60);
        CHECK(angle_between(rotation_of(bone), rotation_z(0)) < 0.1 * DEGREE);
        CHECK_VECTOR_NEAR(torque_of(joint), scaled(as_vector(within), -1), 0.002);
        rx(RigidBody_AddTorque)(bone, beyond, 1);
        run(world, 30);
        Vector slip = rx(VectorNormalize)(as_vector(rx(RigidBody_Angvel)(bone)));
        CHECK_VECTOR_NEAR(torque_of(joint), scaled(slip, -0.5), 0.015);
        rx(RigidBody_ResetTorques)(bone, 1);
        run(world, 60);
        CHECK(length(as_vector(rx(RigidBody_Angvel)(bone))) < 1e-4);
        rx(FreeWorld)(world);
    }
}

/* From one end of a wide range to the other, the short way is barred. */
static void it_stays_inside_the_limits_and_goes_round_them(void) {
    for (int kind = 0; kind < MODES * 2; kind++) {
        World *world = weightless_world();
        Body bone = add_bone(world, ZERO, vec(0.5, 0, 0), 0.05, 2);
        JointDesc desc = pivot();
#if DIM == 3
        desc = kind < MODES ? desc : r3RevoluteJointDesc(vec(1, 0, 0));
        if (kind < MODES)
            r3JointDesc_SetConeLimit(&desc, 0.5);
#endif
        rx(JointDesc_SetLimits)(&desc, RX(AXIS_ANG_X), -2.5, 2.5);
        AnyJoint joint = attach(kind % MODES, add_mount(world), bone, desc, ZERO);
        static const double asked[] = {2.2, -2.2, 3, -3}, reached[] = {2.2, -2.2, 2.5, -2.5};
        for (size_t i = 0; i < COUNT(asked); i++) {
            Rotation twist = turn(vec(1, 0, 0), asked[i]), expected = turn(vec(1, 0, 0), reached[i]);
#if DIM == 3
            twist = r3RotationMul(turn(vec(0, 1, 1), 1.2), twist);
            expected = r3RotationMul(turn(vec(0, 1, 1), kind < MODES ? 0.5 : 0), expected);
#endif
            drive(joint, twist, 8, 1, INFINITY);
            for (int step = 0; step < 40; step++) {
                run(world, 1);
                CHECK(fabs(ON_JOINT(joint, Position, RX(AXIS_ANG_X))) < 2.5 + DEGREE);
                CHECK(DIM == 2 || ON_JOINT(joint, Position, AXES - 1) < 0.5 + 2 * DEGREE || kind >= MODES);
            }
            CHECK(angle_between(rotation_of(bone), expected) < 0.1 * DEGREE);
            CHECK(length(torque_of(joint)) < 0.1);
        }
        rx(FreeWorld)(world);
    }
}

typedef struct Doll {
    World *world;
    Body bones[16];
    AnyJoint joints[16];
    int parents[16], count;
} Doll;

static int grow(Doll *doll, int mode, int parent, int is_hinge, Vector from, Vector span, double mass) {
    int own = doll->count++;
    JointDesc desc = is_hinge ? hinge_about_z() : pivot();
    rx(JointDesc_SetLimits)(&desc, RX(AXIS_ANG_X), -1.2f, 1.2f);
#if DIM == 3
    if (!is_hinge)
        r3JointDesc_SetConeLimit(&desc, 1.2f);
#endif
    doll->bones[own] = add_bone(doll->world, from, plus(from, span), 0.025 * cbrt(8 * mass), mass);
    doll->joints[own] = attach(mode, doll->bones[parent], doll->bones[own], desc, from);
    doll->parents[own] = is_hinge ? -1 - parent : parent;
    return own;
}

/* 70 kg in 15 bones, on a pelvis of this description. */
static Doll new_doll(int mode, BodyDesc pelvis) {
    Doll doll = {.world = rx(NewWorld)(), .count = 1};
    doll.bones[0] = add_body(doll.world, pelvis, ZERO, rx(BallColliderDesc)(0.125));
    rx(Collider_SetMass)(collider_of(doll.bones[0]), 10);
    int belly = grow(&doll, mode, 0, 0, vec(0, 0.1, 0), vec(0, 0.2, 0), 8);
    int chest = grow(&doll, mode, belly, 0, vec(0, 0.3, 0), vec(0, 0.2, 0), 16);
    grow(&doll, mode, chest, 0, vec(0, 0.6, 0), vec(0, 0.15, 0), 5);
    for (double side = -1; side <= 1; side += 2) {
        int arm = grow(&doll, mode, chest, 0, vec(0.2 * side, 0.5, 0), vec(0.3 * side, 0, 0), 2);
        arm = grow(&doll, mode, arm, 1, vec(0.5 * side, 0.5, 0), vec(0.25 * side, 0, 0), 1.2);
        grow(&doll, mode, arm, 0, vec(0.75 * side, 0.5, 0), vec(0.1 * side, 0, 0), 0.3);
        int leg = grow(&doll, mode, 0, 0, vec(0.1 * side, -0.1, 0), vec(0, -0.4, 0), 8);
        leg = grow(&doll, mode, leg, 1, vec(0.1 * side, -0.5, 0), vec(0, -0.4, 0), 3);
        grow(&doll, mode, leg, 0, vec(0.1 * side, -0.9, 0), vec(0.15, 0, 0), 1);
    }
    return doll;
}

/* A joint's target. Each swings at up to 7 rad/s, about an axis that wanders. */
static Rotation clip(const Doll *doll, int joint, double time) {
    Vector axis =
        doll->parents[joint] < 0 ? vec(1, 0, 0) : vec(sin(joint + time), cos(3 * joint + 2 * time), 1);
    return turn(axis, 0.8 * sin((3 + 0.4 * joint) * time) * (1 - exp(-4 * time)));
}

/* Returns the worst joint's error after the step. */
static double play(const Doll *doll, double time) {
    for (int i = 1; i < doll->count; i++)
        ON_JOINT(doll->joints[i], SetNextDriveTarget, clip(doll, i, time));
    run(doll->world, 1);
    double worst = 0;
    for (int i = 1; i < doll->count; i++) {
        int is_hinge = doll->parents[i] < 0, parent = is_hinge ? -1 - doll->parents[i] : doll->parents[i];
        Pose frame = rx(Pose)(ZERO, (is_hinge ? hinge_about_z() : pivot()).localFrame1.rotation);
        Pose first = composed(rx(RigidBody_Position)(doll->bones[parent]), frame);
        Pose second = composed(rx(RigidBody_Position)(doll->bones[i]), frame);
        worst = fmax(worst, angle_between(relative_to(first, second).rotation, clip(doll, i, time)));
    }
    return worst;
}

static void a_ragdoll_that_is_driven_hard_tracks_within_two_degrees(void) {
    static const double rates[] = {60, 30, 144}, frequencies[] = {30, 60, 1e5};
    for (int kind = 0; kind < MODES * 3 * 2; kind++) {
        int falls = kind >= MODES * 3, variant = kind / MODES % 3;
        Doll doll = new_doll(kind % MODES, falls ? rx(DynamicRigidBodyDesc)() : rx(FixedRigidBodyDesc)());
        rx(SetTimeStep)(doll.world, (Real)(1 / rates[variant]));
        for (int i = 1; i < doll.count; i++)
            drive(doll.joints[i], rotation_z(0), frequencies[variant], 1, variant == 1 ? INFINITY : 5000);
        double worst = 0;
        for (int step = 1; step <= 120; step++)
            worst = fmax(worst, play(&doll, step / rates[variant]));
        printf("  mode %d at %g Hz: %.3f degrees\n", kind % MODES, frequencies[variant], worst / DEGREE);
        CHECK(worst < 2 * DEGREE);
        rx(FreeWorld)(doll.world);
    }
}

/* Weak joints slip and stick in turn, against their limits. A solve that runs out of iterations may
 * overshoot. */
static void the_joints_of_a_weak_ragdoll_keep_to_their_caps(void) {
    for (int kind = 0; kind < MODES * 2; kind++) {
        Doll doll = new_doll(kind % MODES, rx(FixedRigidBodyDesc)());
        for (int i = 1; i < doll.count; i++)
            drive(doll.joints[i], rotation_z(0), kind < MODES ? 0 : 30, 1, 0.5 * i);
        rx(SetGravity)(doll.world, vec(5, -8, 3));
        int overshoots = 0;
        for (int step = 1; step <= 120; step++) {
            play(&doll, step * DT);
            for (int i = 1; i < doll.count; i++) {
                double share = length(torque_of(doll.joints[i])) / (0.5 * i);
                CHECK(share < 1.5);
                overshoots += share > 1.02;
            }
        }
        CHECK(overshoots < 0.01 * 120 * doll.count);
        rx(FreeWorld)(doll.world);
    }
}

/* A net too large for the direct solve. Its knots share one point, so that nothing but the drives ties their
 * turns. */
static void drives_work_in_a_swept_net(void) {
    enum { KNOTS = 16 };
    for (int is_friction = 0; is_friction <= 1; is_friction++) {
        World *world = weightless_world();
        Body knots[KNOTS];
        AnyJoint driven[KNOTS];
        for (int i = 0; i < KNOTS; i++) {
            knots[i] = add_weight(world, ZERO, 1, 0.5);
            for (int j = 0; j < i; j++)
                driven[i] = attach(0, knots[j], knots[i], pivot(), ZERO);
        }
        Vector axis = rx(VectorNormalize)(DIM == 3 ? vec(2, 1, -2) : vec(1, 0, 0));
        drive(driven[5], turn(axis, 2), is_friction ? 0 : 1, 0.5, is_friction ? 0.25 : INFINITY);
#if DIM == 2
        Angular spin = (Real)(2 * is_friction);
#else
        Angular spin = scaled(axis, 2 * is_friction);
#endif
        rx(RigidBody_SetAngvel)(knots[5], spin, 1);
        for (int step = 1; step <= 60; step++) {
            run(world, 1);
            double time = step * DT,
                   angle = is_friction ? 2 * time - time * time / 2 : 2 * response(time, 1, 0.5);
            Rotation reached = between_rotations(rotation_of(knots[4]), rotation_of(knots[5]));
            CHECK_NEAR(angle_between(reached, turn(axis, angle)), 0, 0.04);
        }
        rx(FreeWorld)(world);
    }
}

static void a_held_pose_sleeps_until_its_target_changes(void) {
    for (int mode = 0; mode < MODES; mode++) {
        World *world = rx(NewWorld)();
        Body cube = add_cube(world, 1, 0);
        AnyJoint joint = attach(mode, add_mount(world), cube, pivot(), ZERO);
        Drive hold = rx(DefaultRotationDrive)();
        ON_JOINT(joint, SetRotationDrive, hold, 1);
        run_until_asleep(cube, NULL, NULL);
        CHECK_NEAR(tilt_of(cube), -GRAVITY / ((1 + 1.0 / 6) * pow(TURN * hold.frequency, 2)), 2e-5);
        ON_JOINT(joint, SetRotationDrive, hold, 1);
        ON_JOINT(joint, SetNextDriveTarget, hold.target);
        CHECK(rx(RigidBody_IsSleeping)(cube));
        ON_JOINT(joint, SetNextDriveTarget, rotation_z(0.5));
        run(world, 30);
        CHECK_NEAR(tilt_of(cube), 0.5, 0.003);
        Drive read = mode & LINKED ? rx(MultibodyJoint_RotationDrive)(joint.multibodyJoint)
                                   : rx(ImpulseJoint_RotationDrive)(joint.impulseJoint);
        CHECK(angle_between(read.target, rotation_z(0.5)) < 1e-6 && read.frequency == hold.frequency);
        hold.dampingRatio = -1;
        CHECK_FAILS(ON_JOINT(joint, SetRotationDrive, hold, 1), RX(INVALID_ARGUMENT), "value.dampingRatio");
        drive(joint, read.target, 10, 1, 0);
        run(world, 30);
        CHECK(tilt_of(cube) < 0 && length(torque_of(joint)) == 0);
        rx(FreeWorld)(world);
    }
}

static void checkpoints_and_snapshots_go_on_bit_for_bit(void) {
    for (int mode = 0; mode < MODES; mode++) {
        Doll doll = new_doll(mode, rx(DynamicRigidBodyDesc)());
        for (int i = 1; i < doll.count; i++)
            drive(doll.joints[i], rotation_z(0), i % 4 * 5, 1, 20);
        for (int step = 1; step <= 10; step++)
            play(&doll, step * DT);
        uint64_t before = rx(StateHash)(doll.world);
        ON_JOINT(doll.joints[1], SetNextDriveTarget, rotation_z(0.3));
        CHECK(rx(StateHash)(doll.world) != before);
        Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
        rx(SaveCheckpoint)(doll.world, checkpoint);
        Blob blob = snapshot_of(doll.world);
        World *copy = world_of(blob);
        run(doll.world, 10), run(copy, 10);
        CHECK(rx(StateHash)(doll.world) == rx(StateHash)(copy));
        play(&doll, 1);
        rx(RestoreCheckpoint)(doll.world, checkpoint);
        run(doll.world, 10);
        CHECK(rx(StateHash)(doll.world) == rx(StateHash)(copy));
        free(blob.data), rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(copy), rx(FreeWorld)(doll.world);
    }
}

int main(void) {
    RUN(the_frequency_and_the_damping_are_those_of_the_whole_limb);
    RUN(a_limp_joint_counts_as_giving_way);
    RUN(any_target_is_reached_the_short_way);
    RUN(the_cap_is_on_the_magnitude);
    RUN(without_a_frequency_it_is_friction_against_the_slip);
    RUN(it_stays_inside_the_limits_and_goes_round_them);
    RUN(a_ragdoll_that_is_driven_hard_tracks_within_two_degrees);
    RUN(the_joints_of_a_weak_ragdoll_keep_to_their_caps);
    RUN(drives_work_in_a_swept_net);
    RUN(a_held_pose_sleeps_until_its_target_changes);
    RUN(checkpoints_and_snapshots_go_on_bit_for_bit);
    return 0;
}
