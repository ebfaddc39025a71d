/* The regions of a selector: their kinds, roles and anchors. */
#include "selecting.h"

enum { KINDS = 5 };

/* What the regions of `corner_region` borrow. */
static Shape *pebble;
static Plane slope;

/* A region of each kind whose closest point to the origin is (reach, reach). */
static Region corner_region(uint32_t kind, double reach) {
    Vector corner = vec(reach, reach, 0), center = vec(reach + sqrt(0.5), reach + sqrt(0.5), 0);
    slope = (Plane){vec(-1, -1, 0), (Real)(-2 * reach)};
    const Region regions[KINDS] = {
        rx(AabbRegion)(vec(reach, reach, -1), vec(3, 3, 1)),
        rx(BallRegion)(center, 1),
        rx(RayRegion)(corner, vec(1, 1, 0), 1),
        rx(ShapeRegion)(pebble, rx(TranslationPose)(center)),
        frustum(&slope, 1),
    };
    return regions[kind];
}

static void the_constructors_fill_in_their_fields_and_the_defaults(void) {
    Vector a = vec(1, 2, 3), b = vec(4, 5, 6);
    Region box = rx(AabbRegion)(a, b), ball = rx(BallRegion)(a, 7), ray = rx(RayRegion)(a, b, 8);
    Region shape = rx(ShapeRegion)(pebble, at(1, 2, 3)), planes = frustum(&slope, 1);
    const Region regions[] = {box, ball, ray, shape, planes};
    const uint32_t kinds[] = {RX(REGION_AABB), RX(REGION_BALL), RX(REGION_RAY), RX(REGION_SHAPE),
                              RX(REGION_FRUSTUM)};
    for (uint32_t i = 0; i < KINDS; i++) {
        CHECK(regions[i].kind == i && kinds[i] == i && regions[i].role == RX(ROLE_ALL));
        CHECK(regions[i].boundsOnly == 0 && regions[i].anchorRotates == 1);
        CHECK(SAME_HANDLE(regions[i].anchor, RX(INVALID_RIGID_BODY_HANDLE)));
        if (i <= RX(REGION_RAY))
            CHECK_SAME_BITS(Vector, regions[i].a, a);
    }
    CHECK_SAME_BITS(Vector, box.b, b);
    CHECK_SAME_BITS(Vector, ray.b, b);
    CHECK_SAME_BITS(Pose, shape.pose, at(1, 2, 3));
    CHECK(ball.extent == 7 && ray.extent == 8 && shape.shape == pebble);
    CHECK(planes.planes.data == &slope && planes.planes.count == 1);
}

static void a_box_may_be_flat_or_vast_and_touching_counts(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    CHECK(touching(world, rx(AabbRegion)(vec(1, -1, -1), vec(19, 1, 1))) == 0x7);
    CHECK(touching(world, rx(AabbRegion)(vec(1.01, -1, -1), vec(18.99, 1, 1))) == 0x2);
    CHECK(touching(world, rx(AabbRegion)(vec(5, 0.5, -1), vec(25, 0.5, 1))) == 0x6);
    CHECK(touching(world, rx(AabbRegion)(vec(30.5, 0, 0), vec(30.5, 0, 0))) == 0x8);
    CHECK(touching(world, rx(AabbRegion)(vec(20.5, -1e30, -1e30), vec(1e30, 1e30, 1e30))) == 0xc);
    rx(FreeWorld)(world);
}

static void a_ball_may_be_a_point_or_vast(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    CHECK(touching(world, rx(BallRegion)(vec(10, 0, 0), 9)) == 0x7);
    CHECK(touching(world, rx(BallRegion)(vec(10, 0, 0), (Real)8.99)) == 0x2);
    CHECK(touching(world, rx(BallRegion)(vec(20.9, 0, 0), 0)) == 0x4);
    CHECK(touching(world, rx(BallRegion)(vec(21.1, 0, 0), 0)) == 0);
    CHECK(touching(world, rx(BallRegion)(ZERO, (Real)1e30)) == 0xf);
    rx(FreeWorld)(world);
}

static void a_ray_counts_multiples_of_its_direction_and_meets_solid_shapes(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    CHECK(touching(world, rx(RayRegion)(vec(5, 0, 0), vec(2, 0, 0), (Real)6.99)) == 0x2);
    CHECK(touching(world, rx(RayRegion)(vec(5, 0, 0), vec(2, 0, 0), (Real)7.01)) == 0x6);
    CHECK(touching(world, rx(RayRegion)(vec(5, 0, 0), vec(2, 0, 0), INFINITY)) == 0xe);
    CHECK(touching(world, rx(RayRegion)(vec(10, 0, 0), vec(0, 1, 0), 0.25)) == 0x2);
    CHECK(touching(world, rx(RayRegion)(vec(10, 0, 0), vec(0, 1, 0), 0)) == 0x2);
    rx(FreeWorld)(world);
}

