/* Every release has to open the files in `snapshots/`. Given the argument `write`, this program writes the
 * files for its dimension and precision instead, but for those that are there already. */
#include "grounds.h"
#include "museum.h"
#include "snapshot_bytes.h"
#ifdef RAPIER_DIM3
#include "cars.h"
#endif

static const char *path_of(const char *name, int dimension, size_t real_size) {
    static char path[4096];
    int directory = (int)(strlen(__FILE__) - strlen("snapshot_files.c"));
    snprintf(path, sizeof path, "%.*ssnapshots/%s_%dd_f%d.bin", directory, __FILE__, name, dimension,
             (int)real_size * 8);
    return path;
}

static Blob file(const char *name, int dimension, size_t real_size) {
    static uint8_t contents[1 << 16];
    FILE *stream = fopen(path_of(name, dimension, real_size), "rb");
    CHECK(stream);
    size_t count = fread(contents, 1, sizeof contents, stream);
    fclose(stream);
    return blob_of(contents, count);
}

static void check_settings_and_shapes(World *world) {
    CHECK(rx(Gravity)(world).y == -8 && rx(TimeStep)(world) == 1.0f / 64);
    Rx(IntegrationParameters) settings = rx(IntegrationParameters)(world);
    CHECK(settings.numSolverIterations == 3 && settings.contactSoftness.damping_ratio == 8);
    CHECK(settings.normalizedMaxLinearVelocity == 200 && settings.softBodies.maxExtraSubsteps == 7);
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        Rx(SharedShape) *shape = exhibit(kind);
        Collider collider = collider_in(world, (uint32_t)kind);
        Rx(Aabb) expected = rx(SharedShape_ComputeAabb)(shape, exhibit_pose(kind));
        CHECK_VECTOR_NEAR(rx(Collider_ComputeAabb)(collider).mins, expected.mins, 1e-5);
        CHECK_VECTOR_NEAR(rx(Collider_ComputeAabb)(collider).maxs, expected.maxs, 1e-5);
        CHECK_NEAR(rx(Collider_Volume)(collider), rx(SharedShape_MassProperties)(shape, 1).mass, 1e-5);
        rx(FreeSharedShape)(shape);
    }
    CHECK_NEAR(rx(CastRay)(world, NULL, vec(10, 5, 0), vec(0, -1, 0), 9, 1).time_of_impact, 4.25, 1e-5);
}

static void check_bodies(World *world) {
    Body body = body_in(world, LOADED), reborn = {world, REBORN, 1};
    CHECK(rx(RigidBodyCount)(world) == 10 && rx(RigidBody_IsFixed)(reborn));
    CHECK_FAILS(place_of(body_in(world, REBORN)), RX(INVALID_HANDLE), "no rigid body");
    CHECK_VECTOR_NEAR(place_of(body), vec(0, 0.5, 0), 0.02);
    CHECK_NEAR(rx(RigidBody_Mass)(body), 3 + 4 + 2, 1e-4);
    CHECK(rx(RigidBody_GravityScale)(body) == 0.5 && rx(RigidBody_LinearDamping)(body) == 0.25);
    CHECK(rx(RigidBody_AngularDamping)(body) == 0.125 && rx(RigidBody_LockedAxes)(body) == 32);
    CHECK(rx(RigidBody_IsCcdEnabled)(body) && rx(RigidBody_SoftCcdPrediction)(body) == 0.75);
    CHECK(rx(RigidBody_UserData)(body).high == 12 && rx(RigidBody_Tags)(body) == 2);
    CHECK(rx(RigidBody_UserForce)(body).y == -1 && rx(RigidBody_Colliders)(body, NULL, 0) == 2);
    CHECK(rx(RigidBody_IsFixed)(body_in(world, POST)) && rx(RigidBody_IsSleeping)(body_in(world, NAPPER)));
    CHECK(rx(RigidBody_NextPosition)(body_in(world, LIFT)).translation.y == 9);
    CHECK_VECTOR_NEAR(place_of(body_in(world, CART)), vec(3, 8.25, 0), 1e-5);
    CHECK(!rx(RigidBody_IsEnabled)(body_in(world, DISABLED)) && rx(RigidBody_Mass)(body_in(world, BOB)) == 2);
}

