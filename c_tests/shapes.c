/* Shared shapes and shape descriptions, measured without a world. */
#include "harness.h"

#define PI 3.14159265358979323846
#define BY_DIM(in_2d, in_3d) (DIM == 2 ? (in_2d) : (in_3d))
#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})
#define REFUSED(call, part) CHECK_FAILS(call, RX(INVALID_ARGUMENT), part)

typedef Rx(SharedShape) Shape;

/* The surface of the box from -1 to 1, facing outwards. */
#ifdef RAPIER_DIM2
static const Vector corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
static const R2Edge surface[] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
static const R2Triangle faces[] = {{0, 1, 2}, {0, 2, 3}};
#else
static const Vector corners[] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
static const R3Triangle surface[] = {{0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}, {0, 1, 5}, {0, 5, 4},
                                     {2, 3, 7}, {2, 7, 6}, {1, 2, 6}, {1, 6, 5}, {0, 4, 7}, {0, 7, 3}};
#define faces surface
#endif
#define CORNERS VIEW(VectorView, corners)
#define SURFACE VIEW(SurfaceElementView, surface)
#define TRIANGLES VIEW(TriangleView, faces)
#define NO_EDGES ((Rx(EdgeView)){NULL, 0})
#define BOX_VOLUME BY_DIM(4.0, 8.0)
#define BALL_VOLUME BY_DIM(PI, 4 * PI / 3)

static int contains(const Shape *shape, double x, double y, double z) {
    return (int)rx(SharedShape_ContainsPoint)(shape, at(0, 0, 0), vec(x, y, z));
}

/* Checks the highest corner of the shape's bounds and its volume, then frees it. */
#define MEASURES(expression, x, y, z, volume)                                                                \
    do {                                                                                                     \
        Shape *shape_ = (expression);                                                                        \
        CHECK_VECTOR_NEAR(rx(SharedShape_ComputeAabb)(shape_, at(0, 0, 0)).maxs, vec(x, y, z), 1e-4);        \
        CHECK_NEAR(rx(SharedShape_MassProperties)(shape_, 2).mass, 2 * (volume), 1e-3);                      \
        CHECK(rx(FreeSharedShape)(shape_) == RX(OK));                                                        \
    } while (0)

static void constructors_give_the_stated_size_and_volume(void) {
    MEASURES(rx(BallSharedShape)(1), 1, 1, 1, BALL_VOLUME);
    MEASURES(rx(CuboidSharedShape)(vec(1, 2, 1)), 1, 2, 1, 2 * BOX_VOLUME);
    MEASURES(rx(RoundCuboidSharedShape)(vec(1, 1, 1), 0.5), 1.5, 1.5, 1.5, BOX_VOLUME);
    MEASURES(rx(CapsuleSharedShape)(vec(0, 0, 0), vec(3, 0, 0), 1), 4, 1, 1, BALL_VOLUME + BY_DIM(6, 3 * PI));
    MEASURES(rx(SegmentSharedShape)(vec(0, 2, 0), vec(3, 0, 1)), 3, 2, 1, 0);
    MEASURES(rx(TriangleSharedShape)(vec(0, 0, 0), vec(0, 2, 0), vec(3, 0, 0)), 3, 2, 0, BY_DIM(3, 0));
    MEASURES(rx(ConvexHullSharedShape)(CORNERS), 1, 1, 1, BOX_VOLUME);
    MEASURES(rx(RoundConvexHullSharedShape)(CORNERS, 0.25), 1.25, 1.25, 1.25, BOX_VOLUME);
    MEASURES(rx(TrimeshSharedShape)(CORNERS, TRIANGLES), 1, 1, 1, BOX_VOLUME);
    MEASURES(rx(PolylineSharedShape)(CORNERS, NO_EDGES), 1, 1, 1, 0);
    MEASURES(rx(VoxelizedMeshSharedShape)(CORNERS, SURFACE, 0.25), 1, 1, 1, BOX_VOLUME);
    MEASURES(rx(VoxelsSharedShapeFromPoints)(vec(2, 4, 2), CORNERS), 2, 4, 2, BY_DIM(32, 128));
    Real heights[] = {0, 1, 3, 2};
    MEASURES(rx(HeightfieldSharedShape)(VIEW(RealView, heights), BY_DIM(4, 2), BY_DIM(1, 2), vec(4, 2, 6)), 2,
             6, 3, 0);
#ifdef RAPIER_DIM2
    MEASURES(r2ConvexPolylineSharedShape(CORNERS), 1, 1, 1, BOX_VOLUME);
#else
    MEASURES(r3ConvexMeshSharedShape(CORNERS, SURFACE), 1, 1, 1, BOX_VOLUME);
    MEASURES(r3CylinderSharedShape(3, 1), 1, 3, 1, 6 * PI);
    MEASURES(r3ConeSharedShape(3, 1), 1, 3, 1, 2 * PI);
    MEASURES(r3RoundCylinderSharedShape(3, 1, 0.5), 1.5, 3.5, 1.5, 6 * PI);
    MEASURES(r3RoundConeSharedShape(3, 1, 0.5), 1.5, 3.5, 1.5, 2 * PI);
#endif
}

