/* What the tests of joints share. */
#ifndef JOINTED_H
#define JOINTED_H

#include "stage.h"

#define TURN 6.283185307179586
/* At the default four substeps. */
#define SUBSTEP (DT / 4)

enum { AXES = RX(JOINT_DOF_COUNT) };

typedef Rx(JointDesc) JointDesc;
typedef Rx(ImpulseJointHandle) Joint;

/* A body at the origin with no collider. */
static inline Body add_bare(World *world, BodyDesc desc) {
    return rx(InsertRigidBody)(world, &desc);
}

static inline Body add_mount(World *world) {
    return add_bare(world, rx(FixedRigidBodyDesc)());
}

/* It has no collider, never sleeps, and has one inertia about every axis. */
static inline Body add_weight(World *world, Vector place, double mass, double inertia) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position.translation = place;
    desc.canSleep = 0;
    desc.useAdditionalMassProperties = 1;
    desc.additionalMassProperties.mass = (Real)mass;
#if DIM == 2
    desc.additionalMassProperties.principal_inertia = (Real)inertia;
#else
    desc.additionalMassProperties.principal_inertia = vec(inertia, inertia, inertia);
#endif
    return add_bare(world, desc);
}

static inline JointDesc hinge_about_z(void) {
#if DIM == 2
    return r2RevoluteJointDesc();
#else
    return r3RevoluteJointDesc(vec(0, 0, 1));
#endif
}

/* Holds two points together and nothing else. */
static inline JointDesc pivot(void) {
#if DIM == 2
    return r2RevoluteJointDesc();
#else
    return r3SphericalJointDesc();
#endif
}

static inline JointDesc free_only_on(uint32_t axis) {
    JointDesc desc = rx(DefaultJointDesc)();
    desc.lockedAxes = (uint8_t)(RX(JOINT_FIXED_AXES) & ~(1 << axis));
    return desc;
}

static inline Joint join(Body a, Body b, JointDesc desc) {
    return rx(InsertImpulseJoint)(a, b, &desc);
}

/* With both anchors at a point of the world. */
static inline Joint join_at(Body a, Body b, JointDesc desc, Vector point) {
    desc.localFrame1.translation = rx(PoseTransformPoint)(rx(PoseInverse)(rx(RigidBody_Position)(a)), point);
    desc.localFrame2.translation = rx(PoseTransformPoint)(rx(PoseInverse)(rx(RigidBody_Position)(b)), point);
    return join(a, b, desc);
}

/* How far apart its anchors are. */
static inline double gap_of(Joint joint) {
    Rx(JointBodies) ends = rx(ImpulseJoint_Bodies)(joint);
    JointDesc desc = rx(ImpulseJoint_Desc)(joint);
    Vector a = rx(PoseTransformPoint)(rx(RigidBody_Position)(ends.body1), desc.localFrame1.translation);
    Vector b = rx(PoseTransformPoint)(rx(RigidBody_Position)(ends.body2), desc.localFrame2.translation);
    return rx(VectorLength)(rx(VectorSub)(a, b));
}

static inline double tilt_of(Body body) {
    return angle_z(rx(RigidBody_Rotation)(body));
}

/* The next three take a joint axis as one of the world's. */

static inline double coordinate_of(Body body, uint32_t axis) {
    Pose p = rx(RigidBody_Position)(body);
#if DIM == 2
    return (double[]){p.translation.x, p.translation.y, p.rotation.angle}[axis];
#else
    double parts[] = {p.translation.x, p.translation.y, p.translation.z,
                      p.rotation.x,    p.rotation.y,    p.rotation.z};
    return axis < DIM ? parts[axis] : remainder(2 * atan2(parts[axis], p.rotation.w), TURN);
#endif
}

static inline double rate_of(Body body, uint32_t axis) {
    Vector v = velocity_of(body);
    Rx(AngVector) w = rx(RigidBody_Angvel)(body);
#if DIM == 2
    return (double[]){v.x, v.y, w}[axis];
#else
    return (double[]){v.x, v.y, v.z, w.x, w.y, w.z}[axis];
#endif
}

/* Sets the velocity on each axis of a mask to `rate`, and on the others to zero. */
static inline void launch(Body body, unsigned mask, double rate) {
    double r[6];
    for (int axis = 0; axis < 6; axis++)
        r[axis] = mask >> axis & 1 ? rate : 0;
    rx(RigidBody_SetLinvel)(body, vec(r[0], r[1], r[2]), 1);
#if DIM == 2
    r2RigidBody_SetAngvel(body, (Real)r[2], 1);
#else
    r3RigidBody_SetAngvel(body, vec(r[3], r[4], r[5]), 1);
#endif
}

/* Steps until a coordinate has risen through `centre` three times, and returns the time between rises. */
static inline double period_of(Body body, uint32_t axis, double centre) {
    double rises[3];
    for (int step = 0, count = 0; count < 3; step++) {
        CHECK(step < 1000);
        double before = coordinate_of(body, axis) - centre;
        run(body.world, 1);
        double after = coordinate_of(body, axis) - centre;
        if (before < 0 && after >= 0)
            rises[count++] = (step + before / (before - after)) * DT;
    }
    return (rises[2] - rises[0]) / 2;
}

#endif
