/* Scenes that are careless but not wrong: bodies inside each other, long axes, and units other than metres.
 */
#include "grounds.h"

static ColliderDesc solid(int kind, double scale) {
    Real half = (Real)(scale / 2);
    static Vector corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] =
            vec(half * ((i == 0) - (i == 1)), half * ((i == 2) - (i == 3)), half * ((i == 4) - (i == 5)));
    ColliderDesc desc = rx(DefaultColliderDesc)();
    rx(ShapeDesc_SetConvexHull)(&desc.shape, (Rx(VectorView)){corners, 6});
    switch (kind) {
    case 0:
        return rx(CuboidColliderDesc)(vec(half, half, half));
    case 1:
        return rx(BallColliderDesc)(half);
    case 2:
        return rx(CapsuleYColliderDesc)(half / 2, half / 2);
#if DIM == 3
    case 3:
        return r3CylinderColliderDesc(half, half);
#endif
    default:
        return desc;
    }
}

/* PUSH is the default speed at which an overlap is pushed out. */
enum { KINDS = 5, PUSH = 3 };

static double deepest_overlap(World *world) {
    Rx(ContactPair) pairs[512];
    Rx(ContactPoint) points[64];
    double deepest = 0;
    for (size_t i = rx(ContactPairs)(world, pairs, COUNT(pairs)); i--;)
        for (size_t k = rx(ContactPoints)(pairs[i].collider1, pairs[i].collider2, points, COUNT(points));
             k--;)
            deepest = fmax(deepest, -points[k].distance);
    return deepest;
}

static void two_bodies_in_one_place_part_gently(void) {
    for (int pair = 0; pair < KINDS * KINDS; pair++) {
        World *world = weightless_world();
        Body a = add_dynamic(world, 0, 0, solid(pair % KINDS, 1)),
             b = add_dynamic(world, 0, 0, solid(pair / KINDS, 1));
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            CHECK_VECTOR_NEAR(velocity_of(a), velocity_of(b), PUSH);
        }
        CHECK(deepest_overlap(world) < 2 * SLOP);
        CHECK(rx(VectorLength)(rx(VectorSub)(place_of(a), place_of(b))) > 0.45);
        rx(FreeWorld)(world);
    }
}

static void a_crowd_spawned_in_one_place_spreads_out(void) {
    for (double scale = 0.01; scale < 200; scale *= 100) {
        World *world = rx(NewWorld)();
        rx(SetLengthUnit)(world, (Real)scale);
        rx(SetGravity)(world, vec(0, -GRAVITY * scale, 0));
        add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
        Body bodies[15];
        for (size_t i = 0; i < COUNT(bodies); i++)
            bodies[i] = add_dynamic(world, 0, 0.25 * scale, solid(i % KINDS, scale));
        for (int step = 0; step < 600; step++) {
            run(world, 1);
            /* At worst they form one column, in which each pushes the next. */
            for (size_t i = 0; i < COUNT(bodies); i++)
                CHECK_VECTOR_NEAR(velocity_of(bodies[i]), ZERO, PUSH * COUNT(bodies) * scale);
        }
        CHECK_NEAR(deepest_overlap(world) / scale, 0, 4 * SLOP);
        rx(FreeWorld)(world);
    }
}

typedef struct Outcome {
    Vector slider, bob, bullet, walker;
    double ray;
} Outcome;

/* A box slides down a slope, a pendulum swings, a bullet meets a thin wall and a character climbs. The
 * directions that it is given are `stretch` long. The outcome is in units of `scale`. */
