//! The soft-body settings, one at a time.

use super::soft_settings::*;
use crate::capi::prelude::*;
use crate::settings::{DEFAULT_FEM, SoftBodySettings};

fn settings(world: *const RxWorld) -> Result<RxSoftBodiesSettings> {
    read(world, |world| Ok(world.settings().soft_bodies.into()))
}

fn change(world: *mut RxWorld, edit: impl FnOnce(&mut RxSoftBodiesSettings)) -> Result<()> {
    write(world, |world| {
        let mut settings = *world.settings();
        let mut changed = RxSoftBodiesSettings::from(settings.soft_bodies);
        edit(&mut changed);
        settings.soft_bodies = changed.checked("softBodies").map_err(as_value)?;
        world.set_settings(settings)
    })
}

fn fem(world: *const RxWorld) -> Result<RxSoftFemParameters> {
    read(world, |world| Ok(world.fem_parameters().into()))
}

fn change_fem(world: *mut RxWorld, edit: impl FnOnce(&mut RxSoftFemParameters)) -> Result<()> {
    write(world, |world| {
        let mut changed = RxSoftFemParameters::from(world.fem_parameters());
        edit(&mut changed);
        changed.checked().map(|words| world.set_fem_parameters(words)).map_err(as_value)
    })
}

/// Names the argument, and the setting that it stands for.
fn as_value(error: Error) -> Error {
    Error::invalid("value", format_args!("for {error}"))
}

c_infallible!(
    /// The soft-body settings of a new world.
    fn DefaultSoftBodiesSettings() -> RxSoftBodiesSettings {
        SoftBodySettings::default().into()
    }

    /// The recovery settings of a new world.
    fn DefaultSoftRecoverySettings() -> RxSoftRecoverySettings {
        DefaultSoftBodiesSettings().recovery
    }

    /// The finite-element parameters of a new world.
    fn DefaultSoftFemParameters() -> RxSoftFemParameters {
        DEFAULT_FEM.into()
    }
);

