/* Chains and beams under heavy loads, and joints that report their load, break, or hold to the world. */
#include "jointed.h"

enum { MOST_LINKS = 41 };

static Body add_solid(World *world, Vector place, ColliderDesc shape, double mass) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    shape.collisionGroups = groups(0, 0, 0);
    Body body = add_body(world, desc, place, shape);
    rx(Collider_SetMass)(collider_of(body), (Real)mass);
    return body;
}

static Joint pin_to_world(Body body, JointDesc desc, Vector point) {
    desc.localFrame1.translation = point;
    desc.localFrame2.translation = rx(VectorSub)(point, place_of(body));
    return rx(InsertImpulseJointToWorld)(body, &desc);
}

typedef struct Chain {
    int links;
    double link_length, link_mass, load;
    int from_the_end;
} Chain;

static const Chain CHAINS[] = {
    {20, 0.25, 0.1, 100, 0}, {20, 0.25, 0.1, 100, 1}, {3, 1, 0.01, 50, 0}, {40, 0.1, 1, 1, 1}};

/* It runs from the origin along `way`, with its load last in `bodies`. Returns the top joint. */
static Joint build_chain(World *world, Chain chain, Vector way, Body *bodies) {
    double half = chain.link_length / 2, thin = half / 6;
    ColliderDesc link = rx(CuboidColliderDesc)(way.x != 0 ? vec(half, thin, thin) : vec(thin, half, thin));
    for (int n = 0; n <= chain.links; n++) {
        int i = chain.from_the_end ? chain.links - n : n, is_load = i == chain.links;
        Vector place = rx(VectorScale)(way, (Real)(i * chain.link_length + (is_load ? 0 : half)));
        bodies[i] = is_load ? add_solid(world, place, rx(BallColliderDesc)((Real)half), chain.load)
                            : add_solid(world, place, link, chain.link_mass);
    }
    for (int n = 1; n <= chain.links; n++) {
        int i = chain.from_the_end ? chain.links + 1 - n : n;
        join_at(bodies[i - n % 2], bodies[i - 1 + n % 2], pivot(),
                rx(VectorScale)(way, (Real)(i * chain.link_length)));
    }
    return pin_to_world(bodies[0], pivot(), ZERO);
}

static void a_hanging_chain_keeps_its_length_and_reports_its_weight(void) {
    for (const Chain *chain = CHAINS; chain < CHAINS + COUNT(CHAINS); chain++) {
        World *world = rx(NewWorld)();
        Body bodies[MOST_LINKS];
        Joint top = build_chain(world, *chain, vec(0, -1, 0), bodies);
        double length = chain->links * chain->link_length;
        double weight = (chain->load + chain->links * chain->link_mass) * GRAVITY;
        for (int step = 0; step < 20; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(bodies[chain->links]).y, -length, 1e-4 * length);
            CHECK_VECTOR_NEAR(rx(ImpulseJoint_Load)(top).force, vec(0, weight, 0), 1e-3 * weight);
        }
        rx(FreeWorld)(world);
    }
}

static void a_swinging_chain_keeps_its_length_and_gains_no_energy(void) {
    for (const Chain *chain = CHAINS; chain < CHAINS + COUNT(CHAINS); chain++) {
        World *world = rx(NewWorld)();
        Body bodies[MOST_LINKS];
        build_chain(world, *chain, vec(1, 0, 0), bodies);
        double length = chain->links * chain->link_length, lowest = 0;
        for (int step = 0; step < 180; step++) {
            run(world, 1);
            double reach = 0, energy = 0;
            for (int i = 0; i <= chain->links; i++) {
                Body body = bodies[i];
                /* A substep takes all of its gravity before it moves, so the velocity that it leaves is
                 * that of half a substep before its position. */
                double height = place_of(body).y - velocity_of(body).y * SUBSTEP / 2;
                energy += rx(RigidBody_KineticEnergy)(body) + rx(RigidBody_Mass)(body) * GRAVITY * height;
                Vector top = vec(i < chain->links ? -chain->link_length / 2 : 0, 0, 0);
                Vector here = rx(PoseTransformPoint)(rx(RigidBody_Position)(body), top), before = ZERO;
                if (i > 0)
                    before = rx(PoseTransformPoint)(rx(RigidBody_Position)(bodies[i - 1]),
                                                    vec(-chain->link_length / 2, 0, 0));
                reach += rx(VectorLength)(rx(VectorSub)(here, before));
            }
            CHECK_NEAR(reach, length, 0.01 * length);
            CHECK(energy < 1e-3 * (chain->load + chain->links * chain->link_mass) * GRAVITY * length);
            lowest = fmin(lowest, place_of(bodies[chain->links]).y);
        }
        CHECK(lowest < -0.95 * length);
        rx(FreeWorld)(world);
    }
}

