/* A ragdoll of capsules, with cones at its shoulders and hips and hinges at its elbows and knees, is shoved
 * over and comes to rest. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

/* A capsule between two points. Its body has the world's axes, so every joint starts at zero. */
static R3RigidBodyHandle add_limb(R3World *world, R3Vector from, R3Vector to, R3Real radius) {
    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation = from;
    /* Without damping, a limb that leans on the rim of its cone swings along it for ever. */
    body.linearDamping = 0.5;
    body.angularDamping = 6;
    R3RigidBodyHandle limb = r3InsertRigidBody(world, &body);
    R3ColliderDesc shape = r3CapsuleColliderDesc(r3Vector(0, 0, 0), r3VectorSub(to, from), radius);
    shape.density = 1000;
    r3InsertCollider(limb, &shape);
    return limb;
}

/* A motor that aims at no speed, with a low cap, is friction in the joint. */
static void add_friction(R3JointDesc *joint, uint32_t axis) {
    r3JointDesc_SetMotorVelocity(joint, axis, 0, 100);
    r3JointDesc_SetMotorMaxForce(joint, axis, 1);
}

/* A ball joint that swings up to `swing` radians from `direction`, and twists a little about it. */
static R3JointDesc cone(R3Vector direction, R3Real swing) {
    R3JointDesc joint = r3SphericalJointDesc();
    r3JointDesc_SetLocalAxis1(&joint, direction);
    r3JointDesc_SetLocalAxis2(&joint, direction);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_X, -0.4f, 0.4f);
    r3JointDesc_SetCoupledAxes(&joint, 1 << R3_AXIS_ANG_Y | 1 << R3_AXIS_ANG_Z);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_Y, 0, swing);
    add_friction(&joint, R3_AXIS_ANG_X);
    return joint;
}

/* Bends one way only. */
static R3JointDesc hinge(R3Vector axis) {
    R3JointDesc joint = r3RevoluteJointDesc(axis);
    r3JointDesc_SetLimits(&joint, R3_AXIS_ANG_X, 0, 2.4f);
    add_friction(&joint, R3_AXIS_ANG_X);
    return joint;
}

/* Adds a limb that is jointed to `parent` at `from`. */
static R3RigidBodyHandle grow(R3RigidBodyHandle parent, R3JointDesc joint, R3Vector from, R3Vector to,
                              R3Real radius) {
    R3RigidBodyHandle limb = add_limb(parent.world, from, to, radius);
    r3JointDesc_SetLocalAnchor1(&joint, r3VectorSub(from, r3RigidBody_Translation(parent)));
    /* The two capsules overlap at the joint. */
    r3JointDesc_SetContactsEnabled(&joint, 0);
    r3InsertImpulseJoint(parent, limb, &joint);
    return limb;
}

int main(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3HalfspaceColliderDesc(r3Vector(0, 1, 0));
    r3InsertColliderWithoutParent(world, &ground);

    R3Vector up = r3Vector(0, 1, 0), down = r3Vector(0, -1, 0);
    R3RigidBodyHandle torso = add_limb(world, r3Vector(0, 1, 0), r3Vector(0, 1.35f, 0), 0.15f);
    R3RigidBodyHandle head = grow(torso, cone(up, 0.6f), r3Vector(0, 1.6f, 0), r3Vector(0, 1.68f, 0), 0.1f);
    for (R3Real side = -1; side <= 1; side += 2) {
        R3Vector shoulder = r3Vector(0.2f * side, 1.42f, 0), elbow = r3Vector(0.5f * side, 1.42f, 0);
        R3RigidBodyHandle arm = grow(torso, cone(r3Vector(side, 0, 0), 1.5f), shoulder, elbow, 0.05f);
        grow(arm, hinge(r3Vector(0, -side, 0)), elbow, r3Vector(0.8f * side, 1.42f, 0), 0.045f);

        R3Vector hip = r3Vector(0.1f * side, 0.9f, 0), knee = r3Vector(0.1f * side, 0.48f, 0);
        R3RigidBodyHandle thigh = grow(torso, cone(down, 1), hip, knee, 0.075f);
        grow(thigh, hinge(r3Vector(1, 0, 0)), knee, r3Vector(0.1f * side, 0.06f, 0), 0.06f);
    }

    r3RigidBody_ApplyImpulse(torso, r3Vector(15, 0, -60), 1);
    R3Recorder *page = r3NewRecorder("ragdoll.html", "A ragdoll");
    for (int step = 0; step < 600 && !r3RigidBody_IsSleeping(torso); step++) {
        if (step % 30 == 0)
            printf("%.1f s: the head is at height %.2f\n", step / 60.0, r3RigidBody_Translation(head).y);
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    printf("The ragdoll %s, with %zu joints\n", r3RigidBody_IsSleeping(torso) ? "sleeps" : "still moves",
           r3ImpulseJointCount(world));

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
