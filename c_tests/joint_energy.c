/* Jointed bodies neither gain energy from nowhere nor lose it to damping that nobody asked for. */
#include "crowd.h"
#include "rigs.h"

enum { CROSS_BODIES = 5 };

/* A hub of 1 kg, and four cubes welded round it that do not touch it. All turn as one about Z. */
static void add_cross(World *world, Joining joining, Vector place, double hub_half, double arm_mass,
                      double rate, Body *bodies) {
    const Vector arms[] = {vec(0.5, 0, 0), vec(0, 0.5, 0), vec(-0.5, 0, 0), vec(0, -0.5, 0)};
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.angvel = about_z(rate);
    bodies[0] = add_body(world, desc, place, weighing(cube(hub_half), 1));
    for (size_t i = 0; i < COUNT(arms); i++) {
        desc.linvel = vec(-rate * arms[i].y, rate * arms[i].x, 0);
        bodies[i + 1] = add_body(world, desc, rx(VectorAdd)(place, arms[i]), weighing(cube(0.15), arm_mass));
        join_as(joining, bodies[0], bodies[i + 1], weld(scaled(arms[i], 0.5), scaled(arms[i], -0.5)));
    }
}

static double kinetic_energy(const Body *bodies, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += rx(RigidBody_KineticEnergy)(bodies[i]);
    return sum;
}

static void run_below_speed(const Body *bodies, int count, int steps, double limit) {
    for (int step = 0; step < steps; step++) {
        run(bodies[0].world, 1);
        for (int i = 0; i < count; i++)
            CHECK_AT_MOST(speed_of(bodies[i]), limit);
    }
}

static void a_spinning_welded_cross_gains_no_energy(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = weightless_world();
        Body bodies[CROSS_BODIES];
        add_cross(world, joining, ZERO, 0.2, 1, 0.5, bodies);
        double start = kinetic_energy(bodies, CROSS_BODIES);
        for (int step = 0; step < 10 * HZ; step++) {
            run(world, 1);
            CHECK_AT_MOST(kinetic_energy(bodies, CROSS_BODIES) / start, 1.05);
        }
        rx(FreeWorld)(world);
    }
}

/* It falls 0.05 onto one arm. Even toppling over gives no part 4 m/s. */
static void a_dropped_welded_cross_stays_on_the_floor(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = world_with_ground();
        Body bodies[CROSS_BODIES];
        add_cross(world, joining, vec(0, 0.7, 0), 0.25, 2.5, 0, bodies);
        run_below_speed(bodies, CROSS_BODIES, 10 * HZ, 4);
        rx(FreeWorld)(world);
    }
}

static void a_wall_of_welded_bricks_stands(void) {
    enum { WIDE = 40, HIGH = 20 };
    static Body bricks[HIGH][WIDE];
    World *world = world_with_ground();
    for (int y = 0; y < HIGH; y++) {
        for (int x = 0; x < WIDE; x++) {
            bricks[y][x] = add_dynamic(world, (x - WIDE / 2) * 0.5, 0.125 + y * 0.25,
                                       weighing(box(0.25, 0.125, 0.125), 30));
            if (x > 0)
                join(bricks[y][x - 1], bricks[y][x], weld(vec(0.25, 0, 0), vec(-0.25, 0, 0)));
            if (y > 0)
                join(bricks[y - 1][x], bricks[y][x], weld(vec(0, 0.125, 0), vec(0, -0.125, 0)));
        }
    }
    Body top = bricks[HIGH - 1][WIDE - 1];
    Vector start = place_of(top);
    run(world, 10 * HZ);
    CHECK_VECTOR_NEAR(place_of(top), start, 0.01);
    rx(FreeWorld)(world);
}