static void check_colliders(World *world) {
    Collider box = collider_in(world, LOADED_BOX);
    CHECK(rx(ColliderCount)(world) == CART_BOX + 1 && rx(Collider_Parent)(box).index == LOADED);
    CHECK(rx(Collider_Friction)(box) == 0.75 && rx(Collider_Restitution)(box) == 0.125);
    CHECK(rx(Collider_Density)(box) == 3 && rx(Collider_Mass)(collider_in(world, LOADED_BALL)) == 4);
    CHECK_SAME_BITS(Rx(InteractionGroups), rx(Collider_CollisionGroups)(box), groups(3, 7, 0));
    CHECK_SAME_BITS(Rx(InteractionGroups), rx(Collider_SolverGroups)(box), groups(1, 5, 1));
    CHECK(rx(Collider_UserData)(box).low == 13 && rx(Collider_Tags)(box) == 4);
    CHECK(rx(Collider_ContactSkin)(box) == 1.0f / 256 && rx(Collider_ContactForceEventThreshold)(box) == 15);
    CHECK(rx(Collider_OneWay)(collider_in(world, SLAB)).localNormal.y == 2);
    CHECK(rx(Collider_SurfaceVelocity)(collider_in(world, 1)).x == 3);
    CHECK(rx(Collider_FilterData)(collider_in(world, GHOST)).word3 == 4);
    CHECK(rx(Collider_IsSensor)(collider_in(world, GATE)) &&
          !rx(Collider_IsEnabled)(collider_in(world, GATE)));
    CHECK(rx(Collider_Translation)(collider_in(world, CART_BOX)).y == 30);
}

static void check_joint(Rx(JointDesc) joint) {
    int axis = DIM == 2 ? 2 : 3;
    CHECK(joint.lockedAxes == museum_joint().lockedAxes && joint.localFrame2.translation.x == -1);
    CHECK(joint.limitAxes == 1 << axis && joint.limits[axis].min == -0.5 && joint.limits[axis].max == 0.75);
    CHECK(joint.motors[axis].targetVel == 2 && !joint.contactsEnabled && joint.userData.high == 9);
}

static void check_joints(World *world) {
    Rx(ImpulseJointHandle) joints[2];
    Rx(MultibodyJointHandle) links[2];
    CHECK(rx(ImpulseJointHandles)(world, joints, 2) == 2 && rx(MultibodyJointHandles)(world, links, 2) == 2);
    check_joint(rx(ImpulseJoint_Desc)(joints[0])), check_joint(rx(MultibodyJoint_Desc)(links[1]));
    CHECK(rx(ImpulseJoint_Bodies)(joints[1]).body1.index == BOB);
    CHECK(rx(MultibodyJoint_Bodies)(links[1]).body1.index == ARM && rx(MultibodyJoint_Ndofs)(links[1]) == 2);
    /* The release that wrote the file damped every free angular axis, and wrapped angles. */
    for (int i = 0; i < 2; i++) {
        Rx(JointDynamics) damped = {.damping = (Real)0.1};
        CHECK_SAME_BITS(Rx(JointDynamics), rx(MultibodyJoint_Dynamics)(links[i], DIM), damped);
        CHECK_NEAR(rx(MultibodyJoint_Position)(links[i], DIM), 0.125, 0.65);
    }
}

