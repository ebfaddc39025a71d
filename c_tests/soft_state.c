/* Soft bodies in checkpoints, snapshots, the hash, the origin shift, the memory budget, debug lines and
 * hooks. */
#include "aligned.h"
#include "snapshot_bytes.h"
#include "stage.h"

typedef Rx(SoftBodyDesc) SoftDesc;
typedef Rx(SoftBodyHandle) Soft;

enum { MOST = 64 };

static SoftDesc block(double x, double y, size_t side) {
#if DIM == 3
    SoftDesc desc = r3CuboidSoftBodyDesc(vec(x, y, 0), vec(0.5, 0.5, 0.5), side, side, side);
#else
    SoftDesc desc = r2GridSoftBodyDesc(vec(x, y, 0), vec(0.5, 0.5, 0.5), side, side);
#endif
    desc.cellModel = RX(SOFT_CELL_COROTATIONAL);
    return desc;
}

static SoftDesc rope(double x, double y, size_t particles) {
    return rx(RopeSoftBodyDesc)(vec(x, y, 0), vec(x + 2, y, 0), particles);
}

static Soft add_soft(World *world, SoftDesc desc) {
    return rx(InsertSoftBody)(world, &desc);
}

static Soft in_world(World *world, Soft soft) {
    soft.world = world;
    return soft;
}

/* One of everything that a soft body can hold. The rope tears within the first second. */
static World *new_scene(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    rx(RemoveSoftBody)(add_soft(world, rope(0, 9, 2)));

    SoftDesc desc = block(0, 0.8, 3);
    Vector skin[] = {vec(0, 0.8, 0), vec(0.3, 0.8, 0), vec(0, 1.1, 0.1)};
    uint32_t corners[] = {0, 1, 2};
    rx(SoftBodyDesc_SetSkin)(&desc, (Rx(VectorView)){skin, 3}, (Rx(SurfaceElementView)){(void *)corners, 1});
    desc.material.plasticYield = (Real)0.005;
    desc.userData.low = 7;
    Soft jelly = add_soft(world, desc);
    uint32_t cluster = rx(SoftBody_AddCluster)(jelly, corners, 3);
    Body proxy = rx(SoftBody_ClusterProxy)(jelly, cluster);
    ColliderDesc knob = rx(BallColliderDesc)((Real)0.1);
    rx(InsertCollider)(proxy, &knob);
    Rx(JointDesc) leash = rx(RopeJointDesc)(1);
    rx(InsertImpulseJoint)(proxy, add_cube(world, -1.4, 0.5), &leash);
    add_cube(world, 0.1, 2);

#if DIM == 3
    desc = r3SphereSoftBodyDesc(vec(1.05, 0.7, 0), (Real)0.4, 0);
#else
    desc = r2DiskSoftBodyDesc(vec(1.05, 0.7, 0), (Real)0.3, 8);
#endif
    desc.selfContacts = 1;
    Soft ball = add_soft(world, desc);
    rx(SoftBody_AddForce)(ball, vec(-8, 0, 0), 1);

    desc = rope(4, 4, 10);
    desc.material.tearForce = (Rx(OptionalReal)){1, 60};
    Soft line = add_soft(world, desc);
    rx(SoftBody_SetParticlePinned)(line, 0, 1);
    rx(SoftBody_SetParticleKinematicTarget)(line, 0, vec(4, 4.01, 0));
    rx(SoftBody_AttachParticle)(line, 9, add_cube(world, 6.7, 4));

    Soft matched = add_soft(world, rope(-6, 3, 3));
    Pose target = at(-5, 3.2, 0);
    rx(SoftBody_SetClusterShapeMatchingEnabled)(matched, 0, 1);
    rx(SoftBody_SetClusterShapeMatchingTarget)(matched, 0, &target);
    rx(SoftBody_SetEnabled)(add_soft(world, rope(0, 12, 2)), 0);
    rx(FemSetMaxDenseDofs)(world, 77);
    return world;
}

