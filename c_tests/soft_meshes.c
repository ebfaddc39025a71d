/* The meshes of soft bodies: skins, deformable colliders, and how the rest of the engine sees them. */
#include "soft_objects.h"

typedef Rx(SoftMeshInfo) MeshInfo;
typedef Rx(SoftMeshId) MeshId;
typedef Rx(SoftMeshBindingDesc) BindingDesc;

/* A closed simplex that faces outwards. Its last vertex lies outside the block. */
#if DIM == 2
static const Vector CORNERS[] = {{-0.25, -0.25}, {0.25, -0.25}, {0, 0.75}};
static const R2Edge FACES[] = {{0, 1}, {1, 2}, {2, 0}};
#define FACE_VIEW ((R2EdgeView){FACES, COUNT(FACES)})
#define DEFORMABLE R2_POLYLINE_DEFORMABLE
#define ORIENTED R2_POLYLINE_ORIENTED
#define set_surface r2ShapeDesc_SetPolyline
#else
static const Vector CORNERS[] = {{-0.25, -0.25, -0.25}, {0, -0.25, 0.25}, {0.25, -0.25, -0.25}, {0, 0.75, 0}};
static const R3Triangle FACES[] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
#define FACE_VIEW ((R3TriangleView){FACES, COUNT(FACES)})
#define DEFORMABLE R3_TRIMESH_DEFORMABLE
#define ORIENTED R3_TRIMESH_ORIENTED
#define set_surface r3ShapeDesc_SetTrimesh
#endif
#define CORNER_VIEW ((Rx(VectorView)){CORNERS, DIM + 1})

static SoftDesc with_skin(SoftDesc desc) {
    desc.skinVertices = CORNER_VIEW;
    desc.skinIndices = FACE_VIEW;
    return desc;
}

static ColliderDesc simplex(uint32_t flags) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    set_surface(&desc.shape, CORNER_VIEW, FACE_VIEW, flags);
    return desc;
}

/* Loose particles at the simplex's corners. */
static SoftDesc corners(void) {
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    desc.positions = CORNER_VIEW;
    return desc;
}

static size_t count_at(World *world, double x, double y) {
    return rx(IntersectPoint)(world, NULL, vec(x, y, -0.01), NULL, 0);
}

static Rx(RayHit) cast_down(World *world, double x, double y) {
    return rx(CastRay)(world, NULL, vec(x, y, 0.1), vec(0, -1, 0), 100, 1);
}

static void the_boundary_gets_a_copy_of_the_collider(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = block(1, 2);
    desc.collider.friction = 0.75;
    desc.collider.density = 100;
    desc.collider.position = at(9, 9, 9);
    Soft body = add_soft(world, desc);
    MeshInfo info;
    Collider mesh = mesh_of(body);
    CHECK(soft(Meshes)(body, &info, 1) == 1 && SAME_HANDLE(info.collider, mesh));
    CHECK(info.id.cluster == 0 && info.id.mesh == 0 && info.arity == DIM && !info.is_skinned &&
          info.collision_enabled);
    CHECK(SAME_HANDLE(rx(Collider_Parent)(mesh), soft(RootBody)(body)));
    CHECK(SAME_HANDLE(rx(Collider_SoftBody)(mesh), body));
    CHECK(rx(Collider_Friction)(mesh) == 0.75 && rx(Collider_ContactSkin)(mesh) == (Real)0.05);
    CHECK_NEAR(rx(RigidBody_Mass)(soft(RootBody)(body)), BLOCK_LEN, 1e-4);
    CHECK(soft(MeshArity)(body, mesh) == DIM && soft(MeshIsClosed)(body, mesh));
    CHECK(soft(MeshTopologyVersion)(body, mesh) == 0 && count_at(world, 1, 2) == 1);

    Vector vertices[BLOCK_LEN];
    uint32_t indices[144], boundary[144];
    size_t count = soft(MeshIndices)(body, mesh, indices, 144);
    soft(MeshVertices)(body, mesh, vertices, BLOCK_LEN);
    CHECK(soft(Boundary)(body, boundary, 144) == count);
    for (size_t i = 0; i < count; i++)
        CHECK_SAME_BITS(Vector, vertices[indices[i]], soft(ParticlePosition)(body, boundary[i]));
    rx(FreeWorld)(world);
}

