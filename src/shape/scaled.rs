//! Stretched and mirrored forms of a shape.
//!
//! A mesh or polyline shares everything with its source and scales each vertex as it is read. A hull works
//! out its own corners and planes, which contacts read too often for that. Both remember their source.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Convex, Core, Kind, Record, Shape, SharedShape, build};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{DIM, Pose, Real, Rotation, Vector};

const SCALE_RANGE: std::ops::RangeInclusive<Real> = 1.0e-6..=1.0e6;

/// What an instance was made from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Never an instance itself.
    pub source: SharedShape,
    pub scale: Vector,
}

/// Whether the scale turns a shape inside out.
pub(super) fn mirrors(scale: Vector) -> bool {
    scale.signum().element_product() < 0.0
}

fn require(holds: bool, rule: &str, scale: Vector) -> Result<()> {
    let problem = format_args!("must {rule}, got {scale}");
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::Unsupported, "scale", problem)) }
}

fn is_uniform(scale: Vector) -> bool {
    scale.min_element() == scale.max_element()
}

fn scaled_radius(radius: Real, scale: Vector) -> Result<Real> {
    require(
        radius == 0.0 || is_uniform(scale.abs()),
        "be the same along each axis for a round shape",
        scale,
    )?;
    Ok(radius * scale.x.abs())
}

/// Blames the scale for a shape that could not be built.
fn blame_scale(error: Error) -> Error {
    Error::invalid("scale", format_args!("gives a shape that is refused: {error}"))
}

fn check(scale: Vector) -> Result<()> {
    let problem = format_args!("must be from 1e-6 to 1e6 in size along each axis, got {scale}");
    let fits = scale.to_array().iter().all(|factor| SCALE_RANGE.contains(&factor.abs()));
    if fits { Ok(()) } else { Err(Error::invalid("scale", problem)) }
}

impl Shape {
    /// The shape with each point multiplied by `scale`.
    pub fn scaled(shape: &SharedShape, scale: Vector) -> Result<SharedShape> {
        check(scale)?;
        scale_once(shape, scale, &mut BTreeMap::new())
    }

    pub(super) fn origin(&self) -> Option<&Origin> {
        match &self.0 {
            Kind::Hull(_, _, origin) => origin.as_deref(),
            Kind::TriMesh(mesh) => mesh.origin.as_ref(),
            Kind::Polyline(mesh) => mesh.origin.as_ref(),
            _ => None,
        }
    }

    pub(super) fn instance(origin: Origin) -> Result<Self> {
        let Origin { source, scale } = origin.clone();
        check(scale)?;
        let kind = match (&source.0, source.origin()) {
            (Kind::TriMesh(mesh), None) => Kind::TriMesh(Box::new(mesh.instance(origin))),
            (Kind::Polyline(mesh), None) => Kind::Polyline(Box::new(mesh.instance(origin))),
            (Kind::Hull(hull, radius, _), None) => {
                let radius = build::border(scaled_radius(*radius, scale)?).map_err(blame_scale)?;
                let mut vertices: Vec<_> = hull.vertices().iter().map(|&vertex| vertex * scale).collect();
                let mut faces = hull.face_loops();
                if mirrors(scale) {
                    // A polygon has no loops but that of its vertices.
                    if DIM == 2 {
                        vertices.reverse()
                    } else {
                        faces.iter_mut().for_each(|face| face.reverse())
                    }
                }
                let hull = super::Hull::from_records(vertices, &faces).map_err(blame_scale)?;
                Kind::Hull(Box::new(hull), radius, Some(Box::new(origin)))
            }
            _ => return Err(Error::invalid("source", "must be a mesh, polyline or hull that is not scaled")),
        };
        let shape = Self(kind);
        if let Kind::TriMesh(_) | Kind::Polyline(_) = shape.0 {
            let bounds = shape.local_aabb();
            build::points("its bounds", &[bounds.mins, bounds.maxs]).map_err(blame_scale)?;
        }
        Ok(shape)
    }
}

/// `done` maps addresses to results, so that a compound's shared children stay shared. It is never iterated.
fn scale_once(
    shape: &SharedShape,
    scale: Vector,
    done: &mut BTreeMap<usize, SharedShape>,
) -> Result<SharedShape> {
    let address = Arc::as_ptr(shape).addr();
    if let Some(scaled) = done.get(&address) {
        return Ok(scaled.clone());
    }
    let scaled = Arc::new(match (&shape.0, shape.origin()) {
        (_, Some(origin)) => Shape::instance(Origin { scale: origin.scale * scale, ..origin.clone() })?,
        (Kind::Hull(..) | Kind::TriMesh(_) | Kind::Polyline(_), _) => {
            Shape::instance(Origin { source: shape.clone(), scale })?
        }
        // A mirrored field would number its segments from the other end.
        #[cfg(feature = "dim2")]
        (Kind::HeightField(field), _) if scale.min_element() < 0.0 => {
            Shape::instance(Origin { source: Arc::new(field.to_polyline().map_err(blame_scale)?), scale })?
        }
        _ => Shape::from_record(scaled_record(shape.record(), scale, done)?).map_err(blame_scale)?,
    });
    done.insert(address, scaled.clone());
    Ok(scaled)
}

fn scaled_record<'a>(
    mut record: Record<'a>,
    scale: Vector,
    done: &mut BTreeMap<usize, SharedShape>,
) -> Result<Record<'a>> {
    match &mut record {
        Record::Convex(Convex { core, radius }) => {
            (*core, *radius) = (scaled_core(*core, scale)?, scaled_radius(*radius, scale)?);
        }
        Record::Compound(children) => {
            for (pose, child) in children.to_mut() {
                let fits = pose.rotation == Rotation::IDENTITY || is_uniform(scale);
                require(fits, "be the same along each axis for a compound with a turned child", scale)?;
                *pose = Pose::from_parts(pose.translation * scale, pose.rotation);
                *child = scale_once(child, scale, done)?;
            }
        }
        Record::HeightField { scale: size, .. } | Record::Voxels { voxel_size: size, .. } => {
            require(scale.min_element() > 0.0, "be positive for a height field or voxels", scale)?;
            *size *= scale;
        }
        _ => unreachable!("the other shapes have instances"),
    }
    Ok(record)
}

fn scaled_core(mut core: Core<'static>, scale: Vector) -> Result<Core<'static>> {
    #[cfg(feature = "dim3")]
    require(scale.y > 0.0 || !matches!(core, Core::Cone { .. }), "be positive along Y for a cone", scale)?;
    match &mut core {
        Core::Point | Core::Hull(_) => {}
        Core::Segment(ends) => *ends = ends.map(|end| end * scale),
        Core::Triangle(corners) => *corners = corners.map(|corner| corner * scale),
        Core::Cuboid(half_extents) => *half_extents *= scale.abs(),
        Core::HalfSpace(normal) => *normal /= scale,
        #[cfg(feature = "dim3")]
        Core::Cylinder { half_height, radius } | Core::Cone { half_height, radius } => {
            require(
                scale.x.abs() == scale.z.abs(),
                "be the same along X and Z for a cylinder or cone",
                scale,
            )?;
            (*half_height, *radius) = (*half_height * scale.y.abs(), *radius * scale.x.abs());
        }
    }
    Ok(core)
}
