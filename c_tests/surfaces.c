/* One-way surfaces and belts as collider data. Each scene runs with the surface first and second in its pair.
 */
#include "stage.h"

typedef struct Scene {
    World *world;
    Collider surface;
    Body body;
} Scene;

/* A slab whose top is at y = 2, turned so that its local +X points up, and a body. */
static Scene slab_and_body(int slab_first, double half_length, Vector place, ColliderDesc collider) {
    Scene scene;
    scene.world = rx(NewWorld)();
    ColliderDesc slab = rx(CuboidColliderDesc)(vec(0.1, half_length, 2));
    slab.position.rotation = rotation_z(RX(PI) / 2);
    if (slab_first)
        scene.surface = add_parentless(scene.world, 0, 1.9, slab);
    scene.body = add_body(scene.world, rx(DynamicRigidBodyDesc)(), place, collider);
    if (!slab_first)
        scene.surface = add_parentless(scene.world, 0, 1.9, slab);
    return scene;
}

static Rx(OneWay) one_way(Vector normal, double angle) {
    Rx(OneWay) value = {normal, (Real)angle};
    return value;
}

static Scene platform_and_body(int slab_first, Vector place, ColliderDesc collider, Vector velocity) {
    Scene scene = slab_and_body(slab_first, 2, place, collider);
    rx(Collider_SetOneWay)(scene.surface, one_way(vec(3, 0, 0), 0.3));
    rx(RigidBody_SetLinvel)(scene.body, velocity, 1);
    return scene;
}

static void check_free_flight(Scene scene, int steps) {
    Vector start = velocity_of(scene.body);
    for (int step = 1; step <= steps; step++) {
        run(scene.world, 1);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(start.x, start.y - GRAVITY * DT * step, 0), 1e-3);
        CHECK(!in_contact(scene.surface, collider_of(scene.body)));
    }
}

static ColliderDesc jumper(int variant) {
    return variant / 2 ? rx(BallColliderDesc)(0.5) : unit_cube();
}

static void what_jumps_clear_through_a_platform_lands_on_it_and_sleeps(void) {
    for (int variant = 0; variant < 4; variant++) {
        Scene scene = platform_and_body(variant % 2, vec(0, 0.5, 0), jumper(variant), vec(0, 7, 0));
        run_until_asleep(scene.body, NULL, NULL);
        CHECK_NEAR(place_of(scene.body).y, 2.5, SLOP);
        rx(FreeWorld)(scene.world);
    }
}

static void what_jumps_short_is_never_popped_out(void) {
    /* The highest of these leaves its bottom 2 cm below the top. */
    const double speeds[] = {5, 6, 6.25};
    for (int variant = 0; variant < 12; variant++) {
        Scene scene = platform_and_body(variant % 2, vec(0, 0.5, 0), jumper(variant % 4),
                                        vec(0, speeds[variant / 4], 0));
        check_free_flight(scene, 80);
        rx(FreeWorld)(scene.world);
    }
}

static void a_body_that_is_first_seen_on_its_way_out_of_the_top_is_not_pushed(void) {
    for (int first = 0; first < 2; first++) {
        Scene scene =
            platform_and_body(first, vec(0, 1.5, 0), rx(BallColliderDesc)((Real)0.1), vec(0, 30, 0));
        check_free_flight(scene, 4);
        rx(FreeWorld)(scene.world);
    }
}

static void the_side_never_blocks(void) {
    for (int variant = 0; variant < 4; variant++) {
        Scene scene = platform_and_body(variant % 2, vec(-2.7, 2.2, 0), jumper(variant), vec(6, 1, 0));
        check_free_flight(scene, 40);
        rx(FreeWorld)(scene.world);
    }
}

static void a_box_slides_from_flush_ground_onto_a_platform(void) {
    for (int first = 0; first < 2; first++) {
        ColliderDesc puck = unit_cube();
        puck.friction = 0;
        puck.frictionCombineRule = RX(COMBINE_MIN);
        Scene scene = platform_and_body(first, vec(-4, 2.5, 0), puck, vec(3, 0, 0));
        add_parentless(scene.world, -4, 1, rx(CuboidColliderDesc)(vec(2, 1, 2)));
        run(scene.world, 80);
        CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, 2.5, 0), 0.02);
        rx(FreeWorld)(scene.world);
    }
}

