//! Colliders in C: their constants, groups, insertion and removal.

mod desc;
mod getters;
mod height_field;
mod setters;

pub use desc::RxColliderDesc;
pub use getters::RxVoxelQuery;

use super::base::access::{self, WorldArg};
use super::prelude::*;
use crate::body::BodyHandle;
use crate::collider::{CombineRule, GroupTest, Groups};

/// Events bit: report when it starts and stops touching another collider.
pub const RX_COLLISION_EVENTS: u32 = 1;
/// Events bit: report contact forces above its threshold.
pub const RX_CONTACT_FORCE_EVENTS: u32 = 2;
/// Hooks bit: ask filter_contact_pair about its solid pairs.
pub const RX_FILTER_CONTACT_PAIRS: u32 = 1;
/// Hooks bit: ask filter_intersection_pair about its pairs with a sensor.
pub const RX_FILTER_INTERSECTION_PAIR: u32 = 2;
/// Hooks bit: pass its manifolds to the two modification hooks.
pub const RX_MODIFY_SOLVER_CONTACTS: u32 = 4;
/// Combine rule: the mean of the two values. Of two colliders' rules, the higher number applies.
pub const RX_COMBINE_AVERAGE: u32 = 0;
/// Combine rule: the smaller value.
pub const RX_COMBINE_MIN: u32 = 1;
/// Combine rule: the product.
pub const RX_COMBINE_MULTIPLY: u32 = 2;
/// Combine rule: the larger value.
pub const RX_COMBINE_MAX: u32 = 3;
/// Combine rule: the sum, but at most 1.
pub const RX_COMBINE_CLAMPED_SUM: u32 = 4;
/// Combine rule: the square root of the product.
pub const RX_COMBINE_GEOMETRIC_MEAN: u32 = 5;
/// Group test: each side's filter has to admit the other.
pub const RX_GROUPS_AND: u32 = 0;
/// Group test: one side's filter is enough, provided both sides choose this test.
pub const RX_GROUPS_OR: u32 = 1;

/// Collision types: dynamic bodies against dynamic ones.
pub const RX_COLLISION_TYPES_DYNAMIC_DYNAMIC: u16 = 1;
/// Collision types: dynamic bodies against kinematic ones.
pub const RX_COLLISION_TYPES_DYNAMIC_KINEMATIC: u16 = 12;
/// Collision types: dynamic bodies against fixed ones.
pub const RX_COLLISION_TYPES_DYNAMIC_FIXED: u16 = 2;
/// Collision types: kinematic bodies against kinematic ones.
pub const RX_COLLISION_TYPES_KINEMATIC_KINEMATIC: u16 = 52224;
/// Collision types: kinematic bodies against fixed ones.
pub const RX_COLLISION_TYPES_KINEMATIC_FIXED: u16 = 8704;
/// Collision types: fixed bodies against fixed ones.
pub const RX_COLLISION_TYPES_FIXED_FIXED: u16 = 32;
/// Collision types: dynamic bodies against all. A collider without a parent counts as fixed.
pub const RX_COLLISION_TYPES_DEFAULT: u16 = 15;

/// Up to 32 groups that something is in, and those that it wants to meet.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxInteractionGroups {
    /// A bit for each group that it is in.
    pub memberships: u32,
    /// Admits whatever is in at least one of these groups.
    pub filter: u32,
    /// RX_GROUPS_AND or RX_GROUPS_OR.
    pub test_mode: u32,
}

impl RxInteractionGroups {
    #[inline]
    pub fn checked(self, argument: &'static str) -> Result<Groups> {
        let test = choice("test_mode", self.test_mode, &[GroupTest::And, GroupTest::Or])
            .map_err(|error| error.within(argument))?;
        Ok(Groups { memberships: self.memberships, filter: self.filter, test })
    }
}

impl From<Groups> for RxInteractionGroups {
    #[inline]
    fn from(Groups { memberships, filter, test }: Groups) -> Self {
        Self { memberships, filter, test_mode: test as u32 }
    }
}

fn combine_rule(argument: &'static str, value: u32) -> Result<CombineRule> {
    use CombineRule::*;
    choice(argument, value, &[Average, Min, Multiply, Max, ClampedSum, GeometricMean])
}

/// # Safety
/// `desc`, and the arrays that it refers to, can be read.
unsafe fn insert(
    world_arg: impl WorldArg,
    parent: Option<BodyHandle>,
    desc: *const RxColliderDesc,
) -> Result<RxColliderHandle> {
    write(world_arg, |world| {
        // SAFETY: the caller's promise.
        let desc = unsafe { required("desc", desc)?.build() }.map_err(|error| error.within("desc"))?;
        Ok(RxColliderHandle::new(world_arg.world(), world.insert_collider(&desc, parent)?))
    })
}

c_functions!(
    /// Attaches a collider to a body, whose mass changes at once. The description's arrays are copied and its
    /// shared shapes retained.
    fn InsertCollider(parent: RxRigidBodyHandle, desc: *const RxColliderDesc) -> RxColliderHandle {
        if parent.is_invalid() {
            return Err(Error::new(ErrorKind::InvalidHandle, "parent", "is the invalid handle"));
        }
        // SAFETY: the caller gives a readable description.
        unsafe { insert(("parent", parent), Some(parent.local()), desc) }
    }

    /// As rxInsertCollider, for a collider that stands alone and counts as fixed.
    fn InsertColliderWithoutParent(world: *mut RxWorld, desc: *const RxColliderDesc) -> RxColliderHandle {
        // SAFETY: the caller gives a readable description.
        unsafe { insert(world, None, desc) }
    }

    /// Removes a collider and its share of its parent's mass. What it touched wakes; `wake_up` wakes the
    /// parent too.
    fn RemoveCollider(handle: RxColliderHandle, wake_up: RxBool) -> RxStatus {
        access::remove(
            handle,
            |world| {
                let wake_up = wake_up.checked("wake_up")?;
                world.announce_collider_removal(handle.local()).map(|()| wake_up)
            },
            |world, wake_up| world.remove_collider(handle.local(), wake_up),
        )
    }
);
