/* A small world with one of everything, and the callbacks from which a call can be made. */
#ifndef ARGUMENTS_FIXTURE_H
#define ARGUMENTS_FIXTURE_H

#include "types.h"

/* Every kind of handle has this layout. */
typedef Body Handle;

typedef struct {
    World *world;
    Body body, other_body;
    Collider collider, ground, voxels, compound, field;
    Rx(ImpulseJointHandle) joint;
    Rx(MultibodyJointHandle) link;
    Rx(ObserverHandle) observer, body_observer;
    Rx(SoftBodyHandle) soft;
    Body proxy;
    Collider soft_mesh;
    Handle stale_body, stale_collider, stale_joint, stale_observer, stale_soft;
    Rx(ImpulseJointHandle) axle;
    Rx(TendonHandle) tendon;
    Rx(CouplingHandle) coupling;
    Rx(ActuatorHandle) actuator;
    Handle stale_device;
    void *urdf, *urdf_handles, *mjcf, *mjcf_handles, *contact_hooks, *meshes;
    const void *model, *robot, *visual;
    Rx(SoftBodyTearEvent) * tear;
    Rx(SharedShape) * shape;
    Rx(ShapeMesh) * mesh;
    void *triangles, *vehicle;
    Rx(KinematicCharacterController) * character;
    Rx(PidController) * pid;
    Rx(EventCollector) * events;
    Rx(Checkpoint) * checkpoint;
    Rx(Bytes) * bytes, *shape_bytes;
} Fixture;

/* The one under test, one that lives beside it, and one that has been freed. */
static Fixture own, foreign, freed;

/* These make a fixture slower, so only the calls that need them get them. */
enum { SOFT_BODIES = 1, ROBOTICS = 2, ALL_EXTRAS = 3 };
static unsigned extras = ALL_EXTRAS;

/* Those of the callback that is running, or else of one that has returned. */
static const Rx(ReadContext) * read_context, *kept_read_context;
static Rx(ContactModificationContext) * contact_context, *kept_contact_context;

#define AS_HANDLE(handle) ((Handle){(handle).world, (handle).index, (handle).generation})

static Body add_body(World *world, Pose pose, Rx(ColliderDesc) desc, Collider *collider) {
    Rx(RigidBodyDesc) body_desc = rx(DynamicRigidBodyDesc)();
    body_desc.position = pose;
    body_desc.ccdEnabled = 1;
    Body body = rx(InsertRigidBody)(world, &body_desc);
    Collider made = rx(InsertCollider)(body, &desc);
    if (collider)
        *collider = made;
    return body;
}

static Rx(ColliderDesc) collider_of(const Rx(SharedShape) * shape) {
    Rx(ColliderDesc) desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    return desc;
}

static Collider add_scenery(World *world, Pose pose, Rx(SharedShape) * shape) {
    Rx(ColliderDesc) desc = collider_of(shape);
    desc.position = pose;
    Collider collider = rx(InsertColliderWithoutParent)(world, &desc);
    rx(FreeSharedShape)(shape);
    return collider;
}

