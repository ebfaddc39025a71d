//! The library's allocator: where blocks come from, who is charged for them, and what a refusal leads to.
//!
//! Each block is charged to the account that its thread has entered, under one [`Kind`]. A request is *fallible* inside
//! [`fallibly`], and then fails if it would pass the budget or the allocator refuses it. Rust cannot recover from the
//! failure of any other request, so those are served from a fallback, and [`is_available`] then says no until the
//! allocator has recovered. The engine therefore asks fallibly, before it changes anything, for whatever may be large.

mod account;
mod allocator;

pub use account::{Account, Charge, Entered, Kind, charge_as, permanently, uncharged};
pub use allocator::{HostAllocator, fallibly, is_available, set_host_allocator};
