/* Scenes that between them use every feature. They are built by plain arithmetic, without the C library's
 * mathematics, so that they start from the same bits everywhere. */
#ifndef PINNED_SCENES_H
#define PINNED_SCENES_H

#include "museum.h"

typedef struct Scene {
    const char *name;
    int steps;
    World *(*build)(Trace *trace);
    /* One step with its edits. It keeps nothing outside the world and the trace. */
    void (*advance)(World *world, int step, Trace *trace);
    /* Gives a world from a snapshot its callbacks; may be NULL. */
    void (*connect)(World *world, Trace *trace);
} Scene;

static inline void mix_real(Trace *trace, Real value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    mix(trace, bits);
}

static inline void mix_vector(Trace *trace, Vector value) {
    Real parts[DIM];
    memcpy(parts, &value, sizeof parts);
    for (int axis = 0; axis < DIM; axis++)
        mix_real(trace, parts[axis]);
}

static inline void RAPIER_CALL hear_contacts(void *trace, const Read *read, const Rx(CollisionEvent) * event,
                                             const Rx(ContactPoint) * contacts, size_t count) {
    (void)read;
    MIX_HANDLE(trace, event->collider1), MIX_HANDLE(trace, event->collider2), mix(trace, event->started);
    for (size_t i = 0; i < count; i++)
        mix_vector(trace, contacts[i].normal), mix_real(trace, contacts[i].distance);
    ((Trace *)trace)->starts += (int)event->started;
}

static inline void RAPIER_CALL hear_force(void *trace, const Read *read,
                                          const Rx(ContactForceEvent) * event) {
    (void)read;
    MIX_HANDLE(trace, event->collider1), MIX_HANDLE(trace, event->collider2);
    mix_vector(trace, event->total_force);
}

static inline int32_t RAPIER_CALL drop_some(void *trace, const Read *read, Collider a, Collider b, Body p,
                                            Body q) {
    (void)read, (void)p, (void)q;
    MIX_HANDLE(trace, a), MIX_HANDLE(trace, b);
    return (a.index + b.index) % 5 != 0;
}

static inline void RAPIER_CALL drag(void *trace, const Read *read, Collider a, Collider b, Context *context) {
    (void)read;
    MIX_HANDLE(trace, a), MIX_HANDLE(trace, b);
    rx(ContactModificationContext_SetTangentVelocity)(context, vec(0.5, 0, 0));
}

static inline void step_and_listen(World *world, int step, Trace *trace) {
    (void)step;
    Hooks hooks = {
        .user_data = trace, .filter_contact_pair = drop_some, .modify_solver_contacts_context = drag};
    Events *events = rx(NewEventCollector)();
    rx(EventCollector_SetCallbacks)(events, &(Rx(EventCallbacks)){trace, hear_contacts, hear_force});
    rx(EventCollector_SetHitThreshold)(events, 1);
    rx(Step)(world, &hooks, events);
    static Rx(HitEvent) hits[4096];
    for (size_t i = 0, count = rx(EventCollector_HitEvents)(events, hits, COUNT(hits)); i < count; i++)
        MIX_HANDLE(trace, hits[i].collider2), mix_vector(trace, hits[i].point),
            mix_real(trace, hits[i].impulse);
    Rx(JointBreakEvent) breaks[MOST];
    for (size_t i = 0, count = rx(EventCollector_JointBreakEvents)(events, breaks, MOST); i < count; i++)
        MIX_HANDLE(trace, breaks[i].joint), trace->lost++;
    rx(FreeEventCollector)(events);
    mix(trace, rx(StateHash)(world));
}

static inline void advance_playground(World *world, int step, Trace *trace) {
    play(world, step, step + 1, trace);
}

/* Frees the shape. */
static inline Body drop_shape(World *world, Rx(SharedShape) * shape, Vector place, double spin) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position.rotation = rotation_z(spin);
    desc.angvel = about_z(spin);
    desc.additionalMass = 0.25;
    Body body = add_body(world, desc, place, noisy(desc_of(shape)));
    rx(FreeSharedShape)(shape);
    return body;
}

/* An L, or in 3D two tetrahedra that meet in a face. */
static inline Rx(SharedShape) * concave_shape(int voxelize) {
#ifdef RAPIER_DIM2
    Vector points[] = {{0, 0}, {2, 0}, {2, 0.5}, {0.5, 0.5}, {0.5, 2}, {0, 2}};
    Rx(Edge) faces[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}};
