//! Editing part of a collider's height field or voxel grid. Only the pairs near the edit are measured again, and only
//! the bodies there wake.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::World;
use crate::collider::ColliderHandle;
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, IVector, Real};
use crate::narrow_phase::Edit;
use crate::observer::ChangeFlags;
use crate::shape::{GridRect, HeightField, Shape, Voxels, transformed_aabb};

impl Shape {
    /// For a shape that the argument `handle` leads to.
    pub fn expect_height_field(&self) -> Result<&HeightField> {
        let wrong = || Error::invalid("handle", "names a collider whose shape is not a height field");
        self.as_height_field().ok_or_else(wrong)
    }

    /// For a shape that the argument `handle` leads to.
    pub fn expect_voxels(&self) -> Result<&Voxels> {
        self.as_voxels().ok_or_else(|| Error::invalid("handle", "names a collider whose shape is not voxels"))
    }
}

impl World {
    pub fn set_heights(&mut self, handle: ColliderHandle, rect: GridRect, heights: &[Real]) -> Result<()> {
        let field = self.state.objects.collider(handle)?.shape.expect_height_field()?;
        let Some(plan) = field.plan_heights(rect, heights)? else { return Ok(()) };
        let near = self.colliders_near(handle.slot, &plan.region);
        let on_top = if plan.rise > 0.0 { self.above_height_field(handle.slot, &near) } else { Vec::new() };
        let field = self.own_shape(handle.slot).as_height_field_mut().expect("a height field");
        field.set_heights(rect, heights, &plan);
        self.on_region_changed(handle.slot, &plan.region, &near);
        self.lift_onto_height_field(handle.slot, &on_top, plan.rise);
        Ok(())
    }

    pub fn set_holes(&mut self, handle: ColliderHandle, rect: GridRect, holes: &[bool]) -> Result<()> {
        let field = self.state.objects.collider(handle)?.shape.expect_height_field()?;
        let Some(region) = field.plan_holes(rect, holes)? else { return Ok(()) };
        self.own_shape(handle.slot).as_height_field_mut().expect("a height field").set_holes(rect, holes);
        self.on_region_changed(handle.slot, &region, &self.colliders_near(handle.slot, &region));
        Ok(())
    }

    pub fn set_voxel(&mut self, handle: ColliderHandle, key: IVector, filled: bool) -> Result<()> {
        let voxels = self.state.objects.collider(handle)?.shape.expect_voxels()?;
        if voxels.is_filled(key) != filled {
            let region = voxels.plan_flip(key)?;
            self.own_shape(handle.slot).as_voxels_mut().expect("voxels").flip(key);
            self.on_region_changed(handle.slot, &region, &self.colliders_near(handle.slot, &region));
        }
        Ok(())
    }

    /// The collider's shape, for it alone. A grid's copy shares its contents with the original.
    fn own_shape(&mut self, slot: u32) -> &mut Shape {
        Arc::make_mut(&mut self.state.objects.colliders[slot].shape)
    }

    /// In rising order, the other colliders whose contacts may depend on a region in this one's frame.
    fn colliders_near(&self, slot: u32, region: &Aabb) -> Vec<u32> {
        let (objects, mut near) = (&self.state.objects, Vec::new());
        let edited = &objects.colliders[slot];
        // A recycled contact may have been measured up to one more prediction distance away.
        let margin = 2.0 * self.state.environment.settings.prediction_distance() + edited.contact_skin;
        let bounds = transformed_aabb(region, &edited.pose).loosened(margin);
        for tree in objects.index.trees().iter().filter(|_| edited.active) {
            let collect = |other| {
                near.extend((other != slot).then_some(other));
                Continue::<()>(())
            };
            _ = tree.overlapping(&bounds, |_| true, collect);
        }
        near.sort_unstable();
        near
    }

    fn on_region_changed(&mut self, slot: u32, region: &Aabb, near: &[u32]) {
        let objects = &mut self.state.objects;
        objects.colliders[slot].measure_shape();
        objects.refit(slot);
        self.state.observers.note_collider(slot, ChangeFlags::POSE | ChangeFlags::OTHER);
        if let Some(parent) = objects.colliders[slot].parent_slot() {
            objects.update_mass(parent, slot);
            if objects.colliders[slot].body_type.is_dynamic() {
                // Its mass has changed, and its contacts are kept relative to its centre.
                self.state.pairs.note_edit(slot, Edit::DISTURBS);
                self.wake(parent);
            }
        }
        let margin = self.state.environment.settings.prediction_distance();
        for &other in near {
            let objects = &self.state.objects;
            self.state.pairs.remeasure([slot, other]);
            let (edited, collider) = (&objects.colliders[slot], &objects.colliders[other]);
            let reached = region.loosened(margin + edited.contact_skin + collider.contact_skin);
            if self.state.pairs.can_push(objects, [slot, other])
                && collider.shape_ref().aabb(&edited.pose.inv_mul(&collider.pose)).intersects(&reached)
            {
                self.wake(collider.parent);
            }
        }
    }
}
