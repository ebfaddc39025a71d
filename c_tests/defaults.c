/* What each constructor returns, field by field. */
#include "stage.h"

#include <float.h>

#define CHECK_SAME_VECTOR(a, b) CHECK_VECTOR_NEAR(a, b, 0)

static void check_massless(Rx(MassProperties) properties) {
    CHECK_SAME_BITS(Rx(MassProperties), properties, rx(MassProperties)(ZERO, 0, about_z(0)));
}

static void bodies_differ_only_in_type(void) {
    const BodyDesc descs[] = {rx(DynamicRigidBodyDesc)(), rx(FixedRigidBodyDesc)(),
                              rx(KinematicPositionBasedRigidBodyDesc)(),
                              rx(KinematicVelocityBasedRigidBodyDesc)()};
    const uint32_t types[] = {RX(DYNAMIC), RX(FIXED), RX(KINEMATIC_POSITION_BASED),
                              RX(KINEMATIC_VELOCITY_BASED)};
    for (size_t i = 0; i < COUNT(descs); i++) {
        BodyDesc d = descs[i];
        CHECK(d.bodyType == types[i] && d.gravityScale == 1);
        CHECK_SAME_BITS(Pose, d.position, at(0, 0, 0));
        CHECK_SAME_VECTOR(d.linvel, ZERO);
        CHECK_SAME_BITS(Rx(AngVector), d.angvel, about_z(0));
        check_massless(d.additionalMassProperties);
        CHECK(d.canSleep == 1 && d.enabled == 1 && d.gyroscopicForcesEnabled == 1);
        CHECK(d.linearDamping == 0 && d.angularDamping == 0 && d.additionalMass == 0);
        CHECK(!d.useAdditionalMassProperties && !d.lockedAxes && !d.sleeping && !d.allowFastRotation);
        CHECK(!d.ccdEnabled && d.softCcdPrediction == 0 && !d.dominanceGroup);
        CHECK(!d.additionalSolverIterations && !d.additionalPgsIterations);
        CHECK(!d.userData.low && !d.userData.high);
    }
}

typedef struct Geometry {
    uint32_t kind;
    double radius, half_height, border;
    Vector a, b, c;
} Geometry;

static Geometry geometry(uint32_t kind, double radius, Vector a, Vector b) {
    return (Geometry){kind, radius, 0.5, 0, a, b, ZERO};
}

static void check_shape(Rx(ShapeDesc) s, Geometry expected) {
    CHECK(s.kind == expected.kind && s.radius == expected.radius);
    CHECK(s.halfHeight == expected.half_height && s.borderRadius == expected.border);
    CHECK_SAME_VECTOR(s.a, expected.a);
    CHECK_SAME_VECTOR(s.b, expected.b);
    CHECK_SAME_VECTOR(s.c, expected.c);
    CHECK_SAME_VECTOR(s.scale, vec(1, 1, 1));
    CHECK(!s.vertices.data && !s.triangles.data && !s.edges.data && !s.heights.data && !s.children.data);
    CHECK(!s.vertices.count && !s.triangles.count && !s.edges.count && !s.heights.count && !s.children.count);
    CHECK(!s.flags && !s.rows && !s.columns && !s.sharedShape);
}

static void check_collider(ColliderDesc d, Geometry expected) {
    Rx(InteractionGroups) all = groups(UINT32_MAX, UINT32_MAX, RX(GROUPS_AND));
    check_shape(d.shape, expected);
    check_massless(d.massProperties);
    CHECK_SAME_BITS(Pose, d.position, at(0, 0, 0));
    CHECK_SAME_BITS(Rx(InteractionGroups), d.collisionGroups, all);
    CHECK_SAME_BITS(Rx(InteractionGroups), d.solverGroups, all);
    CHECK(d.massMode == RX(MASS_DENSITY) && d.density == 1 && d.mass == 0);
    CHECK(d.friction == 0.5 && d.frictionCombineRule == RX(COMBINE_AVERAGE));
    CHECK(d.restitution == 0 && d.restitutionCombineRule == RX(COMBINE_AVERAGE));
    CHECK(d.enabled == 1 && !d.isSensor && d.activeCollisionTypes == 15 && !d.activeHooks && !d.activeEvents);
    CHECK(d.contactForceEventThreshold == 0 && d.contactSkin == 0 && !d.userData.low && !d.userData.high);
}

