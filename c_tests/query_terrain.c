/* Rays, sweeps, points and sensors on grounds that are very large or very fine. */
#include "grounds.h"
#include "query_scene.h"

#define DOWN vec(0, -1, 0)

/* A square height field with `cells` along each side. `height` takes places from -1 to 1. */
static Shape *terrain(size_t cells, double width, double (*height)(double x, double z)) {
    size_t rows = cells + 1, columns = DIM == 3 ? rows : 1;
    Real *heights = calloc(rows * columns, sizeof(Real));
    for (size_t i = 0; height && i < rows * columns; i++) {
        double along = 2.0 * (double)(i % rows) / (double)cells - 1,
               across = 2.0 * (double)(i / rows) / (double)cells - 1;
        heights[i] = (Real)(DIM == 3 ? height(across, along) : height(along, 0));
    }
    Shape *shape = rx(HeightfieldSharedShape)((Rx(RealView)){heights, rows * columns}, rows, columns,
                                              vec(width, height ? width / 2 : 1, width));
    free(heights);
    return shape;
}

/* A flat surface like a terrain's. Its elements are numbered cell by cell, along X first. */
static Shape *sheet(uint32_t cells, double width) {
    uint32_t nodes = cells + 1, count = DIM == 3 ? nodes * nodes : nodes;
    Vector *vertices = malloc(count * sizeof(Vector));
    for (uint32_t i = 0; i < count; i++)
        vertices[i] =
            vec(width * ((double)(i % nodes) / cells - 0.5), 0, width * ((double)(i / nodes) / cells - 0.5));
#if DIM == 3
    R3Triangle *triangles = malloc(2 * count * sizeof(R3Triangle));
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        uint32_t i = cell + cell / cells;
        triangles[2 * cell] = (R3Triangle){i, i + nodes, i + 1};
        triangles[2 * cell + 1] = (R3Triangle){i + 1, i + nodes, i + nodes + 1};
    }
    Shape *shape =
        r3TrimeshSharedShape((R3VectorView){vertices, count}, (R3TriangleView){triangles, 2 * cells * cells});
    free(triangles);
#else
    Shape *shape = r2PolylineSharedShape((R2VectorView){vertices, count}, (R2EdgeView){NULL, 0});
#endif
    free(vertices);
    return shape;
}

/* Takes the shape over. */
static World *world_of(Shape *shape, Pose pose) {
    World *world = rx(NewWorld)();
    place(world, collider_for(shape), pose);
    rx(FreeSharedShape)(shape);
    return world;
}

static double drop_from(const World *world, Vector origin) {
    return rx(CastRay)(world, NULL, origin, DOWN, INFINITY, 1).time_of_impact;
}

static void vertical_rays_hit_every_grid_line_vertex_and_diagonal(void) {
    const double grids[][2] = {{20, 100}, {7, 0.013}, {13, 1}, {30, 7777}};
    for (size_t variant = 0; variant < 2 * COUNT(grids); variant++) {
        double cells = grids[variant / 2][0], width = grids[variant / 2][1];
        Shape *shape = variant % 2 ? sheet((uint32_t)cells, width) : terrain((size_t)cells, width, NULL);
        World *world = world_of(shape, at(0, 0, 0));
        for (double i = 0; i <= cells; i += 0.5) {
            for (double j = 0; j <= (DIM == 3 ? cells : 0); j += 0.5) {
                double x = (i / cells - 0.5) * width, z = (j / cells - 0.5) * width;
                CHECK_NEAR(drop_from(world, vec(x, 10, z)), 10, 1e-5);
                CHECK_NEAR(drop_from(world, vec(x, 10, 0.0263113 * width)), 10, 1e-5);
                CHECK_NEAR(drop_from(world, vec(0.0263113 * width, 10, z)), 10, 1e-5);
            }
        }
        rx(FreeWorld)(world);
    }
}

