/* Bodies on their own: forces, damping, limits, locks, mass, types and removal. */
#include "stage.h"

#include <float.h>

static void a_description_becomes_the_body(void) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position = rx(Pose)(vec(1, 2, 3), rotation_z(0.25));
    desc.linvel = vec(4, 5, 6);
    desc.angvel = about_z(7);
    desc.gravityScale = -2;
    desc.linearDamping = 3;
    desc.angularDamping = 4;
    desc.additionalMass = 5;
    desc.lockedAxes = RX(LOCK_TRANSLATION_X);
    desc.allowFastRotation = 1;
    desc.dominanceGroup = -7;
    desc.additionalSolverIterations = 2;
    desc.additionalPgsIterations = 3;
    desc.userData = (Rx(UserData)){8, UINT64_MAX};
    Body body = rx(InsertRigidBody)(world, &desc);

    CHECK(body.world == world && rx(RigidBody_ValidateHandle)(body) == RX(OK));
    CHECK_VECTOR_NEAR(rx(RigidBody_Position)(body).translation, vec(1, 2, 3), 0);
    CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body)), 0.25, 1e-6);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(4, 5, 6), 0);
    CHECK(spin_of(body) == 7 && rx(RigidBody_IsMoving)(body));
    CHECK(rx(RigidBody_GravityScale)(body) == -2);
    CHECK(rx(RigidBody_LinearDamping)(body) == 3 && rx(RigidBody_AngularDamping)(body) == 4);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 5, 1e-5);
    CHECK(rx(RigidBody_LockedAxes)(body) == RX(LOCK_TRANSLATION_X));
    CHECK(rx(RigidBody_IsFastRotationAllowed)(body) && rx(RigidBody_DominanceGroup)(body) == -7);
    CHECK(rx(RigidBody_AdditionalSolverIterations)(body) == 2);
    CHECK(rx(RigidBody_AdditionalPgsIterations)(body) == 3);
    CHECK_SAME_BITS(Rx(UserData), rx(RigidBody_UserData)(body), desc.userData);

    Rx(UserData) tag = {1, 2};
    rx(RigidBody_SetUserData)(body, tag);
    Rx(RigidBodyState) state;
    CHECK(rx(RigidBodyReadStates)(world, &body, 1, &state, 1) == 1);
    CHECK_SAME_BITS(Pose, state.position, rx(RigidBody_Position)(body));
    CHECK_SAME_BITS(Vector, state.linvel, desc.linvel);
    CHECK_SAME_BITS(Rx(UserData), state.userData, tag);
    CHECK(z_part(state.angvel) == 7 && state.enabled && !state.sleeping);
    rx(FreeWorld)(world);
}

static void rotations_read_back_bit_for_bit(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 0);
    for (double angle = -3.1; angle < 3.1; angle += 0.01) {
        rx(RigidBody_SetRotation)(body, rotation_z(angle), 1);
        CHECK_SAME_BITS(Rx(Rotation), rx(RigidBody_Rotation)(body), rotation_z(angle));
    }
    rx(FreeWorld)(world);
}

static void gravity_is_scaled_for_each_body(void) {
    World *world = rx(NewWorld)();
    Body plain = add_cube(world, 0, 0), balloon = add_cube(world, 5, 0);
    rx(RigidBody_SetGravityScale)(balloon, -0.5, 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(velocity_of(plain), vec(0, -GRAVITY, 0), 1e-3);
    /* Semi-implicit Euler runs ahead by half a substep's travel. */
    CHECK_NEAR(place_of(plain).y, -GRAVITY / 2, GRAVITY * DT / 4);
    CHECK_NEAR(velocity_of(balloon).y, GRAVITY / 2, 1e-3);
    rx(FreeWorld)(world);
}

static void forces_and_torques_last_until_their_own_resets(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_AddForce)(body, vec(1, 0, 0), 1);
    rx(RigidBody_AddForce)(body, vec(3, 0, 0), 1);
    rx(RigidBody_AddTorque)(body, about_z(0.5), 1);
    CHECK(!rx(RigidBody_IsMoving)(body));
    run(world, 60);
    CHECK_NEAR(velocity_of(body).x, 4, 1e-3);
    CHECK_NEAR(spin_of(body), 3, 1e-3);
    CHECK_VECTOR_NEAR(rx(RigidBody_UserForce)(body), vec(4, 0, 0), 0);

    rx(RigidBody_ResetForces)(body, 1);
    run(world, 60);
    CHECK_NEAR(velocity_of(body).x, 4, 1e-3);
    CHECK_NEAR(spin_of(body), 6, 1e-3);

    rx(RigidBody_AddForce)(body, vec(-4, 0, 0), 1);
    rx(RigidBody_ResetTorques)(body, 1);
    run(world, 30);
    CHECK_NEAR(velocity_of(body).x, 2, 1e-3);
    CHECK_NEAR(spin_of(body), 6, 1e-3);
    rx(FreeWorld)(world);
}