static void colliders_differ_only_in_shape(void) {
    Vector a = vec(1, 2, 3), b = vec(4, 5, 6), c = vec(7, 8, 9);
    uint32_t capsule = RX(SHAPE_DESC_CAPSULE);
    check_shape(rx(DefaultShapeDesc)(), geometry(RX(SHAPE_DESC_BALL), 0.5, ZERO, ZERO));
    check_collider(rx(DefaultColliderDesc)(), geometry(RX(SHAPE_DESC_BALL), 0.5, ZERO, ZERO));
    check_collider(rx(BallColliderDesc)(-2), geometry(RX(SHAPE_DESC_BALL), -2, ZERO, ZERO));
    check_collider(rx(CuboidColliderDesc)(a), geometry(RX(SHAPE_DESC_CUBOID), 0.5, a, ZERO));
    check_collider(rx(RoundCuboidColliderDesc)(a, 2), geometry(RX(SHAPE_DESC_ROUND_CUBOID), 2, a, ZERO));
    check_collider(rx(CapsuleColliderDesc)(a, b, 2), geometry(capsule, 2, a, b));
    check_collider(rx(CapsuleXColliderDesc)(3, 2), geometry(capsule, 2, vec(-3, 0, 0), vec(3, 0, 0)));
    check_collider(rx(CapsuleYColliderDesc)(3, 2), geometry(capsule, 2, vec(0, -3, 0), vec(0, 3, 0)));
    check_collider(rx(SegmentColliderDesc)(a, b), geometry(RX(SHAPE_DESC_SEGMENT), 0.5, a, b));
    check_collider(rx(HalfspaceColliderDesc)(a), geometry(RX(SHAPE_DESC_HALFSPACE), 0.5, a, ZERO));
    check_collider(rx(TriangleColliderDesc)(a, b, c),
                   (Geometry){RX(SHAPE_DESC_TRIANGLE), 0.5, 0.5, 0, a, b, c});
#if DIM == 3
    Vector o = ZERO;
    check_collider(r3CapsuleZColliderDesc(3, 2), geometry(capsule, 2, vec(0, 0, -3), vec(0, 0, 3)));
    check_collider(r3CylinderColliderDesc(3, 2), (Geometry){R3_SHAPE_DESC_CYLINDER, 2, 3, 0, o, o, o});
    check_collider(r3ConeColliderDesc(3, 2), (Geometry){R3_SHAPE_DESC_CONE, 2, 3, 0, o, o, o});
    check_collider(r3RoundCylinderColliderDesc(3, 2, 1),
                   (Geometry){R3_SHAPE_DESC_ROUND_CYLINDER, 2, 3, 1, o, o, o});
    check_collider(r3RoundConeColliderDesc(3, 2, 1), (Geometry){R3_SHAPE_DESC_ROUND_CONE, 2, 3, 1, o, o, o});
#endif
}

static void check_soft_bodies(Rx(SoftBodiesSettings) s) {
    Rx(SoftRecoverySettings) r = s.recovery;
    CHECK(s.resweepStrain == 0.75 && s.maxExtraSubsteps == 4 && s.contactStiffening == 4);
    CHECK(r.authoredVelocityMargin && r.invertedCellDetection && r.selfCrossingDetection);
    CHECK(r.detectionMotionGating && r.crossBodyDetection && r.selfStandDown && r.crossBodyExpelGate);
    CHECK(r.edgeStandDown && r.overlapConstraints && r.overlapRigid && r.overlapSkipSelfTangled);
    CHECK(r.overlapEdgeStandDown && r.overlapNormalPush && r.overlapPatchConstraints == 2);
    CHECK(r.recoveryPace == 0.5 && r.overlapConstraintPace == 1 && r.overlapProgressMargin == (Real)0.02);
    CHECK(r.overlapSplit == 3 && r.overlapPatience == 240 && r.overlapKeptDepth == 0);
    CHECK(!r.edgeSpeculation && !r.crossingRepulsion && !r.crossingRepulsionGuide && !r.overlapSkinVolume);
    CHECK(!r.crossingRepulsionSelfGuide && !r.overlapSelfRegions && !r.overlapMultiVolume);
}

