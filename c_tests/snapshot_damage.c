/* Any bytes are either refused, with the reason, or give a world that works. */
#include "museum.h"
#include "snapshot_bytes.h"

#define ROUNDS 600

#define CHECK_REFUSED(blob, reason) CHECK_FAILS(world_of(blob), RX(INVALID_ARGUMENT), reason)

static Blob museum_bytes(void) {
    Trace trace;
    World *world = new_museum(&trace);
    Blob blob = snapshot_of(world);
    rx(FreeWorld)(world);
    return blob;
}

static void check_change_refused(Blob blob, size_t offset, int size, uint64_t value, const char *reason) {
    Blob changed = blob_of(blob.data, blob.count);
    put_number(changed, offset, size, value);
    mend(changed);
    CHECK_REFUSED(changed, reason);
    free(changed.data);
}

static void every_truncation_and_every_flipped_bit_is_named(void) {
    Resting scene = cube_on_floor();
    run(scene.world, 2);
    Blob blob = snapshot_of(scene.world);
    for (Blob part = {blob.data, 0}; part.count < blob.count; part.count++)
        CHECK_REFUSED(part, "data is truncated");
    Blob longer = {blob.data, blob.count + 1};
    CHECK_REFUSED(longer, "trailing bytes");
    for (size_t at = 0; at < blob.count; at++) {
        blob.data[at] ^= 1 << at % 8;
        CHECK_REFUSED(blob, at < VERSION ? "data is not a Riposte snapshot" : "data is damaged");
        blob.data[at] ^= 1 << at % 8;
    }
    free(blob.data), rx(FreeWorld)(scene.world);
}

static void foreign_bytes_are_named(void) {
    Blob blob = museum_bytes();
    check_change_refused(blob, VERSION, 4, 2, "later version");
    check_change_refused(blob, DIMENSION, 1, 5 - DIM, "another dimension");
    check_change_refused(blob, REAL_SIZE, 1, 12 - sizeof(Real), "another precision");
    check_change_refused(blob, section_offset(blob, "JOIN") - 12, 1, 'C', "section COIN is unknown");
    free(blob.data);
}

static void records_are_checked_as_arguments_are(void) {
    Blob blob = museum_bytes();
    size_t settings = section_offset(blob, "SETT"), shapes = section_offset(blob, "SHAP");
    check_change_refused(blob, settings + sizeof(Vector), sizeof(Real), 0, "settings.dt must be");
    check_change_refused(blob, settings, sizeof(Real), UINT64_MAX, "NaN");
    check_change_refused(blob, shapes + 5, sizeof(Real), 0, "shapes[0].radius must be");
    check_change_refused(blob, shapes + 4, 1, 99, "unknown value 99");
    check_change_refused(blob, section_offset(blob, "COLL") + 9, 4, 999, "colliders[0]");
    check_change_refused(blob, section_offset(blob, "STRA") + 4, 4, 0, "the displaced colliders");
    free(blob.data);
}

static void huge_counts_and_lengths_are_not_believed(void) {
    Blob blob = museum_bytes();
    const char *tags[] = {"SHAP", "BODY", "COLL", "STRA", "JOIN", "DYNA", "PAIR", "OBSV"};
    for (size_t i = 0; i < COUNT(tags); i++) {
        check_change_refused(blob, section_offset(blob, tags[i]), 4, UINT32_MAX, "data is damaged");
        check_change_refused(blob, section_offset(blob, tags[i]) - 8, 8, UINT64_MAX, "data is damaged");
    }
    check_change_refused(blob, LOGICAL_LENGTH, 8, UINT64_MAX, "data is damaged");
    check_change_refused(blob, caches_offset(blob), 4, UINT32_MAX, "data is damaged");
    free(blob.data);
}

