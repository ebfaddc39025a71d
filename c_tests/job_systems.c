/* A world on the host's job system: the same bits whenever and wherever the jobs run. */
#include "host_pool.h"
#include "stage.h"

#include <fenv.h>

typedef Rx(JobSystem) Jobs;

/* Enough for work to be shared. */
enum { LARGE = 600 };

/* Boxes in five staggered layers, already touching. At a spacing near 1 they are one island, at 3 many. */
static World *heap(int boxes, double spacing, const Jobs *jobs) {
    World *world = rx(NewWorld)();
    rx(SetJobSystem)(world, jobs);
    add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    int side = DIM == 3 ? (int)sqrt(boxes / 5) : boxes;
    for (int i = 0; i < boxes; i++) {
        int layer = i % 5, column = i / 5;
        double shift = 0.2 * (layer % 2);
        Vector place = vec(spacing * (column % side) + shift, 0.5 + layer, spacing * (column / side) + shift);
        add_body(world, rx(DynamicRigidBodyDesc)(), place, unit_cube());
    }
    return world;
}

static uint64_t last_hash(World *world, int steps) {
    run(world, steps);
    uint64_t hash = rx(StateHash)(world);
    rx(FreeWorld)(world);
    return hash;
}

static Rx(Bool) RAPIER_CALL run_inline(void *calls, Rx(Job) job, void *data) {
    ++*(size_t *)calls;
    job(data);
    return 1;
}

static Rx(Bool) RAPIER_CALL decline(void *calls, Rx(Job) job, void *data) {
    (void)job, (void)data;
    ++*(size_t *)calls;
    return 0;
}

static void check_every_host(int boxes, double spacing, int steps) {
    uint64_t alone = last_hash(heap(boxes, spacing, NULL), steps);
    static const size_t workers[] = {1, 2, 8};
    for (size_t i = 0; i < COUNT(workers); i++) {
        Pool *pool = new_pool(workers[i]);
        Jobs jobs = jobs_of(pool, workers[i] + 1);
        CHECK(last_hash(heap(boxes, spacing, &jobs), steps) == alone);
        CHECK(pool->most_waiting <= workers[i]);
        CHECK(free_pool(pool) > 0);
    }
    size_t calls = 0;
    Jobs at_once = {&calls, run_inline, 4};
    CHECK(last_hash(heap(boxes, spacing, &at_once), steps) == alone && calls >= (size_t)steps);

    /* These jobs run only when the world is gone. */
    Pool *idle = new_pool(0);
    Jobs late = jobs_of(idle, 4);
    CHECK(last_hash(heap(boxes, spacing, &late), steps) == alone);
    CHECK(free_pool(idle) == 3);
}

static void any_host_gives_the_same_bits(void) {
    check_every_host(LARGE, 1.05, 8);
    check_every_host(LARGE, 3, 8);
    check_every_host(5000, 1.05, 3);
}

static void *run_rounding_up(void *pool) {
    fesetround(FE_UPWARD);
    pool_run_one(pool, 0);
    CHECK(fegetround() == FE_UPWARD);
    return NULL;
}

/* Runs the job that it was given last time, on a thread that rounds upwards, and keeps this one. */
static Rx(Bool) RAPIER_CALL run_the_one_before(void *pool, Rx(Job) job, void *data) {
    join_thread(start_thread(run_rounding_up, pool));
    return pool_enqueue(pool, job, data);
}

static void a_job_may_run_in_a_later_phase_between_steps_twice_or_never(void) {
    enum { STEPS = 6 };
    uint64_t alone = last_hash(heap(LARGE, 1.05, NULL), STEPS);
    Pool *pool = new_pool(0);
    Jobs behind = {pool, run_the_one_before, 3};
    World *world = heap(LARGE, 1.05, &behind);
    for (int step = 0; step < STEPS; step++) {
        rx(Step)(world, NULL, NULL);
        if (step % 2) {
            CHECK(pool_run_one(pool, 0));
            pool->queue[0].job(pool->queue[0].data);
        }
    }
    CHECK(last_hash(world, 0) == alone);
    CHECK(free_pool(pool) > STEPS);

    size_t calls = 0;
    Jobs full = {&calls, decline, 3};
    CHECK(last_hash(heap(LARGE, 1.05, &full), STEPS) == alone && calls >= STEPS);
}

typedef struct Room {
    World *world;
    uint64_t hash;
} Room;

