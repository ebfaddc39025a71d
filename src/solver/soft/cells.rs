//! Cells: linear finite elements.
//!
//! With F the deformation gradient, R its rotation and J its determinant, every model's stress is
//! `P = shear (F − R or 0) + (bulk (J − 1) − shear or 0) cof F`. The corotational one subtracts R, and the Neo-Hookean
//! one the second `shear`. A volume cell is a Neo-Hookean one without shear.

use super::batches::{Batch, Batches, Corners, Row, load_rows, store_vectors};
use super::dampers::Dampers;
use super::deformation::{self, Columns, ROTATION_LEN};
use super::edges::spring_terms;
use super::particles::{Field, Particles, decayed_share, norm_squared, outer, trace};
use crate::math::arrays::{Each, array_of};
use crate::math::coords::Coords;
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{Lanes, Quad};
use crate::math::{DIM, Extremes, Matrix, Real, Vector};
use crate::soft::{CELL_LEN, CellModel, SoftBody};

/// A simplex's volume over that of its parallelepiped.
const SIMPLEX_SHARE: Real = if DIM == 2 { 0.5 } else { 1.0 / 6.0 };
/// A body with this share of its elastic cells inverted is wrecked, until none is. Left alone, each cell would turn right
/// side out its own way, and the mesh could settle wound twice around a particle.
const WRECKED_SHARE: Real = 0.2;
/// Below this mean of |J| a load is still holding the body flat. Restoring its shape then would lift the load.
const PRESSED_VOLUME: Real = 0.3;
/// How often the first guess of a rotation is refined. Later inner steps start from the last result, and refine once.
const FIRST_REFINEMENTS: u8 = 3;

#[derive(Default)]
pub(super) struct CellBatch {
    corners: Corners<CELL_LEN>,
    /// By column: from corner 0 to the others at the start of the step, and the inverse of the same at rest.
    sides: [[Row; DIM]; DIM],
    inverse_rest: [[Row; DIM]; DIM],
    /// Both include the rest volume.
    shear: Row,
    bulk: Row,
    rotation: [Row; ROTATION_LEN],
    is_corotational: bool,
    has_started: bool,
}

impl Batch for CellBatch {
    /// On all corners but the first, negated.
    type Forces = [[Quad; MAX_WIDTH]; DIM];

    #[inline(always)]
    fn compute<L: Lanes>(&mut self, first: usize, displacements: &Field, forces: &mut Self::Forces) {
        let origin = self.corners.gather::<L>(displacements, 0, first);
        let (mut sides, mut inverse): (Columns<L>, Columns<L>) =
            ([Coords::zero(); DIM], [Coords::zero(); DIM]);
        for column in 0..DIM {
            let change = self.corners.gather::<L>(displacements, column + 1, first) - origin;
            sides[column] = load_rows::<L, DIM>(&self.sides[column], first) + change;
            inverse[column] = load_rows(&self.inverse_rest[column], first);
        }
        let mut stress = deformation::product(&sides, &inverse);
        let cofactor = deformation::cofactor(&stress);
        let (shear, bulk) = (L::load(&self.shear[first..]), L::load(&self.bulk[first..]));
        let mut pressure = bulk * (stress[0].dot(cofactor[0]) - L::splat(1.0));
        if self.is_corotational {
            let mut rotation = load_rows::<L, ROTATION_LEN>(&self.rotation, first);
            for _ in 0..if self.has_started { 1 } else { FIRST_REFINEMENTS } {
                rotation = deformation::refined(rotation, &stress);
            }
            self.has_started |= first + L::WIDTH == MAX_WIDTH;
            for row in 0..ROTATION_LEN {
                rotation.0[row].store(&mut self.rotation[row][first..]);
            }
            let axes = deformation::axes(rotation);
            for column in 0..DIM {
                stress[column] -= axes[column];
            }
        } else {
            pressure -= shear;
        }
        for column in 0..DIM {
            stress[column] = stress[column] * shear + cofactor[column] * pressure;
        }
        for corner in 0..DIM {
            let mut force = stress[0] * inverse[0].0[corner];
            for column in 1..DIM {
                force += stress[column] * inverse[column].0[corner];
            }
            store_vectors(force, &mut forces[corner][first..]);
        }
    }

