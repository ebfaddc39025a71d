/* Motors, limits, coupling and softness, on every axis. */
#include "jointed.h"

#define MASS 4.0
#define INERTIA 2.0
#define EACH_AXIS for (uint32_t axis = 0; axis < AXES; axis++)
#define EACH_MODEL for (uint32_t model = 0; model < 2; model++)

/* A weightless body at the origin, jointed to a mount there. */
typedef struct Rig {
    World *world;
    Body body;
    Joint joint;
} Rig;

static Rig new_rig(JointDesc desc) {
    Rig rig = {.world = weightless_world()};
    rig.body = add_weight(rig.world, ZERO, MASS, INERTIA);
    rig.joint = join(add_mount(rig.world), rig.body, desc);
    return rig;
}

static Rig motor_rig(uint32_t axis, uint32_t model) {
    Rig rig = new_rig(free_only_on(axis));
    rx(ImpulseJoint_SetMotorModel)(rig.joint, axis, model, 1);
    return rig;
}

static double mass_on(uint32_t axis) {
    return axis < DIM ? MASS : INERTIA;
}

/* The acceleration that a gain of 1 gives for an error of 1. */
static double response(uint32_t axis, uint32_t model) {
    return model == RX(MOTOR_FORCE_BASED) ? 1 / mass_on(axis) : 1;
}

