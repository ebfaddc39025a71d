/* A gallery of every kind of shape, and the distance from a point to a collider's surface. */
#ifndef PICTURES_H
#define PICTURES_H

#include "stage.h"

#define PI 3.14159265358979323846
#define BY_DIM(in_2d, in_3d) (DIM == 2 ? (in_2d) : (in_3d))
#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})

typedef Rx(SharedShape) Shape;

/* The surface of the box from -1 to 1, facing outwards. */
#ifdef RAPIER_DIM2
static const Vector corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
static const R2Triangle box_triangles[] = {{0, 1, 2}, {0, 2, 3}};
#else
static const Vector corners[] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
static const R3Triangle box_triangles[] = {{0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}, {0, 1, 5}, {0, 5, 4},
                                           {2, 3, 7}, {2, 7, 6}, {1, 2, 6}, {1, 6, 5}, {0, 4, 7}, {0, 7, 3}};
#endif

static inline Shape *two_balls(void) {
    Rx(CompoundShapeDesc) children[] = {{at(-2, 0, 0), rx(DefaultShapeDesc)()},
                                        {rx(Pose)(vec(1, 1, 1), rotation_z(1)), rx(DefaultShapeDesc)()}};
    return rx(CompoundSharedShape)(VIEW(CompoundShapeView, children));
}

static inline Shape *voxel_corner(void) {
    Vector cells[] = {vec(0.1, 0.1, 0.1), vec(0.6, 0.1, 0.1), vec(0.1, 0.6, 0.1)};
    return rx(VoxelsSharedShapeFromPoints)(vec(0.5, 0.5, 0.5), VIEW(VectorView, cells));
}

static inline Shape *hills(void) {
    Real heights[] = {0, 1, 3, 2, 0, 1};
    return rx(HeightfieldSharedShape)(VIEW(RealView, heights), BY_DIM(6, 2), BY_DIM(1, 3), vec(4, 1, 6));
}

/* These call `visit` with each shape, and then free it. */
static inline void visit_and_free(Shape **shapes, size_t count, void (*visit)(Shape *)) {
    for (size_t i = 0; i < count; i++) {
        visit(shapes[i]);
        rx(FreeSharedShape)(shapes[i]);
    }
}

static inline void for_each_solid(void (*visit)(Shape *)) {
    Shape *shapes[] = {
        rx(BallSharedShape)(2),
        rx(CuboidSharedShape)(vec(1, 2, 3)),
        rx(CapsuleSharedShape)(vec(1, 0, 2), vec(-1, 2, 0), 0.5),
        rx(CapsuleSharedShape)(vec(1, 1, 1), vec(1, 1, 1), 1),
        rx(ConvexHullSharedShape)((Rx(VectorView)){corners, COUNT(corners) - 1}),
        rx(TrimeshSharedShape)(VIEW(VectorView, corners), VIEW(TriangleView, box_triangles)),
        two_balls(),
        voxel_corner(),
#ifdef RAPIER_DIM2
        r2TriangleSharedShape(vec(0, 0, 0), vec(0, 2, 0), vec(3, 0, 0)),
#else
        r3CylinderSharedShape(2, 1),
        r3ConeSharedShape(2, 1),
#endif
    };
    visit_and_free(shapes, COUNT(shapes), visit);
}

static inline void for_each_round_shape(void (*visit)(Shape *)) {
    Shape *shapes[] = {
        rx(RoundCuboidSharedShape)(vec(1, 2, 3), 0.25),
        rx(RoundConvexHullSharedShape)((Rx(VectorView)){corners, COUNT(corners) - 1}, 0.25),
#ifdef RAPIER_DIM3
        r3RoundCylinderSharedShape(2, 1, 0.25),
        r3RoundConeSharedShape(2, 1, 0.25),
#endif
    };
    visit_and_free(shapes, COUNT(shapes), visit);
}

static inline void for_each_thin_shape(void (*visit)(Shape *)) {
    Shape *shapes[] = {
        rx(SegmentSharedShape)(vec(0, 2, 0), vec(3, 0, 1)),
        rx(PolylineSharedShape)(VIEW(VectorView, corners), (Rx(EdgeView)){NULL, 0}),
        hills(),
#ifdef RAPIER_DIM3
        r3TriangleSharedShape(vec(0, 0, 0), vec(0, 2, 1), vec(3, 0, 0)),
#endif
    };
    visit_and_free(shapes, COUNT(shapes), visit);
}

static inline Collider exhibit(Shape *shape, Pose pose) {
    ColliderDesc desc = unit_cube();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    desc.position = pose;
    return rx(InsertColliderWithoutParent)(rx(NewWorld)(), &desc);
}

static inline double distance(Vector a, Vector b) {
    return rx(VectorLength)(rx(VectorSub)(a, b));
}

static inline double off_surface(World *world, Vector point) {
    return distance(rx(ProjectPoint)(world, NULL, point, 100, 0).point, point);
}

#endif
