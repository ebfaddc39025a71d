/* Colliders: their poses, mass, materials, and the rules that decide which of them meet. */
#include "stage.h"

static void a_description_becomes_the_collider(void) {
    World *world = rx(NewWorld)();
    ColliderDesc desc = unit_cube();
    desc.friction = 0.25;
    desc.restitution = 0.75;
    desc.frictionCombineRule = RX(COMBINE_MIN);
    desc.restitutionCombineRule = RX(COMBINE_MAX);
    desc.isSensor = 1;
    desc.enabled = 0;
    desc.collisionGroups = groups(1, 2, RX(GROUPS_OR));
    desc.solverGroups = groups(3, 4, RX(GROUPS_AND));
    desc.activeCollisionTypes = RX(COLLISION_TYPES_KINEMATIC_FIXED);
    desc.activeHooks = RX(FILTER_INTERSECTION_PAIR);
    desc.activeEvents = RX(CONTACT_FORCE_EVENTS);
    desc.contactForceEventThreshold = 5;
    desc.contactSkin = 0.125;
    desc.userData = (Rx(UserData)){6, 7};
    Collider collider = add_parentless(world, 1, 2, desc), listed;

    CHECK(rx(Collider_ValidateHandle)(collider) == RX(OK));
    CHECK(rx(ColliderHandles)(world, &listed, 1) == 1 && SAME_HANDLE(listed, collider));
    CHECK_SAME_BITS(Pose, rx(Collider_PositionWrtParent)(collider), at(1, 2, 0));
    CHECK(rx(Collider_Friction)(collider) == 0.25 && rx(Collider_Restitution)(collider) == 0.75);
    CHECK(rx(Collider_FrictionCombineRule)(collider) == RX(COMBINE_MIN));
    CHECK(rx(Collider_RestitutionCombineRule)(collider) == RX(COMBINE_MAX));
    CHECK(rx(Collider_IsSensor)(collider) && !rx(Collider_IsEnabled)(collider));
    CHECK_SAME_BITS(Rx(InteractionGroups), rx(Collider_CollisionGroups)(collider), desc.collisionGroups);
    CHECK_SAME_BITS(Rx(InteractionGroups), rx(Collider_SolverGroups)(collider), desc.solverGroups);
    CHECK(rx(Collider_ActiveCollisionTypes)(collider) == desc.activeCollisionTypes);
    CHECK(rx(Collider_ActiveHooks)(collider) == desc.activeHooks);
    CHECK(rx(Collider_ActiveEvents)(collider) == desc.activeEvents);
    CHECK(rx(Collider_ContactForceEventThreshold)(collider) == 5);
    CHECK(rx(Collider_ContactSkin)(collider) == 0.125 && !rx(Collider_IsVoxels)(collider));
    CHECK_SAME_BITS(Rx(UserData), rx(Collider_UserData)(collider), desc.userData);
    Rx(UserData) tag = {UINT64_MAX, 9};
    rx(Collider_SetUserData)(collider, tag);
    CHECK_SAME_BITS(Rx(UserData), rx(Collider_UserData)(collider), tag);
    rx(FreeWorld)(world);
}

static void a_collider_follows_its_parent(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    Collider collider = collider_of(body);
    CHECK(SAME_HANDLE(rx(Collider_Parent)(collider), body));
    rx(Collider_SetPositionWrtParent)(collider, at(2, 0, 0));
    CHECK_VECTOR_NEAR(rx(RigidBody_LocalCenterOfMass)(body), vec(2, 0, 0), 1e-6);
    rx(RigidBody_SetPosition)(body, rx(Pose)(vec(5, 0, 0), rotation_z(RX(PI) / 2)), 1);
    rx(RigidBodyPropagateModifiedBodyPositionsToColliders)(world);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider), vec(5, 2, 0), 1e-5);
    CHECK_NEAR(angle_z(rx(Collider_Rotation)(collider)), RX(PI) / 2, 1e-6);

    rx(Collider_SetTranslation)(collider, vec(9, 9, 0));
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider), vec(9, 9, 0), 0);
    run(world, 1);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider), vec(5, 2, 0), 1e-5);
    CHECK_SAME_BITS(Pose, rx(Collider_PositionWrtParent)(collider), at(2, 0, 0));
    rx(FreeWorld)(world);
}

