/* Clusters of particles, and the proxies that stand for them among rigid bodies. */
#include "soft_objects.h"

static void clusters_are_sorted_sets_whose_indices_are_not_reused(void) {
    World *world = rx(NewWorld)();
    Soft dust = add_dust(world);
    uint32_t chosen[] = {3, 1, 3, 1, 4}, listed[4];
    CHECK(soft(ClusterParticles)(dust, 0, listed, 4) == 4);
    CHECK(SAME_HANDLE(soft(RootBody)(dust), soft(ClusterProxy)(dust, 0)));
    CHECK(soft(AddCluster)(dust, chosen, 4) == 1 && add_cluster(dust, 0, 2) == 2);
    CHECK(soft(ClusterParticles)(dust, 1, listed, 4) == 2 && listed[0] == 1 && listed[1] == 3);
    rx(RemoveRigidBody)(soft(ClusterProxy)(dust, 2), 1);
    CHECK(add_cluster(dust, 0, 2) == 3);
    CHECK(soft(Clusters)(dust, listed, 4) == 3 && listed[0] == 0 && listed[1] == 1 && listed[2] == 3);
    CHECK_FAILS(soft(AddCluster)(dust, chosen, 5), INVALID, "particles");
    CHECK_FAILS(soft(AddCluster)(dust, chosen, 0), INVALID, "count");
    CHECK_FAILS(soft(ClusterProxy)(dust, 2), INVALID, "cluster");
    CHECK_FAILS(soft(SetClusterPinned)(dust, 4, 1), INVALID, "cluster");
    rx(FreeWorld)(world);
}

static Rx(Bool) RAPIER_CALL is_soft(void *expected, const Read *read, Collider collider) {
    Body parent = rx(ReadCollider_Parent)(read, collider);
    CHECK(SAME_HANDLE(rx(ReadCollider_SoftBody)(read, collider), *(Soft *)expected));
    CHECK(SAME_HANDLE(rx(ReadRigidBody_SoftBody)(read, parent), *(Soft *)expected));
    return rx(ReadRigidBody_IsSoftFrame)(read, parent);
}

