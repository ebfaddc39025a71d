/* Shapes cut into triangles and lines, held to the shapes' own geometry. */
#include "pictures.h"

#define PIECES 32

typedef struct Soup {
    Vector triangles[8192], lines[64];
    size_t triangle_corners, line_ends;
} Soup;

static Soup soup;

static void take(Rx(ShapeMesh) * mesh) {
    soup.triangle_corners = rx(ShapeMesh_Triangles)(mesh, soup.triangles, COUNT(soup.triangles));
    soup.line_ends = rx(ShapeMesh_Lines)(mesh, soup.lines, COUNT(soup.lines));
    CHECK(soup.triangle_corners % 3 == 0 && soup.line_ends % 2 == 0);
    CHECK(rx(FreeShapeMesh)(mesh) == RX(OK));
}

static void cut(Shape *shape) {
    take(rx(SharedShape_Tessellate)(shape, PIECES));
}

/* Positive for a triangle that is counter-clockwise, or that faces away from the origin. */
static double signed_volume(const Vector *t) {
#ifdef RAPIER_DIM2
    return ((t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[1].y - t[0].y) * (t[2].x - t[0].x)) / 2;
#else
    return r3VectorDot(t[0], r3VectorCross(t[1], t[2])) / 6;
#endif
}

static double soup_volume(void) {
    double volume = 0;
    for (size_t i = 0; i < soup.triangle_corners; i += 3)
        volume += signed_volume(soup.triangles + i);
    return volume;
}

static void check_on_surface(Shape *shape) {
    World *world = exhibit(shape, at(0, 0, 0)).world;
    for (size_t i = 0; i < soup.triangle_corners; i++)
        CHECK_NEAR(off_surface(world, soup.triangles[i]), 0, 1e-4);
    for (size_t i = 0; i < soup.line_ends; i++)
        CHECK_NEAR(off_surface(world, soup.lines[i]), 0, 1e-4);
    rx(FreeWorld)(world);
}

/* A ball of 32 by 16 pieces is 1.6% short, and everything else less. */
static void check_solid(Shape *shape) {
    cut(shape);
    check_on_surface(shape);
    CHECK_NEAR(soup_volume() / rx(SharedShape_MassProperties)(shape, 1).mass, 0.991, 0.0091);
    CHECK(soup.line_ends == 0);
}

static void solids_keep_their_surface_and_volume(void) {
    for_each_solid(check_solid);
}

static void check_round(Shape *shape) {
    cut(shape);
    double core = rx(SharedShape_MassProperties)(shape, 1).mass;
    if (DIM == 3) {
        CHECK_NEAR(soup_volume() / core, 1, 0.01);
        return;
    }
    /* Steiner's formula. The box's core has an area of 8 and the triangle's of 2. */
    double perimeter = core > 4 ? 12 : 4 + sqrt(8);
    CHECK_NEAR(soup_volume(), core + perimeter * 0.25 + PI * 0.25 * 0.25, 0.005);
    check_on_surface(shape);
}

static void only_2d_shapes_keep_their_border(void) {
    for_each_round_shape(check_round);
}

static void check_bordered(Shape *shape) {
    take(rx(SharedShape_TessellateWithBorder)(shape, PIECES));
    check_on_surface(shape);
    /* Every corner is on the surface, so it is enough that the far sides are reached. */
    Rx(Aabb) bounds = rx(SharedShape_ComputeAabb)(shape, at(0, 0, 0));
    double top = -INFINITY, left = INFINITY;
    for (size_t i = 0; i < soup.triangle_corners; i++)
        top = fmax(top, soup.triangles[i].y), left = fmin(left, soup.triangles[i].x);
    CHECK_NEAR(top, bounds.maxs.y, 2e-3);
    CHECK_NEAR(left, bounds.mins.x, 2e-3);
    CHECK(soup_volume() > 0);
}

static void any_round_shape_can_keep_its_border(void) {
    for_each_round_shape(check_bordered);
}

static void check_thin(Shape *shape) {
    cut(shape);
    CHECK((soup.triangle_corners > 0) != (soup.line_ends > 0));
    check_on_surface(shape);
}

static void thin_shapes_become_lines_or_sheets(void) {
    for_each_thin_shape(check_thin);
    Shape *shape = hills();
    cut(shape);
    CHECK(soup.line_ends == BY_DIM(10, 0) && soup.triangle_corners == BY_DIM(0, 12));
    rx(FreeSharedShape)(shape);
}

static void a_half_space_becomes_a_patch_of_its_boundary(void) {
    Vector normal = vec(0.6, 0.8, 0);
    Shape *shape = rx(HalfspaceSharedShape)(normal);
    cut(shape);
    CHECK(soup.line_ends == BY_DIM(2, 0) && soup.triangle_corners == BY_DIM(0, 6));
    Vector *points = BY_DIM(soup.lines, soup.triangles);
    for (size_t i = 0; i < BY_DIM(2, 6); i++) {
        CHECK_NEAR(rx(VectorDot)(points[i], normal), 0, 1e-3);
        CHECK(rx(VectorLength)(points[i]) > 999);
        points[i] = rx(VectorAdd)(points[i], normal);
    }
    CHECK(DIM == 2 || soup_volume() > 0);
    rx(FreeSharedShape)(shape);
}

