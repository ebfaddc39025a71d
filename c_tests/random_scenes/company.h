/* Checks that a scene gives the same bits alone, among far-away bodies that come and go, and on several
 * threads. */
#ifndef RANDOM_SCENES_COMPANY_H
#define RANDOM_SCENES_COMPANY_H

#include "faults.h"
#include "simulation.h"

/* The company is large enough for a step to be shared among threads. */
enum { COMPANY_STEPS = 80, TOWERS = 48, TOWER_HEIGHT = 4, COMPANY_SIZE = TOWERS * TOWER_HEIGHT };

typedef struct Company {
    Body bodies[COMPANY_SIZE];
    int count;
} Company;

/* Towers of cubes, each on its own plinth. A few have a heavy top, hinges or multibody joints. */
static inline void add_towers(Company *company, Simulation *simulation, int count) {
    const Scene *scene = simulation->scene;
    double unit = scene->unit, far = 1000 * scene->size + 200 * unit;
    ColliderDesc cube = rx(CuboidColliderDesc)(scaled(vec(1, 1, 1), unit / 2));
    JointDesc hinge = joint_desc_of(HINGE);
    hinge.localFrame1.translation.y = (Real)(unit / 2);
    hinge.localFrame2.translation.y = (Real)(-unit / 2);
    for (; count > 0; count--) {
        int tower = company->count / TOWER_HEIGHT;
        double x = far + 4 * unit * tower;
        add_parentless(simulation->world, x, far, cube);
        for (int level = 1; level <= TOWER_HEIGHT; level++) {
            cube.density = tower % 16 == 1 && level == TOWER_HEIGHT ? 500 : 1;
            Body *body = &company->bodies[company->count++];
            *body = add_dynamic(simulation->world, x, far + level * unit, cube);
            if (level > 1 && tower % 8 == 2)
                rx(InsertImpulseJoint)(body[-1], *body, &hinge);
            if (level > 1 && tower % 16 == 3)
                rx(InsertMultibodyJoint)(body[-1], *body, &hinge);
        }
    }
}

static inline void direct_company(Company *company, Simulation *simulation) {
    int step = simulation->steps;
    if (step == 10)
        add_towers(company, simulation, TOWERS / 2);
    for (int i = 0; i < company->count; i++) {
        if (step == 35)
            rx(RigidBody_Sleep)(company->bodies[i]);
        if (step == 45)
            rx(RigidBody_WakeUp)(company->bodies[i], 1);
        if (step == (i % 3 ? 70 : 60))
            rx(RemoveRigidBody)(company->bodies[i], 1);
    }
}

/* Half of the company is there before the scene, so that the scene's handles differ too. */
static inline void record_hashes(const Scene *scene, int has_company, int threads, uint64_t *hashes) {
    Simulation simulation = new_simulation(scene);
    Company company = {.count = 0};
    if (threads > 1)
        rx(SetNumThreads)(simulation.world, (size_t)threads);
    if (has_company)
        add_towers(&company, &simulation, TOWERS / 2);
    insert_scene(&simulation);
    for (int step = 0; step < COMPANY_STEPS; step++) {
        if (has_company)
            direct_company(&company, &simulation);
        advance(&simulation);
        hashes[step] = hash_of(&simulation);
    }
    free_simulation(&simulation);
}

static inline Fault first_difference(const uint64_t *a, const uint64_t *b, int threads) {
    for (int step = 0; step < COMPANY_STEPS; step++)
        if (a[step] != b[step])
            return (Fault){.step = step + 1, .figure = threads};
    return (Fault){.step = 0};
}

/* It is costly, so one scene in five gets it. */
static inline void check_same_bits(const Scene *scene, Fault *faults) {
    Random random = {~(uint64_t)scene->seed};
    if (!chance(&random, 0.2))
        return;
    int threads = between(&random, 2, 3);
    uint64_t alone[COMPANY_STEPS], in_company[COMPANY_STEPS], on_threads[COMPANY_STEPS];
    record_hashes(scene, 0, 1, alone);
    record_hashes(scene, 1, 1, in_company);
    record_hashes(scene, 1, threads, on_threads);
    faults[COMPANY] = first_difference(alone, in_company, 1);
    faults[THREADS] = first_difference(in_company, on_threads, threads);
}

#endif