static void a_checkpoint_replays_a_run_with_its_tears(void) {
    World *world = new_scene();
    run(world, 2);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Blob before = snapshot_of(world);
    size_t count = rx(SoftBodyCount)(world);
    run(world, 60);
    Blob after = snapshot_of(world);
    CHECK(rx(SoftBodyCount)(world) > count);

    rx(RestoreCheckpoint)(world, checkpoint);
    CHECK(rx(SoftBodyCount)(world) == count && has_bytes(world, before));
    run(world, 60);
    CHECK(has_bytes(world, after));
    free(before.data), free(after.data), rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(world);
}

static size_t requests;

static void *RAPIER_CALL allocate(void *data, size_t size, size_t alignment) {
    (void)data, requests++;
    return allocate_aligned(size, alignment);
}

static void RAPIER_CALL deallocate(void *data, void *start, size_t size, size_t alignment) {
    (void)data, (void)size, (void)alignment;
    free_aligned(start);
}

static void saving_and_restoring_again_allocate_nothing(void) {
    World *world = new_scene();
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    run(world, 2);
    rx(SaveCheckpoint)(world, checkpoint), rx(RestoreCheckpoint)(world, checkpoint);
    rx(SetAllocator)(&(Rx(Allocator)){NULL, allocate, deallocate});
    rx(SaveCheckpoint)(world, checkpoint), rx(RestoreCheckpoint)(world, checkpoint);
    rx(SetAllocator)(NULL);
    CHECK(requests == 0);
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(world);
}

static void a_snapshot_goes_on_bit_for_bit_from_any_step(void) {
    World *world = new_scene();
    for (int round = 0; round < 10; round++) {
        Blob blob = snapshot_of(world);
        World *copy = world_of(blob);
        CHECK(has_bytes(copy, blob) && rx(FemMaxDenseDofs)(copy) == 77);
        for (int step = 0; step < 9; step++) {
            run(world, 1), run(copy, 1);
            CHECK(rx(StateHash)(copy) == rx(StateHash)(world));
        }
        free(blob.data), rx(FreeWorld)(copy);
    }
    rx(FreeWorld)(world);
}

static void another_revision_finds_every_soft_body_and_its_links(void) {
    World *world = new_scene();
    run(world, 40);
    Blob blob = snapshot_of(world);
    World *copy = world_without_caches(blob);
    CHECK(rx(StateHash)(copy) == rx(StateHash)(world));
    Soft all[MOST];
    for (size_t count = rx(SoftBodyHandles)(world, all, MOST); count--;) {
        Soft twin = in_world(copy, all[count]);
        Collider mesh;
        CHECK(rx(SoftBody_MeshColliders)(twin, &mesh, 1) == 1);
        CHECK(SAME_HANDLE(rx(Collider_SoftBody)(mesh), twin));
        CHECK(SAME_HANDLE(rx(RigidBody_SoftBody)(rx(SoftBody_RootBody)(twin)), twin));
        CHECK(rx(SoftBody_RestVolume)(twin) == rx(SoftBody_RestVolume)(all[count]));
    }
    run(copy, 10);
    CHECK(rx(QuarantinedSoftBodies)(copy, NULL, 0) == 0);
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(world);
}

static void a_world_without_soft_bodies_has_none_of_their_sections(void) {
    World *world = cube_on_floor().world;
    Blob blob = snapshot_of(world);
    CHECK(!section_offset(blob, "SOFT") && !section_offset(blob, "SQUA") && !section_offset(blob, "SFEM"));
    free(blob.data), rx(FreeWorld)(world);
}

static void check_reopens(World *world) {
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    CHECK(has_bytes(copy, blob));
    run(world, 2), run(copy, 2);
    CHECK(rx(StateHash)(copy) == rx(StateHash)(world));
    free(blob.data), rx(FreeWorld)(copy);
}

