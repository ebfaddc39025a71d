/* A character pushes with a bounded force, and heavy moving bodies push it. */
#include "walker.h"

#define MASS 80.0

static const Variant PUSHERS[] = {{CAPSULE, 1, 30},    {CAPSULE, 1, 60}, {CAPSULE, 1, 240},
                                  {BOX, 1, 120},       {BOX, 0.1, 60},   {CAPSULE, 100, 50},
                                  {ROUND_BOX, 3, 144}, {CYLINDER, 1, 60}};

/* The tests give their sizes, masses and speeds at scale 1. */
static Body add_load(Walker *walker, ColliderDesc desc, Vector place, double mass, double speed,
                     double friction) {
    BodyDesc body = rx(DynamicRigidBodyDesc)();
    body.linvel = scaled(walker, speed, 0, 0);
    desc.friction = (Real)friction, desc.frictionCombineRule = RX(COMBINE_MIN);
    desc.massMode = RX(MASS_TOTAL), desc.mass = (Real)mass;
    return add_body(walker->world, body, rx(VectorScale)(place, (Real)walker->scale), desc);
}

/* 4 long and 1.8 high, so that a push in the middle of its end does not tip it. */
static Body add_wagon(Walker *walker, double x, double mass, double speed, double friction) {
    ColliderDesc desc = rx(CuboidColliderDesc)(scaled(walker, 2, 0.9, 1));
    return add_load(walker, desc, vec(x, 0.9, 0), mass, speed, friction);
}

static Body add_ball(Walker *walker, double mass, double speed) {
    ColliderDesc desc = rx(BallColliderDesc)((Real)(0.12 * walker->scale));
    desc.restitution = 0.5, desc.restitutionCombineRule = RX(COMBINE_MAX);
    Body ball = add_load(walker, desc, vec(2, 1, 0), mass, speed, 0);
    rx(RigidBody_SetGravityScale)(ball, 0, 1);
    rx(RigidBody_SetCcdEnabled)(ball, 1);
    return ball;
}

static int has_body(const Walker *walker) {
    return walker->options.filter.exclude_rigid_body.world != NULL;
}

static void frame(Walker *walker, double speed) {
    walk(walker, speed);
    kcc(SolveCharacterCollisionImpulses)(walker->controller, walker->shape, (Real)walker->dt, MASS,
                                         &walker->options);
    if (has_body(walker))
        rx(RigidBody_SetNextKinematicTranslation)(walker->options.filter.exclude_rigid_body,
                                                  walker->pose.translation);
    run(walker->world, 1);
}

static void play(Walker *walker, double speed, double seconds) {
    for (int step = steps_in(walker, seconds); step > 0; step--)
        frame(walker, speed);
}

static double speed_of(const Walker *walker, Body body) {
    return velocity_of(body).x / walker->scale;
}

/* Between the character and a wagon to its right. */
static double gap_to(const Walker *walker, Body wagon) {
    return place_of(wagon).x / walker->scale - 2 - x_of(walker) - RADIUS;
}

static void set_force(Walker *walker, double force) {
    kcc(SetMaxPushForce)(walker->controller, (Rx(OptionalReal)){1, (Real)(force * walker->scale)});
}

/* Plays until the wagon has been slowed and the collision is over. */
static void play_until_struck(Walker *walker, Body wagon, double speed) {
    double before = speed_of(walker, wagon);
    for (int step = 0; fabs(speed_of(walker, wagon) - before) < 0.01 * fabs(before) * MASS / 3000; step++) {
        CHECK(step < steps_in(walker, 5));
        frame(walker, speed);
    }
    frame(walker, speed);
}

static void a_steady_push_accelerates_a_wagon_by_the_force(Walker *walker) {
    Body wagon = add_wagon(walker, 2.5, 1500, 0, 0);
    set_force(walker, 300);
    play(walker, 4, 0.5);
    double before = speed_of(walker, wagon);
    CHECK_NEAR(before, (4 * MASS + 300 * 0.45) / (1500 + MASS), 0.015);
    play(walker, 4, 2);
    CHECK_NEAR(speed_of(walker, wagon) - before, 2 * 300 / (1500 + MASS), 0.01);
}

static void by_default_it_moves_what_takes_less_than_its_weight(Walker *walker) {
    Body wagon = add_wagon(walker, 2.5, 2.2 * MASS, 0, 0.5);
    play(walker, 1, 2);
    double before = place_of(wagon).x;
    play(walker, 1, 1);
    CHECK_NEAR((place_of(wagon).x - before) / walker->scale, 0, 0.002);
    CHECK(gap_to(walker, wagon) < 2 * OFFSET && x_of(walker) < 0.5);
    rx(Collider_SetMass)(collider_of(wagon), (Real)(1.5 * MASS));
    play(walker, 1, 2);
    CHECK_NEAR(speed_of(walker, wagon), 1 - 0.5 * GRAVITY * walker->dt, 0.02);
}

