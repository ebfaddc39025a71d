/* A character on lifts, turntables, belts and one-way platforms, and among dynamic bodies. */
#include "walker.h"

/* 4 wide and 0.2 thick, with its top at the body's origin. */
static Body add_platform(Walker *walker, BodyDesc desc, double y) {
    return add_body(walker->world, desc, scaled(walker, 0, y, 0), block(walker, -2, 2, -0.2, 0));
}

static Body add_driven_platform(Walker *walker, double x_speed, double y_speed) {
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.linvel = scaled(walker, x_speed, y_speed, 0);
    return add_platform(walker, desc, 0);
}

static Body add_own_body(Walker *walker) {
    Body body = add_body(walker->world, rx(KinematicPositionBasedRigidBodyDesc)(), walker->pose.translation,
                         collider_for(walker->shape));
    return walker->options.filter.exclude_rigid_body = body;
}

static void make_one_way(Collider collider) {
    rx(Collider_SetOneWay)(collider, (Rx(OneWay)){vec(0, 1, 0), 0.5});
}

static double height_of(const Walker *walker, Body body) {
    return place_of(body).y / walker->scale;
}

/* The velocity is at scale 1. */
static void check_ground(const Walker *walker, Collider collider, Vector normal, Vector velocity,
                         double tolerance) {
    Rx(CharacterGround) ground = kcc(Ground)(walker->controller);
    CHECK(ground.found && SAME_HANDLE(ground.collider, collider));
    CHECK_VECTOR_NEAR(ground.normal, normal, 1e-3);
    CHECK_VECTOR_NEAR(rx(VectorScale)(ground.velocity, (Real)(1 / walker->scale)), velocity, tolerance);
}

/* The orders in which a game may aim a platform, move the character and step. */
typedef enum Loop { AIM_STEP_MOVE, AIM_STEP_MOVE_TELEPORT, AIM_MOVE_STEP, MOVE_AIM_STEP, LOOPS } Loop;

static void aim(Walker *walker, Body platform, Vector target) {
    if (rx(RigidBody_BodyType)(platform) == RX(KINEMATIC_POSITION_BASED))
        rx(RigidBody_SetNextKinematicTranslation)(platform, target);
    else
        rx(RigidBody_SetLinvel)(
            platform, rx(VectorScale)(rx(VectorSub)(target, place_of(platform)), (Real)(1 / walker->dt)), 1);
}

static void frame(Walker *walker, Loop loop, Body platform, Vector target) {
    Body own = walker->options.filter.exclude_rigid_body;
    if (loop != MOVE_AIM_STEP)
        aim(walker, platform, target);
    if (loop < AIM_MOVE_STEP)
        run(walker->world, 1);
    walk(walker, 0);
    if (loop == AIM_STEP_MOVE_TELEPORT)
        rx(RigidBody_SetTranslation)(own, walker->pose.translation, 1);
    if (loop == MOVE_AIM_STEP)
        aim(walker, platform, target);
    if (loop >= AIM_MOVE_STEP) {
        rx(RigidBody_SetNextKinematicTranslation)(own, walker->pose.translation);
        run(walker->world, 1);
    }
}

/* Rides a lift at y = 2 sin(t). Two of the loops cannot know in the first step how it is going to move. */
static void check_lift(Variant variant, Loop loop, BodyDesc desc, int is_one_way, double seconds) {
    Walker walker = new_walker(variant);
    Body lift = add_platform(&walker, desc, 0);
    if (is_one_way) {
        make_one_way(collider_of(lift));
        kcc(SetSnapToGround)(walker.controller, 0, absolute(0));
    }
    if (loop != AIM_STEP_MOVE)
        add_own_body(&walker);
    int first = loop == MOVE_AIM_STEP || loop == AIM_STEP_MOVE_TELEPORT ? 2 : 1;
    double unforeseen = loop == MOVE_AIM_STEP ? 2 * walker.dt * walker.dt : 0;
    for (int step = 1; step <= steps_in(&walker, seconds); step++) {
        frame(&walker, loop, lift, scaled(&walker, 0, 2 * sin(step * walker.dt), 0));
        CHECK(walker.last.grounded && x_of(&walker) == 0);
        if (step < first)
            continue;
        CHECK_NEAR(feet_of(&walker) - height_of(&walker, lift), OFFSET, 1e-4 + unforeseen);
        double speed = 2 * (sin(step * walker.dt) - sin((step - 1) * walker.dt)) / walker.dt;
        check_ground(&walker, collider_of(lift), vec(0, 1, 0), vec(0, speed, 0),
                     2e-3 + unforeseen / walker.dt);
    }
    free_walker(&walker);
}