static void bad_input_is_refused(void) {
    Shape *ball = rx(BallSharedShape)(1);
    CHECK_FAILS(rx(SharedShape_Tessellate)(NULL, 8), RX(NULL_POINTER), "shape");
    CHECK_FAILS(rx(SharedShape_Tessellate)(ball, 2), RX(INVALID_ARGUMENT), "subdivisions");
    CHECK_FAILS(rx(SharedShape_Tessellate)(ball, 4097), RX(INVALID_ARGUMENT), "subdivisions");
    Rx(ShapeMesh) *mesh = rx(SharedShape_Tessellate)(ball, 8);
    rx(FreeSharedShape)(ball);
    CHECK(rx(ShapeMesh_Triangles)(mesh, NULL, 0) == 3 * BY_DIM(6, 48));
    CHECK_FAILS(rx(ShapeMesh_Triangles)(mesh, soup.triangles, 5), RX(BUFFER_TOO_SMALL), "capacity");
    rx(FreeShapeMesh)(mesh);
    CHECK_FAILS(rx(ShapeMesh_Lines)(mesh, NULL, 0), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeShapeMesh)(mesh), RX(INVALID_HANDLE), "freed");
    CHECK(rx(FreeShapeMesh)(NULL) == RX(OK));
}

#ifdef RAPIER_DIM3
static Vector vertices[2048];
static uint32_t indices[8192];

/* Returns the number of vertices. */
static size_t cut_indexed(Shape *shape, uint32_t ntheta, uint32_t nphi) {
    R3TriMeshData *mesh = r3SharedShape_ToTrimesh(shape, ntheta, nphi);
    size_t count = r3TriMeshData_Vertices(mesh, vertices, COUNT(vertices));
    soup.triangle_corners = r3TriMeshData_Indices(mesh, indices, COUNT(indices));
    soup.line_ends = 0;
    for (size_t i = 0; i < soup.triangle_corners; i++) {
        CHECK(indices[i] < count);
        soup.triangles[i] = vertices[indices[i]];
    }
    CHECK(r3FreeTriMeshData(mesh) == R3_OK);
    return count;
}

/* In a closed surface that is wound one way, each edge is run once in each direction. */
static void check_closed(Shape *shape) {
    static unsigned char runs[COUNT(vertices)][COUNT(vertices)];
    memset(runs, 0, sizeof runs);
    cut_indexed(shape, PIECES, 17);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < soup.triangle_corners; i++) {
            uint32_t from = indices[i], to = indices[i - i % 3 + (i + 1) % 3];
            CHECK(pass == 0 ? runs[from][to]++ == 0 : runs[to][from] == 1);
            CHECK(distance(vertices[from], vertices[to]) > 1e-3);
        }
    }
    CHECK_NEAR(soup_volume() / r3SharedShape_MassProperties(shape, 1).mass, 0.991, 0.0091);
}

static void indexed_solids_are_closed_and_face_outwards(void) {
    for_each_solid(check_closed);
    for_each_round_shape(check_closed);
}

static void indexed_meshes_have_the_pieces_asked_for(void) {
    Shape *shapes[] = {r3BallSharedShape(1), r3ConeSharedShape(1, 1), hills(),
                       r3SegmentSharedShape(ZERO, vec(1, 0, 0))};
    CHECK(cut_indexed(shapes[0], 3, 2) == 5 && cut_indexed(shapes[0], 7, 5) == 2 + 7 * 4);
    check_on_surface(shapes[0]);
    CHECK(cut_indexed(shapes[1], 9, 0) == 2 + 9);
    CHECK(cut_indexed(shapes[2], 0, 0) == 6 && soup.triangle_corners == 12);
    CHECK_FAILS(r3SharedShape_ToTrimesh(shapes[0], 8, 1), R3_INVALID_ARGUMENT, "nphi");
    CHECK_FAILS(r3SharedShape_ToTrimesh(shapes[1], 4097, 8), R3_INVALID_ARGUMENT, "ntheta");
    CHECK_FAILS(r3SharedShape_ToTrimesh(shapes[3], 8, 8), R3_UNSUPPORTED, "shape");
    CHECK_FAILS(r3TriMeshData_Vertices(NULL, NULL, 0), R3_NULL_POINTER, "mesh");
    for (size_t i = 0; i < COUNT(shapes); i++)
        r3FreeSharedShape(shapes[i]);
}
#endif

int main(void) {
    RUN(solids_keep_their_surface_and_volume);
    RUN(only_2d_shapes_keep_their_border);
    RUN(any_round_shape_can_keep_its_border);
    RUN(thin_shapes_become_lines_or_sheets);
    RUN(a_half_space_becomes_a_patch_of_its_boundary);
    RUN(bad_input_is_refused);
#ifdef RAPIER_DIM3
    RUN(indexed_solids_are_closed_and_face_outwards);
    RUN(indexed_meshes_have_the_pieces_asked_for);
#endif
}
