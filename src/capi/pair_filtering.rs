//! Pair filtering in C: the callbacks behind the engine's `PairFilter`.

use super::base::context::as_callback;
use super::prelude::*;
use crate::collider::FilterData;
use crate::narrow_phase::{Actions, Answer, FilterObject, LostPair, PairFilter, Verdict};
use crate::objects::Objects;

/// Verdict: the pair collides. It is asked about again when a filter input changes, or after a reset.
pub const RX_PAIR_DEFAULT: u32 = 0;
/// Verdict bit: the pair is ignored until its bounds have parted and met again, or until a reset.
pub const RX_PAIR_KILL: u32 = 1;
/// Verdict bit: as RX_PAIR_KILL, which it overrules, but a change of a filter input also has it asked again.
pub const RX_PAIR_SUPPRESS: u32 = 2;
/// Verdict bit, for the shader: pairFound decides instead.
pub const RX_PAIR_CALLBACK: u32 = 4;
/// Verdict bits, for pairFound: the pair is tracked, so it takes rxSetPairStatus and gets one pairLost.
pub const RX_PAIR_NOTIFY: u32 = 12;

/// Pair action: its contacts carry forces.
pub const RX_PAIR_ACTION_SOLVE: u32 = 1;
/// Pair action: its manifolds go through the modification hooks.
pub const RX_PAIR_ACTION_MODIFY_CONTACTS: u32 = 2;
/// Pair action: it reports when it starts and stops touching.
pub const RX_PAIR_ACTION_COLLISION_EVENTS: u32 = 4;
/// Pair action: it reports forces. If neither collider asks for that, the lower of their thresholds counts.
pub const RX_PAIR_ACTION_FORCE_EVENTS: u32 = 8;
/// Pair action: continuous collision detection may consider it. Set at first.
pub const RX_PAIR_ACTION_CCD: u32 = 16;

/// Four words for the pair filter to interpret. They are 0 at first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxFilterData {
    pub word0: u32,
    pub word1: u32,
    pub word2: u32,
    pub word3: u32,
}

/// A collider as the pair filter sees it. These fields are the filter inputs, along with the collider's solver
/// groups, event flags and RX_MODIFY_SOLVER_CONTACTS.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxFilterObject {
    pub collider: RxColliderHandle,
    pub data: RxFilterData,
    /// The parent's; RX_FIXED without one.
    pub bodyType: u32,
    pub isSensor: RxBool,
}

/// Returns a verdict of RX_PAIR_* bits for a pair whose bounds have begun to overlap. `first` has the lower
/// index. `actions` arrives as the RX_PAIR_ACTION_* bits that the colliders ask for, and may be changed.
/// Unknown bits in either are ignored.
pub type RxPairShader = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        first: *const RxFilterObject,
        second: *const RxFilterObject,
        actions: *mut u32,
    ) -> u32,
>;

/// As the shader, whose actions it starts from and whose verdict it replaces. `pair` is not 0, and the world
/// never uses it again. With RX_PAIR_KILL and RX_PAIR_NOTIFY together, pairLost follows at once.
pub type RxPairFound = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        pair: u64,
        first: *const RxFilterObject,
        second: *const RxFilterObject,
        actions: *mut u32,
    ) -> u32,
>;

/// Runs once for a tracked pair, in the update after its bounds part, before it is asked about again, or
/// after a collider or its body was removed or disabled, which sets `removed`. `first` and `second` are what
/// pairFound saw, so their handles may be stale. Freeing the world does not call it.
pub type RxPairLost = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        pair: u64,
        first: *const RxFilterObject,
        second: *const RxFilterObject,
        removed: RxBool,
    ),
>;

/// Called at the end of each step, over and over until it returns 0. Each other return hands in the arguments
/// of one rxSetPairStatus; unknown bits, and pairs that are not tracked, are ignored.
pub type RxPairStatusChange = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        pair: *mut u64,
        verdict: *mut u32,
        actions: *mut u32,
    ) -> RxBool,
>;

/// The callbacks of pair filtering. Any may be NULL. They run on the stepping thread, one at a time, and may
/// use only the rxRead* functions and rxDefer on its world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxPairFiltering {
    pub userData: *mut c_void,
    /// Without it, every pair goes to pairFound.
    pub shader: RxPairShader,
    pub pairFound: RxPairFound,
    pub pairLost: RxPairLost,
    pub statusChange: RxPairStatusChange,
}

impl From<FilterData> for RxFilterData {
    fn from([word0, word1, word2, word3]: FilterData) -> Self {
        Self { word0, word1, word2, word3 }
    }
}

/// The caller of `SetPairFiltering` promises that the callbacks can be called for as long as they are installed.
struct CPairFilter {
    world: *mut RxWorld,
    callbacks: RxPairFiltering,
}

// SAFETY: the world's pointer is a token, and the user's is only handed back to callbacks, on the thread that
// the user steps on.
unsafe impl Send for CPairFilter {}
// SAFETY: a shared reference allows nothing.
unsafe impl Sync for CPairFilter {}

