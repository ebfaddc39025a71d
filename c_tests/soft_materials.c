/* Soft bodies against the answers of statics and elasticity, without contacts. */
#include "soft_stage.h"

/* Solids. */

static double bar_stretch_over_theory(double modulus, int rate, size_t along, size_t across) {
    World *world = rx(NewWorld)();
    rx(SetTimeStep)(world, (Real)(1.0 / rate));
    SoftDesc desc = block(vec(0, -1, 0), vec(0.1, 1, 0.1), across, along, across, modulus);
    desc.linearDamping = 30;
    Soft bar = add_with_density(world, desc, 1000);
    pin_face(bar, 0, 1);
    Face tip = face_of(bar, 0, -1);
    run(world, rate);
    double stretch = -2 - middle_of(bar, &tip).y;
    rx(FreeWorld)(world);
    return stretch / (1000 * GRAVITY * 4 / (2 * modulus));
}

static void a_hanging_bar_stretches_by_its_modulus(void) {
    expect_within("stretch over theory", bar_stretch_over_theory(1e6, 60, 21, 3), 1, 3);
    expect_within("at 30 Hz", bar_stretch_over_theory(1e6, 30, 21, 3), 1, 3);
    expect_within("at 240 Hz", bar_stretch_over_theory(1e6, 240, 21, 3), 1, 3);
    expect_within("twice as fine", bar_stretch_over_theory(1e6, 60, 41, 5), 1, 3);
    expect_within("100 times as stiff", bar_stretch_over_theory(1e8, 60, 21, 3), 1, 5);
}

static void a_cantilever_sags_as_a_beam(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = block(vec(0.5, 0, 0), vec(0.5, 0.05, 0.05), 31, 4, 4, 4e7);
    desc.linearDamping = 30;
    Soft beam = add_with_density(world, desc, 1000);
    pin_face(beam, -1, 0);
    Face tip = face_of(beam, 1, 0);
    run(world, 60);
    double share = -middle_of(beam, &tip).y / (1.5 * 1000 * GRAVITY / (4e7 * 0.01));
    /* Linear cells are too stiff in bending: the exact answers for these meshes are 0.807 and, in 2D, 0.755.
     */
    if (DIM == 3)
        expect_between("sag over theory", share, 0.77, 1.05);
    else
        expect_within("sag over theory", share, 0.755, 3);
    rx(FreeWorld)(world);
}

/* Spreads a tension over the two faces of a unit cube that are normal to X. */
static void pull_faces(Soft cube, double stress) {
    Surface surface = surface_of(cube);
    for (size_t i = 0; i < surface.count; i++) {
        const Point *corners = surface.elements[i];
        Point side = minus(corners[1], corners[0]);
        double area = DIM == 3 ? cross(side, minus(corners[DIM - 1], corners[0])).x / 2 : side.y;
        for (size_t k = 0; k < DIM; k++)
            rx(SoftBody_AddParticleForce)(cube, surface.indices[i * DIM + k], vec(stress * area / DIM, 0, 0),
                                          1);
    }
    free_surface(surface);
}

static void a_pulled_cube_contracts_by_poissons_ratio(void) {
    const double ratio = 0.45;
    for (uint32_t model = RX(SOFT_CELL_COROTATIONAL); model <= RX(SOFT_CELL_NEO_HOOKEAN); model++) {
        World *world = weightless_world();
        SoftDesc desc = block(ZERO, vec(0.5, 0.5, 0.5), 5, 5, 5, 1e6);
        desc.cellModel = model;
        desc.material.poissonRatio = (Real)ratio;
        desc.linearDamping = 30;
        Soft cube = add_with_density(world, desc, 1000);
        Face right = face_of(cube, 1, 0), top = face_of(cube, 0, 1);
        pull_faces(cube, 1e4);
        run(world, 60);
        /* 2D is plane strain. */
        expect_within("strain", 2 * middle_of(cube, &right).x - 1,
                      DIM == 3 ? 0.01 : 0.01 * (1 - ratio * ratio), 3);
        expect_within("contraction", 1 - 2 * middle_of(cube, &top).y,
                      0.01 * ratio * (DIM == 3 ? 1 : 1 + ratio), 3);
        rx(FreeWorld)(world);
    }
}

/* Of a signal that starts at 0 and rises. */
typedef struct Swings {
    double time, last, period, peaks[3];
    int count;
} Swings;

