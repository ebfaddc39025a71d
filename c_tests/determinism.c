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
    {{0x037893bba283c02e, 0x1f41ff7e09badf99, 0xc1c36963a947d5dd, 0xdcea31b0e634d579, 0x7f8847250dc57d9f},
     {0x5d89306eed0ce053, 0x2811e35b7aa302f9, 0x05d166d69e3e0ae8, 0x3329778d02cb20ba, 0xce9e3790f01711de}},
    {{0x0ad870520349bfa0, 0x7aaa3f2536abfb51, 0x5d9c9d0fafa84b7e, 0x739f50a3b99e7ae2, 0xa469e350403c3b48},
     {0xf296c1f06ee20380, 0x2d219d33f283a1db, 0xb451c722a5c37bf0, 0xca06c188c78adc12, 0xe03e6eb5f18b8ac3}},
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