static void a_parentless_collider_stays_where_it_is_put(void) {
    World *world = rx(NewWorld)();
    Collider collider = add_parentless(world, 0, 0, unit_cube());
    rx(Collider_SetPosition)(collider, at(3, 4, 0));
    rx(Collider_SetRotation)(collider, rotation_z(RX(PI) / 4));
    run(world, 5);
    Rx(Aabb) bounds = rx(Collider_ComputeAabb)(collider);
    CHECK_VECTOR_NEAR(bounds.mins, vec(3 - sqrt(0.5), 4 - sqrt(0.5), -0.5), 1e-5);
    CHECK_VECTOR_NEAR(bounds.maxs, vec(3 + sqrt(0.5), 4 + sqrt(0.5), 0.5), 1e-5);
    rx(FreeWorld)(world);
}

static void check_mass(Collider collider, double mass, double inertia) {
    CHECK_NEAR(rx(Collider_Volume)(collider), 2, 1e-5);
    CHECK_NEAR(rx(Collider_Mass)(collider), mass, 1e-5);
    CHECK_NEAR(rx(Collider_Density)(collider), mass / 2, 1e-5);
    CHECK_NEAR(z_part(rx(Collider_MassProperties)(collider).principal_inertia), inertia, 1e-5);
    CHECK_NEAR(rx(RigidBody_Mass)(rx(Collider_Parent)(collider)), mass, 1e-5);
}

static void mass_comes_from_density_total_or_properties(void) {
    World *world = rx(NewWorld)();
    ColliderDesc desc = rx(CuboidColliderDesc)(vec(1, 0.5, 0.5));
    Collider edited = collider_of(add_dynamic(world, 0, 0, desc));
    desc.density = 3;
    desc.mass = 12;
    desc.massProperties = rx(MassProperties)(vec(0.5, 0, 0), 4, about_z(7));
    const double mass[] = {6, 12, 4}, inertia[] = {6 * 5 / 12.0, 5, 7};
    for (uint32_t mode = RX(MASS_DENSITY); mode <= RX(MASS_PROPERTIES); mode++) {
        desc.massMode = mode;
        check_mass(collider_of(add_dynamic(world, 0, 0, desc)), mass[mode], inertia[mode]);
        if (mode == RX(MASS_DENSITY))
            rx(Collider_SetDensity)(edited, desc.density);
        else if (mode == RX(MASS_TOTAL))
            rx(Collider_SetMass)(edited, desc.mass);
        else
            rx(Collider_SetMassProperties)(edited, desc.massProperties);
        check_mass(edited, mass[mode], inertia[mode]);
    }
    CHECK_VECTOR_NEAR(rx(RigidBody_CenterOfMass)(rx(Collider_Parent)(edited)), vec(0.5, 0, 0), 1e-6);
    rx(FreeWorld)(world);
}

static void meshes_weigh_their_volume_and_surfaces_nothing(void) {
    World *world = rx(NewWorld)();
    const Vector corners[] = {ZERO, vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)};
    const Rx(Triangle) faces[] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    const Rx(Edge) edges[] = {{0, 1}, {1, 2}, {2, 0}};
    const Real heights[] = {0, 1, 2, 3};
    Rx(VectorView) vertices = {corners, DIM + 1};
    ColliderDesc desc = rx(DefaultColliderDesc)();
    rx(ShapeDesc_SetTrimesh)(&desc.shape, vertices, (Rx(TriangleView)){faces, DIM == 2 ? 1 : 4}, 0);
    CHECK_NEAR(rx(RigidBody_Mass)(add_dynamic(world, 0, 0, desc)), DIM == 2 ? 0.5 : 1 / 6.0, 1e-6);

    ColliderDesc flat[] = {rx(DefaultColliderDesc)(), rx(DefaultColliderDesc)(),
                           rx(SegmentColliderDesc)(ZERO, vec(1, 0, 0)),
                           rx(HalfspaceColliderDesc)(vec(0, 1, 0))};
    rx(ShapeDesc_SetPolyline)(&flat[0].shape, vertices, (Rx(EdgeView)){edges, 3}, 0);
    flat[1].shape.kind = RX(SHAPE_DESC_HEIGHTFIELD);
    flat[1].shape.rows = 2;
    flat[1].shape.columns = DIM - 1;
    flat[1].shape.heights = (Rx(RealView)){heights, 2 * (DIM - 1)};
    for (size_t i = 0; i < COUNT(flat); i++)
        CHECK(rx(RigidBody_Mass)(add_dynamic(world, 0, 0, flat[i])) == 0);
    rx(FreeWorld)(world);
}

