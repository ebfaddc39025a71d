//! Lists the parts of a shape that lie in a box, along a sweep or near a point.
//!
//! Every composite keeps a hierarchy of items, where an item is one part, or one small block of a grid. The traversals
//! are written once, over those items.

use std::ops::ControlFlow::{self, Continue};

use super::block_tree::BlockTree;
use super::convex::{aabb_around, transformed_aabb};
use super::hull::Plane;
use super::mesh::Mesh;
use super::{Form, Kind, Part, Shape};
use crate::bvh::{BatchVisitor, Boxes, Bvh, Region, ScaledPoint, Sweep};
use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Extremes, MassProperties, Pose, Real, Vector};

pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(Part<'a>) -> ControlFlow<()>;

#[derive(Clone, Copy)]
pub(super) enum Hierarchy<'a> {
    Bvh(&'a Bvh),
    /// Of a shape that can be edited.
    Grid(&'a BlockTree),
}

pub(super) trait Composite {
    fn hierarchy(&self) -> Hierarchy<'_>;

    /// The scale from the BVH's frame to the shape's, if the BVH is shared with a source shape. Such a shape has no
    /// blocks.
    fn bvh_scale(&self) -> Option<Vector> {
        None
    }

    /// Takes a box from the shape's frame to the BVH's.
    fn to_bvh_frame(&self, bounds: &Aabb) -> Aabb {
        self.bvh_scale().map_or(*bounds, |scale| aabb_around([bounds.mins / scale, bounds.maxs / scale]))
    }

    /// Takes a moving box from the shape's frame to the BVH's.
    #[inline]
    fn sweep_in_bvh_frame(&self, origin: Vector, direction: Vector, half_extents: Vector) -> Sweep {
        match self.bvh_scale() {
            Some(scale) => Sweep::new(origin / scale, direction / scale, half_extents / scale.abs()),
            None => Sweep::new(origin, direction, half_extents),
        }
    }

    /// Lists at least those parts of one item that meet `bounds`.
    fn parts_of<'a>(&'a self, item: u32, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()>;

    /// Lists at least the parts that meet `bounds`, in an order that depends on the geometry alone.
    fn parts_in<'a>(&'a self, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        match self.hierarchy() {
            Hierarchy::Bvh(bvh) => bvh.overlapping(
                &self.to_bvh_frame(bounds),
                |()| true,
                |item| self.parts_of(item, bounds, visit),
            ),
            Hierarchy::Grid(blocks) => {
                blocks.overlapping(bounds, &mut |item, _| self.parts_of(item, bounds, visit))
            }
        }
    }

    /// Whether an item holds enough parts for an exact test of its box to pay off.
    fn has_blocks(&self) -> bool;

    /// Part ids are below this.
    fn id_count(&self) -> u32;

    fn bounds(&self) -> Aabb;

    fn aabb(&self, pose: &Pose) -> Aabb {
        transformed_aabb(&self.bounds(), pose)
    }

    fn reach(&self) -> Real {
        let bounds = self.bounds();
        bounds.mins.abs().max(bounds.maxs.abs()).length()
    }

    fn thickness(&self) -> Real;

    /// At density 1.
    fn unit_mass(&self) -> MassProperties;
}

/// More than the rounding error of a few operations on coordinates this large.
#[inline]
pub(super) fn rounding_slack(magnitude: Real) -> Real {
    8.0 * Real::EPSILON * magnitude
}

#[inline]
fn padded_half_extents(bounds: &Aabb) -> Vector {
    bounds.half_extents() + rounding_slack(bounds.mins.abs().max(bounds.maxs.abs()).max_element())
}

impl Mesh<3> {
    /// As [`Shape::for_each_part_along`], for work whose result does not depend on the order.
    #[inline]
    pub(super) fn batches_along(
        &self,
        bounds: &Aabb,
        direction: Vector,
        max_t: Real,
        visitor: impl BatchVisitor,
    ) {
        let sweep = self.sweep_in_bvh_frame(bounds.center(), direction, padded_half_extents(bounds));
        self.bvh.near_to_far_in_batches(&sweep, max_t, visitor);
    }
}

fn everywhere() -> Aabb {
    // Far beyond any shape, but small enough to be rotated without overflow.
    Aabb::from_half_extents(Vector::ZERO, Vector::splat(1.0e30))
}

impl Shape {
    /// Lists the parts that may meet a box in the shape's frame.
    #[inline]
    pub fn for_each_part<'a>(
        &'a self,
        local_bounds: &Aabb,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.form() {
            Form::Convex(convex) => visit(Part::whole(convex)),
            Form::Composite(composite) => composite.parts_in(local_bounds, &mut visit),
        }
    }

    /// [`Self::for_each_part`], but a mesh may leave out the triangles that are wholly in front of `plane`.
    #[inline]
    pub fn for_each_part_behind<'a>(
        &'a self,
        local_bounds: &Aabb,
        plane: Option<Plane>,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (Some(plane), Kind::TriMesh(mesh)) = (plane, &self.0) else {
            return self.for_each_part(local_bounds, visit);
        };
        let region = CutBox {
            bounds: mesh.to_bvh_frame(local_bounds),
            normal: plane.normal * mesh.bvh_scale().unwrap_or(Vector::ONE),
            offset: plane.offset + rounding_slack(plane.offset.abs() + mesh.reach()),
        };
        mesh.bvh.within(&region, |()| true, |item| mesh.parts_of(item, local_bounds, &mut visit))
    }

    pub fn for_all_parts<'a>(&'a self, mut visit: impl FnMut(Part<'a>)) {
        let _ = self.for_each_part(&everywhere(), |part| {
            visit(part);
            Continue(())
        });
    }

    /// Lists, roughly from near to far, the parts that `bounds` may meet while it moves by up to `max_t`
    /// times `direction`, all in the shape's frame. `visit` is given the current `max_t` and returns the
    /// new one.
    pub fn for_each_part_along<'a>(
        &'a self,
        bounds: &Aabb,
        direction: Vector,
        max_t: Real,
        mut visit: impl FnMut(Part<'a>, Real) -> Real,
    ) {
        let composite = match self.form() {
            Form::Convex(convex) => {
                visit(Part::whole(convex), max_t);
                return;
            }
            Form::Composite(composite) => composite,
        };
        let (origin, half_extents, has_blocks) =
            (bounds.center(), padded_half_extents(bounds), composite.has_blocks());
        // The commonest case has no virtual calls, and loads the vertices of all candidates in a node at once.
        if let Kind::TriMesh(mesh) = &self.0 {
            let visit_item = |item, max_t| visit(mesh.part(item), max_t);
            mesh.bvh.near_to_far(
                &mesh.sweep_in_bvh_frame(origin, direction, half_extents),
                max_t,
                |()| true,
                |item| mesh.prefetch(item),
                visit_item,
            );
            return;
        }
        let mut visit_within = |item, within: &Aabb, mut max_t| {
            let _ = composite.parts_of(item, within, &mut |part| {
                max_t = visit(part, max_t);
                Continue(())
            });
            max_t
        };
        let bvh = match composite.hierarchy() {
            Hierarchy::Bvh(bvh) => bvh,
            Hierarchy::Grid(blocks) => {
                return blocks.cast([origin, direction, half_extents], max_t, &mut |item, block, max_t| {
                    visit_within(item, &swept_within(block, origin, direction, half_extents, max_t), max_t)
                });
            }
        };
        let visit_item = |item, max_t| {
            let within = if has_blocks {
                swept_within(&bvh.bounds(item), origin, direction, half_extents, max_t)
            } else {
                everywhere()
            };
            visit_within(item, &within, max_t)
        };
        bvh.near_to_far(
            &composite.sweep_in_bvh_frame(origin, direction, half_extents),
            max_t,
            |()| true,
            |_| {},
            visit_item,
        );
    }

    /// Lists, roughly from near to far, the parts that may be within `max_distance` of a point in the
    /// shape's frame. `visit` is given the current distance and returns the new one.
    pub fn for_each_part_near<'a>(
        &'a self,
        point: Vector,
        max_distance: Real,
        mut visit: impl FnMut(Part<'a>, Real) -> Real,
    ) {
        let composite = match self.form() {
            Form::Convex(convex) => {
                visit(Part::whole(convex), max_distance);
                return;
            }
            Form::Composite(composite) => composite,
        };
        let mut visit_item = |item, mut distance: Real| {
            let radius = distance.lesser(everywhere().maxs.x) + rounding_slack(point.abs().max_element());
            let within = Aabb::from_half_extents(point, Vector::splat(radius));
            let _ = composite.parts_of(item, &within, &mut |part| {
                distance = visit(part, distance);
                Continue(())
            });
            distance
        };
        let bvh = match composite.hierarchy() {
            Hierarchy::Bvh(bvh) => bvh,
            Hierarchy::Grid(blocks) => {
                return blocks
                    .nearest(point, max_distance, &mut |item, _, distance| visit_item(item, distance));
            }
        };
        match composite.bvh_scale() {
            Some(scale) => {
                let probe = ScaledPoint { point: point / scale, scale };
                bvh.near_to_far(&probe, max_distance, |()| true, |_| {}, visit_item);
            }
            None => bvh.nearest(point, max_distance, |()| true, visit_item),
        }
    }
}

