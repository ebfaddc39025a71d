/* Soft bodies in a world: their handles, and reading, moving, pinning and attaching their particles. */
#include "soft_objects.h"

static void handles_count_and_go_stale(void) {
    World *world = rx(NewWorld)();
    Soft first = add_soft(world, block(0, 0)), second = add_dust(world), listed[2];
    CHECK(rx(SoftBodyCount)(world) == 2 && rx(SoftBodyHandles)(world, listed, 2) == 2);
    CHECK(SAME_HANDLE(listed[0], first) && SAME_HANDLE(listed[1], second));
    CHECK(soft(Contains)(first) && soft(ValidateHandle)(first) == RX(OK));
    CHECK(soft(TopologyVersion)(first) == 0 && soft(Pieces)(first, NULL, 0) == 0);
    rx(RemoveSoftBody)(first);
    Soft third = add_dust(world);
    CHECK(third.index == first.index && !soft(Contains)(first));
    CHECK_FAILS(soft(ValidateHandle)(first), STALE, "soft body");
    CHECK_FAILS(soft(WakeUp)(first), STALE, "handle");
    CHECK_FAILS(rx(RemoveSoftBody)(first), STALE, "handle");
    rx(FreeWorld)(world);
}

static void removal_takes_proxies_colliders_and_joints(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
    Body proxy = soft(ClusterProxy)(body, add_cluster(body, 0, LAYER_LEN)), cube = add_cube(world, 3, 0);
    ColliderDesc ball = rx(BallColliderDesc)(0.25);
    Rx(JointDesc) joint = rx(FixedJointDesc)();
    rx(InsertCollider)(proxy, &ball);
    rx(InsertImpulseJoint)(proxy, cube, &joint);
    CHECK(rx(RigidBodyCount)(world) == 3 && rx(ColliderCount)(world) == 3);
    rx(RemoveSoftBody)(body);
    CHECK(rx(RigidBodyCount)(world) == 1 && rx(ColliderCount)(world) == 1);
    CHECK(rx(ImpulseJointCount)(world) == 0 && rx(SoftBodyCount)(world) == 0);
    run(world, 2);
    rx(FreeWorld)(world);
}

static void elements_are_counted_in_integers(void) {
    World *world = rx(NewWorld)();
    Soft rope = add_soft(world, rx(RopeSoftBodyDesc)(ZERO, vec(3, 0, 0), 4)),
         body = add_soft(world, block(0, 5));
    uint32_t edges[10], expected[] = {0, 1, 1, 2, 2, 3, 0, 2, 1, 3};
    CHECK(soft(Edges)(rope, edges, 10) == 10 && memcmp(edges, expected, sizeof edges) == 0);
    CHECK_FAILS(soft(Edges)(rope, edges, 9), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK(soft(Cells)(body, NULL, 0) == (DIM == 2 ? 8 * 3 : 40 * 4));
    CHECK(soft(Boundary)(body, NULL, 0) == (DIM == 2 ? 8 * 2 : 48 * 3));
    CHECK(soft(Volume)(rope) == 0 && soft(RestVolume)(rope) == 0);
    rx(FreeWorld)(world);
}

static void measures_follow_the_particles_and_include_pins(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(1, 2));
    Vector places[BLOCK_LEN];
    CHECK(soft(NumParticles)(body) == BLOCK_LEN &&
          soft(ParticlePositions)(body, places, BLOCK_LEN) == BLOCK_LEN);
    soft(SetParticlePinned)(body, 0, 1);
    CHECK_NEAR(soft(Mass)(body), BLOCK_LEN, 1e-5);
    CHECK_VECTOR_NEAR(soft(CenterOfMass)(body), vec(1, 2, 0), 1e-5);
    for (size_t i = 0; i < BLOCK_LEN; i++) {
        places[i].x *= 2;
        soft(SetParticlePosition)(body, i, places[i]);
        CHECK_SAME_BITS(Vector, soft(ParticlePosition)(body, i), places[i]);
    }
    CHECK_NEAR(soft(Volume)(body), 2, 1e-5);
    CHECK_NEAR(soft(RestVolume)(body), 1, 1e-5);
    rx(FreeWorld)(world);
}

