/* A surface made of flush pieces acts as one slab, and a real step in it still stops what hits it. */
#include "grounds.h"
#include "rigs.h"

#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})

enum { TILES = 60 };
enum { FORWARDS, BACKWARDS, SHUFFLED, ORDERS };
enum { BALL, BOX, CAPSULE, HULL, TWO_BOXES, WHEEL, MOVERS = DIM == 3 ? WHEEL + 1 : WHEEL };
typedef enum Paving {
    PARENTLESS,
    FIXED_BODIES,
    KINEMATIC_BODIES,
    ONE_BODY,
    COMPOUND,
    HULLS,
    SHEETS,
    VOXEL_CHUNKS,
    MIXED,
    PAVINGS
} Paving;

static int failures;

#define EXPECT(condition, ...)                                                                               \
    ((condition) ? (void)0 : (void)(failures++, fprintf(stderr, __VA_ARGS__), fputc('\n', stderr)))

static ColliderDesc slick(ColliderDesc desc) {
    desc.friction = 0;
    return desc;
}

static Shape *hull_box(double x, double y, double z) {
    Vector corners[1 << DIM];
    for (int i = 0; i < 1 << DIM; i++)
        corners[i] = vec(i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z);
    return rx(ConvexHullSharedShape)(VIEW(VectorView, corners));
}

/* Just the top of a cube. */
static Shape *sheet(double h) {
    const Vector corners[] = {vec(-h, h, -h), vec(h, h, -h), vec(-h, h, h), vec(h, h, h)};
#if DIM == 3
    const R3Triangle triangles[] = {{0, 2, 1}, {1, 2, 3}};
    return r3TrimeshSharedShape(VIEW(VectorView, corners), VIEW(TriangleView, triangles));
#else
    return r2PolylineSharedShape((R2VectorView){corners, 2}, (R2EdgeView){NULL, 0});
#endif
}

static Shape *voxel_cube(double h) {
    Vector cells[1 << DIM];
    for (int i = 0; i < 1 << DIM; i++)
        cells[i] = vec(h * ((i & 1) - 0.5), h * ((i >> 1 & 1) - 0.5), h * ((i >> 2) - 0.5));
    return rx(VoxelsSharedShapeFromPoints)(vec(h, h, h), VIEW(VectorView, cells));
}

/* Lays `count` cubes of width `size` along x from 0, in `rows` rows about z = 0, with their tops at y = 0. */
static void pave(World *world, Paving paving, int order, double size, int count, int rows, double friction) {
    double h = size / 2;
    Shape *shapes[] = {rx(CuboidSharedShape)(vec(h, h, h)), hull_box(h, h, h), sheet(h), voxel_cube(h)};
    Rx(CompoundShapeDesc) children[2 * TILES];
    BodyDesc fixed = rx(FixedRigidBodyDesc)();
    Body shared = rx(InsertRigidBody)(world, &fixed);
    ColliderDesc desc;
    rows = DIM == 3 ? rows : 1;
    int total = count * rows;
    for (int n = 0; n < total; n++) {
        int i = order == FORWARDS ? n : order == BACKWARDS ? total - 1 - n : n * 127 % total;
        Vector place = vec((i / rows + 0.5) * size, -h, (i % rows - (rows - 1) / 2.0) * size);
        desc = collider_for(shapes[paving == MIXED   ? i / rows % 4
                                   : paving >= HULLS ? (int)paving - HULLS + 1
                                                     : 0]);
        desc.friction = (Real)friction;
        children[n] = (Rx(CompoundShapeDesc)){rx(TranslationPose)(place), desc.shape};
        if (paving == FIXED_BODIES || paving == KINEMATIC_BODIES) {
            add_body(world, paving == FIXED_BODIES ? fixed : rx(KinematicVelocityBasedRigidBodyDesc)(), place,
                     desc);
            continue;
        }
        desc.position.translation = place;
        if (paving == ONE_BODY)
            rx(InsertCollider)(shared, &desc);
        else if (paving != COMPOUND)
            rx(InsertColliderWithoutParent)(world, &desc);
    }
    if (paving == COMPOUND) {
        Shape *whole = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, (size_t)total});
        desc = collider_for(whole);
        desc.friction = (Real)friction;
        add_parentless(world, 0, 0, desc);
        rx(FreeSharedShape)(whole);
    }
    for (size_t i = 0; i < COUNT(shapes); i++)
        rx(FreeSharedShape)(shapes[i]);
}