static void slanted_rays_do_not_slip_through_the_seams_of_a_turned_ground(void) {
    for (int variant = 0; variant < 6; variant++) {
        double width = pow(100, variant / 2 - 1);
        Pose pose = at(3 * width, -width, 2 * width);
        pose.rotation = rotation_z(0.4 + variant);
        World *world = world_of(variant % 2 ? sheet(12, width) : terrain(12, width, NULL), pose);
        for (int i = 0; i < 23 * 23; i++) {
            Vector seam = vec((i % 23 - 11) * width / 24, 0, (i / 23 - 11) * width / 24);
            Vector aim =
                rx(RotationTransformVector)(pose.rotation, vec(width * sin(i), -width, width * cos(3 * i)));
            Vector target = rx(VectorAdd)(pose.translation, rx(RotationTransformVector)(pose.rotation, seam));
            CHECK_NEAR(rx(CastRay)(world, NULL, rx(VectorSub)(target, aim), aim, 2, 1).time_of_impact, 1,
                       1e-4);
        }
        rx(FreeWorld)(world);
    }
}

static double pyramid(double x, double z) {
    return 1 - fmax(fabs(x), fabs(z));
}

static void level_rays_enter_a_height_field_from_each_side(void) {
    const double sides[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (double half = 0.013; half < 2000; half *= 10) {
        World *world = world_of(terrain(40, 2 * half, pyramid), at(0, 0, 0));
        for (int variant = 0; variant < 60 * (DIM - 1) * 2; variant++) {
            /* Some start on the border, and some run along a grid line. */
            double x = sides[variant / 60][0], z = sides[variant / 60][1], start = 1 + variant % 3 * 1.37;
            double level = 0.1 + variant % 4 * 0.125, aside = (variant % 5 - 2) * 0.125;
            Vector origin = vec((start * x + aside * z) * half, level * half, (start * z + aside * x) * half);
            Rx(RayHit) hit = rx(CastRay)(world, NULL, origin, vec(-x * half, 0, -z * half), INFINITY, 1);
            CHECK_NEAR(hit.time_of_impact, start - 1 + level, 1e-4);
            CHECK_VECTOR_NEAR(hit.normal, vec(x * sqrt(0.5), sqrt(0.5), z * sqrt(0.5)), 1e-3);
        }
        rx(FreeWorld)(world);
    }
}

static void a_ray_names_each_element_of_a_mesh_from_either_side(void) {
    for (uint32_t cells = 1; cells < 40; cells = 3 * cells + 1) {
        World *world = world_of(sheet(cells, cells), at(cells / 2.0, 0, cells / 2.0));
        for (uint32_t element = 0; element < (DIM == 3 ? 2 * cells * cells : cells); element++) {
            uint32_t cell = element / (DIM - 1), row = cell / cells;
            double within = element % 2 ? 0.75 : 0.25;
            for (int side = -1; side <= 1; side += 2) {
                Vector origin = vec(cell % cells + within, side, row + within);
                Rx(RayHit) hit = rx(CastRay)(world, NULL, origin, vec(0, -side, 0), 2, 1);
                CHECK(hit.feature_type == RX(FEATURE_FACE) && hit.feature_id == element);
            }
        }
        rx(FreeWorld)(world);
    }
}

static void a_ball_rests_on_either_side_of_a_mesh(void) {
    for (int variant = 0; variant < 6; variant++) {
        double radius = 0.05 * pow(10, variant / 2);
        Pose pose = at(0, 0, 0);
        pose.rotation = rotation_z(variant % 2 * RX(PI));
        World *world = world_of(sheet(8, 20), pose);
        Body ball = add_dynamic(world, 0, radius + 0.5, rx(BallColliderDesc)((Real)radius));
        run_until_asleep(ball, NULL, NULL);
        CHECK_NEAR(place_of(ball).y, radius, SLOP);
        rx(FreeWorld)(world);
    }
}

/* Each reaches 0.5 below its centre. */
static size_t make_sweepers(Shape **out) {
    out[0] = rx(BallSharedShape)(0.5);
    out[1] = rx(CapsuleSharedShape)(vec(0, -0.25, 0), vec(0, 0.25, 0), 0.25);
    out[2] = rx(CapsuleSharedShape)(vec(-1, 0, 0), vec(1, 0, 0), 0.5);
    out[3] = rx(CuboidSharedShape)(vec(0.5, 0.5, 0.5));
#if DIM == 3
    out[4] = r3CylinderSharedShape(0.5, 0.5);
#endif
    return DIM + 2;
}

static void a_sweep_travels_the_same_distance_to_a_floor_of_any_size(void) {
    Shape *sweepers[5];
    size_t count = make_sweepers(sweepers);
    for (double half = 5; half <= 50000; half *= 10) {
        World *worlds[] = {world_of(rx(CuboidSharedShape)(vec(half, 0.5, half)), at(0, -0.5, 0)),
                           world_of(rx(CuboidSharedShape)(vec(half, 500, half)), at(0, -500, 0)),
                           world_of(sheet(1, 2 * half), at(0, 0, 0)),
                           world_of(terrain(3, 2 * half, NULL), at(0, 0, 0))};
        for (size_t floor = 0; floor < COUNT(worlds); floor++) {
            for (int i = 0; i < (floor == 0 ? 1000 : 100); i++) {
                Pose start = at(0.99 * half * sin(i), 2, 0.99 * half * cos(1.7 * i));
                for (size_t j = 0; j < count; j++) {
                    Rx(ShapeCastHit) hit = rx(CastShape)(worlds[floor], NULL, start, DOWN, sweepers[j],
                                                         rx(DefaultShapeCastOptions)());
                    CHECK_NEAR(hit.time_of_impact, 1.5, 1e-3);
                    CHECK_VECTOR_NEAR(hit.normal1, vec(0, 1, 0), 1e-3);
                }
            }
            rx(FreeWorld)(worlds[floor]);
        }
    }
    while (count-- > 0)
        rx(FreeSharedShape)(sweepers[count]);
}

static void large_sensors_and_far_points_find_fine_terrain(void) {
    for (size_t cells = 31; cells < 2048; cells = 8 * cells + 7) {
        World *world = world_of(terrain(cells, 256, NULL), at(0, 0, 0));
        Collider field = rx(CastRay)(world, NULL, vec(0, 1, 0), DOWN, 2, 1).collider;
        for (int i = 0; i < 100; i++) {
            Vector point = vec(150 * sin(i), 2 * i - 99, 150 * cos(1.7 * i));
            Vector foot = vec(fmax(-128, fmin(128, point.x)), 0, fmax(-128, fmin(128, 150 * cos(1.7 * i))));
            Vector found = rx(ProjectPoint)(world, NULL, point, INFINITY, 1).point;
            CHECK_NEAR(found.y, 0, 1e-4);
            CHECK_NEAR(rx(VectorLength)(rx(VectorSub)(found, point)),
                       rx(VectorLength)(rx(VectorSub)(foot, point)), 1e-4);
        }
        ColliderDesc descs[] = {rx(BallColliderDesc)(20), rx(CuboidColliderDesc)(vec(20, 20, 20)),
                                rx(CapsuleXColliderDesc)(30, 20)};
        for (size_t i = 0; i < COUNT(descs); i++) {
            descs[i].isSensor = 1;
            BodyDesc hovering = rx(DynamicRigidBodyDesc)();
            hovering.gravityScale = 0;
            Body body = add_body(world, hovering, ZERO, descs[i]);
            for (int step = 0; step < 100; step++) {
                double height = step % 10 == 9 ? 20.1 : 15 + step % 10 * 0.6;
                rx(RigidBody_SetTranslation)(body, vec(step - 50, height, 0.3 * step), 1);
                run(world, 1);
                Rx(OptionalIntersectionPair) pair = rx(TryIntersectionPair)(field, collider_of(body));
                CHECK((pair.found && pair.pair.intersecting) == (height < 20));
            }
            rx(RemoveRigidBody)(body, 1);
        }
        rx(FreeWorld)(world);
    }
}

static void rays_see_a_box_that_is_new_moved_or_restored_without_a_step(void) {
    for (double half = 0.01; half < 2000; half *= 10) {
        World *world = rx(NewWorld)();
        Rx(Checkpoint) *saved = rx(NewCheckpoint)();
        Body box =
            add_body(world, rx(FixedRigidBodyDesc)(), ZERO, rx(CuboidColliderDesc)(vec(half, half, half)));
        Vector origin = vec(0, 2 * half, 0);
        CHECK_NEAR(drop_from(world, origin) / half, 1, 1e-6);
        rx(SaveCheckpoint)(world, saved);
        rx(RigidBody_SetTranslation)(box, vec(0, half / 2, 0), 1);
        CHECK_NEAR(drop_from(world, origin) / half, 0.5, 1e-6);
        rx(RemoveRigidBody)(box, 1);
        CHECK(!rx(TryCastRay)(world, NULL, origin, DOWN, INFINITY, 1).found);
        rx(RestoreCheckpoint)(world, saved);
        CHECK_NEAR(drop_from(world, origin) / half, 1, 1e-6);
        rx(FreeCheckpoint)(saved);
        rx(FreeWorld)(world);
    }
}

static void ask_everything(const World *world, Shape *ball) {
    Rx(Ray) ray = {vec(0, 9, 0), DOWN, INFINITY, 1};
    Rx(OptionalRayHit) answer;
    CHECK(rx(CastRays)(world, NULL, (Rx(RayView)){&ray, 1}, &answer, 1) == 1 && answer.found);
    CHECK(rx(OverlapShape)(world, NULL, at(0, 0, 0), ball, NULL, 0) > 0);
    CHECK(rx(TryProjectPoint)(world, NULL, ray.origin, INFINITY, 1).found);
    CHECK(rx(TryCastShape)(world, NULL, at(0, 20, 0), DOWN, ball, rx(DefaultShapeCastOptions)()).found);
}

static void querying_changes_no_later_state_or_event(void) {
    World *worlds[] = {rx(NewWorld)(), rx(NewWorld)()};
    Events *events[] = {rx(NewEventCollector)(), rx(NewEventCollector)()};
    Shape *ball = rx(BallSharedShape)(3);
    ColliderDesc cube = unit_cube();
    cube.activeEvents = RX(COLLISION_EVENTS);
    add_floor(worlds[0]);
    add_floor(worlds[1]);
    for (int step = 0; step < 80; step++) {
        for (int i = 0; i < 2; i++) {
            if (step % 10 == 0)
                add_dynamic(worlds[i], sin(step), 0.45 + step / 20.0, cube);
            if (i == 1)
                ask_everything(worlds[i], ball);
            rx(Step)(worlds[i], NULL, events[i]);
        }
        CHECK(rx(StateHash)(worlds[0]) == rx(StateHash)(worlds[1]));
        size_t count = rx(EventCollector_CollisionEvents)(events[0], NULL, 0);
        CHECK(count > 0 && count == rx(EventCollector_CollisionEvents)(events[1], NULL, 0));
    }
    for (int i = 0; i < 2; i++) {
        rx(FreeEventCollector)(events[i]);
        rx(FreeWorld)(worlds[i]);
    }
    rx(FreeSharedShape)(ball);
}

int main(void) {
    RUN(rays_see_a_box_that_is_new_moved_or_restored_without_a_step);
    RUN(querying_changes_no_later_state_or_event);
    RUN(vertical_rays_hit_every_grid_line_vertex_and_diagonal);
    RUN(slanted_rays_do_not_slip_through_the_seams_of_a_turned_ground);
    RUN(level_rays_enter_a_height_field_from_each_side);
    RUN(a_ray_names_each_element_of_a_mesh_from_either_side);
    RUN(a_ball_rests_on_either_side_of_a_mesh);
    RUN(a_sweep_travels_the_same_distance_to_a_floor_of_any_size);
    RUN(large_sensors_and_far_points_find_fine_terrain);
}
