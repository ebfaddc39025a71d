//! Pairs with a soft body's mesh. Their contacts change within a step, so the solver finds them. The narrow phase
//! decides whether and how they collide, and afterwards keeps what the solver reports as a patch of one point.

use arrayvec::ArrayVec;

use super::adjacent::ContactContext;
use super::{Actions, Pairs, State, Update};
use crate::collider::Collider;
use crate::contact::{self, ContactPoint, Manifold, OneWayState, Patch};
use crate::math::{BoundingVolume, Real};
use crate::objects::Objects;
use crate::soft::{SoftGrip, SoftPair, SoftReport};

/// How far beyond their travel a hook sees a soft pair's contacts, in length units.
const HOOK_LOOKAHEAD: Real = 0.05;

/// Whether two colliders may touch, given that one is a soft mesh. Those of one soft body may only if both are meshes
/// with self-contacts, on clusters that share no particle.
fn may_touch(objects: &Objects, colliders: [u32; 2]) -> bool {
    let [a, b] = colliders.map(|collider| objects.soft_body_of(collider));
    let Some(slot) = a.filter(|_| a == b) else { return true };
    let [Some(a), Some(b)] = colliders.map(|collider| {
        objects.soft_bodies[slot].clusters.iter().flatten().find(|cluster| {
            cluster.meshes.iter().flatten().any(|mesh| mesh.collider == collider && mesh.has_self_contacts)
        })
    }) else {
        return false;
    };
    a.particles.iter().all(|particle| b.particles.binary_search(particle).is_err())
}

/// Whether a solid soft mesh holds a collider that does not cross it.
pub(super) fn encloses(mesh: &Collider, other: &Collider) -> bool {
    mesh.is_soft_mesh && mesh.aabb().contains(&other.aabb()) && {
        let point = other.shape_ref().project_point(&other.pose, other.aabb().center(), true, Real::MAX);
        point.is_some_and(|found| mesh.shape_ref().contains_point(&mesh.pose, found.point))
    }
}

impl Pairs {
    pub fn soft_pairs(&self) -> &[SoftPair] {
        &self.soft_pairs
    }

    pub(super) fn commit_soft_pair(&mut self, update: &mut Update, slot: u32) {
        let (pair, objects) = (&mut self.pairs[slot as usize], update.objects);
        let before = pair.state;
        pair.state.remove(State::STALE | State::DISTURBED);
        pair.recycle.allowance = -1.0;
        let is_live = !pair.is_ignored() && may_touch(objects, pair.colliders);
        if before.contains(State::DISTURBED) && (is_live || before.contains(State::PUSHING)) {
            self.signals.wake_both(objects, pair);
        }
        let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
        if !pair.is_awake(update.awake) {
            self.retired.push((slot, super::measure::PairStatus::Idle));
        } else if is_live {
            let colliders =
                if a.is_soft_mesh { pair.colliders } else { [pair.colliders[1], pair.colliders[0]] };
            let solves =
                pair.actions.contains(Actions::SOLVE) && !before.contains(State::HOOK_FORBIDS_FORCES);
            let is_judged =
                pair.actions.contains(Actions::MODIFY_CONTACTS) || a.surface.is_some() || b.surface.is_some();
            let grip =
                if is_judged { self.judge(update, slot, [a, b]) } else { Some(SoftGrip::between(a, b)) };
            if grip.is_some() {
                let soft_body = objects.soft_body_of(colliders[0]).expect("a mesh has a soft body");
                return self.soft_pairs.push(SoftPair {
                    pair: slot,
                    soft_body,
                    colliders,
                    grip: grip.filter(|_| solves),
                });
            }
            return self.set_soft_contact(update, slot, false, false);
        }
        if !is_live {
            self.patches.release(slot as usize, |patches| patches.clear());
            self.set_soft_contact(update, slot, false, false);
        }
    }

    /// Leaves in `trial` the contacts that a pair would have if its meshes were rigid.
    fn collide_as_rigid(&mut self, update: &Update, slot: u32, lookahead: Real) {
        let Update { objects, settings, .. } = *update;
        let (pair, patches) = (&mut self.pairs[slot as usize], &self.patches[slot as usize]);
        let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
        let context = ContactContext {
            objects,
            settings,
            graph: &self.graph,
            non_solving: &self.non_solving,
            has_filter: update.filter.is_some(),
            hooks: update.hooks.present(),
            is_speculative: false,
        };
        self.trial.clone_from(patches);
        pair.state.insert(State::STALE);
        pair.collide(
            &mut self.trial,
            [a, b],
            Some(lookahead),
            &context,
            &mut self.scratch.first(1)[0].0.scratch,
        );
        pair.state.remove(State::STALE);
        pair.recycle.allowance = -1.0;
    }

    /// Brings the soft pairs up to date when no solver follows. A pair that still touches keeps its impulses.
    pub fn measure_soft_pairs(&mut self, update: &mut Update) {
        for index in 0..self.soft_pairs.len() {
            let soft = self.soft_pairs[index];
            self.collide_as_rigid(update, soft.pair, 0.0);
            let pair = &self.pairs[soft.pair as usize];
            let [a, b] = pair.colliders.map(|collider| &update.objects.colliders[collider]);
            let points =
                self.trial.iter().flat_map(|patch| (0..patch.count as usize).map(move |i| (patch, i)));
            let nearest = points.min_by(|x, y| x.0.gaps[x.1].total_cmp(&y.0.gaps[y.1])).map(|(patch, i)| {
                // A report's normal points at the soft side, and its point is on the other.
                let (side, other, sign) = if a.is_soft_mesh { (1, b, -1.0) } else { (0, a, 1.0) };
                let normal = patch.normal() * sign;
                let anchor = other.pose * patch.points[i].anchors[side].vector();
                (patch.gaps[i], normal, anchor + normal * patch.surface.rounding[side])
            });
            let touches = nearest.is_some_and(|nearest| nearest.0 < update.settings.prediction_distance());
            if touches != pair.state.contains(State::TOUCHING) {
                self.store_soft_report(update, &soft, &SoftReport { nearest, ..SoftReport::default() });
            }
        }
    }

