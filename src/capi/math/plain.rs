//! Plain C records that other types are made of.

use super::{RxReal, RxVector};
use crate::body::UserData;
use crate::capi::base::check::RxBool;

/// 128 bits of the caller's own, which the library only keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct RxUserData {
    pub low: u64,
    pub high: u64,
}

impl From<UserData> for RxUserData {
    fn from(UserData { low, high }: UserData) -> Self {
        Self { low, high }
    }
}

impl From<RxUserData> for UserData {
    fn from(RxUserData { low, high }: RxUserData) -> Self {
        Self { low, high }
    }
}

/// A segment, as the indices of its two vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct RxEdge {
    pub a: u32,
    pub b: u32,
}

/// A triangle, as the indices of its three vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct RxTriangle {
    pub a: u32,
    pub b: u32,
    pub c: u32,
}

/// `count` borrowed vectors. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxVectorView {
    pub data: *const RxVector,
    pub count: usize,
}

/// `count` borrowed numbers. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxRealView {
    pub data: *const RxReal,
    pub count: usize,
}

/// `count` borrowed indices. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxIndexView {
    pub data: *const u32,
    pub count: usize,
}

/// `count` borrowed edges. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxEdgeView {
    pub data: *const RxEdge,
    pub count: usize,
}

/// `count` borrowed triangles. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxTriangleView {
    pub data: *const RxTriangle,
    pub count: usize,
}

/// `count` borrowed bytes. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxByteView {
    pub data: *const u8,
    pub count: usize,
}

/// A number that counts only if `enabled` is 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalReal {
    pub enabled: RxBool,
    pub value: RxReal,
}

/// An integer that counts only if `enabled` is 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalU32 {
    pub enabled: RxBool,
    pub value: u32,
}

/// A boolean that counts only if `enabled` is 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalBool {
    pub enabled: RxBool,
    pub value: RxBool,
}
