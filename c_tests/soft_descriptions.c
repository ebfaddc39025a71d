/* How a soft body's description is put together, and what is refused. */
#include "soft_lists.h"

static World *world;

#if DIM == 3
static const Vector corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const Cell upright[] = {{0, 1, 2, 3}}, negative[] = {{0, 2, 1, 3}};
static const Element one_face[] = {{0, 2, 1}};
#else
static const Vector corners[] = {{0, 0}, {1, 0}, {0, 1}};
static const Cell upright[] = {{0, 1, 2}}, negative[] = {{0, 2, 1}};
static const Element one_face[] = {{0, 1}};
#endif
static const uint32_t first[] = {0};

static SoftDesc loose(void) {
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    rx(SoftBodyDesc_SetParticles)(&desc, VIEW(VectorView, corners));
    return desc;
}

static SoftDesc one_cell(void) {
    SoftDesc desc = loose();
    rx(SoftBodyDesc_SetCells)(&desc, VIEW(CellView, upright));
    return desc;
}

static SoftDesc cord(double y, size_t particles) {
    return rx(RopeSoftBodyDesc)(vec(0, y, 0), vec((double)particles - 1, y, 0), particles);
}

static void defaults_are_as_documented(void) {
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    CHECK(desc.kind == RX(SOFT_DESC_PARTICLES) && desc.nx == 2 && desc.ny == 2 && desc.nz == 2);
    CHECK(desc.b.y == 1 && desc.du.x == 1 && desc.dv.y == 1 && desc.radius == 0.5 && desc.radiusEnd == 0.5);
    CHECK(desc.particleMass == 1 && desc.volumeFactor == 1 && desc.gravityScale == 1);
    CHECK(desc.collisionEnabled && desc.canSleep && !desc.volumePreservation && !desc.totalMass.enabled);
    CHECK(desc.additionalPgsIterations == 3 && desc.cellModel == RX(SOFT_CELL_VOLUME));
    CHECK(desc.collider.density == 0 && desc.collider.friction == 0.5 && desc.meshing.cell_size == (Real)0.1);

    Rx(SoftBodyMaterial) material = rx(DefaultSoftBodyMaterial)();
    CHECK(memcmp(&material.edgeSoftness, &desc.material.edgeSoftness, 4 * sizeof material.edgeSoftness) == 0);
    CHECK(material.edgeSoftness.natural_frequency == 30 && material.bendSoftness.natural_frequency == 10);
    CHECK(material.youngModulus == 1e4 && material.poissonRatio == (Real)0.3 && !material.tearStrain.enabled);
    CHECK(material.maxTearsPerStep == UINT32_MAX && material.edgePlasticMax == 0.5);
    material = rx(UniformSoftBodyMaterial)(spring(7, 2));
    CHECK(material.edgeSoftness.natural_frequency == 7 && material.bendSoftness.natural_frequency == 7);
    CHECK(material.volumeSoftness.damping_ratio == 2 && material.shapeMatchingSoftness.damping_ratio == 2);
    CHECK(material.youngModulus == 1e4);

    Rx(PodLayout) layout = rx(PodLayout)();
    CHECK(layout.softBodyDesc == sizeof desc && layout.softBodyMaterial == sizeof material);
    CHECK(layout.softMeshBindingDesc == sizeof(Rx(SoftMeshBindingDesc)));
    desc.kind = RX(SOFT_DESC_ROPE);
    CHECK(size_of(add_soft(world, desc)) == 2);
}