static void settings_read_back(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
    Rx(SoftBodyMaterial) material = soft(Material)(body);
    material.youngModulus = 1234.5;
    soft(SetMaterial)(body, &material);
    material.poissonRatio = 0.5;
    CHECK_FAILS(soft(SetMaterial)(body, &material), INVALID, "data.poissonRatio");
    CHECK(soft(Material)(body).youngModulus == 1234.5 && soft(Material)(body).poissonRatio < 0.5);
    CHECK(soft(VolumeFactor)(body) == 1 && soft(Solver)(body) == RX(SOFT_SOLVER_CONSTRAINTS));
    soft(SetVolumeFactor)(body, 1.5);
    soft(SetSolver)(body, RX(SOFT_SOLVER_FEM));
    CHECK_FAILS(soft(SetVolumeFactor)(body, 0), INVALID, "value");
    CHECK_FAILS(soft(SetSolver)(body, 2), INVALID, "solver");
    CHECK(soft(VolumeFactor)(body) == 1.5 && soft(Solver)(body) == RX(SOFT_SOLVER_FEM));
    rx(FreeWorld)(world);
}

static void bad_particles_are_refused(void) {
    World *world = rx(NewWorld)();
    Soft dust = add_dust(world);
    CHECK_FAILS(soft(ParticlePosition)(dust, 4), INVALID, "index");
    CHECK_FAILS(soft(SetParticleVelocity)(dust, 4, ZERO), INVALID, "index");
    CHECK_FAILS(soft(AddParticleForce)(dust, SIZE_MAX, ZERO, 1), INVALID, "index");
    CHECK_FAILS(soft(DetachParticle)(dust, 4), INVALID, "index");
    CHECK_FAILS(soft(SetParticlePosition)(dust, 0, vec(NAN, 0, 0)), INVALID, "value");
    CHECK_FAILS(soft(ApplyImpulse)(dust, vec(1, 0, 0), 2), INVALID, "wake_up");
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), ZERO, 0);
    rx(FreeWorld)(world);
}

static void check_speeds(Soft dust, double a, double b, double c, double d) {
    Vector velocities[4];
    double expected[] = {a, b, c, d};
    CHECK(soft(ParticleVelocities)(dust, velocities, 4) == 4);
    for (size_t i = 0; i < 4; i++) {
        CHECK_VECTOR_NEAR(velocities[i], vec(expected[i], 0, 0), 1e-4);
        soft(SetParticleVelocity)(dust, i, ZERO);
    }
}

static void impulses_reach_free_particles(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    soft(SetParticlePinned)(dust, 3, 1);
    soft(ApplyImpulse)(dust, vec(3, 0, 0), 1);
    check_speeds(dust, 3, 3, 3, 0);
    soft(ApplyParticleImpulse)(dust, 1, vec(3, 0, 0), 1);
    soft(ApplyParticleImpulse)(dust, 3, vec(3, 0, 0), 1);
    check_speeds(dust, 0, 1.5, 0, 0);
    soft(ApplyImpulseAtPoint)(dust, vec(4, 0, 0), ZERO, 2, 1);
    check_speeds(dust, 2, 1, 0, 0);
    soft(ApplyImpulseAtPoint)(dust, vec(4, 0, 0), ZERO, -1, 1);
    check_speeds(dust, 2, 2, 2, 0);
    soft(ApplyRadialImpulse)(dust, vec(1, 0, 0), 8, 4, 1);
    check_speeds(dust, -3, 0, 3, 0);
    soft(ApplyRadialImpulse)(dust, vec(1, 0, 0), -8, 0, 1);
    check_speeds(dust, 4, 0, -4, 0);
    rx(FreeWorld)(world);
}

static void forces_are_whole_and_last_until_reset(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    soft(SetParticlePinned)(dust, 3, 1);
    soft(AddForce)(dust, vec(4, 0, 0), 1);
    soft(AddParticleForce)(dust, 2, vec(2, 0, 0), 1);
    run(world, 30);
    soft(ResetForces)(dust, 1);
    run(world, 10);
    check_speeds(dust, 1, 1, 1.5, 0);
    rx(FreeWorld)(world);
}

static void a_pin_is_kinematic(void) {
    World *world = rx(NewWorld)();
    Soft dust = add_dust(world);
    soft(SetParticleVelocity)(dust, 0, vec(5, 0, 0));
    soft(SetParticlePinned)(dust, 0, 1);
    run(world, 5);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 0), ZERO, 1e-5);
    soft(SetParticleVelocity)(dust, 0, vec(0, 2, 0));
    run(world, 30);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 0), vec(0, 1, 0), 1e-4);
    soft(SetParticlePinned)(dust, 0, 0);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), vec(0, 2, 0), 1e-5);
    rx(FreeWorld)(world);
}

