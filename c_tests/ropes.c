/* Limits on a distance: ropes, rods, nets and winches, under loads far heavier than themselves. */
#include "rigs.h"

static JointDesc rope(double length) {
    return anchored(rx(RopeJointDesc)((Real)length), ZERO, ZERO);
}

static void a_chain_of_ropes_keeps_its_length_under_a_load(void) {
    const double loads[] = {80, 1000};
    for (size_t n = 0; n < COUNT(loads); n++) {
        World *world = rx(NewWorld)();
        Body end = add_fixed(world, ZERO, ball(0.02));
        for (int i = 1; i <= 20; i++) {
            Body next = add_dynamic(world, 0, -0.25 * i, weighing(ball(0.05), i < 20 ? 0.1 : loads[n]));
            join(end, next, rope(0.25));
            end = next;
        }
        for (int step = 0; step < 3 * HZ; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(end).y, -5, 0.05);
        }
        rx(FreeWorld)(world);
    }
}

static void keep_from_origin(Body body, double least, double most) {
    JointDesc desc = rope(most);
    rx(JointDesc_SetLimits)(&desc, RX(AXIS_LIN_X), (Real)least, (Real)most);
    rx(InsertImpulseJointToWorld)(body, &desc);
}

/* It starts almost upright, so the rod pushes first and pulls later. */
static void a_rod_of_equal_limits_keeps_its_length(void) {
    World *world = rx(NewWorld)();
    Body bob = add_dynamic(world, 0.1, 1.9975, weighing(ball(0.1), 1));
    keep_from_origin(bob, 2, 2);
    for (int step = 0; step < 4 * HZ; step++) {
        run(world, 1);
        CHECK_NEAR(distance(place_of(bob), ZERO), 2, 0.02);
    }
    rx(FreeWorld)(world);
}

static void a_distance_is_free_between_its_limits_and_stops_at_each(void) {
    const Vector way = vec(0.6, 0.8, 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        World *world = weightless_world();
        Body bob = add_body(world, awake(scaled(way, 3 * sign)), scaled(way, 2), weighing(ball(0.1), 1));
        keep_from_origin(bob, 1, 3);
        for (int step = 1; step <= HZ; step++) {
            run(world, 1);
            CHECK_VECTOR_NEAR(place_of(bob), scaled(way, 2 + sign * fmin(3 * step * DT, 1)), 0.01);
        }
        CHECK_AT_MOST(speed_of(bob), 0.01);
        rx(FreeWorld)(world);
    }
}

enum { SIDE = 10 };
#define MESH 0.25

typedef enum Twine { ROPES, PIVOTS, TWINES } Twine;

/* Knots of 20 g, in rows of SIDE. */
typedef struct Net {
    Twine twine;
    int knot_count, joint_count;
    Body knots[SIDE * SIDE];
    Joint joints[2 * SIDE * SIDE];
    /* How far apart each joint's anchors may be. */
    double lengths[2 * SIDE * SIDE];
} Net;

static void tie(Net *net, Body a, Body b) {
    if (rx(RigidBody_IsFixed)(a) && rx(RigidBody_IsFixed)(b))
        return;
    Vector half = scaled(rx(VectorSub)(place_of(b), place_of(a)), 0.5);
    double length = net->twine == ROPES ? distance(place_of(a), place_of(b)) : 0;
    net->lengths[net->joint_count] = length;
    net->joints[net->joint_count++] =
        join(a, b, net->twine == ROPES ? rope(length) : anchored(pivot(), half, scaled(half, -1)));
}

static void add_knot(Net *net, World *world, Vector place, int is_held) {
    int n = net->knot_count++;
    ColliderDesc knot = weighing(ball(0.05), 0.02);
    net->knots[n] = is_held ? add_fixed(world, place, knot) : add_sleepy(world, place, knot);
    if (n % SIDE > 0)
        tie(net, net->knots[n - 1], net->knots[n]);
    if (n >= SIDE)
        tie(net, net->knots[n - SIDE], net->knots[n]);
}

static void check_stretch(const Net *net, double limit) {
    for (int i = 0; i < net->joint_count; i++)
        CHECK_AT_MOST(gap_of(net->joints[i]) - net->lengths[i], limit);
}

/* The net sags by 0.5 from its held rim. In 2D it is one row. */
static void a_light_net_holds_a_heavy_ball(void) {
    for (Twine twine = ROPES; twine < TWINES; twine++) {
        World *world = rx(NewWorld)();
        Net net = {.twine = twine};
        const double middle = (SIDE - 1) / 2.0, half_span = middle * MESH;
        for (int n = 0; n < (DIM == 3 ? SIDE * SIDE : SIDE); n++) {
            double u = n % SIDE / middle - 1, v = DIM == 3 ? n / SIDE / middle - 1 : 0;
            double sag = 0.5 * (1 - u * u) * (1 - v * v);
            add_knot(&net, world, vec(u * half_span, -sag, v * half_span), sag == 0);
        }
        /* No knot can lie deeper than the longest row does when it is pulled into a V. */
        const Body *row = net.knots + (DIM == 3 ? SIDE * SIDE / 2 : 0);
        double half_length = 0;
        for (int i = 1; i < SIDE; i++)
            half_length += distance(place_of(row[i - 1]), place_of(row[i])) / 2;
        double deepest = sqrt(half_length * half_length - half_span * half_span);
        /* As the ball lands, each strand may stretch by 0.01. */
        double stretched = half_length + 0.01 * middle,
               dip = sqrt(stretched * stretched - half_span * half_span);

        Body load = add_dynamic(world, 0, 0, weighing(ball(0.4), 80));
        for (int step = 0; step < 3 * HZ; step++) {
            run(world, 1);
            CHECK_AT_MOST(0.4 - place_of(load).y, step < HZ / 2 ? dip : deepest);
            check_stretch(&net, 0.1);
        }
        check_stretch(&net, 0.02);
        /* Nothing damps the swing of slack ropes, so the ball need only have gained no energy. */
        double fallen = -place_of(load).y;
        CHECK_AT_MOST(speed_of(load), twine == ROPES ? sqrt(2 * GRAVITY * fallen) : 0.1);
        rx(FreeWorld)(world);
    }
}

