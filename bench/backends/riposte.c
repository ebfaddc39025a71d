/* backend.h on Riposte, written as a user would: against the header, linked to the shared library,
 * and with no setting touched that the scene does not name. */
#include "backend.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if BENCH_DIM == 2
#define RAPIER_DIM2
#endif
#include <riposte.h>

#define rx(name) RAPIER_FN(name)
#define Rx(name) RAPIER_TYPE(name)
#define RX(name) RAPIER_CONST(name)

typedef Rx(Vector) Vector;
typedef Rx(SharedShape) SharedShape;
typedef Rx(RigidBodyHandle) BodyHandle;
typedef Rx(World) Physics;

struct World {
    Physics *physics;
    /* Listed on first use, so that they add nothing to the other scenes' peak memory. */
    Rx(ColliderHandle) * colliders;
    size_t collider_count;
    Rx(SoftBodyHandle) * soft_bodies;
    Rx(Checkpoint) * checkpoint;
    Observed observed;
    atomic_uint_fast64_t shader_calls;
    SharedShape *spare_ball;
    Rx(ColliderHandle) height_field;
    bool times_phases;
    double phase_seconds[PHASES];
    size_t body_count;
    BodyHandle bodies[];
};

static void fail(const char *message) {
    fprintf(stderr, "Riposte: %s\n", message);
    abort();
}

static void RAPIER_CALL on_error(Rx(Status) status, const char *message, void *user_data) {
    (void)status;
    (void)user_data;
    fail(message);
}

/* The handler belongs to a thread. With it, no call needs a check in a timed loop. */
static void abort_on_errors(void) {
    rx(SetErrorHandler)((Rx(ErrorHandler)){on_error, NULL});
}

static void *allocate(size_t size) {
    void *memory = malloc(size);
    if (!memory && size > 0) {
        fail("out of memory");
    }
    return memory;
}

#if BENCH_DIM == 2
static Vector vector(Vec3 v) {
    return (Vector){v.x, v.y};
}

static float angular(Vec3 v) {
    return v.z;
}

static R2Rotation rotation(Quat q) {
    return (R2Rotation){2.0f * atan2f(q.z, q.w)};
}

static Pose neutral_pose(R2Pose p) {
    float half_angle = 0.5f * p.rotation.angle;
    return (Pose){{p.translation.x, p.translation.y, 0.0f}, {0.0f, 0.0f, sinf(half_angle), cosf(half_angle)}};
}
#else
static Vector vector(Vec3 v) {
    return (Vector){v.x, v.y, v.z};
}

static Vector angular(Vec3 v) {
    return vector(v);
}

static R3Rotation rotation(Quat q) {
    return (R3Rotation){q.x, q.y, q.z, q.w};
}

static Pose neutral_pose(R3Pose p) {
    return (Pose){{p.translation.x, p.translation.y, p.translation.z},
                  {p.rotation.x, p.rotation.y, p.rotation.z, p.rotation.w}};
}
#endif

static Rx(Pose) pose(Pose p) {
    return (Rx(Pose)){vector(p.position), rotation(p.rotation)};
}

static SharedShape *shape_from_points(const Shape *shape) {
    Vector *points = allocate(shape->points.count * sizeof(Vector));
    for (size_t i = 0; i < shape->points.count; i++) {
        points[i] = vector(shape->points.data[i]);
    }
    Rx(VectorView) vertices = {points, shape->points.count};
    Rx(TriangleView) faces = {(const Rx(Triangle) *)shape->triangles.data, shape->triangles.count};
    SharedShape *shared =
        shape->kind == SHAPE_HULL
            ? rx(ConvexHullSharedShape)(vertices)
            : rx(TrimeshSharedShapeWithFlags)(vertices, faces, RX(TRIMESH_FIX_INTERNAL_EDGES));
    free(points);
    return shared;
}

static SharedShape *shared_shape(const Shape *shape) {
    Vec3 half = shape->half_extents, opposite = {-half.x, -half.y, -half.z};
    switch (shape->kind) {
    case SHAPE_BALL:
        return rx(BallSharedShape)(shape->radius);
    case SHAPE_CUBOID:
        return rx(CuboidSharedShape)(vector(half));
    case SHAPE_CAPSULE:
        return rx(CapsuleSharedShape)(vector(opposite), vector(half), shape->radius);
#if BENCH_DIM == 3
    case SHAPE_CYLINDER:
        return r3CylinderSharedShape(half.y, shape->radius);
#endif
    default:
        return shape_from_points(shape);
    }
}