    #[inline(always)]
    fn add(&self, forces: &Self::Forces, sums: &mut Field) {
        self.corners.add(
            sums,
            #[inline(always)]
            |lane| {
                let mut all = [forces[0][lane]; CELL_LEN];
                for corner in 1..DIM {
                    all[0] = array_of(|axis| all[0][axis] + forces[corner][lane][axis]);
                }
                for corner in 0..DIM {
                    all[corner + 1] = forces[corner][lane].each(|part| -part);
                }
                all
            },
        );
    }
}

/// What inner steps do not read.
struct CellTerms {
    corners: [u32; CELL_LEN],
    /// Its place among the batches' lanes.
    place: u32,
    /// A bound on its highest frequency.
    omega_squared: Real,
    is_elastic: bool,
}

#[derive(Default)]
pub(super) struct Cells {
    pub batches: Batches<CellBatch>,
    pub dampers: Dampers<CELL_LEN>,
    terms: Vec<CellTerms>,
    /// The greatest squared norm of a cell's inverse rest shape.
    steepest: Real,
}

/// The gradients of the corners' shape functions, given those of all corners but the first as columns.
#[inline(always)]
fn with_first(columns: [Vector; DIM]) -> [Vector; CELL_LEN] {
    let mut all = [Vector::ZERO; CELL_LEN];
    for side in 0..DIM {
        (all[0], all[side + 1]) = (all[0] - columns[side], columns[side]);
    }
    all
}

fn columns_of(matrix: &Matrix) -> [Vector; DIM] {
    array_of(|column| matrix.col(column))
}

#[inline(always)]
fn cofactor_of(columns: [Vector; DIM]) -> [Vector; DIM] {
    deformation::cofactor::<Real>(&columns.each(Into::into)).each(|column| column.vector())
}

