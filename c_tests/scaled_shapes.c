/* A scaled shape has to act as the one that is built from scaled numbers. */
#include "grounds.h"
#include "snapshot_bytes.h"

enum { AROUND = 12, RINGS = DIM == 3 ? 5 : 1, POINTS = AROUND * RINGS + 2 };
enum { MESH, HULL, OUTLINE, KINDS = DIM == 2 ? 3 : 2 };

static const double SCALES[][3] = {{2, 2, 2},  {0.5, 3, 1.5}, {40, 10, 25},    {0.02, 0.05, 0.1},
                                   {-1, 2, 1}, {-2, -1, 0.5}, {1.5, -0.5, -1}, {-1, -1, -3}};

static double random_number(void) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (state >> 8) / 8388608.0 - 1;
}

static Vector times(const double *scale, double x, double y, double z) {
    return vec(scale[0] * x, scale[1] * y, scale[2] * z);
}

static Vector random_point(const double *scale, double reach) {
    double x = random_number(), y = random_number(), z = random_number();
    return times(scale, reach * x, reach * y, reach * z);
}

static double size_of(const double *scale) {
    return rx(VectorLength)(times(scale, 1, 1, 1));
}

static Shape *scaled(Shape *source, Vector scale) {
    Shape *shape = rx(ScaledSharedShape)(source, scale);
    rx(FreeSharedShape)(source);
    return shape;
}

/* A closed, dented, lopsided lump, whose faces look outwards and collide only on that side. */
static Shape *lump(int kind, const double *scale) {
    Vector points[POINTS];
    Rx(Triangle) triangles[2 * AROUND * RINGS], *next = triangles;
    Rx(Edge) edges[AROUND];
    int mirrored = scale[0] * scale[1] * (DIM == 3 ? scale[2] : 1) < 0;
    for (uint32_t i = 0; i < AROUND * RINGS; i++) {
        double turn = 8 * atan(1) * (i % AROUND) / AROUND,
               tilt = 4 * atan(1) * (i / AROUND + 1) / (RINGS + 1);
        double radius = 1 + 0.15 * sin(2.4 * i), ring = radius * sin(tilt);
        points[i] = times(scale, 0.2 + ring * cos(turn), 0.1 + ring * sin(turn), radius * cos(tilt));
        uint32_t beside = i - i % AROUND + (i + 1) % AROUND;
        *next++ = (Rx(Triangle)){i < AROUND ? POINTS - 2 : i - AROUND, i, beside};
        if (DIM == 3)
            *next++ = (Rx(Triangle)){beside, i, i + AROUND < POINTS - 2 ? beside + AROUND : POINTS - 1};
        edges[i % AROUND] = mirrored ? (Rx(Edge)){beside, i} : (Rx(Edge)){i, beside};
    }
    points[POINTS - 2] = times(scale, 0.2, 0.1, 1);
    points[POINTS - 1] = times(scale, 0.2, 0.1, -1);
    for (Rx(Triangle) *triangle = triangles; mirrored && triangle < next; triangle++)
        *triangle = (Rx(Triangle)){triangle->a, triangle->c, triangle->b};
    Rx(VectorView) view = {points, POINTS};
#if DIM == 2
    if (kind == OUTLINE)
        return r2OrientedPolylineSharedShape(view, (R2EdgeView){edges, AROUND});
#endif
    (void)edges;
    if (kind == HULL)
        return rx(ConvexHullSharedShape)(view);
    return rx(TrimeshSharedShapeWithFlags)(view, (Rx(TriangleView)){triangles, (size_t)(next - triangles)},
                                           RX(TRIMESH_ORIENTED) | RX(TRIMESH_FIX_INTERNAL_EDGES));
}

static World *world_with(const Shape *shape) {
    World *world = weightless_world();
    add_parentless(world, 0, 0, collider_for(shape));
    return world;
}

