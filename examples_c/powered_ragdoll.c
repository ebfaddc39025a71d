/* A ragdoll whose hips are carried along plays a walk, takes a hit, and at last goes limp and falls. */
#include <math.h>
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

/* A joint and its part of the animation: it swings about `axis` of its own frame. */
typedef struct Bone {
    R3RigidBodyHandle parent, body;
    R3ImpulseJointHandle joint;
    R3Vector axis;
    R3Real middle, swing, strength;
} Bone;

static Bone bones[10];
static int bone_count;

/* A capsule between two points. Its body has the world's axes, so every joint starts at the identity. */
static R3RigidBodyHandle add_limb(R3World *world, R3Vector from, R3Vector to, R3Real radius) {
    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation = from;
    R3RigidBodyHandle limb = r3InsertRigidBody(world, &body);
    R3ColliderDesc shape = r3CapsuleColliderDesc(r3Vector(0, 0, 0), r3VectorSub(to, from), radius);
    shape.density = 1000;
    r3InsertCollider(limb, &shape);
    return limb;
}

/* Adds a limb that is jointed to `parent` at `from`, with a drive of at most `strength` newton metres. */
static Bone *grow(R3RigidBodyHandle parent, R3JointDesc joint, R3Vector from, R3Vector to, R3Real radius,
                  R3Real strength) {
    Bone *bone = &bones[bone_count++];
    *bone = (Bone){.parent = parent, .axis = r3Vector(1, 0, 0), .strength = strength};
    bone->body = add_limb(parent.world, from, to, radius);
    joint.localFrame1.translation = r3VectorSub(from, r3RigidBody_Translation(parent));
    joint.contactsEnabled = 0;
    bone->joint = r3InsertImpulseJoint(parent, bone->body, &joint);
    R3RotationDrive drive = r3DefaultRotationDrive();
    drive.frequency = 20;
    drive.maxTorque = strength;
    r3ImpulseJoint_SetRotationDrive(bone->joint, drive, 1);
    return bone;
}

/* A ball joint that swings up to `swing` radians from `direction`, and twists a little about it. */
static R3JointDesc cone(R3Vector direction, R3Real swing) {
    R3JointDesc joint = r3SphericalJointDesc();
    r3JointDesc_SetLocalAxis1(&joint, direction);
    r3JointDesc_SetLocalAxis2(&joint, direction);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_X, -0.4f, 0.4f);
    r3JointDesc_SetConeLimit(&joint, swing);
    return joint;
}

static R3JointDesc hinge(R3Vector axis) {
    R3JointDesc joint = r3RevoluteJointDesc(axis);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_X, 0, 2.4f);
    return joint;
}

/* Has a bone swing about an axis of its parent, which a drive's target needs in the joint's frame. */
static R3RigidBodyHandle animate(Bone *bone, R3Vector axis, R3Real middle, R3Real swing) {
    R3Pose frame = r3ImpulseJoint_Desc(bone->joint).localFrame1;
    bone->axis = r3RotationTransformVector(r3PoseInverse(frame).rotation, axis);
    bone->middle = middle, bone->swing = swing;
    return bone->body;
}