static void a_shape_lies_at_its_pose(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    Shape *plank = rx(CuboidSharedShape)(vec(0.5, 10, 0.5));
    CHECK(touching(world, rx(ShapeRegion)(plank, at(20, 0, 0))) == 0x4);
    CHECK(touching(world, rx(ShapeRegion)(plank, rx(Pose)(vec(20, 0, 0), rotation_z(RX(PI) / 2)))) == 0xe);
    rx(FreeSharedShape)(plank);
    rx(FreeWorld)(world);
}

static void a_frustum_misses_only_what_is_wholly_outside_one_plane(void) {
    Collider balls[4];
    World *world = row_of_balls(balls, 4);
    /* From x = 10.5 to 19.5, by normals that do not have unit length. */
    Plane slab[] = {{vec(-2, 0, 0), -21}, {vec(4, 0, 0), 78}};
    CHECK(touching(world, frustum(slab, 2)) == 0x6);
    slab[0].offset = -22.5;
    CHECK(touching(world, frustum(slab, 2)) == 0x4);
    CHECK(touching(world, frustum(NULL, 0)) == 0xf);
    /* The first ball reaches inside each plane, but not the corner where they meet. */
    const Plane corner[] = {{vec(1, 0, 0), -0.875}, {vec(0, 1, 0), -0.875}};
    CHECK(touching(world, frustum(corner, 2)) == 0x1);
    rx(FreeWorld)(world);
}

static void a_half_space_is_outside_only_a_plane_that_faces_it_squarely(void) {
    World *world = weightless_world();
    add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    const Plane above = {vec(0, -1, 0), -1}, astride = {vec(0, -1, 0), 1}, tilted = {vec(0.1, -1, 0), -50};
    CHECK(touching(world, frustum(&above, 1)) == 0);
    CHECK(touching(world, frustum(&astride, 1)) == 1);
    CHECK(touching(world, frustum(&tilted, 1)) == 1);
    rx(FreeWorld)(world);
}

static void bounds_only_puts_the_tight_box_in_place_of_the_shape(void) {
    Collider ball;
    World *world = row_of_balls(&ball, 1);
    CHECK_SAME_BITS(Vector, rx(Collider_ComputeAabb)(ball).maxs, vec(1, 1, 1));
    const double reaches[] = {0.70, 0.72, 0.99, 1.01};
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < COUNT(reaches); i++) {
            Region region = corner_region(kind, reaches[i]);
            CHECK(touching(world, region) == (reaches[i] < sqrt(0.5)));
            region.boundsOnly = 1;
            CHECK(touching(world, region) == (reaches[i] < 1));
        }
    }
    rx(FreeWorld)(world);
}

static void fields_of_other_kinds_are_ignored(void) {
    Collider ball;
    World *world = row_of_balls(&ball, 1);
    Shape *freed = rx(BallSharedShape)(1);
    rx(FreeSharedShape)(freed);
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        Region region = corner_region(kind, 0.5);
        if (kind > RX(REGION_RAY))
            region.a.x = NAN;
        if (kind != RX(REGION_AABB) && kind != RX(REGION_RAY))
            region.b.x = NAN;
        if (kind != RX(REGION_BALL) && kind != RX(REGION_RAY))
            region.extent = -1;
        if (kind != RX(REGION_SHAPE)) {
            region.shape = freed;
            region.pose.translation.x = NAN;
        }
        if (kind != RX(REGION_FRUSTUM))
            region.planes = (Rx(PlaneView)){NULL, 3};
        CHECK(touching(world, region) == 1);
    }
    rx(FreeWorld)(world);
}

/* It touches the balls of a row from `first` to `last`. */
static Region span(int first, int last, uint32_t role) {
    Region region = rx(AabbRegion)(vec(10 * first, -1, -1), vec(10 * last, 1, 1));
    region.role = role;
    return region;
}

