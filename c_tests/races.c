/* Threads that meet in one world get whole answers or a refusal, even while it is being freed. */
#include "stage.h"

#ifndef _WIN32
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { READERS = 3, BODIES = 40, WANTED = 50 };

typedef struct Race {
    World *world;
    Body bodies[BODIES];
    atomic_int answers, refusals, is_over;
} Race;

/* All the bodies fall side by side, so in any settled state they are at one height. */
static void begin(Race *race, pthread_t *threads, void *(*work)(void *)) {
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
        CHECK(pthread_create(&threads[i], NULL, work, race) == 0);
}

static void end(pthread_t *threads) {
    for (int i = 0; i < READERS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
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
    for (Race *race = data; !race->is_over; sched_yield()) {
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
            sched_yield();
    }
}

static void readers_see_a_world_before_or_after_a_write_and_never_within(void) {
    static Race race;
    pthread_t threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    begin(&race, threads, look_until_over);
    for (int writes = 0; writes < WANTED || race.answers < WANTED || race.refusals < WANTED; sched_yield()) {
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
    for (int turn = 0;; turn++, sched_yield()) {
        Rx(Status) status = turn % 4 ? look(race) : rx(Step)(race->world, NULL, NULL);
        if (status == RX(INVALID_HANDLE))
            return NULL;
        CHECK(status == RX(OK) || status == RX(WORLD_BUSY));
    }
}

static void a_world_can_be_freed_while_others_use_it(void) {
    static Race race;
    pthread_t threads[READERS];
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    for (int round = 0; round < 30; round++) {
        begin(&race, threads, use_until_gone);
        while (race.answers < round % 5)
            sched_yield();
        for (Rx(Status) status; (status = rx(FreeWorld)(race.world)) != RX(OK); sched_yield())
            CHECK(status == RX(WORLD_BUSY));
        /* It takes the freed one's place, and must not be mistaken for it. */
        World *heir = rx(NewWorld)();
        end(threads);
        CHECK(rx(FreeWorld)(heir) == RX(OK));
    }
}
#endif

int main(void) {
#ifndef _WIN32
    RUN(readers_see_a_world_before_or_after_a_write_and_never_within);
    RUN(a_world_can_be_freed_while_others_use_it);
#endif
    return 0;
}