static void check_same_measures(Shape *shape, Shape *model, double size) {
    Rx(Aabb) box = rx(SharedShape_ComputeAabb)(shape, at(1, 2, 3));
    Rx(Aabb) model_box = rx(SharedShape_ComputeAabb)(model, at(1, 2, 3));
    CHECK_VECTOR_NEAR(box.mins, model_box.mins, 1e-4 * size);
    CHECK_VECTOR_NEAR(box.maxs, model_box.maxs, 1e-4 * size);
    Rx(MassProperties) mass = rx(SharedShape_MassProperties)(shape, 2);
    Rx(MassProperties) model_mass = rx(SharedShape_MassProperties)(model, 2);
    CHECK_NEAR(mass.mass, model_mass.mass, 1e-4 * model_mass.mass);
    CHECK_VECTOR_NEAR(mass.local_com, model_mass.local_com, 1e-4 * size);
#if DIM == 2
    double inertias[] = {mass.principal_inertia, model_mass.principal_inertia};
#else
    double inertias[] = {r3VectorLength(mass.principal_inertia),
                         r3VectorLength(model_mass.principal_inertia)};
#endif
    CHECK_NEAR(inertias[0], inertias[1], 1e-3 * inertias[1]);
}

static void check_same_queries(Shape *shape, Shape *model, const double *scale) {
    World *worlds[] = {world_with(shape), world_with(model)};
    double size = size_of(scale);
    Shape *ball = rx(BallSharedShape)((Real)(0.05 * size));
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    int hits = 0;
    for (int trial = 0; trial < 40; trial++) {
        Vector from = random_point(scale, 1.8), way = rx(VectorSub)(random_point(scale, 0.5), from);
        Pose pose = rx(TranslationPose)(from);
        Rx(OptionalRayHit) rays[2];
        Rx(OptionalShapeCastHit) casts[2];
        double distances[2];
        size_t overlaps[2];
        for (int i = 0; i < 2; i++) {
            rays[i] = rx(TryCastRay)(worlds[i], &options, from, way, 10, 0);
            casts[i] = rx(TryCastShape)(worlds[i], &options, pose, way, ball, rx(DefaultShapeCastOptions)());
            Vector nearest = rx(ProjectPoint)(worlds[i], &options, from, (Real)(10 * size), 0).point;
            distances[i] = rx(VectorLength)(rx(VectorSub)(nearest, from));
            overlaps[i] = rx(IntersectShape)(worlds[i], &options, pose, ball, NULL, 0);
        }
        hits += rays[1].found && casts[1].found;
        CHECK(rays[0].found == rays[1].found && casts[0].found == casts[1].found);
        CHECK_NEAR(rays[0].hit.time_of_impact, rays[1].hit.time_of_impact, 1e-3);
        CHECK_VECTOR_NEAR(rays[0].hit.normal, rays[1].hit.normal, 1e-3);
        CHECK_NEAR(casts[0].hit.time_of_impact, casts[1].hit.time_of_impact, 1e-2);
        CHECK_NEAR(distances[0], distances[1], 1e-4 * size);
        CHECK(overlaps[0] == overlaps[1]);
        CHECK(rx(SharedShape_ContainsPoint)(shape, at(0, 0, 0), from) ==
              rx(SharedShape_ContainsPoint)(model, at(0, 0, 0), from));
    }
    CHECK(hits >= 10);
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(worlds[0]);
    rx(FreeWorld)(worlds[1]);
}

/* The signed volume, or area, which is right only if the triangles face the right way. */
static double tessellated_volume(const Shape *shape) {
    Vector corners[6 * AROUND * RINGS];
    Rx(ShapeMesh) *mesh = rx(SharedShape_Tessellate)(shape, 8);
    double volume = 0;
    for (size_t count = rx(ShapeMesh_Triangles)(mesh, corners, COUNT(corners)), i = 0; i < count; i += 3) {
        Vector u = rx(VectorSub)(corners[i + 1], corners[i]), v = rx(VectorSub)(corners[i + 2], corners[i]);
#if DIM == 2
        volume += (u.x * v.y - u.y * v.x) / 2;
#else
        volume += r3VectorDot(corners[i], r3VectorCross(u, v)) / 6;
#endif
    }
    rx(FreeShapeMesh)(mesh);
    return volume;
}

