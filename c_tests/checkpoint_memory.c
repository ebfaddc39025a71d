/* A checkpoint's memory follows what changed, and not the size of the level. */
#include "stage.h"

static size_t live_bytes;

/* The block's own address is kept before the aligned one. */
static void *RAPIER_CALL allocate(void *unused, size_t size, size_t alignment) {
    (void)unused;
    char *block = malloc(size + alignment + sizeof block);
    char *aligned = block + sizeof block + (-(uintptr_t)(block + sizeof block) & (alignment - 1));
    memcpy(aligned - sizeof block, &block, sizeof block);
    live_bytes += size;
    return aligned;
}

static void RAPIER_CALL release(void *unused, void *aligned, size_t size, size_t alignment) {
    (void)unused, (void)alignment;
    char *block;
    memcpy(&block, (char *)aligned - sizeof block, sizeof block);
    live_bytes -= size;
    free(block);
}

/* The awake cubes' slots are scattered among the scenery's, of which half is fixed and half sleeps on that.
 */
static double bytes_of_a_ring_among(int scenery) {
    enum { AWAKE = 50, RING = 4 };
    World *world = rx(NewWorld)();
    add_floor(world);
    BodyDesc awake = rx(DynamicRigidBodyDesc)(), asleep = awake;
    awake.canSleep = 0, asleep.sleeping = 1;
    for (int i = 0; i < AWAKE; i++) {
        add_body(world, awake, vec(1.1 * (i % 10), 0.5 + i / 10, 0), unit_cube());
        for (int row = 0; row < scenery / AWAKE / 2; row++) {
            add_parentless(world, 3 * i, 50 + 5 * row, unit_cube());
            add_body(world, asleep, vec(3 * i, 51 + 5 * row, 0), unit_cube());
        }
    }
    run(world, 10);
    size_t outside = live_bytes - rx(TotalMemoryUsage)(world);
    Rx(Checkpoint) * ring[RING];
    for (int step = 0; step < 5 * RING; step++) {
        if (step < RING)
            ring[step] = rx(NewCheckpoint)();
        rx(SaveCheckpoint)(world, ring[step % RING]);
        run(world, 1);
    }
    size_t held = live_bytes - rx(TotalMemoryUsage)(world) - outside;
    for (int i = 0; i < RING; i++)
        rx(FreeCheckpoint)(ring[i]);
    run(world, 1);
    CHECK(live_bytes - rx(TotalMemoryUsage)(world) - outside < held / 10);
    rx(FreeWorld)(world);
    return (double)held;
}

static void fixed_and_sleeping_colliders_add_little(void) {
    double among_none = bytes_of_a_ring_among(0);
    CHECK(among_none > 0 && bytes_of_a_ring_among(10000) < 1.25 * among_none);
}

int main(void) {
    Rx(Allocator) counting = {NULL, allocate, release};
    rx(SetAllocator)(&counting);
    RUN(fixed_and_sleeping_colliders_add_little);
}
