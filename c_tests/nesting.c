/* Endless recursion through callbacks ends with an error, and leaves the worlds usable. */
#include "harness.h"

enum { LIMIT = 64 };

static World *world;
static int depth, deepest, refusals;

static void note_refusal(void) {
    if (rx(LastStatus)() == RX(OK))
        return;
    CHECK(rx(LastStatus)() == RX(INVALID_ARGUMENT) && strstr(rx(LastError)(), "nested 64 deep"));
    CHECK(depth == LIMIT);
    refusals++;
}

static void descend(void (*call)(void)) {
    depth++;
    deepest = depth > deepest ? depth : deepest;
    call();
    note_refusal();
    depth--;
}

static void query(void);

static Rx(Bool) RAPIER_CALL predicate(void *data, const Rx(ReadContext) * read, Collider collider) {
    (void)data;
    CHECK(rx(ReadCollider_Contains)(read, collider));
    descend(query);
    return 1;
}

static void query(void) {
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = predicate;
    rx(TryCastRay)(world, &options, vec(0, 5, 0), vec(0, -1, 0), 10, 1);
}

static int queries_from;
static void batch(void);

static void RAPIER_CALL command(void *data, World *same) {
    (void)data, (void)same;
    descend(depth < queries_from ? batch : query);
}

static void batch(void) {
    rx(Batch)(world, command, NULL);
}

static void check_ends(void (*start)(void)) {
    world = rx(NewWorld)();
    Rx(ColliderDesc) ball = rx(BallColliderDesc)(1);
    rx(InsertColliderWithoutParent)(world, &ball);
    rx(Step)(world, NULL, NULL);
    deepest = refusals = 0;
    start();
    CHECK(rx(LastStatus)() == RX(OK) && deepest == LIMIT && refusals == 1);
    rx(Step)(world, NULL, NULL);
    rx(FreeWorld)(world);
}

static void queries_inside_predicates(void) {
    check_ends(query);
}

static void commands_inside_commands(void) {
    queries_from = 1000000;
    check_ends(batch);
}

static void queries_inside_commands(void) {
    queries_from = 20;
    check_ends(batch);
}

int main(void) {
    RUN(queries_inside_predicates);
    RUN(commands_inside_commands);
    RUN(queries_inside_commands);
    return 0;
}
