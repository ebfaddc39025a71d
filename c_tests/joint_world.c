/* Joints among the rest of a world: contacts, sleep, kinematic bodies, removal and threads. */
#include "jointed.h"

static int is_asleep(Body body) {
    return rx(RigidBody_IsSleeping)(body);
}

/* A unit cube that hangs 2 below a mount. */
typedef struct Hanging {
    World *world;
    Body mount, body;
    Joint joint;
} Hanging;

static Hanging hang_from(BodyDesc mount) {
    Hanging scene = {.world = rx(NewWorld)()};
    scene.mount = add_bare(scene.world, mount);
    scene.body = add_cube(scene.world, 0, -2);
    scene.joint = join_at(scene.mount, scene.body, pivot(), ZERO);
    return scene;
}

static Hanging asleep_under(BodyDesc mount) {
    Hanging scene = hang_from(mount);
    run_until_asleep(scene.body, NULL, NULL);
    CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, -2, 0), 1e-3);
    return scene;
}

static void check_falls_from_rest(Body body) {
    run(body.world, 30);
    CHECK_NEAR(velocity_of(body).y, -GRAVITY / 2, 0.01);
}

/* The starts less the stops that one step reports. */
static int net_starts(World *world) {
    Events *events = rx(NewEventCollector)();
    rx(Step)(world, NULL, events);
    Rx(CollisionEvent) list[4];
    int net = 0;
    for (size_t i = rx(EventCollector_CollisionEvents)(events, list, COUNT(list)); i > 0; i--)
        net += list[i - 1].started ? 1 : -1;
    rx(FreeEventCollector)(events);
    return net;
}

static void contacts_go_and_come_with_their_events(void) {
    for (int is_sensor = 0; is_sensor < 2; is_sensor++) {
        World *world = weightless_world();
        ColliderDesc cube = unit_cube();
        cube.activeEvents = RX(COLLISION_EVENTS);
        cube.isSensor = is_sensor;
        Body a = add_dynamic(world, 0, 0, cube), b = add_cube(world, 0.999, 0);
        JointDesc loose = rx(DefaultJointDesc)();
        Joint first = join(a, b, loose);
        CHECK(net_starts(world) == 1);
        int change = !is_sensor;
        rx(JointDesc_SetContactsEnabled)(&loose, 0);
        Joint second = join(b, a, loose);
        CHECK(net_starts(world) == -change);
        rx(ImpulseJoint_SetContactsEnabled)(second, 1, 1);
        CHECK(net_starts(world) == change);
        rx(ImpulseJoint_SetContactsEnabled)(first, 0, 1);
        CHECK(net_starts(world) == -change);
        rx(RemoveImpulseJoint)(first, 1);
        CHECK(net_starts(world) == change);
        rx(FreeWorld)(world);
    }
}

static void with_contacts_off_a_body_passes_its_partner_but_nothing_else(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body shelf = add_body(world, rx(FixedRigidBodyDesc)(), vec(0, 2, 0), unit_cube());
    Body body = add_cube(world, 0, 3);
    Joint joint = join(shelf, body, rx(PrismaticJointDesc)(vec(0, 1, 0)));
    run_until_asleep(body, NULL, NULL);
    CHECK_NEAR(place_of(body).y, 3, SLOP);
    rx(ImpulseJoint_SetContactsEnabled)(joint, 0, 1);
    run_until_asleep(body, NULL, NULL);
    CHECK_NEAR(place_of(body).y, 0.5, SLOP);
    rx(FreeWorld)(world);
}

