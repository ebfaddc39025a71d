/* The world in the files of `snapshots/`: one of every kind of object. Those files are never written again,
 * so what is added here later has to go into files of its own. */
#ifndef MUSEUM_H
#define MUSEUM_H

#include "playground.h"

#define SHAPE_KINDS (DIM == 2 ? 13 : 15)

/* Slots. Each exhibit is a collider without a parent, in the slot of its shape's number. */
enum { LOADED, POST, LIFT, CART, NAPPER, DISABLED, ARM, HAND, BOB, ERASED, REBORN };
enum { SLAB = SHAPE_KINDS, LOADED_BOX, LOADED_BALL, NAPPER_BOX, GHOST, GATE, CART_BOX };
enum { REGIONS, WATCHER, RETIRED };

static inline Rx(SharedShape) * compound_exhibit(void) {
    Rx(CompoundShapeDesc)
        inner[] = {{at(1, 0, 0), unit_cube().shape}, {at(0, 1, 0), rx(BallColliderDesc)(0.25).shape}};
    Rx(SharedShape) *nested = rx(CompoundSharedShape)((Rx(CompoundShapeView)){inner, 2});
    Rx(CompoundShapeDesc) outer[] = {{at(0, 0, 0), desc_of(nested).shape},
                                     {{vec(-1, 0, 0), rotation_z(0.5)}, desc_of(nested).shape}};
    Rx(SharedShape) *shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){outer, 2});
    rx(FreeSharedShape)(nested);
    return shape;
}

static inline Rx(SharedShape) * exhibit(int kind) {
    Vector corners[] = {vec(0, 0, 0), vec(2, 0, 0), vec(0, 1.5, 0), vec(1.5, 1.25, 1)};
    Rx(VectorView) points = {corners, 4};
    Rx(Triangle) triangles[] = {{0, 1, 2}, {1, 3, 2}};
    Real heights[] = {0, 0.25, 0.5, 0.25, 1, 0};
    switch (kind) {
    case 0:
        return rx(BallSharedShape)(0.75);
    case 1:
        return rx(CuboidSharedShape)(vec(1, 0.5, 0.25));
    case 2:
        return rx(RoundCuboidSharedShape)(vec(0.25, 0.5, 1), 0.125);
    case 3:
        return rx(CapsuleSharedShape)(corners[1], corners[2], 0.25);
    case 4:
        return rx(SegmentSharedShape)(corners[0], corners[3]);
    case 5:
        return rx(TriangleSharedShape)(corners[0], corners[1], corners[3]);
    case 6:
        return rx(HalfspaceSharedShape)(vec(0, 1, 0));
    case 7:
        return rx(RoundConvexHullSharedShape)(points, 0.125);
    case 8:
        return compound_exhibit();
    case 9:
        return rx(TrimeshSharedShapeWithFlags)(points, (Rx(TriangleView)){triangles, 2}, 16);
    case 10:
        return rx(PolylineSharedShape)(points, (Rx(EdgeView)){NULL, 0});
    case 11:
        return rx(HeightfieldSharedShape)((Rx(RealView)){heights, 6}, DIM == 2 ? 6 : 3, DIM - 1,
                                          vec(3, 1, 2));
#ifdef RAPIER_DIM3
    case 13:
        return rx(RoundCylinderSharedShape)(1, 0.5, 0.125);
    case 14:
        return rx(ConeSharedShape)(0.5, 1);
#endif
    default:
        return rx(VoxelsSharedShapeFromPoints)(vec(0.5, 0.5, 0.5), points);
    }
}

static inline Pose exhibit_pose(int kind) {
    return at(10 + 6 * kind, kind == 6 ? -20 : 0, 0);
}

static inline Collider collider_in(World *world, uint32_t index) {
    Collider collider = {world, index, 0};
    return collider;
}

static inline Rx(IntegrationParameters) museum_settings(void) {
    Rx(IntegrationParameters) settings = rx(DefaultIntegrationParameters)();
    settings.dt = 1.0f / 64;
    settings.numSolverIterations = 3;
    settings.contactSoftness.damping_ratio = 8;
    settings.normalizedMaxLinearVelocity = 200;
    settings.softBodies.maxExtraSubsteps = 7;
    return settings;
}