static void populate(Fixture *f) {
    Rx(ColliderDesc) box = rx(CuboidColliderDesc)(vec(0.5, 0.5, 0.5)), ball = rx(BallColliderDesc)(0.5);
    Rx(JointDesc) rope = rx(RopeJointDesc)(3), slider = rx(PrismaticJointDesc)(vec(0, 1, 0));
    Rx(ObserverDesc) watch = rx(DefaultObserverDesc)();

    /* Removed first, so that live objects take their slots. */
    f->stale_body = add_body(f->world, at(0, 9, 0), ball, &f->collider);
    f->joint = rx(InsertImpulseJointToWorld)(f->stale_body, &rope);
    f->observer = rx(InsertObserver)(f->world, &watch);
    f->stale_collider = AS_HANDLE(f->collider);
    f->stale_joint = AS_HANDLE(f->joint);
    f->stale_observer = AS_HANDLE(f->observer);
    rx(RemoveObserver)(f->observer);
    rx(RemoveRigidBody)(f->stale_body, 1);

    box.activeHooks = RX(FILTER_CONTACT_PAIRS) | RX(FILTER_INTERSECTION_PAIR) | RX(MODIFY_SOLVER_CONTACTS);
    box.activeEvents = RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS);
    f->body = add_body(f->world, at(0, 0.5, 0), box, &f->collider);
    f->other_body = add_body(f->world, at(0.99, 0.5, 0), ball, NULL);
    f->joint = rx(InsertImpulseJoint)(f->body, f->other_body, &rope);
    Body root = add_body(f->world, at(-3, 0.5, 0), ball, NULL);
    slider.localFrame1.translation = vec(0, 1.5, 0);
    f->link = rx(InsertMultibodyJoint)(root, add_body(f->world, at(-3, 2, 0), ball, NULL), &slider);

    Vector cell = vec(0.5, 0.5, 0.5);
    Rx(CompoundShapeDesc) child = {at(0, 0, 0), rx(DefaultShapeDesc)()};
    f->ground = add_scenery(f->world, at(0, -1, 0), rx(CuboidSharedShape)(vec(9, 1, 9)));
    f->voxels = add_scenery(f->world, at(1.45, 0, -0.5),
                            rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){&cell, 1}));
    Real level[9] = {0};
    f->field = add_scenery(f->world, at(0, -5, 0),
                           rx(HeightfieldSharedShape)((Rx(RealView)){level, DIM == 3 ? 9 : 3}, 3,
                                                      DIM == 3 ? 3 : 1, vec(2, 1, 2)));
    f->compound =
        add_scenery(f->world, at(-3.95, 0.5, 0), rx(CompoundSharedShape)((Rx(CompoundShapeView)){&child, 1}));
    f->observer = rx(InsertObserver)(f->world, &watch);
    watch.flags = RX(OBSERVE_BODIES);
    f->body_observer = rx(InsertObserver)(f->world, &watch);
}

/* A block with a second cluster, which leans on the ground, and a rope that tears in the first step. */
static void add_soft_bodies(Fixture *f) {
    Rx(SoftBodyDesc) rope = rx(RopeSoftBodyDesc)(vec(3, 3, 0), vec(5, 3, 0), 8);
    f->soft = rx(InsertSoftBody)(f->world, &rope);
    f->stale_soft = AS_HANDLE(f->soft);
    rx(RemoveSoftBody)(f->soft);
#ifdef RAPIER_DIM3
    R3SoftBodyDesc block = r3CuboidSoftBodyDesc(vec(4, 0.6, 0), vec(0.5, 0.5, 0.5), 2, 2, 2);
#else
    R2SoftBodyDesc block = r2GridSoftBodyDesc(vec(4, 0.6, 0), vec(0.5, 0.5, 0.5), 2, 2);
#endif
    block.particleRadius = (Rx(OptionalReal)){1, (Real)0.1};
    f->soft = rx(InsertSoftBody)(f->world, &block);
    f->proxy = rx(SoftBody_RootBody)(f->soft);
    rx(SoftBody_MeshColliders)(f->soft, &f->soft_mesh, 1);
    rx(SoftBody_AddCluster)(f->soft, (uint32_t[]){0, 1, 2}, 3);
    rx(SoftBody_SetParticlePinned)(f->soft, 0, 1);
    rx(SoftBody_TearEdge)(rx(InsertSoftBody)(f->world, &rope), 3);
}

static void add_devices(Fixture *f) {
    Rx(TendonSpan) span = rx(StraightTendonSpan)(f->body, vec(0, 0, 0), f->other_body, vec(0, 0, 0));
    Rx(TendonDesc) tendon = rx(DefaultTendonDesc)();
    tendon.spans = &span, tendon.spanCount = 1;
    f->tendon = rx(InsertTendon)(f->world, &tendon);
    f->stale_device = AS_HANDLE(f->tendon);
    rx(RemoveTendon)(f->tendon);
    f->tendon = rx(InsertTendon)(f->world, &tendon);
    Rx(Coordinate) slide = rx(MultibodyJointCoordinate)(f->link, RX(AXIS_LIN_X));
    Rx(CouplingDesc) coupling = rx(LinearCouplingDesc)(rx(TendonCoordinate)(f->tendon), slide, 1, 1);
    Rx(ActuatorDesc) motor = rx(MotorActuatorDesc)(slide);
    f->coupling = rx(InsertCoupling)(f->world, &coupling);
    f->actuator = rx(InsertActuator)(f->world, &motor);
    Rx(JointDesc) loose = rx(DefaultJointDesc)();
    f->axle = rx(InsertImpulseJointToWorld)(f->body, &loose);
}

