/* Inside a callback, each Read function gives what its ordinary twin gives outside. */
#include "stage.h"

/* The getters that take only a handle, and whose values have no padding. */
#define BODY_GETTERS(X)                                                                                      \
    X(Pose, RigidBody_Position)                                                                              \
    X(Pose, RigidBody_NextPosition)                                                                          \
    X(Vector, RigidBody_Translation)                                                                         \
    X(Rx(Rotation), RigidBody_Rotation)                                                                      \
    X(Vector, RigidBody_Linvel)                                                                              \
    X(Rx(AngVector), RigidBody_Angvel)                                                                       \
    X(Vector, RigidBody_CenterOfMass)                                                                        \
    X(Rx(MassProperties), RigidBody_MassProperties)                                                          \
    X(Vector, RigidBody_LocalCenterOfMass)                                                                   \
    X(Vector, RigidBody_UserForce)                                                                           \
    X(Rx(AngVector), RigidBody_UserTorque)                                                                   \
    X(uint32_t, RigidBody_BodyType)                                                                          \
    X(Real, RigidBody_Mass)                                                                                  \
    X(Real, RigidBody_GravityScale)                                                                          \
    X(Real, RigidBody_LinearDamping)                                                                         \
    X(Real, RigidBody_AngularDamping)                                                                        \
    X(Real, RigidBody_KineticEnergy)                                                                         \
    X(Rx(Bool), RigidBody_IsDynamic)                                                                         \
    X(Rx(Bool), RigidBody_IsFixed)                                                                           \
    X(Rx(Bool), RigidBody_IsKinematic)                                                                       \
    X(Rx(Bool), RigidBody_IsMoving)                                                                          \
    X(Rx(Bool), RigidBody_IsSleeping)                                                                        \
    X(Rx(Bool), RigidBody_IsEnabled)                                                                         \
    X(Rx(Bool), RigidBody_IsFastRotationAllowed)                                                             \
    X(Rx(Bool), RigidBody_IsCcdEnabled)                                                                      \
    X(Real, RigidBody_SoftCcdPrediction)                                                                     \
    X(Rx(UserData), RigidBody_UserData)                                                                      \
    X(uint8_t, RigidBody_LockedAxes)                                                                         \
    X(int8_t, RigidBody_DominanceGroup)                                                                      \
    X(size_t, RigidBody_AdditionalSolverIterations)                                                          \
    X(size_t, RigidBody_AdditionalPgsIterations)                                                             \
    X(Rx(Bool), RigidBody_Contains)                                                                          \
    X(Rx(Status), RigidBody_ValidateHandle)

#define COLLIDER_GETTERS(X)                                                                                  \
    X(Pose, Collider_Position)                                                                               \
    X(Pose, Collider_PositionWrtParent)                                                                      \
    X(Vector, Collider_Translation)                                                                          \
    X(Rx(Rotation), Collider_Rotation)                                                                       \
    X(Body, Collider_Parent)                                                                                 \
    X(Real, Collider_Friction)                                                                               \
    X(Real, Collider_Restitution)                                                                            \
    X(Real, Collider_Mass)                                                                                   \
    X(Real, Collider_Density)                                                                                \
    X(Real, Collider_Volume)                                                                                 \
    X(Real, Collider_ContactSkin)                                                                            \
    X(Real, Collider_ContactForceEventThreshold)                                                             \
    X(Rx(MassProperties), Collider_MassProperties)                                                           \
    X(Rx(Bool), Collider_IsSensor)                                                                           \
    X(Rx(Bool), Collider_IsEnabled)                                                                          \
    X(Rx(Bool), Collider_IsVoxels)                                                                           \
    X(Rx(Bool), Collider_Contains)                                                                           \
    X(Rx(InteractionGroups), Collider_CollisionGroups)                                                       \
    X(Rx(InteractionGroups), Collider_SolverGroups)                                                          \
    X(Rx(UserData), Collider_UserData)                                                                       \
    X(uint32_t, Collider_ActiveEvents)                                                                       \
    X(uint32_t, Collider_ActiveHooks)                                                                        \
    X(uint32_t, Collider_FrictionCombineRule)                                                                \
    X(uint32_t, Collider_RestitutionCombineRule)                                                             \
    X(uint16_t, Collider_ActiveCollisionTypes)                                                               \
    X(Rx(Aabb), Collider_ComputeAabb)                                                                        \
    X(size_t, Collider_ShapeIdentity)                                                                        \
    X(Rx(Status), Collider_ValidateHandle)