/* A ball, then compounds that each hold the shape before twice: the last would have 2^30 balls. */
static void compounds_that_nest_without_measure_are_refused(void) {
    Blob model = museum_bytes(), blob = blob_of(model.data, model.count);
    size_t at = SECTIONS + 16, ball = 1 + sizeof(Real), pose = DIM + 2 * (DIM - 1);
    Real identity[7] = {0};
    identity[DIM == 2 ? 2 : 6] = 1;
    memcpy(blob.data + at, model.data + section_offset(model, "SHAP") + 4, ball);
    at += ball;
    for (uint32_t level = 0; level < 30; level++) {
        put_number(blob, at, 5, 8 | 2 << 8), at += 5;
        for (int child = 0; child < 2; child++) {
            memcpy(blob.data + at, identity, pose * sizeof(Real)), at += pose * sizeof(Real);
            put_number(blob, at, 4, level), at += 4;
        }
    }
    blob.count = at;
    memcpy(blob.data + SECTIONS, "SHAP", 4);
    put_number(blob, SECTIONS + 4, 8, at - SECTIONS - 12), put_number(blob, SECTIONS + 12, 4, 31);
    check_change_refused(blob, LOGICAL_LENGTH, 8, at - SECTIONS, "compounds nest");
    free(model.data), free(blob.data);
}

static uint64_t seed = 1;

static size_t random_below(size_t bound) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(seed >> 33) % bound;
}

static void mutate(Blob blob) {
    const Real extremes[] = {0, -1, 1e-38f, 1e9f, 3e38f, -3e38f, (Real)INFINITY, (Real)NAN};
    size_t at = SECTIONS + random_below(blob.count - SECTIONS);
    switch (random_below(5)) {
    case 0:
        blob.data[at] ^= (uint8_t)(1 << random_below(8));
        break;
    case 1:
        blob.data[at] += random_below(2) ? 1 : 255;
        break;
    case 2:
        blob.data[at] = (uint8_t)random_below(32);
        break;
    case 3:
        memcpy(blob.data + at, &extremes[random_below(COUNT(extremes))], sizeof(Real));
        break;
    default:
        memmove(blob.data + at, blob.data + random_below(blob.count), 4 << random_below(3));
    }
}

/* Any failure in here ends the test. */
static void use(World *world) {
    Trace trace = {0};
    Rx(PairFiltering) filtering = {&trace, NULL, track_pair, lose_pair, NULL};
    rx(SetPairFiltering)(world, &filtering);
    Observer observers[MOST];
    for (size_t count = rx(ObserverHandles)(world, observers, MOST); count--;)
        rx(Observer_SetCallbacks)(observers[count], observe, &trace, NULL, NULL);
    /* Thousands of iterations are allowed, but would make the test slow. */
    rx(SetNumSolverIterations)(world, 2), rx(SetNumInternalPgsIterations)(world, 1);
    rx(SetNumInternalStabilizationIterations)(world, 1), rx(SetMaxCcdSubsteps)(world, 2);
    Body bodies[MOST];
    size_t count = rx(RigidBodyHandles)(world, bodies, MOST);
    for (size_t i = 0; i < count; i++)
        rx(RigidBody_SetAdditionalSolverIterations)(bodies[i], 0),
            rx(RigidBody_SetAdditionalPgsIterations)(bodies[i], 0);
    run(world, 2);
    rx(TryCastRay)(world, NULL, vec(-30, 0.3, 0), vec(1, 0, 0), 200, 1);
    rx(FreeBytes)(rx(SerializeWorld)(world));
    while (count--)
        rx(RemoveRigidBody)(bodies[count], count % 2);
    run(world, 1);
}

static void check_mutations_of(Blob blob) {
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Blob changed = blob_of(blob.data, round % 4 ? blob.count : caches_offset(blob));
        for (size_t count = 1 + random_below(3); count--;)
            mutate(changed);
        mend(changed);
        Rx(ErrorHandler) handler = rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
        World *world = world_of(changed);
        rx(SetErrorHandler)(handler);
        CHECK(world || rx(LastStatus)() == RX(INVALID_ARGUMENT));
        if (world)
            use(world), rx(FreeWorld)(world), accepted++;
        free(changed.data);
    }
    CHECK(accepted > ROUNDS / 10 && accepted < ROUNDS * 9 / 10);
    free(blob.data);
}

static void mutations_with_the_checksum_mended_are_refused_or_work(void) {
    check_mutations_of(museum_bytes());
    Trace trace;
    World *world = new_playground(&trace);
    play(world, 0, 50, &trace);
    edit_playground(world, 53, &trace);
    check_mutations_of(snapshot_of(world));
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(every_truncation_and_every_flipped_bit_is_named);
    RUN(foreign_bytes_are_named);
    RUN(records_are_checked_as_arguments_are);
    RUN(huge_counts_and_lengths_are_not_believed);
    RUN(compounds_that_nest_without_measure_are_refused);
    RUN(mutations_with_the_checksum_mended_are_refused_or_work);
}