static void for_each_instance(void (*test)(Shape *, Shape *, const double *)) {
    const double unit[] = {1, 1, 1};
    for (int kind = 0; kind < KINDS; kind++) {
        Shape *source = lump(kind, unit);
        for (size_t i = 0; i < COUNT(SCALES); i++) {
            /* Every other one is an instance of an instance. */
            Shape *shape = rx(ScaledSharedShape)(source, times(SCALES[i], i % 2 ? -0.5 : 1, 1, 1));
            shape = i % 2 ? scaled(shape, vec(-2, 1, 1)) : shape;
            Shape *model = lump(kind, SCALES[i]);
            test(shape, model, SCALES[i]);
            rx(FreeSharedShape)(shape);
            rx(FreeSharedShape)(model);
        }
        rx(FreeSharedShape)(source);
    }
}

static void compare(Shape *shape, Shape *model, const double *scale) {
    check_same_measures(shape, model, size_of(scale));
    check_same_queries(shape, model, scale);
    double volume = rx(SharedShape_MassProperties)(model, 1).mass;
    CHECK_NEAR(tessellated_volume(shape), volume, 1e-3 * volume);
}

static void an_instance_has_the_measures_queries_and_triangles_of_a_copy(void) {
    for_each_instance(compare);
}

static void shoot(Shape *shape, Shape *model, const double *scale) {
    double size = size_of(scale);
    for (int trial = 0; trial < 6; trial++) {
        Vector from = rx(VectorScale)(rx(VectorNormalize)(random_point(scale, 1)), (Real)(2 * size)), ends[2];
        /* The fast ones would cross the whole lump in one step. */
        double steps = trial % 2 ? 0.4 : 8;
        for (int i = 0; i < 2; i++) {
            World *world = world_with(i ? model : shape);
            rx(SetLengthUnit)(world, (Real)size);
            BodyDesc desc = rx(DynamicRigidBodyDesc)();
            desc.linvel = rx(VectorScale)(from, (Real)(-1 / (steps * DT)));
            desc.ccdEnabled = 1;
            Body ball = add_body(world, desc, from, rx(BallColliderDesc)((Real)(0.05 * size)));
            run(world, (int)steps + 1);
            ends[i] = place_of(ball);
            CHECK(rx(VectorLength)(velocity_of(ball)) < 0.99 * rx(VectorLength)(desc.linvel));
            CHECK(!rx(SharedShape_ContainsPoint)(model, at(0, 0, 0), ends[i]));
            rx(FreeWorld)(world);
        }
        CHECK_VECTOR_NEAR(ends[0], ends[1], 0.01 * size);
    }
}

static void slow_and_fast_balls_hit_an_instance_as_they_hit_a_copy(void) {
    for_each_instance(shoot);
}

static void a_box_slides_over_the_seams_of_a_stretched_or_mirrored_ground(void) {
    const double scales[][3] = {{2, 1, 0.5}, {-3, 2, 1}, {-1.5, 1, -4}};
    for (size_t i = 0; i < COUNT(scales); i++) {
        Shape *ground = scaled(grid_mesh(), times(scales[i], 1, 1, 1));
        World *world = world_with(ground);
        rx(SetGravity)(world, vec(0, -GRAVITY, 0));
        Body box = add_cube(world, -3.4, 0.5);
        rx(Collider_SetFriction)(collider_of(box), 0);
        rx(Collider_SetFrictionCombineRule)(collider_of(box), RX(COMBINE_MIN));
        rx(RigidBody_SetLinvel)(box, vec(6, 0, 0), 1);
        run(world, 60);
        CHECK_VECTOR_NEAR(place_of(box), vec(2.6, 0.5, 0), 0.02);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(ground);
    }
}

