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
    {{0x42d957838f065fed, 0xeadf6e158b7db012, 0xb39fa0d8a9170616, 0xf814bda818daad0e, 0x3a0ae48c353bf8d4},
     {0x59eecb8737cb86f0, 0x4b461a87221930e1, 0xfe80b21f7d719875, 0xc18bce5b364b12ef, 0xb62b79a4534460e5}},
    {{0x618804139f1e6efe, 0x43f674a6b417e0a1, 0xadedbd522134a11f, 0x6f615953f83d6612, 0x4df543f8617041de},
     {0x9745add336429b9f, 0x78cd3055e8e40fba, 0x0a3de83168986792, 0x793bd8878052da1c, 0xe7b0bb0ab96ff846}},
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