static void a_force_at_a_point_keeps_its_first_torque(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 10, 0);
    rx(RigidBody_AddForceAtPoint)(body, vec(0, 2, 0), vec(10.5, 0, 0), 1);
    run(world, 60);
    CHECK_NEAR(z_part(rx(RigidBody_UserTorque)(body)), 1, 1e-6);
    CHECK_NEAR(spin_of(body), 6, 1e-3);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(0, 2, 0), 1e-3);
    rx(FreeWorld)(world);
}

static void impulses_act_at_once(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 10, 0);
    rx(Collider_SetMass)(collider_of(body), 2);
    rx(RigidBody_ApplyImpulse)(body, vec(6, 0, 0), 1);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(3, 0, 0), 1e-5);
    rx(RigidBody_ApplyTorqueImpulse)(body, about_z(1), 1);
    CHECK_NEAR(spin_of(body), 3, 1e-5);
    rx(RigidBody_ApplyImpulseAtPoint)(body, vec(0, 2, 0), vec(10.5, 0, 0), 1);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(3, 1, 0), 1e-5);
    CHECK_NEAR(spin_of(body), 6, 1e-5);
    CHECK_VECTOR_NEAR(rx(RigidBody_VelocityAtPoint)(body, vec(11, 0, 0)), vec(3, 7, 0), 1e-5);
    CHECK_NEAR(rx(RigidBody_KineticEnergy)(body), 2 * 10 / 2.0 + 36 / 3.0 / 2, 1e-4);
    rx(FreeWorld)(world);
}

static void only_dynamic_bodies_feel_forces(void) {
    for (uint32_t type = RX(FIXED); type <= RX(KINEMATIC_VELOCITY_BASED); type++) {
        World *world = rx(NewWorld)();
        Body body = add_cube(world, 0, 0);
        rx(RigidBody_SetBodyType)(body, type, 1);
        CHECK(rx(RigidBody_BodyType)(body) == type && !rx(RigidBody_IsDynamic)(body));
        CHECK(rx(RigidBody_IsFixed)(body) == (type == RX(FIXED)));
        CHECK(rx(RigidBody_IsKinematic)(body) == (type != RX(FIXED)));
        rx(RigidBody_AddForceAtPoint)(body, vec(1, 0, 0), vec(0, 1, 0), 1);
        rx(RigidBody_ApplyImpulseAtPoint)(body, vec(1, 0, 0), vec(0, 1, 0), 1);
        run(world, 10);
        CHECK_VECTOR_NEAR(place_of(body), ZERO, 0);
        CHECK(!rx(RigidBody_IsMoving)(body));

        rx(RigidBody_SetLinvel)(body, vec(1, 0, 0), 1);
        rx(RigidBody_SetAngvel)(body, about_z(1), 1);
        run(world, 60);
        double travel = type == RX(KINEMATIC_VELOCITY_BASED);
        CHECK_VECTOR_NEAR(place_of(body), vec(travel, 0, 0), 1e-4);
        CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body)), travel, 1e-4);
        rx(FreeWorld)(world);
    }
}

static void damping_divides_the_velocity_after_the_move(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetLinearDamping)(body, 6);
    rx(RigidBody_SetAngularDamping)(body, 30);
    rx(RigidBody_SetLinvel)(body, vec(6, 0, 0), 1);
    rx(RigidBody_SetAngvel)(body, about_z(6), 1);
    run(world, 1);
    CHECK_NEAR(place_of(body).x, 6 * DT, 1e-6);
    CHECK_NEAR(velocity_of(body).x, 6 / 1.1, 1e-5);
    CHECK_NEAR(spin_of(body), 6 / 1.5, 1e-5);
    rx(FreeWorld)(world);
}

