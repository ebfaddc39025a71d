/* A tour in one world: a car, ragdolls, a character, a robot, soft bodies, a wrecking ball and a conveyor
 * belt. Each has a shorter example of its own in this folder.
 *
 * Usage: demo [THREADS [PAGE]]. The state hash that it prints is the same for any number of threads. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 300, STAIRS = 8 };

static R3World *world;
static R3Recorder *page;

static void RAPIER_CALL stop_on_error(R3Status status, const char *message, void *user_data) {
    (void)user_data;
    fprintf(stderr, "error %u: %s\n", (unsigned)status, message);
    exit(EXIT_FAILURE);
}

static R3ColliderDesc box(R3Real x, R3Real y, R3Real z) {
    return r3CuboidColliderDesc(r3Vector(x, y, z));
}

static R3ColliderHandle add_fixed(R3Vector place, R3ColliderDesc collider) {
    collider.position.translation = place;
    return r3InsertColliderWithoutParent(world, &collider);
}

static R3RigidBodyHandle add_dynamic(R3Vector place, R3ColliderDesc collider, R3Real density) {
    R3RigidBodyDesc desc = r3DynamicRigidBodyDesc();
    desc.position.translation = place;
    R3RigidBodyHandle body = r3InsertRigidBody(world, &desc);
    collider.density = density;
    r3InsertCollider(body, &collider);
    return body;
}

/* Draws a shape on a body, without adding a collider. */
static void decorate(R3RigidBodyHandle body, R3SharedShape *shape, R3Pose pose, uint32_t color) {
    r3Recorder_Visual(page, body, shape, pose, color, 0);
    r3FreeSharedShape(shape);
}

/* Joins two bodies that have the world's axes, at a point of the world. */
static void join(R3RigidBodyHandle parent, R3RigidBodyHandle child, R3JointDesc joint, R3Vector point) {
    joint.localFrame1.translation = r3VectorSub(point, r3RigidBody_Translation(parent));
    joint.localFrame2.translation = r3VectorSub(point, r3RigidBody_Translation(child));
    joint.contactsEnabled = 0;
    r3InsertImpulseJoint(parent, child, &joint);
}

/* A car at full throttle, and a brick wall in its way. */
static R3DynamicRayCastVehicleController *add_car(void) {
    for (int row = 0; row < 9; row++)
        for (int i = 0; i < 8 - row % 2; i++)
            add_dynamic(r3Vector(-3.5f, 0.125f + 0.25f * row, 3.25f + 0.5f * i + 0.25f * (row % 2)),
                        box(0.125f, 0.125f, 0.245f), 200);

    R3RigidBodyHandle chassis = add_dynamic(r3Vector(-11, 0.6f, 5), box(1.9f, 0.25f, 0.8f), 460);
    decorate(chassis, r3CuboidSharedShape(r3Vector(0.9f, 0.22f, 0.7f)),
             r3TranslationPose(r3Vector(-0.3f, 0.47f, 0)), 0x9fd3f0);
    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(chassis);
    R3WheelTuning tuning = r3CarWheelTuning();
    for (int wheel = 0; wheel < 4; wheel++) {
        R3Vector top = r3Vector(wheel < 2 ? 1.25f : -1.25f, 0, wheel % 2 ? 0.8f : -0.8f);
        r3DynamicRayCastVehicleController_AddWheel(car, top, r3Vector(0, -1, 0), r3Vector(0, 0, 1), 0.35f,
                                                   0.33f, &tuning);
        R3Pose hub = {r3Vector(top.x, -0.27f, top.z), r3RotationFromAxisAngle(r3Vector(1, 0, 0), 1.5708f)};
        decorate(chassis, r3CylinderSharedShape(0.12f, 0.33f), hub, 0x1d2733);
    }
    R3CarDesc desc = r3DefaultCarDesc();
    r3DynamicRayCastVehicleController_SetCar(car, &desc);
    return car;
}

/* Adds a capsule that reaches from `from` by `reach`, and swings within a cone about that direction. */
static R3RigidBodyHandle add_limb(R3RigidBodyHandle parent, R3Vector from, R3Vector reach, R3Real radius) {
    R3RigidBodyHandle limb = add_dynamic(from, r3CapsuleColliderDesc(r3Vector(0, 0, 0), reach, radius), 1000);
    r3RigidBody_SetAngularDamping(limb, 3);
    R3JointDesc joint = r3SphericalJointDesc();
    r3JointDesc_SetLocalAxis1(&joint, reach);
    r3JointDesc_SetLocalAxis2(&joint, reach);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_X, -0.4f, 0.4f);
    r3JointDesc_SetConeLimit(&joint, 0.9f);
    join(parent, limb, joint, from);
    return limb;
}