static void solids_contain_their_points(void) {
    Shape *shapes[] = {
        rx(HalfspaceSharedShape)(vec(0, 7, 0)),
        rx(ConvexDecompositionSharedShape)(CORNERS, SURFACE),
        rx(TrimeshSharedShapeWithFlags)(CORNERS, TRIANGLES, RX(TRIMESH_ORIENTED)),
#ifdef RAPIER_DIM2
        r2OrientedPolylineSharedShape(CORNERS, SURFACE),
#endif
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        CHECK(contains(shapes[i], 0.2, -0.5, 0.1) && !contains(shapes[i], 0.2, 1.5, 0.1));
        CHECK(rx(SharedShape_ContainsPoint)(shapes[i], at(0, 2, 0), vec(0.2, 1.5, 0.1)));
        rx(FreeSharedShape)(shapes[i]);
    }
}

static void descriptions_build_what_they_say(void) {
    Rx(ShapeDesc) desc = rx(DefaultShapeDesc)();
    MEASURES(rx(ShapeDesc_Build)(&desc), 0.5, 0.5, 0.5, BALL_VOLUME / BOX_VOLUME);
    desc.kind = RX(SHAPE_DESC_ROUND_CUBOID);
    desc.a = vec(1, 1, 1);
    MEASURES(rx(ShapeDesc_Build)(&desc), 1.5, 1.5, 1.5, BOX_VOLUME);
    rx(ShapeDesc_SetConvexHull)(&desc, CORNERS);
    CHECK(desc.kind == RX(SHAPE_DESC_CONVEX_HULL));
    MEASURES(rx(ShapeDesc_Build)(&desc), 1, 1, 1, BOX_VOLUME);
    rx(ShapeDesc_SetTrimesh)(&desc, CORNERS, TRIANGLES, 1023);
    CHECK(desc.kind == RX(SHAPE_DESC_TRIMESH) && desc.flags == 1023);
    MEASURES(rx(ShapeDesc_Build)(&desc), 1, 1, 1, BOX_VOLUME);
    Rx(Edge) edges[] = {{0, 1}};
    rx(ShapeDesc_SetPolyline)(&desc, CORNERS, VIEW(EdgeView, edges), 0);
    MEASURES(rx(ShapeDesc_Build)(&desc), 1, -1, -1, 0);
}

static void describing_a_shape_forgets_the_one_before(void) {
    Rx(Edge) edges[] = {{0, 1}};
    for (int setter = 0; setter < 3; setter++) {
        Rx(ShapeDesc) desc;
        memset(&desc, 0x55, sizeof desc);
        if (setter == 0)
            rx(ShapeDesc_SetTrimesh)(&desc, CORNERS, TRIANGLES, 0);
        else if (setter == 1)
            rx(ShapeDesc_SetPolyline)(&desc, CORNERS, VIEW(EdgeView, edges), 0);
        else
            rx(ShapeDesc_SetConvexHull)(&desc, CORNERS);
        CHECK((desc.triangles.data != NULL) == (setter == 0) && (desc.edges.data != NULL) == (setter == 1));
        CHECK(desc.flags == 0 && desc.radius == 0.5 && desc.borderRadius == 0 && desc.a.x == 0);
        CHECK(!desc.heights.data && !desc.sharedShape && desc.children.count == 0);
    }
}