static void speed_and_spin_are_capped(void) {
    World *world = weightless_world();
    Body capped = add_cube(world, 0, 0), wheel = add_cube(world, 0, 5);
    rx(RigidBody_SetLinvel)(capped, vec(1000, 0, 0), 1);
    rx(RigidBody_SetAngvel)(capped, about_z(1000), 1);
    rx(RigidBody_SetAngvel)(wheel, about_z(1000), 1);
    rx(RigidBody_SetAllowFastRotation)(wheel, 1);
    run(world, 1);
    CHECK_NEAR(velocity_of(capped).x, 400, 1e-2);
    CHECK_NEAR(place_of(capped).x, 400 * DT, 1e-3);
    /* The corners of a unit cube move at the speed limit. */
    CHECK_NEAR(spin_of(capped), 400 / (sqrt(DIM) / 2), 1e-3);
    CHECK_NEAR(spin_of(wheel), 1000, 1e-3);
    rx(FreeWorld)(world);
}

static void locks_use_world_axes_and_keep_the_velocity(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetRotation)(body, rotation_z(1), 1);
    rx(RigidBody_SetLinvel)(body, vec(2, 0, 0), 1);
    rx(RigidBody_SetLockedAxes)(body, RX(LOCK_TRANSLATION_X) | RX(LOCK_ROTATION_Z), 1);
    rx(RigidBody_ApplyImpulseAtPoint)(body, vec(5, 1, 0), vec(1, 0, 0), 1);
    rx(RigidBody_AddForceAtPoint)(body, vec(5, 1, 0), vec(1, 0, 0), 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(2, 2, 0), 1e-3);
    CHECK_NEAR(place_of(body).x, 2, 1e-3);
    CHECK(spin_of(body) == 0);
    rx(FreeWorld)(world);
}

static void translations_and_rotations_lock_separately(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetTranslationsLocked)(body, 1, 1);
    rx(RigidBody_SetRotationsLocked)(body, 1, 1);
    rx(RigidBody_AddTorque)(body, about_z(1), 1);
    run(world, 10);
    CHECK(!rx(RigidBody_IsMoving)(body));
    rx(RigidBody_SetRotationsLocked)(body, 0, 1);
    run(world, 10);
    CHECK_NEAR(spin_of(body), 1, 1e-4);
    CHECK_VECTOR_NEAR(place_of(body), ZERO, 0);
    rx(RigidBody_SetTranslationsLocked)(body, 0, 1);
    CHECK(rx(RigidBody_LockedAxes)(body) == 0);
    run(world, 6);
    CHECK_NEAR(velocity_of(body).y, -GRAVITY / 10, 1e-4);
    rx(FreeWorld)(world);
}

static double inertia_of(Body body) {
    rx(RigidBody_SetAngvel)(body, about_z(0), 1);
    rx(RigidBody_ApplyTorqueImpulse)(body, about_z(1), 1);
    return 1 / spin_of(body);
}

static void mass_sums_the_enabled_colliders_sensors_included(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 10);
    ColliderDesc desc = unit_cube();
    desc.position = at(4, 0, 0);
    desc.density = 3;
    desc.isSensor = 1;
    Collider sensor = rx(InsertCollider)(body, &desc);
    CHECK(rx(RigidBody_Colliders)(body, NULL, 0) == 2);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 4, 1e-5);
    CHECK_VECTOR_NEAR(rx(RigidBody_LocalCenterOfMass)(body), vec(3, 0, 0), 1e-5);
    CHECK_VECTOR_NEAR(rx(RigidBody_CenterOfMass)(body), vec(3, 10, 0), 1e-5);
    CHECK_NEAR(inertia_of(body), 4 / 6.0 + 9 + 3, 1e-3);

    rx(Collider_SetEnabled)(sensor, 0);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 1, 1e-5);
    rx(Collider_SetEnabled)(sensor, 1);
    rx(RigidBody_RecomputeMassPropertiesFromColliders)(body);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 4, 1e-5);
    rx(RemoveCollider)(sensor, 1);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 1, 1e-5);
    CHECK_VECTOR_NEAR(rx(RigidBody_LocalCenterOfMass)(body), ZERO, 1e-5);
    rx(FreeWorld)(world);
}

