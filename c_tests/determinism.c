/* Each scene's states and events, in order, hash to a pinned value: on any number of threads, and across a
 * snapshot. The test command also runs this with four lanes and unoptimised, and `cargo xtask aarch64` on
 * Arm.
 *
 * A change that is meant to alter results pins the values that a failure prints, and raises ENGINE_REVISION.
 */
#include "pinned_scenes.h"
#include "snapshot_bytes.h"

/* By precision, dimension and scene. */
static const uint64_t PINNED[2][2][COUNT(SCENES)] = {
    {{0x17709aed35c35282, 0xa880243c97dadf45, 0xa8b8e6c054a8bd68, 0xf814bda818daad0e, 0x3a0ae48c353bf8d4},
     {0x03118d0cb899248f, 0x9014a076541c4d3c, 0x445a6a9ca17c20fd, 0xc18bce5b364b12ef, 0xb62b79a4534460e5}},
    {{0x5ac753295bdc1b75, 0xe75e269e684edf6f, 0x68793e1468b2b2e1, 0x6f615953f83d6612, 0x4df543f8617041de},
     {0xd93e772fc3b98c4b, 0xa1337908794d8972, 0xab1ec609ca4c365e, 0x793bd8878052da1c, 0xe7b0bb0ab96ff846}},
};

static uint64_t hash_of(const Scene *scene, size_t threads, int round_trip) {
    Trace trace = {0};
    World *world = scene->build(&trace);
    rx(SetNumThreads)(world, threads);
    for (int step = 0; step < scene->steps; step++) {
        if (round_trip && step % (scene->steps / 3) == 2) {
            Blob blob = snapshot_of(world);
            rx(FreeWorld)(world);
            world = world_of(blob);
            free(blob.data);
            if (scene->connect)
                scene->connect(world, &trace);
        }
        scene->advance(world, step, &trace);
    }
    CHECK(trace.starts > 0);
    rx(FreeWorld)(world);
    return trace.hash;
}

static void every_scene_gives_its_pinned_hash(void) {
    int matches = 1;
    for (size_t i = 0; i < COUNT(SCENES); i++) {
        uint64_t hash = hash_of(&SCENES[i], 1, 1);
        printf("0x%016llx, /* %s */\n", (unsigned long long)hash, SCENES[i].name);
        fflush(stdout);
        matches &= hash == PINNED[sizeof(Real) == 8][DIM - 2][i];
        CHECK(hash_of(&SCENES[i], 2, 0) == hash);
        CHECK(hash_of(&SCENES[i], 8, 0) == hash);
    }
    CHECK(matches);
}

static void the_environment_can_ask_for_four_lanes(void) {
    const char *asked = getenv("RIPOSTE_SIMD_LANES");
    CHECK(!asked || strcmp(asked, "4") != 0 || rx(BuildFeatures)().simd_lanes == 4);
}

int main(void) {
    RUN(the_environment_can_ask_for_four_lanes);
    RUN(every_scene_gives_its_pinned_hash);
    return 0;
}
