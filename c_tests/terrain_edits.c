/* Editing part of a height field or of a voxel grid. */
#include "random_scenes/random.h"
#include "snapshot_bytes.h"
#include "stage.h"

typedef Rx(HeightfieldRect) Rect;
typedef Rx(SharedShape) Shared;

/* Cells are 1 m wide, and the field is centred on the origin. */
enum { CELLS = DIM == 3 ? 40 : 600, SIDE = CELLS + 1, HALF = CELLS / 2 };
enum { COLUMNS = DIM == 3 ? SIDE : 1, CELL_COLUMNS = DIM == 3 ? CELLS : 1 };
enum { SAMPLES = SIDE * COLUMNS, ALL_CELLS = CELLS * CELL_COLUMNS };

static Collider add_shape(World *world, const Shared *shape) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED), desc.shape.sharedShape = shape;
    return rx(InsertColliderWithoutParent)(world, &desc);
}

static Collider add_field(World *world, const Real *heights) {
    Shared *shape =
        rx(HeightfieldSharedShape)((Rx(RealView)){heights, SAMPLES}, SIDE, COLUMNS, vec(CELLS, 1, CELLS));
    Collider field = add_shape(world, shape);
    rx(FreeSharedShape)(shape);
    return field;
}

static Collider add_plain(World *world) {
    static const Real flat[SAMPLES];
    return add_field(world, flat);
}

/* `count` samples or cells along each axis, from x on, and from z = -count / 2 on. */
static Rect square_at(int x, size_t count) {
    size_t first = (size_t)(HALF + x);
    return DIM == 3 ? (Rect){HALF - count / 2, first, count, count} : (Rect){first, 0, count, 1};
}

static void level(Collider field, Rect rect, double height) {
    Real heights[64];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)height;
    rx(Collider_SetHeightfieldHeights)(field, rect, (Rx(RealView)){heights, rect.rows * rect.columns});
}

static void dig(Collider field, Rect rect, Rx(Bool) is_hole) {
    Rx(Bool) holes[64];
    for (size_t i = 0; i < COUNT(holes); i++)
        holes[i] = is_hole;
    rx(Collider_SetHeightfieldHoles)(field, rect, holes, rect.rows * rect.columns);
}

/* Of the first thing under a point, or -100. */
static double height_at(const World *world, double x, double z) {
    Rx(OptionalRayHit) ray = rx(TryCastRay)(world, NULL, vec(x, 20, z), vec(0, -1, 0), 100, 1);
    return ray.found ? 20 - ray.hit.time_of_impact : -100;
}

typedef struct Model {
    Real heights[SAMPLES];
    Rx(Bool) holes[ALL_CELLS];
} Model;

static void check_against(const World *world, const Model *model) {
    for (int cell = 0; cell < ALL_CELLS; cell++) {
        int row = cell % CELLS, column = cell / CELLS;
        const Real *corner = model->heights + row + column * SIDE;
        double expected = corner[0] + 0.25 * (corner[1] - corner[0]);
        expected += DIM == 3 ? 0.25 * (corner[SIDE * (DIM - 2)] - corner[0]) : 0;
        double along = row + 0.25 - HALF, across = column + 0.25 - HALF;
        double found = DIM == 3 ? height_at(world, across, along) : height_at(world, along, 0);
        CHECK_NEAR(found, model->holes[cell] ? -100 : expected, 2e-3);
    }
}

static void edit_at_random(Collider field, Model *model, Random *random) {
    int of_holes = chance(random, 0.4), rows = SIDE - of_holes, columns = of_holes ? CELL_COLUMNS : COLUMNS;
    int row = between(random, 0, rows - 1), column = between(random, 0, columns - 1);
    int down = between(random, 0, rows - row < 12 ? rows - row : 12);
    int across = between(random, 1, columns - column < 12 ? columns - column : 12);
    Real heights[144];
    Rx(Bool) holes[144];
    for (int i = 0; i < down * across; i++) {
        int index = row + i % down + (column + i / down) * rows;
        if (of_holes)
            model->holes[index] = holes[i] = (Rx(Bool))chance(random, 0.3);
        else
            model->heights[index] = heights[i] = (Real)uniform(random, -3, 3);
    }
    Rect rect = {(size_t)row, (size_t)column, (size_t)down, (size_t)across};
    if (of_holes)
        rx(Collider_SetHeightfieldHoles)(field, rect, holes, rect.rows * rect.columns);
    else
        rx(Collider_SetHeightfieldHeights)(field, rect, (Rx(RealView)){heights, rect.rows * rect.columns});
}