static BodyHandle add_body(const World *world, const Body *body, bool can_sleep) {
    Rx(RigidBodyDesc) desc = body->kind == BODY_DYNAMIC ? rx(DynamicRigidBodyDesc)()
                             : body->kind == BODY_FIXED ? rx(FixedRigidBodyDesc)()
                                                        : rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.position = pose(body->pose);
    desc.linvel = vector(body->linear_velocity);
    desc.angvel = angular(body->angular_velocity);
    desc.canSleep = can_sleep;
    desc.ccdEnabled = body->is_bullet;
    return rx(InsertRigidBody)(world->physics, &desc);
}

static void add_colliders(const World *world, const Scene *scene) {
    SharedShape **shapes = allocate(scene->shapes.count * sizeof(SharedShape *));
    for (size_t i = 0; i < scene->shapes.count; i++) {
        shapes[i] = shared_shape(&scene->shapes.data[i]);
    }
    for (size_t i = 0; i < scene->colliders.count; i++) {
        const Collider *collider = &scene->colliders.data[i];
        Rx(ColliderDesc) desc = rx(DefaultColliderDesc)();
        desc.shape.kind = RX(SHAPE_DESC_SHARED);
        desc.shape.sharedShape = shapes[collider->shape];
        desc.position = pose(collider->pose);
        desc.density = collider->density;
        desc.friction = scene->friction;
        desc.restitution = scene->restitution;
        if (collider->body == NO_BODY) {
            rx(InsertColliderWithoutParent)(world->physics, &desc);
        } else {
            rx(InsertCollider)(world->bodies[collider->body], &desc);
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        rx(FreeSharedShape)(shapes[i]);
    }
    free(shapes);
}

static void add_joint(const World *world, const Joint *joint) {
    Rx(JointDesc) desc = rx(DefaultJointDesc)();
    desc.lockedAxes =
        joint->kind == JOINT_HINGE ? RX(JOINT_FIXED_AXES) & ~(1 << RX(AXIS_ANG_X)) : (1 << BENCH_DIM) - 1;
    desc.localFrame1 = pose(joint->frames[0]);
    desc.localFrame2 = pose(joint->frames[1]);
    desc.contactsEnabled = false;
    if (joint->kind != JOINT_POINT) {
        rx(JointDesc_SetLimits)(&desc, RX(AXIS_ANG_X), joint->limits[0], joint->limits[1]);
    }
#if BENCH_DIM == 3
    if (joint->kind == JOINT_CONE) {
        r3JointDesc_SetConeLimit(&desc, joint->swing);
    }
#endif
    BodyHandle first = world->bodies[joint->bodies[0]], second = world->bodies[joint->bodies[1]];
    if (joint->is_multibody) {
        rx(InsertMultibodyJoint)(first, second, &desc);
    } else {
        rx(InsertImpulseJoint)(first, second, &desc);
    }
}

World *bench_create(const Scene *scene) {
    abort_on_errors();
    World *world = allocate(sizeof(World) + scene->bodies.count * sizeof(BodyHandle));
    *world = (World){.physics = rx(NewWorld)(),
                     .collider_count = scene->colliders.count,
                     .body_count = scene->bodies.count};
    rx(SetGravity)(world->physics, vector(scene->gravity));
    rx(SetTimeStep)(world->physics, scene->time_step);
    rx(SetNumSolverIterations)(world->physics, scene->substeps);
    rx(SetNumThreads)(world->physics, scene->threads);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        world->bodies[i] = add_body(world, &scene->bodies.data[i], scene->sleeping);
    }
    add_colliders(world, scene);
    for (size_t i = 0; i < scene->joints.count; i++) {
        add_joint(world, &scene->joints.data[i]);
    }
    return world;
}

void bench_step(World *world) {
    rx(Step)(world->physics, NULL, NULL);
    for (uint32_t phase = 0; world->times_phases && phase < PHASES; phase++) {
        world->phase_seconds[phase] += 1e-3 * rx(PhaseTimeMs)(world->physics, phase);
    }
}

