//! The section of observers, with their selectors, their members and their queue.

use super::shapes::{ShapeTable, shape_at};
use crate::arena::Arena;
use crate::body::BodyHandle;
use crate::codec::{choice, ensure, flags, is_unit, record};
use crate::collider::{ColliderHandle, Groups, Kinds};
use crate::error::{self, Result};
use crate::math::{Aabb, Pose, Real, Vector};
use crate::objects::Objects;
use crate::observer::{
    EventKind, Observer, ObserverDesc, ObserverEvent, ObserverMember, Observers, Subjects,
};
use crate::selector::{Anchor, Field, FieldRange, Geometry, Plane, Region, Role, Selector};
use crate::shape::SharedShape;

enum GeometryRecord {
    Box(Aabb),
    Ball { center: Vector, radius: Real },
    Ray { origin: Vector, direction: Vector, max_toi: Real },
    Shape { shape: u32, pose: Pose },
    Frustum(Vec<Plane>),
}

struct RegionRecord {
    geometry: GeometryRecord,
    role: Role,
    bounds_only: bool,
    anchor: Option<Anchor>,
}

struct SelectorRecord {
    regions: Vec<RegionRecord>,
    /// All, any and none.
    tags: [u64; 3],
    ranges: Vec<FieldRange>,
    include_disabled: bool,
    exclude_kinds: Kinds,
    groups: Option<Groups>,
    exclude_collider: Option<ColliderHandle>,
    exclude_body: Option<BodyHandle>,
}

struct ObserverRecord {
    selector: SelectorRecord,
    targets: Vec<ColliderHandle>,
    subjects: Subjects,
    watches_user_data: bool,
    slack: Real,
    key: u64,
    has_callback: bool,
    has_predicate: bool,
    frozen: bool,
    members: Vec<ObserverMember>,
}

#[derive(Default)]
pub(super) struct ObserverRecords {
    observers: Arena<ObserverRecord>,
    queue: Vec<ObserverEvent>,
}

record!(Plane { normal, offset });
choice!(GeometryRecord {
    0 => Box(bounds),
    1 => Ball { center, radius },
    2 => Ray { origin, direction, max_toi },
    3 => Shape { shape, pose },
    4 => Frustum(planes),
});
choice!(Role { 0 => All, 1 => Any, 2 => None });
record!(Anchor { body, rotates });
record!(RegionRecord { geometry, role, bounds_only, anchor });
choice!(Field { 0 => UserData, 1 => BodyUserData, 2 => Speed, 3 => Sleeping });
record!(FieldRange { field, min, max });
flags!(Kinds = 0x7f);
record! {SelectorRecord {
    regions, tags, ranges, include_disabled, exclude_kinds, groups, exclude_collider, exclude_body,
}}
choice!(Subjects { 0 => Colliders, 1 => Bodies });
record!(ObserverMember { slot, generation, tags, user_data });
record! {ObserverRecord {
    selector, targets, subjects, watches_user_data, slack, key, has_callback, has_predicate, frozen, members,
}}
choice!(EventKind { 0 => Start, 1 => Stop, 2 => Removal });
record!(ObserverEvent { observer, key, kind, collider, body, tags, user_data });
record!(ObserverRecords { observers, queue });

impl GeometryRecord {
    fn of(geometry: &Geometry, planes: &[Plane], shapes: &mut ShapeTable) -> Self {
        match *geometry {
            Geometry::Box(bounds) => Self::Box(bounds),
            Geometry::Ball { center, radius } => Self::Ball { center, radius },
            Geometry::Ray { origin, direction, max_toi } => Self::Ray { origin, direction, max_toi },
            Geometry::Shape { ref shape, pose } => Self::Shape { shape: shapes.number(shape), pose },
            Geometry::Frustum(ref run) => Self::Frustum(planes[run.clone()].to_vec()),
        }
    }

