/* What is past a limit is refused by name, in a process that may use little memory and little time. */
#define _POSIX_C_SOURCE 200809L
#include "grounds.h"
#include "snapshot_bytes.h"

#ifdef __linux__
#include <sys/resource.h>

static void cap_resources(void) {
    /* In seconds of processor time, many times what an unoptimised library needs. */
    CHECK(setrlimit(RLIMIT_CPU, &(struct rlimit){30, 30}) == 0);
#ifndef __SANITIZE_ADDRESS__
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){512 << 20, 512 << 20}) == 0);
#endif
}
#else
static void cap_resources(void) {}
#endif

#define REFUSED(call, part) CHECK_FAILS(call, RX(INVALID_ARGUMENT), part)

static const size_t TOO_MANY = (1 << 28) + 1;
/* With 32-bit pointers, so many may not even fit in memory. */
#define TOO_LONG(name, type)                                                                                 \
    (TOO_MANY > PTRDIFF_MAX / sizeof(type) ? name " has a count (268435457) that is more than memory"        \
                                           : name " must have a count of at most 268435456")

static void arrays_that_are_too_long_are_not_read(void) {
    Vector points[3] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0)};
    Rx(Triangle) triangle = {0, 1, 2};
    Real heights[2] = {0};
    Rx(VectorView) many = {points, TOO_MANY};
    REFUSED(rx(ConvexHullSharedShape)(many), TOO_LONG("vertices", Vector));
    REFUSED(rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), many), TOO_LONG("points", Vector));
    REFUSED(rx(TrimeshSharedShape)((Rx(VectorView)){points, 3}, (Rx(TriangleView)){&triangle, TOO_MANY}),
            TOO_LONG("indices", Rx(Triangle)));
    REFUSED(rx(HeightfieldSharedShape)((Rx(RealView)){heights, TOO_MANY}, TOO_MANY, 1, vec(1, 1, 1)),
            TOO_LONG("heights", Real));
}

static Rx(CompoundShapeDesc) compound_of(const Rx(CompoundShapeDesc) * children, size_t count) {
    Rx(CompoundShapeDesc) desc = {at(0, 0, 0), rx(DefaultShapeDesc)()};
    desc.shape.kind = RX(SHAPE_DESC_COMPOUND);
    desc.shape.children = (Rx(CompoundShapeView)){children, count};
    return desc;
}

static void a_compound_cannot_contain_itself(void) {
    static Rx(CompoundShapeDesc) twins[2];
    twins[0] = twins[1] = compound_of(twins, 2);
    REFUSED(rx(ShapeDesc_Build)(&twins[0].shape), "not contain themselves");
}

static void compounds_nest_32_deep_and_no_more(void) {
    Rx(CompoundShapeDesc) chain[34] = {{at(0, 0, 0), rx(DefaultShapeDesc)()}};
    for (size_t i = 1; i < COUNT(chain); i++)
        chain[i] = compound_of(&chain[i - 1], 1);
    REFUSED(rx(ShapeDesc_Build)(&chain[33].shape), "at most 32 deep");
    Shape *deepest = rx(ShapeDesc_Build)(&chain[32].shape);
    chain[0].shape = collider_for(deepest).shape;
    REFUSED(rx(ShapeDesc_Build)(&chain[1].shape), "at most 32 deep");
    chain[0].shape = rx(BallColliderDesc)(-1).shape;
    REFUSED(rx(ShapeDesc_Build)(&chain[32].shape), "shape.radius must be finite and positive");
    rx(FreeSharedShape)(deepest);
}

/* A few kilobytes that describe 2^30 balls. */
static void compounds_that_multiply_are_refused_before_they_are_built(void) {
    Rx(CompoundShapeDesc) levels[31][2] = {{{at(0, 0, 0), rx(DefaultShapeDesc)()}}};
    levels[0][1] = levels[0][0];
    for (size_t i = 1; i < COUNT(levels); i++)
        levels[i][0] = levels[i][1] = compound_of(levels[i - 1], 2);
    REFUSED(rx(ShapeDesc_Build)(&levels[30][0].shape), "at most 1048576 shapes");
}

