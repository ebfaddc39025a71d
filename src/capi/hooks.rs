//! The hooks of a step: C callbacks behind the engine's `Hooks`, and the manifold editing they may do.

use super::base::context;
use super::events::{RxSolverContact, handles};
use super::prelude::*;
use crate::collider::ActiveHooks;
use crate::collider::ColliderHandle;
use crate::narrow_phase::{ContactVerdict, Hooks, ManifoldEditor};
use crate::objects::Objects;

/// Lets a hook edit one manifold. It is valid until the hook returns, on the hook's thread; anywhere else
/// it gives RX_INVALID_HANDLE.
pub struct RxContactModificationContext;

/// Judges a pair. For contacts: negative drops it, 0 keeps contacts and events but applies no force, and
/// positive solves it. For a sensor: positive keeps it. A collider with no parent has the invalid body handle.
pub type RxPairFilter = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        body1: RxRigidBodyHandle,
        body2: RxRigidBodyHandle,
    ) -> i32,
>;

/// Edits what the points of a manifold share. If any field is left invalid, the whole edit is ignored.
pub type RxModifyContacts = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        contact: *mut RxContactModification,
    ),
>;

/// Edits the points of a manifold, through the rxContactModificationContext_* functions.
pub type RxModifyContactContext = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        context: *mut RxContactModificationContext,
    ),
>;

/// What a manifold's points share. Only `user_data` lasts to the next step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxContactModification {
    /// From collider1 to collider2, in the world's frame.
    pub normal: RxVector,
    pub friction: RxReal,
    pub restitution: RxReal,
    /// The hooks' own, 0 at first.
    pub user_data: u32,
    /// 0 hides all its points from the solver.
    pub enabled: RxBool,
}

/// Callbacks for the pairs in which a collider asks for them. Any may be NULL. They run on the stepping
/// thread, one at a time, and reach its world only through `read`. collider1 has the lower index.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxPhysicsHooks {
    pub user_data: *mut c_void,
    /// For RX_FILTER_CONTACT_PAIRS.
    pub filter_contact_pair: RxPairFilter,
    /// For RX_FILTER_INTERSECTION_PAIR.
    pub filter_intersection_pair: RxPairFilter,
    /// For RX_MODIFY_SOLVER_CONTACTS, once for each manifold.
    pub modify_solver_contacts: RxModifyContacts,
    /// Likewise, after modify_solver_contacts.
    pub modify_solver_contacts_context: RxModifyContactContext,
}

pub struct CHooks {
    world: *mut RxWorld,
    hooks: RxPhysicsHooks,
}

impl CHooks {
    /// # Safety
    /// The callbacks can be called with their data for as long as this lives.
    pub unsafe fn new(world: *mut RxWorld, hooks: RxPhysicsHooks) -> Self {
        Self { world, hooks }
    }

    fn ask(&self, filter: RxPairFilter, objects: &Objects, colliders: [ColliderHandle; 2]) -> i32 {
        let Some(filter) = filter else { return 1 };
        let scope = Scope { world: self.world, objects };
        let [collider1, collider2] = handles(self.world, colliders);
        let [body1, body2] =
            colliders.map(|collider| scope.body_handle(objects.colliders[collider.slot].parent_slot()));
        // SAFETY: promised to `new`.
        scope.with_context(|read| unsafe {
            filter(self.hooks.user_data, read, collider1, collider2, body1, body2)
        })
    }
}

impl Hooks for CHooks {
    fn present(&self) -> ActiveHooks {
        let (hooks, mut present) = (&self.hooks, ActiveHooks::empty());
        present.set(ActiveHooks::FILTER_CONTACT_PAIRS, hooks.filter_contact_pair.is_some());
        present.set(ActiveHooks::FILTER_INTERSECTION_PAIR, hooks.filter_intersection_pair.is_some());
        let modifies =
            hooks.modify_solver_contacts.is_some() || hooks.modify_solver_contacts_context.is_some();
        present.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, modifies);
        present
    }

    fn filter_contact_pair(&mut self, objects: &Objects, colliders: [ColliderHandle; 2]) -> ContactVerdict {
        match self.ask(self.hooks.filter_contact_pair, objects, colliders) {
            ..0 => ContactVerdict::Drop,
            0 => ContactVerdict::Detect,
            1.. => ContactVerdict::Solve,
        }
    }

    fn filter_intersection_pair(&mut self, objects: &Objects, colliders: [ColliderHandle; 2]) -> bool {
        self.ask(self.hooks.filter_intersection_pair, objects, colliders) > 0
    }

    fn modify_contacts(
        &mut self,
        objects: &Objects,
        colliders: [ColliderHandle; 2],
        manifold: &mut ManifoldEditor,
    ) {
        let (scope, user_data) = (Scope { world: self.world, objects }, self.hooks.user_data);
        let [collider1, collider2] = handles(self.world, colliders);
        if let Some(hook) = self.hooks.modify_solver_contacts {
            let mut shared = RxContactModification::of(manifold);
            // SAFETY: promised to `new`.
            scope.with_context(|read| unsafe { hook(user_data, read, collider1, collider2, &mut shared) });
            // A hook has no status through which to hear that its edit was refused.
            _ = shared.apply_to(manifold);
        }
        if let Some(hook) = self.hooks.modify_solver_contacts_context {
            context::with_context(TokenKind::ContactContext, manifold, |context| {
                // SAFETY: promised to `new`.
                scope.with_context(|read| unsafe { hook(user_data, read, collider1, collider2, context) });
            });
        }
    }
}

