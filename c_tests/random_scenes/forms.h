/* Random shapes for bodies. To add one, write a function that fits it within `radius`, and list it in FORMS.
 */
#ifndef RANDOM_SCENES_FORMS_H
#define RANDOM_SCENES_FORMS_H

#include "scene.h"

enum { BOX_CORNERS = 1 << DIM };

static inline void box_corners(Vector half, Vector *corners) {
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] =
            vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, (i & 4 ? 1 : -1) * component(half, 2));
}

/* A surface in 3D and a solid in 2D. */
static inline Shape *box_mesh(Vector half) {
    static const Rx(Triangle)
        triangles[] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                       {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    Vector corners[BOX_CORNERS];
    box_corners(half, corners);
    return rx(TrimeshSharedShape)((Rx(VectorView)){corners, BOX_CORNERS},
                                  (Rx(TriangleView)){triangles, DIM == 3 ? 12 : 2});
}

static inline Vector random_half_extents(Random *random, double radius) {
    return scaled(rx(VectorNormalize)(random_vector(random, 0.3, 1)), radius);
}

static inline Form cuboid_of(Vector half) {
    return (Form){.name = "cuboid", .shape = rx(CuboidSharedShape)(half), .radius = length(half)};
}

/* It lies along X, and `reach` includes the caps. */
static inline Form capsule_of(double reach, double girth) {
    Shape *shape = rx(CapsuleSharedShape)(along(0, girth - reach), along(0, reach - girth), (Real)girth);
    return (Form){.name = "capsule", .shape = shape, .radius = reach, .can_roll = 1};
}

static inline Form ball_form(Random *random, double radius) {
    (void)random;
    return (Form){
        .name = "ball", .shape = rx(BallSharedShape)((Real)radius), .radius = radius, .can_roll = 1};
}

static inline Form cuboid_form(Random *random, double radius) {
    return cuboid_of(random_half_extents(random, radius));
}

static inline Form capsule_form(Random *random, double radius) {
    return capsule_of(radius, radius * uniform(random, 0.2, 0.6));
}

static inline Form round_cuboid_form(Random *random, double radius) {
    Vector half = random_half_extents(random, 0.85 * radius);
    return (Form){.name = "round cuboid",
                  .shape = rx(RoundCuboidSharedShape)(half, (Real)(0.15 * radius)),
                  .can_roll = 1};
}

/* A box whose corners are drawn in by different amounts. */
static inline Form hull_form(Random *random, double radius) {
    Vector half = random_half_extents(random, 0.9 * radius), corners[BOX_CORNERS];
    box_corners(half, corners);
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] = scaled(corners[i], uniform(random, 0.6, 1));
    Rx(VectorView) view = {corners, BOX_CORNERS};
    Form form = {.can_roll = chance(random, 0.25)};
    form.name = form.can_roll ? "round hull" : "hull";
    form.shape = form.can_roll ? rx(RoundConvexHullSharedShape)(view, (Real)(0.1 * radius))
                               : rx(ConvexHullSharedShape)(view);
    return form;
}

#if DIM == 3
static inline Form cylinder_or_cone_form(Random *random, double radius) {
    double angle = uniform(random, 0.35, 1.2);
    Real half_height = (Real)(0.9 * radius * r3Sin((Real)angle));
    Real base = (Real)(0.9 * radius * r3Cos((Real)angle)), border = (Real)(0.1 * radius);
    static const char *const names[] = {"cylinder", "cone", "round cylinder", "round cone"};
    int kind = between(random, 0, 3);
    Shape *shape = kind == 0   ? r3CylinderSharedShape(half_height, base)
                   : kind == 1 ? r3ConeSharedShape(half_height, base)
                   : kind == 2 ? r3RoundCylinderSharedShape(half_height, base, border)
                               : r3RoundConeSharedShape(half_height, base, border);
    return (Form){.name = names[kind], .shape = shape, .can_roll = 1};
}
#endif

