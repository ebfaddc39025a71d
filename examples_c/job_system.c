/* A world that runs on the game's own threads. The job system here is a queue and three workers. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

#ifdef _MSC_VER
int main(void) {
    puts("This example needs POSIX threads.");
    return 0;
}
#else
#include <pthread.h>

enum { WORKERS = 3, CAPACITY = 16 };

typedef struct Task {
    R3Job function;
    void *data;
} Task;

typedef struct Queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Task tasks[CAPACITY];
    int waiting, done, closing;
} Queue;

/* All that Riposte needs of a job system. When the queue is full, the step does the work itself. */
static R3Bool RAPIER_CALL enqueue(void *user_data, R3Job job, void *job_data) {
    Queue *queue = user_data;
    pthread_mutex_lock(&queue->lock);
    R3Bool has_room = queue->waiting < CAPACITY;
    if (has_room)
        queue->tasks[queue->waiting++] = (Task){job, job_data};
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->changed);
    return has_room;
}

static void *work(void *user_data) {
    Queue *queue = user_data;
    pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        if (queue->waiting == 0) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        Task task = queue->tasks[--queue->waiting];
        pthread_mutex_unlock(&queue->lock);
        task.function(task.data);
        pthread_mutex_lock(&queue->lock);
        queue->done++;
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

static uint64_t drop_balls(const R3JobSystem *jobs) {
    R3World *world = r3NewWorld();
    r3SetJobSystem(world, jobs);

    R3ColliderDesc ground = r3HalfspaceColliderDesc(r3Vector(0, 1, 0)), ball = r3BallColliderDesc(0.5);
    r3InsertColliderWithoutParent(world, &ground);
    for (int i = 0; i < 800; i++) {
        R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
        body.position.translation = r3Vector(2 * (i % 20), 0.6 + i / 400, 2 * (i / 20 % 20));
        r3InsertCollider(r3InsertRigidBody(world, &body), &ball);
    }
    R3Recorder *page = r3NewRecorder(jobs ? "job_system.html" : NULL, "Balls on a job system");
    for (int step = 0; step < 20; step++) {
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    r3FreeRecorder(page);

    uint64_t hash = r3StateHash(world);
    /* Jobs that are still in the queue do no harm. */
    r3FreeWorld(world);
    return hash;
}

int main(void) {
    static Queue queue = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, &queue);

    /* The thread that steps works too. */
    R3JobSystem jobs = {.userData = &queue, .enqueue = enqueue, .numThreads = WORKERS + 1};
    int same = drop_balls(&jobs) == drop_balls(NULL);

    pthread_mutex_lock(&queue.lock);
    queue.closing = 1;
    pthread_mutex_unlock(&queue.lock);
    pthread_cond_broadcast(&queue.changed);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    printf("The workers ran %d jobs. The result %s one thread's.\n", queue.done,
           same ? "equals" : "differs from");
    return !same;
}
#endif
