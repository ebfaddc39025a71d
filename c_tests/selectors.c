/* A selector's tags, ranges and options, and the questions that it answers. */
#include "selecting.h"

static const uint64_t TOP = (uint64_t)1 << 63;

static Collider attach_ball(Body body, double x) {
    ColliderDesc desc = rx(BallColliderDesc)(1);
    desc.position = at(x, 0, 0);
    return rx(InsertCollider)(body, &desc);
}

static uint32_t tagged(const World *world, uint64_t all, uint64_t any, uint64_t none) {
    Selector selector = rx(DefaultSelector)();
    selector.allTags = all;
    selector.anyTags = any;
    selector.noTags = none;
    return selected(world, &selector);
}

static uint32_t ranging(const World *world, uint32_t field, double min, double max) {
    Range range = {field, min, max};
    Selector selector = rx(DefaultSelector)();
    selector.ranges = (Rx(RangeView)){&range, 1};
    return selected(world, &selector);
}

static Rx(UserData) low(uint64_t value) {
    return (Rx(UserData)){value, 99};
}

static void the_default_selector_and_null_match_every_enabled_collider(void) {
    World *world = weightless_world();
    Selector selector = rx(DefaultSelector)();
    CHECK(selected(world, &selector) == 0);
    add_ball(world, 1e6, 0);
    rx(Collider_SetSensor)(add_ball(world, 0, 0), 1);
    add_cube(world, 5, 0);
    rx(Collider_SetEnabled)(add_ball(world, 0, 0), 0);
    rx(RigidBody_SetEnabled)(add_cube(world, 9, 0), 0);
    CHECK(selected(world, &selector) == 0x7 && selected(world, NULL) == 0x7);
    selector.includeDisabled = 1;
    CHECK(selected(world, &selector) == 0x1f);
    rx(FreeWorld)(world);
}

static void a_disabled_collider_is_found_where_it_is_now(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetEnabled)(body, 0);
    run(world, 1);
    rx(RigidBody_SetTranslation)(body, vec(20, 0, 0), 1);
    rx(RigidBody_SetTags)(body, 1);
    Region region = rx(BallRegion)(vec(20, 0, 0), 1);
    Selector selector = within(&region, 1);
    selector.allTags = 1;
    CHECK(selected(world, &selector) == 0);
    selector.includeDisabled = 1;
    CHECK(selected(world, &selector) == 1);
    rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL read_tags(void *data, const Read *read, Collider collider) {
    uint64_t *tags = data;
    tags[0] = rx(ReadCollider_Tags)(read, collider);
    tags[1] = rx(ReadRigidBody_Tags)(read, rx(Collider_Parent)(collider));
    return 1;
}

static void tags_start_at_zero_and_read_back_as_they_were_set(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Collider cube = collider_of(body);
    CHECK(rx(Collider_Tags)(cube) == 0 && rx(RigidBody_Tags)(body) == 0);
    rx(Collider_SetTags)(cube, TOP | 1);
    rx(RigidBody_SetTags)(body, TOP >> 1 | 2);
    CHECK(rx(Collider_Tags)(cube) == (TOP | 1) && rx(RigidBody_Tags)(body) == (TOP >> 1 | 2));
    uint64_t read[2] = {0, 0};
    rx(SelectEach)(world, NULL, read_tags, read);
    CHECK(read[0] == (TOP | 1) && read[1] == (TOP >> 1 | 2));

    rx(RemoveRigidBody)(body, 1);
    body = add_cube(world, 0, 0);
    CHECK(rx(Collider_Tags)(collider_of(body)) == 0 && rx(RigidBody_Tags)(body) == 0);
    rx(FreeWorld)(world);
}

static void a_collider_has_its_parents_tags_for_as_long_as_it_has_the_parent(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(Collider_SetTags)(collider_of(body), 1);
    rx(RigidBody_SetTags)(body, 2);
    attach_ball(body, 5);
    CHECK(tagged(world, 3, 0, 0) == 0x1 && tagged(world, 2, 0, 0) == 0x3 && tagged(world, 0, 0, 2) == 0);
    rx(RigidBody_SetTags)(body, 4);
    CHECK(tagged(world, 2, 0, 0) == 0 && tagged(world, 5, 0, 0) == 0x1);
    rx(RemoveRigidBody)(body, 0);
    CHECK(tagged(world, 4, 0, 0) == 0 && tagged(world, 1, 0, 0) == 0x1);
    rx(FreeWorld)(world);
}

