/* Each query against closed-form geometry, what queries see after edits, and bad input. */
#include "query_scene.h"

#include <float.h>

#define EXACT 1e-5
/* Shape casts iterate, and stop a little short. */
#define CAST 5e-3

static void the_defaults_exclude_nothing_and_limit_nothing(void) {
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    Rx(QueryFilter) filters[] = {options.filter, rx(DefaultQueryFilter)()};
    CHECK(!options.predicate && !options.userData);
    for (size_t i = 0; i < COUNT(filters); i++) {
        Rx(QueryFilter) filter = filters[i];
        CHECK(filter.flags == 0 && !filter.use_groups && filter.groups.test_mode == RX(GROUPS_AND));
        CHECK(filter.groups.memberships == UINT32_MAX && filter.groups.filter == UINT32_MAX);
        CHECK(SAME_HANDLE(filter.exclude_collider, RX(INVALID_COLLIDER_HANDLE)));
        CHECK(SAME_HANDLE(filter.exclude_rigid_body, RX(INVALID_RIGID_BODY_HANDLE)));
    }
    Rx(ShapeCastOptions) cast = rx(DefaultShapeCastOptions)();
    CHECK(cast.max_time_of_impact == (sizeof(Real) == sizeof(float) ? FLT_MAX : DBL_MAX));
    CHECK(cast.target_distance == 0 && cast.stop_at_penetration &&
          cast.compute_impact_geometry_on_penetration);
}

static void a_ray_finds_the_nearest_hit_in_multiples_of_its_direction(void) {
    World *world = rx(NewWorld)();
    place_ball(world, 20, 0);
    Collider near = place_ball(world, 10, 0);
    Vector origin = vec(0, 0.6, 0), direction = vec(2, 0, 0);

    Rx(RayHit) hit = rx(CastRay)(world, NULL, origin, direction, INFINITY, 1);
    CHECK(SAME_HANDLE(hit.collider, near));
    CHECK_NEAR(hit.time_of_impact, 9.2 / 2, EXACT);
    CHECK_VECTOR_NEAR(hit.normal, vec(-0.8, 0.6, 0), EXACT);
    Rx(OptionalRayHit) tried = rx(TryCastRay)(world, NULL, origin, direction, 4.7, 1);
    CHECK(tried.found && SAME_HANDLE(tried.hit.collider, near) &&
          tried.hit.time_of_impact == hit.time_of_impact);
    Rx(RayToi) toi = rx(CastRayToi)(world, NULL, origin, direction, 4.7, 1);
    CHECK(toi.found && SAME_HANDLE(toi.collider, near) && toi.toi == hit.time_of_impact);

    CHECK(!rx(TryCastRay)(world, NULL, origin, direction, 4.5, 1).found);
    CHECK(!rx(CastRayToi)(world, NULL, origin, direction, 4.5, 1).found);
    CHECK_FAILS(hit = rx(CastRay)(world, NULL, origin, direction, 4.5, 1), RX(NOT_FOUND), "CastRay");
    CHECK(SAME_HANDLE(hit.collider, RX(INVALID_COLLIDER_HANDLE)));
    rx(FreeWorld)(world);
}

static void from_inside_a_solid_query_stays_put_and_a_hollow_one_finds_the_boundary(void) {
    World *world = rx(NewWorld)();
    place(world, rx(CuboidColliderDesc)(vec(1, 2, 3)), at(0, 0, 0));
    Vector inside = vec(0.5, 0, 0);
    CHECK(rx(CastRay)(world, NULL, inside, vec(0, 4, 0), 9, 1).time_of_impact == 0);
    CHECK_NEAR(rx(CastRay)(world, NULL, inside, vec(0, 4, 0), 9, 0).time_of_impact, 0.5, EXACT);
    Rx(PointProjection) solid = rx(ProjectPoint)(world, NULL, inside, 0, 1);
    Rx(PointProjection) hollow = rx(ProjectPoint)(world, NULL, inside, 9, 0);
    CHECK(solid.is_inside && hollow.is_inside);
    CHECK_VECTOR_NEAR(solid.point, inside, 0);
    CHECK_VECTOR_NEAR(hollow.point, vec(1, 0, 0), EXACT);
    rx(FreeWorld)(world);
}

