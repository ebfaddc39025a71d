/* A scene as plain data, from which any number of equal worlds can be built. */
#ifndef RANDOM_SCENES_SCENE_H
#define RANDOM_SCENES_SCENE_H

#include "random.h"

typedef Rx(SharedShape) Shape;
typedef Rx(JointDesc) JointDesc;

enum { MAX_BODIES = 48, MAX_JOINTS = 96, MAX_PARTS = 3, MAX_WALLS = 8, NONE = -1 };

typedef struct Part {
    Shape *shape;
    Pose pose;
} Part;

/* The shape of a body. */
typedef struct Form {
    const char *name;
    /* All of it. A fixed anchor has none. */
    Shape *shape;
    /* If there are any, the body has a collider for each of these in place of one for `shape`. */
    Part parts[MAX_PARTS];
    int part_count;
    /* Of a ball about the origin that holds it, skin included. */
    double radius;
    double skin;
    int can_roll;
} Form;

typedef struct SceneBody {
    BodyDesc desc;
    Form form;
    Rx(MassProperties) mass;
    /* Zero if the form has no volume. */
    double density;
    /* A kinematic body starts from rest, and goes this far and back at `Scene.rate`. */
    Vector stroke;
} SceneBody;

typedef struct SceneJoint {
    const char *name;
    int body1, body2, is_multibody;
    JointDesc desc;
} SceneJoint;

/* A collider without a body. */
typedef struct Wall {
    Part part;
    int is_sensor;
} Wall;

typedef enum Stepping { FIXED_STEPS, JITTERING_STEPS, SWITCHING_STEPS } Stepping;

struct Simulation;

typedef struct Scene {
    unsigned seed;
    Random random;
    const char *family, *container;

    /* A typical body's width, and the world's length unit. */
    double size, unit;
    /* The pace of its motions, in radians a second. */
    double rate;
    /* Masses spread over this factor. At 1, all bodies have one density. */
    double mass_ratio;
    double gravity, friction, restitution, damping;
    Stepping stepping;
    double dt, duration;

    SceneBody bodies[MAX_BODIES];
    SceneJoint joints[MAX_JOINTS];
    Wall walls[MAX_WALLS];
    int body_count, joint_count, wall_count;

    /* The inside of the container, if there is one. */
    int is_enclosed;
    Vector low, high;
    /* What a family asks of the container: a level floor at y = 0, and more room to the sides. */
    int stands_on_floor;
    /* Or that it be a mesh with dents. */
    int needs_dents;
    double clearance;

    /* Whether a motor or a kinematic body does work. */
    int has_source;
    /* Whether a slack tendon runs beside each joint, which makes mechanisms of the jointed bodies. */
    int has_tendons;
    /* If set, it adds to the scene once that is in a world. */
    void (*equip)(struct Simulation *simulation);
} Scene;

static inline int is_dynamic(const SceneBody *body) {
    return body->desc.bodyType == RX(DYNAMIC);
}

static inline Vector start_of(const Scene *scene, int body) {
    return scene->bodies[body].desc.position.translation;
}

static inline int has_multibody(const Scene *scene) {
    for (int i = 0; i < scene->joint_count; i++)
        if (scene->joints[i].is_multibody)
            return 1;
    return 0;
}

static inline void free_form(Form *form) {
    if (form->shape)
        rx(FreeSharedShape)(form->shape);
    for (int i = 0; i < form->part_count; i++)
        rx(FreeSharedShape)(form->parts[i].shape);
}

static inline void free_scene(Scene *scene) {
    for (int i = 0; i < scene->body_count; i++)
        free_form(&scene->bodies[i].form);
    for (int i = 0; i < scene->wall_count; i++)
        rx(FreeSharedShape)(scene->walls[i].part.shape);
    free(scene);
}

#endif