#else
    Vector points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1.5, 1.5, 1.25}, {1.25, -1, 1.5}};
    Rx(Triangle) faces[] = {{0, 3, 1}, {1, 3, 2}, {2, 3, 0}, {0, 1, 4}, {1, 2, 4}, {2, 0, 4}};
#endif
    Rx(VectorView) vertices = {points, COUNT(points)};
    Rx(SurfaceElementView) surface = {faces, COUNT(faces)};
    return voxelize ? rx(VoxelizedMeshSharedShape)(vertices, surface, 0.5)
                    : rx(ConvexDecompositionSharedShape)(vertices, surface);
}

/* Every kind of shape falls onto another, and each of those onto a height field with two materials. */
static inline World *build_shapes(Trace *trace) {
    (void)trace;
    World *world = rx(NewWorld)();
    Real heights[DIM == 2 ? 33 : 66];
    uint16_t indices[DIM == 2 ? 32 : 64];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)(i * i % 7) / 16;
    for (size_t i = 0; i < COUNT(indices); i++)
        indices[i] = i % 2;
    Rx(SharedShape) *hills = rx(HeightfieldSharedShape)(
        (Rx(RealView)){heights, COUNT(heights)}, DIM == 2 ? 33 : 2, DIM == 2 ? 1 : 33, vec(100, 1, 12));
    Collider ground = add_parentless(world, 36, 0, desc_of(hills));
    rx(FreeSharedShape)(hills);
    rx(Collider_SetPartMaterials)(ground, (Rx(PartMaterial)[]){{0.125, 0.5}, {1, 0}}, 2, indices,
                                  COUNT(indices));
    add_parentless(world, 0, -2, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    enum { HALF_SPACE = 6, HULL = 7 };
    for (int kind = 0; kind < SHAPE_KINDS; kind++)
        for (int level = 0; level < 2; level++) {
            int own = (kind + 5 * level) % SHAPE_KINDS;
            Rx(SharedShape) *shape = own == HALF_SPACE ? concave_shape(level) : exhibit(own);
            drop_shape(world, shape, vec(5 * kind, 2 + 3 * level, 0.125 * level), 0.25 * (kind - 6));
        }
    Rx(SharedShape) *hull = exhibit(HULL);
    drop_shape(world, rx(ScaledSharedShape)(hull, vec(0.5, 0.5, 0.5)), vec(-5, 1.5, 0), 12);
    rx(FreeSharedShape)(hull);
    return world;
}

/* One island that threads solve together, with hooks. */
static inline World *build_heap(Trace *trace) {
    (void)trace;
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    enum { LAYER = 100, SIDE = DIM == 2 ? LAYER : 10 };
    for (int i = 0; i < 4 * LAYER; i++) {
        int layer = i / LAYER;
        ColliderDesc desc = i % 7   ? unit_cube()
                            : i % 2 ? rx(BallColliderDesc)(0.5)
                                    : rx(CapsuleXColliderDesc)(0.0625, 0.4375);
        desc.activeHooks = i % 11 ? 0 : RX(FILTER_CONTACT_PAIRS) | RX(MODIFY_SOLVER_CONTACTS);
        desc.restitution = i % 13 ? 0 : 0.5;
        Vector place =
            vec(1.01 * (i % SIDE) + 0.4 * layer, 0.5 + 1.01 * layer, 1.01 * (i % LAYER / SIDE) + 0.4 * layer);
        add_body(world, rx(DynamicRigidBodyDesc)(), place, i % 5 ? desc : noisy(desc));
    }
    return world;
}

static inline void join(Body first, Body second, Rx(JointDesc) desc) {
    desc.contactsEnabled = 0;
    rx(InsertImpulseJoint)(first, second, &desc);
}

/* Enough joints for threads to share. */
static inline void add_net(World *world) {
    enum { SIDE = 17 };
    Body knots[SIDE][SIDE];
    Rx(JointDesc) pin = rx(DefaultJointDesc)();
    pin.lockedAxes = (1 << DIM) - 1;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            BodyDesc desc = row + column % 16 == 0 ? rx(FixedRigidBodyDesc)() : rx(DynamicRigidBodyDesc)();
            knots[row][column] =
                add_body(world, desc, vec(column, 40 - row, 0.25 * row), rx(BallColliderDesc)(0.25));
            pin.localFrame1.translation = vec(1, 0, 0);
            if (column > 0)
                join(knots[row][column - 1], knots[row][column], pin);
            pin.localFrame1.translation = vec(0, -1, 0.25);
            if (row > 0)
                join(knots[row - 1][column], knots[row][column], pin);
        }
}

