/* Random scenes go back and forth among checkpoints, and are asked about their past. A snapshot is the oracle
 * for a restore. The arguments, if any, are the first seed and the count. */
#include "past_answers.h"
#include "random_scenes/simulation.h"
#include "snapshot_bytes.h"

enum { RING = 4, ROUNDS = 24, LENGTH_KEPT = 6 };

typedef struct Saved {
    Rx(Checkpoint) * checkpoint;
    Simulation simulation;
    Blob bytes;
    uint64_t next_hash;
} Saved;

static uint64_t first_seed, seed_count = 40;

static void go_back_and_forth(const Scene *scene) {
    Simulation simulation = new_simulation(scene);
    insert_scene(&simulation);
    World *world = simulation.world;
    Random random = {(uint64_t)scene->seed};
    Saved ring[RING] = {0};
    Body none = RX(INVALID_RIGID_BODY_HANDLE);
    rx(SetNumThreads)(world, 1 + (size_t)scene->seed % 2);
    rx(SetHistoryLength)(world, LENGTH_KEPT);
    for (int round = 0; round < ROUNDS; round++) {
        Saved *saved = &ring[between(&random, 0, RING - 1)];
        if (saved->checkpoint && chance(&random, 0.4)) {
            rx(RestoreCheckpoint)(world, saved->checkpoint);
            simulation = saved->simulation;
            CHECK(has_bytes(world, saved->bytes));
            advance(&simulation);
            CHECK(hash_of(&simulation) == saved->next_hash);
        } else {
            if (!saved->checkpoint || chance(&random, 0.2))
                rx(FreeCheckpoint)(saved->checkpoint), saved->checkpoint = rx(NewCheckpoint)();
            rx(SaveCheckpoint)(world, saved->checkpoint);
            free(saved->bytes.data), saved->bytes = snapshot_of(world), saved->simulation = simulation;
            advance(&simulation);
            saved->next_hash = hash_of(&simulation);
        }
        Vector center = place_of(simulation.bodies[round % scene->body_count]);
        uint64_t then = round % 4 ? 0 : answers_of(world, center, scene->size, none);
        int steps = between(&random, 0, LENGTH_KEPT);
        for (int step = 0; step < steps; step++)
            advance(&simulation);
        CHECK(round % 4 || past_answers_of(world, steps, center, scene->size, none) == then);
    }
    for (int i = 0; i < RING; i++)
        rx(FreeCheckpoint)(ring[i].checkpoint), free(ring[i].bytes.data);
    free_simulation(&simulation);
}

static void restores_and_past_ticks_are_exact(void) {
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        /* The stride reaches every family, and tendons, within a few seeds. */
        Scene *scene = generate(17 * seed);
        go_back_and_forth(scene);
        free_scene(scene);
    }
}

int main(int argc, char **argv) {
    if (argc == 3)
        first_seed = strtoull(argv[1], NULL, 10), seed_count = strtoull(argv[2], NULL, 10);
    RUN(restores_and_past_ticks_are_exact);
}
