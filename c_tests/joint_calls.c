/* Joint descriptions, their setters, handles, and what is refused. */
#include "jointed.h"

#include <float.h>

#define REAL_MAX (sizeof(Real) == sizeof(float) ? FLT_MAX : DBL_MAX)
#define BAD RX(INVALID_ARGUMENT)

static int is_same(JointDesc a, JointDesc b) {
#define SAME(field) (memcmp(&a.field, &b.field, sizeof a.field) == 0)
    for (int i = 0; i < AXES; i++) {
        if (!(SAME(limits[i]) && SAME(motors[i].targetVel) && SAME(motors[i].targetPos) &&
              SAME(motors[i].stiffness) && SAME(motors[i].damping) && SAME(motors[i].maxForce) &&
              SAME(motors[i].model)))
            return 0;
    }
    return SAME(localFrame1) && SAME(localFrame2) && SAME(lockedAxes) && SAME(limitAxes) && SAME(motorAxes) &&
           SAME(coupledAxes) && SAME(softness) && SAME(contactsEnabled) && SAME(enabled) && SAME(userData);
#undef SAME
}

static JointDesc plain(uint8_t locked) {
    JointDesc desc = {.localFrame1 = at(0, 0, 0),
                      .localFrame2 = at(0, 0, 0),
                      .lockedAxes = locked,
                      .softness = {1e6, 1},
                      .contactsEnabled = 1,
                      .enabled = 1};
    for (int i = 0; i < AXES; i++) {
        desc.limits[i] = (Rx(JointLimits)){(Real)-REAL_MAX, (Real)REAL_MAX};
        desc.motors[i].maxForce = (Real)REAL_MAX;
    }
    return desc;
}

static Joint new_joint(JointDesc desc) {
    World *world = rx(NewWorld)();
    Body mount = add_mount(world);
    return join(mount, add_cube(world, 0, 0), desc);
}

static void constructors_differ_from_the_default_only_as_their_forms_need(void) {
    Vector x = vec(2, 0, 0);
    CHECK(is_same(rx(DefaultJointDesc)(), plain(0)));
    CHECK(is_same(rx(FixedJointDesc)(), plain(DIM == 2 ? 7 : 63)));
    CHECK(is_same(rx(PrismaticJointDesc)(x), plain(DIM == 2 ? 6 : 62)));
#if DIM == 2
    CHECK(is_same(r2RevoluteJointDesc(), plain(3)));
    CHECK(is_same(r2PinSlotJointDesc(x), plain(2)));
#else
    CHECK(is_same(r3RevoluteJointDesc(x), plain(55)));
    CHECK(is_same(r3SphericalJointDesc(), plain(7)));
#endif
    JointDesc rope = plain(0), spring = plain(0);
    rope.coupledAxes = spring.coupledAxes = DIM == 2 ? 3 : 7;
    rope.limitAxes = spring.motorAxes = 1;
    rope.limits[0] = (Rx(JointLimits)){0, 3};
    spring.motors[0] = (Rx(JointMotor)){0, 3, 40, 5, (Real)REAL_MAX, RX(MOTOR_FORCE_BASED)};
    CHECK(is_same(rx(RopeJointDesc)(3), rope));
    CHECK(is_same(rx(SpringJointDesc)(3, 40, 5), spring));
}

static void check_shortest_turn(Rx(Rotation) rotation, Vector direction) {
    CHECK_VECTOR_NEAR(rx(RotationTransformVector)(rotation, vec(1, 0, 0)), direction, 1e-6);
#if DIM == 3
    CHECK(rotation.x == 0);
#endif
}

