/* PD and PID controllers. */
#include "stage.h"

typedef Rx(VelocityCorrection) Correction;
typedef Rx(PidController) Pid;

#define NO_SPIN about_z(0)

static Vector all(double value) {
    return vec(value, value, value);
}

static Pose turned(double x, double y, double angle) {
    Pose pose = at(x, y, 0);
    pose.rotation = rotation_z(angle);
    return pose;
}

static Correction pd_towards(const Rx(PdController) * pd, Body body, Pose target) {
    return rx(PdController_RigidBodyCorrection)(pd, body, target, ZERO, NO_SPIN);
}

static Correction pid_towards(Pid *pid, double dt, Body body, Pose target) {
    return rx(PidController_RigidBodyCorrection)(pid, (Real)dt, body, target, ZERO, NO_SPIN);
}

static void apply_and_step(Body body, Correction correction) {
    rx(RigidBody_SetLinvel)(body, rx(VectorAdd)(velocity_of(body), correction.linear), 1);
    rx(RigidBody_SetAngvel)(body, about_z(spin_of(body) + z_part(correction.angularVelocity)), 1);
    run(body.world, 1);
}

static Pid *pid_with(double kp, double ki, double kd) {
    Pid *pid = rx(NewPidController)();
    Rx(PidGains) gains = {all(kp), all(ki), all(kd), about_z(kp), about_z(ki), about_z(kd)};
    rx(PidController_SetGains)(pid, gains);
    CHECK_SAME_BITS(Rx(PidGains), rx(PidController_Gains)(pid), gains);
    return pid;
}

static void each_axis_has_its_own_gains_and_the_body_stays_as_it_is(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 1, 2);
    rx(RigidBody_SetLinvel)(body, vec(1, 1, 1), 1);
    rx(RigidBody_SetAngvel)(body, about_z(1), 1);
    Rx(PdController)
        pd = {vec(2, 3, 4), vec(0.5, 0.25, 2), about_z(10), about_z(3), rx(DefaultPdController)().axes};
    Pose target = {vec(2, 4, 3), rotation_z(0.5)};
    Correction c = rx(PdController_RigidBodyCorrection)(&pd, body, target, vec(3, 5, 0), about_z(-1));
    CHECK_VECTOR_NEAR(c.linear, vec(2 * 1 + 0.5 * 2, 3 * 2 + 0.25 * 4, 4 * 3 - 2 * 1), 1e-5);
    CHECK_NEAR(z_part(c.angularVelocity), 10 * 0.5 - 3 * 2, 1e-5);
    CHECK(velocity_of(body).x == 1 && place_of(body).x == 1 && spin_of(body) == 1);
    rx(FreeWorld)(world);
}

static void each_bit_turns_on_one_axis(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Rx(PdController) pd = rx(DefaultPdController)();
#if DIM == 3
    const uint32_t bits[] = {R3_AXES_MASK_LIN_X, R3_AXES_MASK_LIN_Y, R3_AXES_MASK_LIN_Z,
                             R3_AXES_MASK_ANG_X, R3_AXES_MASK_ANG_Y, R3_AXES_MASK_ANG_Z};
    Pose target = {all(1), r3RotationFromAxisAngle(all(sqrt(1.0 / 3)), (Real)sqrt(3))};
#else
    const uint32_t bits[] = {R2_AXES_MASK_LIN_X, R2_AXES_MASK_LIN_Y, R2_AXES_MASK_ANG_Z};
    Pose target = turned(1, 1, 1);
#endif
    for (size_t on = 0; on < COUNT(bits); on++) {
        pd.axes = bits[on];
        Correction correction = pd_towards(&pd, body, target);
        Real parts[COUNT(bits)];
        memcpy(parts, &correction, sizeof parts);
        for (size_t axis = 0; axis < COUNT(bits); axis++)
            CHECK_NEAR(parts[axis], axis == on ? 60 : 0, 1e-4);
    }
    rx(FreeWorld)(world);
}

