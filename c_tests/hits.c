/* Hit events: where two colliders struck each other, and how hard. */
#include "bullets.h"
#include "grounds.h"

typedef Rx(HitEvent) Hit;

static Events *listening(double threshold) {
    Events *events = rx(NewEventCollector)();
    rx(EventCollector_SetHitThreshold)(events, (Real)threshold);
    return events;
}

static size_t hit_count(const Events *events) {
    return rx(EventCollector_HitEvents)(events, NULL, 0);
}

/* Frees the world and the collector. */
static Hit only_hit(World *world, Events *events) {
    Hit hit;
    CHECK_NEAR(hit_count(events), 1, 0);
    rx(EventCollector_HitEvents)(events, &hit, 1);
    rx(FreeEventCollector)(events), rx(FreeWorld)(world);
    return hit;
}

static ColliderDesc loud(ColliderDesc desc) {
    desc.activeEvents = RX(COLLISION_EVENTS);
    desc.userData = (Rx(UserData)){7, 8};
    return desc;
}

static Body weighing(Body body, double mass) {
    rx(Collider_SetMass)(collider_of(body), (Real)mass);
    return body;
}

static void check_fall(double height, double radius, double mass, size_t ccd_substeps, int floor_first) {
    World *world = rx(NewWorld)();
    rx(SetMaxCcdSubsteps)(world, ccd_substeps);
    Collider floor = floor_first ? add_floor(world) : RX(INVALID_COLLIDER_HANDLE);
    Body body =
        weighing(add_dynamic(world, 3, height + radius, loud(rx(BallColliderDesc)((Real)radius))), mass);
    rx(RigidBody_SetCcdEnabled)(body, ccd_substeps > 0);
    floor = floor_first ? floor : add_floor(world);
    rx(Collider_SetUserData)(floor, (Rx(UserData)){5, 6});
    Collider ball = collider_of(body);
    Events *events = listening(0.5);
    run_with(world, 150, NULL, events);

    Hit hit = only_hit(world, events);
    double speed = sqrt(2 * GRAVITY * height);
    CHECK(SAME_HANDLE(floor_first ? hit.collider1 : hit.collider2, floor));
    CHECK(SAME_HANDLE(floor_first ? hit.collider2 : hit.collider1, ball));
    CHECK(hit.user_data1.low == (floor_first ? 5 : 7) && hit.user_data2.high == (floor_first ? 8 : 6));
    CHECK_VECTOR_NEAR(hit.point, vec(3, 0, 0), 0.01 + speed * DT / 2);
    CHECK_VECTOR_NEAR(hit.normal, vec(0, floor_first ? 1 : -1, 0), 1e-4);
    CHECK_NEAR(hit.approach_speed, speed, 0.2);
    CHECK_NEAR(hit.impulse / mass, speed, 0.35);
}

static void a_fall_gives_one_hit_with_and_without_ccd(void) {
    const double heights[] = {0.1, 0.7, 2, 5, 12};
    for (size_t i = 0; i < COUNT(heights); i++)
        for (size_t substeps = 0; substeps <= 2; substeps++) {
            check_fall(heights[i], 0.5, 2, substeps, 1);
            check_fall(heights[i], substeps ? 0.05 : 0.3, 0.01, substeps, 0);
            check_fall(heights[i], 2, 500, substeps, 0);
        }
}

/* The gaps make the contact close at every moment of a step, its very end included. */
static void a_hit_has_its_whole_impulse_whenever_the_gap_closes(void) {
    const double speeds[] = {0.3, 1, 4, 150};
    for (int i = 0; i < 4 * 3 * 16; i++) {
        double speed = speeds[i % 4], restitution = i / 4 % 3 / 2.0, gap = speed * DT * (2 + i / 12 / 16.0);
        World *world = weightless_world();
        ColliderDesc ball = loud(slick(rx(BallColliderDesc)(0.25), restitution));
        weighing(shoot_bullet(world, 0, speed, ball), 2);
        Body target = weighing(shoot(world, 0.5 + gap, 0, ball), 6);
        Events *events = listening(0.01);
        run_with(world, 8, NULL, events);
        double momentum = 6 * velocity_of(target).x;
        Hit hit = only_hit(world, events);
        CHECK_NEAR(hit.approach_speed, speed, 1e-3 * speed);
        CHECK_NEAR(hit.impulse, momentum, 0.02 * momentum);
        CHECK_VECTOR_NEAR(hit.point, vec(0.25 + gap, 0, 0), 0.04);
    }
}

