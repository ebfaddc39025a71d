//! The per-step hooks: filtering a pair, and editing its manifolds before the solver sees them.

use arrayvec::ArrayVec;

use super::verdicts::FilterStatus;
use super::{Pair, Pairs, State, Update};
use crate::collider::ActiveHooks;
use crate::collider::ColliderHandle;
use crate::contact::{MAX_POINTS, Patch};
use crate::error::{self, Error, Result};
use crate::math::{Pose, Real, Vector, real};
use crate::objects::Objects;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactVerdict {
    Drop,
    /// Contacts and events, but no forces.
    Detect,
    Solve,
}

/// Runs on the calling thread, for the pairs whose colliders ask for it. `()` accepts everything.
pub trait Hooks {
    /// The hooks that do anything. A collider's flag for any other costs nothing.
    fn present(&self) -> ActiveHooks {
        ActiveHooks::all()
    }

    fn filter_contact_pair(&mut self, _objects: &Objects, _colliders: [ColliderHandle; 2]) -> ContactVerdict {
        ContactVerdict::Solve
    }

    fn filter_intersection_pair(&mut self, _objects: &Objects, _colliders: [ColliderHandle; 2]) -> bool {
        true
    }

    fn modify_contacts(
        &mut self,
        _objects: &Objects,
        _colliders: [ColliderHandle; 2],
        _manifold: &mut ManifoldEditor,
    ) {
    }
}

impl Hooks for () {
    fn present(&self) -> ActiveHooks {
        ActiveHooks::empty()
    }
}

/// A contact as the solver sees it, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolverContact {
    pub point1: Vector,
    pub point2: Vector,
    /// Net of skins; negative when they overlap.
    pub distance: Real,
    pub tangent_velocity: Vector,
}

impl SolverContact {
    /// The patch's point, with the colliders at `poses`.
    pub(super) fn of(patch: &Patch, index: usize, poses: [&Pose; 2]) -> Self {
        let (point, normal) = (&patch.points[index], patch.normal());
        let (anchor1, anchor2) = (poses[0] * point.anchors[0].vector(), poses[1] * point.anchors[1].vector());
        Self {
            point1: anchor1 + normal * patch.surface.rounding[0],
            point2: anchor2 - normal * patch.surface.rounding[1],
            distance: patch.gaps[index],
            tangent_velocity: patch.friction_at(index).grip.tangent_velocity.vector(),
        }
    }

    fn write_to(&self, patch: &mut Patch, index: usize, poses: [&Pose; 2]) {
        let normal = patch.normal();
        let anchor1 = self.point1 - normal * patch.surface.rounding[0];
        let anchor2 = self.point2 + normal * patch.surface.rounding[1];
        let point = &mut patch.points[index];
        point.anchors = [
            poses[0].inverse_transform_point(anchor1).into(),
            poses[1].inverse_transform_point(anchor2).into(),
        ];
        point.offset = self.distance - normal.dot(anchor2 - anchor1);
        patch.gaps[index] = self.distance;
    }
}

/// One manifold, open to a hook's edits. An empty one has a zero normal.
pub struct ManifoldEditor {
    normal: Vector,
    friction: Real,
    restitution: Real,
    /// For the hook's own use. It starts at 0, and is the only edit that lasts to the next step.
    pub user_data: u32,
    /// Whether both colliders are soft bodies' meshes.
    pub is_soft: bool,
    /// Each contact with the index of the patch point that it came from.
    contacts: ArrayVec<(SolverContact, usize), MAX_POINTS>,
    /// The unedited normal, in collider 1's frame.
    local_n1: Vector,
}

/// The states of a one-way platform's manifold, in its `user_data`.
const UNDECIDED: u32 = 0;
const SOLID: u32 = 1;
const PASSING: u32 = 2;

impl ManifoldEditor {
    fn open(patch: &Patch, poses: [&Pose; 2]) -> Self {
        Self {
            normal: patch.normal(),
            friction: patch.surface.friction,
            restitution: patch.surface.restitution,
            user_data: patch.user_data,
            is_soft: false,
            contacts: (0..patch.solver_count as usize)
                .map(|i| (SolverContact::of(patch, i, poses), i))
                .collect(),
            local_n1: poses[0].inverse_transform_vector(patch.normal()),
        }
    }

    /// In the world's frame, from collider 1 to collider 2.
    pub fn normal(&self) -> Vector {
        self.normal
    }

    pub fn friction(&self) -> Real {
        self.friction
    }

    pub fn restitution(&self) -> Real {
        self.restitution
    }

    /// Sets all three or none. The normal may have any length, and may be zero only if it was.
    pub fn set_properties(&mut self, normal: Vector, friction: Real, restitution: Real) -> Result<()> {
        error::non_negative("friction", friction)?;
        error::non_negative("restitution", restitution)?;
        if normal != self.normal {
            self.normal =
                normal.try_normalize().ok_or_else(|| Error::invalid("normal", "must have a direction"))?;
        }
        (self.friction, self.restitution) = (friction, restitution);
        Ok(())
    }

    pub fn contact_count(&self) -> usize {
        self.contacts.len()
    }

    fn place(&self, index: usize) -> Result<usize> {
        let count = self.contacts.len();
        if index < count {
            Ok(index)
        } else {
            Err(Error::invalid(
                "index",
                format_args!("must be below the {count} solver contacts, got {index}"),
            ))
        }
    }