static void each_of_the_64_tags_can_be_demanded_offered_or_forbidden(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    for (int bit = 0; bit < 64; bit++) {
        uint64_t a = (uint64_t)1 << bit, b = (uint64_t)1 << (bit + 32) % 64;
        for (int i = 0; i < 4; i++)
            rx(Collider_SetTags)(balls[i], (i & 1 ? a : 0) | (i & 2 ? b : 0));
        CHECK(tagged(world, a, 0, 0) == 0xa && tagged(world, a | b, 0, 0) == 0x8);
        CHECK(tagged(world, 0, a | b, 0) == 0xe && tagged(world, 0, 0, 0) == 0xf);
        CHECK(tagged(world, 0, 0, a | b) == 0x1 && tagged(world, 0, a | b, b) == 0x2);
        CHECK(tagged(world, a, 0, a) == 0);
    }
    rx(FreeWorld)(world);
}

static void a_range_includes_its_ends_and_user_data_is_exact_below_2_to_the_53(void) {
    const uint64_t large = ((uint64_t)1 << 53) - 1, values[] = {0, 7, large - 1, large};
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    for (int i = 0; i < 4; i++)
        rx(Collider_SetUserData)(balls[i], low(values[i]));
    const uint32_t field = RX(FIELD_USER_DATA);
    CHECK(ranging(world, field, 0, 7) == 0x3 && ranging(world, field, 0.5, 6.5) == 0);
    CHECK(ranging(world, field, (double)(large - 1), (double)(large - 1)) == 0x4);
    CHECK(ranging(world, field, (double)large, INFINITY) == 0x8);
    CHECK(ranging(world, field, -INFINITY, 6) == 0x1 && ranging(world, field, -INFINITY, INFINITY) == 0xf);
    CHECK(ranging(world, field, INFINITY, INFINITY) == 0);
    rx(FreeWorld)(world);
}

static void the_other_fields_are_the_parents_and_zero_without_one(void) {
    World *world = weightless_world();
    rx(Collider_SetUserData)(add_ball(world, 0, 0), low(7));
    Body runner = add_cube(world, 10, 0), sleeper = add_cube(world, 20, 0);
    Body lift = add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), vec(30, 0, 0), unit_cube());
    Body wall = add_body(world, rx(FixedRigidBodyDesc)(), vec(40, 0, 0), unit_cube());
    rx(RigidBody_SetUserData)(runner, low(7));
    rx(RigidBody_SetLinvel)(runner, vec(3, -4, 0), 1);
    rx(RigidBody_SetAngvel)(runner, about_z(9), 1);
    CHECK(ranging(world, RX(FIELD_SLEEPING), 1, 1) == 0);
    rx(RigidBody_Sleep)(sleeper);
    rx(RigidBody_Sleep)(lift);
    rx(RigidBody_Sleep)(wall);
    CHECK(ranging(world, RX(FIELD_BODY_USER_DATA), 7, 7) == 0x2);
    CHECK(ranging(world, RX(FIELD_BODY_USER_DATA), 0, 0) == 0x1d);
    CHECK(ranging(world, RX(FIELD_SPEED), 5, 5) == 0x2 && ranging(world, RX(FIELD_SPEED), 0, 0) == 0x1d);
    CHECK(ranging(world, RX(FIELD_SLEEPING), 1, 1) == 0xc &&
          ranging(world, RX(FIELD_SLEEPING), 0, 0) == 0x13);
    rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL all_but_the_first(void *asked, const Read *read, Collider collider) {
    (void)read;
    *(uint32_t *)asked |= 1u << collider.index;
    return collider.index != 0;
}

static void every_part_must_hold_and_the_predicate_comes_last(void) {
    /* Each ball but the last fails just one part. */
    Collider balls[12];
    World *world = row_of_balls(balls, 12);
    for (int i = 0; i < 12; i++) {
        rx(Collider_SetTags)(balls[i], i == 1 ? 2 : i == 2 ? 1 : i == 3 ? 7 : 3);
        rx(Collider_SetUserData)(balls[i], low(i == 4 ? 1 : i == 5 ? 9 : 5));
    }
    rx(Collider_SetEnabled)(balls[6], 0);
    rx(Collider_SetSensor)(balls[7], 1);
    rx(Collider_SetCollisionGroups)(balls[8], groups(2, 1, RX(GROUPS_AND)));
    /* Only its box reaches the region. */
    rx(Collider_SetTranslation)(balls[9], vec(-0.9, 1.9, 0));
    Region region = rx(AabbRegion)(vec(0, -1, -1), vec(200, 1, 1));
    const Range ranges[] = {{RX(FIELD_USER_DATA), 5, 9}, {RX(FIELD_USER_DATA), 1, 5}};
    uint32_t asked = 0;
    Selector selector = within(&region, 1);
    selector.allTags = 1;
    selector.anyTags = 2 | 8;
    selector.noTags = 4;
    selector.ranges = (Rx(RangeView)){ranges, 2};
    selector.options.filter.flags = RX(QUERY_EXCLUDE_SENSORS);
    selector.options.filter.use_groups = 1;
    selector.options.filter.groups = groups(1, 1, RX(GROUPS_AND));
    selector.options.filter.exclude_collider = balls[10];
    selector.options.predicate = all_but_the_first;
    selector.options.userData = &asked;
    CHECK(selected(world, &selector) == 0x800 && asked == 0x801);
    rx(FreeWorld)(world);
}

