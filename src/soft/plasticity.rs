//! Plastic flow: the rest shapes of overstrained elements creep towards their present ones.

use nalgebra::ComplexField;

use super::stretch::{Stretch, WideMatrix, WideVector, deformation, narrowed, widened};
use super::{Cell, CellModel, Particle, PlasticFlow, SoftBody, SoftMaterial, dihedral_angle};
use crate::math::{self, Extremes, Matrix, Real, real};

/// Creep only ever nears its end. An element with less strain than this left to absorb has arrived.
const SETTLED_STRAIN: Real = 1e-4;

impl SoftBody {
    /// Lets the rest shape flow for `dt`. Returns whether any of it did.
    pub fn flow(&mut self, dt: Real) -> bool {
        let material = self.settings.material;
        let mut has_flowed = false;
        if material.edge_plastic_yield > 0.0 && material.edge_plastic_creep * dt > 0.0 {
            let share = (material.edge_plastic_creep * dt).lesser(1.0);
            has_flowed |= self.flow_edges(share) | self.flow_dihedrals(share);
        }
        let is_elastic = self.settings.cell_model != CellModel::Volume;
        if is_elastic && material.plastic_yield > 0.0 && material.plastic_creep * dt > 0.0 {
            for cell in &mut self.cells {
                if let Some(rest) = flowed_shape(cell, &self.particles, &material, dt) {
                    (cell.rest, has_flowed) = (rest, true);
                }
            }
        }
        if has_flowed {
            self.fit_rest_positions();
        }
        has_flowed
    }

    /// Undoes all flow. The particles stay where they are.
    pub fn reset_plasticity(&mut self) {
        self.particles.iter_mut().for_each(|particle| particle.rest = particle.original_rest);
        self.edges.iter_mut().for_each(|edge| edge.rest_length = edge.original_length);
        self.dihedrals.iter_mut().for_each(|dihedral| dihedral.rest_angle = dihedral.original_angle);
        self.cells.iter_mut().for_each(|cell| cell.rest = cell.original);
    }

    fn flow_edges(&mut self, share: Real) -> bool {
        let SoftMaterial {
            edge_plastic_yield: limit, edge_plastic_max: most, edge_plastic_flow: flow, ..
        } = self.settings.material;
        let mut has_flowed = false;
        for edge in &mut self.edges {
            let [start, end] = edge.particles.map(|index| self.particles[index as usize].position);
            let (length, rest) = (start.distance(end), edge.rest_length);
            let goal = if length > rest * (1.0 + limit) && flow != PlasticFlow::Compression {
                length / (1.0 + limit)
            } else if length < rest * (1.0 - limit) && flow != PlasticFlow::Tension && !edge.is_tension_only {
                length / (1.0 - limit)
            } else {
                continue;
            };
            let [shortest, longest] = [1.0 - most, 1.0 + most].map(|factor| factor * edge.original_length);
            let flowed = (rest + share * (goal - rest)).greater(shortest).lesser(longest);
            if flowed != rest && flowed.is_finite() && (goal - rest).abs() > SETTLED_STRAIN * rest {
                (edge.rest_length, has_flowed) = (flowed, true);
            }
        }
        has_flowed
    }

    fn flow_dihedrals(&mut self, share: Real) -> bool {
        let SoftMaterial { edge_plastic_yield: limit, edge_plastic_max: most, .. } = self.settings.material;
        let mut has_flowed = false;
        for dihedral in &mut self.dihedrals {
            let angle =
                dihedral_angle(dihedral.particles.map(|index| self.particles[index as usize].position));
            let bend = within_half_turn(angle - dihedral.rest_angle);
            if bend.abs() > limit + SETTLED_STRAIN {
                let set = within_half_turn(dihedral.rest_angle - dihedral.original_angle);
                let flowed = (set + share * (bend - limit.copysign(bend))).clamp(-most, most);
                if (flowed - set).abs() > 4.0 * Real::EPSILON {
                    dihedral.rest_angle = within_half_turn(dihedral.original_angle + flowed);
                    has_flowed = true;
                }
            }
        }
        has_flowed
    }
}

/// The same direction within ±π, for an angle within ±3π.
pub(super) fn within_half_turn(angle: Real) -> Real {
    if angle.abs() > real::PI { angle - (2.0 * real::PI).copysign(angle) } else { angle }
}

/// The cell's rest shape after `dt`, if it flows.
fn flowed_shape(cell: &Cell, particles: &[Particle], material: &SoftMaterial, dt: Real) -> Option<Matrix> {
    let [limit, creep, most] =
        [material.plastic_yield, material.plastic_creep * dt, material.plastic_max].map(math::wide);
    let elastic = deformation(cell, cell.rest, particles)?;
    // |FᵀF - I| is at least the strain, and needs no decomposition.
    if (elastic.tr_mul(&elastic) - WideMatrix::identity()).norm() <= limit || elastic.determinant() <= 0.0 {
        return None;
    }
    let stretch = Stretch::of(&elastic)?;
    let strain = stretch.values.add_scalar(-stretch.values.mean()).norm();
    if strain <= limit + math::wide(SETTLED_STRAIN) {
        return None;
    }
    let share = creep * (strain - limit) / strain;
    let absorbed = isochoric_power(stretch.values, if share < 1.0 { share } else { 1.0 });

    // The total is rebuilt from the original shape, so that the volume cannot drift.
    let original = widened(cell.original);
    let before = widened(cell.rest) * original.try_inverse()?;
    let total = Stretch::of(&(stretch.with_values(absorbed) * before))?;
    let (values, is_capped) = capped(total.values, most);
    let after = total.with_values(values);
    let least_change = if is_capped { share * math::wide(SETTLED_STRAIN) + 1e-6 } else { 0.0 };
    let rest = narrowed(after * original);
    ((after - before).norm() > least_change && rest.is_finite() && rest != cell.rest).then_some(rest)
}

/// Principal stretches raised to a power, and scaled to a product of 1.
fn isochoric_power(values: WideVector, power: f64) -> WideVector {
    let logs = values.map(ComplexField::ln);
    (logs.add_scalar(-logs.mean()) * power).map(ComplexField::exp)
}

/// As much of a stretch P as has |P - I| ≤ `most`, and whether that is less than all of it.
fn capped(values: WideVector, most: f64) -> (WideVector, bool) {
    let size = |values: WideVector| values.add_scalar(-1.0).norm();
    let whole = isochoric_power(values, 1.0);
    if size(whole) <= most {
        return (whole, false);
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        *if size(isochoric_power(values, middle)) <= most { &mut low } else { &mut high } = middle;
    }
    (isochoric_power(values, low), true)
}