static void check_settings(Rx(IntegrationParameters) p) {
    CHECK(p.dt == (Real)DT && p.lengthUnit == 1 && p.warmstartCoefficient == 1);
    CHECK_NEAR(p.minCcdDt, DT / 100, 1e-10);
    CHECK(p.contactSoftness.natural_frequency == 30 && p.contactSoftness.damping_ratio == 10);
    CHECK(p.staticContactSoftness.natural_frequency == 60 && p.staticContactSoftness.damping_ratio == 10);
    CHECK(p.normalizedAllowedLinearError == (Real)0.005 && p.normalizedMaxCorrectiveVelocity == 3);
    CHECK(p.normalizedPredictionDistance == (Real)0.02 && p.normalizedMaxLinearVelocity == 400);
    CHECK(p.numSolverIterations == 4 && p.numInternalPgsIterations == 1);
    CHECK(p.numInternalStabilizationIterations == 1 && p.maxCcdSubsteps == 1);
    CHECK(p.contactClustering && p.contactRecycling && p.normalizedContactRecycleDistance == (Real)0.05);
    CHECK(!p.frictionInBiasPass && !p.warmstartJoints);
#if DIM == 3
    CHECK(p.frictionModel == R3_FRICTION_MODEL_SIMPLIFIED);
#endif
    check_soft_bodies(p.softBodies);
}

static void a_new_world_is_empty_and_has_the_default_settings(void) {
    World *world = rx(NewWorld)();
    check_settings(rx(DefaultIntegrationParameters)());
    check_settings(rx(IntegrationParameters)(world));
    CHECK_SAME_VECTOR(rx(Gravity)(world), vec(0, -9.81, 0));
    CHECK(rx(RigidBodyCount)(world) == 0 && rx(ColliderCount)(world) == 0 && rx(NumThreads)(world) == 0);
    rx(FreeWorld)(world);
}

static void check_filter(Rx(QueryFilter) f) {
    CHECK(!f.flags && !f.use_groups);
    CHECK_SAME_BITS(Rx(InteractionGroups), f.groups, groups(UINT32_MAX, UINT32_MAX, RX(GROUPS_AND)));
    CHECK(SAME_HANDLE(f.exclude_collider, RX(INVALID_COLLIDER_HANDLE)));
    CHECK(SAME_HANDLE(f.exclude_rigid_body, RX(INVALID_RIGID_BODY_HANDLE)));
}

static void queries_leave_out_nothing(void) {
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    check_filter(rx(DefaultQueryFilter)());
    check_filter(options.filter);
    CHECK(!options.predicate && !options.userData);
    Rx(ShapeCastOptions) cast = rx(DefaultShapeCastOptions)();
    CHECK(cast.max_time_of_impact == (sizeof(Real) == sizeof(float) ? FLT_MAX : DBL_MAX));
    CHECK(cast.target_distance == 0 && cast.stop_at_penetration == 1);
    CHECK(cast.compute_impact_geometry_on_penetration == 1);
}

static void check_gain(Vector linear, Rx(AngVector) angular, double gain) {
    CHECK_SAME_VECTOR(linear, vec(gain, gain, gain));
#if DIM == 3
    CHECK_SAME_VECTOR(angular, linear);
#else
    CHECK(angular == (Real)gain);
#endif
}

static void pd_and_pid_controllers_act_on_every_axis(void) {
    uint32_t all = DIM == 3 ? 63 : 35;
    Rx(PdController) pd = rx(DefaultPdController)();
    check_gain(pd.lin_kp, pd.ang_kp, 60);
    check_gain(pd.lin_kd, pd.ang_kd, 0.8);
    Rx(PidController) *pid = rx(NewPidController)();
    Rx(PidGains) gains = rx(PidController_Gains)(pid);
    check_gain(gains.lin_kp, gains.ang_kp, 60);
    check_gain(gains.lin_ki, gains.ang_ki, 1);
    check_gain(gains.lin_kd, gains.ang_kd, 0.8);
    CHECK(pd.axes == all && rx(PidController_Axes)(pid) == all);
    rx(FreePidController)(pid);
}

#if DIM == 3
static void wheels_are_soft_and_grip_hard(void) {
    R3WheelTuning t = r3DefaultWheelTuning();
    CHECK(t.suspension_stiffness == (Real)5.88 && t.max_suspension_travel == 5 &&
          t.max_suspension_force == 6000);
    CHECK(t.suspension_compression == (Real)0.83 && t.suspension_damping == (Real)0.88);
    CHECK(t.friction_slip == 10.5 && t.side_friction_stiffness == 1);
}

