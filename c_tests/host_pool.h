/* A host's job system: a queue of fixed size, with any number of workers. With none, jobs only wait. */
#ifndef HOST_POOL_H
#define HOST_POOL_H

#include "harness.h"

#include <pthread.h>

enum { QUEUE_SIZE = 64, MOST_WORKERS = 8 };

typedef struct Queued {
    Rx(Job) job;
    void *data;
} Queued;

typedef struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t threads[MOST_WORKERS];
    Queued queue[QUEUE_SIZE];
    size_t workers, added, taken, most_waiting;
    int closing;
} Pool;

static inline Rx(Bool) RAPIER_CALL pool_enqueue(void *user_data, Rx(Job) job, void *data) {
    Pool *pool = user_data;
    pthread_mutex_lock(&pool->lock);
    pool->queue[pool->added++ % QUEUE_SIZE] = (Queued){job, data};
    if (pool->added - pool->taken > pool->most_waiting)
        pool->most_waiting = pool->added - pool->taken;
    CHECK(pool->most_waiting <= QUEUE_SIZE);
    pthread_cond_signal(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    return 1;
}

/* Runs the oldest job, and tells whether there was one. */
static inline int pool_run_one(Pool *pool, int wait) {
    pthread_mutex_lock(&pool->lock);
    while (wait && pool->added == pool->taken && !pool->closing)
        pthread_cond_wait(&pool->changed, &pool->lock);
    Queued next = pool->added == pool->taken ? (Queued){NULL, NULL} : pool->queue[pool->taken++ % QUEUE_SIZE];
    pthread_mutex_unlock(&pool->lock);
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
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (; pool->workers < workers; pool->workers++)
        CHECK(!pthread_create(&pool->threads[pool->workers], NULL, pool_serve, pool));
    return pool;
}

static inline Rx(JobSystem) jobs_of(Pool *pool, size_t threads) {
    return (Rx(JobSystem)){pool, pool_enqueue, threads};
}

/* Runs the jobs that are left. Returns how many there ever were. */
static inline size_t free_pool(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = 1;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    pool_serve(pool);
    for (size_t i = 0; i < pool->workers; i++)
        pthread_join(pool->threads[i], NULL);
    size_t jobs = pool->added;
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
    return jobs;
}

#endif
