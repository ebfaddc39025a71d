/* What the targets in fuzz/ have found. Most is finite input whose effect overflows. */
#include "snapshot_bytes.h"
#include "stage.h"

#include <float.h>

#ifdef RAPIER_F64
#define LARGEST DBL_MAX
#define SMALLEST DBL_TRUE_MIN
#else
#define LARGEST FLT_MAX
#define SMALLEST FLT_TRUE_MIN
#endif

static void check_reopens_and_free(World *world) {
    Blob blob = snapshot_of(world);
    World *copy = world_of(blob);
    CHECK(rx(StateHash)(copy) == rx(StateHash)(world));
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(world);
}

static void a_mass_or_inertia_too_small_to_divide_by_is_refused(void) {
    Resting scene = cube_on_floor();
    Rx(MassProperties) light = rx(Collider_MassProperties)(scene.cube), thin = light;
    light.mass = SMALLEST;
    thin.principal_inertia = about_z(SMALLEST);
    CHECK_FAILS(rx(Collider_SetMassProperties)(scene.cube, light), RX(INVALID_ARGUMENT), "mass is too small");
    CHECK_FAILS(rx(RigidBody_SetAdditionalMassProperties)(scene.body, thin, 1), RX(INVALID_ARGUMENT),
                "principal_inertia is too small");
    check_reopens_and_free(scene.world);
}

static void a_link_whose_coordinates_overflow_keeps_the_last_ones(void) {
    World *world = weightless_world();
    Rx(JointDesc) desc = rx(DefaultJointDesc)();
    desc.localFrame1 = at(LARGEST, 0, 0);
    desc.localFrame2 = at(-LARGEST, 0, 0);
    rx(InsertMultibodyJoint)(add_cube(world, 0, 0), add_cube(world, 3, 0), &desc);
    run(world, 2);
    check_reopens_and_free(world);
}

static void a_link_whose_velocity_would_overflow_keeps_its_own(void) {
    World *world = weightless_world();
    Body parent = add_cube(world, 0, 0), child = add_cube(world, 3, 0);
    Rx(JointDesc) desc = rx(DefaultJointDesc)();
    rx(InsertMultibodyJoint)(parent, child, &desc);
    rx(RigidBody_SetLinvel)(parent, vec(-LARGEST, 0, 0), 1);
    rx(RigidBody_SetLinvel)(child, vec(LARGEST, 0, 0), 1);
    rx(RigidBody_SetTranslation)(parent, vec(0, 1, 0), 1);
    CHECK(velocity_of(child).x == LARGEST);
    check_reopens_and_free(world);
}

static void a_collider_beyond_the_largest_number_can_be_saved(void) {
    World *world = weightless_world();
    ColliderDesc desc = unit_cube();
    desc.position = at(LARGEST, LARGEST, 0);
    Body body = add_dynamic(world, LARGEST, 0, desc);
    rx(RigidBody_SetRotation)(body, rotation_z(0.7), 1);
    add_cube(world, 0, 0);
    run(world, 2);
    rx(RemoveRigidBody)(body, 0);
    run(world, 2);
    check_reopens_and_free(world);
}

static void a_cached_box_that_misses_its_collider_is_not_believed(void) {
    World *world = weightless_world();
    add_parentless(world, 0, 0, unit_cube());
    run(world, 1);
    Blob blob = snapshot_of(world);
    /* The caches begin with the count of bodies and the count of boxes. */
    Rx(Aabb) elsewhere = {vec(7, 7, 7), vec(8, 8, 8)};
    CHECK(number_at(blob, caches_offset(blob) + 4, 4) == 1);
    memcpy(blob.data + caches_offset(blob) + 8, &elsewhere, sizeof elsewhere);
    mend(blob);
    World *copy = world_of(blob);
    CHECK(rx(IntersectPoint)(copy, NULL, vec(0, 0, 0), NULL, 0) == 1);
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(world);
}

static void a_cached_centre_of_mass_that_is_not_a_number_is_not_believed(void) {
    World *world = weightless_world();
    add_dynamic(world, 2, 3, unit_cube());
    run(world, 1);
    Blob blob = snapshot_of(world);
    Real not_a_number = NAN;
    CHECK(number_at(blob, caches_offset(blob), 4) == 1);
    memcpy(blob.data + caches_offset(blob) + 4, &not_a_number, sizeof not_a_number);
    mend(blob);
    World *copy = world_of(blob);
    Body body;
    CHECK(rx(RigidBodyHandles)(copy, &body, 1) == 1);
    CHECK_NEAR(rx(RigidBody_CenterOfMass)(body).x, 2, 1e-6);
    free(blob.data), rx(FreeWorld)(copy), rx(FreeWorld)(world);
}

