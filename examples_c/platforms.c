/* Over a thousand bodies fall onto a moving platform, a one-way platform and a conveyor belt, while filtered
 * rays probe them. A fourth batch is thrown up through the one-way platform from below.
 *
 * Usage: platforms [THREADS [PAGE]]. The counts are the same for any number of threads. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 360, LAYERS = 2, SIDE = 14, RAY_SIDE = 20 };

/* What a collider is, kept in the low word of its user data. */
enum { MOVING, ONE_WAY, BELT, STATIONS, GROUND = STATIONS, EXIT, CRATE, BALL, CAPSULE, THROWN };

enum { MAX_COLLIDERS = (STATIONS * LAYERS + 1) * SIDE * SIDE + STATIONS + 2 };

static const char *const station_names[STATIONS] = {"moving platform", "one-way platform", "conveyor belt"};
static const R3Real station_x[STATIONS] = {-30, 0, 30};
static const R3Real deck_height = 3, deck_reach = 10, belt_speed = 3;

typedef struct Tally {
    /* By collider index: a bit for each station, and for the exit, that the collider has touched. */
    unsigned char touched[MAX_COLLIDERS];
    int visitors[EXIT + 1];
    long contacts;
} Tally;

static void RAPIER_CALL stop_on_error(R3Status status, const char *message, void *user_data) {
    (void)user_data;
    fprintf(stderr, "error %u: %s\n", (unsigned)status, message);
    exit(EXIT_FAILURE);
}

static uint64_t kind_of(const R3ReadContext *read, R3ColliderHandle collider) {
    return r3ReadCollider_UserData(read, collider).low;
}

/* The scenery is inserted first, so it is collider 1 of its pairs. */
static void RAPIER_CALL modify_contacts(void *user_data, const R3ReadContext *read, R3ColliderHandle scenery,
                                        R3ColliderHandle body, R3ContactModificationContext *context) {
    (void)user_data;
    (void)body;
    if (kind_of(read, scenery) == ONE_WAY)
        r3ContactModificationContext_UpdateAsOnewayPlatform(context, r3Vector(0, 1, 0), 0.25);
    else
        r3ContactModificationContext_SetTangentVelocity(context, r3Vector(0, 0, belt_speed));
}

static void RAPIER_CALL count_contact(void *user_data, const R3ReadContext *read,
                                      const R3CollisionEvent *event, const R3ContactPoint *contacts,
                                      size_t contact_count) {
    (void)contacts;
    (void)contact_count;
    Tally *tally = user_data;
    if (!event->started)
        return;
    uint64_t scenery = kind_of(read, event->collider1);
    unsigned char *touched = &tally->touched[event->collider2.index];
    tally->visitors[scenery] += !(*touched >> scenery & 1);
    *touched |= 1 << scenery;
    tally->contacts++;
}

static R3Bool RAPIER_CALL is_crate(void *user_data, const R3ReadContext *read, R3ColliderHandle collider) {
    (void)user_data;
    return kind_of(read, collider) == CRATE;
}

static R3Bool RAPIER_CALL was_thrown(void *user_data, const R3ReadContext *read, R3ColliderHandle collider) {
    (void)user_data;
    return kind_of(read, collider) == THROWN;
}

static R3RigidBodyHandle add(R3World *world, R3RigidBodyDesc body, R3Vector place, R3ColliderDesc collider,
                             uint64_t kind) {
    body.position.translation = place;
    collider.userData.low = kind;
    R3RigidBodyHandle handle = r3InsertRigidBody(world, &body);
    r3InsertCollider(handle, &collider);
    return handle;
}