static void a_body_crushed_to_a_point_is_saved(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, block(0, 0, 2));
    rx(SoftBody_SetClusterPinned)(soft, 0, 1);
    for (size_t i = 0; i < rx(SoftBody_NumParticles)(soft); i++)
        rx(SoftBody_SetParticlePosition)(soft, i, ZERO);
    run(world, 1);
    check_reopens(world);
    rx(FreeWorld)(world);
}

static void a_body_that_overflowed_is_saved(void) {
    World *world = weightless_world();
    SoftDesc desc = rope(0, 0, 3);
    desc.particleMass = (Real)1e-6;
    Soft soft = add_soft(world, desc);
    rx(SoftBody_AddForce)(soft, vec(sizeof(Real) == 4 ? 3e38 : 1e308, 0, 0), 1);
    run(world, 1);
    check_reopens(world);
    rx(FreeWorld)(world);
}

static uint64_t seed = 1;

static size_t random_below(size_t bound) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(seed >> 33) % bound;
}

/* Any failure in here ends the test. */
static void use(World *world) {
    run(world, 2);
    rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), NULL, 0);
    rx(TryCastRay)(world, NULL, vec(-30, 0.3, 0), vec(1, 0, 0), 200, 1);
    rx(FreeBytes)(rx(SerializeWorld)(world));
    Soft all[MOST];
    for (size_t count = rx(SoftBodyHandles)(world, all, MOST); count--;)
        rx(RemoveSoftBody)(all[count]);
    run(world, 1);
}

static void a_damaged_section_is_refused_or_works(void) {
    enum { ROUNDS = 300 };
    const Real extremes[] = {0, -1, 1e-38f, 1e9f, 3e38f, (Real)INFINITY, (Real)NAN};
    World *world = new_scene();
    run(world, 25);
    Blob blob = snapshot_of(world);
    rx(FreeWorld)(world);
    size_t start = section_offset(blob, "SOFT"), length = (size_t)number_at(blob, start - 8, 8), accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Blob changed = blob_of(blob.data, blob.count);
        /* The solver's state ends the caches. */
        size_t place = round % 10 ? start + random_below(length) : blob.count - 1 - random_below(60);
        if (round % 3)
            changed.data[place] += round % 2 ? 1 : 255;
        else
            memcpy(changed.data + place, &extremes[random_below(COUNT(extremes))], sizeof(Real));
        mend(changed);
        Rx(ErrorHandler) handler = rx(SetErrorHandler)((Rx(ErrorHandler)){NULL, NULL});
        world = world_of(changed);
        rx(SetErrorHandler)(handler);
        CHECK(world || (rx(LastStatus)() == RX(INVALID_ARGUMENT) && strstr(rx(LastError)(), "is damaged")));
        if (world)
            use(world), rx(FreeWorld)(world), accepted++;
        free(changed.data);
    }
    CHECK(accepted > ROUNDS / 10 && accepted < ROUNDS * 9 / 10);
    free(blob.data);
}

static void the_hash_sees_motion_that_leaves_the_proxy_still(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, rope(0, 0, 3));
    uint64_t still = rx(StateHash)(world);
    rx(SoftBody_SetParticleVelocity)(soft, 0, vec(-1, 0, 0));
    rx(SoftBody_SetParticleVelocity)(soft, 2, vec(1, 0, 0));
    uint64_t stretching = rx(StateHash)(world);
    rx(SoftBody_SetParticlePosition)(soft, 0, vec(-1, 0, 0));
    rx(SoftBody_SetParticlePosition)(soft, 2, vec(3, 0, 0));
    CHECK(stretching != still && rx(StateHash)(world) != stretching && rx(StateHash)(world) != still);
    rx(FreeWorld)(world);
}

