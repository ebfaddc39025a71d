/* Closed rooms around a scene's bodies. To add one, write a function that walls in `low` to `high`, and list
 * it in CONTAINERS. */
#ifndef RANDOM_SCENES_CONTAINERS_H
#define RANDOM_SCENES_CONTAINERS_H

#include "forms.h"

enum { ROOM_CELLS = 5 };

static inline Wall *append_wall(Scene *scene, Shape *shape, Vector place) {
    CHECK(scene->wall_count < MAX_WALLS);
    scene->walls[scene->wall_count] = (Wall){.part = {shape, rx(TranslationPose)(place)}};
    return &scene->walls[scene->wall_count++];
}

static inline Vector room_half(const Scene *scene) {
    return scaled(minus(scene->high, scene->low), 0.5);
}

static inline Vector room_centre(const Scene *scene) {
    return plus(scene->low, room_half(scene));
}

/* Each is as thick as the room is wide. */
static inline void append_slabs(Scene *scene, int has_floor) {
    Vector half = room_half(scene);
    for (int side = 0; side < 2 * DIM; side++) {
        int axis = side / 2, sign = side % 2 ? 1 : -1;
        Vector shift = along(axis, 2 * component(half, axis));
        if (has_floor || axis != 1 || sign > 0)
            append_wall(scene, rx(CuboidSharedShape)(minus(scaled(half, 3), shift)),
                        plus(room_centre(scene), scaled(shift, sign)));
    }
}

static inline void box_room(Scene *scene) {
    append_slabs(scene, 1);
}

static inline void half_space_room(Scene *scene) {
    append_slabs(scene, 0);
    append_wall(scene, rx(HalfspaceSharedShape)(along(1, 1)), scene->low);
}

static inline void mesh_room(Scene *scene) {
#if DIM == 2
    static const R2Edge edges[] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}};
    Vector corners[BOX_CORNERS];
    box_corners(room_half(scene), corners);
    Shape *shape = r2PolylineSharedShape((R2VectorView){corners, BOX_CORNERS}, (R2EdgeView){edges, 4});
#else
    Shape *shape = box_mesh(room_half(scene));
#endif
    append_wall(scene, shape, room_centre(scene));
}

/* One closed mesh, whose sides are dented at random, so that it has creases both ways. The room grows to hold
 * the dents. */
static inline void dented_room(Scene *scene) {
    enum {
        NODES = ROOM_CELLS + 1,
        ROWS = DIM == 3 ? ROOM_CELLS : 1,
        VERTICES = NODES * NODES * (DIM == 3 ? NODES : 1)
    };
    Vector centre = room_centre(scene), half = scaled(room_half(scene), 1.25), vertices[VERTICES];
    scene->low = minus(centre, half);
    scene->high = plus(centre, half);
    for (int i = 0; i < VERTICES; i++) {
        vertices[i] = ZERO;
        for (int axis = 0, rest = i; axis < DIM; axis++, rest /= NODES) {
            int node = rest % NODES;
            double dent = node % ROOM_CELLS == 0 ? uniform(&scene->random, 0.8, 1) : 1;
            vertices[i] =
                plus(vertices[i], along(axis, component(half, axis) * dent * (2.0 * node / ROOM_CELLS - 1)));
        }
    }
    const uint32_t strides[] = {1, NODES, NODES * NODES};
    uint32_t corners[2 * DIM * ROOM_CELLS * ROWS * 6], *next = corners;
    for (int side = 0; side < 2 * DIM; side++)
        for (uint32_t cell = 0; cell < ROOM_CELLS * ROWS; cell++) {
            uint32_t u = strides[(side / 2 + 1) % DIM], v = strides[(side / 2 + 2) % DIM];
            uint32_t first = (uint32_t)side % 2 * ROOM_CELLS * strides[side / 2] + cell % ROOM_CELLS * u +
                             cell / ROOM_CELLS * v;
            const uint32_t quad[] = {first, first + u, first + v, first + u, first + u + v, first + v};
            for (int i = 0; i < (DIM == 3 ? 6 : 2); i++)
                *next++ = quad[i];
        }
    Rx(VectorView) view = {vertices, VERTICES};
    size_t count = (size_t)(next - corners) / DIM;
#if DIM == 2
    append_wall(scene, r2PolylineSharedShape(view, (R2EdgeView){(const R2Edge *)corners, count}), centre);
#else
    append_wall(scene, r3TrimeshSharedShape(view, (R3TriangleView){(const R3Triangle *)corners, count}),
                centre);
#endif
}