static void a_rope_collides_as_segments(void) {
    World *world = rx(NewWorld)();
    Soft rope = add_soft(world, rx(RopeSoftBodyDesc)(ZERO, vec(3, 0, 0), 4));
    Collider mesh = mesh_of(rope);
    CHECK(soft(MeshArity)(rope, mesh) == 2 && !soft(MeshIsClosed)(rope, mesh));
    CHECK(soft(MeshVertices)(rope, mesh, NULL, 0) == 4 && soft(MeshIndices)(rope, mesh, NULL, 0) == 6);
    CHECK_VECTOR_NEAR(rx(ProjectPoint)(world, NULL, vec(1.5, 2, 1), 10, 1).point, vec(1.5, 0, 0), 1e-5);
    rx(FreeWorld)(world);
}

static void without_collisions_or_elements_there_is_no_collider(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = block(0, 0);
    desc.collisionEnabled = 0;
    Soft body = add_soft(world, desc), dust = add_dust(world);
    MeshInfo info;
    CHECK(soft(Meshes)(body, &info, 1) == 1 && !info.collision_enabled && !info.collider.world);
    CHECK(soft(MeshColliders)(body, NULL, 0) == 0 && soft(MeshColliders)(dust, NULL, 0) == 0);
    CHECK(rx(ColliderCount)(world) == 0);
    CHECK_FAILS(soft(MeshVertices)(body, info.collider, NULL, 0), INVALID, "collider");
    rx(FreeWorld)(world);
}

static void a_mesh_that_the_body_lacks_is_an_invalid_handle(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
    Collider other = mesh_of(add_soft(world, block(5, 0)));
    MeshId no_mesh = {0, 1}, no_cluster = {1, 0};
    CHECK_FAILS(soft(MeshVerticesById)(body, no_mesh, NULL, 0), STALE, "id");
    CHECK_FAILS(soft(MeshIndicesById)(body, no_cluster, NULL, 0), STALE, "id");
    CHECK_FAILS(soft(MeshArity)(body, other), STALE, "collider");
    CHECK(!soft(MeshIsClosed)(body, other));
    rx(FreeWorld)(world);
}

static void the_skin_comes_first_and_may_replace_the_boundary(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = with_skin(block(0, 0));
    MeshInfo infos[2];
    CHECK(soft(Meshes)(add_soft(world, desc), infos, 2) == 2);
    CHECK(infos[0].is_skinned && !infos[0].collision_enabled && infos[0].id.mesh == 0);
    CHECK(!infos[1].is_skinned && infos[1].collision_enabled && infos[1].id.mesh == 1);
    desc.skinCollision = 1;
    Soft body = add_soft(world, desc);
    CHECK(soft(Meshes)(body, infos, 2) == 1 && infos[0].is_skinned &&
          SAME_HANDLE(infos[0].collider, mesh_of(body)));

    desc = with_skin(rx(RopeSoftBodyDesc)(ZERO, vec(1, 0, 0), 3));
    desc.skinCollision = 1;
    CHECK(soft(Meshes)(add_soft(world, desc), infos, 2) == 1 && !infos[0].is_skinned &&
          infos[0].collision_enabled);
    rx(FreeWorld)(world);
}

static Vector sheared(Vector point) {
    return rx(VectorAdd)(point, vec(2 * point.y + 1, point.x / 4, point.x));
}

