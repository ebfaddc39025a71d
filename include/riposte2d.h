#ifndef RIPOSTE2D_H
#define RIPOSTE2D_H

/* Made from src/capi by `cargo xtask headers`. Do not edit. Include riposte.h, not this. */

#include "riposte_config.h"

/**
 * The call succeeded.
 */
#define R2_OK 0

/**
 * A pointer that is needed was NULL.
 */
#define R2_NULL_POINTER 1

/**
 * A value was out of range, not finite, unknown or misaligned.
 */
#define R2_INVALID_ARGUMENT 2

/**
 * A handle or an opaque pointer names nothing that is alive, or belongs to another world.
 */
#define R2_INVALID_HANDLE 3

/**
 * The results do not fit. Nothing was written, and the call returned how many there are.
 */
#define R2_BUFFER_TOO_SMALL 4

/**
 * The object, or this build, cannot do what was asked.
 */
#define R2_UNSUPPORTED 5

/**
 * A bug in the library. A world that the call was changing can now only be freed.
 */
#define R2_PANIC 6

/**
 * What was asked for does not exist, as when a ray hits nothing.
 */
#define R2_NOT_FOUND 7

/**
 * Another call, on this thread or another, is using the world in a way that excludes this one.
 */
#define R2_WORLD_BUSY 8

/**
 * The number of coordinates in an R2Vector.
 */
#define R2_DIMENSION 2

/**
 * `radius`.
 */
#define R2_SHAPE_DESC_BALL 0

/**
 * Half extents in `a`.
 */
#define R2_SHAPE_DESC_CUBOID 1

/**
 * Half extents in `a`, and the border in `radius`.
 */
#define R2_SHAPE_DESC_ROUND_CUBOID 2

/**
 * From `a` to `b`, with `radius`.
 */
#define R2_SHAPE_DESC_CAPSULE 3

/**
 * From `a` to `b`.
 */
#define R2_SHAPE_DESC_SEGMENT 4

/**
 * With corners `a`, `b` and `c`.
 */
#define R2_SHAPE_DESC_TRIANGLE 5

/**
 * The outward normal in `a`.
 */
#define R2_SHAPE_DESC_HALFSPACE 6

/**
 * Around `vertices`.
 */
#define R2_SHAPE_DESC_CONVEX_HULL 7

/**
 * `vertices`, `triangles` and `flags`.
 */
#define R2_SHAPE_DESC_TRIMESH 8

/**
 * `vertices`, `edges` and `flags`.
 */
#define R2_SHAPE_DESC_POLYLINE 9

/**
 * The geometry of `sharedShape`.
 */
#define R2_SHAPE_DESC_SHARED 10

/**
 * `heights`, `rows`, `columns`, `scale` and `flags`.
 */
#define R2_SHAPE_DESC_HEIGHTFIELD 11

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R2_SHAPE_DESC_CYLINDER 12

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R2_SHAPE_DESC_CONE 13

/**
 * `children`.
 */
#define R2_SHAPE_DESC_COMPOUND 14

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R2_SHAPE_DESC_ROUND_CYLINDER 15

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R2_SHAPE_DESC_ROUND_CONE 16

/**
 * Changes nothing: neighbours are always found.
 */
#define R2_TRIMESH_HALF_EDGE_TOPOLOGY 1

/**
 * Changes nothing.
 */
#define R2_TRIMESH_CONNECTED_COMPONENTS 2

/**
 * Changes nothing: any topology collides correctly.
 */
#define R2_TRIMESH_DELETE_BAD_TOPOLOGY_TRIANGLES 4

/**
 * The triangles are counter-clockwise from outside, so a 3D mesh contains points.
 */
#define R2_TRIMESH_ORIENTED 8

/**
 * Always in effect.
 */
#define R2_TRIMESH_MERGE_DUPLICATE_VERTICES 16

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R2_TRIMESH_DELETE_DEGENERATE_TRIANGLES 32

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R2_TRIMESH_DELETE_DUPLICATE_TRIANGLES 64

/**
 * Internal edges are always fixed. With R2_TRIMESH_ORIENTED, makes a 3D mesh's contacts one-sided.
 */
#define R2_TRIMESH_FIX_INTERNAL_EDGES 144

/**
 * Changes nothing.
 */
#define R2_TRIMESH_DEFORMABLE 256

/**
 * Keeps contacts two-sided, as they are by default.
 */
#define R2_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED 656

/**
 * The solid is to the left of each segment, and only the right side has contacts.
 */
#define R2_POLYLINE_ORIENTED 1

/**
 * Changes nothing.
 */
#define R2_POLYLINE_DEFORMABLE 2

/**
 * Always in effect.
 */
