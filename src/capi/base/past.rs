//! Past worlds: tokens of a world's type that lead to one of its moments, through that world's gate.

use std::sync::Arc;

use super::access::RxWorld;
use super::owned::Owned;
use super::token::TokenKind;
use crate::error::{Error, ErrorKind, Result};
use crate::history::PastObjects;

pub struct PastWorld {
    pub present: *mut RxWorld,
    pub objects: PastObjects,
}

// SAFETY: `present` is a token, and no address.
unsafe impl Send for PastWorld {}
// SAFETY: as above.
unsafe impl Sync for PastWorld {}

pub static PAST_WORLDS: Owned<RxWorld, Arc<PastWorld>> = Owned::new(TokenKind::PastWorld);

#[inline]
pub fn is_past(token: *const RxWorld) -> bool {
    TokenKind::PastWorld.is_kind_of(token)
}

/// The result outlives a predicate that frees the token.
#[inline(never)]
pub fn find(argument: &'static str, token: *const RxWorld) -> Result<Arc<PastWorld>> {
    // SAFETY: C does not free a token that it is passing to a call.
    unsafe { PAST_WORLDS.get(argument, token) }.cloned()
}

/// Whether `token` is a moment of `world`.
#[cold]
pub fn is_past_of(token: *const RxWorld, world: *mut RxWorld) -> bool {
    find("world", token).is_ok_and(|past| past.present == world)
}

/// For a call that needs the present.
#[cold]
pub fn refusal(argument: &'static str, token: *const RxWorld) -> Error {
    find(argument, token).err().unwrap_or_else(|| {
        let problem =
            "refers to a past world, which takes only queries, selectors and getters of bodies and colliders";
        Error::new(ErrorKind::Unsupported, argument, problem)
    })
}
