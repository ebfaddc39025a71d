/* Heavy bodies on light ones: nothing is crushed, the floor carries the true load, and all falls asleep. */
#include "stage.h"

enum { MOST_PARTS = 128 };

typedef struct Part {
    ColliderDesc collider;
    Vector place;
    /* How far it has to fall. */
    double drop;
    Body body;
} Part;

typedef struct Stack {
    const char *name;
    /* Every length is multiplied by this. */
    double size;
    Part parts[MOST_PARTS];
    int count;
    double mass;
    World *world;
    Collider floor;
} Stack;

static Stack stack;

static void begin(const char *name, double size) {
    stack = (Stack){.name = name, .size = size};
}

static Part *add_part(ColliderDesc collider, double mass, Vector place) {
    collider.massMode = RX(MASS_TOTAL);
    collider.mass = (Real)mass;
    stack.mass += mass;
    Part *part = &stack.parts[stack.count++];
    *part = (Part){.collider = collider, .place = rx(VectorScale)(place, (Real)stack.size)};
    return part;
}

static Part *add_box(double mass, Vector place, Vector half) {
    return add_part(rx(CuboidColliderDesc)(rx(VectorScale)(half, (Real)stack.size)), mass, place);
}

static Part *add_block(double mass, double x, double y) {
    return add_box(mass, vec(x, y, 0), vec(0.5, 0.5, 0.5));
}

static void insert(Part *part) {
    Vector start = rx(VectorAdd)(part->place, vec(0, part->drop, 0));
    part->body = add_body(stack.world, rx(DynamicRigidBodyDesc)(), start, part->collider);
}

static void build(int backwards) {
    stack.world = rx(NewWorld)();
    if (!backwards)
        stack.floor = add_floor(stack.world);
    for (int i = 0; i < stack.count; i++)
        insert(&stack.parts[backwards ? stack.count - 1 - i : i]);
    if (backwards)
        stack.floor = add_floor(stack.world);
}

static double floor_load(void) {
    double impulse = 0;
    for (int i = 0; i < stack.count; i++) {
        Rx(OptionalContactPair) pair = rx(TryContactPair)(stack.floor, collider_of(stack.parts[i].body));
        impulse += pair.found ? fabs(pair.pair.total_impulse.y) : 0;
    }
    return impulse / DT;
}

static int failures;

/* No part may sink by more than the slop, which bounds all the overlaps beneath it together. */
static void check_stands(int backwards) {
    build(backwards);
    int steps = 0;
    for (; steps < 240 && !rx(RigidBody_IsSleeping)(stack.parts[0].body); steps++)
        run(stack.world, 1);
    double sunk = 0, drift = 0, load = floor_load() / (stack.mass * GRAVITY);
    for (int i = 0; i < stack.count; i++) {
        Vector moved = rx(VectorSub)(place_of(stack.parts[i].body), stack.parts[i].place);
        sunk = fmax(sunk, fabs(moved.y));
        moved.y = 0;
        drift = fmax(drift, rx(VectorLength)(moved) / stack.size);
    }
    int stands = steps < 240 && sunk < SLOP && drift < 0.05 && fabs(load - 1) < 0.005;
    if (!stands)
        fprintf(stderr, "%s, size %g, %g kg, order %d: %d steps, sunk %g, drift %g, load %g\n", stack.name,
                stack.size, stack.mass, backwards, steps, sunk, drift, load);
    failures += !stands;
    rx(FreeWorld)(stack.world);
}

static void check_stands_in_either_order(void) {
    check_stands(0);
    check_stands(1);
}

static void a_heavy_cube_lands_on_a_light_one(void) {
    const double ratios[] = {2, 5, 100, 1000}, sizes[] = {0.2, 1, 10};
    for (int r = 0; r < 4; r++)
        for (int s = 0; s < 3; s++) {
            double light = pow(sizes[s], 3);
            begin("two cubes", sizes[s]);
            add_block(light, 0, 0.5);
            add_block(light * ratios[r], 0, 1.5)->drop = 0.5 * fmin(sizes[s], 1);
            check_stands_in_either_order();
        }
    CHECK(failures == 0);
}

static void a_heavy_cube_lands_off_centre_and_on_a_sleeper(void) {
    for (int i = 0; i < 3; i++) {
        begin("off centre", 1);
        add_block(1, 0, 0.5);
        add_box(1000, vec(0.15 * i, 1.5, -0.1 * i), vec(0.5, 0.5, 0.5))->drop = 0.1 + 0.3 * i;
        check_stands_in_either_order();
    }
    Resting scene = cube_on_floor();
    run_until_asleep(scene.body, NULL, NULL);
    ColliderDesc desc = unit_cube();
    desc.density = 1000;
    Body heavy = add_dynamic(scene.world, 0, 5, desc);
    run_until_asleep(heavy, NULL, NULL);
    CHECK_NEAR(place_of(heavy).y, 1.5, SLOP);
    rx(FreeWorld)(scene.world);
    CHECK(failures == 0);
}

