/* Soft bodies as members of islands: pins, attachments, joints on proxies, sleep and equal bits. */
#include "soft_stage.h"

static ColliderDesc small_ball(void) {
    return rx(BallColliderDesc)((Real)0.1);
}

static Body add_anchor(World *world, Vector place) {
    BodyDesc desc = rx(FixedRigidBodyDesc)();
    desc.position.translation = place;
    return rx(InsertRigidBody)(world, &desc);
}

static Rx(JointDesc) hinge(void) {
#if DIM == 3
    return r3RevoluteJointDesc(vec(0, 0, 1));
#else
    return r2RevoluteJointDesc();
#endif
}

/* Joins two unturned bodies at a place in the world. */
static Rx(JointDesc) anchored(Rx(JointDesc) joint, Body a, Body b, Vector place) {
    joint.localFrame1.translation = rx(VectorSub)(place, place_of(a));
    joint.localFrame2.translation = rx(VectorSub)(place, place_of(b));
    return joint;
}

static void join(Rx(JointDesc) joint, Body a, Body b, Vector place) {
    joint = anchored(joint, a, b, place);
    rx(InsertImpulseJoint)(a, b, &joint);
}

static Body root_of(Soft soft) {
    return rx(SoftBody_RootBody)(soft);
}

static Body proxy_for(Soft soft, Face face) {
    return rx(SoftBody_ClusterProxy)(soft, rx(SoftBody_AddCluster)(soft, face.particles, face.count));
}

/* Pins, forces and attachments. */

static void a_pin_reaches_its_target_and_holds(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, rope(ZERO, vec(0, -1, 0), 5, 1));
    pin_face(soft, 0, 1);
    rx(SoftBody_SetParticleKinematicTarget)(soft, 0, vec(0.1, 0, 0));
    rx(SoftBody_SetParticleKinematicTarget)(soft, 4, vec(9, 9, 0));
    run(world, 1);
    expect_near("miss", distance(particle(soft, 0), (Point){0.1, 0, 0}), 0, 1e-7);
    expect_within("velocity", particle_velocity(soft, 0).x, 6, 0.01);
    expect_near("a free particle's height", particle(soft, 4).y, -1, 0.05);
    run(world, 10);
    expect_near("miss later", distance(particle(soft, 0), (Point){0.1, 0, 0}), 0, 1e-7);
    rx(SoftBody_SetParticleVelocity)(soft, 0, vec(1, 0, 0));
    rx(SoftBody_AddForce)(soft, vec(1, 0, 0), 1);
    run(world, 60);
    expect_within("place at a set velocity", particle(soft, 0).x, 1.1, 0.01);
    rx(FreeWorld)(world);
}

static void forces_persist_and_gravity_scales(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = rope(ZERO, vec(1, 0, 0), 5, 10);
    desc.gravityScale = 0.5;
    Soft soft = add_soft(world, desc);
    rx(SoftBody_AddForce)(soft, vec(4, 0, 0), 1);
    run(world, 30);
    rx(SoftBody_ResetForces)(soft, 1);
    run(world, 30);
    expect_within("velocity from the force", mean_velocity(soft).x, 1, 0.1);
    expect_within("velocity from gravity", mean_velocity(soft).y, -GRAVITY / 2, 0.1);
    expect_within("the proxy's velocity", velocity_of(root_of(soft)).y, -GRAVITY / 2, 0.1);
    rx(FreeWorld)(world);
}

static void an_attachment_acts_both_ways_until_its_body_goes(void) {
    World *world = weightless_world();
    SoftDesc desc = rope(ZERO, vec(1, 0, 0), 5, 3);
    desc.collisionEnabled = 0;
    Soft soft = add_soft(world, desc);
    Body body = add_weight(world, vec(1.2, 0, 0), small_ball(), 1, 0);
    rx(SoftBody_AttachParticle)(soft, 4, body);
    rx(RigidBody_SetLinvel)(body, vec(4, 0, 0), 1);
    run(world, 60);
    expect_within("the body's velocity", velocity_of(body).x, 1, 1);
    expect_within("the rope's velocity", mean_velocity(soft).x, 1, 1);
    expect_near("arm", place_of(body).x - particle(soft, 4).x, 0.2, 0.002);
    rx(RemoveRigidBody)(body, 1);
    launch(soft, -1, 0, 0);
    run(world, 10);
    expect_within("velocity when freed", mean_velocity(soft).x, -1, 0.1);
    rx(FreeWorld)(world);
}

/* Joints on proxies. */