#ifdef RAPIER_DIM3
static const char mjcf_path[] = "arguments.xml", urdf_path[] = "arguments.urdf",
                  mesh_path[] = "arguments.obj";
static const char urdf_text[] = "<robot><link name='a'><collision><geometry><sphere radius='1'/></geometry>"
                                "</collision></link></robot>";

static void write_robot_files(void) {
    write_text(urdf_path, urdf_text);
    write_text(mesh_path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    write_text(mjcf_path,
               "<mujoco><worldbody><body name='a' pos='0 9 9'><joint name='j'/><geom size='1'/><site/>"
               "<geom size='1' contype='0' conaffinity='0'/></body></worldbody><tendon><fixed>"
               "<joint joint='j' coef='1'/></fixed></tendon><actuator><motor joint='j'/></actuator>"
               "<sensor><jointpos joint='j'/></sensor><keyframe><key qpos='1'/></keyframe></mujoco>");
}

static void add_robots(Fixture *f) {
    R3UrdfLoaderOptions urdf = r3DefaultUrdfLoaderOptions();
    R3MjcfLoaderOptions mjcf = r3DefaultMjcfLoaderOptions();
    urdf.shift = at(0, 9, -9);
    f->urdf = r3UrdfRobotFromFile(urdf_path, &urdf);
    f->mjcf = r3MjcfRobotFromFile(mjcf_path, &mjcf);
    f->meshes = r3LoadedMeshesFromFile(mesh_path, R3_MESH_CONVERTER_TRIMESH, 0, vec(1, 1, 1));
    f->urdf_handles = r3UrdfRobot_InsertUsingImpulseJoints(f->world, f->urdf);
    f->mjcf_handles = r3MjcfRobot_InsertUsingMultibodyJoints(f->world, f->mjcf, 0);
    f->contact_hooks = r3MjcfRobotHandles_ContactHooks(f->mjcf_handles, f->mjcf);
    f->model = r3MjcfRobot_Model(f->mjcf);
    f->robot = r3MjcfRobotHandles_Robot(f->mjcf_handles);
    f->visual = r3MjcfRobot_BodyVisual(f->mjcf, 1, 0);
}

static void free_robots(const Fixture *f) {
    r3FreeMjcfContactHooks(f->contact_hooks), r3FreeLoadedMeshes(f->meshes);
    r3FreeUrdfRobotHandles(f->urdf_handles), r3FreeUrdfRobot(f->urdf);
    r3FreeMjcfRobotHandles(f->mjcf_handles), r3FreeMjcfRobot(f->mjcf);
}
#else
static void write_robot_files(void) {}
#define add_robots(f) (void)0
#define free_robots(f) (void)0
#endif

static void move_character(const Fixture *f) {
    rx(KinematicCharacterController_MoveShape)(f->world, NULL, f->character, (Real)0.02, f->shape,
                                               at(-1.2, 0.6, 0), vec(0.5, -0.2, 0));
}

static void build(Fixture *f) {
    *f = (Fixture){.world = rx(NewWorld)()};
    populate(f);
    rx(SetHistoryLength)(f->world, 2);
    if (extras & SOFT_BODIES)
        add_soft_bodies(f);
    if (extras & ROBOTICS)
        add_devices(f), add_robots(f);
    f->events = rx(NewEventCollector)();
    CHECK(rx(Step)(f->world, NULL, f->events) == RX(OK));
    f->tear = extras & SOFT_BODIES ? rx(EventCollector_TearEvent)(f->events, 0) : NULL;
    f->shape = rx(CuboidSharedShape)(vec(0.4, 0.4, 0.4));
    f->shape_bytes = rx(SerializeSharedShape)(f->shape);
    f->mesh = rx(SharedShape_Tessellate)(f->shape, 4);
    f->character = rx(NewKinematicCharacterController)();
    move_character(f);
    f->pid = rx(NewPidController)();
    f->checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(f->world, f->checkpoint);
    f->bytes = rx(SerializeWorld)(f->world);
#ifdef RAPIER_DIM3
    R3WheelTuning tuning = r3DefaultWheelTuning();
    f->triangles = r3SharedShape_ToTrimesh(f->shape, 4, 4);
    f->vehicle = r3NewDynamicRayCastVehicleController(f->body);
    R3CarDesc car = r3DefaultCarDesc();
    r3DynamicRayCastVehicleController_SetCar(f->vehicle, &car);
    r3DynamicRayCastVehicleController_AddWheel(f->vehicle, vec(0, 0, 0), vec(0, -1, 0), vec(0, 0, 1), 0.5,
                                               0.25, &tuning);
#endif
}

/* Any of these may have been freed already, by the call under test. */
static void demolish(const Fixture *f) {
    rx(FreeWorld)(f->world);
    rx(FreeEventCollector)(f->events);
    rx(FreeSoftBodyTearEvent)(f->tear);
    rx(FreeSharedShape)(f->shape);
    rx(FreeShapeMesh)(f->mesh);
    rx(FreeKinematicCharacterController)(f->character);
    rx(FreePidController)(f->pid);
    rx(FreeCheckpoint)(f->checkpoint);
    rx(FreeBytes)(f->bytes), rx(FreeBytes)(f->shape_bytes);
    free_robots(f);
#ifdef RAPIER_DIM3
    r3FreeTriMeshData(f->triangles);
    r3FreeDynamicRayCastVehicleController(f->vehicle);
#endif
}

static void rebuild(void) {
    demolish(&own);
    build(&own);
}

static void choose_fixture(unsigned wanted) {
    if (extras != wanted)
        extras = wanted, rebuild();
}

static const void *token_of(const Fixture *f, const Type *type) {
    const struct {
        const char *type;
        const void *token;
    } tokens[] = {
        {"World", f->world},
        {"SharedShape", f->shape},
        {"ShapeMesh", f->mesh},
        {"TriMeshData", f->triangles},
        {"DynamicRayCastVehicleController", f->vehicle},
        {"KinematicCharacterController", f->character},
        {"PidController", f->pid},
        {"EventCollector", f->events},
        {"SoftBodyTearEvent", f->tear},
        {"Checkpoint", f->checkpoint},
        {"Bytes", f->bytes},
        {"UrdfRobot", f->urdf},
        {"UrdfRobotHandles", f->urdf_handles},
        {"MjcfRobot", f->mjcf},
        {"MjcfRobotHandles", f->mjcf_handles},
        {"MjcfContactHooks", f->contact_hooks},
        {"MjcfVisualMesh", f->visual},
        {"LoadedMeshes", f->meshes},
        {"RobotModel", f->model},
        {"Robot", f->robot},
        {"ReadContext", f == &own && read_context ? read_context : kept_read_context},
        {"ContactModificationContext", f == &own && contact_context ? contact_context : kept_contact_context},
    };
    for (size_t i = 0; i < COUNT(tokens); i++)
        if (is(type, tokens[i].type))
            return tokens[i].token;
    FAIL("the fixture needs a %s", type->name);
}

static Handle handle_of(const Fixture *f, const Type *type, bool stale) {
    const struct {
        const char *type;
        Handle live, stale;
    } handles[] = {
        {"RigidBodyHandle", f->body, f->stale_body},
        {"ColliderHandle", AS_HANDLE(f->collider), f->stale_collider},
        {"ImpulseJointHandle", AS_HANDLE(f->joint), f->stale_joint},
        {"MultibodyJointHandle", AS_HANDLE(f->link), f->stale_body},
        {"ObserverHandle", AS_HANDLE(f->observer), f->stale_observer},
        {"SoftBodyHandle", AS_HANDLE(f->soft), f->stale_soft},
        {"TendonHandle", AS_HANDLE(f->tendon), f->stale_device},
        {"CouplingHandle", AS_HANDLE(f->coupling), f->stale_device},
        {"ActuatorHandle", AS_HANDLE(f->actuator), f->stale_device},
    };
    for (size_t i = 0; i < COUNT(handles); i++)
        if (is(type, handles[i].type))
            return stale ? handles[i].stale : handles[i].live;
    FAIL("the fixture needs a %s", type->name);
}

static bool has_snapshot(const World *world, const Rx(Bytes) * expected) {
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    Rx(ByteView) now = rx(Bytes_Data)(bytes), then = rx(Bytes_Data)(expected);
    bool same = bytes && now.count == then.count && !memcmp(now.data, then.data, now.count);
    rx(FreeBytes)(bytes);
    return same;
}

#endif
