/* Loads a crane from MJCF, drives its servos, and records a page. Give a path to load your own file. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>
#include <string.h>

static const char crane[] =
    "<mujoco><default><geom type='capsule' size='.04'/><joint damping='2' "
    "armature='.1'/></default><worldbody>"
    "<geom type='box' size='2 2 .05' pos='0 0 -.05'/>"
    "<body><joint name='slew'/><geom fromto='0 0 .1 0 0 1'/>"
    "<body pos='0 0 1'><joint name='luff' axis='0 -1 0' range='-30 60'/><geom fromto='0 0 0 1 0 0'/>"
    "<site name='tip' pos='1 0 0'/></body></body>"
    "<body pos='1 0 .1'><freejoint/><geom type='box' size='.1 .1 .1' mass='2'/><site name='hook' pos='0 0 "
    ".1'/></body>"
    "</worldbody><tendon><spatial range='0 .8'><site site='tip'/><site site='hook'/></spatial></tendon>"
    "<actuator><position name='slew' joint='slew' kp='300' dampratio='1'/>"
    "<position name='luff' joint='luff' kp='900' dampratio='1'/></actuator></mujoco>";

int main(int count, char **arguments) {
    /* Files have Z up, and the recorder's page has Y up. */
    R3MjcfLoaderOptions options = r3DefaultMjcfLoaderOptions();
    options.shift.rotation = r3RotationFromAxisAngle(r3Vector(1, 0, 0), (R3Real)-1.57079633);
    options.skipPlaneGeoms = 0;
    R3FileSource source = {.path = "crane.xml", .contents = {(const uint8_t *)crane, strlen(crane)}};
    R3MjcfRobot *loaded =
        count > 1 ? r3MjcfRobotFromFile(arguments[1], &options) : r3MjcfRobotFromSource(&source, &options);
    if (!loaded) {
        fprintf(stderr, "%s\n", r3LastError());
        return 1;
    }
    const R3RobotModel *model = r3MjcfRobot_Model(loaded);
    char text[4096];
    for (size_t i = 0; i < r3RobotModel_Count(model, R3_ROBOT_IGNORED); i++)
        if (r3RobotModel_Name(model, R3_ROBOT_IGNORED, i, text, sizeof text) <= sizeof text)
            puts(text);

    R3World *world = r3NewWorld();
    r3SetTimeStep(world, r3RobotModel_TimeStep(model));
    r3SetNumSolverIterations(world, 1);
    R3MjcfRobotHandles *handles = r3MjcfRobot_InsertUsingMultibodyJoints(world, loaded, 0);
    const R3Robot *robot = r3MjcfRobotHandles_Robot(handles);

    R3Recorder *page = r3NewRecorder("mjcf_robot.html", "A robot from a file");
    r3Recorder_Robot(page, model, robot);
    size_t steps = (size_t)(1 / (60 * r3TimeStep(world))) + 1;
    for (int frame = 0; frame < 300; frame++) {
        R3Real time = (R3Real)((size_t)frame * steps) * r3TimeStep(world);
        for (size_t i = 0; i < r3RobotModel_Count(model, R3_ROBOT_ACTUATORS); i++)
            r3Actuator_SetControl(r3Robot_Actuator(robot, i),
                                  (1 - r3Cos(time * (R3Real)(i + 1))) / (R3Real)(1 + 2 * i));
        r3StepWorlds(&(R3WorldEntry){world}, 1, steps);
        r3Recorder_Frame(page, world, time);
    }

    R3Real positions[256];
    if (r3Robot_Positions(robot, positions, 256) <= 256) {
        for (size_t i = 0; i < r3RobotModel_Count(model, R3_ROBOT_JOINTS); i++)
            if (r3RobotModel_Name(model, R3_ROBOT_JOINTS, i, text, sizeof text) > 1)
                printf("%s is at %.3f\n", text, positions[r3RobotModel_Joint(model, i).firstPosition]);
    }

    r3FreeRecorder(page);
    r3FreeMjcfRobotHandles(handles);
    r3FreeMjcfRobot(loaded);
    r3FreeWorld(world);
    return 0;
}
