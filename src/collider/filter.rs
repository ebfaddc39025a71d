//! The settings that decide which colliders may collide, and which hooks and events they trigger.

use bitflags::bitflags;

use crate::body::BodyType;

/// Four words that mean something only to the user's pair filter.
pub type FilterData = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupTest {
    /// Each side's filter must admit the other.
    And,
    /// One side's filter is enough, provided that both sides ask for this test.
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    pub memberships: u32,
    pub filter: u32,
    pub test: GroupTest,
}

impl Groups {
    pub const ALL: Self = Self { memberships: u32::MAX, filter: u32::MAX, test: GroupTest::And };

    #[inline]
    pub fn allow(self, other: Self) -> bool {
        let admits = self.filter & other.memberships != 0;
        let admitted = other.filter & self.memberships != 0;
        if self.test == GroupTest::Or && other.test == GroupTest::Or {
            admits || admitted
        } else {
            admits && admitted
        }
    }
}

bitflags! {
    /// The pairs of body types that collide. Each body type has four bits, one for each type it may meet.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct CollisionTypes: u16 {
        const DYNAMIC_DYNAMIC = 0x0001;
        const DYNAMIC_FIXED = 0x0002;
        const DYNAMIC_KINEMATIC = 0x000c;
        const FIXED_FIXED = 0x0020;
        const KINEMATIC_FIXED = 0x2200;
        const KINEMATIC_KINEMATIC = 0xcc00;
        const DEFAULT = 0x000f;
    }
}

impl CollisionTypes {
    #[inline]
    pub fn allow(self, a: BodyType, b: BodyType) -> bool {
        let bit = |row: BodyType, column: BodyType| 1 << (4 * row as u32 + column as u32);
        self.bits() & (bit(a, b) | bit(b, a)) != 0
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ActiveHooks: u8 {
        const FILTER_CONTACT_PAIRS = 1;
        const FILTER_INTERSECTION_PAIR = 2;
        const MODIFY_SOLVER_CONTACTS = 4;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ActiveEvents: u8 {
        const COLLISIONS = 1;
        const CONTACT_FORCES = 2;
    }
}