void bench_kick(World *world, uint32_t body, const Vec3 *velocity) {
    rx(RigidBody_SetLinvel)(world->bodies[body], vector(*velocity), true);
}

void bench_start_phases(World *world) {
    world->times_phases = true;
    rx(SetCountersEnabled)(world->physics, true);
}

void bench_finish_phases(World *world, double seconds[PHASES]) {
    world->times_phases = false;
    rx(SetCountersEnabled)(world->physics, false);
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        seconds[phase] = world->phase_seconds[phase];
        world->phase_seconds[phase] = 0.0;
    }
}

void bench_read_bodies(const World *world, BodyState *states) {
    for (size_t i = 0; i < world->body_count; i++) {
        states[i].pose = neutral_pose(rx(RigidBody_Position)(world->bodies[i]));
        states[i].awake = !rx(RigidBody_IsSleeping)(world->bodies[i]);
    }
}

static Tally cast_rays(const Rx(World) * physics, const Probe *probes, size_t count, float length,
                       Tally tally) {
    for (size_t i = 0; i < count; i++) {
        Vector origin = vector(probes[i].origin), direction = vector(probes[i].direction);
        Rx(OptionalRayHit) ray = rx(TryCastRay)(physics, NULL, origin, direction, length, true);
        if (ray.found) {
            tally.hits++;
            tally.distance += ray.hit.time_of_impact;
        }
    }
    return tally;
}

Tally bench_cast_rays(const World *world, const Probe *probes, size_t count, float length) {
    abort_on_errors();
    return cast_rays(world->physics, probes, count, length, (Tally){0});
}

void bench_keep_history(World *world, uint32_t ticks) {
    rx(SetHistoryLength)(world->physics, ticks);
}

Tally bench_cast_past_rays(const World *world, const Probe *probes, size_t count, float length) {
    abort_on_errors();
    Tally tally = {0};
    size_t depth = rx(HistoryDepth)(world->physics);
    for (size_t first = 0; first < count; first += 10) {
        Rx(World) *past = rx(NewPastWorld)(world->physics, (float)(first / 10 * 7 % depth) + 0.5f);
        tally = cast_rays(past, probes + first, count - first < 10 ? count - first : 10, length, tally);
        rx(FreeWorld)(past);
    }
    return tally;
}

Tally bench_cast_balls(const World *world, const Probe *probes, size_t count, float length) {
    abort_on_errors();
    SharedShape *ball = rx(BallSharedShape)(SWEPT_RADIUS);
    Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
    options.max_time_of_impact = length;
    Tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        Rx(Pose) start = rx(TranslationPose)(vector(probes[i].origin));
        Rx(OptionalShapeCastHit) cast =
            rx(TryCastShape)(world->physics, NULL, start, vector(probes[i].direction), ball, options);
        if (cast.found) {
            tally.hits++;
            tally.distance += cast.hit.time_of_impact;
        }
    }
    rx(FreeSharedShape)(ball);
    return tally;
}

Tally bench_overlap_boxes(const World *world, const Probe *probes, size_t count, float half_extent) {
    abort_on_errors();
    Tally tally = {0};
    Rx(ColliderHandle) found[MAX_HITS];
    for (size_t i = 0; i < count; i++) {
        Vec3 centre = probes[i].origin;
        Vec3 mins = {centre.x - half_extent, centre.y - half_extent, centre.z - half_extent};
        Vec3 maxs = {centre.x + half_extent, centre.y + half_extent, centre.z + half_extent};
        Rx(Aabb) bounds = {vector(mins), vector(maxs)};
        tally.hits += rx(IntersectAabbConservative)(world->physics, NULL, bounds, found, MAX_HITS);
    }
    return tally;
}