impl RxContactModification {
    fn of(manifold: &ManifoldEditor) -> Self {
        Self {
            normal: manifold.normal().into(),
            friction: manifold.friction(),
            restitution: manifold.restitution(),
            user_data: manifold.user_data,
            enabled: true.into(),
        }
    }

    fn apply_to(self, manifold: &mut ManifoldEditor) -> Result<()> {
        let enabled = self.enabled.checked("enabled")?;
        manifold.set_properties(self.normal.into(), self.friction, self.restitution)?;
        manifold.user_data = self.user_data;
        if !enabled {
            manifold.clear_contacts();
        }
        Ok(())
    }
}

#[inline]
fn edit<R>(
    context: *const RxContactModificationContext,
    action: impl FnOnce(&mut ManifoldEditor) -> Result<R>,
) -> Result<R> {
    // SAFETY: only `modify_contacts` creates contexts of this kind, and no action calls back into C, so there is no
    // second reference.
    action(unsafe { &mut *context::find(TokenKind::ContactContext, context)?.cast::<ManifoldEditor>() })
}

c_functions!(
    /// Drops the contacts unless they began with collider1's outward normal within `allowed_angle` radians of
    /// `allowed_local_n1`, a direction in collider1's frame. Call it in every step. It keeps its state in
    /// the manifold's user_data.
    fn ContactModificationContext_UpdateAsOnewayPlatform(
        context: *mut RxContactModificationContext,
        allowed_local_n1: RxVector,
        allowed_angle: RxReal,
    ) -> RxStatus {
        edit(context, |manifold| manifold.update_as_oneway_platform(allowed_local_n1.into(), allowed_angle))
    }

    /// Has friction drive the velocity of collider2, less that of collider1, towards this one, in the world's
    /// frame. For a conveyor belt that is collider2, negate the belt's velocity.
    fn ContactModificationContext_SetTangentVelocity(
        context: *mut RxContactModificationContext,
        velocity: RxVector,
    ) -> RxStatus {
        edit(context, |manifold| manifold.set_tangent_velocity(velocity.into()))
    }

    /// Whether both colliders are soft bodies' meshes.
    fn ContactModificationContext_IsSoft(context: *const RxContactModificationContext) -> RxBool {
        edit(context, |manifold| Ok(manifold.is_soft.into()))
    }

    /// How many contacts the manifold has for the solver.
    fn ContactModificationContext_SolverContactCount(context: *const RxContactModificationContext) -> usize {
        edit(context, |manifold| Ok(manifold.contact_count()))
    }

    /// One of those contacts.
    fn ContactModificationContext_SolverContact(
        context: *const RxContactModificationContext,
        index: usize,
    ) -> RxSolverContact {
        edit(context, |manifold| Ok(manifold.contact(index)?.into()))
    }

    /// Replaces a contact for this step. Its distance counts even if its points are another distance apart.
    fn ContactModificationContext_SetSolverContact(
        context: *mut RxContactModificationContext,
        index: usize,
        contact: *const RxSolverContact,
    ) -> RxStatus {
        // SAFETY: the caller gives a readable value.
        let contact = unsafe { required("contact", contact) }?;
        edit(context, |manifold| manifold.set_contact(index, (*contact).into()))
    }

    /// Drops a contact for this step. The last one takes its index.
    fn ContactModificationContext_RemoveSolverContact(
        context: *mut RxContactModificationContext,
        index: usize,
    ) -> RxStatus {
        edit(context, |manifold| manifold.remove_contact(index))
    }
);
