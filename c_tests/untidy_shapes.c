/* Shapes as tools export them measure and collide as their clean forms do. */
#include "grounds.h"

#define PI 3.14159265358979323846

static const double SCALES[] = {0.01, 1, 100};
static uint32_t seed = 1;

/* From -1 to 1. */
static double noise(void) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) / 8388608.0 - 1;
}

static World *scaled_world(double scale) {
    World *world = rx(NewWorld)();
    rx(SetLengthUnit)(world, (Real)scale);
    rx(SetGravity)(world, vec(0, -GRAVITY * scale, 0));
    return world;
}

typedef struct Soup {
    Vector vertices[4096];
    Rx(Triangle) triangles[2048];
    uint32_t vertex_count, triangle_count;
} Soup;

static Soup soup;

/* Every triangle has vertices of its own. Some are turned over or repeated, and litter lies between them. */
static void add_untidy_triangle(Vector a, Vector b, Vector c) {
    uint32_t first = soup.vertex_count, number = first / 4;
    Vector corners[] = {a, b, c, vec(900 * noise(), 900 * noise(), 0)};
    memcpy(soup.vertices + first, corners, sizeof corners);
    soup.vertex_count += 4;
    Rx(Triangle) front = {first, first + 1, first + 2}, back = {first, first + 2, first + 1};
    soup.triangles[soup.triangle_count++] = number % 3 == 1 ? back : front;
    if (number % 4 == 0)
        soup.triangles[soup.triangle_count++] = number % 8 ? back : front;
    if (number % 5 == 0)
        soup.triangles[soup.triangle_count++] = (Rx(Triangle)){first, first + 1, first + 1};
}

/* Cut into `cuts` squares each way. Beside one that is cut otherwise, that makes T-junctions. */
static void add_untidy_square(Vector corner, Vector u, Vector v, int cuts) {
    for (int i = 0; i < cuts * cuts; i++) {
        Vector points[4];
        for (int k = 0; k < 4; k++)
            points[k] =
                rx(VectorAdd)(rx(VectorAdd)(corner, rx(VectorScale)(u, (Real)(i % cuts + k % 2) / cuts)),
                              rx(VectorScale)(v, (Real)(i / cuts + k / 2) / cuts));
        add_untidy_triangle(points[0], points[1], points[3]);
        add_untidy_triangle(points[0], points[3], points[2]);
    }
}

static Shape *soup_mesh(void) {
    return rx(TrimeshSharedShape)((Rx(VectorView)){soup.vertices, soup.vertex_count},
                                  (Rx(TriangleView)){soup.triangles, soup.triangle_count});
}

/* Twelve units long, with its top at y = 0. */
static Shape *untidy_floor(double scale) {
    soup.vertex_count = soup.triangle_count = 0;
    Vector across = DIM == 3 ? vec(0, 0, scale) : vec(0, scale, 0);
    for (int tile = 0; tile < (DIM == 3 ? 24 : 12); tile++)
        add_untidy_square(vec((tile % 12 - 6) * scale, DIM == 3 ? 0 : -scale, (tile / 12 - 1) * scale),
                          vec(scale, 0, 0), across, 1 + (tile + tile / 12) % 2);
    return soup_mesh();
}

static Shape *untidy_cube(double scale) {
    soup.vertex_count = soup.triangle_count = 0;
    Vector axes[] = {vec(scale, 0, 0), vec(0, scale, 0), vec(0, 0, scale)};
    Vector low = vec(-scale / 2, -scale / 2, -scale / 2);
    for (int face = 0; face < (DIM == 3 ? 6 : 1); face++) {
        int axis = (face + 2) % 3, far = face / 3;
        add_untidy_square(far ? rx(VectorAdd)(low, axes[axis]) : low, axes[(axis + 2 - far) % 3],
                          axes[(axis + 1 + far) % 3], 2 - face % 2);
    }
    return soup_mesh();
}

