/* The parts of box.c that are Box2D's own. */
#include <box2d/box2d.h>
#include <math.h>
#include <stdio.h>

#define BOX(name) b2##name
#define MATERIAL material

typedef b2Vec2 Vector;

static Vector vector(Vec3 v) {
    return (Vector){v.x, v.y};
}

static float angular(Vec3 v) {
    return v.z;
}

static b2Transform transform(Pose pose) {
    float angle = 2.0f * atan2f(pose.rotation.z, pose.rotation.w);
    return (b2Transform){vector(pose.position), {cosf(angle), sinf(angle)}};
}

static b2Transform joint_frame(Pose frame) {
    return transform(frame);
}

static Pose neutral_pose(b2Transform t) {
    float half_angle = 0.5f * atan2f(t.q.s, t.q.c);
    return (Pose){{t.p.x, t.p.y, 0.0f}, {0.0f, 0.0f, sinf(half_angle), cosf(half_angle)}};
}

static void add_shape(b2BodyId body, const b2ShapeDef *def, const Shape *shape, b2Transform at) {
    Vector half = vector(shape->half_extents);
    if (shape->kind == SHAPE_BALL) {
        b2CreateCircleShape(body, def, &(b2Circle){at.p, shape->radius});
    } else if (shape->kind == SHAPE_CUBOID) {
        b2Polygon box = b2MakeOffsetBox(half.x, half.y, at.p, at.q);
        b2CreatePolygonShape(body, def, &box);
    } else if (shape->kind == SHAPE_CAPSULE) {
        Vector a = b2TransformPoint(at, b2Neg(half)), b = b2TransformPoint(at, half);
        b2CreateCapsuleShape(body, def, &(b2Capsule){a, b, shape->radius});
    } else if (shape->kind == SHAPE_HULL && shape->points.count <= B2_MAX_POLYGON_VERTICES) {
        Vector points[B2_MAX_POLYGON_VERTICES];
        for (size_t i = 0; i < shape->points.count; i++) {
            points[i] = b2TransformPoint(at, vector(shape->points.data[i]));
        }
        b2Hull hull = b2ComputeHull(points, (int)shape->points.count);
        b2Polygon polygon = b2MakePolygon(&hull, 0.0f);
        b2CreatePolygonShape(body, def, &polygon);
    } else {
        fprintf(stderr, "Box2D has no meshes, and no hulls of over %d points\n", B2_MAX_POLYGON_VERTICES);
        abort();
    }
}

static void overlap_box(b2WorldId world, Vector centre, Vector half, b2QueryFilter filter,
                        b2OverlapResultFcn *report, void *context) {
    b2World_OverlapAABB(world, centre, (b2AABB){b2Neg(half), half}, filter, report, context);
}

static b2ShapeProxy ball_proxy(float radius) {
    return b2MakeProxy(&b2Vec2_zero, 1, radius);
}

static float keep_closest(b2ShapeId shape, b2Pos point, b2Vec2 normal, float fraction, void *closest) {
    (void)shape, (void)point, (void)normal;
    return *(float *)closest = fraction;
}
