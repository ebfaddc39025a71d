/* A program whose header has the other precision than its library. */
#ifdef RAPIER_F64
#undef RAPIER_F64
#else
#undef RAPIER_F32
#define RAPIER_F64
#endif

#include "harness.h"

static void the_mismatch_is_caught(void) {
    CHECK_FAILS(rx(CheckAbi)(RX(ABI_VERSION), RX(DIMENSION), sizeof(Real), sizeof(Vector), sizeof(Pose),
                             RX(ABI_FEATURES)),
                RX(INVALID_ARGUMENT), "real_size");
}

static void the_library_tells_its_own_precision(void) {
    CHECK(rx(BuildInfo)().real_size == (sizeof(Real) == sizeof(float) ? sizeof(double) : sizeof(float)));
}

int main(void) {
    RUN(the_mismatch_is_caught);
    RUN(the_library_tells_its_own_precision);
    return 0;
}
