/* A server's life: a million steps of spawning and removal, in memory that does not grow. */
#include "playground.h"

#if defined(__SANITIZE_ADDRESS__)
/* This build is many times slower. */
#define STEPS 20000
size_t __sanitizer_get_current_allocated_bytes(void);
#define BYTES_IN_USE() __sanitizer_get_current_allocated_bytes()
#elif defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
#include <malloc.h>
#define STEPS 1000000
#define BYTES_IN_USE() (mallinfo2().uordblks + mallinfo2().hblkhd)
#endif

#ifdef STEPS
enum { ALIVE = 4, STEPS_PER_SPAWN = 4 };

static Body spawn_at_random(World *world, uint32_t *seed, Body neighbour) {
    *seed = *seed * 1664525 + 1013904223;
    uint32_t dice = *seed >> 8;
    /* Each has a shape of its own. */
    Real size = (Real)(0.3 + dice % 100 / 1000.0);
    ColliderDesc desc =
        noisy(dice % 3 ? rx(BallColliderDesc)(size) : rx(CuboidColliderDesc)(vec(size, size, size)));
    desc.isSensor = dice % 11 == 0;
    Body body = add_dynamic(world, dice % 64 / 16.0, size, desc);
    rx(RigidBody_SetTags)(body, SPAWNED);
    Rx(JointDesc) rope = rx(RopeJointDesc)(3);
    if (dice % 13 == 0 && neighbour.world)
        rx(InsertImpulseJoint)(neighbour, body, &rope);
    if (dice % 97 == 0 && neighbour.world)
        rx(InsertMultibodyJoint)(neighbour, body, &rope);
    return body;
}

static Observer watch(World *world, Trace *trace) {
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.allTags = SPAWNED;
    desc.callback = observe;
    desc.userData = trace;
    return rx(InsertObserver)(world, &desc);
}

static void memory_stays_flat(void) {
    Trace trace = {0};
    World *world = rx(NewWorld)();
    add_floor(world);
    rx(SetPairFiltering)(world, &(Rx(PairFiltering)){&trace, NULL, track_pair, lose_pair, NULL});
    Observer observer = watch(world, &trace);
    Events *events = rx(NewEventCollector)();
    Body bodies[ALIVE] = {{0}};
    uint32_t seed = 1;
    size_t warm = 0, most = 0;
    for (int step = 0; step < STEPS; step++) {
        /* The arrivals repeat, so the tables meet their worst crowding in the first quarter. */
        if (step % (STEPS / 20) == 0)
            seed = 1;
        int turn = step / STEPS_PER_SPAWN % ALIVE;
        if (step % STEPS_PER_SPAWN == 0) {
            if (bodies[turn].world)
                rx(RemoveRigidBody)(bodies[turn], 1);
            bodies[turn] = spawn_at_random(world, &seed, bodies[(turn + 2) % ALIVE]);
        }
        rx(Step)(world, NULL, events);
        rx(EventCollector_Clear)(events);
        if (step % 500 == 0) {
            rx(RemoveObserver)(observer);
            observer = watch(world, &trace);
            size_t bytes = BYTES_IN_USE(), *peak = step < STEPS / 4 ? &warm : &most;
            *peak = bytes > *peak ? bytes : *peak;
        }
    }
    printf("at most %zu bytes in the first quarter, and %zu in the rest\n", warm, most);
    fflush(stdout);
    CHECK(trace.found > STEPS / STEPS_PER_SPAWN / 2 && trace.observed > STEPS / STEPS_PER_SPAWN);
    /* One byte lost for each spawn would be over ten times this. */
    CHECK(most <= warm + 16384);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}
#endif

int main(void) {
#ifdef STEPS
    RUN(memory_stays_flat);
#else
    puts("This C library cannot tell how much memory is in use.");
#endif
    return 0;
}
