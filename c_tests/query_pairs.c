/* Every kind of shape in every query, against every other kind. */
#include "grounds.h"
#include "query_scene.h"

typedef Rx(ShapeOverlap) Overlap;

enum { CONVEX = 1, SOLID = 2, POINTED = 4, ENDLESS = 8, MAX_KINDS = 20 };

/* Its highest place is on the Y axis, at `size`. If it is SOLID, it holds the axis from there down to 0. */
typedef struct Kind {
    const char *name;
    Shape *shape;
    int traits;
} Kind;

static size_t make_kinds(Kind *out, double size) {
    Kind *next = out;
    Real whole = (Real)size, border = whole / 4;
    Vector half = vec(size, size, size), top = vec(0, size, 0), corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec(i & 1 ? size : -size, i & 2 ? size : -size, i & 4 ? size : -size);
    Rx(VectorView) box = {corners, DIM == 3 ? 8 : 4};
    *next++ = (Kind){"ball", rx(BallSharedShape)(whole), CONVEX | SOLID};
    *next++ = (Kind){"cuboid", rx(CuboidSharedShape)(half), CONVEX | SOLID};
    *next++ = (Kind){"round cuboid", rx(RoundCuboidSharedShape)(rx(VectorScale)(half, 0.75), border),
                     CONVEX | SOLID};
    *next++ = (Kind){"capsule", rx(CapsuleSharedShape)(ZERO, vec(0, size / 2, 0), whole / 2), CONVEX | SOLID};
    *next++ = (Kind){"hull", rx(ConvexHullSharedShape)(box), CONVEX | SOLID};
    *next++ =
        (Kind){"segment", rx(SegmentSharedShape)(vec(size / 2, -size, size / 3), top), CONVEX | POINTED};
    *next++ = (Kind){"triangle", rx(TriangleSharedShape)(corners[0], corners[1], top), CONVEX | POINTED};
    *next++ = (Kind){"half-space", rx(HalfspaceSharedShape)(top), CONVEX | SOLID | ENDLESS};

    Rx(CompoundShapeDesc)
        children[] = {{at(0, -size, 0), rx(BallColliderDesc)(border).shape},
                      {at(0, size / 4, 0), rx(CuboidColliderDesc)(rx(VectorScale)(half, 0.75)).shape}};
    *next++ = (Kind){"compound", rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, 2}), SOLID};
    for (int i = 0; i < 8; i++)
        corners[i] = rx(VectorScale)(corners[i], 0.5);
    *next++ = (Kind){"voxels", rx(VoxelsSharedShapeFromPoints)(half, box), SOLID};
    for (int i = 0; i < 8; i++)
        corners[i] = rx(VectorScale)(corners[i], 2);

    /* A plateau two cells wide. */
    Real heights[25] = {0};
    size_t columns = DIM == 3 ? 5 : 1;
    for (size_t i = 0; i < 5 * columns; i++)
        heights[i] = i % 5 % 4 != 0 && (DIM == 2 || i / 5 % 4 != 0);
    *next++ = (Kind){"height field",
                     rx(HeightfieldSharedShape)((Rx(RealView)){heights, 5 * columns}, 5, columns,
                                                vec(3 * size, size, 3 * size)),
                     0};
    Rx(Triangle) faces[] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                            {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    *next++ = (Kind){"mesh", rx(TrimeshSharedShape)(box, (Rx(TriangleView)){faces, DIM == 3 ? 12 : 2}), 0};
    Vector roof[] = {corners[0], top, corners[DIM == 3 ? 5 : 1]};
    *next++ = (Kind){"polyline", rx(PolylineSharedShape)((Rx(VectorView)){roof, 3}, (Rx(EdgeView)){NULL, 0}),
                     POINTED};
#if DIM == 3
    *next++ = (Kind){"cylinder", r3CylinderSharedShape(whole, whole), CONVEX | SOLID};
    *next++ = (Kind){"cone", r3ConeSharedShape(whole, whole), CONVEX | SOLID | POINTED};
    *next++ =
        (Kind){"round cylinder", r3RoundCylinderSharedShape(whole - border, whole, border), CONVEX | SOLID};
    *next++ = (Kind){"round cone", r3RoundConeSharedShape(whole - border, whole, border), CONVEX | SOLID};
#endif
    return (size_t)(next - out);
}

