/* A world under seeded random edits, and a record of what was done to it. */
#ifndef MODEL_WORLD_H
#define MODEL_WORLD_H

#include "selecting.h"

enum { SLOTS = 120, BODY_SLOTS = 60, NO_PARENT = -1, MAX_POINTS = 8 };
enum { BALL, CUBOID, ROUND_CUBOID, CAPSULE, TRIANGLE, HULL, POLYLINE, COMPOUND, HALF_SPACE };

/* Things are placed up to this far from the origin along each axis. */
#define ROOM (DIM == 2 ? 12.0 : 6.0)

static uint64_t random_state;

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint32_t below(uint32_t bound) {
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((z ^ z >> 31) % bound);
}

static inline Rx(Bool) one_in(uint32_t count) {
    return below(count) == 0;
}

static inline Real between(double min, double max) {
    return (Real)(min + (max - min) * below(1 << 24) / (1 << 24));
}

static inline Vector random_vector(double min, double max) {
    Real x = between(min, max), y = between(min, max), z = between(min, max);
    return vec(x, y, z);
}

static inline Pose random_pose(double reach) {
    Pose pose = rx(TranslationPose)(random_vector(-reach, reach));
    Real angle = one_in(4) ? 0 : between(-3, 3);
#ifdef RAPIER_DIM2
    pose.rotation = r2Rotation(angle);
#else
    pose.rotation = r3RotationFromAxisAngle(r3VectorNormalize(random_vector(-1, 1)), angle);
#endif
    return pose;
}

/* Of four bits that are spread over the word, each with a chance of one in `odds`. */
static inline uint64_t random_tags(uint32_t odds) {
    uint64_t tags = 0;
    for (int bit = 0; bit < 64; bit += 21)
        tags |= (uint64_t)one_in(odds) << bit;
    return tags;
}

static inline Rx(InteractionGroups) random_groups(void) {
    uint32_t memberships = below(8), filter = below(8);
    return groups(memberships, filter, one_in(2) ? RX(GROUPS_AND) : RX(GROUPS_OR));
}

/* A shape, and the points and radius that give its convex hull. A half-space has no points. */
typedef struct Figure {
    Shape *shape;
    Vector points[MAX_POINTS];
    size_t count;
    Real radius;
} Figure;

static inline Figure box_figure(Vector mins, Vector maxs) {
    Figure box = {.count = 1 << DIM};
    for (size_t i = 0; i < box.count; i++) {
        box.points[i] = mins;
        for (int axis = 0; axis < DIM; axis++)
            if (i >> axis & 1)
                ((Real *)&box.points[i])[axis] = ((Real *)&maxs)[axis];
    }
    return box;
}

static inline Figure random_figure(uint32_t kind) {
    static const size_t COUNTS[] = {1, 0, 0, 2, 3, 7, 4, 3, 0};
    Figure figure = {.count = COUNTS[kind]};
    Vector *points = figure.points, half = random_vector(0.1, 1.5);
    for (size_t i = 0; i < figure.count && kind != BALL; i++)
        points[i] = random_vector(-2, 2);
    if (kind == CUBOID || kind == ROUND_CUBOID)
        figure = box_figure(rx(VectorScale)(half, -1), half);
    if (kind == BALL || kind == ROUND_CUBOID || kind == CAPSULE || kind == COMPOUND)
        figure.radius = between(0.1, 1);

    Rx(VectorView) view = {points, figure.count};
    if (kind == BALL) {
        figure.shape = rx(BallSharedShape)(figure.radius);
    } else if (kind == CUBOID) {
        figure.shape = rx(CuboidSharedShape)(half);
    } else if (kind == ROUND_CUBOID) {
        figure.shape = rx(RoundCuboidSharedShape)(half, figure.radius);
    } else if (kind == CAPSULE) {
        figure.shape = rx(CapsuleSharedShape)(points[0], points[1], figure.radius);
    } else if (kind == TRIANGLE) {
        figure.shape = rx(TriangleSharedShape)(points[0], points[1], points[2]);
    } else if (kind == HULL) {
        figure.shape = rx(ConvexHullSharedShape)(view);
    } else if (kind == POLYLINE) {
        figure.shape = rx(PolylineSharedShape)(view, (Rx(EdgeView)){NULL, 0});
    } else if (kind == COMPOUND) {
        Rx(CompoundShapeDesc) balls[3];
        for (size_t i = 0; i < COUNT(balls); i++) {
            balls[i].pose = rx(TranslationPose)(points[i]);
            balls[i].shape = rx(BallColliderDesc)(figure.radius).shape;
        }
        figure.shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){balls, COUNT(balls)});
    } else {
        figure.shape = rx(HalfspaceSharedShape)(random_vector(0.2, 1));
    }
    return figure;
}

typedef struct ModelBody {
    Body handle;
    Rx(Bool) alive, enabled;
    uint32_t type;
    uint64_t tags, user_data;
} ModelBody;

typedef struct ModelCollider {
    Collider handle;
    Rx(Bool) alive, enabled, sensor;
    int parent;
    uint64_t tags, user_data;
    Rx(InteractionGroups) groups;
    const Figure *figure;
} ModelCollider;

/* Objects are listed by the index of their handle. */
typedef struct Model {
    World *world;
    ModelBody bodies[BODY_SLOTS];
    ModelCollider colliders[SLOTS];
    /* Only the last is a half-space. */
    Figure figures[4 * HALF_SPACE + 1];
} Model;

