/* Fast bodies against fixed colliders of every shape: what must stop them, and what must not. */
#include "bullets.h"

#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})
#define CELLS 40
#define NODES (CELLS + 1)

typedef Rx(SharedShape) Shape;

/* `extent` is how far it reaches up, for a wall, or down, for a bullet. */
typedef struct Sample {
    const char *name;
    Shape *shape;
    double extent;
} Sample;

static ColliderDesc made_of(Shape *shape) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    return desc;
}

static void free_samples(Sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        rx(FreeSharedShape)(samples[i].shape);
}

/* Thin floors of many parts, with seams every metre from x = -20 to 20. */
static size_t make_seamed(Sample *out) {
    Sample *next = out;
    Vector vertices[NODES * 2], chain[NODES], cells[CELLS];
    Rx(Triangle) triangles[2 * CELLS];
    Rx(CompoundShapeDesc) tiles[CELLS];
    Real heights[NODES * 4] = {0};
    for (uint32_t i = 0; i < NODES; i++) {
        double x = (double)i - CELLS / 2;
        chain[i] = vec(x, 0, 0);
        vertices[i] = vec(x, 0, -3);
        vertices[NODES + i] = vec(x, DIM == 3 ? 0 : -0.01, 3);
        if (i == CELLS)
            break;
        triangles[2 * i] = (Rx(Triangle)){i, i + NODES, i + 1};
        triangles[2 * i + 1] = (Rx(Triangle)){i + 1, i + NODES, i + NODES + 1};
        cells[i] = vec(x + 0.5, -0.005, 3);
        tiles[i].pose = at(x + 0.5, -0.005, 0);
        tiles[i].shape = rx(CuboidColliderDesc)(vec(0.5, 0.005, 3)).shape;
    }
    *next++ = (Sample){"mesh",
                       rx(TrimeshSharedShape)(VIEW(VectorView, vertices), VIEW(TriangleView, triangles)), 0};
    size_t rows = DIM == 3 ? 4 : NODES, columns = DIM == 3 ? NODES : 1;
    Rx(RealView) field = {heights, rows * columns};
    *next++ = (Sample){"height field", rx(HeightfieldSharedShape)(field, rows, columns, vec(CELLS, 1, 6)), 0};
    *next++ =
        (Sample){"voxels", rx(VoxelsSharedShapeFromPoints)(vec(1, 0.01, 6), VIEW(VectorView, cells)), 0};
    *next++ = (Sample){"tiles", rx(CompoundSharedShape)(VIEW(CompoundShapeView, tiles)), 0};
    if (DIM == 2)
        *next++ = (Sample){"polyline",
                           rx(PolylineSharedShape)(VIEW(VectorView, chain), (Rx(EdgeView)){NULL, 0}), 0};
    return (size_t)(next - out);
}

/* Each is level where the bullets come down, at x = 0.3 and z = 1.5. */
static size_t make_walls(Sample *out) {
    Sample *next = out + make_seamed(out);
    const Vector wedge[] = {vec(-9, 0, -4), vec(9, 0, -4), vec(0, -0.01, 0), vec(0, 0, 9)};
    Rx(VectorView) corners = {wedge, DIM + 1};
    *next++ = (Sample){"cuboid", rx(CuboidSharedShape)(vec(4, 0.005, 4)), 0.005};
    *next++ = (Sample){"vast cuboid", rx(CuboidSharedShape)(vec(5000, 0.005, 5000)), 0.005};
    *next++ = (Sample){"round cuboid", rx(RoundCuboidSharedShape)(vec(4, 0.005, 4), (Real)0.005), 0.01};
    *next++ = (Sample){"half-space", rx(HalfspaceSharedShape)(vec(0, 1, 0)), 0};
    *next++ = (Sample){"hull", rx(ConvexHullSharedShape)(corners), 0};
    *next++ = (Sample){"triangle", rx(TriangleSharedShape)(wedge[0], wedge[1], wedge[DIM]), 0};
#if DIM == 3
    *next++ = (Sample){"cylinder", r3CylinderSharedShape((Real)0.005, 4), 0.005};
#else
    *next++ = (Sample){"segment", r2SegmentSharedShape(wedge[0], wedge[1]), 0};
    *next++ = (Sample){"capsule", r2CapsuleSharedShape(wedge[0], wedge[1], (Real)0.005), 0.005};
#endif
    return (size_t)(next - out);
}