/* The quarter period of a swing from level is 1.854 times the root of length over gravity: 8 steps. */
static void a_small_pendulum_swings_undamped(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = rx(NewWorld)();
        Body post = add_fixed(world, vec(0, 5, 0), cube(0.01));
        Body bob = add_awake(world, vec(0.05, 5, 0), weighing(cube(0.01), 0.02));
        join_as(joining, post, bob, anchored(hinge_about_z(), ZERO, vec(-0.05, 0, 0)));
        int steps = 0;
        for (; place_of(bob).x > 0 && steps < HZ; steps++)
            run(world, 1);
        CHECK_NEAR(steps, 8.5, 1.5);
        rx(FreeWorld)(world);
    }
}

#if DIM == 3
/* Chains that are tied to their neighbours are let go level. A second of falling gives 10 m/s. */
static void multibodies_tied_into_a_sheet_swing_calmly(void) {
    enum { SIDE = 15 };
    static Body links[SIDE * SIDE];
    World *world = rx(NewWorld)();
    for (int n = 0; n < SIDE * SIDE; n++) {
        int chain = n / SIDE, i = n % SIDE, is_held = i == 0 && (chain % 4 == 0 || chain == SIDE - 1);
        BodyDesc desc = is_held ? r3FixedRigidBodyDesc() : r3DynamicRigidBodyDesc();
        links[n] = add_body(world, desc, vec(chain, 0, 2 * i), r3CapsuleZColliderDesc(0.5, (Real)0.4));
        if (i > 0)
            join_as(MULTIBODY, links[n - 1], links[n], anchored(pivot(), ZERO, vec(0, 0, -2)));
        if (chain > 0)
            join(links[n - SIDE], links[n], anchored(pivot(), ZERO, vec(-1, 0, 0)));
    }
    run_below_speed(links, SIDE * SIDE, HZ, 25);
    rx(FreeWorld)(world);
}
#else
/* A ragdoll of 70 kg and 1.8 m, about its pelvis. */
static const struct Part {
    int parent;
    double x, y, half_x, half_y, radius, mass, joint_x, joint_y, low, high;
} PARTS[] = {
    {0, 0, 0, 0.05, 0, 0.11, 12, 0, 0, 0, 0},
    {0, 0, 0.35, 0, 0.09, 0.13, 25, 0, 0.12, -0.7, 0.7},
    {1, 0, 0.72, 0, 0.01, 0.1, 5, 0, 0.59, -0.7, 0.7},
    {1, -0.32, 0.48, 0.11, 0, 0.045, 2, -0.16, 0.48, -0.7, 0.7},
    {3, -0.63, 0.48, 0.11, 0, 0.04, 1.5, -0.475, 0.48, 0, 2.3},
    {1, 0.32, 0.48, 0.11, 0, 0.045, 2, 0.16, 0.48, -0.7, 0.7},
    {5, 0.63, 0.48, 0.11, 0, 0.04, 1.5, 0.475, 0.48, 0, 2.3},
    {0, -0.1, -0.33, 0, 0.14, 0.07, 7, -0.1, -0.11, -0.7, 0.7},
    {7, -0.1, -0.76, 0, 0.15, 0.055, 3.5, -0.1, -0.55, 0, 2.3},
    {0, 0.1, -0.33, 0, 0.14, 0.07, 7, 0.1, -0.11, -0.7, 0.7},
    {9, 0.1, -0.76, 0, 0.15, 0.055, 3.5, 0.1, -0.55, 0, 2.3},
};

enum { LIMBS = COUNT(PARTS) };

static void add_ragdoll(World *world, Vector place, Vector velocity, Body *bodies, Joint *joints) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = velocity;
    for (int i = 0; i < LIMBS; i++) {
        struct Part part = PARTS[i], parent = PARTS[part.parent];
        Vector tip = vec(part.half_x, part.half_y, 0);
        ColliderDesc capsule = rx(CapsuleColliderDesc)(scaled(tip, -1), tip, (Real)part.radius);
        bodies[i] =
            add_body(world, desc, rx(VectorAdd)(place, vec(part.x, part.y, 0)), weighing(capsule, part.mass));
        if (i == 0)
            continue;
        JointDesc hinge = anchored(hinge_about_z(), vec(part.joint_x - parent.x, part.joint_y - parent.y, 0),
                                   vec(part.joint_x - part.x, part.joint_y - part.y, 0));
        rx(JointDesc_SetLimits)(&hinge, RX(AXIS_ANG_X), (Real)part.low, (Real)part.high);
        joints[i - 1] = join(bodies[part.parent], bodies[i], hinge);
    }
}

