/* Scenes of many bodies. On an unoptimised library, set RIPOSTE_CROWD_PERCENT to run smaller ones. */
#include "crowd.h"
#include "grounds.h"
#include "snapshot_bytes.h"

/* A place in a square of so many columns; a row in 2D. */
static Vector in_layers(int i, int columns, double spacing, double bottom) {
    int rows = DIM == 3 ? columns : 1, layer = i / (columns * rows);
    double stagger = 0.1 * spacing * (layer % 3 - 1), middle = (columns - 1) / 2.0;
    return vec((i % columns - middle) * spacing + stagger, bottom + layer * spacing,
               (i / columns % rows - middle) * spacing - stagger);
}

static void pour(int count, double size) {
    int columns = (int)ceil(DIM == 3 ? sqrt(count / 12.0) : count / 40.0);
    double half = (columns * 1.3 / 2 + 0.5) * size, wall = 0.1 * size, height = 200 * size;
    World *world = rx(NewWorld)();
    add_parentless(world, 0, -wall, rx(CuboidColliderDesc)(vec(2 * half, wall, 2 * half)));
    for (int side = 0; side < 2 * (DIM - 1); side++) {
        double away = (side % 2 ? -1 : 1) * (half + wall);
        ColliderDesc desc =
            rx(CuboidColliderDesc)(side < 2 ? vec(wall, height, 2 * half) : vec(2 * half, height, wall));
        desc.position = side < 2 ? at(away, 0, 0) : at(0, 0, away);
        rx(InsertColliderWithoutParent)(world, &desc);
    }
    ColliderDesc shapes[] = {rx(CuboidColliderDesc)(vec(size / 2, size / 2, size / 2)),
                             rx(BallColliderDesc)((Real)(size / 2)),
                             rx(CapsuleYColliderDesc)((Real)(size / 4), (Real)(size / 4))};
    Body *bodies = malloc(sizeof(Body) * (size_t)count);
    for (int i = 0; i < count; i++)
        bodies[i] = add_body(world, rx(DynamicRigidBodyDesc)(), in_layers(i, columns, 1.3 * size, 3 * size),
                             shapes[i % 7 % 3]);
    for (int round = 0; round < 8; round++) {
        run(world, 30);
        for (int i = 0; i < count; i++) {
            Vector place = place_of(bodies[i]);
            CHECK(place.y > 0 && place.y < height && fabs(place.x) < half);
#if DIM == 3
            CHECK(fabs(place.z) < half);
#endif
        }
    }
    CHECK(rx(QuarantinedRigidBodies)(world, NULL, 0) == 0);
    free(bodies), rx(FreeWorld)(world);
}

static void no_body_poured_into_an_arena_escapes(void) {
    pour(crowd_of(500), 0.2);
    pour(crowd_of(500), 3);
    pour(crowd_of(10000), 1);
}

/* Gently rolling; a polyline in 2D. */
static void add_terrain(World *world, int parts) {
    uint32_t cells = (uint32_t)(DIM == 3 ? ceil(sqrt(parts / 2.0)) : parts), nodes = cells + 1;
    size_t count = DIM == 3 ? nodes * nodes : nodes;
    Vector *vertices = malloc(sizeof(Vector) * count);
    for (size_t i = 0; i < count; i++) {
        double width = DIM == 3 ? 40 : 4000;
        double x = width * ((double)(i % nodes) / cells - 0.5),
               z = width * ((double)(i / nodes) / cells - 0.5);
        vertices[i] = vec(x, 0.1 * sin(x) * cos(z / 2), z);
    }
#if DIM == 3
    R3Triangle *triangles = malloc(sizeof(R3Triangle) * 2 * cells * cells), *next = triangles;
    for (uint32_t i = 0; i < cells * nodes; i++)
        if (i % nodes < cells) {
            *next++ = (R3Triangle){i, i + nodes, i + 1};
            *next++ = (R3Triangle){i + 1, i + nodes, i + nodes + 1};
        }
    R3SharedShape *shape =
        r3TrimeshSharedShape((R3VectorView){vertices, count}, (R3TriangleView){triangles, 2 * cells * cells});
    free(triangles);
#else
    R2SharedShape *shape = r2PolylineSharedShape((R2VectorView){vertices, count}, (R2EdgeView){NULL, 0});
#endif
    add_parentless(world, 0, 0, collider_for(shape));
    free(vertices), rx(FreeSharedShape)(shape);
}