static void every_edit_shows_without_a_step(void) {
    World *world = weightless_world();
    Region region = rx(BallRegion)(vec(50, 0, 0), 1);
    Body body = add_cube(world, 50, 0);
    Collider cube = collider_of(body);
    CHECK(touching(world, region) == 1);
    run_until_asleep(body, NULL, NULL);
    rx(RigidBody_SetTranslation)(body, vec(40, 0, 0), 0);
    CHECK(touching(world, region) == 0);
    rx(Collider_SetPositionWrtParent)(cube, at(10, 0, 0));
    CHECK(touching(world, region) == 1);
    rx(Collider_SetPositionWrtParent)(cube, at(0, 0, 0));
    CHECK(touching(world, region) == 0);
    Shape *large = rx(BallSharedShape)(10);
    rx(Collider_SetShape)(cube, large);
    rx(FreeSharedShape)(large);
    CHECK(touching(world, region) == 1);
    rx(RemoveCollider)(cube, 0);
    CHECK(touching(world, region) == 0);
    rx(FreeWorld)(world);
}

static void the_lists_are_standard_output_buffers_and_name_each_body_once(void) {
    World *world = weightless_world();
    add_ball(world, 0, 0);
    Body first = add_cube(world, 10, 0), second = add_cube(world, 20, 0);
    attach_ball(first, 20);
    attach_ball(second, 20);
    rx(RigidBody_SetTags)(add_cube(world, 50, 0), 1);
    Selector selector = rx(DefaultSelector)();
    selector.noTags = 1;

    Collider colliders[6] = {{0}};
    CHECK_FAILS(CHECK(rx(Select)(world, &selector, colliders, 4) == 5), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK(!colliders[0].world);
    CHECK(rx(Select)(world, &selector, colliders, 6) == 5 && colliders[4].world && !colliders[5].world);

    Body bodies[3] = {{0}};
    CHECK(rx(SelectRigidBodies)(world, &selector, NULL, 0) == 2);
    CHECK_FAILS(CHECK(rx(SelectRigidBodies)(world, &selector, bodies, 1) == 2), RX(BUFFER_TOO_SMALL),
                "capacity");
    CHECK(!bodies[0].world);
    CHECK(rx(SelectRigidBodies)(world, &selector, bodies, 3) == 2 && !bodies[2].world);
    int swapped = bodies[0].index == second.index;
    CHECK(SAME_HANDLE(bodies[swapped], first) && SAME_HANDLE(bodies[!swapped], second));
    rx(FreeWorld)(world);
}

static void the_same_calls_give_the_same_order(void) {
    enum { CUBES = 200 };
    Collider lists[2][CUBES];
    for (size_t copy = 0; copy < 2; copy++) {
        World *world = rx(NewWorld)();
        rx(SetNumThreads)(world, 1 + 2 * copy);
        for (int i = 0; i < CUBES; i++)
            rx(RigidBody_SetLinvel)(add_cube(world, i * 37 % 101, i * 11 % 53), vec(i % 9, 0, 0), 1);
        run(world, 10);
        CHECK(rx(Select)(world, NULL, lists[copy], CUBES) == CUBES);
        rx(FreeWorld)(world);
    }
    for (int i = 0; i < CUBES; i++)
        CHECK(lists[0][i].index == lists[1][i].index);
}

static void nearest_goes_by_the_solid_shape_and_gives_up_to_k_within_the_limit(void) {
    Collider balls[3];
    World *world = row_of_balls(balls, 3);
    /* Its centre is the farthest, and its side is the second nearest. */
    Collider wall = add_parentless(world, 10.5, 52, rx(CuboidColliderDesc)(vec(1, 50, 1)));
    const Collider order[] = {balls[1], wall, balls[2], balls[0]};
    const Vector point = vec(10.5, 0, 0), closest[] = {point, vec(10.5, 2, 0), vec(19, 0, 0), vec(1, 0, 0)};
    const double distances[] = {0, 2, 8.5, 9.5};
    for (size_t k = 0; k <= 5; k++) {
        Nearest nearest[6];
        memset(nearest, 0, sizeof nearest);
        size_t count = rx(SelectNearest)(world, NULL, point, INFINITY, nearest, k);
        CHECK(count == (k < 4 ? k : 4) && !nearest[count].collider.world);
        for (size_t i = 0; i < count; i++) {
            CHECK(SAME_HANDLE(nearest[i].collider, order[i]));
            CHECK_VECTOR_NEAR(nearest[i].point, closest[i], 1e-5);
            CHECK_NEAR(nearest[i].distance, distances[i], 1e-5);
        }
    }
    Nearest nearest[4];
    CHECK(rx(SelectNearest)(world, NULL, point, 9, nearest, 4) == 3);
    CHECK(rx(SelectNearest)(world, NULL, point, 2, nearest, 4) == 2);
    CHECK(rx(SelectNearest)(world, NULL, point, 0, nearest, 4) == 1);
    CHECK(rx(SelectNearest)(world, NULL, point, INFINITY, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void equally_near_colliders_go_by_slot(void) {
    World *world = weightless_world();
    const Vector places[] = {vec(5, 0, 0), vec(0, 5, 0), vec(-5, 0, 0), vec(0, -5, 0)};
    for (int i = 0; i < 60; i++)
        add_body(world, i % 3 ? rx(FixedRigidBodyDesc)() : rx(DynamicRigidBodyDesc)(), places[i % 4],
                 unit_cube());
    Nearest nearest[10];
    CHECK(rx(SelectNearest)(world, NULL, ZERO, INFINITY, nearest, 10) == 10);
    for (uint32_t i = 0; i < 10; i++)
        CHECK(nearest[i].collider.index == i && nearest[i].distance == 4.5);
    CHECK(rx(SelectNearest)(world, NULL, places[1], INFINITY, nearest, 10) == 10);
    for (uint32_t i = 0; i < 10; i++)
        CHECK(nearest[i].collider.index == 1 + 4 * i && nearest[i].distance == 0);
    rx(FreeWorld)(world);
}

static void the_casts_are_the_plain_ones_among_the_matches(void) {
    Collider balls[3];
    World *world = row_of_balls(balls, 3);
    rx(Collider_SetTags)(balls[0], 1);
    Selector selector = rx(DefaultSelector)();
    selector.noTags = 1;
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_collider = balls[0];
    Vector along = vec(2, 0, 0);

    Rx(OptionalRayHit) ray = rx(SelectByRay)(world, &selector, ZERO, along, INFINITY, 1);
    CHECK(ray.found && SAME_HANDLE(ray.hit.collider, balls[1]));
    CHECK_NEAR(ray.hit.time_of_impact, 4.5, 1e-5);
    CHECK_SAME_BITS(Vector, ray.hit.normal, rx(CastRay)(world, &options, ZERO, along, 9, 1).normal);
    CHECK(!rx(SelectByRay)(world, &selector, ZERO, along, 4, 1).found);
    CHECK(rx(SelectByRay)(world, NULL, ZERO, along, 9, 1).hit.time_of_impact == 0);
    CHECK_NEAR(rx(SelectByRay)(world, NULL, ZERO, along, 9, 0).hit.time_of_impact, 0.5, 1e-5);

    Shape *ball = rx(BallSharedShape)(1);
    Rx(ShapeCastOptions) how = rx(DefaultShapeCastOptions)();
    how.target_distance = 1;
    Rx(OptionalShapeCastHit) cast = rx(SelectByShapeCast)(world, &selector, at(-5, 0, 0), along, ball, how);
    Rx(ShapeCastHit) plain = rx(TryCastShape)(world, &options, at(-5, 0, 0), along, ball, how).hit;
    CHECK(cast.found && SAME_HANDLE(cast.hit.collider, balls[1]) && cast.hit.status == plain.status);
    CHECK_NEAR(cast.hit.time_of_impact, 6, 1e-3);
    CHECK_SAME_BITS(Vector, cast.hit.witness1, plain.witness1);
    CHECK_SAME_BITS(Vector, cast.hit.normal2, plain.normal2);
    how.max_time_of_impact = 5;
    CHECK(!rx(SelectByShapeCast)(world, &selector, at(-5, 0, 0), along, ball, how).found);
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(the_default_selector_and_null_match_every_enabled_collider);
    RUN(a_disabled_collider_is_found_where_it_is_now);
    RUN(tags_start_at_zero_and_read_back_as_they_were_set);
    RUN(a_collider_has_its_parents_tags_for_as_long_as_it_has_the_parent);
    RUN(each_of_the_64_tags_can_be_demanded_offered_or_forbidden);
    RUN(a_range_includes_its_ends_and_user_data_is_exact_below_2_to_the_53);
    RUN(the_other_fields_are_the_parents_and_zero_without_one);
    RUN(every_part_must_hold_and_the_predicate_comes_last);
    RUN(every_edit_shows_without_a_step);
    RUN(the_lists_are_standard_output_buffers_and_name_each_body_once);
    RUN(the_same_calls_give_the_same_order);
    RUN(nearest_goes_by_the_solid_shape_and_gives_up_to_k_within_the_limit);
    RUN(equally_near_colliders_go_by_slot);
    RUN(the_casts_are_the_plain_ones_among_the_matches);
    return 0;
}
