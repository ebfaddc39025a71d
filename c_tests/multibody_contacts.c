/* Multibodies on the ground, above all a torso of mass 1000 on two feet of mass 1. */
#include "linkage.h"

/* The default. */
#define FRICTION 0.5

typedef struct Robot {
    World *world;
    Collider floor;
    Body torso, feet[2];
} Robot;

/* The feet are unit cubes on free hinges, 2 either side of the torso and 1 below it. */
static Robot robot_above_floor(double height, double tilt) {
    Robot robot;
    robot.world = rx(NewWorld)();
    robot.floor = add_floor(robot.world);
    ColliderDesc heavy = unit_cube();
    heavy.density = 1000;
    robot.torso = add_dynamic(robot.world, 0, 0, heavy);
    for (int i = 0; i < 2; i++) {
        robot.feet[i] = add_cube(robot.world, 0, 0);
        JointDesc ankle = hinge(4 * i - 2, 0);
        ankle.localFrame1.translation.y = -1;
        hang(robot.torso, robot.feet[i], ankle);
    }
    rx(RigidBody_SetPosition)(robot.torso, rx(Pose)(vec(0, 1.5 + height, 0), rotation_z(tilt)), 1);
    return robot;
}

static void set_root_velocity(Robot robot, double x, double y) {
    Real rates[DOF + 2] = {(Real)x, (Real)y};
    rx(MultibodyJoint_SetGeneralizedVelocity)(link_of(robot.feet[0]), rates, COUNT(rates));
}

static void it_stands_without_sinking_then_sleeps_and_wakes_whole(void) {
    Robot robot = robot_above_floor(0, 0);
    run(robot.world, 20);
    for (int i = 0; i < 2; i++)
        CHECK_NEAR(rx(ContactPair)(robot.floor, collider_of(robot.feet[i])).total_impulse.y,
                   501 * GRAVITY * DT, 0.5);
    run_until_asleep(robot.torso, NULL, NULL);
    CHECK_VECTOR_NEAR(place_of(robot.torso), vec(0, 1.5, 0), SLOP);
    CHECK(rx(RigidBody_IsSleeping)(robot.feet[0]) && rx(RigidBody_IsSleeping)(robot.feet[1]));

    uint64_t hash = rx(StateHash)(robot.world);
    run(robot.world, 10);
    CHECK(rx(StateHash)(robot.world) == hash);
    set_root_velocity(robot, 0, 3);
    run(robot.world, 12);
    CHECK_NEAR(place_of(robot.feet[1]).y, 0.5 + 3 * 0.2 - GRAVITY * 0.2 * 0.2 / 2, 0.01);
    rx(FreeWorld)(robot.world);
}

static void it_lands_crooked_and_comes_to_rest(void) {
    Robot robot = robot_above_floor(1, 0.2);
    run_until_asleep(robot.torso, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        CHECK_NEAR(rx(Collider_ComputeAabb)(collider_of(robot.feet[i])).mins.y, 0, SLOP);
        /* A foot may stay on its edge, as a strut that leans within the cone of friction. */
        double tilt = fabs(remainder(angle_of(robot.feet[i]), PI / 2));
        CHECK(tilt < 0.01 || tan(PI / 4 - tilt) <= FRICTION);
    }
    rx(FreeWorld)(robot.world);
}

static void it_slides_as_far_as_friction_allows(void) {
    Robot robot = robot_above_floor(0, 0);
    run(robot.world, 5);
    set_root_velocity(robot, 4, 0);
    run_until_asleep(robot.torso, NULL, NULL);
    CHECK_VECTOR_NEAR(place_of(robot.torso), vec(4 * 4 / (2 * FRICTION * GRAVITY), 1.5, 0), 0.03);
    rx(FreeWorld)(robot.world);
}

static void it_holds_on_a_gentle_slope_and_slips_on_a_steep_one(void) {
    for (int steep = 0; steep < 2; steep++) {
        Robot robot = robot_above_floor(0, 0);
        double pull = steep ? 0.6 : 0.4;
        rx(SetGravity)(robot.world, vec(pull * GRAVITY, -GRAVITY, 0));
        run(robot.world, 60);
        CHECK_NEAR(velocity_of(robot.torso).x, fmax(0, pull - FRICTION) * GRAVITY, 0.02);
        rx(FreeWorld)(robot.world);
    }
}

static void a_belt_carries_it(void) {
    Robot robot = robot_above_floor(0, 0);
    rx(Collider_SetSurfaceVelocity)(robot.floor, vec(1, 0, 0));
    run(robot.world, 40);
    CHECK_VECTOR_NEAR(velocity_of(robot.torso), vec(1, 0, 0), 0.01);
    rx(FreeWorld)(robot.world);
}

/* A link that a sweep stops keeps the speed of a fall that it did not finish, which lasted a step at most. */
static void drop_a_chain(int swept) {
    World *world = rx(NewWorld)();
    rx(SetMaxCcdSubsteps)(world, (size_t)swept);
    add_floor(world);
    Body rods[6];
    for (int i = 0; i < 6; i++) {
        rods[i] = add_rod(world, 0, 0, i % 2 ? 1 : 50);
#ifdef RAPIER_DIM3
        JointDesc joint = anchored(r3SphericalJointDesc(), vec(0.5, 0, 0.03), vec(-0.5, 0, 0));
#else
        JointDesc joint = hinge(0.5, -0.5);
#endif
        if (i > 0)
            hang(rods[i - 1], rods[i], joint);
    }
    rx(RigidBody_SetPosition)(rods[0], rx(Pose)(vec(0, 1, 0), rotation_z(0.7)), 1);
    double start = energy_of(rods, 6);
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        double unmade_fall = 0;
        for (int i = 0; swept && i < 6; i++)
            unmade_fall += rx(RigidBody_Mass)(rods[i]) * GRAVITY * fabs(velocity_of(rods[i]).y) * DT;
        CHECK(energy_of(rods, 6) < start * 1.001 + unmade_fall);
    }
    for (int i = 0; i < 6; i++) {
        CHECK_NEAR(place_of(rods[i]).y, 0.05, 0.025);
        CHECK_VECTOR_NEAR(velocity_of(rods[i]), ZERO, 0.02);
    }
    rx(FreeWorld)(world);
}

static void a_falling_chain_gains_no_energy_and_lies_down(void) {
    drop_a_chain(0);
    drop_a_chain(1);
}

/* A lever with a hinge at its middle: a cube on one end lifts the other until the floor stops it. */
static void a_loose_body_tips_a_link(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body plank = add_dynamic(world, 0, 0.4, rx(CuboidColliderDesc)(vec(3, 0.1, 1)));
    hang(add_base(world, 0, 0.4), plank, hinge(0, 0));
    ColliderDesc heavy = unit_cube();
    heavy.density = 20;
    Body cube = add_dynamic(world, 2, 1, heavy);
    run_until_asleep(cube, NULL, NULL);
    double tilt = -angle_of(plank);
    CHECK_NEAR(3 * sin(tilt) + 0.1 * cos(tilt), 0.4, SLOP);
    CHECK_NEAR(angle_of(cube), -tilt, 0.01);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(it_stands_without_sinking_then_sleeps_and_wakes_whole);
    RUN(it_lands_crooked_and_comes_to_rest);
    RUN(it_slides_as_far_as_friction_allows);
    RUN(it_holds_on_a_gentle_slope_and_slips_on_a_steep_one);
    RUN(a_belt_carries_it);
    RUN(a_falling_chain_gains_no_energy_and_lies_down);
    RUN(a_loose_body_tips_a_link);
}
