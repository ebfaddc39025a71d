//! Adding up contact impulses over the pieces of a split step, so that they and the force events still cover
//! all of it.

use super::{Actions, Pairs, State};
use crate::contact::Patch;
use crate::math::{Real, Vector};
use crate::narrow_phase::EventSink;
use crate::objects::Objects;

/// What one patch carried in an earlier piece.
#[derive(Clone)]
pub(super) struct Share {
    colliders: [u32; 2],
    /// Its place among the shares, which keeps their sums in order.
    order: usize,
    reports_force: bool,
    patch: Patch,
}

/// Adds the impulses of `from`, point by point. Those of points that are gone go to the last one.
fn add_impulses(to: &mut Patch, from: &Patch) {
    let last = to.solver_count as usize - 1;
    for point in 0..from.solver_count as usize {
        to.impulses[point.min(last)] += from.impulses[point];
    }
    to.point_friction.as_mut().map_or(&mut to.friction, |frictions| &mut frictions[0]).impulse +=
        from.friction.impulse;
}

impl Pairs {
    /// Call after each piece but the last.
    pub fn keep_impulses(&mut self) {
        for touch in self.edges.iter() {
            let reports_force = self.pairs[touch.pair as usize].actions.contains(Actions::FORCE_EVENTS);
            for patch in self.patches[touch.pair as usize].iter().filter(|patch| patch.impulse() > 0.0) {
                let mut copy = Patch { point_friction: None, ..*patch };
                if let Some(frictions) = &patch.point_friction {
                    copy.friction.impulse = frictions.iter().map(|friction| friction.impulse).sum::<Vector>();
                }
                let order = self.shares.len();
                self.shares.push(Share { colliders: touch.colliders, order, reports_force, patch: copy });
            }
        }
    }

    /// Call after the last piece. A contact that has ended since has its force reported here.
    pub fn total_impulses(&mut self, objects: &Objects, dt: Real, events: &mut dyn EventSink) {
        self.shares.sort_unstable_by_key(|share| (share.colliders, share.order));
        for shares in self.shares.chunk_by(|a, b| a.colliders == b.colliders) {
            let Share { colliders, reports_force, .. } = shares[0];
            let slot = self.graph.find(colliders[0], colliders[1]);
            let pushing = slot.filter(|&slot| self.pairs[slot as usize].state.contains(State::PUSHING));
            self.trial.clear();
            let patches = pushing.map_or(&mut self.trial, |slot| &mut self.patches[slot as usize]);
            for Share { patch, .. } in shares {
                let likeness = |other: &Patch| other.normal().dot(patch.normal());
                let solid = patches.iter_mut().filter(|other| other.solver_count > 0);
                match solid.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                    Some(other) if pushing.is_some() || other.subshapes == patch.subshapes => {
                        add_impulses(other, patch)
                    }
                    _ => patches.push(patch.clone()),
                }
            }
            if pushing.is_none() && reports_force {
                super::events::report_force(objects, colliders, patches, true, dt, events);
            }
        }
        self.shares.clear();
    }
}