static void setting_a_side_judges_a_sleepers_contact_anew_by_the_angle(void) {
    for (int variant = 0; variant < 4; variant++) {
        int holds = variant / 2;
        Scene scene = slab_and_body(variant % 2, 2, vec(0, 2.5, 0), unit_cube());
        rx(Collider_SetOneWay)(scene.surface, one_way(vec(1, 0, 0), 0));
        run_until_asleep(scene.body, NULL, NULL);
        rx(Collider_SetOneWay)(scene.surface, one_way(vec(cos(0.5), sin(0.5), 0), holds ? 0.51 : 0.49));
        run(scene.world, 1);
        CHECK(!rx(RigidBody_IsSleeping)(scene.body));
        CHECK_NEAR(velocity_of(scene.body).y, holds ? 0 : -GRAVITY * DT, 1e-3);

        rx(Collider_SetOneWay)(scene.surface, one_way(ZERO, 0));
        run_until_asleep(scene.body, NULL, NULL);
        CHECK_NEAR(place_of(scene.body).y, 2.5, SLOP);
        rx(FreeWorld)(scene.world);
    }
}

static void a_belt_wakes_its_cargo_and_drags_it_up_to_speed(void) {
    for (int first = 0; first < 2; first++) {
        Scene scene = slab_and_body(first, 20, vec(0, 2.5, 0), unit_cube());
        run_until_asleep(scene.body, NULL, NULL);
        /* Local -Y is the world's +X. Local X is the normal, and counts for nothing. */
        rx(Collider_SetSurfaceVelocity)(scene.surface, vec(5, -2, 0));
        run(scene.world, 12);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(0.5 * GRAVITY * 12 * DT, 0, 0), 0.02);
        run(scene.world, 120);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(2, 0, 0), 1e-3);

        rx(Collider_SetSurfaceVelocity)(scene.surface, vec(5, 0, 0));
        run_until_asleep(scene.body, NULL, NULL);
        rx(FreeWorld)(scene.world);
    }
}

static void a_slow_belt_keeps_its_cargo_awake_even_if_that_arrives_asleep(void) {
    Scene scene = slab_and_body(1, 20, vec(0, 2.5, 0), unit_cube());
    rx(RigidBody_Sleep)(scene.body);
    rx(Collider_SetSurfaceVelocity)(scene.surface, vec(0, -0.02, 0));
    run(scene.world, 180);
    CHECK_NEAR(place_of(scene.body).x, 0.06, 1e-3);
    rx(FreeWorld)(scene.world);
}

static void a_body_with_a_moving_surface_drives_itself_like_a_track(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetSurfaceVelocity)(scene.cube, vec(-1, 0, 0));
    run(scene.world, 60);
    CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(1, 0, 0), 1e-3);
    rx(FreeWorld)(scene.world);
}

typedef struct Seen {
    size_t contacts;
    Vector tangent_velocity;
} Seen;

static void RAPIER_CALL look(void *data, const Read *read, Collider a, Collider b, Context *context) {
    (void)read, (void)a, (void)b;
    Seen *seen = data;
    seen->contacts = rx(ContactModificationContext_SolverContactCount)(context);
    if (seen->contacts > 0)
        seen->tangent_velocity = rx(ContactModificationContext_SolverContact)(context, 0).tangent_velocity;
}

static void hooks_see_the_contacts_as_the_surface_left_them(void) {
    Scene scene = slab_and_body(1, 2, vec(0, 2.5, 0), unit_cube());
    Seen seen = {0, ZERO};
    Hooks hooks = {&seen, NULL, NULL, NULL, look};
    rx(Collider_SetActiveHooks)(scene.surface, RX(MODIFY_SOLVER_CONTACTS));
    rx(Collider_SetSurfaceVelocity)(scene.surface, vec(0, -2, 0));
    run_with(scene.world, 1, &hooks, NULL);
    CHECK_VECTOR_NEAR(seen.tangent_velocity, vec(2, 0, 0), 1e-5);
    rx(Collider_SetOneWay)(scene.surface, one_way(vec(-1, 0, 0), 0.3));
    run_with(scene.world, 1, &hooks, NULL);
    CHECK(seen.contacts == 0);
    rx(FreeWorld)(scene.world);
}