/* The pose that puts the highest place of a kind, of any size, at `size` on the Y axis. */
static Pose upright(Kind kind, double size) {
    return at(0, kind.traits & ENDLESS ? size : 0, 0);
}

/* Upside down, with its lowest place `gap` above the highest of an upright kind. */
static Pose hanging(Kind kind, double size, double gap) {
    Pose pose = at(0, size + gap + (kind.traits & ENDLESS ? 0 : size), 0);
    pose.rotation = rotation_z(RX(PI));
    return pose;
}

static void (*pair_test)(World *world, Kind fixed, Kind moving, double size);

static void test_each_pair(void) {
    for (int power = -1; power <= 1; power++) {
        double size = pow(100, power);
        Kind kinds[MAX_KINDS];
        size_t count = make_kinds(kinds, size);
        for (size_t i = 0; i < count; i++) {
            World *world = rx(NewWorld)();
            rx(SetLengthUnit)(world, (Real)size);
            place(world, collider_for(kinds[i].shape), upright(kinds[i], size));
            for (size_t j = 0; j < count; j++)
                pair_test(world, kinds[i], kinds[j], size);
            rx(FreeWorld)(world);
        }
        while (count-- > 0)
            rx(FreeSharedShape)(kinds[count].shape);
    }
}

#define RUN_PAIRS(test) (pair_test = test, run_test(#test, test_each_pair))

#define CHECK_PAIR(actual, expected, tolerance)                                                              \
    (fabs((double)(actual) - (expected)) <= (tolerance)                                                      \
         ? (void)0                                                                                           \
         : FAIL("%s on %s of size %g: %s is %.9g, not %.9g", moving.name, fixed.name, size, #actual,         \
                (double)(actual), (double)(expected)))

static void a_cast_of_any_shape_stops_at_any_other(World *world, Kind fixed, Kind moving, double size) {
    /* Two half-spaces always meet unless they are exactly opposed, and two points need exact aim. */
    int shared = fixed.traits & moving.traits;
    if (shared & ENDLESS)
        return;
    Pose start = hanging(moving, size, size);
    Vector down = vec(0, -size, 0);
    Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
    options.target_distance = (Real)(size / 4);
    Rx(ShapeCastHit) near = rx(CastShape)(world, NULL, start, down, moving.shape, options);
    CHECK_PAIR(near.time_of_impact, 0.75, 1e-3);
    CHECK_PAIR(near.normal1.y, 1, 1e-3);
    if (shared & POINTED)
        return;
    options.target_distance = 0;
    CHECK_PAIR(rx(CastShape)(world, NULL, start, down, moving.shape, options).time_of_impact, 1, 1e-3);
    Rx(NonlinearRigidMotion) motion = {start, ZERO, down, about_z(0)};
#if DIM == 3
    motion.angvel.y = moving.traits & ENDLESS ? 0 : 1;
#endif
    Rx(OptionalShapeCastHit) turning = rx(TryCastShapeNonlinear)(world, NULL, &motion, moving.shape, 0, 2, 1);
    CHECK_PAIR(turning.found, 1, 0);
    CHECK_PAIR(turning.hit.time_of_impact, 1, 5e-3);
}