static void an_axis_of_any_length_becomes_the_x_of_both_frames(void) {
    const Vector axes[] = {vec(0, 1, 0), vec(-1, 0, 0), vec(-1, 1e-4, 1e-4), vec(1, -2, 3), vec(-3, 1, -2)};
    const Real scales[] = {1, 1e-30f, 1e30f};
    Joint joint = new_joint(plain(0));
    rx(ImpulseJoint_SetLocalAnchor1)(joint, vec(1, 2, 3), 1);
    for (size_t i = 0; i < COUNT(axes) * COUNT(scales); i++) {
        Vector axis = axes[i / COUNT(scales)], given = rx(VectorScale)(axis, scales[i % COUNT(scales)]);
        JointDesc set = plain(0);
        rx(JointDesc_SetLocalAxis1)(&set, given);
        rx(JointDesc_SetLocalAxis2)(&set, given);
        rx(ImpulseJoint_SetLocalAxis1)(joint, given, 1);
        rx(ImpulseJoint_SetLocalAxis2)(joint, given, 1);
        const JointDesc descs[] = {set, rx(ImpulseJoint_Desc)(joint), rx(PrismaticJointDesc)(given)};
        for (size_t j = 0; j < COUNT(descs); j++) {
            Vector unit = rx(VectorScale)(axis, 1 / rx(VectorLength)(axis));
            check_shortest_turn(descs[j].localFrame1.rotation, unit);
            check_shortest_turn(descs[j].localFrame2.rotation, unit);
        }
    }
    CHECK_VECTOR_NEAR(rx(ImpulseJoint_Desc)(joint).localFrame1.translation, vec(1, 2, 3), 0);
    rx(FreeWorld)(joint.world);
}

/* Both forms of a setter have to make `change`, a change to `e`, and no other. */
#define CHECK_SETS(change, on_desc, on_joint, ...)                                                           \
    do {                                                                                                     \
        change;                                                                                              \
        CHECK(!is_same(desc, e));                                                                            \
        on_desc(&desc, __VA_ARGS__);                                                                         \
        on_joint(joint, __VA_ARGS__, 1);                                                                     \
        CHECK(is_same(desc, e) && is_same(rx(ImpulseJoint_Desc)(joint), e));                                 \
    } while (0)

static void each_setter_changes_only_its_fields(void) {
    JointDesc desc = plain(0), e = desc;
    Joint joint = new_joint(desc);
    Pose first = rx(Pose)(vec(1, 2, 3), rotation_z(0.5)), second = rx(Pose)(vec(4, 5, 6), rotation_z(-2));
    Vector point = vec(7, 8, 9);
    Rx(SpringCoefficients) soft = {5, 0.5};
    Rx(UserData) data = {11, UINT64_MAX};
    CHECK_SETS(e.localFrame1 = first, rx(JointDesc_SetLocalFrame1), rx(ImpulseJoint_SetLocalFrame1), first);
    CHECK_SETS(e.localFrame2 = second, rx(JointDesc_SetLocalFrame2), rx(ImpulseJoint_SetLocalFrame2), second);
    CHECK_SETS(e.localFrame1.translation = point, rx(JointDesc_SetLocalAnchor1),
               rx(ImpulseJoint_SetLocalAnchor1), point);
    CHECK_SETS(e.localFrame2.translation = point, rx(JointDesc_SetLocalAnchor2),
               rx(ImpulseJoint_SetLocalAnchor2), point);
    CHECK_SETS(e.contactsEnabled = 0, rx(JointDesc_SetContactsEnabled), rx(ImpulseJoint_SetContactsEnabled),
               0);
    CHECK_SETS(e.enabled = 0, rx(JointDesc_SetEnabled), rx(ImpulseJoint_SetEnabled), 0);
    CHECK_SETS(e.softness = soft, rx(JointDesc_SetSoftness), rx(ImpulseJoint_SetSoftness), soft);
    CHECK_SETS(e.lockedAxes = 1, rx(JointDesc_SetLockedAxes), rx(ImpulseJoint_SetLockedAxes), 1);
    CHECK_SETS(e.limitAxes = 2, rx(JointDesc_SetLimitAxes), rx(ImpulseJoint_SetLimitAxes), 2);
    CHECK_SETS(e.motorAxes = 4, rx(JointDesc_SetMotorAxes), rx(ImpulseJoint_SetMotorAxes), 4);
    CHECK_SETS(e.coupledAxes = 6, rx(JointDesc_SetCoupledAxes), rx(ImpulseJoint_SetCoupledAxes), 6);
    CHECK_SETS(e.userData = data, rx(JointDesc_SetUserData), rx(ImpulseJoint_SetUserData), data);
    Rx(UserData) read = rx(ImpulseJoint_UserData)(joint);
    CHECK(read.low == 11 && read.high == UINT64_MAX);

    rx(ImpulseJoint_SetDesc)(joint, (JointDesc[]){plain(1)}, 1);
    CHECK(is_same(rx(ImpulseJoint_Desc)(joint), plain(1)));
    rx(FreeWorld)(joint.world);
}