static void a_flat_landing_is_one_hit_at_the_centre_on_any_ground(void) {
    Sample grounds[8];
    for (size_t i = make_grounds(grounds); i-- > 0;) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, grounds[i].height, collider_for(grounds[i].shape));
        rx(FreeSharedShape)(grounds[i].shape);
        add_dynamic(world, 0.25, 1.5, loud(unit_cube()));
        Events *events = listening(1);
        run_with(world, 60, NULL, events);
        Hit hit = only_hit(world, events);
        CHECK_VECTOR_NEAR(hit.point, vec(0.25, 0, 0), 0.1);
        CHECK_NEAR(hit.impulse, sqrt(2 * GRAVITY), 0.35);
    }
}

static void a_plank_that_falls_over_hits_the_floor_that_it_touches_already(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body plank = add_dynamic(world, 0, 0, loud(rx(CuboidColliderDesc)(vec(1, 0.1, 0.5))));
    rx(RigidBody_SetPosition)(plank, rx(Pose)(vec(0, sin(0.5) + 0.1 * cos(0.5), 0), rotation_z(0.5)), 1);
    Events *events = listening(1);
    run_with(world, 60, NULL, events);
    Hit hits[4];
    CHECK(rx(EventCollector_HitEvents)(events, hits, COUNT(hits)) >= 1);
    CHECK(hits[0].point.x > 0.5 && hits[0].approach_speed > 3);
    rx(FreeEventCollector)(events), rx(FreeWorld)(world);
}

static void only_a_solid_pair_that_asks_and_is_fast_enough_gives_a_hit(void) {
    enum { HEARD, DEFAULT, TURNED_OFF, TOO_SLOW, NO_FLAG, SENSOR, NO_FORCES, CASES };
    for (int kind = 0; kind < CASES; kind++) {
        World *world = weightless_world();
        ColliderDesc wall = unit_cube();
        wall.isSensor = kind == SENSOR;
        wall.solverGroups.filter = kind == NO_FORCES ? 0 : wall.solverGroups.filter;
        add_parentless(world, 1, 0, wall);
        shoot(world, 0, 3, kind == NO_FLAG ? pellet(0) : loud(pellet(0)));
        Events *events = kind == DEFAULT ? rx(NewEventCollector)() : listening(kind == TOO_SLOW ? 3.1 : 2.9);
        if (kind == TURNED_OFF)
            rx(EventCollector_SetHitThreshold)(events, INFINITY);
        CHECK_FAILS(rx(EventCollector_SetHitThreshold)(events, -1), RX(INVALID_ARGUMENT), "speed");
        CHECK_FAILS(rx(EventCollector_SetHitThreshold)(events, NAN), RX(INVALID_ARGUMENT), "speed");
        run_with(world, 30, NULL, events);
        CHECK(hit_count(events) == (kind == HEARD));
        rx(EventCollector_Clear)(events);
        CHECK(hit_count(events) == 0);
        rx(FreeEventCollector)(events), rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_fall_gives_one_hit_with_and_without_ccd);
    RUN(a_hit_has_its_whole_impulse_whenever_the_gap_closes);
    RUN(a_flat_landing_is_one_hit_at_the_centre_on_any_ground);
    RUN(a_plank_that_falls_over_hits_the_floor_that_it_touches_already);
    RUN(only_a_solid_pair_that_asks_and_is_fast_enough_gives_a_hit);
    return 0;
}