static void note_swing(Swings *swings, double value, double dt) {
    swings->time += dt;
    if (swings->count < 3 && swings->last < 0 && value >= 0)
        swings->period = (swings->time - dt * value / (value - swings->last)) / ++swings->count;
    if (swings->count < 3)
        swings->peaks[swings->count] = worse(swings->peaks[swings->count], value);
    swings->last = value;
}

static Swings ring_bar(double damping_ratio) {
    World *world = weightless_world();
    SoftDesc desc = block(vec(1, 0, 0), vec(1, 0.1, 0.1), 21, 3, 3, 2.5e5);
    desc.material.elasticDampingRatio = (Real)damping_ratio;
    Soft bar = add_with_density(world, desc, 1000);
    pin_face(bar, -1, 0);
    Face tip = face_of(bar, 1, 0);
    for (size_t i = 0; i < size_of(bar); i++)
        rx(SoftBody_SetParticleVelocity)(bar, i, vec(0.1 * sin(TURN * particle(bar, i).x / 8), 0, 0));
    Swings swings = {0};
    for (int step = 0; step < 100; step++) {
        run(world, 1);
        note_swing(&swings, middle_of(bar, &tip).x - 2, DT);
    }
    rx(FreeWorld)(world);
    return swings;
}

static void a_bar_rings_at_the_speed_of_sound_until_damped(void) {
    Swings undamped = ring_bar(0), damped = ring_bar(1);
    double kept = undamped.peaks[2] / undamped.peaks[0];
    expect_within("period", undamped.period, 8 / sqrt(250), 3);
    expect_between("third swing over first", kept, 0.45, 1.02);
    expect_between("the same with damping", damped.peaks[2] / damped.peaks[0], 0, 0.9 * kept);
}

static void a_spinning_jelly_keeps_its_angular_momentum(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, jelly(0, 0, 0));
    launch(soft, 0, 0, 6);
    double before = angular_momentum(soft, center_of(soft)).z;
    run(world, 300);
    expect_within("angular momentum", angular_momentum(soft, center_of(soft)).z, before, 2);
    expect_near("drift", norm(center_of(soft)), 0, 1e-3);
    rx(FreeWorld)(world);
}

static void recover_from_inversion(uint32_t model, int is_scrambled) {
    World *world = weightless_world();
    SoftDesc desc = jelly(0, 0, 0);
    desc.cellModel = model;
    desc.linearDamping = 2;
    Soft cube = add_soft(world, desc);
    uint32_t random = 1;
    for (size_t i = 0; i < size_of(cube); i++) {
        double draws[3];
        for (int k = 0; k < 3; k++)
            draws[k] = (random = random * 1664525 + 1013904223) / 8589934592.0 - 0.25;
        Point place = particle(cube, i);
        place.x = -place.x;
        move_particle(cube, i, is_scrambled ? (Point){draws[0], draws[1], draws[2]} : place);
    }
    run(world, 240);
    uint32_t cells[27 * 5 * 4];
    size_t size = rx(SoftBody_Cells)(cube, cells, COUNT(cells));
    int inverted = 0;
    for (const uint32_t *cell = cells; cell < cells + size; cell += CORNERS)
        inverted += !(simplex_volume(particle(cube, cell[0]), particle(cube, cell[1]),
                                     particle(cube, cell[2]), particle(cube, cell[DIM])) > 0);
    expect_equal("inverted cells", inverted, 0);
    expect_within("volume", rx(SoftBody_Volume)(cube), JELLY_MASS / 1000, 1);
    rx(FreeWorld)(world);
}

static void a_mirrored_cube_recovers(void) {
    recover_from_inversion(RX(SOFT_CELL_COROTATIONAL), 0);
    recover_from_inversion(RX(SOFT_CELL_NEO_HOOKEAN), 0);
}

static void a_scrambled_cube_recovers(void) {
    recover_from_inversion(RX(SOFT_CELL_NEO_HOOKEAN), 1);
}

