//! The section of shapes. A shape that is shared is written once, and a compound follows its children.
//! Scaled instances have a section of their own, and are numbered among the other shapes. So do the holes of height
//! fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codec::{Reader, choice, ensure, record, unknown};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{IVector, Pose, Real, Vector};
use crate::shape::{Convex, Core, DEFORMING, MAX_COMPOUND_LEAVES, Origin, Record, Shape, SharedShape};

pub(super) enum ShapeRecord {
    Ball { radius: Real },
    Capsule { ends: [Vector; 2], radius: Real },
    Triangle { corners: [Vector; 3] },
    Cuboid { half_extents: Vector, border: Real },
    Cylinder { half_height: Real, radius: Real, border: Real },
    Cone { half_height: Real, radius: Real, border: Real },
    HalfSpace { normal: Vector },
    Hull { vertices: Vec<Vector>, faces: Vec<Vec<u32>>, border: Real },
    Compound { children: Vec<(Pose, u32)> },
    TriMesh { vertices: Arc<[Vector]>, indices: Arc<[[u32; 3]]>, flags: u32 },
    Polyline { vertices: Arc<[Vector]>, indices: Arc<[[u32; 2]]>, flags: u32 },
    HeightField { heights: Vec<Real>, rows: usize, columns: usize, scale: Vector },
    Voxels { size: Vector, chunks: Vec<(IVector, u64)> },
}

choice!(ShapeRecord {
    0 => Ball { radius },
    1 => Capsule { ends, radius },
    2 => Triangle { corners },
    3 => Cuboid { half_extents, border },
    4 => Cylinder { half_height, radius, border },
    5 => Cone { half_height, radius, border },
    6 => HalfSpace { normal },
    7 => Hull { vertices, faces, border },
    8 => Compound { children },
    9 => TriMesh { vertices, indices, flags },
    10 => Polyline { vertices, indices, flags },
    11 => HeightField { heights, rows, columns, scale },
    12 => Voxels { size, chunks },
});

pub(super) struct InstanceRecord {
    number: u32,
    source: u32,
    scale: Vector,
}

record!(InstanceRecord { number, source, scale });

/// Each height field that has holes, by its number, with their cells.
pub(super) type HoleRecords = Vec<(u32, Vec<u32>)>;

/// Numbers shapes in the order in which they are first met.
#[derive(Default)]
pub(super) struct ShapeTable {
    records: Vec<ShapeRecord>,
    instances: Vec<InstanceRecord>,
    holes: HoleRecords,
    /// Those of the shapes in turn, if they are wanted.
    caches: Option<Vec<u8>>,
    /// Keyed by address. It is never iterated, so addresses do not affect the output.
    numbers: BTreeMap<usize, u32>,
}

impl ShapeTable {
    pub fn with_caches() -> Self {
        Self { caches: Some(Vec::new()), ..Self::default() }
    }

    pub fn take_caches(&mut self) -> Vec<u8> {
        self.caches.take().unwrap_or_default()
    }

    pub fn number(&mut self, shape: &SharedShape) -> u32 {
        let address = Arc::as_ptr(shape).addr();
        if let Some(&number) = self.numbers.get(&address) {
            return number;
        }
        match shape.record() {
            Record::Instance(Origin { source, scale }) => {
                let source = self.number(&source);
                self.instances.push(InstanceRecord { number: self.numbers.len() as u32, source, scale });
            }
            record => {
                let record = self.describe(record);
                self.records.push(record);
            }
        }
        self.caches.iter_mut().for_each(|caches| shape.put_cache(caches));
        let number = self.numbers.len() as u32;
        self.numbers.insert(address, number);
        number
    }

    /// Refuses what could not be read back.
    pub fn into_records(self) -> Result<(Vec<ShapeRecord>, Vec<InstanceRecord>, HoleRecords)> {
        let unsupported =
            |error| Error::new(ErrorKind::Unsupported, "world", format_args!("is refused: {error}"));
        check_nesting(&self.records, &self.instances).map_err(unsupported)?;
        check_scaled_hulls(&self.records, &self.instances).map_err(unsupported)?;
        Ok((self.records, self.instances, self.holes))
    }

