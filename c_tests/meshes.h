/* Meshes and height fields for the tests of collision. In 2D a surface is a polyline. */
#ifndef MESHES_H
#define MESHES_H

#include "grounds.h"
#include "rigs.h"

static inline void cube_corners(Vector half, Vector *corners) {
    double depth = rx(VectorDot)(half, vec(0, 0, 1));
    for (int i = 0; i < 1 << DIM; i++)
        corners[i] = vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? depth : -depth);
}

/* The surface of a box. */
static inline Shape *hollow_box(Vector half) {
    Vector corners[1 << DIM];
    cube_corners(half, corners);
    Rx(VectorView) vertices = {corners, COUNT(corners)};
#if DIM == 2
    static const R2Edge edges[] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}};
    return r2PolylineSharedShape(vertices, (R2EdgeView){edges, COUNT(edges)});
#else
    static const R3Triangle triangles[] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                                           {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    return r3TrimeshSharedShape(vertices, (R3TriangleView){triangles, COUNT(triangles)});
#endif
}

/* `width` across, in `cells` each way. */
static inline Shape *level_field(double width, size_t cells, double height) {
    size_t rows = cells + 1, columns = DIM == 3 ? rows : 1;
    Real *heights = malloc(rows * columns * sizeof *heights);
    CHECK(heights);
    for (size_t i = 0; i < rows * columns; i++)
        heights[i] = (Real)height;
    Shape *field = rx(HeightfieldSharedShape)((Rx(RealView)){heights, rows * columns}, rows, columns,
                                              vec(width, 1, width));
    free(heights);
    return field;
}

static inline Rx(Rotation) any_rotation(Chance *chance) {
    double angle = between(chance, 0, TURN);
#if DIM == 2
    return rotation_z(angle);
#else
    return r3RotationFromAxisAngle(r3VectorNormalize(within(chance, 1)), (Real)angle);
#endif
}

static inline double lowest_point(Body body) {
    return rx(Collider_ComputeAabb)(collider_of(body)).mins.y;
}

#endif