static double combined(uint32_t rule, double a, double b) {
    const double results[] = {(a + b) / 2, fmin(a, b), a * b, fmax(a, b), fmin(a + b, 1), sqrt(a * b)};
    return results[rule];
}

static void friction_combines_by_the_higher_rule(void) {
    for (uint32_t first = 0; first <= RX(COMBINE_GEOMETRIC_MEAN); first++) {
        for (uint32_t second = 0; second <= RX(COMBINE_GEOMETRIC_MEAN); second++) {
            Resting scene = cube_on_floor();
            rx(RigidBody_SetRotationsLocked)(scene.body, 1, 1);
            rx(Collider_SetFriction)(scene.floor, (Real)0.3);
            rx(Collider_SetFriction)(scene.cube, (Real)0.8);
            rx(Collider_SetFrictionCombineRule)(scene.floor, first);
            rx(Collider_SetFrictionCombineRule)(scene.cube, second);
            run(scene.world, 10);
            rx(RigidBody_SetLinvel)(scene.body, vec(10, 0, 0), 1);
            run(scene.world, 30);
            double friction = (10 - velocity_of(scene.body).x) / (GRAVITY * 30 * DT);
            CHECK_NEAR(friction, combined(first > second ? first : second, 0.3, 0.8), 0.005);
            rx(FreeWorld)(scene.world);
        }
    }
}

static void restitution_combines_by_the_higher_rule(void) {
    for (uint32_t first = 0; first <= RX(COMBINE_GEOMETRIC_MEAN); first++) {
        for (uint32_t second = 0; second <= RX(COMBINE_GEOMETRIC_MEAN); second++) {
            World *world = weightless_world();
            Collider floor = add_floor(world);
            Body ball = add_dynamic(world, 0, 0.7, rx(BallColliderDesc)(0.5));
            rx(Collider_SetRestitution)(floor, (Real)0.3);
            rx(Collider_SetRestitution)(collider_of(ball), (Real)0.8);
            rx(Collider_SetRestitutionCombineRule)(floor, first);
            rx(Collider_SetRestitutionCombineRule)(collider_of(ball), second);
            rx(RigidBody_SetLinvel)(ball, vec(0, -4, 0), 1);
            run(world, 20);
            CHECK_NEAR(velocity_of(ball).y / 4, combined(first > second ? first : second, 0.3, 0.8), 0.01);
            rx(FreeWorld)(world);
        }
    }
}

static void skins_hold_colliders_apart(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetContactSkin)(scene.floor, (Real)0.1);
    rx(Collider_SetContactSkin)(scene.cube, (Real)0.05);
    run_until_asleep(scene.body, NULL, NULL);
    CHECK_NEAR(place_of(scene.body).y, 0.65, 2 * SLOP);
    rx(FreeWorld)(scene.world);
}

static void groups_need_both_matches_unless_both_sides_choose_or(void) {
    for (uint32_t bits = 0; bits < 16; bits++) {
        uint32_t floor_accepts = bits & 1, cube_accepts = bits >> 1 & 1;
        uint32_t floor_mode = bits >> 2 & 1, cube_mode = bits >> 3;
        int meet = floor_mode && cube_mode ? floor_accepts || cube_accepts : floor_accepts && cube_accepts;
        for (int solver = 0; solver <= 1; solver++) {
            Resting scene = cube_on_floor();
            Rx(Status)(RAPIER_CALL * set)(Collider, Rx(InteractionGroups)) =
                solver ? rx(Collider_SetSolverGroups) : rx(Collider_SetCollisionGroups);
            set(scene.floor, groups(1, floor_accepts ? 2 : 4, floor_mode));
            set(scene.cube, groups(2, cube_accepts ? 1 : 4, cube_mode));
            run(scene.world, 12);
            CHECK(in_contact(scene.floor, scene.cube) == (meet || solver));
            CHECK_NEAR(velocity_of(scene.body).y, meet ? 0 : -GRAVITY / 5, 0.01);
            rx(FreeWorld)(scene.world);
        }
    }
}

