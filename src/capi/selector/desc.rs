//! Selectors as C describes them.

use std::ptr;

use super::RxRegionView;
use crate::capi::prelude::*;
use crate::capi::query::{DefaultQueryOptions, RxQueryOptions};
use crate::selector::{Field, FieldRange, Selector};

/// The low word of the collider's user data, which is exact below 2^53.
pub const RX_FIELD_USER_DATA: u32 = 0;
/// The low word of the parent's user data; 0 without a parent.
pub const RX_FIELD_BODY_USER_DATA: u32 = 1;
/// How fast the parent's centre of mass moves; 0 without a parent.
pub const RX_FIELD_SPEED: u32 = 2;
/// 1 if the parent is a dynamic or kinematic body that sleeps, and otherwise 0.
pub const RX_FIELD_SLEEPING: u32 = 3;

/// Keeps the colliders whose `field` lies from `min` to `max`, both included. They may be infinite.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxRange {
    /// One of RX_FIELD_*.
    pub field: u32,
    pub min: f64,
    pub max: f64,
}

/// A borrowed array of ranges.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxRangeView {
    pub data: *const RxRange,
    pub count: usize,
}

/// Which colliders are meant: those for which every part holds. A collider's tags here include its parent's.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSelector {
    pub regions: RxRegionView,
    /// A match has each of these tags.
    pub allTags: u64,
    /// A match has one or more of these, unless this is 0.
    pub anyTags: u64,
    /// A match has none of these.
    pub noTags: u64,
    pub ranges: RxRangeView,
    /// Whether disabled colliders, and those of disabled bodies, can match.
    pub includeDisabled: RxBool,
    /// The predicate is asked after all else, and no more than once for a collider in one call.
    pub options: RxQueryOptions,
}

c_infallible!(
    /// A selector of all enabled colliders. So is NULL, wherever a function takes a selector.
    fn DefaultSelector() -> RxSelector {
        RxSelector {
            regions: RxRegionView { data: ptr::null(), count: 0 },
            allTags: 0,
            anyTags: 0,
            noTags: 0,
            ranges: RxRangeView { data: ptr::null(), count: 0 },
            includeDisabled: false.into(),
            options: DefaultQueryOptions(),
        }
    }
);

impl RxRange {
    fn checked(&self) -> Result<FieldRange> {
        let Self { min, max, .. } = *self;
        let fields = [Field::UserData, Field::BodyUserData, Field::Speed, Field::Sleeping];
        if min.is_nan() || max.is_nan() {
            Err(Error::invalid(if min.is_nan() { "min" } else { "max" }, "must be a number, got NaN"))
        } else if min > max {
            Err(Error::invalid("min", format_args!("must not exceed max, got {min} and {max}")))
        } else {
            Ok(FieldRange { field: choice("field", self.field, &fields)?, min, max })
        }
    }
}

impl RxSelector {
    /// Converts everything but the predicate. Errors name the field.
    ///
    /// # Safety
    /// Its views point to as many elements as they say, and no other thread frees its shapes meanwhile.
    pub unsafe fn checked(&self, scope: Scope) -> Result<Selector> {
        let mut selector = Selector::default();
        // SAFETY: the caller's promise.
        unsafe { self.copy_into(&mut selector, scope) }.map(|()| selector)
    }

    /// `checked`, into the memory of a `selector` that equals the default.
    ///
    /// # Safety
    /// As `checked`.
    #[inline]
    pub(super) unsafe fn copy_into(&self, selector: &mut Selector, scope: Scope) -> Result<()> {
        // SAFETY: the caller's promise.
        let regions = unsafe { slice("regions", self.regions.data, self.regions.count) }?;
        for (at, region) in regions.iter().enumerate() {
            // SAFETY: the caller's promise.
            let region = unsafe { region.checked(scope, &mut selector.planes) };
            selector.regions.push(region.map_err(|error| error.within(format_args!("regions[{at}]")))?);
        }
        // SAFETY: the caller's promise.
        let ranges = unsafe { slice("ranges", self.ranges.data, self.ranges.count) }?;
        for (at, range) in ranges.iter().enumerate() {
            selector
                .ranges
                .push(range.checked().map_err(|error| error.within(format_args!("ranges[{at}]")))?);
        }
        (selector.all_tags, selector.any_tags, selector.no_tags) = (self.allTags, self.anyTags, self.noTags);
        selector.include_disabled = self.includeDisabled.checked("includeDisabled")?;
        selector.set_filter(
            &self.options.filter.checked(scope.world).map_err(|error| error.within("options.filter"))?,
        );
        Ok(())
    }
}