static void check_slides_freely(const Shape *ground, double scale) {
    Real half = (Real)(0.4 * scale);
    ColliderDesc sliders[] = {rx(CuboidColliderDesc)(vec(half, half, half)), rx(BallColliderDesc)(half),
                              rx(CapsuleXColliderDesc)(half, half)};
    for (size_t i = 0; i < COUNT(sliders); i++) {
        World *world = scaled_world(scale);
        ColliderDesc floor = collider_for(ground);
        floor.friction = sliders[i].friction = 0;
        add_parentless(world, 0, 0, floor);
        Body body = add_dynamic(world, -5 * scale, half, sliders[i]);
        rx(RigidBody_SetLinvel)(body, vec(5 * scale, 0, 0), 1);
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(body).y / scale, 0.4, SLOP);
        }
        CHECK_VECTOR_NEAR(velocity_of(body), vec(5 * scale, 0, 0), 0.005 * scale);
        CHECK_NEAR(spin_of(body), 0, 0.01);
        rx(FreeWorld)(world);
    }
}

static void bodies_slide_over_an_untidy_floor_and_no_ray_leaks_through(void) {
    for (size_t i = 0; i < COUNT(SCALES); i++) {
        double scale = SCALES[i];
        Shape *ground = untidy_floor(scale);
        check_slides_freely(ground, scale);
        World *world = scaled_world(scale);
        Collider floor = add_parentless(world, 0, 0, collider_for(ground));
        CHECK_VECTOR_NEAR(rx(Collider_ComputeAabb)(floor).maxs, vec(6 * scale, 0, scale), 1e-4 * scale);
        for (int ray = 1; ray < 48 * 7; ray++) {
            Vector origin = vec((ray / 7 / 4.0 - 5.875) * scale, scale, (ray % 7 - 3) * scale / 4);
            CHECK_NEAR(rx(CastRay)(world, NULL, origin, vec(0, -scale, 0), 5, 1).time_of_impact, 1, 1e-5);
        }
        rx(FreeWorld)(world), rx(FreeSharedShape)(ground);
    }
}

/* Frees the shape. */
static void check_acts_as_a_cube(Shape *shape, double scale, double tolerance) {
    Rx(MassProperties) mass = rx(SharedShape_MassProperties)(shape, 1);
    CHECK_NEAR(mass.mass / pow(scale, DIM), 1, tolerance);
    CHECK_VECTOR_NEAR(mass.local_com, ZERO, tolerance * scale);
    CHECK_NEAR(z_part(mass.principal_inertia) * 6 / pow(scale, DIM + 2), 1, 2 * tolerance);
    World *world = scaled_world(scale);
    add_parentless(world, 0, -scale, rx(CuboidColliderDesc)(vec(9 * scale, scale, 9 * scale)));
    Body body = add_dynamic(world, 0, 0.6 * scale, collider_for(shape));
    run_until_asleep(body, NULL, NULL);
    CHECK_NEAR(place_of(body).y / scale, 0.5, SLOP + tolerance);
    CHECK_VECTOR_NEAR(place_of(body), vec(0, 0.5 * scale, 0), 0.02 * scale);
    rx(FreeWorld)(world), rx(FreeSharedShape)(shape);
}

static void an_untidy_closed_mesh_weighs_and_rests_as_its_solid(void) {
    for (size_t i = 0; i < COUNT(SCALES); i++) {
        check_acts_as_a_cube(untidy_cube(SCALES[i]), SCALES[i], 1e-4);
#if DIM == 3
        R3VectorView vertices = {soup.vertices, soup.vertex_count};
        R3TriangleView triangles = {soup.triangles, soup.triangle_count};
        R3SurfaceElementView surface = {soup.triangles, soup.triangle_count};
        check_acts_as_a_cube(r3ConvexMeshSharedShape(vertices, triangles), SCALES[i], 1e-4);
        check_acts_as_a_cube(r3ConvexDecompositionSharedShape(vertices, surface), SCALES[i], 1e-4);
        check_acts_as_a_cube(r3VoxelizedMeshSharedShape(vertices, surface, (Real)(SCALES[i] / 4)), SCALES[i],
                             1e-4);
#endif
    }
}