static void limits_and_drives_switch_their_axis_on_but_caps_and_models_do_not(void) {
    JointDesc desc = plain(0), e = desc;
    Joint joint = new_joint(desc);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        Rx(JointMotor) *m = &e.motors[axis];
        CHECK_SETS(m->maxForce = INFINITY, rx(JointDesc_SetMotorMaxForce), rx(ImpulseJoint_SetMotorMaxForce),
                   axis, INFINITY);
        CHECK_SETS(m->model = 1, rx(JointDesc_SetMotorModel), rx(ImpulseJoint_SetMotorModel), axis,
                   RX(MOTOR_FORCE_BASED));
        CHECK_SETS((e.limits[axis].min = -INFINITY, e.limits[axis].max = 2, e.limitAxes |= 1 << axis),
                   rx(JointDesc_SetLimits), rx(ImpulseJoint_SetLimits), axis, -INFINITY, 2);
        CHECK_SETS(
            (m->targetPos = 1, m->targetVel = 2, m->stiffness = 3, m->damping = 4, e.motorAxes |= 1 << axis),
            rx(JointDesc_SetMotor), rx(ImpulseJoint_SetMotor), axis, 1, 2, 3, 4);
        CHECK_SETS((m->targetVel = 5, m->stiffness = 0, m->damping = 6), rx(JointDesc_SetMotorVelocity),
                   rx(ImpulseJoint_SetMotorVelocity), axis, 5, 6);
        CHECK_SETS((m->targetPos = 7, m->targetVel = 0, m->stiffness = 8, m->damping = 9),
                   rx(JointDesc_SetMotorPosition), rx(ImpulseJoint_SetMotorPosition), axis, 7, 8, 9);
    }
    rx(FreeWorld)(joint.world);
}

