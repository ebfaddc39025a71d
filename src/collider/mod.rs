//! Colliders: shapes placed in the world. Fields are public to read; every change goes through the
//! world's editors.

mod filter;
mod index;
mod material;
mod surface;

pub use filter::{ActiveEvents, ActiveHooks, CollisionTypes, FilterData, GroupTest, Groups};
pub use index::{ColliderIndex, Kinds, Layer, Margins, NodeMask};
pub use material::{CombineRule, Material, PartMaterial, PartMaterials};
pub use surface::{ContactTraits, OneWay, SurfaceRules};

use crate::arena::{Handle, NO_SLOT};
use crate::body::{BodyType, UserData, scaled_to_mass};
use crate::error::{self, Result};
use crate::math::{Aabb, Extremes, MassProperties, Pose, Real, Vector, inverse_or_zero};
use crate::reuse::{self, reusing_clone};
use crate::shape::{Primitive, ShapeRef, SharedShape};

pub type ColliderHandle = Handle<Collider>;

/// The tag is a `u8` so that `Option<Collider>` finds its niche elsewhere: in `primitive`, in the first cache line.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum MassSource {
    Density(Real),
    Mass(Real),
    /// In the collider's frame. Boxed because it is rare and large.
    Properties(Box<MassProperties>),
}

impl MassSource {
    /// `clone_from`, which keeps the box.
    #[inline]
    fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Properties(to), Self::Properties(from)) => **to = **from,
            (to, from) => *to = from.clone(),
        }
    }
}

#[derive(Clone)]
pub struct ColliderDesc {
    pub shape: SharedShape,
    /// In the parent's frame, or the world's without one.
    pub pose: Pose,
    pub mass: MassSource,
    pub material: Material,
    pub is_sensor: bool,
    pub enabled: bool,
    pub collision_groups: Groups,
    pub solver_groups: Groups,
    pub collision_types: CollisionTypes,
    pub active_hooks: ActiveHooks,
    pub active_events: ActiveEvents,
    pub force_event_threshold: Real,
    pub contact_skin: Real,
    pub user_data: UserData,
}

impl ColliderDesc {
    pub fn new(shape: SharedShape) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            mass: MassSource::Density(1.0),
            material: Material::default(),
            is_sensor: false,
            enabled: true,
            collision_groups: Groups::ALL,
            solver_groups: Groups::ALL,
            collision_types: CollisionTypes::DEFAULT,
            active_hooks: ActiveHooks::empty(),
            active_events: ActiveEvents::empty(),
            force_event_threshold: 0.0,
            contact_skin: 0.0,
            user_data: UserData::default(),
        }
    }

    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::finite_pose("position", self.pose)?;
        match self.mass {
            MassSource::Density(density) => _ = error::non_negative("density", density)?,
            MassSource::Mass(mass) => _ = error::non_negative("mass", mass)?,
            MassSource::Properties(_) => {}
        }
        error::non_negative("friction", self.material.friction)?;
        error::non_negative("restitution", self.material.restitution)?;
        error::non_negative("contactForceEventThreshold", self.force_event_threshold)?;
        error::non_negative("contactSkin", self.contact_skin)?;
        Ok(())
    }
}

/// The first cache line holds all that a query needs to test the shape, the second what a step adds. In 2D the
/// struct is shorter, and its odd size spreads those lines over all of a cache's sets.
#[repr(C)]
#[cfg_attr(feature = "dim2", repr(align(32)))]
#[cfg_attr(feature = "dim3", repr(align(64)))]
pub struct Collider {
    /// In the world's frame.
    pub pose: Pose,
    pub primitive: Primitive,
    /// A body's slot, or `NO_SLOT`.
    pub parent: u32,
    pub shape: SharedShape,

    /// The fat AABB under which the index stores this collider.
    pub(crate) fat_bounds: Aabb,
    pub contact_skin: Real,
    /// How far the shape extends from its origin.
    pub(crate) reach: Real,
    /// Its shape's `swept_thickness`.
    pub(crate) thickness: Real,
    pub collision_groups: Groups,
    pub collision_types: CollisionTypes,
    /// The parent's body type; `Fixed` without a parent.
    pub body_type: BodyType,
    pub is_sensor: bool,
    /// Whether it and its parent are both enabled.
    pub active: bool,
    /// Whether `local_pose` is the identity, so that `pose` is the parent's.
    pub(crate) centered: bool,
    /// Whether its parent has other colliders.
    pub(crate) has_siblings: bool,
    /// Whether it is a soft body's mesh. Its parent is then a proxy, and its shape changes with each step.
    pub is_soft_mesh: bool,
    /// Its own tags and its parent's.
    pub all_tags: u64,

    /// In the parent's frame; the same as `pose` without one.
    pub local_pose: Pose,
    pub material: Material,
    pub solver_groups: Groups,
    pub force_event_threshold: Real,
    /// The collider's own setting, whatever its parent's.
    pub enabled: bool,
    pub active_hooks: ActiveHooks,
    pub active_events: ActiveEvents,
    /// Boxed because it is rare.
    pub(crate) surface: Option<Box<SurfaceRules>>,
    pub mass_source: MassSource,
    pub filter_data: FilterData,
    pub tags: u64,
    pub user_data: UserData,
}

reusing_clone!(Collider {
    pose,
    primitive,
    parent,
    shape: reuse::share,
    fat_bounds,
    contact_skin,
    reach,
    collision_groups,
    collision_types,
    body_type,
    is_sensor,
    enabled,
    active,
    centered,
    has_siblings,
    is_soft_mesh,
    active_hooks,
    active_events,
    all_tags,
    local_pose,
    material,
    solver_groups,
    force_event_threshold,
    thickness,
    surface,
    mass_source: MassSource::copy_from,
    filter_data,
    tags,
    user_data,
});