static void a_bar_torn_apart_keeps_its_mass_and_volume(void) {
    World *world = weightless_world();
    SoftDesc desc = block(ZERO, vec(0.5, 0.1, 0.1), 11, 3, 3, 1e5);
    desc.material.tearStrain = some(0.3);
    Soft bar = add_with_density(world, desc, 1000), pieces[128];
    pin_face(bar, -1, 0);
    Face end = pin_face(bar, 1, 0);
    for (size_t i = 0; i < end.count; i++)
        rx(SoftBody_SetParticleVelocity)(bar, end.particles[i], vec(1, 0, 0));
    run(world, 90);
    size_t count = rx(SoftBodyHandles)(world, pieces, COUNT(pieces));
    double mass = 0, volume = 0;
    for (size_t i = 0; i < count; i++) {
        mass += rx(SoftBody_Mass)(pieces[i]);
        volume += rx(SoftBody_RestVolume)(pieces[i]);
    }
    expect_between("pieces", (double)count, 2, INFINITY);
    expect_within("mass", mass, DIM == 3 ? 40 : 200, 1e-3);
    expect_within("rest volume", volume, DIM == 3 ? 0.04 : 0.2, 1e-3);
    rx(FreeWorld)(world);
}

/* Ropes and cloth. */

static void a_chain_stretches_by_its_frequency(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = taut(rope(ZERO, vec(0, -3, 0), 31, 31));
    desc.material.edgeSoftness = spring(60, 1);
    desc.linearDamping = 20;
    Soft chain = add_soft(world, desc);
    pin_face(chain, 0, 1);
    run(world, 120);
    expect_within("stretch", -3 - particle(chain, 30).y, GRAVITY * 900 / pow(TURN * 60, 2), 2);
    rx(FreeWorld)(world);
}

static void a_taut_rope_hangs_as_a_catenary(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = taut(rope(vec(-sinh(1), 0, 0), vec(sinh(1), 0, 0), 101, 1));
    desc.linearDamping = 5;
    Soft soft = add_soft(world, desc);
    for (size_t i = 0; i <= 100; i++) {
        double x = (double)i / 50 - 1;
        move_particle(soft, i, (Point){x, (fabs(x) - 1) * sqrt(sinh(1) * sinh(1) - 1), 0});
    }
    pin_face(soft, 0, 1);
    run(world, 180);
    expect_within("sag", -particle(soft, 50).y, cosh(1) - 1, 1);
    rx(FreeWorld)(world);
}

static void a_taut_cloth_swings_without_stretching(void) {
    World *world = rx(NewWorld)();
    Soft cloth = add_soft(world, taut(sheet(0, 0, 0.03, 0, 64, 16)));
    pin_face(cloth, -1, 0);
    double longest = 0, depth = 0;
    for (int step = 0; step < 90; step++) {
        run(world, 1);
        longest = worse(longest, line_length(cloth, ACROSS(16) / 2, ACROSS(16), 64));
        depth = worse(depth, -particle(cloth, 63 * ACROSS(16)).y);
    }
    expect_between("greatest stretch, %", 100 * (longest / 1.89 - 1), -0.01, 1);
    expect_between("depth of the swing", depth, 1.7, 1.91);
    rx(FreeWorld)(world);
}

static void a_taut_rope_holds_100_times_its_mass(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = taut(rope(ZERO, vec(0, -2, 0), 40, 0.5));
    desc.collisionEnabled = 0;
    Soft soft = add_soft(world, desc);
    pin_face(soft, 0, 1);
    Body load = add_weight(world, vec(0, -2, 0), rx(BallColliderDesc)((Real)0.2), 50, 2);
    rx(SoftBody_AttachParticle)(soft, 39, load);
    run(world, 120);
    expect_between("stretch, %", 100 * (-place_of(load).y / 2 - 1), -0.01, 1);
    expect_near("gap at the attachment", distance(particle(soft, 39), point(place_of(load))), 0, 0.002);
    rx(FreeWorld)(world);
}

/* Single elements. */

/* Particles of 1 kg, with every kind of spring off. */
static SoftDesc limp(SoftDesc desc) {
    desc.material = rx(UniformSoftBodyMaterial)(spring(0, 0));
    desc.totalMass.enabled = desc.collisionEnabled = desc.canSleep = 0;
    return desc;
}

static SoftDesc unit_cell(void) {
    static Vector corners[4];
    corners[1] = vec(1, 0, 0), corners[2] = vec(0, 1, 0), corners[3] = vec(0, 0, 1);
    SoftDesc desc = limp(rx(DefaultSoftBodyDesc)());
    desc.positions = (Rx(VectorView)){corners, CORNERS};
#if DIM == 3
    static const R3Tetrahedron cell = {0, 1, 2, 3};
#else
    static const R2Triangle cell = {0, 1, 2};
#endif
    desc.cells = (Rx(CellView)){&cell, 1};
    return desc;
}