/* These have a skin, as the manual asks of moving shapes without thickness. */
static inline Form segment_or_triangle_form(Random *random, double radius) {
    Vector a = along(0, -0.8 * radius), b = along(0, 0.8 * radius);
    Form form = {.skin = 0.2 * radius, .can_roll = 1};
    int is_segment = chance(random, 0.4);
    form.name = is_segment ? "segment" : "triangle";
    form.shape =
        is_segment ? rx(SegmentSharedShape)(a, b) : rx(TriangleSharedShape)(a, b, along(1, 0.8 * radius));
    return form;
}

static inline Form mesh_form(Random *random, double radius) {
    Vector half = random_half_extents(random, radius);
    return (Form){.name = "mesh", .shape = box_mesh(half)};
}

static inline Form voxels_form(Random *random, double radius) {
    Vector cell = random_half_extents(random, radius), centres[BOX_CORNERS];
    box_corners(scaled(cell, 0.5), centres);
    Rx(VectorView) view = {centres, (size_t)between(random, 3, BOX_CORNERS - 1)};
    return (Form){.name = "voxels", .shape = rx(VoxelsSharedShapeFromPoints)(cell, view)};
}

/* Either one compound collider or several colliders. */
static inline Form compound_form(Random *random, double radius) {
    static Form (*const kinds[])(Random *, double) = {cuboid_form, cuboid_form, hull_form, ball_form,
                                                      capsule_form};
    Form form = {.name = "several colliders", .part_count = between(random, 2, MAX_PARTS)};
    Rx(CompoundShapeDesc) children[MAX_PARTS];
    for (int i = 0; i < form.part_count; i++) {
        Form part = kinds[between(random, 0, COUNT(kinds) - 1)](random, 0.6 * radius);
        Vector offset = scaled(random_direction(random), 0.4 * radius);
        form.parts[i] = (Part){part.shape, rx(Pose)(offset, random_rotation(random))};
        form.can_roll |= part.can_roll;
        children[i] = (Rx(CompoundShapeDesc)){form.parts[i].pose, rx(DefaultShapeDesc)()};
        children[i].shape.kind = RX(SHAPE_DESC_SHARED);
        children[i].shape.sharedShape = part.shape;
    }
    form.shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, (size_t)form.part_count});
    if (chance(random, 0.6)) {
        form.name = "compound";
        while (form.part_count > 0)
            rx(FreeSharedShape)(form.parts[--form.part_count].shape);
    }
    return form;
}

/* A slender pyramid. */
static inline Form spike_form(Random *random, double radius) {
    double base = radius * uniform(random, 0.1, 0.5), half = 0.85 * radius;
    Vector corners[] = {vec(0, half, 0), vec(base, -half, 0), vec(-base / 2, -half, base),
                        vec(-base / 2, -half, -base)};
    for (int i = 1; i <= DIM; i++)
        corners[i] = scaled(corners[i], fmin(1, radius / length(corners[i])));
    return (Form){.name = "spike", .shape = rx(ConvexHullSharedShape)((Rx(VectorView)){corners, DIM + 1})};
}

/* A plate or a rod, down to a fiftieth as thick as it is long. */
static inline Form thin_form(Random *random, double radius) {
    double thin = log_uniform(random, 0.02, 0.2), depth = chance(random, 0.5) ? thin : 1;
    return cuboid_of(scaled(rx(VectorNormalize)(vec(1, thin, depth)), radius));
}

static const struct {
    Form (*make)(Random *random, double radius);
    double weight;
} FORMS[] = {
    {cuboid_form, 6},           {ball_form, 3},   {capsule_form, 3},
    {round_cuboid_form, 1},     {hull_form, 2},   {compound_form, 2},
    {voxels_form, 0.4},         {mesh_form, 0.3}, {segment_or_triangle_form, 0.5},
#if DIM == 3
    {cylinder_or_cone_form, 3},
#endif
};

static inline Form random_form(Random *random, double radius, int may_roll) {
    double total = 0;
    for (size_t i = 0; i < COUNT(FORMS); i++)
        total += FORMS[i].weight;
    for (;;) {
        size_t kind = 0;
        for (double left = uniform(random, 0, total); kind + 1 < COUNT(FORMS) && left >= FORMS[kind].weight;
             kind++)
            left -= FORMS[kind].weight;
        Form form = FORMS[kind].make(random, radius);
        form.radius = radius;
        if (may_roll || !form.can_roll)
            return form;
        free_form(&form);
    }
}

#endif