static void a_hull_of_repeated_and_nearly_coplanar_points_is_its_solid(void) {
    for (size_t i = 0; i < COUNT(SCALES); i++)
        for (double shake = 1e-8; shake < 2e-4; shake *= 10) {
            Vector points[2 * 125];
            for (int k = 0; k < 125; k++) {
                double x = k % 5 / 4.0 - 0.5, y = k / 5 % 5 / 4.0 - 0.5, z = k / 25 / 4.0 - 0.5;
                Vector point = vec(x + shake * noise(), y + shake * noise(), z + shake * noise());
                points[k] = points[125 + k] = rx(VectorScale)(point, (Real)SCALES[i]);
            }
            Shape *hull = rx(ConvexHullSharedShape)((Rx(VectorView)){points, COUNT(points)});
            check_acts_as_a_cube(hull, SCALES[i], 1e-4 + 6 * shake);
        }
}

#if DIM == 2
static void an_outline_may_run_either_way_and_repeat_its_first_point(void) {
    for (int form = 0; form < 12; form++) {
        double scale = SCALES[form / 4], half = scale / 2, way = form % 2 ? -half : half;
        Vector points[] = {vec(-half, -way, 0), vec(half, -way, 0), vec(half, way, 0), vec(-half, way, 0),
                           vec(-half, -way, 0)};
        R2VectorView outline = {points, 4 + form / 2 % 2};
        R2Edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4 % (uint32_t)outline.count}, {4, 0}};
        R2SurfaceElementView surface = {edges, outline.count};
        check_acts_as_a_cube(r2ConvexPolylineSharedShape(outline), scale, 1e-4);
        check_acts_as_a_cube(r2ConvexDecompositionSharedShape(outline, surface), scale, 1e-4);
        check_acts_as_a_cube(r2VoxelizedMeshSharedShape(outline, surface, (Real)(scale / 4)), scale, 1e-4);

        Vector ground[] = {vec(-12 * way, 0, 0), ZERO, ZERO, vec(12 * way, 0, 0), vec(0, -scale, 0),
                           vec(-12 * way, 0, 0)};
        Shape *loop = r2PolylineSharedShape((R2VectorView){ground, outline.count + 1}, (R2EdgeView){NULL, 0});
        check_slides_freely(loop, scale);
        r2FreeSharedShape(loop);
    }
}

static void segments_whose_ends_differ_by_rounding_are_one_line(void) {
    Vector ends[48];
    R2Edge edges[24];
    for (uint32_t i = 0; i < COUNT(edges); i++) {
        ends[2 * i] = vec((i / 2.0 - 6) * (1 + 2e-7 * noise()), 0, 0);
        ends[2 * i + 1] = vec((i / 2.0 - 5.5) * (1 + 2e-7 * noise()), 0, 0);
        edges[i] = (R2Edge){2 * i + i % 2, 2 * i + 1 - i % 2};
    }
    Shape *line = r2PolylineSharedShape((R2VectorView){ends, COUNT(ends)}, (R2EdgeView){edges, COUNT(edges)});
    check_slides_freely(line, 1);
    r2FreeSharedShape(line);
}
#endif

static int contains(const Shape *shape, Vector point) {
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, collider_for(shape));
    size_t count = rx(IntersectPoint)(world, NULL, point, NULL, 0);
    rx(FreeWorld)(world);
    return count == 1;
}

