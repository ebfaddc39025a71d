//! The constraints, each stated once and in lanes.
//!
//! A row has a Jacobian J, and so a speed u = J v. Its impulse λ acts on the bodies as Jᵀλ, and follows one law:
//!
//! ```text
//! λ = clamp(g (clamp(u, u_min, u_max) - u), λ_min, λ_max)
//! ```
//!
//! | Row | Speeds | Gain g | Impulses |
//! |---|---|---|---|
//! | Locked axis | One | Infinite | Any |
//! | Contact, limit, rope | Those that close no more than the gap | Infinite | Any |
//! | Motor, spring, damper | One | Finite | Up to the motor's force |
//! | Friction | One | Infinite | A cone that the normal impulses set |
//!
//! `iterative` applies the law to one row at a time, and `direct` to all the rows of a cluster at once. Both read
//! the batches of this module, and leave their impulses there.

pub(super) mod contact;
pub(super) mod joint;
