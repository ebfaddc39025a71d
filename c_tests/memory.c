/* The host's allocator, what a world uses, its budget, and what happens when memory is refused. */
#define _POSIX_C_SOURCE 200809L
#include "aligned.h"
#include "snapshot_bytes.h"
#include "stage.h"

#include <stdatomic.h>
#if defined __linux__ && !defined __SANITIZE_ADDRESS__
#include <sys/resource.h>
#define CAN_CAP_MEMORY
#endif

/* It refuses the requests from number `first_refused` up to `last_refused`. */
typedef struct Heap {
    atomic_size_t requests, bytes, blocks;
    size_t first_refused, last_refused;
} Heap;

static void *RAPIER_CALL allocate(void *data, size_t size, size_t alignment) {
    Heap *heap = data;
    size_t number = ++heap->requests;
    if (number >= heap->first_refused && number <= heap->last_refused)
        return NULL;
    heap->bytes += size;
    heap->blocks++;
    return allocate_aligned(size, alignment);
}

static void RAPIER_CALL deallocate(void *data, void *block, size_t size, size_t alignment) {
    Heap *heap = data;
    CHECK((uintptr_t)block % alignment == 0);
    heap->bytes -= size;
    heap->blocks--;
    free_aligned(block);
}

static void install(Heap *heap) {
    rx(SetAllocator)(&(Rx(Allocator)){heap, allocate, deallocate});
}

static void add_pile(World *world, int count) {
    add_floor(world);
    for (int i = 0; i < count; i++)
        add_cube(world, i % 40 - 20, 0.5 + i / 40);
}

static void a_world_holds_what_the_host_has_given_it_and_gives_it_all_back(void) {
    Heap heap = {0};
    install(&heap);
    World *world = rx(NewWorld)();
    size_t empty = heap.bytes;
    add_pile(world, 800);
    Rx(JointDesc) rope = rx(RopeJointDesc)(3);
    rx(InsertImpulseJoint)(add_cube(world, 30, 1), add_cube(world, 32, 1), &rope);
    Rx(ObserverDesc) watch = rx(DefaultObserverDesc)();
    rx(InsertObserver)(world, &watch);
    run(world, 3);
    CHECK(rx(TotalMemoryUsage)(world) == heap.bytes - empty);

    size_t sum = 0;
    for (uint32_t kind = 0; kind <= RX(MEMORY_OTHER); kind++) {
        sum += rx(MemoryUsage)(world, kind);
        CHECK(kind >= RX(MEMORY_SOFT_BODIES) || rx(MemoryUsage)(world, kind) > 0);
    }
    CHECK(sum == rx(TotalMemoryUsage)(world));
    CHECK(rx(MemoryUsage)(world, RX(MEMORY_BODIES)) > 800 * sizeof(Pose));
    CHECK(rx(MemoryUsage)(world, RX(MEMORY_OTHER)) < sum / 20);

    /* Blocks go back to where they came from, whichever allocator is installed by then. */
    rx(SetNumThreads)(world, 2);
    rx(SetAllocator)(NULL);
    run(world, 3);
    rx(FreeWorld)(world);
    CHECK(heap.blocks == 0 && heap.bytes == 0);
}

static void trimming_frees_the_working_memory_and_changes_no_result(void) {
    World *worlds[] = {rx(NewWorld)(), rx(NewWorld)()};
    for (int i = 0; i < 2; i++)
        add_pile(worlds[i], 200), run(worlds[i], 5);
    size_t before = rx(MemoryUsage)(worlds[0], RX(MEMORY_SOLVER));
    rx(TrimMemory)(worlds[0]);
    CHECK(rx(MemoryUsage)(worlds[0], RX(MEMORY_SOLVER)) < before / 10);
    run(worlds[0], 5), run(worlds[1], 5);
    CHECK(rx(StateHash)(worlds[0]) == rx(StateHash)(worlds[1]));
    rx(FreeWorld)(worlds[0]), rx(FreeWorld)(worlds[1]);
}

static void silence(void) {
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
}

static void check_snapshot(const World *world, Blob expected) {
    Blob now = snapshot_of(world);
    CHECK(now.count == expected.count && memcmp(now.data, expected.data, now.count) == 0);
    free(now.data);
}

/* Inserts cubes in a row until a call fails. */
static size_t fill(World *world) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    ColliderDesc cube = unit_cube();
    for (size_t count = 0;; count++) {
        desc.position = at(2.0 * (double)(count % 1000), 2.0 * (double)(count / 1000), 0);
        Body body = rx(InsertRigidBody)(world, &desc);
        if (rx(LastStatus)() == RX(OK))
            rx(InsertCollider)(body, &cube);
        if (rx(LastStatus)() != RX(OK)) {
            CHECK(rx(LastStatus)() == RX(OUT_OF_MEMORY) && strstr(rx(LastError)(), "memory"));
            return count;
        }
    }
}