static void a_new_vehicle_has_no_wheels_and_faces_along_x(void) {
    World *world = rx(NewWorld)();
    Body chassis = add_cube(world, 0, 0);
    r3RigidBody_SetLinvel(chassis, vec(1, 2, 3), 1);
    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(chassis);
    CHECK(r3DynamicRayCastVehicleController_Wheels(car, NULL, 0) == 0);
    CHECK(r3DynamicRayCastVehicleController_CurrentVehicleSpeed(car) == 0);
    r3DynamicRayCastVehicleController_UpdateVehicle(car, DT, NULL);
    CHECK(r3DynamicRayCastVehicleController_CurrentVehicleSpeed(car) == 1);
    r3FreeDynamicRayCastVehicleController(car);
    rx(FreeWorld)(world);
}
#endif

#define CHECK_COLOR(color, h, s, l, a) CHECK(!memcmp(color, (float[]){h, s, l, a}, sizeof(color)))

static void debug_lines_have_the_usual_colours_and_lengths(void) {
    Rx(DebugRenderStyle) s = rx(DefaultDebugRenderStyle)();
    CHECK(s.subdivisions == 20);
    CHECK(s.border_subdivisions == 5);
    CHECK_COLOR(s.collider_dynamic_color, 340, 1, 0.3, 1);
    CHECK_COLOR(s.collider_kinematic_color, 20, 1, 0.3, 1);
    CHECK_COLOR(s.collider_fixed_color, 30, 1, 0.4, 1);
    CHECK_COLOR(s.collider_parentless_color, 30, 1, 0.4, 1);
    CHECK_COLOR(s.impulse_joint_anchor_color, 240, 0.5, 0.4, 1);
    CHECK_COLOR(s.impulse_joint_separation_color, 0, 0.5, 0.4, 1);
    CHECK_COLOR(s.multibody_joint_anchor_color, 300, 1, 0.4, 1);
    CHECK_COLOR(s.multibody_joint_separation_color, 0, 1, 0.4, 1);
    CHECK_COLOR(s.sleep_color_multiplier, 1, 1, 0.2, 1);
    CHECK_COLOR(s.sleep_eligible_color_multiplier, 0.35, 1, 1.4, 1);
    CHECK_COLOR(s.disabled_color_multiplier, 0, 0, 1, 1);
    CHECK(s.rigid_body_axes_length == (Real)0.5);
    CHECK_COLOR(s.contact_depth_color, 120, 1, 0.4, 1);
    CHECK_COLOR(s.contact_normal_color, 0, 1, 1, 1);
    CHECK(s.contact_normal_length == (Real)0.3);
    CHECK_COLOR(s.soft_body_element_color, 200, 0.8, 0.5, 1);
    CHECK_COLOR(s.soft_body_slack_color, 220, 0.8, 0.5, 1);
    CHECK_COLOR(s.soft_body_loaded_color, 0, 1, 0.5, 1);
    CHECK_COLOR(s.soft_body_frame_color, 40, 0.9, 0.6, 1);
    CHECK_COLOR(s.collider_aabb_color, 124, 1, 0.4, 1);
    CHECK_COLOR(s.vertex_pseudo_normal_color, 180, 1, 0.6, 1);
    CHECK_COLOR(s.edge_pseudo_normal_color, 280, 1, 0.6, 1);
    CHECK(s.pseudo_normal_length == (Real)0.2);
    CHECK_COLOR(s.volume_contact_normal_color, 0, 0.9, 0.35, 1);
    CHECK_COLOR(s.volume_gradient_color, 270, 0.8, 0.3, 1);
}

int main(void) {
    RUN(debug_lines_have_the_usual_colours_and_lengths);
    RUN(queries_leave_out_nothing);
    RUN(pd_and_pid_controllers_act_on_every_axis);
#if DIM == 3
    RUN(wheels_are_soft_and_grip_hard);
    RUN(a_new_vehicle_has_no_wheels_and_faces_along_x);
#endif
    RUN(bodies_differ_only_in_type);
    RUN(colliders_differ_only_in_shape);
    RUN(a_new_world_is_empty_and_has_the_default_settings);
    return 0;
}
