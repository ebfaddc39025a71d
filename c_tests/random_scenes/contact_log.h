/* Follows a scene's collision events, to see that they balance and to note contacts of doubtful geometry. */
#ifndef RANDOM_SCENES_CONTACT_LOG_H
#define RANDOM_SCENES_CONTACT_LOG_H

#include "simulation.h"

enum { MAX_COLLIDERS = MAX_BODIES * MAX_PARTS + MAX_WALLS, MAX_PAIRS = 2048, MAX_POINTS = 1024 };

/* When each thing last happened to a body, or -INFINITY. */
typedef struct ContactHistory {
    /* A contact began with the body already deep in something, by `depth`. */
    double began_deep, depth;
    /* It is a mesh, and touched another mesh, a polyline or a height field. */
    double met_mesh;
} ContactHistory;

typedef struct ContactLog {
    /* By the colliders' indices, the lower first. */
    unsigned char has_started[MAX_COLLIDERS][MAX_COLLIDERS];
    int open_count;
    ContactHistory bodies[MAX_BODIES];
} ContactLog;

static inline void start_log(ContactLog *log) {
    memset(log, 0, sizeof *log);
    for (int i = 0; i < MAX_BODIES; i++)
        log->bodies[i] = (ContactHistory){-INFINITY, 0, -INFINITY};
}

static inline unsigned char *entry_of(ContactLog *log, Collider a, Collider b) {
    CHECK(a.index < MAX_COLLIDERS && b.index < MAX_COLLIDERS);
    return a.index < b.index ? &log->has_started[a.index][b.index] : &log->has_started[b.index][a.index];
}

/* Deep means that the middle of the thinner shape is inside the other. */
static inline void note_depth(ContactLog *log, const Simulation *simulation, Collider a, Collider b) {
    static Rx(ContactPoint) points[MAX_POINTS];
    if (!in_contact(a, b) || rx(ContactPoints)(a, b, NULL, 0) > MAX_POINTS)
        return;
    double depth = 0, thickness = INFINITY;
    for (size_t i = 0, count = rx(ContactPoints)(a, b, points, MAX_POINTS); i < count; i++)
        depth = fmax(depth, -points[i].distance);
    int owners[] = {owner_of(a), owner_of(b)};
    for (int side = 0; side < 2; side++)
        if (owners[side] < MAX_BODIES)
            thickness = fmin(thickness, simulation->scene->bodies[owners[side]].form.thickness);
    for (int side = 0; side < 2; side++)
        if (owners[side] < MAX_BODIES && depth > thickness) {
            log->bodies[owners[side]].began_deep = simulation->time;
            log->bodies[owners[side]].depth = depth;
        }
}

static inline void note_meshes(ContactLog *log, const Simulation *simulation, Collider a, Collider b) {
    const Scene *scene = simulation->scene;
    int owners[] = {owner_of(a), owner_of(b)};
    for (int side = 0; side < 2; side++) {
        int owner = owners[side];
        if (!(owner < MAX_BODIES ? scene->bodies[owner].form.is_mesh
                                 : scene->walls[owner - MAX_BODIES].is_mesh))
            return;
    }
    for (int side = 0; side < 2; side++)
        if (owners[side] < MAX_BODIES)
            log->bodies[owners[side]].met_mesh = simulation->time;
}

/* Takes in the last step. Returns how many events came out of turn, or disagree with the world's pairs. */
static inline int log_step(ContactLog *log, const Simulation *simulation) {
    static Rx(CollisionEvent) events[MAX_PAIRS];
    static Rx(ContactPair) pairs[MAX_PAIRS];
    static Rx(IntersectionPair) overlaps[MAX_PAIRS];
    int errors = 0, touching = 0;
    for (size_t i = 0, count = rx(EventCollector_CollisionEvents)(simulation->events, events, MAX_PAIRS);
         i < count; i++) {
        unsigned char *entry = entry_of(log, events[i].collider1, events[i].collider2);
        errors += *entry == events[i].started;
        log->open_count += (int)events[i].started - *entry;
        *entry = (unsigned char)events[i].started;
        if (events[i].started && !events[i].flags)
            note_depth(log, simulation, events[i].collider1, events[i].collider2);
    }
    for (size_t i = 0, count = rx(ContactPairs)(simulation->world, pairs, MAX_PAIRS); i < count; i++)
        if (pairs[i].has_any_active_contact) {
            touching++;
            errors += !*entry_of(log, pairs[i].collider1, pairs[i].collider2);
            note_meshes(log, simulation, pairs[i].collider1, pairs[i].collider2);
        }
    for (size_t i = 0, count = rx(IntersectionPairs)(simulation->world, overlaps, MAX_PAIRS); i < count; i++)
        touching += overlaps[i].intersecting != 0;
    return errors + abs(touching - log->open_count);
}

/* Removes the scene's bodies, which must stop all that has started. Returns the errors, as log_step() does.
 */
static inline int close_log(ContactLog *log, Simulation *simulation) {
    for (int i = 0; i < simulation->scene->body_count; i++)
        rx(RemoveRigidBody)(simulation->bodies[i], 1);
    rx(EventCollector_Clear)(simulation->events);
    rx(Step)(simulation->world, NULL, simulation->events);
    return log_step(log, simulation);
}

#endif