/* Its centre is `r` above its underside. */
static Body add_mover(World *world, int kind, double r, Vector place, double friction) {
    Shape *shape;
    Rx(ShapeDesc) half = rx(CuboidColliderDesc)(vec(r / 2, r, r)).shape;
    const Rx(CompoundShapeDesc) halves[] = {{at(-r / 2, 0, 0), half}, {at(r / 2, 0, 0), half}};
    switch (kind) {
    case BALL:
        shape = rx(BallSharedShape)((Real)r);
        break;
    case CAPSULE:
        shape = rx(CapsuleSharedShape)(vec(-r, 0, 0), vec(r, 0, 0), (Real)r);
        break;
    case HULL:
        shape = hull_box(r, r, r);
        break;
    case TWO_BOXES:
        shape = rx(CompoundSharedShape)(VIEW(CompoundShapeView, halves));
        break;
#if DIM == 3
    case WHEEL:
        shape = r3CylinderSharedShape((Real)r, (Real)r);
        break;
#endif
    default:
        shape = rx(CuboidSharedShape)(vec(r, r, r));
    }
    ColliderDesc desc = collider_for(shape);
    desc.friction = (Real)friction;
#if DIM == 3
    if (kind == WHEEL)
        desc.position.rotation = r3RotationFromAxisAngle(vec(1, 0, 0), (Real)asin(1));
#endif
    Body body = add_body(world, rx(DynamicRigidBodyDesc)(), place, desc);
    rx(FreeSharedShape)(shape);
    return body;
}

typedef struct Slide {
    Paving paving;
    int order, mover, tiles, rows;
    /* The mover's radius is a quarter of `scale`. It begins `sunk` radii into the floor. */
    double scale, tile, speed, sunk, friction;
} Slide;

static void slide(Slide s) {
    World *world = rx(NewWorld)();
    double r = s.scale / 4, start = 2.1 * r, hop = 0;
    Vector place = vec(start, r * (1 - s.sunk), 0.02 * r);
    if (s.order == FORWARDS)
        pave(world, s.paving, s.order, s.tile, s.tiles, s.rows, s.friction);
    Body body = add_mover(world, s.mover, r, place, s.friction);
    if (s.order != FORWARDS)
        pave(world, s.paving, s.order, s.tile, s.tiles, s.rows, s.friction);
    run(world, s.sunk > 0 ? 0 : 10);
    rx(RigidBody_SetLinvel)(body, vec(s.speed, 0, 0), 1);
    rx(RigidBody_SetAllowFastRotation)(body, 1);
    rx(RigidBody_SetAngvel)(body, about_z(s.friction > 0 ? -s.speed / r : 0), 1);
    int steps = (int)((s.tiles * s.tile - 2 * start) / (s.speed * DT));
    CHECK(steps >= 4);
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        /* One that has sunk must rise, but no farther than the surface. */
        hop = fmax(hop, s.sunk > 0 ? (place_of(body).y - r) / DT : fabs(velocity_of(body).y));
    }
    double loss = 1 - velocity_of(body).x / s.speed,
           lag = 1 - (place_of(body).x - start) / (steps * DT * s.speed);
    EXPECT(hop < 0.01 && fabs(loss) < 0.001 && fabs(lag) < 0.001,
           "paving %d order %d mover %d rows %d scale %g tile %g speed %g sunk %g: hop %g, loss %g, lag %g",
           s.paving, s.order, s.mover, s.rows, s.scale, s.tile, s.speed, s.sunk, hop, loss, lag);
    rx(FreeWorld)(world);
}

static void sliding_over_sixty_cubes_is_as_on_one_slab(void) {
    for (int order = 0; order < ORDERS; order++)
        for (int mover = BALL; mover <= BOX; mover++)
            slide((Slide){PARENTLESS, order, mover, TILES, 1, 1, 1, 5, 0, 0});
}

static void every_shape_slides_over_every_paving(void) {
    for (int paving = 0; paving < PAVINGS; paving++)
        for (int mover = 0; mover < MOVERS; mover++)
            slide(
                (Slide){(Paving)paving, (paving + mover) % ORDERS, mover, 6, 1 + mover % 2, 1, 1, 4.7, 0, 0});
}

