/* What the library says about itself. */
#include "stage.h"

static void its_sizes_are_those_of_the_header(void) {
    Rx(BuildInfo) info = rx(BuildInfo)();
    CHECK(info.abi_version == RX(ABI_VERSION) && info.dimension == DIM);
    CHECK(info.real_size == sizeof(Real) && info.pointer_size == sizeof(void *));
    CHECK(!strcmp(rx(BuildProfile)(), "release") || !strcmp(rx(BuildProfile)(), "debug"));
}

static void it_has_the_features_that_it_claims(void) {
    Rx(BuildFeatures) features = rx(BuildFeatures)();
    CHECK(features.simd_lanes == 4 || features.simd_lanes == 8);
    CHECK(features.parallel == (THREADS_GIVEN(2) == 2));
    CHECK(features.profiling == 1 && features.enhanced_determinism == 1);
    World *world = rx(NewWorld)();
    CHECK(rx(SetNumThreads)(world, 2) == RX(OK) && rx(SetCountersEnabled)(world, 1) == RX(OK));
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(its_sizes_are_those_of_the_header);
    RUN(it_has_the_features_that_it_claims);
    return 0;
}