static void a_fixed_body_of_many_colliders_has_their_mass(void) {
    World *world = weightless_world();
    BodyDesc desc = rx(FixedRigidBodyDesc)();
    desc.position.translation = vec(0, 5, 0);
    Body body = rx(InsertRigidBody)(world, &desc);
    Collider cubes[100];
    for (int x = 0; x < 100; x++) {
        ColliderDesc cube = unit_cube();
        cube.position.translation = vec(x, 0, 0);
        cubes[x] = rx(InsertCollider)(body, &cube);
    }
    for (int count = 100; count > 1; count--) {
        if (count == 80) {
            rx(RigidBody_SetBodyType)(body, RX(DYNAMIC), 1);
            rx(RigidBody_ApplyImpulse)(body, vec(160, 0, 0), 1);
            CHECK_VECTOR_NEAR(velocity_of(body), vec(2, 0, 0), 1e-4);
            rx(RigidBody_SetBodyType)(body, RX(FIXED), 1);
        }
        CHECK_NEAR(rx(RigidBody_Mass)(body), count, 1e-3);
        CHECK_VECTOR_NEAR(rx(RigidBody_LocalCenterOfMass)(body), vec((count - 1) / 2.0, 0, 0), 1e-3);
        CHECK_VECTOR_NEAR(rx(RigidBody_CenterOfMass)(body), vec((count - 1) / 2.0, 5, 0), 1e-3);
        rx(RemoveCollider)(cubes[count - 1], 1);
    }
    rx(FreeWorld)(world);
}

static void additional_mass_follows_the_shapes(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetAdditionalMass)(body, 2, 1);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 3, 1e-5);
    CHECK_NEAR(inertia_of(body), 3 / 6.0, 1e-5);
    rx(Collider_SetDensity)(collider_of(body), 0);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 2, 1e-5);
    CHECK_NEAR(inertia_of(body), 2 / 6.0, 1e-5);

    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.additionalMass = 2;
    CHECK_NEAR(inertia_of(add_body(world, desc, ZERO, unit_cube())), 3 / 6.0, 1e-5);
    rx(FreeWorld)(world);
}

static void additional_mass_properties_are_one_more_part(void) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.additionalMass = 100;
    desc.useAdditionalMassProperties = 1;
    desc.additionalMassProperties = rx(MassProperties)(vec(2, 0, 0), 1, about_z(0.5));
    Body bodies[] = {add_body(world, desc, ZERO, unit_cube()), add_cube(world, 0, 0)};
    rx(RigidBody_SetAdditionalMassProperties)(bodies[1], desc.additionalMassProperties, 1);
    for (size_t i = 0; i < COUNT(bodies); i++) {
        CHECK_NEAR(rx(RigidBody_Mass)(bodies[i]), 2, 1e-5);
        CHECK_VECTOR_NEAR(rx(RigidBody_LocalCenterOfMass)(bodies[i]), vec(1, 0, 0), 1e-5);
        CHECK_NEAR(inertia_of(bodies[i]), 1 / 6.0 + 0.5 + 2, 1e-4);
    }
    rx(FreeWorld)(world);
}

static void a_massless_body_cannot_be_moved(void) {
    World *world = rx(NewWorld)();
    Body massless = add_cube(world, 0, 0), load = add_cube(world, 0.2, 1);
    rx(Collider_SetDensity)(collider_of(massless), 0);
    rx(RigidBody_ApplyImpulseAtPoint)(massless, vec(1, 0, 0), vec(0, 1, 0), 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(place_of(massless), ZERO, 0);
    CHECK_NEAR(place_of(load).y, 1, 2 * SLOP);
    rx(FreeWorld)(world);
}

static void a_kinematic_target_gives_the_velocity(void) {
    World *world = rx(NewWorld)();
    Body body = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), ZERO, unit_cube());
    rx(RigidBody_SetNextKinematicTranslation)(body, vec(0.1, 0, 0));
    rx(RigidBody_SetNextKinematicRotation)(body, rotation_z(0.05));
    CHECK_VECTOR_NEAR(place_of(body), ZERO, 0);
    Pose target = rx(RigidBody_NextPosition)(body);
    CHECK_VECTOR_NEAR(target.translation, vec(0.1, 0, 0), 0);
    CHECK_NEAR(angle_z(target.rotation), 0.05, 1e-6);
    run(world, 1);
    CHECK_SAME_BITS(Pose, rx(RigidBody_Position)(body), target);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(6, 0, 0), 1e-4);
    CHECK_NEAR(spin_of(body), 3, 1e-3);
    run(world, 1);
    CHECK(!rx(RigidBody_IsMoving)(body));

    /* The speed limit is for simulated bodies only. */
    rx(RigidBody_SetNextKinematicPosition)(body, at(100, 0, 0));
    run(world, 1);
    CHECK_SAME_BITS(Pose, rx(RigidBody_Position)(body), at(100, 0, 0));

    rx(RigidBody_SetNextKinematicPosition)(body, at(5, 5, 0));
    rx(RigidBody_SetPosition)(body, at(-1, 0, 0), 1);
    CHECK_SAME_BITS(Pose, rx(RigidBody_NextPosition)(body), at(-1, 0, 0));
    run(world, 1);
    CHECK_VECTOR_NEAR(place_of(body), vec(-1, 0, 0), 0);
    CHECK(!rx(RigidBody_IsMoving)(body));
    rx(FreeWorld)(world);
}