/* Each lands level, so that a hit gives it no spin. */
static size_t make_bullets(Sample *out, double size) {
    Sample *next = out;
    Real r = (Real)size;
    const Vector gem[] = {vec(0, -r, 0), vec(0, r, 0), vec(r, 0, 0),
                          vec(-r, 0, 0), vec(0, 0, r), vec(0, 0, -r)};
    const Rx(CompoundShapeDesc) pair[] = {{at(0, -r, 0), rx(BallColliderDesc)(r).shape},
                                          {at(0, r, 0), rx(CuboidColliderDesc)(vec(r, r, r)).shape}};
    *next++ = (Sample){"ball", rx(BallSharedShape)(r), r};
    *next++ = (Sample){"cuboid", rx(CuboidSharedShape)(vec(r, r, r)), r};
    *next++ = (Sample){"capsule", rx(CapsuleSharedShape)(gem[0], gem[1], r), 2 * r};
    *next++ = (Sample){"hull", rx(ConvexHullSharedShape)((Rx(VectorView)){gem, 2 * DIM}), r};
    *next++ = (Sample){"compound", rx(CompoundSharedShape)(VIEW(CompoundShapeView, pair)), 2 * r};
#if DIM == 3
    *next++ = (Sample){"cylinder", r3CylinderSharedShape(r, r), r};
    *next++ = (Sample){"cone", r3ConeSharedShape(r, r), r};
#endif
    return (size_t)(next - out);
}

static void fire_at(const Sample *wall, const Sample *bullet, double speed) {
    World *world = weightless_world();
    add_parentless(world, 0, 0, made_of(wall->shape));
    double touch = wall->extent + bullet->extent;
    Body body = launch(world, vec(0.3, touch + 1.4 * speed * DT, 1.5), vec(0, -speed, 0),
                       slick(made_of(bullet->shape), 0));
    run(world, 2);
    double gap = place_of(body).y - touch, kept = velocity_of(body).y;
    run(world, 4);
    if (gap < -0.001 || gap > 0.02 * speed * DT || fabs(kept) > 0.1 * speed ||
        place_of(body).y < wall->extent)
        FAIL("%s of %g on %s at %g: stopped %g off with speed %g, then at %g", bullet->name, bullet->extent,
             wall->name, speed, gap, kept, (double)place_of(body).y);
    rx(FreeWorld)(world);
}

static void bullets_stop_at_thin_walls_within_the_step(void) {
    const double sizes[] = {0.01, 0.1, 0.5}, speeds[] = {45, 150, 400};
    Sample walls[16], bullets[8];
    size_t wall_count = make_walls(walls);
    for (size_t size = 0; size < COUNT(sizes); size++) {
        size_t bullet_count = make_bullets(bullets, sizes[size]);
        for (size_t i = 0; i < wall_count * bullet_count * COUNT(speeds); i++)
            fire_at(&walls[i % wall_count], &bullets[i / wall_count % bullet_count],
                    speeds[i / wall_count / bullet_count]);
        free_samples(bullets, bullet_count);
    }
    free_samples(walls, wall_count);
}

static double random_within(uint32_t *seed, double limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return limit * ((*seed >> 8) / 8388608.0 - 1);
}

static void tumbling_bullets_never_leave_a_room_of_thin_walls(void) {
    Sample bullets[8];
    size_t count = make_bullets(bullets, 0.05);
    uint32_t seed = 1;
    for (size_t i = 0; i < 6 * count; i++) {
        World *world = rx(NewWorld)();
        for (int side = 0; side < 2 * DIM; side++) {
            double half[3] = {3, 3, 3}, place[3] = {0};
            half[side / 2] = 0.005;
            place[side / 2] = side % 2 ? 2 : -2;
            ColliderDesc wall = rx(CuboidColliderDesc)(vec(half[0], half[1], half[2]));
            wall.position = at(place[0], place[1], place[2]);
            rx(InsertColliderWithoutParent)(world, &wall);
        }
        ColliderDesc shape = made_of(bullets[i % count].shape);
        shape.restitution = (Real)1.6;
        double x = random_within(&seed, 200), y = random_within(&seed, 200), z = random_within(&seed, 200);
        Body body = launch(world, ZERO, vec(x, y, z), shape);
        rx(RigidBody_SetAngvel)(body, about_z(random_within(&seed, 40)), 1);
        rx(RigidBody_SetAllowFastRotation)(body, i / count % 2);
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            for (int axis = 0; axis < DIM; axis++)
                if (fabs(rx(VectorDot)(place_of(body), vec(axis == 0, axis == 1, axis == 2))) > 2)
                    FAIL("%s %zu left in step %d", bullets[i % count].name, i, step);
        }
        rx(FreeWorld)(world);
    }
    free_samples(bullets, count);
}

