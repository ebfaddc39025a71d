/* What the tests of the solver share: bodies of given masses, both kinds of joint, and seeded chance. */
#ifndef RIGS_H
#define RIGS_H

#include "jointed.h"

#define DEGREE (TURN / 360)

/* Steps in a second. */
enum { HZ = 60 };

#define CHECK_AT_MOST(actual, limit)                                                                         \
    do {                                                                                                     \
        double actual_ = (double)(actual), limit_ = (double)(limit);                                         \
        if (!(actual_ <= limit_))                                                                            \
            FAIL("%s is %.9g, over %.9g", #actual, actual_, limit_);                                         \
    } while (0)

static inline Vector scaled(Vector v, double factor) {
    return rx(VectorScale)(v, (Real)factor);
}

static inline double distance(Vector a, Vector b) {
    return rx(VectorLength)(rx(VectorSub)(a, b));
}

static inline double speed_of(Body body) {
    return rx(VectorLength)(velocity_of(body));
}

/* The length of a vector's horizontal part. */
static inline double level_length(Vector v) {
    v.y = 0;
    return rx(VectorLength)(v);
}

/* The body's own Y axis. */
static inline Vector up_of(Body body) {
    return rx(RotationTransformVector)(rx(RigidBody_Rotation)(body), vec(0, 1, 0));
}

/* Kinetic and potential, under the default gravity. */
static inline double energy_of(Body body) {
    double height = rx(RigidBody_CenterOfMass)(body).y;
    return rx(RigidBody_KineticEnergy)(body) + rx(RigidBody_Mass)(body) * GRAVITY * height;
}

/* By half extents. */
static inline ColliderDesc box(double x, double y, double z) {
    return rx(CuboidColliderDesc)(vec(x, y, z));
}

static inline ColliderDesc cube(double half) {
    return box(half, half, half);
}

static inline ColliderDesc ball(double radius) {
    return rx(BallColliderDesc)((Real)radius);
}

/* A cylinder along Y, or its outline in 2D. */
static inline ColliderDesc drum(double half_height, double radius) {
#if DIM == 2
    return box(radius, half_height, 0);
#else
    return r3CylinderColliderDesc((Real)half_height, (Real)radius);
#endif
}

static inline ColliderDesc weighing(ColliderDesc desc, double mass) {
    desc.massMode = RX(MASS_TOTAL);
    desc.mass = (Real)mass;
    return desc;
}

static inline ColliderDesc surfaced(ColliderDesc desc, double friction, double restitution) {
    desc.friction = (Real)friction;
    desc.restitution = (Real)restitution;
    return desc;
}

static inline ColliderDesc untouchable(ColliderDesc desc) {
    desc.collisionGroups.filter = 0;
    return desc;
}

/* A dynamic body that never sleeps, so that sleep cannot hide creep or jitter. */
static inline BodyDesc awake(Vector velocity) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = velocity;
    desc.canSleep = 0;
    return desc;
}

static inline Body add_awake(World *world, Vector place, ColliderDesc collider) {
    return add_body(world, awake(ZERO), place, collider);
}

static inline Body add_sleepy(World *world, Vector place, ColliderDesc collider) {
    return add_body(world, rx(DynamicRigidBodyDesc)(), place, collider);
}

static inline Body add_fixed(World *world, Vector place, ColliderDesc collider) {
    return add_body(world, rx(FixedRigidBodyDesc)(), place, collider);
}

/* Its top is at y = 0. */
static inline Body add_ground(World *world, double friction, double restitution) {
    return add_fixed(world, vec(0, -1, 0), surfaced(box(40, 1, 40), friction, restitution));
}

static inline World *world_with_ground(void) {
    World *world = rx(NewWorld)();
    add_ground(world, 0.5, 0);
    return world;
}

typedef enum Joining { IMPULSE, MULTIBODY, JOININGS } Joining;

/* With each anchor in its body's frame, and no contacts between the two. */
static inline JointDesc anchored(JointDesc desc, Vector on_first, Vector on_second) {
    desc.localFrame1.translation = on_first;
    desc.localFrame2.translation = on_second;
    desc.contactsEnabled = 0;
    return desc;
}

static inline JointDesc weld(Vector on_first, Vector on_second) {
    return anchored(rx(FixedJointDesc)(), on_first, on_second);
}

static inline void join_as(Joining joining, Body parent, Body child, JointDesc desc) {
    if (joining == MULTIBODY)
        rx(InsertMultibodyJoint)(parent, child, &desc);
    else
        join(parent, child, desc);
}

/* SplitMix64. C leaves the order of arguments open, so draw once in a statement. */
typedef struct Chance {
    uint64_t state;
} Chance;

static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

static inline Chance seeded(uint64_t seed) {
    return (Chance){scramble(seed + 1)};
}

static inline double between(Chance *chance, double low, double high) {
    chance->state += 0x9E3779B97F4A7C15u;
    return low + (high - low) * (double)(scramble(chance->state) >> 11) * 0x1p-53;
}

static inline Vector within(Chance *chance, double reach) {
    double x = between(chance, -reach, reach);
    double y = between(chance, -reach, reach);
    return vec(x, y, between(chance, -reach, reach));
}

#endif