static void edits_match_a_plain_array_and_copies_keep_what_they_saw(void) {
    static Model model, earlier, read;
    World *world = rx(NewWorld)(), *other = rx(NewWorld)();
    Collider field = add_plain(world);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    Random random = {1};
    rx(SetHistoryLength)(world, 4);
    for (int i = 0; i < 40; i++)
        edit_at_random(field, &model, &random);
    run(world, 1);
    earlier = model;
    Shared *kept = rx(Collider_CloneShape)(field);
    rx(SaveCheckpoint)(world, checkpoint);
    for (int i = 0; i < 100; i++)
        edit_at_random(field, &model, &random);
    check_against(world, &model);

    Rect all = rx(Collider_HeightfieldRect)(field), cells = {0, 0, CELLS, CELL_COLUMNS};
    CHECK(all.rows == SIDE && all.columns == COLUMNS);
    CHECK(rx(Collider_HeightfieldHeights)(field, all, read.heights, SAMPLES) == SAMPLES);
    CHECK(rx(Collider_HeightfieldHoles)(field, cells, read.holes, ALL_CELLS) == ALL_CELLS);
    CHECK(memcmp(read.heights, model.heights, sizeof read.heights) == 0);
    CHECK(memcmp(read.holes, model.holes, sizeof read.holes) == 0);

    Blob blob = snapshot_of(world);
    World *copy = world_without_caches(blob);
    check_against(copy, &model);
    run(world, 1);
    World *past = rx(NewPastWorld)(world, 1);
    check_against(past, &earlier);
    rx(FreeWorld)(past);
    add_shape(other, kept);
    check_against(other, &earlier);
    rx(RestoreCheckpoint)(world, checkpoint);
    check_against(world, &earlier);
    free(blob.data), rx(FreeCheckpoint)(checkpoint), rx(FreeSharedShape)(kept);
    rx(FreeWorld)(world), rx(FreeWorld)(other), rx(FreeWorld)(copy);
}

static void a_hole_has_no_surface(void) {
    World *world = rx(NewWorld)();
    Collider field = add_plain(world);
    Body over = add_cube(world, 1, 0.5), beside = add_cube(world, 6, 0.5);
    run_until_asleep(over, NULL, NULL), run_until_asleep(beside, NULL, NULL);
    dig(field, square_at(0, 2), 1);
    CHECK(!rx(RigidBody_IsSleeping)(over) && rx(RigidBody_IsSleeping)(beside));
    run(world, 60);
    CHECK_NEAR(place_of(over).y, 0.5 - GRAVITY / 2, 0.1);
    CHECK(rx(RigidBody_IsSleeping)(beside));
    rx(RemoveRigidBody)(over, 1);

    Shared *ball = rx(BallSharedShape)(0.5), *shape = rx(Collider_CloneShape)(field);
    CHECK(rx(IntersectShape)(world, NULL, at(1, 0, 0), ball, NULL, 0) == 0);
    CHECK(!rx(TryProjectPoint)(world, NULL, vec(1, 0, 0), 0.875, 1).found);
    Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
    CHECK(!rx(TryCastShape)(world, NULL, at(1, 3, 0), vec(0, -1, 0), ball, options).found);
    Rx(ShapeMesh) *mesh = rx(SharedShape_Tessellate)(shape, 4);
    CHECK(DIM == 3 ? rx(ShapeMesh_Triangles)(mesh, NULL, 0) == 6 * (ALL_CELLS - 4)
                   : rx(ShapeMesh_Lines)(mesh, NULL, 0) == 2 * (ALL_CELLS - 2));

    BodyDesc fast = rx(DynamicRigidBodyDesc)();
    fast.ccdEnabled = 1, fast.linvel = vec(0, -100, 0);
    Body through = add_body(world, fast, vec(1, 3, 0), rx(BallColliderDesc)(0.125));
    Body stopped = add_body(world, fast, vec(3, 3, 0), rx(BallColliderDesc)(0.125));
    run(world, 10);
    CHECK(place_of(through).y < -10 && place_of(stopped).y > 0);

    /* The rim is a real edge: it holds a ball that is too wide, at the depth that geometry gives. */
    Body wide = add_dynamic(world, 1, 1, rx(BallColliderDesc)(1.25));
    run(world, 90);
    CHECK_NEAR(place_of(wide).y, 0.75, 0.02);
    rx(RemoveRigidBody)(wide, 1);
    dig(field, square_at(0, 2), 0);
    CHECK_NEAR(height_at(world, 1, 0), 0, 1e-5);
    rx(FreeShapeMesh)(mesh), rx(FreeSharedShape)(ball), rx(FreeSharedShape)(shape), rx(FreeWorld)(world);
}