static inline const Figure *any_figure(const Model *model) {
    size_t bounded = COUNT(model->figures) - 1;
    return &model->figures[one_in(80) ? bounded : below((uint32_t)bounded)];
}

static inline void insert_body(Model *model) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.bodyType = below(4);
    desc.position = random_pose(ROOM);
    Body body = rx(InsertRigidBody)(model->world, &desc);
    CHECK(body.index < BODY_SLOTS);
    model->bodies[body.index] = (ModelBody){body, 1, 1, desc.bodyType, 0, 0};
}

static inline void insert_collider(Model *model) {
    int parent = (int)below(BODY_SLOTS);
    if (!model->bodies[parent].alive || one_in(8))
        parent = NO_PARENT;
    const Figure *figure = any_figure(model);
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = figure->shape;
    desc.position = random_pose(parent == NO_PARENT ? ROOM : 1);
    desc.enabled = !one_in(8);
    desc.isSensor = one_in(4);
    desc.collisionGroups = random_groups();
    /* Contact forces would throw the crowd out of the room. */
    desc.solverGroups = groups(0, 0, RX(GROUPS_AND));
    desc.userData.low = below(10);
    Collider handle = parent == NO_PARENT ? rx(InsertColliderWithoutParent)(model->world, &desc)
                                          : rx(InsertCollider)(model->bodies[parent].handle, &desc);
    CHECK(handle.index < SLOTS);
    model->colliders[handle.index] = (ModelCollider){
        handle, 1, desc.enabled, desc.isSensor, parent, 0, desc.userData.low, desc.collisionGroups, figure};
}

static inline void remove_body(Model *model, ModelBody *body, Rx(Bool) with_colliders) {
    rx(RemoveRigidBody)(body->handle, with_colliders);
    body->alive = 0;
    for (ModelCollider *collider = model->colliders; collider < model->colliders + SLOTS; collider++) {
        if (collider->parent == (int)body->handle.index) {
            collider->parent = NO_PARENT;
            collider->alive &= !with_colliders;
        }
    }
}

static inline void edit_body(Model *model, ModelBody *body) {
    Body handle = body->handle;
    uint32_t edit = below(12);
    Rx(Bool) wake = one_in(2);
    if (edit < 3)
        rx(RigidBody_SetTags)(handle, body->tags = random_tags(4));
    else if (edit < 5)
        rx(RigidBody_SetPosition)(handle, random_pose(ROOM), wake);
    else if (edit == 5)
        rx(RigidBody_SetLinvel)(handle, random_vector(-6, 6), 1);
    else if (edit == 6)
        rx(RigidBody_SetAngvel)(handle, about_z(between(-6, 6)), 1);
    else if (edit == 7)
        rx(RigidBody_SetEnabled)(handle, body->enabled = !one_in(5));
    else if (edit == 8)
        rx(RigidBody_SetUserData)(handle, (Rx(UserData)){body->user_data = below(10), 1});
    else if (edit == 9)
        rx(RigidBody_SetBodyType)(handle, body->type = below(4), wake);
    else if (edit == 10)
        rx(RigidBody_Sleep)(handle);
    else if (one_in(3))
        remove_body(model, body, !one_in(3));
}

static inline void edit_collider(Model *model, ModelCollider *collider) {
    Collider handle = collider->handle;
    uint32_t edit = below(10);
    if (edit < 3) {
        rx(Collider_SetTags)(handle, collider->tags = random_tags(2));
    } else if (edit == 3 && collider->parent == NO_PARENT) {
        rx(Collider_SetPosition)(handle, random_pose(ROOM));
    } else if (edit == 3) {
        rx(Collider_SetPositionWrtParent)(handle, random_pose(2));
    } else if (edit == 4) {
        rx(Collider_SetShape)(handle, (collider->figure = any_figure(model))->shape);
    } else if (edit == 5) {
        rx(Collider_SetEnabled)(handle, collider->enabled = !one_in(5));
    } else if (edit == 6) {
        rx(Collider_SetSensor)(handle, collider->sensor = one_in(4));
    } else if (edit == 7) {
        rx(Collider_SetCollisionGroups)(handle, collider->groups = random_groups());
    } else if (edit == 8) {
        rx(Collider_SetUserData)(handle, (Rx(UserData)){collider->user_data = below(10), 1});
    } else if (one_in(2)) {
        rx(RemoveCollider)(handle, 1);
        collider->alive = 0;
    }
}

/* Picks a slot, and edits its object or else makes a new one. */
static inline void edit_at_random(Model *model) {
    ModelBody *body = &model->bodies[below(BODY_SLOTS)];
    ModelCollider *collider = &model->colliders[below(SLOTS)];
    if (one_in(3))
        body->alive ? edit_body(model, body) : insert_body(model);
    else
        collider->alive ? edit_collider(model, collider) : insert_collider(model);
}

static inline void start_model(Model *model, uint64_t seed) {
    random_state = seed;
    memset(model, 0, sizeof *model);
    model->world = weightless_world();
    for (uint32_t i = 0; i < COUNT(model->figures); i++)
        model->figures[i] = random_figure(i / 4);
    for (int edit = 0; edit < 1000; edit++)
        edit_at_random(model);
}

static inline void free_model(Model *model) {
    rx(FreeWorld)(model->world);
    for (size_t i = 0; i < COUNT(model->figures); i++)
        rx(FreeSharedShape)(model->figures[i].shape);
}

#endif
