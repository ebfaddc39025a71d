/* Elastic balls keep their energy, wherever in a step they hit. */
#include "meshes.h"

static Body add_elastic_ball(World *world, Vector place, Vector velocity, double radius, int has_ccd) {
    BodyDesc desc = awake(velocity);
    desc.ccdEnabled = has_ccd != 0;
    return add_body(world, desc, place, surfaced(ball(radius), 0, 1));
}

static void an_elastic_ball_keeps_its_height_over_twenty_bounces(void) {
    const double drops[][2] = {{0.5, 0.3}, {0.5, 2}, {0.5, 10}, {0.03, 1}};
    for (size_t i = 0; i < COUNT(drops); i++) {
        double radius = drops[i][0], height = drops[i][1];
        World *world = rx(NewWorld)();
        add_ground(world, 0, 1);
        Body body = add_elastic_ball(world, vec(0, radius + height, 0), ZERO, radius, 0);
        for (int step = 0, bounces = 0; bounces < 20; step++) {
            CHECK(step < 100 * HZ);
            double before = velocity_of(body).y;
            run(world, 1);
            bounces += before < 0 && velocity_of(body).y > 0;
        }
        run(world, 3);
        CHECK_NEAR(energy_of(body) / (rx(RigidBody_Mass)(body) * GRAVITY) - radius, height, 0.05 * height);
        rx(FreeWorld)(world);
    }
}

/* With any gap at all the hits come one by one, and each hands on the whole velocity. */
static void check_cradle(double radius, double gap) {
    const double speeds[] = {0.5, 1.5, 4};
    for (int n = 0; n < 12; n++) {
        double speed = speeds[n % 3], steps_to_hit = 6.1 + n / 3 * 0.25, energy_share = 0;
        World *world = weightless_world();
        Body balls[5];
        balls[0] = add_elastic_ball(world, vec(-2 * radius - speed * DT * steps_to_hit, 0, 0),
                                    vec(speed, 0, 0), radius, 1);
        for (int i = 1; i < 5; i++)
            balls[i] = add_elastic_ball(world, vec((i - 1) * (2 * radius + gap), 0, 0), ZERO, radius, 1);
        run(world, 2 * HZ);
        for (int i = 0; i < 5; i++)
            energy_share += pow(speed_of(balls[i]) / speed, 2);
        CHECK_NEAR(velocity_of(balls[4]).x / speed, 1, 0.05);
        CHECK_NEAR(energy_share, 1, 0.05);
        rx(FreeWorld)(world);
    }
}

static void a_cradle_with_wide_gaps_hands_on_the_whole_velocity(void) {
    check_cradle(0.03, 0.1);
    check_cradle(0.5, 0.1);
}

static void a_cradle_with_narrow_gaps_hands_on_the_whole_velocity(void) {
    check_cradle(0.03, 0.001);
    check_cradle(0.5, 0.001);
    check_cradle(0.5, 0.01);
}

/* Five touching balls hang on rods, and the first starts 40 degrees out. */
static void a_hanging_cradle_never_gains_energy(void) {
    const double radii[] = {0.0125, 0.1, 0.5}, restitutions[] = {1, 0.95};
    for (int n = 0; n < 12; n++) {
        double radius = radii[n % 3], length = 10 * radius, gap = n / 6 * 0.01 * radius, released = 0;
        World *world = rx(NewWorld)();
        Body mount = add_mount(world), balls[5];
        for (int i = 0; i < 5; i++) {
            double angle = i == 0 ? 40 * DEGREE : 0;
            Vector hook = vec(i * (2 * radius + gap), 0, 0);
            Vector arm = vec(length * sin(angle), length * cos(angle), 0);
            balls[i] = add_awake(world, rx(VectorSub)(hook, arm),
                                 weighing(surfaced(ball(radius), 0, restitutions[n / 3 % 2]), 1));
            join(mount, balls[i], anchored(pivot(), hook, arm));
            released += GRAVITY * (length - arm.y);
        }
        for (int step = 0; step < 30 * HZ; step++) {
            run(world, 1);
            double energy = 5 * GRAVITY * length;
            for (int i = 0; i < 5; i++)
                energy += energy_of(balls[i]);
            CHECK_AT_MOST(energy / released, 1.05);
        }
        rx(FreeWorld)(world);
    }
}

static void tumbling_bodies_gain_no_energy_from_a_bounce(void) {
    const ColliderDesc shapes[] = {box(0.5, 0.01, 0.01), box(0.3, 0.2, 0.1), drum(0.004, 0.1)};
    for (int trial = 0; trial < 600; trial++) {
        Chance chance = seeded((uint64_t)trial);
        double friction = trial % 2 * 0.5, speed = between(&chance, 3, 25);
        World *world = weightless_world();
        add_ground(world, friction, 1);
        Body body =
            add_body(world, awake(vec(0, -speed, 0)), vec(0, 1, 0), surfaced(shapes[trial % 3], friction, 1));
        rx(RigidBody_SetRotation)(body, any_rotation(&chance), 1);
        rx(RigidBody_SetAngvel)(body, about_z(between(&chance, -2, 2) * speed), 1);
        double before = rx(RigidBody_KineticEnergy)(body);
        run(world, HZ / 2);
        CHECK_AT_MOST(rx(RigidBody_KineticEnergy)(body) / before, 1.05);
        rx(FreeWorld)(world);
    }
}

/* A large ball is too slow for CCD, and must still bounce at the ground and not inside it. */
static void a_ball_that_is_made_elastic_later_bounces_at_the_surface(void) {
    for (int phase = 0; phase < 4; phase++) {
        double radius = 2, speed = 10, height = speed * DT * (5.1 + 0.25 * phase);
        World *world = weightless_world();
        add_ground(world, 0, 1);
        Body body = add_body(world, awake(vec(0, -speed, 0)), vec(0, radius + height, 0),
                             surfaced(ball(radius), 0, 0));
        run(world, 1);
        rx(Collider_SetRestitution)(collider_of(body), 1);
        run(world, 9);
        CHECK_NEAR(velocity_of(body).y, speed, 0.01 * speed);
        /* A bounce falls on a substep, of which a step has four. */
        CHECK_NEAR(place_of(body).y - radius, 10 * speed * DT - height, 0.25 * speed * DT);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_ball_that_is_made_elastic_later_bounces_at_the_surface);
    RUN(tumbling_bodies_gain_no_energy_from_a_bounce);
    RUN(a_hanging_cradle_never_gains_energy);
    RUN(an_elastic_ball_keeps_its_height_over_twenty_bounces);
    RUN(a_cradle_with_wide_gaps_hands_on_the_whole_velocity);
    RUN(a_cradle_with_narrow_gaps_hands_on_the_whole_velocity);
}