static void a_light_crate_moves_at_its_pace(Walker *walker) {
    add_wagon(walker, 2.5, 20, 0, 0.5);
    play(walker, 4, 1);
    double before = x_of(walker);
    play(walker, 4, 1);
    CHECK_NEAR(x_of(walker) - before, 4, 0.15);
}

static void a_light_crate_is_no_lever_against_a_heavy_one(Walker *walker) {
    add_wagon(walker, 2.5, 30, 0, 0.5);
    Body heavy = add_wagon(walker, 6.5, 1500, 0, 0.5);
    play(walker, 4, 2);
    CHECK_NEAR(place_of(heavy).x / walker->scale, 6.5, 0.03);
}

static void letting_go_of_a_heavy_crate_throws_nobody_back(Walker *walker) {
    add_wagon(walker, 2.5, 1500, 0, 0.5);
    play(walker, 4, 0.5);
    double before = x_of(walker);
    play(walker, 0, 0.5);
    CHECK_NEAR(x_of(walker), before, OFFSET);
    play(walker, -2, 0.5);
    CHECK_NEAR(x_of(walker), before - 1, OFFSET);
}

static void a_wagon_shares_its_momentum_and_is_then_braked_by_the_force(Walker *walker) {
    Body wagon = add_wagon(walker, 3.1, 1000, -5, 0);
    play_until_struck(walker, wagon, 0);
    double braking = MASS * GRAVITY / (1000 + MASS), shared = speed_of(walker, wagon);
    CHECK_NEAR(shared, -5 * 1000 / (1000 + MASS), 0.01 + 2 * braking * walker->dt);
    Rx(CharacterCollision) met[8];
    CHECK(kcc(Collisions)(walker->controller, met, 8) > 0 &&
          SAME_HANDLE(met[0].collider, collider_of(wagon)));
    for (int step = steps_in(walker, 1); step > 0; step--) {
        frame(walker, 0);
        CHECK(walker->last.grounded);
        CHECK_NEAR(gap_to(walker, wagon), OFFSET, OFFSET / 2);
    }
    CHECK_NEAR(speed_of(walker, wagon) - shared, braking, 0.02);

    /* Once the wagon is gone, the character skids to a halt. */
    double speed = speed_of(walker, wagon), before = x_of(walker);
    rx(RemoveRigidBody)(wagon, 1);
    play(walker, 0, 1);
    CHECK_NEAR(before - x_of(walker), speed * speed / (2 * GRAVITY), 0.01 - speed * walker->dt);
}

static void walking_into_a_wagon_counts_its_own_momentum(Walker *walker) {
    Body wagon = add_wagon(walker, 4, 240, -5, 0);
    play_until_struck(walker, wagon, 3);
    CHECK_NEAR(speed_of(walker, wagon), (3 * MASS - 5 * 240) / (240 + MASS), 0.05 + GRAVITY * walker->dt / 2);
}

static void a_slow_wagon_pushes_it_too(Walker *walker) {
    Body wagon = add_wagon(walker, 2.4, 20000, -0.3, 0);
    play(walker, 0, 2);
    CHECK_NEAR(speed_of(walker, wagon), -0.3 + MASS * (0.3 + 1.7 * GRAVITY) / 20000, 0.01);
    CHECK_NEAR(gap_to(walker, wagon), OFFSET, OFFSET);
}

static void it_holds_a_load_that_is_less_than_its_force(Walker *walker) {
    Body wagon = add_wagon(walker, 2.31, 500, 0, 0);
    rx(RigidBody_AddForce)(wagon, scaled(walker, -0.7 * MASS * GRAVITY, 0, 0), 1);
    play(walker, 0, 1);
    double before = x_of(walker);
    play(walker, 0, 2);
    CHECK_NEAR(before, 0, 0.03);
    CHECK_NEAR(x_of(walker), before, 0.005);
    CHECK_NEAR(gap_to(walker, wagon), OFFSET, 1.5 * OFFSET);
}

static void a_light_ball_does_not_move_it(Walker *walker) {
    Body ball = add_ball(walker, 0.45, -15);
    play(walker, 0, 0.3);
    CHECK_NEAR(x_of(walker), 0, 1e-5);
    CHECK_NEAR(speed_of(walker, ball), has_body(walker) ? 7.5 : 0, 0.4);
    CHECK(place_of(ball).x / walker->scale > RADIUS + 0.12 - OFFSET);
}

static void a_wall_behind_it_stops_the_wagon(Walker *walker) {
    add_block(walker, -2, -1, 0, 3);
    Body wagon = add_wagon(walker, 3, 1000, -5, 0);
    play(walker, 0, 1);
    CHECK_NEAR(x_of(walker), -1 + RADIUS + OFFSET, 1e-3);
    CHECK_NEAR(speed_of(walker, wagon), 0, 0.1);
    CHECK(gap_to(walker, wagon) > -OFFSET);
}

static void a_light_crate_behind_it_does_not(Walker *walker) {
    Body crate = add_wagon(walker, -3, 10, 0, 0), wagon = add_wagon(walker, 3, 1000, -5, 0);
    play(walker, 0, 1);
    CHECK(speed_of(walker, wagon) < -3.7 && speed_of(walker, crate) < -3.7);
}

