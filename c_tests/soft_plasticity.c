/* Plastic flow. Each test holds a body deformed, and then lets it settle into its new rest shape. */
#include "soft_tear_stage.h"

static void hold(Soft soft, int steps) {
    pin_all(soft);
    run(soft.world, steps);
}

/* Without further flow. */
static void release(Soft soft) {
    Rx(SoftBodyMaterial) material = rx(SoftBody_Material)(soft);
    material.plasticYield = material.edgePlasticYield = 0;
    material.deformationDamping = 10;
    rx(SoftBody_SetMaterial)(soft, &material);
    rx(SoftBody_SetClusterPinned)(soft, 0, 0);
    run(soft.world, 120);
}

static SoftDesc ductile_edge(double yield, double creep) {
    SoftDesc desc = unit_rope(2);
    desc.material.edgePlasticYield = (Real)yield;
    desc.material.edgePlasticCreep = (Real)creep;
    return desc;
}

static double rest_length_after(SoftDesc desc, double length, int steps) {
    World *world = weightless_world();
    Soft soft = add_soft(world, desc);
    deform(soft, length, 1);
    hold(soft, steps);
    release(soft);
    double rest = line_length(soft, 0, 1, 2);
    rx(FreeWorld)(world);
    return rest;
}

static void an_edge_creeps_to_the_length_that_leaves_the_yield(void) {
    CHECK_NEAR(rest_length_after(ductile_edge(0.1, 1000), 1.32, 1), 1.2, 1e-3);
    CHECK_NEAR(rest_length_after(ductile_edge(0.1, 1000), 0.72, 1), 0.8, 1e-3);
    CHECK_NEAR(rest_length_after(ductile_edge(0.1, 6), 1.32, 5), 1.2 - 0.2 * pow(0.9, 5), 1e-3);
    CHECK_NEAR(rest_length_after(ductile_edge(0.1, 1000), 1.09, 5), 1, 1e-3);
    CHECK_NEAR(rest_length_after(ductile_edge(0, 1000), 1.32, 5), 1, 1e-3);
    CHECK_NEAR(rest_length_after(ductile_edge(0.1, 0), 1.32, 5), 1, 1e-3);
}

static void an_edge_flows_only_as_far_and_the_way_that_it_may(void) {
    SoftDesc desc = ductile_edge(0.1, 1000);
    CHECK_NEAR(rest_length_after(desc, 3, 3), 1.5, 1e-3);
    CHECK_NEAR(rest_length_after(desc, 0.2, 3), 0.5, 1e-3);
    desc.material.edgePlasticFlow = RX(SOFT_EDGE_PLASTIC_FLOW_COMPRESSION);
    CHECK_NEAR(rest_length_after(desc, 1.32, 1), 1, 1e-3);
    CHECK_NEAR(rest_length_after(desc, 0.72, 1), 0.8, 1e-3);
    desc.material.edgePlasticFlow = RX(SOFT_EDGE_PLASTIC_FLOW_TENSION);
    CHECK_NEAR(rest_length_after(desc, 1.32, 1), 1.2, 1e-3);
    CHECK_NEAR(rest_length_after(desc, 0.72, 1), 1, 1e-3);
}

static void a_flowing_body_stays_awake(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, ductile_edge(0.1, 3));
    deform(soft, 1.32, 1);
    hold(soft, 90);
    CHECK(!rx(SoftBody_IsSleeping)(soft));
    run(world, 150);
    CHECK(rx(SoftBody_IsSleeping)(soft));
    rx(FreeWorld)(world);
}

static void shape_matching_uses_the_flowed_shape_until_it_is_reset(void) {
    World *world = weightless_world();
    SoftDesc desc = inert(ductile_edge(0.1, 1000));
    desc.shapeMatching = (Rx(OptionalBool)){1, 1};
    Soft soft = add_soft(world, desc);
    deform(soft, 1.32, 1);
    hold(soft, 1);
    release(soft);
    CHECK_NEAR(line_length(soft, 0, 1, 2), 1.2, 1e-3);
    rx(SoftBody_ResetPlasticity)(soft);
    CHECK_NEAR(line_length(soft, 0, 1, 2), 1.2, 1e-3);
    run(world, 60);
    CHECK_NEAR(line_length(soft, 0, 1, 2), 1, 1e-3);
    rx(FreeWorld)(world);
}

#if DIM == 3
/* Folds two flat triangles about the Z axis. */
static double rest_angle_after(double fold, int matches_shape) {
    World *world = weightless_world();
    SoftDesc desc = r3DefaultSoftBodyDesc();
    Vector places[] = {vec(0, 0, -1), vec(0, 0, 1), vec(-1, 0, 0), vec(1, 0, 0)};
    R3Triangle triangles[] = {{0, 1, 3}, {1, 0, 2}};
    r3SoftBodyDesc_SetSurfaceMesh(&desc, (R3VectorView){places, 4}, (R3SurfaceElementView){triangles, 2});
    desc.shapeMatching = (R3OptionalBool){1, (R3Bool)matches_shape};
    desc.material.edgePlasticYield = (Real)0.1;
    desc.material.edgePlasticCreep = 1000;
    desc.material.edgePlasticFlow = R3_SOFT_EDGE_PLASTIC_FLOW_TENSION;
    Soft soft = add_soft(world, matches_shape ? inert(desc) : desc);
    move_particle(soft, 3, (Point){cos(fold), sin(fold), 0});
    hold(soft, 2);
    release(soft);
    Point middle = plus(particle(soft, 0), 0.5, minus(particle(soft, 1), particle(soft, 0)));
    Point first = minus(middle, particle(soft, 2)), second = minus(particle(soft, 3), middle);
    rx(FreeWorld)(world);
    return atan2(cross(first, second).z, dot(first, second));
}

