/* Random scenes of kinds that are too rare to come up among the first few hundred seeds. */
#include "random_scenes/invariants.h"

typedef struct Seed {
    int dimension;
    const char *family;
    unsigned seed;
} Seed;

static void check_seeds_with(const Seed *seeds, size_t count, int has_tendons) {
    for (const Seed *seed = seeds; seed < seeds + count; seed++) {
        if (seed->dimension != DIM)
            continue;
        const Family *family = FAMILIES;
        while (strcmp(family->name, seed->family) != 0)
            family++;
        Scene *scene = generate_in(family, seed->seed);
        scene->has_tendons = has_tendons;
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

static void check_seeds(const Seed *seeds, size_t count) {
    check_seeds_with(seeds, count, 0);
}

/* Tendons have a scene solved in joint coordinates. */
static void check_mechanisms(const Seed *seeds, size_t count) {
    check_seeds_with(seeds, count, 1);
}

static void an_assembly_that_strains_against_itself_keeps_its_angular_momentum(void) {
    static const Seed seeds[] = {{2, "motors", 551},    {2, "hub", 709},        {2, "loops", 10311},
                                 {3, "loops", 681},     {3, "motors", 1181},    {3, "loops", 11121},
                                 {3, "net", 13207},     {2, "motors", 7200191}, {2, "motors", 7200536},
                                 {3, "motors", 7200206}};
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

static void a_mechanism_whose_light_links_carry_heavy_ones_gains_no_energy(void) {
    static const Seed seeds[] = {{3, "multibody", 4645}, {3, "ragdolls", 2844}, {2, "loops", 3591}};
    check_mechanisms(seeds, COUNT(seeds));
}

static void a_mechanism_that_bounces_against_its_own_stops_gains_no_energy(void) {
    static const Seed seeds[] = {{2, "multibody", 901495}};
    check_mechanisms(seeds, COUNT(seeds));
}

static void a_free_mechanism_keeps_its_angular_momentum(void) {
    static const Seed seeds[] = {{3, "loops", 4041}, {3, "loops", 4416}, {3, "motors", 1346}};
    check_mechanisms(seeds, COUNT(seeds));
}

static void a_jerk_does_not_stretch_the_ropes_of_a_mechanism(void) {
    static const Seed seeds[] = {{2, "net", 4192}, {2, "ropes", 4718}, {3, "net", 2317}, {3, "ropes", 4718}};
    check_mechanisms(seeds, COUNT(seeds));
}

static void hooked_parts_do_not_prise_a_mechanism_open(void) {
    static const Seed seeds[] = {{2, "motors", 1646}, {2, "ragdolls", 3144}};
    check_mechanisms(seeds, COUNT(seeds));
}

int main(void) {
    RUN(an_assembly_that_strains_against_itself_keeps_its_angular_momentum);
    RUN(a_link_that_is_whipped_past_the_speed_cap_stays_on);
    RUN(a_thin_body_that_spins_onto_a_ridge_stays_in_the_room);
    RUN(a_mechanism_whose_light_links_carry_heavy_ones_gains_no_energy);
    RUN(a_mechanism_that_bounces_against_its_own_stops_gains_no_energy);
    RUN(a_free_mechanism_keeps_its_angular_momentum);
    RUN(a_jerk_does_not_stretch_the_ropes_of_a_mechanism);
    RUN(hooked_parts_do_not_prise_a_mechanism_open);
    return 0;
}
