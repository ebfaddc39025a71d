/* Shapes and bodies of many parts act as wholes. */
#include "meshes.h"

static void a_compound_rests_on_its_low_foot(void) {
    for (int n = 0; n < 9; n++) {
        double half = 0.05 * pow(5, n % 3), foot = 0.003 * (1 + n / 3 * 2);
        const Rx(CompoundShapeDesc) parts[] = {{at(0, foot / 2, 0), box(half / 2, foot / 2, half / 2).shape},
                                               {at(0, foot + half / 2, 0), box(half, half / 2, half).shape}};
        Shape *shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){parts, 2});
        World *world = world_with_ground();
        Body body = add_sleepy(world, vec(0, 0.002, 0), collider_for(shape));
        for (int step = 0; step < 2 * HZ; step++) {
            run(world, 1);
            CHECK_AT_MOST(-lowest_point(body), 0.001);
            CHECK_AT_MOST(level_length(up_of(body)), 0.2 * DEGREE);
        }
        CHECK(rx(RigidBody_IsSleeping)(body));
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(shape);
    }
}

static void the_colliders_of_a_dynamic_deck_have_no_seams(void) {
    for (int tiles = 20; tiles <= 100; tiles += 80) {
        World *world = world_with_ground();
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        Body deck = rx(InsertRigidBody)(world, &desc);
        double half = 10.0 / tiles;
        for (int i = 0; i < tiles; i++) {
            ColliderDesc tile = surfaced(box(half, 0.5, 0.5), 0, 0);
            tile.position = at((2 * i + 1) * half - 10, 0.5, 0);
            rx(InsertCollider)(deck, &tile);
        }
        Body slider = add_body(world, awake(vec(5, 0, 0)), vec(-9, 1.25, 0), surfaced(cube(0.25), 0, 0));
        run(world, 3 * HZ);
        CHECK_NEAR(velocity_of(slider).x, 5, 0.05);
        rx(FreeWorld)(world);
    }
}

/* It starts 2 mm deep in the floor, and a wall stands 4 ahead of it. */
static void a_cast_from_within_a_floor_passes_its_seams(void) {
    Shape *field = level_field(12, 12, 0),
          *shapes[] = {rx(BallSharedShape)(0.5), rx(CuboidSharedShape)(vec(0.5, 0.5, 0.5))};
    for (int n = 0; n < 4; n++) {
        World *world = rx(NewWorld)();
        if (n / 2)
            add_parentless(world, 0, 0, collider_for(field));
        for (int i = -6; i <= 6 && n / 2 == 0; i++)
            add_parentless(world, i, -0.5, box(0.5, 0.5, 6));
        Collider wall = add_parentless(world, 5.5, 0, box(1, 9, 9));
        Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
        options.stop_at_penetration = 0;
        for (double x = -3; x < 0; x += 0.0123) {
            Rx(OptionalShapeCastHit) cast =
                rx(TryCastShape)(world, NULL, at(x, 0.498, 0.7 * x), vec(1, 0, 0), shapes[n % 2], options);
            CHECK(cast.found && SAME_HANDLE(cast.hit.collider, wall));
            CHECK_NEAR(cast.hit.time_of_impact, 4 - x, 1e-3);
        }
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(field);
    rx(FreeSharedShape)(shapes[0]);
    rx(FreeSharedShape)(shapes[1]);
}

static void two_meshes_overlap_as_deeply_as_their_solids(void) {
    Shape *large = hollow_box(vec(1, 1, 1)), *small = hollow_box(vec(0.5, 0.5, 0.5));
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, collider_for(large));
    for (double depth = 0.05; depth < 0.5; depth += 0.1) {
        Rx(ShapeOverlap) overlap;
        CHECK(rx(OverlapShape)(world, NULL, at(0.2, 1.5 - depth, 0.1), small, &overlap, 1) == 1);
        CHECK_NEAR(overlap.depth, depth, 1e-3);
        CHECK_VECTOR_NEAR(overlap.normal, vec(0, 1, 0), 1e-3);
    }
    rx(FreeWorld)(world);
    rx(FreeSharedShape)(large);
    rx(FreeSharedShape)(small);
}

/* Unit cubes in a row, at x = 0, 1, 2 and so on. Those at odd places are removed, and the first is made
 * heavier. */
