/* Finds out whether a sweep caused a fault. */
#ifndef RANDOM_SCENES_SWEEPS_H
#define RANDOM_SCENES_SWEEPS_H

#include "invariants.h"

/* Replays the scene twice side by side, and switches one's sweeps off shortly before the fault began. It
 * takes two things to blame a sweep. The two must part before the fault, which shows that a sweep stopped a
 * body. And the one without sweeps must get past the fault and keep the invariant to its end. If it does not,
 * its fault is the one to study, and takes the other's place. */
static inline Fault retry_without_sweeps(const Scene *scene, Invariant invariant, Fault fault) {
    Simulation swept = new_simulation(scene);
    insert_scene(&swept);
    Trial *trial = begin_trial(scene);
    Simulation *unswept = &trial->simulation;
    int have_parted = 0;
    for (int goes_on = 1; goes_on && (have_parted || unswept->steps < fault.step);) {
        if (!trial->unswept_from && unswept->time >= fault.onset - RECENT)
            trial->unswept_from = unswept->steps + 1;
        goes_on = judge_step(trial);
        if (!have_parted) {
            advance(&swept);
            have_parted = hash_of(&swept) != hash_of(unswept);
        }
    }
    int was_cut_short = trial->faults[ESCAPE].step && unswept->steps < fault.step;
    Fault faults[INVARIANT_COUNT];
    end_trial(trial, faults);
    free_simulation(&swept);
    if (!have_parted || was_cut_short)
        return fault;
    /* Behind a wall without thickness, an escape from the replay says nothing about the solver. */
    if (faults[invariant].step && faults[invariant].cause == SOLVER)
        return invariant == ESCAPE && scene->walls[0].is_mesh ? fault : faults[invariant];
    fault.cause = SWEEP;
    return fault;
}

static inline void blame_sweeps(const Scene *scene, Fault *faults) {
    static const Invariant candidates[] = {ENERGY, ESCAPE, JOINT_TORN, JOINT_OPEN, SLEEP};
    for (size_t i = 0; i < COUNT(candidates); i++) {
        Fault *fault = &faults[candidates[i]];
        if (fault->step && fault->cause == SOLVER)
            *fault = retry_without_sweeps(scene, candidates[i], *fault);
    }
}

#endif
