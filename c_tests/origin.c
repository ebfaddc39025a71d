/* Shifting the origin. */
#include "jointed.h"
#include "observer_log.h"
#include "snapshot_bytes.h"

static const double DISTANCES[] = {100000, -3000.25, 17};

static Collider add_floor_at(World *world, double x) {
    return add_parentless(world, x, -0.5, rx(CuboidColliderDesc)(vec(50, 0.5, 50)));
}

static void a_shift_wakes_nothing_and_gives_back_precision(void) {
    for (size_t i = 0; i < COUNT(DISTANCES); i++) {
        double x = DISTANCES[i];
        World *world = rx(NewWorld)();
        Collider floor = add_floor_at(world, x);
        ColliderDesc box = unit_cube(), zone = rx(BallColliderDesc)(2);
        box.activeEvents = RX(COLLISION_EVENTS), zone.isSensor = 1;
        add_parentless(world, x, 0.25, zone);
        Body top;
        for (int level = 0; level < 5; level++)
            top = add_dynamic(world, x, level + 0.5, box);
        Events *events = rx(NewEventCollector)();
        run_until_asleep(top, NULL, events);
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.linvel = vec(0.01, 0, 0), desc.gravityScale = 0, desc.canSleep = 0;
        Body drifter = add_body(world, desc, vec(x + 5, 5, 0), box);
        rx(EventCollector_Clear)(events);

        rx(ShiftOrigin)(world, vec(x, 0, 0));
        for (int step = 0; step < 600; step++) {
            rx(Step)(world, NULL, events);
            CHECK(rx(MovedRigidBodies)(world, NULL, 0) == 1);
        }
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 0);
        CHECK_NEAR(place_of(drifter).x, 5.1, 1e-3);
        CHECK_VECTOR_NEAR(rx(Collider_Translation)(floor), vec(0, -0.5, 0), 0);

        /* The contacts still hold, and a newcomer finds the stack. */
        Body newcomer = add_cube(world, 0, 5.6);
        run_with(world, 60, NULL, events);
        CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 1);
        CHECK_VECTOR_NEAR(place_of(newcomer), vec(0, 5.5, 0), 0.05);
        rx(FreeEventCollector)(events), rx(FreeWorld)(world);
    }
}

static void observers_keep_their_members_and_their_regions_follow(void) {
    for (size_t i = 0; i < COUNT(DISTANCES); i++) {
        double x = DISTANCES[i];
        World *world = rx(NewWorld)();
        Body anchor = add_mount(world);
        put_body(anchor, x);
        Rx(SharedShape) *ball = rx(BallSharedShape)(1);
        Rx(Plane) planes[] = {{vec(1, 0, 0), (Real)(x + 1)}, {vec(-1, 0, 0), (Real)(1 - x)}};
        Region regions[] = {
            rx(AabbRegion)(vec(x - 1, -1, -1), vec(x + 1, 1, 1)), rx(BallRegion)(vec(x, 0, 0), 1),
            rx(RayRegion)(vec(x - 1, 0, 0), vec(1, 0, 0), 2),     rx(ShapeRegion)(ball, at(x, 0, 0)),
            rx(FrustumRegion)((Rx(PlaneView)){planes, 2}),        rx(BallRegion)(ZERO, 1)};
        regions[5].anchor = anchor;
        Collider member = add_marker(world, x), outsider = add_marker(world, x + 5);
        Log log = {0};
        for (size_t kind = 0; kind < COUNT(regions); kind++)
            observe(world, &log, (char)('a' + kind), within(&regions[kind]));
        CHECK_LOG(log, "a+0 b+0 c+0 d+0 e+0 f+0");

        rx(ShiftOrigin)(world, vec(x - 20, 0, 0));
        run(world, 2);
        put(member, 20.5);
        CHECK_LOG(log, "");
        put(outsider, 20);
        CHECK_LOG(log, "a+1 b+1 c+1 d+1 e+1 f+1");
        put(member, x);
        CHECK_LOG(log, "a-0 b-0 c-0 d-0 e-0 f-0");
        rx(FreeSharedShape)(ball), rx(FreeWorld)(world);
    }
}

enum { LIFT, CARGO, BOB, LINK, HULL, MOVERS };

