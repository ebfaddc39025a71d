/* Holds seeded random scenes to the invariants that docs/robustness.md lists.
 *
 *   (no arguments)  the first few hundred seeds, or RIPOSTE_CROWD_PERCENT of them, and a few hard ones
 *   FIRST COUNT     a range of seeds
 *   --show SEED     describes one scene, and traces each step
 */
#include "crowd.h"
#include "random_scenes/company.h"
#include "random_scenes/show.h"

enum { DEFAULT_COUNT = 300 };

typedef struct Tally {
    int faults[INVARIANT_COUNT], scenes;
} Tally;

static void find_faults(const Scene *scene, Fault *faults) {
    Trial *trial = begin_trial(scene);
    while (judge_step(trial)) {
    }
    end_trial(trial, faults);
    check_same_bits(scene, faults);
}

/* Prints one line if the scene breaks anything. */
static void add_to_tally(const Scene *scene, const Fault *faults, Tally *tally) {
    int count = 0;
    for (int invariant = 0; invariant < INVARIANT_COUNT; invariant++) {
        Fault fault = faults[invariant];
        if (!fault.step)
            continue;
        if (count++ == 0)
            printf("seed %u, %s in %s", scene->seed, scene->family, scene->container);
        printf("; %s at step %d: %.3g %s", INVARIANTS[invariant].name, fault.step, fault.figure,
               INVARIANTS[invariant].figure);
        tally->faults[invariant]++;
    }
    tally->scenes += count > 0;
    if (count)
        printf("\n");
    fflush(stdout);
}

static void print_row(const char *name, int count) {
    printf("%-20s %8d\n", name, count);
}

static int run_seeds(unsigned first, unsigned count, int is_shown) {
    static char label[32];
    rx(SetErrorHandler)((Rx(ErrorHandler)){abort_on_error, label});
    Tally tally = {0};
    for (unsigned i = 0; i < count; i++) {
        snprintf(label, sizeof label, "seed %u", first + i);
        Scene *scene = generate(first + i);
        if (is_shown) {
            describe(scene);
            trace(scene);
        }
        Fault faults[INVARIANT_COUNT];
        find_faults(scene, faults);
        add_to_tally(scene, faults, &tally);
        free_scene(scene);
    }
    if (!is_shown) {
        printf("\n%u scenes in %dD, from seed %u\n", count, DIM, first);
        for (int invariant = 0; invariant < INVARIANT_COUNT; invariant++)
            print_row(INVARIANTS[invariant].name, tally.faults[invariant]);
        print_row("scenes with any", tally.scenes);
    }
    return tally.scenes ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* In each, a compound with overlapping children stays in its room only if its deepest part keeps its contact.
 */
static int run_hard_seeds(void) {
    const unsigned seeds[] = {9100535, 9102210};
    int status = EXIT_SUCCESS;
    for (size_t i = 0; DIM == 2 && i < COUNT(seeds); i++)
        status |= run_seeds(seeds[i], 1, 0);
    return status;
}

static int parse(const char *text, unsigned *number) {
    size_t digits = strspn(text, "0123456789");
    *number = (unsigned)strtoul(text, NULL, 10);
    return digits > 0 && digits < 10 && !text[digits];
}

int main(int argc, char **argv) {
    unsigned first, count;
    if (argc == 1)
        return run_seeds(0, (unsigned)crowd_of(DEFAULT_COUNT), 0) | run_hard_seeds();
    if (argc == 3 && strcmp(argv[1], "--show") == 0 && parse(argv[2], &first))
        return run_seeds(first, 1, 1);
    if (argc == 3 && parse(argv[1], &first) && parse(argv[2], &count))
        return run_seeds(first, count, 0);
    fprintf(stderr, "usage: %s [FIRST COUNT | --show SEED]\n", argv[0]);
    return 2;
}
