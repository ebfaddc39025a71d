/* Many rays in one call. */
#include "stage.h"
#include "system_threads.h"

enum { RAYS = 1000, READERS = 4 };

typedef Rx(OptionalRayHit) Answer;

static Rx(Ray) rays[RAYS];

/* A floor with a row of balls, cubes and sensors, under a fan of rays of which some start inside or fall
 * short. */
static World *shooting_range(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    for (int i = 0; i < 40; i++) {
        ColliderDesc desc = i % 2 ? rx(BallColliderDesc)(0.5) : unit_cube();
        desc.isSensor = i % 3 == 0;
        add_parentless(world, 2 * i - 40, 1 + i % 4, desc);
    }
    for (int i = 0; i < RAYS; i++)
        rays[i] = (Rx(Ray)){vec(0.08 * i - 40, 1 + i % 5, 0.1), vec(sin(i), 2 * cos(i), 0),
                            i % 7 ? (Real)INFINITY : 1, i % 2};
    return world;
}

static size_t cast_first(const World *world, const Rx(QueryOptions) * options, size_t count,
                         Answer *answers) {
    return rx(CastRays)(world, options, (Rx(RayView)){rays, count}, answers, count);
}

static void cast_singly(const World *world, const Rx(QueryOptions) * options, Answer *answers) {
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        answers[i] =
            rx(TryCastRay)(world, options, rays[i].origin, rays[i].direction, rays[i].maxToi, rays[i].solid);
        hits += answers[i].found;
    }
    CHECK(hits > RAYS / 4 && hits < 3 * RAYS / 4);
}

static void check_same(const Answer *actual, const Answer *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Rx(RayHit) a = actual[i].hit, b = expected[i].hit;
        CHECK(actual[i].found == expected[i].found && SAME_HANDLE(a.collider, b.collider));
        CHECK(a.time_of_impact == b.time_of_impact && a.feature_id == b.feature_id);
        CHECK_SAME_BITS(Vector, a.normal, b.normal);
    }
}

static void a_batch_answers_as_single_rays_do_on_any_number_of_threads(void) {
    static Answer expected[RAYS], actual[RAYS];
    const size_t counts[] = {0, 1, 63, 129, RAYS};
    World *world = shooting_range();
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    for (size_t threads = 1; threads <= 8; threads *= 2) {
        rx(SetNumThreads)(world, threads);
        options.filter.flags ^= RX(QUERY_EXCLUDE_SENSORS);
        cast_singly(world, &options, expected);
        for (size_t i = 0; i < COUNT(counts); i++) {
            memset(actual, 0xff, sizeof actual);
            CHECK(cast_first(world, &options, counts[i], actual) == counts[i]);
            check_same(actual, expected, counts[i]);
        }
    }
    rx(FreeWorld)(world);
}

typedef struct Reader {
    const World *world;
    const Answer *expected;
    Answer actual[RAYS];
} Reader;

static void *cast_again_and_again(void *data) {
    Reader *reader = data;
    for (int round = 0; round < 10; round++) {
        memset(reader->actual, 0xff, sizeof reader->actual);
        CHECK(cast_first(reader->world, NULL, RAYS, reader->actual) == RAYS);
        check_same(reader->actual, reader->expected, RAYS);
    }
    return NULL;
}

static void several_threads_may_cast_batches_at_once(void) {
    static Answer expected[RAYS];
    static Reader readers[READERS];
    Thread threads[READERS];
    World *world = shooting_range();
    rx(SetNumThreads)(world, 3);
    cast_singly(world, NULL, expected);
    for (int i = 0; i < READERS; i++) {
        readers[i].world = world;
        readers[i].expected = expected;
        threads[i] = start_thread(cast_again_and_again, &readers[i]);
    }
    for (int i = 0; i < READERS; i++)
        join_thread(threads[i]);
    rx(FreeWorld)(world);
}

static _Thread_local int is_caller;

/* Casts a batch of its own on the way. */
static Rx(Bool) RAPIER_CALL has_even_slot(void *world, const Read *read, Collider collider) {
    (void)read;
    Answer answer;
    CHECK(is_caller && cast_first(world, NULL, 1, &answer) == 1);
    return collider.index % 2 == 0;
}

static void a_predicate_stays_on_the_calling_thread(void) {
    static Answer expected[RAYS], actual[RAYS];
    World *world = shooting_range();
    rx(SetNumThreads)(world, 4);
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = has_even_slot;
    options.userData = world;
    is_caller = 1;
    cast_singly(world, &options, expected);
    cast_first(world, &options, RAYS, actual);
    check_same(actual, expected, RAYS);
    rx(FreeWorld)(world);
}

static void a_bad_ray_or_a_short_buffer_leaves_the_answers_alone(void) {
    World *world = shooting_range();
    Answer answers[3] = {{.found = 7}};
    Rx(RayView) three = {rays, 3};
    CHECK(rx(CastRays)(world, NULL, three, NULL, 0) == 3);
    CHECK_FAILS(rx(CastRays)(world, NULL, three, answers, 2), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK_FAILS(rx(CastRays)(world, NULL, (Rx(RayView)){NULL, 3}, answers, 3), RX(NULL_POINTER), "rays");
    CHECK_FAILS(rx(CastRays)(world, NULL, three, NULL, 3), RX(NULL_POINTER), "buffer");
    rays[2].direction = ZERO;
    CHECK_FAILS(cast_first(world, NULL, 3, answers), RX(INVALID_ARGUMENT), "rays[2].direction");
    rays[1].origin.x = INFINITY;
    CHECK_FAILS(cast_first(world, NULL, 3, answers), RX(INVALID_ARGUMENT), "rays[1].origin");
    rays[0].solid = 2;
    CHECK_FAILS(cast_first(world, NULL, 3, answers), RX(INVALID_ARGUMENT), "rays[0].solid");
    rays[0].maxToi = NAN;
    CHECK_FAILS(cast_first(world, NULL, 3, answers), RX(INVALID_ARGUMENT), "rays[0].maxToi");
    CHECK(answers[0].found == 7);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_batch_answers_as_single_rays_do_on_any_number_of_threads);
    RUN(several_threads_may_cast_batches_at_once);
    RUN(a_predicate_stays_on_the_calling_thread);
    RUN(a_bad_ray_or_a_short_buffer_leaves_the_answers_alone);
}
