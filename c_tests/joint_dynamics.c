/* Armature, damping, springs, friction, applied forces and unwrapped angles, held to closed forms. */
#include "jointed.h"
#include "snapshot_bytes.h"

#define MASS 4.0
#define INERTIA 2.0
#define EACH_AXIS for (uint32_t axis = 0; axis < AXES; axis++)
#define EACH_ANGLE for (uint32_t axis = DIM; axis < AXES; axis++)
#define EACH_KIND for (int is_link = 0; is_link < 2; is_link++)

typedef Rx(MultibodyJointHandle) Link;
typedef Rx(JointDynamics) Dynamics;

/* A weightless body at the origin, jointed to a mount there by one of the two kinds of joint. */
typedef struct Rig {
    World *world;
    Body body;
    Joint joint;
    Link link;
} Rig;

static Rig new_rig(JointDesc desc, int is_link) {
    Rig rig = {.world = weightless_world()};
    Body mount = add_mount(rig.world);
    rig.body = add_weight(rig.world, ZERO, MASS, INERTIA);
    if (is_link)
        rig.link = rx(InsertMultibodyJoint)(mount, rig.body, &desc);
    else
        rig.joint = join(mount, rig.body, desc);
    return rig;
}

/* After a first step, which takes the mount's degrees of freedom away. */
static Rig dynamic_rig(uint32_t axis, Dynamics dynamics) {
    Rig rig = new_rig(free_only_on(axis), 1);
    run(rig.world, 1);
    rx(MultibodyJoint_SetDynamics)(rig.link, axis, dynamics, 1);
    return rig;
}

static double position_of(Rig rig, uint32_t axis) {
    return rig.link.world ? rx(MultibodyJoint_Position)(rig.link, axis)
                          : rx(ImpulseJoint_Position)(rig.joint, axis);
}

static void set_rate(Rig rig, Real rate) {
    rx(MultibodyJoint_SetGeneralizedVelocity)(rig.link, &rate, 1);
}

static double mass_on(uint32_t axis) {
    return axis < DIM ? MASS : INERTIA;
}

static void an_applied_force_accelerates_the_mass_and_the_armature_until_it_is_set_again(void) {
    EACH_AXIS for (int armature = 0; armature <= 6; armature += 6) {
        Rig rig = dynamic_rig(axis, (Dynamics){.armature = (Real)armature});
        double acceleration = -3 / (mass_on(axis) + armature);
        rx(MultibodyJoint_SetForce)(rig.link, axis, -3, 1);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, axis), acceleration, 1e-3);
        CHECK_NEAR(position_of(rig, axis), acceleration / 2, 0.005);
        rx(MultibodyJoint_SetForce)(rig.link, axis, 0, 1);
        run(rig.world, 30);
        CHECK_NEAR(rate_of(rig.body, axis), acceleration, 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void armature_has_inertia_but_no_weight(void) {
    Rig rig = dynamic_rig(1, (Dynamics){.armature = 12});
    rx(SetGravity)(rig.world, vec(0, -GRAVITY, 0));
    run(rig.world, 60);
    CHECK_NEAR(rate_of(rig.body, 1), -GRAVITY * MASS / (MASS + 12), 1e-3);
    rx(FreeWorld)(rig.world);
}

/* The relative rate grows as torque / (reduced inertia + armature), and the momentum stays zero. */
static void the_parent_takes_the_reaction(void) {
    World *world = weightless_world();
    Body stator = add_weight(world, ZERO, 1, 3), rotor = add_weight(world, ZERO, 1, 1);
    JointDesc desc = hinge_about_z();
    Link link = rx(InsertMultibodyJoint)(stator, rotor, &desc);
    rx(MultibodyJoint_SetDynamics)(link, RX(AXIS_ANG_X), (Dynamics){.armature = 1.25}, 1);
    rx(MultibodyJoint_SetForce)(link, RX(AXIS_ANG_X), 8, 1);
    run(world, 60);
    CHECK_NEAR(spin_of(stator), -1, 1e-3);
    CHECK_NEAR(spin_of(rotor), 3, 1e-3);
    rx(FreeWorld)(world);
}

static void damping_slows_an_axis_exponentially(void) {
    EACH_AXIS {
        Rig rig = dynamic_rig(axis, (Dynamics){.armature = 1, .damping = 3});
        set_rate(rig, 2);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, axis), 2 * exp(-3 / (mass_on(axis) + 1)), 0.003);
        rx(FreeWorld)(rig.world);
    }
}

