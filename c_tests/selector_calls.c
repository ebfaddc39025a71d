/* What every function that takes a selector has in common: callbacks, threads and bad arguments. */
#include "selecting.h"
#include "system_threads.h"

enum { SELECT, BODIES, ANY, EACH, NEAREST, BY_RAY, BY_SHAPE, MATCHES, QUESTIONS };
enum { CUBES = 100 };

static Shape *pebble;

/* Unit cubes at x = 0, 2, 4 and so on. The odd ones have tag 1. */
static World *row_of_cubes(Collider *first) {
    World *world = weightless_world();
    for (int i = 0; i < CUBES; i++) {
        Body body = add_cube(world, 2 * i, 0);
        rx(RigidBody_SetTags)(body, (uint64_t)i % 2);
        if (i == 0)
            *first = collider_of(body);
    }
    return world;
}

static Rx(Bool) RAPIER_CALL count_visit(void *visits, const Read *read, Collider collider) {
    (void)read, (void)collider;
    ++*(size_t *)visits;
    return 1;
}

/* Asks in one of the ways, and returns how many results there were. */
static size_t ask(int question, Collider first, const Selector *selector) {
    const World *world = first.world;
    Collider colliders[CUBES];
    Body bodies[CUBES];
    Nearest nearest[CUBES];
    size_t visits = 0;
    switch (question) {
    case SELECT:
        return rx(Select)(world, selector, colliders, CUBES);
    case BODIES:
        return rx(SelectRigidBodies)(world, selector, bodies, CUBES);
    case ANY:
        return rx(SelectAny)(world, selector);
    case EACH:
        rx(SelectEach)(world, selector, count_visit, &visits);
        return visits;
    case NEAREST:
        return rx(SelectNearest)(world, selector, ZERO, INFINITY, nearest, CUBES);
    case BY_RAY:
        return rx(SelectByRay)(world, selector, vec(-5, 0, 0), vec(1, 0, 0), INFINITY, 1).found;
    case BY_SHAPE:
        return rx(SelectByShapeCast)(world, selector, at(-5, 0, 0), vec(1, 0, 0), pebble,
                                     rx(DefaultShapeCastOptions)())
            .found;
    default:
        return rx(Collider_Matches)(first, selector);
    }
}

/* What `ask` returns if there are matches, and the first cube is one of them. */
static size_t answer(int question, size_t matches) {
    return question == SELECT || question == BODIES || question == EACH || question == NEAREST ? matches : 1;
}

/* Asks in every way for the first `count` even cubes. */
static void find_even_cubes(Collider first, size_t count) {
    const Plane end = {vec(1, 0, 0), (Real)(4 * count - 3)};
    const Region regions[] = {frustum(&end, 1), rx(BallRegion)(ZERO, 1000)};
    Selector selector = within(regions, 2);
    selector.noTags = 1;
    for (int question = 0; question < QUESTIONS; question++)
        CHECK(ask(question, first, &selector) == answer(question, count));
}

static Rx(Bool) RAPIER_CALL stop_at_zero(void *left, const Read *read, Collider collider) {
    (void)read, (void)collider;
    return --*(int *)left != 0;
}

