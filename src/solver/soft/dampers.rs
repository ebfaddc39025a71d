//! The damping of edges and cells, once a substep.
//!
//! Each element in turn takes a share of the impulse that would stop its own straining, so any damping ratio is stable.
//! No two elements of a batch share a particle, so a batch gives the same result in lanes as one by one.

use super::batches::{Row, store_vectors};
use super::deformation::{self, Columns};
use super::particles::{Field, gather_quads};
use crate::math::coords::{Coords, Linear, inverse_or_zero};
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{self, Kernel, Lanes, Width};
use crate::math::{DIM, Real};
use crate::soft::CELL_LEN;

/// How many batches are being filled at a time.
const OPEN_BATCHES: usize = u64::BITS as usize;

/// Unused lanes hold the dummy particle.
struct DamperBatch<const N: usize> {
    particles: [[u32; MAX_WIDTH]; N],
    shares: Row,
    /// Of an edge: the length under which it is slack, squared. Of a cell: 1 if it is elastic, and 0 for a volume cell.
    parameters: Row,
    len: usize,
}

/// The dampers of elements with `N` particles.
#[derive(Default)]
pub(super) struct Dampers<const N: usize> {
    batches: Vec<DamperBatch<N>>,
    /// The batch that each bit of `memberships` stands for, if one is open there.
    open: Vec<Option<u32>>,
    /// By particle: the open batches that it is in.
    memberships: Vec<u64>,
}

impl<const N: usize> Dampers<N> {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.memberships.clear();
        self.open.clear();
    }

    pub fn make_room(&mut self, particles: usize) {
        self.memberships.resize(particles, 0);
        self.open.resize(OPEN_BATCHES, None);
    }

    /// Puts an element in the first open batch that has none of its particles.
    #[inline]
    pub fn push(&mut self, particles: [u32; N], share: Real, parameter: Real) {
        let taken = particles.iter().fold(0, |bits, &particle| bits | self.memberships[particle as usize]);
        let place = taken.trailing_ones() as usize % OPEN_BATCHES;
        if taken == u64::MAX {
            self.close(place);
        }
        let index = *self.open[place].get_or_insert_with(|| {
            let (shares, parameters) = Default::default();
            self.batches.push(DamperBatch { particles: [[0; MAX_WIDTH]; N], shares, parameters, len: 0 });
            self.batches.len() as u32 - 1
        });
        let batch = &mut self.batches[index as usize];
        for corner in 0..N {
            batch.particles[corner][batch.len] = particles[corner];
            self.memberships[particles[corner] as usize] |= 1 << place;
        }
        (batch.shares[batch.len], batch.parameters[batch.len]) = (share, parameter);
        batch.len += 1;
        if batch.len == MAX_WIDTH {
            self.close(place);
        }
    }

    fn close(&mut self, place: usize) {
        if let Some(index) = self.open[place].take() {
            for &particle in self.batches[index as usize].particles.as_flattened() {
                self.memberships[particle as usize] &= !(1 << place);
            }
        }
    }
}

/// `places` holds each particle's position and, as its last number, its inverse mass.
pub(super) fn damp(
    (edges, cells): (&Dampers<2>, &Dampers<CELL_LEN>),
    width: Width,
    places: &Field,
    velocities: &mut Field,
) {
    lanes::dispatch(width, DampingKernel { edges, cells, places, velocities });
}

struct DampingKernel<'a> {
    edges: &'a Dampers<2>,
    cells: &'a Dampers<CELL_LEN>,
    places: &'a Field,
    velocities: &'a mut Field,
}

/// One corner of each lane's element.
#[derive(Clone, Copy)]
struct Corner<L> {
    position: Linear<L>,
    inverse_mass: L,
    velocity: Linear<L>,
}