static void light_layers_carry_a_heavy_cube(void) {
    const double ratios[] = {5, 50, 1000};
    for (int r = 0; r < 3; r++)
        for (int layers = 2; layers <= 5; layers += 3) {
            begin("layers", 1);
            for (int i = 0; i < layers; i++)
                add_block(1, 0.02 * (i % 2), 0.5 + i);
            add_block(ratios[r], 0, 0.5 + layers)->drop = 0.5;
            check_stands(r % 2);
        }
    CHECK(failures == 0);
}

static void masses_may_grow_by_degrees_or_alternate(void) {
    const double masses[][5] = {{1, 6, 30, 200, 1000}, {1, 1000, 1, 1000, 1}, {1000, 1, 1000, 1000, 1000}};
    for (int kind = 0; kind < 3; kind++) {
        begin("mixed", 1);
        for (int i = 0; i < 5; i++)
            add_block(masses[kind][i], 0, 0.5 + i)->drop = 0.03 * i;
        check_stands_in_either_order();
    }
    CHECK(failures == 0);
}

static void cubes_balls_and_planks_carry_a_slab(void) {
    for (int kind = 0; kind < 3; kind++) {
        begin(kind == 0 ? "on cubes" : kind == 1 ? "on balls" : "on a plank", 1);
        for (int i = 0; i < 2 * (DIM - 1); i++)
            add_part(kind == 1 ? rx(BallColliderDesc)(0.5) : unit_cube(), 1,
                     vec(i % 2 ? 1.5 : -1.5, 0.5, i / 2 ? 1 : -1));
        if (kind == 2) {
            add_box(1, vec(0, 1.05, 0), vec(2, 0.05, 1.5));
            add_block(1000, 0.5, 1.6)->drop = 0.3;
        } else {
            add_box(1000, vec(0.2, 1.25, 0), vec(3, 0.25, 2))->drop = 0.5;
        }
        check_stands_in_either_order();
    }
    CHECK(failures == 0);
}

static void add_pyramid(int base, double top_mass) {
    for (int row = 0; row < base; row++)
        for (int i = 0; i < base - row; i++)
            add_block(row + 1 == base ? top_mass : 1, 1.05 * (i + 0.5 * row), 0.5 + row);
}

static void a_pyramid_carries_a_heavy_top(void) {
    begin("pyramid", 1);
    add_pyramid(4, 1000);
    stack.parts[stack.count - 1].drop = 0.2;
    check_stands(0);
    CHECK(failures == 0);
}

/* More bodies than are solved together. */
static void a_slab_rests_on_a_long_row(void) {
    begin("row", 1);
    for (int i = 0; i < 70; i++)
        add_block(1, 1.1 * (i - 34.5), 0.5);
    add_box(1000, vec(0, 1.25, 0), vec(39, 0.25, 1));
    check_stands(0);
    CHECK(failures == 0);
}

/* Two heavy cubes meet with a light one between them, and go on together. */
static void a_squeeze_conserves_momentum(void) {
    for (int speed = 1; speed <= 9; speed += 4) {
        World *world = weightless_world();
        const double masses[] = {1000, 1, 500};
        Body bodies[3];
        for (int i = 0; i < 3; i++) {
            ColliderDesc desc = unit_cube();
            desc.density = (Real)masses[i];
            bodies[i] = add_dynamic(world, 1.005 * i, 0.1 * (i % 2), desc);
        }
        rx(RigidBody_SetLinvel)(bodies[0], vec(speed, 0, 0), 1);
        run(world, 20);
        double momentum = 0;
        for (int i = 0; i < 3; i++) {
            momentum += masses[i] * velocity_of(bodies[i]).x;
            CHECK_NEAR(velocity_of(bodies[i]).x, speed * 1000.0 / 1501, 0.01 * speed);
        }
        CHECK_NEAR(momentum, 1000 * speed, 0.1 * speed);
        CHECK(place_of(bodies[2]).x - place_of(bodies[0]).x > 2 - SLOP);
        rx(FreeWorld)(world);
    }
}

/* The floor grips the light cube less than the heavy one does, so the two slide as one. */
static void friction_follows_the_whole_load(void) {
    for (int pushes = 0; pushes < 2; pushes++) {
        begin("sledge", 1);
        add_box(1, vec(0, 0.1, 0), vec(2, 0.1, 2))->collider.friction = (Real)0.1;
        add_box(1000, vec(0, 0.45, 0), vec(1, 0.25, 1))->collider.friction = (Real)1.5;
        build(0);
        run(stack.world, 10);
        double grip = 0.3 * stack.mass * GRAVITY, force = grip * (pushes ? 1.5 : 0.9);
        rx(RigidBody_AddForce)(stack.parts[1].body, vec(force, 0, 0), 1);
        run(stack.world, 30);
        for (int i = 0; i < 2; i++)
            CHECK_NEAR(velocity_of(stack.parts[i].body).x, fmax(force - grip, 0) / stack.mass * 30 * DT,
                       0.01);
        rx(FreeWorld)(stack.world);
    }
}

