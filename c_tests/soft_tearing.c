/* Tearing soft bodies, on request and under load, and the events that tell of it. */
#include "soft_tear_stage.h"

/* The first particle of the first edge that one step tears, and how many edges it tears. */
typedef struct Outcome {
    uint32_t first;
    size_t edges, cells;
} Outcome;

static Outcome step_once(World *world) {
    Events *events = rx(NewEventCollector)();
    run_with(world, 1, NULL, events);
    Outcome outcome = {UINT32_MAX, 0, 0};
    if (rx(EventCollector_TearEventCount)(events)) {
        Tear *tear = rx(EventCollector_TearEvent)(events, 0);
        READ_LIST(edges, SoftBodyTearEvent_TornEdges, tear);
        outcome.first = edges.count ? edges.at[0] : UINT32_MAX;
        outcome.edges = edges.count / 2;
        outcome.cells = rx(SoftBodyTearEvent_TornCells)(tear, NULL, 0) / CORNERS;
        pieces_after(tear);
    }
    rx(FreeEventCollector)(events);
    return outcome;
}

/* Lengthens one edge of a unit rope. Its bend edges take half the strain. */
static void lengthen(Soft soft, size_t edge, double by) {
    for (size_t i = edge + 1; i < size_of(soft); i++)
        move_particle(soft, i, plus(particle(soft, i), by, (Point){1, 0, 0}));
}

static SoftDesc brittle(SoftDesc desc) {
    desc.material.tearStrain = some(0.2);
    return inert(desc);
}

static void a_torn_edge_splits_its_lower_end(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(9));
    rx(SoftBody_SetParticleVelocity)(soft, 3, vec(0, 2, 0));
    Tear *tear = tear_edge(soft, 3);
    CHECK(SAME_HANDLE(rx(SoftBodyTearEvent_SoftBody)(tear), soft) && SAME_HANDLE(piece_of(tear, 0), soft));
    CHECK_LIST(SoftBodyTearEvent_TornEdges, tear, 3, 4);
    CHECK_LIST(SoftBodyTearEvent_SplitParticles, tear, 9, 3);
    CHECK_LIST(SoftBodyTearEvent_RemovedEdges, tear, 2, 4);
    CHECK(rx(SoftBodyTearEvent_TornCells)(tear, NULL, 0) == 0);
    CHECK(rx(SoftBodyTearEvent_InsertedParticles)(tear, NULL, 0) == 0);

    Soft start = piece_of(tear, 1);
    CHECK(rx(SoftBody_Mass)(soft) == 5.5 && rx(SoftBody_Mass)(start) == 3.5);
    CHECK(particle(soft, 5).x == 3 && particle_velocity(soft, 5).y == 2 &&
          particle_velocity(start, 3).y == 2);
    CHECK_LIST(SoftBody_Edges, soft, 5, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 1, 0, 2, 1, 3, 2, 4);
    READ_LIST(kept, SoftBodyTearEvent_PieceParticles, tear, 0);
    CHECK(kept.count == 6);
    for (uint32_t i = 0; i < kept.count; i++) {
        Rx(ParticleDestination) place = rx(SoftBodyTearEvent_ParticleDestination)(tear, kept.at[i]);
        CHECK(kept.at[i] == 4 + i && SAME_HANDLE(place.body, soft) && place.index == i);
    }
    CHECK(rx(SoftBody_ClusterParticles)(soft, 0, NULL, 0) == 6);
    check_consistent(world);

    /* The event outlives its world. */
    rx(FreeWorld)(world);
    Rx(OptionalParticleDestination) place = rx(SoftBodyTearEvent_TryParticleDestination)(tear, 2);
    CHECK(place.found && SAME_HANDLE(place.body, start) && place.index == 2);
    CHECK(!rx(SoftBodyTearEvent_TryParticleDestination)(tear, 10).found);
    CHECK_FAILS(rx(SoftBodyTearEvent_ParticleDestination)(tear, 10), RX(NOT_FOUND), "particle");
    CHECK_FAILS(rx(SoftBodyTearEvent_PieceParticles)(tear, 2, NULL, 0), RX(INVALID_ARGUMENT), "piece_index");
    CHECK(pieces_after(tear) == 2);
    CHECK_FAILS(rx(SoftBodyTearEvent_PieceCount)(tear), RX(INVALID_HANDLE), "event");
}