static void a_skin_follows_its_nearest_cells_inside_and_out(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, with_skin(block(0, 0)));
    MeshId skin = {0, 0};
    Vector vertices[DIM + 1];
    uint32_t indices[DIM * (DIM + 1)];
    CHECK(soft(MeshIndicesById)(body, skin, indices, COUNT(indices)) == COUNT(indices));
    CHECK(memcmp(indices, FACES, sizeof indices) == 0);
    for (size_t i = 0; i < BLOCK_LEN; i++)
        soft(SetParticlePosition)(body, i, sheared(soft(ParticlePosition)(body, i)));
    /* The first particle is a lower corner, far from the cells of the last vertex. */
    for (int is_dented = 0; is_dented < 2; is_dented++) {
        CHECK(soft(MeshVerticesById)(body, skin, vertices, DIM + 1) == DIM + 1);
        for (size_t i = is_dented ? DIM : 0; i <= DIM; i++)
            CHECK_VECTOR_NEAR(vertices[i], sheared(CORNERS[i]), 1e-5);
        soft(SetParticlePosition)(body, 0, vec(-7, -7, -7));
    }
    rx(FreeWorld)(world);
}

static void a_skinned_collider_is_placed_in_the_proxys_present_frame(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Pose pose = turned(4, 1, 2);
    transform_all(body, pose);
    ColliderDesc desc = simplex(DEFORMABLE);
    desc.position = at(0.125, 0, 0);
    desc.isSensor = 1;
    BindingDesc binding = rx(DefaultSoftMeshBindingDesc)();
    Collider mesh = rx(InsertDeformableCollider)(&desc, &binding, soft(RootBody)(body));
    CHECK(rx(Collider_ContactSkin)(mesh) == (Real)0.05 && rx(Collider_IsSensor)(mesh));
    transform_all(body, at(0, 3, 0));
    pose.translation.y += 3;
    Vector vertices[DIM + 1];
    soft(MeshVertices)(body, mesh, vertices, DIM + 1);
    for (size_t i = 0; i <= DIM; i++)
        CHECK_VECTOR_NEAR(vertices[i], transformed(pose, transformed(desc.position, CORNERS[i])), 1e-5);

    /* Removing the collider removes the mesh, whose id stays unused. */
    rx(RemoveCollider)(mesh, 1);
    desc.contactSkin = 0.25;
    mesh = rx(InsertDeformableCollider)(&desc, &binding, soft(RootBody)(body));
    MeshInfo infos[2];
    CHECK(soft(Meshes)(body, infos, 2) == 2 && infos[1].id.mesh == 2 && infos[1].is_skinned);
    CHECK(rx(Collider_ContactSkin)(mesh) == 0.25);
    run(world, 2);
    rx(FreeWorld)(world);
}

static void direct_colliders_follow_particles(void) {
    const uint32_t particles[] = {0, 1, 2, 3};
    for (int by_position = 0; by_position < 2; by_position++) {
        World *world = weightless_world();
        Soft body = add_soft(world, corners());
        Body root = soft(RootBody)(body);
        /* Only the shape's flag makes it solid. */
        ColliderDesc desc = simplex(by_position ? DEFORMABLE | ORIENTED : DEFORMABLE);
        desc.position.translation = rx(VectorSub)(vec(0.01, 0, 0), place_of(root));
        BindingDesc binding = rx(DefaultSoftMeshBindingDesc)();
        binding.kind = by_position ? RX(SOFT_BINDING_DIRECT_BY_POSITION) : RX(SOFT_BINDING_DIRECT);
        binding.particles = (Rx(IndexView)){particles, DIM + 1};
        binding.epsilon = 5;
        Collider mesh = rx(InsertDeformableCollider)(&desc, &binding, root);
        CHECK(soft(MeshIsClosed)(body, mesh) && count_at(world, 0, 0) == (size_t)by_position);
        soft(SetParticlePosition)(body, 1, vec(1, 2, 3));
        Vector vertices[DIM + 1];
        soft(MeshVertices)(body, mesh, vertices, DIM + 1);
        for (size_t i = 0; i <= DIM; i++)
            CHECK_SAME_BITS(Vector, vertices[i], soft(ParticlePosition)(body, i));
        run(world, 2);
        rx(FreeWorld)(world);
    }
}

