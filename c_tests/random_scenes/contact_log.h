/* Follows a scene's collision events, to see that they balance. */
#ifndef RANDOM_SCENES_CONTACT_LOG_H
#define RANDOM_SCENES_CONTACT_LOG_H

#include "simulation.h"

enum { MAX_COLLIDERS = MAX_BODIES * MAX_PARTS + MAX_WALLS, MAX_PAIRS = 2048 };

typedef struct ContactLog {
    /* By the colliders' indices, the lower first. */
    unsigned char has_started[MAX_COLLIDERS][MAX_COLLIDERS];
    int open_count;
} ContactLog;

static inline unsigned char *entry_of(ContactLog *log, Collider a, Collider b) {
    CHECK(a.index < MAX_COLLIDERS && b.index < MAX_COLLIDERS);
    return a.index < b.index ? &log->has_started[a.index][b.index] : &log->has_started[b.index][a.index];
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
    }
    for (size_t i = 0, count = rx(ContactPairs)(simulation->world, pairs, MAX_PAIRS); i < count; i++)
        if (pairs[i].has_any_active_contact) {
            touching++;
            errors += !*entry_of(log, pairs[i].collider1, pairs[i].collider2);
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
