//! The encodings that are specific to 3D.

use super::{Codec, Reader, record};
use crate::error::Result;
use crate::math::{MassProperties, Rotation};

impl Codec for Rotation {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_array().put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let rotation = Self::from_array(input.take()?);
        input.check_unit(rotation.length_squared()).map(|()| rotation)
    }
}

record!(MassProperties { local_com, inv_mass, inv_principal_inertia, principal_inertia_local_frame });