static void becoming_fixed_stops_a_body(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 0);
    run(world, 10);
    Vector place = place_of(body);
    rx(RigidBody_SetBodyType)(body, RX(FIXED), 1);
    CHECK(!rx(RigidBody_IsMoving)(body));
    run(world, 10);
    CHECK_VECTOR_NEAR(place_of(body), place, 0);
    rx(RigidBody_SetBodyType)(body, RX(DYNAMIC), 1);
    run(world, 1);
    CHECK_NEAR(velocity_of(body).y, -GRAVITY * DT, 1e-5);
    rx(FreeWorld)(world);
}

static void the_dominant_body_is_not_pushed_back(void) {
    World *world = weightless_world();
    ColliderDesc ball = rx(BallColliderDesc)(0.5);
    Body light = add_dynamic(world, 0, 0, ball), heavy = add_dynamic(world, 1.2, 0, ball);
    rx(Collider_SetMass)(collider_of(heavy), 100);
    rx(RigidBody_SetDominanceGroup)(light, 1);
    rx(RigidBody_SetLinvel)(light, vec(1, 0, 0), 1);
    run(world, 60);
    CHECK_VECTOR_NEAR(velocity_of(light), vec(1, 0, 0), 1e-6);
    CHECK_NEAR(velocity_of(heavy).x, 1, 1e-3);
    rx(FreeWorld)(world);
}

static void fixed_bodies_outrank_every_group_and_kinematic_ones_do_not(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetDominanceGroup)(scene.body, INT8_MAX);
    add_body(scene.world, rx(KinematicVelocityBasedRigidBodyDesc)(), vec(0, 10, 0), unit_cube());
    Body rider = add_cube(scene.world, 0, 11);
    run(scene.world, 20);
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    CHECK_NEAR(place_of(rider).y, 11, SLOP);
    rx(RigidBody_SetDominanceGroup)(rider, 1);
    run(scene.world, 30);
    CHECK_NEAR(velocity_of(rider).y, -GRAVITY / 2, 0.01);
    rx(FreeWorld)(scene.world);
}

/* A free fall of one step from rest covers g dt^2 (n + 1) / 2n, in n substeps. */
static void additional_iterations_are_more_substeps(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_SetAdditionalSolverIterations)(body, 12);
    rx(RigidBody_SetAdditionalPgsIterations)(body, 2);
    CHECK(rx(RigidBody_AdditionalSolverIterations)(body) == 12);
    CHECK(rx(RigidBody_AdditionalPgsIterations)(body) == 2);
    run(world, 1);
    CHECK_NEAR(place_of(body).y, -GRAVITY * DT * DT * 17 / 32, 1e-7);
    rx(FreeWorld)(world);
}

#if DIM == 3
static void gyroscopic_forces_make_a_brick_tumble(void) {
    for (Rx(Bool) enabled = 0; enabled <= 1; enabled++) {
        World *world = weightless_world();
        Body brick = add_dynamic(world, 0, 0, r3CuboidColliderDesc(vec(1, 0.5, 0.1)));
        r3RigidBody_SetGyroscopicForcesEnabled(brick, enabled);
        CHECK(r3RigidBody_GyroscopicForcesEnabled(brick) == enabled);
        r3RigidBody_SetAngvel(brick, vec(2, 2, 0), 1);
        double energy = r3RigidBody_KineticEnergy(brick);
        run(world, 30);
        double change = r3VectorLength(r3VectorSub(r3RigidBody_Angvel(brick), vec(2, 2, 0)));
        CHECK(enabled ? change > 0.5 : change == 0);
        if (enabled)
            CHECK_NEAR(r3RigidBody_KineticEnergy(brick), energy, 0.02 * energy);
        r3FreeWorld(world);
    }
}
#endif