static void the_mass_of_many_colliders_follows_each_edit(void) {
    enum { CUBES = 400 };
    World *world = weightless_world();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    Body body = rx(InsertRigidBody)(world, &desc);
    Collider cubes[CUBES];
    double mass = 0, moment = 0, second_moment = 0;
    for (int i = 0; i < CUBES; i++) {
        ColliderDesc part = cube(0.5);
        part.position = at(i, 0, 0);
        cubes[i] = rx(InsertCollider)(body, &part);
        mass += 1, moment += i, second_moment += i * i;
    }
    for (int i = 1; i < CUBES; i += 2) {
        rx(RemoveCollider)(cubes[i], 1);
        mass -= 1, moment -= i, second_moment -= i * i;
        CHECK_NEAR(rx(RigidBody_Mass)(body), mass, 1e-4);
        CHECK_NEAR(rx(RigidBody_CenterOfMass)(body).x, moment / mass, 1e-3);
    }
    rx(Collider_SetDensity)(cubes[0], 101);
    mass += 100;
    double inertia = second_moment - moment * moment / mass + mass / 6;
    rx(RigidBody_ApplyTorqueImpulse)(body, about_z(inertia), 1);
    CHECK_NEAR(spin_of(body), 1, 1e-4);
    rx(FreeWorld)(world);
}

static Shape *voxel_column(int height) {
    Vector *cells = malloc((size_t)height * sizeof *cells);
    CHECK(cells);
    for (int i = 0; i < height; i++)
        cells[i] = vec(0.5, i + 0.5, 0.5);
    Shape *column = rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){cells, (size_t)height});
    free(cells);
    return column;
}

/* It turns about its foot, so its top corner arrives first. */
static void a_tall_column_that_topples_meets_the_next_with_its_top(void) {
    const int height = 3000;
    Shape *column = voxel_column(height);
    World *world = rx(NewWorld)();
    add_parentless(world, -301, 0, collider_for(column));
    Rx(NonlinearRigidMotion) motion = {.start = at(0, 0, 0), .angvel = about_z(1)};
    Rx(OptionalShapeCastHit) cast = rx(TryCastShapeNonlinear)(world, NULL, &motion, column, 0, 1, 1);
    CHECK(cast.found);
    CHECK_NEAR(cast.hit.time_of_impact, asin(300.0 / height), 1e-4);
    rx(FreeWorld)(world);
    rx(FreeSharedShape)(column);
}

/* Its offset is a hundredth of its height, so it stops 30 from the other. */
static void a_character_of_thousands_of_parts_stops_at_its_offset(void) {
    Shape *column = voxel_column(3000);
    World *world = rx(NewWorld)();
    add_parentless(world, 41, 0, collider_for(column));
    Rx(KinematicCharacterController) *controller = rx(NewKinematicCharacterController)();
    Rx(CharacterMovement) move = rx(KinematicCharacterController_MoveShape)(
        world, NULL, controller, (Real)DT, column, at(0, 0, 0), vec(20, 0, 0));
    CHECK_NEAR(move.translation.x, 10, 1);
    rx(FreeKinematicCharacterController)(controller);
    rx(FreeWorld)(world);
    rx(FreeSharedShape)(column);
}

#if DIM == 3
/* A ball of 0.8 of the bore drops through. */
static void a_decomposed_pipe_keeps_its_bore(void) {
    enum { SIDES = 24 };
    const double outer = 0.25, bore = 0.2, half = 1;
    Vector points[4 * SIDES];
    R3Triangle faces[8 * SIDES];
    for (uint32_t i = 0; i < 4 * SIDES; i++) {
        uint32_t k = i % 4, up = i - k + (k + 1) % 4, next = (i + 4) % (4 * SIDES),
                 far = (up + 4) % (4 * SIDES);
        double angle = TURN * (i / 4) / SIDES, radius = k < 2 ? outer : bore;
        points[i] = vec(radius * cos(angle), k == 1 || k == 2 ? half : -half, radius * sin(angle));
        faces[2 * i] = (R3Triangle){i, up, far};
        faces[2 * i + 1] = (R3Triangle){i, far, next};
    }
    Shape *pipe = r3ConvexDecompositionSharedShape((R3VectorView){points, COUNT(points)},
                                                   (R3SurfaceElementView){faces, COUNT(faces)});
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, collider_for(pipe));
    Body body = add_sleepy(world, vec(0, half + bore, 0), ball(0.8 * bore));
    run(world, 2 * HZ);
    CHECK(place_of(body).y < -half);
    r3FreeWorld(world);
    r3FreeSharedShape(pipe);
}