/* A trampoline of damped springs, whose knots the ball outweighs 1,600 times. */
static void a_ball_on_a_net_of_springs_never_rises_above_its_start(void) {
    const double stiffnesses[] = {2e3, 2e4, 2e5};
    for (size_t k = 0; k < COUNT(stiffnesses); k++) {
        World *world = rx(NewWorld)();
        Body knots[SIDE * SIDE];
        const double middle = (SIDE - 1) / 2.0;
        JointDesc spring = anchored(rx(SpringJointDesc)(MESH, (Real)stiffnesses[k], 2), ZERO, ZERO);
        for (int n = 0; n < (DIM == 3 ? SIDE * SIDE : SIDE); n++) {
            double u = n % SIDE - middle, v = DIM == 3 ? n / SIDE - middle : 0;
            Vector place = vec(u * MESH, 0, v * MESH);
            ColliderDesc knot = weighing(ball(0.08), 0.05);
            int is_held = fabs(u) == middle || fabs(v) == middle;
            knots[n] = is_held ? add_fixed(world, place, knot) : add_awake(world, place, knot);
            if (n % SIDE > 0)
                join(knots[n - 1], knots[n], spring);
            if (n >= SIDE)
                join(knots[n - SIDE], knots[n], spring);
        }
        Body load = add_awake(world, vec(0, 1, 0), weighing(ball(0.4), 80));
        for (int step = 0; step < 10 * HZ; step++) {
            run(world, 1);
            CHECK_AT_MOST(energy_of(load) / (80 * GRAVITY), 1.05);
        }
        rx(FreeWorld)(world);
    }
}

/* The load hangs under one column, which is straight already. */
static void a_light_hanging_net_keeps_its_length_under_a_load(void) {
    for (Twine twine = ROPES; twine < TWINES; twine++) {
        World *world = rx(NewWorld)();
        Net net = {.twine = twine};
        for (int n = 0; n < SIDE * SIDE; n++)
            add_knot(&net, world, vec(n % SIDE * MESH, -(n / SIDE) * MESH, 0), n < SIDE);
        Body load = add_dynamic(world, SIDE / 2 * MESH, -SIDE * MESH, weighing(ball(0.15), 80));
        tie(&net, net.knots[SIDE * (SIDE - 1) + SIDE / 2], load);
        Vector start = place_of(load);
        for (int step = 0; step < 3 * HZ; step++) {
            run(world, 1);
            CHECK_VECTOR_NEAR(place_of(load), start, 0.1);
        }
        CHECK_VECTOR_NEAR(place_of(load), start, 0.01 * SIDE * MESH);
        check_stretch(&net, 0.02);
        rx(FreeWorld)(world);
    }
}

/* 80 kg rise at 0.5 m/s on a rope of 5 m. */
static void check_winch(int has_motor) {
    const double rate = 0.5;
    World *world = rx(NewWorld)();
    Body load = add_dynamic(world, 0, -5, weighing(ball(0.2), 80));
    JointDesc desc = rope(5);
    if (has_motor) {
        rx(JointDesc_SetMotorModel)(&desc, RX(AXIS_LIN_X), RX(MOTOR_FORCE_BASED));
        rx(JointDesc_SetMotorVelocity)(&desc, RX(AXIS_LIN_X), (Real)-rate, 1e6);
    }
    Joint joint = join(add_mount(world), load, desc);
    for (int step = 1; step <= 3 * HZ; step++) {
        double length = 5 - rate * step * DT;
        if (!has_motor)
            rx(ImpulseJoint_SetLimits)(joint, RX(AXIS_LIN_X), 0, (Real)length, 1);
        run(world, 1);
        CHECK_NEAR(place_of(load).y, -length, 0.02);
        if (step > HZ / 2)
            CHECK_NEAR(velocity_of(load).y, rate, 0.05 * rate);
    }
    rx(FreeWorld)(world);
}

static void a_load_on_a_shortening_rope_reports_the_velocity_of_its_rise(void) {
    check_winch(0);
}

static void a_load_winched_by_a_motor_reports_the_velocity_of_its_rise(void) {
    check_winch(1);
}

int main(void) {
    RUN(a_chain_of_ropes_keeps_its_length_under_a_load);
    RUN(a_rod_of_equal_limits_keeps_its_length);
    RUN(a_distance_is_free_between_its_limits_and_stops_at_each);
    RUN(a_light_net_holds_a_heavy_ball);
    RUN(a_ball_on_a_net_of_springs_never_rises_above_its_start);
    RUN(a_light_hanging_net_keeps_its_length_under_a_load);
    RUN(a_load_on_a_shortening_rope_reports_the_velocity_of_its_rise);
    RUN(a_load_winched_by_a_motor_reports_the_velocity_of_its_rise);
}
