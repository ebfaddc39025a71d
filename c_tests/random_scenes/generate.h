/* From a seed to a scene. */
#ifndef RANDOM_SCENES_GENERATE_H
#define RANDOM_SCENES_GENERATE_H

#include "containers.h"
#include "families.h"

static inline double random_dt(Random *random) {
    return 1 / log_uniform(random, 30, 240);
}

/* Most scenes are of everyday size. A few of the others scale the length unit and gravity with them. */
static inline void choose_scale(Scene *scene) {
    Random *random = &scene->random;
    int is_everyday = chance(random, 0.55);
    scene->size = is_everyday ? log_uniform(random, 0.2, 2) : log_uniform(random, 0.01, 100);
    scene->unit = !is_everyday && chance(random, 0.25) ? scene->size : 1;
    scene->gravity = GRAVITY * scene->unit;
    scene->rate = fmin(sqrt(scene->gravity / scene->size), 6);
    static const double ratios[] = {1, 1, 10, 1e3, 1e5};
    scene->mass_ratio = ratios[between(random, 0, COUNT(ratios) - 1)];
}

static inline void choose_steps(Scene *scene) {
    Random *random = &scene->random;
    static const double rates[] = {30, 60, 60, 60, 120, 240};
    scene->dt = chance(random, 0.7) ? 1 / rates[between(random, 0, COUNT(rates) - 1)] : random_dt(random);
    scene->stepping =
        chance(random, 0.7) ? FIXED_STEPS : (Stepping)between(random, JITTERING_STEPS, SWITCHING_STEPS);
    scene->duration = fmin(fmax(8 / scene->rate, 2), 8);
}

/* Free it with free_scene(). */
static inline Scene *generate_in(const Family *family, unsigned seed) {
    Scene *scene = calloc(1, sizeof *scene);
    CHECK(scene);
    Random *random = &scene->random;
    scene->seed = seed;
    random->state = seed;
    scene->family = family->name;
    choose_scale(scene);
    choose_steps(scene);
    if (chance(random, family->weightless))
        scene->gravity = 0;
    scene->friction = chance(random, 0.1) ? 0 : uniform(random, 0.3, 1);
    /* Near 1, Newton's law of impact can itself add energy when there is friction. */
    scene->restitution = chance(random, 0.75) ? 0 : uniform(random, 0, 0.5);
    scene->damping = scene->gravity > 0 && chance(random, 0.12) ? scene->rate / 2 : 0;
    family->fill(scene);
    scene->container = scene->gravity > 0 ? "open air" : "free space";
    if (scene->gravity > 0 && chance(random, family->enclosed))
        enclose(scene);
    return scene;
}

static inline Scene *generate(unsigned seed) {
    Scene *scene = generate_in(&FAMILIES[seed % COUNT(FAMILIES)], seed);
    scene->has_tendons = seed / COUNT(FAMILIES) % 5 == 4;
    return scene;
}

#endif