static void any_two_shapes_overlap_by_the_depth_that_they_are_pushed_in(World *world, Kind fixed, Kind moving,
                                                                        double size) {
    int shared = fixed.traits & moving.traits;
    Overlap overlap;
    if (!(shared & ENDLESS)) {
        Pose apart = hanging(moving, size, size / 100);
        CHECK_PAIR(rx(IntersectShape)(world, NULL, apart, moving.shape, NULL, 0), 0, 0);
        CHECK_PAIR(rx(OverlapShape)(world, NULL, apart, moving.shape, NULL, 0), 0, 0);
    }
    for (double depth = 0.005; depth < 0.1 && !(shared & POINTED); depth *= 3) {
        Pose pose = hanging(moving, size, -depth * size);
        CHECK_PAIR(rx(IntersectShape)(world, NULL, pose, moving.shape, NULL, 0), 1, 0);
        CHECK_PAIR(rx(OverlapShape)(world, NULL, pose, moving.shape, &overlap, 1), 1, 0);
        CHECK_PAIR(rx(VectorLength)(overlap.normal), 1, 1e-4);
        if (shared & ENDLESS) {
            CHECK(overlap.depth >= 0.99 * depth * size);
        } else if (!((fixed.traits | moving.traits) & (CONVEX | SOLID))) {
            /* Two surfaces have no inside, so only their elements' depths are known. */
            CHECK_PAIR(overlap.depth / size, 0.5 * depth, 0.51 * depth);
        } else if ((fixed.traits | moving.traits) & POINTED) {
            /* A point may get out of a round shape sooner at a slant. */
            CHECK_PAIR(overlap.depth / size, 0.75 * depth, 0.26 * depth);
        } else {
            CHECK_PAIR(overlap.depth / size, depth, 2e-4);
            CHECK_PAIR(overlap.normal.y, 1, 1e-3);
            CHECK_PAIR(overlap.point.y / size, 1, 1e-3);
        }
    }
}

/* From -1 to 1. */
static double draw(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) / 8388608.0 - 1;
}

static Pose any_pose(double size) {
    double x = draw(), y = draw(), z = draw();
    Pose pose = at(x * size, (y + 1) * size, z * size);
#if DIM == 3
    pose.rotation = r3RotationFromAxisAngle(vec(z, x, y), (Real)(3 * draw()));
#else
    pose.rotation = rotation_z(3 * draw());
#endif
    return pose;
}

static size_t touches_after(World *world, Shape *shape, Pose pose, Vector direction, double distance) {
    pose.translation = rx(VectorAdd)(pose.translation, rx(VectorScale)(direction, (Real)distance));
    return rx(IntersectShape)(world, NULL, pose, shape, NULL, 0);
}

static void moving_by_the_depth_along_the_normal_just_frees_a_convex_shape(World *world, Kind fixed,
                                                                           Kind moving, double size) {
    for (int trial = 0; trial < 6; trial++) {
        Pose pose = any_pose(size);
        Overlap overlap;
        size_t count = rx(OverlapShape)(world, NULL, pose, moving.shape, &overlap, 1);
        CHECK_PAIR(count, touches_after(world, moving.shape, pose, ZERO, 0), 0);
        if (count == 0)
            continue;
        CHECK(overlap.depth >= 0 && isfinite(overlap.depth));
        CHECK_PAIR(rx(VectorLength)(overlap.normal), 1, 1e-4);
        if ((fixed.traits & moving.traits & (CONVEX | ENDLESS)) != CONVEX)
            continue;
        CHECK_PAIR(touches_after(world, moving.shape, pose, overlap.normal, overlap.depth + size / 100), 0,
                   0);
        /* Flat shapes may pass each other on the way. */
        if ((fixed.traits | moving.traits) & SOLID && overlap.depth > size / 50)
            CHECK_PAIR(touches_after(world, moving.shape, pose, overlap.normal, overlap.depth - size / 50), 1,
                       0);
    }
}

