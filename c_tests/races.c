/* Threads that meet in one world get whole answers or a refusal, even while it is being freed. */
#define _POSIX_C_SOURCE 200809L

#include "stage.h"
#include "system_threads.h"

#include <stdatomic.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { READERS = 3, BODIES = 40, WANTED = 50 };

typedef struct Race {
    World *world;
    Body bodies[BODIES];
    atomic_int answers, refusals, is_over;
} Race;

/* All the bodies fall side by side, so in any settled state they are at one height. */
static void begin(Race *race, Thread *threads, void *(*work)(void *)) {
    race->world = rx(NewWorld)();
    rx(SetGravity)(race->world, vec(0, -0.01, 0));
    for (int i = 0; i < BODIES; i++) {
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.canSleep = 0;
        race->bodies[i] = add_body(race->world, desc, vec(2 * i, 0, 0), unit_cube());
    }
    rx(Step)(race->world, NULL, NULL);
    race->answers = race->refusals = race->is_over = 0;
    for (int i = 0; i < READERS; i++)
        threads[i] = start_thread(work, race);
}

static void end(Thread *threads) {
    for (int i = 0; i < READERS; i++)
        join_thread(threads[i]);
}

typedef struct Sighting {
    int count;
    Real height;
} Sighting;

static Rx(Bool) RAPIER_CALL compare_height(void *data, const Read *read, Collider collider) {
    Sighting *sighting = data;
    Real height = rx(ReadCollider_Translation)(read, collider).y;
    CHECK(rx(LastStatus)() == RX(OK) && (sighting->count++ == 0 || height == sighting->height));
    sighting->height = height;
    return 1;
}

static Rx(Status) look(Race *race) {
    Sighting sighting = {0, 0};
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = compare_height;
    options.userData = &sighting;
    Rx(Aabb) all = {vec(-1e6, -1e6, -1e6), vec(1e6, 1e6, 1e6)};
    size_t count = rx(IntersectAabbConservative)(race->world, &options, all, NULL, 0);
    Rx(Status) status = rx(LastStatus)();
    CHECK(count == (status == RX(OK) ? BODIES : 0));
    atomic_fetch_add(status == RX(OK) ? &race->answers : &race->refusals, 1);
    return status;
}

static void *look_until_over(void *data) {
    for (Race *race = data; !race->is_over; yield_thread()) {
        Rx(Status) status = look(race);
        CHECK(status == RX(OK) || status == RX(WORLD_BUSY));
    }
    return NULL;
}

/* Lets the readers run into a writer even on one core. */
static void RAPIER_CALL step_aside(void *data, World *world) {
    Race *race = data;
    (void)world;
    int height = race->answers % 7;
    for (int i = 0; i < BODIES; i++) {
        CHECK(rx(RigidBody_SetTranslation)(race->bodies[i], vec(2 * i, height, 0), 1) == RX(OK));
        if (i == BODIES / 2)
            yield_thread();
    }
}

static void readers_see_a_world_before_or_after_a_write_and_never_within(void) {
    static Race race;
    Thread threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    begin(&race, threads, look_until_over);
    for (int writes = 0; writes < WANTED || race.answers < WANTED || race.refusals < WANTED; yield_thread()) {
        Rx(Status) status =
            writes % 2 ? rx(Step)(race.world, NULL, NULL) : rx(Batch)(race.world, step_aside, &race);
        CHECK(status == RX(OK) || status == RX(WORLD_BUSY));
        writes += status == RX(OK);
    }
    race.is_over = 1;
    end(threads);
    CHECK(rx(FreeWorld)(race.world) == RX(OK));
}

static void *use_until_gone(void *data) {
    Race *race = data;
    for (int turn = 0;; turn++, yield_thread()) {
        Rx(Status) status = turn % 4 ? look(race) : rx(Step)(race->world, NULL, NULL);
        if (status == RX(INVALID_HANDLE))
            return NULL;
        CHECK(status == RX(OK) || status == RX(WORLD_BUSY));
    }
}