/* A lift with cargo, a pendulum of each kind of joint, and a spinning body whose mass is off its origin. */
static World *new_machines(Body *bodies) {
    World *world = rx(NewWorld)();
    bodies[LIFT] = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(10, 0, 0), unit_cube());
    bodies[CARGO] = add_cube(world, 10, 1);
    Body mount = add_mount(world);
    bodies[BOB] = add_weight(world, vec(2, 0, 0), 1, 0.1);
    join_at(mount, bodies[BOB], hinge_about_z(), ZERO);
    bodies[LINK] = add_weight(world, vec(-2, 0, 0), 1, 0.1);
    JointDesc hinge = hinge_about_z();
    hinge.localFrame2.translation = vec(2, 0, 0);
    rx(InsertMultibodyJoint)(mount, bodies[LINK], &hinge);
    ColliderDesc aside = unit_cube();
    aside.position.translation = vec(1, 0, 0);
    bodies[HULL] = add_dynamic(world, -10, 0, aside);
    rx(RigidBody_SetAngvel)(bodies[HULL], about_z(2), 1);
    return world;
}

static void joints_and_kinematic_targets_go_on_as_without_shifts(void) {
    Body plain[MOVERS], shifted[MOVERS];
    World *still = new_machines(plain), *world = new_machines(shifted);
    Vector origin = ZERO;
    for (int step = 0; step < 60; step++) {
        Vector target = vec(10, step * DT / 2, 0), shift = vec(step % 2 ? 7.3 : -7, 0.1, -0.2);
        rx(RigidBody_SetNextKinematicTranslation)(plain[LIFT], target);
        rx(RigidBody_SetNextKinematicTranslation)(shifted[LIFT], rx(VectorSub)(target, origin));
        rx(ShiftOrigin)(world, shift);
        origin = rx(VectorAdd)(origin, shift);
        run(still, 1), run(world, 1);
        for (int i = 0; i < MOVERS; i++) {
            CHECK_VECTOR_NEAR(rx(VectorAdd)(place_of(shifted[i]), origin), place_of(plain[i]), 1e-3);
            CHECK_VECTOR_NEAR(velocity_of(shifted[i]), velocity_of(plain[i]), 1e-2);
        }
    }
    rx(FreeWorld)(still), rx(FreeWorld)(world);
}

static void a_shifted_world_is_saved_whole(void) {
    Body bodies[MOVERS];
    World *world = new_machines(bodies);
    run(world, 10);
    rx(ShiftOrigin)(world, vec(1000.1, -3, 2));
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    run(world, 20), run(copy, 20);
    CHECK(rx(StateHash)(world) == rx(StateHash)(copy));
    free(blob.data), rx(FreeWorld)(world), rx(FreeWorld)(copy);
}

static void shifting_in_every_step_does_not_delay_sleep(void) {
    int steps[2] = {0};
    for (int shifts = 0; shifts < 2; shifts++) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
        Body root = add_cube(world, 0, 0.5), link = add_cube(world, 1.3, 0.5);
        JointDesc hinge = hinge_about_z();
        hinge.localFrame1.translation = vec(1.3, 0, 0);
        rx(InsertMultibodyJoint)(root, link, &hinge);
        for (; !rx(RigidBody_IsSleeping)(link); steps[shifts]++) {
            CHECK(steps[shifts] < 100);
            rx(ShiftOrigin)(world, vec(0.37 * shifts, 0.11 * shifts, 0));
            run(world, 1);
        }
        rx(FreeWorld)(world);
    }
    CHECK(steps[0] == steps[1]);
}

static void a_bad_origin_changes_nothing(void) {
    Resting scene = cube_on_floor();
    Blob blob = snapshot_of(scene.world);
    const double bad[] = {NAN, INFINITY, -2e9};
    for (size_t i = 0; i < COUNT(bad); i++)
        CHECK_FAILS(rx(ShiftOrigin)(scene.world, vec(1, bad[i], 0)), RX(INVALID_ARGUMENT), "origin");
    CHECK(has_bytes(scene.world, blob));
    free(blob.data), rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(a_shift_wakes_nothing_and_gives_back_precision);
    RUN(observers_keep_their_members_and_their_regions_follow);
    RUN(joints_and_kinematic_targets_go_on_as_without_shifts);
    RUN(a_shifted_world_is_saved_whole);
    RUN(shifting_in_every_step_does_not_delay_sleep);
    RUN(a_bad_origin_changes_nothing);
    return 0;
}