static Shape *pair_of(Shape *child, Pose pose) {
    Rx(CompoundShapeDesc)
        children[] = {{at(0, 0, 0), collider_for(child).shape}, {pose, collider_for(child).shape}};
    Shape *shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, 2});
    rx(FreeSharedShape)(child);
    return shape;
}

static void check_scales_to(Shape *source, Vector scale, Shape *model) {
    const double room[] = {2, 2, 2};
    Shape *shape = scaled(source, scale);
    check_same_measures(shape, model, 1);
    check_same_queries(shape, model, room);
    rx(FreeSharedShape)(shape);
    rx(FreeSharedShape)(model);
}

static void primitives_compounds_and_grids_scale_too(void) {
    const double unit[] = {1, 1, 1}, twice[] = {2, 2, 2}, uneven[] = {-2, 1, 3};
    Vector two = vec(2, 2, 2), stretch = vec(2, 1, 3), mirror = vec(-2, 1, 3);
    check_scales_to(rx(BallSharedShape)(1), vec(2, -2, 2), rx(BallSharedShape)(2));
    check_scales_to(rx(CuboidSharedShape)(vec(1, 1, 1)), mirror, rx(CuboidSharedShape)(stretch));
    check_scales_to(rx(RoundCuboidSharedShape)(vec(1, 1, 1), 0.25), two,
                    rx(RoundCuboidSharedShape)(two, 0.5));
    check_scales_to(rx(CapsuleSharedShape)(ZERO, vec(1, 1, 0), 0.5), vec(-2, 2, 2),
                    rx(CapsuleSharedShape)(ZERO, vec(-2, 2, 0), 1));
#if DIM == 3
    check_scales_to(r3CylinderSharedShape(1, 1), vec(2, 1.5, 2), r3CylinderSharedShape(1.5, 2));
    check_scales_to(r3ConeSharedShape(1, 1), vec(2, 1.5, -2), r3ConeSharedShape(1.5, 2));
#endif
    Pose turned = at(1, 0, 0), far_turned = at(2, 0, 0);
    turned.rotation = far_turned.rotation = rotation_z(0.7);
    for (int kind = 0; kind < KINDS; kind++) {
        check_scales_to(pair_of(lump(kind, unit), turned), two, pair_of(lump(kind, twice), far_turned));
        check_scales_to(pair_of(lump(kind, unit), at(1, 1, 0)), mirror,
                        pair_of(lump(kind, uneven), at(-2, 1, 0)));
    }
    const Real heights[] = {0, 0.5, -0.25, 0.25};
    Rx(RealView) view = {heights, 4};
    size_t columns = DIM - 1;
    check_scales_to(rx(HeightfieldSharedShape)(view, 4 / columns, columns, vec(4, 1, 4)), stretch,
                    rx(HeightfieldSharedShape)(view, 4 / columns, columns, vec(8, 1, 12)));
    Vector cells[] = {vec(0.5, 0.5, 0.5), vec(-0.5, -0.5, -0.5)};
    check_scales_to(rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){cells, 2}), stretch,
                    rx(VoxelsSharedShapeFromPoints)(stretch, (Rx(VectorView)){cells, 2}));

    Shape *ramp = scaled(rx(HalfspaceSharedShape)(vec(-1, 1, 0)), stretch);
    CHECK(rx(SharedShape_ContainsPoint)(ramp, at(0, 0, 0), vec(2, 0.9, 0)));
    CHECK(!rx(SharedShape_ContainsPoint)(ramp, at(0, 0, 0), vec(2, 1.1, 0)));
    rx(FreeSharedShape)(ramp);
}

static void check_refused(Shape *shape, Vector scale, Rx(Status) status, const char *words) {
    CHECK_FAILS(rx(ScaledSharedShape)(shape, scale), status, words);
    rx(FreeSharedShape)(shape);
}

