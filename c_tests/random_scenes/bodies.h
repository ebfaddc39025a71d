/* Adds bodies to a scene, clear of each other, and sets them moving. */
#ifndef RANDOM_SCENES_BODIES_H
#define RANDOM_SCENES_BODIES_H

#include "forms.h"

static inline int append_body(Scene *scene, BodyDesc desc, Pose pose, Form form) {
    CHECK(scene->body_count < MAX_BODIES);
    desc.position = pose;
    scene->bodies[scene->body_count] = (SceneBody){.desc = desc, .form = form};
    return scene->body_count++;
}

static inline void choose_mass(Scene *scene, SceneBody *body) {
    /* A form without volume gets the mass and inertia of a ball. */
    int has_volume = rx(SharedShape_MassProperties)(body->form.shape, 1).mass > 0;
    Shape *ball = rx(BallSharedShape)((Real)(0.7 * body->form.radius));
    const Shape *solid = has_volume ? body->form.shape : ball;
    double density = 500;
    if (scene->mass_ratio > 1) {
        double volume = scene->size * scene->size * (DIM == 3 ? scene->size : 1) / 4;
        double mass =
            density * volume * log_uniform(&scene->random, 1, scene->mass_ratio) / sqrt(scene->mass_ratio);
        density = mass / rx(SharedShape_MassProperties)(solid, 1).mass;
    }
    body->mass = rx(SharedShape_MassProperties)(solid, (Real)density);
    body->density = has_volume ? density : 0;
    rx(FreeSharedShape)(ball);
}

static inline int append_dynamic(Scene *scene, Pose pose, Form form) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linearDamping = desc.angularDamping = (Real)scene->damping;
    desc.gyroscopicForcesEnabled = 1;
    /* Sleep, the cap on spin and a sweep's stop would each take momentum away. */
    desc.canSleep = scene->gravity > 0;
    desc.allowFastRotation = scene->gravity == 0;
    desc.ccdEnabled = scene->gravity > 0 && chance(&scene->random, 0.03);
    int index = append_body(scene, desc, pose, form);
    choose_mass(scene, &scene->bodies[index]);
    return index;
}

/* A fixed body without a collider. */
static inline int append_anchor(Scene *scene, Vector place) {
    Form form = {.name = "anchor", .radius = 0.1 * scene->size};
    return append_body(scene, rx(FixedRigidBodyDesc)(), rx(TranslationPose)(place), form);
}

static inline int append_kinematic(Scene *scene, Vector place, Form form, Vector stroke) {
    BodyDesc desc = chance(&scene->random, 0.5) ? rx(KinematicPositionBasedRigidBodyDesc)()
                                                : rx(KinematicVelocityBasedRigidBodyDesc)();
    int index = append_body(scene, desc, rx(TranslationPose)(place), form);
    scene->bodies[index].stroke = stroke;
    scene->has_source = 1;
    return index;
}

static inline int is_vacant(const Scene *scene, Vector place, double radius) {
    for (int i = 0; i < scene->body_count; i++)
        if (length(minus(place, start_of(scene, i))) < radius + scene->bodies[i].form.radius)
            return 0;
    return 1;
}

/* A vacant place as near to `centre` as a few tries find. */
static inline Vector vacancy_near(Scene *scene, Vector centre, double radius) {
    for (double distance = 0;; distance += 0.05 * scene->size) {
        Vector place = plus(centre, scaled(random_direction(&scene->random), distance));
        if (is_vacant(scene, place, 1.05 * radius))
            return place;
    }
}

static inline double random_radius(Scene *scene) {
    return scene->size * log_uniform(&scene->random, 0.35, 0.9);
}

/* A body of random form and rotation. */
static inline int append_near(Scene *scene, Vector centre, double radius, int may_roll) {
    Form form = random_form(&scene->random, radius, may_roll);
    Vector place = vacancy_near(scene, centre, radius);
    return append_dynamic(scene, rx(Pose)(place, random_rotation(&scene->random)), form);
}

/* Throws the bodies from `first` on as one rigid piece, which strains no joint, roughly towards the origin.
 */
static inline void throw_from(Scene *scene, int first) {
    Vector centre = start_of(scene, first);
    Vector velocity = scaled(random_vector(&scene->random, -1, 1), scene->rate * scene->size);
    velocity = plus(velocity, scaled(centre, -scene->rate * scene->size / (length(centre) + scene->size)));
    Angular spin = random_spin(&scene->random, scene->rate / sqrt(scene->body_count - first));
    for (int i = first; i < scene->body_count; i++) {
        SceneBody *body = &scene->bodies[i];
        Vector offset = minus(rx(PoseTransformPoint)(body->desc.position, body->mass.local_com), centre);
        body->desc.linvel = plus(velocity, swirl(spin, offset));
        body->desc.angvel = spin;
    }
}

static inline void append_loose(Scene *scene, int count, int may_roll) {
    for (int i = 0; i < count; i++)
        throw_from(scene, append_near(scene, ZERO, random_radius(scene), may_roll));
}

#endif