static void a_hinged_jelly_swings_as_a_pendulum(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, jelly(0.1, -1, 0));
    join(hinge(), add_anchor(world, ZERO), root_of(soft), ZERO);
    double arm = sqrt(1.01), worst = 0;
    /* The mean of x² + y² over the particles, which lie at ±1/4 and ±1/12. */
    double gyration = 1.0 / 16 + 1.0 / 144;
    int steps = 0;
    for (; steps < 200 && (steps < 80 || mean_velocity(soft).x > 0); steps++) {
        run(world, 1);
        worst = worse(worst, fabs(norm(center_of(soft)) - arm));
    }
    expect_within("period", steps * DT, TURN * sqrt((arm * arm + gyration) / (GRAVITY * arm)), 2);
    expect_within("amplitude", center_of(soft).x, 0.1, 10);
    expect_near("the joint's gap", worst, 0, 0.002);
    rx(FreeWorld)(world);
}

static void a_motor_spins_a_jelly(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, jelly(0, 0, 0));
    Rx(JointDesc) joint = hinge();
    rx(JointDesc_SetMotorVelocity)(&joint, RX(AXIS_ANG_X), 3, 100);
    join(joint, add_anchor(world, ZERO), root_of(soft), ZERO);
    run(world, 60);
    expect_within("spin", spin_of(root_of(soft)), 3, 2);
    expect_near("offset", norm(center_of(soft)), 0, 0.002);
    rx(FreeWorld)(world);
}

static void a_bar_between_joints_stretches_under_a_load(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = block(vec(0, -0.5, 0), vec(0.1, 0.5, 0.1), 2, 6, 2, 1e6);
    desc.gravityScale = 0;
    desc.collisionEnabled = 0;
    Soft bar = add_with_density(world, desc, 1000);
    Body load = add_weight(world, vec(0, -1.2, 0), small_ball(), 100, 20);
    join(rx(FixedJointDesc)(), add_anchor(world, ZERO), proxy_for(bar, face_of(bar, 0, 1)), ZERO);
    join(rx(FixedJointDesc)(), proxy_for(bar, face_of(bar, 0, -1)), load, vec(0, -1, 0));
    run(world, 120);
    expect_within("stretch", -1.2 - place_of(load).y, 100 * GRAVITY / (1e6 * (DIM == 3 ? 0.04 : 0.2)), 10);
    rx(FreeWorld)(world);
}

static void joined_proxies_share_momentum(void) {
    World *world = weightless_world();
    Soft a = add_soft(world, jelly(0, 0, 0)), b = add_soft(world, jelly(1, 0, 0));
    join(rx(FixedJointDesc)(), root_of(a), root_of(b), vec(0.5, 0, 0));
    launch(b, 2, 0, 0);
    run(world, 30);
    expect_within("first velocity", mean_velocity(a).x, 1, 1);
    expect_within("second velocity", mean_velocity(b).x, 1, 1);
    expect_near("distance", distance(center_of(a), center_of(b)), 1, 0.002);
    rx(FreeWorld)(world);
}

static void a_jelly_hangs_from_a_spring_on_a_multibody_link(void) {
    World *world = rx(NewWorld)();
    Body base = add_anchor(world, vec(0, 1, 0)), link = add_weight(world, ZERO, small_ball(), 10, 0);
    Rx(JointDesc) joint = anchored(hinge(), base, link, vec(0, 1, 0));
    rx(InsertMultibodyJoint)(base, link, &joint);
    Soft soft = add_soft(world, jelly(0, -1, 0));
    joint = rx(SpringJointDesc)(1, (Real)(100 * JELLY_MASS), (Real)(20 * JELLY_MASS));
    rx(InsertImpulseJoint)(link, root_of(soft), &joint);
    run(world, 90);
    expect_within("stretch", -1 - center_of(soft).y, GRAVITY / 100, 3);
    rx(FreeWorld)(world);
}

static void a_joint_on_one_particle_holds_only_its_place(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, taut(rope(ZERO, vec(1, 0, 0), 6, 1)));
    join(rx(FixedJointDesc)(), add_anchor(world, ZERO), proxy_for(soft, face_of(soft, -1, 0)), ZERO);
    run(world, 30);
    expect_near("the joint's gap", norm(particle(soft, 0)), 0, 0.002);
    expect_between("depth of the other end", -particle(soft, 5).y, 0.7, 1.01);
    rx(FreeWorld)(world);
}

static void a_collider_on_a_proxy_carries_the_particles(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Soft soft = add_soft(world, jelly(0, 0.7, 0));
    ColliderDesc desc = unit_cube();
    rx(InsertCollider)(root_of(soft), &desc);
    run(world, 90);
    expect_near("height", center_of(soft).y, 0.5, SLOP + 0.001);
    expect_within("volume", rx(SoftBody_Volume)(soft), JELLY_MASS / 1000, 1);
    rx(FreeWorld)(world);
}