    pub fn contact(&self, index: usize) -> Result<SolverContact> {
        Ok(self.contacts[self.place(index)?].0)
    }

    pub fn set_contact(&mut self, index: usize, contact: SolverContact) -> Result<()> {
        let index = self.place(index)?;
        error::finite_vector("contact.point1", contact.point1)?;
        error::finite_vector("contact.point2", contact.point2)?;
        error::finite("contact.distance", contact.distance)?;
        error::finite_vector("contact.tangent_velocity", contact.tangent_velocity)?;
        self.contacts[index].0 = contact;
        Ok(())
    }

    /// Moves the last contact into the gap.
    pub fn remove_contact(&mut self, index: usize) -> Result<()> {
        self.contacts.swap_remove(self.place(index)?);
        Ok(())
    }

    pub fn clear_contacts(&mut self) {
        self.contacts.clear();
    }

    pub fn set_tangent_velocity(&mut self, velocity: Vector) -> Result<()> {
        error::finite_vector("velocity", velocity)?;
        self.contacts.iter_mut().for_each(|(contact, _)| contact.tangent_velocity = velocity);
        Ok(())
    }

    /// Keeps the contacts only if they began with collider 1's normal within `allowed_angle` of
    /// `allowed_local_n1`, or have since come clear on that side.
    pub fn update_as_oneway_platform(&mut self, allowed_local_n1: Vector, allowed_angle: Real) -> Result<()> {
        let allowed_local_n1 = error::direction("allowed_local_n1", allowed_local_n1)?;
        error::non_negative("allowed_angle", allowed_angle)?;
        let aligned = self.local_n1.dot(allowed_local_n1) >= real::cos(allowed_angle);
        let clear = self.contacts.iter().all(|(contact, _)| contact.distance > 0.0);
        self.user_data = match self.user_data {
            _ if self.local_n1 == Vector::ZERO => UNDECIDED,
            SOLID if self.contacts.is_empty() => UNDECIDED,
            SOLID => SOLID,
            PASSING if !clear => PASSING,
            _ if aligned => SOLID,
            _ => PASSING,
        };
        if self.user_data == PASSING {
            self.contacts.clear();
        }
        Ok(())
    }

    fn close(mut self, patch: &mut Patch, poses: [&Pose; 2], per_point: bool) {
        let turned = self.normal != patch.normal();
        let original = Self::open(patch, poses).contacts;
        patch.user_data = self.user_data;
        patch.surface.normal = self.normal.into();
        patch.surface.friction = self.friction;
        patch.surface.restitution = self.restitution;

        let uniform =
            self.contacts.windows(2).all(|two| two[0].0.tangent_velocity == two[1].0.tangent_velocity);
        patch.split_friction(!uniform || per_point);
        for &(contact, from) in &self.contacts {
            let untouched = SolverContact { tangent_velocity: contact.tangent_velocity, ..original[from].0 };
            if turned || contact != untouched {
                contact.write_to(patch, from, poses);
            }
            let friction =
                patch.point_friction.as_mut().map_or(&mut patch.friction, |frictions| &mut frictions[from]);
            friction.grip.tangent_velocity = contact.tangent_velocity.into();
        }
        // Brings the kept points to the front, in the hook's order.
        for to in 0..self.contacts.len() {
            let from = self.contacts[to].1;
            patch.swap_points(from, to);
            self.contacts.iter_mut().filter(|(_, place)| *place == to).for_each(|(_, place)| *place = from);
        }
        patch.solver_count = self.contacts.len() as u8;
        patch.unload(self.contacts.len());
    }
}

impl Pairs {
    pub(super) fn ask_filter_hooks(&mut self, update: &mut Update) {
        if self.hooked.is_empty() {
            return;
        }
        for &slot in self.active.tail(self.refreshed).iter().filter(|&&slot| self.hooked.contains(slot)) {
            let pair = &mut self.pairs[slot as usize];
            let is_due = pair.state.contains(State::STALE) || pair.is_awake(update.awake);
            if is_due && !self.measured_asleep.contains(slot) {
                pair.ask_filter_hook(update);
            }
        }
    }
}

impl Pair {
    pub(super) fn ask_filter_hook(&mut self, update: &mut Update) {
        if self.filter_state.standing != FilterStatus::Kept {
            return;
        }
        let colliders = self.handles(update.objects);
        let verdict = if !self.state.contains(State::SENSOR) {
            update.hooks.filter_contact_pair(update.objects, colliders)
        } else if update.hooks.filter_intersection_pair(update.objects, colliders) {
            ContactVerdict::Detect
        } else {
            ContactVerdict::Drop
        };
        self.state.set(State::HOOK_DROPS, verdict == ContactVerdict::Drop);
        self.state.set(State::HOOK_FORBIDS_FORCES, verdict != ContactVerdict::Solve);
    }

    pub(super) fn run_modify_hook(&self, update: &mut Update, patches: &mut [Patch]) {
        let [a, b] = self.colliders.map(|collider| &update.objects.colliders[collider]);
        for patch in patches {
            let mut editor = ManifoldEditor::open(patch, [&a.pose, &b.pose]);
            editor.is_soft = a.is_soft_mesh && b.is_soft_mesh;
            update.hooks.modify_contacts(update.objects, self.handles(update.objects), &mut editor);
            editor.close(patch, [&a.pose, &b.pose], update.settings.friction_at_each_point());
        }
    }
}