#define FIELD(type, name) type name;
#define GET(type, name) expected->name = rx(name)(expected->handle);
#define COMPARE(type, name) CHECK_SAME_BITS(type, rx(Read##name)(read, expected->handle), expected->name);

enum { OBJECTS = 4 };

typedef struct BodyFacts {
    Body handle;
    BODY_GETTERS(FIELD)
    Vector velocity_at_origin;
} BodyFacts;

typedef struct ColliderFacts {
    Collider handle;
    COLLIDER_GETTERS(FIELD)
} ColliderFacts;

typedef struct Facts {
    World *world;
    BodyFacts bodies[OBJECTS];
    ColliderFacts colliders[OBJECTS];
    Body removed_body;
    Collider removed_collider;
    int checks;
} Facts;

static void check_body(const Read *read, const BodyFacts *expected, Collider attached) {
    BODY_GETTERS(COMPARE)
    Body body = expected->handle;
    Collider collider;
    Rx(RigidBodyState) state;
    CHECK_SAME_BITS(Vector, rx(ReadRigidBody_VelocityAtPoint)(read, body, ZERO),
                    expected->velocity_at_origin);
    CHECK(rx(ReadRigidBody_Colliders)(read, body, &collider, 1) == 1 && SAME_HANDLE(collider, attached));
    Rx(Plane) flood = {vec(0, 1, 0), 1000};
    CHECK_NEAR(rx(ReadRigidBody_SubmergedVolume)(read, body, flood).volume,
               rx(ReadCollider_IsSensor)(read, attached) || !rx(ReadCollider_IsEnabled)(read, attached)
                   ? 0
                   : rx(ReadCollider_SubmergedVolume)(read, attached, flood).volume,
               1e-4);
    CHECK(rx(ReadRigidBodyReadStates)(read, &body, 1, &state, 1) == 1);
    CHECK_SAME_BITS(Pose, state.position, expected->RigidBody_Position);
#if DIM == 3
    CHECK(r3ReadRigidBody_GyroscopicForcesEnabled(read, body) == body.index % 2);
#endif
}

static void check_collider(const Read *read, const ColliderFacts *expected) {
    COLLIDER_GETTERS(COMPARE)
    Rx(SharedShape) *shape = rx(ReadCollider_CloneShape)(read, expected->handle);
    CHECK_NEAR(rx(SharedShape_MassProperties)(shape, 1).mass, expected->Collider_Volume, 1e-4);
    rx(FreeSharedShape)(shape);
    if (expected->Collider_IsVoxels) {
        Rx(VoxelQuery) voxel = rx(ReadCollider_VoxelAtFlatId)(read, expected->handle, 0);
        CHECK(voxel.found && voxel.key.x == 0 && voxel.size.x == 2);
    }
}

static void check_all(Facts *facts, const Read *read) {
    Body bodies[OBJECTS];
    Collider colliders[OBJECTS];
    CHECK(rx(ReadRigidBodyCount)(read) == OBJECTS && rx(ReadColliderCount)(read) == OBJECTS);
    CHECK(rx(ReadRigidBodyHandles)(read, bodies, OBJECTS) == OBJECTS);
    CHECK(rx(ReadColliderHandles)(read, colliders, OBJECTS) == OBJECTS);
    for (int i = 0; i < OBJECTS; i++) {
        CHECK(SAME_HANDLE(bodies[i], facts->bodies[i].handle));
        CHECK(SAME_HANDLE(colliders[i], facts->colliders[i].handle));
        check_body(read, &facts->bodies[i], colliders[i]);
        check_collider(read, &facts->colliders[i]);
    }
    CHECK(!rx(ReadRigidBody_Contains)(read, facts->removed_body));
    CHECK(!rx(ReadCollider_Contains)(read, facts->removed_collider));
    CHECK(rx(ReadRigidBody_ValidateHandle)(read, facts->removed_body) == RX(INVALID_HANDLE));
    CHECK(rx(ReadCollider_ValidateHandle)(read, facts->removed_collider) == RX(INVALID_HANDLE));
    facts->checks++;
}