impl Cells {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.dampers.clear();
        self.terms.clear();
        self.steepest = 0.0;
    }

    /// About the least height of a cell, if there is one.
    pub fn least_size(&self) -> Option<Real> {
        (self.steepest > 0.0).then(|| 1.0 / self.steepest.sqrt())
    }

    /// If the body is wrecked, its cells exert nothing. This then returns their mean ω², for shape matching to take over.
    pub fn append(
        &mut self,
        body: &SoftBody,
        first: u32,
        particles: &Particles,
        substep: Real,
    ) -> Option<Real> {
        let (mut inverted, mut sum) = (0, 0.0);
        let mut volumes = 0.0;
        let (material, model) = (&body.settings.material, body.settings.cell_model);
        let poisson = material.poisson_ratio.lesser(0.499);
        let mu = material.young_modulus.lesser(1e18) / (2.0 + 2.0 * poisson);
        let lambda = 2.0 * mu * poisson / (1.0 - 2.0 * poisson);
        let (volume_omega_squared, volume_damping) = spring_terms(material.volume_softness, substep);
        let first_place = self.batches.len() * MAX_WIDTH;
        let mut place = first_place;
        self.dampers.make_room(particles.starts.len());
        for cell in &body.cells {
            let corners = cell.particles.each(|particle| first + particle);
            let (volume, inverse) = (cell.rest.determinant().abs() * SIMPLEX_SHARE, cell.rest.inverse());
            // The sum over the corners of gradient × gradientᵀ / mass.
            let (gradients, mut mobility) = (with_first(columns_of(&inverse.transpose())), Matrix::ZERO);
            let weights = corners.each(|corner| particles.inverse_mass(corner));
            for corner in 0..CELL_LEN {
                mobility += outer(gradients[corner] * weights[corner], gradients[corner]);
            }
            let (largest, total) = (norm_squared(&mobility).sqrt() * volume, trace(&mobility) * volume);
            if !(total > 0.0 && largest.is_finite()) {
                continue;
            }
            let starts = corners.each(|corner| particles.starts[corner as usize]);
            let sides =
                Matrix::from_cols_array_2d(&array_of(|side| (starts[side + 1] - starts[0]).to_array()));
            let gradient = sides * inverse;
            // The same as `total`, but for the present faces. A crushed cell's count as no smaller than half their size.
            let (faces, mut present_total) = (with_first(cofactor_of(columns_of(&sides))), 0.0);
            for corner in 0..CELL_LEN {
                present_total +=
                    (faces[corner] * (SIMPLEX_SHARE / volume)).length_squared() * weights[corner];
            }
            let present_total = (present_total * volume).greater(0.25 * total);
            let (mu, lambda) = (mu * cell.stiffness_scale, lambda * cell.stiffness_scale);
            let (mu, shear, bulk) = match model {
                CellModel::Volume => (0.0, 0.0, volume_omega_squared / present_total),
                CellModel::Corotational => (mu, 2.0 * mu, lambda),
                CellModel::NeoHookean => (mu, mu, lambda + mu),
            };

            self.steepest = self.steepest.greater(norm_squared(&inverse));
            let (batch, lane) = self.batches.place(place);
            batch.corners.set(lane, corners);
            for (column, row) in (0..DIM * DIM).map(|entry| (entry / DIM, entry % DIM)) {
                batch.sides[column][row][lane] = sides.col(column)[row];
                batch.inverse_rest[column][row][lane] = inverse.col(column)[row];
            }
            (batch.shear[lane], batch.bulk[lane]) = (shear * volume, bulk * volume);
            batch.is_corotational = model == CellModel::Corotational;
            if batch.is_corotational {
                let guess = deformation::first_guess(&gradient);
                (0..ROTATION_LEN).for_each(|row| batch.rotation[row][lane] = guess[row]);
            }

            // The volume term stiffens as faces grow, and its pressure bends the faces too.
            let swelling = (gradient.determinant() - 1.0).abs();
            let at_rest = 2.0 * mu * largest + if mu > 0.0 { lambda } else { bulk } * total;
            let omega_squared =
                (at_rest + bulk * ((present_total - total).greater(0.0) + largest * swelling)).lesser(1e30);
            let is_elastic = model != CellModel::Volume;
            let elastic_damping =
                || decayed_share(2.0 * material.elastic_damping_ratio * at_rest.sqrt() * substep);
            let damping = if is_elastic { elastic_damping() } else { volume_damping };
            self.terms.push(CellTerms { corners, place: place as u32, omega_squared, is_elastic });
            if damping > 0.0 {
                self.dampers.push(corners, damping, Real::from(u8::from(is_elastic)));
            }
            (place, sum) = (place + 1, sum + at_rest);
            inverted += usize::from(is_elastic && gradient.determinant() < 0.0);
            volumes += gradient.determinant().abs();
        }
        let count = body.cells.len() as Real;
        let is_wrecked = match body.solver_state.is_wrecked {
            true => inverted > 0,
            false => inverted as Real > WRECKED_SHARE * count && volumes > PRESSED_VOLUME * count,
        };
        if !is_wrecked {
            return None;
        }
        for place in first_place..place {
            let (batch, lane) = self.batches.place(place);
            (batch.shear[lane], batch.bulk[lane]) = (0.0, 0.0);
        }
        Some(sum / count)
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(&[u32], Real) -> Real) {
        for terms in &self.terms {
            let scale = visit(&terms.corners, terms.omega_squared);
            if scale < 1.0 {
                let (batch, lane) = self.batches.place(terms.place as usize);
                batch.shear[lane] *= scale;
                batch.bulk[lane] *= scale;
            }
        }
    }

    pub fn elastic(&self) -> impl Iterator<Item = (&[u32; CELL_LEN], Real)> {
        self.terms.iter().filter(|terms| terms.is_elastic).map(|terms| (&terms.corners, terms.omega_squared))
    }
}
