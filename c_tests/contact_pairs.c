/* Reading pairs, manifolds and points after a step. */
#include "stage.h"

enum { CORNERS = 2 * (DIM - 1) };

static void pairs_report_the_weight_that_they_carry(void) {
    Resting scene = cube_on_floor();
    Collider top = collider_of(add_cube(scene.world, 0, 1.5));
    /* Awake, and then asleep. */
    for (int steps = 25; steps < 200; steps += 100) {
        run(scene.world, steps);
        Rx(ContactPair) pair = rx(ContactPair)(scene.cube, scene.floor), pairs[4];
        CHECK(SAME_HANDLE(pair.collider1, scene.floor) && SAME_HANDLE(pair.collider2, scene.cube));
        CHECK(pair.has_any_active_contact);
        CHECK_VECTOR_NEAR(pair.total_impulse, vec(0, 2 * GRAVITY * DT, 0), 2e-3);
        CHECK_NEAR(pair.total_impulse_magnitude, 2 * GRAVITY * DT, 2e-3);
        CHECK_NEAR(pair.max_impulse, 2 * GRAVITY * DT, 2e-3);
        CHECK_VECTOR_NEAR(pair.max_impulse_direction, vec(0, 1, 0), 1e-3);
        CHECK(rx(ContactPairs)(scene.world, pairs, 4) == 2);
        CHECK(rx(Collider_ContactPairs)(scene.cube, pairs, 4) == 2);
        CHECK(rx(Collider_ContactPairs)(top, pairs, 4) == 1 && SAME_HANDLE(pairs[0].collider2, top));
        CHECK_NEAR(pairs[0].total_impulse_magnitude, GRAVITY * DT, 2e-3);
    }
    rx(FreeWorld)(scene.world);
}

static void distant_colliders_have_no_pair_and_near_ones_an_idle_pair(void) {
    World *world = weightless_world();
    Collider ball = add_parentless(world, 0, 0, rx(BallColliderDesc)(1));
    Collider close = collider_of(add_dynamic(world, 1.8, 1.8, rx(BallColliderDesc)(1)));
    Collider distant = collider_of(add_cube(world, 20, 0));
    run(world, 1);
    CHECK(rx(TryContactPair)(ball, close).found && !rx(ContactPair)(ball, close).has_any_active_contact);
    CHECK(rx(ContactPoints)(ball, close, NULL, 0) == 0 && rx(ContactPairs)(world, NULL, 0) == 1);
    CHECK(!rx(TryContactPair)(ball, distant).found && !rx(TryIntersectionPair)(ball, close).found);
    CHECK_FAILS(rx(ContactPair)(ball, distant), RX(NOT_FOUND), "ContactPair");
    CHECK_FAILS(rx(ContactPoints)(ball, distant, NULL, 0), RX(NOT_FOUND), "ContactPoints");
    CHECK_FAILS(rx(ContactManifolds)(ball, distant, NULL, 0), RX(NOT_FOUND), "ContactManifolds");
    CHECK_FAILS(rx(SolverContacts)(ball, distant, 0, NULL, 0), RX(NOT_FOUND), "SolverContacts");
    CHECK_FAILS(rx(IntersectionPair)(ball, distant), RX(NOT_FOUND), "IntersectionPair");
    rx(FreeWorld)(world);
}

static void points_are_local_and_solver_contacts_are_in_world_space(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetContactSkin)(scene.floor, (Real)0.1);
    rx(RigidBody_SetPosition)(scene.body, rx(Pose)(vec(7, 0.59, 0), rotation_z(RX(PI) / 2)), 1);
    rx(DetectCollisions)(scene.world, NULL, NULL);

    Rx(ContactManifold) manifold;
    CHECK(rx(ContactManifolds)(scene.cube, scene.floor, &manifold, 1) == 1);
    CHECK(manifold.num_points == CORNERS && manifold.num_solver_contacts == CORNERS);
    CHECK(manifold.subshape1 == 0 && manifold.subshape2 == 0 && manifold.user_data == 0);
    CHECK_VECTOR_NEAR(manifold.normal, vec(0, 1, 0), 1e-5);
    CHECK_VECTOR_NEAR(manifold.local_n1, vec(0, 1, 0), 1e-5);
    CHECK_VECTOR_NEAR(manifold.local_n2, vec(-1, 0, 0), 1e-5);

    Rx(ContactPoint) points[CORNERS];
    Rx(SolverContact) contacts[CORNERS];
    CHECK(rx(ContactPoints)(scene.cube, scene.floor, points, CORNERS) == CORNERS);
    CHECK(rx(SolverContacts)(scene.cube, scene.floor, 0, contacts, CORNERS) == CORNERS);
    for (int i = 0; i < CORNERS; i++) {
        CHECK(points[i].manifold_index == 0 && points[i].impulse == 0);
        CHECK_NEAR(fabs(points[i].local_p1.x - 7), 0.5, 1e-4);
        CHECK_NEAR(points[i].local_p1.y, 0.5, 1e-4);
        CHECK_NEAR(points[i].local_p2.x, -0.5, 1e-4);
        CHECK_NEAR(points[i].distance, 0.09, 1e-4);
        CHECK_NEAR(contacts[i].distance, -0.01, 1e-4);
        CHECK_NEAR(fabs(contacts[i].point2.x - 7), 0.5, 1e-4);
        CHECK_NEAR(contacts[i].point1.y, 0, 1e-4);
        CHECK_NEAR(contacts[i].point2.y, 0.09, 1e-4);
    }
    CHECK_FAILS(rx(SolverContacts)(scene.cube, scene.floor, 1, NULL, 0), RX(INVALID_ARGUMENT),
                "manifold_index");
    rx(FreeWorld)(scene.world);
}