/* It starts `sunk` into the floor, and crosses 30 seams. */
static void slide_over(World *world, const char *name, ColliderDesc shape, double spin, double sunk) {
    Body body = launch(world, vec(-16, 0.25 - sunk, 1.5), vec(90, 0, 0), slick(shape, 0));
    rx(RigidBody_SetAllowFastRotation)(body, 1);
    rx(RigidBody_SetAngvel)(body, about_z(spin), 1);
    run(world, 20);
    CHECK(rx(RigidBody_IsCcdActive)(body));
    if (fabs(place_of(body).x - 14) > 0.03 || fabs(velocity_of(body).x - 90) > 0.09)
        FAIL("on %s it got to %g, at %g", name, (double)place_of(body).x, (double)velocity_of(body).x);
    rx(RemoveRigidBody)(body, 1);
}

static void sliding_and_rolling_over_seams_loses_no_ground(void) {
    Sample floors[16];
    size_t count = make_seamed(floors);
    ColliderDesc ball = rx(BallColliderDesc)(0.25), box = rx(CuboidColliderDesc)(vec(0.25, 0.25, 0.25));
    for (size_t i = 0; i < count; i++) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, made_of(floors[i].shape));
        slide_over(world, floors[i].name, ball, -360, 0);
        slide_over(world, floors[i].name, box, 0, 0);
        slide_over(world, floors[i].name, box, 0, 0.004);
        rx(FreeWorld)(world);
    }
    free_samples(floors, count);

    World *world = rx(NewWorld)();
    for (int i = 0; i < CELLS; i++)
        add_parentless(world, i - CELLS / 2, -0.5, rx(CuboidColliderDesc)(vec(0.5, 0.5, 3)));
    slide_over(world, "separate cubes", ball, -360, 0);
    slide_over(world, "separate cubes", box, 0, 0);
#if DIM == 3
    ColliderDesc wheel = r3CylinderColliderDesc(0.25, 0.25);
    wheel.position.rotation = r3RotationFromAxisAngle(vec(1, 0, 0), (Real)asin(1));
    slide_over(world, "separate cubes", wheel, -40, 0);
#endif
    rx(FreeWorld)(world);
}

static void a_sliding_box_still_hits_a_low_step(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    add_parentless(world, 5.05, 0, rx(CuboidColliderDesc)(vec(0.05, 0.05, 2)));
    Body box = launch(world, vec(0, 0.25, 0), vec(90, 0, 0),
                      slick(rx(CuboidColliderDesc)(vec(0.25, 0.25, 0.25)), 0));
    run(world, 4);
    /* It is struck 0.2 to 0.25 below its centre and trips, which leaves it at most 0.6 of its speed. */
    CHECK(velocity_of(box).x < 0.6 * 90 + 1);
    CHECK(spin_of(box) < 0);
    rx(FreeWorld)(world);
}

/* A rod of length 4 turns about its middle, and a peg of radius 0.02 stands 1.5 out at an angle of 1. */
static void a_spinning_rod_strikes_a_peg(void) {
    const double spins[] = {20, 45, 150, 500};
    for (size_t i = 0; i < COUNT(spins); i++) {
        World *world = weightless_world();
        Vector peg = vec(1.5 * cos(1), 1.5 * sin(1), 0);
        add_parentless(world, peg.x, peg.y, rx(BallColliderDesc)((Real)0.02));
        Body rod = add_dynamic(world, 0, 0, slick(rx(CuboidColliderDesc)(vec(2, 0.02, 0.02)), 0));
        rx(RigidBody_SetAllowFastRotation)(rod, 1);
        rx(RigidBody_SetAngvel)(rod, about_z(spins[i]), 1);
        run(world, (int)ceil(0.97 / (spins[i] * DT)));
        /* Its inertia is 4/3 of its mass. It recoils from the peg, square to where it was at the touch. */
        double kept = 1 / (1 + 1.5 * 1.5 * 0.75), touch = 1 - asin(0.04 / 1.5);
        CHECK_NEAR(spin_of(rod) / spins[i], kept, 0.01);
        CHECK_VECTOR_NEAR(rx(VectorScale)(velocity_of(rod), (Real)(1 / (1.5 * kept * spins[i]))),
                          vec(sin(touch), -cos(touch), 0), 0.01);
        rx(FreeWorld)(world);
    }
}