#define R2_HEIGHTFIELD_FIX_INTERNAL_EDGES 1

/**
 * Lets a callback read its world through the r2Read* functions. It is valid until the callback returns,
 * on the callback's thread; anywhere else it gives R2_INVALID_HANDLE.
 */
typedef struct R2ReadContext R2ReadContext;

/**
 * A counted reference to geometry that never changes, so threads and worlds may share it. Each function
 * that returns one gives a reference of its own, to be released with r2FreeSharedShape.
 */
typedef struct R2SharedShape R2SharedShape;

/**
 * A simulation and everything in it. Many threads may read it at once, or one may change it; a call
 * that would break this rule fails with R2_WORLD_BUSY instead of waiting. The pointer is not an address:
 * once the world is freed, it and the world's handles give R2_INVALID_HANDLE.
 */
typedef struct R2World R2World;

/**
 * How a call went: R2_OK, or one of the failures from R2_NULL_POINTER to R2_WORLD_BUSY.
 */
typedef uint32_t R2Status;

/**
 * Hears of a failure, on the thread that failed. The message lasts until it returns. It may call the
 * library, or end the process, but must not unwind or jump out.
 */
typedef void (RAPIER_CALL *R2ErrorCallback)(R2Status status, const char *message, void *user_data);

/**
 * A thread's error callback with its data.
 */
typedef struct R2ErrorHandler {
    /**
     * NULL for none.
     */
    R2ErrorCallback callback;
    void *user_data;
} R2ErrorHandler;

#if !defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef float R2Real;
#endif

#if defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef double R2Real;
#endif

/**
 * A point or a direction.
 */
typedef struct R2Vector {
    R2Real x;
    R2Real y;
} R2Vector;

/**
 * `count` borrowed vectors. `data` may be NULL if there are none.
 */
typedef struct R2VectorView {
    const struct R2Vector *data;
    size_t count;
} R2VectorView;

/**
 * `count` borrowed children of a compound. `data` may be NULL if there are none.
 */
typedef struct R2CompoundShapeView {
    const struct R2CompoundShapeDesc *data;
    size_t count;
} R2CompoundShapeView;

/**
 * A triangle, as the indices of its three vertices.
 */
typedef struct R2Triangle {
    uint32_t a;
    uint32_t b;
    uint32_t c;
} R2Triangle;

/**
 * `count` borrowed triangles. `data` may be NULL if there are none.
 */
typedef struct R2TriangleView {
    const struct R2Triangle *data;
    size_t count;
} R2TriangleView;

/**
 * A segment, as the indices of its two vertices.
 */
typedef struct R2Edge {
    uint32_t a;
    uint32_t b;
} R2Edge;

/**
 * `count` borrowed edges. `data` may be NULL if there are none.
 */
typedef struct R2EdgeView {
    const struct R2Edge *data;
    size_t count;
} R2EdgeView;

/**
 * `count` borrowed numbers. `data` may be NULL if there are none.
 */
typedef struct R2RealView {
    const R2Real *data;
    size_t count;
} R2RealView;

/**
 * The pieces of a boundary: edges, in the plane.
 */
typedef struct R2EdgeView R2SurfaceElementView;

/**
 * A recipe for a shape. Start from r2DefaultShapeDesc. Only the fields that `kind` uses are read, and
 * what they point to is borrowed until the shape is built or its collider inserted.
 */
typedef struct R2ShapeDesc {
    /**
     * One of R2_SHAPE_DESC_*, each of which names its fields.
     */
    uint32_t kind;
    struct R2Vector a;
    struct R2Vector b;
    struct R2Vector c;
    R2Real radius;
    R2Real halfHeight;
    R2Real borderRadius;
    struct R2VectorView vertices;
    struct R2TriangleView triangles;
    struct R2EdgeView edges;
    /**
     * R2_TRIMESH_*, R2_POLYLINE_* or R2_HEIGHTFIELD_* bits, by kind.
     */
    uint32_t flags;
    struct R2RealView heights;
    size_t rows;
    size_t columns;
    /**
     * Of a height field.
     */
    struct R2Vector scale;
    const struct R2SharedShape *sharedShape;
    struct R2CompoundShapeView children;
} R2ShapeDesc;

/**
 * A box aligned with the axes, from its lowest corner to its highest.
 */
typedef struct R2Aabb {
    struct R2Vector mins;
    struct R2Vector maxs;
} R2Aabb;

/**
 * An orientation.
 */
typedef struct R2Rotation {
    /**
     * In radians, counter-clockwise. The library returns it between -pi and pi.
     */
    R2Real angle;
} R2Rotation;

/**
 * A rotation followed by a translation.
 */
