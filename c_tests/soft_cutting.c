/* Cutting soft bodies, what their pieces inherit, and the removal of clusters. */
#include "soft_tear_stage.h"

static void a_segment_gains_two_particles_where_it_is_crossed(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(6));
    rx(SoftBody_SetParticleVelocity)(soft, 4, vec(0, 4, 0));
    Tear *tear = cut_at(soft, 3.25);
    CHECK_LIST(SoftBodyTearEvent_TornEdges, tear, 3, 4);
    CHECK_LIST(SoftBodyTearEvent_InsertedParticles, tear, 6, 7);
    CHECK_LIST(SoftBodyTearEvent_RemovedEdges, tear, 2, 4, 3, 5);
    CHECK(rx(SoftBodyTearEvent_SplitParticles)(tear, NULL, 0) == 0);
    Soft end = piece_of(tear, 1);
    CHECK_LIST(SoftBody_Edges, soft, 0, 1, 1, 2, 2, 3, 3, 4, 0, 2, 1, 3);
    CHECK_LIST(SoftBody_Edges, end, 0, 1, 2, 0);
    CHECK(particle(soft, 4).x == 3.25 && particle(end, 2).x == 3.25);
    CHECK_NEAR(particle_velocity(end, 2).y, 1, 1e-6);
    CHECK(total(world, rx(SoftBody_Mass)) == 6);
    CHECK(rx(SoftBody_MeshIndices)(soft, mesh_of(soft), NULL, 0) == 8);
    CHECK(rx(SoftBody_MeshIndices)(end, mesh_of(end), NULL, 0) == 4);
    CHECK(pieces_after(tear) == 2);
    check_consistent(world);

    /* The halves share the rest length, so nothing moves. */
    launch(soft, 0, 0, 0), launch(end, 0, 0, 0);
    run(world, 30);
    CHECK_NEAR(particle(soft, 4).x, 3.25, 1e-3);
    CHECK_NEAR(particle(end, 2).x, 3.25, 1e-3);
    rx(FreeWorld)(world);
}

static void a_cut_near_an_end_splits_it_unless_it_is_pinned(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(6)), pinned = add_soft(world, unit_rope(6));
    Tear *tear = cut_at(soft, 3.9);
    CHECK_LIST(SoftBodyTearEvent_SplitParticles, tear, 6, 4);
    CHECK(rx(SoftBodyTearEvent_InsertedParticles)(tear, NULL, 0) == 0);
    /* A cut has no minimum. */
    CHECK(size_of(piece_of(tear, 1)) == 2 && pieces_after(tear) == 2);
    CHECK(pieces_after(cut_at(soft, 2)) == 2 && size_of(soft) == 3);

    rx(SoftBody_SetParticlePinned)(pinned, 4, 1);
    CHECK(pieces_after(cut_at(pinned, 3.9)) == 2);
    CHECK_NEAR(particle(pinned, 4).x, 3.8, 1e-6);
    rx(FreeWorld)(world);
}

static void a_cut_uses_the_present_positions_and_the_finite_blade(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(6));
    CHECK(!cut_at(soft, 7) && !cut_up_to(soft, 2.5, -0.1) && rx(LastStatus)() == RX(OK));
    Vector blade[] = {ZERO, ZERO, ZERO};
    CHECK(!rx(CutSoftBody)(soft, blade) && rx(SoftBody_TopologyVersion)(soft) == 0);
    blade[1].x = (Real)NAN;
    CHECK_FAILS(rx(CutSoftBody)(soft, blade), RX(INVALID_ARGUMENT), "blade[1]");
    CHECK_FAILS(rx(CutSoftBody)(soft, NULL), RX(NULL_POINTER), "blade");
    deform(soft, 2, 1);
    CHECK(pieces_after(cut_at(soft, 7)) == 2 && rx(SoftBody_TopologyVersion)(soft) != 0);
    rx(FreeWorld)(world);
}

