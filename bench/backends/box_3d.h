/* The parts of box.c that are Box3D's own. */
#include <box3d/box3d.h>

#define BOX(name) b3##name
#define MATERIAL baseMaterial

typedef b3Vec3 Vector;

static Vector vector(Vec3 v) {
    return (Vector){v.x, v.y, v.z};
}

static Vector angular(Vec3 v) {
    return vector(v);
}

static b3Transform transform(Pose pose) {
    Quat q = pose.rotation;
    return (b3Transform){vector(pose.position), {{q.x, q.y, q.z}, q.w}};
}

/* Box3D's joints have z for their axis, so this turns z to where x was. */
static b3Transform joint_frame(Pose frame) {
    b3Transform t = transform(frame);
    return (b3Transform){t.p, b3MulQuat(t.q, (b3Quat){{0.5f, 0.5f, 0.5f}, 0.5f})};
}

static Pose neutral_pose(b3Transform t) {
    return (Pose){{t.p.x, t.p.y, t.p.z}, {t.q.v.x, t.q.v.y, t.q.v.z, t.q.s}};
}

/* The world keeps one copy of equal hulls, so these are shared as they are in the other engines. */
static void add_shape(b3BodyId body, const b3ShapeDef *def, const Shape *shape, b3Transform at) {
    Vector half = vector(shape->half_extents);
    Vector *points = (Vector *)shape->points.data;
    int point_count = (int)shape->points.count;
    if (shape->kind == SHAPE_BALL) {
        b3CreateSphereShape(body, def, &(b3Sphere){at.p, shape->radius});
    } else if (shape->kind == SHAPE_CUBOID) {
        b3BoxHull box = b3MakeTransformedBoxHull(half.x, half.y, half.z, at);
        b3CreateHullShape(body, def, &box.base);
    } else if (shape->kind == SHAPE_CAPSULE) {
        Vector a = b3TransformPoint(at, b3Neg(half)), b = b3TransformPoint(at, half);
        b3CreateCapsuleShape(body, def, &(b3Capsule){a, b, shape->radius});
    } else if (shape->kind == SHAPE_HULL || shape->kind == SHAPE_CYLINDER) {
        b3HullData *hull = b3CreateHull(points, point_count, point_count);
        b3CreateTransformedHullShape(body, def, hull, at, b3Vec3_one);
        b3DestroyHull(hull);
    } else {
        b3MeshDef mesh = {.vertices = points,
                          .vertexCount = point_count,
                          .indices = (int32_t *)shape->triangles.data,
                          .triangleCount = (int)shape->triangles.count,
                          .identifyEdges = true};
        b3CreateMeshShape(body, def, b3CreateMesh(&mesh, NULL, 0), b3Vec3_one);
    }
}

static void overlap_box(b3WorldId world, Vector centre, Vector half, b3QueryFilter filter,
                        b3OverlapResultFcn *report, void *context) {
    b3AABB bounds = {b3Sub(centre, half), b3Add(centre, half)};
    b3World_OverlapAABB(world, bounds, filter, report, context);
}

static b3ShapeProxy ball_proxy(float radius) {
    return (b3ShapeProxy){&b3Vec3_zero, 1, radius};
}

static float keep_closest(b3ShapeId shape, b3Pos point, b3Vec3 normal, float fraction, uint64_t material,
                          int triangle, int child, void *closest) {
    (void)shape, (void)point, (void)normal, (void)material, (void)triangle, (void)child;
    return *(float *)closest = fraction;
}
