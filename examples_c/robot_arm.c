/* A robot arm of three hinges. Inverse kinematics finds the angles for each target, and motors go there. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

#define JOINTS 3

static void aim_motor(R3MultibodyJointHandle joint, R3Real angle) {
    R3JointDesc desc = r3MultibodyJoint_Desc(joint);
    r3JointDesc_SetMotorPosition(&desc, R3_AXIS_ANG_X, angle, 20000, 2000);
    r3MultibodyJoint_SetDesc(joint, &desc, 1);
}

/* The turn of the joint's child about the hinge, which is the X axis of its frames. */
static R3Real hinge_angle(R3MultibodyJointHandle joint) {
    R3JointDesc desc = r3MultibodyJoint_Desc(joint);
    R3JointBodies bodies = r3MultibodyJoint_Bodies(joint);
    R3Rotation frame1 = r3RotationMul(r3RigidBody_Rotation(bodies.body1), desc.localFrame1.rotation);
    R3Rotation frame2 = r3RotationMul(r3RigidBody_Rotation(bodies.body2), desc.localFrame2.rotation);
    R3Rotation turn = r3RotationMul(r3RotationInverse(frame1), frame2);
    return (R3Real)(2 * atan2(turn.x, turn.w));
}

int main(void) {
    R3World *world = r3NewWorld();
    R3RigidBodyDesc fixed = r3FixedRigidBodyDesc(), dynamic = r3DynamicRigidBodyDesc();
    R3RigidBodyHandle tip = r3InsertRigidBody(world, &fixed);

    /* A turntable, a shoulder and an elbow. Each link is 1 long, with its origin at its far end. */
    R3MultibodyJointHandle joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        R3RigidBodyHandle link = r3InsertRigidBody(world, &dynamic);
        R3ColliderDesc shape = r3CuboidColliderDesc(r3Vector(0.125, 0.5, 0.125));
        shape.position.translation.y = -0.5;
        shape.density = 100;
        r3InsertCollider(link, &shape);

        R3JointDesc hinge = r3RevoluteJointDesc(i == 0 ? r3Vector(0, 1, 0) : r3Vector(0, 0, 1));
        hinge.localFrame2.translation.y = -1;
        hinge.contactsEnabled = 0;
        r3JointDesc_SetMotorModel(&hinge, R3_AXIS_ANG_X, R3_MOTOR_FORCE_BASED);
        joints[i] = r3InsertMultibodyJoint(tip, link, &hinge);
        tip = link;
    }
    /* The first step puts the links in place, and leaves one degree of freedom for each hinge. */
    r3Step(world, NULL, NULL);

    R3InverseKinematicsOptions options = r3DefaultInverseKinematicsOptions();
    options.constrained_axes = 1 << R3_AXIS_LIN_X | 1 << R3_AXIS_LIN_Y | 1 << R3_AXIS_LIN_Z;
    options.damping = 0.25;
    options.max_iters = 100;

    R3Recorder *page = r3NewRecorder("robot_arm.html", "A robot arm");
    const R3Vector targets[] = {{1, 2, 0}, {1, 1, 1}, {0, 1.5, 1.5}};
    for (int goal = 0; goal < 3; goal++) {
        R3Vector target = targets[goal];
        R3Real turns[JOINTS] = {0};
        r3MultibodyJoint_InverseKinematics(joints[JOINTS - 1], &options, r3TranslationPose(target), NULL,
                                           NULL, turns, JOINTS);
        /* r3MultibodyJoint_ApplyDisplacements would jump there at once. */
        for (int i = 0; i < JOINTS; i++)
            aim_motor(joints[i], hinge_angle(joints[i]) + turns[i]);
        for (int step = 0; step < 90; step++) {
            r3Step(world, NULL, NULL);
            r3Recorder_Point(page, target, 0xe0353f);
            r3Recorder_Label(page, target, "target");
            r3Recorder_Frame(page, world, (90 * goal + step) * r3TimeStep(world));
        }

        R3Vector hand = r3RigidBody_Translation(tip);
        printf("target (%.2f, %.2f, %.2f), hand (%.2f, %.2f, %.2f)\n", target.x, target.y, target.z, hand.x,
               hand.y, hand.z);
    }

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