static void it_turns_the_short_way_and_leads_the_centre_of_mass(void) {
    World *world = weightless_world();
    ColliderDesc offset = unit_cube();
    offset.position = at(2, 0, 0);
    Body body = add_dynamic(world, 0, 0, offset);
    rx(RigidBody_SetRotation)(body, rotation_z(3), 1);
    Rx(PdController) pd = rx(DefaultPdController)();
    Correction c = pd_towards(&pd, body, turned(0, 0, -3));
    CHECK_NEAR(z_part(c.angularVelocity), 60 * (2 * acos(-1) - 6), 1e-3);
    CHECK_VECTOR_NEAR(c.linear, vec(0, 60 * 2 * (sin(-3) - sin(3)), 0), 1e-3);
    for (int step = 0; step < 60; step++)
        apply_and_step(body, pd_towards(&pd, body, turned(3, 1, -3)));
    CHECK_VECTOR_NEAR(place_of(body), vec(3, 1, 0), 1e-4);
    CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body)), -3, 1e-4);
    rx(FreeWorld)(world);
}

static void with_a_kd_of_one_the_error_shrinks_by_kp_dt_in_each_step(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Rx(PdController) pd = {all(6), all(1), about_z(3), about_z(1), rx(DefaultPdController)().axes};
    for (int step = 0; step < 20; step++)
        apply_and_step(body, pd_towards(&pd, body, turned(2, 0, 1)));
    CHECK_NEAR(2 - place_of(body).x, 2 * pow(1 - 6 * DT, 20), 1e-4);
    CHECK_NEAR(1 - angle_z(rx(RigidBody_Rotation)(body)), pow(1 - 3 * DT, 20), 1e-4);
    rx(FreeWorld)(world);
}

static double sag_under_gravity(double ki) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    Body body = add_body(world, desc, ZERO, unit_cube());
    rx(SetNumSolverIterations)(world, 1);
    Pid *pid = pid_with(10, ki, 1);
    for (int step = 0; step < 240; step++)
        apply_and_step(body, pid_towards(pid, DT, body, at(0, 0, 0)));
    double sag = -place_of(body).y;
    rx(FreePidController)(pid);
    rx(FreeWorld)(world);
    return sag;
}

static void the_integral_takes_away_the_sag_under_a_load(void) {
    CHECK_NEAR(sag_under_gravity(0), GRAVITY * DT / 10, 1e-5);
    CHECK_NEAR(sag_under_gravity(20), 0, 1e-5);
}

static void integrals_sum_the_error_on_the_axes_that_are_on_until_they_are_reset(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Pid *pid = pid_with(0, 2, 0);
    Pose target = turned(1, 3, 0.5);
    uint32_t every_axis = rx(PidController_Axes)(pid), some = RX(AXES_MASK_LIN_X) | RX(AXES_MASK_ANG_Z);
    Rx(PidGains) gains = rx(PidController_Gains)(pid);
    rx(PidController_SetAxes)(pid, some);
    CHECK(rx(PidController_Axes)(pid) == some);
    CHECK_SAME_BITS(Rx(PidGains), rx(PidController_Gains)(pid), gains);
    CHECK_VECTOR_NEAR(pid_towards(pid, 0.5, body, target).linear, vec(1, 0, 0), 1e-6);
    rx(PidController_SetAxes)(pid, every_axis);
    rx(PidController_SetGains)(pid, gains);
    Correction c = pid_towards(pid, 0.25, body, target);
    CHECK_VECTOR_NEAR(c.linear, vec(1.5, 1.5, 0), 1e-6);
    CHECK_NEAR(z_part(c.angularVelocity), 0.75, 1e-6);
    rx(PidController_ResetIntegrals)(pid);
    c = pid_towards(pid, 0.25, body, target);
    CHECK_VECTOR_NEAR(c.linear, vec(0.5, 1.5, 0), 1e-6);
    CHECK_NEAR(z_part(c.angularVelocity), 0.25, 1e-6);
    rx(FreePidController)(pid);
    rx(FreeWorld)(world);
}

typedef struct Inside {
    Pid *pid;
    Body body;
    Correction correction;
    const Read *context;
} Inside;

