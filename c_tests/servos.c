/* Motors that work together under a load, and motors and limits over any number of turns. */
#include "rigs.h"

typedef struct Crane {
    int links;
    double load, root_rate, stiffness, damping;
} Crane;

/* A level arm of 2 m links of 20 kg, each with a motor. Returns the load, which is hinged to its tip. */
static Body new_crane(Joining joining, Crane crane) {
    World *world = rx(NewWorld)();
    Body end = add_fixed(world, vec(-1, 0, 0), untouchable(ball(0.1)));
    for (int i = 0; i < crane.links; i++) {
        Body link = add_awake(world, vec(2 * i + 1, 0, 0), untouchable(weighing(box(1, 0.1, 0.1), 20)));
        JointDesc hinge = anchored(hinge_about_z(), vec(1, 0, 0), vec(-1, 0, 0));
        Real rate = (Real)(i == 0 ? crane.root_rate : 0);
        rx(JointDesc_SetMotorModel)(&hinge, RX(AXIS_ANG_X), RX(MOTOR_FORCE_BASED));
        rx(JointDesc_SetMotor)(&hinge, RX(AXIS_ANG_X), 0, rate, (Real)crane.stiffness, (Real)crane.damping);
        join_as(joining, end, link, hinge);
        end = link;
    }
    Body load = add_awake(world, vec(2 * crane.links, 0, 0), untouchable(weighing(ball(0.4), crane.load)));
    join_as(joining, end, load, anchored(hinge_about_z(), vec(1, 0, 0), ZERO));
    return load;
}

/* Motors of 1e9 N m s give way by about 1e-4 rad/s at most, so the arm turns as one at the root's rate. */
static void check_crane(double rate, double tolerance_per_link) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        for (int links = 1; links <= 3; links += 2) {
            for (double mass = 20; mass <= 2000; mass *= 10) {
                Body load = new_crane(joining, (Crane){links, mass, rate, 0, 1e9});
                run(load.world, 5 * HZ);
                CHECK_NEAR(place_of(load).y, 2 * links * sin(5 * rate), tolerance_per_link * links);
                rx(FreeWorld)(load.world);
            }
        }
    }
}

static void a_crane_lifts_at_the_set_rate(void) {
    check_crane(0.1, 0.02);
}

static void a_crane_holds_its_load_still(void) {
    check_crane(0, 0.01);
}

/* Each joint bends by its torque over its stiffness. */
static void a_servo_arm_sags_as_its_springs_say(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        for (double mass = 20; mass <= 2000; mass *= 10) {
            double stiffness = 2e4 * (mass + 40), sag = 0;
            for (int reach = 2; reach <= 6; reach += 2)
                sag += GRAVITY * (mass * reach + 10 * reach * reach / 2.0) / stiffness * reach;
            Body load = new_crane(joining, (Crane){3, mass, 0, stiffness, stiffness / 10});
            run(load.world, 4 * HZ);
            for (int step = 0; step < HZ; step++) {
                CHECK_NEAR(place_of(load).y, -sag, 0.1 * sag);
                run(load.world, 1);
            }
            rx(FreeWorld)(load.world);
        }
    }
}

#if DIM == 3
static void a_swing_motor_works_inside_a_cone(void) {
    World *world = weightless_world();
    Body limb =
        add_dynamic(world, 0, 0, weighing(r3CapsuleColliderDesc(ZERO, vec(0.3, 0, 0), (Real)0.05), 2));
    JointDesc shoulder = pivot();
    r3JointDesc_SetConeLimit(&shoulder, 1.5);
    for (uint32_t axis = R3_AXIS_ANG_X; axis <= R3_AXIS_ANG_Z; axis++)
        r3JointDesc_SetMotorPosition(&shoulder, axis, (Real)(axis == R3_AXIS_ANG_Z ? 0.6 : 0), 400, 40);
    r3InsertImpulseJointToWorld(limb, &shoulder);
    run(world, 5 * HZ);
    CHECK_NEAR(tilt_of(limb), 0.6, 0.01);
    r3FreeWorld(world);
}
#endif