static void cells_go_whole_to_their_centroids_side(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_bar(6, 3));
    double mass = rx(SoftBody_Mass)(soft), section = DIM == 3 ? 4 : 2;
    Collider collider = mesh_of(soft);
    size_t cells = rx(SoftBody_Cells)(soft, NULL, 0);
    Tear *tear = cut_at(soft, 1.1);
    Soft end = piece_of(tear, 1);
    CHECK(rx(SoftBodyTearEvent_TornCells)(tear, NULL, 0) == cells / 5);
    CHECK(pieces_after(tear) == 2);
    /* The larger part keeps the handle. Both are closed by the faces of the crack. */
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 4 * section, 1e-5);
    CHECK_NEAR(rx(SoftBody_Volume)(end), section, 1e-5);
    CHECK(rx(SoftBody_MeshIsClosed)(soft, collider) && rx(SoftBody_MeshIsClosed)(end, mesh_of(end)));
    CHECK(rx(SoftBody_MeshTopologyVersion)(soft, collider) != 0);
    CHECK_NEAR(total(world, rx(SoftBody_Mass)), mass, 1e-5);
    check_consistent(world);

    /* The fresh faces do not spring apart. */
    run(world, 20);
    CHECK_NEAR(reach(end, 1, 0), 1, 1e-3);
    CHECK_NEAR(reach(soft, -1, 0), -1, 1e-3);
    rx(FreeWorld)(world);
}

static void a_notch_adds_faces_and_no_piece(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_bar(5, 4));
    size_t faces = rx(SoftBody_Boundary)(soft, NULL, 0);
    double volume = rx(SoftBody_RestVolume)(soft);
    Tear *tear = cut_up_to(soft, 2.1, 1.05);
    READ_LIST(all, SoftBodyTearEvent_PieceParticles, tear, 0);
    CHECK(all.count == size_of(soft) && all.at[all.count - 1] == all.count - 1);
    CHECK(rx(SoftBodyTearEvent_Clusters)(tear, NULL, 0) == 0 && pieces_after(tear) == 1);
    CHECK(rx(SoftBody_Boundary)(soft, NULL, 0) > faces);
    CHECK(rx(SoftBody_MeshIndices)(soft, mesh_of(soft), NULL, 0) == rx(SoftBody_Boundary)(soft, NULL, 0));
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), volume, 1e-4);
    rx(FreeWorld)(world);
}

static void slanting_cuts_conserve_mass_and_volume(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_bar(6, 4);
    desc.cellModel = RX(SOFT_CELL_VOLUME);
    add_soft(world, desc);
    double mass = total(world, rx(SoftBody_Mass)), volume = total(world, rx(SoftBody_RestVolume));
    for (int k = 0; k < 6; k++) {
        double x = 0.7 * k + 0.4, lean = 40 * sin(2.4 * k), skew = 9 * (DIM - 2);
        Vector blade[] = {vec(x + lean + skew, 50, -50), vec(x - lean, -50, 0), vec(x + lean - skew, 50, 50)};
        Soft bodies[512];
        for (size_t i = rx(SoftBodyHandles)(world, bodies, COUNT(bodies)); i-- > 0;)
            pieces_after(rx(CutSoftBody)(bodies[i], blade));
        CHECK_NEAR(total(world, rx(SoftBody_Mass)), mass, 1e-5);
        CHECK_NEAR(total(world, rx(SoftBody_RestVolume)), volume, 1e-4);
        check_consistent(world);
    }
    CHECK(rx(SoftBodyCount)(world) > 4);
    rx(FreeWorld)(world);
}