static void a_velocity_motor_nears_its_speed_at_the_rate_of_its_damping(void) {
    EACH_AXIS EACH_MODEL {
        Rig rig = motor_rig(axis, model);
        rx(ImpulseJoint_SetMotorVelocity)(rig.joint, axis, -3, 2, 1);
        run(rig.world, 30);
        CHECK_NEAR(rate_of(rig.body, axis), -3 * (1 - exp(-response(axis, model))), 0.01);
        rx(ImpulseJoint_SetMotorVelocity)(rig.joint, axis, 10, 1000, 1);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, axis), 10, 1e-3);
        rx(ImpulseJoint_SetMotorVelocity)(rig.joint, axis, 0, 1000, 1);
        rx(ImpulseJoint_SetMotorAxes)(rig.joint, 0, 1);
        run(rig.world, 5);
        CHECK_NEAR(rate_of(rig.body, axis), 10, 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_position_motor_is_a_spring_about_its_target(void) {
    EACH_AXIS EACH_MODEL {
        Rig rig = motor_rig(axis, model);
        double gain = response(axis, model), frequency = sqrt(100 * gain);
        rx(ImpulseJoint_SetMotorPosition)(rig.joint, axis, 1, 100, 0, 1);
        CHECK_NEAR(period_of(rig.body, axis, 1) * frequency / TURN, 1, 0.005);
        rx(ImpulseJoint_SetMotorPosition)(rig.joint, axis, -1, 100, (Real)(2 * frequency / gain), 1);
        run(rig.world, 150);
        CHECK_NEAR(coordinate_of(rig.body, axis), -1, 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_motor_rests_where_its_two_terms_and_the_load_cancel(void) {
    EACH_MODEL {
        Rig rig = motor_rig(1, model);
        rx(SetGravity)(rig.world, vec(0, -GRAVITY, 0));
        rx(ImpulseJoint_SetMotor)(rig.joint, 1, 1, 2, 200, 50, 1);
        run(rig.world, 180);
        CHECK_NEAR(place_of(rig.body).y, 1 + (50 * 2 - GRAVITY / response(1, model)) / 200, 1e-3);
        CHECK_NEAR(rx(ImpulseJoint_Impulses)(rig.joint).motors[1] / SUBSTEP, -MASS * GRAVITY, 0.05);
        rx(FreeWorld)(rig.world);
    }
}

static void the_cap_is_a_force_in_both_models(void) {
    EACH_AXIS EACH_MODEL {
        Rig rig = motor_rig(axis, model);
        double sign = model ? -1 : 1;
        rx(ImpulseJoint_SetMotorVelocity)(rig.joint, axis, (Real)(100 * sign), 1000, 1);
        rx(ImpulseJoint_SetMotorMaxForce)(rig.joint, axis, 6, 1);
        run(rig.world, 30);
        CHECK_NEAR(rate_of(rig.body, axis), sign * 3 / mass_on(axis), 1e-3);
        CHECK_NEAR(rx(ImpulseJoint_Impulses)(rig.joint).motors[axis] / SUBSTEP, -6 * sign, 1e-3);
        JointDesc desc = rx(ImpulseJoint_Desc)(rig.joint);
        desc.motors[axis].maxForce = 0;
        rx(ImpulseJoint_SetDesc)(rig.joint, &desc, 1);
        CHECK(rx(ImpulseJoint_Impulses)(rig.joint).motors[axis] == 0);
        run(rig.world, 5);
        CHECK_NEAR(rate_of(rig.body, axis), sign * 3 / mass_on(axis), 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_motor_turns_an_arm_by_its_inertia_about_the_hinge(void) {
    World *world = weightless_world();
    JointDesc desc = hinge_about_z();
    rx(JointDesc_SetMotorVelocity)(&desc, RX(AXIS_ANG_X), 100, 1000);
    rx(JointDesc_SetMotorMaxForce)(&desc, RX(AXIS_ANG_X), 6);
    Body arm = add_weight(world, vec(1, 0, 0), MASS, INERTIA);
    Joint joint = join_at(add_mount(world), arm, desc, ZERO);
    run(world, 60);
    CHECK_NEAR(spin_of(arm), 6 / (INERTIA + MASS), 0.01);

    rx(ImpulseJoint_SetMotorMaxForce)(joint, RX(AXIS_ANG_X), INFINITY, 1);
    rx(ImpulseJoint_SetMotorVelocity)(joint, RX(AXIS_ANG_X), -2, 1000, 1);
    run(world, 30);
    CHECK_NEAR(spin_of(arm), -2, 0.01);
    rx(FreeWorld)(world);
}

static void a_motor_between_free_bodies_turns_them_against_each_other(void) {
    World *world = weightless_world();
    JointDesc desc = hinge_about_z();
    rx(JointDesc_SetMotorVelocity)(&desc, RX(AXIS_ANG_X), 4, 1000);
    Body stator = add_weight(world, ZERO, 1, 3), rotor = add_weight(world, ZERO, 1, 1);
    join(stator, rotor, desc);
    run(world, 30);
    CHECK_NEAR(spin_of(stator), -1, 1e-3);
    CHECK_NEAR(spin_of(rotor), 3, 1e-3);
    rx(FreeWorld)(world);
}

static void a_limit_leaves_its_range_free_and_stops_the_body_at_either_end(void) {
    EACH_AXIS {
        Rig rig = new_rig(free_only_on(axis));
        rx(ImpulseJoint_SetLimits)(rig.joint, axis, -0.5, 1, 1);
        launch(rig.body, 1u << axis, 5);
        run(rig.world, 10);
        CHECK_NEAR(rate_of(rig.body, axis), 5, 1e-3);
        for (int step = 0; step < 10; step++) {
            run(rig.world, 1);
            CHECK(coordinate_of(rig.body, axis) < 1.005);
        }
        CHECK_NEAR(coordinate_of(rig.body, axis), 1, 1e-3);
        launch(rig.body, 1u << axis, -5);
        run(rig.world, 30);
        CHECK_NEAR(coordinate_of(rig.body, axis), -0.5, 1e-3);
        CHECK_NEAR(rate_of(rig.body, axis), 0, 1e-3);

        rx(ImpulseJoint_SetLimitAxes)(rig.joint, 0, 1);
        launch(rig.body, 1u << axis, -1);
        run(rig.world, 30);
        CHECK_NEAR(coordinate_of(rig.body, axis), -1, 2e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_limit_holds_against_a_motor_and_reports_its_force(void) {
    EACH_AXIS {
        Rig rig = new_rig(free_only_on(axis));
        rx(ImpulseJoint_SetLimits)(rig.joint, axis, -1, 0.25, 1);
        rx(ImpulseJoint_SetMotorVelocity)(rig.joint, axis, 5, 1000, 1);
        rx(ImpulseJoint_SetMotorMaxForce)(rig.joint, axis, 50, 1);
        run(rig.world, 40);
        CHECK_NEAR(coordinate_of(rig.body, axis), 0.25, 1e-3);
        CHECK_NEAR(rx(ImpulseJoint_Impulses)(rig.joint).limits[axis] / SUBSTEP, 50, 0.1);
        rx(FreeWorld)(rig.world);
    }
}

static void a_linear_limit_may_be_open_at_one_end(void) {
    Rig rig = new_rig(free_only_on(0));
    rx(ImpulseJoint_SetLimits)(rig.joint, 0, -INFINITY, 1, 1);
    launch(rig.body, 1, -10);
    run(rig.world, 30);
    CHECK_NEAR(place_of(rig.body).x, -5, 1e-3);
    launch(rig.body, 1, 20);
    run(rig.world, 30);
    CHECK_NEAR(place_of(rig.body).x, 1, 1e-3);
    rx(FreeWorld)(rig.world);
}

static void a_narrow_angular_range_may_be_on_any_turn(void) {
    const double ranges[][2] = {{-0.5, 4}, {-5, 0.5}, {TURN - 1, TURN + 1}};
    for (uint32_t axis = DIM; axis < AXES; axis++) {
        for (size_t i = 0; i < COUNT(ranges); i++) {
            Rig rig = new_rig(free_only_on(axis));
            rx(ImpulseJoint_SetLimits)(rig.joint, axis, (Real)ranges[i][0], (Real)ranges[i][1], 1);
            for (int end = 0; end < 2; end++) {
                launch(rig.body, 1u << axis, end ? 8 : -8);
                run(rig.world, 50);
                CHECK_NEAR(remainder(coordinate_of(rig.body, axis) - ranges[i][end], TURN), 0, 2e-3);
                CHECK_NEAR(rx(ImpulseJoint_Position)(rig.joint, axis), ranges[i][end], 2e-3);
            }
            rx(FreeWorld)(rig.world);
        }
    }
}

static void an_angular_range_of_a_whole_turn_or_more_is_a_limit(void) {
    const Real ranges[][2] = {{-3.2f, 3.2f}, {0, 7}, {-INFINITY, 1}, {-INFINITY, INFINITY}};
    for (size_t i = 0; i < COUNT(ranges); i++) {
        Rig rig = new_rig(free_only_on(DIM));
        rx(ImpulseJoint_SetLimits)(rig.joint, DIM, ranges[i][0], ranges[i][1], 1);
        launch(rig.body, 1u << DIM, 10);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, DIM), isinf(ranges[i][1]) ? 10 : 0, 1e-3);
        CHECK_NEAR(rx(ImpulseJoint_Position)(rig.joint, DIM), fmin(ranges[i][1], 10), 2e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void coupled_linear_axes_share_both_limits_of_the_first(void) {
    JointDesc desc = rx(DefaultJointDesc)();
    rx(JointDesc_SetLimits)(&desc, 0, 0.5, 1);
    rx(JointDesc_SetLimits)(&desc, 1, 0, 0.1f);
    rx(JointDesc_SetCoupledAxes)(&desc, 3);
    Rig rig = new_rig(desc);
    rx(RigidBody_SetTranslation)(rig.body, vec(0.5, 0.5, 0), 1);
    run(rig.world, 5);
    CHECK_VECTOR_NEAR(place_of(rig.body), vec(0.5, 0.5, 0), 0);
    launch(rig.body, 3, -2);
    run(rig.world, 30);
    CHECK_VECTOR_NEAR(place_of(rig.body), vec(sqrt(0.125), sqrt(0.125), 0), 2e-3);
    launch(rig.body, (1 << DIM) - 1, 2);
    run(rig.world, 60);
    /* Z is not coupled, so in 3D the bound is a cylinder. */
    CHECK_VECTOR_NEAR(place_of(rig.body), vec(sqrt(0.5), sqrt(0.5), 2), 2e-3);
    rx(FreeWorld)(rig.world);
}

#if DIM == 3
static double swing_of(Body body) {
    return acos(fmin(1, r3RotationTransformVector(r3RigidBody_Rotation(body), vec(1, 0, 0)).x));
}

static JointDesc coupled_swing(void) {
    JointDesc desc = r3SphericalJointDesc();
    r3JointDesc_SetCoupledAxes(&desc, 1 << R3_AXIS_ANG_Y | 1 << R3_AXIS_ANG_Z);
    return desc;
}

static void two_coupled_angular_axes_bound_the_third_by_a_cone(void) {
    for (double heading = 0; heading < TURN; heading += 0.9) {
        Rig rig = new_rig(coupled_swing());
        r3ImpulseJoint_SetLimits(rig.joint, R3_AXIS_ANG_Y, 0, 0.5, 1);
        r3RigidBody_SetAngvel(rig.body, vec(3, 0, 0), 1);
        run(rig.world, 20);
        CHECK_NEAR(coordinate_of(rig.body, R3_AXIS_ANG_X), 1, 1e-3);
        r3RigidBody_SetAngvel(rig.body, vec(0, 3 * cos(heading), 3 * sin(heading)), 1);
        run(rig.world, 30);
        CHECK_NEAR(swing_of(rig.body), 0.5, 2e-3);
        rx(FreeWorld)(rig.world);
    }
}
#endif

static void a_soft_lock_or_limit_is_a_spring_of_its_frequency(void) {
    const double hertz = 2, sag = GRAVITY / pow(TURN * hertz, 2);
    EACH_AXIS {
        Rig rig = new_rig(rx(FixedJointDesc)());
        rx(ImpulseJoint_SetSoftness)(rig.joint, (Rx(SpringCoefficients)){(Real)hertz, 0}, 1);
        launch(rig.body, 1u << axis, 1);
        CHECK_NEAR(period_of(rig.body, axis, 0) * hertz, 1, 0.01);
        rx(FreeWorld)(rig.world);
    }
    for (int is_limit = 0; is_limit < 2; is_limit++) {
        Rig rig = new_rig(is_limit ? free_only_on(1) : rx(FixedJointDesc)());
        rx(ImpulseJoint_SetLimits)(rig.joint, 1, 0, 1, 1);
        rx(ImpulseJoint_SetSoftness)(rig.joint, (Rx(SpringCoefficients)){(Real)hertz, 1}, 1);
        rx(SetGravity)(rig.world, vec(0, -GRAVITY, 0));
        run(rig.world, 120);
        CHECK_NEAR(place_of(rig.body).y / sag, -1, 0.01);
        rx(FreeWorld)(rig.world);
    }
}

int main(void) {
    RUN(a_velocity_motor_nears_its_speed_at_the_rate_of_its_damping);
    RUN(a_position_motor_is_a_spring_about_its_target);
    RUN(a_motor_rests_where_its_two_terms_and_the_load_cancel);
    RUN(the_cap_is_a_force_in_both_models);
    RUN(a_motor_turns_an_arm_by_its_inertia_about_the_hinge);
    RUN(a_motor_between_free_bodies_turns_them_against_each_other);
    RUN(a_limit_leaves_its_range_free_and_stops_the_body_at_either_end);
    RUN(a_limit_holds_against_a_motor_and_reports_its_force);
    RUN(a_linear_limit_may_be_open_at_one_end);
    RUN(a_narrow_angular_range_may_be_on_any_turn);
    RUN(an_angular_range_of_a_whole_turn_or_more_is_a_limit);
    RUN(coupled_linear_axes_share_both_limits_of_the_first);
#if DIM == 3
    RUN(two_coupled_angular_axes_bound_the_third_by_a_cone);
#endif
    RUN(a_soft_lock_or_limit_is_a_spring_of_its_frequency);
    return 0;
}
