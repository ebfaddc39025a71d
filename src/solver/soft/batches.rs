//! Elements in batches. Lanes only compute forces, which are then added in the elements' order, so the sums are the
//! same for any width and any count of threads.

use std::cell::UnsafeCell;
use std::ops::Range;

use super::particles::Field;
use crate::math::arrays::array_of;
use crate::math::coords::{Coords, Linear};
use crate::math::gather::MAX_WIDTH;
use crate::math::lanes::{self, Kernel, Lanes, Quad, Width};
use crate::math::{DIM, Real};

/// A number for each element of a batch.
pub(super) type Row = [Real; MAX_WIDTH];

/// So many batches' forces stay in the first-level cache until they are added.
const BATCHES_PER_ROUND: usize = 16;

#[inline(always)]
pub(super) fn load_rows<L: Lanes, const N: usize>(rows: &[Row; N], first: usize) -> Coords<L, N> {
    let mut loaded = Coords::zero();
    for row in 0..N {
        loaded.0[row] = L::load(&rows[row][first..]);
    }
    loaded
}

#[inline(always)]
pub(super) fn store_vectors<L: Lanes>(vectors: Linear<L>, out: &mut [Quad]) {
    let (out, mut columns) = (&mut out[..L::WIDTH], [L::splat(0.0); 4]);
    (columns[0], columns[1], columns[DIM - 1]) = (vectors.0[0], vectors.0[1], vectors.0[DIM - 1]);
    L::scatter(
        columns,
        #[inline(always)]
        |lane, quad| out[lane] = quad,
    );
}

/// The `N` particles of each element of a batch. One comparison checks them all against a field's length.
pub(super) struct Corners<const N: usize> {
    /// In bytes from the start of a field.
    offsets: [[u32; MAX_WIDTH]; N],
    greatest: u32,
}

impl<const N: usize> Default for Corners<N> {
    fn default() -> Self {
        Self { offsets: [[0; MAX_WIDTH]; N], greatest: 0 }
    }
}

impl<const N: usize> Corners<N> {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, particles: [u32; N]) {
        for corner in 0..N {
            let offset = particles[corner].checked_mul(size_of::<Quad>() as u32);
            self.offsets[corner][lane] = offset.expect("an island's particles take under 4 GB in a field");
            self.greatest = self.greatest.max(particles[corner]);
        }
    }

    /// The entries of one corner of the `L::WIDTH` elements from `first` on.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, field: &Field, corner: usize, first: usize) -> Linear<L> {
        assert!((self.greatest as usize) < field.0.len());
        let (start, offsets) = (field.0.as_ptr(), &self.offsets[corner][first..][..L::WIDTH]);
        let columns = L::gather(
            #[inline(always)]
            // SAFETY: each offset is that of a particle up to the greatest.
            |lane| unsafe { &*start.byte_add(offsets[lane] as usize) },
        );
        Coords(columns).resized()
    }

    /// Adds to `sums` what `forces` gives for each lane's corners, in the lanes' order.
    #[inline(always)]
    pub fn add(&self, sums: &mut Field, forces: impl Fn(usize) -> [Quad; N]) {
        assert!((self.greatest as usize) < sums.0.len());
        let start = sums.0.as_mut_ptr();
        for lane in 0..MAX_WIDTH {
            let forces = forces(lane);
            for corner in 0..N {
                // SAFETY: as in `gather`.
                let sum = unsafe { &mut *start.byte_add(self.offsets[corner][lane] as usize) };
                *sum = array_of(|axis| sum[axis] + forces[corner][axis]);
            }
        }
    }
}

pub(super) trait Batch: Default {
    type Forces: Default;

    /// Computes the forces of the `L::WIDTH` elements from `first` on.
    fn compute<L: Lanes>(&mut self, first: usize, displacements: &Field, forces: &mut Self::Forces);

    fn add(&self, forces: &Self::Forces, sums: &mut Field);
}

#[derive(Default)]
pub(super) struct Batches<B: Batch> {
    batches: Vec<UnsafeCell<B>>,
    forces: Vec<UnsafeCell<B::Forces>>,
}

// SAFETY: only `compute` writes through a shared reference, and its callers share no batch.
unsafe impl<B: Batch> Sync for Batches<B> {}

impl<B: Batch> Batches<B> {
    pub fn clear(&mut self) {
        self.batches.clear();
    }

    pub fn len(&self) -> usize {
        self.batches.len()
    }

    /// The batch and the lane of an element. It may be the first of a new batch.
    #[inline]
    pub fn place(&mut self, element: usize) -> (&mut B, usize) {
        if element / MAX_WIDTH == self.batches.len() {
            self.batches.push(UnsafeCell::default());
        }
        (self.batches[element / MAX_WIDTH].get_mut(), element % MAX_WIDTH)
    }

    pub fn make_room(&mut self, is_shared: bool) {
        self.forces.resize_with(
            if is_shared { self.len() } else { self.len().min(BATCHES_PER_ROUND) },
            UnsafeCell::default,
        );
    }

    /// Computes and adds all the forces on one worker.
    pub fn apply(&mut self, width: Width, displacements: &Field, sums: &mut Field) {
        for batches in self.batches.chunks_mut(BATCHES_PER_ROUND) {
            lanes::dispatch(width, ForceKernel { batches, forces: &self.forces, displacements });
            add_forces(batches, &mut self.forces, sums);
        }
    }

    /// # Safety
    /// No other worker may be using these batches.
    pub unsafe fn compute(&self, range: Range<usize>, width: Width, displacements: &Field) {
        let (batches, forces) = (&self.batches[range.clone()], &self.forces[range]);
        lanes::dispatch(width, ForceKernel { batches, forces, displacements });
    }

    pub fn add_computed(&mut self, sums: &mut Field) {
        add_forces(&mut self.batches, &mut self.forces, sums);
    }
}

fn add_forces<B: Batch>(
    batches: &mut [UnsafeCell<B>],
    forces: &mut [UnsafeCell<B::Forces>],
    sums: &mut Field,
) {
    for (batch, forces) in batches.iter_mut().zip(forces) {
        batch.get_mut().add(forces.get_mut(), sums);
    }
}

/// Made only by a worker that has these batches and their forces to itself.
struct ForceKernel<'a, B: Batch> {
    batches: &'a [UnsafeCell<B>],
    forces: &'a [UnsafeCell<B::Forces>],
    displacements: &'a Field,
}

impl<B: Batch> Kernel for ForceKernel<'_, B> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (batch, forces) in self.batches.iter().zip(self.forces) {
            // SAFETY: see the type's comment.
            let (batch, forces) = unsafe { (&mut *batch.get(), &mut *forces.get()) };
            for part in 0..MAX_WIDTH / L::WIDTH {
                batch.compute::<L>(part * L::WIDTH, self.displacements, forces);
            }
        }
    }
}
