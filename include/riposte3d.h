#ifndef RIPOSTE3D_H
#define RIPOSTE3D_H

/* Made from src/capi by `cargo xtask headers`. Do not edit. Include riposte.h, not this. */

#include "riposte_config.h"

/**
 * The call succeeded.
 */
#define R3_OK 0

/**
 * A pointer that is needed was NULL.
 */
#define R3_NULL_POINTER 1

/**
 * A value was out of range, not finite, unknown or misaligned.
 */
#define R3_INVALID_ARGUMENT 2

/**
 * A handle or an opaque pointer names nothing that is alive, or belongs to another world.
 */
#define R3_INVALID_HANDLE 3

/**
 * The results do not fit. Nothing was written, and the call returned how many there are.
 */
#define R3_BUFFER_TOO_SMALL 4

/**
 * The object, or this build, cannot do what was asked.
 */
#define R3_UNSUPPORTED 5

/**
 * A bug in the library. A world that the call was changing can now only be freed.
 */
#define R3_PANIC 6

/**
 * What was asked for does not exist, as when a ray hits nothing.
 */
#define R3_NOT_FOUND 7

/**
 * Another call, on this thread or another, is using the world in a way that excludes this one.
 */
#define R3_WORLD_BUSY 8

/**
 * The number of coordinates in an R3Vector.
 */
#define R3_DIMENSION 3

/**
 * `radius`.
 */
#define R3_SHAPE_DESC_BALL 0

/**
 * Half extents in `a`.
 */
#define R3_SHAPE_DESC_CUBOID 1

/**
 * Half extents in `a`, and the border in `radius`.
 */
#define R3_SHAPE_DESC_ROUND_CUBOID 2

/**
 * From `a` to `b`, with `radius`.
 */
#define R3_SHAPE_DESC_CAPSULE 3

/**
 * From `a` to `b`.
 */
#define R3_SHAPE_DESC_SEGMENT 4

/**
 * With corners `a`, `b` and `c`.
 */
#define R3_SHAPE_DESC_TRIANGLE 5

/**
 * The outward normal in `a`.
 */
#define R3_SHAPE_DESC_HALFSPACE 6

/**
 * Around `vertices`.
 */
#define R3_SHAPE_DESC_CONVEX_HULL 7

/**
 * `vertices`, `triangles` and `flags`.
 */
#define R3_SHAPE_DESC_TRIMESH 8

/**
 * `vertices`, `edges` and `flags`.
 */
#define R3_SHAPE_DESC_POLYLINE 9

/**
 * The geometry of `sharedShape`.
 */
#define R3_SHAPE_DESC_SHARED 10

/**
 * `heights`, `rows`, `columns`, `scale` and `flags`.
 */
#define R3_SHAPE_DESC_HEIGHTFIELD 11

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R3_SHAPE_DESC_CYLINDER 12

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R3_SHAPE_DESC_CONE 13

/**
 * `children`.
 */
#define R3_SHAPE_DESC_COMPOUND 14

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R3_SHAPE_DESC_ROUND_CYLINDER 15

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R3_SHAPE_DESC_ROUND_CONE 16

/**
 * Changes nothing: neighbours are always found.
 */
#define R3_TRIMESH_HALF_EDGE_TOPOLOGY 1

/**
 * Changes nothing.
 */
#define R3_TRIMESH_CONNECTED_COMPONENTS 2

/**
 * Changes nothing: any topology collides correctly.
 */
#define R3_TRIMESH_DELETE_BAD_TOPOLOGY_TRIANGLES 4

/**
 * The triangles are counter-clockwise from outside, so a 3D mesh contains points.
 */
#define R3_TRIMESH_ORIENTED 8

/**
 * Always in effect.
 */
#define R3_TRIMESH_MERGE_DUPLICATE_VERTICES 16

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R3_TRIMESH_DELETE_DEGENERATE_TRIANGLES 32

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R3_TRIMESH_DELETE_DUPLICATE_TRIANGLES 64

/**
 * Internal edges are always fixed. With R3_TRIMESH_ORIENTED, makes a 3D mesh's contacts one-sided.
 */
#define R3_TRIMESH_FIX_INTERNAL_EDGES 144

/**
 * Changes nothing.
 */
#define R3_TRIMESH_DEFORMABLE 256

/**
 * Keeps contacts two-sided, as they are by default.
 */
#define R3_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED 656

/**
 * Changes nothing.
 */
#define R3_POLYLINE_DEFORMABLE 2

/**
 * Always in effect.
 */
#define R3_HEIGHTFIELD_FIX_INTERNAL_EDGES 1

/**
 * Lets a callback read its world through the r3Read* functions. It is valid until the callback returns,
 * on the callback's thread; anywhere else it gives R3_INVALID_HANDLE.
 */
