//! One built shape as bytes, in the format of `docs/snapshots.md`: a snapshot's sections of shapes, and caches that
//! spare the reader the slow parts of building.

use super::envelope::{self, Format, damaged};
use super::shapes::{self, ShapeTable};
use super::{HOLES, INSTANCES, MAX_EXPANSION, SHAPES};
use crate::codec::{Codec, Reader, ensure};
use crate::error::{Error, ErrorKind, Result};
use crate::memory;
use crate::shape::SharedShape;

/// Raise `revision` whenever the caches change in layout, or building would give other ones that matter to results.
const FORMAT: Format = Format { magic: *b"RIPOSHAP", noun: "shape", revision: 1 };

pub fn write_shape(shape: &SharedShape) -> Result<Vec<u8>> {
    memory::admit_each(shape.saved_bytes(), 3)?;
    let mut table = ShapeTable::with_caches();
    table.number(shape);
    let caches = table.take_caches();
    let (records, instances, holes) = table.into_records().map_err(|error| error.renamed("shape"))?;
    let mut sections = vec![(SHAPES, records.to_bytes())];
    sections.extend((!instances.is_empty()).then(|| (INSTANCES, instances.to_bytes())));
    sections.extend((!holes.is_empty()).then(|| (HOLES, holes.to_bytes())));
    Ok(envelope::seal(&FORMAT, &sections, &[caches]))
}

/// Safe on arbitrary bytes. Errors name the argument `data`.
pub fn read_shape(bytes: &[u8]) -> Result<SharedShape> {
    let (sections, caches) = envelope::open(&FORMAT, bytes, &[SHAPES, INSTANCES, HOLES])?;
    memory::admit_each(bytes.len(), MAX_EXPANSION)?;
    let assemble = || {
        let mut caches = caches.map(Reader::strict);
        let (records, instances) = (sections.read(SHAPES)?, sections.read(INSTANCES)?);
        let mut all = shapes::build(records, instances, sections.read(HOLES)?, caches.as_mut())?;
        ensure(
            caches.is_none_or(|caches| caches.rest().is_empty()),
            "the caches",
            "are followed by more bytes",
        )?;
        all.pop().ok_or_else(|| Error::invalid("it", "holds no shape"))
    };
    assemble().map_err(|error| if error.kind() == ErrorKind::OutOfMemory { error } else { damaged(error) })
}
