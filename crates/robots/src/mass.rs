//! Mass properties of shapes and of their sums.

use std::f64::consts::PI;

use glamx::{DMat3, DPose3, DQuat, DVec3};

use crate::limits::MAX_LENGTH;
use crate::math::{TINY, compose, max};
use crate::{Mesh, Shape};

/// At unit density, `mass` is the volume, or the area of a shell.
#[derive(Clone, Copy)]
pub struct MassProperties {
    pub mass: f64,
    /// The centre of mass and the principal axes.
    pub frame: DPose3,
    pub inertia: DVec3,
}

/// How a mesh's triangles give its mass.
#[derive(Clone, Copy, PartialEq)]
pub enum MeshMass {
    /// Tetrahedra with their signs, which is exact for a closed mesh.
    Signed,
    /// Tetrahedra without their signs, which tolerates holes but overestimates a concave mesh.
    Unsigned,
    Shell,
}

impl MassProperties {
    pub const ZERO: Self = Self { mass: 0.0, frame: DPose3::IDENTITY, inertia: DVec3::ZERO };

    /// From the integrals of x², y² and z² over a shape that is symmetric about the axes.
    fn symmetric(mass: f64, squares: DVec3) -> Self {
        let DVec3 { x, y, z } = squares;
        Self { mass, frame: DPose3::IDENTITY, inertia: DVec3::new(y + z, x + z, x + y) }
    }

    pub fn from_tensor(mass: f64, center: DVec3, tensor: DMat3) -> Self {
        let (inertia, axes) = principal_axes(tensor);
        Self { mass, frame: DPose3::from_parts(center, axes), inertia }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { mass: self.mass * factor, inertia: self.inertia * factor, ..self }
    }

    pub fn moved(self, pose: DPose3) -> Self {
        Self { frame: compose(pose, self.frame), ..self }
    }

    /// The parts must have some mass.
    pub fn sum(parts: &[Self]) -> Self {
        match parts {
            [] => return Self::ZERO,
            [only] => return *only,
            _ => {}
        }
        let mass: f64 = parts.iter().map(|part| part.mass).sum();
        let center = parts.iter().map(|part| part.frame.translation * part.mass).sum::<DVec3>() / mass;
        let tensor = parts.iter().fold(DMat3::ZERO, |tensor, part| {
            let axes = DMat3::from_quat(part.frame.rotation);
            let own = axes * DMat3::from_diagonal(part.inertia) * axes.transpose();
            tensor + own + point_inertia(part.frame.translation - center) * part.mass
        });
        Self::from_tensor(mass, center, tensor)
    }

    /// At unit density. Zero for what is not a primitive.
    pub fn of_solid(shape: &Shape) -> Self {
        let (volume, mean_squares) = match *shape {
            Shape::Sphere { radius } => {
                return Self::of_solid(&Shape::Ellipsoid { radii: DVec3::splat(radius) });
            }
            Shape::Ellipsoid { radii } => (4.0 / 3.0 * PI * radii.element_product(), radii * radii / 5.0),
            Shape::Box { half_extents: half } => (8.0 * half.element_product(), half * half / 3.0),
            Shape::Cylinder { radius: r, half_length: h } => {
                (2.0 * PI * r * r * h, axial(r * r / 4.0, h * h / 3.0))
            }
            Shape::Capsule { radius: r, half_length: h } => {
                let (tube, ends) = (2.0 * PI * r * r * h, 4.0 / 3.0 * PI * r * r * r);
                let squares = axial(r * r / 4.0, h * h / 3.0) * tube
                    + axial(r * r / 5.0, r * r / 5.0 + 0.75 * r * h + h * h) * ends;
                return Self::symmetric(tube + ends, squares);
            }
            _ => return Self::ZERO,
        };
        Self::symmetric(volume, mean_squares * volume)
    }

    /// At unit mass per area. Zero for what is not a primitive.
    pub fn of_shell(shape: &Shape) -> Self {
        let with_tube = |r: f64, h: f64, ends: f64, end_squares: DVec3| {
            let tube = 4.0 * PI * r * h;
            Self::symmetric(tube + ends, axial(r * r / 2.0, h * h / 3.0) * tube + end_squares * ends)
        };
        match *shape {
            Shape::Sphere { radius } => Self::of_shell(&Shape::Capsule { radius, half_length: 0.0 }),
            Shape::Capsule { radius: r, half_length: h } => {
                with_tube(r, h, 4.0 * PI * r * r, axial(r * r / 3.0, r * r / 3.0 + r * h + h * h))
            }
            Shape::Cylinder { radius: r, half_length: h } => {
                with_tube(r, h, 2.0 * PI * r * r, axial(r * r / 4.0, h * h))
            }
            Shape::Box { half_extents: half } => {
                let faces = 8.0 * cross_sections(half);
                let area = faces.element_sum();
                Self::symmetric(area, half * half * (faces + (area - faces) / 3.0))
            }
            Shape::Ellipsoid { radii } => {
                // Thomsen's approximation of the area, spread over the layer that equal growth of the radii adds.
                const POWER: f64 = 1.6075;
                let sections = cross_sections(radii);
                let mean = sections.map(|section| libm::pow(section, POWER)).element_sum() / 3.0;
                let area = 4.0 * PI * libm::pow(mean, 1.0 / POWER);
                let shares = sections / max(sections.element_sum(), f64::MIN_POSITIVE);
                Self::symmetric(area, radii * radii * (1.0 + 2.0 * shares) * (area / 5.0))
            }
            _ => Self::ZERO,
        }
    }

