/* Tendons, couplings and actuators, held to statics and to closed forms. */
#include "jointed.h"

typedef Rx(Coordinate) Coordinate;
typedef Rx(TendonHandle) Tendon;

#define HINGE (DIM == 2 ? 2 : 3)

/* A weight on a joint to a mount of its own. */
typedef struct {
    Body body;
    Coordinate coordinate;
} Part;

static bool uses_multibodies;

static Part mounted(World *world, JointDesc desc, uint32_t axis, double mass, double inertia) {
    Body mount = add_mount(world), body = add_weight(world, vec(0, 0, 0), mass, inertia);
    if (uses_multibodies)
        return (Part){body, rx(MultibodyJointCoordinate)(rx(InsertMultibodyJoint)(mount, body, &desc), axis)};
    return (Part){body, rx(ImpulseJointCoordinate)(join(mount, body, desc), axis)};
}

static Part slider(World *world, Vector direction, double mass) {
    return mounted(world, rx(PrismaticJointDesc)(direction), RX(AXIS_LIN_X), mass, 1);
}

static Part wheel(World *world, double inertia) {
    return mounted(world, hinge_about_z(), HINGE, 1, inertia);
}

static Tendon add_spans(World *world, const Rx(TendonSpan) * spans, size_t count, double longest) {
    Rx(TendonDesc) desc = rx(DefaultTendonDesc)();
    desc.spans = spans, desc.spanCount = count, desc.dynamics.limits.max = (Real)longest;
    return rx(InsertTendon)(world, &desc);
}

static Rx(TendonSpan) hung(Body body, Vector from) {
    return rx(StraightTendonSpan)(RX(INVALID_RIGID_BODY_HANDLE), from, body, vec(0, 0, 0));
}

static void an_atwood_machine_has_its_acceleration_and_tension(void) {
    const double heavy[] = {1, 3, 1000};
    for (size_t i = 0; i < COUNT(heavy); i++) {
        World *world = rx(NewWorld)();
        Body left = add_weight(world, vec(-1, 0, 0), 1, 1),
             right = add_weight(world, vec(1, 0, 0), heavy[i], 1);
        Tendon rope =
            add_spans(world, (Rx(TendonSpan)[]){hung(left, vec(-1, 9, 0)), hung(right, vec(1, 9, 0))}, 2, 18);
        run(world, 60);
        double acceleration = GRAVITY * (heavy[i] - 1) / (heavy[i] + 1);
        CHECK_NEAR(velocity_of(left).y, acceleration, 0.02);
        CHECK_NEAR(rx(Tendon_Force)(rope), -(GRAVITY + acceleration), 0.05);
        CHECK_NEAR(rx(Tendon_Length)(rope), 18, 1e-3);
        CHECK_NEAR(rx(Tendon_Velocity)(rope), 0, 1e-3);
        rx(RemoveTendon)(rope);
        run(world, 60);
        CHECK_NEAR(velocity_of(left).y, acceleration - GRAVITY, 0.02);
        rx(FreeWorld)(world);
    }
}

static void a_tendon_wraps_round_a_ball_on_the_chosen_side(void) {
    World *world = rx(NewWorld)();
    Rx(TendonSpan) span = hung(add_weight(world, vec(2, 0.5, 0), 1, 1), vec(-2, 0.5, 0));
    span.wrapRadius = 1;
    double reach = hypot(2, 0.5), tangent = sqrt(reach * reach - 1), lift = atan2(0.5, 2);
    for (int side = -1; side <= 1; side++) {
        span.wrapSide = vec(0, side, 0);
#if DIM == 3
        span.wrapIsCylinder = side != 0;
#endif
        double arc = TURN / 2 - 2 * acos(1 / reach) + (side < 0 ? 2 : -2) * lift;
        CHECK_NEAR(rx(Tendon_Length)(add_spans(world, &span, 1, 99)), 2 * tangent + arc, 1e-5);
    }
    rx(FreeWorld)(world);
}

static void a_tendon_s_spring_sags_and_its_friction_holds(void) {
    World *world = rx(NewWorld)();
    Part load = slider(world, vec(0, 1, 0), 2);
    Rx(TendonDesc) desc = rx(DefaultTendonDesc)();
    desc.terms = &(Rx(TendonTerm)){load.coordinate, 2}, desc.termCount = 1;
    desc.dynamics.friction = 1.05f * GRAVITY;
    Tendon tendon = rx(InsertTendon)(world, &desc);
    run(world, 60);
    CHECK_NEAR(place_of(load.body).y, 0, 1e-3);
    Rx(TendonDynamics) spring = rx(Tendon_Dynamics)(tendon);
    spring.friction = 0, spring.stiffness = 100, spring.damping = 10;
    spring.restLength = (Rx(JointLimits)){0, 0};
    rx(Tendon_SetDynamics)(tendon, spring);
    run(world, 180);
    CHECK_NEAR(place_of(load.body).y, -2 * GRAVITY / (4 * 100), 1e-4);
    rx(FreeWorld)(world);
}

