/* Every kind of shape, dropped on every kind of ground, falls asleep at the right height. */
#include "grounds.h"

static size_t make_loads(Sample *out) {
    Sample *next = out;
    /* A triangle or tetrahedron, standing on its base. */
    const Vector corners[] = {vec(-0.7, -0.3, -0.4), vec(0.7, -0.3, -0.4), vec(0, 0.5, 0), vec(0, -0.3, 0.8)};
    const Rx(Triangle) faces[] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    const Rx(Edge) edges[] = {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}};
    Rx(VectorView) simplex = {corners, DIM + 1};
    Rx(TriangleView) triangles = {faces, DIM == 3 ? 4 : 1};
    Rx(EdgeView) outline = {edges, DIM == 3 ? 6 : 3};
    const Vector cells[] = {vec(-0.25, 0.25, 0.25), vec(0.25, 0.25, 0.25)};
    const Rx(CompoundShapeDesc)
        dumbbell[] = {{at(-1, 0, 0), unit_cube().shape}, {at(1, 0, 0), rx(BallColliderDesc)(0.5).shape}};
    Vector left = vec(-0.5, 0, 0), right = vec(0.5, 0, 0);

    *next++ = (Sample){"ball", rx(BallSharedShape)(0.5), 0.5};
    *next++ = (Sample){"cuboid", rx(CuboidSharedShape)(vec(0.6, 0.3, 0.4)), 0.3};
    *next++ = (Sample){"round cuboid", rx(RoundCuboidSharedShape)(vec(0.6, 0.3, 0.4), 0.125), 0.425};
    *next++ = (Sample){"capsule", rx(CapsuleSharedShape)(left, right, 0.25), 0.25};
    *next++ = (Sample){"hull", rx(ConvexHullSharedShape)(simplex), 0.3};
    *next++ = (Sample){"round hull", rx(RoundConvexHullSharedShape)(simplex, 0.125), 0.425};
    *next++ = (Sample){"mesh", rx(TrimeshSharedShape)(simplex, triangles), 0.3};
    *next++ = (Sample){"polyline", rx(PolylineSharedShape)(simplex, outline), 0.3};
    *next++ = (Sample){"triangle", rx(TriangleSharedShape)(corners[0], corners[1], corners[DIM]), 0.3};
    *next++ = (Sample){"segment", rx(SegmentSharedShape)(left, right), 0};
    *next++ = (Sample){"compound", rx(CompoundSharedShape)((Rx(CompoundShapeView)){dumbbell, 2}), 0.5};
    *next++ = (Sample){"voxels",
                       rx(VoxelsSharedShapeFromPoints)(vec(0.5, 0.5, 0.5), (Rx(VectorView)){cells, 2}), 0};
#if DIM == 3
    *next++ = (Sample){"cylinder", r3CylinderSharedShape(0.25, 0.5), 0.25};
    *next++ = (Sample){"round cylinder", r3RoundCylinderSharedShape(0.25, 0.5, 0.125), 0.375};
    *next++ = (Sample){"cone", r3ConeSharedShape(0.25, 0.5), 0.25};
    *next++ = (Sample){"round cone", r3RoundConeSharedShape(0.25, 0.5, 0.125), 0.375};
#endif
    return (size_t)(next - out);
}

/* Returns whether it came to rest where it should. */
static int drop(Sample load, Sample ground, Vector spot, int ground_first) {
    World *world = rx(NewWorld)();
    ColliderDesc desc = collider_for(load.shape);
    double height = 0.2;
    if (rx(SharedShape_MassProperties)(load.shape, 1).mass == 0) {
        /* Two flat shapes have no inside to be pushed out of, so they need a skin and a gentle landing. */
        height = 0.05;
        desc.contactSkin = (Real)0.02;
        load.height += 0.02;
        desc.massMode = RX(MASS_PROPERTIES);
        desc.massProperties = rx(MassProperties)(ZERO, 1, about_z(0.1));
#if DIM == 3
        desc.massProperties.principal_inertia = vec(0.1, 0.1, 0.1);
#endif
    }
    if (ground_first)
        add_parentless(world, 0, ground.height, collider_for(ground.shape));
    spot.y = (Real)(load.height + height);
    Body body = add_body(world, rx(DynamicRigidBodyDesc)(), spot, desc);
    if (!ground_first)
        add_parentless(world, 0, ground.height, collider_for(ground.shape));
    run(world, 120);
    Vector place = place_of(body);
    spot.y = (Real)load.height;
    double drift = rx(VectorLength)(rx(VectorSub)(place, spot));
    int rests = rx(RigidBody_IsSleeping)(body) && fabs(place.y - load.height) <= SLOP && drift <= 0.03;
    if (!rests)
        fprintf(stderr, "%s on %s (collider %d) at x = %g: height %g, not %g; drift %g; %s\n", load.name,
                ground.name, 2 - ground_first, spot.x, place.y, load.height, drift,
                rx(RigidBody_IsSleeping)(body) ? "asleep" : "awake");
    rx(FreeWorld)(world);
    return rests;
}

static void every_shape_rests_on_every_ground(void) {
    Sample grounds[8], loads[16];
    size_t ground_count = make_grounds(grounds), load_count = make_loads(loads), failures = 0;
    /* On a corner of the cells, and off it. */
    const Vector spots[] = {ZERO, vec(0.37, 0, 0.21)};
    for (size_t ground = 0; ground < ground_count; ground++)
        for (size_t load = 0; load < load_count; load++)
            for (int variant = 0; variant < 4; variant++)
                failures += !drop(loads[load], grounds[ground], spots[variant / 2], variant % 2);
    CHECK(failures == 0);
    while (ground_count > 0)
        rx(FreeSharedShape)(grounds[--ground_count].shape);
    while (load_count > 0)
        rx(FreeSharedShape)(loads[--load_count].shape);
}

int main(void) {
    RUN(every_shape_rests_on_every_ground);
    return 0;
}
