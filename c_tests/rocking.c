/* A contact follows a body that rocks or rolls on a curved surface. */
#include "grounds.h"
#include "rigs.h"

#if DIM == 3
/* By symmetry it stays where it is. Four of an odd number of corners have their centre up to a quarter of the
 * radius off the axis, and the axis may circle that. */
static void a_spinning_prism_does_not_walk_away(void) {
    const double radius = 0.4, turn = 4 * asin(1);
    for (int sides = 5; sides <= 13; sides++) {
        World *world = world_with_ground();
        Vector corners[2 * 13];
        for (int i = 0; i < 2 * sides; i++) {
            double angle = turn * (i / 2) / sides;
            corners[i] = vec(radius * cos(angle), i % 2 ? 0.1 : -0.1, radius * sin(angle));
        }
        Shape *prism = r3ConvexHullSharedShape((R3VectorView){corners, (size_t)(2 * sides)});
        Body body = add_body(world, r3DynamicRigidBodyDesc(), vec(0, 0.1, 0), collider_for(prism));
        run(world, 10);
        r3RigidBody_SetAngvel(body, vec(0, 40, 0), 1);
        run(world, 3 * HZ);
        CHECK_AT_MOST(hypot(place_of(body).x, place_of(body).z), sides % 2 ? radius / 2 : 1e-3);
        r3FreeSharedShape(prism);
        r3FreeWorld(world);
    }
}

/* It leans on a step with its cap, and starts to roll sideways on its rim. Nothing drives it. */
static void a_leaning_disc_gains_no_energy(void) {
    const double radii[] = {0.2, 0.4, 1}, tilts[] = {0.15, 0.3, 0.6};
    for (size_t n = 0; n < COUNT(radii) * COUNT(tilts); n++) {
        double radius = radii[n % 3], tilt = tilts[n / 3], half = radius / 20;
        World *world = world_with_ground();
        Vector along = vec(cos(tilt), sin(tilt), 0), up = vec(-sin(tilt), cos(tilt), 0);
        Vector rest = scaled(along, 1.5 * radius);
        add_fixed(world, vec(rest.x + radius, 0, 0), drum(rest.y, radius));
        BodyDesc desc = awake(vec(0, 0, 0.1 * sqrt(radius)));
        desc.position.rotation = rotation_z(tilt);
        Body disc = add_body(world, desc, rx(VectorAdd)(scaled(along, radius), scaled(up, half)),
                             surfaced(drum(half, radius), 1, 0));
        run(world, HZ / 4);
        double least = energy_of(disc), weight = rx(RigidBody_Mass)(disc) * GRAVITY;
        for (int step = 0; step < 10 * HZ; step++) {
            run(world, 1);
            least = fmin(least, energy_of(disc));
            /* As a height. A contact's spring can give back this much. */
            CHECK_AT_MOST((energy_of(disc) - least) / weight, 2e-4);
        }
        rx(FreeWorld)(world);
    }
}

/* It is spun about the vertical as it leans, and runs round on its rim. Nothing drives it. */
static void a_spinning_barrel_gains_no_energy(void) {
    for (int trial = 0; trial < 30; trial++) {
        Chance chance = seeded((uint64_t)trial);
        double radius = between(&chance, 0.1, 0.45), half = radius * between(&chance, 0.5, 1.5),
               tilt = between(&chance, 0.2, 0.7);
        World *world = rx(NewWorld)();
        add_fixed(world, vec(0, -1, 0), box(200, 1, 200));
        BodyDesc desc = awake(ZERO);
        desc.position.rotation = rotation_z(tilt);
        desc.angvel = vec(0, between(&chance, 8, 25), 0);
        Body barrel =
            add_body(world, desc, vec(0, radius * sin(tilt) + half * cos(tilt), 0), drum(half, radius));
        double least = energy_of(barrel);
        for (int second = 0; second < 20; second++) {
            run(world, HZ);
            least = fmin(least, energy_of(barrel));
            CHECK_AT_MOST(energy_of(barrel) / least, 1.03);
        }
        r3FreeWorld(world);
    }
}