static inline Rx(JointDesc) museum_joint(void) {
    Rx(JointDesc) joint = hinge(1);
    rx(JointDesc_SetLimits)(&joint, DIM == 2 ? 2 : 3, -0.5, 0.75);
    rx(JointDesc_SetMotorVelocity)(&joint, DIM == 2 ? 2 : 3, 2, 4);
    joint.contactsEnabled = 0;
    joint.userData.high = 9;
    return joint;
}

static inline void add_loaded_body(World *world) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.gravityScale = 0.5, desc.linearDamping = 0.25, desc.angularDamping = 0.125, desc.additionalMass = 2;
    desc.dominanceGroup = -3, desc.ccdEnabled = 1, desc.softCcdPrediction = 0.75, desc.canSleep = 0;
    desc.additionalSolverIterations = 1, desc.lockedAxes = 32, desc.userData = (Rx(UserData)){11, 12};
    ColliderDesc box = noisy(unit_cube()), ball = rx(BallColliderDesc)(0.25);
    box.friction = 0.75, box.restitution = 0.125, box.frictionCombineRule = 3, box.density = 3;
    box.collisionGroups = groups(3, 7, 0), box.solverGroups = groups(1, 5, 1), box.userData.low = 13;
    box.contactSkin = 1.0f / 256;
    Body body = add_body(world, desc, vec(0, 0.5, 0), box);
    ball.position = at(0, 1, 0);
    rx(Collider_SetMass)(rx(InsertCollider)(body, &ball), 4);
    rx(RigidBody_SetTags)(body, 2), rx(Collider_SetTags)(collider_in(world, LOADED_BOX), 4);
    rx(RigidBody_AddForce)(body, vec(0, -1, 0), 1);
}

static inline void add_museum_bodies(World *world) {
    add_loaded_body(world);
    BodyDesc descs[] = {rx(FixedRigidBodyDesc)(), rx(KinematicPositionBasedRigidBodyDesc)(),
                        rx(KinematicVelocityBasedRigidBodyDesc)()};
    for (int slot = POST; slot <= REBORN; slot++) {
        BodyDesc desc = slot <= CART ? descs[slot - POST] : rx(DynamicRigidBodyDesc)();
        desc.position = slot == NAPPER ? at(-3, 0.5, 0) : at(slot >= ARM ? slot - ARM + 2 : slot, 8, 0);
        desc.sleeping = slot == NAPPER, desc.enabled = slot != DISABLED;
        desc.useAdditionalMassProperties = slot >= ARM;
        desc.additionalMassProperties.mass = 2;
#ifdef RAPIER_DIM2
        desc.additionalMassProperties.principal_inertia = 0.5;
#else
        desc.additionalMassProperties.principal_inertia = vec(0.5, 0.5, 0.5);
#endif
        rx(InsertRigidBody)(world, &desc);
    }
    ColliderDesc cube = unit_cube(), gate = noisy(unit_cube());
    rx(InsertCollider)(body_in(world, NAPPER), &cube);
    rx(Collider_SetFilterData)(add_parentless(world, -3, 1, cube), (Rx(FilterData)){1, 2, 3, 4});
    rx(Collider_SetFilterData)(collider_in(world, NAPPER_BOX), (Rx(FilterData)){1, 0, 0, 0});
    gate.isSensor = 1;
    add_parentless(world, 0.75, 0.75, gate);
    rx(InsertCollider)(body_in(world, CART), &cube);
    rx(RigidBody_SetLinvel)(body_in(world, CART), vec(0, 2, 0), 1);
    rx(RemoveRigidBody)(body_in(world, ERASED), 1), rx(RemoveRigidBody)(body_in(world, REBORN), 1);
    rx(InsertRigidBody)(world, &descs[0]);

    Rx(JointDesc) joint = museum_joint(), rope = rx(RopeJointDesc)(2);
    rx(InsertMultibodyJoint)(body_in(world, POST), body_in(world, ARM), &joint);
    rx(InsertMultibodyJoint)(body_in(world, ARM), body_in(world, HAND), &joint);
    rx(InsertImpulseJoint)(body_in(world, HAND), body_in(world, BOB), &joint);
    rx(InsertImpulseJoint)(body_in(world, BOB), body_in(world, ARM), &rope);
}