static void a_wheel_rolls_smoothly_over_a_height_field(void) {
    const double radius = 0.3, heading = 17 * DEGREE;
    Shape *field = level_field(160, 200, 0);
    for (double speed = 2; speed < 40; speed *= 4) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, surfaced(collider_for(field), 0.9, 0));
        Vector way = vec(cos(heading), 0, sin(heading)), axle = vec(way.z, 0, -way.x);
        BodyDesc desc = awake(scaled(way, speed));
        desc.angvel = scaled(axle, speed / radius);
        ColliderDesc wheel = surfaced(drum(0.1, radius), 0.9, 0);
        wheel.position.rotation = r3RotationFromAxisAngle(way, (Real)(TURN / 4));
        Body body = add_body(world, desc, vec(0.03, radius, 0.05), wheel);
        for (int step = 0; step < 2 * HZ; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(body).y, radius, 0.002);
        }
        CHECK_VECTOR_NEAR(velocity_of(body), desc.linvel, 0.01 * speed);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(field);
}
#endif

static void shapes_without_volume_hold_a_ball(void) {
    Shape *shapes[3];
    size_t count = 0;
    shapes[count++] = rx(SegmentSharedShape)(ZERO, ZERO);
    shapes[count++] = rx(TriangleSharedShape)(vec(-1, 0, 0), vec(1, 0, 0), vec(0.5, 0, 0));
#if DIM == 3
    const Vector corners[] = {vec(-1, 0, -1), vec(1, 0, -1), vec(1, 0, 1), vec(-1, 0, 1)};
    shapes[count++] = r3ConvexHullSharedShape((R3VectorView){corners, COUNT(corners)});
#endif
    while (count-- > 0) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, collider_for(shapes[count]));
        Body body = add_sleepy(world, vec(0, 1, 0), ball(0.25));
        run(world, HZ);
        CHECK_NEAR(place_of(body).y, 0.25, 0.002);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(shapes[count]);
    }
}

#if DIM == 3
/* A cube of 1,728 triangles. */
static Shape *fine_cube(double half) {
    enum { CELLS = 12, ROW = CELLS + 1 };
    static Vector vertices[6 * ROW * ROW];
    static R3Triangle triangles[12 * CELLS * CELLS];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT(vertices); i++) {
        uint32_t face = i / (ROW * ROW), row = i / ROW % ROW, column = i % ROW;
        double p[3], side = face % 2 ? half : -half;
        p[face / 2] = side;
        p[(face / 2 + 1) % 3] = side * (2.0 * column - CELLS) / CELLS;
        p[(face / 2 + 2) % 3] = half * (2.0 * row - CELLS) / CELLS;
        vertices[i] = vec(p[0], p[1], p[2]);
        if (row < CELLS && column < CELLS) {
            triangles[count++] = (R3Triangle){i, i + 1, i + ROW};
            triangles[count++] = (R3Triangle){i + 1, i + ROW + 1, i + ROW};
        }
    }
    return r3TrimeshSharedShape((R3VectorView){vertices, COUNT(vertices)},
                                (R3TriangleView){triangles, count});
}

/* The triangles are far smaller than the prediction distance, so only the nearest make contacts. */
static void fine_meshes_land_on_a_floor_and_on_each_other(void) {
    Shape *wide = fine_cube(0.04), *narrow = fine_cube(0.025);
    for (int n = 0; n < 3; n++) {
        World *world = world_with_ground();
        Body lower = add_sleepy(world, vec(0, 0.06 + 0.1 * n, 0), collider_for(wide));
        r3RigidBody_SetRotation(lower, rotation_z(0.1 * n), 1);
        run(world, HZ);
        CHECK_NEAR(place_of(lower).y, 0.04, 0.001);
        Vector above = r3VectorAdd(place_of(lower), vec(0.002, 0.075 + 0.03 * n, 0.001));
        Body upper = add_sleepy(world, above, collider_for(narrow));
        r3RigidBody_SetRotation(upper, rotation_z(0.1 * n), 1);
        run(world, 2 * HZ);
        CHECK_NEAR(place_of(upper).y, 0.105, 0.002);
        CHECK(r3RigidBody_IsSleeping(upper));
        r3FreeWorld(world);
    }
    r3FreeSharedShape(wide);
    r3FreeSharedShape(narrow);
}
#endif

int main(void) {
    RUN(a_compound_rests_on_its_low_foot);
    RUN(the_colliders_of_a_dynamic_deck_have_no_seams);
    RUN(a_cast_from_within_a_floor_passes_its_seams);
    RUN(two_meshes_overlap_as_deeply_as_their_solids);
    RUN(the_mass_of_many_colliders_follows_each_edit);
    RUN(a_tall_column_that_topples_meets_the_next_with_its_top);
    RUN(a_character_of_thousands_of_parts_stops_at_its_offset);
#if DIM == 3
    RUN(a_decomposed_pipe_keeps_its_bore);
    RUN(a_wheel_rolls_smoothly_over_a_height_field);
    RUN(fine_meshes_land_on_a_floor_and_on_each_other);
#endif
    RUN(shapes_without_volume_hold_a_ball);
}