/* One of each body type, all overlapping, in which no two fields are likely to agree. */
static Body add_distinct_body(World *world, uint32_t n, const Rx(SharedShape) * voxels) {
    Real x = (Real)n;
    BodyDesc body = rx(DynamicRigidBodyDesc)();
    body.bodyType = n;
    body.position.rotation = rotation_z(0.3 + n);
    body.linvel = vec(1 + n, 2, 3);
    body.angvel = about_z(4 + n);
    body.gravityScale = 5 + x;
    body.linearDamping = 6 + x;
    body.angularDamping = 7 + x;
    body.additionalMass = 8 + x;
    body.lockedAxes = (uint8_t)n;
    body.dominanceGroup = (int8_t)(-1 - (int)n);
    body.additionalSolverIterations = 1 + n;
    body.additionalPgsIterations = 2 + n;
    body.allowFastRotation = body.gyroscopicForcesEnabled = n % 2;
    body.sleeping = n == 3;
    body.ccdEnabled = n < 2;
    body.softCcdPrediction = 0.25 + x;
    body.userData = (Rx(UserData)){9 + n, 10};

    ColliderDesc collider = rx(BallColliderDesc)(1 + x);
    if (n == 2) {
        collider.shape.kind = RX(SHAPE_DESC_SHARED);
        collider.shape.sharedShape = voxels;
    }
    collider.position = rx(Pose)(vec(0.1, 0.2, 0.3), rotation_z(0.5));
    collider.density = 2 + x;
    collider.friction = 3 + x;
    collider.restitution = 4 + x;
    collider.contactSkin = (5 + x) / 100;
    collider.contactForceEventThreshold = 6 + x;
    collider.frictionCombineRule = n;
    collider.restitutionCombineRule = n + 1;
    collider.isSensor = n == 3;
    collider.enabled = n != 2;
    collider.collisionGroups.memberships = 7 + n;
    collider.solverGroups.memberships = 8 + n;
    collider.activeHooks = RX(FILTER_CONTACT_PAIRS) | RX(MODIFY_SOLVER_CONTACTS);
    collider.activeEvents = n;
    collider.userData = (Rx(UserData)){11 + n, 12};

    Body handle = add_body(world, body, vec(0.1 * n, 0, 0), collider);
    rx(RigidBody_AddForceAtPoint)(handle, vec(1, 2, 3), vec(4, 5, 6), 0);
    rx(RigidBody_SetNextKinematicTranslation)(handle, vec(7, 8, 9));
    return handle;
}

static void note_body(BodyFacts *expected, Body body) {
    expected->handle = body;
    BODY_GETTERS(GET)
    expected->velocity_at_origin = rx(RigidBody_VelocityAtPoint)(body, ZERO);
}

static void note_collider(ColliderFacts *expected, Collider collider) {
    expected->handle = collider;
    COLLIDER_GETTERS(GET)
}

static Facts make_facts(void) {
    Facts facts = {.world = rx(NewWorld)()};
    facts.removed_body = add_cube(facts.world, 0, 0);
    facts.removed_collider = collider_of(facts.removed_body);
    rx(RemoveRigidBody)(facts.removed_body, 1);
    Vector cell = vec(1, 1, 1);
    Rx(SharedShape) *voxels = rx(VoxelsSharedShapeFromPoints)(vec(2, 2, 2), (Rx(VectorView)){&cell, 1});
    for (uint32_t n = 0; n < OBJECTS; n++) {
        Body body = add_distinct_body(facts.world, n, voxels);
        note_body(&facts.bodies[n], body);
        note_collider(&facts.colliders[n], collider_of(body));
    }
    rx(FreeSharedShape)(voxels);
    return facts;
}

static int32_t RAPIER_CALL filter(void *facts, const Read *read, Collider a, Collider b, Body p, Body q) {
    (void)a, (void)b, (void)p, (void)q;
    check_all(facts, read);
    return 1;
}

static void RAPIER_CALL modify(void *facts, const Read *read, Collider a, Collider b, Context *context) {
    (void)a, (void)b, (void)context;
    check_all(facts, read);
}

static void hooks_read_the_world(void) {
    Facts facts = make_facts();
    Hooks hooks = {
        .user_data = &facts, .filter_contact_pair = filter, .modify_solver_contacts_context = modify};
    rx(DetectCollisions)(facts.world, &hooks, NULL);
    CHECK(facts.checks == 2);
    rx(FreeWorld)(facts.world);
}

static Rx(Bool) RAPIER_CALL predicate(void *facts, const Read *read, Collider collider) {
    (void)collider;
    check_all(facts, read);
    return 1;
}

static void predicates_read_the_world(void) {
    Facts facts = make_facts();
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = predicate;
    options.userData = &facts;
    Collider found[OBJECTS];
    CHECK(rx(IntersectPoint)(facts.world, &options, ZERO, found, OBJECTS) == 3 && facts.checks >= 3);
    rx(FreeWorld)(facts.world);
}

int main(void) {
    RUN(hooks_read_the_world);
    RUN(predicates_read_the_world);
    return 0;
}
