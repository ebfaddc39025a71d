/* Small MJCF models, held to physics. */
#include "robots.h"

static Rig rig_of(const char *text) {
    return rig_in(r3NewWorld(), load_mjcf(text));
}

/* A rotor of inertia 1 about the vertical, called "j". */
#define ROTOR(joint, rest)                                                                                   \
    "<mujoco><compiler angle='radian'/><worldbody><body><joint name='j' " joint "/>"                         \
    "<inertial pos='0 0 0' mass='1' diaginertia='1 1 1'/></body></worldbody>" rest "</mujoco>"

static void armature_damping_and_friction_slow_a_rotor(void) {
    Rig rig = rig_of(ROTOR("armature='1' damping='0.05' frictionloss='0.5'", ""));
    r3Robot_SetVelocities(rig.robot, REALS(20));
    simulate(rig.world, 2);
    CHECK_NEAR(VELOCITY(rig, 0), 30 * exp(-0.05) - 10, 0.005);
    CHECK_NEAR(POSITION(rig, 0), 1200 * (1 - exp(-0.05)) - 20, 0.02);
    free_rig(rig);
}

static void a_spring_swings_about_its_reference(void) {
    Rig rig = rig_of(ROTOR("stiffness='25' ref='1' springref='1.5'", ""));
    simulate(rig.world, 3);
    CHECK_NEAR(POSITION(rig, 0), 1.5 - 0.5 * cos(15), 0.005);
    free_rig(rig);
}

static void a_range_may_span_several_turns(void) {
    Rig rig = rig_of(ROTOR("range='-1 15' damping='1'", ""));
    r3Robot_SetForces(rig.robot, REALS(5));
    simulate(rig.world, 6);
    CHECK_NEAR(POSITION(rig, 0), 15, 0.005);
    CHECK_NEAR(entry(r3Robot_LimitForces, rig.robot, 0), -5, 0.01);
    R3RobotJointInfo joint = r3RobotModel_Joint(rig.model, 0);
    CHECK(joint.kind == R3_ROBOT_JOINT_HINGE && joint.range.min == -1 && joint.range.max == 15);
    free_rig(rig);
}

static void actuators_are_clamped_geared_and_summed(void) {
    Rig rig = rig_of(ROTOR("actuatorfrcrange='-9 100'",
                           "<actuator><motor joint='j' gear='3' ctrlrange='-1 1'/>"
                           "<motor joint='j' gear='2' forcerange='-4 4'/></actuator>"));
    CHECK(r3MjcfRobotHandles_ActuatorCount(rig.handles) == 2);
    CHECK(r3RobotModel_Actuator(rig.model, 1).forceRange.max == 4);
    CONTROL(rig, 7, 7);
    simulate(rig.world, 1);
    CHECK_NEAR(VELOCITY(rig, 0), 11, 1e-3);
    CHECK_NEAR(entry(r3Robot_ActuatorForces, rig.robot, 1), 4, 1e-4);
    CONTROL(rig, -7, -7);
    simulate(rig.world, 1);
    CHECK_NEAR(VELOCITY(rig, 0), 2, 1e-3);
    r3Actuator_SetControl(r3Robot_Actuator(rig.robot, 1), 1.5);
    simulate(rig.world, 1);
    CHECK_NEAR(VELOCITY(rig, 0), 2, 1e-3);
    free_rig(rig);
}

static void a_servo_takes_its_gear_and_goes_limp_at_no_gain(void) {
    Rig rig =
        rig_of(ROTOR("ref='1'", "<actuator><position joint='j' gear='2' kp='25' dampratio='1'/></actuator>"));
    CONTROL(rig, 18);
    simulate(rig.world, 0.3);
    CHECK_NEAR(POSITION(rig, 0), 9 - 8 * (1 + 3) * exp(-3), 0.03);
    double rate = VELOCITY(rig, 0);
    r3MjcfRobotHandles_ApplyControlsScaled(rig.handles, REALS(18), 0);
    simulate(rig.world, 0.3);
    CHECK_NEAR(VELOCITY(rig, 0), rate, 1e-3);
    free_rig(rig);
}

static void a_filter_delays_a_torque(void) {
    Rig rig = rig_of(
        ROTOR("", "<actuator><general joint='j' dyntype='filter' dynprm='0.5' gainprm='2'/></actuator>"));
    CONTROL(rig, 1);
    simulate(rig.world, 1);
    CHECK_NEAR(VELOCITY(rig, 0), 2 - (1 - exp(-2)), 0.005);
    free_rig(rig);
}