typedef struct R3ReadContext R3ReadContext;

/**
 * A counted reference to geometry that never changes, so threads and worlds may share it. Each function
 * that returns one gives a reference of its own, to be released with r3FreeSharedShape.
 */
typedef struct R3SharedShape R3SharedShape;

/**
 * A simulation and everything in it. Many threads may read it at once, or one may change it; a call
 * that would break this rule fails with R3_WORLD_BUSY instead of waiting. The pointer is not an address:
 * once the world is freed, it and the world's handles give R3_INVALID_HANDLE.
 */
typedef struct R3World R3World;

/**
 * How a call went: R3_OK, or one of the failures from R3_NULL_POINTER to R3_WORLD_BUSY.
 */
typedef uint32_t R3Status;

/**
 * Hears of a failure, on the thread that failed. The message lasts until it returns. It may call the
 * library, or end the process, but must not unwind or jump out.
 */
typedef void (RAPIER_CALL *R3ErrorCallback)(R3Status status, const char *message, void *user_data);

/**
 * A thread's error callback with its data.
 */
typedef struct R3ErrorHandler {
    /**
     * NULL for none.
     */
    R3ErrorCallback callback;
    void *user_data;
} R3ErrorHandler;

#if !defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef float R3Real;
#endif

#if defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef double R3Real;
#endif

/**
 * A point or a direction.
 */
typedef struct R3Vector {
    R3Real x;
    R3Real y;
    R3Real z;
} R3Vector;

/**
 * `count` borrowed vectors. `data` may be NULL if there are none.
 */
typedef struct R3VectorView {
    const struct R3Vector *data;
    size_t count;
} R3VectorView;

/**
 * A triangle, as the indices of its three vertices.
 */
typedef struct R3Triangle {
    uint32_t a;
    uint32_t b;
    uint32_t c;
} R3Triangle;

/**
 * `count` borrowed triangles. `data` may be NULL if there are none.
 */
typedef struct R3TriangleView {
    const struct R3Triangle *data;
    size_t count;
} R3TriangleView;

/**
 * `count` borrowed children of a compound. `data` may be NULL if there are none.
 */
typedef struct R3CompoundShapeView {
    const struct R3CompoundShapeDesc *data;
    size_t count;
} R3CompoundShapeView;

/**
 * A segment, as the indices of its two vertices.
 */
typedef struct R3Edge {
    uint32_t a;
    uint32_t b;
} R3Edge;

/**
 * `count` borrowed edges. `data` may be NULL if there are none.
 */
typedef struct R3EdgeView {
    const struct R3Edge *data;
    size_t count;
} R3EdgeView;

/**
 * `count` borrowed numbers. `data` may be NULL if there are none.
 */
typedef struct R3RealView {
    const R3Real *data;
    size_t count;
} R3RealView;

/**
 * The pieces of a boundary: triangles, in space.
 */
typedef struct R3TriangleView R3SurfaceElementView;

/**
 * A recipe for a shape. Start from r3DefaultShapeDesc. Only the fields that `kind` uses are read, and
 * what they point to is borrowed until the shape is built or its collider inserted.
 */
typedef struct R3ShapeDesc {
    /**
     * One of R3_SHAPE_DESC_*, each of which names its fields.
     */
    uint32_t kind;
    struct R3Vector a;
    struct R3Vector b;
    struct R3Vector c;
    R3Real radius;
    R3Real halfHeight;
    R3Real borderRadius;
    struct R3VectorView vertices;
    struct R3TriangleView triangles;
    struct R3EdgeView edges;
    /**
     * R3_TRIMESH_*, R3_POLYLINE_* or R3_HEIGHTFIELD_* bits, by kind.
     */
    uint32_t flags;
    struct R3RealView heights;
    size_t rows;
    size_t columns;
    /**
     * Of a height field.
     */
    struct R3Vector scale;
    const struct R3SharedShape *sharedShape;
    struct R3CompoundShapeView children;
} R3ShapeDesc;

/**
 * A box aligned with the axes, from its lowest corner to its highest.
 */
typedef struct R3Aabb {
    struct R3Vector mins;
    struct R3Vector maxs;
} R3Aabb;

/**
 * An orientation, as a quaternion whose scalar part is `w`. The library scales it to unit length, and
 * refuses one that is nearly zero.
 */
typedef struct R3Rotation {
    R3Real x;
    R3Real y;
    R3Real z;
    R3Real w;
} R3Rotation;

/**
 * A rotation followed by a translation.
 */
typedef struct R3Pose {
    struct R3Vector translation;
    struct R3Rotation rotation;
} R3Pose;

/**
 * An angular velocity or a torque, as its axis times its size; or three principal inertias.
 */