    fn build(self, planes: &mut Vec<Plane>, shapes: &[SharedShape]) -> Result<Geometry> {
        Ok(match self {
            Self::Box(bounds) => {
                ensure(bounds.mins.cmple(bounds.maxs).all(), "box", "is reversed")?;
                Geometry::Box(bounds)
            }
            Self::Ball { center, radius } => {
                Geometry::Ball { center, radius: error::non_negative("radius", radius)? }
            }
            Self::Ray { origin, direction, max_toi } => {
                ensure(direction != Vector::ZERO, "direction", "must not be zero")?;
                Geometry::Ray { origin, direction, max_toi: error::non_negative("max_toi", max_toi)? }
            }
            Self::Shape { shape, pose } => Geometry::Shape { shape: shape_at(shapes, shape)?, pose },
            Self::Frustum(sides) => {
                let is_valid =
                    |plane: &Plane| is_unit(plane.normal.length_squared()) && plane.offset.is_finite();
                ensure(sides.iter().all(is_valid), "planes", "must be finite, with unit normals")?;
                let first = planes.len();
                planes.extend(sides);
                Geometry::Frustum(first..planes.len())
            }
        })
    }
}

impl SelectorRecord {
    fn of(selector: &Selector, shapes: &mut ShapeTable) -> Self {
        #[rustfmt::skip]
        let Selector {
            ref regions, ref planes, all_tags, any_tags, no_tags, ref ranges, include_disabled, exclude_kinds,
            groups, exclude_collider, exclude_body,
        } = *selector;
        let region = |&Region { ref geometry, role, bounds_only, anchor }: &Region| RegionRecord {
            geometry: GeometryRecord::of(geometry, planes, shapes),
            role,
            bounds_only,
            anchor,
        };
        let (regions, ranges) = (regions.iter().map(region).collect(), ranges.clone());
        let tags = [all_tags, any_tags, no_tags];
        Self {
            regions,
            tags,
            ranges,
            include_disabled,
            exclude_kinds,
            groups,
            exclude_collider,
            exclude_body,
        }
    }

    fn build(self, shapes: &[SharedShape]) -> Result<Selector> {
        ensure(self.ranges.iter().all(|range| range.min <= range.max), "range", "is reversed")?;
        let mut planes = Vec::new();
        let region = |RegionRecord { geometry, role, bounds_only, anchor }| {
            Ok(Region { geometry: geometry.build(&mut planes, shapes)?, role, bounds_only, anchor })
        };
        let [all_tags, any_tags, no_tags] = self.tags;
        Ok(Selector {
            regions: self.regions.into_iter().map(region).collect::<Result<_>>()?,
            planes,
            all_tags,
            any_tags,
            no_tags,
            ranges: self.ranges,
            include_disabled: self.include_disabled,
            exclude_kinds: self.exclude_kinds,
            groups: self.groups,
            exclude_collider: self.exclude_collider,
            exclude_body: self.exclude_body,
        })
    }
}

pub(super) fn records(observers: &Observers, shapes: &mut ShapeTable) -> ObserverRecords {
    let (observers, queue) = observers.parts();
    let observers = observers.map(|Observer { desc, members, frozen, .. }| ObserverRecord {
        selector: SelectorRecord::of(&desc.selector, shapes),
        targets: desc.targets.clone(),
        subjects: desc.subjects,
        watches_user_data: desc.watches_user_data,
        slack: desc.slack,
        key: desc.key,
        has_callback: desc.has_callback,
        has_predicate: desc.has_predicate,
        // As it will be once read, so that writing it again gives the same bytes.
        frozen: *frozen || desc.has_callback || desc.has_predicate,
        members: members.clone(),
    });
    ObserverRecords { observers, queue: queue.to_vec() }
}

pub(super) fn build(
    objects: &Objects,
    shapes: &[SharedShape],
    records: ObserverRecords,
) -> Result<Observers> {
    let observers = records.observers.try_map("observers", |_, record| {
        let desc = ObserverDesc {
            selector: record.selector.build(shapes)?,
            targets: record.targets,
            subjects: record.subjects,
            watches_user_data: record.watches_user_data,
            slack: record.slack,
            key: record.key,
            has_callback: record.has_callback,
            has_predicate: record.has_predicate,
        };
        Observer::from_snapshot(desc, record.members, record.frozen)
    })?;
    Observers::rebuild(objects, observers, records.queue)
}