static void mass_is_shared_by_rest_measure(void) {
    World *world = weightless_world();
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    Vector places[] = {ZERO, vec(3, 0, 0), vec(4, 0, 0)};
    Rx(Edge) edges[] = {{0, 1}, {1, 2}};
    rx(SoftBodyDesc_SetParticles)(&desc, (Rx(VectorView)){places, 3});
    desc.edges = (Rx(EdgeView)){edges, 2};
    desc.material.minPiece = (Rx(OptionalU32)){1, 1};
    Soft soft = add_soft(world, desc);
    CHECK(pieces_after(tear_edge(soft, 0)) == 2);
    CHECK(rx(SoftBody_Mass)(soft) == 1.75 && total(world, rx(SoftBody_Mass)) == 3);
    rx(FreeWorld)(world);
}

static void pins_never_split_and_no_piece_is_too_small(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(10));
    CHECK(!tear_edge(soft, 1) && rx(LastStatus)() == RX(OK) && !tear_edge(soft, 7));
    rx(SoftBody_SetParticlePinned)(soft, 4, 1), rx(SoftBody_SetParticlePinned)(soft, 5, 1);
    CHECK(!tear_edge(soft, 4) && rx(SoftBody_TopologyVersion)(soft) == 0);
    Tear *tear = tear_edge(soft, 5);
    CHECK_LIST(SoftBodyTearEvent_SplitParticles, tear, 10, 6);
    pieces_after(tear);

    Rx(SoftBodyMaterial) material = rx(SoftBody_Material)(soft);
    material.minPiece = (Rx(OptionalU32)){1, 1};
    rx(SoftBody_SetMaterial)(soft, &material);
    CHECK(pieces_after(tear_edge(soft, 1)) == 2);
    rx(FreeWorld)(world);
}

static void bad_requests_change_nothing(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(9));
    uint32_t indices[] = {4, 15};
    CHECK_FAILS(rx(SoftBody_Tear)(soft, indices, 2, NULL, 0), RX(INVALID_ARGUMENT), "edges[1]");
    CHECK_FAILS(rx(SoftBody_Tear)(soft, indices, 1, indices, 1), RX(INVALID_ARGUMENT), "cells[0]");
    CHECK_FAILS(rx(SoftBody_TearEdge)(soft, 15), RX(INVALID_ARGUMENT), "index");
    CHECK_FAILS(rx(SoftBody_TearCell)(soft, 0), RX(INVALID_ARGUMENT), "index");
    CHECK_FAILS(rx(SoftBody_SetEdgeTearResistance)(soft, 0, -1), RX(INVALID_ARGUMENT), "resistance");
    CHECK(!rx(SoftBody_Tear)(soft, NULL, 0, NULL, 0) && size_of(soft) == 9);
    rx(FreeWorld)(world);
}

static void marked_elements_tear_in_the_next_step(void) {
    World *world = weightless_world();
    Events *events = rx(NewEventCollector)();
    SoftDesc desc = unit_bar(5, 5);
    desc.translation = vec(0, 5, 0);
    Soft line = add_soft(world, unit_rope(13)), bar = add_soft(world, desc);
    run_until_asleep(rx(SoftBody_RootBody)(line), NULL, NULL);
    size_t particles = size_of(bar), cells = rx(SoftBody_Cells)(bar, NULL, 0);
    rx(SoftBody_TearEdge)(line, 0), rx(SoftBody_TearEdge)(line, 4), rx(SoftBody_TearEdge)(line, 8);
    rx(SoftBody_TearCell)(bar, cells / CORNERS / 2);
    CHECK(size_of(line) == 13);
    run_with(world, 3, NULL, events);
    CHECK(rx(EventCollector_TearEventCount)(events) == 2 && rx(SoftBodyCount)(world) == 4);
    CHECK(size_of(bar) > particles && rx(SoftBody_Cells)(bar, NULL, 0) == cells);
    CHECK_FAILS(rx(EventCollector_TearEvent)(events, 2), RX(INVALID_ARGUMENT), "index");
    Tear *tear = rx(EventCollector_TearEvent)(events, 1);
    rx(EventCollector_Clear)(events);
    CHECK(rx(EventCollector_TearEventCount)(events) == 0 && pieces_after(tear) > 0);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

static void an_edge_tears_past_its_strain_times_its_resistance(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, brittle(unit_rope(12)));
    lengthen(soft, 3, -0.9), lengthen(soft, 6, 0.19);
    CHECK(step_once(world).edges == 0);
    rx(SoftBody_SetEdgeTearResistance)(soft, 6, 1.5);
    lengthen(soft, 6, 0.1);
    CHECK(step_once(world).edges == 0);
    lengthen(soft, 6, 0.02);
    Outcome outcome = step_once(world);
    CHECK(outcome.edges == 1 && outcome.first == 6);
    rx(FreeWorld)(world);
}

