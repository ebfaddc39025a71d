/* What rests stays at rest when the time step changes, and long steps give the speeds of short ones. */
#include "rigs.h"

typedef enum Pace { JITTERY, ANYTHING, HICCUPS, REMAINDERS, PACES } Pace;

static void step_by(World *world, double seconds) {
    rx(SetTimeStep)(world, (Real)seconds);
    run(world, 1);
}

static double next_step(Pace pace, int step, Chance *chance) {
    switch (pace) {
    case JITTERY:
        return between(chance, 1.0 / 70, 1.0 / 50);
    case ANYTHING:
        return between(chance, 1.0 / 240, 1.0 / 30);
    case HICCUPS:
        return step % 40 == 39 ? 0.05 : DT;
    default:
        /* A frame is one whole step and what is left over. */
        return step % 2 ? between(chance, 1e-4, 2e-3) : DT;
    }
}

static void check_rests(Body body, Pace pace, Vector place, double tolerance) {
    Chance chance = seeded(52);
    for (int step = 0; step < 1500; step++) {
        step_by(body.world, next_step(pace, step, &chance));
        CHECK_AT_MOST(speed_of(body), 0.1);
        CHECK_VECTOR_NEAR(place_of(body), place, tolerance);
    }
}

static void a_stack_rests_under_varying_steps(void) {
    for (Pace pace = JITTERY; pace < PACES; pace++) {
        World *world = world_with_ground();
        Body boxes[8];
        for (int i = 0; i < 8; i++)
            boxes[i] = add_awake(world, vec(0.02 * sin(i), 0.25 + 0.5 * i, 0.02 * cos(2 * i)), cube(0.25));
        run(world, 3 * HZ);
        check_rests(boxes[7], pace, place_of(boxes[7]), 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_pyramid_rests_under_varying_steps(void) {
    enum { BASE = 6 };
    for (Pace pace = JITTERY; pace < PACES; pace++) {
        World *world = world_with_ground();
        Body top = RX(INVALID_RIGID_BODY_HANDLE);
        for (int level = 0; level < BASE; level++)
            for (int i = 0; i < BASE - level; i++)
                top = add_awake(world, vec(0.52 * (i + level / 2.0), 0.25 + 0.5 * level, 0), cube(0.25));
        run(world, 3 * HZ);
        check_rests(top, pace, place_of(top), 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_loaded_chain_hangs_still_under_varying_steps(void) {
    for (Pace pace = JITTERY; pace < PACES; pace++) {
        World *world = rx(NewWorld)();
        Body end = add_fixed(world, vec(0, 0.2, 0), untouchable(ball(0.1)));
        for (int i = 0; i < 10; i++) {
            ColliderDesc shape = untouchable(weighing(box(0.05, 0.2, 0.05), i < 9 ? 1 : 10));
            Body link = add_awake(world, vec(0, -0.2 - 0.4 * i, 0), shape);
            join(end, link, anchored(hinge_about_z(), vec(0, -0.2, 0), vec(0, 0.2, 0)));
            end = link;
        }
        run(world, 3 * HZ);
        check_rests(end, pace, vec(0, -3.8, 0), 0.02);
        rx(FreeWorld)(world);
    }
}

/* Hosts take such steps to refresh queries. */
static void tiny_steps_between_whole_ones_disturb_nothing(void) {
    World *world = world_with_ground();
    Body boxes[10];
    for (int i = 0; i < 10; i++)
        boxes[i] = add_awake(world, vec(0, 0.5 + i, 0), unit_cube());
    run(world, 2 * HZ);
    for (int step = 0; step < 2 * HZ; step++) {
        step_by(world, 1e-6);
        step_by(world, DT);
        for (int i = 0; i < 10; i++)
            CHECK_AT_MOST(speed_of(boxes[i]), 0.1);
    }
    rx(FreeWorld)(world);
}

/* Friction accelerates it evenly until it has the belt's speed. */
static void a_box_on_a_starting_belt_does_not_overshoot_at_15_hz(void) {
    const double step_time = 1.0 / 15, speeds[] = {0.5, 2, 5};
    for (size_t i = 0; i < 2 * COUNT(speeds); i++) {
        Resting scene = cube_on_floor();
        rx(SetTimeStep)(scene.world, (Real)step_time);
        if (i % 2)
            run_until_asleep(scene.body, NULL, NULL);
        rx(Collider_SetSurfaceVelocity)(scene.floor, vec(speeds[i / 2], 0, 0));
        for (int step = 1; step <= 30; step++) {
            run(scene.world, 1);
            double speed = fmin(0.5 * GRAVITY * step * step_time, speeds[i / 2]);
            CHECK_NEAR(velocity_of(scene.body).x, speed, 0.02 * speed);
        }
        rx(FreeWorld)(scene.world);
    }
}

int main(void) {
    RUN(a_stack_rests_under_varying_steps);
    RUN(a_pyramid_rests_under_varying_steps);
    RUN(a_loaded_chain_hangs_still_under_varying_steps);
    RUN(tiny_steps_between_whole_ones_disturb_nothing);
    RUN(a_box_on_a_starting_belt_does_not_overshoot_at_15_hz);
}