    fn describe(&mut self, record: Record) -> ShapeRecord {
        match record {
            Record::Instance(_) => unreachable!("an instance has a record of its own"),
            Record::Convex(convex) => describe_convex(convex),
            Record::Hull { vertices, face_loops: faces, border_radius: border } => {
                ShapeRecord::Hull { vertices: vertices.into(), faces, border }
            }
            Record::Compound(children) => ShapeRecord::Compound {
                children: children.iter().map(|(pose, child)| (*pose, self.number(child))).collect(),
            },
            Record::TriMesh { vertices, indices, flags } => {
                ShapeRecord::TriMesh { vertices, indices, flags: flags.bits() }
            }
            Record::Polyline { vertices, indices, flags } => {
                ShapeRecord::Polyline { vertices, indices, flags: flags.bits() }
            }
            Record::HeightField { heights, holes, rows, columns, scale } => {
                if !holes.is_empty() {
                    self.holes.push((self.numbers.len() as u32, holes));
                }
                ShapeRecord::HeightField { heights, rows, columns, scale }
            }
            Record::Voxels { voxel_size: size, chunks } => ShapeRecord::Voxels { size, chunks },
        }
    }
}

fn describe_convex(Convex { core, radius: border }: Convex) -> ShapeRecord {
    match core {
        Core::Point => ShapeRecord::Ball { radius: border },
        Core::Segment(ends) => ShapeRecord::Capsule { ends, radius: border },
        Core::Triangle(corners) => ShapeRecord::Triangle { corners },
        Core::Cuboid(half_extents) => ShapeRecord::Cuboid { half_extents, border },
        #[cfg(feature = "dim3")]
        Core::Cylinder { half_height, radius } => ShapeRecord::Cylinder { half_height, radius, border },
        #[cfg(feature = "dim3")]
        Core::Cone { half_height, radius } => ShapeRecord::Cone { half_height, radius, border },
        Core::HalfSpace(normal) => ShapeRecord::HalfSpace { normal },
        Core::Hull(_) => unreachable!("a hull has a record of its own"),
    }
}

pub(super) fn shape_at(shapes: &[SharedShape], number: u32) -> Result<SharedShape> {
    shapes.get(number as usize).cloned().ok_or_else(|| unknown("a shape's number", number))
}

/// Nested compounds are flattened, so a few bytes could otherwise ask for any amount of memory and time.
fn check_nesting(records: &[ShapeRecord], instances: &[InstanceRecord]) -> Result<()> {
    const LEAVES_FOR_EACH_CHILD: usize = 256;
    let (mut leaves, mut total, mut allowed) = (Vec::<usize>::new(), 0_usize, MAX_COMPOUND_LEAVES);
    let mut instances = instances.iter().peekable();
    for record in records {
        while instances.next_if(|instance| instance.number as usize == leaves.len()).is_some() {
            leaves.push(1);
        }
        let ShapeRecord::Compound { children } = record else {
            leaves.push(1);
            continue;
        };
        let counts = children.iter().filter_map(|&(_, child)| leaves.get(child as usize).copied());
        let count = counts.fold(0, usize::saturating_add);
        total = total.saturating_add(count);
        allowed = allowed.saturating_add(children.len().saturating_mul(LEAVES_FOR_EACH_CHILD));
        leaves.push(count);
    }
    let problem = format_args!("nest into {total} shapes, and may into {allowed}");
    if total <= allowed { Ok(()) } else { Err(Error::invalid("its compounds", problem)) }
}

/// Each scaled hull has its own copy of the vertices, so a few bytes could otherwise ask for any amount of memory.
fn check_scaled_hulls(records: &[ShapeRecord], instances: &[InstanceRecord]) -> Result<()> {
    const CORNERS_FOR_EACH_INSTANCE: u64 = 1024;
    let corners = |instance: &InstanceRecord| {
        let skipped = instances.partition_point(|earlier| earlier.number < instance.source);
        match records.get((instance.source as usize).wrapping_sub(skipped)) {
            Some(ShapeRecord::Hull { vertices, .. }) => vertices.len() as u64,
            _ => 0,
        }
    };
    ensure(instances.is_sorted_by(|a, b| a.number < b.number), "the scaled shapes", "are out of order")?;
    let total: u64 = instances.iter().map(corners).sum();
    let allowed = (1 << 20) + CORNERS_FOR_EACH_INSTANCE * instances.len() as u64;
    let problem = format_args!("have {total} corners, and may have {allowed}");
    if total <= allowed { Ok(()) } else { Err(Error::invalid("its scaled hulls", problem)) }
}