static void an_edge_tears_past_its_force(void) {
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        World *world = weightless_world();
        SoftDesc desc = unit_rope(8);
        desc.material.bendSoftness = spring(0, 1);
        desc.material.tearForce = some(is_weak ? 80 : 120);
        desc.linearDamping = 20;
        Soft soft = add_soft(world, desc);
        rx(SoftBody_SetParticlePinned)(soft, 0, 1);
        for (int step = 0; step < 50 && rx(SoftBodyCount)(world) == 1; step++) {
            rx(SoftBody_AddParticleForce)(soft, 7, vec(2, 0, 0), 1);
            run(world, 1);
        }
        CHECK(rx(SoftBodyCount)(world) == (is_weak ? 2 : 1));
        rx(FreeWorld)(world);
    }
}

static void the_load_is_smoothed(void) {
    World *world = weightless_world();
    SoftDesc desc = brittle(unit_rope(12));
    desc.material.tearSmoothing = 0.25;
    lengthen(add_soft(world, desc), 5, 0.3);
    int steps = 1;
    while (step_once(world).edges == 0)
        CHECK(++steps < 60);
    /* 1.5 (1 - exp(-t / 0.25)) passes 1. */
    CHECK(steps == (int)ceil(0.25 * log(3) / DT));
    rx(FreeWorld)(world);
}

static void strain_counts_from_the_original_shape(void) {
    World *world = weightless_world();
    SoftDesc desc = brittle(unit_rope(12));
    desc.material.edgePlasticYield = (Real)0.01;
    desc.material.edgePlasticCreep = 1000;
    Soft soft = add_soft(world, desc);
    lengthen(soft, 5, 0.15);
    CHECK(step_once(world).edges == 0);
    lengthen(soft, 5, 0.1);
    CHECK(step_once(world).edges == 1);
    rx(FreeWorld)(world);
}

static void the_most_loaded_edges_go_first(void) {
    World *world = weightless_world();
    SoftDesc desc = brittle(unit_rope(30));
    desc.material.maxTearsPerStep = 1;
    Soft soft = add_soft(world, desc);
    lengthen(soft, 5, 0.25), lengthen(soft, 10, 0.35), lengthen(soft, 15, 0.3);
    Outcome outcome = step_once(world);
    CHECK(outcome.edges == 1 && outcome.first == 10);
    rx(FreeWorld)(world);

    world = weightless_world();
    soft = add_soft(world, desc);
    lengthen(soft, 5, 0.25), lengthen(soft, 10, 0.41), lengthen(soft, 15, 0.42);
    rx(SoftBody_TearEdge)(soft, 22);
    CHECK(step_once(world).edges == 3 && rx(SoftBodyCount)(world) == 4);
    rx(FreeWorld)(world);
}

static void the_more_loaded_end_splits(void) {
    World *world = weightless_world();
    SoftDesc desc = brittle(rx(DefaultSoftBodyDesc)());
    /* A chain 0 1 2 3, and a branch from 2 back to 4. */
    Vector places[] = {ZERO, vec(1, 0, 0), vec(2, 0, 0), vec(3, 0, 0), vec(1, 1, 0)};
    Rx(Edge) edges[] = {{0, 1}, {1, 2}, {2, 3}, {2, 4}};
    rx(SoftBodyDesc_SetParticles)(&desc, (Rx(VectorView)){places, 5});
    desc.edges = (Rx(EdgeView)){edges, 4};
    desc.material.minPiece = (Rx(OptionalU32)){1, 1};
    Soft soft = add_soft(world, desc);
    move_particle(soft, 4, (Point){0.9, 1.1, 0});
    run(world, 1);
    Tear *tear = tear_edge(soft, 1);
    CHECK_LIST(SoftBodyTearEvent_SplitParticles, tear, 5, 2);
    CHECK(size_of(piece_of(tear, 1)) == 2 && pieces_after(tear) == 2);
    rx(FreeWorld)(world);
}