/* In some of the trials their limbs tangle. */
static void a_heap_of_ragdolls_comes_to_rest(void) {
    enum { DOLLS = 5 };
    for (uint64_t trial = 0; trial < (uint64_t)crowd_of(20); trial++) {
        World *world = world_with_ground();
        Chance chance = seeded(trial);
        Body bodies[DOLLS * LIMBS];
        Joint joints[DOLLS * (LIMBS - 1)];
        for (int i = 0; i < DOLLS; i++) {
            Vector place = rx(VectorAdd)(within(&chance, 0.2), vec(0, 1.3 + 2.2 * i, 0));
            add_ragdoll(world, place, within(&chance, 0.5), bodies + i * LIMBS, joints + i * (LIMBS - 1));
        }
        run(world, 12 * HZ);
        run_below_speed(bodies, DOLLS * LIMBS, HZ, 1);
        for (size_t i = 0; i < COUNT(joints); i++)
            CHECK_AT_MOST(gap_of(joints[i]), 0.02);
        rx(FreeWorld)(world);
    }
}

/* Their limbs cross, and their joints keep them crossed. Once they lie on the ground, the most that can move
 * is a limb that swings or slips off: a leg of 10 kg that drops 0.2 m, in each pair of them. */
static void ragdolls_that_start_inside_each_other_do_not_thrash(void) {
    for (uint64_t trial = 0; trial < (uint64_t)crowd_of(40); trial++) {
        int dolls = trial % 8 == 7 ? 4 : 2;
        World *world = world_with_ground();
        Chance chance = seeded(trial);
        Body bodies[4 * LIMBS];
        Joint joints[4 * (LIMBS - 1)];
        for (int i = 0; i < dolls; i++) {
            Vector place = rx(VectorAdd)(within(&chance, 0.3), vec(0, 1.4, 0));
            add_ragdoll(world, place, within(&chance, 0.5), bodies + i * LIMBS, joints + i * (LIMBS - 1));
        }
        run(world, 10 * HZ);
        for (int step = 0; step < 2 * HZ; step++) {
            run(world, 1);
            CHECK_AT_MOST(kinetic_energy(bodies, dolls * LIMBS), dolls / 2 * 10 * 9.81 * 0.2);
        }
        rx(FreeWorld)(world);
    }
}
#endif

/* The beam is welded where it overlaps the ground, so that overlap never ends. */
static void a_beam_that_is_fixed_in_the_ground_still_pushes_a_crate_out(void) {
    World *world = world_with_ground();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    desc.gravityScale = 0;
    Body anchor = add_body(world, rx(FixedRigidBodyDesc)(), vec(-5, 0.8, 0), cube(0.1));
    Body beam = add_body(world, desc, vec(0, 0.8, 0), rx(CuboidColliderDesc)(vec(0.2, 1, 0.2)));
    join_as(IMPULSE, anchor, beam, weld(vec(5, 0, 0), vec(0, 0, 0)));
    run(world, 5 * HZ);
    Body crate = add_body(world, desc, vec(0.3, 1.2, 0), cube(0.25));
    run(world, HZ);
    CHECK_AT_MOST(0.45 - place_of(crate).x, 0.005);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_beam_that_is_fixed_in_the_ground_still_pushes_a_crate_out);
    RUN(a_spinning_welded_cross_gains_no_energy);
    RUN(a_dropped_welded_cross_stays_on_the_floor);
    RUN(a_wall_of_welded_bricks_stands);
    RUN(a_small_pendulum_swings_undamped);
#if DIM == 3
    RUN(multibodies_tied_into_a_sheet_swing_calmly);
#else
    RUN(a_heap_of_ragdolls_comes_to_rest);
    RUN(ragdolls_that_start_inside_each_other_do_not_thrash);
#endif
}