static void jointed_bodies_sleep_and_wake_together_until_they_are_parted(void) {
    for (int by_removal = 0; by_removal < 2; by_removal++) {
        World *world = weightless_world();
        Body a = add_cube(world, 0, 0), b = add_cube(world, 3, 0), c = add_cube(world, 6, 0);
        run_until_asleep(c, NULL, NULL);
        join(a, b, rx(RopeJointDesc)(5));
        CHECK(!is_asleep(a) && !is_asleep(b) && is_asleep(c));
        Joint joint = join(b, c, rx(RopeJointDesc)(5));
        run_until_asleep(a, NULL, NULL);
        CHECK(is_asleep(b) && is_asleep(c));

        rx(RigidBody_SetAngvel)(a, about_z(3), 1);
        run(world, 90);
        CHECK(!is_asleep(b) && !is_asleep(c));
        if (by_removal)
            rx(RemoveImpulseJoint)(joint, 1);
        else
            rx(ImpulseJoint_SetEnabled)(joint, 0, 1);
        run_until_asleep(c, NULL, NULL);
        CHECK(!is_asleep(a) && !is_asleep(b));
        rx(FreeWorld)(world);
    }
}

static void a_fixed_body_does_not_pass_waking_on(void) {
    Hanging scene = asleep_under(rx(FixedRigidBodyDesc)());
    join_at(scene.mount, add_weight(scene.world, vec(10, 0, 0), 1, 1), pivot(), vec(9, 0, 0));
    run(scene.world, 10);
    CHECK(is_asleep(scene.body));
    rx(FreeWorld)(scene.world);
}

static void edits_and_removal_wake_only_on_request(void) {
    for (Rx(Bool) wake = 0; wake < 2; wake++) {
        for (int edit = 0; edit < 3; edit++) {
            Hanging scene = asleep_under(rx(FixedRigidBodyDesc)());
            JointDesc loose = rx(DefaultJointDesc)();
            if (edit == 0)
                rx(ImpulseJoint_SetLockedAxes)(scene.joint, 0, wake);
            else if (edit == 1)
                rx(ImpulseJoint_SetDesc)(scene.joint, &loose, wake);
            else
                rx(RemoveImpulseJoint)(scene.joint, wake);
            if (!wake) {
                run(scene.world, 5);
                CHECK(is_asleep(scene.body));
                rx(RigidBody_WakeUp)(scene.body, 1);
            }
            check_falls_from_rest(scene.body);
            rx(FreeWorld)(scene.world);
        }
    }
}

static void a_moved_anchor_or_mount_takes_a_sleeper_along(void) {
    Hanging scene = asleep_under(rx(FixedRigidBodyDesc)());
    rx(RigidBody_SetTranslation)(scene.mount, vec(0, -0.25, 0), 1);
    run_until_asleep(scene.body, NULL, NULL);
    CHECK_NEAR(place_of(scene.body).y, -2.25, 1e-3);
    rx(ImpulseJoint_SetLocalAnchor2)(scene.joint, vec(0, 1.5, 0), 1);
    run_until_asleep(scene.body, NULL, NULL);
    CHECK_NEAR(place_of(scene.body).y, -1.75, 1e-3);
    rx(FreeWorld)(scene.world);
}

static void a_kinematic_partner_wakes_and_carries_its_load_and_never_yields(void) {
    for (int by_position = 0; by_position < 2; by_position++) {
        Hanging scene = asleep_under(by_position ? rx(KinematicPositionBasedRigidBodyDesc)()
                                                 : rx(KinematicVelocityBasedRigidBodyDesc)());
        if (!by_position)
            rx(RigidBody_SetLinvel)(scene.mount, vec(0, 2, 0), 1);
        for (int step = 1; step <= 30; step++) {
            if (by_position)
                rx(RigidBody_SetNextKinematicTranslation)(scene.mount, vec(0, 2 * step * DT, 0));
            run(scene.world, 1);
            CHECK(gap_of(scene.joint) < 2e-3);
        }
        CHECK_VECTOR_NEAR(place_of(scene.mount), vec(0, 1, 0), 1e-4);
        CHECK_VECTOR_NEAR(velocity_of(scene.body), vec(0, 2, 0), 1e-2);
        rx(FreeWorld)(scene.world);
    }
}