static R3RigidBodyHandle build(R3World *world) {
    R3Vector up = r3Vector(0, 1, 0), down = r3Vector(0, -1, 0), x = r3Vector(1, 0, 0),
             back = r3Vector(-1, 0, 0);
    R3RigidBodyHandle hips = add_limb(world, r3Vector(0, 1, 0), r3Vector(0, 1.02f, 0), 0.13f);
    Bone *spine = grow(hips, cone(up, 0.7f), r3Vector(0, 1.2f, 0), r3Vector(0, 1.4f, 0), 0.14f, 200);
    R3RigidBodyHandle chest = animate(spine, up, 0, 0.15f);
    grow(chest, cone(up, 0.6f), r3Vector(0, 1.64f, 0), r3Vector(0, 1.7f, 0), 0.1f, 30);
    for (R3Real side = -1; side <= 1; side += 2) {
        R3Vector shoulder = r3Vector(0.26f * side, 1.48f, 0), elbow = r3Vector(0.26f * side, 1.18f, 0);
        R3Vector hand = r3Vector(0.26f * side, 0.9f, 0), foot = r3Vector(0.1f * side, 0.08f, 0);
        R3RigidBodyHandle arm =
            animate(grow(chest, cone(down, 1.5f), shoulder, elbow, 0.05f, 60), x, 0, 0.5f * side);
        animate(grow(arm, hinge(back), elbow, hand, 0.04f, 40), back, 0.6f, -0.3f * side);

        R3Vector hip = r3Vector(0.1f * side, 0.92f, 0), knee = r3Vector(0.1f * side, 0.5f, 0);
        R3RigidBodyHandle thigh =
            animate(grow(hips, cone(down, 1.2f), hip, knee, 0.075f, 300), x, -0.1f, -0.5f * side);
        animate(grow(thigh, hinge(x), knee, foot, 0.06f, 200), x, 0.5f, -0.4f * side);
    }
    return hips;
}

/* The pose at a time, which fades in from the rest pose. */
static R3Rotation sample(const Bone *bone, R3Real time) {
    R3Real angle = (bone->middle + bone->swing * r3Sin(6 * time)) * (time < 0.5f ? 2 * time : 1);
    return r3RotationFromAxisAngle(bone->axis, angle);
}

/* In degrees. */
static double worst_error(void) {
    double worst = 0;
    for (Bone *bone = bones; bone < bones + bone_count; bone++) {
        R3JointDesc joint = r3ImpulseJoint_Desc(bone->joint);
        R3Rotation frame1 = r3RotationMul(r3RigidBody_Rotation(bone->parent), joint.localFrame1.rotation);
        R3Rotation a = r3RotationMul(frame1, r3ImpulseJoint_RotationDrive(bone->joint).target);
        R3Rotation b = r3RotationMul(r3RigidBody_Rotation(bone->body), joint.localFrame2.rotation);
        R3Rotation gap = r3RotationMul(r3RotationInverse(a), b);
        worst =
            fmax(worst, 114.6 * r3Atan2(r3VectorLength(r3Vector(gap.x, gap.y, gap.z)), (R3Real)fabs(gap.w)));
    }
    return worst;
}

int main(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3HalfspaceColliderDesc(r3Vector(0, 1, 0));
    r3InsertColliderWithoutParent(world, &ground);
    R3RigidBodyHandle hips = build(world);
    r3RigidBody_SetBodyType(hips, R3_KINEMATIC_POSITION_BASED, 1);

    R3Recorder *page = r3NewRecorder("powered_ragdoll.html", "A powered ragdoll");
    int step = 1;
    for (; step <= 240; step++) {
        R3Real time = step * r3TimeStep(world);
        r3RigidBody_SetNextKinematicTranslation(hips, r3Vector(0, 1, 1.2f * time * time / (time + 0.5f)));
        for (Bone *bone = bones; bone < bones + bone_count; bone++)
            r3ImpulseJoint_SetNextDriveTarget(bone->joint, sample(bone, time));
        if (step == 115) {
            printf("A hit on the chest\n");
            r3RigidBody_ApplyImpulse(bones[0].body, r3Vector(20, 0, -130), 1);
        }
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, time);
        if (step % 30 == 0)
            printf("%.1f s: the worst joint is %.1f degrees off the animation\n", time, worst_error());
    }

    /* Without a frequency, a drive is friction. */
    r3RigidBody_SetBodyType(hips, R3_DYNAMIC, 1);
    for (Bone *bone = bones; bone < bones + bone_count; bone++) {
        R3RotationDrive limp = r3DefaultRotationDrive();
        limp.frequency = 0;
        limp.maxTorque = bone->strength / 50;
        r3ImpulseJoint_SetRotationDrive(bone->joint, limp, 1);
    }
    for (; step <= 900 && !r3RigidBody_IsSleeping(hips); step++) {
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    printf("%.1f s: the limp ragdoll %s\n", step / 60.0,
           r3RigidBody_IsSleeping(hips) ? "sleeps" : "still moves");

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