static void a_body_that_overflows_is_quarantined(void) {
    Resting scene = cube_on_floor();
    Body broken = add_cube(scene.world, 5, 5), listed;
    rx(Collider_SetMass)(collider_of(broken), (Real)1e-6);
    rx(RigidBody_AddForce)(broken, vec(sizeof(Real) == 4 ? FLT_MAX : DBL_MAX, 0, 0), 1);
    run(scene.world, 1);
    CHECK(rx(QuarantinedRigidBodies)(scene.world, &listed, 1) == 1 && SAME_HANDLE(listed, broken));
    CHECK(rx(QuarantinedColliders)(scene.world, NULL, 0) == 0);
    CHECK(!rx(RigidBody_IsEnabled)(broken) && !rx(RigidBody_IsMoving)(broken));
    CHECK_VECTOR_NEAR(place_of(broken), vec(5, 5, 0), 0);
    CHECK_VECTOR_NEAR(rx(RigidBody_UserForce)(broken), ZERO, 0);
    run(scene.world, 1);
    CHECK(rx(QuarantinedRigidBodies)(scene.world, NULL, 0) == 0);
    CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
    rx(FreeWorld)(scene.world);
}

static void a_disabled_body_neither_moves_nor_blocks(void) {
    Resting scene = cube_on_floor();
    Body top = add_cube(scene.world, 0, 1.5);
    rx(RigidBody_SetEnabled)(scene.body, 0);
    run(scene.world, 90);
    CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, 0.5, 0), 0);
    CHECK_NEAR(place_of(top).y, 0.5, 2 * SLOP);
    rx(RigidBody_SetTranslation)(scene.body, vec(0, 1.6, 0), 0);
    rx(RigidBody_SetEnabled)(scene.body, 1);
    run(scene.world, 60);
    CHECK_NEAR(place_of(scene.body).y, 1.5, 2 * SLOP);
    rx(FreeWorld)(scene.world);
}

static void a_removed_body_takes_its_colliders_or_leaves_them_in_place(void) {
    for (Rx(Bool) take = 0; take <= 1; take++) {
        World *world = rx(NewWorld)();
        Body body = add_cube(world, 3, 4), top = add_cube(world, 3, 5), listed[2];
        Collider collider = collider_of(body);
        rx(RemoveRigidBody)(body, take);
        CHECK(!rx(RigidBody_Contains)(body) && rx(Collider_Contains)(collider) == !take);
        CHECK(rx(RigidBodyCount)(world) == 1 && rx(ColliderCount)(world) == 2 - take);
        CHECK(rx(RigidBodyHandles)(world, listed, 2) == 1 && SAME_HANDLE(listed[0], top));
        CHECK_FAILS(rx(RemoveRigidBody)(body, take), RX(INVALID_HANDLE), "RemoveRigidBody");
        run(world, 60);
        CHECK_NEAR(place_of(top).y, take ? 5 - GRAVITY / 2 : 5, 0.03);
        if (!take) {
            CHECK(SAME_HANDLE(rx(Collider_Parent)(collider), RX(INVALID_RIGID_BODY_HANDLE)));
            CHECK_VECTOR_NEAR(rx(Collider_Translation)(collider), vec(3, 4, 0), 0);
        }
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_description_becomes_the_body);
    RUN(rotations_read_back_bit_for_bit);
    RUN(gravity_is_scaled_for_each_body);
    RUN(forces_and_torques_last_until_their_own_resets);
    RUN(a_force_at_a_point_keeps_its_first_torque);
    RUN(impulses_act_at_once);
    RUN(only_dynamic_bodies_feel_forces);
    RUN(damping_divides_the_velocity_after_the_move);
    RUN(speed_and_spin_are_capped);
    RUN(locks_use_world_axes_and_keep_the_velocity);
    RUN(translations_and_rotations_lock_separately);
    RUN(mass_sums_the_enabled_colliders_sensors_included);
    RUN(a_fixed_body_of_many_colliders_has_their_mass);
    RUN(additional_mass_follows_the_shapes);
    RUN(additional_mass_properties_are_one_more_part);
    RUN(a_massless_body_cannot_be_moved);
    RUN(a_kinematic_target_gives_the_velocity);
    RUN(becoming_fixed_stops_a_body);
    RUN(the_dominant_body_is_not_pushed_back);
    RUN(fixed_bodies_outrank_every_group_and_kinematic_ones_do_not);
    RUN(additional_iterations_are_more_substeps);
#if DIM == 3
    RUN(gyroscopic_forces_make_a_brick_tumble);
#endif
    RUN(a_body_that_overflows_is_quarantined);
    RUN(a_disabled_body_neither_moves_nor_blocks);
    RUN(a_removed_body_takes_its_colliders_or_leaves_them_in_place);
    return 0;
}
