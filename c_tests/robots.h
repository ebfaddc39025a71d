/* What the tests of robots share: a model from text, alone in a world. */
#ifndef ROBOTS_H
#define ROBOTS_H

#include "harness.h"

#define G 9.81
#define PI 3.141592653589793

typedef struct {
    World *world;
    R3MjcfRobot *loaded;
    R3MjcfRobotHandles *handles;
    const R3RobotModel *model;
    const R3Robot *robot;
} Rig;

static inline R3FileSource text_source(const char *path, const char *text) {
    return (R3FileSource){.path = path, .contents = {(const uint8_t *)text, strlen(text)}};
}

static inline R3MjcfRobot *load_mjcf(const char *text) {
    R3MjcfLoaderOptions options = r3DefaultMjcfLoaderOptions();
    R3FileSource source = text_source("model.xml", text);
    options.skipPlaneGeoms = 0;
    return r3MjcfRobotFromSource(&source, &options);
}

/* With the manual's settings for robots. */
static inline Rig rig_in(World *world, R3MjcfRobot *loaded) {
    Rig rig = {world, loaded, r3MjcfRobot_InsertUsingMultibodyJoints(world, loaded, 0), NULL, NULL};
    rig.model = r3MjcfRobot_Model(loaded), rig.robot = r3MjcfRobotHandles_Robot(rig.handles);
    r3SetGravity(world, r3MjcfRobot_Gravity(loaded));
    r3SetTimeStep(world, r3RobotModel_TimeStep(rig.model));
    r3SetNumSolverIterations(world, 1);
    return rig;
}

static inline void free_rig(Rig rig) {
    r3FreeMjcfRobotHandles(rig.handles), r3FreeMjcfRobot(rig.loaded), r3FreeWorld(rig.world);
}

static inline void simulate(World *world, double seconds) {
    r3StepWorlds(&(R3WorldEntry){world}, 1, (size_t)lround(seconds / r3TimeStep(world)));
}

static inline Body body_named(Rig rig, const char *name) {
    return r3Robot_Body(rig.robot, r3RobotModel_Find(rig.model, R3_ROBOT_BODIES, name));
}

static inline Vector origin_of(Rig rig, const char *name) {
    return r3RigidBody_Translation(body_named(rig, name));
}

/* One number of a list such as r3Robot_Positions. */
static inline double entry(size_t(RAPIER_CALL *list)(const R3Robot *, Real *, size_t), const R3Robot *robot,
                           size_t index) {
    Real values[256];
    CHECK(index < list(robot, values, COUNT(values)));
    return values[index];
}

#define POSITION(rig, index) entry(r3Robot_Positions, (rig).robot, index)
#define VELOCITY(rig, index) entry(r3Robot_Velocities, (rig).robot, index)
#define REALS(...) (Real[]){__VA_ARGS__}, COUNT(((Real[]){__VA_ARGS__}))
#define CONTROL(rig, ...) r3MjcfRobotHandles_ApplyControlsScaled((rig).handles, REALS(__VA_ARGS__), 1)

#endif