static void it_keeps_its_gap_on_a_lift_in_any_order_of_calls(void) {
    BodyDesc by_position = rx(KinematicPositionBasedRigidBodyDesc)(),
             by_velocity = rx(KinematicVelocityBasedRigidBodyDesc)();
    for (Loop loop = 0; loop < LOOPS; loop++) {
        check_lift(VARIANTS[0], loop, by_position, 0, loop % 2 ? 7 : 60);
        for (size_t i = 1; i < COUNT(VARIANTS); i++)
            check_lift(VARIANTS[i], loop, (i + loop) % 2 ? by_position : by_velocity, i % 3 == 1, 4);
    }
}

static void a_fast_platform_that_starts_and_stops_at_once_keeps_it_in_place(Walker *walker) {
    Body platform = add_platform(walker, rx(KinematicPositionBasedRigidBodyDesc)(), 0);
    const double stops[][2] = {{0, 0}, {3, 5}, {6, 10}, {6, 10}, {6, 10}, {-4, -8}, {-4, -8}, {0, 0}, {0, 0}};
    for (Loop loop = AIM_STEP_MOVE; loop <= AIM_MOVE_STEP; loop += AIM_MOVE_STEP) {
        for (size_t i = 0; i < COUNT(stops); i++) {
            frame(walker, loop, platform, scaled(walker, stops[i][0], stops[i][1], 0));
            CHECK(walker->last.grounded);
            CHECK_NEAR(x_of(walker), stops[i][0], 1e-4);
            CHECK_NEAR(feet_of(walker), stops[i][1] + OFFSET, 1e-4);
        }
        add_own_body(walker);
    }
}

static void it_walks_on_a_moving_platform_until_a_wall_stops_it(Walker *walker) {
    Body platform = add_driven_platform(walker, 2, 1);
    add_block(walker, 3, 4, -5, 5);
    for (int step = 1; step <= steps_in(walker, 2); step++) {
        run(walker->world, 1);
        CHECK(walk(walker, 0.5).grounded);
        CHECK_NEAR(x_of(walker), fmin(2.5 * step * walker->dt, 3 - RADIUS - OFFSET), 1e-3);
        CHECK_NEAR(feet_of(walker) - height_of(walker, platform), OFFSET, 1e-4);
    }
}

static void a_rising_platform_catches_a_falling_character(Walker *walker) {
    Body platform = add_driven_platform(walker, 0, 12);
    make_one_way(collider_of(platform));
    put(walker, 0, 5);
    for (int step = 0; step < steps_in(walker, 1); step++) {
        run(walker->world, 1);
        walk(walker, 0);
        CHECK(feet_of(walker) - height_of(walker, platform) > OFFSET - 1e-4);
    }
    CHECK(walker->last.grounded);
}

static void a_lift_that_sinks_through_a_floor_leaves_it_there(Walker *walker) {
    add_driven_platform(walker, 0, -2);
    add_block(walker, -5, 5, -1.1, -1);
    for (int step = 1; step <= steps_in(walker, 1); step++) {
        run(walker->world, 1);
        CHECK(walk(walker, 0).grounded);
        CHECK_NEAR(feet_of(walker), fmax(-2 * step * walker->dt, -1) + OFFSET, 1e-4);
    }
}

