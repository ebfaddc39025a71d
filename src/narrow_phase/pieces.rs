//! Adding up contact impulses over the pieces of a split step, so that the reported impulses and force events still
//! cover the whole step.

use super::{Actions, Pairs, State};
use crate::contact::Patch;
use crate::math::{Real, Vector};
use crate::narrow_phase::EventSink;
use crate::objects::Objects;

/// What one patch carried in an earlier piece.
#[derive(Clone)]
pub(super) struct PieceImpulse {
    colliders: [u32; 2],
    /// The index at which it was recorded, which fixes the order of summation.
    order: usize,
    reports_force: bool,
    patch: Patch,
}

/// Adds the impulses of `from`, point by point. The impulses of points that no longer exist go to the last point.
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
        for edge in self.edges.iter() {
            let reports_force = self.pairs[edge.pair as usize].actions.contains(Actions::FORCE_EVENTS);
            for patch in self.patches[edge.pair as usize].iter().filter(|patch| patch.impulse() > 0.0) {
                let mut copy = Patch { point_friction: None, ..*patch };
                if let Some(frictions) = &patch.point_friction {
                    copy.friction.impulse = frictions.iter().map(|friction| friction.impulse).sum::<Vector>();
                }
                let order = self.piece_impulses.len();
                self.piece_impulses.push(PieceImpulse {
                    colliders: edge.colliders,
                    order,
                    reports_force,
                    patch: copy,
                });
            }
        }
    }

    /// Call after the last piece. A contact that has ended since has its force reported here.
    pub fn total_impulses(&mut self, objects: &Objects, dt: Real, events: &mut dyn EventSink) {
        self.piece_impulses.sort_unstable_by_key(|entry| (entry.colliders, entry.order));
        for entries in self.piece_impulses.chunk_by(|a, b| a.colliders == b.colliders) {
            let PieceImpulse { colliders, reports_force, .. } = entries[0];
            let slot = self.graph.find(colliders[0], colliders[1]);
            let pushing = slot.filter(|&slot| self.pairs[slot as usize].state.contains(State::PUSHING));
            self.trial.clear();
            let patches = pushing.map_or(&mut self.trial, |slot| &mut self.patches[slot as usize]);
            for PieceImpulse { patch, .. } in entries {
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
        self.piece_impulses.clear();
    }
}