#if DIM == 3
static void a_cloth_and_a_shell_part_between_their_triangles(void) {
    World *world = weightless_world();
    Soft cloth = add_soft(world, r3ClothSoftBodyDesc(ZERO, vec(1, 0, 0), vec(0, 1, 0), 6, 4));
    Tear *tear = cut_at(cloth, 3.1);
    Soft end = piece_of(tear, 1),
         whole = add_soft(world, r3ClothSoftBodyDesc(ZERO, vec(1, 0, 0), vec(0, 1, 0), 4, 4));
    /* Edges along the crack are doubled, and only the bend edges across it are gone. */
    CHECK(rx(SoftBody_Edges)(cloth, NULL, 0) == rx(SoftBody_Edges)(whole, NULL, 0));
    CHECK(rx(SoftBodyTearEvent_RemovedEdges)(tear, NULL, 0) == 2 * 4);
    CHECK(rx(SoftBody_Boundary)(cloth, NULL, 0) == 3 * 18 && rx(SoftBody_Boundary)(end, NULL, 0) == 3 * 12);
    CHECK(pieces_after(tear) == 2);

    /* Through the middle of the squares, whose triangles part along one diagonal, the other diagonal goes. */
    CHECK(edge_between(whole, 5, 10) != UINT32_MAX && edge_between(whole, 6, 9) != UINT32_MAX);
    tear = cut_at(whole, 1.5);
    READ_LIST(removed, SoftBodyTearEvent_RemovedEdges, tear);
    int diagonals = 0;
    for (size_t i = 0; i < removed.count; i += 2)
        diagonals += removed.at[i] + removed.at[i + 1] == 15 && removed.at[i] * removed.at[i + 1] == 54;
    CHECK(diagonals == 1 && pieces_after(tear) == 2);

    /* No dihedral holds the halves together, and neither encloses anything. */
    Soft shell = add_soft(world, r3SphereSoftBodyDesc(vec(0, 20, 0), 1, 2));
    CHECK(pieces_after(cut_at(shell, 0.1)) == 2);
    CHECK(rx(SoftBody_RestVolume)(shell) == 0 && !rx(SoftBody_MeshIsClosed)(shell, mesh_of(shell)));
    check_consistent(world);
    rx(FreeWorld)(world);
}
#endif

static void pieces_inherit_settings_and_are_listed(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_rope(12), apart = rx(RopeSoftBodyDesc)(vec(0, 60, 0), vec(1, 60, 0), 2);
    desc.appended = (Rx(SoftBodyDescView)){&apart, 1};
    desc.material.youngModulus = 123;
    desc.collider.friction = 0.25;
    Soft soft = add_soft(world, desc), pieces[2];
    rx(Collider_SetTags)(mesh_of(soft), 5);
    pieces_after(cut_at(soft, 9.5)), pieces_after(cut_at(soft, 1.5));
    CHECK(rx(SoftBody_Pieces)(soft, pieces, 2) == 2);
    CHECK(center_of(pieces[0]).x > 9.5 && center_of(pieces[1]).x < 1.5);
    /* What was separate before stays with the handle. */
    CHECK(top_of(soft) == 60 && size_of(soft) == 12);
    CHECK(rx(SoftBody_Material)(pieces[0]).youngModulus == 123);
    CHECK(rx(Collider_Friction)(mesh_of(pieces[0])) == 0.25 && rx(Collider_Tags)(mesh_of(pieces[0])) == 5);
    CHECK(SAME_HANDLE(rx(Collider_SoftBody)(mesh_of(pieces[0])), pieces[0]));
    pieces_after(cut_at(pieces[0], 10.5));
    rx(RemoveSoftBody)(pieces[0]);
    CHECK(rx(SoftBody_Pieces)(soft, NULL, 0) == 2);
    rx(FreeWorld)(world);
}

static void attachments_and_skins_follow(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_bar(6, 2);
    Vector skin[] = {vec(0.2, 0.2, 0.2), vec(0.8, 0.3, 0.2), vec(0.5, 0.8, 0.7),
                     vec(4.2, 0.2, 0.2), vec(4.8, 0.3, 0.2), vec(4.5, 0.8, 0.7)};
    uint32_t indices[] = {0, 1, 2, 3, 4, 5};
    Rx(SurfaceElementView) elements = {(const void *)indices, 6 / DIM};
    rx(SoftBodyDesc_SetSkin)(&desc, (Rx(VectorView)){skin, 6}, elements);
    Soft soft = add_soft(world, desc);
    size_t last = size_of(soft) - 1;
    rx(SoftBody_AttachParticle)(soft, last, add_cube(world, 9, 0));
    Tear *tear = cut_at(soft, 3.1);
    Rx(ParticleDestination) place = rx(SoftBodyTearEvent_ParticleDestination)(tear, (uint32_t)last);
    CHECK(SAME_HANDLE(place.body, piece_of(tear, 1)) && rx(SoftBody_DetachParticle)(place.body, place.index));
    for (size_t piece = 0; piece < 2; piece++) {
        Vector vertices[3];
        CHECK(rx(SoftBody_MeshVerticesById)(piece_of(tear, piece), (Rx(SoftMeshId)){0, 0}, vertices, 3) == 3);
        for (size_t i = 0; i < 3; i++)
            CHECK_VECTOR_NEAR(vertices[i], skin[3 * piece + i], 1e-5);
    }
    pieces_after(tear);
    check_consistent(world);
    rx(FreeWorld)(world);
}