Tally bench_overlap_balls(const World *world, const Probe *probes, size_t count, float radius) {
    abort_on_errors();
    SharedShape *ball = rx(BallSharedShape)(radius);
    Rx(Pose) at = pose((Pose){.rotation.w = 1.0f});
    Tally tally = {0};
    Rx(ColliderHandle) found[MAX_HITS];
    for (size_t i = 0; i < count; i++) {
        at.translation = vector(probes[i].origin);
        tally.hits += rx(IntersectShape)(world->physics, NULL, at, ball, found, MAX_HITS);
    }
    rx(FreeSharedShape)(ball);
    return tally;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A setter updates the index at once, so the whole of each call counts. */
double bench_move_bodies(World *world, const Vec3 *positions) {
    double start = seconds_now();
    for (size_t i = 0; i < world->body_count; i++) {
        rx(RigidBody_SetTranslation)(world->bodies[i], vector(positions[i]), true);
    }
    return seconds_now() - start;
}

static Rx(SoftBodyDesc) soft_shape(const SoftBody *body) {
    Vector origin = vector(body->origin), extent = vector(body->extent);
    const uint32_t *counts = body->counts;
    if (body->kind == SOFT_ROPE) {
        return rx(RopeSoftBodyDesc)(origin, rx(VectorAdd)(origin, extent), counts[0]);
    }
#if BENCH_DIM == 2
    return r2DiskSoftBodyDesc(origin, extent.x, counts[0]);
#else
    return body->kind == SOFT_CLOTH
               ? r3ClothSoftBodyDesc(origin, extent, vector(body->across), counts[0], counts[1])
               : r3CuboidSoftBodyDesc(origin, extent, counts[0], counts[1], counts[2]);
#endif
}

void bench_add_soft_bodies(World *world, const SoftBody *bodies, size_t count) {
    world->soft_bodies = allocate(count * sizeof *world->soft_bodies);
    for (size_t i = 0; i < count; i++) {
        const SoftBody *body = &bodies[i];
        Rx(SoftBodyDesc) desc = soft_shape(body);
        desc.totalMass = (Rx(OptionalReal)){true, body->mass};
        desc.particleRadius = (Rx(OptionalReal)){true, body->radius};
        desc.collider.friction = body->friction;
        desc.linearDamping = body->damping;
        desc.material.edgeSoftness.natural_frequency = body->edge_frequency;
        desc.material.bendSoftness.natural_frequency = body->bend_frequency;
        desc.material.volumeSoftness.natural_frequency = body->volume_frequency;
        desc.material.youngModulus = body->young_modulus;
        desc.material.poissonRatio = body->poisson_ratio;
        desc.cellModel = body->is_neo_hookean ? RX(SOFT_CELL_NEO_HOOKEAN) : RX(SOFT_CELL_COROTATIONAL);
        desc.solver = body->is_fem ? RX(SOFT_SOLVER_FEM) : RX(SOFT_SOLVER_CONSTRAINTS);
        desc.selfContacts = body->has_self_contacts;
        desc.canSleep = false;
        world->soft_bodies[i] = rx(InsertSoftBody)(world->physics, &desc);
        for (uint32_t particle = 0; particle < body->pinned; particle++) {
            rx(SoftBody_SetParticlePinned)(world->soft_bodies[i], particle, true);
        }
    }
}

void bench_kick_particles(World *world, uint32_t body, const Vec3 *velocities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rx(SoftBody_SetParticleVelocity)(world->soft_bodies[body], i, vector(velocities[i]));
    }
}

size_t bench_read_particles(const World *world, uint32_t body, Vec3 *positions, size_t capacity) {
    size_t count = rx(SoftBody_NumParticles)(world->soft_bodies[body]);
    for (size_t i = 0; count <= capacity && i < count; i++) {
        Vector position = rx(SoftBody_ParticlePosition)(world->soft_bodies[body], i);
        positions[i] = neutral_pose(rx(TranslationPose)(position)).position;
    }
    return count;
}

size_t bench_read_boundary(const World *world, uint32_t body, uint32_t *indices, size_t capacity) {
    size_t count = rx(SoftBody_Boundary)(world->soft_bodies[body], NULL, 0);
    if (count > 0 && count <= capacity) {
        rx(SoftBody_Boundary)(world->soft_bodies[body], indices, capacity);
    }
    return count;
}

static void list_colliders(World *world) {
    if (!world->colliders) {
        world->colliders = allocate(world->collider_count * sizeof *world->colliders);
        rx(ColliderHandles)(world->physics, world->colliders, world->collider_count);
    }
}

