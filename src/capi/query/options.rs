//! The options that every query takes, and their conversion to the engine's query.

use std::borrow::Cow;

use crate::arena::Handle;
use crate::capi::base::access::look_with_world;
use crate::capi::collider::RxInteractionGroups;
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::collider::{ColliderHandle, Groups, Kinds};
use crate::query::{Filter, Predicate, Query};
use crate::shape::SharedShape;
use crate::world::World;

/// Leaves out colliders on fixed bodies, and those without a parent.
pub const RX_QUERY_EXCLUDE_FIXED: u32 = 1;
/// Leaves out colliders on kinematic bodies of both kinds.
pub const RX_QUERY_EXCLUDE_KINEMATIC: u32 = 2;
/// Leaves out colliders on dynamic bodies.
pub const RX_QUERY_EXCLUDE_DYNAMIC: u32 = 4;
/// Leaves out sensors.
pub const RX_QUERY_EXCLUDE_SENSORS: u32 = 8;
/// Leaves out all but sensors.
pub const RX_QUERY_EXCLUDE_SOLIDS: u32 = 16;
/// Keeps only colliders on dynamic bodies.
pub const RX_QUERY_ONLY_DYNAMIC: u32 = 3;
/// Keeps only colliders on kinematic bodies.
pub const RX_QUERY_ONLY_KINEMATIC: u32 = 5;
/// Keeps only colliders on fixed bodies, and those without a parent.
pub const RX_QUERY_ONLY_FIXED: u32 = 6;

/// What each bit of the flags leaves out, lowest first.
const EXCLUDED_BY_BIT: [Kinds; 5] =
    [Kinds::FIXED, Kinds::KINEMATIC, Kinds::DYNAMIC, Kinds::SENSOR, Kinds::SOLID];

/// The conditions on colliders that need no callback. All must hold.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxQueryFilter {
    /// RX_QUERY_* bits.
    pub flags: u32,
    /// Whether `groups` applies.
    pub use_groups: RxBool,
    /// Keeps the colliders whose collision groups would collide with these.
    pub groups: RxInteractionGroups,
    /// A collider to leave out. An invalid, all-zero or stale handle leaves out nothing.
    pub exclude_collider: RxColliderHandle,
    /// A body whose colliders to leave out, on the same terms.
    pub exclude_rigid_body: RxRigidBodyHandle,
}

/// Returns 0 to leave the collider out. It runs after every other test, at most once for each collider in
/// a call. It may read the world and make further queries; a write gives RX_WORLD_BUSY.
pub type RxQueryPredicate = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        handle: RxColliderHandle,
    ) -> RxBool,
>;

/// Which colliders a query considers. Where a query takes NULL for it, all enabled ones count.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxQueryOptions {
    pub filter: RxQueryFilter,
    /// NULL for none.
    pub predicate: RxQueryPredicate,
    /// Passed to the predicate.
    pub userData: *mut c_void,
}

c_infallible!(
    /// A filter that leaves out nothing.
    fn DefaultQueryFilter() -> RxQueryFilter {
        RxQueryFilter {
            flags: 0,
            use_groups: false.into(),
            groups: Groups::ALL.into(),
            exclude_collider: RxColliderHandle::default(),
            exclude_rigid_body: RxRigidBodyHandle::default(),
        }
    }

    /// Options that leave out nothing.
    fn DefaultQueryOptions() -> RxQueryOptions {
        RxQueryOptions { filter: DefaultQueryFilter(), predicate: None, userData: std::ptr::null_mut() }
    }
);

impl RxQueryFilter {
    /// Errors name the field.
    #[inline]
    pub fn checked(&self, world: *mut RxWorld) -> Result<Filter<'static>> {
        let unknown = self.flags & u32::MAX << EXCLUDED_BY_BIT.len();
        if unknown != 0 {
            return Err(Error::invalid("flags", format_args!("has unknown bits {unknown:#x}")));
        }
        let excluded = EXCLUDED_BY_BIT.into_iter().enumerate().filter(|(bit, _)| self.flags >> bit & 1 == 1);
        Ok(Filter {
            exclude_kinds: excluded.map(|(_, kinds)| kinds).collect(),
            groups: self
                .use_groups
                .checked("use_groups")?
                .then(|| self.groups.checked("groups"))
                .transpose()?,
            exclude_collider: optional_handle("exclude_collider", self.exclude_collider, world)?,
            exclude_body: optional_handle("exclude_rigid_body", self.exclude_rigid_body, world)?,
            predicate: None,
        })
    }
}