static void a_world_can_be_freed_while_others_use_it(void) {
    static Race race;
    Thread threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    for (int round = 0; round < 30; round++) {
        begin(&race, threads, use_until_gone);
        while (race.answers < round % 5)
            yield_thread();
        for (Rx(Status) status; (status = rx(FreeWorld)(race.world)) != RX(OK); yield_thread())
            CHECK(status == RX(WORLD_BUSY));
        /* It takes the freed one's place, and must not be mistaken for it. */
        World *heir = rx(NewWorld)();
        end(threads);
        CHECK(rx(FreeWorld)(heir) == RX(OK));
    }
}

static void *cast_until_over(void *data) {
    for (Race *race = data; !race->is_over;) {
        Rx(OptionalRayHit) ray = rx(TryCastRay)(race->world, NULL, vec(0, 9, 0), vec(0, -1, 0), 100, 1);
        CHECK(rx(LastStatus)() == (ray.found ? RX(OK) : RX(WORLD_BUSY)));
        race->answers += (int)ray.found;
    }
    return NULL;
}

static void a_stream_of_queries_costs_no_step(void) {
    static Race race;
    Thread threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    begin(&race, threads, cast_until_over);
    for (int step = 0; step < WANTED; step++) {
        for (int seen = race.answers; race.answers == seen;)
            yield_thread();
        CHECK(rx(Step)(race.world, NULL, NULL) == RX(OK));
    }
    race.is_over = 1;
    end(threads);
    CHECK(rx(FreeWorld)(race.world) == RX(OK));
}

static Rx(Bool) RAPIER_CALL stall(void *data, const Read *read, Collider collider) {
    Race *race = data;
    (void)read, (void)collider;
    for (race->answers++; !race->is_over;)
        yield_thread();
    return 1;
}

static void *stall_in_a_predicate(void *data) {
    Race *race = data;
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = stall;
    options.userData = race;
    CHECK(rx(TryCastRay)(race->world, &options, vec(0, 9, 0), vec(0, -1, 0), 100, 1).found);
    return NULL;
}

static void begin_stalled(Race *race, Thread *threads) {
    begin(race, threads, stall_in_a_predicate);
    while (race->answers < READERS)
        yield_thread();
}

static void a_step_does_not_wait_for_a_predicate(void) {
    static Race race;
    Thread threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    begin_stalled(&race, threads);
    CHECK(rx(Step)(race.world, NULL, NULL) == RX(WORLD_BUSY));
    race.is_over = 1;
    end(threads);
    CHECK(rx(FreeWorld)(race.world) == RX(OK));
}

#ifndef _WIN32
/* Enough bodies for the work to be shared. */
static World *threaded_world(void) {
    World *world = rx(NewWorld)();
    for (int i = 0; i < 3000; i++)
        add_cube(world, i % 100 * 0.999, i / 100 * 2);
    CHECK(rx(SetNumThreads)(world, 2) == RX(OK) && rx(Step)(world, NULL, NULL) == RX(OK));
    return world;
}

static void a_forked_child_uses_rethreads_and_frees_its_worlds(void) {
    static Race race;
    Thread threads[READERS];
    World *world = threaded_world(), *twin = threaded_world();
    CHECK(rx(Step)(twin, NULL, NULL) == RX(OK));
    begin_stalled(&race, threads);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        CHECK(rx(Step)(world, NULL, NULL) == RX(OK) && rx(StateHash)(world) == rx(StateHash)(twin));
        CHECK(rx(SetNumThreads)(world, 2) == RX(OK) && rx(Step)(world, NULL, NULL) == RX(OK));
        CHECK(rx(Step)(race.world, NULL, NULL) == RX(OK));
        _exit(rx(FreeWorld)(world) || rx(FreeWorld)(twin) || rx(FreeWorld)(race.world));
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    race.is_over = 1;
    end(threads);
    CHECK(!rx(FreeWorld)(world) && !rx(FreeWorld)(twin) && !rx(FreeWorld)(race.world));
}
#endif

int main(void) {
    RUN(readers_see_a_world_before_or_after_a_write_and_never_within);
    RUN(a_world_can_be_freed_while_others_use_it);
    RUN(a_stream_of_queries_costs_no_step);
    RUN(a_step_does_not_wait_for_a_predicate);
#ifndef _WIN32
    RUN(a_forked_child_uses_rethreads_and_frees_its_worlds);
#endif
    return 0;
}