static void a_heavy_ball_bounces_off_a_light_cube_as_off_the_floor(void) {
    begin("bounce", 1);
    add_block(1, 0, 0.5);
    add_part(rx(BallColliderDesc)(0.5), 1000, vec(0, 1.51, 0))->collider.restitution = 1;
    build(0);
    rx(RigidBody_SetLinvel)(stack.parts[1].body, vec(0, -4, 0), 1);
    run(stack.world, 1);
    /* It strikes after 0.01 of fall, and gravity slows it for the rest of the step. */
    double impact = sqrt(4 * 4 + 2 * GRAVITY * 0.01), rest = DT - (impact - 4) / GRAVITY;
    CHECK_NEAR(velocity_of(stack.parts[1].body).y, impact / 2 - GRAVITY * rest, 0.05);
    CHECK_NEAR(velocity_of(stack.parts[0].body).y, 0, 0.1);
    rx(FreeWorld)(stack.world);
}

static void light_cubes_stay_put_when_their_load_is_removed(void) {
    begin("unloaded", 1);
    for (int i = 0; i < 4; i++)
        add_block(i == 3 ? 1000 : 1, 0, 0.5 + i);
    build(0);
    run(stack.world, 20);
    rx(RemoveRigidBody)(stack.parts[3].body, 1);
    for (int step = 0; step < 20; step++) {
        run(stack.world, 1);
        CHECK_NEAR(place_of(stack.parts[2].body).y, 2.5, SLOP);
    }
    rx(FreeWorld)(stack.world);
}

/* Both contacts of each ball resist with a torque of the load times 0.05, and they are a diameter apart. */
static void rolling_resistance_follows_the_whole_load(void) {
    for (int pushes = 0; pushes < 2; pushes++) {
        begin("rollers", 1);
        add_box(1000, vec(0, 1.25, 0), vec(3, 0.25, 2));
        for (int i = 0; i < 2 * (DIM - 1); i++)
            add_part(rx(BallColliderDesc)(0.5), 1, vec(i % 2 ? 1.5 : -1.5, 0.5, i / 2 ? 1 : -1));
        build(0);
        for (int i = 1; i < stack.count; i++)
            rx(Collider_SetRollingResistance)(collider_of(stack.parts[i].body), (Real)0.05);
        run(stack.world, 5);
        double drag = 0.1 * 1000 * GRAVITY, force = drag * (pushes ? 2 : 0.8);
        rx(RigidBody_AddForce)(stack.parts[0].body, vec(force, 0, 0), 1);
        run(stack.world, 20);
        CHECK_NEAR(velocity_of(stack.parts[0].body).x, fmax(force - drag, 0) / 1000 * 20 * DT, 0.01);
        rx(FreeWorld)(stack.world);
    }
}

/* Other islands, which share its job or not as the threads decide, change no bit of it. */
static void a_stack_is_the_same_in_any_company(void) {
    Vector alone = ZERO;
    for (int company = 0; company < 3; company++) {
        begin("company", 1);
        add_pyramid(3, 300);
        build(0);
        rx(SetNumThreads)(stack.world, company == 2 ? 3 : 1);
        for (int i = 0; i < (company ? 150 : 0); i++) {
            ColliderDesc desc = rx(BallColliderDesc)(0.1);
            desc.density = (Real)(1 + i * i);
            add_dynamic(stack.world, -3 - 0.3 * i, 0.1, desc);
        }
        run(stack.world, 10);
        if (!company)
            alone = place_of(stack.parts[5].body);
        CHECK_SAME_BITS(Vector, place_of(stack.parts[5].body), alone);
        rx(FreeWorld)(stack.world);
    }
}

int main(void) {
    RUN(a_heavy_cube_lands_on_a_light_one);
    RUN(a_heavy_cube_lands_off_centre_and_on_a_sleeper);
    RUN(light_layers_carry_a_heavy_cube);
    RUN(masses_may_grow_by_degrees_or_alternate);
    RUN(cubes_balls_and_planks_carry_a_slab);
    RUN(a_pyramid_carries_a_heavy_top);
    RUN(a_slab_rests_on_a_long_row);
    RUN(a_squeeze_conserves_momentum);
    RUN(friction_follows_the_whole_load);
    RUN(rolling_resistance_follows_the_whole_load);
    RUN(a_heavy_ball_bounces_off_a_light_cube_as_off_the_floor);
    RUN(light_cubes_stay_put_when_their_load_is_removed);
    RUN(a_stack_is_the_same_in_any_company);
    return 0;
}