static void a_sliding_cubes_points_sum_to_its_weight_and_friction(void) {
    Resting scene = cube_on_floor();
    rx(RigidBody_SetLinvel)(scene.body, vec(8, 0, 0), 1);
    run(scene.world, 30);
    Rx(ContactPoint) points[CORNERS];
    double load = 0, friction = 0;
    for (size_t i = rx(ContactPoints)(scene.floor, scene.cube, points, CORNERS); i-- > 0;) {
        load += points[i].impulse;
        friction += hypot(points[i].tangent_impulse[0], DIM == 3 ? points[i].tangent_impulse[DIM - 2] : 0);
    }
    CHECK_NEAR(load, GRAVITY * DT, 2e-3);
    CHECK_NEAR(friction, 0.5 * GRAVITY * DT, 2e-3);
    rx(FreeWorld)(scene.world);
}

static void a_ball_in_a_groove_has_a_manifold_for_each_side(void) {
    World *world = rx(NewWorld)();
    Rx(CompoundShapeDesc) sides[] = {{at(-0.6, 0, 0), rx(BallColliderDesc)(0.5).shape},
                                     {at(0.6, 0, 0), rx(BallColliderDesc)(0.5).shape}};
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_COMPOUND);
    desc.shape.children = (Rx(CompoundShapeView)){sides, 2};
    desc.friction = 0;
    desc.frictionCombineRule = RX(COMBINE_MIN);
    Collider groove = add_parentless(world, 0, 0, desc);
    Collider ball = collider_of(add_dynamic(world, 0, 0.8, rx(BallColliderDesc)(0.5)));
    rx(Collider_SetMass)(ball, 1);
    run(world, 25);
    Rx(ContactManifold) manifolds[2];
    CHECK(rx(ContactManifolds)(groove, ball, manifolds, 2) == 2);
    CHECK(manifolds[0].subshape1 + manifolds[1].subshape1 == 1);
    for (int i = 0; i < 2; i++)
        CHECK_VECTOR_NEAR(manifolds[i].normal, vec(manifolds[i].subshape1 ? -0.6 : 0.6, 0.8, 0), 0.01);
    Rx(ContactPair) pair = rx(ContactPair)(groove, ball);
    CHECK_VECTOR_NEAR(pair.total_impulse, vec(0, GRAVITY * DT, 0), 2e-3);
    CHECK_NEAR(pair.total_impulse_magnitude, GRAVITY * DT / 0.8, 2e-3);
    CHECK_NEAR(pair.max_impulse, GRAVITY * DT / 1.6, 2e-3);
    rx(FreeWorld)(world);
}

static void sensor_pairs_are_listed_apart_from_contacts(void) {
    Resting scene = cube_on_floor();
    ColliderDesc desc = rx(BallColliderDesc)(1);
    desc.isSensor = 1;
    Collider inside = add_parentless(scene.world, 0, 1.5, desc);
    Collider beside = add_parentless(scene.world, 1.4, 1.9, desc);
    run(scene.world, 1);
    Rx(IntersectionPair) pairs[2], pair = rx(IntersectionPair)(inside, scene.cube);
    CHECK(pair.intersecting && SAME_HANDLE(pair.collider1, inside) &&
          SAME_HANDLE(pair.collider2, scene.cube));
    Rx(OptionalIntersectionPair) miss = rx(TryIntersectionPair)(scene.cube, beside);
    CHECK(miss.found && !miss.pair.intersecting && SAME_HANDLE(miss.pair.collider2, beside));
    CHECK(rx(IntersectionPairs)(scene.world, pairs, 2) == 2 &&
          pairs[0].intersecting != pairs[1].intersecting);
    CHECK(rx(Collider_IntersectionPairs)(inside, pairs, 2) == 1 &&
          SAME_HANDLE(pairs[0].collider1, scene.cube));
    CHECK(rx(Collider_IntersectionPairs)(scene.floor, NULL, 0) == 0);
    CHECK(rx(ContactPairs)(scene.world, NULL, 0) == 1 && !rx(TryContactPair)(inside, scene.cube).found);
    rx(RemoveCollider)(inside, 0);
    CHECK(rx(IntersectionPairs)(scene.world, NULL, 0) == 1);
    rx(FreeWorld)(scene.world);
}

static void a_parting_pair_is_listed_only_while_it_is_near(void) {
    for (double speed = 0.1; speed < 3; speed *= 3) {
        World *world = weightless_world();
        Body left = add_cube(world, 0, 0), right = add_cube(world, 1, 0);
        rx(RigidBody_SetLinvel)(left, vec(-speed, 0, 0), 1);
        for (double gap = 0; gap < 0.3;) {
            run(world, 1);
            gap = place_of(right).x - place_of(left).x - 1;
            size_t count = rx(ContactPairs)(world, NULL, 0);
            CHECK((gap > 0.02 || count == 1) && (gap < 0.07 || count == 0));
        }
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_parting_pair_is_listed_only_while_it_is_near);
    RUN(pairs_report_the_weight_that_they_carry);
    RUN(distant_colliders_have_no_pair_and_near_ones_an_idle_pair);
    RUN(points_are_local_and_solver_contacts_are_in_world_space);
    RUN(a_sliding_cubes_points_sum_to_its_weight_and_friction);
    RUN(a_ball_in_a_groove_has_a_manifold_for_each_side);
    RUN(sensor_pairs_are_listed_apart_from_contacts);
    return 0;
}