static void check_observers(World *world) {
    Rx(ObserverEvent) queue[2];
    CHECK(rx(ObserverHandles)(world, NULL, 0) == 2 && rx(ObserverEvents)(world, queue, 2) == 2);
    CHECK(queue[0].key == 21 && queue[0].collider.index == LOADED_BOX && queue[0].tags == 6);
    CHECK(rx(Observer_Colliders)(observer_in(world, REGIONS), NULL, 0) == 2);
    CHECK(rx(Observer_RigidBodies)(observer_in(world, WATCHER), NULL, 0) == 2);
    Collider probe = add_parentless(world, 0, 0, rx(BallColliderDesc)(0.125));
    rx(Collider_SetTags)(probe, 2);
    Vector places[] = {{.x = 2}, {.y = 5.5}, {.y = -7}, {.x = 4}, {.x = -2, .y = 1}, {.x = -5, .y = 2}};
    for (size_t i = 0; i < COUNT(places); i++) {
        rx(Collider_SetTranslation)(probe, places[i]);
        CHECK(rx(Observer_Colliders)(observer_in(world, REGIONS), NULL, 0) == 2u + (i == 0));
    }
    rx(RemoveCollider)(probe, 1);
}

static void check_what_follows(World *world) {
    Trace trace = {0};
    trace.open[SLAB] = (uint64_t)1 << LOADED_BOX, trace.open[LOADED_BOX] = (uint64_t)1 << GATE;
    Rx(PairFiltering) filtering = {&trace, NULL, track_pair, lose_pair, NULL};
    rx(SetPairFiltering)(world, &filtering);
    rx(RigidBody_WakeUp)(body_in(world, NAPPER), 1);
    for (int step = 0; step < 4; step++)
        step_playground(world, &trace);
    CHECK(trace.starts == 0 && trace.stops == 1 && trace.found == 0 && trace.lost >= 1);
    CHECK(in_contact(collider_in(world, SLAB), collider_in(world, LOADED_BOX)));
    CHECK(!in_contact(collider_in(world, NAPPER_BOX), collider_in(world, GHOST)));
    CHECK(place_of(body_in(world, LIFT)).y == 9);
    CHECK_NEAR(rx(Collider_Translation)(collider_in(world, CART_BOX)).y, 8.375, 1e-5);
    CHECK_NEAR(rx(VectorLength)(rx(VectorSub)(place_of(body_in(world, HAND)), place_of(body_in(world, ARM)))),
               1, 1e-3);
    CHECK(add_cube(world, 0, 50).index == ERASED);
}

static void version_1_opens_with_its_caches_and_without(void) {
    Blob blob = file("v1", DIM, sizeof(Real));
    CHECK(number_at(blob, VERSION, 4) == 1);
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        check_settings_and_shapes(worlds[i]);
        check_bodies(worlds[i]);
        check_colliders(worlds[i]);
        check_joints(worlds[i]);
        check_observers(worlds[i]);
        check_what_follows(worlds[i]);
        rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

/* So nothing that the file holds was lost or mistaken. The order of the pairs depends on the caches. */
static void writing_it_again_gives_the_same_sections(void) {
    Blob blob = file("v1", DIM, sizeof(Real));
    World *world = world_of(blob);
    Blob again = snapshot_of(world);
    CHECK(caches_offset(blob) == caches_offset(again));
    const char *tags[] = {"SETT", "SHAP", "BODY", "COLL", "STRA", "JOIN", "OBSV"};
    for (size_t i = 0; i < COUNT(tags); i++)
        CHECK(same_section(blob, again, tags[i]));
    free(blob.data), free(again.data), rx(FreeWorld)(world);
}

static void the_files_of_other_builds_are_refused(void) {
    Blob flat = file("v1", 5 - DIM, sizeof(Real)), fine = file("v1", DIM, 12 - sizeof(Real));
    CHECK_FAILS(world_of(flat), RX(INVALID_ARGUMENT), "another dimension");
    CHECK_FAILS(world_of(fine), RX(INVALID_ARGUMENT), "another precision");
    free(flat.data), free(fine.data);
}

/* What the museum's file lacks: the sections SCAL, PMAT, ROLL, BRKS, LOAD, MOVE and STOP. */
static World *new_annex(void) {
    World *world = weightless_world();
    Vector corners[] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0)};
#if DIM == 2
    R2SharedShape *source = r2PolylineSharedShape((R2VectorView){corners, 3}, (R2EdgeView){NULL, 0});
#else
    R3SharedShape *source =
        r3TrimeshSharedShape((R3VectorView){corners, 3}, (R3TriangleView){&(R3Triangle){0, 1, 2}, 1});
