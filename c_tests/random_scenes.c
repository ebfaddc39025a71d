/* Holds seeded random scenes to the invariants that docs/robustness.md lists.
 *
 *   (no arguments)  the first few hundred seeds, or RIPOSTE_CROWD_PERCENT of them
 *   FIRST COUNT     a range of seeds
 *   --show SEED     describes one scene, and traces each step
 *
 * Faults that a sweep or a contact's geometry caused are counted apart, and do not fail the run. */
#include "random_scenes/company.h"
#include "random_scenes/show.h"
#include "random_scenes/sweeps.h"

enum { DEFAULT_COUNT = 300 };

typedef struct Tally {
    int faults[INVARIANT_COUNT][CAUSE_COUNT], scenes[CAUSE_COUNT];
} Tally;

static void find_faults(const Scene *scene, Fault *faults) {
    Trial *trial = begin_trial(scene);
    while (judge_step(trial)) {
    }
    end_trial(trial, faults);
    blame_sweeps(scene, faults);
    check_same_bits(scene, faults);
}

/* Prints one line if the scene breaks anything. */
static void add_to_tally(const Scene *scene, const Fault *faults, Tally *tally) {
    int has_cause[CAUSE_COUNT] = {0}, count = 0;
    for (int invariant = 0; invariant < INVARIANT_COUNT; invariant++) {
        Fault fault = faults[invariant];
        if (!fault.step)
            continue;
        if (count++ == 0)
            printf("seed %u, %s in %s", scene->seed, scene->family, scene->container);
        printf("; %s [%s] at step %d: %.3g %s", INVARIANTS[invariant].name, CAUSES[fault.cause], fault.step,
               fault.figure, INVARIANTS[invariant].figure);
        if (fault.unswept_from)
            printf(" (without sweeps from step %d)", fault.unswept_from);
        tally->faults[invariant][fault.cause]++;
        has_cause[fault.cause] = 1;
    }
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        tally->scenes[cause] += has_cause[cause];
    if (count)
        printf("\n");
    fflush(stdout);
}

static void trace_replays(const Scene *scene, const Fault *faults) {
    for (int invariant = 0, shown = 0; invariant < INVARIANT_COUNT; invariant++)
        if (faults[invariant].unswept_from && faults[invariant].unswept_from != shown)
            trace(scene, shown = faults[invariant].unswept_from);
}

static void print_row(const char *name, const int *counts) {
    printf("%-20s %8d %8d %8d\n", name, counts[SOLVER], counts[SWEEP], counts[GEOMETRY]);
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
            trace(scene, 0);
        }
        Fault faults[INVARIANT_COUNT];
        find_faults(scene, faults);
        if (is_shown)
            trace_replays(scene, faults);
        add_to_tally(scene, faults, &tally);
        free_scene(scene);
    }
    if (!is_shown) {
        printf("\n%u scenes in %dD, from seed %u\n", count, DIM, first);
        printf("%-20s %8s %8s %8s\n", "", CAUSES[SOLVER], CAUSES[SWEEP], CAUSES[GEOMETRY]);
        for (int invariant = 0; invariant < INVARIANT_COUNT; invariant++)
            print_row(INVARIANTS[invariant].name, tally.faults[invariant]);
        print_row("scenes with any", tally.scenes);
    }
    return tally.scenes[SOLVER] ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int parse(const char *text, unsigned *number) {
    size_t digits = strspn(text, "0123456789");
    *number = (unsigned)strtoul(text, NULL, 10);
    return digits > 0 && digits < 10 && !text[digits];
}

int main(int argc, char **argv) {
    unsigned first, count;
    if (argc == 1) {
        const char *percent = getenv("RIPOSTE_CROWD_PERCENT");
        return run_seeds(0, percent ? 1 + (DEFAULT_COUNT - 1) * (unsigned)atoi(percent) / 100 : DEFAULT_COUNT,
                         0);
    }
    if (argc == 3 && strcmp(argv[1], "--show") == 0 && parse(argv[2], &first))
        return run_seeds(first, 1, 1);
    if (argc == 3 && parse(argv[1], &first) && parse(argv[2], &count))
        return run_seeds(first, count, 0);
    fprintf(stderr, "usage: %s [FIRST COUNT | --show SEED]\n", argv[0]);
    return 2;
}