static Outcome play(double scale, double stretch) {
    World *world = rx(NewWorld)();
    rx(SetLengthUnit)(world, (Real)scale);
    rx(SetGravity)(world, vec(0, -GRAVITY * scale, 0));
    ColliderDesc slope = rx(HalfspaceColliderDesc)(vec(-stretch * sin(0.3), stretch * cos(0.3), 0));
    ColliderDesc box = solid(0, scale);
    slope.friction = box.friction = (Real)0.1;
    add_parentless(world, 0, 0, slope);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position.rotation = rotation_z(0.3);
#if DIM == 3
    desc.position.rotation.z *= (Real)stretch, desc.position.rotation.w *= (Real)stretch;
#endif
    Body slider = add_body(world, desc, vec(-0.5 * scale * sin(0.3), 0.5 * scale * cos(0.3), 0), box);

    Body bob = add_dynamic(world, 2 * scale, 20 * scale, solid(1, scale));
#if DIM == 3
    R3JointDesc hinge = r3RevoluteJointDesc(vec(0, 0, stretch));
#else
    R2JointDesc hinge = r2RevoluteJointDesc();
#endif
    hinge.localFrame1.translation = vec(0, 20 * scale, 0),
    hinge.localFrame2.translation = vec(-2 * scale, 0, 0);
    BodyDesc fixed = rx(FixedRigidBodyDesc)();
    rx(InsertImpulseJoint)(rx(InsertRigidBody)(world, &fixed), bob, &hinge);

    add_parentless(world, 20 * scale, 40 * scale, rx(CuboidColliderDesc)(vec(0.02 * scale, scale, scale)));
    desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vec(300 * scale, 0, 0), desc.gravityScale = 0;
    Body bullet = add_body(world, desc, vec(0, 40 * scale, 0), solid(1, scale / 5));
    run(world, 60);

    Rx(KinematicCharacterController) *controller = rx(NewKinematicCharacterController)();
    rx(KinematicCharacterController_SetUp)(controller, vec(0, stretch, 0));
    Shape *ball = rx(BallSharedShape)((Real)(scale / 2));
    Rx(CharacterMovement) movement = rx(KinematicCharacterController_MoveShape)(
        world, NULL, controller, (Real)DT, ball, at(10 * scale, 5 * scale, 0), vec(0, -4 * scale, 0));
    Real shrink = (Real)(1 / scale);
    Outcome outcome = {rx(VectorScale)(place_of(slider), shrink), rx(VectorScale)(place_of(bob), shrink),
                       rx(VectorScale)(place_of(bullet), shrink),
                       rx(VectorScale)(movement.translation, shrink), 0};
    Real reach = (Real)(100 * scale / stretch);
    outcome.ray = rx(CastRay)(world, NULL, vec(10 * scale, 5 * scale, 0), vec(0, -stretch, 0), reach, 1)
                      .time_of_impact *
                  stretch / scale;
    rx(FreeKinematicCharacterController)(controller), rx(FreeSharedShape)(ball), rx(FreeWorld)(world);
    return outcome;
}

static void neither_the_unit_nor_the_length_of_an_axis_matters(void) {
    Outcome plain = play(1, 1);
    double slid = GRAVITY * (sin(0.3) - 0.1 * cos(0.3)) / 2;
    CHECK_NEAR(plain.slider.x, -0.5 * sin(0.3) - slid * cos(0.3), 0.02);
    CHECK_NEAR(plain.bullet.x, 19.88, 0.02);
    CHECK_NEAR(plain.ray, 5 - 10 * tan(0.3), 1e-4);
    const double cases[][2] = {{0.01, 1}, {100, 1}, {1, 1e-4}, {1, 1e5}, {0.01, 37}, {100, 0.2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Outcome other = play(cases[i][0], cases[i][1]);
        CHECK_VECTOR_NEAR(other.slider, plain.slider, 2e-3);
        CHECK_VECTOR_NEAR(other.bob, plain.bob, 2e-3);
        CHECK_VECTOR_NEAR(other.bullet, plain.bullet, 2e-3);
        CHECK_VECTOR_NEAR(other.walker, plain.walker, 2e-3);
        CHECK_NEAR(other.ray, plain.ray, 1e-4);
    }
}

int main(void) {
    RUN(two_bodies_in_one_place_part_gently);
    RUN(a_crowd_spawned_in_one_place_spreads_out);
    RUN(neither_the_unit_nor_the_length_of_an_axis_matters);
    return 0;
}