static void seams_are_not_felt_at_any_size_or_speed(void) {
    /* Scale, tile and speed. */
    const double cases[][3] = {{1, 0.3, 0.7},   {1, 1, 23},    {1, 2, 90},   {1, 10, 300},
                               {0.1, 0.1, 0.5}, {0.1, 0.1, 5}, {10, 10, 50}, {100, 100, 390}};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int mover = BALL; mover <= BOX; mover++)
            for (int paving = PARENTLESS; paving <= COMPOUND; paving += COMPOUND)
                slide((Slide){(Paving)paving, (int)i % ORDERS, mover, 8, 2, cases[i][0], cases[i][1],
                              cases[i][2], 0, 0});
}

static void a_body_that_has_sunk_does_not_trip(void) {
    const double speeds[] = {5, 60};
    for (size_t i = 0; i < COUNT(speeds); i++)
        for (int mover = BALL; mover <= BOX; mover++)
            for (int paving = PARENTLESS; paving <= COMPOUND; paving += COMPOUND)
                slide((Slide){(Paving)paving, SHUFFLED, mover, 8, 1, 1, 1, speeds[i], 0.08, 0});
}

static void rolling_over_seams_loses_nothing(void) {
    for (int paving = 0; paving < PAVINGS; paving++)
        for (double speed = 3; speed < 30; speed *= 3)
            slide((Slide){(Paving)paving, paving % ORDERS, BALL, 6, 2, 1, 1, speed, 0, 0.5});
}

/* Sweeps skim what is under 0.01 high, so such a step may only lift a fast body. */
static void a_real_step_still_collides(void) {
    const double heights[] = {0.005, 0.02, 0.05, 0.2}, speeds[] = {1, 5, 40};
    for (size_t i = 0; i < COUNT(heights) * COUNT(speeds); i++)
        for (int variant = 0; variant < 8; variant++) {
            double height = heights[i / COUNT(speeds)], speed = speeds[i % COUNT(speeds)];
            World *world = rx(NewWorld)();
            pave(world, variant & 2 ? COMPOUND : PARENTLESS, FORWARDS, 1, 4, 1, 0);
            add_parentless(world, 24, height - 0.5, slick(rx(CuboidColliderDesc)(vec(20, 0.5, 0.5))));
            double start = 3.75 - (4.1 + variant / 2 * 0.25) * speed * DT;
            Body body = add_mover(world, variant & 1, 0.25, vec(start - 0.1, 0.25, 0), 0);
            rx(RigidBody_SetLinvel)(body, vec(speed, 0, 0), 1);
            run(world, 30);
            int is_slowed = velocity_of(body).x < 0.99 * speed;
            int is_lifted = height < 0.01 && speed > 10 && place_of(body).y - 0.25 > 0.9 * height;
            EXPECT(is_slowed || is_lifted, "step %g speed %g variant %d: goes on at %g, at height %g", height,
                   speed, variant, velocity_of(body).x, place_of(body).y - 0.25);
            rx(FreeWorld)(world);
        }
}