/* A ragdoll that stands at `feet`, and is shoved towards +Z. */
static void add_ragdoll(R3Vector feet, R3Real shove) {
    R3RigidBodyHandle torso =
        add_dynamic(r3VectorAdd(feet, r3Vector(0, 1.18f, 0)), r3CapsuleYColliderDesc(0.18f, 0.16f), 1000);
    add_limb(torso, r3VectorAdd(feet, r3Vector(0, 1.62f, 0)), r3Vector(0, 0.06f, 0), 0.11f);
    for (int side = -1; side <= 1; side += 2) {
        R3Vector shoulder = r3VectorAdd(feet, r3Vector(0.2f * side, 1.42f, 0));
        R3Vector hip = r3VectorAdd(feet, r3Vector(0.1f * side, 0.9f, 0));
        R3Vector arm = r3Vector(0.3f * side, 0, 0), leg = r3Vector(0, -0.41f, 0);
        add_limb(add_limb(torso, shoulder, arm, 0.06f), r3VectorAdd(shoulder, arm), arm, 0.05f);
        add_limb(add_limb(torso, hip, leg, 0.08f), r3VectorAdd(hip, leg), leg, 0.07f);
    }
    r3RigidBody_ApplyImpulse(torso, r3Vector(0, 0, shove), 1);
}

static void add_stairs(void) {
    for (int stair = 0; stair < STAIRS; stair++) {
        R3Real depth = 2.2f - 0.2f * stair;
        add_fixed(r3Vector(-6.5f, 0.125f + 0.25f * stair, depth - 4), box(3, 0.125f, depth));
    }
}

typedef struct Character {
    R3KinematicCharacterController *controller;
    R3RigidBodyHandle body;
    R3SharedShape *shape;
} Character;

static Character add_character(void) {
    R3RigidBodyDesc desc = r3KinematicPositionBasedRigidBodyDesc();
    desc.position.translation = r3Vector(-4.1f, 0.9f, 1.6f);
    R3RigidBodyHandle body = r3InsertRigidBody(world, &desc);
    R3ColliderDesc capsule = r3CapsuleYColliderDesc(0.6f, 0.28f);
    Character character = {r3NewKinematicCharacterController(), body,
                           r3Collider_CloneShape(r3InsertCollider(body, &capsule))};
    R3CharacterLength height = {0.35f, 0}, width = {0.1f, 0};
    r3KinematicCharacterController_SetAutostep(character.controller, 1, height, width, 0);
    return character;
}

/* Up the stairs, pressed gently on the ground. */
static void walk(Character character, R3Real dt) {
    R3QueryOptions options = r3DefaultQueryOptions();
    options.filter.exclude_rigid_body = character.body;
    R3Pose pose = r3RigidBody_Position(character.body);
    R3CharacterMovement moved = r3KinematicCharacterController_MoveShape(
        world, &options, character.controller, dt, character.shape, pose, r3Vector(0, -dt, -dt));
    r3RigidBody_SetNextKinematicTranslation(character.body, r3VectorAdd(pose.translation, moved.translation));
}

/* A crane with two servos, which lifts a crate by a tendon. */
static R3MjcfRobotHandles *add_robot(void) {
    static const char text[] =
        "<mujoco><default><geom type='capsule' size='.1' density='100'/></default>"
        "<worldbody><body><joint name='slew'/><geom fromto='0 0 .2 0 0 2' size='.15'/>"
        "<body pos='0 0 2'><joint name='luff' axis='0 -1 0'/><geom fromto='-.5 0 0 2 0 0'/>"
        "<site name='tip' pos='2 0 0'/></body></body>"
        "<body pos='2 0 .3'><freejoint/><geom type='box' size='.3 .3 .3'/>"
        "<site name='hook' pos='0 0 .3'/></body></worldbody>"
        "<tendon><spatial range='0 1.4'><site site='tip'/><site site='hook'/></spatial></tendon>"
        "<actuator><position joint='slew' kp='5000' dampratio='2'/>"
        "<position joint='luff' kp='20000' dampratio='2'/></actuator></mujoco>";
    /* The file has Z up, and this world has Y up. */
    R3MjcfLoaderOptions options = r3DefaultMjcfLoaderOptions();
    options.shift = (R3Pose){r3Vector(2, 0, 3.5f), r3RotationFromAxisAngle(r3Vector(1, 0, 0), -1.5707963f)};
    R3FileSource source = {.path = "crane.xml", .contents = {(const uint8_t *)text, sizeof text - 1}};
    R3MjcfRobot *loaded = r3MjcfRobotFromSource(&source, &options);
    R3MjcfRobotHandles *handles = r3MjcfRobot_InsertUsingMultibodyJoints(world, loaded, 0);
    r3FreeMjcfRobot(loaded);
    return handles;
}