static void the_settings_read_back_and_a_bad_or_unchanged_one_does_nothing(void) {
    Resting scene = cube_on_floor();
    CHECK_SAME_BITS(Rx(OneWay), rx(Collider_OneWay)(scene.floor), one_way(ZERO, 0));
    CHECK_SAME_BITS(Vector, rx(Collider_SurfaceVelocity)(scene.floor), ZERO);
    Rx(OneWay) up = one_way(vec(0, 2, 0), 0.25);
    rx(Collider_SetOneWay)(scene.floor, up);
    rx(Collider_SetSurfaceVelocity)(scene.floor, vec(0, 1, 0));
    run_until_asleep(scene.body, NULL, NULL);

    rx(Collider_SetOneWay)(scene.floor, up);
    CHECK_FAILS(rx(Collider_SetOneWay)(scene.floor, one_way(vec(NAN, 1, 0), 0)), RX(INVALID_ARGUMENT),
                "value.localNormal");
    CHECK_FAILS(rx(Collider_SetOneWay)(scene.floor, one_way(vec(0, 1, 0), -1)), RX(INVALID_ARGUMENT),
                "value.angle");
    CHECK_FAILS(rx(Collider_SetSurfaceVelocity)(scene.floor, vec(INFINITY, 0, 0)), RX(INVALID_ARGUMENT),
                "local_velocity");
    run(scene.world, 1);
    CHECK(rx(RigidBody_IsSleeping)(scene.body));
    CHECK_SAME_BITS(Rx(OneWay), rx(Collider_OneWay)(scene.floor), up);
    CHECK_SAME_BITS(Vector, rx(Collider_SurfaceVelocity)(scene.floor), vec(0, 1, 0));
    rx(FreeWorld)(scene.world);
}

static void a_contact_that_began_on_the_solid_side_stays_solid_as_its_normal_turns(void) {
    World *world = rx(NewWorld)();
    Collider dome = add_parentless(world, 0, 0, rx(BallColliderDesc)(2));
    rx(Collider_SetOneWay)(dome, one_way(vec(0, 1, 0), 0.2));
    Body ball = add_dynamic(world, 2.5 * sin(0.1), 2.5 * cos(0.1), rx(BallColliderDesc)(0.5));
    for (int step = 0; place_of(ball).x < 2.5 * sin(0.6); step++) {
        run(world, 1);
        CHECK(step < 300);
        CHECK_NEAR(rx(VectorLength)(place_of(ball)), 2.5, 0.02);
    }
    rx(FreeWorld)(world);
}

static void setting_a_side_makes_a_passing_contact_solid_if_its_normal_fits(void) {
    for (int first = 0; first < 2; first++) {
        Scene scene = slab_and_body(first, 2, vec(0, 2.5, 0), unit_cube());
        rx(Collider_SetOneWay)(scene.surface, one_way(vec(-1, 0, 0), 0.3));
        check_free_flight(scene, 1);
        rx(Collider_SetOneWay)(scene.surface, one_way(vec(1, 0, 0), 0.3));
        run(scene.world, 90);
        CHECK_NEAR(place_of(scene.body).y, 2.5, SLOP);
        rx(FreeWorld)(scene.world);
    }
}

static void a_belt_without_friction_drags_nothing(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetFriction)(scene.floor, 0);
    rx(Collider_SetFriction)(scene.cube, 0);
    rx(Collider_SetSurfaceVelocity)(scene.floor, vec(2, 0, 0));
    run(scene.world, 30);
    CHECK_NEAR(velocity_of(scene.body).x, 0, 1e-4);
    rx(FreeWorld)(scene.world);
}

static void a_removed_collider_has_no_surface(void) {
    Resting scene = cube_on_floor();
    rx(RemoveCollider)(scene.floor, 1);
    CHECK_FAILS(rx(Collider_SetOneWay)(scene.floor, one_way(ZERO, 0)), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_OneWay)(scene.floor), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_SetSurfaceVelocity)(scene.floor, ZERO), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Collider_SurfaceVelocity)(scene.floor), RX(INVALID_HANDLE), "handle");
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(what_jumps_clear_through_a_platform_lands_on_it_and_sleeps);
    RUN(what_jumps_short_is_never_popped_out);
    RUN(a_body_that_is_first_seen_on_its_way_out_of_the_top_is_not_pushed);
    RUN(the_side_never_blocks);
    RUN(a_box_slides_from_flush_ground_onto_a_platform);
    RUN(setting_a_side_judges_a_sleepers_contact_anew_by_the_angle);
    RUN(a_belt_wakes_its_cargo_and_drags_it_up_to_speed);
    RUN(a_slow_belt_keeps_its_cargo_awake_even_if_that_arrives_asleep);
    RUN(a_body_with_a_moving_surface_drives_itself_like_a_track);
    RUN(hooks_see_the_contacts_as_the_surface_left_them);
    RUN(the_settings_read_back_and_a_bad_or_unchanged_one_does_nothing);
    RUN(a_contact_that_began_on_the_solid_side_stays_solid_as_its_normal_turns);
    RUN(setting_a_side_makes_a_passing_contact_solid_if_its_normal_fits);
    RUN(a_belt_without_friction_drags_nothing);
    RUN(a_removed_collider_has_no_surface);
    return 0;
}