static Correction read_towards_two(const Inside *inside) {
    return rx(ReadPidController_RigidBodyCorrection)(inside->context, inside->pid, 1, inside->body,
                                                     at(2, 0, 0), ZERO, NO_SPIN);
}

static Rx(Bool) RAPIER_CALL correct_inside(void *data, const Read *context, Collider collider) {
    (void)collider;
    Inside *inside = data;
    inside->context = context;
    inside->correction = read_towards_two(inside);
    Rx(PdController) pd = rx(DefaultPdController)();
    Correction plain =
        rx(ReadPdController_RigidBodyCorrection)(context, &pd, inside->body, at(2, 0, 0), ZERO, NO_SPIN);
    CHECK_VECTOR_NEAR(plain.linear, vec(2 * pd.lin_kp.x, 0, 0), 1e-4);
    return 1;
}

static void a_callback_advances_the_same_integrals(void) {
    World *world = weightless_world();
    Inside inside = {.pid = pid_with(3, 1, 0), .body = add_cube(world, 0, 0)};
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = correct_inside;
    options.userData = &inside;
    rx(CastRay)(world, &options, vec(0, 5, 0), vec(0, -1, 0), 10, 1);
    CHECK(inside.correction.linear.x == 3 * 2 + 2);
    CHECK_FAILS(read_towards_two(&inside), RX(INVALID_HANDLE), "context");
    CHECK(pid_towards(inside.pid, 1, inside.body, at(2, 0, 0)).linear.x == 3 * 2 + 4);
    rx(FreePidController)(inside.pid);
    rx(FreeWorld)(world);
}

static void bad_input_changes_nothing(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Pid *pid = pid_with(0, 1, 0);
    Rx(PidGains) gains = rx(PidController_Gains)(pid);
    gains.lin_kp = all(5);
    gains.ang_ki = about_z(NAN);
    CHECK_FAILS(rx(PidController_SetGains)(pid, gains), RX(INVALID_ARGUMENT), "gains.ang_ki");
    CHECK_FAILS(rx(PidController_SetAxes)(pid, DIM == 3 ? 64 : 4), RX(INVALID_ARGUMENT), "axes");
    CHECK_FAILS(pid_towards(pid, 0, body, at(1, 0, 0)), RX(INVALID_ARGUMENT), "dt");
    CHECK_FAILS(pid_towards(pid, 1, body, at(1, NAN, 0)), RX(INVALID_ARGUMENT), "target_pose");
    double huge = sizeof(Real) == sizeof(float) ? 1e30 : 1e300;
    CHECK_FAILS(pid_towards(pid, huge, body, at(huge, 0, 0)), RX(INVALID_ARGUMENT), "overflows");
    CHECK(pid_towards(pid, 1, body, at(1, 0, 0)).linear.x == 1);

    Rx(PdController) pd = rx(DefaultPdController)();
    pd.lin_kd.y = INFINITY;
    CHECK_FAILS(pd_towards(&pd, body, at(0, 0, 0)), RX(INVALID_ARGUMENT), "controller.lin_kd");
    CHECK_FAILS(pd_towards(NULL, body, at(0, 0, 0)), RX(NULL_POINTER), "controller");
    rx(RemoveRigidBody)(body, 1);
    CHECK_FAILS(pid_towards(pid, 1, body, at(0, 0, 0)), RX(INVALID_HANDLE), "body");
    rx(FreePidController)(pid);
    rx(FreePidController)(NULL);
    CHECK_FAILS(rx(FreePidController)(pid), RX(INVALID_HANDLE), "freed");
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(each_axis_has_its_own_gains_and_the_body_stays_as_it_is);
    RUN(each_bit_turns_on_one_axis);
    RUN(it_turns_the_short_way_and_leads_the_centre_of_mass);
    RUN(with_a_kd_of_one_the_error_shrinks_by_kp_dt_in_each_step);
    RUN(the_integral_takes_away_the_sag_under_a_load);
    RUN(integrals_sum_the_error_on_the_axes_that_are_on_until_they_are_reset);
    RUN(a_callback_advances_the_same_integrals);
    RUN(bad_input_changes_nothing);
    return 0;
}
