/* Small scenes for the tests of the C boundary. */
#ifndef BOUNDARY_H
#define BOUNDARY_H

#include "harness.h"

static inline Body new_body(World *world) {
    Rx(RigidBodyDesc) desc = rx(DynamicRigidBodyDesc)();
    return rx(InsertRigidBody)(world, &desc);
}

/* A ball at the origin that asks for every hook and for collision events. Any two of them touch. */
static inline Collider new_ball(World *world) {
    Rx(ColliderDesc) desc = rx(BallColliderDesc)(0.5);
    desc.activeHooks = RX(FILTER_CONTACT_PAIRS) | RX(MODIFY_SOLVER_CONTACTS);
    desc.activeEvents = RX(COLLISION_EVENTS);
    return rx(InsertCollider)(new_body(world), &desc);
}

static inline World *two_balls(void) {
    World *world = rx(NewWorld)();
    new_ball(world);
    rx(RigidBody_SetTranslation)(rx(Collider_Parent)(new_ball(world)), vec(0.9, 0, 0), 1);
    return world;
}

#endif