/* An annulus, or a torus, about Z with radii of 2 and 0.5. No single cut makes it more convex. */
static void a_decomposed_ring_keeps_its_hole_and_its_volume(void) {
    enum { AROUND = 48, ACROSS = DIM == 3 ? 24 : 2 };
    static Vector points[AROUND * ACROSS];
    static uint32_t facets[AROUND * ACROSS * (DIM - 1)][DIM];
    for (uint32_t i = 0; i < COUNT(points); i++) {
        double turn = 2 * PI * (i / ACROSS) / AROUND, twist = 2 * PI * (i % ACROSS) / ACROSS;
        double radius = 2 + 0.5 * cos(twist);
        points[i] = vec(radius * cos(turn), radius * sin(turn), 0.5 * sin(twist));
        uint32_t beside = i - i % ACROSS + (i + 1) % ACROSS, count = COUNT(points);
        uint32_t corners[2][3] = {{i, (i + ACROSS) % count, beside},
                                  {beside, (i + ACROSS) % count, (beside + ACROSS) % count}};
        for (int k = 0; k < DIM - 1; k++)
            memcpy(facets[i * (DIM - 1) + k], corners[k], sizeof facets[0]);
    }
    Shape *ring = rx(ConvexDecompositionSharedShape)((Rx(VectorView)){points, COUNT(points)},
                                                     (Rx(SurfaceElementView)){(void *)facets, COUNT(facets)});
    /* An outline within another is filled, so in 2D the ring is a disc. */
    double volume = DIM == 3 ? 2 * PI * 2 * PI * 0.25 : PI * 2.5 * 2.5;
    /* The hulls may add a tenth, and the polygons take a fiftieth. */
    CHECK_NEAR(rx(SharedShape_MassProperties)(ring, 1).mass / volume, 1.04, 0.06);
    for (double turn = 0.01; turn < 2 * PI; turn += 0.1) {
        CHECK(contains(ring, vec(2 * cos(turn), 2 * sin(turn), 0.1)));
        CHECK(!contains(ring, vec(2.55 * cos(turn), 2.55 * sin(turn), 0)));
        CHECK(contains(ring, vec(1.25 * cos(turn), 1.25 * sin(turn), 0)) == (DIM == 2));
    }
    rx(FreeSharedShape)(ring);
}

/* A U of five unit cells, as a prism in 3D. */
static void a_decomposed_cup_stays_open(void) {
    const double outline[8][2] = {{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    Vector points[16];
    for (int i = 0; i < 16; i++)
        points[i] = vec(outline[i % 8][0], outline[i % 8][1], i / 8);
#if DIM == 2
    R2Edge facets[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}, {6, 7}, {7, 0}};
#else
    R3Triangle facets[28] = {{0, 1, 4}, {0, 4, 5}, {1, 2, 4}, {2, 3, 4}, {0, 5, 7}, {5, 6, 7}};
    for (uint32_t i = 0; i < 6; i++)
        facets[6 + i] = (R3Triangle){facets[i].a + 8, facets[i].b + 8, facets[i].c + 8};
    for (uint32_t i = 0; i < 8; i++) {
        facets[12 + i] = (R3Triangle){i, (i + 1) % 8, i + 8};
        facets[20 + i] = (R3Triangle){(i + 1) % 8, (i + 1) % 8 + 8, i + 8};
    }
#endif
    Shape *cup = rx(ConvexDecompositionSharedShape)((Rx(VectorView)){points, COUNT(points)},
                                                    (Rx(SurfaceElementView)){facets, COUNT(facets)});
    CHECK_NEAR(rx(SharedShape_MassProperties)(cup, 1).mass, 5, 0.1);
    for (double x = 0.1; x < 3; x += 0.2)
        for (double y = 0.1; y < 2; y += 0.2)
            CHECK(contains(cup, vec(x, y, 0.5)) == (y < 1 || fabs(x - 1.5) > 0.5));
    rx(FreeSharedShape)(cup);
}

int main(void) {
    RUN(bodies_slide_over_an_untidy_floor_and_no_ray_leaks_through);
    RUN(an_untidy_closed_mesh_weighs_and_rests_as_its_solid);
    RUN(a_hull_of_repeated_and_nearly_coplanar_points_is_its_solid);
#if DIM == 2
    RUN(an_outline_may_run_either_way_and_repeat_its_first_point);
    RUN(segments_whose_ends_differ_by_rounding_are_one_line);
#endif
    RUN(a_decomposed_ring_keeps_its_hole_and_its_volume);
    RUN(a_decomposed_cup_stays_open);
    return 0;
}