/* The end that lands first whips the other one down. */
static void a_tilted_plank_does_not_swing_through_a_thin_floor(void) {
    Sample floors[16];
    size_t count = make_seamed(floors);
    for (size_t i = 0; i < 3 * count; i++) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, made_of(floors[i / 3].shape));
        Body plank =
            launch(world, vec(0, 3, 1.5), vec(0, -100, 0), rx(CuboidColliderDesc)(vec(1, 0.05, 0.2)));
        rx(RigidBody_SetRotation)(plank, rotation_z(0.1 + 0.4 * (double)(i % 3)), 1);
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            if (place_of(plank).y < 0)
                FAIL("it went through %s", floors[i / 3].name);
        }
        rx(FreeWorld)(world);
    }
    free_samples(floors, count);
}

static void a_near_miss_is_untouched_and_a_glancing_hit_is_not(void) {
    for (int hits = 0; hits < 2; hits++) {
        World *world = weightless_world();
        add_parentless(world, 5, hits ? 0.53 : 0.551, rx(BallColliderDesc)(0.5));
        Body body = shoot(world, 0, 400, pellet(1));
        run(world, 1);
        /* The hit turns it by twice the angle at which it grazes. */
        double touch = 5 - sqrt(0.55 * 0.55 - 0.53 * 0.53), turn = hits ? 2 * acos(0.53 / 0.55) : 0;
        double rest = 400 * DT - touch;
        CHECK_VECTOR_NEAR(place_of(body), vec(touch + rest * cos(turn), -rest * sin(turn), 0), 0.002);
        rx(FreeWorld)(world);
    }
}

static void skins_are_kept_clear(void) {
    World *world = weightless_world();
    rx(Collider_SetContactSkin)(add_parentless(world, 5, 0, pane()), (Real)0.2);
    Body body = shoot(world, 0, 400, pellet(0));
    rx(Collider_SetContactSkin)(collider_of(body), (Real)0.1);
    run(world, 3);
    CHECK_NEAR(place_of(body).x, 5 - 0.06 - 0.3, 0.002);
    rx(FreeWorld)(world);
}

static void a_one_sided_floor_stops_bullets_only_from_its_front(void) {
    const Vector corners[] = {vec(9, 0, -4), vec(-9, 0, -4), vec(0, 0, 9)};
#if DIM == 3
    const R3Triangle face[] = {{0, 1, 2}};
    Shape *floor = r3TrimeshSharedShapeWithFlags(VIEW(VectorView, corners), VIEW(TriangleView, face),
                                                 R3_TRIMESH_ORIENTED | R3_TRIMESH_FIX_INTERNAL_EDGES);
#else
    Shape *floor = r2OrientedPolylineSharedShape((R2VectorView){corners, 2}, (R2EdgeView){NULL, 0});
#endif
    for (int side = -1; side <= 1; side += 2) {
        World *world = weightless_world();
        add_parentless(world, 0, 0, made_of(floor));
        Body body = launch(world, vec(0, side, 0), vec(0, -120 * side, 0), pellet(0));
        run(world, 2);
        CHECK_NEAR(place_of(body).y, side > 0 ? 0.05 : 3, 0.001);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(floor);
}

/* It is pushed out fast enough to be swept, and starts with its middle just outside the wall. */
static void a_plate_that_is_half_in_a_wall_comes_out(void) {
    for (int i = 0; i < 8; i++) {
        World *world = weightless_world();
        add_parentless(world, -1, 0, rx(CuboidColliderDesc)(vec(1, 2, 2)));
        Body plate = add_dynamic(world, 1e-5 * (1 << i), 0, rx(CuboidColliderDesc)(vec(0.3, 0.02, 0.3)));
        run(world, 60);
        CHECK(rx(Collider_ComputeAabb)(collider_of(plate)).mins.x > -0.005);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_plate_that_is_half_in_a_wall_comes_out);
    RUN(bullets_stop_at_thin_walls_within_the_step);
    RUN(tumbling_bullets_never_leave_a_room_of_thin_walls);
    RUN(sliding_and_rolling_over_seams_loses_no_ground);
    RUN(a_sliding_box_still_hits_a_low_step);
    RUN(a_spinning_rod_strikes_a_peg);
    RUN(a_tilted_plank_does_not_swing_through_a_thin_floor);
    RUN(a_near_miss_is_untouched_and_a_glancing_hit_is_not);
    RUN(skins_are_kept_clear);
    RUN(a_one_sided_floor_stops_bullets_only_from_its_front);
    return 0;
}