static void a_bridge_hangs_between_two_anchors_and_shares_its_load(void) {
    enum { PLANKS = 10 };
    World *world = rx(NewWorld)();
    Body planks[PLANKS], load = add_solid(world, vec(0, -3, 0), rx(BallColliderDesc)(0.2f), 200);
    Joint anchors[2];
    /* Two straight runs, at the slope of a 3-4-5 triangle. */
    for (int i = 0; i < PLANKS; i++) {
        double side = i < PLANKS / 2 ? -1 : 1, n = i % (PLANKS / 2);
        Vector place = vec(side * 0.8 * (n + 0.5), 0.6 * (n + 0.5) - 3, 0);
        planks[i] = add_solid(world, place, rx(BallColliderDesc)(0.3f), 0.2);
        join_at(n > 0 ? planks[i - 1] : load, planks[i], pivot(), vec(side * 0.8 * n, 0.6 * n - 3, 0));
        if (n == PLANKS / 2 - 1)
            anchors[side > 0] = pin_to_world(planks[i], pivot(), vec(side * 4, 0, 0));
    }
    run(world, 90);
    CHECK_NEAR(place_of(load).y, -3, 0.01);
    for (int side = 0; side < 2; side++)
        CHECK_NEAR(rx(ImpulseJoint_Load)(anchors[side]).force.y, 101 * GRAVITY, 0.02 * 101 * GRAVITY);
    rx(FreeWorld)(world);
}

static void a_welded_beam_stays_level_and_reports_its_root_load(void) {
    const struct {
        int boxes;
        double length, mass;
    } beams[] = {{10, 0.5, 1}, {2, 0.5, 1}, {3, 0.5, 1}, {4, 0.5, 1}, {30, 1, 200}, {10, 0.1, 0.01}};
    for (size_t b = 0; b < COUNT(beams); b++) {
        double length = beams[b].length, weight = beams[b].boxes * beams[b].mass * GRAVITY;
        double moment = weight * beams[b].boxes * length / 2;
        World *world = rx(NewWorld)();
        Body tip = add_mount(world);
        Joint root = {0};
        for (int i = 0; i < beams[b].boxes; i++) {
            ColliderDesc box = rx(CuboidColliderDesc)(vec(length / 2, length / 5, length / 5));
            Body next = add_solid(world, vec((i + 0.5) * length, 0, 0), box, beams[b].mass);
            Joint weld = join_at(tip, next, rx(FixedJointDesc)(), vec(i * length, 0, 0));
            root = i ? root : weld;
            tip = next;
        }
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            CHECK_NEAR(place_of(tip).y, 0, 0.01);
        }
        Rx(JointLoad) load = rx(ImpulseJoint_Load)(root);
        CHECK_VECTOR_NEAR(load.force, vec(0, weight, 0), 0.005 * weight);
        CHECK_NEAR(z_part(load.torque), moment, 0.005 * moment);
        rx(FreeWorld)(world);
    }
}

static void a_joint_breaks_once_above_its_strength_at_any_count_of_substeps(void) {
    for (int variant = 0; variant < 6; variant++) {
        World *world = rx(NewWorld)();
        Events *events = rx(NewEventCollector)();
        rx(SetNumSolverIterations)(world, (size_t[]){1, 4, 8}[variant % 3]);
        Body mount = add_mount(world), weight = add_solid(world, vec(0, -1, 0), unit_cube(), 10);
        JointDesc desc = variant < 3 ? pivot() : rx(RopeJointDesc)(1);
        desc.localFrame2.translation.y = variant < 3;
        desc.userData.low = 77;
        desc.contactsEnabled = 0;
        Joint joint = join(mount, weight, desc);
        CHECK(isinf(rx(ImpulseJoint_Strength)(joint).force));
        rx(ImpulseJoint_SetStrength)(joint, (Rx(JointStrength)){150, INFINITY}, 1);
        run_with(world, 40, NULL, events);
        CHECK_VECTOR_NEAR(rx(ImpulseJoint_Load)(joint).force, vec(0, 10 * GRAVITY, 0), 0.05);
        CHECK(rx(EventCollector_JointBreakEvents)(events, NULL, 0) == 0);

        rx(Collider_SetMass)(collider_of(weight), 20);
        run_with(world, 10, NULL, events);
        Rx(JointBreakEvent) event;
        CHECK(rx(EventCollector_JointBreakEvents)(events, &event, 1) == 1);
        CHECK(SAME_HANDLE(event.joint, joint) && event.userData.low == 77 && event.load.force.y > 150);
        CHECK(SAME_HANDLE(event.body1, mount) && SAME_HANDLE(event.body2, weight));
        CHECK(!rx(ImpulseJoint_Desc)(joint).enabled && rx(ImpulseJoint_Desc)(joint).contactsEnabled);
        CHECK_NEAR(velocity_of(weight).y, -9 * DT * GRAVITY, 0.1);
        CHECK_VECTOR_NEAR(rx(ImpulseJoint_Load)(joint).force, ZERO, 0);
        rx(EventCollector_Clear)(events);
        CHECK(rx(EventCollector_JointBreakEvents)(events, NULL, 0) == 0);
        rx(FreeEventCollector)(events);
        rx(FreeWorld)(world);
    }
}