static void a_tilting_platform_keeps_it_at_the_offset(Walker *walker) {
    Body platform = add_driven_platform(walker, 0, 0);
    rx(RigidBody_SetAngvel)(platform, about_z(-0.3), 1);
    put(walker, 1, OFFSET);
    for (int step = 1; step <= steps_in(walker, 1); step++) {
        run(walker->world, 1);
        CHECK(walk(walker, 0).grounded);
        CHECK_NEAR(clearance_of(walker) * cos(0.3 * step * walker->dt), OFFSET, 2e-4);
    }
    /* It turns about its centre of mass, 0.1 under its top. */
    CHECK_NEAR(x_of(walker), cos(0.3) + 0.1 * sin(0.3), 0.002);
}

#if DIM == 3
static void a_turntable_carries_it_in_a_circle(Walker *walker) {
    rx(RigidBody_SetAngvel)(add_driven_platform(walker, 0, 0), vec(0, 2, 0), 1);
    put(walker, 1.5, OFFSET);
    for (int step = 1; step <= steps_in(walker, 3); step++) {
        run(walker->world, 1);
        walk(walker, 0);
        double angle = 2 * step * walker->dt;
        Vector expected = scaled(walker, 1.5 * cos(angle), HEIGHT / 2 + OFFSET, -1.5 * sin(angle));
        CHECK_VECTOR_NEAR(walker->pose.translation, expected, 1e-3 * walker->scale);
    }
}
#endif

static void a_moving_wall_shoves_it_but_not_through_a_fixed_one(Walker *walker) {
    add_ground(walker);
    add_block(walker, 6, 6.05, 0, 3);
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.linvel = scaled(walker, 10, 0, 0);
    Body wall = add_body(walker->world, desc, scaled(walker, -1, 0, 0), block(walker, -0.05, 0, 0, 3));
    for (int step = 0; step < steps_in(walker, 0.8); step++) {
        run(walker->world, 1);
        walk(walker, 0);
        double face = place_of(wall).x / walker->scale, clear = RADIUS + OFFSET;
        if (face + clear < 6 - clear)
            CHECK_NEAR(x_of(walker), fmax(face + clear, 0), 2e-4);
        CHECK(x_of(walker) < 6 - clear + 2e-4 && feet_of(walker) > OFFSET - 2e-4);
    }
}

static void a_belt_carries_it_at_its_surface_velocity(Walker *walker) {
    Collider belt = add_block(walker, -3, 3, -1, 0);
    add_block(walker, 3, 9, -1, 0);
    CHECK_VECTOR_NEAR(walk(walker, 0).translation, ZERO, 0);
    rx(Collider_SetSurfaceVelocity)(belt, scaled(walker, 2, 5, 0));
    walk_for(walker, 0, 1);
    CHECK_NEAR(x_of(walker), 2, 1e-4);
    walk_for(walker, -2, 1);
    CHECK_NEAR(x_of(walker), 2, 1e-4);
    walk_for(walker, 0, 1);
    CHECK(x_of(walker) > 3 - 1e-3 && walk(walker, 0).translation.x == 0);
    CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
    put(walker, 0, 1);
    CHECK(walk(walker, 0).translation.x == 0);
}

static void a_sloping_belt_carries_it_up_and_down(Walker *walker) {
    double angle = 25 * DEGREES;
    Collider belt = add_slope(walker, 0, angle);
    kcc(SetSnapToGround)(walker->controller, 0, absolute(0));
    put(walker, 0, 1);
    move_by(walker, 0, -2, 0);
    for (double speed = -6; speed < 7; speed += 12) {
        rx(Collider_SetSurfaceVelocity)(belt, scaled(walker, speed, 0, 0));
        Vector along = scaled(walker, speed * walker->dt * cos(angle), speed * walker->dt * sin(angle), 0);
        for (int step = 0; step < 10; step++) {
            CHECK(walk(walker, 0).grounded);
            CHECK_VECTOR_NEAR(walker->last.translation, along, 2e-4 * walker->scale);
            check_ground(walker, belt, vec(-sin(angle), cos(angle), 0),
                         vec(speed * cos(angle), speed * sin(angle), 0), 5e-3);
        }
    }
}

