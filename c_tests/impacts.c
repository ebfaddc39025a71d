/* A hit happens where and when geometry says, wherever in a step that is. */
#include "meshes.h"

/* Where a free path at `x` lies once it is folded between two mirrors at -half and half. */
static double folded(double x, double half) {
    return half - fabs(fmod(fmod(x + half, 4 * half) + 4 * half, 4 * half) - 2 * half);
}

static void an_elastic_ball_in_a_room_follows_its_mirrored_path(void) {
    const double radii[] = {0.03, 0.5}, speeds[] = {3, 20, 150};
    Shape *room = hollow_box(vec(2, 2, 2));
    for (size_t n = 0; n < 2 * COUNT(radii) * COUNT(speeds); n++) {
        double radius = radii[n / 2 % 2], speed = speeds[n / 4], half = 2 - radius;
        World *world = weightless_world();
        if (n % 2)
            add_parentless(world, 0, 0, surfaced(collider_for(room), 0, 1));
        for (int side = 0; side < 2 * DIM && n % 2 == 0; side++)
            add_fixed(world, scaled(vec(side / 2 == 0, side / 2 == 1, side / 2 == 2), side % 2 ? 5 : -5),
                      surfaced(cube(3), 0, 1));
        Body body = add_body(world, awake(vec(0.8 * speed, 0.53 * speed, 0.28 * speed)), ZERO,
                             surfaced(ball(radius), 0, 1));
        for (int step = 1; step <= 2 * HZ; step++) {
            run(world, 1);
            double way = speed * step * DT;
            Vector expected =
                vec(folded(0.8 * way, half), folded(0.53 * way, half), folded(0.28 * way, half));
            CHECK_VECTOR_NEAR(place_of(body), expected, 0.1 * speed * DT);
        }
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(room);
}

/* The struck ball leaves along the line of centres at the touch. */
static void check_cut(double speed, double cut, double phase, int has_ccd) {
    const double radius = 0.0286;
    World *world = weightless_world();
    BodyDesc desc = awake(vec(speed, 0, 0));
    desc.ccdEnabled = has_ccd != 0;
    Vector line = vec(cos(cut), sin(cut), 0);
    Body cue = add_body(world, desc, vec(-(10 + phase) * speed * DT, 0, 0), surfaced(ball(radius), 0, 1));
    Body struck = add_sleepy(world, scaled(line, 2 * radius), surfaced(ball(radius), 0, 1));
    run(world, 20);
    Vector handed_on = scaled(line, speed * cos(cut));
    CHECK_VECTOR_NEAR(velocity_of(struck), handed_on, 0.015 * speed);
    CHECK_VECTOR_NEAR(velocity_of(cue), rx(VectorSub)(vec(speed, 0, 0), handed_on), 0.015 * speed);
    CHECK_VECTOR_NEAR(place_of(struck), scaled(line, 2 * radius + speed * cos(cut) * (10 - phase) * DT),
                      0.2 * speed * DT);
    rx(FreeWorld)(world);
}

static void billiard_shots_leave_at_the_right_angle(void) {
    for (int degrees = 0; degrees <= 75; degrees += 15)
        for (double phase = 0.1; phase < 1; phase += 0.2) {
            for (double speed = 0.5; speed < 20; speed *= 2.3)
                check_cut(speed, degrees * DEGREE, phase, 1);
            check_cut(1.5, degrees * DEGREE, phase, 0);
        }
}

static void a_ball_that_just_misses_is_not_deflected(void) {
    for (double speed = 0.5; speed < 20; speed *= 2.3) {
        World *world = weightless_world();
        Body post = add_fixed(world, vec(0, 0.202, 0), ball(0.1));
        Body body = add_body(world, awake(vec(speed, 0, 0)), vec(-1, 0, 0), ball(0.1));
        run(world, (int)(2 / (speed * DT)));
        CHECK(place_of(body).x > place_of(post).x);
        CHECK_VECTOR_NEAR(velocity_of(body), vec(speed, 0, 0), 0.002 * speed);
        rx(FreeWorld)(world);
    }
}

static void a_bounce_within_a_step_starts_in_that_step_and_stops_in_the_next(void) {
    World *world = weightless_world();
    ColliderDesc wall = surfaced(box(0.01, 2, 2), 0, 1);
    wall.activeEvents = RX(COLLISION_EVENTS);
    add_parentless(world, 1, 0, wall);
    add_body(world, awake(vec(120, 0, 0)), ZERO, surfaced(ball(0.05), 0, 1));
    Events *events = rx(NewEventCollector)();
    Rx(CollisionEvent) heard[2];
    for (size_t step = 1; step <= 2; step++) {
        run_with(world, 1, NULL, events);
        CHECK(rx(EventCollector_CollisionEvents)(events, heard, 2) == step);
    }
    CHECK(heard[0].started && !heard[1].started);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(an_elastic_ball_in_a_room_follows_its_mirrored_path);
    RUN(billiard_shots_leave_at_the_right_angle);
    RUN(a_ball_that_just_misses_is_not_deflected);
    RUN(a_bounce_within_a_step_starts_in_that_step_and_stops_in_the_next);
}