static void removing_a_body_removes_its_joints_and_wakes_their_other_ends(void) {
    Hanging scene = asleep_under(rx(FixedRigidBodyDesc)());
    Body lower = add_cube(scene.world, 0, -4);
    Joint kept = join_at(scene.body, lower, pivot(), vec(0, -3, 0));
    run_until_asleep(lower, NULL, NULL);
    rx(RemoveRigidBody)(scene.mount, 1);
    CHECK(rx(ImpulseJointCount)(scene.world) == 1);
    CHECK_FAILS(rx(ImpulseJoint_Desc)(scene.joint), RX(INVALID_HANDLE), "handle");
    /* The body that takes its slot inherits nothing. */
    CHECK(add_mount(scene.world).index == scene.mount.index);
    check_falls_from_rest(lower);
    CHECK(gap_of(kept) < 1e-3);
    rx(RemoveRigidBody)(lower, 0);
    run(scene.world, 1);
    CHECK(rx(ImpulseJointCount)(scene.world) == 0);
    rx(FreeWorld)(scene.world);
}

static void a_joint_is_suspended_while_it_or_one_of_its_bodies_is_disabled(void) {
    for (int by_body = 0; by_body < 2; by_body++) {
        Hanging scene = asleep_under(rx(FixedRigidBodyDesc)());
        for (Rx(Bool) enabled = 0; enabled < 2; enabled++) {
            if (by_body)
                rx(RigidBody_SetEnabled)(scene.mount, enabled);
            else
                rx(ImpulseJoint_SetEnabled)(scene.joint, enabled, 1);
            if (!enabled)
                check_falls_from_rest(scene.body);
        }
        run_until_asleep(scene.body, NULL, NULL);
        CHECK_VECTOR_NEAR(place_of(scene.body), vec(0, -2, 0), 1e-3);
        rx(FreeWorld)(scene.world);
    }
}

static void a_joint_follows_the_types_of_its_bodies(void) {
    Hanging scene = hang_from(rx(FixedRigidBodyDesc)());
    rx(RigidBody_SetBodyType)(scene.body, RX(FIXED), 1);
    run(scene.world, 5);
    rx(RigidBody_SetBodyType)(scene.body, RX(DYNAMIC), 1);
    run_until_asleep(scene.body, NULL, NULL);
    ColliderDesc cube = unit_cube();
    rx(InsertCollider)(scene.mount, &cube);
    rx(RigidBody_SetBodyType)(scene.mount, RX(DYNAMIC), 1);
    check_falls_from_rest(scene.body);
    CHECK(gap_of(scene.joint) < 1e-3);
    rx(FreeWorld)(scene.world);
}

static void a_joint_moves_a_body_only_as_its_own_locks_allow(void) {
    World *world = rx(NewWorld)();
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.lockedAxes = RX(LOCK_ROTATION_X) | RX(LOCK_ROTATION_Y) | RX(LOCK_ROTATION_Z);
    Body body = add_body(world, desc, vec(2, 0, 0), unit_cube());
    join_at(add_mount(world), body, hinge_about_z(), ZERO);
    run(world, 30);
    CHECK_VECTOR_NEAR(place_of(body), vec(2, 0, 0), 1e-3);
    rx(FreeWorld)(world);
}

static void massless_bodies_act_as_infinitely_heavy_ones(void) {
    World *world = rx(NewWorld)();
    Body a = add_weight(world, ZERO, 0, 0), b = add_weight(world, vec(1, 0, 0), 0, 0);
    join(a, b, rx(FixedJointDesc)());
    join(a, b, rx(SpringJointDesc)(2, 10, 1));
    join(add_mount(world), b, rx(RopeJointDesc)(0.5));
    Body load = add_cube(world, 0, -2);
    join_at(a, load, pivot(), ZERO);
    run(world, 30);
    CHECK_VECTOR_NEAR(place_of(a), ZERO, 0);
    CHECK_VECTOR_NEAR(place_of(b), vec(1, 0, 0), 0);
    CHECK_VECTOR_NEAR(place_of(load), vec(0, -2, 0), 1e-3);
    rx(FreeWorld)(world);
}

