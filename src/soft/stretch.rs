//! The principal stretches of a cell, in `f64`.

use nalgebra::{SMatrix, SVector};

use super::topology::cell_shape;
use super::{Cell, Particle};
use crate::math::{self, DIM, Matrix, Vector};

pub(super) type WideMatrix = SMatrix<f64, DIM, DIM>;
pub(super) type WideVector = SVector<f64, DIM>;

pub(super) fn widened(matrix: Matrix) -> WideMatrix {
    WideMatrix::from_column_slice(&matrix.to_cols_array().map(math::wide))
}

pub(super) fn narrowed(matrix: WideMatrix) -> Matrix {
    Matrix::from_cols_slice(matrix.map(math::rounded).as_slice())
}

/// The deformation gradient that takes `reference` to the cell's present shape. `None` if `reference` is flat.
pub(super) fn deformation(cell: &Cell, reference: Matrix, particles: &[Particle]) -> Option<WideMatrix> {
    let present = cell_shape(cell.particles.map(|index| particles[index as usize].position));
    Some(widened(present) * widened(reference).try_inverse()?)
}

/// The symmetric factor S of a deformation F = R S.
pub(super) struct Stretch {
    pub values: WideVector,
    /// Unit columns, in the reference shape's frame.
    pub axes: WideMatrix,
}

impl Stretch {
    pub fn of(deformation: &WideMatrix) -> Option<Self> {
        let squared = deformation.tr_mul(deformation);
        if !squared.iter().all(|entry| entry.is_finite()) {
            return None;
        }
        let eigen = squared.try_symmetric_eigen(f64::EPSILON, 100)?;
        let values = eigen.eigenvalues.map(|value| if value > 0.0 { value.sqrt() } else { 0.0 });
        Some(Self { values, axes: eigen.eigenvectors })
    }

    /// The stretch along the same axes by other amounts.
    pub fn with_values(&self, values: WideVector) -> WideMatrix {
        self.axes * WideMatrix::from_diagonal(&values) * self.axes.transpose()
    }

    pub fn greatest_axis(&self) -> Vector {
        let column = self.values.imax();
        Vector::from_array(std::array::from_fn(|row| math::rounded(self.axes[(row, column)])))
    }
}

/// The largest principal stretch in closed form, which is far cheaper than [`Stretch::of`].
pub(super) fn greatest_stretch(deformation: &WideMatrix) -> math::Real {
    let squared = deformation.tr_mul(deformation);
    let mean = squared.trace() / DIM as f64;
    let deviator = squared - WideMatrix::identity() * mean;
    let spread = (deviator.norm_squared() / (DIM * (DIM - 1)) as f64).sqrt();
    let factor = if DIM == 3 && spread > 0.0 {
        let cosine = math::rounded((deviator / spread).determinant() / 2.0).clamp(-1.0, 1.0);
        2.0 * math::real::cos(math::real::acos(cosine) / 3.0)
    } else {
        1.0
    };
    math::rounded((mean + spread * math::wide(factor)).sqrt())
}