double bench_edit(World *world, Edit edit, uint32_t collider, const Probe *probe) {
    list_colliders(world);
    if (!world->spare_ball) {
        world->spare_ball = rx(BallSharedShape)(0.5f);
    }
    Rx(ColliderDesc) desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = world->spare_ball;
    desc.position.translation = vector(probe->origin);
    /* Volatile, so that the caller's own cache miss is not timed. */
    Rx(ColliderHandle) handle = ((volatile Rx(ColliderHandle) *)world->colliders)[collider];
    double start = seconds_now();
    if (edit == EDIT_INSERT) {
        rx(InsertColliderWithoutParent)(world->physics, &desc);
    } else if (edit == EDIT_TELEPORT) {
        rx(Collider_SetTranslation)(handle, desc.position.translation);
    } else {
        rx(RemoveCollider)(handle, true);
    }
    return seconds_now() - start;
}

double bench_sum_heights(const World *world, uint32_t rounds) {
    abort_on_errors();
    double sum = 0.0;
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < world->body_count; i++) {
            sum += rx(RigidBody_Translation)(world->bodies[i]).y;
        }
    }
    return sum;
}

void bench_set_tags(World *world, const uint64_t *tags) {
    list_colliders(world);
    for (size_t i = 0; i < world->collider_count; i++) {
        rx(Collider_SetTags)(world->colliders[i], tags[i]);
    }
}

static Rx(Selector) tagged_within(uint64_t tags, const Rx(Region) * region) {
    Rx(Selector) selector = rx(DefaultSelector)();
    selector.allTags = tags;
    selector.regions = (Rx(RegionView)){region, region ? 1 : 0};
    return selector;
}

Tally bench_select_balls(const World *world, const Probe *probes, size_t count, float radius) {
    abort_on_errors();
    Rx(Region) ball = rx(BallRegion)(vector((Vec3){0}), radius);
    Rx(Selector) selector = tagged_within(1, &ball);
    Tally tally = {0};
    Rx(ColliderHandle) found[MAX_HITS];
    for (size_t i = 0; i < count; i++) {
        ball.a = vector(probes[i].origin);
        tally.hits += rx(Select)(world->physics, &selector, found, MAX_HITS);
    }
    return tally;
}

uint64_t bench_count_tagged(const World *world, uint64_t tags, uint32_t repeats) {
    Rx(Selector) selector = tagged_within(tags, NULL);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < repeats; i++) {
        sum += rx(Select)(world->physics, &selector, NULL, 0);
    }
    return sum;
}

static void RAPIER_CALL count_event(void *user_data, const Rx(ReadContext) * read,
                                    const Rx(ObserverEvent) * event) {
    (void)read;
    Observed *observed = user_data;
    observed->starts += event->kind == RX(OBSERVER_START);
    observed->stops += event->kind == RX(OBSERVER_STOP);
}

void bench_add_observers(World *world, const Observer *observers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Rx(Region) ball = rx(BallRegion)(vector(observers[i].centre), observers[i].radius);
        if (observers[i].anchor != NO_BODY) {
            ball.anchor = world->bodies[observers[i].anchor];
        }
        Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
        desc.selector = tagged_within(observers[i].tags, &ball);
        desc.callback = count_event;
        desc.userData = &world->observed;
        rx(InsertObserver)(world->physics, &desc);
    }
}

Observed bench_observed(const World *world) {
    size_t count = rx(ObserverHandles)(world->physics, NULL, 0);
    Rx(ObserverHandle) *handles = allocate(count * sizeof *handles);
    rx(ObserverHandles)(world->physics, handles, count);
    Observed observed = world->observed;
    for (size_t i = 0; i < count; i++) {
        observed.members += rx(Observer_Colliders)(handles[i], NULL, 0);
    }
    free(handles);
    return observed;
}

static uint32_t RAPIER_CALL shade_pair(void *user_data, const Rx(FilterObject) * first,
                                       const Rx(FilterObject) * second, uint32_t *actions) {
    (void)actions;
    World *world = user_data;
    world->shader_calls++;
    return first->data.word0 & second->data.word1 ? RX(PAIR_SUPPRESS) : RX(PAIR_DEFAULT);
}