static void compounds_and_clones_outlive_the_reference_they_came_from(void) {
    Shape *box = rx(CuboidSharedShape)(vec(1, 1, 1));
    Shape *clone = rx(SharedShape_Clone)(box);
    Rx(CompoundShapeDesc) inner[] = {{at(2, 0, 0), rx(DefaultShapeDesc)()}};
    inner[0].shape.kind = RX(SHAPE_DESC_SHARED);
    inner[0].shape.sharedShape = box;
    Rx(CompoundShapeDesc) outer[] = {inner[0], {at(0, 4, 0), rx(DefaultShapeDesc)()}};
    outer[1].shape.kind = RX(SHAPE_DESC_COMPOUND);
    outer[1].shape.children = VIEW(CompoundShapeView, inner);
    Shape *compound = rx(CompoundSharedShape)(VIEW(CompoundShapeView, outer));
    rx(FreeSharedShape)(box);

    CHECK(contains(compound, 2, 4, 0) && !contains(compound, 2, 2, 0));
    CHECK_VECTOR_NEAR(rx(SharedShape_MassProperties)(compound, 1).local_com, vec(2, 2, 0), 1e-5);
    MEASURES(compound, 3, 5, 1, 2 * BOX_VOLUME);
    MEASURES(clone, 1, 1, 1, BOX_VOLUME);
    CHECK_FAILS(rx(SharedShape_Clone)(box), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(FreeSharedShape)(box), RX(INVALID_HANDLE), "freed");
    CHECK(rx(FreeSharedShape)(NULL) == RX(OK));
}

static void bad_input_is_refused_by_name(void) {
    REFUSED(rx(BallSharedShape)(NAN), "radius");
    REFUSED(rx(CuboidSharedShape)(vec(1, 0, 1)), "half_extents");
    REFUSED(rx(HalfspaceSharedShape)(vec(0, 0, 0)), "normal");
    REFUSED(rx(ConvexHullSharedShape)((Rx(VectorView)){corners, 1}), "vertices");
    REFUSED(rx(TrimeshSharedShape)((Rx(VectorView)){corners, 3}, TRIANGLES), "indices");
    REFUSED(rx(TrimeshSharedShapeWithFlags)(CORNERS, TRIANGLES, 1024), "flags");
    REFUSED(rx(VoxelizedMeshSharedShape)(CORNERS, SURFACE, (Real)1e-5), "voxel_size");
    REFUSED(rx(CompoundSharedShape)((Rx(CompoundShapeView)){NULL, 0}), "children");
    CHECK_FAILS(rx(ShapeDesc_Build)(NULL), RX(NULL_POINTER), "desc");
    CHECK_FAILS(rx(SharedShape_ComputeAabb)(NULL, at(0, 0, 0)), RX(NULL_POINTER), "shape");

    Rx(ShapeDesc) desc = rx(DefaultShapeDesc)(), before;
    memcpy(&before, &desc, sizeof desc);
    CHECK_FAILS(rx(ShapeDesc_SetTrimesh)(&desc, CORNERS, (Rx(TriangleView)){NULL, 1}, 0), RX(NULL_POINTER),
                "indices");
    CHECK(memcmp(&before, &desc, sizeof desc) == 0);
    desc.kind = 17;
    REFUSED(rx(ShapeDesc_Build)(&desc), "desc.kind");

    Rx(CompoundShapeDesc) itself[] = {{at(0, 0, 0), rx(DefaultShapeDesc)()}};
    itself[0].shape.kind = RX(SHAPE_DESC_COMPOUND);
    itself[0].shape.children = VIEW(CompoundShapeView, itself);
    REFUSED(rx(ShapeDesc_Build)(&itself[0].shape), "children");

    Shape *ball = rx(BallSharedShape)(1);
    REFUSED(rx(SharedShape_MassProperties)(ball, -1), "density");
    REFUSED(contains(ball, INFINITY, 0, 0), "point");
    rx(FreeSharedShape)(ball);
}