static Body add_crate(World *world, Vector place) {
    ColliderDesc desc = unit_cube();
    desc.activeEvents = RX(COLLISION_EVENTS);
    return add_body(world, rx(DynamicRigidBodyDesc)(), place, desc);
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
    return (hash ^ word) * 0x100000001b3u;
}

/* Steps, and returns a hash of the state, the events and the hits. */
static uint64_t outcome_of_step(World *world) {
    Events *events = rx(NewEventCollector)();
    rx(EventCollector_SetHitThreshold)(events, 1);
    rx(Step)(world, NULL, events);
    size_t count = rx(EventCollector_CollisionEvents)(events, NULL, 0);
    Rx(CollisionEvent) *list = malloc(sizeof *list * (count + 1));
    rx(EventCollector_CollisionEvents)(events, list, count);
    uint64_t hash = mixed(rx(StateHash)(world), rx(EventCollector_HitEvents)(events, NULL, 0));
    for (size_t i = 0; i < count; i++)
        hash = mixed(mixed(mixed(hash, list[i].collider1.index), list[i].collider2.index), list[i].started);
    free(list), rx(FreeEventCollector)(events);
    return hash;
}

static void going_back_across_spawns_and_removals_repeats_a_pile_on_a_large_mesh(void) {
    enum { STEPS = 60 };
    World *world = rx(NewWorld)();
    add_terrain(world, crowd_of(100000));
    int count = crowd_of(800) + STEPS / 10;
    Body *crates = malloc(sizeof(Body) * (size_t)count);
    for (int i = 0; i < count; i++)
        crates[i] = add_crate(world, in_layers(i, DIM == 3 ? (int)sqrt(count / 4.0) : count / 4, 1.1, 0.7));
    Rx(Checkpoint) * ring[10];
    for (size_t i = 0; i < COUNT(ring); i++)
        ring[i] = rx(NewCheckpoint)();
    uint64_t outcomes[STEPS];
    for (int step = 0; step < STEPS; step++) {
        int from = step % 10 == 9 ? step - 8 : step;
        if (from != step)
            rx(RestoreCheckpoint)(world, ring[from % 10]);
        for (; from <= step; from++) {
            rx(SaveCheckpoint)(world, ring[from % 10]);
            /* The removed crate's handle has to be good again the second time. */
            if (from % 10 == 3)
                rx(RemoveRigidBody)(crates[from / 10], 1);
            if (from % 10 == 5)
                add_crate(world, vec(from / 5.0, 7, 0));
            uint64_t outcome = outcome_of_step(world);
            CHECK(from == step || outcome == outcomes[from]);
            outcomes[from] = outcome;
        }
    }
    for (size_t i = 0; i < COUNT(ring); i++)
        rx(FreeCheckpoint)(ring[i]);
    free(crates), rx(FreeWorld)(world);
}

static void a_pushed_stack_goes_on_alike_from_before_during_and_after_the_impact(void) {
    const int saves[] = {0, 88, 90, 93, 120, 250};
    for (int levels = 2; levels <= 2 + crowd_of(6); levels += 3) {
        World *world = rx(NewWorld)(), *copies[COUNT(saves)];
        add_floor(world);
        for (int i = 0; i < 2 * levels; i++)
            add_crate(world, vec(1.05 * (i % 2), 0.5 + i / 2, 0));
        BodyDesc pusher = rx(KinematicVelocityBasedRigidBodyDesc)();
        pusher.linvel = vec(3, 0, 0);
        add_body(world, pusher, vec(-1 - 3 * 88.5 * DT, 0.7, 0.2), unit_cube());
        size_t made = 0;
        for (int step = 0; step < 360; step++) {
            if (made < COUNT(saves) && step == saves[made]) {
                Blob blob = snapshot_of(world);
                copies[made++] = world_of(blob);
                free(blob.data);
            }
            uint64_t outcome = outcome_of_step(world);
            for (size_t i = 0; i < made; i++)
                CHECK(outcome_of_step(copies[i]) == outcome);
        }
        while (made > 0)
            rx(FreeWorld)(copies[--made]);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(no_body_poured_into_an_arena_escapes);
    RUN(going_back_across_spawns_and_removals_repeats_a_pile_on_a_large_mesh);
    RUN(a_pushed_stack_goes_on_alike_from_before_during_and_after_the_impact);
    return 0;
}