static void material_reads_back_exactly(void) {
    SoftDesc desc = loose();
    desc.material =
        (Rx(SoftBodyMaterial)){{1, 2},  {3, 4},  {5, 6}, {7, 8}, 9,
                               0.25,    10,      11,     12,     13,
                               14,      15,      16,     17,     RX(SOFT_EDGE_PLASTIC_FLOW_TENSION),
                               {1, 18}, {1, 19}, 20,     21,     22,
                               {1, 23}};
    Rx(SoftBodyMaterial) read = rx(SoftBody_Material)(add_soft(world, desc));
    CHECK(memcmp(&read, &desc.material, offsetof(Rx(SoftBodyMaterial), edgePlasticFlow) + 4) == 0);
    CHECK(read.tearStrain.enabled && read.tearStrain.value == 18 && read.tearForce.value == 19);
    CHECK(read.tearSmoothing == 20 && read.interiorStrength == 21 && read.maxTearsPerStep == 22);
    CHECK(read.minPiece.enabled && read.minPiece.value == 23);
}

static void particles_have_only_the_elements_given(void) {
    Soft soft = add_soft(world, loose());
    Vector read[CORNERS];
    rx(SoftBody_ParticlePositions)(soft, read, CORNERS);
    CHECK(memcmp(read, corners, sizeof corners) == 0);
    CHECK(read_list(Edges, soft) == 0 && read_list(Cells, soft) == 0 && read_list(Boundary, soft) == 0);
}