/* The first has the loaded body's two colliders as members. Each of its regions keeps out something. */
static inline void add_museum_observers(World *world, Trace *trace) {
    Rx(SharedShape) *shape = exhibit(0);
    Rx(Plane) plane = {vec(1, 0, 0), 3};
    Rx(Region)
        regions[] = {rx(AabbRegion)(vec(-9, -9, -9), vec(9, 5, 9)), rx(BallRegion)(ZERO, 6),
                     rx(FrustumRegion)((Rx(PlaneView)){&plane, 1}),
                     rx(RayRegion)(vec(-2, 0, 0), vec(0, 1, 0), 9), rx(ShapeRegion)(shape, at(-5, 2, 0))};
    regions[1].anchor = body_in(world, LOADED), regions[1].role = RX(ROLE_ANY);
    regions[3].role = regions[4].role = RX(ROLE_NONE);
    Rx(Range) slow = {RX(FIELD_SPEED), 0, 50};
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.regions = (Rx(RegionView)){regions, COUNT(regions)};
    desc.selector.ranges = (Rx(RangeView)){&slow, 1};
    desc.selector.anyTags = 2, desc.selector.noTags = 8, desc.slack = 0.125, desc.key = 21;
    desc.selector.options.filter.flags = RX(QUERY_EXCLUDE_SENSORS);
    rx(InsertObserver)(world, &desc);
    rx(FreeSharedShape)(shape);

    Collider targets[] = {collider_in(world, NAPPER_BOX), collider_in(world, CART_BOX)};
    desc = rx(DefaultObserverDesc)();
    desc.targets = (Rx(ColliderHandleView)){targets, 2};
    desc.flags = RX(OBSERVE_BODIES) | RX(OBSERVE_USER_DATA), desc.callback = observe, desc.userData = trace;
    rx(InsertObserver)(world, &desc);
    rx(RemoveObserver)(rx(InsertObserver)(world, &desc));
}

static inline World *new_museum(Trace *trace) {
    memset(trace, 0, sizeof *trace);
    World *world = rx(NewWorld)();
    Rx(IntegrationParameters) settings = museum_settings();
    rx(SetIntegrationParameters)(world, &settings);
    rx(SetGravity)(world, vec(0, -8, 0));
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        Rx(SharedShape) *shape = exhibit(kind);
        ColliderDesc desc = desc_of(shape);
        desc.position = exhibit_pose(kind);
        rx(InsertColliderWithoutParent)(world, &desc);
        rx(FreeSharedShape)(shape);
    }
    add_parentless(world, 0, -0.5, rx(CuboidColliderDesc)(vec(5, 0.5, 5)));
    rx(Collider_SetOneWay)(collider_in(world, SLAB), (Rx(OneWay)){vec(0, 2, 0), 0.5});
    rx(Collider_SetSurfaceVelocity)(collider_in(world, 1), vec(3, 0, 0));
    add_museum_bodies(world);
    add_museum_observers(world, trace);
    Rx(PairFiltering) filtering = {trace, NULL, track_pair, lose_pair, NULL};
    rx(SetPairFiltering)(world, &filtering);
    for (int step = 0; step < 8; step++)
        step_playground(world, trace);

    /* These leave work for the next step: a stop, a lost pair, a move, and a collider to take back. */
    rx(Collider_SetEnabled)(collider_in(world, GATE), 0);
    rx(RigidBody_SetNextKinematicTranslation)(body_in(world, LIFT), vec(2, 9, 0));
    rx(Collider_SetTranslation)(collider_in(world, CART_BOX), vec(0, 30, 0));
    return world;
}

#endif
