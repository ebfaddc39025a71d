/* Random scenes of kinds that are too rare to come up among the first few hundred seeds. */
#include "random_scenes/invariants.h"

typedef struct Seed {
    int dimension;
    const char *family;
    unsigned seed;
} Seed;

static void check_seeds(const Seed *seeds, size_t count) {
    for (const Seed *seed = seeds; seed < seeds + count; seed++) {
        if (seed->dimension != DIM)
            continue;
        const Family *family = FAMILIES;
        while (strcmp(family->name, seed->family) != 0)
            family++;
        Scene *scene = generate_in(family, seed->seed);
        Trial *trial = begin_trial(scene);
        while (judge_step(trial)) {
        }
        Fault faults[INVARIANT_COUNT];
        end_trial(trial, faults);
        for (int invariant = 0; invariant < INVARIANT_COUNT; invariant++) {
            if (faults[invariant].step)
                printf("seed %u breaks %s\n", seed->seed, INVARIANTS[invariant].name);
            CHECK(!faults[invariant].step);
        }
        free_scene(scene);
    }
}

static void an_assembly_that_strains_against_itself_keeps_its_angular_momentum(void) {
    static const Seed seeds[] = {{2, "motors", 551}, {2, "hub", 709},     {2, "loops", 10311},
                                 {3, "loops", 681},  {3, "motors", 1181}, {3, "loops", 11121},
                                 {3, "net", 13207}};
    check_seeds(seeds, COUNT(seeds));
}

static void a_link_that_is_whipped_past_the_speed_cap_stays_on(void) {
    static const Seed seeds[] = {{2, "ragdolls", 30159}};
    check_seeds(seeds, COUNT(seeds));
}

static void a_thin_body_that_spins_onto_a_ridge_stays_in_the_room(void) {
    static const Seed seeds[] = {{3, "throws", 389}, {3, "throws", 24134}};
    check_seeds(seeds, COUNT(seeds));
}

int main(void) {
    RUN(an_assembly_that_strains_against_itself_keeps_its_angular_momentum);
    RUN(a_link_that_is_whipped_past_the_speed_cap_stays_on);
    RUN(a_thin_body_that_spins_onto_a_ridge_stays_in_the_room);
    return 0;
}