static void insertions_stop_at_the_budget_and_change_nothing(void) {
    silence();
    for (size_t budget = 20000; budget < 8000000; budget = budget * 7 / 3) {
        World *world = rx(NewWorld)();
        CHECK(rx(MemoryBudget)(world) == SIZE_MAX);
        rx(SetMemoryBudget)(world, budget);
        fill(world);
        size_t used = rx(TotalMemoryUsage)(world);
        CHECK(used <= budget && used > budget / 2);
        Blob before = snapshot_of(world);
        rx(SetMemoryBudget)(world, used);
        CHECK(fill(world) == 0);
        check_snapshot(world, before);
        free(before.data);
        rx(FreeWorld)(world);
    }
}

/* Sensors in one place make a pair of every two. */
static void a_step_that_would_pass_the_budget_lets_no_time_pass(void) {
    enum { COUNT = 1500, BUDGET = 8 << 20 };
    for (size_t threads = 1; threads <= 2; threads++) {
        World *world = rx(NewWorld)();
        rx(SetNumThreads)(world, threads);
        rx(SetMemoryBudget)(world, BUDGET);
        ColliderDesc sensor = unit_cube();
        sensor.isSensor = 1;
        static Body bodies[COUNT];
        for (int i = 0; i < COUNT; i++)
            bodies[i] = add_dynamic(world, 0, 5, sensor);
        uint64_t hash = rx(StateHash)(world);
        for (int again = 0; again < 2; again++)
            CHECK_FAILS(rx(Step)(world, NULL, NULL), RX(OUT_OF_MEMORY), "budget");
        CHECK(rx(StateHash)(world) == hash && rx(TotalMemoryUsage)(world) <= BUDGET);
        CHECK(rx(TryCastRay)(world, NULL, vec(0, 9, 0), vec(0, -1, 0), 100, 1).found);
        Blob saved = snapshot_of(world);
        rx(FreeWorld)(world_of(saved));
        free(saved.data);

        for (int i = 30; i < COUNT; i++)
            rx(RemoveRigidBody)(bodies[i], 1);
        run(world, 1);
        CHECK(place_of(bodies[0]).y < 5 && rx(CounterValue)(world, RX(COUNTER_PAIRS)) == 30 * 29 / 2);
        rx(FreeWorld)(world);
    }
}

static void a_pile_never_passes_any_budget(void) {
    silence();
    int stepped = 0, refused = 0;
    for (size_t room = 50000; room < 60000000; room = room * 3 / 2) {
        World *world = rx(NewWorld)();
        add_pile(world, 600);
        size_t budget = rx(TotalMemoryUsage)(world) + room;
        rx(SetMemoryBudget)(world, budget);
        for (int step = 0; step < 10; step++) {
            Rx(Status) status = rx(Step)(world, NULL, NULL);
            CHECK(rx(TotalMemoryUsage)(world) <= budget);
            stepped += status == RX(OK), refused += status == RX(OUT_OF_MEMORY);
        }
        rx(FreeWorld)(world);
    }
    CHECK(stepped >= 30 && refused >= 30);
}

/* Makes a call, and while memory is refused checks that it changed nothing and makes it again. */
static Heap failing;
static World *subject;
static int refusals;

/* It changes with any insertion, removal or passing of time, but not with the rounding of a link's placement.
 */
static double fingerprint(void) {
    if (!subject)
        return 0;
    Body bodies[16];
    size_t count = rx(RigidBodyHandles)(subject, bodies, COUNT(bodies));
    double sum = (double)(count + rx(ColliderCount)(subject) + rx(ImpulseJointCount)(subject));
    for (size_t i = 0; i < count; i++)
        sum += place_of(bodies[i]).y + velocity_of(bodies[i]).y;
    return sum;
}

static int must_retry(double before) {
    if (rx(LastStatus)() == RX(OK))
        return 0;
    CHECK(rx(LastStatus)() == RX(OUT_OF_MEMORY));
    failing.last_refused = 0, refusals++;
    CHECK_NEAR(fingerprint(), before, 1e-6);
    return 1;
}

#define PERSIST(call)                                                                                        \
    do {                                                                                                     \
        double before = fingerprint();                                                                       \
        do                                                                                                   \
            (void)(call);                                                                                    \
        while (must_retry(before));                                                                          \
    } while (0)

