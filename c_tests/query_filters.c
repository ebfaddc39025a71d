/* Query options: flags, groups, exclusions and the predicate, on every kind of query. */
#include "query_scene.h"

/* A bit for each collider of `Row`, which is also its slot. */
enum { DYNAMIC = 1, BY_POSITION = 2, BY_VELOCITY = 4, FIXED = 8, LOOSE = 16, SENSOR = 32, ALL = 63 };

/* Unit balls at x = 10, 20, ... 60. The sensor is on the same body as the dynamic ball. */
typedef struct Row {
    World *world;
    Body bodies[4];
    Collider balls[6];
} Row;

static Row new_row(void) {
    Row row = {.world = rx(NewWorld)()};
    Rx(RigidBodyDesc) kinds[] = {rx(DynamicRigidBodyDesc)(), rx(KinematicPositionBasedRigidBodyDesc)(),
                                 rx(KinematicVelocityBasedRigidBodyDesc)(), rx(FixedRigidBodyDesc)()};
    for (int i = 0; i < 4; i++)
        row.balls[i] = ball_on_body(row.world, kinds[i], 10 + 10 * i, &row.bodies[i]);
    row.balls[4] = place_ball(row.world, 50, 0);
    Rx(ColliderDesc) sensor = rx(BallColliderDesc)(1);
    sensor.isSensor = 1;
    sensor.position = at(50, 0, 0);
    row.balls[5] = rx(InsertCollider)(row.bodies[0], &sensor);
    return row;
}

static unsigned bit_if(Rx(Bool) found, Collider collider) {
    return found ? 1u << collider.index : 0;
}

/* The balls that the options let through, on which every kind of query has to agree. */
static unsigned seen(const Row *row, const Rx(QueryOptions) * options) {
    const World *world = row->world;
    Vector zero = vec(0, 0, 0), x = vec(1, 0, 0);
    Collider found[6];
    Rx(Aabb) around = {vec(0, -1, -1), vec(70, 1, 1)};
    unsigned slots = slots_of(found, rx(IntersectAabbConservative)(world, options, around, found, 6));

    Rx(SharedShape) *huge = rx(BallSharedShape)(100), *small = rx(BallSharedShape)(1);
    CHECK(slots_of(found, rx(IntersectShape)(world, options, at(0, 0, 0), huge, found, 6)) == slots);
    Rx(RayHit) hits[6];
    size_t count = rx(IntersectRay)(world, options, zero, x, 100, 1, hits, 6);
    for (size_t i = 0; i < count; i++)
        found[i] = hits[i].collider;
    CHECK(slots_of(found, count) == slots);
    for (unsigned i = 0; i < 6; i++)
        CHECK(rx(IntersectPoint)(world, options, vec(10 + 10 * i, 0, 0), NULL, 0) == (slots >> i & 1));

    unsigned nearest = slots & (0u - slots);
    Rx(RayToi) toi = look_along_x(world, options);
    CHECK(bit_if(toi.found, toi.collider) == nearest);
    Rx(OptionalRayHit) ray = rx(TryCastRay)(world, options, zero, x, 100, 1);
    CHECK(bit_if(ray.found, ray.hit.collider) == nearest);
    Rx(OptionalPointProjection) point = rx(TryProjectPoint)(world, options, zero, 100, 1);
    CHECK(bit_if(point.found, point.projection.collider) == nearest);
    Rx(OptionalShapeCastHit) cast =
        rx(TryCastShape)(world, options, at(0, 0, 0), x, small, rx(DefaultShapeCastOptions)());
    CHECK(bit_if(cast.found, cast.hit.collider) == nearest);
    Rx(NonlinearRigidMotion) rolling = {at(0, 0, 0), zero, x, about_z(0.1)};
    cast = rx(TryCastShapeNonlinear)(world, options, &rolling, small, 0, 100, 1);
    CHECK(bit_if(cast.found, cast.hit.collider) == nearest);
    rx(FreeSharedShape)(huge);
    rx(FreeSharedShape)(small);
    return slots;
}

static unsigned seen_with_flags(const Row *row, uint32_t flags) {
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.flags = flags;
    return seen(row, &options);
}

static void null_default_and_zeroed_options_let_everything_through(void) {
    Row row = new_row();
    Rx(QueryOptions) defaults = rx(DefaultQueryOptions)(), zeroed = {0};
    CHECK(seen(&row, NULL) == ALL && seen(&row, &defaults) == ALL && seen(&row, &zeroed) == ALL);
    rx(FreeWorld)(row.world);
}