/* A smooth peg at a body's centre exerts no torque, and no turn takes the body deeper into it. */
static void a_body_that_spins_around_a_buried_peg_is_not_stopped(void) {
    const double spin = 30, peg_radius = 0.1;
    for (double half = 0.5; half < 100; half *= 10) {
        World *world = weightless_world();
        ColliderDesc peg = rx(BallColliderDesc)((Real)peg_radius);
        ColliderDesc box = rx(CuboidColliderDesc)(vec(2 * half, half, 2 * half));
        peg.friction = box.friction = 0;
        add_parentless(world, 0, 0, peg);
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.lockedAxes = RX(LOCK_TRANSLATION_X) | RX(LOCK_TRANSLATION_Y);
        desc.angvel = about_z((Real)spin);
        Body body = add_body(world, desc, vec(0, 0, 0), box);
        run(world, 1);
        CHECK(rx(RigidBody_IsCcdActive)(body));
        CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body)), spin * DT, 0.01);
        rx(FreeWorld)(world);
    }
}

static void raised_ground_leaves_a_collider_that_has_lost_its_body(void) {
    World *world = rx(NewWorld)();
    Real heights[4] = {0};
    Rx(ColliderDesc) desc = rx(DefaultColliderDesc)(), ball = rx(BallColliderDesc)(0.5);
    desc.shape.kind = RX(SHAPE_DESC_HEIGHTFIELD), desc.shape.scale = vec(20, 1, 20);
    desc.shape.heights = (Rx(RealView)){heights, 2 * (DIM - 1)};
    desc.shape.rows = 2, desc.shape.columns = DIM - 1;
    Collider ground = rx(InsertColliderWithoutParent)(world, &desc);
    Rx(RigidBodyDesc) dynamic = rx(DynamicRigidBodyDesc)();
    dynamic.position = at(1, 0.5, 2);
    Body body = rx(InsertRigidBody)(world, &dynamic);
    Collider left = rx(InsertCollider)(body, &ball);
    for (int step = 0; step < 5; step++)
        rx(Step)(world, NULL, NULL);
    rx(RemoveRigidBody)(body, 0);
    rx(Collider_SetTranslation)(ground, vec(0, 2, 0));
    rx(Step)(world, NULL, NULL);
    CHECK_NEAR(rx(Collider_Translation)(left).y, 0.5, 0.01);
    rx(FreeWorld)(world);
}

static void a_sweep_whose_path_overflows_leaves_the_velocity_finite(void) {
    for (int i = 0; i < 3; i++) {
        World *world = rx(NewWorld)();
        rx(SetGravity)(world, vec(-2e6, -30, 0));
        ColliderDesc ball = rx(BallColliderDesc)((Real)0.0005);
        const ColliderDesc targets[] = {ball, rx(CuboidColliderDesc)(vec(0.01, 0.001, 0.001)),
                                        rx(CapsuleXColliderDesc)((Real)0.01, (Real)0.001)};
        add_parentless(world, -0.01, 0, targets[i]);
        ball.position = at(0, -LARGEST, 0);
        Body body = add_dynamic(world, 0, -0.0016, ball);
        run(world, 1);
        CHECK(isfinite(velocity_of(body).x) && isfinite(velocity_of(body).y));
        rx(FreeWorld)(world);
    }
}

static void an_overlap_whose_relative_pose_overflows_is_no_panic(void) {
    Rx(SharedShape) *half_space = rx(HalfspaceSharedShape)(vec(0, 1, 0));
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED), desc.shape.sharedShape = half_space;
    for (int trial = 0; trial < 16; trial++) {
        World *world = rx(NewWorld)();
        desc.position = at(LARGEST, LARGEST, 0);
        desc.position.rotation = rotation_z(trial / 2 * 0.8);
        rx(InsertColliderWithoutParent)(world, &desc);
        run(world, 1);
        Pose pose = trial % 2 ? desc.position : at(-LARGEST, -LARGEST, 0);
        Rx(ShapeOverlap) found;
        CHECK(rx(OverlapShape)(world, NULL, pose, half_space, &found, 1) <= 1);
        CHECK(rx(LastStatus)() == RX(OK));
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(half_space);
}

int main(void) {
    RUN(an_overlap_whose_relative_pose_overflows_is_no_panic);
    RUN(a_sweep_whose_path_overflows_leaves_the_velocity_finite);
    RUN(raised_ground_leaves_a_collider_that_has_lost_its_body);
    RUN(a_mass_or_inertia_too_small_to_divide_by_is_refused);
    RUN(a_link_whose_coordinates_overflow_keeps_the_last_ones);
    RUN(a_link_whose_velocity_would_overflow_keeps_its_own);
    RUN(a_collider_beyond_the_largest_number_can_be_saved);
    RUN(a_cached_box_that_misses_its_collider_is_not_believed);
    RUN(a_cached_centre_of_mass_that_is_not_a_number_is_not_believed);
    RUN(a_body_that_spins_around_a_buried_peg_is_not_stopped);
    return 0;
}
