/* The scenes that the simulation tests share. Their workhorse is the unit cube of density 1, which has a
 * mass of 1 and an inertia of 1/6 about Z in both dimensions. */
#ifndef STAGE_H
#define STAGE_H

#include "harness.h"

#define GRAVITY 9.81
#define DT (1.0 / 60)
#define ZERO vec(0, 0, 0)
/* The default overlap that the solver may leave. */
#define SLOP 0.005

typedef Rx(RigidBodyDesc) BodyDesc;
typedef Rx(ColliderDesc) ColliderDesc;
typedef Rx(PhysicsHooks) Hooks;
typedef Rx(ReadContext) Read;
typedef Rx(ContactModificationContext) Context;
typedef Rx(EventCollector) Events;

/* For structs without padding. */
#define CHECK_SAME_BITS(type, a, b)                                                                          \
    do {                                                                                                     \
        type a_ = (a), b_ = (b);                                                                             \
        if (memcmp(&a_, &b_, sizeof(type)) != 0)                                                             \
            FAIL("%s differs from %s", #a, #b);                                                              \
    } while (0)

static inline World *weightless_world(void) {
    World *world = rx(NewWorld)();
    rx(SetGravity)(world, ZERO);
    return world;
}

static inline ColliderDesc unit_cube(void) {
    return rx(CuboidColliderDesc)(vec(0.5, 0.5, 0.5));
}

static inline Body add_body(World *world, BodyDesc desc, Vector place, ColliderDesc collider) {
    desc.position.translation = place;
    Body body = rx(InsertRigidBody)(world, &desc);
    rx(InsertCollider)(body, &collider);
    return body;
}

static inline Body add_dynamic(World *world, double x, double y, ColliderDesc collider) {
    return add_body(world, rx(DynamicRigidBodyDesc)(), vec(x, y, 0), collider);
}

static inline Body add_cube(World *world, double x, double y) {
    return add_dynamic(world, x, y, unit_cube());
}

static inline Collider add_parentless(World *world, double x, double y, ColliderDesc desc) {
    desc.position.translation = vec(x, y, 0);
    return rx(InsertColliderWithoutParent)(world, &desc);
}

/* Its top is at y = 0. */
static inline Collider add_floor(World *world) {
    return add_parentless(world, 0, -0.5, rx(CuboidColliderDesc)(vec(50, 0.5, 50)));
}

static inline Collider collider_of(Body body) {
    Collider collider;
    rx(RigidBody_Colliders)(body, &collider, 1);
    return collider;
}

/* A unit cube on a floor. The floor is collider 1 of their pair. */
typedef struct Resting {
    World *world;
    Collider floor;
    Body body;
    Collider cube;
} Resting;

static inline Resting cube_on_floor(void) {
    Resting scene;
    scene.world = rx(NewWorld)();
    scene.floor = add_floor(scene.world);
    scene.body = add_cube(scene.world, 0, 0.5);
    scene.cube = collider_of(scene.body);
    return scene;
}

static inline void run_with(World *world, int steps, const Hooks *hooks, Events *events) {
    for (int step = 0; step < steps; step++)
        rx(Step)(world, hooks, events);
}

static inline void run(World *world, int steps) {
    run_with(world, steps, NULL, NULL);
}

/* Returns the number of steps that it took. */
static inline int run_until_asleep(Body body, const Hooks *hooks, Events *events) {
    int steps = 0;
    for (; !rx(RigidBody_IsSleeping)(body); steps++) {
        CHECK(steps < 600);
        rx(Step)(body.world, hooks, events);
    }
    return steps;
}

static inline Vector place_of(Body body) {
    return rx(RigidBody_Translation)(body);
}

static inline Vector velocity_of(Body body) {
    return rx(RigidBody_Linvel)(body);
}

static inline double spin_of(Body body) {
    return z_part(rx(RigidBody_Angvel)(body));
}

static inline double angle_z(Rx(Rotation) rotation) {
    Vector x = rx(RotationTransformVector)(rotation, vec(1, 0, 0));
    return atan2(x.y, x.x);
}

static inline Rx(InteractionGroups) groups(uint32_t memberships, uint32_t filter, uint32_t mode) {
    Rx(InteractionGroups) value = {memberships, filter, mode};
    return value;
}

static inline int in_contact(Collider a, Collider b) {
    Rx(OptionalContactPair) pair = rx(TryContactPair)(a, b);
    return pair.found && pair.pair.has_any_active_contact;
}

#endif