static void a_target_is_reached_in_one_step_and_held(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    Vector target = vec(0.3, 0.7, 0.1);
    soft(SetParticlePinned)(dust, 0, 1);
    soft(SetParticleKinematicTarget)(dust, 0, target);
    soft(SetParticleKinematicTarget)(dust, 1, target);
    soft(SetParticlePinned)(dust, 1, 1);
    run(world, 1);
    CHECK_SAME_BITS(Vector, soft(ParticlePosition)(dust, 0), target);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), rx(VectorScale)(target, 60), 1e-3);
    run(world, 2);
    CHECK_SAME_BITS(Vector, soft(ParticlePosition)(dust, 0), target);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), ZERO, 1e-4);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 1), vec(1, 0, 0), 1e-6);
    rx(FreeWorld)(world);
}

static void a_position_or_a_velocity_cancels_the_target(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    for (size_t i = 0; i < 2; i++) {
        soft(SetParticlePinned)(dust, i, 1);
        soft(SetParticleKinematicTarget)(dust, i, vec(9, 9, 0));
    }
    soft(SetParticlePosition)(dust, 0, vec(0, 1, 0));
    soft(SetParticleVelocity)(dust, 1, vec(0, 6, 0));
    run(world, 1);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 0), vec(0, 1, 0), 1e-5);
    CHECK_VECTOR_NEAR(soft(ParticlePosition)(dust, 1), vec(1, 0.1, 0), 1e-5);
    rx(FreeWorld)(world);
}

static void a_teleport_keeps_the_velocity_and_the_rest_shape(void) {
    World *world = weightless_world();
    Soft rope = add_soft(world, rx(RopeSoftBodyDesc)(ZERO, vec(1, 0, 0), 2));
    soft(ApplyImpulse)(rope, vec(0, 1, 0), 1);
    soft(SetParticlePosition)(rope, 1, vec(1.2, 0, 0));
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(rope, 1), vec(0, 1, 0), 0);
    run(world, 30);
    CHECK_NEAR(soft(ParticlePosition)(rope, 1).x - soft(ParticlePosition)(rope, 0).x, 1, 1e-3);
    rx(FreeWorld)(world);
}

static void setters_wake_the_body(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    Body proxy = soft(ClusterProxy)(dust, add_cluster(dust, 0, 2));
    for (int setter = 0; setter < 6; setter++) {
        fall_asleep(dust);
        soft(AddForce)(dust, ZERO, 0);
        CHECK(soft(IsSleeping)(dust) && rx(RigidBody_IsSleeping)(proxy));
        switch (setter) {
        case 0:
            soft(WakeUp)(dust);
            break;
        case 1:
            soft(SetParticlePosition)(dust, 0, vec(0, 1, 0));
            break;
        case 2:
            soft(SetParticleVelocity)(dust, 0, ZERO);
            break;
        case 3:
            soft(SetParticlePinned)(dust, 0, 1);
            break;
        case 4:
            soft(SetParticleKinematicTarget)(dust, 0, ZERO);
            break;
        default:
            soft(ResetForces)(dust, 1);
        }
        CHECK(!soft(IsSleeping)(dust) && !rx(RigidBody_IsSleeping)(proxy));
    }
    rx(FreeWorld)(world);
}

static void a_disabled_body_neither_moves_nor_collides(void) {
    World *world = rx(NewWorld)();
    Soft body = add_soft(world, block(0, 0));
    Body cube = add_cube(world, 0, 1.2);
    soft(SetEnabled)(body, 0);
    CHECK(!soft(IsEnabled)(body) && !rx(RigidBody_IsEnabled)(soft(RootBody)(body)));
    CHECK(rx(IntersectPoint)(world, NULL, ZERO, NULL, 0) == 0);
    run(world, 60);
    CHECK_VECTOR_NEAR(soft(CenterOfMass)(body), ZERO, 1e-6);
    CHECK(place_of(cube).y < -3);
    soft(SetEnabled)(body, 1);
    run(world, 30);
    CHECK(soft(IsEnabled)(body) && soft(CenterOfMass)(body).y < -1);
    rx(FreeWorld)(world);
}