static void a_ball_sinks_at_stokes_s_speed(void) {
    /* The fluid sees a box of the same inertia, and takes its side for the diameter. */
    Rig rig = rig_of("<mujoco><option viscosity='5' wind='1 0 0'/><worldbody><body><freejoint/>"
                     "<geom type='box' size='.1 .1 .1' mass='1'/></body></worldbody></mujoco>");
    simulate(rig.world, 2);
    CHECK_NEAR(VELOCITY(rig, 2), -G / (3 * PI * 5 * 0.2), 1e-3);
    CHECK_NEAR(VELOCITY(rig, 0), 1, 1e-3);
    free_rig(rig);
}

static void a_tendon_hangs_a_weight_and_an_equality_ties_two_slides(void) {
    Rig rig = rig_of(
        "<mujoco><default><joint type='slide' damping='5'/><geom size='.1' mass='1'/></default>"
        "<worldbody><site name='top' pos='0 0 1'/><body><joint name='a'/><geom/><site name='end'/></body>"
        "<body pos='1 0 0'><joint name='b'/><geom/></body></worldbody>"
        "<tendon><spatial range='0 1.5'><site site='top'/><site site='end'/></spatial></tendon>"
        "<equality><joint joint1='b' joint2='a' polycoef='0 2 1'/></equality></mujoco>");
    simulate(rig.world, 4);
    CHECK_NEAR(POSITION(rig, 0), -0.5, 0.003);
    CHECK_NEAR(POSITION(rig, 1), -0.75, 0.003);
    CHECK_NEAR(r3Tendon_Force(r3Robot_Tendon(rig.robot, 0)), -2 * G, 0.1);
    free_rig(rig);
}

/* The figures are MuJoCo's, which weighs a centred slider by its mass and any other over three directions. */
static void a_welded_slider_sags_as_far_as_in_mujoco(void) {
    Rig rig = rig_of("<mujoco><default><joint type='slide'/><geom size='.1' mass='2'/>"
                     "<equality solref='.1 1' solimp='.9 .9 .001'/></default>"
                     "<worldbody><body name='a'><joint/><geom/></body>"
                     "<body name='b' pos='1 0 0'><joint/><geom pos='.1 0 0'/></body></worldbody>"
                     "<equality><weld body1='a'/><weld body1='b'/></equality></mujoco>");
    simulate(rig.world, 2);
    CHECK_NEAR(POSITION(rig, 0), -0.00981, 1e-4);
    CHECK_NEAR(POSITION(rig, 1), -0.00327, 1e-4);
    free_rig(rig);
}

static void a_parallelogram_keeps_its_bar_level(void) {
    const char *text =
        "<mujoco><default><joint axis='0 1 0'/><geom type='capsule' size='.02' contype='0'/></default>"
        "<worldbody><body><joint/><geom fromto='0 0 0 .6 0 -.8'/><body name='bar' pos='.6 0 -.8'><joint/>"
        "<geom fromto='0 0 0 1 0 0'/></body></body><body name='far' pos='1 0 0'><joint/>"
        "<geom fromto='0 0 0 .6 0 -.8'/></body></worldbody>"
        "<equality><connect body1='bar' body2='far' anchor='1 0 0'/></equality></mujoco>";
    Rig rig = rig_of(text);
    R3MjcfRobotHandles *twin = r3MjcfRobot_InsertUsingImpulseJoints(rig.world, rig.loaded);
    const R3Robot *other = r3MjcfRobotHandles_Robot(twin);
    CHECK(r3Robot_ImpulseJoint(other, 0).world && !r3Robot_MultibodyJoint(other, 0).world);
    double widest = 0;
    for (int i = 0; i < 40; i++) {
        simulate(rig.world, 0.05);
        CHECK_NEAR(POSITION(rig, 0) + POSITION(rig, 1), 0, 0.003);
        CHECK_NEAR(entry(r3Robot_Positions, other, 0), POSITION(rig, 0), 0.02);
        widest = fmax(widest, POSITION(rig, 0));
    }
    CHECK_NEAR(widest, 2 * asin(0.6), 0.02);
    r3FreeMjcfRobotHandles(twin), free_rig(rig);
}