static void a_failed_binding_changes_nothing(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
    Body face = soft(ClusterProxy)(body, add_cluster(body, 0, LAYER_LEN)), cube = add_cube(world, 5, 0);
    ColliderDesc desc = simplex(DEFORMABLE), rigid = simplex(0), box = unit_cube();
    BindingDesc binding = rx(DefaultSoftMeshBindingDesc)();
    CHECK_FAILS(rx(InsertDeformableCollider)(&rigid, &binding, face), INVALID, "collider.shape");
    CHECK_FAILS(rx(InsertDeformableCollider)(&box, &binding, face), INVALID, "collider.shape");
    CHECK_FAILS(rx(InsertDeformableCollider)(&desc, &binding, cube), INVALID, "parent");
    CHECK_FAILS(rx(InsertDeformableCollider)(&desc, &binding, face), INVALID, "binding.kind");
    const uint32_t particles[] = {0, 1, LAYER_LEN, 2};
    binding.kind = RX(SOFT_BINDING_DIRECT);
    for (size_t count = 2; count <= DIM + 1; count += DIM - 1) {
        binding.particles = (Rx(IndexView)){particles, count};
        CHECK_FAILS(rx(InsertDeformableCollider)(&desc, &binding, face), INVALID, "binding.particles");
    }
    binding.kind = RX(SOFT_BINDING_DIRECT_BY_POSITION);
    binding.epsilon = 0.125;
    CHECK_FAILS(rx(InsertDeformableCollider)(&desc, &binding, face), INVALID, "binding.epsilon");
    CHECK(soft(Meshes)(body, NULL, 0) == 1 && rx(ColliderCount)(world) == 2);
    rx(FreeWorld)(world);
}