static void a_ray_names_the_element_of_a_surface_that_it_hits(void) {
    World *world = rx(NewWorld)();
#if DIM == 3
    Vector vertices[] = {{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {2, 0, -1}, {2, 0, 1}};
    R3Triangle triangles[] = {{0, 1, 2}, {2, 4, 3}};
    R3SharedShape *surface =
        r3TrimeshSharedShape((R3VectorView){vertices, 5}, (R3TriangleView){triangles, 2});
#else
    Vector vertices[] = {{0, 0}, {1, 0}, {2, 0}};
    R2Edge edges[] = {{0, 1}, {1, 2}};
    R2SharedShape *surface = r2PolylineSharedShape((R2VectorView){vertices, 3}, (R2EdgeView){edges, 2});
#endif
    rx(Collider_SetShape)(place_ball(world, 0, 0), surface);
    for (unsigned element = 0; element < 2; element++) {
        Rx(RayHit) hit = rx(CastRay)(world, NULL, vec(0.5 + element, 3, 0), vec(0, -1, 0), 9, 1);
        CHECK(hit.feature_type == RX(FEATURE_FACE) && hit.feature_id == element);
        CHECK_NEAR(hit.time_of_impact, 3, EXACT);
        CHECK_VECTOR_NEAR(hit.normal, vec(0, 1, 0), EXACT);
    }
    rx(FreeSharedShape)(surface);
    rx(FreeWorld)(world);
}

static void all_hits_come_nearest_first_and_ties_go_to_the_lower_slot(void) {
    World *world = rx(NewWorld)();
    Body body;
    place_ball(world, 30, 0);
    Collider first = ball_on_body(world, rx(DynamicRigidBodyDesc)(), 10, &body);
    place_ball(world, 20, 0);
    place_ball(world, 10, 0);
    place_ball(world, 40, 0);
    Rx(RayHit) hits[5];
    CHECK(rx(IntersectRay)(world, NULL, vec(0, 0, 0), vec(1, 0, 0), 35, 1, hits, COUNT(hits)) == 4);
    unsigned slots[] = {1, 3, 2, 0};
    double times[] = {9, 9, 19, 29};
    for (size_t i = 0; i < COUNT(slots); i++) {
        CHECK(hits[i].collider.index == slots[i]);
        CHECK_NEAR(hits[i].time_of_impact, times[i], EXACT);
    }
    CHECK(SAME_HANDLE(look_along_x(world, NULL).collider, first));
    CHECK(rx(ProjectPoint)(world, NULL, vec(0, 0, 0), 50, 1).collider.index == first.index);
    rx(FreeWorld)(world);
}

static void a_point_projects_on_the_nearest_surface_within_reach(void) {
    World *world = rx(NewWorld)();
    Collider floor = place(world, rx(HalfspaceColliderDesc)(vec(0, 1, 0)), at(0, -20, 0));
    Collider ball = place_ball(world, 3, 4);
    Rx(OptionalPointProjection) found = rx(TryProjectPoint)(world, NULL, vec(0, 0, 0), INFINITY, 1);
    CHECK(found.found && SAME_HANDLE(found.projection.collider, ball) && !found.projection.is_inside);
    CHECK_VECTOR_NEAR(found.projection.point, vec(2.4, 3.2, 0), EXACT);
    Rx(PointProjection) below = rx(ProjectPoint)(world, NULL, vec(500, 0, 0), 21, 1);
    CHECK(SAME_HANDLE(below.collider, floor));
    CHECK_VECTOR_NEAR(below.point, vec(500, -20, 0), 1e-3);
    CHECK(!rx(TryProjectPoint)(world, NULL, vec(0, 0, 0), 3.9, 1).found);
    CHECK_FAILS(rx(ProjectPoint)(world, NULL, vec(0, 0, 0), 3.9, 1), RX(NOT_FOUND), "ProjectPoint");
    rx(FreeWorld)(world);
}

static void overlaps_test_shapes_and_the_conservative_query_only_boxes(void) {
    World *world = rx(NewWorld)();
    place_ball(world, 0, 0);
    place_ball(world, 1, 0);
    place_ball(world, 9, 0);
    Collider found[3];
    Vector corner = vec(-0.9, 0.9, 0);
    CHECK(slots_of(found, rx(IntersectPoint)(world, NULL, vec(0.5, 0, 0), found, 3)) == 3);
    CHECK(rx(IntersectPoint)(world, NULL, corner, found, 3) == 0);
    CHECK(slots_of(found, rx(IntersectAabbConservative)(world, NULL, (Rx(Aabb)){corner, corner}, found, 3)) ==
          1);

    Rx(SharedShape) *bar = rx(CuboidSharedShape)(vec(3.5, 0.1, 0.1));
    CHECK(slots_of(found, rx(IntersectShape)(world, NULL, at(5, 0, 0), bar, found, 3)) == 6);
    Pose upright = rx(Pose)(vec(5, 0, 0), rotation_z(RX(PI) / 2));
    CHECK(rx(IntersectShape)(world, NULL, upright, bar, found, 3) == 0);
    rx(FreeSharedShape)(bar);
    rx(FreeWorld)(world);
}

static void a_list_is_counted_without_a_buffer_and_a_short_buffer_is_left_alone(void) {
    World *world = rx(NewWorld)();
    for (int i = 0; i < 500; i++)
        place_ball(world, 0, 0);
    Vector zero = vec(0, 0, 0);
    Collider found[2] = {{0}}, blank[2] = {{0}};
    Rx(RayHit) hit = {0};
    size_t count = 0;
    CHECK(rx(IntersectPoint)(world, NULL, zero, NULL, 0) == 500);
    CHECK(rx(IntersectRay)(world, NULL, zero, vec(1, 0, 0), 1, 1, NULL, 0) == 500);
    CHECK_FAILS(count = rx(IntersectPoint)(world, NULL, zero, found, 2), RX(BUFFER_TOO_SMALL), "capacity");
    CHECK(count == 500 && memcmp(found, blank, sizeof found) == 0);
    CHECK_FAILS(rx(IntersectRay)(world, NULL, zero, vec(1, 0, 0), 1, 1, &hit, 1), RX(BUFFER_TOO_SMALL),
                "500");
    CHECK(!hit.collider.world);
    CHECK_FAILS(count = rx(IntersectPoint)(world, NULL, zero, NULL, 2), RX(NULL_POINTER), "buffer");
    CHECK(count == 0);
    rx(FreeWorld)(world);
}

static void a_cast_reports_the_collider_in_the_world_and_the_shape_in_its_own_frame(void) {
    World *world = rx(NewWorld)();
    Collider wall = place(world, rx(CuboidColliderDesc)(vec(1, 5, 5)), at(10, 0, 0));
    Rx(SharedShape) *ball = rx(BallSharedShape)(0.5);
    Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
    Pose turned = rx(Pose)(vec(0, 2, 0), rotation_z(RX(PI) / 2));
    Vector velocity = vec(2, 0, 0);

    Rx(ShapeCastHit) hit = rx(CastShape)(world, NULL, turned, velocity, ball, options);
    CHECK(SAME_HANDLE(hit.collider, wall) && hit.status == RX(SHAPE_CAST_CONVERGED));
    CHECK_NEAR(hit.time_of_impact, 4.25, CAST);
    CHECK_VECTOR_NEAR(hit.witness1, vec(9, 2, 0), CAST);
    CHECK_VECTOR_NEAR(hit.normal1, vec(-1, 0, 0), CAST);
    CHECK_VECTOR_NEAR(hit.witness2, vec(0, -0.5, 0), CAST);
    CHECK_VECTOR_NEAR(hit.normal2, vec(0, -1, 0), CAST);

    options.max_time_of_impact = 4;
    CHECK(!rx(TryCastShape)(world, NULL, turned, velocity, ball, options).found);
    CHECK_FAILS(rx(CastShape)(world, NULL, turned, velocity, ball, options), RX(NOT_FOUND), "CastShape");
    options.target_distance = 1.5;
    CHECK_NEAR(rx(TryCastShape)(world, NULL, turned, velocity, ball, options).hit.time_of_impact, 3.5, CAST);

    options = rx(DefaultShapeCastOptions)();
    options.max_time_of_impact = INFINITY;
    hit = rx(CastShape)(world, NULL, at(8.8, 0, 0), vec(-1, 0, 0), ball, options);
    CHECK(hit.time_of_impact == 0 && hit.status == RX(SHAPE_CAST_PENETRATING));
    options.stop_at_penetration = 0;
    CHECK(!rx(TryCastShape)(world, NULL, at(8.8, 0, 0), vec(-1, 0, 0), ball, options).found);
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

static void a_nonlinear_cast_follows_the_turn(void) {
    World *world = rx(NewWorld)();
    Collider target = place_ball(world, 0, 2);
    Rx(SharedShape) *ball = rx(BallSharedShape)(1);
    /* The ball circles the origin at a radius of 2, and touches the target 60 degrees short of it. */
    Rx(NonlinearRigidMotion) orbit = {at(2, 0, 0), vec(-2, 0, 0), vec(0, 0, 0), about_z(RX(PI) / 6)};
    CHECK_VECTOR_NEAR(rx(NonlinearRigidMotion_PositionAtTime)(&orbit, 3).translation, vec(0, 2, 0), EXACT);
    Rx(OptionalShapeCastHit) found = rx(TryCastShapeNonlinear)(world, NULL, &orbit, ball, -1, 2, 1);
    CHECK(found.found && SAME_HANDLE(found.hit.collider, target));
    CHECK_NEAR(found.hit.time_of_impact, 1, CAST);
    CHECK_VECTOR_NEAR(found.hit.witness1, vec(sqrt(3) / 2, 1.5, 0), CAST);
    CHECK(!rx(TryCastShapeNonlinear)(world, NULL, &orbit, ball, 0, 0.9, 1).found);
    CHECK(rx(TryCastShapeNonlinear)(world, NULL, &orbit, ball, 4.5, 6, 1).hit.time_of_impact == 4.5);
    CHECK(!rx(TryCastShapeNonlinear)(world, NULL, &orbit, ball, 4.5, 6, 0).found);

    orbit.linvel = vec(1, 0, 0);
    CHECK_VECTOR_NEAR(rx(NonlinearRigidMotion_PositionAtTime)(&orbit, 3).translation, vec(3, 2, 0), EXACT);
    rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

static void queries_see_every_edit_without_a_step_and_the_final_poses_after_one(void) {
    World *world = rx(NewWorld)();
    CHECK(!look_along_x(world, NULL).found);
    Body body;
    Collider loose = place_ball(world, 50, 0);
    Collider carried = ball_on_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), 10, &body);
    CHECK_NEAR(look_along_x(world, NULL).toi, 9, EXACT);
    rx(RigidBody_SetTranslation)(body, vec(30, 0, 0), 1);
    CHECK_NEAR(look_along_x(world, NULL).toi, 29, EXACT);
    rx(Collider_SetTranslation)(loose, vec(20, 0, 0));
    CHECK_NEAR(look_along_x(world, NULL).toi, 19, EXACT);
    Rx(SharedShape) *large = rx(BallSharedShape)(15);
    rx(Collider_SetShape)(carried, large);
    rx(FreeSharedShape)(large);
    CHECK_NEAR(look_along_x(world, NULL).toi, 15, EXACT);
    rx(RigidBody_SetEnabled)(body, 0);
    CHECK_NEAR(look_along_x(world, NULL).toi, 19, EXACT);
    rx(Collider_SetEnabled)(loose, 0);
    CHECK(!look_along_x(world, NULL).found);
    rx(RigidBody_SetEnabled)(body, 1);
    rx(RigidBody_SetLinvel)(body, vec(-60, 0, 0), 1);
    rx(Step)(world, NULL, NULL);
    CHECK_NEAR(look_along_x(world, NULL).toi, 14, 1e-4);
    rx(RemoveCollider)(carried, 1);
    CHECK(!look_along_x(world, NULL).found);
    rx(FreeWorld)(world);
}

#define CHECK_REFUSES(call, argument) CHECK_FAILS(call, RX(INVALID_ARGUMENT), argument)

static void bad_rays_and_points_are_refused_by_name(void) {
    World *world = rx(NewWorld)();
    place_ball(world, 0, 0);
    Vector zero = vec(0, 0, 0), x = vec(1, 0, 0), nan = vec(NAN, 0, 0);
    CHECK_REFUSES(rx(CastRay)(world, NULL, nan, x, 1, 1), "origin");
    CHECK_REFUSES(rx(TryCastRay)(world, NULL, zero, zero, 1, 1), "direction");
    CHECK_REFUSES(rx(TryCastRay)(world, NULL, zero, vec(INFINITY, 0, 0), 1, 1), "direction");
    CHECK_REFUSES(rx(CastRayToi)(world, NULL, zero, x, -1, 1), "max_toi");
    CHECK_REFUSES(rx(CastRayToi)(world, NULL, zero, x, NAN, 1), "max_toi");
    CHECK_REFUSES(rx(IntersectRay)(world, NULL, zero, x, 1, 2, NULL, 0), "solid");
    CHECK_REFUSES(rx(ProjectPoint)(world, NULL, nan, 1, 1), "point");
    CHECK_REFUSES(rx(TryProjectPoint)(world, NULL, zero, -1, 1), "max_distance");
    CHECK_REFUSES(rx(IntersectPoint)(world, NULL, nan, NULL, 0), "point");
    CHECK_REFUSES(rx(IntersectAabbConservative)(world, NULL, (Rx(Aabb)){x, zero}, NULL, 0), "aabb");
    CHECK_FAILS(look_along_x(NULL, NULL), RX(NULL_POINTER), "world");
    rx(FreeWorld)(world);
    CHECK_FAILS(look_along_x(world, NULL), RX(INVALID_HANDLE), "world");
}

static void a_number_that_is_not_finite_is_refused_on_every_axis(void) {
    World *world = rx(NewWorld)();
    place_ball(world, 0, 0);
    Rx(SharedShape) *box = rx(CuboidSharedShape)(vec(1, 1, 1));
    Rx(ShapeCastOptions) options = rx(DefaultShapeCastOptions)();
    const double values[] = {NAN, INFINITY, -INFINITY};
    for (int variant = 0; variant < 3 * DIM; variant++) {
        double parts[3] = {0};
        parts[variant / 3] = values[variant % 3];
        Vector bad = vec(parts[0], parts[1], parts[2]), x = vec(1, 0, 0);
        Pose good = at(0, 0, 0), lost = rx(TranslationPose)(bad);
        CHECK_REFUSES(rx(TryCastRay)(world, NULL, bad, x, 1, 1), "origin");
        CHECK_REFUSES(rx(IntersectRay)(world, NULL, x, bad, 1, 1, NULL, 0), "direction");
        CHECK_REFUSES(rx(TryProjectPoint)(world, NULL, bad, 1, 1), "point");
        CHECK_REFUSES(rx(IntersectPoint)(world, NULL, bad, NULL, 0), "point");
        CHECK_REFUSES(rx(IntersectShape)(world, NULL, lost, box, NULL, 0), "pose");
        CHECK_REFUSES(rx(OverlapShape)(world, NULL, lost, box, NULL, 0), "pose");
        CHECK_REFUSES(rx(TryCastShape)(world, NULL, lost, x, box, options), "pose");
        CHECK_REFUSES(rx(TryCastShape)(world, NULL, good, bad, box, options), "velocity");
        Rx(NonlinearRigidMotion) motion = {good, x, bad, about_z(1)};
        CHECK_REFUSES(rx(TryCastShapeNonlinear)(world, NULL, &motion, box, 0, 1, 1), "motion.linvel");
    }
    rx(FreeSharedShape)(box);
    rx(FreeWorld)(world);
}

static void bad_shapes_and_motions_are_refused_by_name(void) {
    World *world = rx(NewWorld)();
    Rx(SharedShape) *ball = rx(BallSharedShape)(1);
    Rx(ShapeCastOptions) good = rx(DefaultShapeCastOptions)(), bad[] = {good, good, good};
    bad[0].max_time_of_impact = NAN;
    bad[1].target_distance = -1;
    bad[2].stop_at_penetration = 2;
    Pose pose = at(0, 0, 0);
    Vector x = vec(1, 0, 0);
    CHECK_REFUSES(rx(IntersectShape)(world, NULL, at(NAN, 0, 0), ball, NULL, 0), "pose");
    CHECK_FAILS(rx(IntersectShape)(world, NULL, pose, NULL, NULL, 0), RX(NULL_POINTER), "shape");
    CHECK_REFUSES(rx(CastShape)(world, NULL, pose, vec(NAN, 0, 0), ball, good), "velocity");
    CHECK_REFUSES(rx(TryCastShape)(world, NULL, pose, x, ball, bad[0]), "options.max_time_of_impact");
    CHECK_REFUSES(rx(TryCastShape)(world, NULL, pose, x, ball, bad[1]), "options.target_distance");
    CHECK_REFUSES(rx(TryCastShape)(world, NULL, pose, x, ball, bad[2]), "options.stop_at_penetration");

    Rx(NonlinearRigidMotion) motion = {pose, x, x, about_z(1)};
    CHECK_REFUSES(rx(TryCastShapeNonlinear)(world, NULL, &motion, ball, 2, 1, 1), "start_time");
    CHECK_REFUSES(rx(TryCastShapeNonlinear)(world, NULL, &motion, ball, 0, INFINITY, 1), "end_time");
    CHECK_REFUSES(rx(NonlinearRigidMotion_PositionAtTime)(&motion, NAN), "time");
    CHECK_FAILS(rx(TryCastShapeNonlinear)(world, NULL, NULL, ball, 0, 1, 1), RX(NULL_POINTER), "motion");
    motion.angvel = about_z(NAN);
    CHECK_REFUSES(rx(TryCastShapeNonlinear)(world, NULL, &motion, ball, 0, 1, 1), "motion.angvel");
    rx(FreeSharedShape)(ball);
    CHECK_FAILS(rx(TryCastShape)(world, NULL, pose, x, ball, good), RX(INVALID_HANDLE), "shape");
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(the_defaults_exclude_nothing_and_limit_nothing);
    RUN(a_ray_finds_the_nearest_hit_in_multiples_of_its_direction);
    RUN(from_inside_a_solid_query_stays_put_and_a_hollow_one_finds_the_boundary);
    RUN(a_ray_names_the_element_of_a_surface_that_it_hits);
    RUN(all_hits_come_nearest_first_and_ties_go_to_the_lower_slot);
    RUN(a_point_projects_on_the_nearest_surface_within_reach);
    RUN(overlaps_test_shapes_and_the_conservative_query_only_boxes);
    RUN(a_list_is_counted_without_a_buffer_and_a_short_buffer_is_left_alone);
    RUN(a_cast_reports_the_collider_in_the_world_and_the_shape_in_its_own_frame);
    RUN(a_nonlinear_cast_follows_the_turn);
    RUN(queries_see_every_edit_without_a_step_and_the_final_poses_after_one);
    RUN(bad_rays_and_points_are_refused_by_name);
    RUN(a_number_that_is_not_finite_is_refused_on_every_axis);
    RUN(bad_shapes_and_motions_are_refused_by_name);
    return 0;
}