static void raised_ground_lifts_what_is_on_it_and_lowered_ground_drops_it(void) {
    const double rises[] = {0.002, 0.3, 5};
    for (size_t i = 0; i < COUNT(rises); i++) {
        World *world = rx(NewWorld)();
        Collider field = add_plain(world);
        Body low = add_cube(world, 1, 0.5), high = add_cube(world, 1, 1.5), far = add_cube(world, 12, 0.5);
        run_until_asleep(high, NULL, NULL), run_until_asleep(far, NULL, NULL);
        Body flying = add_dynamic(world, 3, 0.25, rx(BallColliderDesc)(0.125));
        Body beneath = add_dynamic(world, 3, -0.25, rx(BallColliderDesc)(0.125));
        level(field, square_at(0, 5), rises[i]);
        CHECK_NEAR(place_of(beneath).y, -0.25, 0);
        run(world, 40);
        CHECK_NEAR(place_of(low).y, rises[i] + 0.5, 0.01);
        CHECK_NEAR(place_of(high).y, rises[i] + 1.5, 0.02);
        CHECK_NEAR(place_of(flying).y, rises[i] + 0.125, 0.01);
        run_until_asleep(high, NULL, NULL);
        level(field, square_at(0, 5), 0);
        run(world, 150);
        CHECK_NEAR(place_of(low).y, 0.5, 0.01);
        CHECK(rx(RigidBody_IsSleeping)(far));
        rx(FreeWorld)(world);
    }
}

static void ground_that_creeps_up_carries_a_thin_plate(void) {
    const double steps[] = {0.0005, 0.004, 0.02};
    for (size_t i = 0; i < COUNT(steps); i++) {
        World *world = rx(NewWorld)();
        Collider field = add_plain(world);
        Body plate = add_dynamic(world, 2, 0.005, rx(CuboidColliderDesc)(vec(0.3, 0.005, 0.3)));
        for (int step = 0; step < 100; step++) {
            level(field, square_at(0, 5), step * steps[i]);
            run(world, 1);
            CHECK_NEAR(place_of(plate).y, step * steps[i] + 0.005, 0.002);
        }
        rx(FreeWorld)(world);
    }
}

static void a_peak_under_one_end_lifts_a_plank(void) {
    World *world = rx(NewWorld)();
    Collider field = add_plain(world);
    Body plank = add_dynamic(world, 0, 0.05, rx(CuboidColliderDesc)(vec(4, 0.05, 0.5)));
    run_until_asleep(plank, NULL, NULL);
    level(field, square_at(3, 1), 1);
    CHECK_NEAR(place_of(plank).y, 1.05, 0.01);
    rx(FreeWorld)(world);
}

static void a_sleeping_sensor_pair_sees_the_edit(void) {
    World *world = rx(NewWorld)();
    Collider field = add_plain(world);
    ColliderDesc desc = unit_cube();
    desc.isSensor = 1, desc.activeEvents = RX(COLLISION_EVENTS);
    BodyDesc asleep = rx(DynamicRigidBodyDesc)();
    asleep.gravityScale = 0;
    Body body = add_body(world, asleep, vec(1, 0, 0), desc);
    run_until_asleep(body, NULL, NULL);
    Events *events = rx(NewEventCollector)();
    dig(field, square_at(0, 2), 1);
    run_with(world, 1, NULL, events);
    CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 1 && rx(RigidBody_IsSleeping)(body));
    rx(FreeEventCollector)(events), rx(FreeWorld)(world);
}

static Rx(VoxelKey) key_of(int x, int y, int z) {
#ifdef RAPIER_DIM2
    return (void)z, (R2VoxelKey){x, y};
#else
    return (R3VoxelKey){x, y, z};
#endif
}

static Collider add_one_voxel(World *world) {
    Vector centre = vec(0.5, -0.5, 0.5);
    Shared *shape = rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){&centre, 1});
    Collider grid = add_shape(world, shape);
    rx(FreeSharedShape)(shape);
    return grid;
}

static void a_voxel_edit_wakes_only_what_it_touches(void) {
    World *world = rx(NewWorld)();
    Collider grid = add_one_voxel(world);
    Body boxes[10];
    for (int x = 0; x < 20; x++)
        rx(Collider_SetVoxel)(grid, key_of(x, -1, 0), 1);
    for (int i = 0; i < 10; i++)
        boxes[i] = add_body(world, rx(DynamicRigidBodyDesc)(), vec(2 * i + 0.5, 0.25, 0.5),
                            rx(CuboidColliderDesc)(vec(0.25, 0.25, 0.25)));
    for (int i = 0; i < 10; i++)
        run_until_asleep(boxes[i], NULL, NULL);
    rx(Collider_SetVoxel)(grid, key_of(8, -1, 0), 0);
    run(world, 30);
    for (int i = 0; i < 10; i++)
        CHECK(i == 4 ? place_of(boxes[i]).y < -0.9 : rx(RigidBody_IsSleeping)(boxes[i]));
    rx(FreeWorld)(world);
}