static Rx(ImpulseJointHandle) hang(Body holder, Body proxy, double x) {
    Rx(JointDesc) joint = rx(FixedJointDesc)();
    joint.localFrame1.translation = rx(VectorSub)(vec(x, 0, 0), place_of(holder));
    joint.localFrame2.translation = rx(VectorSub)(vec(x, 0, 0), place_of(proxy));
    return rx(InsertImpulseJoint)(holder, proxy, &joint);
}

static double anchor_of(Rx(ImpulseJointHandle) joint, Body proxy) {
    return place_of(proxy).x + rx(ImpulseJoint_Desc)(joint).localFrame2.translation.x;
}

static void joints_go_to_the_nearest_part_and_colliders_stay_put(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(10));
    Body root = rx(SoftBody_RootBody)(soft), holder = add_cube(world, 0, 5);
    Rx(ImpulseJointHandle) near = hang(holder, root, 1), far = hang(holder, root, 8.5);
    ColliderDesc ball = rx(BallColliderDesc)(0.25);
    ball.position.translation = vec(0, 2, 0);
    Collider ornament = rx(InsertCollider)(root, &ball);
    uint32_t tail[] = {8, 9};
    Body tail_proxy = rx(SoftBody_ClusterProxy)(soft, rx(SoftBody_AddCluster)(soft, tail, 2));

    Tear *tear = cut_at(soft, 6.5);
    Soft end = piece_of(tear, 1);
    Rx(SoftClusterSplit) parts[2];
    CHECK(rx(SoftBodyTearEvent_Clusters)(tear, parts, 2) == 2);
    CHECK(parts[0].keeps_proxy && SAME_HANDLE(parts[0].proxy, root) && SAME_HANDLE(parts[0].soft_body, soft));
    CHECK(!parts[1].keeps_proxy && parts[1].source_cluster == 0 && SAME_HANDLE(parts[1].soft_body, end));
    CHECK(SAME_HANDLE(parts[1].proxy, rx(SoftBody_ClusterProxy)(end, parts[1].cluster)));
    /* A cluster that goes whole takes its proxy along. */
    CHECK(SAME_HANDLE(rx(RigidBody_SoftBody)(tail_proxy), end));
    CHECK_LIST(SoftBody_Clusters, soft, 0);

    Rx(SoftJointMove) move;
    CHECK(rx(SoftBodyTearEvent_MovedJoints)(tear, &move, 1) == 1);
    CHECK(SAME_HANDLE(move.joint, far) && SAME_HANDLE(move.from, root) &&
          SAME_HANDLE(move.to, parts[1].proxy));
    CHECK(place_of(root).x < 3.5);
    CHECK_NEAR(anchor_of(near, root), 1, 1e-5);
    CHECK_NEAR(anchor_of(far, move.to), 8.5, 1e-5);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(ornament), vec(4.5, 2, 0), 1e-5);
    pieces_after(tear);
    check_consistent(world);
    run(world, 10);
    CHECK(top_speed(soft) < 1e-2 && top_speed(end) < 1e-2);
    rx(FreeWorld)(world);
}

static void the_heaviest_part_keeps_the_proxy_even_in_a_new_body(void) {
    World *world = weightless_world();
    SoftDesc desc = unit_rope(6);
    Real masses[] = {1, 1, 1, 1, 1, 50};
    desc.masses = (Rx(RealView)){masses, 6};
    Soft soft = add_soft(world, desc);
    Body root = rx(SoftBody_RootBody)(soft);
    Tear *tear = cut_at(soft, 3.5);
    Soft end = piece_of(tear, 1);
    CHECK(size_of(end) == 3 && SAME_HANDLE(rx(SoftBody_RootBody)(end), root));
    CHECK(SAME_HANDLE(rx(Collider_SoftBody)(mesh_of(soft)), soft));
    pieces_after(tear);
    check_consistent(world);
    rx(FreeWorld)(world);
}