static void either_collider_can_enable_a_pair_of_body_types(void) {
    enum {
        DD = RX(COLLISION_TYPES_DYNAMIC_DYNAMIC),
        DF = RX(COLLISION_TYPES_DYNAMIC_FIXED),
        DK = RX(COLLISION_TYPES_DYNAMIC_KINEMATIC),
        FF = RX(COLLISION_TYPES_FIXED_FIXED),
        KF = RX(COLLISION_TYPES_KINEMATIC_FIXED),
        KK = RX(COLLISION_TYPES_KINEMATIC_KINEMATIC)
    };
    const uint16_t needed[4][4] = {{DD, DF, DK, DK}, {DF, FF, KF, KF}, {DK, KF, KK, KK}, {DK, KF, KK, KK}};
    for (uint32_t bits = 0; bits < 32; bits++) {
        uint32_t types[] = {bits & 3, bits >> 2 & 3}, chooser = bits >> 4;
        uint16_t flag = needed[types[0]][types[1]];
        World *world = rx(NewWorld)();
        Collider colliders[2];
        for (int i = 0; i < 2; i++) {
            BodyDesc desc = rx(DynamicRigidBodyDesc)();
            desc.bodyType = types[i];
            colliders[i] = collider_of(add_body(world, desc, vec(0.9 * i, 0, 0), unit_cube()));
        }
        rx(DetectCollisions)(world, NULL, NULL);
        CHECK(in_contact(colliders[0], colliders[1]) == (types[0] == RX(DYNAMIC) || types[1] == RX(DYNAMIC)));
        for (int i = 0; i < 2; i++)
            rx(Collider_SetActiveCollisionTypes)(colliders[i], (DD | DF | DK | FF | KF | KK) & ~flag);
        rx(DetectCollisions)(world, NULL, NULL);
        CHECK(!in_contact(colliders[0], colliders[1]));
        rx(Collider_SetActiveCollisionTypes)(colliders[chooser], flag);
        rx(DetectCollisions)(world, NULL, NULL);
        CHECK(in_contact(colliders[0], colliders[1]));
        rx(FreeWorld)(world);
    }
}

static void digging_out_a_voxel_drops_what_rests_on_it(void) {
    World *world = rx(NewWorld)();
    const Vector cells[] = {vec(0.5, 0.5, 0.5), vec(0.5, -0.5, 0.5)};
    Rx(SharedShape) *shape = rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){cells, 2});
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    Collider column = add_parentless(world, 0, 0, desc);
    rx(FreeSharedShape)(shape);
    Body ball = add_body(world, rx(DynamicRigidBodyDesc)(), vec(0.5, 1.25, 0.5), rx(BallColliderDesc)(0.25));
    run_until_asleep(ball, NULL, NULL);
    CHECK_NEAR(place_of(ball).y, 1.25, SLOP);

    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_rigid_body = ball;
    Rx(RayHit) hit = rx(CastRay)(world, &options, place_of(ball), vec(0, -1, 0), 10, 1);
    Rx(VoxelQuery) top = rx(Collider_VoxelAtFlatId)(column, hit.feature_id);
    CHECK(rx(Collider_IsVoxels)(column) && top.found && top.key.x == 0 && top.key.y == 0);
    CHECK_VECTOR_NEAR(top.center, cells[0], 1e-6);
    CHECK_VECTOR_NEAR(top.size, vec(1, 1, 1), 0);
    CHECK(!rx(Collider_VoxelAtFlatId)(column, UINT32_MAX).found);
    rx(Collider_SetVoxel)(column, top.key, 0);
    run(world, 90);
    CHECK_NEAR(place_of(ball).y, 0.25, 2 * SLOP);
    rx(FreeWorld)(world);
}

static void a_new_shape_changes_mass_and_contacts(void) {
    Resting scene = cube_on_floor();
    run_until_asleep(scene.body, NULL, NULL);
    Rx(SharedShape) *slab = rx(CuboidSharedShape)(vec(0.5, 0.25, 0.5));
    rx(Collider_SetShape)(scene.cube, slab);
    rx(FreeSharedShape)(slab);
    CHECK_NEAR(rx(RigidBody_Mass)(scene.body), 0.5, 1e-6);
    run(scene.world, 60);
    CHECK_NEAR(place_of(scene.body).y, 0.25, SLOP);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(a_description_becomes_the_collider);
    RUN(a_collider_follows_its_parent);
    RUN(a_parentless_collider_stays_where_it_is_put);
    RUN(mass_comes_from_density_total_or_properties);
    RUN(meshes_weigh_their_volume_and_surfaces_nothing);
    RUN(friction_combines_by_the_higher_rule);
    RUN(restitution_combines_by_the_higher_rule);
    RUN(skins_hold_colliders_apart);
    RUN(groups_need_both_matches_unless_both_sides_choose_or);
    RUN(either_collider_can_enable_a_pair_of_body_types);
    RUN(digging_out_a_voxel_drops_what_rests_on_it);
    RUN(a_new_shape_changes_mass_and_contacts);
    return 0;
}