typedef struct R2Pose {
    struct R2Vector translation;
    struct R2Rotation rotation;
} R2Pose;

/**
 * An angular velocity, a torque or an inertia. Positive is counter-clockwise.
 */
typedef R2Real R2AngVector;

/**
 * How mass is spread. A mass or an inertia of 0 acts as an infinite one.
 */
typedef struct R2MassProperties {
    /**
     * The centre of mass.
     */
    struct R2Vector local_com;
    R2Real mass;
    /**
     * About the centre of mass.
     */
    R2AngVector principal_inertia;
} R2MassProperties;

/**
 * 0 or 1. Anything else is R2_INVALID_ARGUMENT.
 */
typedef uint32_t R2Bool;

/**
 * Names a rigid body. It owns nothing, and gives R2_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R2RigidBodyHandle {
    struct R2World *world;
    /**
     * The body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the bodies that have had this slot apart.
     */
    uint32_t generation;
} R2RigidBodyHandle;

/**
 * Names a collider. It owns nothing, and gives R2_INVALID_HANDLE once the collider or the world is gone.
 */
typedef struct R2ColliderHandle {
    struct R2World *world;
    /**
     * The collider's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the colliders that have had this slot apart.
     */
    uint32_t generation;
} R2ColliderHandle;

#if !defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int32_t R2VoxelCoord;
#endif

#if defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int64_t R2VoxelCoord;
#endif

/**
 * A cell of a voxel grid.
 */
typedef struct R2VoxelKey {
    R2VoxelCoord x;
    R2VoxelCoord y;
} R2VoxelKey;

/**
 * 128 bits of the caller's own, which the library only keeps.
 */
typedef struct R2UserData {
    uint64_t low;
    uint64_t high;
} R2UserData;

/**
 * `count` borrowed indices. `data` may be NULL if there are none.
 */
typedef struct R2IndexView {
    const uint32_t *data;
    size_t count;
} R2IndexView;

/**
 * `count` borrowed bytes. `data` may be NULL if there are none.
 */
typedef struct R2ByteView {
    const uint8_t *data;
    size_t count;
} R2ByteView;

/**
 * A number that counts only if `enabled` is 1.
 */
typedef struct R2OptionalReal {
    R2Bool enabled;
    R2Real value;
} R2OptionalReal;

/**
 * An integer that counts only if `enabled` is 1.
 */
typedef struct R2OptionalU32 {
    R2Bool enabled;
    uint32_t value;
} R2OptionalU32;

/**
 * A boolean that counts only if `enabled` is 1.
 */
typedef struct R2OptionalBool {
    R2Bool enabled;
    R2Bool value;
} R2OptionalBool;

/**
 * A child of a compound.
 */
typedef struct R2CompoundShapeDesc {
    /**
     * In the compound's frame.
     */
    struct R2Pose pose;
    struct R2ShapeDesc shape;
} R2CompoundShapeDesc;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The status of this thread's last call that can fail.
 */
RAPIER_API R2Status RAPIER_CALL r2LastStatus(void);

/**
 * What went wrong in this thread's last call that can fail, in UTF-8; "" if it succeeded. The text is
 * the library's, and lasts until the thread's next such call.
 */
RAPIER_API const char *RAPIER_CALL r2LastError(void);

/**
 * Installs this thread's error handler and returns the one before. It runs once for each failed call,
 * R2_NOT_FOUND and R2_BUFFER_TOO_SMALL included, after the call has let go of its world. Calls that fail
 * inside the handler or another callback do not reach it.
 */
RAPIER_API struct R2ErrorHandler RAPIER_CALL r2SetErrorHandler(struct R2ErrorHandler handler);

/**
 * The sine of `x` radians. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Sin(R2Real x);

/**
 * The cosine of `x` radians. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Cos(R2Real x);

/**
 * The tangent of `x` radians. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Tan(R2Real x);

/**
 * The arc sine, in radians. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Asin(R2Real x);

/**
 * The arc cosine, in radians. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Acos(R2Real x);

/**
 * The angle of the point (x, y), from -pi to pi. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Atan2(R2Real y, R2Real x);

/**
 * e to the power `x`. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Exp(R2Real x);

/**
 * The natural logarithm. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Ln(R2Real x);

/**
 * `base` to the power `exponent`. The same bits on every platform.
 */
RAPIER_API R2Real RAPIER_CALL r2Powf(R2Real base, R2Real exponent);