/* A weightless door, with an inertia of 8/3 about its hinge. */
static Body new_door(Joining joining, JointDesc hinge) {
    World *world = weightless_world();
    Body post = add_mount(world), door = add_awake(world, vec(0.5, 0, 0), weighing(box(0.5, 0.03, 0.4), 8));
    join_as(joining, post, door, anchored(hinge, ZERO, vec(-0.5, 0, 0)));
    return door;
}

/* Takes a step, and follows the body's angle through whole turns. */
static double angle_after_step(Body body, double angle) {
    run(body.world, 1);
    return angle + remainder(tilt_of(body) - angle, TURN);
}

static void a_servo_reaches_a_target_several_turns_away(void) {
    const double targets[] = {0.75 * TURN, 3.25 * TURN, -2 * TURN};
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        for (size_t i = 0; i < COUNT(targets); i++) {
            JointDesc hinge = hinge_about_z();
            rx(JointDesc_SetMotorPosition)(&hinge, RX(AXIS_ANG_X), (Real)targets[i], 16, 8);
            Body door = new_door(joining, hinge);
            double angle = 0;
            for (int step = 0; step < 8 * HZ; step++)
                angle = angle_after_step(door, angle);
            CHECK_NEAR(angle, targets[i], 0.01);
            rx(FreeWorld)(door.world);
        }
    }
}

/* The door is flung or driven at one end of its range, and has to stop there. */
static void check_stop(Joining joining, double low, double high, double rate, int is_driven) {
    JointDesc hinge = hinge_about_z();
    rx(JointDesc_SetLimits)(&hinge, RX(AXIS_ANG_X), (Real)low, (Real)high);
    if (is_driven) {
        rx(JointDesc_SetMotorVelocity)(&hinge, RX(AXIS_ANG_X), (Real)rate, 100);
        rx(JointDesc_SetMotorMaxForce)(&hinge, RX(AXIS_ANG_X), 200);
    }
    Body door = new_door(joining, hinge);
    if (!is_driven)
        rx(RigidBody_ApplyTorqueImpulse)(door, about_z(rate * 8 / 3), 1);
    double angle = 0, end = rate > 0 ? high : low;
    for (int step = 0; step < (3 + end / rate) * HZ; step++) {
        angle = angle_after_step(door, angle);
        CHECK_AT_MOST(fmax(angle - high, low - angle), 3 * DEGREE);
    }
    CHECK_NEAR(angle, end, 3 * DEGREE);
    rx(FreeWorld)(door.world);
}

static void check_limits(double low_turns, double high_turns) {
    const double rates[] = {2.5, -2.5, 11, -11, 30, -30};
    for (Joining joining = IMPULSE; joining < JOININGS; joining++)
        for (size_t i = 0; i < 2 * COUNT(rates); i++)
            check_stop(joining, low_turns * TURN, high_turns * TURN, rates[i / 2], i % 2 == 1);
}

static void limits_of_nearly_a_whole_turn_hold(void) {
    check_limits(-0.497, 0.497);
    check_limits(-0.03, 0.76);
}

static void limits_of_a_whole_turn_or_more_hold(void) {
    check_limits(-0.5, 0.5);
    check_limits(-0.75, 0.75);
}

static void limits_of_several_turns_hold(void) {
    check_limits(-2, 3.25);
    check_limits(-0.1, 2.5);
}

int main(void) {
    RUN(a_crane_lifts_at_the_set_rate);
    RUN(a_crane_holds_its_load_still);
    RUN(a_servo_arm_sags_as_its_springs_say);
#if DIM == 3
    RUN(a_swing_motor_works_inside_a_cone);
#endif
    RUN(a_servo_reaches_a_target_several_turns_away);
    RUN(limits_of_nearly_a_whole_turn_hold);
    RUN(limits_of_a_whole_turn_or_more_hold);
    RUN(limits_of_several_turns_hold);
}