static void proxies_are_bodies_that_filter_as_dynamic(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = block(0, 0);
    desc.userData.low = 7;
    Soft body = add_soft(world, desc);
    Body proxy = soft(ClusterProxy)(body, add_cluster(body, 0, 2)), cube = add_cube(world, 5, 0);
    CHECK(rx(RigidBodyHandles)(world, NULL, 0) == 3 && rx(RigidBody_UserData)(proxy).low == 7);
    CHECK(rx(RigidBody_BodyType)(proxy) == RX(SOFT_FRAME) && rx(RigidBody_IsSoftFrame)(proxy));
    CHECK(SAME_HANDLE(rx(RigidBody_SoftBody)(proxy), body));
    CHECK(!rx(RigidBody_IsSoftFrame)(cube) && !rx(RigidBody_SoftBody)(cube).world);
    CHECK_FAILS(rx(RigidBody_SetBodyType)(cube, RX(SOFT_FRAME), 1), INVALID, "value");
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = is_soft;
    options.userData = &body;
    options.filter.flags = RX(QUERY_ONLY_DYNAMIC);
    CHECK(rx(IntersectPoint)(world, &options, ZERO, NULL, 0) == 1);
    options.filter.flags = RX(QUERY_EXCLUDE_DYNAMIC);
    CHECK(rx(IntersectPoint)(world, &options, ZERO, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void a_proxy_has_the_mass_and_motion_of_its_free_particles(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    Body root = soft(RootBody)(dust);
    CHECK_NEAR(rx(RigidBody_Mass)(root), 8, 1e-5);
    CHECK_VECTOR_NEAR(place_of(root), vec(1.5, 0, 0), 1e-6);
    soft(SetParticlePinned)(dust, 3, 1);
    for (size_t i = 0; i < 3; i++)
        soft(SetParticleVelocity)(dust, i, vec(0, 3 * (double)i, 0));
    rx(DetectCollisions)(world, NULL, NULL);
    CHECK_NEAR(rx(RigidBody_Mass)(root), 6, 1e-5);
    CHECK_VECTOR_NEAR(place_of(root), vec(1, 0, 0), 1e-6);
    CHECK_VECTOR_NEAR(velocity_of(root), vec(0, 3, 0), 1e-5);
    CHECK_NEAR(spin_of(root), 3, 1e-5);
    /* The motion is rigid, so the proxy's energy is the particles'. */
    CHECK_NEAR(rx(RigidBody_KineticEnergy)(root), 9 + 36, 1e-3);

    Body held = soft(ClusterProxy)(dust, add_cluster(dust, 3, 1));
    CHECK(rx(RigidBody_Mass)(held) == 0);
    CHECK_VECTOR_NEAR(place_of(held), vec(3, 0, 0), 1e-6);
    run(world, 20);
    CHECK_VECTOR_NEAR(place_of(root), vec(1, 1, 0), 1e-4);
    CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(root)), atan(1.0), 1e-4);
    rx(FreeWorld)(world);
}

static void a_proxy_turns_with_the_best_fit(void) {
    World *world = weightless_world();
    Soft bodies[] = {add_soft(world, block(0, 9)), add_dust(world)};
    for (size_t i = 0; i < COUNT(bodies); i++) {
        Body root = soft(RootBody)(bodies[i]),
             point = soft(ClusterProxy)(bodies[i], add_cluster(bodies[i], 1, 1));
        CHECK_SAME_BITS(Rx(Rotation), rx(RigidBody_Rotation)(root), at(0, 0, 0).rotation);
        Pose pose = turned(0, 0, 0.9);
        for (int turns = 1; turns <= 7; turns++) {
            transform_all(bodies[i], pose);
            /* A line, which could also twist about itself, takes the least turn. */
            Vector slant = rx(RotationTransformVector)(rx(RigidBody_Rotation)(root), vec(1, 2, 3));
            CHECK_VECTOR_NEAR(slant, transformed(turned(0, 0, 0.9 * turns), vec(1, 2, 3)), 1e-4);
        }
        CHECK(angle_z(rx(RigidBody_Rotation)(point)) == 0);
    }
#if DIM == 3
    Soft cloth = add_soft(world, r3ClothSoftBodyDesc(vec(40, 0, 0), vec(1, 0, 0), vec(0, 0, 1), 3, 4));
    Pose pose = at(0, 0, 0);
    pose.rotation = r3RotationFromAxisAngle(vec(0.6, 0, 0.8), (Real)3.14159265358979);
    transform_all(cloth, pose);
    Vector slant = r3RotationTransformVector(r3RigidBody_Rotation(soft(RootBody)(cloth)), vec(1, 2, 3));
    CHECK_VECTOR_NEAR(slant, transformed(pose, vec(1, 2, 3)), 1e-4);
#endif
    rx(FreeWorld)(world);
}

static void rigid_body_mutators_refuse_a_proxy(void) {
    World *world = rx(NewWorld)();
    Body root = soft(RootBody)(add_dust(world)), cube = add_cube(world, 0, 5);
    Rx(JointDesc) joint = rx(FixedJointDesc)();
    CHECK_FAILS(rx(RigidBody_SetTranslation)(root, ZERO, 1), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_SetLinvel)(root, ZERO, 1), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_AddForce)(root, ZERO, 1), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_ApplyImpulse)(root, ZERO, 1), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_SetBodyType)(root, RX(FIXED), 1), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_SetEnabled)(root, 0), INVALID, "proxy");
    CHECK_FAILS(rx(RigidBody_Sleep)(root), INVALID, "proxy");
    CHECK_FAILS(rx(InsertMultibodyJoint)(cube, root, &joint), INVALID, "body2");
    CHECK_FAILS(rx(InsertMultibodyJoint)(root, cube, &joint), INVALID, "body1");
    rx(FreeWorld)(world);
}

