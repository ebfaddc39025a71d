//! Turning a mesh from a file into a shape.

use std::sync::Arc;

use glamx::{DMat3, DVec3};

use super::file;
use super::shapes::vertices_of;
use crate::articulation::{lift_rotation, lower};
use crate::error::{Error, Result};
use crate::math::inertia::{outer_square, principal_axes};
use crate::math::{Extremes, Pose, Rotation};
use crate::shape::{Shape, SharedShape, TriMeshFlags};

#[derive(Clone, Copy)]
pub enum Converter {
    Triangles(TriMeshFlags),
    /// Along the vertices' principal axes.
    OrientedBox,
    AlignedBox,
    Hull,
    Decomposition,
}

/// The shape of the scaled mesh, and where it goes.
pub fn convert_mesh(mut mesh: file::Mesh, scale: DVec3, converter: Converter) -> Result<(SharedShape, Pose)> {
    mesh.vertices.iter_mut().for_each(|vertex| *vertex *= scale);
    if scale.element_product() < 0.0 {
        mesh.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    let shape = match converter {
        Converter::Triangles(flags) => Shape::trimesh(&vertices_of(&mesh), &mesh.triangles, flags),
        Converter::Hull => Shape::convex_hull(&vertices_of(&mesh)),
        Converter::Decomposition => Shape::convex_decomposition(&vertices_of(&mesh), &mesh.triangles),
        Converter::AlignedBox => return box_around(&mesh.vertices, Rotation::IDENTITY),
        Converter::OrientedBox => {
            let mean = mesh.vertices.iter().sum::<DVec3>() / mesh.vertices.len().max(1) as f64;
            let spread =
                mesh.vertices.iter().fold(DMat3::ZERO, |sum, &vertex| sum + outer_square(vertex - mean));
            return box_around(&mesh.vertices, principal_axes(spread).1);
        }
    };
    Ok((Arc::new(shape?), Pose::IDENTITY))
}

fn box_around(vertices: &[DVec3], rotation: Rotation) -> Result<(SharedShape, Pose)> {
    let axes = lift_rotation(rotation);
    let local = vertices.iter().map(|&vertex| axes.inverse() * vertex).map(|point| (point, point));
    let (low, high) = local
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .ok_or_else(|| Error::invalid("vertices", "must not be empty"))?;
    // A flat mesh gives a plate as thin as rounding allows.
    let half = ((high - low) * 0.5).map(|half| half.greater(1e-7 * (high - low).max_element()));
    Ok((Arc::new(Shape::cuboid(lower(half))?), Pose::from_parts(lower(axes * low.midpoint(high)), rotation)))
}