    /// Shows a hook or a surface's rules the contacts that the mesh would have if it were rigid. If they remove them all,
    /// the pair does not collide in this step. Otherwise the first that is left gives the friction and the restitution.
    fn judge(&mut self, update: &mut Update, slot: u32, [a, b]: [&Collider; 2]) -> Option<SoftGrip> {
        let Update { objects, settings, .. } = *update;
        let speed = |collider| objects.parent(collider).map_or(0.0, |body| body.linvel.length());
        let lookahead = (speed(a) + speed(b)) * settings.dt + HOOK_LOOKAHEAD * settings.length_unit;
        self.collide_as_rigid(update, slot, lookahead);
        let (pair, patches) = (&mut self.pairs[slot as usize], &mut self.patches[slot as usize]);
        if pair.actions.contains(Actions::MODIFY_CONTACTS) {
            pair.run_modify_hook(update, &mut self.trial);
        }
        let kept = self.trial.iter().find(|patch| patch.solver_count > 0);
        if kept.is_none() && self.trial.iter().any(|patch| patch.count > 0) {
            patches.clone_from(&self.trial);
            return None;
        }
        // The hook's and the surface's states last until the next step.
        if let Some(&Patch { user_data, one_way, .. }) = kept.or(self.trial.first()) {
            patches.truncate(1);
            patches.resize_with(1, || Patch::EMPTY);
            (patches[0].user_data, patches[0].one_way) = (user_data, one_way);
        }
        Some(kept.map_or(SoftGrip::between(a, b), |patch| SoftGrip {
            friction: patch.surface.friction,
            restitution: patch.surface.restitution,
            tangent_velocity: patch.friction_at(0).grip.tangent_velocity.vector()
                * if a.is_soft_mesh { -1.0 } else { 1.0 },
        }))
    }

    /// Keeps what the solver found for a pair, and reports its events.
    pub fn store_soft_report(&mut self, update: &mut Update, soft: &SoftPair, report: &SoftReport) {
        let slot = soft.pair;
        let [a, b] = self.pairs[slot as usize].colliders.map(|collider| &update.objects.colliders[collider]);
        let old = self.patches[slot as usize].first();
        let (user_data, one_way) =
            old.map_or((0, OneWayState::Undecided), |patch| (patch.user_data, patch.one_way));
        let mut patch = Patch { user_data, one_way, ..Patch::EMPTY };
        let is_finite = report.normal_impulse.is_finite() && report.friction_impulse.is_finite();
        let nearest =
            report.nearest.filter(|nearest| is_finite && nearest.0 < update.settings.prediction_distance());
        if let Some((gap, normal, point)) = nearest {
            // A patch's vectors are as they act on collider 2.
            let sign = if a.is_soft_mesh { -1.0 } else { 1.0 };
            let normal = report.normal_impulse.try_normalize().unwrap_or(normal) * sign;
            let skin = a.contact_skin + b.contact_skin;
            let first = if a.is_soft_mesh { point - normal * (gap + skin) } else { point };
            let contact = ContactPoint {
                local_p1: a.pose.inverse_transform_point(first),
                local_p2: b.pose.inverse_transform_point(first + normal * (gap + skin)),
                distance: gap + skin,
                id: 0,
            };
            let manifold = Manifold {
                points: ArrayVec::from_iter([contact]),
                local_n1: a.pose.inverse_transform_vector(normal),
                subshapes: [0; 2],
                rounding: [Some(0.0); 2],
                omits_corners: false,
            };
            patch.update_from(&manifold, [a.pose.rotation, b.pose.rotation], skin);
            let grip = soft.grip.unwrap_or(SoftGrip::between(a, b));
            (patch.surface.friction, patch.surface.restitution) = (grip.friction, grip.restitution);
            patch.impulses[0] = report.normal_impulse.length();
            patch.friction.impulse = report.friction_impulse * sign;
        }
        if nearest.is_some() || user_data != 0 || one_way != OneWayState::Undecided {
            let patches = &mut self.patches[slot as usize];
            patches.clear();
            patches.push(patch);
        } else {
            self.patches.release(slot as usize, |patches| patches.clear());
        }
        self.set_soft_contact(update, slot, nearest.is_some(), soft.grip.is_some());
    }

    fn set_soft_contact(&mut self, update: &mut Update, slot: u32, is_touching: bool, solves: bool) {
        let pair = &mut self.pairs[slot as usize];
        let before = pair.state;
        pair.plain_points = contact::plain_points(&self.patches[slot as usize]);
        pair.state.set(State::TOUCHING, is_touching);
        pair.state.set(State::PUSHING, is_touching && solves);
        if !(is_touching && solves) {
            pair.state.remove(State::OVER_THRESHOLD);
        } else if pair.actions.contains(Actions::FORCE_EVENTS) {
            self.force_event_pairs.push(slot);
        }
        let starts = is_touching
            && !before.contains(State::TOUCHING)
            && pair.actions.contains(Actions::COLLISION_EVENTS);
        if starts || !is_touching && before.contains(State::REPORTED) {
            pair.state.set(State::REPORTED, starts);
            self.report_collision(update, slot, starts);
        }
    }
}
