/* What the tests of continuous collision detection share. */
#ifndef BULLETS_H
#define BULLETS_H

#include "stage.h"

/* Frictionless, and with this restitution whatever it hits. */
static inline ColliderDesc slick(ColliderDesc desc, double restitution) {
    desc.friction = 0;
    desc.frictionCombineRule = RX(COMBINE_MIN);
    desc.restitution = (Real)restitution;
    desc.restitutionCombineRule = RX(COMBINE_MAX);
    return desc;
}

static inline ColliderDesc pellet(double restitution) {
    return slick(rx(BallColliderDesc)((Real)0.05), restitution);
}

/* Square to X. Its faces are 0.01 from its centre, so a pellet touches it at 0.06. */
static inline ColliderDesc pane(void) {
    return rx(CuboidColliderDesc)(vec(0.01, 2, 2));
}

static inline Body launch(World *world, Vector place, Vector velocity, ColliderDesc collider) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = velocity;
    return add_body(world, desc, place, collider);
}

/* Along the X axis. */
static inline Body shoot(World *world, double x, double speed, ColliderDesc collider) {
    return launch(world, vec(x, 0, 0), vec(speed, 0, 0), collider);
}

static inline Body shoot_bullet(World *world, double x, double speed, ColliderDesc collider) {
    Body body = shoot(world, x, speed, collider);
    rx(RigidBody_SetCcdEnabled)(body, 1);
    return body;
}

#endif