static void flags_leave_out_families_and_a_collider_without_a_parent_counts_as_fixed(void) {
    Row row = new_row();
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_FIXED)) == (ALL & ~(FIXED | LOOSE)));
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_KINEMATIC)) == (ALL & ~(BY_POSITION | BY_VELOCITY)));
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_DYNAMIC)) == (ALL & ~(DYNAMIC | SENSOR)));
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_SENSORS)) == (ALL & ~SENSOR));
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_SOLIDS)) == SENSOR);
    CHECK(seen_with_flags(&row, RX(QUERY_ONLY_DYNAMIC)) == (DYNAMIC | SENSOR));
    CHECK(seen_with_flags(&row, RX(QUERY_ONLY_KINEMATIC)) == (BY_POSITION | BY_VELOCITY));
    CHECK(seen_with_flags(&row, RX(QUERY_ONLY_FIXED)) == (FIXED | LOOSE));
    CHECK(seen_with_flags(&row, RX(QUERY_ONLY_DYNAMIC) | RX(QUERY_EXCLUDE_SENSORS)) == DYNAMIC);
    CHECK(seen_with_flags(&row, RX(QUERY_EXCLUDE_SOLIDS) | RX(QUERY_EXCLUDE_SENSORS)) == 0);

    rx(RigidBody_SetBodyType)(row.bodies[3], RX(DYNAMIC), 1);
    rx(Collider_SetSensor)(row.balls[0], 1);
    CHECK(seen_with_flags(&row, RX(QUERY_ONLY_DYNAMIC) | RX(QUERY_EXCLUDE_SENSORS)) == FIXED);
    rx(FreeWorld)(row.world);
}

static void groups_apply_only_when_asked_for_and_follow_the_collision_rule(void) {
    Row row = new_row();
    uint32_t both = RX(GROUPS_AND), either = RX(GROUPS_OR);
    Rx(InteractionGroups)
        groups[] = {{2, 1, both}, {2, 4, both}, {4, 1, both}, {2, 4, either}, {4, 1, either}, {4, 4, either}};
    for (size_t i = 0; i < COUNT(groups); i++)
        rx(Collider_SetCollisionGroups)(row.balls[i], groups[i]);
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.groups = (Rx(InteractionGroups)){1, 2, both};
    CHECK(seen(&row, &options) == ALL);
    options.filter.use_groups = 1;
    CHECK(seen(&row, &options) == DYNAMIC);
    options.filter.groups.test_mode = either;
    CHECK(seen(&row, &options) == (DYNAMIC | FIXED | LOOSE));
    rx(FreeWorld)(row.world);
}

static void exclusions_name_one_collider_and_one_body_and_lapse_with_them(void) {
    Row row = new_row();
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_collider = row.balls[1];
    CHECK(seen(&row, &options) == (ALL & ~BY_POSITION));
    options.filter.exclude_rigid_body = row.bodies[0];
    CHECK(seen(&row, &options) == (ALL & ~(BY_POSITION | DYNAMIC | SENSOR)));

    options.filter.exclude_rigid_body = row.bodies[1];
    rx(RemoveRigidBody)(row.bodies[1], 1);
    Body heir;
    CHECK(ball_on_body(row.world, rx(DynamicRigidBodyDesc)(), 20, &heir).index == 1 && heir.index == 1);
    CHECK(seen(&row, &options) == ALL);
    rx(FreeWorld)(row.world);
}

typedef struct Tally {
    uint64_t wanted;
    unsigned calls[6];
} Tally;

static Rx(Bool) RAPIER_CALL
    has_wanted_data(void *user_data, const Rx(ReadContext) * read, Collider collider) {
    Tally *tally = user_data;
    tally->calls[collider.index]++;
    /* Any value but 0 keeps the collider. */
    return rx(ReadCollider_UserData)(read, collider).low == tally->wanted ? 7 : 0;
}

static void the_predicate_hears_once_of_each_collider_that_passed_the_rest(void) {
    Row row = new_row();
    for (int i = 2; i < 6; i++)
        rx(Collider_SetUserData)(row.balls[i], (Rx(UserData)){42, 0});
    Tally tally = {.wanted = 42};
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = has_wanted_data;
    options.userData = &tally;
    CHECK(seen(&row, &options) == (BY_VELOCITY | FIXED | LOOSE | SENSOR));

    options.filter.flags = RX(QUERY_EXCLUDE_SENSORS);
    options.filter.exclude_rigid_body = row.bodies[2];
    options.filter.exclude_collider = row.balls[0];
    CHECK(seen(&row, &options) == (FIXED | LOOSE));
    tally = (Tally){.wanted = 42};
    CHECK(rx(IntersectRay)(row.world, &options, vec(0, 0, 0), vec(1, 0, 0), 45, 1, NULL, 0) == 1);
    unsigned expected[6] = {0, 1, 0, 1, 0, 0};
    CHECK(memcmp(tally.calls, expected, sizeof expected) == 0);
    rx(FreeWorld)(row.world);
}

