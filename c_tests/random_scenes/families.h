/* The kinds of scene. To add one, write a function that fills a scene with bodies and joints, and list it at
 * the end of FAMILIES. */
#ifndef RANDOM_SCENES_FAMILIES_H
#define RANDOM_SCENES_FAMILIES_H

#include "joints.h"

static inline void pile(Scene *scene) {
    append_loose(scene, between(&scene->random, 3, 20), 1);
}

static inline void blocks(Scene *scene) {
    append_loose(scene, between(&scene->random, 3, 16), 0);
}

static inline void stack(Scene *scene) {
    Random *random = &scene->random;
    double top = 0;
    for (int count = between(random, 3, 7); count > 0; count--) {
        double width = scene->size * uniform(random, 0.45, 0.6),
               height = scene->size * uniform(random, 0.25, 0.5);
        double shift = scene->size * uniform(random, -0.04, 0.04);
        append_dynamic(scene, at(shift, top + height, 0), cuboid_of(vec(width, height, width)));
        top += 2 * height;
    }
    scene->stands_on_floor = 1;
}

typedef enum Topology { BRANCHING, STAR, LINE } Topology;

/* Grows a tree on the last body. Half of the trees have one kind of joint throughout. */
static inline void grow_tree(Scene *scene, int count, Topology topology, int is_multibody) {
    Random *random = &scene->random;
    int root = scene->body_count - 1, is_mixed = chance(random, 0.5);
    JointKind kind = random_joint_kind(scene, is_multibody);
    Vector heading = random_direction(random);
    for (int i = 0; i < count; i++) {
        int parent = topology == STAR ? root : topology == LINE ? root + i : between(random, root, root + i);
        double radius = random_radius(scene), reach = 1.06 * radius + scene->bodies[parent].form.radius;
        Vector place = plus(start_of(scene, parent), scaled(heading, topology == LINE ? reach : 0));
        int child = append_near(scene, place, radius, 1);
        SceneJoint *joint =
            join(scene, parent, child, is_mixed ? random_joint_kind(scene, is_multibody) : kind);
        joint->is_multibody = is_multibody;
        if (chance(random, 0.1))
            motorise(scene, joint, BRAKE);
    }
}

/* A tree that hangs from an anchor or is thrown. Returns its root. */
static inline int append_tree(Scene *scene, int count, Topology topology, int is_multibody) {
    int hangs = scene->gravity > 0 && topology != STAR && chance(&scene->random, 0.5);
    int root = hangs ? append_anchor(scene, ZERO) : append_near(scene, ZERO, random_radius(scene), 1);
    grow_tree(scene, count, topology, is_multibody);
    if (!hangs)
        throw_from(scene, root);
    return root;
}

static inline void append_bystanders(Scene *scene) {
    append_loose(scene, between(&scene->random, 0, 3), 1);
}

static inline void tree(Scene *scene) {
    append_tree(scene, between(&scene->random, 2, 12), BRANCHING, 0);
    append_bystanders(scene);
}

static inline void hub(Scene *scene) {
    append_tree(scene, between(&scene->random, 3, 8), STAR, 0);
    append_bystanders(scene);
}

static inline void chain(Scene *scene) {
    append_tree(scene, between(&scene->random, 3, 16), LINE, 0);
    append_bystanders(scene);
}

static inline void multibody(Scene *scene) {
    Topology topology = (Topology)between(&scene->random, BRANCHING, LINE);
    append_tree(scene, between(&scene->random, 2, 8), topology, 1);
    append_bystanders(scene);
}

static inline int are_joined(const Scene *scene, int a, int b) {
    for (int i = 0; i < scene->joint_count; i++) {
        const SceneJoint *joint = &scene->joints[i];
        if ((joint->body1 == a && joint->body2 == b) || (joint->body1 == b && joint->body2 == a))
            return 1;
    }
    return 0;
}

/* A tree, some of whose bodies are also joined to their nearest neighbours. */
static inline void loops(Scene *scene) {
    Random *random = &scene->random;
    int is_multibody = chance(random, 0.25);
    append_tree(scene, between(random, 3, 10), BRANCHING, is_multibody);
    for (int count = between(random, 1, 3); count > 0; count--) {
        int body = between(random, 1, scene->body_count - 1), nearest = NONE;
        double least = INFINITY;
        for (int other = 0; other < scene->body_count; other++) {
            double distance = length(minus(start_of(scene, other), start_of(scene, body)));
            if (other != body && distance < least && !are_joined(scene, other, body))
                nearest = other, least = distance;
        }
        if (nearest != NONE)
            join(scene, nearest, body, random_joint_kind(scene, 0));
    }
    append_bystanders(scene);
}