#endif
    Rx(SharedShape) *scaled = rx(ScaledSharedShape)(source, vec(2, 3, 4));
    Collider ground = add_parentless(world, 10, 0, collider_for(scaled));
    rx(Collider_SetPartMaterials)(ground, &(Rx(PartMaterial)){0.25, 0.75}, 1, (uint16_t[]){0, 0}, 4 - DIM);
    rx(Collider_SetRollingResistance)(ground, 0.125);
    rx(FreeSharedShape)(scaled), rx(FreeSharedShape)(source);

    Body cube = add_cube(world, 0, 0);
    Rx(JointDesc) slider = rx(PrismaticJointDesc)(vec(1, 0, 0));
    rx(ImpulseJoint_SetStrength)(rx(InsertImpulseJointToWorld)(cube, &slider), (Rx(JointStrength)){7, 9}, 1);
    ColliderDesc sensor = unit_cube();
    sensor.isSensor = 1, sensor.activeEvents = RX(COLLISION_EVENTS), sensor.userData.low = 33;
    Collider gone = add_parentless(world, 0, 0, sensor);
    run(world, 1);
    rx(RemoveCollider)(gone, 1);
    rx(RigidBody_AddStepForce)(cube, vec(60, 0, 0), 1);
    return world;
}

static void the_annex_opens_with_its_caches_and_without(void) {
    Blob blob = file("v1_annex", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        Collider ground = collider_in(worlds[i], 0);
        CHECK_VECTOR_NEAR(rx(Collider_ComputeAabb)(ground).maxs, vec(12, 3, 0), 1e-5);
        CHECK(rx(Collider_PartMaterial)(ground, 0).restitution == 0.75);
        CHECK(rx(Collider_RollingResistance)(ground) == 0.125);
        Rx(ImpulseJointHandle) joint;
        CHECK(rx(ImpulseJointHandles)(worlds[i], &joint, 1) == 1 &&
              !rx(ImpulseJoint_Bodies)(joint).body1.world);
        CHECK(rx(ImpulseJoint_Strength)(joint).force == 7 && rx(ImpulseJoint_Strength)(joint).torque == 9);
        CHECK(rx(MovedRigidBodies)(worlds[i], NULL, 0) == 1);

        Events *events = rx(NewEventCollector)();
        run_with(worlds[i], 2, NULL, events);
        CHECK_VECTOR_NEAR(velocity_of(body_in(worlds[i], 0)), vec(1, 0, 0), 1e-5);
        Rx(CollisionEventWithUserData) stop;
        CHECK(rx(EventCollector_CollisionEventsWithUserData)(events, &stop, 1) == 1);
        CHECK(!stop.event.started && stop.user_data2.low == 33);
        rx(FreeEventCollector)(events), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

/* The sections DYNA and TURN. It never steps, so no solver has a part in it. */
static World *new_axes(void) {
    World *world = weightless_world();
    Body root = add_cube(world, 0, 0), wound = add_cube(world, 0, 0), plain = add_cube(world, 0, 0);
    Rx(JointDesc) hinge = rx(DefaultJointDesc)();
    hinge.lockedAxes = RX(JOINT_REVOLUTE_AXES), hinge.contactsEnabled = 0;
    Rx(MultibodyJointHandle) link = rx(InsertMultibodyJoint)(root, wound, &hinge);
    rx(InsertMultibodyJoint)(root, plain, &hinge);
    rx(MultibodyJoint_SetDynamics)(link, DIM, (Rx(JointDynamics)){1, 2, 3, -4, 5}, 1);
    rx(MultibodyJoint_SetForce)(link, DIM, -6, 1);
    Real displacements[RX(JOINT_DOF_COUNT) + 2] = {[RX(JOINT_DOF_COUNT)] = 20};
    rx(MultibodyJoint_ApplyDisplacements)(link, displacements, COUNT(displacements));

    /* The narrow range takes it two turns back, and the wide one leaves it there. */
    rx(JointDesc_SetLimits)(&hinge, DIM, -13, -12);
    rx(ImpulseJoint_SetLimits)(rx(InsertImpulseJointToWorld)(root, &hinge), DIM, -30, 30, 1);
    return world;
}

static void dynamics_and_turns_open_with_their_caches_and_without(void) {
    Blob blob = file("v1_axes", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    Rx(JointDynamics) dynamics[] = {{1, 2, 3, -4, 5}, {0, 0, 0, 0, 0}};
    for (int i = 0; i < 2; i++) {
        Rx(ImpulseJointHandle) joint;
        Rx(MultibodyJointHandle) links[2];
        CHECK(rx(ImpulseJointHandles)(worlds[i], &joint, 1) == 1);
        CHECK(rx(MultibodyJointHandles)(worlds[i], links, 2) == 2);
        CHECK_NEAR(rx(ImpulseJoint_Position)(joint, DIM), -4 * acos(-1), 1e-5);
        for (int j = 0; j < 2; j++) {
            CHECK_SAME_BITS(Rx(JointDynamics), rx(MultibodyJoint_Dynamics)(links[j], DIM), dynamics[j]);
            CHECK(rx(MultibodyJoint_Force)(links[j], DIM) == (j ? 0 : -6));
            CHECK_NEAR(rx(MultibodyJoint_Position)(links[j], DIM), j ? 0 : 20, 1e-5);
        }
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "DYNA") && same_section(blob, again, "TURN"));
        free(again.data), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

/* The sections SOFT and SFEM. It never steps either. */
static World *new_soft(void) {
    World *world = rx(NewWorld)();
    Rx(SoftBodyDesc) desc = rx(RopeSoftBodyDesc)(vec(0, 4, 0), vec(3, 4, 0), 4);
    desc.material.edgeSoftness.natural_frequency = 512, desc.userData.low = 5;
    Rx(SoftBodyHandle) rope = rx(InsertSoftBody)(world, &desc);
    rx(SoftBody_SetParticlePinned)(rope, 0, 1);
    rx(SoftBody_AttachParticle)(rope, 3, add_cube(world, 3.5, 4));
#if DIM == 3
    desc = r3CuboidSoftBodyDesc(vec(0, -4, 0), vec(0.5, 0.5, 0.5), 2, 2, 2);
#else
    desc = r2GridSoftBodyDesc(vec(0, -4, 0), vec(0.5, 0.5, 0.5), 2, 2);
#endif
    desc.cellModel = RX(SOFT_CELL_NEO_HOOKEAN), desc.material.youngModulus = 65536;
    Rx(SoftBodyHandle) block = rx(InsertSoftBody)(world, &desc);
    rx(SoftBody_AddCluster)(block, (uint32_t[]){0, 1}, 2);
    rx(SoftBody_SetParticleVelocity)(block, 1, vec(2, 0, 0));
    rx(FemSetMaxDenseDofs)(world, 77);
    return world;
}

static void soft_bodies_open_with_their_caches_and_without(void) {
    Blob blob = file("v1_soft", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        Rx(SoftBodyHandle) soft[2];
        CHECK(rx(SoftBodyHandles)(worlds[i], soft, 2) == 2 && rx(FemMaxDenseDofs)(worlds[i]) == 77);
        CHECK(rx(SoftBody_Material)(soft[0]).edgeSoftness.natural_frequency == 512);
        CHECK(rx(SoftBody_Material)(soft[1]).youngModulus == 65536);
        CHECK(rx(SoftBody_ParticleVelocity)(soft[1], 1).x == 2);
        CHECK(rx(RigidBody_Mass)(rx(SoftBody_ClusterProxy)(soft[1], 1)) == 2);
        CHECK_NEAR(rx(SoftBody_RestVolume)(soft[1]), 1, 1e-5);
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "SOFT") && same_section(blob, again, "SFEM"));
        /* The pin and the attachment hold the cube up. */
        run(worlds[i], 120);
        CHECK(rx(VectorLength)(rx(VectorSub)(place_of(body_in(worlds[i], 1)), vec(0, 4, 0))) < 3.55);
        free(again.data), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

/* The section ROBO. A tendon holds a cube, and a coupling gives its length to a driven slide. */
static World *new_devices(void) {
    World *world = rx(NewWorld)();
    Rx(TendonSpan) span = rx(StraightTendonSpan)(RX(INVALID_RIGID_BODY_HANDLE), vec(0, 4, 0),
                                                 add_cube(world, 0, 2), vec(0, 0, 0));
    Rx(TendonDesc) rope = rx(DefaultTendonDesc)();
    rope.spans = &span, rope.spanCount = 1, rope.dynamics.limits.max = 3, rope.dynamics.damping = 8;
    Rx(Coordinate) length = rx(TendonCoordinate)(rx(InsertTendon)(world, &rope));
    Rx(JointDesc) rail = rx(PrismaticJointDesc)(vec(1, 0, 0));
    Rx(Coordinate) slide = rx(ImpulseJointCoordinate)(
        rx(InsertImpulseJointToWorld)(add_cube(world, 0, 0), &rail), RX(AXIS_LIN_X));
    Rx(CouplingDesc) coupling = rx(LinearCouplingDesc)(slide, length, 4, -8);
    Rx(ActuatorDesc) motor = rx(MotorActuatorDesc)(slide);
    rx(InsertCoupling)(world, &coupling);
    rx(Actuator_SetControl)(rx(InsertActuator)(world, &motor), 16);
    return world;
}

static void devices_open_with_their_caches_and_without(void) {
    Blob blob = file("v1_devices", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        Rx(ActuatorHandle) motor;
        CHECK(rx(ActuatorHandles)(worlds[i], &motor, 1) == 1 && rx(Actuator_Control)(motor) == 16);
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "ROBO"));
        run(worlds[i], 120);
        CHECK_NEAR(place_of(body_in(worlds[i], 0)).y, 1, 0.01);
        CHECK_NEAR(place_of(body_in(worlds[i], 1)).x, 4, 0.01);
        free(again.data), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

static World *new_historian(void) {
    World *world = rx(NewWorld)();
    rx(SetHistoryLength)(world, 45);
    return world;
}

static void the_history_length_opens(void) {
    Blob blob = file("v1_history", DIM, sizeof(Real));
    World *world = world_without_caches(blob);
    CHECK(rx(HistoryLength)(world) == 45);
    free(blob.data), rx(FreeWorld)(world);
}

/* The section RDRV. A drive's target is about to move, and friction holds a second cube against a torque. */
static World *new_drives(void) {
    World *world = weightless_world();
    Rx(JointDesc) loose = rx(DefaultJointDesc)();
    Rx(ImpulseJointHandle) joint = rx(InsertImpulseJointToWorld)(add_cube(world, 0, 0), &loose);
    rx(ImpulseJoint_SetRotationDrive)(joint, (Rx(RotationDrive)){rotation_z(0.25), 4, 1, 64}, 1);
    rx(ImpulseJoint_SetNextDriveTarget)(joint, rotation_z(0.5));
    Body held = add_cube(world, 4, 0);
    Rx(RigidBodyDesc) fixed = rx(FixedRigidBodyDesc)();
    fixed.position = at(4, 0, 0);
    Rx(MultibodyJointHandle) link =
        rx(InsertMultibodyJoint)(rx(InsertRigidBody)(world, &fixed), held, &loose);
    rx(MultibodyJoint_SetRotationDrive)(link, (Rx(RotationDrive)){rotation_z(0), 0, 1, 2}, 1);
    rx(RigidBody_AddTorque)(held, about_z(1), 1);
    return world;
}

static void rotation_drives_open_with_their_caches_and_without(void) {
    Blob blob = file("v1_drives", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "RDRV"));
        run(worlds[i], 60);
        CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body_in(worlds[i], 0))), 0.5, 1e-3);
        CHECK_NEAR(angle_z(rx(RigidBody_Rotation)(body_in(worlds[i], 1))), 0, 1e-3);
        free(again.data), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