static void a_collider_on_a_proxy_follows_it_and_adds_no_mass(void) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    Body root = soft(RootBody)(body);
    ColliderDesc desc = unit_cube();
    desc.position = at(0.5, 0, 0);
    Collider cube = rx(InsertCollider)(root, &desc);
    CHECK(!rx(Collider_SoftBody)(cube).world);
    CHECK_NEAR(rx(RigidBody_Mass)(root), BLOCK_LEN, 1e-4);
    CHECK_VECTOR_NEAR(rx(RigidBody_CenterOfMass)(root), ZERO, 1e-6);
    transform_all(body, turned(3, 0, 1));
    /* It overlaps its own soft body, which it must leave alone. */
    run(world, 20);
    CHECK_VECTOR_NEAR(rx(Collider_Translation)(cube), vec(3 + cos(1.0) / 2, sin(1.0) / 2, 0), 1e-3);
    CHECK_NEAR(soft(Volume)(body), 1, 1e-3);
    rx(FreeWorld)(world);
}

static void a_collider_on_a_proxy_carries_the_particles(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Soft body = add_soft(world, block(0, 1.2));
    ColliderDesc shell = rx(CuboidColliderDesc)(vec(1, 1, 1));
    rx(InsertCollider)(soft(RootBody)(body), &shell);
    run(world, 90);
    CHECK_VECTOR_NEAR(soft(CenterOfMass)(body), vec(0, 1, 0), 0.02);
    rx(FreeWorld)(world);
}

static void a_joint_shares_momentum_with_the_particles(void) {
    for (int partner = 0; partner < 2; partner++) {
        World *world = weightless_world();
        Soft body = add_soft(world, block(0, 0));
        Body other = partner ? soft(RootBody)(add_soft(world, block(3, 0))) : add_cube(world, 3, 0);
        Rx(JointDesc) joint = rx(FixedJointDesc)();
        joint.localFrame1 = at(3, 0, 0);
        rx(InsertImpulseJoint)(soft(RootBody)(body), other, &joint);
        soft(ApplyImpulse)(body, vec(2, 0, 0), 1);
        run(world, 30);
        double speed = 2 * BLOCK_LEN / (BLOCK_LEN + rx(RigidBody_Mass)(other));
        CHECK_VECTOR_NEAR(velocity_of(other), vec(speed, 0, 0), 0.02);
        CHECK_VECTOR_NEAR(soft(ParticleVelocity)(body, 0), vec(speed, 0, 0), 0.02);
        rx(FreeWorld)(world);
    }
}

static void a_joint_holds_a_proxy_to_a_multibody_link(void) {
    World *world = rx(NewWorld)();
    Body base = add_body(world, rx(FixedRigidBodyDesc)(), vec(0, 4, 0), unit_cube()),
         link = add_cube(world, 0, 2);
    Soft body = add_soft(world, block(0, 0));
    Rx(JointDesc) joint = rx(FixedJointDesc)();
    joint.localFrame1 = at(0, -2, 0);
    rx(InsertMultibodyJoint)(base, link, &joint);
    rx(InsertImpulseJoint)(link, soft(RootBody)(body), &joint);
    run(world, 60);
    CHECK_VECTOR_NEAR(soft(CenterOfMass)(body), ZERO, 0.01);
    rx(FreeWorld)(world);
}

static void a_motor_turns_the_particles(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
#if DIM == 2
    R2JointDesc joint = r2RevoluteJointDesc();
#else
    R3JointDesc joint = r3RevoluteJointDesc(vec(0, 0, 1));
#endif
    rx(JointDesc_SetMotorVelocity)(&joint, RX(AXIS_ANG_X), 2, 100);
    rx(InsertImpulseJointToWorld)(soft(RootBody)(body), &joint);
    run(world, 60);
    Vector place = soft(ParticlePosition)(body, 0);
    CHECK_VECTOR_NEAR(soft(CenterOfMass)(body), ZERO, 0.01);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(body, 0), vec(-2 * place.y, 2 * place.x, 0), 0.1);
    rx(FreeWorld)(world);
}