static void gears_share_a_torque_by_their_ratio_over_many_turns(void) {
    World *world = rx(NewWorld)();
    Part small = wheel(world, 0.1), large = wheel(world, 2);
    Rx(CouplingDesc) gears = rx(LinearCouplingDesc)(large.coordinate, small.coordinate, -0.25, 0);
    Rx(ActuatorDesc) desc = rx(MotorActuatorDesc)(small.coordinate);
    Rx(CouplingHandle) coupling = rx(InsertCoupling)(world, &gears);
    rx(Actuator_SetControl)(rx(InsertActuator)(world, &desc), 2);
    run(world, 180);
    double acceleration = 2 / (0.1 + 2.0 / 16);
    CHECK_NEAR(spin_of(small.body), 3 * acceleration, 0.03);
    CHECK_NEAR(spin_of(large.body), -0.75 * acceleration, 0.01);
    CHECK_NEAR(rx(Coupling_Force)(coupling), -0.5 * acceleration, 0.01);
    CHECK_NEAR(remainder(tilt_of(small.body) + 4 * tilt_of(large.body), TURN), 0, 0.005);
    rx(RemoveCoupling)(coupling);
    run(world, 60);
    CHECK_NEAR(spin_of(large.body), -0.75 * acceleration, 0.01);
    rx(FreeWorld)(world);
}

static void a_cam_follows_its_polynomial(void) {
    World *world = rx(NewWorld)();
    Part cam = wheel(world, 1), follower = slider(world, vec(0, 1, 0), 1);
    rx(InsertCoupling)(world, &(Rx(CouplingDesc)){follower.coordinate, cam.coordinate, {0, 0.5, 0.25, 0, 0}});
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        double angle = tilt_of(cam.body);
        CHECK_NEAR(place_of(follower.body).y, 0.5 * angle + 0.25 * angle * angle, 1e-3);
        CHECK_NEAR(rx(RigidBody_KineticEnergy)(cam.body) + rx(RigidBody_KineticEnergy)(follower.body),
                   -GRAVITY * place_of(follower.body).y, 0.1);
    }
    rx(FreeWorld)(world);
}

static void a_servo_holds_its_load_within_its_clamps(void) {
    World *world = rx(NewWorld)();
    Part load = slider(world, vec(0, 1, 0), 2);
    Rx(ActuatorDesc) desc = rx(ServoActuatorDesc)(load.coordinate, 1000, 90);
    desc.controlRange.max = 0.5;
    Rx(ActuatorHandle) servo = rx(InsertActuator)(world, &desc);
    rx(Actuator_SetControl)(servo, 3);
    run(world, 120);
    CHECK(rx(Actuator_Control)(servo) == 3 && rx(Actuator_Input)(servo) == 0.5);
    CHECK_NEAR(place_of(load.body).y, 0.5 - 2 * GRAVITY / 1000, 1e-4);
    CHECK_NEAR(rx(Actuator_Force)(servo), 2 * GRAVITY, 0.01);
    rx(RemoveActuator)(servo);
    desc.forceRange.max = (Real)GRAVITY;
    rx(Actuator_SetControl)(rx(InsertActuator)(world, &desc), 3);
    run(world, 60);
    CHECK_NEAR(velocity_of(load.body).y, -GRAVITY / 2, 0.01);
    rx(FreeWorld)(world);
}

static void activations_lag_and_integrate(void) {
    World *world = rx(NewWorld)();
    Rx(ActuatorDesc) desc = rx(MotorActuatorDesc)(wheel(world, 1).coordinate);
    desc.activation = RX(ACTIVATION_FILTER), desc.timeConstant = 0.5;
    Rx(ActuatorHandle) filter = rx(InsertActuator)(world, &desc);
    desc.activation = RX(ACTIVATION_INTEGRATOR), desc.activationRange.max = 3;
    Rx(ActuatorHandle) integrator = rx(InsertActuator)(world, &desc);
    rx(Actuator_SetControl)(filter, 2), rx(Actuator_SetControl)(integrator, 2);
    run(world, 60);
    CHECK_NEAR(rx(Actuator_Input)(filter), 2 * (1 - exp(-2)), 0.005);
    CHECK_NEAR(rx(Actuator_Input)(integrator), 2, 1e-4);
    run(world, 60);
    CHECK(rx(Actuator_Input)(integrator) == 3);
    rx(FreeWorld)(world);
}