/* Sleep and disabling. */

static SoftDesc sleepy(SoftDesc desc) {
    desc.canSleep = 1;
    return desc;
}

static double seconds_until_asleep(Soft soft) {
    int steps = 0;
    for (; steps < 360 && !rx(SoftBody_IsSleeping)(soft); steps++)
        run(soft.world, 1);
    return steps * DT;
}

static void a_body_sleeps_half_a_second_after_its_fastest_particle_slows(void) {
    const double speeds[] = {0.09, 0.11, 0.9};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        World *world = weightless_world();
        rx(SetLengthUnit)(world, i == 2 ? 10 : 1);
        SoftDesc desc = sleepy(rope(ZERO, vec(9, 0, 0), 4, 1));
        desc.material = rx(UniformSoftBodyMaterial)(spring(0, 0));
        Soft soft = add_soft(world, desc);
        rx(SoftBody_SetParticleVelocity)(soft, 1, vec(0, speeds[i], 0));
        expect_near("seconds awake", seconds_until_asleep(soft), i == 1 ? 6 : 0.5, 2.5 * DT);
        expect_near("top speed", top_speed(soft), i == 1 ? 0.11 : 0, i == 1 ? 1e-4 : 0);
        rx(FreeWorld)(world);
    }
}

static void a_pile_sleeps_and_wakes_as_one(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Soft lower = add_soft(world, sleepy(jelly(0, 0.3, 0))),
         upper = add_soft(world, sleepy(jelly(0.03, 0.9, 0)));
    Body proxy = proxy_for(lower, face_of(lower, 0, 1));
    Body cube = add_dynamic(world, 0, 1.4, rx(CuboidColliderDesc)(vec(0.2, 0.1, 0.2)));
    expect_between("seconds awake", seconds_until_asleep(lower), 0.5, 5);
    expect_equal(
        "others asleep",
        rx(SoftBody_IsSleeping)(upper) + rx(RigidBody_IsSleeping)(proxy) + rx(RigidBody_IsSleeping)(cube), 3);
    uint64_t digest = soft_digest(0, upper);
    run(world, 5);
    expect_equal("same bits while asleep", soft_digest(0, upper) == digest, 1);
    rx(RigidBody_SetLinvel)(cube, vec(0, -1, 0), 1);
    run(world, 1);
    expect_equal("asleep after a push", rx(SoftBody_IsSleeping)(lower) + rx(SoftBody_IsSleeping)(upper), 0);
    rx(FreeWorld)(world);
}

static void a_sleeper_wakes_when_struck_or_left_unsupported(void) {
    World *world = rx(NewWorld)();
    Collider floor = add_floor(world);
    Soft soft = add_soft(world, sleepy(jelly(0, 0.27, 0)));
    expect_between("seconds awake", seconds_until_asleep(soft), 0.5, 3);
    Soft striker = add_soft(world, jelly(-0.7, 0.3, 0));
    launch(striker, 4, 0, 0);
    run(world, 20);
    expect_between("travel when struck", center_of(soft).x, 0.05, 1);
    rx(RemoveSoftBody)(striker);
    expect_between("seconds awake again", seconds_until_asleep(soft), 0.4, 5);
    rx(RemoveCollider)(floor, 1);
    run(world, 30);
    expect_within("velocity without a floor", mean_velocity(soft).y, -GRAVITY / 2, 5);
    rx(FreeWorld)(world);
}

static void an_attachment_joins_islands(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, sleepy(rope(ZERO, vec(1, 0, 0), 5, 1)));
    Body restless = add_weight(world, vec(2, 0, 0), small_ball(), 1, 0);
    rx(SoftBody_AttachParticle)(soft, 4, restless);
    expect_near("seconds awake", seconds_until_asleep(soft), 6, DT);
    rx(SoftBody_DetachParticle)(soft, 4);
    expect_between("seconds awake once detached", seconds_until_asleep(soft), 0, 1);
    rx(FreeWorld)(world);
}

static void a_disabled_body_neither_moves_nor_collides(void) {
    World *world = rx(NewWorld)();
    Soft soft = add_soft(world, jelly(0, 0, 0));
    Body ball = add_weight(world, vec(0, 0.4, 0), small_ball(), 1, 0);
    rx(SoftBody_SetEnabled)(soft, 0);
    run(world, 30);
    expect_near("offset", norm(center_of(soft)), 0, 1e-6);
    expect_within("the ball's velocity", velocity_of(ball).y, -GRAVITY / 2, 0.1);
    rx(SoftBody_SetEnabled)(soft, 1);
    run(world, 6);
    expect_within("velocity once enabled", mean_velocity(soft).y, -GRAVITY / 10, 0.1);
    rx(FreeWorld)(world);
}