static void what_cannot_be_scaled_says_why(void) {
    const double unit[] = {1, 1, 1}, bad[] = {0, NAN, INFINITY, 1e-7, -1e7};
    for (size_t i = 0; i < COUNT(bad); i++)
        check_refused(grid_mesh(), vec(1, bad[i], 1), RX(INVALID_ARGUMENT), "scale");
    check_refused(NULL, vec(1, 1, 1), RX(NULL_POINTER), "shape");
    check_refused(rx(BallSharedShape)(1), vec(1, 2, 1), RX(UNSUPPORTED), "round shape");
    check_refused(rx(BallSharedShape)(1e5), vec(1e5, 1e5, 1e5), RX(INVALID_ARGUMENT), "scale gives");
    Vector far[] = {ZERO, vec(1e5, 0, 0)};
    check_refused(rx(PolylineSharedShape)((Rx(VectorView)){far, 2}, (Rx(EdgeView)){NULL, 0}), vec(1e5, 1, 1),
                  RX(INVALID_ARGUMENT), "scale gives");
    check_refused(rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){far, 1}), vec(-1, 1, 1),
                  RX(UNSUPPORTED), "positive");
    Pose turned = at(1, 0, 0);
    turned.rotation = rotation_z(0.7);
    check_refused(pair_of(lump(HULL, unit), turned), vec(1, 2, 1), RX(UNSUPPORTED), "turned child");
}

static void a_snapshot_holds_the_source_once_and_goes_on_the_same(void) {
    const double unit[] = {1, 1, 1};
    for (int kind = 0; kind < KINDS; kind++) {
        Shape *source = lump(kind, unit);
        World *world = rx(NewWorld)(), *shared = rx(NewWorld)();
        Body cubes[4];
        for (int i = 0; i < 4; i++) {
            Shape *shape = rx(ScaledSharedShape)(source, vec(i % 2 ? -2 : 2, 1 + 0.1 * i, 2));
            add_parentless(world, 10 * i, 0, collider_for(shape));
            add_parentless(shared, 10 * i, 0, collider_for(source));
            cubes[i] = add_cube(world, 10 * i, 2.2);
            add_cube(shared, 10 * i, 2.2);
            rx(FreeSharedShape)(shape);
        }
        /* Beside the section's frame, each instance takes two numbers and its scale. */
        Blob blob = snapshot_of(world), least = snapshot_of(shared);
        CHECK(blob.count <= least.count + 16 + 4 * (8 + sizeof(Vector)));
        free(blob.data);
        Shape *nested = pair_of(scaled(source, vec(3, 1, 1)), at(1, 0, 0));
        Collider compound = add_parentless(world, -20, 0, collider_for(nested));
        run(world, 25);
        blob = snapshot_of(world);
        World *copy = world_of(blob);
        run(world, 20);
        run(copy, 20);
        for (int i = 0; i < 4; i++) {
            Body twin = cubes[i];
            twin.world = copy;
            CHECK(place_of(twin).y > 0.5);
            CHECK_SAME_BITS(Vector, place_of(twin), place_of(cubes[i]));
        }
        compound.world = copy;
        Shape *restored = rx(Collider_CloneShape)(compound);
        check_same_measures(restored, nested, 1);
        free(blob.data);
        free(least.data);
        rx(FreeSharedShape)(restored);
        rx(FreeSharedShape)(nested);
        rx(FreeWorld)(copy);
        rx(FreeWorld)(shared);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(an_instance_has_the_measures_queries_and_triangles_of_a_copy);
    RUN(slow_and_fast_balls_hit_an_instance_as_they_hit_a_copy);
    RUN(a_box_slides_over_the_seams_of_a_stretched_or_mirrored_ground);
    RUN(primitives_compounds_and_grids_scale_too);
    RUN(what_cannot_be_scaled_says_why);
    RUN(a_snapshot_holds_the_source_once_and_goes_on_the_same);
    return 0;
}