/* Point masses of 2 and 3 at the ends of rods of length 1, which start along X. */
static const char double_pendulum[] =
    "<mujoco><default><joint axis='0 -1 0' armature='.5' damping='.25'/></default><worldbody><body><joint/>"
    "<inertial pos='1 0 0' mass='2' diaginertia='1e-9 1e-9 1e-9'/><body pos='1 0 0'><joint/><site pos='1 0 "
    "0'/>"
    "<inertial pos='1 0 0' mass='3' diaginertia='1e-9 1e-9 1e-9'/></body></body></worldbody></mujoco>";

static void the_equations_of_motion_are_lagrange_s(void) {
    Rig rig = rig_of(double_pendulum);
    double a = 0.5, b = 0.75, u = 2, v = -3;
    r3Robot_SetPositions(rig.robot, REALS(0.5, 0.75));
    r3Robot_SetVelocities(rig.robot, REALS(2, -3));
    double mass[] = {8.5 + 6 * cos(b), 3 + 3 * cos(b), 3 + 3 * cos(b), 3.5};
    double bias[] = {-3 * sin(b) * (2 * u * v + v * v) + G * (5 * cos(a) + 3 * cos(a + b)),
                     3 * sin(b) * u * u + 3 * G * cos(a + b)};
    Real forces[2], jacobian[12];
    r3Robot_InverseDynamics(rig.robot, REALS(1, 4), forces, 2);
    for (size_t i = 0; i < 4; i++)
        CHECK_NEAR(entry(r3Robot_MassMatrix, rig.robot, i), mass[i], 1e-4);
    for (size_t i = 0; i < 2; i++) {
        CHECK_NEAR(entry(r3Robot_BiasForces, rig.robot, i), bias[i], 1e-4);
        CHECK_NEAR(forces[i], mass[2 * i] + 4 * mass[2 * i + 1] + bias[i] + 0.25 * (i ? v : u), 1e-4);
    }
    Vector tip = vec(cos(a) + cos(a + b), 0, sin(a) + sin(a + b));
    double expected[] = {-tip.z, -sin(a + b), 0, 0, tip.x, cos(a + b), 0, 0, -1, -1, 0, 0};
    CHECK_VECTOR_NEAR(r3Robot_SitePose(rig.robot, 0).translation, tip, 1e-5);
    r3Robot_Jacobian(rig.robot, 2, vec(1, 0, 0), jacobian, 12);
    for (size_t i = 0; i < 12; i++)
        CHECK_NEAR(jacobian[i], expected[i], 1e-5);
    r3Robot_SetForces(rig.robot, forces, 2);
    simulate(rig.world, 0.002);
    CHECK_NEAR((VELOCITY(rig, 1) - v) / 0.002, 4, 0.03);
    free_rig(rig);
}

static void sensors_read_a_resting_weight(void) {
    Rig rig = rig_of(
        "<mujoco><worldbody><geom type='plane' size='1 1 1'/><body pos='0 0 .1'><freejoint/>"
        "<geom type='box' size='.3 .3 .1' mass='2'/><site name='s' type='box' size='.4 .4 .4' euler='90 0 "
        "0'/>"
        "<body pos='0 0 .3'><joint name='j'/><geom size='.1' mass='1'/><site name='t'/></body></body>"
        "</worldbody><sensor><accelerometer site='s'/><touch site='s'/><gyro site='t'/><force site='t'/>"
        "<jointvel joint='j'/><framepos objtype='site' objname='t'/></sensor></mujoco>");
    r3Robot_SetVelocities(rig.robot, REALS(0, 0, 0, 0, 0, 0, 2));
    simulate(rig.world, 1);
    double expected[] = {0, G, 0, 3 * G, 0, 0, 2, 0, 0, G, 2, 0, 0, 0.4};
    for (size_t i = 0; i < COUNT(expected); i++)
        CHECK_NEAR(entry(r3Robot_Sensors, rig.robot, i), expected[i], 0.01);
    CHECK(r3RobotModel_Sensor(rig.model, 3).first == 7 && r3RobotModel_Sensor(rig.model, 3).count == 3);
    free_rig(rig);
}