static void a_visitor_ends_the_visit_by_returning_zero(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    for (int wanted = 1; wanted <= CUBES + 2; wanted++) {
        int left = wanted;
        CHECK(rx(SelectEach)(world, NULL, stop_at_zero, &left) == RX(OK));
        CHECK(left == (wanted > CUBES ? wanted - CUBES : 0));
    }
    rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL refuse_once(void *asked, const Read *read, Collider collider) {
    (void)read;
    CHECK(((char *)asked)[collider.index]++ == 0);
    return 0;
}

static void a_predicate_is_asked_once_about_a_collider_that_touches_several_regions(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    Region regions[] = {rx(BallRegion)(ZERO, 500), rx(RayRegion)(ZERO, vec(1, 0, 0), 500)};
    regions[0].role = regions[1].role = RX(ROLE_ANY);
    for (int question = 0; question < QUESTIONS; question++) {
        char asked[CUBES] = {0};
        Selector selector = within(regions, 2);
        selector.options.predicate = refuse_once;
        selector.options.userData = asked;
        CHECK(ask(question, first, &selector) == 0);
        CHECK(asked[0] && asked[CUBES - 1] == (question != MATCHES));
    }
    rx(FreeWorld)(world);
}

typedef struct Nest {
    Collider first;
    int depth, calls;
} Nest;

/* Reads, queries, and selects with itself as the predicate of two cubes. */
static Rx(Bool) RAPIER_CALL nest(void *data, const Read *read, Collider collider) {
    Nest *outer = data, inner = {outer->first, outer->depth + 1, 0};
    World *world = collider.world;
    outer->calls++;
    find_even_cubes(outer->first, 1 + collider.index % 5);
    if (inner.depth < 3) {
        Region region = rx(BallRegion)(vec(1, 0, 0), 1);
        Selector selector = within(&region, 1);
        selector.options.predicate = nest;
        selector.options.userData = &inner;
        CHECK(ask(SELECT, outer->first, &selector) == 2 && inner.calls == 2);
    }
    Vector place = rx(Collider_Translation)(collider);
    CHECK(rx(ReadCollider_Translation)(read, collider).x == place.x && place.x == 2 * collider.index);
    CHECK(rx(IntersectPoint)(world, NULL, place, NULL, 0) == 1);
    CHECK(rx(Collider_SetTags)(collider, 8) == RX(WORLD_BUSY));
    CHECK(rx(Step)(world, NULL, NULL) == RX(WORLD_BUSY) && rx(FreeWorld)(world) == RX(WORLD_BUSY));
    return 1;
}

static void visitors_and_predicates_may_read_and_select_but_not_write(void) {
    Nest state = {0};
    World *world = row_of_cubes(&state.first);
    Region region = rx(BallRegion)(ZERO, 79);
    Selector selector = within(&region, 1);
    CHECK(rx(SelectEach)(world, &selector, nest, &state) == RX(OK) && state.calls == 40);
    selector.options.predicate = nest;
    selector.options.userData = &state;
    for (int question = 0; question < QUESTIONS; question++) {
        CHECK(ask(question, state.first, &selector) == answer(question, 40));
        CHECK(rx(LastStatus)() == RX(OK));
    }
    CHECK(rx(Collider_Tags)(state.first) == 0);
    rx(FreeWorld)(world);
}

enum { THREADS = 8 };

static void *keep_selecting(void *first) {
    for (size_t round = 0; round < 100; round++)
        find_even_cubes(*(Collider *)first, 1 + round % (CUBES / 2));
    return NULL;
}

static void many_threads_select_at_once_straight_after_edits(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    Thread threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = start_thread(keep_selecting, &first);
    for (int i = 0; i < THREADS; i++)
        join_thread(threads[i]);
    rx(FreeWorld)(world);
}

/* Every function fails and finds nothing, and the next call is none the worse for it. */
static void check_refused(Collider first, Selector selector, Rx(Status) status, const char *part) {
    for (int question = 0; question < QUESTIONS; question++)
        CHECK_FAILS(CHECK(ask(question, first, &selector) == 0), status, part);
    find_even_cubes(first, 3);
}

static void check_region_refused(Collider first, Region region, Rx(Status) status, const char *field) {
    const Region regions[] = {rx(BallRegion)(ZERO, 1), region};
    char part[64];
    snprintf(part, sizeof part, "selector.regions[1].%s ", field);
    check_refused(first, within(regions, 2), status, part);
}

static void a_bad_region_is_refused_by_name(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    const Vector x = vec(1, 0, 0), nan = vec(0, NAN, 0), endless = vec(INFINITY, 0, 0);
    const Plane planes[] = {{x, 0}, {nan, 0}, {ZERO, 0}, {x, NAN}};
    const Region good = rx(BallRegion)(ZERO, 1);
    struct {
        Region region;
        const char *field;
    } cases[] = {
        {good, "kind"},
        {good, "role"},
        {good, "boundsOnly"},
        {good, "anchorRotates"},
        {rx(AabbRegion)(x, ZERO), "a"},
        {rx(AabbRegion)(nan, x), "a"},
        {rx(AabbRegion)(ZERO, endless), "b"},
        {rx(BallRegion)(nan, 1), "a"},
        {rx(BallRegion)(ZERO, -1), "extent"},
        {rx(BallRegion)(ZERO, NAN), "extent"},
        {rx(RayRegion)(endless, x, 1), "a"},
        {rx(RayRegion)(ZERO, ZERO, 1), "b"},
        {rx(RayRegion)(ZERO, nan, 1), "b"},
        {rx(RayRegion)(ZERO, x, -1), "extent"},
        {rx(RayRegion)(ZERO, x, NAN), "extent"},
        {rx(ShapeRegion)(pebble, at(NAN, 0, 0)), "pose.translation"},
        {frustum(planes, 2), "planes[1].normal"},
        {frustum(planes + 2, 1), "planes[0].normal"},
        {frustum(planes + 3, 1), "planes[0].offset"},
    };
    cases[0].region.kind = 5;
    cases[1].region.role = 3;
    cases[2].region.boundsOnly = 2;
    cases[3].region.anchorRotates = 2;
    for (size_t i = 0; i < COUNT(cases); i++)
        check_region_refused(first, cases[i].region, RX(INVALID_ARGUMENT), cases[i].field);

    Shape *freed = rx(BallSharedShape)(1);
    rx(FreeSharedShape)(freed);
    check_region_refused(first, rx(ShapeRegion)(freed, at(0, 0, 0)), RX(INVALID_HANDLE), "shape");
    check_region_refused(first, rx(ShapeRegion)(NULL, at(0, 0, 0)), RX(NULL_POINTER), "shape");
    check_region_refused(first, frustum(NULL, 1), RX(NULL_POINTER), "planes");
    rx(FreeWorld)(world);
}

static void a_stale_or_foreign_anchor_is_an_invalid_handle(void) {
    Collider first;
    World *world = row_of_cubes(&first), *other = rx(NewWorld)();
    Region region = rx(BallRegion)(ZERO, 1);
    region.anchor = add_cube(other, 0, 0);
    check_region_refused(first, region, RX(INVALID_HANDLE), "anchor");
    region.anchor = add_cube(world, 900, 0);
    rx(RemoveRigidBody)(region.anchor, 1);
    check_region_refused(first, region, RX(INVALID_HANDLE), "anchor");
    CHECK(add_cube(world, 900, 0).index == region.anchor.index);
    check_region_refused(first, region, RX(INVALID_HANDLE), "anchor");
    rx(FreeWorld)(other);
    rx(FreeWorld)(world);
}

static void a_bad_range_view_or_option_is_refused_by_name(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    const Range bad[] = {{0, 2, 1}, {0, INFINITY, -INFINITY}, {0, NAN, 1}, {0, 0, NAN}, {4, 0, 1}};
    const char *const parts[] = {"selector.ranges[1].min", "selector.ranges[1].min", "selector.ranges[1].min",
                                 "selector.ranges[1].max", "selector.ranges[1].field"};
    Selector selector = rx(DefaultSelector)();
    for (size_t i = 0; i < COUNT(bad); i++) {
        const Range ranges[] = {{RX(FIELD_SPEED), 1, 2}, bad[i]};
        selector.ranges = (Rx(RangeView)){ranges, 2};
        check_refused(first, selector, RX(INVALID_ARGUMENT), parts[i]);
    }
    selector.ranges = (Rx(RangeView)){NULL, 1};
    check_refused(first, selector, RX(NULL_POINTER), "selector.ranges");
    selector.ranges = (Rx(RangeView)){bad, SIZE_MAX};
    check_refused(first, selector, RX(INVALID_ARGUMENT), "selector.ranges");
    check_refused(first, within(NULL, 1), RX(NULL_POINTER), "selector.regions");

    selector = rx(DefaultSelector)();
    selector.includeDisabled = 2;
    check_refused(first, selector, RX(INVALID_ARGUMENT), "selector.includeDisabled");
    selector.includeDisabled = 1;
    selector.options.filter.flags = 32;
    check_refused(first, selector, RX(INVALID_ARGUMENT), "selector.options.filter.flags");
    rx(FreeWorld)(world);
}

static void the_other_arguments_are_refused_by_name(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    const Vector x = vec(1, 0, 0), nan = vec(NAN, 0, 0);
    const Rx(Status) invalid = RX(INVALID_ARGUMENT), null = RX(NULL_POINTER);
    Nearest nearest;
    CHECK_FAILS(rx(Select)(NULL, NULL, NULL, 0), null, "world");
    CHECK_FAILS(rx(Select)(world, NULL, NULL, 1), null, "buffer");
    CHECK_FAILS(rx(SelectRigidBodies)(world, NULL, NULL, 1), null, "buffer");
    CHECK_FAILS(rx(SelectEach)(world, NULL, NULL, NULL), null, "visitor");
    CHECK_FAILS(rx(SelectNearest)(world, NULL, x, 1, NULL, 1), null, "buffer");
    CHECK_FAILS(rx(SelectNearest)(world, NULL, nan, 1, &nearest, 1), invalid, "point");
    CHECK_FAILS(rx(SelectNearest)(world, NULL, x, -1, &nearest, 1), invalid, "max_distance");
    CHECK_FAILS(rx(SelectNearest)(world, NULL, x, NAN, &nearest, 1), invalid, "max_distance");
    CHECK_FAILS(rx(SelectByRay)(world, NULL, nan, x, 1, 1), invalid, "origin");
    CHECK_FAILS(rx(SelectByRay)(world, NULL, x, ZERO, 1, 1), invalid, "direction");
    CHECK_FAILS(rx(SelectByRay)(world, NULL, x, x, -1, 1), invalid, "max_toi");
    CHECK_FAILS(rx(SelectByRay)(world, NULL, x, x, 1, 2), invalid, "solid");
    Rx(ShapeCastOptions) how = rx(DefaultShapeCastOptions)();
    CHECK_FAILS(rx(SelectByShapeCast)(world, NULL, at(NAN, 0, 0), x, pebble, how), invalid, "pose");
    CHECK_FAILS(rx(SelectByShapeCast)(world, NULL, at(0, 0, 0), nan, pebble, how), invalid, "velocity");
    CHECK_FAILS(rx(SelectByShapeCast)(world, NULL, at(0, 0, 0), x, NULL, how), null, "shape");
    how.target_distance = -1;
    CHECK_FAILS(rx(SelectByShapeCast)(world, NULL, at(0, 0, 0), x, pebble, how), invalid,
                "options.target_distance");
    rx(FreeWorld)(world);
}

static void a_removed_object_or_a_freed_world_is_an_invalid_handle(void) {
    Collider first;
    World *world = row_of_cubes(&first);
    Body body = rx(Collider_Parent)(first);
    rx(RemoveRigidBody)(body, 1);
    CHECK_FAILS(rx(Collider_Matches)(first, NULL), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_Tags)(first), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_SetTags)(first, 1), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(RigidBody_Tags)(body), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(RigidBody_SetTags)(body, 1), RX(INVALID_HANDLE), "handle");
    rx(FreeWorld)(world);
    for (int question = 0; question < QUESTIONS; question++)
        CHECK_FAILS(ask(question, first, NULL), RX(INVALID_HANDLE), "world");
}

int main(void) {
    pebble = rx(BallSharedShape)(1);
    RUN(a_visitor_ends_the_visit_by_returning_zero);
    RUN(a_predicate_is_asked_once_about_a_collider_that_touches_several_regions);
    RUN(visitors_and_predicates_may_read_and_select_but_not_write);
    RUN(many_threads_select_at_once_straight_after_edits);
    RUN(a_bad_region_is_refused_by_name);
    RUN(a_stale_or_foreign_anchor_is_an_invalid_handle);
    RUN(a_bad_range_view_or_option_is_refused_by_name);
    RUN(the_other_arguments_are_refused_by_name);
    RUN(a_removed_object_or_a_freed_world_is_an_invalid_handle);
    rx(FreeSharedShape)(pebble);
    return 0;
}