/// The part of a box that is behind a plane.
struct CutBox {
    bounds: Aabb,
    normal: Vector,
    offset: Real,
}

impl Region for CutBox {
    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        let mut lowest = L::splat(0.0);
        for axis in 0..DIM {
            lowest += boxes.side::<L>(axis, self.normal[axis] < 0.0) * L::splat(self.normal[axis]);
        }
        self.bounds.touches::<L>(boxes) & L::bits(lowest.le(L::splat(self.offset)))
    }
}

/// The box that a moving box sweeps while it meets `block`.
fn swept_within(block: &Aabb, origin: Vector, direction: Vector, half_extents: Vector, max_t: Real) -> Aabb {
    let half_extents = half_extents + rounding_slack(block.mins.abs().max(block.maxs.abs()).max_element());
    let (to_mins, to_maxs) =
        ((block.mins - half_extents - origin) / direction, (block.maxs + half_extents - origin) / direction);
    let still = direction.cmpeq(Vector::ZERO);
    let enter = Vector::select(still, Vector::ZERO, to_mins.min(to_maxs)).max_element().greater(0.0);
    let leave = Vector::select(still, Vector::MAX, to_mins.max(to_maxs)).min_element().lesser(max_t);
    let [from, to] = [enter, leave].map(|t| origin + direction * t.lesser(Real::MAX));
    Aabb::new(from.min(to) - half_extents, from.max(to) + half_extents)
}