static void contradictory_joints_keep_a_body_between_them_and_let_go_cleanly(void) {
    World *world = rx(NewWorld)();
    Body mount = add_mount(world), body = add_weight(world, ZERO, 1, 1);
    JointDesc left = rx(FixedJointDesc)(), right = left;
    left.localFrame1 = rx(Pose)(vec(-1, 0, 0), rotation_z(-0.5));
    right.localFrame1 = rx(Pose)(vec(1, 0, 0), rotation_z(0.5));
    Joint first = join(mount, body, left);
    join(mount, body, right);
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        CHECK_VECTOR_NEAR(place_of(body), ZERO, 1.01);
    }
    rx(RemoveImpulseJoint)(first, 1);
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        CHECK_VECTOR_NEAR(place_of(body), ZERO, 1.1);
    }
    CHECK_VECTOR_NEAR(place_of(body), vec(1, 0, 0), 1e-3);
    rx(FreeWorld)(world);
}

enum { SIDE = 34, KNOTS = SIDE * SIDE };

/* A net of several forms of joint that drags on a floor. It is one island, large enough to be shared. */
static void swing_net(size_t threads, Pose poses[KNOTS]) {
    World *world = rx(NewWorld)();
    rx(SetNumThreads)(world, threads);
    add_floor(world);
    JointDesc forms[] = {pivot(), hinge_about_z(), hinge_about_z(), rx(RopeJointDesc)(0.1f),
                         rx(SpringJointDesc)(0.1f, 50, 1)};
    rx(JointDesc_SetLimits)(&forms[1], RX(AXIS_ANG_X), -0.01f, 0.01f);
    rx(JointDesc_SetMotorVelocity)(&forms[2], RX(AXIS_ANG_X), 1, 10);
    static Body knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        double x = i % SIDE, y = 0.3 + i / SIDE;
        Body knot = knots[i] = add_dynamic(world, x, y, rx(BallColliderDesc)(0.3f));
        rx(RigidBody_SetLinvel)(knot, vec(sin(i), cos(3 * i), sin(5 * i)), 1);
        if (i % SIDE > 0)
            join_at(knots[i - 1], knot, forms[i % COUNT(forms)], vec(x - 0.5, y, 0));
        if (i >= SIDE)
            join_at(knots[i - SIDE], knot, pivot(), vec(x, y - 0.5, 0));
    }
    run(world, 6);
    for (int i = 0; i < KNOTS; i++) {
        poses[i] = rx(RigidBody_Position)(knots[i]);
        CHECK_VECTOR_NEAR(poses[i].translation, vec(i % SIDE, 0.3 + i / SIDE, 0), 0.3);
    }
    rx(FreeWorld)(world);
}

static void one_thread_and_four_give_the_same_bits(void) {
    static Pose alone[KNOTS], shared[KNOTS];
    swing_net(1, alone);
    swing_net(4, shared);
    CHECK(memcmp(alone, shared, sizeof alone) == 0);
}

int main(void) {
    RUN(contacts_go_and_come_with_their_events);
    RUN(with_contacts_off_a_body_passes_its_partner_but_nothing_else);
    RUN(jointed_bodies_sleep_and_wake_together_until_they_are_parted);
    RUN(a_fixed_body_does_not_pass_waking_on);
    RUN(edits_and_removal_wake_only_on_request);
    RUN(a_moved_anchor_or_mount_takes_a_sleeper_along);
    RUN(a_kinematic_partner_wakes_and_carries_its_load_and_never_yields);
    RUN(removing_a_body_removes_its_joints_and_wakes_their_other_ends);
    RUN(a_joint_is_suspended_while_it_or_one_of_its_bodies_is_disabled);
    RUN(a_joint_follows_the_types_of_its_bodies);
    RUN(a_joint_moves_a_body_only_as_its_own_locks_allow);
    RUN(massless_bodies_act_as_infinitely_heavy_ones);
    RUN(contradictory_joints_keep_a_body_between_them_and_let_go_cleanly);
    RUN(one_thread_and_four_give_the_same_bits);
    return 0;
}