static double span(Soft soft) {
    return distance(particle(soft, 0), particle(soft, size_of(soft) - 1));
}

static double volume_of(Soft soft) {
    return rx(SoftBody_Volume)(soft);
}

/* Watches a measure for two seconds, and frees the world. */
static Swings watch(Soft soft, double (*measure)(Soft), int rate) {
    rx(SetTimeStep)(soft.world, (Real)(1.0 / rate));
    double rest = measure(soft);
    Swings swings = {0};
    for (int step = 0; step < 2 * rate; step++) {
        run(soft.world, 1);
        note_swing(&swings, measure(soft) - rest, 1.0 / rate);
    }
    rx(FreeWorld)(soft.world);
    return swings;
}

/* Slowly, so that the motion stays linear. */
static Soft swelling(SoftDesc desc) {
    Soft soft = add_soft(weightless_world(), desc);
    for (size_t i = 0; i < size_of(soft); i++) {
        Point arm = minus(particle(soft, i), center_of(soft));
        rx(SoftBody_SetParticleVelocity)(soft, i, vec(0.02 * arm.x, 0.02 * arm.y, 0.02 * arm.z));
    }
    return soft;
}

static void an_edge_has_its_frequency_and_damping_at_any_timestep(void) {
    for (int rate = 60; rate <= 240; rate *= 4)
        for (int is_pinned = 0; is_pinned < 2; is_pinned++) {
            SoftDesc desc = limp(rope(ZERO, vec(1, 0, 0), 2, 1));
            desc.material.edgeSoftness = spring(2, 0.1);
            Soft soft = swelling(desc);
            rx(SoftBody_SetParticlePinned)(soft, 0, (Rx(Bool))is_pinned);
            Swings swings = watch(soft, span, rate);
            expect_within("period", swings.period, 0.5 / sqrt(0.99), 2);
            expect_within("damping ratio", log(swings.peaks[0] / swings.peaks[1]) / TURN, 0.1, 15);
        }
}

static void bends_volumes_and_shape_matching_have_their_frequencies(void) {
    SoftDesc desc = limp(rope(ZERO, vec(1, 0, 0), 3, 1));
    desc.material.bendSoftness = spring(2, 0);
    expect_within("bend edge's period", watch(swelling(desc), span, 60).period, 0.5, 2);
    desc = unit_cell();
    desc.material.volumeSoftness = spring(2, 0);
    expect_within("cell's period", watch(swelling(desc), volume_of, 60).period, 0.5, 2);
    desc = limp(balloon(ZERO, 0.5, 1));
    desc.material.volumeSoftness = spring(2, 0);
    expect_within("balloon's period", watch(swelling(desc), volume_of, 60).period, 0.5, 2);
    desc = limp(balloon(ZERO, 0.5, 1));
    desc.material.shapeMatchingSoftness = spring(2, 0);
    desc.shapeMatching = (Rx(OptionalBool)){1, 1};
    expect_within("shape matching's period", watch(swelling(desc), volume_of, 60).period, 0.5, 2);
}

#if DIM == 3
static double fold(Soft soft) {
    return simplex_volume(particle(soft, 0), particle(soft, 1), particle(soft, 2), particle(soft, 3));
}

static void a_flat_dihedral_has_its_frequency(void) {
    Vector corners[] = {ZERO, vec(1, 0, 0), vec(0.5, 1, 0), vec(0.5, -1, 0)};
    SoftDesc desc = limp(r3DefaultSoftBodyDesc());
    desc.positions = (R3VectorView){corners, 4};
    desc.dihedrals = (R3DihedralView){&(R3Dihedral){0, 1, 2, 3}, 1};
    desc.material.bendSoftness = spring(2, 0);
    Soft hinge = add_soft(weightless_world(), desc);
    r3SoftBody_SetParticleVelocity(hinge, 3, vec(0, 0, 0.05));
    expect_within("period", watch(hinge, fold, 60).period, 0.5, 2);
}
#endif