static void a_match_touches_all_some_or_none_of_the_regions_as_their_roles_say(void) {
    Collider balls[8];
    World *world = row_of_balls(balls, 8);
    const Region regions[] = {span(0, 6, RX(ROLE_ALL)), span(1, 7, RX(ROLE_ALL)),  span(0, 2, RX(ROLE_ANY)),
                              span(4, 7, RX(ROLE_ANY)), span(2, 2, RX(ROLE_NONE)), span(5, 5, RX(ROLE_NONE))};
    const struct {
        size_t first, count;
        uint32_t slots;
    } runs[] = {{0, 2, 0x7e}, {2, 2, 0xf7}, {4, 2, 0xdb}, {0, 4, 0x76}, {2, 4, 0xd3}, {0, 6, 0x52}};
    for (size_t i = 0; i < COUNT(runs); i++) {
        Selector selector = within(regions + runs[i].first, runs[i].count);
        CHECK(selected(world, &selector) == runs[i].slots);
    }
    rx(FreeWorld)(world);
}

static void a_long_collider_can_touch_two_regions_that_do_not_meet(void) {
    Collider balls[3];
    World *world = row_of_balls(balls, 3);
    add_parentless(world, 10, 0, rx(CuboidColliderDesc)(vec(10, 0.5, 0.5)));
    const Region ends[] = {span(0, 0, RX(ROLE_ALL)), span(2, 2, RX(ROLE_ALL))};
    Selector selector = within(ends, 2);
    CHECK(selected(world, &selector) == 0x8);
    rx(FreeWorld)(world);
}

static void there_may_be_any_number_of_regions(void) {
    Collider balls[30];
    World *world = row_of_balls(balls, 30);
    Region regions[300];
    for (int i = 0; i < 300; i++)
        regions[i] = span(i / 20 * 2, i / 20 * 2, RX(ROLE_ANY));
    Selector selector = within(regions, 300);
    CHECK(selected(world, &selector) == 0x15555555);
    rx(FreeWorld)(world);
}

static void a_region_follows_its_anchor_and_turns_with_it_unless_told_not_to(void) {
    World *world = weightless_world();
    /* The regions reach (1.2, 1.2). The first ball is there by the world's axes, the second by turned ones.
     */
    add_parentless(world, 101.2, 1.2, rx(BallColliderDesc)(0.5));
    add_parentless(world, 98.8, 1.2, rx(BallColliderDesc)(0.5));
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    Body anchor = rx(InsertRigidBody)(world, &desc);
    for (uint32_t variant = 0; variant < 2 * KINDS; variant++) {
        Region region = corner_region(variant / 2, 1);
        region.boundsOnly = variant % 2;
        region.anchor = anchor;
        rx(RigidBody_SetPosition)(anchor, at(200, 0, 0), 1);
        CHECK(touching(world, region) == 0);
        rx(RigidBody_SetPosition)(anchor, rx(Pose)(vec(100, 0, 0), rotation_z(RX(PI) / 2)), 1);
        CHECK(touching(world, region) == 0x2);
        region.anchorRotates = 0;
        CHECK(touching(world, region) == 0x1);
    }
    rx(FreeWorld)(world);
}

static void an_all_zero_anchor_is_none(void) {
    Collider ball;
    World *world = row_of_balls(&ball, 1);
    /* The first body has the index that an all-zero handle holds. */
    CHECK(add_cube(world, 50, 0).index == 0);
    Region region = rx(BallRegion)(ZERO, 1);
    memset(&region.anchor, 0, sizeof region.anchor);
    CHECK(touching(world, region) == 0x1);
    rx(FreeWorld)(world);
}

int main(void) {
    pebble = rx(BallSharedShape)(1);
    RUN(the_constructors_fill_in_their_fields_and_the_defaults);
    RUN(a_box_may_be_flat_or_vast_and_touching_counts);
    RUN(a_ball_may_be_a_point_or_vast);
    RUN(a_ray_counts_multiples_of_its_direction_and_meets_solid_shapes);
    RUN(a_shape_lies_at_its_pose);
    RUN(a_frustum_misses_only_what_is_wholly_outside_one_plane);
    RUN(a_half_space_is_outside_only_a_plane_that_faces_it_squarely);
    RUN(bounds_only_puts_the_tight_box_in_place_of_the_shape);
    RUN(fields_of_other_kinds_are_ignored);
    RUN(a_match_touches_all_some_or_none_of_the_regions_as_their_roles_say);
    RUN(a_long_collider_can_touch_two_regions_that_do_not_meet);
    RUN(there_may_be_any_number_of_regions);
    RUN(a_region_follows_its_anchor_and_turns_with_it_unless_told_not_to);
    RUN(an_all_zero_anchor_is_none);
    rx(FreeSharedShape)(pebble);
    return 0;
}
