/* Multibodies of rods, for the tests of their kinematics and their dynamics. */
#ifndef LINKAGE_H
#define LINKAGE_H

#include "stage.h"

#define PI 3.14159265358979323846
#define DOF (DIM == 2 ? 3 : 6)
#define HINGE_AXIS RX(AXIS_ANG_X)

typedef Rx(MultibodyJointHandle) Link;
typedef Rx(JointDesc) JointDesc;

static inline Link link_of(Body child) {
    Link link = {child.world, child.index, child.generation};
    return link;
}

static inline Body add_base(World *world, double x, double y) {
    BodyDesc desc = rx(FixedRigidBodyDesc)();
    desc.position = at(x, y, 0);
    return rx(InsertRigidBody)(world, &desc);
}

/* It is 1 long along X and 0.1 thick, never sleeps, and touches no other rod. */
static inline Body add_rod(World *world, double x, double y, double mass) {
    ColliderDesc rod = rx(CuboidColliderDesc)(vec(0.5, 0.05, 0.05));
    rod.density = (Real)(mass * (DIM == 2 ? 10 : 100));
    rod.collisionGroups = groups(2, 1, 0);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    return add_body(world, desc, vec(x, y, 0), rod);
}

/* About its centre and Z, for a mass of 1. */
#define ROD_INERTIA (1.01 / 12)

static inline JointDesc anchored(JointDesc joint, Vector anchor1, Vector anchor2) {
    joint.localFrame1.translation = anchor1;
    joint.localFrame2.translation = anchor2;
    joint.contactsEnabled = 0;
    return joint;
}

/* About Z, at these places on each body's X axis. */
static inline JointDesc hinge(double x1, double x2) {
#ifdef RAPIER_DIM2
    return anchored(r2RevoluteJointDesc(), vec(x1, 0, 0), vec(x2, 0, 0));
#else
    return anchored(r3RevoluteJointDesc(vec(0, 0, 1)), vec(x1, 0, 0), vec(x2, 0, 0));
#endif
}

static inline Link hang(Body parent, Body child, JointDesc joint) {
    return rx(InsertMultibodyJoint)(parent, child, &joint);
}

/* Rods end to end along X from the base. Returns the last joint. */
static inline Link add_arm(Body base, Body *rods, int count, double mass) {
    Vector start = place_of(base);
    for (int i = 0; i < count; i++) {
        rods[i] = add_rod(base.world, start.x + i + 0.5, start.y, mass);
        hang(i ? rods[i - 1] : base, rods[i], hinge(i ? 0.5 : 0, -0.5));
    }
    return link_of(rods[count - 1]);
}

/* An arm at the origin after a first step, which takes the base's degrees of freedom away. */
static inline Link weightless_arm(Body *rods, int count, double mass) {
    Link tip = add_arm(add_base(weightless_world(), 0, 0), rods, count, mass);
    run(tip.world, 1);
    return tip;
}

static inline Vector point_of(Body body, double x) {
    return rx(PoseTransformPoint)(rx(RigidBody_Position)(body), vec(x, 0, 0));
}

static inline double angle_of(Body body) {
    return angle_z(rx(RigidBody_Rotation)(body));
}

static inline double energy_of(const Body *rods, int count) {
    double energy = 0;
    for (int i = 0; i < count; i++)
        energy += rx(RigidBody_KineticEnergy)(rods[i]) +
                  rx(RigidBody_Mass)(rods[i]) * GRAVITY * place_of(rods[i]).y;
    return energy;
}

#endif