/* Returns the moving platform. */
static R3RigidBodyHandle add_scenery(R3World *world) {
    R3RigidBodyDesc fixed = r3FixedRigidBodyDesc();
    add(world, fixed, r3Vector(0, 0, 0), r3HalfspaceColliderDesc(r3Vector(0, 1, 0)), GROUND);

    R3ColliderDesc gate = r3CuboidColliderDesc(r3Vector(deck_reach + 2, 5, 0.5));
    gate.isSensor = 1;
    gate.activeEvents = R3_COLLISION_EVENTS;
    add(world, fixed, r3Vector(station_x[BELT], deck_height, deck_reach + 0.5f), gate, EXIT);

    R3ColliderDesc deck = r3CuboidColliderDesc(r3Vector(deck_reach, 0.25, deck_reach));
    deck.activeEvents = R3_COLLISION_EVENTS;
    R3RigidBodyHandle platform = add(world, r3KinematicPositionBasedRigidBodyDesc(),
                                     r3Vector(station_x[MOVING], deck_height, 0), deck, MOVING);
    deck.activeHooks = R3_MODIFY_SOLVER_CONTACTS;
    add(world, fixed, r3Vector(station_x[ONE_WAY], deck_height, 0), deck, ONE_WAY);
    add(world, fixed, r3Vector(station_x[BELT], deck_height, 0), deck, BELT);
    return platform;
}

/* Cell `i` of a square grid of `side` by `side` cells over a station. */
static R3Vector grid_point(int station, int i, int side, R3Real height) {
    R3Real pitch = 14.0f / side, middle = (side - 1) / 2.0f;
    return r3Vector(station_x[station] + (i % side - middle) * pitch, height, (i / side - middle) * pitch);
}

static void add_bodies(R3World *world) {
    R3ColliderDesc shapes[] = {r3CuboidColliderDesc(r3Vector(0.3f, 0.3f, 0.3f)), r3BallColliderDesc(0.3f),
                               r3CapsuleXColliderDesc(0.15f, 0.25f)};
    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.angularDamping = 2;
    for (int station = 0; station < STATIONS; station++) {
        for (int i = 0; i < LAYERS * SIDE * SIDE; i++) {
            R3Vector place = grid_point(station, i % (SIDE * SIDE), SIDE, 8 + i / (SIDE * SIDE));
            body.position.rotation = r3RotationFromAxisAngle(r3Vector(1, 2, 3), i);
            add(world, body, place, shapes[i % 3], CRATE + i % 3);
        }
    }
    body = r3DynamicRigidBodyDesc();
    body.linvel.y = 8.5;
    for (int i = 0; i < SIDE * SIDE; i++)
        add(world, body, grid_point(ONE_WAY, i, SIDE, 0.5), shapes[0], THROWN);
}

/* Casts a grid of rays down onto a station. Returns how many find a crate above the deck. */
static int probe(const R3World *world, int station, R3Recorder *page) {
    R3QueryOptions crates = r3DefaultQueryOptions();
    crates.filter.flags = R3_QUERY_ONLY_DYNAMIC;
    crates.predicate = is_crate;
    int hits = 0;
    for (int i = 0; i < RAY_SIDE * RAY_SIDE; i++) {
        R3Vector origin = grid_point(station, i, RAY_SIDE, deck_height + 20);
        R3OptionalRayHit shot = r3TryCastRay(world, &crates, origin, r3Vector(0, -1, 0), 20, 1);
        hits += shot.found;
        /* The page shows only the ends of the rays that hit. */
        if (shot.found) {
            R3Vector end = r3Vector(origin.x, origin.y - shot.hit.time_of_impact, origin.z);
            r3Recorder_Line(page, r3Vector(end.x, end.y + 1, end.z), end, 0xe0353f);
        }
    }
    return hits;
}

/* The bodies in the space above a deck; only those that `predicate` accepts, if there is one. */
static size_t count_above(const R3World *world, R3Vector deck, R3QueryPredicate predicate) {
    R3QueryOptions options = r3DefaultQueryOptions();
    options.filter.flags = R3_QUERY_ONLY_DYNAMIC;
    options.predicate = predicate;
    R3SharedShape *space = r3CuboidSharedShape(r3Vector(deck_reach, 10, deck_reach));
    deck.y += 10.5;
    size_t count = r3IntersectShape(world, &options, r3TranslationPose(deck), space, NULL, 0);
    r3FreeSharedShape(space);
    return count;
}

