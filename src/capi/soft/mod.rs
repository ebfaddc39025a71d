//! Soft bodies in C.

mod body;
mod clusters;
mod desc;
mod desc_build;
mod desc_functions;
mod material;
mod meshes;
mod particles;
mod tear_event;
mod tearing;

pub use body::RX_SOFT_FRAME;
pub use desc::*;
pub use material::*;
pub use meshes::{
    RX_SOFT_BINDING_DIRECT, RX_SOFT_BINDING_DIRECT_BY_POSITION, RX_SOFT_BINDING_SKINNED,
    RxSoftMeshBindingDesc, RxSoftMeshId, RxSoftMeshInfo,
};
pub use tear_event::{RxSoftBodyTearEvent, StoredTear};
