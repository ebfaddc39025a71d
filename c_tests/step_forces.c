/* Forces and torques that last one step. */
#include "bullets.h"
#include "snapshot_bytes.h"

static void a_force_added_before_each_step_does_not_pile_up(void) {
    const double masses[] = {1, 0.05, 300};
    for (size_t i = 0; i < COUNT(masses); i++) {
        World *world = weightless_world();
        Body brief = add_cube(world, 0, 0), lasting = add_cube(world, 0, 5);
        rx(Collider_SetMass)(collider_of(brief), (Real)masses[i]);
        rx(Collider_SetMass)(collider_of(lasting), (Real)masses[i]);
        for (int step = 0; step < 60; step++) {
            rx(RigidBody_AddStepForce)(brief, vec(4 * masses[i], 0, 0), 1);
            rx(RigidBody_AddForce)(lasting, vec(4 * masses[i], 0, 0), 1);
            run(world, 1);
        }
        CHECK_NEAR(velocity_of(lasting).x, 122, 1e-2);
        run(world, 10);
        CHECK_NEAR(velocity_of(brief).x, 4, 1e-4);
        rx(FreeWorld)(world);
    }
}

static void loads_add_up_and_leave_the_lasting_ones_alone(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 10, 0);
    rx(RigidBody_AddForce)(body, vec(0.1, 0, 0), 1);
    rx(RigidBody_AddStepForce)(body, vec(600, 0, 0), 1);
    rx(RigidBody_AddStepTorque)(body, about_z(5), 1);
    rx(RigidBody_AddStepForceAtPoint)(body, vec(0, 30, 0), vec(10.5, 0, 0), 1);
    rx(DetectCollisions)(world, NULL, NULL);
    run(world, 3);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(600.3 * DT, 30 * DT, 0), 1e-4);
    CHECK_NEAR(spin_of(body), 6 * 20 * DT, 1e-4);
    CHECK_SAME_BITS(Vector, rx(RigidBody_UserForce)(body), vec(0.1, 0, 0));
    rx(FreeWorld)(world);
}

static void a_force_acts_on_contacts_and_through_a_split_step(void) {
    for (size_t substeps = 1; substeps <= 4; substeps++) {
        Resting scene = cube_on_floor();
        rx(SetMaxCcdSubsteps)(scene.world, substeps);
        run(scene.world, 20);
        add_parentless(scene.world, 22, 5, pane());
        launch(scene.world, vec(20, 5, 0), vec(240, 0, 0), pellet(0));
        rx(RigidBody_AddStepForce)(scene.body, vec(0, 600, 0), 1);
        run(scene.world, 2);
        CHECK_NEAR(velocity_of(scene.body).y, (600 - 2 * GRAVITY) * DT, 0.02);
        rx(FreeWorld)(scene.world);
    }
}

static void a_load_ends_with_a_reset_a_removal_or_a_step_spent_asleep(void) {
    enum { RESET_FORCES, RESET_TORQUES, REMOVED, ASLEEP, WOKEN, CASES };
    for (int kind = 0; kind < CASES; kind++) {
        World *world = weightless_world();
        Body body = add_cube(world, 0, 0);
        rx(RigidBody_Sleep)(body);
        rx(RigidBody_AddStepForce)(body, vec(60, 0, 0), kind != ASLEEP);
        rx(RigidBody_AddStepTorque)(body, about_z(10), kind != ASLEEP);
        if (kind == RESET_FORCES)
            rx(RigidBody_ResetForces)(body, 0);
        if (kind == RESET_TORQUES)
            rx(RigidBody_ResetTorques)(body, 0);
        if (kind == REMOVED)
            rx(RemoveRigidBody)(body, 1), body = add_cube(world, 0, 0);
        run(world, 1);
        rx(RigidBody_WakeUp)(body, 1);
        run(world, 1);
        CHECK_NEAR(velocity_of(body).x, kind == RESET_TORQUES || kind == WOKEN, 1e-5);
        CHECK_NEAR(spin_of(body), kind == RESET_FORCES || kind == WOKEN, 1e-5);
        rx(FreeWorld)(world);
    }
}

static void checkpoints_and_snapshots_keep_a_load_that_is_due(void) {
    World *world = weightless_world();
    Body body = add_cube(world, 0, 0);
    rx(RigidBody_AddStepForceAtPoint)(body, vec(60, 0, 0), vec(0, -0.5, 0), 1);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Blob blob = snapshot_of(world);
    run(world, 1);
    rx(RigidBody_AddStepForce)(body, vec(0, 60, 0), 1);
    rx(RestoreCheckpoint)(world, checkpoint);
    World *worlds[] = {world, world_of(blob), world_without_caches(blob)};
    for (size_t i = 0; i < COUNT(worlds); i++) {
        body.world = worlds[i];
        run(worlds[i], 2);
        CHECK_VECTOR_NEAR(velocity_of(body), vec(1, 0, 0), 1e-5);
        CHECK_NEAR(spin_of(body), 3, 1e-5);
        rx(FreeWorld)(worlds[i]);
    }
    free(blob.data), rx(FreeCheckpoint)(checkpoint);
}

int main(void) {
    RUN(a_force_added_before_each_step_does_not_pile_up);
    RUN(loads_add_up_and_leave_the_lasting_ones_alone);
    RUN(a_force_acts_on_contacts_and_through_a_split_step);
    RUN(a_load_ends_with_a_reset_a_removal_or_a_step_spent_asleep);
    RUN(checkpoints_and_snapshots_keep_a_load_that_is_due);
    return 0;
}