static Outcome deformed_bar(SoftDesc desc, double x, double y) {
    World *world = weightless_world();
    deform(add_soft(world, desc), x, y);
    Outcome outcome = step_once(world);
    rx(FreeWorld)(world);
    return outcome;
}

static void elastic_cells_tear_by_their_largest_principal_strain(void) {
    SoftDesc desc = brittle(unit_bar(6, 3));
    CHECK(deformed_bar(desc, 1.19, 1.19).cells == 0 && deformed_bar(desc, 0.3, 1).cells == 0);
    CHECK(deformed_bar(desc, 1.21, 0.5).cells > 0);
    desc.cellModel = RX(SOFT_CELL_VOLUME);
    Outcome outcome = deformed_bar(desc, 1.21, 1);
    CHECK(outcome.cells == 0 && outcome.edges > 0);
}

static void a_cell_splits_across_its_stretch(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, inert(unit_bar(5, 2)));
    deform(soft, 1.5, 1);
    /* All the cells of the third cube. */
    uint32_t cells[5], per_cube = DIM == 3 ? 5 : 2;
    for (uint32_t i = 0; i < per_cube; i++)
        cells[i] = 2 * per_cube + i;
    Tear *tear = rx(SoftBody_Tear)(soft, NULL, 0, cells, per_cube);
    CHECK(rx(SoftBodyTearEvent_TornCells)(tear, NULL, 0) > 0);
    /* Whatever came apart did so along the faces between cubes. */
    for (size_t i = 0; i < rx(SoftBodyTearEvent_PieceCount)(tear); i++) {
        double volume = rx(SoftBody_RestVolume)(piece_of(tear, i));
        CHECK_NEAR(volume, round(volume), 1e-5);
    }
    CHECK_NEAR(total(world, rx(SoftBody_RestVolume)), 4, 1e-5);
    pieces_after(tear);
    rx(FreeWorld)(world);
}

static void the_interior_is_stronger_until_a_crack_reaches_it(void) {
    for (int strength = 1; strength <= 3; strength += 2) {
        World *world = weightless_world();
        SoftDesc desc = brittle(unit_bar(7, 7));
        desc.material.interiorStrength = (Real)strength;
        Soft soft = add_soft(world, desc);
        size_t middle = size_of(soft) / 2;
        move_particle(soft, middle, plus(particle(soft, middle), 0.3, (Point){1, 0, 0}));
        CHECK((step_once(world).cells > 0) == (strength == 1));
        if (strength == 3) {
            CHECK(pieces_after(cut_up_to(soft, 2.9, 3.05)) == 1);
            CHECK(step_once(world).cells > 0);
        }
        rx(FreeWorld)(world);
    }
}

static void a_bar_that_is_torn_apart_keeps_its_mass_and_volume(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_bar(8, 3);
    desc.material.tearStrain = some(0.2);
    desc.material.poissonRatio = (Real)0.3;
    Soft soft = add_soft(world, desc);
    double mass = rx(SoftBody_Mass)(soft), volume = rx(SoftBody_RestVolume)(soft);
    pin_face(soft, -1, 0);
    Face end = pin_face(soft, 1, 0);
    for (size_t i = 0; i < end.count; i++)
        rx(SoftBody_SetParticleVelocity)(soft, end.particles[i], vec(4, 0, 0));
    run(world, 90);
    CHECK(rx(SoftBodyCount)(world) > 1);
    CHECK_NEAR(total(world, rx(SoftBody_Mass)), mass, 1e-5);
    CHECK_NEAR(total(world, rx(SoftBody_RestVolume)), volume, 1e-5);
    check_consistent(world);
    rx(FreeWorld)(world);
}