/* Both forms of a setter have to refuse these arguments, and change nothing. */
#define CHECK_REFUSES(part, name, ...)                                                                       \
    do {                                                                                                     \
        CHECK_FAILS(rx(JointDesc_##name)(&desc, __VA_ARGS__), BAD, part);                                    \
        CHECK_FAILS(rx(ImpulseJoint_##name)(joint, __VA_ARGS__, 1), BAD, part);                              \
        CHECK(is_same(desc, plain(0)) && is_same(rx(ImpulseJoint_Desc)(joint), plain(0)));                   \
    } while (0)

static void setters_name_the_argument_that_they_refuse(void) {
    JointDesc desc = plain(0);
    Joint joint = new_joint(desc);
    CHECK_REFUSES("value.translation", SetLocalFrame1, at(NAN, 0, 0));
    CHECK_REFUSES("value.rotation", SetLocalFrame2, rx(Pose)(ZERO, rotation_z(NAN)));
    CHECK_REFUSES("value must be finite", SetLocalAnchor1, vec(0, INFINITY, 0));
    CHECK_REFUSES("value must be finite", SetLocalAnchor2, vec(NAN, 0, 0));
    CHECK_REFUSES("value must not be zero", SetLocalAxis1, ZERO);
    CHECK_REFUSES("value must be finite", SetLocalAxis2, vec(INFINITY, 0, 0));
    CHECK_REFUSES("value must be 0 or 1", SetContactsEnabled, 2);
    CHECK_REFUSES("value must be 0 or 1", SetEnabled, 2);
    CHECK_REFUSES("value.damping_ratio", SetSoftness, ((Rx(SpringCoefficients)){1, -1}));
    CHECK_REFUSES("value has unknown bits", SetLockedAxes, 1 << AXES);
    CHECK_REFUSES("value has unknown bits", SetLimitAxes, 1 << AXES);
    CHECK_REFUSES("value has unknown bits", SetMotorAxes, 1 << AXES);
    CHECK_REFUSES("value has unknown bits", SetCoupledAxes, 1 << AXES);
    CHECK_REFUSES("joint_axis", SetLimits, AXES, 0, 1);
    CHECK_REFUSES("min must not exceed max", SetLimits, 0, 1, 0);
    CHECK_REFUSES("max must be a number", SetLimits, 0, 0, NAN);
    CHECK_REFUSES("joint_axis", SetMotor, UINT32_MAX, 1, 1, 1, 1);
    CHECK_REFUSES("target_velocity", SetMotor, 0, 1, NAN, 1, 1);
    CHECK_REFUSES("damping", SetMotor, 0, 1, 1, 1, -1);
    CHECK_REFUSES("target_position", SetMotorPosition, 0, INFINITY, 1, 1);
    CHECK_REFUSES("stiffness", SetMotorPosition, 0, 1, -1, 1);
    CHECK_REFUSES("joint_axis", SetMotorVelocity, AXES, 1, 1);
    CHECK_REFUSES("factor", SetMotorVelocity, 0, 1, -1);
    CHECK_REFUSES("joint_axis", SetMotorMaxForce, AXES, 1);
    CHECK_REFUSES("max_force", SetMotorMaxForce, 0, -1);
    CHECK_REFUSES("joint_axis", SetMotorModel, AXES, 0);
    CHECK_REFUSES("model", SetMotorModel, 0, 2);
    CHECK_FAILS(rx(JointDesc_SetEnabled)(NULL, 1), RX(NULL_POINTER), "desc");
    CHECK_FAILS(rx(ImpulseJoint_SetDesc)(joint, NULL, 1), RX(NULL_POINTER), "desc");
    CHECK_FAILS(rx(ImpulseJoint_SetDesc)(joint, (JointDesc[]){plain(1)}, 2), BAD, "wake_up");
    CHECK_FAILS(rx(ImpulseJoint_SetEnabled)(joint, 0, 2), BAD, "wake_up");
    CHECK_FAILS(rx(RemoveImpulseJoint)(joint, 2), BAD, "wake_up");
    CHECK(is_same(rx(ImpulseJoint_Desc)(joint), plain(0)));
    rx(FreeWorld)(joint.world);
}

#define CHECK_SPOILS(change, field)                                                                          \
    do {                                                                                                     \
        JointDesc d = plain(0);                                                                              \
        change;                                                                                              \
        CHECK_FAILS(join(ends.body1, ends.body2, d), BAD, "joint." field);                                   \
        CHECK_FAILS(rx(ImpulseJoint_SetDesc)(joint, &d, 1), BAD, "desc." field);                             \
    } while (0)

static void a_bad_description_is_refused_by_field(void) {
    Joint joint = new_joint(plain(1));
    Rx(JointBodies) ends = rx(ImpulseJoint_Bodies)(joint);
    CHECK_SPOILS(d = rx(PrismaticJointDesc)(ZERO), "localFrame1.rotation");
    CHECK_SPOILS(d = rx(PrismaticJointDesc)(vec(INFINITY, 0, 0)), "localFrame1.rotation");
    CHECK_SPOILS(d = rx(PrismaticJointDesc)(vec(1, NAN, 0)), "localFrame1.rotation");
    CHECK_SPOILS(d = rx(RopeJointDesc)(-1), "limits[0].min");
    CHECK_SPOILS(d = rx(SpringJointDesc)(1, -1, 0), "motors[0].stiffness");
    CHECK_SPOILS(d.localFrame2.translation.y = NAN, "localFrame2.translation");
    CHECK_SPOILS(d.coupledAxes = 128, "coupledAxes");
    CHECK_SPOILS(d.motors[2].model = 2, "motors[2].model");
    CHECK_SPOILS(d.motors[1].maxForce = NAN, "motors[1].maxForce");
    CHECK_SPOILS(d.softness.natural_frequency = -1, "softness.natural_frequency");
    CHECK_SPOILS(d.contactsEnabled = 2, "contactsEnabled");
    CHECK_SPOILS(d.enabled = 2, "enabled");
    CHECK(rx(ImpulseJointCount)(joint.world) == 1 && is_same(rx(ImpulseJoint_Desc)(joint), plain(1)));
    rx(FreeWorld)(joint.world);
}

static void a_joint_needs_two_live_bodies_of_one_world(void) {
    World *world = rx(NewWorld)(), *other = rx(NewWorld)();
    Body body = add_cube(world, 0, 0), gone = add_cube(world, 2, 0), kept = add_cube(world, 4, 0);
    rx(RemoveRigidBody)(gone, 1);
    Joint refused;
    CHECK_FAILS(refused = join(body, body, plain(0)), BAD, "body2 is the same body");
    CHECK(SAME_HANDLE(refused, RX(INVALID_IMPULSE_JOINT_HANDLE)));
    CHECK_FAILS(join(gone, body, plain(0)), RX(INVALID_HANDLE), "body1");
    CHECK_FAILS(join(body, gone, plain(0)), RX(INVALID_HANDLE), "body2");
    CHECK_FAILS(join(body, add_mount(other), plain(0)), RX(INVALID_HANDLE), "body2 belongs to another world");
    CHECK_FAILS(rx(InsertImpulseJoint)(body, kept, NULL), RX(NULL_POINTER), "joint");
    CHECK(rx(ImpulseJointCount)(world) == 0);
    rx(FreeWorld)(world);
    rx(FreeWorld)(other);
}

static void handles_are_listed_by_slot_and_go_stale(void) {
    World *world = rx(NewWorld)();
    Body a = add_cube(world, 0, 0), b = add_cube(world, 2, 0);
    Joint first = join(a, b, plain(0)), second = join(b, a, plain(0)), listed[2];
    Rx(JointBodies) ends = rx(ImpulseJoint_Bodies)(second);
    CHECK(SAME_HANDLE(ends.body1, b) && SAME_HANDLE(ends.body2, a));
    rx(RemoveImpulseJoint)(first, 1);
    CHECK(rx(ImpulseJointCount)(world) == 1);
    Joint third = join(a, b, plain(0));
    CHECK(third.index == first.index && third.generation != first.generation);
    CHECK(rx(ImpulseJointHandles)(world, NULL, 0) == 2 && rx(ImpulseJointHandles)(world, listed, 2) == 2);
    CHECK(SAME_HANDLE(listed[0], third) && SAME_HANDLE(listed[1], second));
    CHECK_FAILS(rx(ImpulseJointHandles)(world, listed, 1), RX(BUFFER_TOO_SMALL), "capacity");

    CHECK_FAILS(rx(RemoveImpulseJoint)(first, 1), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(ImpulseJoint_SetEnabled)(first, 0, 1), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(ends = rx(ImpulseJoint_Bodies)(first), RX(INVALID_HANDLE), "handle");
    CHECK(SAME_HANDLE(ends.body1, RX(INVALID_RIGID_BODY_HANDLE)));
    CHECK_FAILS(rx(ImpulseJoint_Desc)(RX(INVALID_IMPULSE_JOINT_HANDLE)), RX(NULL_POINTER), "handle");
    rx(FreeWorld)(world);
    CHECK_FAILS(rx(ImpulseJoint_Impulses)(second), RX(INVALID_HANDLE), "freed");
}

int main(void) {
    RUN(constructors_differ_from_the_default_only_as_their_forms_need);
    RUN(an_axis_of_any_length_becomes_the_x_of_both_frames);
    RUN(each_setter_changes_only_its_fields);
    RUN(limits_and_drives_switch_their_axis_on_but_caps_and_models_do_not);
    RUN(setters_name_the_argument_that_they_refuse);
    RUN(a_bad_description_is_refused_by_field);
    RUN(a_joint_needs_two_live_bodies_of_one_world);
    RUN(handles_are_listed_by_slot_and_go_stale);
    return 0;
}
