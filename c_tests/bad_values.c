/* A setter that is given a bad value names the argument, and the run goes on as if it had not been called. */
#include "stage.h"

enum { BOXES = 100 };

#define REFUSED(call, argument) CHECK_FAILS(call, RX(INVALID_ARGUMENT), argument)

static void offer_non_finite(Body body, Body platform, Real bad) {
    Collider collider = collider_of(body);
    Vector vector = vec(1, bad, 0), good = vec(1, 1, 0);
    Pose pose = rx(TranslationPose)(vector);
    Rx(Rotation) rotation = rotation_z(bad);
    REFUSED(rx(RigidBody_SetPosition)(body, pose, 1), "value");
    REFUSED(rx(RigidBody_SetPosition)(body, rx(Pose)(good, rotation), 1), "value");
    REFUSED(rx(RigidBody_SetTranslation)(body, vector, 1), "value");
    REFUSED(rx(RigidBody_SetRotation)(body, rotation, 1), "value");
    REFUSED(rx(RigidBody_SetLinvel)(body, vector, 1), "value");
    REFUSED(rx(RigidBody_SetAngvel)(body, about_z(bad), 1), "value");
    REFUSED(rx(RigidBody_SetGravityScale)(body, bad, 1), "value");
    REFUSED(rx(RigidBody_AddForce)(body, vector, 1), "value");
    REFUSED(rx(RigidBody_AddTorque)(body, about_z(bad), 1), "value");
    REFUSED(rx(RigidBody_AddForceAtPoint)(body, good, vector, 1), "point");
    REFUSED(rx(RigidBody_AddStepForce)(body, vector, 1), "value");
    REFUSED(rx(RigidBody_AddStepTorque)(body, about_z(bad), 1), "value");
    REFUSED(rx(RigidBody_AddStepForceAtPoint)(body, good, vector, 1), "point");
    REFUSED(rx(RigidBody_ApplyImpulse)(body, vector, 1), "value");
    REFUSED(rx(RigidBody_ApplyTorqueImpulse)(body, about_z(bad), 1), "value");
    REFUSED(rx(RigidBody_ApplyImpulseAtPoint)(body, good, vector, 1), "point");
    REFUSED(rx(RigidBody_VelocityAtPoint)(body, vector), "point");
    REFUSED(rx(RigidBody_SetNextKinematicPosition)(platform, pose), "value");
    REFUSED(rx(RigidBody_SetNextKinematicTranslation)(platform, vector), "value");
    REFUSED(rx(RigidBody_SetNextKinematicRotation)(platform, rotation), "value");
    REFUSED(rx(Collider_SetPosition)(collider, pose), "value");
    REFUSED(rx(Collider_SetPositionWrtParent)(collider, pose), "value");
    REFUSED(rx(Collider_SetTranslation)(collider, vector), "value");
    REFUSED(rx(Collider_SetRotation)(collider, rotation), "value");
    REFUSED(rx(SetGravity)(body.world, vector), "value");

    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vector;
    REFUSED(rx(InsertRigidBody)(body.world, &desc), "linvel");
}

static void offer_amount(Body body, Real bad) {
    World *world = body.world;
    Collider collider = collider_of(body);
    Rx(MassProperties) mass = rx(MassProperties)(ZERO, bad, about_z(1));
    Rx(MassProperties) inertia = rx(MassProperties)(ZERO, 1, about_z(bad));
    REFUSED(rx(RigidBody_SetLinearDamping)(body, bad), "value");
    REFUSED(rx(RigidBody_SetAngularDamping)(body, bad), "value");
    REFUSED(rx(RigidBody_SetAdditionalMass)(body, bad, 1), "value");
    REFUSED(rx(RigidBody_SetAdditionalMassProperties)(body, mass, 1), "mass");
    REFUSED(rx(Collider_SetMassProperties)(collider, inertia), "principal_inertia");
    REFUSED(rx(Collider_SetDensity)(collider, bad), "value");
    REFUSED(rx(Collider_SetMass)(collider, bad), "value");
    REFUSED(rx(Collider_SetFriction)(collider, bad), "value");
    REFUSED(rx(Collider_SetRestitution)(collider, bad), "value");
    REFUSED(rx(Collider_SetContactSkin)(collider, bad), "value");
    REFUSED(rx(Collider_SetContactForceEventThreshold)(collider, bad), "value");
    REFUSED(rx(SetTimeStep)(world, bad), "SetTimeStep");
    REFUSED(rx(SetLengthUnit)(world, bad), "SetLengthUnit");
    REFUSED(rx(SetWarmstartCoefficient)(world, bad), "SetWarmstartCoefficient");
    REFUSED(rx(SetNormalizedPredictionDistance)(world, bad), "SetNormalizedPredictionDistance");
    REFUSED(rx(SetContactSoftness)(world, (Rx(SpringCoefficients)){1, bad}), "damping_ratio");

    ColliderDesc desc = rx(CuboidColliderDesc)(vec(1, bad, 1));
    REFUSED(rx(InsertCollider)(body, &desc), "desc.shape");
    Rx(IntegrationParameters) settings = rx(DefaultIntegrationParameters)();
    settings.dt = 1;
    settings.normalizedMaxLinearVelocity = bad;
    REFUSED(rx(SetIntegrationParameters)(world, &settings), "normalizedMaxLinearVelocity");
}

