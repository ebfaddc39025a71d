//! The encodings that are specific to 2D.

use super::{Codec, Reader, record};
use crate::error::Result;
use crate::math::{MassProperties, Real, Rotation};

impl Codec for Rotation {
    fn put(&self, out: &mut Vec<u8>) {
        [self.re, self.im].put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let [cos, sin]: [Real; 2] = input.take()?;
        input.check_unit(cos * cos + sin * sin)?;
        Ok(Self::from_cos_sin_unchecked(cos, sin))
    }
}

record!(MassProperties { local_com, inv_mass, inv_principal_inertia });
