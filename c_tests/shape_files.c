/* Shapes as bytes. Every release has to open the files `v1_shape` and `v1_holes` in `snapshots/`. Given the
 * argument `write`, this program writes those for its dimension and precision instead, unless they are there
 * already. */
#include "random_scenes/random.h"
#include "snapshot_bytes.h"
#include "stage.h"

typedef Rx(SharedShape) Shared;

enum { SIDE = 5, COLUMNS = DIM == 3 ? SIDE : 1, KINDS = 8 };

static Blob bytes_of(const Shared *shape) {
    Rx(Bytes) *bytes = rx(SerializeSharedShape)(shape);
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    Blob blob = blob_of(view.data, view.count);
    rx(FreeBytes)(bytes);
    return blob;
}

static Shared *shape_of(Blob blob) {
    return rx(DeserializeSharedShape)(blob.data, blob.count);
}

static Shared *shape_without_caches(Blob blob) {
    Blob foreign = blob_of(blob.data, blob.count);
    put_number(foreign, REVISION, 2, 0xffff);
    mend(foreign);
    Shared *shape = shape_of(foreign);
    free(foreign.data);
    return shape;
}

/* Frees the shape. */
static World *world_with(Shared *shape) {
    World *world = rx(NewWorld)();
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED), desc.shape.sharedShape = shape;
    rx(InsertColliderWithoutParent)(world, &desc);
    rx(FreeSharedShape)(shape);
    return world;
}

/* Level at y = 1 from -2 to 2, with a hole from 0 to 1. */
static World *world_with_a_hole(void) {
    Real heights[SIDE * COLUMNS];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = 1;
    World *world = world_with(
        rx(HeightfieldSharedShape)((Rx(RealView)){heights, COUNT(heights)}, SIDE, COLUMNS, vec(4, 1, 4)));
    Collider field;
    Rx(Bool) hole = 1;
    rx(ColliderHandles)(world, &field, 1);
    rx(Collider_SetHeightfieldHoles)(field, (Rx(HeightfieldRect)){2, DIM == 3 ? 2 : 0, 1, 1}, &hole, 1);
    return world;
}

/* A strip from x = -2 to 2 with its top at y = 1, and one triangle that is repeated and one without area. */
static Shared *strip(void) {
    Vector vertices[34];
    Rx(Triangle) triangles[34] = {[32] = {0, 1, 2}, [33] = {3, 3, 4}};
    for (uint32_t i = 0; i < 34; i++)
        vertices[i] = vec((i / 2) / 4.0 - 2, DIM == 3 ? 1 : i % 2, i % 2 ? 2 : -2);
    for (uint32_t i = 0; i < 32; i++)
        triangles[i] = (Rx(Triangle)){i, i + 1, i + 2};
    return rx(TrimeshSharedShape)((Rx(VectorView)){vertices, 34}, (Rx(TriangleView)){triangles, 34});
}

/* Each but the polyline has its top at y = 1 over the point (-0.25, 0.25). */
static Shared *shape_of_kind(int kind) {
    Vector corners[8], centres[] = {vec(-0.5, 0.5, 0.5), vec(0.5, 0.5, 0.5), vec(-0.5, -9.5, 0.5)};
    for (int i = 0; i < 8; i++)
        corners[i] = vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    if (kind == 0)
        return strip();
    if (kind == 1)
        return rx(ConvexHullSharedShape)((Rx(VectorView)){corners, 8});
    if (kind == 2)
        return rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){centres, 3});
    if (kind == 3)
        return rx(CuboidSharedShape)(vec(1, 1, 1));
    if (kind == 4)
        return rx(PolylineSharedShape)((Rx(VectorView)){corners, 4}, (Rx(EdgeView)){NULL, 0});
    Collider field;
    World *world = world_with_a_hole();
    rx(ColliderHandles)(world, &field, 1);
    Shared *source = kind == 5 ? strip() : rx(Collider_CloneShape)(field);
    Shared *shape =
        rx(ScaledSharedShape)(source, vec(kind == 5 || (kind == 7 && DIM == 2) ? -0.125 : 1, 1, 1));
    rx(FreeSharedShape)(source), rx(FreeWorld)(world);
    return shape;
}

/* Every kind, 10 m apart. */
static Shared *collection(void) {
    Rx(CompoundShapeDesc) children[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        children[kind] = (Rx(CompoundShapeDesc)){at(10 * kind, 0, 0), rx(DefaultShapeDesc)()};
        children[kind].shape.kind = RX(SHAPE_DESC_SHARED);
        children[kind].shape.sharedShape = shape_of_kind(kind);
    }
    Shared *all = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, KINDS});
    for (int kind = 0; kind < KINDS; kind++)
        rx(FreeSharedShape)((Shared *)children[kind].shape.sharedShape);
    return all;
}

static double height_at(const World *world, double x) {
    Rx(OptionalRayHit) ray = rx(TryCastRay)(world, NULL, vec(x, 5, 0.25), vec(0, -1, 0), 100, 1);
    return ray.found ? 5 - ray.hit.time_of_impact : -100;
}