static void scattered_voxel_edits_match_a_plain_array(void) {
    enum { SPAN = 300 };
    static char now[SPAN], then[SPAN];
    World *world = rx(NewWorld)();
    Collider grid = add_one_voxel(world);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    Random random = {2};
    rx(Collider_SetVoxel)(grid, key_of(0, -1, 0), 0);
    for (int edit = 0; edit < 1000; edit++) {
        int i = between(&random, 0, SPAN - 1);
        now[i] = !now[i];
        rx(Collider_SetVoxel)(grid, key_of(7 * (i - SPAN / 2), i % 11, i * i % 97 - 40), (Rx(Bool))now[i]);
        if (edit == 200)
            memcpy(then, now, SPAN), rx(SaveCheckpoint)(world, checkpoint);
    }
    for (int round = 0; round < 2; round++, rx(RestoreCheckpoint)(world, checkpoint))
        for (int i = 0; i < SPAN; i++)
            CHECK_NEAR(height_at(world, 7 * (i - SPAN / 2) + 0.5, i * i % 97 - 39.5),
                       (round ? then : now)[i] ? i % 11 + 1 : -100, 1e-3);
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(world);
}

/* Bodies of many sizes fall while the ground heaves. None may end up under it, and a snapshot taken between
 * an edit and its step goes on bit for bit. */
static void heaving_ground_loses_nothing_and_replays(void) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Random random = {seed};
        World *world = rx(NewWorld)(), *copy = NULL;
        Collider field = add_plain(world), twin = field;
        Body bodies[12];
        for (int i = 0; i < 12; i++) {
            Real size = (Real)log_uniform(&random, 0.08, 0.5);
            ColliderDesc desc =
                i % 2 ? rx(BallColliderDesc)(size) : rx(CuboidColliderDesc)(vec(size, size / 2, size));
            bodies[i] = add_dynamic(world, i - 6, uniform(&random, 0.5, 2), desc);
        }
        for (int step = 0; step < 100; step++) {
            int x = between(&random, -8, 6);
            Rect rect = square_at(x, (size_t)between(&random, 1, 5));
            double height = uniform(&random, -0.7, 0.7);
            level(field, rect, height);
            if (copy)
                level(twin, rect, height), run(copy, 1);
            if (step == 50) {
                Blob blob = snapshot_of(world);
                twin.world = copy = world_of(blob);
                run(copy, 1), free(blob.data);
            }
            run(world, 1);
        }
        CHECK(rx(StateHash)(world) == rx(StateHash)(copy));
        for (int i = 0; i < 12; i++)
            CHECK(place_of(bodies[i]).y > -0.7);
        rx(FreeWorld)(world), rx(FreeWorld)(copy);
    }
}

static void bad_edits_are_refused_and_change_nothing(void) {
    World *world = rx(NewWorld)();
    Collider field = add_plain(world), floor = add_floor(world);
    Blob before = snapshot_of(world);
    Real heights[] = {1, NAN};
    Rx(Bool) holes[] = {1, 2};
    Rx(RealView) view = {heights, 2};
    Rx(Status) invalid = RX(INVALID_ARGUMENT);
    CHECK_FAILS(rx(Collider_SetHeightfieldHeights)(field, (Rect){0, 0, 2, 1}, view), invalid,
                "number 1 is NaN");
    CHECK_FAILS(rx(Collider_SetHeightfieldHeights)(field, (Rect){0, 0, 3, 1}, view), invalid,
                "must number 3");
    CHECK_FAILS(rx(Collider_SetHeightfieldHeights)(field, (Rect){CELLS, 0, 2, 1}, view), invalid,
                "rect.rows must end");
    CHECK_FAILS(rx(Collider_SetHeightfieldHeights)(floor, (Rect){0, 0, 2, 1}, view), invalid,
                "not a height field");
    CHECK_FAILS(rx(Collider_SetHeightfieldHoles)(field, (Rect){0, 0, 2, 1}, holes, 2), invalid, "holes");
    CHECK_FAILS(rx(Collider_SetHeightfieldHoles)(field, (Rect){CELLS, 0, 1, 1}, holes, 1), invalid, "cells");
    CHECK(rx(Collider_HeightfieldRect)(floor).rows == 0 && has_bytes(world, before));
    free(before.data), rx(FreeWorld)(world);
}

int main(void) {
    RUN(edits_match_a_plain_array_and_copies_keep_what_they_saw);
    RUN(a_hole_has_no_surface);
    RUN(raised_ground_lifts_what_is_on_it_and_lowered_ground_drops_it);
    RUN(ground_that_creeps_up_carries_a_thin_plate);
    RUN(a_peak_under_one_end_lifts_a_plank);
    RUN(a_sleeping_sensor_pair_sees_the_edit);
    RUN(a_voxel_edit_wakes_only_what_it_touches);
    RUN(scattered_voxel_edits_match_a_plain_array);
    RUN(heaving_ground_loses_nothing_and_replays);
    RUN(bad_edits_are_refused_and_change_nothing);
}