/* The section ADDM. A very light cube under water has its load for the next step, and a weight on a rope. */
static World *new_float(void) {
    World *world = rx(NewWorld)();
    ColliderDesc foam = unit_cube();
    foam.density = 1;
    Rx(Fluid) lake = rx(DefaultFluid)();
    ColliderDesc ballast = unit_cube();
    ballast.density = 500;
    Body cube = add_dynamic(world, 0, -4, foam);
    Rx(JointDesc) rope = rx(RopeJointDesc)(2);
    rx(InsertImpulseJoint)(cube, add_dynamic(world, 0, -6, ballast), &rope);
    rx(RigidBody_ApplyBuoyancy)(cube, &lake, 0);
    return world;
}

static void an_added_mass_opens_with_its_caches_and_without(void) {
    Blob blob = file("v1_float", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    for (int i = 0; i < 2; i++) {
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "ADDM"));
        run(worlds[i], 1);
        /* The lift is twice the weight. */
        CHECK_NEAR(velocity_of(body_in(worlds[i], 1)).y, GRAVITY * DT, 0.3 * GRAVITY * DT);
        free(again.data), rx(FreeWorld)(worlds[i]);
    }
    free(blob.data);
}

#ifdef RAPIER_DIM3
static World *new_driven_car(void) {
    R3CarDesc desc = r3DefaultCarDesc();
    desc.automatic = 0;
    Car car = car_in(rx(NewWorld)(), &desc, 1, 60);
    r3RigidBody_SetLinvel(car.body, vec(20, 0, 0), 1);
    vehicle(SetGear)(car.controller, 3);
    drive(car, 0.05);
    r3FreeDynamicRayCastVehicleController(car.controller);
    return car.world;
}