static void only_insertion_turns_a_negative_cell(void) {
    SoftDesc desc = loose();
    desc.cells = VIEW(CellView, negative);
    CHECK(rx(SoftBodyDesc_CellIndices)(&desc, listed, CORNERS) == CORNERS);
    CHECK(memcmp(listed, negative, sizeof negative) == 0);
    CHECK_FAILS(rx(SoftBodyDesc_CellIndices)(&desc, listed, 1), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK(read_list(Cells, add_soft(world, desc)) == CORNERS && memcmp(listed, upright, sizeof upright) == 0);
}

static void cells_supply_boundary_and_edges(void) {
    SoftDesc desc = one_cell();
    Soft soft = add_soft(world, desc);
#if DIM == 3
    CHECK_LIST(Boundary, soft, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3);
    CHECK_LIST(Edges, soft, 0, 1, 0, 2, 0, 3, 1, 2, 1, 3, 2, 3);
#else
    CHECK_LIST(Boundary, soft, 0, 1, 1, 2, 2, 0);
    CHECK_LIST(Edges, soft, 0, 1, 0, 2, 1, 2);
#endif
    CHECK_NEAR(radius_of(soft), 0.01, 1e-8);
    desc.cellModel = RX(SOFT_CELL_COROTATIONAL);
    desc.particleRadius = some(0.25);
    soft = add_soft(world, desc);
    CHECK(read_list(Edges, soft) == 0 && radius_of(soft) == 0.25);

    const Rx(Edge) edges[] = {{2, 1}};
    desc = one_cell();
    rx(SoftBodyDesc_SetEdges)(&desc, VIEW(EdgeView, edges));
    rx(SoftBodyDesc_SetSurface)(&desc, VIEW(SurfaceElementView, one_face));
    soft = add_soft(world, desc);
    CHECK_LIST(Edges, soft, 2, 1);
    CHECK(read_list(Boundary, soft) == DIM);
}

static void views_replace_only_their_own_kind(void) {
    const Rx(Edge) ends[] = {{0, 3}};
    SoftDesc desc = cord(0, 4);
    rx(SoftBodyDesc_SetBendEdges)(&desc, VIEW(EdgeView, ends));
    CHECK_LIST(Edges, add_soft(world, desc), 0, 1, 1, 2, 2, 3, 0, 3);
    desc = cord(0, 4);
    desc.edges = VIEW(EdgeView, ends);
    CHECK_LIST(Edges, add_soft(world, desc), 0, 3, 0, 2, 1, 3);
#if DIM == 3
    desc = one_cell();
    r3SoftBodyDesc_SetWire(&desc, VIEW(EdgeView, ends));
    Soft soft = add_soft(world, desc);
    CHECK(r3SoftBody_MeshArity(soft, mesh_of(soft)) == 2 && read_list(Boundary, soft) == 12);
#endif
}

static void masses_override_in_order(void) {
    SoftDesc desc = cord(0, 3);
    desc.collider.density = 1000;
    CHECK(rx(SoftBody_Mass)(add_soft(world, desc)) == 3);
    desc.particleMass = 2;
    CHECK(rx(SoftBody_Mass)(add_soft(world, desc)) == 6);
    const Real masses[] = {1, 1, 6};
    rx(SoftBodyDesc_SetMasses)(&desc, VIEW(RealView, masses));
    rx(SoftBodyDesc_SetPinnedParticles)(&desc, VIEW(IndexView, first));
    Soft soft = add_soft(world, desc);
    CHECK(rx(SoftBody_Mass)(soft) == 8 && center_of(soft).x == 13.0 / 8);
    desc.totalMass = some(12);
    soft = add_soft(world, desc);
    CHECK(rx(SoftBody_Mass)(soft) == 12 && center_of(soft).x == 1);
}

static void translation_moves_the_skin_too(void) {
    SoftDesc desc = one_cell();
    rx(SoftBodyDesc_SetSkin)(&desc, VIEW(VectorView, corners), VIEW(SurfaceElementView, one_face));
    desc.skinCollision = 1;
    desc.translation = vec(5, 6, 7);
    Vector read[CORNERS];
    CHECK(rx(SoftBodyDesc_ParticlePositions)(&desc, read, CORNERS) == CORNERS);
    CHECK_VECTOR_NEAR(read[1], vec(6, 6, 7), 0);
    Soft soft = add_soft(world, desc);
    rx(SoftBody_MeshVertices)(soft, mesh_of(soft), read, CORNERS);
    CHECK_VECTOR_NEAR(read[2], vec(5, 7, 7), 1e-5);
}

static void pieces_follow_with_their_own_masses_and_places(void) {
    SoftDesc desc = cord(0, 3), pieces[] = {cord(1, 3), cord(2, 2)};
    const Rx(Edge) seams[] = {{2, 3}};
    desc.totalMass = some(30);
    desc.translation = vec(10, 0, 0);
    pieces[0].totalMass = some(6);
    pieces[0].translation = vec(0, 4, 0);
    rx(SoftBodyDesc_SetAppended)(&desc, VIEW(SoftBodyDescView, pieces));
    rx(SoftBodyDesc_SetAddedEdges)(&desc, VIEW(EdgeView, seams));
    Soft soft = add_soft(world, desc);
    CHECK_LIST(Edges, soft, 0, 1, 1, 2, 3, 4, 4, 5, 6, 7, 2, 3, 0, 2, 3, 5);
    CHECK(rx(SoftBody_Mass)(soft) == 38 && rx(SoftBodyDesc_ParticlePositions)(&desc, NULL, 0) == 8);
    CHECK_PARTICLE(soft, 0, 10, 0, 0);
    CHECK_PARTICLE(soft, 4, 1, 5, 0);
}

static void pieces_and_seams_suppress_nothing(void) {
    SoftDesc desc = one_cell(), piece = loose();
    const Rx(Edge) seams[] = {{0, CORNERS}};
    const uint32_t supplied[] = {2};
    piece.surface = VIEW(SurfaceElementView, one_face);
    desc.appended = (Rx(SoftBodyDescView)){&piece, 1};
    desc.addedEdges = VIEW(EdgeView, seams);
    desc.tensionOnlyEdges = VIEW(IndexView, supplied);
    Soft soft = add_soft(world, desc);
    CHECK(read_list(Edges, soft) == CORNERS * DIM + 2 && read_list(Boundary, soft) == (CORNERS + 1) * DIM);
}

static void setters_borrow_or_change_nothing(void) {
    SoftDesc desc = cord(0, 3);
    Rx(SurfaceElementView) missing = {NULL, 1};
    CHECK_FAILS(rx(SoftBodyDesc_SetSurfaceMesh)(&desc, VIEW(VectorView, corners), missing), RX(NULL_POINTER),
                "elements");
    CHECK(desc.kind == RX(SOFT_DESC_ROPE) && desc.positions.count == 0);
    CHECK_FAILS(rx(SoftBodyDesc_SetMasses)(NULL, desc.masses), RX(NULL_POINTER), "desc");
    rx(SoftBodyDesc_SetTensionOnlyEdges)(&desc, VIEW(IndexView, first));
    CHECK(desc.tensionOnlyEdges.data == first && desc.tensionOnlyEdges.count == 1 && desc.nx == 3);
}

#define CHECK_BAD(field, value, name)                                                                        \
    do {                                                                                                     \
        SoftDesc changed = one_cell();                                                                       \
        changed.field = value;                                                                               \
        CHECK_REFUSED(world, changed, name);                                                                 \
    } while (0)

static void bad_numbers_are_named(void) {
    const Real too_few[] = {1, 1}, weightless[CORNERS] = {1};
    const Vector lost[CORNERS] = {vec(NAN, 0, 0)}, flat[CORNERS] = {vec(1, 0, 0)};
    CHECK_REFUSED(world, rx(DefaultSoftBodyDesc)(), "positions");
    CHECK_BAD(positions, VIEW(VectorView, lost), "positions[0]");
    CHECK_BAD(positions, VIEW(VectorView, flat), "cells[0]");
    CHECK_BAD(masses, VIEW(RealView, too_few), "masses");
    CHECK_BAD(masses, VIEW(RealView, weightless), "masses[1]");
    CHECK_BAD(particleMass, 0, "particleMass");
    CHECK_BAD(totalMass, some(0), "totalMass");
    CHECK_BAD(volumeFactor, 0, "volumeFactor");
    CHECK_BAD(particleRadius, some(-1), "particleRadius");
    CHECK_BAD(linearDamping, -1, "linearDamping");
    CHECK_BAD(translation.x, INFINITY, "translation");
    CHECK_BAD(cellModel, 3, "cellModel");
    CHECK_BAD(solver, 2, "solver");
    CHECK_BAD(additionalSolverIterations, 10001, "additionalSolverIterations");
    CHECK_BAD(collider.friction, -1, "collider.friction");
    CHECK_BAD(material.bendSoftness.damping_ratio, -1, "material.bendSoftness.damping_ratio");
    CHECK_BAD(material.youngModulus, -1, "material.youngModulus");
    CHECK_BAD(material.poissonRatio, 0.5, "material.poissonRatio");
    CHECK_BAD(material.tearForce, some(-1), "material.tearForce");
    CHECK_BAD(material.minPiece.enabled, 1, "material.minPiece");
}

static void bad_indices_are_named(void) {
    const uint32_t beyond[] = {0, 99};
    const Rx(Edge) far[] = {{0, CORNERS}}, looped[] = {{1, 1}};
    const Rx(SoftEdgeSoftness) softness[] = {{99, {1, 1}}};
    const Rx(SoftEdgeTear) resistance[] = {{0, -1}};
    CHECK_BAD(pinned, VIEW(IndexView, beyond), "pinned[1]");
    CHECK_BAD(tensionOnlyEdges, VIEW(IndexView, beyond), "tensionOnlyEdges[1]");
    CHECK_BAD(edges, VIEW(EdgeView, far), "edges[0]");
    CHECK_BAD(bendEdges, VIEW(EdgeView, looped), "bendEdges[0]");
    CHECK_BAD(addedEdges, VIEW(EdgeView, far), "addedEdges[0]");
    CHECK_BAD(positions.count, DIM, "cells[0]");
    CHECK_BAD(edgeSoftness, VIEW(SoftEdgeSoftnessView, softness), "edgeSoftness[0].edge");
    CHECK_BAD(edgeTearResistance, VIEW(SoftEdgeTearView, resistance), "edgeTearResistance[0].resistance");
    CHECK_BAD(skinIndices, VIEW(SurfaceElementView, one_face), "skinIndices[0]");
    CHECK_BAD(cells.count, (1 << 22) + 1, "cells");

    SoftDesc pieces[] = {one_cell(), one_cell()};
    pieces[1].appended = VIEW(SoftBodyDescView, pieces);
    CHECK_BAD(appended, VIEW(SoftBodyDescView, pieces), "appended[1].appended");
    pieces[0].skinVertices = VIEW(VectorView, corners);
    CHECK_BAD(appended, VIEW(SoftBodyDescView, pieces), "appended[0].skinVertices");
}

/* What only motion shows. */

/* A spring of this frequency, with a pin at one end, stretches by g / ω² under a particle. */
static double sag(double frequency) {
    return GRAVITY / pow(TURN * frequency, 2);
}

static Soft settled(World *own, SoftDesc desc) {
    desc.collisionEnabled = desc.canSleep = 0;
    Soft soft = add_soft(own, desc);
    run(own, 120);
    return soft;
}

static void overrides_move_with_their_edges(void) {
    World *own = rx(NewWorld)();
    const uint32_t ends[] = {0, 1}, bend[] = {2};
    const Rx(SoftEdgeSoftness) own_bend[] = {{2, {3, 1}}}, piece_edge[] = {{0, {2, 1}}};
    /* Particle 2 hangs by its bend edge alone, particle 4 by the piece's edge, and 7 stands on slack ones. */
    SoftDesc desc = rx(RopeSoftBodyDesc)(ZERO, vec(0, -2, 0), 3);
    SoftDesc pieces[] = {rx(RopeSoftBodyDesc)(ZERO, vec(0, -1, 0), 2),
                         rx(RopeSoftBodyDesc)(ZERO, vec(0, 2, 0), 3)};
    desc.material.edgeSoftness = spring(0, 1);
    desc.pinned = pieces[1].pinned = VIEW(IndexView, ends);
    desc.edgeSoftness = VIEW(SoftEdgeSoftnessView, own_bend);
    pieces[0].pinned = VIEW(IndexView, first);
    pieces[0].edgeSoftness = VIEW(SoftEdgeSoftnessView, piece_edge);
    pieces[1].tensionOnlyEdges = VIEW(IndexView, bend);
    desc.appended = VIEW(SoftBodyDescView, pieces);
    Soft soft = settled(own, desc);
    CHECK_NEAR(particle(soft, 2).y, -2 - sag(3), 0.03 * sag(3));
    CHECK_NEAR(particle(soft, 4).y, -1 - sag(2), 0.03 * sag(2));
    CHECK(particle(soft, 7).y < -1);
    rx(FreeWorld)(own);
}

/* How far a particle stays from where it was, after it is moved in a body whose edges are off. */
static double lasting_dent(SoftDesc desc) {
    World *own = weightless_world();
    desc.material.edgeSoftness = desc.material.bendSoftness = spring(0, 1);
    desc.collisionEnabled = 0;
    Soft soft = add_soft(own, desc);
    double before = distance(particle(soft, 0), particle(soft, 1));
    move_particle(soft, 0, plus(particle(soft, 0), 0.2, minus(particle(soft, 0), center_of(soft))));
    run(own, 60);
    double dent = fabs(distance(particle(soft, 0), particle(soft, 1)) - before);
    rx(FreeWorld)(own);
    return dent;
}

static void kind_chooses_shape_matching_but_not_volume(void) {
    SoftDesc desc = loose();
    desc.surface = VIEW(SurfaceElementView, one_face);
    CHECK(lasting_dent(desc) > 0.01);
    desc.kind = RX(SOFT_DESC_SURFACE);
    CHECK(lasting_dent(desc) < 1e-3);
    desc.shapeMatching = (Rx(OptionalBool)){1, 0};
    CHECK(lasting_dent(desc) > 0.01);

    World *own = weightless_world();
    desc = rx(DefaultSoftBodyDesc)();
    desc.kind = DIM == 3 ? RX(SOFT_DESC_SPHERE) : RX(SOFT_DESC_DISK);
    desc.nx = DIM == 3 ? 0 : 12;
    desc.volumeFactor = 2;
    Soft soft = settled(own, desc);
    CHECK_NEAR(rx(SoftBody_Volume)(soft), rx(SoftBody_RestVolume)(soft), 1e-4);
    rx(FreeWorld)(own);
}

#if DIM == 3
static void threads_have_their_own_softness_until_edges_are_given(void) {
    World *own = r3NewWorld();
    const uint32_t top[] = {0, 1}, side[] = {0, 2};
    const R3Edge across[] = {{0, 1}};
    R3SpringCoefficients warp = spring(2, 1), weft = spring(3, 1), off = spring(0, 1);
    Vector down = vec(0, -1, 0), right = vec(1, 0, 0);
    SoftDesc desc = r3ClothAnisotropicSoftBodyDesc(ZERO, right, down, 2, 2, warp, weft, off);
    desc.pinned = VIEW(IndexView, side);
    CHECK_NEAR(particle(settled(own, desc), 3).y, -1 - sag(3), 0.03 * sag(3));
    desc.du = down, desc.dv = right;
    desc.pinned = VIEW(IndexView, top);
    CHECK_NEAR(particle(settled(own, desc), 3).y, -1 - sag(2), 0.03 * sag(2));
    desc.bendEdges = VIEW(EdgeView, across);
    CHECK_NEAR(particle(settled(own, desc), 3).y, -1, 2 * sag(30));
    r3FreeWorld(own);
}

static void dihedral_holds_up_a_flap(void) {
    World *own = r3NewWorld();
    const uint32_t base[] = {0, 1, 2};
    const R3Dihedral hinge[] = {{1, 2, 0, 3}}, beyond[] = {{0, 1, 2, 4}};
    const R3Edge sides[] = {{1, 3}, {2, 3}};
    SoftDesc desc = r3ClothSoftBodyDesc(ZERO, vec(1, 0, 0), vec(0, 0, 1), 2, 2);
    desc.pinned = VIEW(IndexView, base);
    desc.edges = VIEW(EdgeView, sides);
    desc.linearDamping = 3;
    CHECK(particle(settled(own, desc), 3).y < -0.5);
    r3SoftBodyDesc_SetDihedrals(&desc, VIEW(DihedralView, hinge));
    CHECK_NEAR(particle(settled(own, desc), 3).y, -sag(10), 0.1 * sag(10));
    CHECK_BAD(dihedrals, VIEW(DihedralView, beyond), "dihedrals[0]");
    r3FreeWorld(own);
}
#endif

int main(void) {
    world = rx(NewWorld)();
    RUN(defaults_are_as_documented);
    RUN(material_reads_back_exactly);
    RUN(particles_have_only_the_elements_given);
    RUN(only_insertion_turns_a_negative_cell);
    RUN(cells_supply_boundary_and_edges);
    RUN(views_replace_only_their_own_kind);
    RUN(masses_override_in_order);
    RUN(translation_moves_the_skin_too);
    RUN(pieces_follow_with_their_own_masses_and_places);
    RUN(pieces_and_seams_suppress_nothing);
    RUN(setters_borrow_or_change_nothing);
    RUN(bad_numbers_are_named);
    RUN(bad_indices_are_named);
    RUN(overrides_move_with_their_edges);
    RUN(kind_chooses_shape_matching_but_not_volume);
#if DIM == 3
    RUN(threads_have_their_own_softness_until_edges_are_given);
    RUN(dihedral_holds_up_a_flap);
#endif
    rx(FreeWorld)(world);
    return 0;
}