/* A cloth falls over a ball, and a stone on a block of jelly. */
static void add_soft_bodies(void) {
    add_fixed(r3Vector(6.5f, 0.7f, 6), r3BallColliderDesc(0.7f));
    R3SoftBodyDesc cloth =
        r3ClothSoftBodyDesc(r3Vector(5.2f, 2.5f, 4.7f), r3Vector(0.13f, 0, 0), r3Vector(0, 0, 0.13f), 21, 21);
    cloth.totalMass = (R3OptionalReal){1, 2};
    cloth.particleRadius = (R3OptionalReal){1, 0.03f};
    cloth.material.edgeSoftness.natural_frequency = 100;
    cloth.material.bendSoftness.natural_frequency = 2;
    r3InsertSoftBody(world, &cloth);

    R3SoftBodyDesc jelly =
        r3CuboidSoftBodyDesc(r3Vector(9.5f, 0.53f, 5), r3Vector(0.8f, 0.5f, 0.8f), 7, 4, 7);
    jelly.cellModel = R3_SOFT_CELL_NEO_HOOKEAN;
    jelly.material.youngModulus = 2e4f;
    jelly.totalMass = (R3OptionalReal){1, 500};
    jelly.particleRadius = (R3OptionalReal){1, 0.03f};
    r3InsertSoftBody(world, &jelly);
    add_dynamic(r3Vector(9.5f, 2.2f, 5), r3BallColliderDesc(0.45f), 800);
}

/* A tonne on a chain of 1 kg links swings into a tower of planks. */
static void add_wrecking_ball(void) {
    R3RigidBodyDesc desc = r3FixedRigidBodyDesc();
    R3Vector point = desc.position.translation = r3Vector(0.5f, 6, -3), link = r3Vector(-0.28f, -0.1f, 0);
    R3RigidBodyHandle last = r3InsertRigidBody(world, &desc);
    for (int i = 0; i < 14; i++, point = r3VectorAdd(point, link)) {
        R3RigidBodyHandle next =
            add_dynamic(point, r3CapsuleColliderDesc(r3Vector(0, 0, 0), link, 0.05f), 350);
        join(last, next, r3SphericalJointDesc(), point);
        last = next;
    }
    R3Vector centre = r3VectorAdd(point, r3VectorScale(link, 2));
    join(last, add_dynamic(centre, r3BallColliderDesc(0.55f), 1435), r3SphericalJointDesc(), point);

    for (int level = 0; level < 20; level++)
        for (int i = -1; i <= 1; i++) {
            R3Real x = level % 2 ? 0.5f * i : 0, z = level % 2 ? 0 : 0.5f * i;
            add_dynamic(r3Vector(1.5f + x, 0.1f + 0.2f * level, z - 3),
                        level % 2 ? box(0.12f, 0.1f, 0.65f) : box(0.65f, 0.1f, 0.12f), 500);
        }
}

/* A thousand small bodies fall on a raised belt, which pours them off its end. */
static void add_belt(void) {
    R3ColliderHandle belt = add_fixed(r3Vector(9, 2, -5), box(1.8f, 0.1f, 2.5f));
    r3Collider_SetSurfaceVelocity(belt, r3Vector(0, 0, 1));
    R3ColliderDesc shapes[] = {box(0.1f, 0.1f, 0.1f), r3BallColliderDesc(0.11f),
                               r3CylinderColliderDesc(0.1f, 0.1f)};
    for (int i = 0; i < 1000; i++) {
        R3Vector place =
            r3Vector(7.8f + 0.27f * (i % 10), 2.4f + 0.3f * (i / 170), -7.2f + 0.27f * (i / 10 % 17));
        R3RigidBodyHandle body = add_dynamic(place, shapes[i % 3], 500);
        r3RigidBody_SetAngularDamping(body, 4);
        r3RigidBody_SetAngvel(body, r3Vector(i % 5, i % 7, i % 3), 1);
    }
}