/* Each form of joint, a loaded chain, a heavy body on a light one, a belt and a ball that rolls. */
static inline World *build_machines(Trace *trace) {
    (void)trace;
    World *world = rx(NewWorld)();
    add_floor(world);
    add_net(world);
    Rx(JointDesc) forms[] = {hinge(1),
                             hinge(1),
                             rx(PrismaticJointDesc)(vec(1, 1, 0)),
                             rx(FixedJointDesc)(),
                             rx(RopeJointDesc)(1.25),
                             rx(SpringJointDesc)(0.5, 40, 1)};
    uint32_t about_hinge = DIM == 2 ? 2 : 3;
    rx(JointDesc_SetLimits)(&forms[0], about_hinge, -0.5, 0.25);
    rx(JointDesc_SetMotorVelocity)(&forms[1], about_hinge, 3, 20);
    rx(JointDesc_SetLimits)(&forms[2], 0, -1, 1);
    rx(JointDesc_SetMotorPosition)(&forms[2], 0, 0.5, 50, 5);
    for (int form = 0; form <= (int)COUNT(forms); form++) {
        Body post =
            add_body(world, rx(FixedRigidBodyDesc)(), vec(-45 + 4 * form, 4, 0), rx(BallColliderDesc)(0.125));
        Body load = add_cube(world, -44 + 4 * form, 4);
        Rx(ImpulseJointHandle) joint = rx(InsertImpulseJoint)(post, load, &forms[form % COUNT(forms)]);
        if (form == COUNT(forms))
            rx(ImpulseJoint_SetStrength)(joint, (Rx(JointStrength)){3, 3}, 1);
    }
    Body link = add_body(world, rx(FixedRigidBodyDesc)(), vec(-14, 3, 0), rx(BallColliderDesc)(0.125));
    for (int i = 1; i <= 6; i++) {
        Body next = add_dynamic(world, -14 + i, 3, rx(BallColliderDesc)(0.25));
        join(link, next, hinge(1));
        link = next;
    }
    rx(RigidBody_SetAdditionalMass)(link, 200, 1);
    add_cube(world, 25, 0.5);
    rx(RigidBody_SetAdditionalMass)(add_dynamic(world, 25.125, 1.625, noisy(unit_cube())), 500, 1);
    rx(Collider_SetSurfaceVelocity)(add_parentless(world, 32, 0.5, rx(CuboidColliderDesc)(vec(3, 0.5, 2))),
                                    vec(2, 0, 0));
    add_cube(world, 31, 1.5);
    Body ball = add_dynamic(world, 40, 0.5, rx(BallColliderDesc)(0.5));
    rx(Collider_SetRollingResistance)(collider_of(ball), 0.0625);
    rx(RigidBody_SetLinvel)(ball, vec(2, 0, 1), 1);
    return world;
}

static inline void advance_machines(World *world, int step, Trace *trace) {
    if (step == 30)
        rx(ShiftOrigin)(world, vec(3.3, 0.7, -1));
    step_and_listen(world, step, trace);
    CHECK(step < 59 || trace->lost == 1);
}

enum { WALKER, STEERED, CHASSIS, SHOULDER, FINGER = SHOULDER + 3 };

static inline World *build_drivers(Trace *trace) {
    (void)trace;
    World *world = rx(NewWorld)();
    add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(-4, 1, 0), rx(BallColliderDesc)(0.5));
    add_cube(world, 10, 3);
    add_dynamic(world, 20, 0.75, rx(CuboidColliderDesc)(vec(1.5, 0.25, 1)));
    Body link = add_body(world, rx(FixedRigidBodyDesc)(), vec(-20, 5, 0), rx(BallColliderDesc)(0.125));
    for (int i = 1; i <= FINGER - SHOULDER; i++) {
        Body next = add_dynamic(world, -20 + i, 5, rx(BallColliderDesc)(0.25));
        Rx(JointDesc) joint = hinge(1);
        rx(InsertMultibodyJoint)(link, next, &joint);
        link = next;
    }
    add_floor(world);
    add_dynamic(world, -2.5, 0.5, noisy(unit_cube()));
    ColliderDesc ramp = rx(CuboidColliderDesc)(vec(3, 0.25, 2));
    ramp.position.rotation = rotation_z(0.375);
    add_parentless(world, 0.5, 0.5, ramp);
    return world;
}