static void grids_are_bounded(void) {
    Vector corners[] = {vec(0, 0, 0), vec(1, 0, 1), vec(0, 1, 1)};
    uint32_t facets[][3] = {{1, 2, 0}};
    Rx(VectorView) vertices = {corners, 3};
    REFUSED(rx(VoxelizedMeshSharedShape)(vertices, (Rx(SurfaceElementView)){(void *)facets, 1}, (Real)1e-4),
            "at most 16777216 cells");
    REFUSED(rx(VoxelsSharedShapeFromPoints)(vec(1e-7, 1e-7, 1e-7), vertices), "4194304");
}

#if DIM == 3
static void a_hull_has_at_most_20000_corners(void) {
    static Vector points[90000];
    for (size_t i = 0; i < COUNT(points); i++) {
        double y = 1 - (2 * i + 1.0) / COUNT(points), radius = sqrt(1 - y * y), turn = 2.399963229728653 * i;
        points[i] = vec(radius * cos(turn), y, radius * sin(turn));
    }
    REFUSED(r3ConvexHullSharedShape((R3VectorView){points, COUNT(points)}), "at most 20000 corners");
}
#endif

static void iterations_and_threads_are_bounded(void) {
    Resting scene = cube_on_floor();
    rx(SetNumSolverIterations)(scene.world, 10000);
    REFUSED(rx(SetNumSolverIterations)(scene.world, 10001), "to 10000");
    REFUSED(rx(SetNumInternalPgsIterations)(scene.world, 10001), "to 10000");
    REFUSED(rx(SetMaxCcdSubsteps)(scene.world, 10001), "to 10000");
    REFUSED(rx(RigidBody_SetAdditionalSolverIterations)(scene.body, 10001), "to 10000");
    REFUSED(rx(SetNumThreads)(scene.world, 257), "to 256");
    run(scene.world, 1);
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

/* Wherever the count stands, caches included, it is refused or harmless. */
static void a_snapshot_that_claims_huge_counts_gets_no_memory_for_them(void) {
    Resting scene = cube_on_floor();
    Shape *mesh = grid_mesh();
    add_parentless(scene.world, 20, 0, collider_for(mesh));
    run(scene.world, 2);
    Blob blob = snapshot_of(scene.world);
    Rx(ErrorHandler) handler = rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    size_t refusals = 0;
    for (size_t at = LOGICAL_LENGTH; at + 4 <= blob.count; at++) {
        uint64_t old = number_at(blob, at, 4);
        put_number(blob, at, 4, 0x7ffffff0), mend(blob);
        World *world = world_of(blob);
        CHECK(world || rx(LastStatus)() == RX(INVALID_ARGUMENT));
        refusals += !world;
        rx(FreeWorld)(world);
        put_number(blob, at, 4, old);
    }
    rx(SetErrorHandler)(handler);
    CHECK(refusals > 100);
    put_number(blob, LENGTH, 8, UINT64_MAX),
        put_number(blob, HEADER_CHECKSUM, 4, crc32_of(blob.data, HEADER_CHECKSUM));
    REFUSED(world_of(blob), "truncated");
    free(blob.data), rx(FreeSharedShape)(mesh), rx(FreeWorld)(scene.world);
}

int main(void) {
    cap_resources();
    RUN(arrays_that_are_too_long_are_not_read);
    RUN(a_compound_cannot_contain_itself);
    RUN(compounds_nest_32_deep_and_no_more);
    RUN(compounds_that_multiply_are_refused_before_they_are_built);
    RUN(grids_are_bounded);
#if DIM == 3
    RUN(a_hull_has_at_most_20000_corners);
#endif
    RUN(iterations_and_threads_are_bounded);
    RUN(a_snapshot_that_claims_huge_counts_gets_no_memory_for_them);
    return 0;
}