static Rx(Bool) RAPIER_CALL queries_again(void *row, const Rx(ReadContext) * read, Collider collider) {
    CHECK(seen_with_flags(row, RX(QUERY_ONLY_FIXED)) == (FIXED | LOOSE));
    Vector position = rx(Collider_Translation)(collider);
    CHECK_VECTOR_NEAR(rx(ReadCollider_Translation)(read, collider), position, 0);
    return position.x > 15;
}

static void a_predicate_may_read_and_make_queries_of_its_own(void) {
    Row row = new_row();
    Rx(QueryOptions) options = {rx(DefaultQueryFilter)(), queries_again, &row};
    CHECK(seen(&row, &options) == (ALL & ~DYNAMIC));
    rx(FreeWorld)(row.world);
}

static Rx(Bool) RAPIER_CALL tries_to_write(void *context, const Rx(ReadContext) * read, Collider collider) {
    *(const Rx(ReadContext) **)context = read;
    CHECK(rx(Collider_SetTranslation)(collider, vec(0, 9, 0)) == RX(WORLD_BUSY));
    CHECK(rx(RemoveCollider)(collider, 1) == RX(WORLD_BUSY));
    CHECK(rx(Step)(collider.world, NULL, NULL) == RX(WORLD_BUSY));
    CHECK(rx(FreeWorld)(collider.world) == RX(WORLD_BUSY));
    return 1;
}

static void a_predicate_cannot_write_or_keep_its_context(void) {
    Row row = new_row();
    const Rx(ReadContext) *kept = NULL;
    Rx(QueryOptions) options = {rx(DefaultQueryFilter)(), tries_to_write, (void *)&kept};
    CHECK(look_along_x(row.world, &options).found && rx(LastStatus)() == RX(OK));
    CHECK(seen(&row, NULL) == ALL);
    CHECK_FAILS(rx(ReadCollider_UserData)(kept, row.balls[0]), RX(INVALID_HANDLE), "context");
    CHECK(rx(RemoveCollider)(row.balls[0], 1) == RX(OK));
    rx(FreeWorld)(row.world);
}

static Rx(Bool) RAPIER_CALL
    frees_the_shape(void *user_data, const Rx(ReadContext) * read, Collider collider) {
    Rx(SharedShape) **shape = user_data;
    (void)read;
    (void)collider;
    CHECK(rx(FreeSharedShape)(*shape) == RX(OK));
    *shape = NULL;
    return 1;
}

static void a_query_outlives_a_shape_that_its_predicate_frees(void) {
    Row row = new_row();
    Rx(SharedShape) *bar = rx(CapsuleSharedShape)(vec(0, 0, 0), vec(70, 0, 0), 1);
    Rx(QueryOptions) options = {rx(DefaultQueryFilter)(), frees_the_shape, (void *)&bar};
    CHECK(rx(IntersectShape)(row.world, &options, at(0, 0, 0), bar, NULL, 0) == 6 && !bar);
    rx(FreeWorld)(row.world);
}

static void bad_options_are_refused_by_name(void) {
    Row row = new_row(), other = new_row();
    Rx(QueryOptions) good = rx(DefaultQueryOptions)(), bad[] = {good, good, good, good, good};
    bad[0].filter.flags = 32;
    bad[1].filter.use_groups = 2;
    bad[2].filter.use_groups = 1;
    bad[2].filter.groups.test_mode = 9;
    bad[3].filter.exclude_collider = other.balls[0];
    bad[4].filter.exclude_rigid_body = other.bodies[0];
    CHECK_FAILS(look_along_x(row.world, &bad[0]), RX(INVALID_ARGUMENT), "query_options.filter.flags");
    CHECK_FAILS(look_along_x(row.world, &bad[1]), RX(INVALID_ARGUMENT), "use_groups");
    CHECK_FAILS(look_along_x(row.world, &bad[2]), RX(INVALID_ARGUMENT), "groups.test_mode");
    CHECK_FAILS(look_along_x(row.world, &bad[3]), RX(INVALID_HANDLE), "exclude_collider");
    CHECK_FAILS(look_along_x(row.world, &bad[4]), RX(INVALID_HANDLE), "exclude_rigid_body");
    rx(FreeWorld)(row.world);
    rx(FreeWorld)(other.world);
}

int main(void) {
    RUN(null_default_and_zeroed_options_let_everything_through);
    RUN(flags_leave_out_families_and_a_collider_without_a_parent_counts_as_fixed);
    RUN(groups_apply_only_when_asked_for_and_follow_the_collision_rule);
    RUN(exclusions_name_one_collider_and_one_body_and_lapse_with_them);
    RUN(the_predicate_hears_once_of_each_collider_that_passed_the_rest);
    RUN(a_predicate_may_read_and_make_queries_of_its_own);
    RUN(a_predicate_cannot_write_or_keep_its_context);
    RUN(a_query_outlives_a_shape_that_its_predicate_frees);
    RUN(bad_options_are_refused_by_name);
    return 0;
}