static void a_box_takes_the_foot_of_a_ramp_as_a_slope(void) {
    const Vector corners[] = {vec(0, 0, -1), vec(20, 0, -1), vec(20, 2, -1),
                              vec(0, 0, 1),  vec(20, 0, 1),  vec(20, 2, 1)};
    Shape *wedge = rx(ConvexHullSharedShape)((Rx(VectorView)){corners, DIM == 3 ? 6 : 3});
    for (int phase = 0; phase < 12; phase++) {
        World *world = rx(NewWorld)();
        pave(world, PARENTLESS, FORWARDS, 1, 2, 1, 0);
        add_parentless(world, 2, 0, slick(collider_for(wedge)));
        Body body = add_mover(world, BOX, 0.25, vec(1 + phase * 0.007, 0.248, 0), 0);
        rx(RigidBody_SetLinvel)(body, vec(5, 0, 0), 1);
        run(world, 30);
        /* Half a second on a slope of 1 in 10 costs under 0.5, and the turn at its foot under 0.2. */
        EXPECT(velocity_of(body).x > 4.3, "phase %d: the ramp left %g", phase, velocity_of(body).x);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(wedge);
}

enum { VOXELS, CUBES, CHILDREN, BLOCKS };

/* Three cells of width `size` each way, with its top at y = 0 and a corner on the Y axis. */
static void add_block(World *world, int kind, double size) {
    enum { COUNT = DIM == 3 ? 27 : 9 };
    Vector cells[COUNT];
    Rx(CompoundShapeDesc) children[COUNT];
    ColliderDesc desc = slick(rx(CuboidColliderDesc)(vec(size / 2, size / 2, size / 2)));
    desc.restitution = 1;
    for (int i = 0; i < COUNT; i++) {
        cells[i] = vec((i % 3 + 0.5) * size, (i / 3 % 3 - 2.5) * size, (i / 9 + 0.5) * size);
        desc.position.translation = cells[i];
        children[i] = (Rx(CompoundShapeDesc)){desc.position, desc.shape};
        if (kind == CUBES)
            rx(InsertColliderWithoutParent)(world, &desc);
    }
    if (kind == CUBES)
        return;
    Shape *shape = kind == VOXELS
                       ? rx(VoxelsSharedShapeFromPoints)(vec(size, size, size), VIEW(VectorView, cells))
                       : rx(CompoundSharedShape)(VIEW(CompoundShapeView, children));
    desc.shape = collider_for(shape).shape;
    add_parentless(world, 0, 0, desc);
    rx(FreeSharedShape)(shape);
}

static void a_ball_bounces_off_a_seam_as_off_a_mirror(void) {
    /* Cell size and speed. */
    const double cases[][2] = {{1, 10}, {1, 3}, {1, 100}, {0.1, 2}, {10, 30}};
    const double aims[][2] = {{1, 1.5}, {1.5, 2},     {1, 1},      {2, 1},
                              {2, 2},   {1.01, 0.97}, {1.9, 1.08}, {0.9995, 2.0002}};
    for (int kind = 0; kind < BLOCKS; kind++)
        for (size_t i = 0; i < COUNT(cases); i++) {
            double size = cases[i][0], speed = cases[i][1];
            World *world = weightless_world();
            add_block(world, kind, size);
            for (size_t shot = 0; shot < 2 * COUNT(aims); shot++) {
                double slant = shot % 2 * 0.6, time = (2 + 0.13 * (double)shot) * DT;
                Vector in = vec(slant * speed, -speed, -0.5 * slant * speed);
                Vector touch = vec(aims[shot / 2][0] * size, size / 4, aims[shot / 2][1] * size);
                Body ball = add_mover(world, BALL, size / 4,
                                      rx(VectorSub)(touch, rx(VectorScale)(in, (Real)time)), 0);
                rx(Collider_SetRestitution)(collider_of(ball), 1);
                rx(RigidBody_SetLinvel)(ball, in, 1);
                run(world, 8);
                in.y = -in.y;
                double error = rx(VectorLength)(rx(VectorSub)(velocity_of(ball), in)) / speed;
                EXPECT(error < 0.001 && place_of(ball).y > size / 4,
                       "block %d size %g speed %g shot %zu: off by %g", kind, size, speed, shot, error);
                rx(RemoveRigidBody)(ball, 1);
            }
            rx(FreeWorld)(world);
        }
}

static void a_box_that_lands_at_a_seam_keeps_its_speed_along_the_floor(void) {
    for (int paving = 0; paving < PAVINGS; paving++)
        for (int phase = 0; phase < 12; phase++) {
            World *world = rx(NewWorld)();
            pave(world, (Paving)paving, phase % ORDERS, 1, 4, 2, 0);
            Body body = add_mover(world, BOX, 0.25, vec(0.52 + 0.03 * phase, 0.35 + 0.007 * phase, 0.1), 0);
            rx(RigidBody_SetLinvel)(body, vec(4, -3, 0), 1);
            run(world, 12);
            EXPECT(fabs(velocity_of(body).x - 4) < 0.004, "paving %d phase %d: goes on at %g", paving, phase,
                   velocity_of(body).x);
            rx(FreeWorld)(world);
        }
}

/* It lands on a corner, which sinks a little, and then rocks. A slick level floor cannot slow it. */
static void a_body_that_tumbles_over_seams_keeps_its_speed(void) {
    const Paving pavings[] = {PARENTLESS, ONE_BODY, COMPOUND, HULLS};
    const double r = 0.2;
    const Vector corners[] = {vec(r, r, r), vec(r, -r, -r), vec(-r, r, -r), vec(-r, -r, r)};
    Shape *shapes[] = {rx(CuboidSharedShape)(vec(r, r, r)),
                       rx(ConvexHullSharedShape)((Rx(VectorView)){corners, DIM + 1})};
    for (int trial = 0; trial < 160; trial++) {
        World *world = rx(NewWorld)();
        Chance chance = seeded((uint64_t)trial);
        pave(world, pavings[trial / 2 % COUNT(pavings)], trial % ORDERS, 1, TILES, 1, 0);
        double speed = between(&chance, 10, 75);
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
#if DIM == 3
        Vector axis = within(&chance, 1);
        desc.position.rotation = r3RotationFromAxisAngle(axis, (Real)between(&chance, 0, 3));
        desc.angvel = within(&chance, 3);
#else
        desc.position.rotation = rotation_z(between(&chance, 0, 6));
        desc.angvel = (Real)between(&chance, -3, 3);
#endif
        Body body = add_body(world, desc, vec(between(&chance, 1, 2), 0.4, 0),
                             slick(collider_for(shapes[trial % 2])));
        rx(RigidBody_SetLinvel)(body, vec(speed, 0, 0), 1);
        run(world, 45);
        EXPECT(fabs(velocity_of(body).x / speed - 1) < 0.01, "trial %d: from %g to %g m/s", trial, speed,
               velocity_of(body).x);
        rx(FreeWorld)(world);
    }
    for (size_t i = 0; i < COUNT(shapes); i++)
        rx(FreeSharedShape)(shapes[i]);
}

#if DIM == 3
/* The block's walls are flush with the buried sides of the tiles, which must go on bearing the box. */
static void a_box_that_slides_into_a_corner_stays_on_the_tiles(void) {
    for (int trial = 0; trial < 60; trial++) {
        World *world = r3NewWorld();
        Chance chance = seeded((uint64_t)trial);
        pave(world, trial % 2 ? COMPOUND : PARENTLESS, trial % ORDERS, 1, 3, 2, 0);
        ColliderDesc block = slick(r3CuboidColliderDesc(vec(0.5, 0.25, 0.5)));
        block.position.translation = vec(1.5, 0.25, 0.5);
        r3InsertColliderWithoutParent(world, &block);
        Body body = add_mover(world, BOX, 0.2, vec(between(&chance, 0.5, 0.7), 0.2, -0.4), 0);
        r3RigidBody_SetRotation(body, r3RotationFromAxisAngle(vec(0, 1, 0), (Real)between(&chance, 0, 2)), 1);
        r3RigidBody_SetLinvel(body, vec(1, 0, 1), 1);
        double strayed = 0;
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            strayed = fmax(strayed, fabs(place_of(body).y - 0.2));
        }
        EXPECT(strayed < 0.01, "trial %d: its height changes by %g", trial, strayed);
        r3FreeWorld(world);
    }
}
#endif

