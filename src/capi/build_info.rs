//! What this library is, for programs that load it at run time or bind it from another language.

use std::ffi::c_char;

use super::collider::RxColliderDesc;
use super::joint::RxJointDesc;
use super::prelude::*;
use super::rigid_body::RxRigidBodyDesc;
use super::shape::RxShapeDesc;
use super::world::RxIntegrationParameters;
use crate::math::lanes::Width;

/// Changes when a function or a struct changes incompatibly.
pub const RX_ABI_VERSION: u32 = 1;
/// Feature bit: a field `fem` in RxSoftBodiesSettings, which this library does not have. It has the functions.
pub const RX_ABI_FEATURE_FEM: u32 = 1;
/// Feature bit: robot file loaders. This library's change no struct, so its header does not assume the bit.
pub const RX_ABI_FEATURE_ROBOTICS: u32 = 2;
/// The RX_ABI_FEATURE_* bits that this header assumes.
pub const RX_ABI_FEATURES: u32 = 0;

/// How the library was built. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxBuildInfo {
    pub abi_version: u32,
    pub dimension: u32,
    pub real_size: u32,
    pub pointer_size: u32,
}

/// What the library can do.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxBuildFeatures {
    /// Whether steps can be timed.
    pub profiling: RxBool,
    /// How many manifolds the solver takes at once on this processor: 4 or 8.
    pub simd_lanes: u32,
    /// Whether steps can use threads.
    pub parallel: RxBool,
    /// Whether the arithmetic avoids all that differs between platforms.
    pub enhanced_determinism: RxBool,
}

/// The size of each struct in bytes, or 0 if the library does not have it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxPodLayout {
    pub rigidBodyDesc: usize,
    pub colliderDesc: usize,
    pub shapeDesc: usize,
    pub jointDesc: usize,
    pub softBodyMaterial: usize,
    pub integrationParameters: usize,
    pub softBodyDesc: usize,
    pub softMeshBindingDesc: usize,
    pub queryOptions: usize,
    pub urdfLoaderOptions: usize,
    pub mjcfLoaderOptions: usize,
}

fn same<T: PartialEq + std::fmt::Display>(argument: &'static str, theirs: T, ours: T) -> Result<()> {
    if theirs == ours {
        Ok(())
    } else {
        Err(Error::invalid(argument, format_args!("is {theirs}, but the library was built with {ours}")))
    }
}

c_infallible!(
    /// The library's version, as X.Y.Z+c.1. The text is static.
    fn Version() -> *const c_char {
        concat!(env!("CARGO_PKG_VERSION"), "+c.1\0").as_ptr().cast()
    }

    /// "release" or "debug". The text is static.
    fn BuildProfile() -> *const c_char {
        if cfg!(debug_assertions) { c"debug" } else { c"release" }.as_ptr()
    }

    /// How the library was built.
    fn BuildInfo() -> RxBuildInfo {
        RxBuildInfo {
            abi_version: RX_ABI_VERSION,
            dimension: RX_DIMENSION,
            real_size: size_of::<RxReal>() as u32,
            pointer_size: size_of::<usize>() as u32,
        }
    }

    /// What the library can do.
    fn BuildFeatures() -> RxBuildFeatures {
        let yes = true.into();
        RxBuildFeatures {
            profiling: yes,
            simd_lanes: Width::widest().count() as u32,
            parallel: crate::tasks::HAS_THREADS.into(),
            enhanced_determinism: yes,
        }
    }

    /// The sizes of the larger structs, for a binding to check its own against.
    fn PodLayout() -> RxPodLayout {
        RxPodLayout {
            rigidBodyDesc: size_of::<RxRigidBodyDesc>(),
            colliderDesc: size_of::<RxColliderDesc>(),
            shapeDesc: size_of::<RxShapeDesc>(),
            jointDesc: size_of::<RxJointDesc>(),
            softBodyMaterial: size_of::<super::soft::RxSoftBodyMaterial>(),
            softBodyDesc: size_of::<super::soft::RxSoftBodyDesc>(),
            softMeshBindingDesc: size_of::<super::soft::RxSoftMeshBindingDesc>(),
            integrationParameters: size_of::<RxIntegrationParameters>(),
            queryOptions: size_of::<super::query::RxQueryOptions>(),
            #[cfg(feature = "robots")]
            urdfLoaderOptions: size_of::<super::robot::RxUrdfLoaderOptions>(),
            #[cfg(feature = "robots")]
            mjcfLoaderOptions: size_of::<super::robot::RxMjcfLoaderOptions>(),
            #[cfg(not(feature = "robots"))]
            urdfLoaderOptions: 0,
            #[cfg(not(feature = "robots"))]
            mjcfLoaderOptions: 0,
        }
    }
);

c_functions!(
    /// Fails with RX_INVALID_ARGUMENT unless header and library agree. Pass RX_ABI_VERSION, RX_DIMENSION, the
    /// sizes of RxReal, RxVector and RxPose, and RX_ABI_FEATURES.
    fn CheckAbi(
        version: u32,
        dimension: u32,
        real_size: usize,
        vector_size: usize,
        pose_size: usize,
        features: u32,
    ) -> RxStatus {
        same("version", version, RX_ABI_VERSION)?;
        same("dimension", dimension, RX_DIMENSION)?;
        same("real_size", real_size, size_of::<RxReal>())?;
        same("vector_size", vector_size, size_of::<RxVector>())?;
        same("pose_size", pose_size, size_of::<RxPose>())?;
        same("features", features, RX_ABI_FEATURES)
    }
);