static void a_blow_within_one_substep_breaks_a_weld_by_its_torque(void) {
    for (int hard = 0; hard < 2; hard++) {
        World *world = weightless_world();
        Body body = add_weight(world, ZERO, 1, 1);
        Joint weld = pin_to_world(body, rx(FixedJointDesc)(), ZERO);
        rx(ImpulseJoint_SetStrength)(weld, (Rx(JointStrength)){INFINITY, 60}, 1);
        rx(RigidBody_ApplyTorqueImpulse)(body, about_z((hard ? 66 : 54) * DT), 1);
        run(world, 1);
        CHECK(rx(ImpulseJoint_Desc)(weld).enabled == !hard);
        rx(FreeWorld)(world);
    }
}

static void strengths_and_joints_to_the_world_are_saved(void) {
    World *world = rx(NewWorld)();
    Body body = add_weight(world, vec(3, 2, 0), 1, 1);
    Joint joint = pin_to_world(body, pivot(), vec(4, 2, 0));
    rx(ImpulseJoint_SetStrength)(joint, (Rx(JointStrength)){500, 7}, 1);
    run(world, 10);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    Joint copy = joint;
    copy.world = rx(DeserializeWorld)(view.data, view.count);
    rx(ImpulseJoint_SetStrength)(joint, (Rx(JointStrength)){0, 0}, 1);
    rx(RestoreCheckpoint)(world, checkpoint);
    for (int i = 0; i < 2; i++) {
        Joint each = i ? copy : joint;
        CHECK(rx(ImpulseJoint_Strength)(each).force == 500 && rx(ImpulseJoint_Strength)(each).torque == 7);
        run(each.world, 20);
    }
    CHECK(rx(StateHash)(world) == rx(StateHash)(copy.world));
    rx(FreeBytes)(bytes);
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(copy.world);
    rx(FreeWorld)(world);
}

static void a_joint_to_the_world_acts_as_one_to_a_fixed_body(void) {
    World *world = rx(NewWorld)();
    Body a = add_weight(world, vec(3, 2, 0), 1, 0.1), b = add_weight(world, vec(3, 2, 0), 1, 0.1);
    Joint joint = pin_to_world(a, pivot(), vec(4, 2, 0));
    join_at(add_mount(world), b, pivot(), vec(4, 2, 0));
    run(world, 20);
    rx(ShiftOrigin)(world, vec(-10, 0, 0));
    run(world, 20);
    CHECK(place_of(a).y < 1.5 && place_of(a).x > 13);
    CHECK_VECTOR_NEAR(place_of(a), place_of(b), 1e-4);
    Rx(JointBodies) ends = rx(ImpulseJoint_Bodies)(joint);
    CHECK(ends.body1.world == NULL && SAME_HANDLE(ends.body2, a) && rx(RigidBodyCount)(world) == 3);
    /* Three lines for the other joint, and no line from a centre of mass for the world. */
    CHECK(rx(DebugRender)(world, RX(DEBUG_IMPULSE_JOINTS), NULL, 0) == 5);

    /* Colliders without a parent are not the joint's other body. */
    add_floor(world);
    Body cube = add_cube(world, -5, 0.5);
    JointDesc slider = free_only_on(RX(AXIS_LIN_Y));
    slider.contactsEnabled = 0;
    pin_to_world(cube, slider, place_of(cube));
    run_until_asleep(cube, NULL, NULL);
    CHECK_NEAR(place_of(cube).y, 0.5, SLOP);

    rx(RemoveRigidBody)(a, 1);
    CHECK(rx(ImpulseJointCount)(world) == 2);
    CHECK_FAILS(rx(InsertImpulseJointToWorld)(a, &slider), RX(INVALID_HANDLE), "body");
    CHECK_FAILS(rx(InsertImpulseJointToWorld)(b, NULL), RX(NULL_POINTER), "joint");
    rx(FreeWorld)(world);
}

