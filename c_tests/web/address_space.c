/* What is too large for 32 bits of memory is an error, and the program goes on. */
#include "../stage.h"

static void a_full_memory_refuses_bodies_until_there_is_room(void) {
    Resting scene = cube_on_floor();
    run(scene.world, 1);
    void **hoard = NULL;
    for (size_t size = 1 << 28; size >= 1 << 12; size /= 2)
        for (void **block; (block = malloc(size)); hoard = block)
            *block = hoard;

    Rx(ErrorHandler) usual = rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    for (int i = 0; i < 100000 && rx(LastStatus)() == RX(OK); i++)
        rx(InsertRigidBody)(scene.world, &desc);
    CHECK(rx(LastStatus)() == RX(OUT_OF_MEMORY));
    rx(SetErrorHandler)(usual);

    while (hoard) {
        void **next = *hoard;
        free(hoard);
        hoard = next;
    }
    rx(InsertRigidBody)(scene.world, &desc);
    run(scene.world, 10);
    rx(FreeWorld)(scene.world);
}

static void one_shape_too_many_is_refused(void) {
    enum { MOST = 65535 };
    static Rx(SharedShape) * shapes[MOST];
    for (int i = 0; i < MOST; i++)
        shapes[i] = rx(BallSharedShape)(1);
    CHECK_FAILS(rx(BallSharedShape)(1), RX(UNSUPPORTED), "too many");
    for (int i = 0; i < MOST; i++)
        rx(FreeSharedShape)(shapes[i]);
    rx(FreeSharedShape)(rx(BallSharedShape)(1));
}

int main(void) {
    RUN(one_shape_too_many_is_refused);
    RUN(a_full_memory_refuses_bodies_until_there_is_room);
    return 0;
}
