/* The recipes of docs/recipes.md for the mouse, the wheel and the trigger, with their numbers. */
#include "jointed.h"

static Joint grab(Body body, Vector point) {
    JointDesc drag = rx(DefaultJointDesc)();
    drag.localFrame1.translation = point;
    drag.localFrame2.translation =
        rx(PoseTransformPoint)(rx(PoseInverse)(rx(RigidBody_Position)(body)), point);
    for (uint32_t axis = 0; axis < DIM; axis++) {
        rx(JointDesc_SetMotorPosition)(&drag, axis, 0, 2500, 100);
        rx(JointDesc_SetMotorMaxForce)(&drag, axis, 100 * rx(RigidBody_Mass)(body));
    }
    return rx(InsertImpulseJointToWorld)(body, &drag);
}

static void the_mouse_lifts_any_mass_by_a_corner_but_not_through_the_floor(void) {
    for (double mass = 0.01; mass < 2e4; mass *= 1000) {
        Resting scene = cube_on_floor();
        rx(Collider_SetMass)(scene.cube, (Real)mass);
        run_until_asleep(scene.body, NULL, NULL);
        Vector corner = vec(0.5, 0.5, 0.5), cursor = vec(3, 4, 1);
        Joint mouse = grab(scene.body, vec(0.5, 1, 0.5));
        rx(ImpulseJoint_SetLocalAnchor1)(mouse, cursor, 1);
        run(scene.world, 120);
        CHECK_VECTOR_NEAR(rx(PoseTransformPoint)(rx(RigidBody_Position)(scene.body), corner), cursor, 0.1);
        rx(ImpulseJoint_SetLocalAnchor1)(mouse, vec(3, -5, 1), 1);
        run(scene.world, 120);
        CHECK(place_of(scene.body).y > 0.45);
        rx(RemoveImpulseJoint)(mouse, 1);
        rx(FreeWorld)(scene.world);
    }
}

static Joint add_wheel(Body chassis, Vector hub) {
    uint32_t travel = RX(AXIS_LIN_Y), spin = AXES - 1;
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.allowFastRotation = 1;
    Body wheel = add_body(chassis.world, desc, rx(VectorAdd)(place_of(chassis), hub),
                          rx(BallColliderDesc)((Real)0.35));
    rx(Collider_SetMass)(collider_of(wheel), 20);
    JointDesc axle = rx(FixedJointDesc)();
    axle.lockedAxes &= (uint8_t)~(1 << travel | 1 << spin);
    axle.localFrame1.translation = hub;
    axle.contactsEnabled = 0;
    rx(JointDesc_SetMotorModel)(&axle, travel, RX(MOTOR_FORCE_BASED));
    rx(JointDesc_SetMotorPosition)(&axle, travel, 0, 30000, 3000);
    rx(JointDesc_SetLimits)(&axle, travel, (Real)-0.1, 0.25);
    rx(JointDesc_SetMotorModel)(&axle, spin, RX(MOTOR_FORCE_BASED));
    rx(JointDesc_SetMotorVelocity)(&axle, spin, -20, 1000);
    rx(JointDesc_SetMotorMaxForce)(&axle, spin, 400);
    return join(chassis, wheel, axle);
}

static void jointed_wheels_carry_a_car_and_roll_at_their_motors_speed(void) {
    enum { WHEELS = 2 * (DIM - 1) };
    World *world = rx(NewWorld)();
    add_floor(world);
    Body chassis = add_dynamic(world, -40, 0.75, rx(CuboidColliderDesc)(vec(1.6, 0.2, 0.7)));
    rx(Collider_SetMass)(collider_of(chassis), 250 * WHEELS);
    Joint axles[WHEELS];
    for (int i = 0; i < WHEELS; i++)
        axles[i] = add_wheel(chassis, vec(i & 1 ? 1.2 : -1.2, -0.4, i & 2 ? 0.8 : -0.8));
    run(world, 360);
    CHECK_VECTOR_NEAR(velocity_of(chassis), vec(20 * 0.35, 0, 0), 0.1);
    for (int i = 0; i < WHEELS; i++)
        CHECK_NEAR(rx(ImpulseJoint_Position)(axles[i], RX(AXIS_LIN_Y)), 250 * GRAVITY / 30000, 0.004);
    rx(FreeWorld)(world);
}

static void a_trigger_notices_a_kinematic_character_when_asked_to(void) {
    for (size_t is_asked = 0; is_asked <= 1; is_asked++) {
        World *world = rx(NewWorld)();
        Events *events = rx(NewEventCollector)();
        ColliderDesc trigger = rx(CuboidColliderDesc)(vec(1, 2, 1));
        trigger.isSensor = 1;
        trigger.activeEvents = RX(COLLISION_EVENTS);
        if (is_asked)
            trigger.activeCollisionTypes |= RX(COLLISION_TYPES_KINEMATIC_FIXED);
        rx(InsertColliderWithoutParent)(world, &trigger);
        Body hero = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(-3, 0, 0), unit_cube());
        for (int step = 1; step <= 60; step++) {
            rx(RigidBody_SetNextKinematicTranslation)(hero, vec(-3 + 0.1 * step, 0, 0));
            run_with(world, 1, NULL, events);
        }
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 2 * is_asked);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(the_mouse_lifts_any_mass_by_a_corner_but_not_through_the_floor);
    RUN(jointed_wheels_carry_a_car_and_roll_at_their_motors_speed);
    RUN(a_trigger_notices_a_kinematic_character_when_asked_to);
    return 0;
}
