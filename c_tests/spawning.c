/* Bodies that are made inside each other part at the stated speed, at a cost that follows their number. */
#include "rigs.h"

/* The default `normalizedMaxCorrectiveVelocity`. */
#define PARTING_SPEED 3.0

static Body *spawn_in_one_place(World *world, int count, double height) {
    Body *bodies = malloc((size_t)count * sizeof *bodies);
    CHECK(bodies);
    for (int i = 0; i < count; i++)
        bodies[i] = add_sleepy(world, vec(0, height, 0), cube(0.25));
    return bodies;
}

static void thousands_of_cubes_in_one_place_have_few_pairs_each(void) {
    enum { CUBES = 3000 };
    World *world = weightless_world();
    Body *bodies = spawn_in_one_place(world, CUBES, 0);
    for (int step = 0; step < HZ / 2; step++) {
        run(world, 1);
        CHECK_AT_MOST(rx(ContactPairs)(world, NULL, 0), 30 * CUBES);
    }
    double farthest = 0;
    for (int i = 0; i < CUBES; i++) {
        CHECK_AT_MOST(speed_of(bodies[i]), PARTING_SPEED);
        farthest = fmax(farthest, distance(place_of(bodies[i]), ZERO));
    }
    /* Opposite sides part at that speed, for half a second. */
    CHECK(farthest > 0.8 * PARTING_SPEED / 4);
    free(bodies);
    rx(FreeWorld)(world);
}

static void cubes_in_one_place_end_up_apart_and_on_the_ground(void) {
    for (int count = 5; count < 100; count *= 4) {
        World *world = world_with_ground();
        Body *bodies = spawn_in_one_place(world, count, 0.5);
        run(world, 8 * HZ);
        for (int i = 0; i < count; i++) {
            CHECK(place_of(bodies[i]).y > 0.24);
            for (int j = 0; j < i; j++)
                CHECK(distance(place_of(bodies[i]), place_of(bodies[j])) > 0.48);
        }
        free(bodies);
        rx(FreeWorld)(world);
    }
}

static void a_crowd_still_meets_a_dynamic_tray(void) {
    World *world = world_with_ground();
    add_sleepy(world, vec(0, 0.5, 0), box(15, 0.5, 15));
    Body *bodies = spawn_in_one_place(world, 200, 1.25);
    run(world, HZ / 2);
    for (int i = 0; i < 200; i++)
        CHECK(place_of(bodies[i]).y > 1.1);
    free(bodies);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(thousands_of_cubes_in_one_place_have_few_pairs_each);
    RUN(cubes_in_one_place_end_up_apart_and_on_the_ground);
    RUN(a_crowd_still_meets_a_dynamic_tray);
}