impl DampingKernel<'_> {
    #[inline(always)]
    fn corners<L: Lanes, const N: usize>(&self, batch: &DamperBatch<N>, first: usize) -> [Corner<L>; N] {
        let zero = Coords::zero();
        let mut corners = [Corner { position: zero, inverse_mass: L::splat(0.0), velocity: zero }; N];
        for corner in 0..N {
            let particles = &batch.particles[corner][first..];
            let place = gather_quads::<L>(&self.places.0, particles);
            let velocity = self.velocities.gather(particles);
            corners[corner] = Corner { position: place.resized(), inverse_mass: place.0[3], velocity };
        }
        corners
    }

    #[inline(always)]
    fn push<L: Lanes>(&mut self, particles: &[u32], corner: &Corner<L>, impulse: Linear<L>) {
        let mut quads = [[0.0; 4]; MAX_WIDTH];
        store_vectors(corner.velocity + impulse * corner.inverse_mass, &mut quads);
        for lane in 0..L::WIDTH {
            self.velocities.0[particles[lane] as usize] = quads[lane];
        }
    }

    #[inline(always)]
    fn damp_edges<L: Lanes>(&mut self, batch: &DamperBatch<2>, first: usize) {
        let [a, b] = self.corners::<L, 2>(batch, first);
        let span = b.position - a.position;
        let length_squared = span.dot(span);
        let is_taut = L::load(&batch.parameters[first..]).max(L::splat(1e-24)).lt(length_squared);
        let mass = inverse_or_zero(length_squared * (a.inverse_mass + b.inverse_mass));
        let size = L::load(&batch.shares[first..]) * mass * span.dot(b.velocity - a.velocity);
        let size = L::select(is_taut, size, L::splat(0.0));
        self.push(&batch.particles[0][first..], &a, span * size);
        self.push(&batch.particles[1][first..], &b, span * -size);
    }

    /// An elastic cell gets an impulse of stress that is proportional to its strain rate. The stress is symmetric, so
    /// it keeps both momenta. A volume cell gets an impulse of pressure.
    #[inline(always)]
    fn damp_cells<L: Lanes>(&mut self, batch: &DamperBatch<CELL_LEN>, first: usize) {
        let (corners, zero) = (self.corners::<L, CELL_LEN>(batch, first), L::splat(0.0));
        let (mut sides, mut relative): (Columns<L>, Columns<L>) =
            ([Coords::zero(); DIM], [Coords::zero(); DIM]);
        for side in 0..DIM {
            sides[side] = corners[side + 1].position - corners[0].position;
            relative[side] = corners[side + 1].velocity - corners[0].velocity;
        }
        let (faces, mut areas) = (deformation::cofactor(&sides), zero);
        let mut rate: Columns<L> = [Coords::zero(); DIM];
        for side in 0..DIM {
            areas += faces[side].dot(faces[side]);
            for column in 0..DIM {
                rate[column] += relative[side] * faces[side].0[column];
            }
        }
        // Dividing keeps a tiny cell's powers of length within range.
        let (scale, mut stress) = (inverse_or_zero(areas), rate);
        for column in 0..DIM {
            for row in 0..DIM {
                stress[column].0[row] = (rate[column].0[row] + rate[row].0[column]) * scale;
            }
        }
        let is_elastic = zero.lt(L::load(&batch.parameters[first..]));
        let (elastic, mut power) = (deformation::product(&stress, &faces), zero);
        let mut pushes = [Coords::zero(); CELL_LEN];
        for side in 0..DIM {
            let push = Coords::select(is_elastic, elastic[side], faces[side]);
            pushes[side + 1] = push;
            pushes[0] -= push;
            power += push.dot(relative[side]);
        }
        let mut mobility = zero;
        for corner in 0..CELL_LEN {
            mobility += corners[corner].inverse_mass * pushes[corner].dot(pushes[corner]);
        }
        let size = -L::load(&batch.shares[first..]) * power / mobility;
        let size = L::select(L::splat(1e-30).lt(mobility), size, zero);
        for corner in 0..CELL_LEN {
            self.push(&batch.particles[corner][first..], &corners[corner], pushes[corner] * size);
        }
    }
}

impl Kernel for DampingKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        for batch in &self.edges.batches {
            for part in 0..MAX_WIDTH / L::WIDTH {
                self.damp_edges::<L>(batch, part * L::WIDTH);
            }
        }
        for batch in &self.cells.batches {
            for part in 0..MAX_WIDTH / L::WIDTH {
                self.damp_cells::<L>(batch, part * L::WIDTH);
            }
        }
    }
}