static void its_ground_is_what_it_stood_on_after_the_latest_move(Walker *walker) {
    CHECK(!kcc(Ground)(walker->controller).found);
    Collider floor = add_block(walker, -5, -3, -1, 0);
    Body lift = add_driven_platform(walker, 1, 0.5);
    rx(Collider_SetSurfaceVelocity)(collider_of(lift), scaled(walker, 2, 0, 0));
    run(walker->world, 1);
    walk(walker, 0);
    check_ground(walker, collider_of(lift), vec(0, 1, 0), vec(3, 0.5, 0), 1e-3);
    Vector point = kcc(Ground)(walker->controller).point;
    CHECK_NEAR(point.y / walker->scale, height_of(walker, lift), 1e-4);
    CHECK_NEAR(point.x / walker->scale, x_of(walker), RADIUS + 1e-4);

    put(walker, -4, OFFSET);
    walk(walker, 1);
    check_ground(walker, floor, vec(0, 1, 0), ZERO, 0);
    move_by(walker, 0, 1, 0);
    Rx(CharacterGround) none = kcc(Ground)(walker->controller);
    CHECK(!none.found && SAME_HANDLE(none.collider, RX(INVALID_COLLIDER_HANDLE)));
    CHECK_FAILS(kcc(Ground)(NULL), RX(NULL_POINTER), "controller");
}

/* A cube of 0.5 and 1 kg, with its bottom at y. */
static Body add_parcel(Walker *walker, double x, double y) {
    ColliderDesc cube = rx(CuboidColliderDesc)(scaled(walker, 0.25, 0.25, 0.25));
    Body parcel = add_body(walker->world, rx(DynamicRigidBodyDesc)(), scaled(walker, x, y + 0.25, 0), cube);
    rx(Collider_SetMass)(collider_of(parcel), 1);
    return parcel;
}

static void a_belt_that_starts_carries_it_and_the_cargo_that_slept_there(Walker *walker) {
    /* In longer steps the parcel rocks as it is dragged. */
    walker->dt = fmin(walker->dt, 1.0 / 30);
    rx(SetTimeStep)(walker->world, (Real)walker->dt);
    Collider belt = add_ground(walker);
    Body parcel = add_parcel(walker, -2, 0);
    for (double speed = 0.5; speed < 9; speed *= 4) {
        run_until_asleep(parcel, NULL, NULL);
        rx(Collider_SetSurfaceVelocity)(belt, scaled(walker, speed, 0, 0));
        double start = x_of(walker);
        for (int step = 1; step <= steps_in(walker, 3); step++) {
            run(walker->world, 1);
            walk(walker, 0);
            double time = step * walker->dt;
            CHECK(!rx(RigidBody_IsSleeping)(parcel));
            CHECK_NEAR(velocity_of(parcel).x / walker->scale, fmin(0.5 * GRAVITY * time, speed), 0.05);
            CHECK_NEAR(x_of(walker) - start, speed * time, 2e-3);
            check_ground(walker, belt, vec(0, 1, 0), vec(speed, 0, 0), 1e-3);
        }
        rx(Collider_SetSurfaceVelocity)(belt, ZERO);
    }
}

/* Returns the height at which the jump ends. It must fly freely until it lands. */
static double jump(Walker *walker, double speed) {
    put(walker, 0, OFFSET);
    walker->rise_speed = speed;
    for (int step = 1; !walk(walker, 0).grounded; step++) {
        double time = step * walker->dt;
        CHECK_NEAR(feet_of(walker), OFFSET + speed * time - GRAVITY * time * time / 2, 1e-3);
    }
    return feet_of(walker) - OFFSET;
}

static void it_jumps_through_a_one_way_platform_and_lands_only_if_it_clears_it(Walker *walker) {
    add_ground(walker);
    make_one_way(add_block(walker, -2, 2, 1.8, 2));
    set_autostep(walker, 0.4, 0.1, 1);
    CHECK_NEAR(jump(walker, 7), 2, 1e-4);
    walk_for(walker, 1, 1);
    CHECK_NEAR(feet_of(walker), 2 + OFFSET, 1e-4);
    CHECK_NEAR(jump(walker, 6), 0, 1e-4);
    CHECK_NEAR(jump(walker, sqrt(2 * GRAVITY * 1.98)), 0, 1e-4);
}