void bench_install_shader(World *world) {
    rx(SetPairFiltering)(world->physics, &(Rx(PairFiltering)){.userData = world, .shader = shade_pair});
}

uint64_t bench_shader_calls(const World *world) {
    return world->shader_calls;
}

#if BENCH_DIM == 3
void bench_add_height_field(World *world, uint32_t cells, uint32_t boxes) {
    size_t side = cells + 1;
    float *heights = memset(allocate(side * side * sizeof(float)), 0, side * side * sizeof(float));
    R3ColliderDesc field = r3DefaultColliderDesc(), box = r3CuboidColliderDesc((Vector){0.5f, 0.5f, 0.5f});
    SharedShape *shape =
        r3HeightfieldSharedShape((R3RealView){heights, side * side}, side, side, (Vector){cells, 1, cells});
    field.shape.kind = R3_SHAPE_DESC_SHARED;
    field.shape.sharedShape = shape;
    world->height_field = r3InsertColliderWithoutParent(world->physics, &field);
    r3FreeSharedShape(shape);
    free(heights);
    for (uint32_t i = 0, per_row = cells / 4; i < boxes; i++) {
        R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
        float first = 1 - 0.5f * cells;
        body.position.translation = (Vector){first + 2 * (i % per_row), 0.5f, first + 2 * (i / per_row)};
        r3InsertCollider(r3InsertRigidBody(world->physics, &body), &box);
    }
}

double bench_edit_heights(World *world, float height) {
    float heights[64];
    for (size_t i = 0; i < 64; i++) {
        heights[i] = height;
    }
    size_t first = r3Collider_HeightfieldRect(world->height_field).rows - 20;
    double start = seconds_now();
    r3Collider_SetHeightfieldHeights(world->height_field, (R3HeightfieldRect){first, first, 8, 8},
                                     (R3RealView){heights, 64});
    return seconds_now() - start;
}

uint64_t bench_awake_count(const World *world) {
    return r3ActiveRigidBodies(world->physics, NULL, 0);
}

double bench_remake_mesh(const World *world, bool from_bytes) {
    R3ColliderHandle collider;
    r3ColliderHandles(world->physics, &collider, 1);
    SharedShape *original = r3Collider_CloneShape(collider);
    R3Bytes *saved = r3SerializeSharedShape(original);
    R3ByteView bytes = r3Bytes_Data(saved);
    /* The mesh's record follows the header, the section's head, the count of shapes and the kind. */
    uint32_t counts[2];
    void *lists[2];
    const uint8_t *next = bytes.data + 40 + 12 + 4 + 1;
    for (int i = 0; i < 2; i++) {
        memcpy(&counts[i], next, 4);
        lists[i] = memcpy(allocate(counts[i] * (size_t)12), next + 4, counts[i] * (size_t)12);
        next += 4 + counts[i] * (size_t)12;
    }
    double start = seconds_now();
    SharedShape *made = from_bytes ? r3DeserializeSharedShape(bytes.data, bytes.count)
                                   : r3TrimeshSharedShapeWithFlags((R3VectorView){lists[0], counts[0]},
                                                                   (R3TriangleView){lists[1], counts[1]},
                                                                   R3_TRIMESH_FIX_INTERNAL_EDGES);
    double seconds = seconds_now() - start;
    R3Bytes *saved_again = r3SerializeSharedShape(made);
    R3ByteView again = r3Bytes_Data(saved_again);
    bool is_same = again.count == bytes.count && memcmp(again.data, bytes.data, bytes.count) == 0;
    r3FreeBytes(saved);
    r3FreeBytes(saved_again);
    r3FreeSharedShape(original);
    r3FreeSharedShape(made);
    free(lists[0]);
    free(lists[1]);
    return is_same ? seconds : -1;
}
#endif

void bench_save(World *world) {
    if (!world->checkpoint) {
        world->checkpoint = rx(NewCheckpoint)();
    }
    rx(SaveCheckpoint)(world->physics, world->checkpoint);
}

void bench_restore(World *world) {
    rx(RestoreCheckpoint)(world->physics, world->checkpoint);
}

uint64_t bench_state_hash(const World *world) {
    return rx(StateHash)(world->physics);
}