static void tension_only_edges_go_slack_and_frequency_0_is_off(void) {
    for (int direction = -1; direction <= 1; direction++) {
        World *world = weightless_world();
        SoftDesc desc = limp(rope(ZERO, vec(1, 0, 0), 2, 1));
        desc.material.edgeSoftness = spring(direction ? 30 : 0, 1);
        desc.tensionOnlyEdges = (Rx(IndexView)){&(uint32_t){0}, 1};
        Soft soft = add_soft(world, desc);
        rx(SoftBody_SetParticleVelocity)(soft, 1, vec(direction < 0 ? -0.5 : 0.5, 0, 0));
        run(world, 60);
        if (direction > 0)
            expect_between("pulled", span(soft), 0.5, 1.001);
        else
            expect_within(direction ? "pushed" : "off", span(soft), direction ? 0.5 : 1.5, 0.1);
        rx(FreeWorld)(world);
    }
}

static void frequencies_beyond_reach_stay_stable(void) {
    SoftDesc descs[] = {sheet(0, 0, 0.1, 0, 8, 8), balloon(ZERO, 0.5, 1), jelly(0, 0, 0), jelly(0, 0, 0)};
    descs[1].shapeMatching = (Rx(OptionalBool)){1, 1};
    descs[2].cellModel = RX(SOFT_CELL_VOLUME);
    for (size_t i = 0; i < COUNT(descs); i++) {
        World *world = rx(NewWorld)();
        descs[i].material = rx(UniformSoftBodyMaterial)(spring(1e7, 1));
        descs[i].material.youngModulus = (Real)1e14;
        Soft soft = add_soft(world, descs[i]);
        rx(SoftBody_SetParticlePinned)(soft, 0, 1);
        double before = span(soft);
        run(world, 20);
        expect_between("top speed", top_speed(soft), 0.1, 10);
        expect_between("span over rest", span(soft) / before, 0.5, 1.02);
        rx(FreeWorld)(world);
    }
}

static void each_closed_piece_swells_by_the_volume_factor(void) {
    World *world = weightless_world();
    SoftDesc desc = limp(balloon(ZERO, 0.5, 1)), second = limp(balloon(vec(3, 0, 0), 0.25, 1));
    desc.appended = (Rx(SoftBodyDescView)){&second, 1};
    desc.material.volumeSoftness = spring(100, 1);
    desc.material.edgeSoftness = spring(1, 1);
    desc.volumeFactor = (Real)1.2;
    desc.linearDamping = 10;
    Soft pair = add_soft(world, desc);
    run(world, 120);
    expect_within("volume over rest", volume_of(pair) / rx(SoftBody_RestVolume)(pair), 1.2, 1);
    expect_within("first radius", reach(pair, -1, 0), 0.5 * pow(1.2, 1.0 / DIM), 2);
    expect_within("second radius", reach(pair, 1, 0) - 3, 0.25 * pow(1.2, 1.0 / DIM), 2);
    rx(FreeWorld)(world);
}

static void shape_matching_leaves_rigid_motion_alone(void) {
    World *world = weightless_world();
    SoftDesc desc = limp(jelly(0, 0, 0));
    desc.cellModel = RX(SOFT_CELL_VOLUME);
    desc.shapeMatching = (Rx(OptionalBool)){1, 1};
    desc.material.shapeMatchingSoftness = spring(10, 1);
    Soft soft = add_soft(world, desc);
    launch(soft, 1, 0, 3);
    double before = angular_momentum(soft, center_of(soft)).z;
    run(world, 120);
    expect_within("travel", center_of(soft).x, 2, 0.1);
    expect_within("angular momentum", angular_momentum(soft, center_of(soft)).z, before, 2);
    expect_within("diagonal", span(soft), 0.5 * sqrt(DIM), 1);
    rx(FreeWorld)(world);
}

/* Where a force moves the one free corner of a cell with Lamé parameters 400 and 400. */
static Point displace_corner(uint32_t model, double x, double y) {
    World *world = weightless_world();
    SoftDesc desc = unit_cell();
    desc.cellModel = model;
    desc.material.youngModulus = 1000;
    desc.material.poissonRatio = 0.25;
    desc.linearDamping = 10;
    Soft cell = add_soft(world, desc);
    pin_face(cell, 0, -1);
    double volume = DIM == 3 ? 1.0 / 6 : 0.5;
    rx(SoftBody_AddParticleForce)(cell, 2, vec(x * volume, y * volume, 0), 1);
    run(world, 180);
    Point move = minus(particle(cell, 2), (Point){0, 1, 0});
    rx(FreeWorld)(world);
    return move;
}

