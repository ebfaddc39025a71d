/* A panic in WebAssembly unwinds to the call, as it does elsewhere. No input causes one, so the linker gives
 * the library a clock that can break, which Rust's standard library answers with a panic in the middle of a
 * step. */
#define _POSIX_C_SOURCE 200809L
#include "../stage.h"

#include <emscripten/stack.h>
#include <errno.h>
#include <time.h>

static int is_clock_broken;

int __real_clock_gettime(clockid_t clock, struct timespec *time);

int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
    if (!is_clock_broken)
        return __real_clock_gettime(clock, time);
    errno = EINVAL;
    return -1;
}

static void RAPIER_CALL count_panics(Rx(Status) status, const char *message, void *count) {
    CHECK(status == RX(PANIC) && strstr(message, "Step") && strstr(message, "Invalid argument"));
    ++*(int *)count;
}

static void a_panic_becomes_a_status_and_spares_other_worlds(void) {
    enum { PANICS = 3 };
    Resting bystander = cube_on_floor();
    int heard = 0;
    for (int i = 0; i < PANICS; i++) {
        Resting victim = cube_on_floor();
        rx(SetCountersEnabled)(victim.world, 1);
        run(victim.world, 1);

        uintptr_t stack = emscripten_stack_get_current();
        Rx(ErrorHandler) usual = rx(SetErrorHandler)((Rx(ErrorHandler)){count_panics, &heard});
        is_clock_broken = 1;
        CHECK(rx(Step)(victim.world, NULL, NULL) == RX(PANIC));
        is_clock_broken = 0;
        rx(SetErrorHandler)(usual);
        CHECK(emscripten_stack_get_current() == stack);

        CHECK_FAILS(rx(Step)(victim.world, NULL, NULL), RX(PANIC), "world");
        CHECK(rx(FreeWorld)(victim.world) == RX(OK));
    }
    CHECK(heard == PANICS);
    run(bystander.world, 60);
    CHECK_NEAR(place_of(bystander.body).y, 0.5, SLOP);
    rx(FreeWorld)(bystander.world);
}

int main(void) {
    RUN(a_panic_becomes_a_status_and_spares_other_worlds);
    return 0;
}