pub(super) fn build(
    records: Vec<ShapeRecord>,
    instances: Vec<InstanceRecord>,
    holes: HoleRecords,
    mut caches: Option<&mut Reader>,
) -> Result<Vec<SharedShape>> {
    check_nesting(&records, &instances)?;
    check_scaled_hulls(&records, &instances)?;
    let (mut records, mut instances) = (records.into_iter(), instances.into_iter().peekable());
    let (mut shapes, mut holes) = (Vec::new(), holes.into_iter().peekable());
    loop {
        let mut record = match instances.next_if(|instance| instance.number as usize == shapes.len()) {
            Some(InstanceRecord { source, scale, .. }) => {
                shape_at(&shapes, source).map(|source| Record::Instance(Origin { source, scale }))
            }
            None => {
                let Some(record) = records.next() else { break };
                record.resolve(&shapes)
            }
        };
        if let Ok(Record::HeightField { holes: cells, .. }) = &mut record
            && let Some((_, listed)) = holes.next_if(|entry| entry.0 as usize == shapes.len())
        {
            *cells = listed;
        }
        let shape = record.and_then(|record| Shape::from_cached_record(record, caches.as_deref_mut()));
        shapes.push(Arc::new(shape.map_err(|error| error.within(format_args!("shapes[{}]", shapes.len())))?));
    }
    ensure(instances.next().is_none(), "a scaled shape", "has a number beyond the other shapes")?;
    ensure(holes.next().is_none(), "a list of holes", "is out of order, or names no height field")?;
    Ok(shapes)
}

impl ShapeRecord {
    fn resolve(self, earlier: &[SharedShape]) -> Result<Record<'static>> {
        let convex = |core, radius| Record::Convex(Convex { core, radius });
        Ok(match self {
            Self::Ball { radius } => convex(Core::Point, radius),
            Self::Capsule { ends, radius } => convex(Core::Segment(ends), radius),
            Self::Triangle { corners } => convex(Core::Triangle(corners), 0.0),
            Self::Cuboid { half_extents, border } => convex(Core::Cuboid(half_extents), border),
            #[cfg(feature = "dim3")]
            Self::Cylinder { half_height, radius, border } => {
                convex(Core::Cylinder { half_height, radius }, border)
            }
            #[cfg(feature = "dim3")]
            Self::Cone { half_height, radius, border } => convex(Core::Cone { half_height, radius }, border),
            #[cfg(feature = "dim2")]
            Self::Cylinder { .. } | Self::Cone { .. } => {
                return Err(Error::invalid("kind", "exists only in 3D"));
            }
            Self::HalfSpace { normal } => convex(Core::HalfSpace(normal), 0.0),
            Self::Hull { vertices, faces: face_loops, border: border_radius } => {
                Record::Hull { vertices: vertices.into(), face_loops, border_radius }
            }
            Self::Compound { children } => {
                let children =
                    children.into_iter().map(|(pose, child)| Ok((pose, shape_at(earlier, child)?)));
                Record::Compound(children.collect::<Result<_>>()?)
            }
            Self::TriMesh { vertices, indices, flags } => {
                Record::TriMesh { vertices, indices, flags: mesh_flags(flags)? }
            }
            Self::Polyline { vertices, indices, flags } => {
                Record::Polyline { vertices, indices, flags: mesh_flags(flags)? }
            }
            Self::HeightField { heights, rows, columns, scale } => {
                Record::HeightField { heights, holes: Vec::new(), rows, columns, scale }
            }
            Self::Voxels { size: voxel_size, chunks } => Record::Voxels { voxel_size, chunks },
        })
    }
}

/// The shape checks the flags of a soft body's mesh itself.
fn mesh_flags<F: bitflags::Flags<Bits = u32>>(bits: u32) -> Result<F> {
    let flags = if bits & DEFORMING != 0 { Some(F::from_bits_retain(bits)) } else { F::from_bits(bits) };
    flags.ok_or_else(|| unknown("flags", bits))
}