static void a_joint_on_one_particle_has_no_angular_axes(void) {
    for (int is_pinned = 0; is_pinned < 2; is_pinned++) {
        World *world = rx(NewWorld)();
        Soft dust = add_dust(world);
        Body cube = add_cube(world, 0, 0);
        Rx(JointDesc) joint = rx(FixedJointDesc)();
        rx(InsertImpulseJoint)(soft(ClusterProxy)(dust, add_cluster(dust, 0, 1)), cube, &joint);
        soft(SetParticlePinned)(dust, 0, (Rx(Bool))is_pinned);
        rx(RigidBody_SetAngvel)(cube, about_z(2), 1);
        run(world, 30);
        CHECK_VECTOR_NEAR(place_of(cube), soft(ParticlePosition)(dust, 0), 0.01);
        CHECK_NEAR(spin_of(cube), 2, 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_kinematic_target_centres_the_cluster_and_moves_only_pins(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    uint32_t cluster = add_cluster(dust, 0, 3);
    soft(SetClusterPinned)(dust, cluster, 1);
    soft(SetParticlePinned)(dust, 1, 0);
    soft(SetClusterKinematicTarget)(dust, cluster, turned(5, 5, asin(1.0)));
    run(world, 2);
    Vector expected[] = {vec(5, 4, 0), vec(1, 0, 0), vec(5, 6, 0), vec(3, 0, 0)};
    for (size_t i = 0; i < 4; i++)
        CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, i), expected[i], 1e-5);
    soft(SetClusterPinned)(dust, cluster, 0);
    soft(ApplyImpulse)(dust, vec(1, 0, 0), 1);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), vec(1, 0, 0), 1e-4);
    rx(FreeWorld)(world);
}

static void a_shape_matching_target_centres_the_whole_body(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    uint32_t cluster = add_cluster(dust, 0, 2);
    Pose target = at(1.5, 1, 0);
    soft(SetClusterShapeMatchingEnabled)(dust, cluster, 1);
    soft(SetClusterShapeMatchingTarget)(dust, cluster, &target);
    run(world, 40);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 0), vec(0, 1, 0), 0.01);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 2), vec(2, 0, 0), 1e-5);
    soft(SetClusterShapeMatchingTarget)(dust, cluster, NULL);
    soft(SetParticlePosition)(dust, 1, vec(2, 1, 0));
    run(world, 40);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 0), vec(0.5, 1, 0), 0.01);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 1), vec(1.5, 1, 0), 0.01);
    rx(FreeWorld)(world);
}

/* Three particles hang from the first by edges of length 1 and 5 Hz, and nothing resists bending. */
static Soft add_chain(World *world) {
    Soft rope = add_soft(world, rx(RopeSoftBodyDesc)(ZERO, vec(0, -2, 0), 3));
    Rx(SoftBodyMaterial) material = soft(Material)(rope);
    material.edgeSoftness.natural_frequency = 5;
    material.bendSoftness.natural_frequency = 0;
    soft(SetMaterial)(rope, &material);
    soft(SetParticlePinned)(rope, 0, 1);
    return rope;
}

static double stretch_of(Soft rope, size_t edge) {
    return soft(ParticlePosition)(rope, edge).y - soft(ParticlePosition)(rope, edge + 1).y - 1;
}

static void edge_softness_overwrites_the_edges_inside_and_outlives_the_cluster(void) {
    World *world = rx(NewWorld)();
    Soft rope = add_chain(world);
    uint32_t cluster = add_cluster(rope, 1, 2);
    Rx(SpringCoefficients) softer = {2.5, 1}, bad = {-1, 1};
    soft(SetClusterEdgeSoftness)(rope, cluster, &softer);
    CHECK_FAILS(soft(SetClusterEdgeSoftness)(rope, cluster, &bad), INVALID, "softness.natural_frequency");
    rx(RemoveRigidBody)(soft(ClusterProxy)(rope, cluster), 1);
    double sag = 2 * GRAVITY / pow(5 * 4 * asin(1.0), 2);
    run(world, 120);
    CHECK_NEAR(stretch_of(rope, 0), sag, 0.05 * sag);
    CHECK_NEAR(stretch_of(rope, 1), 4 * sag, 0.2 * sag);
    soft(SetClusterEdgeSoftness)(rope, 0, NULL);
    run(world, 120);
    CHECK_NEAR(stretch_of(rope, 1), sag, 0.05 * sag);
    rx(FreeWorld)(world);
}