static void it_is_not_grounded_on_its_way_up_out_of_a_one_way_platform(Walker *walker) {
    make_one_way(add_block(walker, -2, 2, 1.8, 2));
    put(walker, 0, 1.98);
    for (int step = 0; step < 50; step++)
        CHECK(!move_by(walker, 0, OFFSET / 10, 0).grounded);
    CHECK_NEAR(feet_of(walker), 2.03, 1e-4);
}

static void a_box_jumps_through_a_one_way_platform_as_it_does(Walker *walker) {
    add_ground(walker);
    make_one_way(add_block(walker, -2, 2, 1.8, 2));
    const double speeds[] = {5, 6, 7, 9, 14};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        double apex = speeds[i] * speeds[i] / (2 * GRAVITY), landing = apex > 2 ? 2 : 0, highest = 0;
        CHECK_NEAR(jump(walker, speeds[i]), landing, 1e-4);
        Body parcel = add_parcel(walker, 1, 0);
        rx(RigidBody_SetLinvel)(parcel, scaled(walker, 0, speeds[i], 0), 1);
        for (int step = 0; step < steps_in(walker, 4); step++) {
            run(walker->world, 1);
            highest = fmax(highest, height_of(walker, parcel) - 0.25);
        }
        CHECK(highest < apex + SLOP);
        CHECK_NEAR(height_of(walker, parcel) - 0.25, landing, 2 * SLOP);
        rx(RemoveRigidBody)(parcel, 1);
    }
}

static void the_side_of_a_one_way_platform_never_blocks(Walker *walker) {
    add_ground(walker);
    set_autostep(walker, 0.4, 0.1, 1);
    for (double top = 0.2; top < 2.1; top += 0.9) {
        Collider platform = add_block(walker, 1, 5, top - 0.2, top);
        make_one_way(platform);
        put(walker, 0, OFFSET);
        for (int step = 0; step < 30; step++)
            CHECK_VECTOR_NEAR(move_by(walker, 0.2, -0.01, 0).translation, scaled(walker, 0.2, 0, 0),
                              1e-4 * walker->scale);
        rx(RemoveCollider)(platform, 0);
    }
}

static void it_walks_from_solid_ground_over_flush_one_way_platforms(Walker *walker) {
    add_block(walker, -1, 1, -1, 0);
    for (int x = 1; x < 6; x++)
        rx(Collider_SetOneWay)(add_block(walker, x, x + 1, -0.2, 0),
                               (Rx(OneWay)){vec(0, 1, 0), x % 2 ? 0 : 1});
    for (int step = 0; step < 50; step++) {
        CHECK(move_by(walker, 0.1, -0.05, 0).grounded);
        CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
    }
    CHECK_NEAR(x_of(walker), 5, 1e-4);
}

/* A cube of 1 and 10 kg, whose left face is at x = 1. */
static Body add_crate(Walker *walker) {
    ColliderDesc cube = rx(CuboidColliderDesc)(scaled(walker, 0.5, 0.5, 0.5));
    Body crate = add_body(walker->world, rx(DynamicRigidBodyDesc)(), scaled(walker, 1.5, 0.5, 0), cube);
    rx(Collider_SetMass)(collider_of(crate), 10);
    return crate;
}

static void push(Walker *walker, double mass) {
    kcc(SolveCharacterCollisionImpulses)(walker->controller, walker->shape, (Real)walker->dt, (Real)mass,
                                         &walker->options);
}

static void a_push_is_a_collision_without_bounce(Walker *walker) {
    Body crate = add_crate(walker);
    put(walker, 0.68, -0.4);
    move_by(walker, 3 * walker->dt, 0, 0);
    CHECK_VECTOR_NEAR(velocity_of(crate), ZERO, 0);
    push(walker, 0);
    CHECK_VECTOR_NEAR(velocity_of(crate), ZERO, 0);
    push(walker, 70);
    CHECK_VECTOR_NEAR(velocity_of(crate), scaled(walker, 3 * 70.0 / 80, 0, 0), 0.01 * walker->scale);
    CHECK_NEAR(spin_of(crate), 0, 0.01);
}

