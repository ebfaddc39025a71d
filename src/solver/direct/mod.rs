//! The direct solve: all the rows of a cluster at once, as one block of the sweep.
//!
//! A cluster is a connected set of joints, except those of dense nets, and of the contacts that the sweep cannot carry.
//! Its unknowns are its bodies' changes of velocity. With each row on one linear piece of its law, λ = offset - slope
//! u, they solve
//!
//! ```text
//! (M + Σ Jᵀ slope J) Δv = Σ Jᵀ (offset - slope J v)
//! ```
//!
//! A rigid row has a finite slope far above the cluster's mass. So the matrix is positive definite however many rows
//! repeat each other, and has one block for each pair of bodies however many rows join them: a tree has no fill. It
//! is factored in `f64`, since its pivots span the masses' ratio times that stiffness.
//!
//! The velocities get no bias. Position errors are removed by pseudo-velocities, from a second solve, which move the
//! bodies and are then discarded. So no correction adds kinetic energy.

mod access;
mod assembly;
mod ball;
mod clusters;
mod group;
mod laws;
mod load;
mod matrix;
mod momentum;
mod newton;
mod ordering;
mod passivity;
mod promotion;
mod row;
mod store;
mod tension;

pub(super) use ordering::{MinDegreeOrdering, Pattern};
pub(super) use promotion::{Promotions, budget};

use super::SharedWorld;
use super::bodies::{BodyFlags, BodyTables};
use super::constants::StepConstants;
use super::constraint::contact::{ContactBatch, LaneMasks};
use super::constraint::joint::{JointBatch, JointRow};
use super::partition::{JointBatchSlot, Layout};
use crate::math::lanes::{Doubles, Lanes, MAX_DOUBLES, OneDouble};
use clusters::{Clusters, DirectConstraint};
use group::{BatchLane, Group, RowLayout, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Before a step's first sweep, which should see the loads that come through the clusters.
    Warm,
    /// Before a move.
    Biased,
    /// After a move. `is_last` marks the substep's last pass.
    Relaxing { is_last: bool },
}

impl Pass {
    #[inline(always)]
    fn is_biased(self) -> bool {
        matches!(self, Self::Warm | Self::Biased)
    }
}

/// Which solve of the step the groups are asked for.
#[derive(Clone, Copy)]
pub(super) struct SolveRequest {
    pub pass: Pass,
    /// Whether the bodies have moved since the last solve.
    pub has_moved: bool,
    /// Whether this is the step's first solve.
    pub is_first: bool,
    /// Whether only the groups that promotions have just made need solving.
    pub only_fresh: bool,
}

/// The running job, as a direct solve sees it.
pub(super) struct DirectContext<'a, L> {
    pub shared: &'a SharedWorld<'a>,
    pub layout: &'a Layout,
    pub constants: &'a StepConstants,
    pub tables: &'a BodyTables,
    pub contacts: *mut ContactBatch<L>,
    pub lane_masks: *mut LaneMasks,
    pub joints: *mut JointBatch<L>,
    pub rows: *mut JointRow<L>,
}

impl<L> DirectContext<'_, L> {
    /// Whether any lane's body has `flag`.
    #[inline(always)]
    fn has_flag<D: Doubles>(&self, indices: &[u32; MAX_DOUBLES], flag: BodyFlags) -> bool {
        // SAFETY: only serial stages write the flags once the bodies are loaded.
        indices[..D::WIDTH]
            .iter()
            .any(|&index| unsafe { *self.tables.flags.add(index as usize) }.contains(flag))
    }
}

#[derive(Default)]
pub(super) struct DirectSolver {
    clusters: Clusters,
}

/// The groups of a job, for workers to take one each.
#[derive(Clone, Copy)]
pub(super) struct Groups {
    first: *mut Group,
    pub len: usize,
}

impl Groups {
    pub const NONE: Self = Self { first: std::ptr::null_mut(), len: 0 };

    /// # Safety
    /// The groups are the latest of the context's job, and the stage gave this one to the caller.
    pub unsafe fn solve<L: Lanes>(self, index: usize, context: &DirectContext<L>, request: SolveRequest) {
        assert!(index < self.len);
        // SAFETY: passed on to the caller.
        let group = unsafe { &mut *self.first.add(index) };
        if group.live == 0 || request.only_fresh && !group.is_fresh {
            return;
        }
        if request.pass == Pass::Warm && !group.meets_sweep {
            return;
        }
        // SAFETY: `regroup` makes wide groups only where the processor has those lanes.
        unsafe {
            match group.width {
                1 => group.solve::<L, OneDouble>(context, request),
                width if width <= L::Doubles::WIDTH => group.solve::<L, L::Doubles>(context, request),
                _ => group.solve::<L, L::WideDoubles>(context, request),
            }
        }
    }
}

impl Group {
    /// # Safety
    /// `D::is_available` must hold.
    #[inline(never)]
    unsafe fn solve<L: Lanes, D: Doubles>(&mut self, context: &DirectContext<L>, request: SolveRequest) {
        let (is_fresh, depends_on_poses) = (self.is_fresh, self.depends_on_poses);
        let needs_masses = is_fresh && (request.is_first || !self.meets_sweep && !request.only_fresh);
        if is_fresh {
            self.terms.iter_mut().for_each(Term::locate::<L>);
        }
        let mut system = self.system::<D>();
        // SAFETY: passed on to the caller.
        unsafe {
            if is_fresh {
                D::vectorize::<L, _>(
                    #[inline(always)]
                    || {
                        system.load(context);
                        if needs_masses && system.needs_masses(context) {
                            system.store_masses(context);
                        }
                        system.guess_tension(Doubles::splat(context.constants.substep as f64));
                        system.restore_stiffening();
                    },
                );
            }
            D::vectorize::<L, _>(
                #[inline(always)]
                || {
                    if request.has_moved && depends_on_poses && !is_fresh {
                        system.load_geometry(context, false);
                        system.restore_stiffening();
                    }
                    system.solve(context, request.pass, is_fresh);
                },
            );
        }
        (self.is_factored, self.is_fresh) = (system.stale == 0, false);
    }
}

impl DirectSolver {
    /// Starts a job with its direct joints.
    pub fn begin(&mut self, layout: &Layout) {
        self.clusters.clear();
        for &(batch, lane) in &layout.joints.direct {
            let joint = &layout.joints.lanes(batch as usize)[lane as usize];
            if let JointBatchSlot::General { batch, kind, ref rows } =
                layout.joints.batch_slots[batch as usize]
            {
                self.clusters.add(DirectConstraint {
                    row_layout: RowLayout::Joint(kind),
                    source: BatchLane { batch: batch as u32, first_row: rows.start as u32, lane },
                    bodies: joint.bodies,
                    dynamic: joint.dynamic,
                    yields: joint.dynamic,
                });
            }
        }
    }

    /// Groups the constraints added since the last call. This invalidates the `Groups` that earlier calls returned.
    pub fn regroup<L: Lanes>(&mut self, flags: &[BodyFlags]) -> Groups {
        let width = if L::WideDoubles::is_available() { L::WideDoubles::WIDTH } else { L::Doubles::WIDTH };
        self.clusters.regroup(flags, width);
        let groups = self.clusters.groups();
        Groups { first: groups.as_mut_ptr(), len: groups.len() }
    }
}