static void record(Character character, double time) {
    R3Vector head = r3VectorAdd(r3RigidBody_Translation(character.body), r3Vector(0, 1.1f, 0));
    r3Recorder_Label(page, head, "character");
    r3Recorder_Label(page, r3Vector(-7.3f, 2.8f, -4), "ragdolls");
    r3Recorder_Label(page, r3Vector(-1.5f, 0, 7.8f), "car");
    r3Recorder_Label(page, r3Vector(0.5f, 6.1f, -3), "a tonne on a light chain");
    r3Recorder_Label(page, r3Vector(9, 3.6f, -6), "conveyor belt");
    r3Recorder_Label(page, r3Vector(2, -0.2f, 4.6f), "MJCF robot");
    r3Recorder_Label(page, r3Vector(7.7f, 1.3f, 5.2f), "cloth and jelly");
    r3Recorder_Frame(page, world, time);
}

int main(int argc, char **argv) {
    r3SetErrorHandler((R3ErrorHandler){stop_on_error, NULL});
    world = r3NewWorld();
    r3SetNumThreads(world, argc > 1 ? strtoul(argv[1], NULL, 10) : 1);
    r3SetCountersEnabled(world, 1);

    const char *path = argc > 2 ? argv[2] : "demo.html";
    page = r3NewRecorder(path, "A tour of Riposte");
    /* Contact lines and finer motion would make the page several times as large. */
    if (page)
        page->debugMode = R3_DEBUG_IMPULSE_JOINTS, page->resolution = 0.002;
    r3Recorder_Focus(page, (R3Aabb){r3Vector(-6, 0, -3), r3Vector(8.5f, 3.2f, 5.8f)});

    R3ColliderDesc ground = r3HalfspaceColliderDesc(r3Vector(0, 1, 0));
    ground.friction = 1;
    add_fixed(r3Vector(0, 0, 0), ground);
    add_stairs();
    add_soft_bodies();
    add_wrecking_ball();
    add_belt();
    Character character = add_character();
    R3DynamicRayCastVehicleController *car = add_car();
    R3MjcfRobotHandles *crane = add_robot();
    const R3Robot *robot = r3MjcfRobotHandles_Robot(crane);

    R3Real dt = r3TimeStep(world);
    double total_ms = 0;
    for (int step = 0; step < STEPS; step++) {
        R3Real time = step * dt;
        if (step % 30 == 0 && step < 180)
            add_ragdoll(r3Vector(-8.6f + 1.4f * (step / 30 % 3), 0.25f * STAIRS, -3), 200 + step % 70);
        walk(character, dt);
        r3DynamicRayCastVehicleController_SetDriverInput(car, step < 95, step >= 95, 0, 0);
        r3DynamicRayCastVehicleController_UpdateVehicle(car, dt, NULL);
        r3Actuator_SetControl(r3Robot_Actuator(robot, 0), 0.3f * (1 - r3Cos(time)));
        r3Actuator_SetControl(r3Robot_Actuator(robot, 1), 0.4f * (1 - r3Cos(time)));
        r3Step(world, NULL, NULL);
        total_ms += r3StepTimeMs(world);
        if (step % 2 == 0)
            record(character, time);
    }

    printf("%zu bodies, %zu joints, %d steps, threads: %zu\n", r3RigidBodyCount(world),
           r3ImpulseJointCount(world), STEPS, r3NumThreads(world));
    printf("%.2f ms per step. State hash: %016llx\n", total_ms / STEPS,
           (unsigned long long)r3StateHash(world));
    printf(r3FreeRecorder(page) ? "Open %s to watch it.\n" : "%s could not be written.\n", path);

    r3FreeMjcfRobotHandles(crane);
    r3FreeDynamicRayCastVehicleController(car);
    r3FreeKinematicCharacterController(character.controller);
    r3FreeSharedShape(character.shape);
    r3FreeWorld(world);
    return 0;
}
