/* backend.h on Box2D and Box3D, whose interfaces are alike but for what the two headers adapt. */
#include "backend.h"

#include <stdlib.h>

#if BENCH_DIM == 2
#include "box_2d.h"
#else
#include "box_3d.h"
#endif

struct World {
    BOX(WorldId) id;
    float time_step;
    int substeps;
    size_t body_count;
    BOX(BodyId) bodies[];
};

static BOX(BodyId) add_body(const World *world, const Body *body) {
    BOX(BodyDef) def = BOX(DefaultBodyDef)();
    def.type = body->kind == BODY_DYNAMIC ? BOX(_dynamicBody)
               : body->kind == BODY_FIXED ? BOX(_staticBody)
                                          : BOX(_kinematicBody);
    def.position = vector(body->pose.position);
    def.rotation = transform(body->pose).q;
    def.linearVelocity = vector(body->linear_velocity);
    def.angularVelocity = angular(body->angular_velocity);
    def.isBullet = body->is_bullet;
    return BOX(CreateBody)(world->id, &def);
}

static void add_collider(const World *world, const Scene *scene, const Collider *collider) {
    BOX(ShapeDef) def = BOX(DefaultShapeDef)();
    def.density = collider->density;
    def.MATERIAL.friction = scene->friction;
    def.MATERIAL.restitution = scene->restitution;
    /* Spares fixed shapes a search for pairs, which the moving ones make anyway. */
    def.invokeContactCreation = false;
    const Shape *shape = &scene->shapes.data[collider->shape];
    if (collider->body == NO_BODY) {
        Body holder = {.kind = BODY_FIXED, .pose = collider->pose};
        add_shape(add_body(world, &holder), &def, shape, BOX(Transform_identity));
    } else {
        add_shape(world->bodies[collider->body], &def, shape, transform(collider->pose));
    }
}

static void place_joint(const World *world, const Joint *joint, BOX(JointDef) * def) {
    def->bodyIdA = world->bodies[joint->bodies[0]];
    def->bodyIdB = world->bodies[joint->bodies[1]];
    def->localFrameA = joint_frame(joint->frames[0]);
    def->localFrameB = joint_frame(joint->frames[1]);
}

static void add_joint(const World *world, const Joint *joint) {
#if BENCH_DIM == 3
    if (joint->kind != JOINT_HINGE) {
        b3SphericalJointDef def = b3DefaultSphericalJointDef();
        place_joint(world, joint, &def.base);
        def.enableConeLimit = def.enableTwistLimit = joint->kind == JOINT_CONE;
        def.coneAngle = joint->swing;
        def.lowerTwistAngle = joint->limits[0];
        def.upperTwistAngle = joint->limits[1];
        b3CreateSphericalJoint(world->id, &def);
        return;
    }
#endif
    BOX(RevoluteJointDef) def = BOX(DefaultRevoluteJointDef)();
    place_joint(world, joint, &def.base);
    def.enableLimit = joint->kind == JOINT_HINGE;
    def.lowerAngle = joint->limits[0];
    def.upperAngle = joint->limits[1];
    BOX(CreateRevoluteJoint)(world->id, &def);
}

World *bench_create(const Scene *scene) {
    for (size_t i = 0; i < scene->joints.count; i++) {
        if (scene->joints.data[i].is_multibody) {
            return NULL;
        }
    }
    World *world = malloc(sizeof(World) + scene->bodies.count * sizeof(BOX(BodyId)));
    if (!world) {
        abort();
    }
    BOX(WorldDef) def = BOX(DefaultWorldDef)();
    def.gravity = vector(scene->gravity);
    def.enableSleep = scene->sleeping;
    def.workerCount = scene->threads;
    world->id = BOX(CreateWorld)(&def);
    world->time_step = scene->time_step;
    world->substeps = (int)scene->substeps;
    world->body_count = scene->bodies.count;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        world->bodies[i] = add_body(world, &scene->bodies.data[i]);
    }
    for (size_t i = 0; i < scene->colliders.count; i++) {
        add_collider(world, scene, &scene->colliders.data[i]);
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        add_joint(world, &scene->joints.data[i]);
    }
    BOX(World_RebuildStaticTree)(world->id);
    return world;
}

void bench_step(World *world) {
    BOX(World_Step)(world->id, world->time_step, world->substeps);
}

void bench_kick(World *world, uint32_t body, const Vec3 *velocity) {
    BOX(Body_SetLinearVelocity)(world->bodies[body], vector(*velocity));
}

void bench_read_bodies(const World *world, BodyState *states) {
    for (size_t i = 0; i < world->body_count; i++) {
        states[i].pose = neutral_pose(BOX(Body_GetTransform)(world->bodies[i]));
        states[i].awake = BOX(Body_IsAwake)(world->bodies[i]);
    }
}

Tally bench_cast_rays(const World *world, const Probe *probes, size_t count, float length) {
    BOX(QueryFilter) filter = BOX(DefaultQueryFilter)();
    Tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        Vector origin = vector(probes[i].origin);
        Vector path = BOX(MulSV)(length, vector(probes[i].direction));
        BOX(RayResult) result = BOX(World_CastRayClosest)(world->id, origin, path, filter);
        if (result.hit) {
            tally.hits++;
            tally.distance += result.fraction * length;
        }
    }
    return tally;
}

Tally bench_cast_balls(const World *world, const Probe *probes, size_t count, float length) {
    BOX(QueryFilter) filter = BOX(DefaultQueryFilter)();
    BOX(ShapeProxy) ball = ball_proxy(SWEPT_RADIUS);
    Tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        Vector path = BOX(MulSV)(length, vector(probes[i].direction));
        float fraction = -1;
        BOX(World_CastShape)(world->id, vector(probes[i].origin), &ball, path, filter, keep_closest,
                             &fraction);
        if (fraction >= 0) {
            tally.hits++;
            tally.distance += fraction * length;
        }
    }
    return tally;
}

typedef struct {
    size_t count;
    BOX(ShapeId) shapes[MAX_HITS];
} Found;

static bool list_shape(BOX(ShapeId) shape, void *context) {
    Found *found = context;
    found->shapes[found->count++] = shape;
    return found->count < MAX_HITS;
}

Tally bench_overlap_boxes(const World *world, const Probe *probes, size_t count, float half_extent) {
    BOX(QueryFilter) filter = BOX(DefaultQueryFilter)();
    Vector half = vector((Vec3){half_extent, half_extent, half_extent});
    Tally tally = {0};
    Found found;
    for (size_t i = 0; i < count; i++) {
        found.count = 0;
        overlap_box(world->id, vector(probes[i].origin), half, filter, list_shape, &found);
        tally.hits += found.count;
    }
    return tally;
}

Tally bench_overlap_balls(const World *world, const Probe *probes, size_t count, float radius) {
    BOX(QueryFilter) filter = BOX(DefaultQueryFilter)();
    BOX(ShapeProxy) ball = ball_proxy(radius);
    Tally tally = {0};
    Found found;
    for (size_t i = 0; i < count; i++) {
        found.count = 0;
        BOX(World_OverlapShape)(world->id, vector(probes[i].origin), &ball, filter, list_shape, &found);
        tally.hits += found.count;
    }
    return tally;
}
