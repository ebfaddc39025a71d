/* Thousands of small worlds, made, stepped and freed on many threads. */
#include "stage.h"
#include "system_threads.h"

enum { MOST_WORLDS = 2000, MOST_THREADS = 40, BODIES = 10, SCENES = 37, STEPS = 4 };

static uint64_t lone_hashes[SCENES];
static World *worlds[MOST_WORLDS];
static int world_count, thread_count;
static Rx(SharedShape) * shared_ball;

/* Two stacks that are being knocked over, differently in each scene. All worlds share one shape. */
static World *room(int number) {
    World *world = rx(NewWorld)();
    add_floor(world);
    ColliderDesc ball = unit_cube();
    ball.shape.kind = RX(SHAPE_DESC_SHARED);
    ball.shape.sharedShape = shared_ball;
    for (int i = 0; i < BODIES; i++) {
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.linvel = vec(0.01 * (number % SCENES) * i, -1, 0);
        add_body(world, desc, vec(i % 2, 0.5 + i / 2, 0), i % 3 ? ball : unit_cube());
    }
    return world;
}

static void check_and_free(World *world, int number) {
    CHECK(rx(StateHash)(world) == lone_hashes[number % SCENES] && rx(NumThreads)(world) == 0);
    CHECK(rx(FreeWorld)(world) == RX(OK));
}

/* 0 where the system does not tell. */
static int threads_in_process(void) {
    int count = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (status) {
        for (char line[256]; fgets(line, sizeof line, status) && sscanf(line, "Threads: %d", &count) != 1;)
            continue;
        fclose(status);
    }
    return count;
}

static int threads_expected;

/* A barrier. The last to come counts the threads, while none of ours can be starting or ending. */
static void meet(void) {
    static Mutex lock = NEW_MUTEX;
    static Condition all_came = NEW_CONDITION;
    static int present, meetings;
    lock_mutex(&lock);
    int meeting = meetings;
    if (++present == thread_count) {
        CHECK(threads_in_process() <= threads_expected);
        present = 0;
        meetings++;
        wake_all(&all_came);
    }
    while (meetings == meeting)
        wait_for(&all_came, &lock);
    unlock_mutex(&lock);
}

/* All worlds are alive at once, and each is made, stepped and freed by three different threads. */
static void *serve_rooms(void *place) {
    int me = *(int *)place;
    Rx(ErrorHandler) handler = {abort_on_error, "a room's thread"};
    rx(SetErrorHandler)(handler);
    for (int i = me; i < world_count; i += thread_count)
        worlds[i] = room(i);
    meet();
    for (int step = 0; step < STEPS; step++)
        for (int i = (me + 1) % thread_count; i < world_count; i += thread_count)
            rx(Step)(worlds[i], NULL, NULL);
    meet();
    for (int i = (me + 2) % thread_count; i < world_count; i += thread_count) {
        check_and_free(worlds[i], i);
        /* Some rooms open while others close, and take their slots. */
        if (i % 7 == 0) {
            World *next = room(i + 1);
            run(next, STEPS);
            CHECK_FAILS(rx(StateHash)(worlds[i]), RX(INVALID_HANDLE), "freed");
            check_and_free(next, i + 1);
        }
    }
    meet();
    return NULL;
}

static void serve(int rooms, int threads) {
    world_count = rooms;
    thread_count = threads;
    threads_expected = threads_in_process() + threads;
    Thread running[MOST_THREADS];
    int places[MOST_THREADS];
    for (int i = 0; i < threads; i++) {
        places[i] = i;
        running[i] = start_thread(serve_rooms, &places[i]);
    }
    for (int i = 0; i < threads; i++)
        join_thread(running[i]);
}

static void worlds_on_many_threads_match_a_lone_run_and_start_no_threads(void) {
    int threads_at_first = threads_in_process();
    shared_ball = rx(BallSharedShape)(0.5);
    for (int scene = 0; scene < SCENES; scene++) {
        World *world = room(scene);
        run(world, STEPS);
        lone_hashes[scene] = rx(StateHash)(world);
        CHECK(scene == 0 || lone_hashes[scene] != lone_hashes[scene - 1]);
        CHECK(threads_in_process() == threads_at_first);
        rx(FreeWorld)(world);
    }
    serve(MOST_WORLDS, 8);
    serve(130, 3);
    serve(200, MOST_THREADS);
    rx(FreeSharedShape)(shared_ball);
}

int main(void) {
    RUN(worlds_on_many_threads_match_a_lone_run_and_start_no_threads);
    return 0;
}