static void a_torque_sensor_feels_a_ball_joint_s_motor(void) {
    Rig rig = rig_of(
        "<mujoco><worldbody><body><joint name='j' type='ball'/><geom size='.5'/><site "
        "name='s'/></body></worldbody>"
        "<actuator><motor joint='j' gear='1 2 3'/></actuator><sensor><torque site='s'/></sensor></mujoco>");
    CONTROL(rig, 10);
    simulate(rig.world, 0.1);
    for (size_t i = 0; i < 3; i++)
        CHECK_NEAR(entry(r3Robot_Sensors, rig.robot, i), 10.0 * (double)(i + 1), 0.01);
    free_rig(rig);
}

static void masks_exclusions_and_pairs_hold_with_or_without_hooks(void) {
    for (int has_hooks = 0; has_hooks < 2; has_hooks++) {
        Rig rig = rig_of(
            "<mujoco><option gravity='1 0 -10'/><default><geom type='box' size='.1 .1 "
            ".1'/></default><worldbody>"
            "<body name='floor'><geom name='floor' size='9 9 .1' contype='2' conaffinity='0' "
            "friction='.01'/></body>"
            "<body name='held' pos='0 0 .2'><freejoint/><geom contype='0' conaffinity='2'/></body>"
            "<body name='masked' pos='0 1 .2'><freejoint/><geom contype='2' conaffinity='1'/></body>"
            "<body name='excluded' pos='0 2 .2'><freejoint/><geom conaffinity='2'/></body>"
            "<body name='paired' pos='0 3 .2'><freejoint/><geom name='paired'/></body></worldbody><contact>"
            "<exclude body1='floor' body2='excluded'/><pair geom1='floor' geom2='paired' friction='.05 .05'/>"
            "</contact></mujoco>");
        R3MjcfContactHooks *owner = r3MjcfRobotHandles_ContactHooks(rig.handles, rig.loaded);
        R3PhysicsHooks hooks = r3MjcfContactHooks_PhysicsHooks(owner);
        for (int step = 0; step < 500; step++)
            r3Step(rig.world, has_hooks ? &hooks : NULL, NULL);
        CHECK_VECTOR_NEAR(origin_of(rig, "held"), vec(0, 0, 0.2), 0.003);
        CHECK_VECTOR_NEAR(origin_of(rig, "paired"), vec(0.25, 3, 0.2), 0.005);
        CHECK(origin_of(rig, "masked").z < -4.7 && origin_of(rig, "excluded").z < -4.7);
        r3FreeMjcfContactHooks(owner), free_rig(rig);
    }
}

#define LEG(name, x, y)                                                                                      \
    "<body pos='" x " " y " 0'><joint name='" name "0' axis='1 0 0'/><joint name='" name "1'/>"              \
    "<geom fromto='0 0 0 .08 0 -.15'/><body pos='.08 0 -.15'><joint name='" name "2'/>"                      \
    "<geom fromto='0 0 0 -.08 0 -.15'/></body></body>"
#define SERVOS(name) "<position joint='" name "0'/><position joint='" name "1'/><position joint='" name "2'/>"

static const char quadruped[] =
    "<mujoco><default><joint axis='0 1 0' armature='.01' range='-60 60'/><geom type='capsule' size='.02'/>"
    "<position kp='80' kv='2' forcerange='-20 20'/></default><worldbody><geom type='plane' size='1 1 1'/>"
    "<body name='torso' pos='0 0 .4'><freejoint/><geom type='box' size='.25 .1 .04' mass='8'/>" LEG(
        "a", ".2", ".12") LEG("b", ".2", "-.12") LEG("c", "-.2", ".12")
        LEG("d", "-.2", "-.12") "</body></worldbody><actuator>" SERVOS("a") SERVOS("b") SERVOS("c")
            SERVOS("d") "</actuator></mujoco>";

static void a_quadruped_stands_at_its_own_step_and_at_a_game_s(void) {
    for (int is_game = 0; is_game < 2; is_game++) {
        Rig rig = rig_of(quadruped);
        if (is_game)
            r3SetTimeStep(rig.world, (Real)1 / 60), r3SetNumSolverIterations(rig.world, 4);
        CONTROL(rig, 0);
        simulate(rig.world, 3);
        Vector settled = origin_of(rig, "torso");
        simulate(rig.world, 7);
        CHECK_NEAR(settled.z, 0.32, 0.005);
        CHECK_VECTOR_NEAR(origin_of(rig, "torso"), settled, 1e-3);
        free_rig(rig);
    }
}