/* It is too thick to be swept, and sinks right through the tiles in one step. A slick floor can only take
   energy, but for the work of lifting the body out, and cannot push it sideways. */
static void a_large_body_that_sinks_into_small_tiles_is_not_thrown_out(void) {
    const Paving pavings[] = {PARENTLESS, ONE_BODY, COMPOUND, HULLS};
    const double r = 0.7;
    const Vector corners[] = {vec(r, r, r), vec(r, -r, -r), vec(-r, r, -r), vec(-r, -r, r)};
    Shape *shapes[] = {rx(CuboidSharedShape)(vec(r, r, r)),
                       rx(ConvexHullSharedShape)((Rx(VectorView)){corners, DIM + 1})};
    for (int trial = 0; trial < 80; trial++) {
        World *world = rx(NewWorld)();
        Chance chance = seeded((uint64_t)trial);
        pave(world, pavings[trial / 2 % COUNT(pavings)], trial % ORDERS, 0.25, DIM == 3 ? 10 : 20, 12, 0);
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
#if DIM == 3
        Vector axis = within(&chance, 1);
        desc.position.rotation = r3RotationFromAxisAngle(axis, (Real)between(&chance, 0, 3));
#else
        desc.position.rotation = rotation_z(between(&chance, 0, 6));
#endif
        desc.linvel = vec(0, -between(&chance, 8, 16), 0);
        Body body = add_body(world, desc, vec(DIM == 3 ? 1.25 : 2.5, between(&chance, 1.3, 1.6), 0),
                             slick(collider_for(shapes[trial % 2])));
        double least = INFINITY, gain = 0;
        for (int step = 0; step < 15; step++) {
            run(world, 1);
            double height = rx(RigidBody_KineticEnergy)(body) / rx(RigidBody_Mass)(body) / GRAVITY +
                            rx(RigidBody_CenterOfMass)(body).y;
            least = fmin(least, height), gain = fmax(gain, height - least);
        }
        EXPECT(gain < 16 * DT, "trial %d: gains enough to rise %g m", trial, gain);
        EXPECT(fabs(velocity_of(body).x) < 0.1, "trial %d: goes sideways at %g m/s", trial,
               velocity_of(body).x);
        rx(FreeWorld)(world);
    }
    for (size_t i = 0; i < COUNT(shapes); i++)
        rx(FreeSharedShape)(shapes[i]);
}