static void offer_unknown_choices(Body body) {
    Collider collider = collider_of(body);
    REFUSED(rx(RigidBody_SetLinvel)(body, vec(9, 9, 9), 2), "wake_up");
    REFUSED(rx(RigidBody_SetEnabled)(body, 2), "value");
    REFUSED(rx(RigidBody_SetBodyType)(body, 4, 1), "value");
    REFUSED(rx(RigidBody_SetLockedAxes)(body, 255, 1), "axes");
    REFUSED(rx(RigidBody_SetAdditionalSolverIterations)(body, SIZE_MAX), "value");
    REFUSED(rx(RemoveRigidBody)(body, 2), "remove_attached_colliders");
    REFUSED(rx(Collider_SetSensor)(collider, 2), "value");
    REFUSED(rx(Collider_SetFrictionCombineRule)(collider, 6), "value");
    REFUSED(rx(Collider_SetCollisionGroups)(collider, groups(0, 0, 2)), "test_mode");
    REFUSED(rx(Collider_SetActiveEvents)(collider, 4), "value");
    REFUSED(rx(Collider_SetActiveHooks)(collider, 8), "value");
    REFUSED(rx(Collider_SetActiveCollisionTypes)(collider, 16), "value");
    REFUSED(rx(Collider_SetVoxel)(collider, (Rx(VoxelKey)){0}, 1), "voxel");
    REFUSED(rx(SetTimeStep)(body.world, 0), "SetTimeStep");
    REFUSED(rx(SetNumSolverIterations)(body.world, 0), "SetNumSolverIterations");
    REFUSED(rx(SetWarmstartCoefficient)(body.world, 2), "SetWarmstartCoefficient");
}

static void run_boxes(int with_bad_calls, Pose *poses) {
    World *world = rx(NewWorld)();
    ColliderDesc deck = rx(CuboidColliderDesc)(vec(40, 0.5, 5));
    Body platform = add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), ZERO, deck), boxes[BOXES];
    for (int i = 0; i < BOXES; i++)
        boxes[i] = add_cube(world, 1.2 * (i % 25) + 0.3 * (i / 25), 1 + 1.1 * (i / 25));
    for (int step = 0; step < BOXES; step++) {
        if (with_bad_calls) {
            const Real bad[] = {NAN, INFINITY, -INFINITY, -1};
            offer_non_finite(boxes[step], platform, bad[step % 3]);
            offer_amount(boxes[step], bad[step % 4]);
            offer_unknown_choices(boxes[step]);
        }
        run(world, 1);
    }
    CHECK(rx(RigidBodyCount)(world) == BOXES + 1 && rx(ColliderCount)(world) == BOXES + 1);
    for (int i = 0; i < BOXES; i++)
        poses[i] = rx(RigidBody_Position)(boxes[i]);
    rx(FreeWorld)(world);
}

static void refused_values_leave_no_trace(void) {
    Pose clean[BOXES], pestered[BOXES];
    run_boxes(0, clean);
    run_boxes(1, pestered);
    CHECK(memcmp(clean, pestered, sizeof clean) == 0);
}

int main(void) {
    RUN(refused_values_leave_no_trace);
    return 0;
}