static void too_few_or_coincident_points_make_no_solid(void) {
    for (double size = 1e-3; size < 2e3; size *= 1e3) {
        Vector same[4], line[4], flat[4];
        for (int i = 0; i < 4; i++) {
            same[i] = vec(size, size, size);
            line[i] = vec(i * size, 2 * i * size, -i * size);
            flat[i] = vec(i % 2 * size, size, i / 2 * size);
        }
        const Vector *clouds[] = {same, line, flat};
        for (size_t variant = 0; variant < 5 * COUNT(clouds); variant++) {
            Rx(VectorView) points = {clouds[variant / 5], variant % 5};
            /* In space, a hull may be flat. */
            if (DIM == 2 || points.data != flat || points.count < 3) {
                REFUSED(rx(ConvexHullSharedShape)(points), "vertices");
                REFUSED(rx(RoundConvexHullSharedShape)(points, (Real)size), "vertices");
            }
            for (size_t elements = 0; elements < 3; elements++)
                REFUSED(
                    rx(ConvexDecompositionSharedShape)(points, (Rx(SurfaceElementView)){surface, elements}),
                    "ices");
        }
    }
}

static void an_index_beyond_the_vertices_is_refused(void) {
    const uint32_t indices[] = {COUNT(corners), 1u << 16, 1u << 31, UINT32_MAX};
    for (size_t i = 0; i < 3 * COUNT(indices); i++) {
        uint32_t bad[] = {0, 1, 2};
        bad[i % 3] = indices[i / 3];
        Rx(Triangle) faces[] = {{0, 2, 3}, {bad[0], bad[1], bad[2]}};
        Rx(Edge) edges[] = {{bad[0], bad[1]}, {bad[1], bad[2]}};
#ifdef RAPIER_DIM2
        R2SurfaceElementView elements = VIEW(SurfaceElementView, edges);
#else
        R3SurfaceElementView elements = VIEW(SurfaceElementView, faces);
        REFUSED(r3ConvexMeshSharedShape(CORNERS, elements), "indices");
#endif
        REFUSED(rx(TrimeshSharedShape)(CORNERS, VIEW(TriangleView, faces)), "indices");
        REFUSED(rx(PolylineSharedShape)(CORNERS, VIEW(EdgeView, edges)), "indices");
        REFUSED(rx(ConvexDecompositionSharedShape)(CORNERS, elements), "indices");
        REFUSED(rx(VoxelizedMeshSharedShape)(CORNERS, elements, 0.5), "indices");
    }
}

#ifdef RAPIER_DIM2
static void circles_of_any_fineness_decompose(void) {
    Vector points[250];
    R2Edge edges[250];
    for (uint32_t count = 3; count <= 250; count += count < 6 || count >= 240 ? 1 : 39) {
        double radius = pow(100, count % 3) / 100;
        for (uint32_t i = 0; i < count; i++) {
            points[i] = vec(radius * cos(2 * PI * i / count), radius * sin(2 * PI * i / count), 0);
            edges[i] = (R2Edge){i, (i + 1) % count};
        }
        Shape *shape = r2ConvexDecompositionSharedShape((R2VectorView){points, count},
                                                        (R2SurfaceElementView){edges, count});
        double area = count / 2.0 * sin(2 * PI / count) * radius * radius;
        CHECK_NEAR(r2SharedShape_MassProperties(shape, 1).mass / area, 1, 0.02);
        r2FreeSharedShape(shape);
    }
}
#endif

int main(void) {
    RUN(constructors_give_the_stated_size_and_volume);
    RUN(solids_contain_their_points);
    RUN(descriptions_build_what_they_say);
    RUN(describing_a_shape_forgets_the_one_before);
    RUN(compounds_and_clones_outlive_the_reference_they_came_from);
    RUN(bad_input_is_refused_by_name);
    RUN(too_few_or_coincident_points_make_no_solid);
    RUN(an_index_beyond_the_vertices_is_refused);
#ifdef RAPIER_DIM2
    RUN(circles_of_any_fineness_decompose);
#endif
    return 0;
}
