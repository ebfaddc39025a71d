/* Moving platforms, one-way platforms and conveyor belts, built as a game would build them. */
#include "stage.h"

static ColliderDesc deck(void) {
    return rx(CuboidColliderDesc)(vec(2, 0.1, 2));
}

/* The path starts from rest, and never accelerates harder than friction can follow. */
static Vector path(int step) {
    double swing = 1 - cos(step * DT);
    return vec(2 * swing, swing, -swing);
}

static void both_kinds_of_platform_carry_a_load_and_ignore_its_weight(void) {
    for (uint32_t type = RX(KINEMATIC_POSITION_BASED); type <= RX(KINEMATIC_VELOCITY_BASED); type++) {
        World *world = rx(NewWorld)();
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.bodyType = type;
        Body platform = add_body(world, desc, ZERO, deck()), load = add_cube(world, 1, 0.6);
        rx(Collider_SetMass)(collider_of(load), 1000);
        run_until_asleep(load, NULL, NULL);
        for (int step = 0; step < 400; step++) {
            Vector velocity = rx(VectorScale)(rx(VectorSub)(path(step + 1), path(step)), (Real)(1 / DT));
            if (type == RX(KINEMATIC_POSITION_BASED))
                rx(RigidBody_SetNextKinematicTranslation)(platform, path(step + 1));
            else
                rx(RigidBody_SetLinvel)(platform, velocity, 1);
            run(world, 1);
            CHECK_VECTOR_NEAR(place_of(platform), path(step + 1), 1e-3);
            CHECK_VECTOR_NEAR(velocity_of(platform), velocity, 1e-3);
            CHECK_VECTOR_NEAR(rx(VectorSub)(place_of(load), place_of(platform)), vec(1, 0.6, 0), 0.03);
        }
        rx(FreeWorld)(world);
    }
}

static void a_turning_platform_tilts_its_load(void) {
    World *world = rx(NewWorld)();
    Body platform = add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), ZERO, deck());
    Body load = add_cube(world, 1, 0.6);
    rx(RigidBody_SetAngvel)(platform, about_z(0.1), 1);
    run(world, 120);
    CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(load)), 0.2, 0.01);
    CHECK_VECTOR_NEAR(place_of(load), rx(RotationTransformVector)(rotation_z(0.2), vec(1, 0.6, 0)), 0.02);
    rx(FreeWorld)(world);
}

static void a_teleported_platform_leaves_its_load_behind(void) {
    World *world = rx(NewWorld)();
    Body platform = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), ZERO, deck());
    Body load = add_cube(world, 0, 0.6);
    for (int step = 1; step <= 60; step++) {
        rx(RigidBody_SetTranslation)(platform, vec(step * DT, 0, 0), 1);
        run(world, 1);
    }
    CHECK_VECTOR_NEAR(place_of(load), vec(0, 0.6, 0), 0.01);
    rx(RigidBody_SetTranslation)(platform, vec(1, 3, 0), 1);
    run(world, 1);
    CHECK_VECTOR_NEAR(velocity_of(load), vec(0, -GRAVITY * DT, 0), 0.01);
    rx(FreeWorld)(world);
}

static void kinematic_bodies_pass_through_each_other(void) {
    for (int detect = 0; detect <= 1; detect++) {
        World *world = rx(NewWorld)();
        Body mover = add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), vec(-2, 0, 0), unit_cube());
        Body still = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), ZERO, unit_cube());
        if (detect)
            rx(Collider_SetActiveCollisionTypes)(collider_of(mover), RX(COLLISION_TYPES_KINEMATIC_KINEMATIC));
        rx(RigidBody_SetLinvel)(mover, vec(2, 0, 0), 1);
        run(world, 55);
        CHECK(in_contact(collider_of(mover), collider_of(still)) == detect);
        run(world, 65);
        CHECK_VECTOR_NEAR(place_of(mover), vec(2, 0, 0), 1e-3);
        CHECK_VECTOR_NEAR(place_of(still), ZERO, 0);
        rx(FreeWorld)(world);
    }
}

/* A hooked surface whose top is at y = 0, and a body. Either may come first in their pair. */
typedef struct Surface {
    World *world;
    Collider surface;
    Body body;
    int calls;
} Surface;

static Surface hooked_surface(int surface_first, double half_width, ColliderDesc shape, double x, double y) {
    Surface scene = {.world = rx(NewWorld)()};
    ColliderDesc desc = rx(CuboidColliderDesc)(vec(half_width, 0.1, half_width));
    desc.activeHooks = RX(MODIFY_SOLVER_CONTACTS);
    if (surface_first)
        scene.surface = add_parentless(scene.world, 0, -0.1, desc);
    scene.body = add_dynamic(scene.world, x, y, shape);
    if (!surface_first)
        scene.surface = add_parentless(scene.world, 0, -0.1, desc);
    return scene;
}

static void RAPIER_CALL one_way(void *data, const Read *read, Collider first, Collider second,
                                Context *context) {
    (void)read, (void)second;
    Surface *scene = data;
    Vector up = vec(0, SAME_HANDLE(first, scene->surface) ? 1 : -1, 0);
    CHECK(rx(ContactModificationContext_UpdateAsOnewayPlatform)(context, up, (Real)0.1) == RX(OK));
    scene->calls++;
}

