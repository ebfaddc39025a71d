/* Light bodies bear loads that reach them through joints and motors. */
#include "grounds.h"
#include "rigs.h"

/* A level height field, which has no thickness to push a body back out of. */
static World *world_with_terrain(void) {
    enum { SIDE = 41, COLUMNS = DIM == 3 ? SIDE : 1 };
    static Real heights[SIDE * COLUMNS];
    World *world = rx(NewWorld)();
    Shape *field =
        rx(HeightfieldSharedShape)((Rx(RealView)){heights, COUNT(heights)}, SIDE, COLUMNS, vec(80, 1, 80));
    add_parentless(world, 0, 0, collider_for(field));
    rx(FreeSharedShape)(field);
    return world;
}

static void a_box_bears_a_tonne_that_comes_through_a_weld(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = world_with_ground();
        add_dynamic(world, 0, 0.25, weighing(cube(0.25), 1));
        Body foot = add_dynamic(world, 0, 0.75, weighing(cube(0.25), 1));
        Body load = add_dynamic(world, 0, 1.25, weighing(cube(0.25), 1000));
        join_as(joining, foot, load, weld(vec(0, 0.25, 0), vec(0, -0.25, 0)));
        run(world, 5 * HZ);
        CHECK_NEAR(place_of(load).y, 1.25, 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_box_bears_a_heavy_body_that_has_a_joint(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = world_with_ground();
        add_cube(world, 0, 0.5);
        Body heavy = add_dynamic(world, 0, 1.5, weighing(unit_cube(), 100));
        join_as(joining, heavy, add_dynamic(world, 0, 2.3, weighing(cube(0.2), 1)),
                weld(vec(0, 0.8, 0), ZERO));
        run(world, 4 * HZ);
        CHECK_NEAR(place_of(heavy).y, 1.5, 0.005);
        rx(FreeWorld)(world);
    }
}

static void a_slab_that_a_car_runs_over_stays_on_the_ground(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = world_with_terrain();
        Body slab = add_sleepy(world, vec(2.5, 0.04, 0.8), weighing(box(0.1, 0.04, 0.1), 1));
        BodyDesc moving = awake(vec(2, 0, 0));
        Body chassis = add_body(world, moving, vec(0, 0.7, 0), weighing(box(1.8, 0.2, 0.6), 350));
        for (int i = 0; i < (DIM == 3 ? 4 : 2); i++) {
            Vector hub = vec(i % 2 ? 1.2 : -1.2, -0.35, i / 2 ? -0.8 : 0.8);
            JointDesc axle = anchored(hinge_about_z(), hub, ZERO);
            rx(JointDesc_SetMotorVelocity)(&axle, RX(AXIS_ANG_X), (Real)(-2 / 0.35), 100);
            ColliderDesc tyre = surfaced(weighing(ball(0.35), 20), 1, 0);
            join_as(joining, chassis, add_body(world, moving, rx(VectorAdd)(place_of(chassis), hub), tyre),
                    axle);
        }
        run(world, 3 * HZ);
        CHECK_NEAR(place_of(slab).y, 0.04, 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_cube_that_a_robot_stands_on_stays_on_the_ground(void) {
    for (Joining joining = IMPULSE; joining < JOININGS; joining++) {
        World *world = world_with_terrain();
        Body small = add_sleepy(world, vec(0.3, 0.05, 0.1), weighing(cube(0.05), 0.5));
        Body lower = add_sleepy(world, vec(0.3, 0.35, 0.1), weighing(cube(0.25), 20));
        Body upper = add_sleepy(world, vec(0.3, 0.85, 0.1), weighing(cube(0.25), 20));
        join_as(joining, lower, upper, weld(vec(0, 0.25, 0), vec(0, -0.25, 0)));
        run(world, 3 * HZ);
        CHECK_NEAR(place_of(small).y, 0.05, 0.01);
        rx(FreeWorld)(world);
    }
}

/* Two pads on sliders, each pressed by a spring with `force`, hold a cube by friction well above its weight.
 */
static void check_grip(double half, double mass, double force) {
    const double preload = half / 2, stiffness = force / preload, damping = 2 * sqrt(2 * mass * stiffness);
    World *world = rx(NewWorld)();
    Body palm = add_mount(world), pads[2];
    for (int i = 0; i < 2; i++) {
        double side = 2 * i - 1;
        Vector place = vec(side * 2 * half, 0, 0);
        pads[i] =
            add_awake(world, place, weighing(surfaced(box(half, 3 * half, 3 * half), 0.7, 0), 2 * mass));
        JointDesc slider = anchored(rx(PrismaticJointDesc)(vec(1, 0, 0)), place, ZERO);
        rx(JointDesc_SetMotorModel)(&slider, RX(AXIS_LIN_X), RX(MOTOR_FORCE_BASED));
        rx(JointDesc_SetMotorPosition)(&slider, RX(AXIS_LIN_X), (Real)(-side * preload), (Real)stiffness,
                                       (Real)damping);
        join(palm, pads[i], slider);
    }
    Body held = add_awake(world, ZERO, weighing(surfaced(cube(half), 0.7, 0), mass));
    run(world, HZ);
    Vector gripped = place_of(held);
    run(world, 20 * HZ);
    CHECK_VECTOR_NEAR(place_of(held), ZERO, 0.1 * half);
    CHECK_VECTOR_NEAR(place_of(held), gripped, 1e-4);
    CHECK_NEAR(place_of(pads[1]).x - place_of(pads[0]).x, 4 * half, 0.1 * half);
    rx(FreeWorld)(world);
}

static void a_gripper_holds_a_cube_without_creep_and_without_sinking_in(void) {
    check_grip(0.25, 15, 600);
    check_grip(0.02, 0.1, 5);
    check_grip(0.02, 0.1, 40);
}

/* The crate sets off at twice the rollers' speed, so nothing slips and nothing slows it. */
static void a_heavy_crate_coasts_on_light_rollers(void) {
    const double loads[] = {20, 500, 5000}, radius = 0.1;
    for (size_t n = 0; n < COUNT(loads); n++) {
        World *world = world_with_ground();
        BodyDesc rolling = awake(vec(0.25, 0, 0));
        rolling.angvel = about_z(-0.25 / radius);
        for (int i = 0; i < (DIM == 3 ? 12 : 6); i++)
            add_body(world, rolling, vec(0.6 * (i % 6) - 1, radius, 0.8 * (i / 6) - 0.4),
                     weighing(ball(radius), 1));
        Body crate = add_body(world, awake(vec(0.5, 0, 0)), vec(0, 2 * radius + 0.3, 0),
                              weighing(box(2.5, 0.3, 0.6), loads[n]));
        for (int step = 0; step < 3 * HZ; step++) {
            run(world, 1);
            CHECK_NEAR(velocity_of(crate).x, 0.5, 0.025);
        }
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_heavy_crate_coasts_on_light_rollers);
    RUN(a_box_bears_a_tonne_that_comes_through_a_weld);
    RUN(a_box_bears_a_heavy_body_that_has_a_joint);
    RUN(a_slab_that_a_car_runs_over_stays_on_the_ground);
    RUN(a_cube_that_a_robot_stands_on_stays_on_the_ground);
    RUN(a_gripper_holds_a_cube_without_creep_and_without_sinking_in);
}