/* The test's handler ends the program if a call fails. */
static void extreme_arguments_get_an_answer(World *world, Kind fixed, Kind moving, double size) {
    const double extremes[] = {1e-44, 1e-25, 1e19, 3e38};
    for (size_t i = 0; i < COUNT(extremes) && size == 1; i++) {
        Vector far = vec(extremes[i], extremes[i], -extremes[i]), back = rx(VectorScale)(far, -1);
        Pose poses[] = {rx(TranslationPose)(far), hanging(moving, size, size)};
        for (size_t j = 0; j < COUNT(poses); j++) {
            Overlap overlap = {.depth = 0};
            rx(OverlapShape)(world, NULL, poses[j], moving.shape, &overlap, 1);
            Rx(OptionalShapeCastHit) cast =
                rx(TryCastShape)(world, NULL, poses[j], back, moving.shape, rx(DefaultShapeCastOptions)());
            Rx(OptionalRayHit) ray = rx(TryCastRay)(world, NULL, poses[j].translation, back, INFINITY, 0);
            CHECK_PAIR(overlap.depth >= 0 && cast.hit.time_of_impact >= 0 && ray.hit.time_of_impact >= 0, 1,
                       0);
        }
        CHECK_PAIR(isnan(rx(TryProjectPoint)(world, NULL, far, INFINITY, 0).projection.point.x), 0, 0);
    }
}

static void rays_and_points_find_every_shape_from_outside_and_inside(void) {
    for (double size = 0.01; size < 200; size *= 10) {
        Kind kinds[MAX_KINDS];
        for (size_t count = make_kinds(kinds, size); count-- > 0;) {
            Kind fixed = kinds[count], moving = {"a ray or point", NULL, 0};
            World *world = rx(NewWorld)();
            place(world, collider_for(fixed.shape), upright(fixed, size));
            Vector above = vec(0, 3 * size, 0), inside = vec(0, 0.75 * size, 0);
            CHECK_PAIR(rx(ProjectPoint)(world, NULL, above, INFINITY, 1).point.y / size, 1, 1e-4);
            CHECK_PAIR(rx(IntersectPoint)(world, NULL, above, NULL, 0), 0, 0);
            for (double speed = 0.002; speed < 3000; speed *= 10) {
                Vector up = vec(0, speed * size, 0), down = vec(0, -speed * size, 0);
                if (!(fixed.traits & POINTED))
                    CHECK_PAIR(rx(CastRayToi)(world, NULL, above, down, INFINITY, 1).toi * speed, 2, 1e-4);
                if ((fixed.traits & (SOLID | POINTED)) == SOLID) {
                    CHECK_PAIR(rx(CastRay)(world, NULL, inside, up, INFINITY, 1).time_of_impact, 0, 0);
                    CHECK_PAIR(rx(CastRayToi)(world, NULL, inside, up, INFINITY, 0).toi * speed, 0.25, 1e-4);
                }
            }
            if (fixed.traits & SOLID)
                CHECK_PAIR(rx(IntersectPoint)(world, NULL, inside, NULL, 0), 1, 0);
            rx(FreeWorld)(world);
            rx(FreeSharedShape)(fixed.shape);
        }
    }
}

#if DIM == 3
static void a_hollow_ray_leaves_a_curved_side_in_multiples_of_its_direction(void) {
    for (double radius = 0.01; radius < 200; radius *= 10) {
        /* The cone is as wide as the cylinder half way up. */
        ColliderDesc descs[] = {r3CylinderColliderDesc((Real)radius, (Real)radius),
                                r3ConeColliderDesc((Real)radius, (Real)(2 * radius))};
        for (int variant = 0; variant < 24; variant++) {
            World *world = rx(NewWorld)();
            add_parentless(world, 0, 0, descs[variant % 2]);
            double speed = 2 * pow(10, variant / 2 % 4 - 2), turn = variant / 8;
            Vector direction = vec(speed * cos(turn), 0, speed * sin(turn));
            CHECK_NEAR(rx(CastRay)(world, NULL, ZERO, direction, INFINITY, 0).time_of_impact * speed / radius,
                       1, 1e-4);
            rx(FreeWorld)(world);
        }
    }
}
#endif

