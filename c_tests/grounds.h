/* A level ground of each kind of shape. Placed at its height, its top is at y = 0. */
#ifndef GROUNDS_H
#define GROUNDS_H

#include "stage.h"

typedef Rx(SharedShape) Shape;

/* The grounds are CELLS unit cells across, centred, with their tops at y = 0. */
enum { CELLS = 6, NODES = CELLS + 1, DEPTH = DIM == 3 ? CELLS : 1 };

typedef struct Sample {
    const char *name;
    Shape *shape;
    /* Of its origin, at rest. */
    double height;
} Sample;

static inline Shape *grid_mesh(void) {
    Vector vertices[NODES * (DEPTH + 1)];
    Rx(Triangle) triangles[2 * CELLS * DEPTH], *next = triangles;
    for (uint32_t i = 0; i < COUNT(vertices); i++) {
        int column = (int)i % NODES, row = (int)i / NODES;
        vertices[i] = vec(column - CELLS / 2, DIM == 3 ? 0 : row - 1, row - CELLS / 2);
        if (column < CELLS && row < DEPTH) {
            *next++ = (Rx(Triangle)){i, i + NODES, i + 1};
            *next++ = (Rx(Triangle)){i + 1, i + NODES, i + NODES + 1};
        }
    }
    return rx(TrimeshSharedShape)((Rx(VectorView)){vertices, COUNT(vertices)},
                                  (Rx(TriangleView)){triangles, COUNT(triangles)});
}

static inline size_t make_grounds(Sample *out) {
    Sample *next = out;
    Real heights[NODES * NODES] = {0};
    size_t columns = DIM == 3 ? NODES : 1;
    Vector cells[CELLS * DEPTH];
    Rx(CompoundShapeDesc) tiles[CELLS * DEPTH];
    for (int i = 0; i < CELLS * DEPTH; i++) {
        cells[i] = vec(i % CELLS - CELLS / 2 + 0.5, -0.5, i / CELLS - CELLS / 2 + 0.5);
        tiles[i] = (Rx(CompoundShapeDesc)){rx(TranslationPose)(cells[i]), unit_cube().shape};
    }
    *next++ = (Sample){"cuboid", rx(CuboidSharedShape)(vec(3, 0.5, 3)), -0.5};
    *next++ = (Sample){"half-space", rx(HalfspaceSharedShape)(vec(0, 1, 0)), 0};
    *next++ = (Sample){"mesh", grid_mesh(), 0};
    *next++ = (Sample){"height field",
                       rx(HeightfieldSharedShape)((Rx(RealView)){heights, NODES * columns}, NODES, columns,
                                                  vec(CELLS, 1, CELLS)),
                       0};
    *next++ = (Sample){
        "voxels", rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){cells, COUNT(cells)}), 0};
    *next++ = (Sample){"tiles", rx(CompoundSharedShape)((Rx(CompoundShapeView)){tiles, COUNT(tiles)}), 0};
#if DIM == 2
    Vector chain[NODES];
    for (int i = 0; i < NODES; i++)
        chain[i] = vec(i - CELLS / 2, 0, 0);
    *next++ =
        (Sample){"polyline", r2PolylineSharedShape((R2VectorView){chain, NODES}, (R2EdgeView){NULL, 0}), 0};
#endif
    return (size_t)(next - out);
}

static inline ColliderDesc collider_for(const Shape *shape) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    return desc;
}

#endif