typedef struct R3Vector R3AngVector;

/**
 * How mass is spread. A mass or an inertia of 0 acts as an infinite one.
 */
typedef struct R3MassProperties {
    /**
     * The centre of mass.
     */
    struct R3Vector local_com;
    R3Real mass;
    /**
     * About the principal axes through the centre of mass.
     */
    R3AngVector principal_inertia;
    /**
     * Turns X, Y and Z into the principal axes.
     */
    struct R3Rotation principal_inertia_local_frame;
} R3MassProperties;

/**
 * 0 or 1. Anything else is R3_INVALID_ARGUMENT.
 */
typedef uint32_t R3Bool;

/**
 * Names a rigid body. It owns nothing, and gives R3_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R3RigidBodyHandle {
    struct R3World *world;
    /**
     * The body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the bodies that have had this slot apart.
     */
    uint32_t generation;
} R3RigidBodyHandle;

/**
 * Names a collider. It owns nothing, and gives R3_INVALID_HANDLE once the collider or the world is gone.
 */
typedef struct R3ColliderHandle {
    struct R3World *world;
    /**
     * The collider's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the colliders that have had this slot apart.
     */
    uint32_t generation;
} R3ColliderHandle;

#if !defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int32_t R3VoxelCoord;
#endif

#if defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int64_t R3VoxelCoord;
#endif

/**
 * A cell of a voxel grid.
 */
typedef struct R3VoxelKey {
    R3VoxelCoord x;
    R3VoxelCoord y;
    R3VoxelCoord z;
} R3VoxelKey;

/**
 * 128 bits of the caller's own, which the library only keeps.
 */
typedef struct R3UserData {
    uint64_t low;
    uint64_t high;
} R3UserData;

/**
 * `count` borrowed indices. `data` may be NULL if there are none.
 */
typedef struct R3IndexView {
    const uint32_t *data;
    size_t count;
} R3IndexView;

/**
 * `count` borrowed bytes. `data` may be NULL if there are none.
 */
typedef struct R3ByteView {
    const uint8_t *data;
    size_t count;
} R3ByteView;

/**
 * A number that counts only if `enabled` is 1.
 */
typedef struct R3OptionalReal {
    R3Bool enabled;
    R3Real value;
} R3OptionalReal;

/**
 * An integer that counts only if `enabled` is 1.
 */
typedef struct R3OptionalU32 {
    R3Bool enabled;
    uint32_t value;
} R3OptionalU32;

/**
 * A boolean that counts only if `enabled` is 1.
 */
typedef struct R3OptionalBool {
    R3Bool enabled;
    R3Bool value;
} R3OptionalBool;

/**
 * A child of a compound.
 */
typedef struct R3CompoundShapeDesc {
    /**
     * In the compound's frame.
     */
    struct R3Pose pose;
    struct R3ShapeDesc shape;
} R3CompoundShapeDesc;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The status of this thread's last call that can fail.
 */
RAPIER_API R3Status RAPIER_CALL r3LastStatus(void);

/**
 * What went wrong in this thread's last call that can fail, in UTF-8; "" if it succeeded. The text is
 * the library's, and lasts until the thread's next such call.
 */
RAPIER_API const char *RAPIER_CALL r3LastError(void);

/**
 * Installs this thread's error handler and returns the one before. It runs once for each failed call,
 * R3_NOT_FOUND and R3_BUFFER_TOO_SMALL included, after the call has let go of its world. Calls that fail
 * inside the handler or another callback do not reach it.
 */
RAPIER_API struct R3ErrorHandler RAPIER_CALL r3SetErrorHandler(struct R3ErrorHandler handler);

/**
 * The sine of `x` radians. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Sin(R3Real x);

/**
 * The cosine of `x` radians. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Cos(R3Real x);

/**
 * The tangent of `x` radians. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Tan(R3Real x);

/**
 * The arc sine, in radians. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Asin(R3Real x);

/**
 * The arc cosine, in radians. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Acos(R3Real x);

/**
 * The angle of the point (x, y), from -pi to pi. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Atan2(R3Real y, R3Real x);

/**
 * e to the power `x`. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Exp(R3Real x);

/**
 * The natural logarithm. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Ln(R3Real x);

/**
 * `base` to the power `exponent`. The same bits on every platform.
 */
RAPIER_API R3Real RAPIER_CALL r3Powf(R3Real base, R3Real exponent);