impl RxQueryOptions {
    /// # Safety
    /// The predicate may be called with its data for as long as the result is used.
    #[inline]
    pub unsafe fn predicate<'a>(
        &self,
        scope: Scope<'a>,
    ) -> Option<impl Fn(ColliderHandle) -> bool + use<'a>> {
        // SAFETY: the caller's promise.
        Some(unsafe { collider_callback(scope, self.predicate?, self.userData) })
    }
}

/// A predicate or a visitor, as the engine calls it.
///
/// # Safety
/// `callback` may be called with `data` for as long as the result is used.
#[inline]
pub unsafe fn collider_callback(
    scope: Scope<'_>,
    callback: unsafe extern "C" fn(*mut c_void, *const RxReadContext, RxColliderHandle) -> RxBool,
    data: *mut c_void,
) -> impl Fn(ColliderHandle) -> bool {
    move |collider| {
        let handle = RxColliderHandle::new(scope.world, collider);
        // SAFETY: the caller's promise.
        scope.with_query_context(|read| unsafe { callback(data, read, handle) }).0 != 0
    }
}

/// A handle field that may be left invalid or all zero to mean "none".
#[inline]
pub fn optional_handle<H: ObjectHandle>(
    argument: &'static str,
    handle: H,
    world: *mut RxWorld,
) -> Result<Option<Handle<H::Object>>> {
    let zeroed = handle == H::new(std::ptr::null_mut(), Handle::new(0, 0));
    if zeroed { Ok(None) } else { handle.optional(argument, world) }
}

/// Gives `ask` the query that `query_options` describe, while the world is held for reading.
///
/// # Safety
/// `query_options` is NULL or points to options whose predicate may be called.
#[inline(always)]
pub(super) unsafe fn query<R>(
    world: *const RxWorld,
    query_options: *const RxQueryOptions,
    ask: impl FnOnce(&QueryContext) -> Result<R>,
) -> Result<R> {
    // SAFETY: the caller's promise.
    look(world, |scope| unsafe { query_within(scope, "query_options", query_options, ask) })
}

/// As `query`, for a query that also needs the world's settings or threads.
///
/// # Safety
/// As `query`.
#[inline(always)]
pub(super) unsafe fn query_world<R>(
    token: *const RxWorld,
    query_options: *const RxQueryOptions,
    ask: impl FnOnce(&QueryContext, &World) -> Result<R>,
) -> Result<R> {
    look_with_world(token, |scope, world| {
        // SAFETY: the caller's promise.
        unsafe { query_within(scope, "query_options", query_options, |context| ask(context, world)) }
    })
}

/// As `query`, for a caller that holds the world already, with `argument` as the options' name in errors.
///
/// # Safety
/// As `query`.
#[inline(always)]
pub(in crate::capi) unsafe fn query_within<R>(
    scope: Scope,
    argument: &'static str,
    options: *const RxQueryOptions,
    ask: impl FnOnce(&QueryContext) -> Result<R>,
) -> Result<R> {
    // SAFETY: the caller's promise. Everything is copied out before the predicate can change it.
    let options = unsafe { optional(argument, options) }?;
    let filter = options.map_or(Ok(Filter::default()), |options| options.filter.checked(scope.world));
    let filter = filter.map_err(|error| error.within("filter").within(argument))?;
    // SAFETY: the caller's promise.
    let predicate = options.and_then(|options| unsafe { options.predicate(scope) });
    let predicate = predicate.as_ref().map(|predicate| predicate as Predicate);
    ask(&QueryContext { scope, filter: Filter { predicate, ..filter } })
}

/// A query in progress.
pub(in crate::capi) struct QueryContext<'a> {
    pub scope: Scope<'a>,
    pub filter: Filter<'a>,
}

impl<'a> QueryContext<'a> {
    #[inline]
    pub fn query(&self) -> Query<'_, Filter<'a>> {
        Query::new(self.scope.objects, &self.filter)
    }

    #[inline]
    pub fn handle(&self, collider: ColliderHandle) -> RxColliderHandle {
        RxColliderHandle::new(self.scope.world, collider)
    }

    /// The query's `shape` argument, retained if there is a predicate that might free it.
    #[inline]
    pub fn shape(&self, shape: *const RxSharedShape) -> Result<Cow<'_, SharedShape>> {
        // SAFETY: other threads must not free a shape that is in use, and no callback runs while it is borrowed.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        Ok(if self.filter.predicate.is_some() { Cow::Owned(shape.clone()) } else { Cow::Borrowed(shape) })
    }
}