static uint64_t play_scene(void) {
    subject = NULL;
    World *world, *copy;
    PERSIST(world = rx(NewWorld)());
    subject = world;
    Rx(SharedShape) * ground;
    Real heights[64] = {0};
    PERSIST(ground = rx(HeightfieldSharedShape)((Rx(RealView)){heights, DIM == 3 ? 64 : 8}, 8,
                                                DIM == 3 ? 8 : 1, vec(30, 1, 30)));
    ColliderDesc floor = rx(DefaultColliderDesc)(), cube = unit_cube();
    floor.shape.kind = RX(SHAPE_DESC_SHARED), floor.shape.sharedShape = ground;
    PERSIST(rx(InsertColliderWithoutParent)(world, &floor));
    Rx(ObserverDesc) watch = rx(DefaultObserverDesc)();
    PERSIST(rx(InsertObserver)(world, &watch));
    Body bodies[12];
    Rx(JointDesc) rope = rx(RopeJointDesc)(2), slider = rx(PrismaticJointDesc)(vec(1, 0, 0));
    cube.activeEvents = RX(COLLISION_EVENTS);
    for (int i = 0; i < 12; i++) {
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.position = at(1.5 * (i / 3), (i < 11 ? 0.5 : 7) + i % 3, 0);
        PERSIST(bodies[i] = rx(InsertRigidBody)(world, &desc));
        PERSIST(rx(InsertCollider)(bodies[i], &cube));
    }
    PERSIST(rx(InsertImpulseJoint)(bodies[0], bodies[3], &rope));
    PERSIST(rx(InsertMultibodyJoint)(bodies[6], bodies[9], &slider));
    Events *events;
    Rx(Checkpoint) * checkpoint;
    Rx(Bytes) * bytes;
    PERSIST(events = rx(NewEventCollector)());
    PERSIST(checkpoint = rx(NewCheckpoint)());
    for (int step = 0; step < 3; step++)
        PERSIST(rx(Step)(world, NULL, events));
    PERSIST(rx(SaveCheckpoint)(world, checkpoint));
    PERSIST(rx(RemoveRigidBody)(bodies[4], 1));
    PERSIST(rx(RestoreCheckpoint)(world, checkpoint));
    PERSIST(rx(DebugRender)(world, RX(DEBUG_COLLIDER_SHAPES), NULL, 0));
    PERSIST(bytes = rx(SerializeWorld)(world));
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    PERSIST(copy = rx(DeserializeWorld)(view.data, view.count));
    subject = copy;
    PERSIST(rx(Step)(copy, NULL, NULL));
    uint64_t hash = rx(StateHash)(copy);
    rx(FreeWorld)(world), rx(FreeWorld)(copy), rx(FreeBytes)(bytes), rx(FreeCheckpoint)(checkpoint);
    rx(FreeEventCollector)(events), rx(FreeSharedShape)(ground);
    return hash;
}

/* Each request is refused in turn: once, and then with all that follow until a call has failed. */
static void every_allocation_of_a_scene_may_be_refused(void) {
    silence();
    install(&failing);
    uint64_t expected = play_scene();
    size_t requests = failing.requests;
    for (size_t number = 1; number <= requests; number++) {
        for (int lasts = 0; lasts < 2; lasts++) {
            failing.requests = 0;
            failing.first_refused = number, failing.last_refused = lasts ? SIZE_MAX : number;
            CHECK(play_scene() == expected);
            CHECK(failing.blocks == 0);
        }
    }
    rx(SetAllocator)(NULL);
    CHECK(requests > 300 && (size_t)refusals > requests / 2);
}

#ifdef CAN_CAP_MEMORY
static void a_world_that_outgrows_the_process_leaves_the_others_running(void) {
    Resting other = cube_on_floor();
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){400 << 20, 400 << 20}) == 0);
    silence();
    World *world = rx(NewWorld)();
    CHECK(fill(world) > 10000);
    Rx(Status) status = rx(Step)(world, NULL, NULL);
    CHECK(status == RX(OK) || status == RX(OUT_OF_MEMORY));
    CHECK(rx(FreeWorld)(world) == RX(OK) && rx(Step)(other.world, NULL, NULL) == RX(OK));
    rx(FreeWorld)(other.world);
}
#endif

int main(void) {
    RUN(a_world_holds_what_the_host_has_given_it_and_gives_it_all_back);
    RUN(trimming_frees_the_working_memory_and_changes_no_result);
    RUN(insertions_stop_at_the_budget_and_change_nothing);
    RUN(a_step_that_would_pass_the_budget_lets_no_time_pass);
    RUN(a_pile_never_passes_any_budget);
    RUN(every_allocation_of_a_scene_may_be_refused);
#ifdef CAN_CAP_MEMORY
    RUN(a_world_that_outgrows_the_process_leaves_the_others_running);
#endif
    return 0;
}