static void damping_of_any_strength_gives_a_terminal_speed(void) {
    EACH_AXIS for (double damping = 100; damping < 1e7; damping *= 100) {
        Rig rig = dynamic_rig(axis, (Dynamics){.damping = (Real)damping});
        rx(MultibodyJoint_SetForce)(rig.link, axis, (Real)(damping / 2), 1);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, axis), 0.5, 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_spring_has_its_period_about_its_rest_position(void) {
    EACH_AXIS {
        Rig rig = dynamic_rig(axis, (Dynamics){.armature = 3, .stiffness = 100, .restPosition = 1});
        CHECK_NEAR(period_of(rig.body, axis, 1) * sqrt(100 / (mass_on(axis) + 3)) / TURN, 1, 0.005);
        rx(FreeWorld)(rig.world);
    }
}

/* The rest position is more than a turn away. */
static void a_spring_a_motor_and_a_force_rest_where_they_cancel(void) {
    EACH_AXIS {
        Rig rig = dynamic_rig(axis, (Dynamics){.damping = 60, .stiffness = 300, .restPosition = 10});
        JointDesc desc = rx(MultibodyJoint_Desc)(rig.link);
        rx(JointDesc_SetMotorModel)(&desc, axis, RX(MOTOR_FORCE_BASED));
        rx(JointDesc_SetMotorPosition)(&desc, axis, 2, 100, 0);
        rx(MultibodyJoint_SetDesc)(rig.link, &desc, 1);
        rx(MultibodyJoint_SetForce)(rig.link, axis, 200, 1);
        run(rig.world, 180);
        CHECK_NEAR(position_of(rig, axis), (300 * 10 + 100 * 2 + 200) / 400.0, 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void friction_holds_up_to_its_size_and_takes_as_much_off_a_larger_force(void) {
    EACH_AXIS for (int sign = -1; sign <= 1; sign += 2) {
        Rig rig = dynamic_rig(axis, (Dynamics){.friction = 5});
        rx(MultibodyJoint_SetForce)(rig.link, axis, (Real)(4.9 * sign), 1);
        run(rig.world, 60);
        CHECK_NEAR(position_of(rig, axis), 0, 1e-4);
        rx(MultibodyJoint_SetForce)(rig.link, axis, (Real)(7 * sign), 1);
        run(rig.world, 60);
        CHECK_NEAR(rate_of(rig.body, axis), 2 * sign / mass_on(axis), 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void friction_stops_an_axis_where_it_has_used_up_the_energy(void) {
    EACH_AXIS {
        Rig rig = dynamic_rig(axis, (Dynamics){.armature = 1, .friction = 5});
        set_rate(rig, 2);
        run(rig.world, 150);
        CHECK_NEAR(rate_of(rig.body, axis), 0, 1e-4);
        CHECK_NEAR(position_of(rig, axis), (mass_on(axis) + 1) * 2 * 2 / 2 / 5, 0.01);
        rx(FreeWorld)(rig.world);
    }
}

static void a_limit_holds_against_an_applied_force(void) {
    EACH_AXIS {
        JointDesc desc = free_only_on(axis);
        rx(JointDesc_SetLimits)(&desc, axis, -1, 8);
        Rig rig = new_rig(desc, 1);
        rx(MultibodyJoint_SetForce)(rig.link, axis, 40, 1);
        run(rig.world, 120);
        CHECK_NEAR(position_of(rig, axis), 8, 2e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void a_hinge_counts_its_turns(void) {
    EACH_ANGLE EACH_KIND for (int rate = -20; rate <= 20; rate += 40) {
        Rig rig = new_rig(free_only_on(axis), is_link);
        launch(rig.body, 1u << axis, rate);
        for (int step = 1; step <= 60; step++) {
            run(rig.world, 1);
            CHECK_NEAR(position_of(rig, axis), rate * step * DT, 0.01);
        }
        rx(FreeWorld)(rig.world);
    }
}

static void a_servo_makes_every_turn_on_the_way_to_its_target(void) {
    const double targets[] = {4, -4, 3 * TURN + 1};
    EACH_ANGLE EACH_KIND for (size_t i = 0; i < COUNT(targets); i++) {
        JointDesc desc = free_only_on(axis);
        rx(JointDesc_SetMotorPosition)(&desc, axis, (Real)targets[i], 25, 10);
        Rig rig = new_rig(desc, is_link);
        run(rig.world, 30);
        /* Critically damped, at 5 radians a second. */
        CHECK_NEAR(position_of(rig, axis) / targets[i], 1 - 3.5 * exp(-2.5), 0.01);
        run(rig.world, 210);
        CHECK_NEAR(position_of(rig, axis), targets[i], 1e-3);
        rx(FreeWorld)(rig.world);
    }
}

static void limits_hold_over_many_turns(void) {
    EACH_ANGLE EACH_KIND {
        JointDesc desc = free_only_on(axis);
        rx(JointDesc_SetLimits)(&desc, axis, -8, 15);
        Rig rig = new_rig(desc, is_link);
        for (int end = 0; end < 2; end++) {
            launch(rig.body, 1u << axis, end ? 20 : -20);
            run(rig.world, 90);
            CHECK_NEAR(position_of(rig, axis), end ? 15 : -8, 2e-3);
        }
        rx(FreeWorld)(rig.world);
    }
}

static void a_distance_stays_between_both_of_its_limits(void) {
    for (int rate = -3; rate <= 3; rate += 6) {
        World *world = weightless_world();
        JointDesc desc = rx(RopeJointDesc)(2);
        rx(JointDesc_SetLimits)(&desc, RX(AXIS_LIN_X), 1, 2);
        Body body = add_weight(world, vec(1.5, 0, 0), MASS, INERTIA);
        Joint rod = join(add_mount(world), body, desc);
        launch(body, 1, rate);
        run(world, 40);
        CHECK_NEAR(rx(ImpulseJoint_Position)(rod, RX(AXIS_LIN_X)), rate < 0 ? 1 : 2, 2e-3);
        rx(FreeWorld)(world);
    }
}

#if DIM == 3
static void each_axis_of_a_cone_keeps_its_own_motor(void) {
    EACH_KIND for (uint32_t axis = R3_AXIS_ANG_Y; axis < AXES; axis++) for (int far = 0; far < 2; far++) {
        JointDesc desc = r3SphericalJointDesc();
        r3JointDesc_SetConeLimit(&desc, 0.5);
        for (uint32_t each = R3_AXIS_ANG_Y; each < AXES; each++)
            r3JointDesc_SetMotorPosition(&desc, each, each != axis ? 0 : far ? -1 : -0.25f, 100, 20);
        Rig rig = new_rig(desc, is_link);
        run(rig.world, 120);
        CHECK_NEAR(coordinate_of(rig.body, axis), far ? -0.5 : -0.25, 2e-3);
        CHECK_NEAR(coordinate_of(rig.body, R3_AXIS_ANG_Y + R3_AXIS_ANG_Z - axis), 0, 2e-3);
        r3FreeWorld(rig.world);
    }
}
#endif

static void a_snapshot_goes_on_bit_for_bit(void) {
    Rig rig = dynamic_rig(DIM, (Dynamics){1, 0.5, 2, 30, 3});
    rx(MultibodyJoint_SetForce)(rig.link, DIM, 7, 1);
    run(rig.world, 90);
    CHECK(position_of(rig, DIM) > TURN);
    Blob blob = snapshot_of(rig.world);
    World *copy = world_of(blob);
    run(rig.world, 60), run(copy, 60);
    CHECK(rx(StateHash)(copy) == rx(StateHash)(rig.world));
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(rig.world);
}

int main(void) {
    RUN(an_applied_force_accelerates_the_mass_and_the_armature_until_it_is_set_again);
    RUN(armature_has_inertia_but_no_weight);
    RUN(the_parent_takes_the_reaction);
    RUN(damping_slows_an_axis_exponentially);
    RUN(damping_of_any_strength_gives_a_terminal_speed);
    RUN(a_spring_has_its_period_about_its_rest_position);
    RUN(a_spring_a_motor_and_a_force_rest_where_they_cancel);
    RUN(friction_holds_up_to_its_size_and_takes_as_much_off_a_larger_force);
    RUN(friction_stops_an_axis_where_it_has_used_up_the_energy);
    RUN(a_limit_holds_against_an_applied_force);
    RUN(a_hinge_counts_its_turns);
    RUN(a_servo_makes_every_turn_on_the_way_to_its_target);
    RUN(limits_hold_over_many_turns);
    RUN(a_distance_stays_between_both_of_its_limits);
#if DIM == 3
    RUN(each_axis_of_a_cone_keeps_its_own_motor);
#endif
    RUN(a_snapshot_goes_on_bit_for_bit);
    return 0;
}
