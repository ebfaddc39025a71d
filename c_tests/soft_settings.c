/* The world's soft-body settings are checked, stored and returned. */
#include "harness.h"

/* The setting starts at its default, takes `good` in `stored` too, and keeps that when `bad` is refused. */
#define CHECK_SETTING(getter, setter, initial, stored, usual, good, bad)                                     \
    do {                                                                                                     \
        CHECK_NEAR(initial, usual, 1e-6 * (usual));                                                          \
        CHECK(rx(getter)(world) == (initial));                                                               \
        rx(setter)(world, good);                                                                             \
        if ((bad) != 0)                                                                                      \
            CHECK_FAILS(rx(setter)(world, bad), RX(INVALID_ARGUMENT), "value");                              \
        CHECK(rx(getter)(world) == (good) && (stored) == (good));                                            \
    } while (0)

#define GENERAL(Name, field, ...)                                                                            \
    CHECK_SETTING(SoftBodies##Name, SoftBodiesSet##Name, rx(DefaultSoftBodiesSettings)().field,              \
                  rx(IntegrationParameters)(world).softBodies.field, __VA_ARGS__)

#define RECOVERY(Name, field, ...)                                                                           \
    CHECK_SETTING(Recovery##Name, RecoverySet##Name, rx(DefaultSoftRecoverySettings)().field,                \
                  rx(IntegrationParameters)(world).softBodies.recovery.field, __VA_ARGS__)

#define FEM(Name, field, ...)                                                                                \
    CHECK_SETTING(Fem##Name, FemSet##Name, rx(DefaultSoftFemParameters)().field, rx(Fem##Name)(world),       \
                  __VA_ARGS__)

/* In place of a bad value, for a setting that has none. */
#define NONE 0
#define TOO_MANY SIZE_MAX

static void each_setting_is_kept_by_itself(void) {
    World *world = rx(NewWorld)();
    GENERAL(ResweepStrain, resweepStrain, 0.75, 2.5, -1);
    GENERAL(MaxExtraSubsteps, maxExtraSubsteps, 4, 7, TOO_MANY);
    GENERAL(ContactStiffening, contactStiffening, 4, 2.5, -1);
    RECOVERY(AuthoredVelocityMargin, authoredVelocityMargin, 1, 0, 2);
    RECOVERY(EdgeSpeculation, edgeSpeculation, 0, 1, 2);
    RECOVERY(InvertedCellDetection, invertedCellDetection, 1, 0, 2);
    RECOVERY(SelfCrossingDetection, selfCrossingDetection, 1, 0, 2);
    RECOVERY(DetectionMotionGating, detectionMotionGating, 1, 0, 2);
    RECOVERY(CrossBodyDetection, crossBodyDetection, 1, 0, 2);
    RECOVERY(SelfStandDown, selfStandDown, 1, 0, 2);
    RECOVERY(CrossBodyExpelGate, crossBodyExpelGate, 1, 0, 2);
    RECOVERY(EdgeStandDown, edgeStandDown, 1, 0, 2);
    RECOVERY(CrossingRepulsion, crossingRepulsion, 0, 1, 2);
    RECOVERY(CrossingRepulsionGuide, crossingRepulsionGuide, 0, 1, 2);
    RECOVERY(CrossingRepulsionSelfGuide, crossingRepulsionSelfGuide, 0, 1, 2);
    RECOVERY(RecoveryPace, recoveryPace, 0.5, 2.5, -1);
    RECOVERY(OverlapConstraints, overlapConstraints, 1, 0, 2);
    RECOVERY(OverlapRigid, overlapRigid, 1, 0, 2);
    RECOVERY(OverlapSkipSelfTangled, overlapSkipSelfTangled, 1, 0, 2);
    RECOVERY(OverlapEdgeStandDown, overlapEdgeStandDown, 1, 0, 2);
    RECOVERY(OverlapConstraintPace, overlapConstraintPace, 1, 2.5, -1);
    RECOVERY(OverlapPatchConstraints, overlapPatchConstraints, 2, RX(SOFT_PATCH_CONSTRAINTS_KEEP), 3);
    RECOVERY(OverlapSkinVolume, overlapSkinVolume, 0, 1, 2);
    RECOVERY(OverlapKeptDepth, overlapKeptDepth, 0, 2.5, -1);
    RECOVERY(OverlapSelfRegions, overlapSelfRegions, 0, 1, 2);
    RECOVERY(OverlapNormalPush, overlapNormalPush, 1, 0, 2);
    RECOVERY(OverlapMultiVolume, overlapMultiVolume, 0, 1, 2);
    RECOVERY(OverlapSplit, overlapSplit, 3, 9, NONE);
    RECOVERY(OverlapPatience, overlapPatience, 240, 9, NONE);
    RECOVERY(OverlapProgressMargin, overlapProgressMargin, 0.02, 2.5, -1);
    FEM(LinearTolerance, linearTolerance, 1e-5, 2.5, -1);
    FEM(MaxLinearIterations, maxLinearIterations, 20, 7, TOO_MANY);
    FEM(MaxDenseDofs, maxDenseDofs, 600, 7, TOO_MANY);
    rx(FreeWorld)(world);
}

static void integration_parameters_leave_the_fem_ones_alone(void) {
    World *world = rx(NewWorld)();
    rx(FemSetMaxDenseDofs)(world, 5);
    rx(RecoverySetRecoveryPace)(world, 3);
    Rx(IntegrationParameters) defaults = rx(DefaultIntegrationParameters)();
    rx(SetIntegrationParameters)(world, &defaults);
    CHECK(rx(FemMaxDenseDofs)(world) == 5 && rx(RecoveryRecoveryPace)(world) == 0.5);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(each_setting_is_kept_by_itself);
    RUN(integration_parameters_leave_the_fem_ones_alone);
    return 0;
}
