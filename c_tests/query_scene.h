/* What the two query test programs share. */
#ifndef QUERY_SCENE_H
#define QUERY_SCENE_H

#include "harness.h"

static inline Collider place(World *world, Rx(ColliderDesc) desc, Pose pose) {
    desc.position = pose;
    return rx(InsertColliderWithoutParent)(world, &desc);
}

static inline Collider place_ball(World *world, double x, double y) {
    return place(world, rx(BallColliderDesc)(1), at(x, y, 0));
}

/* A unit ball on a new body at (x, 0). */
static inline Collider ball_on_body(World *world, Rx(RigidBodyDesc) desc, double x, Body *body) {
    Rx(ColliderDesc) ball = rx(BallColliderDesc)(1);
    desc.position = at(x, 0, 0);
    *body = rx(InsertRigidBody)(world, &desc);
    return rx(InsertCollider)(*body, &ball);
}

/* A solid ray from the origin along +X. */
static inline Rx(RayToi) look_along_x(const World *world, const Rx(QueryOptions) * options) {
    return rx(CastRayToi)(world, options, vec(0, 0, 0), vec(1, 0, 0), INFINITY, 1);
}

/* A bit for the slot of each collider, none of which may be listed twice. */
static inline unsigned slots_of(const Collider *colliders, size_t count) {
    unsigned slots = 0;
    for (size_t i = 0; i < count; i++) {
        CHECK(!(slots >> colliders[i].index & 1));
        slots |= 1u << colliders[i].index;
    }
    return slots;
}

#endif