c_functions!(
    /// RxSoftBodiesSettings.resweepStrain, which has no effect.
    fn SoftBodiesResweepStrain(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.resweepStrain)
    }

    /// Sets RxSoftBodiesSettings.resweepStrain alone.
    fn SoftBodiesSetResweepStrain(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.resweepStrain = value)
    }

    /// RxSoftBodiesSettings.maxExtraSubsteps, which has no effect.
    fn SoftBodiesMaxExtraSubsteps(world: *const RxWorld) -> usize {
        Ok(settings(world)?.maxExtraSubsteps)
    }

    /// Sets RxSoftBodiesSettings.maxExtraSubsteps alone.
    fn SoftBodiesSetMaxExtraSubsteps(world: *mut RxWorld, value: usize) -> RxStatus {
        change(world, |all| all.maxExtraSubsteps = value)
    }

    /// RxSoftBodiesSettings.contactStiffening, which has no effect.
    fn SoftBodiesContactStiffening(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.contactStiffening)
    }

    /// Sets RxSoftBodiesSettings.contactStiffening alone.
    fn SoftBodiesSetContactStiffening(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.contactStiffening = value)
    }

    /// RxSoftRecoverySettings.authoredVelocityMargin, which has no effect.
    fn RecoveryAuthoredVelocityMargin(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.authoredVelocityMargin)
    }

    /// Sets RxSoftRecoverySettings.authoredVelocityMargin alone.
    fn RecoverySetAuthoredVelocityMargin(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.authoredVelocityMargin = value)
    }

    /// RxSoftRecoverySettings.edgeSpeculation, which has no effect.
    fn RecoveryEdgeSpeculation(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.edgeSpeculation)
    }

    /// Sets RxSoftRecoverySettings.edgeSpeculation alone.
    fn RecoverySetEdgeSpeculation(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.edgeSpeculation = value)
    }

    /// RxSoftRecoverySettings.invertedCellDetection, which has no effect.
    fn RecoveryInvertedCellDetection(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.invertedCellDetection)
    }

    /// Sets RxSoftRecoverySettings.invertedCellDetection alone.
    fn RecoverySetInvertedCellDetection(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.invertedCellDetection = value)
    }

    /// RxSoftRecoverySettings.selfCrossingDetection, which has no effect.
    fn RecoverySelfCrossingDetection(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.selfCrossingDetection)
    }

    /// Sets RxSoftRecoverySettings.selfCrossingDetection alone.
    fn RecoverySetSelfCrossingDetection(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.selfCrossingDetection = value)
    }

    /// RxSoftRecoverySettings.detectionMotionGating, which has no effect.
    fn RecoveryDetectionMotionGating(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.detectionMotionGating)
    }

    /// Sets RxSoftRecoverySettings.detectionMotionGating alone.
    fn RecoverySetDetectionMotionGating(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.detectionMotionGating = value)
    }

    /// RxSoftRecoverySettings.crossBodyDetection, which has no effect.
    fn RecoveryCrossBodyDetection(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.crossBodyDetection)
    }

    /// Sets RxSoftRecoverySettings.crossBodyDetection alone.
    fn RecoverySetCrossBodyDetection(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.crossBodyDetection = value)
    }

    /// RxSoftRecoverySettings.selfStandDown, which has no effect.
    fn RecoverySelfStandDown(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.selfStandDown)
    }

    /// Sets RxSoftRecoverySettings.selfStandDown alone.
    fn RecoverySetSelfStandDown(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.selfStandDown = value)
    }

    /// RxSoftRecoverySettings.crossBodyExpelGate, which has no effect.
    fn RecoveryCrossBodyExpelGate(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.crossBodyExpelGate)
    }

    /// Sets RxSoftRecoverySettings.crossBodyExpelGate alone.
    fn RecoverySetCrossBodyExpelGate(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.crossBodyExpelGate = value)
    }

    /// RxSoftRecoverySettings.edgeStandDown, which has no effect.
    fn RecoveryEdgeStandDown(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.edgeStandDown)
    }

    /// Sets RxSoftRecoverySettings.edgeStandDown alone.
    fn RecoverySetEdgeStandDown(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.edgeStandDown = value)
    }

    /// RxSoftRecoverySettings.crossingRepulsion, which has no effect.
    fn RecoveryCrossingRepulsion(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.crossingRepulsion)
    }

    /// Sets RxSoftRecoverySettings.crossingRepulsion alone.
    fn RecoverySetCrossingRepulsion(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.crossingRepulsion = value)
    }

    /// RxSoftRecoverySettings.crossingRepulsionGuide, which has no effect.
    fn RecoveryCrossingRepulsionGuide(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.crossingRepulsionGuide)
    }

    /// Sets RxSoftRecoverySettings.crossingRepulsionGuide alone.
    fn RecoverySetCrossingRepulsionGuide(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.crossingRepulsionGuide = value)
    }

    /// RxSoftRecoverySettings.crossingRepulsionSelfGuide, which has no effect.
    fn RecoveryCrossingRepulsionSelfGuide(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.crossingRepulsionSelfGuide)
    }

    /// Sets RxSoftRecoverySettings.crossingRepulsionSelfGuide alone.
    fn RecoverySetCrossingRepulsionSelfGuide(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.crossingRepulsionSelfGuide = value)
    }

    /// The speed at which overlapping soft bodies part, in length units a second.
    fn RecoveryRecoveryPace(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.recovery.recoveryPace)
    }

    /// Sets RxSoftRecoverySettings.recoveryPace alone.
    fn RecoverySetRecoveryPace(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.recovery.recoveryPace = value)
    }

    /// RxSoftRecoverySettings.overlapConstraints, which has no effect.
    fn RecoveryOverlapConstraints(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapConstraints)
    }

    /// Sets RxSoftRecoverySettings.overlapConstraints alone.
    fn RecoverySetOverlapConstraints(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapConstraints = value)
    }

    /// RxSoftRecoverySettings.overlapRigid, which has no effect.
    fn RecoveryOverlapRigid(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapRigid)
    }

    /// Sets RxSoftRecoverySettings.overlapRigid alone.
    fn RecoverySetOverlapRigid(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapRigid = value)
    }

    /// RxSoftRecoverySettings.overlapSkipSelfTangled, which has no effect.
    fn RecoveryOverlapSkipSelfTangled(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapSkipSelfTangled)
    }

    /// Sets RxSoftRecoverySettings.overlapSkipSelfTangled alone.
    fn RecoverySetOverlapSkipSelfTangled(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapSkipSelfTangled = value)
    }

    /// RxSoftRecoverySettings.overlapEdgeStandDown, which has no effect.
    fn RecoveryOverlapEdgeStandDown(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapEdgeStandDown)
    }

    /// Sets RxSoftRecoverySettings.overlapEdgeStandDown alone.
    fn RecoverySetOverlapEdgeStandDown(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapEdgeStandDown = value)
    }

    /// RxSoftRecoverySettings.overlapConstraintPace, which has no effect.
    fn RecoveryOverlapConstraintPace(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.recovery.overlapConstraintPace)
    }

    /// Sets RxSoftRecoverySettings.overlapConstraintPace alone.
    fn RecoverySetOverlapConstraintPace(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.recovery.overlapConstraintPace = value)
    }

    /// RxSoftRecoverySettings.overlapPatchConstraints, which has no effect.
    fn RecoveryOverlapPatchConstraints(world: *const RxWorld) -> u32 {
        Ok(settings(world)?.recovery.overlapPatchConstraints)
    }

    /// Sets RxSoftRecoverySettings.overlapPatchConstraints alone.
    fn RecoverySetOverlapPatchConstraints(world: *mut RxWorld, value: u32) -> RxStatus {
        change(world, |all| all.recovery.overlapPatchConstraints = value)
    }

    /// RxSoftRecoverySettings.overlapSkinVolume, which has no effect.
    fn RecoveryOverlapSkinVolume(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapSkinVolume)
    }

    /// Sets RxSoftRecoverySettings.overlapSkinVolume alone.
    fn RecoverySetOverlapSkinVolume(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapSkinVolume = value)
    }

    /// RxSoftRecoverySettings.overlapKeptDepth, which has no effect.
    fn RecoveryOverlapKeptDepth(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.recovery.overlapKeptDepth)
    }

    /// Sets RxSoftRecoverySettings.overlapKeptDepth alone.
    fn RecoverySetOverlapKeptDepth(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.recovery.overlapKeptDepth = value)
    }

    /// RxSoftRecoverySettings.overlapSelfRegions, which has no effect.
    fn RecoveryOverlapSelfRegions(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapSelfRegions)
    }

    /// Sets RxSoftRecoverySettings.overlapSelfRegions alone.
    fn RecoverySetOverlapSelfRegions(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapSelfRegions = value)
    }

    /// RxSoftRecoverySettings.overlapNormalPush, which has no effect.
    fn RecoveryOverlapNormalPush(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapNormalPush)
    }

    /// Sets RxSoftRecoverySettings.overlapNormalPush alone.
    fn RecoverySetOverlapNormalPush(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapNormalPush = value)
    }

    /// RxSoftRecoverySettings.overlapMultiVolume, which has no effect.
    fn RecoveryOverlapMultiVolume(world: *const RxWorld) -> RxBool {
        Ok(settings(world)?.recovery.overlapMultiVolume)
    }

    /// Sets RxSoftRecoverySettings.overlapMultiVolume alone.
    fn RecoverySetOverlapMultiVolume(world: *mut RxWorld, value: RxBool) -> RxStatus {
        change(world, |all| all.recovery.overlapMultiVolume = value)
    }

    /// RxSoftRecoverySettings.overlapSplit, which has no effect.
    fn RecoveryOverlapSplit(world: *const RxWorld) -> u32 {
        Ok(settings(world)?.recovery.overlapSplit)
    }

    /// Sets RxSoftRecoverySettings.overlapSplit alone.
    fn RecoverySetOverlapSplit(world: *mut RxWorld, value: u32) -> RxStatus {
        change(world, |all| all.recovery.overlapSplit = value)
    }

    /// RxSoftRecoverySettings.overlapPatience, which has no effect.
    fn RecoveryOverlapPatience(world: *const RxWorld) -> u32 {
        Ok(settings(world)?.recovery.overlapPatience)
    }

    /// Sets RxSoftRecoverySettings.overlapPatience alone.
    fn RecoverySetOverlapPatience(world: *mut RxWorld, value: u32) -> RxStatus {
        change(world, |all| all.recovery.overlapPatience = value)
    }

    /// RxSoftRecoverySettings.overlapProgressMargin, which has no effect.
    fn RecoveryOverlapProgressMargin(world: *const RxWorld) -> RxReal {
        Ok(settings(world)?.recovery.overlapProgressMargin)
    }

    /// Sets RxSoftRecoverySettings.overlapProgressMargin alone.
    fn RecoverySetOverlapProgressMargin(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change(world, |all| all.recovery.overlapProgressMargin = value)
    }

    /// RxSoftFemParameters.linearTolerance, which has no effect.
    fn FemLinearTolerance(world: *const RxWorld) -> RxReal {
        Ok(fem(world)?.linearTolerance)
    }

    /// Sets RxSoftFemParameters.linearTolerance alone.
    fn FemSetLinearTolerance(world: *mut RxWorld, value: RxReal) -> RxStatus {
        change_fem(world, |all| all.linearTolerance = value)
    }

    /// RxSoftFemParameters.maxLinearIterations, which has no effect.
    fn FemMaxLinearIterations(world: *const RxWorld) -> usize {
        Ok(fem(world)?.maxLinearIterations)
    }

    /// Sets RxSoftFemParameters.maxLinearIterations alone.
    fn FemSetMaxLinearIterations(world: *mut RxWorld, value: usize) -> RxStatus {
        change_fem(world, |all| all.maxLinearIterations = value)
    }

    /// RxSoftFemParameters.maxDenseDofs, which has no effect.
    fn FemMaxDenseDofs(world: *const RxWorld) -> usize {
        Ok(fem(world)?.maxDenseDofs)
    }

    /// Sets RxSoftFemParameters.maxDenseDofs alone.
    fn FemSetMaxDenseDofs(world: *mut RxWorld, value: usize) -> RxStatus {
        change_fem(world, |all| all.maxDenseDofs = value)
    }
);