/**
 * A ball around the origin.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2BallSharedShape(R2Real radius);

/**
 * A box around the origin.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CuboidSharedShape(struct R2Vector half_extents);

/**
 * A box grown by `border_radius` on every side.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2RoundCuboidSharedShape(struct R2Vector half_extents, R2Real border_radius);

/**
 * Everything within `radius` of the segment from `a` to `b`.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CapsuleSharedShape(struct R2Vector a, struct R2Vector b, R2Real radius);

/**
 * A segment between two different points.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2SegmentSharedShape(struct R2Vector a, struct R2Vector b);

/**
 * A triangle, which must have some area.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TriangleSharedShape(struct R2Vector a, struct R2Vector b, struct R2Vector c);

/**
 * Everything behind the plane through the origin. The normal may have any length but zero.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2HalfspaceSharedShape(struct R2Vector normal);

/**
 * The smallest convex shape around the points.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexHullSharedShape(struct R2VectorView vertices);

/**
 * A convex hull grown by `border_radius` on every side.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2RoundConvexHullSharedShape(struct R2VectorView vertices, R2Real border_radius);

/**
 * A convex polygon from its corners in perimeter order, either way round.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexPolylineSharedShape(struct R2VectorView vertices);

/**
 * A rigid group of shapes of any kind, other compounds included. The caller keeps its references.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CompoundSharedShape(struct R2CompoundShapeView children);

/**
 * A triangle mesh: a two-sided surface in 3D, a solid in 2D.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TrimeshSharedShape(struct R2VectorView vertices, struct R2TriangleView indices);

/**
 * A triangle mesh with R2_TRIMESH_* flags.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TrimeshSharedShapeWithFlags(struct R2VectorView vertices, struct R2TriangleView indices, uint32_t flags);

/**
 * A set of segments. With no indices, each vertex is joined to the next.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2PolylineSharedShape(struct R2VectorView vertices, struct R2EdgeView indices);

/**
 * A polyline with the solid to the left of each segment, and contacts only on the right.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2OrientedPolylineSharedShape(struct R2VectorView vertices, struct R2EdgeView indices);

/**
 * Terrain centred on the origin and spanning `scale`, whose Y multiplies the heights. In 3D rows follow
 * Z, columns follow X, and a height's index is `row + column * rows`. In 2D there is one column.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2HeightfieldSharedShape(struct R2RealView heights, size_t rows, size_t columns, struct R2Vector scale);

/**
 * A compound of convex hulls that approximates the solid within a surface.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexDecompositionSharedShape(struct R2VectorView vertices, R2SurfaceElementView indices);

/**
 * The cells that hold the points, in a grid with a corner at the origin.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2VoxelsSharedShapeFromPoints(struct R2Vector voxel_size, struct R2VectorView points);

/**
 * The cells that a surface crosses or encloses, in a grid with a corner at the origin.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2VoxelizedMeshSharedShape(struct R2VectorView vertices, R2SurfaceElementView indices, R2Real voxel_size);

/**
 * A ball of radius 0.5.
 */
RAPIER_API struct R2ShapeDesc RAPIER_CALL r2DefaultShapeDesc(void);

/**
 * Builds the shape, copying the arrays it is made from.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ShapeDesc_Build(const struct R2ShapeDesc *desc);

/**
 * Describes a triangle mesh. The arrays are borrowed; they and the flags are checked when it is built.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetTrimesh(struct R2ShapeDesc *desc, struct R2VectorView vertices, struct R2TriangleView indices, uint32_t flags);

/**
 * Describes a polyline. The arrays are borrowed; they and the flags are checked when it is built.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetPolyline(struct R2ShapeDesc *desc, struct R2VectorView vertices, struct R2EdgeView indices, uint32_t flags);

/**
 * Describes the convex hull of some points, which are borrowed.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetConvexHull(struct R2ShapeDesc *desc, struct R2VectorView vertices);

/**
 * Releases one reference. Colliders and compounds keep their own. NULL is allowed.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeSharedShape(struct R2SharedShape *object);

/**
 * Another reference to the same geometry.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2SharedShape_Clone(const struct R2SharedShape *object);

/**
 * The world-space box around the shape at `pose`.
 */
RAPIER_API struct R2Aabb RAPIER_CALL r2SharedShape_ComputeAabb(const struct R2SharedShape *shape, struct R2Pose pose);

/**
 * In the shape's frame. Surfaces, half-spaces and the borders of round shapes weigh nothing.
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2SharedShape_MassProperties(const struct R2SharedShape *shape, R2Real density);

/**
 * Whether a world-space point is in or on the shape at `pose`. A 3D mesh or a polyline has an inside
 * only if it is oriented.
 */
RAPIER_API R2Bool RAPIER_CALL r2SharedShape_ContainsPoint(const struct R2SharedShape *shape, struct R2Pose pose, struct R2Vector point);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIPOSTE2D_H */