static void a_mesh_refuses_a_shape_a_pose_or_a_mass(void) {
    World *world = rx(NewWorld)();
    Collider mesh = mesh_of(add_soft(world, block(0, 0)));
    Rx(SharedShape) *ball = rx(BallSharedShape)(1);
    CHECK_FAILS(rx(Collider_SetShape)(mesh, ball), INVALID, "mesh");
    CHECK_FAILS(rx(Collider_SetTranslation)(mesh, ZERO), INVALID, "mesh");
    CHECK_FAILS(rx(Collider_SetPositionWrtParent)(mesh, at(1, 0, 0)), INVALID, "mesh");
    CHECK_FAILS(rx(Collider_SetMass)(mesh, 1), INVALID, "mesh");
    CHECK_FAILS(rx(Collider_SetDensity)(mesh, 1), INVALID, "mesh");
    CHECK(rx(Collider_SetFriction)(mesh, 1) == RX(OK));
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

static void queries_see_the_deformed_mesh_without_its_skin(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Rx(SharedShape) *ball = rx(BallSharedShape)(0.25), *before = rx(Collider_CloneShape)(mesh_of(body));
    CHECK_NEAR(cast_down(world, 0.1, 5).time_of_impact, 4.5, 1e-5);
    soft(SetClusterPinned)(body, 0, 1);
    for (size_t i = 0; i < BLOCK_LEN; i++) {
        Vector place = soft(ParticlePosition)(body, i);
        place.y *= 4;
        soft(SetParticleKinematicTarget)(body, i, place);
    }
    run(world, 1);
    Rx(RayHit) hit = cast_down(world, 0.1, 5);
    CHECK(SAME_HANDLE(hit.collider, mesh_of(body)));
    CHECK_NEAR(hit.time_of_impact, 3, 1e-5);
    CHECK_VECTOR_NEAR(hit.normal, vec(0, 1, 0), 1e-5);
    /* A solid ray from inside hits the boundary. */
    CHECK_NEAR(cast_down(world, 0.1, 1).time_of_impact, 3, 1e-5);
    CHECK(count_at(world, 0.1, 1.9) == 1 && count_at(world, 0.1, 2.02) == 0);
    CHECK(rx(ProjectPoint)(world, NULL, vec(0.1, 1, 0), 10, 1).is_inside);
    Rx(OptionalShapeCastHit) swept =
        rx(TryCastShape)(world, NULL, at(0.1, 5, 0), vec(0, -1, 0), ball, rx(DefaultShapeCastOptions)());
    CHECK(swept.found);
    CHECK_NEAR(swept.hit.time_of_impact, 2.75, 1e-3);

    /* A shape that was cloned earlier stays as it was. */
    ColliderDesc statue = rx(DefaultColliderDesc)();
    statue.shape.kind = RX(SHAPE_DESC_SHARED);
    statue.shape.sharedShape = before;
    add_parentless(world, 10, 0, statue);
    CHECK_NEAR(cast_down(world, 10.1, 5).time_of_impact, 4.5, 1e-5);
    rx(FreeSharedShape)(before);
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

static void only_a_closed_oriented_mesh_has_an_inside(void) {
    for (int variant = 0; variant < 4; variant++) {
        World *world = rx(NewWorld)();
        SoftDesc desc = corners();
        uint32_t faces[DIM + 1][DIM];
        memcpy(faces, FACES, sizeof faces);
        for (size_t i = 0; variant == 1 && i <= DIM; i++) {
            faces[i][0] = FACES[i].b;
            faces[i][1] = FACES[i].a;
        }
        desc.surface.data = (const void *)faces;
        desc.surface.count = variant == 2 ? DIM : DIM + 1;
        desc.oriented = (Rx(OptionalBool)){variant == 3, 0};
        add_soft(world, desc);
        CHECK(count_at(world, 0, 0) == (variant < 2) && count_at(world, 0.2, 0.6) == 0);
        rx(FreeWorld)(world);
    }
}

static void a_mesh_may_collapse_and_recover(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Vector places[BLOCK_LEN];
    soft(ParticlePositions)(body, places, BLOCK_LEN);
    for (size_t i = 0; i < BLOCK_LEN; i++)
        soft(SetParticlePosition)(body, i, vec(1, 1, 0));
    rx(DetectCollisions)(world, NULL, NULL);
    CHECK(count_at(world, 0, 0) == 0);
    CHECK_VECTOR_NEAR(rx(ProjectPoint)(world, NULL, ZERO, 10, 1).point, vec(1, 1, 0), 1e-5);
    for (size_t i = 0; i < BLOCK_LEN; i++)
        soft(SetParticlePosition)(body, i, places[i]);
    rx(DetectCollisions)(world, NULL, NULL);
    CHECK_NEAR(cast_down(world, 0.1, 5).time_of_impact, 4.5, 1e-5);
    rx(FreeWorld)(world);
}

static void selectors_and_observers_follow_the_mesh(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Rx(Region) region = rx(BallRegion)(vec(0, 2, 0), 0.75);
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.regions = (Rx(RegionView)){&region, 1};
    Rx(ObserverHandle) observer = rx(InsertObserver)(world, &desc);
    CHECK(!rx(SelectAny)(world, &desc.selector) && rx(Observer_Colliders)(observer, NULL, 0) == 0);
    /* It swells about its centre, so its proxy stays where it is. */
    soft(SetClusterPinned)(body, 0, 1);
    for (size_t i = 0; i < BLOCK_LEN; i++)
        soft(SetParticleKinematicTarget)(body, i, rx(VectorScale)(soft(ParticlePosition)(body, i), 3));
    run(world, 1);
    Collider found;
    Body owner;
    CHECK(rx(SelectRigidBodies)(world, &desc.selector, &owner, 1) == 1 &&
          SAME_HANDLE(owner, soft(RootBody)(body)));
    CHECK(rx(Observer_Colliders)(observer, &found, 1) == 1 && SAME_HANDLE(found, mesh_of(body)));
    soft(SetEnabled)(body, 0);
    CHECK(rx(Observer_Colliders)(observer, NULL, 0) == 0);
    soft(SetEnabled)(body, 1);
    CHECK(rx(Observer_Colliders)(observer, NULL, 0) == 1);
    rx(RemoveSoftBody)(body);
    CHECK(rx(Observer_Colliders)(observer, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void the_character_stands_on_a_mesh_and_pushes_it(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Rx(KinematicCharacterController) *controller = rx(NewKinematicCharacterController)();
    Rx(SharedShape) *ball = rx(BallSharedShape)(0.25);
    Rx(CharacterMovement) move = rx(KinematicCharacterController_MoveShape)(
        world, NULL, controller, (Real)DT, ball, at(0.1, 1, 0), vec(0, -1, 0));
    CHECK(move.grounded);
    CHECK_NEAR(move.translation.y, -0.25, 0.07);

    rx(KinematicCharacterController_MoveShape)(world, NULL, controller, (Real)DT, ball, at(-0.85, 0, 0),
                                               vec(0.2, 0, 0));
    rx(KinematicCharacterController_SolveCharacterCollisionImpulses)(controller, ball, (Real)DT, 70, NULL);
    Vector pushed = velocity_of(soft(RootBody)(body));
    CHECK(pushed.x > 1 && pushed.x < 0.2 / DT);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(body, BLOCK_LEN / 2), pushed, 1e-4);
    rx(FreeSharedShape)(ball);
    rx(FreeKinematicCharacterController)(controller);
    rx(FreeWorld)(world);
}

#if DIM == 3
static void a_vehicle_rides_on_a_cloth(void) {
    World *world = r3NewWorld();
    Soft cloth = add_soft(world, r3ClothSoftBodyDesc(vec(-4, 0, -4), vec(2, 0, 0), vec(0, 0, 2), 5, 5));
    soft(SetClusterPinned)(cloth, 0, 1);
    Body chassis = add_dynamic(world, 0, 1.6, r3CuboidColliderDesc(vec(1, 0.125, 1)));
    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(chassis);
    R3WheelTuning tuning = r3DefaultWheelTuning();
    tuning.suspension_stiffness = 20;
    tuning.suspension_compression = tuning.suspension_damping = 3;
    for (int i = 0; i < 4; i++) {
        Vector top = vec(i < 2 ? 1 : -1, 0, i % 2 ? 1 : -1);
        r3DynamicRayCastVehicleController_AddWheel(car, top, vec(0, -1, 0), vec(0, 0, 1), 1, 0.5, &tuning);
    }
    for (int step = 0; step < 180; step++) {
        r3DynamicRayCastVehicleController_UpdateVehicle(car, (Real)DT, NULL);
        run(world, 1);
    }
    CHECK_NEAR(place_of(chassis).y, 1.5 - GRAVITY / 80, 0.02);

    /* Once it is free, the cloth takes the wheels' load. */
    soft(SetClusterPinned)(cloth, 0, 0);
    r3RigidBody_WakeUp(chassis, 1);
    r3DetectCollisions(world, NULL, NULL);
    r3DynamicRayCastVehicleController_UpdateVehicle(car, (Real)DT, NULL);
    CHECK_NEAR(soft(ParticleVelocity)(cloth, 12).y, -GRAVITY * DT / 25, 1e-3);
    r3FreeDynamicRayCastVehicleController(car);
    r3FreeWorld(world);
}
#endif

int main(void) {
    RUN(the_boundary_gets_a_copy_of_the_collider);
    RUN(a_rope_collides_as_segments);
    RUN(without_collisions_or_elements_there_is_no_collider);
    RUN(a_mesh_that_the_body_lacks_is_an_invalid_handle);
    RUN(the_skin_comes_first_and_may_replace_the_boundary);
    RUN(a_skin_follows_its_nearest_cells_inside_and_out);
    RUN(a_skinned_collider_is_placed_in_the_proxys_present_frame);
    RUN(direct_colliders_follow_particles);
    RUN(a_failed_binding_changes_nothing);
    RUN(a_mesh_refuses_a_shape_a_pose_or_a_mass);
    RUN(queries_see_the_deformed_mesh_without_its_skin);
    RUN(only_a_closed_oriented_mesh_has_an_inside);
    RUN(a_mesh_may_collapse_and_recover);
    RUN(selectors_and_observers_follow_the_mesh);
    RUN(the_character_stands_on_a_mesh_and_pushes_it);
#if DIM == 3
    RUN(a_vehicle_rides_on_a_cloth);
#endif
    return 0;
}