static void large_strains_follow_the_stored_energies(void) {
    expect_within("corotational stretch", displace_corner(RX(SOFT_CELL_COROTATIONAL), 0, 600).y, 0.5, 1);
    expect_within("Neo-Hookean squeeze", displace_corner(RX(SOFT_CELL_NEO_HOOKEAN), 0, -600).y, -0.5, 1);
    expect_within("Neo-Hookean shear", displace_corner(RX(SOFT_CELL_NEO_HOOKEAN), 200, 0).x, 0.5, 1);
}

static void poissons_ratio_is_capped(void) {
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        SoftDesc desc = jelly(0, 0, 0);
        desc.material.poissonRatio = (Real)(i ? 0.4995 : 0.49999);
        Soft soft = swelling(desc);
        run(soft.world, 10);
        expect_within("volume", volume_of(soft), JELLY_MASS / 1000, 1);
        digests[i] = soft_digest(0, soft);
        rx(FreeWorld)(soft.world);
    }
    expect_equal("same bits", digests[0] == digests[1], 1);
}

static void dampings_decay_at_their_rates(void) {
    SoftDesc desc = limp(rope(ZERO, vec(1, 0, 0), 2, 1));
    desc.material.deformationDamping = 2;
    Soft soft = swelling(desc);
    rx(SoftBody_ApplyImpulse)(soft, vec(0, 1, 0), 1);
    run(soft.world, 60);
    expect_within("deforming velocity", particle_velocity(soft, 1).x, 0.01 * exp(-2), 2);
    expect_within("rigid velocity", particle_velocity(soft, 1).y, 1, 0.01);
    rx(SoftBody_SetParticlePinned)(soft, 0, 1);
    rx(SoftBody_SetParticleVelocity)(soft, 1, vec(0.1, 0, 0));
    run(soft.world, 60);
    expect_within("velocity away from a pin", particle_velocity(soft, 1).x, 0.1 * exp(-2), 2);
    desc.material.deformationDamping = 0;
    desc.linearDamping = 2;
    soft = add_soft(soft.world, desc);
    launch(soft, 1, 0, 0);
    run(soft.world, 60);
    expect_within("linearly damped velocity", mean_velocity(soft).x, pow(1 + 2 * DT, -60), 0.1);
    rx(FreeWorld)(soft.world);
}

int main(int argc, char **argv) {
    RUN_CHOSEN(a_hanging_bar_stretches_by_its_modulus);
    RUN_CHOSEN(a_cantilever_sags_as_a_beam);
    RUN_CHOSEN(a_pulled_cube_contracts_by_poissons_ratio);
    RUN_CHOSEN(a_bar_rings_at_the_speed_of_sound_until_damped);
    RUN_CHOSEN(a_spinning_jelly_keeps_its_angular_momentum);
    RUN_CHOSEN(a_mirrored_cube_recovers);
    RUN_CHOSEN(a_scrambled_cube_recovers);
    RUN_CHOSEN(a_bar_torn_apart_keeps_its_mass_and_volume);
    RUN_CHOSEN(a_chain_stretches_by_its_frequency);
    RUN_CHOSEN(a_taut_rope_hangs_as_a_catenary);
    RUN_CHOSEN(a_taut_cloth_swings_without_stretching);
    RUN_CHOSEN(a_taut_rope_holds_100_times_its_mass);
    RUN_CHOSEN(an_edge_has_its_frequency_and_damping_at_any_timestep);
    RUN_CHOSEN(bends_volumes_and_shape_matching_have_their_frequencies);
#if DIM == 3
    RUN_CHOSEN(a_flat_dihedral_has_its_frequency);
#endif
    RUN_CHOSEN(tension_only_edges_go_slack_and_frequency_0_is_off);
    RUN_CHOSEN(frequencies_beyond_reach_stay_stable);
    RUN_CHOSEN(each_closed_piece_swells_by_the_volume_factor);
    RUN_CHOSEN(shape_matching_leaves_rigid_motion_alone);
    RUN_CHOSEN(large_strains_follow_the_stored_energies);
    RUN_CHOSEN(poissons_ratio_is_capped);
    RUN_CHOSEN(dampings_decay_at_their_rates);
    return verdict();
}