/* A grid, level in 3D and upright in 2D, which under gravity hangs by its corners. */
static inline void net(Scene *scene) {
    Random *random = &scene->random;
    int columns = between(random, 3, 6), rows = between(random, 3, 5);
    JointKind kind = chance(random, 0.35) ? ROPE : BALL_JOINT;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        Vector place =
            plus(along(0, (column - columns / 2) * scene->size), along(DIM - 1, -row * scene->size));
        int is_corner = (column == 0 || column == columns - 1) && (row == 0 || (DIM == 3 && row == rows - 1));
        if (is_corner && scene->gravity > 0)
            append_anchor(scene, place);
        else
            append_dynamic(scene, rx(TranslationPose)(place), ball_form(random, 0.35 * scene->size));
        int neighbours[] = {column > 0 ? i - 1 : NONE, row > 0 ? i - columns : NONE};
        for (size_t side = 0; side < COUNT(neighbours); side++)
            if (neighbours[side] != NONE)
                join(scene, neighbours[side], i, kind);
    }
    if (scene->gravity == 0)
        throw_from(scene, 0);
    for (int count = between(random, 0, 2); count > 0; count--)
        append_near(scene, along(1, 2 * scene->size), random_radius(scene), 1);
}

/* Ropes in a row, or several to one load. */
static inline void ropes(Scene *scene) {
    Random *random = &scene->random;
    int root =
        scene->gravity > 0 ? append_anchor(scene, ZERO) : append_near(scene, ZERO, random_radius(scene), 1);
    Vector step = scaled(random_direction(random), 2 * scene->size);
    for (int count = between(random, 2, 10); count > 0; count--) {
        int last = scene->body_count - 1;
        tether(scene, last, append_near(scene, plus(start_of(scene, last), step), random_radius(scene), 1),
               ROPE);
    }
    int load = scene->body_count - 1;
    if (scene->gravity == 0)
        throw_from(scene, root);
    else
        for (int count = between(random, -2, 3); count > 0; count--) {
            Vector place = plus(start_of(scene, load), scaled(random_direction(random), 3 * scene->size));
            tether(scene, append_anchor(scene, vacancy_near(scene, place, scene->size)), load, ROPE);
        }
}

static inline void append_ragdoll(Scene *scene, int is_multibody) {
    /* Each bone is a capsule from its joint outwards. Lengths are in units of the scene's size. */
    static const struct {
        int parent;
        JointKind kind;
        double x, y, quarter_turns, length, girth;
    } bones[] = {
        {NONE, WELD, 0, 0, 1, 0.7, 0.3},        {0, BALL_JOINT, 0, 0.7, 1, 0.9, 0.32},
        {1, BALL_JOINT, 0, 1.6, 1, 0.6, 0.25},  {1, BALL_JOINT, 0.35, 1.3, 0, 0.8, 0.13},
        {3, HINGE, 1.15, 1.3, 0, 0.8, 0.11},    {1, BALL_JOINT, -0.35, 1.3, 2, 0.8, 0.13},
        {5, HINGE, -1.15, 1.3, 2, 0.8, 0.11},   {0, BALL_JOINT, 0.22, 0, -1, 1.1, 0.18},
        {7, HINGE, 0.22, -1.1, -1, 1.1, 0.14},  {0, BALL_JOINT, -0.22, 0, -1, 1.1, 0.18},
        {9, HINGE, -0.22, -1.1, -1, 1.1, 0.14},
    };
    double size = scene->size;
    int first = scene->body_count;
    Vector place = vacancy_near(scene, ZERO, 2.5 * size);
    Pose whole = rx(Pose)(place, random_rotation(&scene->random));
    for (size_t i = 0; i < COUNT(bones); i++) {
        Pose frame = composed(whole, rx(Pose)(vec(bones[i].x * size, bones[i].y * size, 0),
                                              rotation_z(bones[i].quarter_turns * RX(PI) / 2)));
        double reach = bones[i].length * size / 2;
        int body = append_dynamic(scene, composed(frame, at(reach, 0, 0)),
                                  capsule_of(0.97 * reach, bones[i].girth * size));
        if (bones[i].parent == NONE)
            continue;
        /* A hinge turns across its bone. */
        if (bones[i].kind == HINGE)
            frame.rotation = rx(RotationMul)(frame.rotation, rotation_z(RX(PI) / 2));
        SceneJoint *joint = join_at(scene, first + bones[i].parent, body, bones[i].kind, frame, 1);
        joint->desc.contactsEnabled = 0;
        joint->is_multibody = is_multibody;
    }
    throw_from(scene, first);
}

static inline void ragdolls(Scene *scene) {
    for (int count = chance(&scene->random, 0.7) ? 1 : between(&scene->random, 2, 3); count > 0; count--)
        append_ragdoll(scene, chance(&scene->random, 0.15));
    append_bystanders(scene);
}

