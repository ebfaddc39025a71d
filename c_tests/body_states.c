/* A body's mass properties, and writing many bodies' states in one call. */
#include "stage.h"

enum { MOTION = RX(STATE_POSITION) | RX(STATE_LINVEL) | RX(STATE_ANGVEL) };

static void mass_properties_follow_the_parallel_axis_theorem(void) {
    World *world = rx(NewWorld)();
    Body body = add_cube(world, 5, 5);
    ColliderDesc second = unit_cube();
    second.position = at(2, 0, 0);
    rx(InsertCollider)(body, &second);
    Rx(MassProperties) found = rx(RigidBody_MassProperties)(body);
    CHECK_NEAR(found.mass, 2, 1e-5);
    CHECK_VECTOR_NEAR(found.local_com, vec(1, 0, 0), 1e-5);
    CHECK_NEAR(z_part(found.principal_inertia), 2 * (1.0 / 6 + 1), 1e-5);
    rx(FreeWorld)(world);
}

static void bulk_write_equals_single_setters(void) {
    World *worlds[] = {rx(NewWorld)(), rx(NewWorld)()};
    Body bodies[2][8];
    Rx(RigidBodyState) states[8];
    for (int i = 0; i < 8; i++) {
        bodies[0][i] = add_cube(worlds[0], 2 * i, 0), bodies[1][i] = add_cube(worlds[1], 2 * i, 0);
        states[i] = (Rx(RigidBodyState)){.position = {vec(i, 9, 0), rotation_z(i)}, vec(1, i, 0), about_z(i)};
        rx(RigidBody_SetPosition)(bodies[0][i], states[i].position, 1);
        rx(RigidBody_SetLinvel)(bodies[0][i], states[i].linvel, 1);
        rx(RigidBody_SetAngvel)(bodies[0][i], states[i].angvel, 1);
    }
    uint64_t before = rx(StateHash)(worlds[1]);
    states[7].linvel.x = NAN;
    CHECK_FAILS(rx(RigidBodyWriteStates)(worlds[1], bodies[1], 8, states, 8, MOTION, 1), RX(INVALID_ARGUMENT),
                "states[7].linvel");
    states[7].linvel.x = 1;
    CHECK_FAILS(rx(RigidBodyWriteStates)(worlds[1], bodies[1], 8, states, 7, MOTION, 1), RX(INVALID_ARGUMENT),
                "state_count");
    CHECK(rx(StateHash)(worlds[1]) == before);
    rx(RigidBodyWriteStates)(worlds[1], bodies[1], 8, states, 8, MOTION, 1);
    run(worlds[0], 5), run(worlds[1], 5);
    CHECK(rx(StateHash)(worlds[0]) == rx(StateHash)(worlds[1]));
    rx(FreeWorld)(worlds[0]), rx(FreeWorld)(worlds[1]);
}

static void kinematic_targets_are_written_too(void) {
    World *world = rx(NewWorld)();
    Body body = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), ZERO, unit_cube());
    Rx(RigidBodyState) state = {.position = at(1, 0, 0), .linvel = vec(NAN, 0, 0)};
    rx(RigidBodyWriteStates)(world, &body, 1, &state, 1, RX(STATE_NEXT_KINEMATIC_POSITION), 0);
    CHECK(place_of(body).x == 0);
    run(world, 1);
    CHECK_VECTOR_NEAR(velocity_of(body), vec(60, 0, 0), 1e-3);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(mass_properties_follow_the_parallel_axis_theorem);
    RUN(bulk_write_equals_single_setters);
    RUN(kinematic_targets_are_written_too);
}
