//! The soft-body settings. All but the pace of recovery tune another algorithm, so a world only checks and keeps them.

use crate::capi::prelude::*;
use crate::settings::SoftBodySettings;

/// For `overlapPatchConstraints`, which has no effect.
pub const RX_SOFT_PATCH_CONSTRAINTS_KEEP: u32 = 0;
/// For `overlapPatchConstraints`, which has no effect.
pub const RX_SOFT_PATCH_CONSTRAINTS_STAND_DOWN: u32 = 1;
/// For `overlapPatchConstraints`, which has no effect.
pub const RX_SOFT_PATCH_CONSTRAINTS_ALONG_NORMAL: u32 = 2;

/// How tangled soft bodies are pulled apart. All but `recoveryPace` are stored and returned, with no effect.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftRecoverySettings {
    pub authoredVelocityMargin: RxBool,
    pub edgeSpeculation: RxBool,
    pub invertedCellDetection: RxBool,
    pub selfCrossingDetection: RxBool,
    pub detectionMotionGating: RxBool,
    pub crossBodyDetection: RxBool,
    pub selfStandDown: RxBool,
    pub crossBodyExpelGate: RxBool,
    pub edgeStandDown: RxBool,
    pub crossingRepulsion: RxBool,
    pub crossingRepulsionGuide: RxBool,
    pub crossingRepulsionSelfGuide: RxBool,
    /// The speed at which overlapping soft bodies part, in length units a second.
    pub recoveryPace: RxReal,
    pub overlapConstraints: RxBool,
    pub overlapRigid: RxBool,
    pub overlapSkipSelfTangled: RxBool,
    pub overlapEdgeStandDown: RxBool,
    pub overlapConstraintPace: RxReal,
    pub overlapPatchConstraints: u32,
    pub overlapSkinVolume: RxBool,
    pub overlapKeptDepth: RxReal,
    pub overlapSelfRegions: RxBool,
    pub overlapNormalPush: RxBool,
    pub overlapMultiVolume: RxBool,
    pub overlapSplit: u32,
    pub overlapPatience: u32,
    pub overlapProgressMargin: RxReal,
}

/// Settings for soft bodies. All but `recovery.recoveryPace` are stored and returned, with no effect.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftBodiesSettings {
    pub recovery: RxSoftRecoverySettings,
    pub resweepStrain: RxReal,
    pub maxExtraSubsteps: usize,
    pub contactStiffening: RxReal,
}

/// Settings for an iterative finite-element solver. Stored and returned, with no effect.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftFemParameters {
    pub linearTolerance: RxReal,
    pub maxLinearIterations: usize,
    pub maxDenseDofs: usize,
}

impl RxSoftFemParameters {
    pub(super) fn checked(self) -> Result<[f64; 3]> {
        Ok([
            self.linearTolerance.stored("linearTolerance")?,
            self.maxLinearIterations.stored("maxLinearIterations")?,
            self.maxDenseDofs.stored("maxDenseDofs")?,
        ])
    }
}

impl From<[f64; 3]> for RxSoftFemParameters {
    fn from([tolerance, iterations, dofs]: [f64; 3]) -> Self {
        Self {
            linearTolerance: tolerance as RxReal,
            maxLinearIterations: iterations as usize,
            maxDenseDofs: dofs as usize,
        }
    }
}

/// A field, which the engine keeps as a double.
trait Word {
    fn stored(&self, name: &'static str) -> Result<f64>;
    fn load(&mut self, word: f64);
}

impl Word for RxBool {
    fn stored(&self, name: &'static str) -> Result<f64> {
        self.checked(name).map(f64::from)
    }

    fn load(&mut self, word: f64) {
        *self = (word != 0.0).into();
    }
}

#[allow(clippy::unnecessary_cast)]
impl Word for RxReal {
    fn stored(&self, name: &'static str) -> Result<f64> {
        Ok(error::non_negative(name, *self)? as f64)
    }

    fn load(&mut self, word: f64) {
        *self = word as Self;
    }
}

impl Word for u32 {
    fn stored(&self, _: &'static str) -> Result<f64> {
        Ok((*self).into())
    }

    fn load(&mut self, word: f64) {
        *self = word as Self;
    }
}

impl Word for usize {
    fn stored(&self, name: &'static str) -> Result<f64> {
        // Where a `size_t` has 32 bits, its upper half is what negative numbers become.
        let most = (u32::MAX as usize).min(isize::MAX as usize);
        Ok(error::within_range(name, *self, 0, most)? as f64)
    }

    fn load(&mut self, word: f64) {
        *self = word as Self;
    }
}

impl RxSoftBodiesSettings {
    fn fields(&mut self) -> [(&'static str, &mut dyn Word); 30] {
        macro_rules! named {
            ($($field:ident $(.$inner:ident)?),+) => {
                [$((concat!(stringify!($field) $(, ".", stringify!($inner))?), &mut self.$field $(.$inner)?)),+]
            };
        }
        named!(
            recovery.authoredVelocityMargin,
            recovery.edgeSpeculation,
            recovery.invertedCellDetection,
            recovery.selfCrossingDetection,
            recovery.detectionMotionGating,
            recovery.crossBodyDetection,
            recovery.selfStandDown,
            recovery.crossBodyExpelGate,
            recovery.edgeStandDown,
            recovery.crossingRepulsion,
            recovery.crossingRepulsionGuide,
            recovery.crossingRepulsionSelfGuide,
            recovery.recoveryPace,
            recovery.overlapConstraints,
            recovery.overlapRigid,
            recovery.overlapSkipSelfTangled,
            recovery.overlapEdgeStandDown,
            recovery.overlapConstraintPace,
            recovery.overlapPatchConstraints,
            recovery.overlapSkinVolume,
            recovery.overlapKeptDepth,
            recovery.overlapSelfRegions,
            recovery.overlapNormalPush,
            recovery.overlapMultiVolume,
            recovery.overlapSplit,
            recovery.overlapPatience,
            recovery.overlapProgressMargin,
            resweepStrain,
            maxExtraSubsteps,
            contactStiffening
        )
    }

    pub(super) fn checked(mut self, argument: &'static str) -> Result<SoftBodySettings> {
        let mut settings = SoftBodySettings::default();
        for (word, (name, field)) in settings.0.iter_mut().zip(self.fields()) {
            *word = field.stored(name).map_err(|error| error.within(argument))?;
        }
        let patch_rule = self.recovery.overlapPatchConstraints as usize;
        error::within_range("recovery.overlapPatchConstraints", patch_rule, 0, 2)
            .map_err(|error| error.within(argument))?;
        Ok(settings)
    }
}

impl From<SoftBodySettings> for RxSoftBodiesSettings {
    fn from(settings: SoftBodySettings) -> Self {
        let mut result = Self::default();
        result.fields().into_iter().zip(settings.0).for_each(|((_, field), word)| field.load(word));
        result
    }
}