static void a_car_opens_with_its_caches_and_without(void) {
    Blob blob = file("v1_car", DIM, sizeof(Real));
    World *worlds[] = {world_of(blob), world_without_caches(blob)};
    R3CarDesc desc = r3DefaultCarDesc();
    for (int i = 0; i < 2; i++) {
        Car car = {.world = worlds[i], .controller = new_controller(body_in(worlds[i], 0), &desc, 1)};
        CHECK(vehicle(Drivetrain)(car.controller).gear == 3 && wheel(car, 2).is_in_contact);
        CHECK_NEAR(tyre(car, 2).spin, 20 / RADIUS, 1);
        Blob again = snapshot_of(worlds[i]);
        CHECK(same_section(blob, again, "VEHI"));
        free(again.data), scrap(car);
    }
    free(blob.data);
}
#endif

static void write_file(const char *name, World *world) {
    Blob blob = snapshot_of(world);
    FILE *stream = fopen(path_of(name, DIM, sizeof(Real)), "wbx");
    CHECK(!stream || (fwrite(blob.data, 1, blob.count, stream) == blob.count && fclose(stream) == 0));
    free(blob.data), rx(FreeWorld)(world);
}

static void write_files(void) {
    Trace trace;
    write_file("v1", new_museum(&trace));
    write_file("v1_annex", new_annex());
    write_file("v1_history", new_historian());
    write_file("v1_axes", new_axes());
    write_file("v1_soft", new_soft());
    write_file("v1_devices", new_devices());
    write_file("v1_drives", new_drives());
    write_file("v1_float", new_float());
#ifdef RAPIER_DIM3
    write_file("v1_car", new_driven_car());
#endif
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "write") == 0) {
        RUN(write_files);
        return 0;
    }
    RUN(version_1_opens_with_its_caches_and_without);
    RUN(writing_it_again_gives_the_same_sections);
    RUN(the_history_length_opens);
    RUN(an_added_mass_opens_with_its_caches_and_without);
    RUN(the_annex_opens_with_its_caches_and_without);
    RUN(dynamics_and_turns_open_with_their_caches_and_without);
    RUN(soft_bodies_open_with_their_caches_and_without);
    RUN(devices_open_with_their_caches_and_without);
    RUN(rotation_drives_open_with_their_caches_and_without);
#ifdef RAPIER_DIM3
    RUN(a_car_opens_with_its_caches_and_without);
#endif
    RUN(the_files_of_other_builds_are_refused);
}
