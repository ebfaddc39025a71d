/* What the harness asks of an engine. Each back end is a shared library for one dimension.
 *
 * Scenes cross as plain data and queries in batches, so a back end knows no scene and its inner
 * loops call the engine directly. 2D ignores z, and turns about it. records.rs mirrors the records.
 * A back end that meets an error prints it and aborts. */
#ifndef BENCH_BACKEND_H
#define BENCH_BACKEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#pragma GCC visibility push(default)
extern "C" {
#endif

#define NO_BODY UINT32_MAX
/* Room for the results of one overlap query. */
#define MAX_HITS 256
#define SWEPT_RADIUS 0.5f
#define SLICE(type)                                                                                          \
    struct {                                                                                                 \
        const type *data;                                                                                    \
        size_t count;                                                                                        \
    }

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

typedef struct {
    uint32_t corners[3];
} Triangle;

typedef enum { SHAPE_BALL, SHAPE_CUBOID, SHAPE_CAPSULE, SHAPE_HULL, SHAPE_MESH, SHAPE_CYLINDER } ShapeKind;

/* A capsule's segment runs from -half_extents to half_extents. Meshes are 3D, and have no body. A cylinder is
 * 3D and along y, and has the points of a prism for an engine that lacks it. */
typedef struct {
    ShapeKind kind;
    float radius;
    Vec3 half_extents;
    SLICE(Vec3) points;
    SLICE(Triangle) triangles;
} Shape;

typedef enum { BODY_DYNAMIC, BODY_FIXED, BODY_KINEMATIC } BodyKind;

typedef struct {
    BodyKind kind;
    Pose pose;
    Vec3 linear_velocity, angular_velocity;
    bool is_bullet; /* Swept against other dynamic bodies too. */
} Body;

/* The pose is in the body's frame, or in the world's with NO_BODY. */
typedef struct {
    uint32_t shape, body;
    Pose pose;
    float density;
} Collider;

/* A point joint turns freely. A hinge turns only about its axis, within `limits`. A cone, which is 3D,
 * twists about its axis within `limits`, and keeps the two frames' axes within `swing` of each other. */
typedef enum { JOINT_POINT, JOINT_HINGE, JOINT_CONE } JointKind;

/* Holds the origins of two frames together, each given in its body's frame. The axis is their x in 3D.
 * The two bodies do not collide. */
typedef struct {
    JointKind kind;
    uint32_t bodies[2];
    Pose frames[2];
    float limits[2], swing;
    bool is_multibody; /* In reduced coordinates, with the first body as the parent. */
} Joint;

typedef struct {
    SLICE(Shape) shapes;
    SLICE(Body) bodies;
    SLICE(Collider) colliders;
    SLICE(Joint) joints;
    Vec3 gravity;
    float time_step, friction, restitution;
    uint32_t substeps;
    uint32_t threads; /* The caller included; the same for every world of a process. */
    bool sleeping;
} Scene;

typedef struct {
    Pose pose;
    bool awake;
} BodyState;

/* A ray with a unit direction, or the centre of a region. */
typedef struct {
    Vec3 origin, direction;
} Probe;

/* Sums over a batch. Only casts have a distance. */
typedef struct {
    uint64_t hits;
    double distance;
} Tally;

/* A ball in the frame of a body, or of the world with NO_BODY. Its members carry all of `tags`. */
typedef struct {
    uint32_t anchor;
    Vec3 centre;
    float radius;
    uint64_t tags;
} Observer;

/* Sums over all observers: their members now, and their events so far. */
typedef struct {
    uint64_t members, starts, stops;
} Observed;

/* A rope runs from `origin` over `extent`. A cloth starts there, with steps of `extent` and `across`. A block
 * of elastic cells has that centre and those half extents. A disk has that centre, and extent.x as its
 * radius. Disks are 2D, and cloths and blocks 3D. */
typedef enum { SOFT_ROPE, SOFT_CLOTH, SOFT_BLOCK, SOFT_DISK } SoftKind;

/* It never sleeps, and its damping ratios are 1. */
typedef struct {
    SoftKind kind;
    Vec3 origin, extent, across;
    uint32_t counts[3]; /* Of particles. */
    uint32_t pinned;    /* So many of the first particles. */
    float mass, radius, friction, damping;
    float edge_frequency, bend_frequency, volume_frequency, young_modulus, poisson_ratio;
    bool is_neo_hookean, is_fem, has_self_contacts;
} SoftBody;

/* Lives until the process ends. */
typedef struct World World;

/* NULL if the engine lacks something that the scene needs. */
World *bench_create(const Scene *scene);
void bench_step(World *world);
/* Sets the linear velocity of one of the scene's bodies. */
void bench_kick(World *world, uint32_t body, const Vec3 *velocity);
/* Writes a state for each of the scene's bodies. */
void bench_read_bodies(const World *world, BodyState *states);

/* Several threads may query at once. A ray finds the closest hit and its normal; an overlap lists
 * its colliders. */
Tally bench_cast_rays(const World *world, const Probe *probes, size_t count, float length);
/* The same for a ball of SWEPT_RADIUS. */
Tally bench_cast_balls(const World *world, const Probe *probes, size_t count, float length);
Tally bench_overlap_boxes(const World *world, const Probe *probes, size_t count, float half_extent);
Tally bench_overlap_balls(const World *world, const Probe *probes, size_t count, float radius);

/* Riposte and Rapier. Puts each body, whose colliders must be at its origin, at its position, so that
 * queries find it there. Returns the seconds spent on the spatial index. */
double bench_move_bodies(World *world, const Vec3 *positions);
/* Once for a world. The calls below take an index among these. */
void bench_add_soft_bodies(World *world, const SoftBody *bodies, size_t count);
/* Sets the velocities of the first `count` particles. */
void bench_kick_particles(World *world, uint32_t body, const Vec3 *velocities, size_t count);
/* These return how many items there are, and write them if they fit. */
size_t bench_read_particles(const World *world, uint32_t body, Vec3 *positions, size_t capacity);
size_t bench_read_boundary(const World *world, uint32_t body, uint32_t *indices, size_t capacity);

/* The rest is Riposte's alone. */

/* The phases of a step, in the order of Riposte's constants. */
#define PHASES 6
/* Has the steps from now on timed by phase. */
void bench_start_phases(World *world);
/* Ends that, and writes each phase's total. */
void bench_finish_phases(World *world, double seconds[PHASES]);

typedef enum { EDIT_INSERT, EDIT_TELEPORT, EDIT_REMOVE } Edit;
/* Inserts a ball at the probe's origin, moves one of the scene's colliders there, or removes that collider.
 * Returns the seconds that the call took, with one reading of the clock. */
double bench_edit(World *world, Edit edit, uint32_t collider, const Probe *probe);
/* Gets each body's position, `rounds` times over, and returns the sum of the heights. */
double bench_sum_heights(const World *world, uint32_t rounds);

/* Takes the tags of each of the scene's colliders. */
void bench_set_tags(World *world, const uint64_t *tags);
/* A batched query: as bench_overlap_balls, among the colliders whose lowest tag bit is set. */
Tally bench_select_balls(const World *world, const Probe *probes, size_t count, float radius);
/* Counts the colliders that carry all of `tags`, `repeats` times over, and returns the sum. */
uint64_t bench_count_tagged(const World *world, uint64_t tags, uint32_t repeats);
void bench_add_observers(World *world, const Observer *observers, size_t count);
Observed bench_observed(const World *world);
/* Installs a pair shader that reads the filter data and keeps every pair. */
void bench_install_shader(World *world);
uint64_t bench_shader_calls(const World *world);
void bench_keep_history(World *world, uint32_t ticks);
/* A batched query: as bench_cast_rays, with a new past world between two other ticks for every ten rays. */
Tally bench_cast_past_rays(const World *world, const Probe *probes, size_t count, float length);
/* In 3D, and for an empty world: a level field of 1 m cells, with boxes 2 m apart from its lowest corner on.
 */
void bench_add_height_field(World *world, uint32_t cells, uint32_t boxes);
/* Sets 8 x 8 heights near its highest corner, and returns the seconds that the call took. */
double bench_edit_heights(World *world, float height);
uint64_t bench_awake_count(const World *world);
/* Makes the first collider's mesh again, by loading or by building it. Returns the seconds that the call
 * took, or -1 if the result saves to other bytes. */
double bench_remake_mesh(const World *world, bool from_bytes);
/* Each world has one checkpoint. */
void bench_save(World *world);
void bench_restore(World *world);
uint64_t bench_state_hash(const World *world);

#ifdef __cplusplus
}
#pragma GCC visibility pop
#endif

#endif