static void check_collection(Shared *shape) {
    World *world = world_with(shape);
    for (int kind = 0; kind < KINDS; kind++)
        CHECK_NEAR(height_at(world, 10 * kind - 0.2), kind == 4 && DIM == 3 ? -100 : 1, 1e-5);
    CHECK(height_at(world, 60.5) == -100 && height_at(world, 70 + (DIM == 3 ? 0.5 : -0.0625)) == -100);
    rx(FreeWorld)(world);
}

/* Frees the shape. */
static uint64_t hash_of_sliding_on(Shared *shape) {
    World *world = world_with(shape);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vec(2, 0, 0);
    add_body(world, desc, vec(-0.5, 1.25, 0.25), rx(CuboidColliderDesc)(vec(0.25, 0.25, 0.25)));
    run(world, 20);
    uint64_t hash = rx(StateHash)(world);
    rx(FreeWorld)(world);
    return hash;
}

static void every_kind_comes_back_the_same(void) {
    for (int kind = 0; kind <= KINDS; kind++) {
        Shared *shape = kind < KINDS ? shape_of_kind(kind) : collection();
        Blob blob = bytes_of(shape);
        uint64_t hash = hash_of_sliding_on(shape);
        Shared *copies[] = {shape_of(blob), shape_without_caches(blob)};
        for (int i = 0; i < 2; i++) {
            Blob again = bytes_of(copies[i]);
            CHECK(again.count == blob.count && memcmp(again.data, blob.data, blob.count) == 0);
            CHECK(hash_of_sliding_on(copies[i]) == hash);
            free(again.data);
        }
        free(blob.data);
    }
}

static void damage_is_refused_or_harmless(void) {
    Shared *shape = collection();
    World *world = rx(NewWorld)();
    Blob blob = bytes_of(shape), snapshot = snapshot_of(world);
    Rx(Status) invalid = RX(INVALID_ARGUMENT);
    CHECK_FAILS(shape_of(snapshot), invalid, "is not a Riposte shape");
    CHECK_FAILS(world_of(blob), invalid, "is not a Riposte snapshot");
    CHECK_FAILS(shape_of((Blob){blob.data, blob.count - 1}), invalid, "is truncated");
    blob.data[blob.count - 1] ^= 1;
    CHECK_FAILS(shape_of(blob), invalid, "checksum");
    blob.data[blob.count - 1] ^= 1;

    Random random = {3};
    rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
    for (size_t place = LOGICAL_LENGTH; place < blob.count; place++) {
        uint8_t original = blob.data[place];
        blob.data[place] ^= (uint8_t)(1 << between(&random, 0, 7));
        mend(blob);
        Shared *damaged = shape_of(blob);
        CHECK(damaged || rx(LastStatus)() == invalid);
        if (damaged) {
            World *probe = world_with(damaged);
            add_cube(probe, 0, 1.5);
            for (int kind = 0; kind < KINDS; kind++)
                height_at(probe, 10 * kind), CHECK(rx(LastStatus)() == RX(OK));
            CHECK(rx(Step)(probe, NULL, NULL) == RX(OK));
            rx(FreeWorld)(probe);
        }
        blob.data[place] = original;
    }
    free(blob.data), free(snapshot.data), rx(FreeSharedShape)(shape), rx(FreeWorld)(world);
}

static FILE *open_file(const char *name, const char *mode) {
    char path[4096];
    int directory = (int)(strlen(__FILE__) - strlen("shape_files.c"));
    snprintf(path, sizeof path, "%.*ssnapshots/%s_%dd_f%d.bin", directory, __FILE__, name, DIM,
             (int)sizeof(Real) * 8);
    return fopen(path, mode);
}

static Blob file(const char *name) {
    static uint8_t contents[1 << 16];
    FILE *stream = open_file(name, "rb");
    CHECK(stream);
    size_t count = fread(contents, 1, sizeof contents, stream);
    fclose(stream);
    return blob_of(contents, count);
}

static void version_1_opens_with_its_caches_and_without(void) {
    Blob shape = file("v1_shape"), holes = file("v1_holes");
    check_collection(shape_of(shape));
    check_collection(shape_without_caches(shape));
    World *worlds[] = {world_of(holes), world_without_caches(holes)};
    for (int i = 0; i < 2; i++) {
        CHECK_NEAR(height_at(worlds[i], -0.5), 1, 1e-5);
        CHECK(height_at(worlds[i], 0.5) == -100);
        rx(FreeWorld)(worlds[i]);
    }
    free(shape.data), free(holes.data);
}

static void write_file(const char *name, Blob blob) {
    FILE *stream = open_file(name, "wbx");
    CHECK(!stream || (fwrite(blob.data, 1, blob.count, stream) == blob.count && fclose(stream) == 0));
    free(blob.data);
}

static void write_files(void) {
    Shared *shape = collection();
    World *world = world_with_a_hole();
    write_file("v1_shape", bytes_of(shape));
    write_file("v1_holes", snapshot_of(world));
    check_collection(shape);
    rx(FreeWorld)(world);
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "write") == 0) {
        RUN(write_files);
        return 0;
    }
    RUN(every_kind_comes_back_the_same);
    RUN(damage_is_refused_or_harmless);
    RUN(version_1_opens_with_its_caches_and_without);
}