/* Its slopes are too gentle for anything to slide down. The room grows downwards to hold the hollows. */
static inline void height_field_room(Scene *scene) {
    enum { NODES = ROOM_CELLS + 1, COLUMNS = DIM == 3 ? NODES : 1 };
    Vector extent = scaled(room_half(scene), 2.2);
    double cell = fmin(extent.x, component(extent, DIM == 3 ? 2 : 0)) / ROOM_CELLS;
    double depth = scene->stands_on_floor ? 0 : 0.15 * cell;
    Real heights[NODES * COLUMNS];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)uniform(&scene->random, 0, depth);
    scene->low.y -= (Real)depth;
    Vector place = room_centre(scene);
    place.y = scene->low.y;
    extent.y = 1;
    Shape *shape =
        rx(HeightfieldSharedShape)((Rx(RealView)){heights, COUNT(heights)}, NODES, COLUMNS, extent);
    append_wall(scene, shape, place);
    append_slabs(scene, 0);
}

static inline void voxel_room(Scene *scene) {
    enum { SIDE = ROOM_CELLS + 2, CELLS = SIDE * SIDE * (DIM == 3 ? SIDE : 1) };
    Vector cell = scaled(room_half(scene), 2.0 / ROOM_CELLS), centres[CELLS];
    size_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = DIM == 3 ? i / (SIDE * SIDE) : 1;
        if (x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || z % (SIDE - 1) == 0)
            centres[count++] = vec((x - 0.5) * cell.x, (y - 0.5) * cell.y, (z - 0.5) * component(cell, 2));
    }
    append_wall(scene, rx(VoxelsSharedShapeFromPoints)(cell, (Rx(VectorView)){centres, count}), scene->low);
}

static const struct {
    const char *name;
    void (*build)(Scene *scene);
} CONTAINERS[] = {
    {"boxes", box_room},
    {"boxes", box_room},
    {"half-space", half_space_room},
    {"mesh", mesh_room},
    {"height field", height_field_room},
    {"voxels", voxel_room},
};

static inline void enclose(Scene *scene) {
    scene->is_enclosed = 1;
    scene->low = scene->high = ZERO;
    for (int axis = 0; axis < DIM; axis++) {
        double low = INFINITY, high = -INFINITY, margin = scene->size * uniform(&scene->random, 0.3, 2.5);
        for (int i = 0; i < scene->body_count; i++) {
            double reach = scene->bodies[i].form.radius + length(scene->bodies[i].stroke);
            low = fmin(low, component(start_of(scene, i), axis) - reach);
            high = fmax(high, component(start_of(scene, i), axis) + reach);
        }
        margin += axis == 1 ? 0 : scene->clearance;
        scene->low = plus(scene->low, along(axis, axis == 1 && scene->stands_on_floor ? 0 : low - margin));
        scene->high = plus(scene->high, along(axis, high + margin));
    }
    int kind = between(&scene->random, 0, COUNT(CONTAINERS) - 1);
    scene->container = scene->needs_dents ? "dented mesh" : CONTAINERS[kind].name;
    (scene->needs_dents ? dented_room : CONTAINERS[kind].build)(scene);
    if (chance(&scene->random, 0.25))
        append_wall(scene, rx(BallSharedShape)((Real)(2 * scene->size)), room_centre(scene))->is_sensor = 1;
}

#endif