/* Every edge of a sheet is torn in turn: triangles in 3D, and cells in 2D. */
static void shreds_are_large_enough_and_hang_by_no_corner(void) {
    World *world = weightless_world();
#if DIM == 3
    add_soft(world, r3ClothSoftBodyDesc(ZERO, vec(1, 0, 0), vec(0, 1, 0), 9, 9));
#else
    add_soft(world, r2GridSoftBodyDesc(ZERO, vec(4, 4, 0), 9, 9));
#endif
    Soft bodies[128];
    for (uint32_t turn = 0; turn < 100; turn++)
        for (size_t i = rx(SoftBodyHandles)(world, bodies, COUNT(bodies)); i-- > 0;)
            pieces_after(
                tear_edge(bodies[i], turn * 37 % (uint32_t)(rx(SoftBody_Edges)(bodies[i], NULL, 0) / 2)));
    size_t triangles = 0, count = rx(SoftBodyHandles)(world, bodies, COUNT(bodies));
    for (size_t i = 0; i < count; i++) {
        List list;
        list.count =
            (DIM == 3 ? rx(SoftBody_Boundary) : rx(SoftBody_Cells))(bodies[i], list.at, COUNT(list.at));
        triangles += list.count / 3;
        CHECK(list.count / 3 >= (DIM == 3 ? 10 : 3));
        for (size_t a = 0; a < list.count; a += 3) {
            int neighbours = 0;
            for (size_t b = 0; b < list.count; b += 3) {
                int shared = 0;
                for (size_t k = 0; k < 9; k++)
                    shared += list.at[a + k / 3] == list.at[b + k % 3];
                neighbours += shared == 2;
            }
            CHECK(neighbours > 0);
        }
    }
    CHECK(count > 2 && triangles == 128);
    CHECK_NEAR(total(world, rx(SoftBody_Mass)), 81, 1e-5);
    check_consistent(world);
    rx(FreeWorld)(world);
}

static void an_edge_between_two_parts_snaps(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_bar(3, 2), other = unit_bar(2, 2);
    other.translation = vec(5, 0, 0);
    uint32_t count = (uint32_t)rx(SoftBodyDesc_ParticlePositions)(&desc, NULL, 0);
    Rx(Edge) tether = {count - 1, count};
    desc.appended = (Rx(SoftBodyDescView)){&other, 1};
    desc.addedEdges = (Rx(EdgeView)){&tether, 1};
    Soft soft = add_soft(world, desc), twin = add_soft(world, desc);
    Tear *tear = tear_edge(soft, edge_between(soft, count - 1, count));
    CHECK_LIST(SoftBodyTearEvent_RemovedEdges, tear, count - 1, count);
    CHECK(pieces_after(tear) == 2 && size_of(soft) == count);
    CHECK(pieces_after(cut_at(twin, 3.5)) == 2 && size_of(twin) == count);
    rx(FreeWorld)(world);
}

int main(int argc, char **argv) {
    RUN_CHOSEN(a_torn_edge_splits_its_lower_end);
    RUN_CHOSEN(mass_is_shared_by_rest_measure);
    RUN_CHOSEN(pins_never_split_and_no_piece_is_too_small);
    RUN_CHOSEN(bad_requests_change_nothing);
    RUN_CHOSEN(a_cell_splits_across_its_stretch);
    RUN_CHOSEN(shreds_are_large_enough_and_hang_by_no_corner);
    RUN_CHOSEN(an_edge_between_two_parts_snaps);
    RUN_CHOSEN(marked_elements_tear_in_the_next_step);
    RUN_CHOSEN(an_edge_tears_past_its_strain_times_its_resistance);
    RUN_CHOSEN(an_edge_tears_past_its_force);
    RUN_CHOSEN(the_load_is_smoothed);
    RUN_CHOSEN(strain_counts_from_the_original_shape);
    RUN_CHOSEN(the_most_loaded_edges_go_first);
    RUN_CHOSEN(the_more_loaded_end_splits);
    RUN_CHOSEN(elastic_cells_tear_by_their_largest_principal_strain);
    RUN_CHOSEN(the_interior_is_stronger_until_a_crack_reaches_it);
    RUN_CHOSEN(a_bar_that_is_torn_apart_keeps_its_mass_and_volume);
    return 0;
}
