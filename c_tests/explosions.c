/* Explosions, against the silhouettes of simple shapes. */
#include "stage.h"

static Rx(Explosion) blast(double radius, double falloff) {
    Rx(Explosion) explosion = rx(DefaultExplosion)();
    explosion.radius = (Real)radius, explosion.falloffDistance = (Real)falloff, explosion.impulsePerArea = 2;
    return explosion;
}

static Vector momentum_of(Body body) {
    return rx(VectorScale)(velocity_of(body), rx(RigidBody_Mass)(body));
}

static void impulse_follows_silhouette_and_distance(void) {
    World *world = weightless_world();
    Body near = add_cube(world, 2, 0), fading = add_cube(world, -30.5, 0), far = add_cube(world, 0, 41);
    Body ball = add_dynamic(world, 3, 4, rx(BallColliderDesc)(1)), diamond = add_cube(world, 0, -5);
    rx(RigidBody_SetRotation)(diamond, rotation_z(atan(1)), 0);
    rx(RigidBody_Sleep)(near), rx(RigidBody_Sleep)(far);
    Rx(Explosion) explosion = blast(20, 20);
    rx(ApplyExplosion)(world, NULL, &explosion);
    CHECK_VECTOR_NEAR(momentum_of(near), vec(2, 0, 0), 1e-4);
    CHECK_VECTOR_NEAR(momentum_of(fading), vec(-1, 0, 0), 1e-3);
    CHECK_VECTOR_NEAR(momentum_of(diamond), vec(0, -2 * sqrt(2), 0), 1e-3);
    double area = DIM == 3 ? 4 * atan(1) : 2;
    CHECK_VECTOR_NEAR(momentum_of(ball), vec(1.2 * area, 1.6 * area, 0), 0.06 * area);
    CHECK_NEAR(fabs(spin_of(near)) + fabs(spin_of(diamond)), 0, 1e-3);
    /* A round silhouette is only sampled. The ball's rim turns at under 1% of its speed. */
    CHECK_NEAR(spin_of(ball), 0, 0.01 * rx(VectorLength)(velocity_of(ball)));
    CHECK(!rx(RigidBody_IsSleeping)(near) && rx(RigidBody_IsSleeping)(far));
    rx(FreeWorld)(world);
}

/* Only the last metre is in reach, so the push is 4.5 m from the middle. */
static void plank_turns_away_from_a_blast_at_its_end(void) {
    World *world = weightless_world();
    Body plank = add_dynamic(world, 5, 0.06, rx(CuboidColliderDesc)(vec(5, 0.05, 0.02)));
    Rx(Explosion) explosion = blast(1, 0);
    rx(ApplyExplosion)(world, NULL, &explosion);
    double impulse = DIM == 3 ? 0.08 : 2, mass = rx(RigidBody_Mass)(plank);
    CHECK_VECTOR_NEAR(momentum_of(plank), vec(0, impulse, 0), 0.01 * impulse);
    CHECK_NEAR(spin_of(plank) * mass * 100.01 / 12, -4.5 * impulse, 0.05 * impulse);
    rx(FreeWorld)(world);
}

static void filter_and_overflow_leave_bodies_alone(void) {
    World *world = weightless_world();
    Body spared = add_cube(world, 2, 0), struck = add_cube(world, -2, 0), around = add_cube(world, 0, 0);
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_rigid_body = spared;
    Rx(Explosion) explosion = blast(9, 0);
    rx(ApplyExplosion)(world, &options, &explosion);
    CHECK(!rx(RigidBody_IsMoving)(spared) && !rx(RigidBody_IsMoving)(around) && velocity_of(struck).x < -1);
    rx(Collider_SetDensity)(collider_of(struck), (Real)1e-20);
    explosion.impulsePerArea = (Real)(sizeof(Real) == 4 ? 1e30 : 1e300);
    CHECK_FAILS(rx(ApplyExplosion)(world, NULL, &explosion), RX(INVALID_ARGUMENT), "overflows");
    CHECK(!rx(RigidBody_IsMoving)(spared));
    rx(FreeWorld)(world);
}

static void multibody_keeps_the_momentum_of_a_struck_link(void) {
    World *world = weightless_world();
    Body root = add_cube(world, 4, 0), link = add_cube(world, 2, 0);
    Rx(JointDesc) weld = rx(FixedJointDesc)();
    weld.localFrame1 = at(-2, 0, 0);
    rx(InsertMultibodyJoint)(root, link, &weld);
    Rx(Explosion) explosion = blast(3, 0);
    rx(ApplyExplosion)(world, NULL, &explosion);
    run(world, 2);
    CHECK_VECTOR_NEAR(velocity_of(root), vec(1, 0, 0), 1e-3);
    rx(FreeWorld)(world);
}

static void soft_cube_takes_what_a_rigid_one_would(void) {
    World *world = weightless_world();
#if DIM == 3
    R3SoftBodyDesc desc = r3CuboidSoftBodyDesc(vec(100, 0, 0), vec(0.5, 0.5, 0.5), 3, 3, 3);
#else
    R2SoftBodyDesc desc = r2GridSoftBodyDesc(vec(100, 0, 0), vec(0.5, 0.5, 0), 3, 3);
#endif
    Body proxy = rx(SoftBody_RootBody)(rx(InsertSoftBody)(world, &desc));
    Rx(Explosion) explosion = blast(200, 0);
    rx(ApplyExplosion)(world, NULL, &explosion);
    run(world, 1);
    CHECK_VECTOR_NEAR(momentum_of(proxy), vec(2, 0, 0), 0.05);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(impulse_follows_silhouette_and_distance);
    RUN(plank_turns_away_from_a_blast_at_its_end);
    RUN(filter_and_overflow_leave_bodies_alone);
    RUN(multibody_keeps_the_momentum_of_a_struck_link);
    RUN(soft_cube_takes_what_a_rigid_one_would);
}