/* A winch lifts a crate out of a heap, so its mechanism takes part in a larger island. */
static World *winch_in_a_heap(Body *crate, Body *drum) {
    World *world = rx(NewWorld)();
    Rx(ColliderDesc) floor = rx(CuboidColliderDesc)(vec(20, 1, 20)),
                     box = rx(CuboidColliderDesc)(vec(0.5, 0.5, 0.5));
    floor.position = at(0, -1, 0);
    rx(InsertColliderWithoutParent)(world, &floor);
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9 - row; column++) {
            BodyDesc desc = rx(DynamicRigidBodyDesc)();
            desc.position = at(column + 0.5 * row - 4, row + 0.5, 0);
            rx(InsertCollider)(*crate = add_bare(world, desc), &box);
        }
    }
    Part winch = wheel(world, 1);
    Rx(TendonSpan) span = hung(*crate, vec(0, 20, 0));
    Rx(TendonDesc) rope = rx(DefaultTendonDesc)();
    rope.spans = &span, rope.terms = &(Rx(TendonTerm)){winch.coordinate, 0.5},
    rope.spanCount = rope.termCount = 1;
    rope.dynamics.limits.max = 12;
    rx(InsertTendon)(world, &rope);
    Rx(ActuatorDesc) servo = rx(ServoActuatorDesc)(winch.coordinate, 1000, 500);
    rx(Actuator_SetControl)(rx(InsertActuator)(world, &servo), 3);
    *drum = winch.body;
    return world;
}

static void a_winch_lifts_a_crate_with_the_same_bits_on_threads_and_after_loading(void) {
    Body crate, drum;
    World *threaded = winch_in_a_heap(&crate, &drum), *world = winch_in_a_heap(&crate, &drum);
    rx(SetNumThreads)(threaded, 3);
    run(world, 5);
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    World *loaded = rx(DeserializeWorld)(rx(Bytes_Data)(bytes).data, rx(Bytes_Data)(bytes).count);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    run(world, 30);
    rx(RestoreCheckpoint)(world, checkpoint);
    run(world, 240), run(loaded, 240), run(threaded, 245);
    CHECK(rx(StateHash)(loaded) == rx(StateHash)(world) && rx(StateHash)(threaded) == rx(StateHash)(world));
    CHECK_NEAR(place_of(crate).y, 8 + 0.5 * (3 - 0.5 * GRAVITY / 1000), 0.003);
    rx(FreeCheckpoint)(checkpoint), rx(FreeBytes)(bytes);
    rx(FreeWorld)(world), rx(FreeWorld)(loaded), rx(FreeWorld)(threaded);
}

static void devices_go_with_what_they_act_on(void) {
    Body crate, drum;
    World *world = winch_in_a_heap(&crate, &drum);
    Tendon rope;
    CHECK(rx(TendonHandles)(world, &rope, 1) == 1);
    Rx(CouplingDesc) desc =
        rx(LinearCouplingDesc)(wheel(world, 1).coordinate, rx(TendonCoordinate)(rope), 1, -11.5);
    rx(InsertCoupling)(world, &desc);
    run(world, 2);
    CHECK(rx(CouplingHandles)(world, NULL, 0) == 1);
    rx(RemoveRigidBody)(crate, 1);
    CHECK(rx(TendonHandles)(world, NULL, 0) == 0 && rx(CouplingHandles)(world, NULL, 0) == 0);
    CHECK_FAILS(rx(Tendon_Length)(rope), RX(INVALID_HANDLE), "handle");
    CHECK(rx(ActuatorHandles)(world, NULL, 0) == 1);
    rx(RemoveRigidBody)(drum, 1);
    CHECK(rx(ActuatorHandles)(world, NULL, 0) == 0);
    run(world, 2);
    rx(FreeWorld)(world);
}

static void many_worlds_step_as_each_would_alone(void) {
    Body crate, drum;
    Rx(WorldEntry) worlds[5];
    for (int i = 0; i < 5; i++)
        worlds[i].world = winch_in_a_heap(&crate, &drum), run(worlds[i].world, i);
    rx(SetNumThreads)(worlds[0].world, 2);
    rx(StepWorlds)(worlds, 5, 10);
    CHECK_FAILS(rx(StepWorlds)((Rx(WorldEntry)[]){worlds[1], worlds[1]}, 2, 1), RX(INVALID_ARGUMENT),
                "twice");
    World *alone = winch_in_a_heap(&crate, &drum);
    run(alone, 10);
    for (int i = 0; i < 5; i++) {
        CHECK(rx(StateHash)(worlds[i].world) == rx(StateHash)(alone));
        run(alone, 1), rx(FreeWorld)(worlds[i].world);
    }
    rx(FreeWorld)(alone);
}

int main(void) {
    RUN(an_atwood_machine_has_its_acceleration_and_tension);
    RUN(a_tendon_wraps_round_a_ball_on_the_chosen_side);
    for (int kind = 0; kind < 2; kind++) {
        uses_multibodies = kind;
        RUN(a_tendon_s_spring_sags_and_its_friction_holds);
        RUN(gears_share_a_torque_by_their_ratio_over_many_turns);
        RUN(a_cam_follows_its_polynomial);
        RUN(a_servo_holds_its_load_within_its_clamps);
        RUN(activations_lag_and_integrate);
        RUN(a_winch_lifts_a_crate_with_the_same_bits_on_threads_and_after_loading);
        RUN(devices_go_with_what_they_act_on);
        RUN(many_worlds_step_as_each_would_alone);
    }
    return 0;
}