static inline void motors(Scene *scene) {
    Random *random = &scene->random;
    Topology topology = (Topology)between(random, BRANCHING, LINE);
    int is_multibody = chance(random, 0.35);
    append_tree(scene, between(random, 2, 7), topology, is_multibody);
    for (int i = 0; i < scene->joint_count; i++)
        if (!scene->joints[i].desc.motorAxes)
            motorise(scene, &scene->joints[i], chance(random, 0.5) ? DRIVE : SERVO);
    append_bystanders(scene);
}

/* A paddle that reaches through the floor, so that nothing gets under it. The walls are far enough for all
 * the bodies to lie in a row between. */
static inline void pusher(Scene *scene) {
    Random *random = &scene->random;
    if (chance(random, 0.5)) {
        int root = append_near(scene, ZERO, random_radius(scene), 1), is_multibody = chance(random, 0.3);
        grow_tree(scene, between(random, 1, 3), BRANCHING, is_multibody);
        throw_from(scene, root);
    }
    append_loose(scene, between(random, 2, 6), 1);
    double size = scene->size, left = 0, bottom = 0;
    for (int i = 0; i < scene->body_count; i++) {
        double radius = scene->bodies[i].form.radius;
        left = fmin(left, start_of(scene, i).x - radius);
        bottom = fmin(bottom, start_of(scene, i).y - radius);
        scene->clearance += 2 * radius;
    }
    for (int i = 0; i < scene->body_count; i++)
        scene->bodies[i].desc.position.translation.y -= (Real)bottom;
    scene->stands_on_floor = 1;
    Vector stroke = along(0, size * uniform(random, 1, 2.5));
    append_kinematic(scene, vec(left - 0.6 * size, size, 0), cuboid_of(vec(size / 2, 2 * size, 2 * size)),
                     stroke);
}

/* A tree that hangs from a kinematic body. */
static inline void carrier(Scene *scene) {
    Random *random = &scene->random;
    Form form = {.name = "anchor", .radius = 0.1 * scene->size};
    append_kinematic(scene, ZERO, form, scaled(random_direction(random), scene->size));
    int is_multibody = chance(random, 0.3);
    Topology topology = chance(random, 0.5) ? LINE : BRANCHING;
    grow_tree(scene, between(random, 2, 8), topology, is_multibody);
}

/* Gives the bodies from `first` on one more velocity. */
static inline void hurl_from(Scene *scene, int first) {
    double speed = log_uniform(&scene->random, 5, 100);
    Vector velocity = scaled(random_direction(&scene->random), speed);
    for (int i = first; i < scene->body_count; i++)
        scene->bodies[i].desc.linvel = plus(scene->bodies[i].desc.linvel, velocity);
}

/* Pointed, thin and round bodies and ragdolls of everyday sizes, at up to 100 m/s. */
static inline void throws(Scene *scene) {
    static Form (*const forms[])(Random *, double) = {
        spike_form,
        thin_form,
        ball_form,
        capsule_form,
#if DIM == 3
        cylinder_or_cone_form,
#endif
    };
    Random *random = &scene->random;
    scene->size = log_uniform(random, 0.1, 1);
    scene->unit = 1;
    scene->gravity = GRAVITY;
    scene->needs_dents = 1;
    if (chance(random, 0.4)) {
        append_ragdoll(scene, chance(random, 0.3));
        hurl_from(scene, 0);
    }
    for (int count = between(random, 1, 4); count > 0; count--) {
        double radius = random_radius(scene);
        Form form = forms[between(random, 0, COUNT(forms) - 1)](random, radius);
        form.radius = radius;
        Vector place = vacancy_near(scene, ZERO, radius);
        int body = append_dynamic(scene, rx(Pose)(place, random_rotation(random)), form);
        throw_from(scene, body);
        hurl_from(scene, body);
    }
}

typedef struct Family {
    const char *name;
    void (*fill)(Scene *scene);
    /* The share of its scenes that have no gravity, and the share of the rest that have a container. */
    double weightless, enclosed;
} Family;

static const Family FAMILIES[] = {
    {"pile", pile, 0.2, 1},
    {"blocks", blocks, 0, 1},
    {"stack", stack, 0, 1},
    {"tree", tree, 0.25, 1},
    {"hub", hub, 0.3, 1},
    {"chain", chain, 0.2, 1},
    {"loops", loops, 0.25, 1},
    {"net", net, 0.15, 1},
    {"ropes", ropes, 0.15, 0.5},
    {"ragdolls", ragdolls, 0.15, 1},
    {"multibody", multibody, 0.25, 1},
    {"motors", motors, 0.25, 1},
    {"pusher", pusher, 0, 1},
    {"carrier", carrier, 0, 0},
    {"throws", throws, 0, 1},
};

#endif