static void a_shift_moves_particles_targets_and_meshes(void) {
    World *world = new_scene(), *shifted = new_scene();
    Vector origin = vec(8, -4, 2);
    rx(ShiftOrigin)(shifted, origin);
    Rx(OptionalRayHit) shot =
        rx(TryCastRay)(shifted, NULL, rx(VectorSub)(vec(0.2, 1.4, 0.1), origin), vec(0, -1, 0), 9, 1);
    CHECK_NEAR(shot.hit.time_of_impact, 0.1, 1e-4);
    run(world, 5), run(shifted, 5);
    Soft all[MOST];
    for (size_t count = rx(SoftBodyHandles)(world, all, MOST); count--;)
        for (size_t i = 0; i < rx(SoftBody_NumParticles)(all[count]); i++)
            CHECK_VECTOR_NEAR(rx(SoftBody_ParticlePosition)(in_world(shifted, all[count]), i),
                              rx(VectorSub)(rx(SoftBody_ParticlePosition)(all[count], i), origin), 1e-3);
    rx(FreeWorld)(world), rx(FreeWorld)(shifted);
}

static void soft_bodies_are_charged_and_obey_the_budget(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, rope(0, 0, 1000));
    size_t used = rx(MemoryUsage)(world, RX(MEMORY_SOFT_BODIES));
    CHECK(used > 2000 * sizeof(Vector));
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    CHECK(rx(MemoryUsage)(copy, RX(MEMORY_SOFT_BODIES)) > 2000 * sizeof(Vector));

    rx(SetMemoryBudget)(world, rx(TotalMemoryUsage)(world) + 50000);
    CHECK_FAILS(add_soft(world, rope(0, 1, 20000)), RX(OUT_OF_MEMORY), "memory");
    rx(SetMemoryBudget)(world, SIZE_MAX);
    CHECK(has_bytes(world, blob));
    rx(RemoveSoftBody)(soft);
    CHECK(rx(MemoryUsage)(world, RX(MEMORY_SOFT_BODIES)) < used / 10);
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(world);
}

static void debug_lines_show_each_structural_and_cell_edge_once(void) {
    World *world = weightless_world();
    Rx(DebugRenderStyle) style = rx(DefaultDebugRenderStyle)();
    Rx(DebugLine) lines[MOST];
    Soft line = add_soft(world, rope(0, 5, 3));
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), lines, MOST) == 2);
    CHECK_VECTOR_NEAR(lines[1].a, vec(1, 5, 0), 0);
    CHECK_VECTOR_NEAR(lines[1].b, vec(2, 5, 0), 0);
    CHECK(memcmp(lines[0].color, style.soft_body_element_color, sizeof lines[0].color) == 0);

    rx(SoftBody_AddCluster)(line, (uint32_t[]){1, 2}, 2);
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), lines, MOST) == 2 + DIM);
    CHECK_VECTOR_NEAR(lines[2].a, vec(1.5, 5, 0), 1e-6);
    CHECK(memcmp(lines[2].color, style.soft_body_frame_color, sizeof lines[0].color) == 0);

    /* The box's edges, and a diagonal on each face. */
    rx(RemoveSoftBody)(line);
    add_soft(world, block(0, 0, 2));
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), NULL, 0) == (DIM == 3 ? 18 : 5));
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_VOLUME_CONTACTS), NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void debug_lines_show_where_two_bodies_touch(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    for (int level = 0; level < 2; level++) {
        SoftDesc desc = block(0, 0.52 + 1.04 * level, 2);
        desc.particleRadius = (Rx(OptionalReal)){1, (Real)0.02};
        add_soft(world, desc);
    }
    size_t edges = rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), NULL, 0);
    run(world, 5);
    Rx(DebugLine) lines[MOST];
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES), lines, MOST) == edges + 2);
    double top = rx(CastRay)(world, NULL, vec(0, 0.5, 0), vec(0, 1, 0), 9, 0).time_of_impact + 0.5;
    CHECK_NEAR(lines[edges + 1].a.y, top, 0.05);
    rx(FreeWorld)(world);
}