static void RAPIER_CALL step_room(void *data) {
    Room *room = data;
    room->hash = last_hash(room->world, 4);
}

static void worlds_stepped_by_the_pools_own_workers_do_not_deadlock(void) {
    uint64_t alone = last_hash(heap(LARGE, 1.05, NULL), 4);
    for (size_t workers = 1; workers <= 3; workers += 2) {
        Pool *pool = new_pool(workers);
        Jobs jobs = jobs_of(pool, 4);
        Room rooms[3];
        for (size_t i = 0; i < COUNT(rooms); i++)
            rooms[i] = (Room){heap(LARGE, 1.05, &jobs), 0};
        for (size_t i = 0; i < COUNT(rooms); i++)
            pool_enqueue(pool, step_room, &rooms[i]);
        CHECK(free_pool(pool) > COUNT(rooms));
        for (size_t i = 0; i < COUNT(rooms); i++)
            CHECK(rooms[i].hash == alone);
    }
}

static void small_scenes_stay_on_the_calling_thread(void) {
    static const int sizes[] = {5, 10, 30, 50};
    size_t calls = 0;
    Jobs jobs = {&calls, run_inline, 8};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        last_hash(heap(sizes[i], 1.05, &jobs), 10);
        last_hash(heap(sizes[i], 3, &jobs), 10);
    }
    jobs.numThreads = 1;
    last_hash(heap(LARGE, 1.05, &jobs), 1);
    CHECK(calls == 0);
}

static int shares_work(World *world, size_t *calls) {
    *calls = 0;
    rx(Step)(world, NULL, NULL);
    return *calls > 0;
}

static void it_stays_until_it_is_replaced(void) {
    size_t calls;
    Jobs jobs = {&calls, run_inline, 5}, bad = jobs;
    World *world = heap(LARGE, 3, &jobs);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    rx(RestoreCheckpoint)(world, checkpoint);
    rx(FreeCheckpoint)(checkpoint);
    bad.numThreads = 0;
    CHECK_FAILS(rx(SetJobSystem)(world, &bad), RX(INVALID_ARGUMENT), "system.numThreads");
    bad.numThreads = 257;
    CHECK_FAILS(rx(SetJobSystem)(world, &bad), RX(INVALID_ARGUMENT), "system.numThreads");
    bad = (Jobs){NULL, NULL, 2};
    CHECK_FAILS(rx(SetJobSystem)(world, &bad), RX(NULL_POINTER), "system.enqueue");
    CHECK_FAILS(rx(SetJobSystem)(NULL, &jobs), RX(NULL_POINTER), "world");
    CHECK(rx(NumThreads)(world) == 5 && shares_work(world, &calls));

    rx(SetNumThreads)(world, 2);
    CHECK(rx(NumThreads)(world) == 2 && !shares_work(world, &calls));
    rx(SetJobSystem)(world, &jobs);
    CHECK(shares_work(world, &calls));
    rx(ClearThreadPool)(world);
    CHECK(rx(NumThreads)(world) == 0 && !shares_work(world, &calls));
    rx(SetJobSystem)(world, &jobs);
    rx(SetJobSystem)(world, NULL);
    CHECK(rx(NumThreads)(world) == 0 && !shares_work(world, &calls));
    rx(FreeWorld)(world);
}

static size_t refusals;

static Rx(Bool) RAPIER_CALL meddle(void *world, Rx(Job) job, void *data) {
    (void)job, (void)data;
    CHECK(rx(SetJobSystem)(world, NULL) == RX(WORLD_BUSY) && rx(FreeWorld)(world) == RX(WORLD_BUSY));
    refusals++;
    return 0;
}

static void enqueue_cannot_change_its_world(void) {
    World *world = heap(LARGE, 3, NULL);
    Jobs jobs = {world, meddle, 2};
    rx(SetJobSystem)(world, &jobs);
    CHECK(rx(Step)(world, NULL, NULL) == RX(OK) && refusals > 0);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(small_scenes_stay_on_the_calling_thread);
    RUN(it_stays_until_it_is_replaced);
    RUN(enqueue_cannot_change_its_world);
    RUN(a_job_may_run_in_a_later_phase_between_steps_twice_or_never);
    RUN(worlds_stepped_by_the_pools_own_workers_do_not_deadlock);
    RUN(any_host_gives_the_same_bits);
    return 0;
}