static void it_pushes_a_crate_along_the_floor_but_not_through_a_wall(Walker *walker) {
    add_ground(walker);
    add_block(walker, 4, 5, 0, 3);
    /* In longer steps the crate itself sinks into the wall. */
    walker->dt = fmin(walker->dt, 1.0 / 30);
    rx(SetTimeStep)(walker->world, (Real)walker->dt);
    Body crate = add_crate(walker);
    rx(RigidBody_SetRotationsLocked)(crate, 1, 1);
    run_until_asleep(crate, NULL, NULL);
    for (int step = 0; step < steps_in(walker, 2.4); step++) {
        walk(walker, 2);
        push(walker, 70);
        run(walker->world, 1);
    }
    CHECK_NEAR(place_of(crate).x / walker->scale, 3.5, 0.03);
    CHECK_NEAR(x_of(walker), 3 - RADIUS - OFFSET, 0.05);
}

static void it_steps_onto_a_dynamic_body_only_if_allowed_and_then_rides_it(Walker *walker) {
    add_ground(walker);
    ColliderDesc slab = block(walker, 1, 4, 0, 0.2);
    slab.friction = 0;
    slab.frictionCombineRule = RX(COMBINE_MIN);
    Body raft = add_body(walker->world, rx(DynamicRigidBodyDesc)(), ZERO, slab);
    for (int allowed = 0; allowed < 2; allowed++) {
        set_autostep(walker, 0.3, 0.2, allowed);
        walk_for(walker, 1.5, 1);
        CHECK_NEAR(feet_of(walker), OFFSET + 0.2 * allowed, 1e-4);
    }
    double start = x_of(walker);
    rx(RigidBody_SetLinvel)(raft, scaled(walker, 1, 0, 0), 1);
    for (int step = 0; step < steps_in(walker, 1); step++) {
        run(walker->world, 1);
        CHECK(walk(walker, 0).grounded);
    }
    CHECK_NEAR(x_of(walker) - start, 1, 0.01);
}

int main(void) {
    RUN(it_keeps_its_gap_on_a_lift_in_any_order_of_calls);
    RUN_VARIANTS(a_fast_platform_that_starts_and_stops_at_once_keeps_it_in_place);
    RUN_VARIANTS(it_walks_on_a_moving_platform_until_a_wall_stops_it);
    RUN_VARIANTS(a_rising_platform_catches_a_falling_character);
    RUN_VARIANTS(a_lift_that_sinks_through_a_floor_leaves_it_there);
    RUN_VARIANTS(a_tilting_platform_keeps_it_at_the_offset);
#if DIM == 3
    RUN_VARIANTS(a_turntable_carries_it_in_a_circle);
#endif
    RUN_VARIANTS(a_moving_wall_shoves_it_but_not_through_a_fixed_one);
    RUN_VARIANTS(a_belt_carries_it_at_its_surface_velocity);
    RUN_VARIANTS(a_sloping_belt_carries_it_up_and_down);
    RUN_VARIANTS(its_ground_is_what_it_stood_on_after_the_latest_move);
    RUN_VARIANTS(a_belt_that_starts_carries_it_and_the_cargo_that_slept_there);
    RUN_VARIANTS(it_jumps_through_a_one_way_platform_and_lands_only_if_it_clears_it);
    RUN_VARIANTS(it_is_not_grounded_on_its_way_up_out_of_a_one_way_platform);
    RUN_VARIANTS(a_box_jumps_through_a_one_way_platform_as_it_does);
    RUN_VARIANTS(the_side_of_a_one_way_platform_never_blocks);
    RUN_VARIANTS(it_walks_from_solid_ground_over_flush_one_way_platforms);
    RUN_VARIANTS(a_push_is_a_collision_without_bounce);
    RUN_VARIANTS(it_pushes_a_crate_along_the_floor_but_not_through_a_wall);
    RUN_VARIANTS(it_steps_onto_a_dynamic_body_only_if_allowed_and_then_rides_it);
}