static void a_rolling_boulder_drives_it_along(Walker *walker) {
    ColliderDesc desc = rx(BallColliderDesc)((Real)(1.2 * walker->scale));
    Body boulder = add_load(walker, desc, vec(2.5, 1.2, 0), 8000, -6, 0.5);
    rx(RigidBody_SetAngvel)(boulder, about_z(5), 1);
    play(walker, 0, 0.6);
    CHECK_NEAR(speed_of(walker, boulder), -5.9, 0.1);
    CHECK_NEAR(place_of(boulder).x / walker->scale - x_of(walker), 1.2 + RADIUS + OFFSET, 2 * OFFSET);
}

static void cargo_on_its_own_platform_is_at_rest(Walker *walker) {
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.linvel = scaled(walker, -8, 0, 0);
    Body deck = add_body(walker->world, desc, ZERO, block(walker, -9, 9, 1, 2));
    add_load(walker, block(walker, -1, 1, 0, 1), vec(1.6, 2, 0), 1000, -8, 0.5);
    put(walker, 0, 2 + OFFSET);
    if (has_body(walker))
        rx(RigidBody_SetTranslation)(walker->options.filter.exclude_rigid_body, walker->pose.translation, 1);
    else
        run(walker->world, 1);
    play(walker, 0, 1);
    double lag = has_body(walker) ? 0 : 8 * walker->dt;
    CHECK_NEAR(x_of(walker) - place_of(deck).x / walker->scale, lag, 0.01);
}

#if DIM == 3
static void a_near_miss_is_no_push(Walker *walker) {
    Body wagon = add_wagon(walker, 4, 1000, -20, 0);
    rx(RigidBody_SetTranslation)(wagon, scaled(walker, 4, 0.9, 1 + RADIUS + 3 * OFFSET), 1);
    play(walker, 0, 0.5);
    CHECK(x_of(walker) == 0 && walker->pose.translation.z == 0);
    CHECK_NEAR(speed_of(walker, wagon), -20, 0.01);
}
#endif

static void the_force_reads_back_and_must_be_positive(void) {
    Controller *controller = rx(NewKinematicCharacterController)();
    CHECK(!kcc(MaxPushForce)(controller).enabled);
    kcc(SetMaxPushForce)(controller, (Rx(OptionalReal)){1, 250});
    CHECK_FAILS(kcc(SetMaxPushForce)(controller, (Rx(OptionalReal)){1, 0}), RX(INVALID_ARGUMENT),
                "force.value");
    CHECK(kcc(MaxPushForce)(controller).enabled && kcc(MaxPushForce)(controller).value == 250);
    kcc(SetMaxPushForce)(controller, (Rx(OptionalReal)){0, 0});
    CHECK(!kcc(MaxPushForce)(controller).enabled);
    rx(FreeKinematicCharacterController)(controller);
}

static void with_and_without_a_body(void) {
    for (size_t i = 0; i < 2 * COUNT(PUSHERS); i++) {
        printf("  variant %zu, %s a body\n", i / 2, i % 2 ? "with" : "without");
        fflush(stdout);
        Walker walker = new_walker(PUSHERS[i / 2]);
        add_ground(&walker);
        if (i % 2)
            walker.options.filter.exclude_rigid_body =
                add_body(walker.world, rx(KinematicPositionBasedRigidBodyDesc)(), walker.pose.translation,
                         collider_for(walker.shape));
        variant_test(&walker);
        free_walker(&walker);
    }
}

#define RUN_PUSHERS(test) (variant_test = test, run_test(#test, with_and_without_a_body))

int main(void) {
    RUN(the_force_reads_back_and_must_be_positive);
    RUN_PUSHERS(a_steady_push_accelerates_a_wagon_by_the_force);
    RUN_PUSHERS(by_default_it_moves_what_takes_less_than_its_weight);
    RUN_PUSHERS(a_light_crate_moves_at_its_pace);
    RUN_PUSHERS(a_light_crate_is_no_lever_against_a_heavy_one);
    RUN_PUSHERS(letting_go_of_a_heavy_crate_throws_nobody_back);
    RUN_PUSHERS(a_wagon_shares_its_momentum_and_is_then_braked_by_the_force);
    RUN_PUSHERS(walking_into_a_wagon_counts_its_own_momentum);
    RUN_PUSHERS(a_slow_wagon_pushes_it_too);
    RUN_PUSHERS(it_holds_a_load_that_is_less_than_its_force);
    RUN_PUSHERS(a_light_ball_does_not_move_it);
    RUN_PUSHERS(a_wall_behind_it_stops_the_wagon);
    RUN_PUSHERS(a_light_crate_behind_it_does_not);
    RUN_PUSHERS(a_rolling_boulder_drives_it_along);
    RUN_PUSHERS(cargo_on_its_own_platform_is_at_rest);
#if DIM == 3
    RUN_PUSHERS(a_near_miss_is_no_push);
#endif
}