static ColliderDesc jumper(int kind) {
    return kind == 0   ? unit_cube()
           : kind == 1 ? rx(BallColliderDesc)(0.5)
                       : rx(CapsuleYColliderDesc)(0.25, 0.25);
}

static void a_one_way_platform_lets_a_jump_through_and_catches_the_fall(void) {
    for (int variant = 0; variant < 6; variant++) {
        Surface scene = hooked_surface(variant % 2, 2, jumper(variant / 2), 0, -1.5);
        Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = one_way};
        rx(RigidBody_SetLinvel)(scene.body, vec(0, 7, 0), 1);
        run_with(scene.world, 42, &hooks, NULL);
        CHECK_NEAR(velocity_of(scene.body).y, 7 - GRAVITY * 0.7, 1e-3);
        run_until_asleep(scene.body, &hooks, NULL);
        CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, 0.5, 0), 0.02);
        rx(FreeWorld)(scene.world);
    }
}

static void a_jump_that_falls_short_drops_back_untouched(void) {
    for (int variant = 0; variant < 6; variant++) {
        Surface scene = hooked_surface(variant % 2, 2, jumper(variant / 2), 0, -1.5);
        Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = one_way};
        rx(RigidBody_SetLinvel)(scene.body, vec(0, 6, 0), 1);
        run_with(scene.world, 90, &hooks, NULL);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(0, 6 - GRAVITY * 1.5, 0), 1e-3);
        rx(FreeWorld)(scene.world);
    }
}

static void the_side_of_a_one_way_platform_does_not_block(void) {
    for (int variant = 0; variant < 6; variant++) {
        Surface scene = hooked_surface(variant % 2, 2, jumper(variant / 2), -3, 0);
        Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = one_way};
        rx(SetGravity)(scene.world, ZERO);
        rx(RigidBody_SetLinvel)(scene.body, vec(3, 0, 0), 1);
        run_with(scene.world, 120, &hooks, NULL);
        CHECK_VECTOR_NEAR(place_of(scene.body), vec(3, 0, 0), 1e-3);
        rx(FreeWorld)(scene.world);
    }
}

static void without_its_flag_the_platform_is_solid_from_below(void) {
    Surface scene = hooked_surface(1, 2, unit_cube(), 0, -1.5);
    Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = one_way};
    rx(Collider_SetActiveHooks)(scene.surface, 0);
    rx(RigidBody_SetLinvel)(scene.body, vec(0, 7, 0), 1);
    run_with(scene.world, 42, &hooks, NULL);
    CHECK(scene.calls == 0 && place_of(scene.body).y < -0.7);
    rx(FreeWorld)(scene.world);
}

static Vector belt_velocity;

static void RAPIER_CALL belt(void *data, const Read *read, Collider first, Collider second,
                             Context *context) {
    (void)read, (void)second;
    Real sign = SAME_HANDLE(first, ((Surface *)data)->surface) ? 1 : -1;
    Vector velocity = rx(VectorScale)(belt_velocity, sign);
    CHECK(rx(ContactModificationContext_SetTangentVelocity)(context, velocity) == RX(OK));
}

static void a_belt_drags_its_load_up_to_speed_in_world_space(void) {
    const Vector velocities[] = {vec(2, 0, 0), vec(-2, 0, 12), vec(0.02, 0, 0)};
    for (size_t variant = 0; variant < 2 * COUNT(velocities); variant++) {
        Surface scene = hooked_surface(variant % 2, 100, unit_cube(), 0, 0.5);
        Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = belt};
        rx(Collider_SetRotation)(scene.surface, rotation_z(RX(PI)));
        belt_velocity = velocities[variant / 2];
        run_with(scene.world, 18, &hooks, NULL);
        double speed = fmin(0.5 * GRAVITY * 0.3, rx(VectorLength)(belt_velocity));
        CHECK_NEAR(rx(VectorLength)(velocity_of(scene.body)), speed, 0.03);
        run_with(scene.world, 180, &hooks, NULL);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), belt_velocity, 0.005);
        CHECK_NEAR(place_of(scene.body).y, 0.5, SLOP);
        CHECK_VECTOR_NEAR(rx(Collider_Translation)(scene.surface), vec(0, -0.1, 0), 0);
        rx(FreeWorld)(scene.world);
    }
}

static void a_belt_without_friction_drags_nothing(void) {
    Surface scene = hooked_surface(1, 10, unit_cube(), 0, 0.5);
    Hooks hooks = {.user_data = &scene, .modify_solver_contacts_context = belt};
    rx(Collider_SetFriction)(scene.surface, 0);
    rx(Collider_SetFriction)(collider_of(scene.body), 0);
    belt_velocity = vec(2, 0, 0);
    run_with(scene.world, 60, &hooks, NULL);
    CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, 0.5, 0), SLOP);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(both_kinds_of_platform_carry_a_load_and_ignore_its_weight);
    RUN(a_turning_platform_tilts_its_load);
    RUN(a_teleported_platform_leaves_its_load_behind);
    RUN(kinematic_bodies_pass_through_each_other);
    RUN(a_one_way_platform_lets_a_jump_through_and_catches_the_fall);
    RUN(a_jump_that_falls_short_drops_back_untouched);
    RUN(the_side_of_a_one_way_platform_does_not_block);
    RUN(without_its_flag_the_platform_is_solid_from_below);
    RUN(a_belt_drags_its_load_up_to_speed_in_world_space);
    RUN(a_belt_without_friction_drags_nothing);
    return 0;
}