static void removing_a_cluster_removes_what_only_it_covers(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_rope(8));
    uint32_t middle[] = {2, 3, 4, 5}, right[] = {5, 6};
    rx(SoftBody_AddCluster)(soft, middle, 4), rx(SoftBody_AddCluster)(soft, right, 2);
    rx(SoftBody_RemoveCluster)(soft, rx(SoftBody_AddCluster)(soft, right, 1));
    CHECK(size_of(soft) == 8 && rx(SoftBody_TopologyVersion)(soft) == 0);
    CHECK_FAILS(rx(SoftBody_RemoveCluster)(soft, 3), RX(INVALID_ARGUMENT), "cluster");
    CHECK_FAILS(rx(SoftBody_RemoveCluster)(soft, 9), RX(INVALID_ARGUMENT), "cluster");

    Body root = rx(SoftBody_RootBody)(soft), holder = add_cube(world, 0, 5);
    hang(holder, root, 0);
    rx(SoftBody_AttachParticle)(soft, 0, holder), rx(SoftBody_AttachParticle)(soft, 3, holder);
    rx(SoftBody_RemoveCluster)(soft, 0);
    CHECK(!rx(RigidBody_Contains)(root) && rx(ImpulseJointCount)(world) == 0 &&
          rx(ColliderCount)(world) == 1);
    CHECK(size_of(soft) == 5 && particle(soft, 0).x == 2 && rx(SoftBody_TopologyVersion)(soft) != 0);
    CHECK_LIST(SoftBody_Edges, soft, 0, 1, 1, 2, 2, 3, 3, 4, 0, 2, 1, 3, 2, 4);
    CHECK_LIST(SoftBody_Clusters, soft, 1, 2);
    CHECK(!rx(SoftBody_DetachParticle)(soft, 0) && rx(SoftBody_DetachParticle)(soft, 1));
    CHECK(SAME_HANDLE(rx(SoftBody_RootBody)(soft), rx(SoftBody_ClusterProxy)(soft, 1)));
    check_consistent(world);
    run(world, 2);

    rx(RemoveRigidBody)(rx(SoftBody_RootBody)(soft), 1);
    CHECK(size_of(soft) == 2 && particle(soft, 0).x > 4.9);
    rx(SoftBody_RemoveCluster)(soft, 2);
    CHECK(!rx(SoftBody_Contains)(soft) && rx(RigidBodyCount)(world) == 1);
    run(world, 2);
    rx(FreeWorld)(world);
}

static void a_solid_stays_closed_when_particles_go(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, unit_bar(4, 2));
    uint32_t first[] = {0, 1, 2, 3, 4, 5, 6, 7};
    rx(SoftBody_AddCluster)(soft, first, size_of(soft) / 2);
    rx(SoftBody_RemoveCluster)(soft, 0);
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 1, 1e-6);
    rx(FreeWorld)(world);
}

int main(int argc, char **argv) {
    RUN_CHOSEN(a_segment_gains_two_particles_where_it_is_crossed);
    RUN_CHOSEN(a_cut_near_an_end_splits_it_unless_it_is_pinned);
    RUN_CHOSEN(a_cut_uses_the_present_positions_and_the_finite_blade);
    RUN_CHOSEN(cells_go_whole_to_their_centroids_side);
    RUN_CHOSEN(a_notch_adds_faces_and_no_piece);
    RUN_CHOSEN(slanting_cuts_conserve_mass_and_volume);
#if DIM == 3
    RUN_CHOSEN(a_cloth_and_a_shell_part_between_their_triangles);
#endif
    RUN_CHOSEN(pieces_inherit_settings_and_are_listed);
    RUN_CHOSEN(attachments_and_skins_follow);
    RUN_CHOSEN(joints_go_to_the_nearest_part_and_colliders_stay_put);
    RUN_CHOSEN(the_heaviest_part_keeps_the_proxy_even_in_a_new_body);
    RUN_CHOSEN(removing_a_cluster_removes_what_only_it_covers);
    RUN_CHOSEN(a_solid_stays_closed_when_particles_go);
    return 0;
}