/**
 * A ball around the origin.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3BallSharedShape(R3Real radius);

/**
 * A box around the origin.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CuboidSharedShape(struct R3Vector half_extents);

/**
 * A box grown by `border_radius` on every side.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundCuboidSharedShape(struct R3Vector half_extents, R3Real border_radius);

/**
 * Everything within `radius` of the segment from `a` to `b`.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CapsuleSharedShape(struct R3Vector a, struct R3Vector b, R3Real radius);

/**
 * A segment between two different points.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3SegmentSharedShape(struct R3Vector a, struct R3Vector b);

/**
 * A triangle, which must have some area.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TriangleSharedShape(struct R3Vector a, struct R3Vector b, struct R3Vector c);

/**
 * Everything behind the plane through the origin. The normal may have any length but zero.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3HalfspaceSharedShape(struct R3Vector normal);

/**
 * A cylinder along Y, around the origin.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CylinderSharedShape(R3Real half_height, R3Real radius);

/**
 * A cone along Y, with its tip at `half_height` and its base at `-half_height`.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConeSharedShape(R3Real half_height, R3Real radius);

/**
 * A cylinder grown by `border_radius` on every side.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundCylinderSharedShape(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * A cone grown by `border_radius` on every side.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundConeSharedShape(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * The smallest convex shape around the points.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexHullSharedShape(struct R3VectorView vertices);

/**
 * A convex hull grown by `border_radius` on every side.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundConvexHullSharedShape(struct R3VectorView vertices, R3Real border_radius);

/**
 * A convex polyhedron from its surface.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexMeshSharedShape(struct R3VectorView vertices, struct R3TriangleView indices);

/**
 * A rigid group of shapes of any kind, other compounds included. The caller keeps its references.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CompoundSharedShape(struct R3CompoundShapeView children);

/**
 * A triangle mesh: a two-sided surface in 3D, a solid in 2D.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TrimeshSharedShape(struct R3VectorView vertices, struct R3TriangleView indices);

/**
 * A triangle mesh with R3_TRIMESH_* flags.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TrimeshSharedShapeWithFlags(struct R3VectorView vertices, struct R3TriangleView indices, uint32_t flags);

/**
 * A set of segments. With no indices, each vertex is joined to the next.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3PolylineSharedShape(struct R3VectorView vertices, struct R3EdgeView indices);

/**
 * Terrain centred on the origin and spanning `scale`, whose Y multiplies the heights. In 3D rows follow
 * Z, columns follow X, and a height's index is `row + column * rows`. In 2D there is one column.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3HeightfieldSharedShape(struct R3RealView heights, size_t rows, size_t columns, struct R3Vector scale);

/**
 * A compound of convex hulls that approximates the solid within a surface.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexDecompositionSharedShape(struct R3VectorView vertices, R3SurfaceElementView indices);

/**
 * The cells that hold the points, in a grid with a corner at the origin.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3VoxelsSharedShapeFromPoints(struct R3Vector voxel_size, struct R3VectorView points);

/**
 * The cells that a surface crosses or encloses, in a grid with a corner at the origin.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3VoxelizedMeshSharedShape(struct R3VectorView vertices, R3SurfaceElementView indices, R3Real voxel_size);

/**
 * A ball of radius 0.5.
 */
RAPIER_API struct R3ShapeDesc RAPIER_CALL r3DefaultShapeDesc(void);

/**
 * Builds the shape, copying the arrays it is made from.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ShapeDesc_Build(const struct R3ShapeDesc *desc);

/**
 * Describes a triangle mesh. The arrays are borrowed; they and the flags are checked when it is built.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetTrimesh(struct R3ShapeDesc *desc, struct R3VectorView vertices, struct R3TriangleView indices, uint32_t flags);

/**
 * Describes a polyline. The arrays are borrowed; they and the flags are checked when it is built.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetPolyline(struct R3ShapeDesc *desc, struct R3VectorView vertices, struct R3EdgeView indices, uint32_t flags);

/**
 * Describes the convex hull of some points, which are borrowed.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetConvexHull(struct R3ShapeDesc *desc, struct R3VectorView vertices);

/**
 * Releases one reference. Colliders and compounds keep their own. NULL is allowed.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeSharedShape(struct R3SharedShape *object);

/**
 * Another reference to the same geometry.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3SharedShape_Clone(const struct R3SharedShape *object);

/**
 * The world-space box around the shape at `pose`.
 */
RAPIER_API struct R3Aabb RAPIER_CALL r3SharedShape_ComputeAabb(const struct R3SharedShape *shape, struct R3Pose pose);

/**
 * In the shape's frame. Surfaces, half-spaces and the borders of round shapes weigh nothing.
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3SharedShape_MassProperties(const struct R3SharedShape *shape, R3Real density);

/**
 * Whether a world-space point is in or on the shape at `pose`. A 3D mesh or a polyline has an inside
 * only if it is oriented.
 */
RAPIER_API R3Bool RAPIER_CALL r3SharedShape_ContainsPoint(const struct R3SharedShape *shape, struct R3Pose pose, struct R3Vector point);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIPOSTE3D_H */