    /// At unit density. `None` if the mesh has no volume, or as a shell no area.
    pub fn of_mesh(mesh: &Mesh, mode: MeshMass) -> Option<Self> {
        let corner_count = if mode == MeshMass::Shell { 3.0 } else { 4.0 };
        // Each triangle as seen from an apex, with the measure of the simplex that it stands for.
        let simplices = |apex: DVec3, mode: MeshMass| {
            mesh.triangles.iter().map(move |triangle| {
                let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize] - apex);
                let normal = (b - a).cross(c - a);
                let measure = match mode {
                    MeshMass::Signed => normal.dot(a) / 6.0,
                    MeshMass::Unsigned => normal.dot(a).abs() / 6.0,
                    MeshMass::Shell => normal.length() / 2.0,
                };
                ([a, b, c], measure)
            })
        };
        let centroid = |apex: DVec3, mode: MeshMass, corner_count: f64| {
            let (moment, total) = simplices(apex, mode)
                .fold((DVec3::ZERO, 0.0), |(moment, total), ([a, b, c], measure)| {
                    (moment + (a + b + c) * measure, total + measure)
                });
            let centroid = apex + moment / (total * corner_count);
            // Signed volumes that nearly cancel can put it anywhere.
            (total > TINY * TINY && centroid.length() < 2.0 * MAX_LENGTH).then_some(centroid)
        };
        let center = centroid(centroid(DVec3::ZERO, MeshMass::Shell, 3.0)?, mode, corner_count)?;
        let (mut mass, mut tensor) = (0.0, DMat3::ZERO);
        for ([a, b, c], measure) in simplices(center, mode) {
            let sum = point_inertia(a) + point_inertia(b) + point_inertia(c) + point_inertia(a + b + c);
            tensor += sum * (measure / (corner_count * (corner_count + 1.0)));
            mass += measure;
        }
        (mass > TINY * TINY).then(|| Self::from_tensor(mass, center, tensor))
    }

    /// The half extents of the solid box that has this mass and inertia.
    pub fn equivalent_box(self) -> DVec3 {
        let squares = (self.inertia.element_sum() - 2.0 * self.inertia) * (1.5 / self.mass);
        squares.map(|square| max(square, 0.0).sqrt())
    }
}

fn axial(across: f64, along: f64) -> DVec3 {
    DVec3::new(across, across, along)
}

fn cross_sections(size: DVec3) -> DVec3 {
    DVec3::new(size.y * size.z, size.x * size.z, size.x * size.y)
}

/// Of a unit mass, about the origin.
fn point_inertia(point: DVec3) -> DMat3 {
    let outer = DMat3::from_cols(point * point.x, point * point.y, point * point.z);
    DMat3::from_diagonal(DVec3::splat(point.length_squared())) - outer
}

/// From xx, yy, zz, xy, xz and yz.
pub fn symmetric_tensor([xx, yy, zz, xy, xz, yz]: [f64; 6]) -> DMat3 {
    DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz])
}

/// Whether no moment exceeds the other two together by more than rounding, as holds for every real body.
pub fn obeys_triangle_inequality(inertia: DVec3) -> bool {
    2.0 * inertia.max_element() <= inertia.element_sum() * (1.0 + 1e-12)
}

/// The eigenvalues in falling order and their axes, by cyclic Jacobi rotations.
fn principal_axes(mut tensor: DMat3) -> (DVec3, DQuat) {
    const SWEEPS: usize = 10;
    let mut axes = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(3 * SWEEPS) {
        let (first, second, coupling) = (tensor.col(p)[p], tensor.col(q)[q], tensor.col(p)[q]);
        // Rounding noise must not turn the axes of equal moments.
        if coupling.abs() <= 1e-13 * (first.abs() + second.abs()) {
            continue;
        }
        let theta = (second - first) / (2.0 * coupling);
        let tangent = theta.signum() / (theta.abs() + (theta * theta + 1.0).sqrt());
        let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
        let mut turn = DMat3::IDENTITY;
        (turn.col_mut(p)[p], turn.col_mut(p)[q]) = (cosine, -tangent * cosine);
        (turn.col_mut(q)[p], turn.col_mut(q)[q]) = (tangent * cosine, cosine);
        tensor = turn.transpose() * tensor * turn;
        axes *= turn;
    }
    let moment = |axis: usize| tensor.col(axis)[axis];
    let mut order = [0, 1, 2];
    for place in [0, 1, 0] {
        if moment(order[place + 1]) - moment(order[place]) > 1e-13 * moment(order[place]).abs() {
            order.swap(place, place + 1);
        }
    }
    let [x, y, _] = order.map(|axis| axes.col(axis));
    (DVec3::from_array(order.map(moment)), DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize())
}