static void detecting_collisions_starts_and_stops_a_soft_contact(void) {
    World *world = weightless_world();
    SoftDesc desc = block(0, 0, 2);
    desc.particleRadius = (Rx(OptionalReal)){1, (Real)0.02};
    desc.collider.activeEvents = RX(COLLISION_EVENTS);
    add_soft(world, desc);
    Body cube = add_cube(world, 0.2, 3);
    Events *events = rx(NewEventCollector)();
    const double heights[] = {3, 1.01, 1.01, 1.2};
    const size_t counts[] = {0, 1, 1, 2};
    Rx(CollisionEvent) seen[2];
    for (size_t i = 0; i < COUNT(heights); i++) {
        rx(RigidBody_SetTranslation)(cube, vec(0.2, heights[i], 0.1), 1);
        rx(DetectCollisions)(world, NULL, events);
        CHECK(rx(EventCollector_CollisionEvents)(events, seen, 2) == counts[i]);
    }
    CHECK(seen[0].started && !seen[1].started);
    rx(FreeEventCollector)(events), rx(FreeWorld)(world);
}

static void stress_colours_an_edge_by_its_tear_load(void) {
    World *world = weightless_world();
    SoftDesc desc = rope(0, 0, 3);
    desc.material.tearStrain = (Rx(OptionalReal)){1, 0.5};
    Soft soft = add_soft(world, desc);
    rx(SoftBody_SetClusterPinned)(soft, 0, 1);
    rx(SoftBody_SetParticlePosition)(soft, 2, vec(2.25, 0, 0));
    run(world, 1);
    Rx(DebugLine) lines[2];
    CHECK(rx(DebugRender)(world, RX(DEBUG_SOFT_BODIES) | RX(DEBUG_SOFT_BODY_STRESS), lines, 2) == 2);
    CHECK_NEAR(lines[0].color[0], 220, 0.01);
    CHECK_NEAR(lines[1].color[0], 110, 0.01);
    rx(FreeWorld)(world);
}

static void RAPIER_CALL count_by_softness(void *counts, const Read *read, Collider a, Collider b,
                                          Context *context) {
    int is_soft = rx(ReadCollider_SoftBody)(read, a).world && rx(ReadCollider_SoftBody)(read, b).world;
    CHECK((int)rx(ContactModificationContext_IsSoft)(context) == is_soft);
    ((int *)counts)[is_soft]++;
}

static void a_hook_is_told_whether_both_sides_are_soft(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    for (int level = 0; level < 2; level++) {
        SoftDesc desc = block(0.1 * level, 0.52 + 1.04 * level, 2);
        desc.particleRadius = (Rx(OptionalReal)){1, (Real)0.02};
        desc.collider.activeHooks = RX(MODIFY_SOLVER_CONTACTS);
        add_soft(world, desc);
    }
    int counts[2] = {0, 0};
    run_with(world, 5, &(Hooks){.user_data = counts, .modify_solver_contacts_context = count_by_softness},
             NULL);
    CHECK(counts[0] > 0 && counts[1] > 0);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_world_without_soft_bodies_has_none_of_their_sections);
    RUN(the_hash_sees_motion_that_leaves_the_proxy_still);
    RUN(soft_bodies_are_charged_and_obey_the_budget);
    RUN(debug_lines_show_each_structural_and_cell_edge_once);
    RUN(saving_and_restoring_again_allocate_nothing);
    RUN(a_shift_moves_particles_targets_and_meshes);
    RUN(another_revision_finds_every_soft_body_and_its_links);
    RUN(a_body_crushed_to_a_point_is_saved);
    RUN(a_body_that_overflowed_is_saved);
    RUN(a_snapshot_goes_on_bit_for_bit_from_any_step);
    RUN(a_damaged_section_is_refused_or_works);
    RUN(debug_lines_show_where_two_bodies_touch);
    RUN(detecting_collisions_starts_and_stops_a_soft_contact);
    RUN(stress_colours_an_edge_by_its_tear_load);
    RUN(a_hook_is_told_whether_both_sides_are_soft);
    RUN(a_checkpoint_replays_a_run_with_its_tears);
}