/* The walls cover every corner of the floor, which is a real face all the same. */
static void a_plank_that_slides_down_the_wall_of_a_trough_stops_on_its_floor(void) {
    const ColliderDesc base = rx(CuboidColliderDesc)(vec(0.55, 0.025, 0.5)),
                       wall = rx(CuboidColliderDesc)(vec(0.025, 1, 0.5));
    const Rx(CompoundShapeDesc) parts[] = {
        {at(0.5, -0.025, 0), base.shape}, {at(-0.025, 1, 0), wall.shape}, {at(1.025, 1, 0), wall.shape}};
    Shape *trough = rx(CompoundSharedShape)(VIEW(CompoundShapeView, parts));
    const Vector half = vec(0.135, 0.0135, 0.09);
    for (int trial = 0; trial < 40; trial++) {
        World *world = rx(NewWorld)();
        Chance chance = seeded((uint64_t)trial);
        add_parentless(world, 0, 0, collider_for(trough));
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.position.rotation = rotation_z(between(&chance, 0, 6));
        desc.linvel = vec(-between(&chance, 1, 3), -1, 0);
        Body body = add_body(world, desc, vec(0.25, 1.05, 0), rx(CuboidColliderDesc)(half));
        int steps_under = 0;
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            double angle = angle_z(rx(RigidBody_Rotation)(body));
            steps_under += place_of(body).y - half.x * fabs(sin(angle)) - half.y * fabs(cos(angle)) < -0.02;
        }
        EXPECT(steps_under == 0, "trial %d: in the floor for %d steps", trial, steps_under);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(trough);
}

/* Rounding leaves these tiles not quite flush. The slope is level for its own gravity. */
static void seams_are_not_felt_on_a_turned_floor_far_from_the_origin(void) {
    for (int variant = 0; variant < 8; variant++) {
        World *world = rx(NewWorld)();
        Pose frame = at(variant / 2 * 20, variant / 2 * -13, 7);
        frame.rotation = rotation_z(0.3 + variant);
        Vector along = rx(RotationTransformVector)(frame.rotation, vec(1, 0, 0));
        Vector up = rx(RotationTransformVector)(frame.rotation, vec(0, 1, 0));
        rx(SetGravity)(world, rx(VectorScale)(up, (Real)-GRAVITY));
        ColliderDesc tile = slick(unit_cube());
        tile.position = frame;
        for (int i = 0; i < 10; i++) {
            tile.position.translation = rx(VectorAdd)(frame.translation, rx(VectorScale)(along, (Real)i));
            rx(InsertColliderWithoutParent)(world, &tile);
        }
        Body body = add_mover(world, variant % 2, 0.25, ZERO, 0);
        frame.translation = rx(VectorAdd)(frame.translation, rx(VectorScale)(up, 0.75));
        rx(RigidBody_SetPosition)(body, frame, 1);
        Vector velocity = rx(VectorScale)(along, (Real)4.7);
        rx(RigidBody_SetLinvel)(body, velocity, 1);
        double worst = 0;
        for (int step = 0; step < 100; step++) {
            run(world, 1);
            worst = fmax(worst, rx(VectorLength)(rx(VectorSub)(velocity_of(body), velocity)));
        }
        EXPECT(worst < 0.01, "variant %d: the velocity changed by %g", variant, worst);
        rx(FreeWorld)(world);
    }
}

static void each_tile_crossed_gives_one_start_and_one_stop(void) {
    for (int mover = BALL; mover <= BOX; mover++) {
        World *world = rx(NewWorld)();
        Events *events = rx(NewEventCollector)();
        pave(world, PARENTLESS, SHUFFLED, 1, 6, 1, 0);
        Body body = add_mover(world, mover, 0.25, vec(0.5, 0.25, 0), 0);
        rx(Collider_SetActiveEvents)(collider_of(body), RX(COLLISION_EVENTS));
        rx(RigidBody_SetLinvel)(body, vec(1.5, 0, 0), 1);
        run_with(world, 200, NULL, events);
        Rx(CollisionEvent) heard[11];
        CHECK(rx(EventCollector_CollisionEvents)(events, heard, COUNT(heard)) == COUNT(heard));
        int starts = 0;
        for (size_t i = 0; i < COUNT(heard); i++)
            starts += heard[i].started != 0;
        CHECK(starts == 6);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(world);
    }
}