static void the_seams_of_a_ground_do_not_turn_the_normal_of_an_overlap(void) {
    Sample grounds[8];
    Shape *shapes[] = {rx(BallSharedShape)(0.25), rx(CuboidSharedShape)(vec(0.25, 0.25, 0.25))};
    for (size_t count = make_grounds(grounds); count-- > 0;) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, grounds[count].height, collider_for(grounds[count].shape));
        for (int step = 0; step < 200; step++) {
            double depth = 0.01 + 0.07 * (step % 3);
            Overlap overlap;
            Pose pose = at(step / 2 * 0.02 - 1, 0.25 - depth, step / 2 % 5 * 0.12);
            CHECK(rx(OverlapShape)(world, NULL, pose, shapes[step % 2], &overlap, 1) == 1);
            CHECK_NEAR(overlap.depth, depth, 1e-4);
            CHECK_VECTOR_NEAR(overlap.normal, vec(0, 1, 0), 1e-3);
        }
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(grounds[count].shape);
    }
    rx(FreeSharedShape)(shapes[0]);
    rx(FreeSharedShape)(shapes[1]);
}

static void overlaps_come_deepest_first_in_the_frame_of_the_world(void) {
    World *world = rx(NewWorld)();
    Shape *ball = rx(BallSharedShape)(1);
    Rx(CompoundShapeDesc) children[] = {{at(9, 0, 0), unit_cube().shape}, {at(0, 0, 0), unit_cube().shape}};
    Shape *two_cubes = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, 2});
    Pose turned = at(11.25, 0, 0), pose = at(10, 0, 0);
    turned.rotation = rotation_z(RX(PI) / 2);
    Collider touching = place_ball(world, 8, 0), wall = place(world, collider_for(two_cubes), turned);
    Collider below = place_ball(world, 10, -1.5);
    Overlap found[3];
    CHECK(rx(OverlapShape)(world, NULL, pose, ball, found, 3) == 3);
    CHECK(SAME_HANDLE(found[0].collider, below) && SAME_HANDLE(found[1].collider, wall));
    CHECK(SAME_HANDLE(found[2].collider, touching) && found[2].depth == 0);
    CHECK_NEAR(found[0].depth, 0.5, 1e-5);
    CHECK_NEAR(found[1].depth, 0.25, 1e-5);
    CHECK(found[0].part == 0 && found[1].part == 1);
    CHECK_VECTOR_NEAR(found[1].normal, vec(-1, 0, 0), 1e-5);
    CHECK_VECTOR_NEAR(found[1].point, vec(10.75, 0, 0), 1e-5);
    CHECK_VECTOR_NEAR(found[2].normal, vec(1, 0, 0), 1e-5);

    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_collider = below;
    CHECK(rx(OverlapShape)(world, &options, pose, ball, NULL, 0) == 2);
    CHECK_FAILS(rx(OverlapShape)(world, NULL, pose, ball, found, 2), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK_FAILS(rx(OverlapShape)(world, NULL, at(NAN, 0, 0), ball, found, 3), RX(INVALID_ARGUMENT), "pose");
    CHECK_FAILS(rx(OverlapShape)(world, NULL, pose, NULL, found, 3), RX(NULL_POINTER), "shape");
    rx(FreeSharedShape)(ball);
    rx(FreeSharedShape)(two_cubes);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(overlaps_come_deepest_first_in_the_frame_of_the_world);
    RUN(the_seams_of_a_ground_do_not_turn_the_normal_of_an_overlap);
    RUN(rays_and_points_find_every_shape_from_outside_and_inside);
#if DIM == 3
    RUN(a_hollow_ray_leaves_a_curved_side_in_multiples_of_its_direction);
#endif
    RUN_PAIRS(a_cast_of_any_shape_stops_at_any_other);
    RUN_PAIRS(any_two_shapes_overlap_by_the_depth_that_they_are_pushed_in);
    RUN_PAIRS(extreme_arguments_get_an_answer);
    RUN_PAIRS(moving_by_the_depth_along_the_normal_just_frees_a_convex_shape);
}