static void a_joint_gives_its_position_on_each_axis(void) {
    for (uint32_t axis = 0; axis < AXES; axis++) {
        World *world = weightless_world();
        Body mount = add_mount(world), body = add_weight(world, ZERO, 1, 1e6);
        Body link = add_weight(world, ZERO, 1, 1e6);
        JointDesc desc = free_only_on(axis);
        rx(JointDesc_SetLimits)(&desc, axis, -1, 5);
        Joint joint = join(mount, body, desc);
        Rx(MultibodyJointHandle) elbow = rx(InsertMultibodyJoint)(mount, link, &desc);
        run(world, 1);
        launch(body, 1u << axis, 8);
        launch(link, 1u << axis, 8);
        run(world, 30);
        /* Past half a turn. */
        CHECK_NEAR(rx(ImpulseJoint_Position)(joint, axis), 4, 1e-3);
        CHECK_NEAR(rx(MultibodyJoint_Position)(elbow, axis), 4, 1e-3);
        CHECK_FAILS(rx(ImpulseJoint_Position)(joint, AXES), RX(INVALID_ARGUMENT), "joint_axis");
        CHECK_FAILS(rx(ImpulseJoint_SetStrength)(joint, (Rx(JointStrength)){1, NAN}, 1), RX(INVALID_ARGUMENT),
                    "value.torque");
        rx(FreeWorld)(world);
    }
    World *world = rx(NewWorld)();
    Body mount = add_mount(world), link = add_weight(world, ZERO, 2, 1);
    Joint rope = join(mount, add_weight(world, vec(3, 4, 0), 1, 1), rx(RopeJointDesc)(9));
    CHECK_NEAR(rx(ImpulseJoint_Position)(rope, RX(AXIS_LIN_X)), 5, 1e-5);
    JointDesc weld = rx(FixedJointDesc)();
    weld.localFrame2.translation.x = -3;
    Rx(MultibodyJointHandle) held = rx(InsertMultibodyJoint)(mount, link, &weld);
    run(world, 2);
    CHECK_VECTOR_NEAR(rx(MultibodyJoint_Load)(held).force, vec(0, 2 * GRAVITY, 0), 0.02);
    CHECK_NEAR(z_part(rx(MultibodyJoint_Load)(held).torque), 6 * GRAVITY, 0.06);
    rx(FreeWorld)(world);
}

static void a_cone_limits_the_swing_alike_in_every_direction(void) {
    for (int i = 0; i < 12; i++) {
        double half_angle = 0.2 + 0.2 * i, way = DIM == 3 ? i : i * TURN / 2;
        World *world = weightless_world();
        Body body = add_weight(world, ZERO, 1, 1);
        JointDesc desc = pivot();
        if (i % 2)
            rx(JointDesc_SetConeLimit)(&desc, (Real)half_angle);
        Joint joint = pin_to_world(body, desc, ZERO);
        if (i % 2 == 0)
            rx(ImpulseJoint_SetConeLimit)(joint, (Real)half_angle, 1);
        /* To one side, and then through the middle to the other. */
        for (int sign = 1; sign >= -1; sign -= 2) {
#if DIM == 2
            r2RigidBody_SetAngvel(body, (Real)(6 * sign * cos(way)), 1);
#else
            r3RigidBody_SetAngvel(body, vec(0, 6 * sign * sin(way), 6 * sign * cos(way)), 1);
#endif
            run(world, 60);
            Vector x = rx(RotationTransformVector)(rx(RigidBody_Rotation)(body), vec(1, 0, 0));
            double out = sign * sin(half_angle);
            CHECK_VECTOR_NEAR(x, vec(cos(half_angle), out * cos(way), -out * sin(way)), 5e-3);
        }
        CHECK_FAILS(rx(ImpulseJoint_SetConeLimit)(joint, 4, 1), RX(INVALID_ARGUMENT), "half_angle");
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_cone_limits_the_swing_alike_in_every_direction);
    RUN(a_joint_gives_its_position_on_each_axis);
    RUN(a_joint_to_the_world_acts_as_one_to_a_fixed_body);
    RUN(strengths_and_joints_to_the_world_are_saved);
    RUN(a_blow_within_one_substep_breaks_a_weld_by_its_torque);
    RUN(a_joint_breaks_once_above_its_strength_at_any_count_of_substeps);
    RUN(a_welded_beam_stays_level_and_reports_its_root_load);
    RUN(a_bridge_hangs_between_two_anchors_and_shares_its_load);
    RUN(a_hanging_chain_keeps_its_length_and_reports_its_weight);
    RUN(a_swinging_chain_keeps_its_length_and_gains_no_energy);
}
