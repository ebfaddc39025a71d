/* Output buffers are filled completely or not touched. */
#include "boundary.h"

enum { FILLER = 0x5a };

static int untouched(const void *buffer, size_t size) {
    const unsigned char *bytes = buffer;
    return bytes[0] == FILLER && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void a_buffer_that_is_too_small_gets_only_the_count(void) {
    World *world = two_balls();
    Body found[3];
    size_t count;
    memset(found, FILLER, sizeof found);
    CHECK(rx(RigidBodyHandles)(world, NULL, 0) == 2);
    for (size_t capacity = 0; capacity < 2; capacity++) {
        CHECK_FAILS(count = rx(RigidBodyHandles)(world, found, capacity), RX(BUFFER_TOO_SMALL), "capacity");
        CHECK(count == 2 && untouched(found, sizeof found));
    }
    CHECK(rx(RigidBodyHandles)(world, found, 3) == 2);
    CHECK(found[0].index == 0 && found[1].index == 1 && untouched(&found[2], sizeof found[2]));
    rx(FreeWorld)(world);
}

static void an_impossible_buffer_is_refused(void) {
    World *world = two_balls();
    Body found[3];
    size_t count;
    CHECK_FAILS(count = rx(RigidBodyHandles)(world, NULL, 2), RX(NULL_POINTER), "buffer is null");
    CHECK(count == 0);
    CHECK_FAILS(rx(RigidBodyHandles)(world, (Body *)((uintptr_t)found + 1), 2), RX(INVALID_ARGUMENT),
                "misaligned");
    CHECK_FAILS(rx(RigidBodyHandles)(world, found, SIZE_MAX), RX(INVALID_ARGUMENT), "memory");
    rx(FreeWorld)(world);
}

static void one_stale_handle_fails_a_whole_batch_of_states(void) {
    World *world = rx(NewWorld)();
    Body bodies[2];
    Rx(RigidBodyState) states[2];
    size_t count;
    bodies[1] = new_body(world);
    bodies[0] = new_body(world);
    rx(RigidBody_SetTranslation)(bodies[0], vec(7, 0, 0), 1);
    CHECK(rx(RigidBodyReadStates)(world, bodies, 2, states, 2) == 2);
    CHECK(states[0].position.translation.x == 7 && states[1].position.translation.x == 0);

    rx(RemoveRigidBody)(bodies[1], 1);
    memset(states, FILLER, sizeof states);
    CHECK_FAILS(count = rx(RigidBodyReadStates)(world, bodies, 2, states, 2), RX(INVALID_HANDLE),
                "handles[1]");
    CHECK(count == 0 && untouched(states, sizeof states));
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_buffer_that_is_too_small_gets_only_the_count);
    RUN(an_impossible_buffer_is_refused);
    RUN(one_stale_handle_fails_a_whole_batch_of_states);
    return 0;
}