/* It rolls round its apex without slipping, so nothing takes its energy. */
static void a_rolling_cone_keeps_its_energy(void) {
    const double radius = 0.3, half_height = 0.6, angle = atan(radius / (2 * half_height)), speed = 0.5;
    World *world = world_with_ground();
    BodyDesc desc = awake(vec(0, 0, speed));
    desc.position.rotation = rotation_z(TURN / 4 + angle);
    Body cone = add_body(world, desc, vec(0, half_height * sin(angle), 0),
                         r3ConeColliderDesc((Real)half_height, (Real)radius));
    r3RigidBody_SetAngvel(cone, vec(speed / r3RigidBody_CenterOfMass(cone).y, 0, 0), 1);
    double before = r3RigidBody_KineticEnergy(cone);
    run(world, 5 * HZ);
    CHECK_NEAR(r3RigidBody_KineticEnergy(cone) / before, 1, 0.05);
    r3FreeWorld(world);
}

/* The upper slab's weight bears near the rim of the lower one, between the corners that span the widest. */
static void a_many_sided_slab_rests_near_the_rim_of_another(void) {
    enum { SIDES = 24 };
    const double radius = 0.4, half = 0.02;
    Vector corners[2 * SIDES];
    for (int i = 0; i < 2 * SIDES; i++)
        corners[i] =
            vec(radius * cos(i / 2 * TURN / SIDES), i % 2 ? half : -half, radius * sin(i / 2 * TURN / SIDES));
    Rx(SharedShape) *prism = r3ConvexHullSharedShape((R3VectorView){corners, COUNT(corners)});
    ColliderDesc slab = ball(1);
    slab.shape.kind = R3_SHAPE_DESC_SHARED;
    slab.shape.sharedShape = prism;
    for (int n = 0; n < 100; n++) {
        World *world = rx(NewWorld)();
        add_fixed(world, ZERO, slab);
        Vector place = vec(0.96 * radius * cos(0.17 * n), 2 * half, 0.96 * radius * sin(0.17 * n));
        BodyDesc desc = r3DynamicRigidBodyDesc();
        desc.position.rotation = r3RotationFromAxisAngle(vec(0, 1, 0), (Real)(0.7 * n));
        Body upper = add_body(world, desc, place, slab);
        run(world, 3 * HZ);
        CHECK(r3RigidBody_IsSleeping(upper));
        CHECK_VECTOR_NEAR(place_of(upper), place, 2e-3);
        r3FreeWorld(world);
    }
    r3FreeSharedShape(prism);
}
#endif

/* Contacts that were reused for too long would hold it up beyond the edge. In 2D it is seen end on. */
static void a_rolling_capsule_leaves_a_table_at_its_edge(void) {
    const double radius = 0.1, speed = 0.05;
    World *world = rx(NewWorld)();
    add_fixed(world, vec(-1, -1, 0), cube(1));
#if DIM == 3
    ColliderDesc log = r3CapsuleZColliderDesc(0.5, (Real)radius);
#else
    ColliderDesc log = ball(radius);
#endif
    Body body = add_body(world, awake(vec(speed, 0, 0)), vec(-0.1, radius, 0), surfaced(log, 1, 0));
    rx(RigidBody_SetAngvel)(body, about_z(-speed / radius), 1);
    for (int step = 0; step < 4 * HZ && place_of(body).x < 0.5 * radius; step++) {
        run(world, 1);
        double beyond = fmax(place_of(body).x, 0);
        CHECK_NEAR(hypot(beyond, place_of(body).y), radius, 1e-3);
    }
    CHECK(place_of(body).x >= 0.5 * radius);
    rx(FreeWorld)(world);
}

int main(void) {
#if DIM == 3
    RUN(a_spinning_prism_does_not_walk_away);
    RUN(a_leaning_disc_gains_no_energy);
    RUN(a_spinning_barrel_gains_no_energy);
    RUN(a_rolling_cone_keeps_its_energy);
    RUN(a_many_sided_slab_rests_near_the_rim_of_another);
#endif
    RUN(a_rolling_capsule_leaves_a_table_at_its_edge);
    return 0;
}