static inline void walk(World *world, Trace *trace) {
    Body body = body_in(world, WALKER);
    Rx(KinematicCharacterController) *controller = rx(NewKinematicCharacterController)();
    Rx(SharedShape) *shape = rx(BallSharedShape)(0.5);
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.exclude_rigid_body = body;
    Pose pose = rx(RigidBody_Position)(body);
    Rx(CharacterMovement) moved = rx(KinematicCharacterController_MoveShape)(
        world, &options, controller, (Real)DT, shape, pose, vec(0.09, -0.06, 0.001));
    rx(KinematicCharacterController_SolveCharacterCollisionImpulses)(controller, shape, (Real)DT, 2,
                                                                     &options);
    rx(RigidBody_SetNextKinematicTranslation)(body, rx(VectorAdd)(pose.translation, moved.translation));
    mix(trace, moved.grounded);

    Vector way = vec(1, -0.25, 0.01);
    pose.translation.y += 1;
    Rx(OptionalRayHit) ray = rx(TryCastRay)(world, &options, pose.translation, way, 100, 1);
    Rx(OptionalShapeCastHit) cast =
        rx(TryCastShape)(world, &options, pose, way, shape, rx(DefaultShapeCastOptions)());
    CHECK(ray.found && cast.found);
    mix_real(trace, ray.hit.time_of_impact), mix_vector(trace, ray.hit.normal);
    mix_real(trace, cast.hit.time_of_impact), mix_vector(trace, cast.hit.witness1);
    mix_vector(trace, rx(ProjectPoint)(world, &options, pose.translation, 100, 1).point);
    Rx(Region) near = rx(BallRegion)(pose.translation, 3);
    Rx(Selector) selector = rx(DefaultSelector)();
    selector.regions = (Rx(RegionView)){&near, 1};
    mix(trace, rx(Select)(world, &selector, NULL, 0));
    rx(FreeSharedShape)(shape);
    rx(FreeKinematicCharacterController)(controller);
}

static inline void drive(World *world) {
#ifdef RAPIER_DIM3
    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(body_in(world, CHASSIS));
    R3WheelTuning tuning = r3DefaultWheelTuning();
    for (size_t i = 0; i < 4; i++) {
        Vector top = vec(i < 2 ? 1 : -1, 0, i % 2 ? 0.75 : -0.75);
        r3DynamicRayCastVehicleController_AddWheel(car, top, vec(0, -1, 0), vec(0, 0, 1), 0.75, 0.25,
                                                   &tuning);
        r3DynamicRayCastVehicleController_SetWheelControls(car, i, i < 2 ? 0.25 : 0, 2, 0);
    }
    r3DynamicRayCastVehicleController_UpdateVehicle(car, (Real)DT, NULL);
    r3FreeDynamicRayCastVehicleController(car);
#else
    rx(RigidBody_AddStepForce)(body_in(world, CHASSIS), vec(12, 0, 0), 1);
#endif
}

/* The controllers, inverse kinematics and the queries. */
static inline void advance_drivers(World *world, int step, Trace *trace) {
    walk(world, trace);
    drive(world);
    Body steered = body_in(world, STEERED);
    Rx(PidController) *pid = rx(NewPidController)();
    Pose target = {vec(12, 4, 1), rotation_z(2)};
    Rx(VelocityCorrection) change =
        rx(PidController_RigidBodyCorrection)(pid, (Real)DT, steered, target, ZERO, about_z(0));
    rx(RigidBody_SetLinvel)(steered,
                            rx(VectorAdd)(velocity_of(steered), rx(VectorScale)(change.linear, 0.125)), 1);
    rx(RigidBody_SetAngvel)(steered, change.angularVelocity, 1);
    rx(FreePidController)(pid);
    if (step % 10 == 5) {
        Rx(MultibodyJointHandle) finger = {world, FINGER, 0};
        Rx(InverseKinematicsOptions) options = rx(DefaultInverseKinematicsOptions)();
        Real angles[FINGER - SHOULDER] = {0};
        rx(MultibodyJoint_InverseKinematics)(finger, &options, at(-19, 6.5, 0), NULL, NULL, angles,
                                             COUNT(angles));
        rx(MultibodyJoint_ApplyDisplacements)(finger, angles, COUNT(angles));
    }
    step_and_listen(world, step, trace);
}

static const Scene SCENES[] = {
    {"playground", 100, new_playground, advance_playground, connect_playground},
    {"shapes", 80, build_shapes, step_and_listen, NULL},
    {"heap", 20, build_heap, step_and_listen, NULL},
    {"machines", 60, build_machines, advance_machines, NULL},
    {"drivers", 60, build_drivers, advance_drivers, NULL},
};

#endif