static void a_dihedral_flows_both_ways(void) {
    for (int matches_shape = 0; matches_shape < 2; matches_shape++) {
        CHECK_NEAR(rest_angle_after(0.09, matches_shape), 0, 5e-3);
        CHECK_NEAR(rest_angle_after(0.4, matches_shape), 0.3, 5e-3);
        CHECK_NEAR(rest_angle_after(-1.2, matches_shape), -0.5, 5e-3);
    }
}
#endif

static SoftDesc clay(double yield, double creep, double most) {
    SoftDesc desc = unit_bar(2, 2);
    desc.material.plasticYield = (Real)yield;
    desc.material.plasticCreep = (Real)creep;
    desc.material.plasticMax = (Real)most;
    return desc;
}

/* The sides along X and Y of a unit cube that was held at these. Its volume must not have changed. */
static Point sides_after(SoftDesc desc, double x, double y, int steps) {
    World *world = weightless_world();
    Soft soft = add_soft(world, desc);
    deform(soft, x, y);
    hold(soft, steps);
    if (x < 0)
        deform(soft, -1, 1);
    release(soft);
    size_t count = size_of(soft);
    Point sides = {line_length(soft, 0, count / 2, 2), line_length(soft, 0, count / 4, 2), 0};
    CHECK_NEAR(rx(SoftBody_Volume)(soft), 1, 2e-3);
    rx(FreeWorld)(world);
    return sides;
}

static void a_cell_absorbs_its_share_of_the_deviatoric_strain(void) {
    /* The strain has a norm of 0.1 √2. */
    double strain = 0.1 * sqrt(2), share = (strain - 0.05) / strain;
    CHECK_NEAR(sides_after(clay(0.05, 60, 1), 1.1, 0.9, 1).x, 1 + 0.1 * share, 4e-3);
    CHECK_NEAR(sides_after(clay(0.05, 30, 1), 1.1, 0.9, 1).x, 1 + 0.05 * share, 2e-3);
    CHECK_NEAR(sides_after(clay(0.05, 6000, 1), 1.25, 0.8, 1).x, 1.25, 2e-3);
    CHECK_NEAR(sides_after(clay(0.15, 60, 1), 1.1, 0.9, 5).x, 1, 1e-3);
    CHECK_NEAR(sides_after(clay(0, 60, 1), 1.1, 0.9, 5).x, 1, 1e-3);
    CHECK_NEAR(sides_after(clay(0.05, 0, 1), 1.1, 0.9, 5).x, 1, 1e-3);
    CHECK(sides_after(clay(0.05, 60, 1), 0.6, 1, 5).y > 1.1);
}

static void a_cell_flows_no_farther_than_the_maximum(void) {
    Point sides = sides_after(clay(0.01, 60, 0.2), 2, 0.5, 10);
    CHECK_NEAR(hypot(sides.x - 1, sides.y - 1), 0.2, 2e-3);
}

static void inverted_and_volume_cells_never_flow(void) {
    SoftDesc desc = clay(0.05, 60, 1);
    CHECK_NEAR(sides_after(desc, -1.25, 0.8, 5).x, 1, 1e-3);
    desc.cellModel = RX(SOFT_CELL_VOLUME);
    CHECK_NEAR(sides_after(desc, 1.25, 0.8, 5).x, 1, 1e-3);
}

static void shape_matching_follows_cells(void) {
    SoftDesc desc = inert(clay(0.05, 6000, 1));
    desc.shapeMatching = (Rx(OptionalBool)){1, 1};
    CHECK_NEAR(sides_after(desc, 1.25, 0.8, 1).x, 1.25, 2e-3);
}

static void a_reset_restores_cells_and_edges(void) {
    for (int has_cells = 0; has_cells < 2; has_cells++) {
        World *world = weightless_world();
        Soft soft = add_soft(world, has_cells ? clay(0.05, 60, 1) : ductile_edge(0.05, 60));
        deform(soft, 1.25, 0.8);
        hold(soft, 5);
        rx(SoftBody_ResetPlasticity)(soft);
        release(soft);
        CHECK_NEAR(line_length(soft, 0, size_of(soft) / 2, 2), 1, 1e-3);
        rx(FreeWorld)(world);
    }
}

int main(int argc, char **argv) {
    RUN_CHOSEN(an_edge_creeps_to_the_length_that_leaves_the_yield);
    RUN_CHOSEN(an_edge_flows_only_as_far_and_the_way_that_it_may);
    RUN_CHOSEN(a_flowing_body_stays_awake);
    RUN_CHOSEN(shape_matching_uses_the_flowed_shape_until_it_is_reset);
#if DIM == 3
    RUN_CHOSEN(a_dihedral_flows_both_ways);
#endif
    RUN_CHOSEN(a_cell_absorbs_its_share_of_the_deviatoric_strain);
    RUN_CHOSEN(a_cell_flows_no_farther_than_the_maximum);
    RUN_CHOSEN(inverted_and_volume_cells_never_flow);
    RUN_CHOSEN(shape_matching_follows_cells);
    RUN_CHOSEN(a_reset_restores_cells_and_edges);
    return 0;
}
