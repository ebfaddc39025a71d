/* Builds a scene in a world, and steps it. */
#ifndef RANDOM_SCENES_SIMULATION_H
#define RANDOM_SCENES_SIMULATION_H

#include "generate.h"

typedef struct Simulation {
    const Scene *scene;
    World *world;
    Events *events;
    Body bodies[MAX_BODIES];
    Rx(Coordinate) joints[MAX_JOINTS];
    /* Draws the lengths of the steps. */
    Random random;
    int steps;
    double dt, time;
} Simulation;

/* An empty world with the scene's settings. */
static inline Simulation new_simulation(const Scene *scene) {
    Simulation simulation = {.scene = scene,
                             .world = rx(NewWorld)(),
                             .events = rx(NewEventCollector)(),
                             .random = scene->random,
                             .dt = scene->dt};
    rx(SetGravity)(simulation.world, along(1, -scene->gravity));
    rx(SetLengthUnit)(simulation.world, (Real)scene->unit);
    return simulation;
}

static inline void free_simulation(Simulation *simulation) {
    rx(FreeWorld)(simulation->world);
    rx(FreeEventCollector)(simulation->events);
}

/* A collider's user data is its body's index, or MAX_BODIES plus its wall's. */
static inline ColliderDesc collider_desc_of(const Scene *scene, Part part, int owner) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = part.shape;
    desc.position = part.pose;
    desc.friction = (Real)scene->friction;
    desc.restitution = (Real)scene->restitution;
    desc.activeEvents = RX(COLLISION_EVENTS);
    desc.userData.low = (uint64_t)owner;
    return desc;
}

static inline int owner_of(Collider collider) {
    return (int)rx(Collider_UserData)(collider).low;
}

static inline Body insert_body(World *world, const Scene *scene, int index) {
    const SceneBody *body = &scene->bodies[index];
    Body handle = rx(InsertRigidBody)(world, &body->desc);
    const Form *form = &body->form;
    int count = form->part_count ? form->part_count : form->shape != NULL;
    for (int i = 0; i < count; i++) {
        Part part = form->part_count ? form->parts[i] : (Part){form->shape, at(0, 0, 0)};
        ColliderDesc desc = collider_desc_of(scene, part, index);
        desc.contactSkin = (Real)form->skin;
        desc.density = (Real)body->density;
        if (is_dynamic(body) && body->density == 0) {
            desc.massMode = RX(MASS_PROPERTIES);
            desc.massProperties = body->mass;
        }
        rx(InsertCollider)(handle, &desc);
    }
    return handle;
}

static inline void insert_scene(Simulation *simulation) {
    const Scene *scene = simulation->scene;
    for (int i = 0; i < scene->wall_count; i++) {
        ColliderDesc desc = collider_desc_of(scene, scene->walls[i].part, MAX_BODIES + i);
        desc.isSensor = scene->walls[i].is_sensor != 0;
        rx(InsertColliderWithoutParent)(simulation->world, &desc);
    }
    for (int i = 0; i < scene->body_count; i++)
        simulation->bodies[i] = insert_body(simulation->world, scene, i);
    for (int i = 0; i < scene->joint_count; i++) {
        const SceneJoint *joint = &scene->joints[i];
        Body body1 = simulation->bodies[joint->body1], body2 = simulation->bodies[joint->body2];
        if (joint->is_multibody)
            simulation->joints[i].multibodyJoint = rx(InsertMultibodyJoint)(body1, body2, &joint->desc);
        else
            simulation->joints[i].impulseJoint = rx(InsertImpulseJoint)(body1, body2, &joint->desc);
        if (scene->has_tendons) {
            Rx(TendonSpan) span = rx(StraightTendonSpan)(body1, ZERO, body2, ZERO);
            Rx(TendonDesc) desc = rx(DefaultTendonDesc)();
            desc.spans = &span, desc.spanCount = 1;
            desc.dynamics.limits.max =
                (Real)(1.1 * length(minus(start_of(scene, joint->body1), start_of(scene, joint->body2))));
            rx(InsertTendon)(simulation->world, &desc);
        }
    }
    if (scene->equip)
        scene->equip(simulation);
}

/* Aims each kinematic body at where it should be at the present time. */
static inline void steer(Simulation *simulation) {
    const Scene *scene = simulation->scene;
    double phase = (1 - rx(Cos)((Real)(scene->rate * simulation->time))) / 2;
    for (int i = 0; i < scene->body_count; i++) {
        Body body = simulation->bodies[i];
        Vector target = plus(start_of(scene, i), scaled(scene->bodies[i].stroke, phase));
        if (scene->bodies[i].desc.bodyType == RX(KINEMATIC_POSITION_BASED))
            rx(RigidBody_SetNextKinematicTranslation)(body, target);
        if (scene->bodies[i].desc.bodyType == RX(KINEMATIC_VELOCITY_BASED))
            rx(RigidBody_SetLinvel)(body, scaled(minus(target, place_of(body)), 1 / simulation->dt), 1);
    }
}

static inline void advance(Simulation *simulation) {
    Stepping stepping = simulation->scene->stepping;
    if (stepping == JITTERING_STEPS || (stepping == SWITCHING_STEPS && chance(&simulation->random, 0.05)))
        simulation->dt = random_dt(&simulation->random);
    simulation->time += simulation->dt;
    simulation->steps++;
    steer(simulation);
    rx(SetTimeStep)(simulation->world, (Real)simulation->dt);
    rx(EventCollector_Clear)(simulation->events);
    rx(Step)(simulation->world, NULL, simulation->events);
}

/* FNV-1a. */
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3u;
    return hash;
}

/* Of the scene's own bodies, whatever else is in the world. */
static inline uint64_t hash_of(const Simulation *simulation) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (int i = 0; i < simulation->scene->body_count; i++) {
        Body body = simulation->bodies[i];
        struct {
            Pose pose;
            Vector velocity;
            Angular spin;
            Real is_asleep;
        } state = {rx(RigidBody_Position)(body), velocity_of(body), rx(RigidBody_Angvel)(body),
                   (Real)rx(RigidBody_IsSleeping)(body)};
        hash = hash_bytes(hash, &state, sizeof state);
    }
    return hash;
}

#endif
