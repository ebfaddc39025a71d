/* A character for the tests, in variants of several shapes, scales and step rates. Lengths given to and got
 * from these functions are in metres at scale 1, and the character's place is that of its feet. */
#ifndef WALKER_H
#define WALKER_H

#include "grounds.h"

#define kcc(name) rx(KinematicCharacterController_##name)
#define OFFSET 0.01
#define HEIGHT 1.8
#define RADIUS 0.3
#define DEGREES (3.14159265358979 / 180)

typedef Rx(KinematicCharacterController) Controller;
typedef Rx(CharacterMovement) Movement;

typedef enum Figure { CAPSULE, BOX, ROUND_BOX, CYLINDER } Figure;

typedef struct Variant {
    Figure figure;
    double scale, rate;
} Variant;

static const Variant VARIANTS[] = {{CAPSULE, 1, 60},   {BOX, 1, 60},       {CAPSULE, 0.01, 30},
                                   {BOX, 100, 15},     {CAPSULE, 100, 10}, {BOX, 0.01, 120},
                                   {ROUND_BOX, 3, 30}, {CYLINDER, 1, 30}};

typedef struct Walker {
    World *world;
    Controller *controller;
    Shape *shape;
    Rx(QueryOptions) options;
    Pose pose;
    double scale, dt, gravity, rise_speed;
    Movement last;
} Walker;

static inline Rx(CharacterLength) absolute(double value) {
    return (Rx(CharacterLength)){(Real)value, 0};
}

static inline Vector scaled(const Walker *walker, double x, double y, double z) {
    return vec(x * walker->scale, y * walker->scale, z * walker->scale);
}

static inline Shape *capsule(double radius, double height) {
    return rx(CapsuleSharedShape)(vec(0, radius - height / 2, 0), vec(0, height / 2 - radius, 0),
                                  (Real)radius);
}

static inline Shape *figure_shape(Figure figure, double scale) {
    double radius = RADIUS * scale, half = HEIGHT / 2 * scale, border = radius / 3;
    if (figure == CAPSULE)
        return capsule(radius, 2 * half);
    if (figure == ROUND_BOX)
        return rx(RoundCuboidSharedShape)(vec(radius - border, half - border, radius - border), (Real)border);
#if DIM == 3
    if (figure == CYLINDER)
        return r3CylinderSharedShape((Real)half, (Real)radius);
#endif
    return rx(CuboidSharedShape)(vec(radius, half, radius));
}

static inline void put(Walker *walker, double x, double y) {
    walker->pose = rx(TranslationPose)(scaled(walker, x, y + HEIGHT / 2, 0));
    walker->rise_speed = 0;
}

/* In an empty world, ready to stand on y = 0. */
static inline Walker new_walker(Variant variant) {
    Walker walker = {.world = rx(NewWorld)(),
                     .controller = rx(NewKinematicCharacterController)(),
                     .shape = figure_shape(variant.figure, variant.scale),
                     .options = rx(DefaultQueryOptions)(),
                     .scale = variant.scale,
                     .dt = 1 / variant.rate,
                     .gravity = GRAVITY};
    rx(SetTimeStep)(walker.world, (Real)walker.dt);
    rx(SetLengthUnit)(walker.world, (Real)walker.scale);
    rx(SetGravity)(walker.world, scaled(&walker, 0, -GRAVITY, 0));
    kcc(SetOffset)(walker.controller, absolute(OFFSET * walker.scale));
    kcc(SetNormalNudgeFactor)(walker.controller, 0);
    put(&walker, 0, OFFSET);
    return walker;
}

static inline void free_walker(Walker *walker) {
    rx(FreeKinematicCharacterController)(walker->controller);
    rx(FreeSharedShape)(walker->shape);
    rx(FreeWorld)(walker->world);
}

static inline double x_of(const Walker *walker) {
    return walker->pose.translation.x / walker->scale;
}

static inline double feet_of(const Walker *walker) {
    return walker->pose.translation.y / walker->scale - HEIGHT / 2;
}

static inline int steps_in(const Walker *walker, double seconds) {
    return (int)lround(seconds / walker->dt);
}

static inline Movement move_by(Walker *walker, double x, double y, double z) {
    walker->last = kcc(MoveShape)(walker->world, &walker->options, walker->controller, (Real)walker->dt,
                                  walker->shape, walker->pose, scaled(walker, x, y, z));
    walker->pose.translation = rx(VectorAdd)(walker->pose.translation, walker->last.translation);
    return walker->last;
}

/* One step at this speed along X, under gravity. */
static inline Movement walk(Walker *walker, double speed) {
    double dt = walker->dt, rise = (walker->rise_speed - walker->gravity * dt / 2) * dt;
    Movement movement = move_by(walker, speed * dt, rise, 0);
    walker->rise_speed = movement.grounded && !movement.is_sliding_down_slope && rise < 0
                             ? 0
                             : walker->rise_speed - walker->gravity * dt;
    return movement;
}

static inline void walk_for(Walker *walker, double speed, double seconds) {
    for (int step = steps_in(walker, seconds); step > 0; step--)
        walk(walker, speed);
}

static inline ColliderDesc block(const Walker *walker, double left, double right, double bottom, double top) {
    ColliderDesc desc = rx(CuboidColliderDesc)(scaled(walker, (right - left) / 2, (top - bottom) / 2, 20));
    desc.position.translation = scaled(walker, (left + right) / 2, (bottom + top) / 2, 0);
    return desc;
}

static inline Collider add_block(Walker *walker, double left, double right, double bottom, double top) {
    ColliderDesc desc = block(walker, left, right, bottom, top);
    return rx(InsertColliderWithoutParent)(walker->world, &desc);
}

static inline Collider add_ground(Walker *walker) {
    return add_block(walker, -50, 50, -1, 0);
}

/* A slab whose top rises along X through (x, 0), for 30 each way. */
static inline Collider add_slope(Walker *walker, double x, double angle) {
    ColliderDesc desc = block(walker, -30, 30, -1, 1);
    desc.position.translation = scaled(walker, x + sin(angle), -cos(angle), 0);
    desc.position.rotation = rotation_z(angle);
    return rx(InsertColliderWithoutParent)(walker->world, &desc);
}

static inline void set_autostep(Walker *walker, double height, double width, int dynamic) {
    kcc(SetAutostep)(walker->controller, 1, absolute(height * walker->scale), absolute(width * walker->scale),
                     dynamic);
}

/* How far the character could drop before touching anything. */
static inline double clearance_of(const Walker *walker) {
    return rx(CastShape)(walker->world, &walker->options, walker->pose, scaled(walker, 0, -1, 0),
                         walker->shape, rx(DefaultShapeCastOptions)())
        .time_of_impact;
}

static void (*variant_test)(Walker *);

static inline void test_each_variant(void) {
    for (size_t i = 0; i < COUNT(VARIANTS); i++) {
        printf("  variant %zu\n", i);
        fflush(stdout);
        Walker walker = new_walker(VARIANTS[i]);
        variant_test(&walker);
        free_walker(&walker);
    }
}

#define RUN_VARIANTS(test) (variant_test = test, run_test(#test, test_each_variant))

#endif