static void an_overflow_quarantines_only_its_body(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Soft soft = add_soft(world, rope(vec(0, 1, 0), vec(1, 1, 0), 3, 1e-6));
    Soft other = add_soft(world, jelly(-3, 0.27, 0));
    rx(SoftBody_AddParticleForce)(soft, 2, vec(sizeof(Real) == 4 ? 1e38 : 1e308, 0, 0), 1);
    size_t listed = 0;
    for (int step = 0; step < 10; step++) {
        run(world, 1);
        listed += rx(QuarantinedSoftBodies)(world, NULL, 0);
    }
    expect_equal("times listed", (double)listed, 1);
    expect_equal("enabled", rx(SoftBody_IsEnabled)(soft), 0);
    expect_equal("top speed", top_speed(soft), 0);
    expect_near("the other's underside", bottom_of(other), 0.02, SLOP + 0.001);
    rx(FreeWorld)(world);
}

/* Equal bits. */

/* Stiffer and faster than the heap, so that they would change its step count if they shared one. */
static void add_company(World *world, double x) {
    add_parentless(world, x, -0.5, rx(CuboidColliderDesc)(vec(2, 0.5, 2)));
    SoftDesc desc = jelly(x, 0.4, 0);
    desc.material.youngModulus = (Real)1e7;
    launch(add_soft(world, desc), 0, -5, 1);
    add_soft(world, taut(sheet(x - 0.3, 1, 0.1, 0, 6, 6)));
    add_cube(world, x, 1.7);
}

static uint64_t digest_of_heap(size_t threads, int has_company) {
    World *world = rx(NewWorld)();
    rx(SetNumThreads)(world, threads);
    if (has_company)
        add_company(world, 300);
    add_floor(world);
    SoftDesc cloth = sheet(-0.7, 1.3, 0.07, 0, 20, 20);
    cloth.selfContacts = 1;
    Soft softs[5];
    softs[0] = add_soft(world, jelly(0, 0.3, 0));
    softs[1] = add_soft(world, balloon(vec(0.1, 0.9, 0.05), 0.25, 2));
    softs[2] = add_soft(world, cloth);
    softs[3] = add_soft(world, rope(vec(-0.5, 1.4, 0.1), vec(0.8, 1.4, 0), 12, 1));
    softs[4] =
        add_with_density(world, block(vec(5, 1.05, 0), vec(1, 1, 1), 12, DIM == 3 ? 12 : 60, 12, 2e5), 1000);
    Body ball = add_weight(world, vec(1, 1.4, 0), small_ball(), 1, 0);
    rx(SoftBody_AttachParticle)(softs[3], 11, ball);
    run(world, 15);
    if (has_company)
        add_company(world, 310);
    run(world, 25);
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT(softs); i++)
        digest = soft_digest(digest, softs[i]);
    rx(FreeWorld)(world);
    return digest;
}

static void threads_and_company_change_no_bit(void) {
    uint64_t alone = digest_of_heap(1, 0);
    expect_equal("same bits on 2 threads", digest_of_heap(2, 0) == alone, 1);
    expect_equal("same bits in company", digest_of_heap(1, 1) == alone, 1);
}

int main(int argc, char **argv) {
    RUN_CHOSEN(a_pin_reaches_its_target_and_holds);
    RUN_CHOSEN(forces_persist_and_gravity_scales);
    RUN_CHOSEN(an_attachment_acts_both_ways_until_its_body_goes);
    RUN_CHOSEN(a_hinged_jelly_swings_as_a_pendulum);
    RUN_CHOSEN(a_motor_spins_a_jelly);
    RUN_CHOSEN(a_bar_between_joints_stretches_under_a_load);
    RUN_CHOSEN(joined_proxies_share_momentum);
    RUN_CHOSEN(a_jelly_hangs_from_a_spring_on_a_multibody_link);
    RUN_CHOSEN(a_joint_on_one_particle_holds_only_its_place);
    RUN_CHOSEN(a_collider_on_a_proxy_carries_the_particles);
    RUN_CHOSEN(a_body_sleeps_half_a_second_after_its_fastest_particle_slows);
    RUN_CHOSEN(a_pile_sleeps_and_wakes_as_one);
    RUN_CHOSEN(a_sleeper_wakes_when_struck_or_left_unsupported);
    RUN_CHOSEN(an_attachment_joins_islands);
    RUN_CHOSEN(a_disabled_body_neither_moves_nor_collides);
    RUN_CHOSEN(an_overflow_quarantines_only_its_body);
    RUN_CHOSEN(threads_and_company_change_no_bit);
    return verdict();
}