impl CPairFilter {
    fn objects(&self, pair: &[FilterObject; 2]) -> [RxFilterObject; 2] {
        pair.map(|object| RxFilterObject {
            collider: RxColliderHandle::new(self.world, object.collider),
            data: object.data.into(),
            bodyType: object.body_type as u32,
            isSensor: object.is_sensor.into(),
        })
    }
}

/// A callback has no status through which to hear of unknown bits, so they are dropped.
fn lenient_answer(verdict: u32, actions: u32) -> Answer {
    Answer {
        verdict: Verdict::from_bits_truncate(verdict as u8),
        actions: Actions::from_bits_truncate(actions as u8),
    }
}

impl PairFilter for CPairFilter {
    fn shade(&mut self, pair: &[FilterObject; 2], actions: Actions) -> Answer {
        let Some(shader) = self.callbacks.shader else {
            return Answer { verdict: Verdict::CALLBACK, actions };
        };
        let ([first, second], mut actions) = (self.objects(pair), actions.bits().into());
        // SAFETY: see the struct.
        let verdict =
            as_callback(|| unsafe { shader(self.callbacks.userData, &first, &second, &mut actions) });
        lenient_answer(verdict, actions)
    }

    fn pair_found(
        &mut self,
        objects: &Objects,
        id: u64,
        pair: &[FilterObject; 2],
        actions: Actions,
    ) -> Option<Answer> {
        let found = self.callbacks.pairFound?;
        let ([first, second], mut actions) = (self.objects(pair), actions.bits().into());
        let verdict = Scope { world: self.world, objects }
            // SAFETY: see the struct.
            .with_context(|read| unsafe {
                found(self.callbacks.userData, read, id, &first, &second, &mut actions)
            });
        Some(lenient_answer(verdict, actions))
    }

    fn pair_lost(&mut self, objects: &Objects, lost: &LostPair) {
        let Some(callback) = self.callbacks.pairLost else { return };
        let ([first, second], removed) = (self.objects(&lost.objects), lost.removed.into());
        Scope { world: self.world, objects }
            // SAFETY: see the struct.
            .with_context(|read| unsafe {
                callback(self.callbacks.userData, read, lost.id, &first, &second, removed)
            });
    }

    fn status_change(&mut self) -> Option<(u64, Answer)> {
        let poll = self.callbacks.statusChange?;
        let (mut pair, mut verdict, mut actions) = (0, 0, 0);
        // SAFETY: see the struct.
        let more =
            as_callback(|| unsafe { poll(self.callbacks.userData, &mut pair, &mut verdict, &mut actions) });
        (more.0 != 0).then(|| (pair, lenient_answer(verdict, actions)))
    }
}

c_object_getters!(
    /// What the pair filter is shown of the collider.
    fn Collider_FilterData(scope: Scope, handle: RxColliderHandle) -> RxFilterData {
        Ok(scope.collider(handle)?.filter_data.into())
    }
);

c_functions!(
    /// Installs a copy of the callbacks, which must stay callable until they are replaced or the world is
    /// freed. NULL removes them. Existing pairs keep their answers until rxResetFiltering.
    fn SetPairFiltering(world: *mut RxWorld, filtering: *const RxPairFiltering) -> RxStatus {
        write(world, |engine| {
            // SAFETY: the caller gives a readable value.
            let callbacks = unsafe { optional("filtering", filtering) }?;
            engine
                .set_pair_filter(callbacks.map(|&callbacks| Box::new(CPairFilter { world, callbacks }) as _));
            Ok(())
        })
    }

    /// A new value has the collider's pairs asked about again in the next update, but for the killed ones.
    fn Collider_SetFilterData(handle: RxColliderHandle, value: RxFilterData) -> RxStatus {
        write(handle, |world| {
            world.collider_mut(handle.local())?.set_filter_data([
                value.word0,
                value.word1,
                value.word2,
                value.word3,
            ]);
            Ok(())
        })
    }

    /// Has every pair asked about again in the next update, even sleeping ones. The same answer as before
    /// disturbs nothing. Another wakes the pair's bodies, and ends its contact with a stop event.
    fn ResetFiltering(world: *mut RxWorld) -> RxStatus {
        write(world, |world| {
            world.reset_filtering();
            Ok(())
        })
    }

    /// As rxResetFiltering, for the pairs of the body's colliders.
    fn RigidBody_ResetFiltering(handle: RxRigidBodyHandle) -> RxStatus {
        write(handle, |world| world.reset_body_filtering(handle.local()))
    }

    /// As rxResetFiltering, for the collider's pairs.
    fn Collider_ResetFiltering(handle: RxColliderHandle) -> RxStatus {
        write(handle, |world| world.reset_collider_filtering(handle.local()))
    }

    /// Gives a tracked pair a new verdict and actions, from the next update on. It stays tracked if the verdict
    /// has RX_PAIR_NOTIFY and does not kill it; otherwise it gets its pairLost. Fails with RX_NOT_FOUND for a
    /// pair that is not tracked.
    fn SetPairStatus(world: *mut RxWorld, pair: u64, verdict: u32, actions: u32) -> RxStatus {
        write(world, |world| {
            world.set_pair_status(
                pair,
                Answer { verdict: flags("verdict", verdict)?, actions: flags("actions", actions)? },
            )
        })
    }
);