static void a_quadruped_carries_a_heap_and_a_jelly_with_the_same_bits_on_threads(void) {
    uint64_t hashes[2];
    for (size_t threads = 1; threads <= 2; threads++) {
        Rig rig = rig_of(quadruped);
        r3SetTimeStep(rig.world, (Real)1 / 120), r3SetNumSolverIterations(rig.world, 4);
        r3SetNumThreads(rig.world, threads);
        CONTROL(rig, 0);
        simulate(rig.world, 1);
        R3ColliderDesc brick = r3CuboidColliderDesc(vec(0.035, 0.035, 0.02));
        R3RigidBodyDesc desc = r3DynamicRigidBodyDesc();
        Body last;
        brick.density = 500;
        for (int i = 0; i < 24; i++) {
            desc.position = at(-0.2 + 0.072 * (i % 4), i / 4 % 2 ? 0.036 : -0.036, 0.381 + 0.04 * (i / 8));
            r3InsertCollider(last = r3InsertRigidBody(rig.world, &desc), &brick);
        }
        R3SoftBodyDesc block = r3CuboidSoftBodyDesc(vec(0.16, 0, 0.43), vec(0.05, 0.05, 0.05), 3, 3, 3);
        block.particleRadius = (R3OptionalReal){1, (Real)0.01}, block.totalMass = (R3OptionalReal){1, 0.5};
        R3SoftBodyHandle jelly = r3InsertSoftBody(rig.world, &block);
        simulate(rig.world, 3);
        CHECK_VECTOR_NEAR(r3RigidBody_Translation(last), desc.position.translation, 0.02);
        CHECK_NEAR(r3SoftBody_CenterOfMass(jelly).z, 0.42, 0.02);
        hashes[threads - 1] = r3StateHash(rig.world);
        free_rig(rig);
    }
    CHECK(hashes[0] == hashes[1]);
}

static void a_gripper_holds_what_its_friction_can(void) {
    Rig rig = rig_of(
        "<mujoco><default><geom type='box' size='.02 .02 .02' friction='.5'/><joint type='slide' "
        "damping='5'/></default>"
        "<worldbody><body pos='-.04 0 0'><joint name='l' axis='1 0 0'/><geom size='.02 .05 .05'/></body>"
        "<body pos='.04 0 0'><joint name='r' axis='-1 0 0'/><geom size='.02 .05 .05'/></body>"
        "<body name='cube'><freejoint/><geom mass='1'/></body></worldbody>"
        "<tendon><fixed name='t'><joint joint='l' coef='1'/><joint joint='r' coef='1'/></fixed></tendon>"
        "<equality><joint joint1='l' joint2='r'/></equality><actuator><motor "
        "tendon='t'/></actuator></mujoco>");
    CONTROL(rig, (Real)(1.1 * G));
    simulate(rig.world, 5);
    CHECK_NEAR(origin_of(rig, "cube").z, 0, 1e-3);
    CONTROL(rig, (Real)(0.9 * G));
    simulate(rig.world, 0.2);
    CHECK_NEAR(origin_of(rig, "cube").z, -0.5 * 0.1 * G * 0.04, 2e-3);
    free_rig(rig);
}

int main(void) {
    RUN(armature_damping_and_friction_slow_a_rotor);
    RUN(a_spring_swings_about_its_reference);
    RUN(a_range_may_span_several_turns);
    RUN(actuators_are_clamped_geared_and_summed);
    RUN(a_servo_takes_its_gear_and_goes_limp_at_no_gain);
    RUN(a_filter_delays_a_torque);
    RUN(a_ball_sinks_at_stokes_s_speed);
    RUN(a_tendon_hangs_a_weight_and_an_equality_ties_two_slides);
    RUN(a_welded_slider_sags_as_far_as_in_mujoco);
    RUN(a_parallelogram_keeps_its_bar_level);
    RUN(the_equations_of_motion_are_lagrange_s);
    RUN(sensors_read_a_resting_weight);
    RUN(a_torque_sensor_feels_a_ball_joint_s_motor);
    RUN(masks_exclusions_and_pairs_hold_with_or_without_hooks);
    RUN(a_quadruped_stands_at_its_own_step_and_at_a_game_s);
    RUN(a_quadruped_carries_a_heap_and_a_jelly_with_the_same_bits_on_threads);
    RUN(a_gripper_holds_what_its_friction_can);
    return 0;
}