static void an_overflow_quarantines_the_body(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world), sound = add_soft(world, block(0, 5)), listed;
    /* Its angular momentum is more than a number can hold. */
    soft(SetParticlePosition)(dust, 0, vec(-100, 0, 0));
    soft(SetParticleVelocity)(dust, 0, vec(0, sizeof(Real) == 4 ? 3e38 : 1.7e308, 0));
    run(world, 1);
    CHECK(rx(QuarantinedSoftBodies)(world, &listed, 1) == 1 && SAME_HANDLE(listed, dust));
    CHECK(!soft(IsEnabled)(dust) && soft(IsEnabled)(sound));
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), ZERO, 0);
    run(world, 1);
    CHECK(rx(QuarantinedSoftBodies)(world, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void an_attachment_acts_both_ways(void) {
    World *world = weightless_world();
    Soft dust = add_dust(world);
    Body cube = add_cube(world, -1, 0);
    soft(AttachParticle)(dust, 0, cube);
    rx(RigidBody_SetLinvel)(cube, vec(-3, 0, 0), 1);
    run(world, 30);
    CHECK_VECTOR_NEAR(velocity_of(cube), vec(-1, 0, 0), 0.02);
    CHECK_VECTOR_NEAR(soft(ParticleVelocity)(dust, 0), vec(-1, 0, 0), 0.02);
    CHECK_NEAR(soft(ParticlePosition)(dust, 0).x - place_of(cube).x, 1, 0.01);
    rx(FreeWorld)(world);
}

static void an_attachment_ends_with_detaching_or_removal(void) {
    for (int removes = 0; removes < 2; removes++) {
        World *world = rx(NewWorld)();
        Soft rope = add_soft(world, rx(RopeSoftBodyDesc)(ZERO, vec(0, -1, 0), 3));
        Body hook = add_body(world, rx(FixedRigidBodyDesc)(), vec(0, 2, 0), unit_cube());
        soft(AttachParticle)(rope, 0, hook);
        soft(AttachParticle)(rope, 0, hook);
        fall_asleep(rope);
        CHECK_VECTOR_NEAR(soft(ParticlePosition)(rope, 0), ZERO, 0.005);
        if (removes) {
            rx(RemoveRigidBody)(hook, 1);
            add_body(world, rx(FixedRigidBodyDesc)(), vec(0, 2, 0), unit_cube());
        } else {
            CHECK(!soft(DetachParticle)(rope, 1) && soft(DetachParticle)(rope, 0) &&
                  !soft(DetachParticle)(rope, 0));
        }
        run(world, 30);
        CHECK(soft(ParticlePosition)(rope, 0).y < -1);
        rx(FreeWorld)(world);
    }
}

static void a_proxy_or_a_stranger_takes_no_attachment(void) {
    World *world = rx(NewWorld)(), *other = rx(NewWorld)();
    Soft dust = add_dust(world), body = add_soft(world, block(0, 5));
    CHECK_FAILS(soft(AttachParticle)(dust, 0, soft(RootBody)(body)), INVALID, "rigid_body");
    CHECK_FAILS(soft(AttachParticle)(dust, 0, add_cube(other, 0, 0)), STALE, "rigid_body");
    rx(FreeWorld)(other);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(handles_count_and_go_stale);
    RUN(removal_takes_proxies_colliders_and_joints);
    RUN(elements_are_counted_in_integers);
    RUN(measures_follow_the_particles_and_include_pins);
    RUN(settings_read_back);
    RUN(bad_particles_are_refused);
    RUN(impulses_reach_free_particles);
    RUN(forces_are_whole_and_last_until_reset);
    RUN(a_pin_is_kinematic);
    RUN(a_target_is_reached_in_one_step_and_held);
    RUN(a_position_or_a_velocity_cancels_the_target);
    RUN(a_teleport_keeps_the_velocity_and_the_rest_shape);
    RUN(setters_wake_the_body);
    RUN(a_disabled_body_neither_moves_nor_collides);
    RUN(an_overflow_quarantines_the_body);
    RUN(an_attachment_acts_both_ways);
    RUN(an_attachment_ends_with_detaching_or_removal);
    RUN(a_proxy_or_a_stranger_takes_no_attachment);
    return 0;
}