const _: () = assert!(size_of::<Option<Collider>>() <= 64 * size_of::<Real>());

impl Collider {
    /// A collider without a parent.
    pub(crate) fn new(desc: &ColliderDesc) -> Self {
        Self {
            pose: desc.pose,
            primitive: desc.shape.primitive(),
            parent: NO_SLOT,
            shape: desc.shape.clone(),
            fat_bounds: Aabb::new_invalid(),
            contact_skin: desc.contact_skin,
            reach: desc.shape.reach(),
            collision_groups: desc.collision_groups,
            collision_types: desc.collision_types,
            body_type: BodyType::Fixed,
            is_sensor: desc.is_sensor,
            enabled: desc.enabled,
            active: desc.enabled,
            centered: desc.pose == Pose::IDENTITY,
            has_siblings: false,
            is_soft_mesh: false,
            active_hooks: desc.active_hooks,
            active_events: desc.active_events,
            all_tags: 0,
            local_pose: desc.pose,
            material: desc.material,
            solver_groups: desc.solver_groups,
            force_event_threshold: desc.force_event_threshold,
            thickness: desc.shape.swept_thickness(),
            surface: None,
            mass_source: desc.mass.clone(),
            filter_data: FilterData::default(),
            tags: 0,
            user_data: desc.user_data,
        }
    }

    #[inline]
    pub fn shape_ref(&self) -> ShapeRef<'_> {
        ShapeRef { primitive: self.primitive, shape: &self.shape }
    }

    #[inline]
    pub fn parent_slot(&self) -> Option<u32> {
        (self.parent != NO_SLOT).then_some(self.parent)
    }

    #[inline]
    pub fn surface_rules(&self) -> &SurfaceRules {
        self.surface.as_deref().unwrap_or(&surface::PLAIN)
    }

    #[inline]
    pub fn is_one_way_or_belt(&self) -> bool {
        self.surface.as_ref().is_some_and(|rules| rules.is_one_way() || rules.velocity != Vector::ZERO)
    }

    #[inline]
    pub fn resists_rolling(&self) -> bool {
        self.surface.as_ref().is_some_and(|rules| rules.rolling_resistance > 0.0)
    }

    /// The material index of each part; empty if all parts use the collider's material.
    #[inline]
    pub fn material_indices(&self) -> &[u16] {
        self.surface
            .as_ref()
            .and_then(|rules| rules.part_materials.as_deref())
            .map_or(&[], PartMaterials::indices)
    }

    pub fn material_of(&self, part: u32) -> Material {
        match self.surface_rules().part_materials.as_ref().and_then(|table| table.get(part)) {
            Some(PartMaterial { friction, restitution }) => {
                Material { friction, restitution, ..self.material }
            }
            None => self.material,
        }
    }

    /// Its shape's `swept_thickness`. For a primitive it is computed, which avoids loading another cache line.
    #[inline]
    pub fn thickness(&self) -> Real {
        match self.primitive {
            Primitive::Ball(radius) | Primitive::Capsule { radius, .. } => radius,
            Primitive::Cuboid(half_extents) => half_extents.min_element(),
            Primitive::Other => self.thickness,
        }
    }

    /// The tight AABB, in the world's frame.
    #[inline(always)]
    pub fn aabb(&self) -> Aabb {
        self.shape_ref().aabb(&self.pose)
    }

    /// In its own frame.
    pub fn mass_properties(&self) -> MassProperties {
        match &self.mass_source {
            MassSource::Density(0.0) => MassProperties::default(),
            MassSource::Density(density) => self.shape.mass_properties(*density),
            MassSource::Mass(mass) => scaled_to_mass(self.shape.mass_properties(1.0), *mass),
            MassSource::Properties(properties) => **properties,
        }
    }

    pub fn mass(&self) -> Real {
        match self.mass_source {
            MassSource::Mass(mass) => mass,
            _ => self.mass_properties().mass(),
        }
    }

    pub fn density(&self) -> Real {
        match self.mass_source {
            MassSource::Density(density) => density,
            _ => self.mass() * inverse_or_zero(self.shape.volume()),
        }
    }

    /// The pose it has when its parent has `parent_pose`.
    #[inline(always)]
    pub(crate) fn pose_on(&self, parent_pose: &Pose) -> Pose {
        if self.centered {
            return *parent_pose;
        }
        let mut pose = parent_pose * self.local_pose;
        if !pose.translation.is_finite() {
            // The sum of two finite translations can overflow, so clamp it to the finite range.
            let within = |part: Real| if part < Real::MAX { part.greater(Real::MIN) } else { Real::MAX };
            pose.translation = pose.translation.map(within);
        }
        pose
    }

    pub(crate) fn set_local_pose(&mut self, pose: Pose) {
        self.local_pose = pose;
        self.centered = pose == Pose::IDENTITY;
    }

    /// The index must be shifted by the same amount.
    pub(crate) fn shift_origin(&mut self, origin: Vector) {
        self.pose.translation -= origin;
        self.fat_bounds = Aabb::new(self.fat_bounds.mins - origin, self.fat_bounds.maxs - origin);
        if self.parent == NO_SLOT {
            self.set_local_pose(self.pose);
        }
    }

    /// Call after every change of `shape`.
    pub(crate) fn measure_shape(&mut self) {
        self.primitive = self.shape.primitive();
        self.reach = self.shape.reach();
        self.thickness = self.shape.swept_thickness();
    }
}