static int32_t RAPIER_CALL drop_pair(void *data, const Read *read, Collider a, Collider b, Body c, Body d) {
    (void)data, (void)read, (void)a, (void)b, (void)c, (void)d;
    return -1;
}

/* The box is 0.1 deep in a neighbour that lets it through, so the side of the solid cube is a real wall. */
static void a_neighbour_that_is_not_solid_hides_no_edge(void) {
    enum { SENSOR, SOLVER_GROUPS, HOOK, ONE_WAY, WAYS };
    for (int way = 0; way < WAYS; way++) {
        World *world = weightless_world();
        ColliderDesc open = unit_cube();
        open.isSensor = way == SENSOR;
        if (way == SOLVER_GROUPS)
            open.solverGroups = groups(0, 0, RX(GROUPS_AND));
        open.activeHooks = way == HOOK ? RX(FILTER_CONTACT_PAIRS) : 0;
        Collider neighbour = add_parentless(world, -0.5, -0.5, open);
        if (way == ONE_WAY)
            rx(Collider_SetOneWay)(neighbour, (Rx(OneWay)){vec(0, -1, 0), (Real)0.1});
        add_parentless(world, 0.5, -0.5, unit_cube());
        Body body = add_mover(world, BOX, 0.25, vec(-0.5, 0.15, 0), 0);
        rx(RigidBody_SetLinvel)(body, vec(1, 0, 0), 1);
        Hooks hooks = {0};
        hooks.filter_contact_pair = drop_pair;
        run_with(world, 18, &hooks, NULL);
        EXPECT(velocity_of(body).x < 0.8, "way %d: goes on at %g", way, velocity_of(body).x);
        rx(FreeWorld)(world);
    }
}

static void seams_give_the_same_bits_on_any_thread_count(void) {
    enum { BODIES = 150 };
    Pose poses[2][BODIES];
    for (int trial = 0; trial < 2; trial++) {
        World *world = rx(NewWorld)();
        rx(SetNumThreads)(world, trial ? 3 : 1);
        pave(world, MIXED, SHUFFLED, 1, TILES, 2, 0.1);
        Body bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            bodies[i] = add_mover(world, i % MOVERS, 0.08, vec(1 + i * 0.37, 0.1, 0.05), 0.1);
            rx(RigidBody_SetLinvel)(bodies[i], vec(2, 0, 0), 1);
        }
        run(world, 15);
        for (int i = 0; i < BODIES; i++)
            poses[trial][i] = rx(RigidBody_Position)(bodies[i]);
        rx(FreeWorld)(world);
    }
    CHECK(memcmp(poses[0], poses[1], sizeof(poses[0])) == 0);
}

int main(void) {
    RUN(sliding_over_sixty_cubes_is_as_on_one_slab);
    RUN(every_shape_slides_over_every_paving);
    RUN(seams_are_not_felt_at_any_size_or_speed);
    RUN(a_body_that_has_sunk_does_not_trip);
    RUN(rolling_over_seams_loses_nothing);
    RUN(a_real_step_still_collides);
    RUN(a_box_takes_the_foot_of_a_ramp_as_a_slope);
    RUN(a_ball_bounces_off_a_seam_as_off_a_mirror);
    RUN(a_box_that_lands_at_a_seam_keeps_its_speed_along_the_floor);
    RUN(a_body_that_tumbles_over_seams_keeps_its_speed);
#if DIM == 3
    RUN(a_box_that_slides_into_a_corner_stays_on_the_tiles);
#endif
    RUN(a_large_body_that_sinks_into_small_tiles_is_not_thrown_out);
    RUN(a_plank_that_slides_down_the_wall_of_a_trough_stops_on_its_floor);
    RUN(seams_are_not_felt_on_a_turned_floor_far_from_the_origin);
    RUN(each_tile_crossed_gives_one_start_and_one_stop);
    RUN(a_neighbour_that_is_not_solid_hides_no_edge);
    RUN(seams_give_the_same_bits_on_any_thread_count);
    CHECK(failures == 0);
    return 0;
}
