//! Writing a group's results to the job's tables and batches.

use super::access::{in_batches, read, read_twists, write_field, write_twists};
use super::group::{RowLayout, System};
use super::row::DirectRow;
use super::{DirectContext, Pass};
use crate::joint::DOF;
use crate::math::Real;
use crate::math::coords::{TANGENTS, TWISTS};
use crate::math::lanes::{Doubles, Lanes};

impl<D: Doubles> System<'_, D> {
    /// Writes the velocities that the solve found.
    #[inline(always)]
    pub fn store_velocities<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass) {
        let (tables, spin) = (context.tables, self.restoring_spin(context, pass));
        for (node, (body, indices)) in self.bodies[..self.nodes].iter().zip(self.indices).enumerate() {
            let (mut velocity, mut change) = (body.base, body.change);
            if let Some(spin) = &spin {
                change = self.with_spin(node, spin);
            }
            for i in 0..DOF {
                velocity[i] += change[i];
            }
            if !pass.is_biased() {
                let earlier = read_twists::<L, D>(tables.direct_changes, indices);
                for i in 0..DOF {
                    change[i] += earlier[i];
                }
            }
            write_twists::<L, D>(self.live, &velocity, tables.velocities, indices);
            write_twists::<L, D>(self.live, &change, tables.direct_changes, indices);
        }
    }

    /// Writes the pseudo-velocities: what the latest solve added in the `corrected` lanes, and none in the others.
    #[inline(always)]
    pub fn store_pseudo_velocities<L: Lanes>(
        &mut self,
        context: &DirectContext<L>,
        corrected: u32,
        fraction: D,
    ) {
        let lanes = D::mask(corrected);
        for (index, indices) in self.indices[..self.nodes].iter().enumerate() {
            let mut correction = [D::zero(); DOF];
            for i in 0..DOF {
                correction[i] = D::select(
                    lanes,
                    (self.changes[index][i] - self.bodies[index].change[i]) * fraction,
                    D::zero(),
                );
            }
            write_twists::<L, D>(self.live, &correction, context.tables.pseudo_velocities, indices);
        }
    }

    /// Writes the kept impulses to the batches. In a substep's last pass the sweep has already accumulated a contact's
    /// impulses, so its totals are corrected too.
    #[inline(always)]
    pub fn store_impulses<L: Lanes>(&mut self, context: &DirectContext<L>, pass: Pass) {
        let (live, zero) = (self.live, D::zero());
        for term in self.terms {
            let rows: &[DirectRow<D>] = &self.rows[term.rows.clone()];
            match term.row_layout {
                RowLayout::Joint(_) if pass.is_biased() => {}
                RowLayout::Joint(kind) => {
                    let (batch, locks) =
                        (in_batches(context.joints, &term.batch_offsets), kind.rigid_locks());
                    for i in 0..locks {
                        write_field!(live, rows[i].kept, batch, locks[i].impulse);
                    }
                    for (i, row) in rows[locks..locks + kind.row_count()].iter().enumerate() {
                        let source = in_batches(context.rows.wrapping_add(i), &term.row_offsets);
                        write_field!(live, row.kept, source, impulse);
                        if kind.axes.passive != 0 && pass == (Pass::Relaxing { is_last: true }) {
                            write_field!(live, row.speed, source, speed);
                        }
                    }
                }
                RowLayout::Contact { points, .. } => {
                    let (batch, points) =
                        (in_batches(context.contacts, &term.batch_offsets), points as usize);
                    let is_accumulated = pass == Pass::Relaxing { is_last: true };
                    for i in 0..points {
                        let impulse = rows[i].kept.max(zero);
                        if is_accumulated {
                            let total = impulse - read!(batch, rows[i].impulse)
                                + read!(batch, history[i].total_impulse);
                            write_field!(live, total.max(zero), batch, history[i].total_impulse);
                        }
                        write_field!(live, impulse, batch, rows[i].impulse);
                    }
                    for t in 0..TANGENTS {
                        let impulse = rows[points + t].kept;
                        if is_accumulated {
                            let total = impulse - read!(batch, friction.impulse.0[t])
                                + read!(batch, friction.total_impulse.0[t]);
                            write_field!(live, total, batch, friction.total_impulse.0[t]);
                        }
                        write_field!(live, impulse, batch, friction.impulse.0[t]);
                    }
                    for twist in 0..TWISTS {
                        write_field!(
                            live,
                            rows[points + TANGENTS + twist].kept,
                            batch,
                            friction.twists[twist].impulse
                        );
                    }
                }
            }
        }
    }
}
