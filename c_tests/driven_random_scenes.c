/* Holds the random scenes that have joints to their invariants, with friction drives, drives to a target, or
 * gears and a pulley added. It takes a range of seeds as FIRST COUNT. */
#include "random_scenes/company.h"
#include "random_scenes/drives.h"
#include "random_scenes/invariants.h"

static int count_faults(unsigned seed) {
    static const char *const names[] = {"friction", "drives", "machines"};
    Scene *scene = generate(seed);
    int kind = (int)(seed / COUNT(FAMILIES) % 3), count = 0;
    scene->equip = kind == 2 ? add_machines : add_drives;
    scene->has_source |= kind == 1;
    if (scene->joint_count > 0) {
        Fault faults[INVARIANT_COUNT];
        Trial *trial = begin_trial(scene);
        while (judge_step(trial)) {
        }
        end_trial(trial, faults);
        /* Replays take most of the time. */
        if (seed % 7 == 0)
            check_same_bits(scene, faults);
        for (int i = 0; i < INVARIANT_COUNT; i++) {
            if (faults[i].step)
                printf("seed %u, %s with %s: %s at step %d: %.3g %s\n", seed, scene->family, names[kind],
                       INVARIANTS[i].name, faults[i].step, faults[i].figure, INVARIANTS[i].figure);
            count += faults[i].step != 0;
        }
    }
    free_scene(scene);
    return count;
}

int main(int argc, char **argv) {
    unsigned first = argc == 3 ? (unsigned)atoi(argv[1]) : 15,
             count = argc == 3 ? (unsigned)atoi(argv[2]) : 45;
    int faults = 0;
    rx(SetErrorHandler)((Rx(ErrorHandler)){abort_on_error, "a driven scene"});
    for (unsigned seed = first; seed < first + count; seed++)
        faults += count_faults(seed);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