static void report(const R3World *world, const Tally *tally, R3RigidBodyHandle platform,
                   const int *ray_hits) {
    printf("\n%-18s %11s %11s %16s\n", "", "touched it", "on it now", "rays on a crate");
    for (int station = 0; station < STATIONS; station++) {
        R3Vector deck = station == MOVING ? r3RigidBody_Translation(platform)
                                          : r3Vector(station_x[station], deck_height, 0);
        printf("%-18s %11d %11zu %9d of %d\n", station_names[station], tally->visitors[station],
               count_above(world, deck, NULL), ray_hits[station], RAY_SIDE * RAY_SIDE);
    }
    printf("\n%zu of the %d crates thrown from below stand on the one-way platform.\n",
           count_above(world, r3Vector(station_x[ONE_WAY], deck_height, 0), was_thrown), SIDE * SIDE);
    printf("%d bodies rode through the sensor at the end of the belt.\n", tally->visitors[EXIT]);
}

static void record(R3Recorder *page, const R3World *world, const int *ray_hits, double time) {
    for (int station = 0; station < STATIONS; station++) {
        char text[64];
        snprintf(text, sizeof text, "%s: %d rays hit crates", station_names[station], ray_hits[station]);
        r3Recorder_Label(page, r3Vector(station_x[station], deck_height + 5, -deck_reach), text);
    }
    r3Recorder_Frame(page, world, time);
}

int main(int argc, char **argv) {
    r3SetErrorHandler((R3ErrorHandler){stop_on_error, NULL});
    R3World *world = r3NewWorld();
    r3SetNumThreads(world, argc > 1 ? strtoul(argv[1], NULL, 10) : 1);
    r3SetCountersEnabled(world, 1);
    R3RigidBodyHandle platform = add_scenery(world);
    add_bodies(world);
    printf("%zu bodies, %d steps, threads: %zu\n\n", r3RigidBodyCount(world), STEPS, r3NumThreads(world));

    static Tally tally;
    R3PhysicsHooks hooks = {.modify_solver_contacts_context = modify_contacts};
    R3EventCallbacks callbacks = {.user_data = &tally, .collision_event = count_contact};
    R3EventCollector *events = r3NewEventCollector();
    r3EventCollector_SetCallbacks(events, &callbacks);

    const char *path = argc > 2 ? argv[2] : "platforms.html";
    R3Recorder *page = r3NewRecorder(path, "Three platforms");
    /* The lines of all their contacts would make the page several times as large, and so would finer motion.
     */
    if (page)
        page->debugMode = 0, page->resolution = 0.005;
    r3Recorder_Focus(page, (R3Aabb){r3Vector(-40, 0, -deck_reach), r3Vector(44, deck_height, deck_reach)});

    double total_ms = 0;
    int ray_hits[STATIONS];
    for (int step = 1; step <= STEPS; step++) {
        R3Real time = step * r3TimeStep(world), swing = 1 - r3Cos(time);
        r3RigidBody_SetNextKinematicTranslation(platform,
                                                r3Vector(station_x[MOVING], deck_height + swing, 2 * swing));
        r3Step(world, &hooks, events);
        r3EventCollector_Clear(events);
        total_ms += r3StepTimeMs(world);
        R3Recorder *frame = step % 4 == 0 ? page : NULL;
        for (int station = 0; station < STATIONS; station++)
            ray_hits[station] = probe(world, station, frame);
        record(frame, world, ray_hits, time);
        if (step % 60 == 0)
            printf("%2.0f s: %4zu awake, %5zu pairs, %5ld start events so far\n", time,
                   r3ActiveRigidBodies(world, NULL, 0), r3ContactPairs(world, NULL, 0), tally.contacts);
    }
    report(world, &tally, platform, ray_hits);
    printf("%.2f ms per step, hooks and events included.\n", total_ms / STEPS);
    printf(r3FreeRecorder(page) ? "\nOpen %s to watch it.\n" : "\n%s could not be written.\n", path);

    r3FreeEventCollector(events);
    r3FreeWorld(world);
    return 0;
}
