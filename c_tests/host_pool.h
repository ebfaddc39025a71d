/* A host's job system: a queue of fixed size, with any number of workers. With none, jobs only wait. */
#ifndef HOST_POOL_H
#define HOST_POOL_H

#include "harness.h"
#include "system_threads.h"

enum { QUEUE_SIZE = 64, MOST_WORKERS = 8 };

typedef struct Queued {
    Rx(Job) job;
    void *data;
} Queued;

typedef struct Pool {
    Mutex lock;
    Condition changed;
    Thread threads[MOST_WORKERS];
    Queued queue[QUEUE_SIZE];
    size_t workers, added, taken, most_waiting;
    int closing;
} Pool;

static inline Rx(Bool) RAPIER_CALL pool_enqueue(void *user_data, Rx(Job) job, void *data) {
    Pool *pool = user_data;
    lock_mutex(&pool->lock);
    pool->queue[pool->added++ % QUEUE_SIZE] = (Queued){job, data};
    if (pool->added - pool->taken > pool->most_waiting)
        pool->most_waiting = pool->added - pool->taken;
    CHECK(pool->most_waiting <= QUEUE_SIZE);
    wake_one(&pool->changed);
    unlock_mutex(&pool->lock);
    return 1;
}

/* Runs the oldest job, and tells whether there was one. */
static inline int pool_run_one(Pool *pool, int wait) {
    lock_mutex(&pool->lock);
    while (wait && pool->added == pool->taken && !pool->closing)
        wait_for(&pool->changed, &pool->lock);
    Queued next = pool->added == pool->taken ? (Queued){NULL, NULL} : pool->queue[pool->taken++ % QUEUE_SIZE];
    unlock_mutex(&pool->lock);
    if (next.job)
        next.job(next.data);
    return next.job != NULL;
}

static inline void *pool_serve(void *pool) {
    while (pool_run_one(pool, 1))
        continue;
    return NULL;
}

static inline Pool *new_pool(size_t workers) {
    Pool *pool = calloc(1, sizeof *pool);
    *pool = (Pool){.lock = NEW_MUTEX, .changed = NEW_CONDITION};
    for (; pool->workers < workers; pool->workers++)
        pool->threads[pool->workers] = start_thread(pool_serve, pool);
    return pool;
}

static inline Rx(JobSystem) jobs_of(Pool *pool, size_t threads) {
    return (Rx(JobSystem)){pool, pool_enqueue, threads};
}

/* Runs the jobs that are left. Returns how many there ever were. */
static inline size_t free_pool(Pool *pool) {
    lock_mutex(&pool->lock);
    pool->closing = 1;
    wake_all(&pool->changed);
    unlock_mutex(&pool->lock);
    pool_serve(pool);
    for (size_t i = 0; i < pool->workers; i++)
        join_thread(pool->threads[i]);
    size_t jobs = pool->added;
    free(pool);
    return jobs;
}

#endif