/* How far a block that is held by one face is pulled out. The scale is set on the first `scaled` particles.
 */
static double extension(uint32_t scaled) {
    World *world = weightless_world();
    Soft body = add_soft(world, block(0, 0));
    uint32_t cluster = add_cluster(body, 0, scaled);
    soft(SetClusterStiffnessScale)(body, cluster, 0.25);
    CHECK_FAILS(soft(SetClusterStiffnessScale)(body, cluster, -1), INVALID, "value");
    rx(RemoveRigidBody)(soft(ClusterProxy)(body, cluster), 1);
    soft(SetClusterPinned)(body, add_cluster(body, 0, LAYER_LEN), 1);
    soft(AddForce)(body, vec(3, 0, 0), 1);
    for (int step = 0; step < 180; step++) {
        soft(WakeUp)(body);
        run(world, 1);
    }
    double result = soft(CenterOfMass)(body).x;
    rx(FreeWorld)(world);
    return result;
}

static void a_stiffness_scale_reaches_the_cells_inside(void) {
    /* One layer of particles holds no whole cell. */
    CHECK_NEAR(extension(BLOCK_LEN) / extension(LAYER_LEN), 4, 0.3);
}

static void tear_resistance_reaches_the_edges_inside(void) {
    for (uint32_t covered = 1; covered <= 3; covered += 2) {
        World *world = rx(NewWorld)();
        Soft rope = add_chain(world);
        Rx(SoftBodyMaterial) material = soft(Material)(rope);
        material.tearStrain = (Rx(OptionalReal)){1, (Real)0.005};
        material.minPiece = (Rx(OptionalU32)){1, 1};
        soft(SetMaterial)(rope, &material);
        uint32_t cluster = add_cluster(rope, 0, covered);
        soft(SetClusterTearResistance)(rope, cluster, 100);
        CHECK_FAILS(soft(SetClusterTearResistance)(rope, cluster, -1), INVALID, "value");
        run(world, 60);
        CHECK((soft(TopologyVersion)(rope) == 0) == (covered == 3));
        rx(FreeWorld)(world);
    }
}

static void removing_a_proxy_removes_its_cluster(void) {
    World *world = rx(NewWorld)();
    Soft dust = add_dust(world);
    Body root = soft(RootBody)(dust), heir = soft(ClusterProxy)(dust, add_cluster(dust, 2, 2));
    ColliderDesc cube = unit_cube();
    rx(InsertCollider)(root, &cube);
    rx(RemoveRigidBody)(root, 0);
    CHECK(SAME_HANDLE(soft(RootBody)(dust), heir) && rx(ColliderCount)(world) == 0);
    CHECK(soft(NumParticles)(dust) == 2 && soft(ParticlePosition)(dust, 0).x == 2);
    rx(RemoveRigidBody)(heir, 1);
    CHECK(!soft(Contains)(dust) && rx(RigidBodyCount)(world) == 0);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(clusters_are_sorted_sets_whose_indices_are_not_reused);
    RUN(proxies_are_bodies_that_filter_as_dynamic);
    RUN(a_proxy_has_the_mass_and_motion_of_its_free_particles);
    RUN(a_proxy_turns_with_the_best_fit);
    RUN(rigid_body_mutators_refuse_a_proxy);
    RUN(a_collider_on_a_proxy_follows_it_and_adds_no_mass);
    RUN(a_collider_on_a_proxy_carries_the_particles);
    RUN(a_joint_shares_momentum_with_the_particles);
    RUN(a_joint_holds_a_proxy_to_a_multibody_link);
    RUN(a_motor_turns_the_particles);
    RUN(a_joint_on_one_particle_has_no_angular_axes);
    RUN(a_kinematic_target_centres_the_cluster_and_moves_only_pins);
    RUN(a_shape_matching_target_centres_the_whole_body);
    RUN(edge_softness_overwrites_the_edges_inside_and_outlives_the_cluster);
    RUN(a_stiffness_scale_reaches_the_cells_inside);
    RUN(tear_resistance_reaches_the_edges_inside);
    RUN(removing_a_proxy_removes_its_cluster);
    return 0;
}
