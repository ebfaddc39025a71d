//! Changing a collider. Each setter checks its input before it changes anything, and a write that changes
//! nothing wakes nothing.

use std::sync::Arc;

use super::World;
use crate::body::UserData;
use crate::collider::{
    ActiveEvents, ActiveHooks, Collider, ColliderHandle, CollisionTypes, CombineRule, ContactTraits,
    FilterData, Groups, MassSource, OneWay, PartMaterial, PartMaterials, SurfaceRules,
};
use crate::error::{self, Result};
use crate::math::{MassProperties, Pose, Real, Rotation, Vector};
use crate::narrow_phase::{Edit, Refilter};
use crate::observer::ChangeFlags;
use crate::shape::SharedShape;

pub struct ColliderEditor<'a> {
    world: &'a mut World,
    slot: u32,
}

impl World {
    #[inline]
    pub fn collider_mut(&mut self, handle: ColliderHandle) -> Result<ColliderEditor<'_>> {
        self.state.objects.collider(handle)?;
        // Any edit may change this. A setter notes only the further flags that it affects.
        self.state.observers.note_collider(handle.slot, ChangeFlags::OTHER);
        Ok(ColliderEditor { world: self, slot: handle.slot })
    }

    /// `collider_mut`, for an edit of the shape, the parts, the pose or the mass, which a soft body's mesh refuses.
    #[inline]
    pub fn rigid_collider_mut(&mut self, handle: ColliderHandle) -> Result<ColliderEditor<'_>> {
        if self.state.objects.collider(handle)?.is_soft_mesh {
            return Err(error::Error::invalid(
                "handle",
                "is a soft body's mesh, which only follows its particles",
            ));
        }
        self.collider_mut(handle)
    }
}

impl ColliderEditor<'_> {
    #[inline]
    fn collider(&mut self) -> &mut Collider {
        &mut self.world.state.objects.colliders[self.slot]
    }

    /// Writes a field, and returns whether that changed it.
    #[inline]
    fn set<T: PartialEq>(&mut self, field: impl FnOnce(&mut Collider) -> &mut T, value: T) -> bool {
        let field = field(self.collider());
        let changed = *field != value;
        *field = value;
        changed
    }

    /// Writes a field that affects filtering, and returns whether that changed it.
    fn set_rule<T: PartialEq>(
        &mut self,
        field: impl FnOnce(&mut Collider) -> &mut T,
        value: T,
        edit: Edit,
    ) -> bool {
        let changed = self.set(field, value);
        if changed {
            self.world.on_filter_changed(self.slot, edit);
        }
        changed
    }

    /// Has the collider's pairs filtered again, if an input of the pair filter has `changed`.
    fn refilter_if(&mut self, changed: bool) {
        if changed {
            self.world.state.pairs.refilter_collider(self.slot, Refilter::InputsChanged);
        }
    }

    fn set_surface(&mut self, rules: SurfaceRules, edit: Edit) {
        if self.collider().surface_rules() != &rules {
            self.collider().surface = (rules != SurfaceRules::default()).then(|| Box::new(rules));
            self.world.state.pairs.note_edit(self.slot, edit | Edit::DISTURBS);
        }
    }

    fn set_material<T: PartialEq>(&mut self, field: impl FnOnce(&mut Collider) -> &mut T, value: T) {
        if self.set(field, value) {
            self.world.state.pairs.note_edit(self.slot, Edit::DISTURBS);
        }
    }

    fn set_mass_source(&mut self, value: MassSource) {
        if self.set(|collider| &mut collider.mass_source, value) {
            self.update_parent_mass();
        }
    }

    fn update_parent_mass(&mut self) {
        if let Some(parent) = self.collider().parent_slot() {
            self.world.state.objects.update_mass(parent, self.slot);
        }
    }

    /// In the world's frame. A collider with a parent returns to its local pose at the next step.
    pub fn set_pose(&mut self, value: Pose) -> Result<()> {
        if self.set(|collider| &mut collider.pose, error::finite_pose("value", value)?) {
            match self.collider().parent_slot() {
                Some(_) => _ = self.world.state.lists.displaced_colliders.insert(self.slot),
                None => self.collider().set_local_pose(value),
            }
            self.world.on_geometry_changed(self.slot, Edit::DISTURBS);
        }
        Ok(())
    }

    pub fn set_translation(&mut self, value: Vector) -> Result<()> {
        let pose = Pose::from_parts(error::finite_vector("value", value)?, self.collider().pose.rotation);
        self.set_pose(pose)
    }

    pub fn set_rotation(&mut self, value: Rotation) -> Result<()> {
        let pose = Pose::from_parts(self.collider().pose.translation, value);
        self.set_pose(pose)
    }

    /// In the parent's frame, or the world's without one.
    pub fn set_local_pose(&mut self, value: Pose) -> Result<()> {
        if self.collider().parent_slot().is_none() {
            return self.set_pose(value);
        }
        if error::finite_pose("value", value)? != self.collider().local_pose {
            self.collider().set_local_pose(value);
            self.world.follow_parent(self.slot, Edit::DISTURBS);
            self.update_parent_mass();
        }
        Ok(())
    }

    pub fn set_shape(&mut self, shape: SharedShape) {
        if !Arc::ptr_eq(&self.collider().shape, &shape) {
            self.collider().shape = shape;
            self.replace_part_materials(None);
            self.collider().measure_shape();
            self.world.on_geometry_changed(self.slot, Edit::DISTURBS);
            self.update_parent_mass();
        }
    }

    pub fn set_contact_skin(&mut self, value: Real) -> Result<()> {
        if self.set(|collider| &mut collider.contact_skin, error::non_negative("value", value)?) {
            self.world.on_geometry_changed(self.slot, Edit::DISTURBS);
        }
        Ok(())
    }

    pub fn set_enabled(&mut self, value: bool) {
        if self.set(|collider| &mut collider.enabled, value) {
            // The parent may be resting on this collider.
            if let Some(parent) = self.collider().parent_slot() {
                self.world.wake(parent);
            }
            self.world.on_reclassified(self.slot);
            self.update_parent_mass();
        }
    }

    pub fn set_density(&mut self, value: Real) -> Result<()> {
        self.set_mass_source(MassSource::Density(error::non_negative("value", value)?));
        Ok(())
    }

    pub fn set_mass(&mut self, value: Real) -> Result<()> {
        self.set_mass_source(MassSource::Mass(error::non_negative("value", value)?));
        Ok(())
    }

    pub fn set_mass_properties(&mut self, properties: MassProperties) {
        self.set_mass_source(MassSource::Properties(Box::new(properties)));
    }

    pub fn set_friction(&mut self, value: Real) -> Result<()> {
        self.set_material(|collider| &mut collider.material.friction, error::non_negative("value", value)?);
        Ok(())
    }

    pub fn set_restitution(&mut self, value: Real) -> Result<()> {
        let was_bouncy = self.collider().material.restitution > 0.0;
        self.set_material(
            |collider| &mut collider.material.restitution,
            error::non_negative("value", value)?,
        );
        if let Some(parent) = self.collider().parent_slot().filter(|_| was_bouncy != (value > 0.0)) {
            self.world.state.objects.update_reach(parent);
        }
        Ok(())
    }

    pub fn set_friction_rule(&mut self, value: CombineRule) {
        self.set_material(|collider| &mut collider.material.friction_rule, value);
    }

    pub fn set_restitution_rule(&mut self, value: CombineRule) {
        self.set_material(|collider| &mut collider.material.restitution_rule, value);
    }

    pub fn set_sensor(&mut self, value: bool) {
        let changed = self.set_rule(|collider| &mut collider.is_sensor, value, Edit::DISTURBS);
        self.refilter_if(changed);
    }

    pub fn set_collision_groups(&mut self, value: Groups) {
        self.set_rule(|collider| &mut collider.collision_groups, value, Edit::DISTURBS);
    }

    pub fn set_solver_groups(&mut self, value: Groups) {
        let changed = self.set_rule(|collider| &mut collider.solver_groups, value, Edit::DISTURBS);
        self.refilter_if(changed);
    }

    pub fn set_collision_types(&mut self, value: CollisionTypes) {
        self.set_rule(|collider| &mut collider.collision_types, value, Edit::DISTURBS);
    }

    pub fn set_active_hooks(&mut self, value: ActiveHooks) {
        let toggled = self.collider().active_hooks ^ value;
        self.set_rule(|collider| &mut collider.active_hooks, value, Edit::DISTURBS);
        self.refilter_if(toggled.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS));
    }

    pub fn set_active_events(&mut self, value: ActiveEvents) {
        let changed = self.set_rule(|collider| &mut collider.active_events, value, Edit::empty());
        self.refilter_if(changed);
    }

    pub fn set_force_event_threshold(&mut self, value: Real) -> Result<()> {
        self.collider().force_event_threshold = error::non_negative("value", value)?;
        Ok(())
    }

    pub fn set_filter_data(&mut self, value: FilterData) {
        let changed = self.set(|collider| &mut collider.filter_data, value);
        self.refilter_if(changed);
    }

    pub fn set_one_way(&mut self, value: OneWay) -> Result<()> {
        let rules =
            self.collider().surface_rules().with_one_way(value).map_err(|error| error.within("value"))?;
        self.set_surface(rules, Edit::ONE_WAY);
        Ok(())
    }

    pub fn set_surface_velocity(&mut self, local_velocity: Vector) -> Result<()> {
        let rules = self.collider().surface_rules().clone();
        self.set_surface(
            rules.with_velocity(error::finite_vector("local_velocity", local_velocity)?),
            Edit::empty(),
        );
        Ok(())
    }

    pub fn edit_contact_traits(&mut self, edit: impl FnOnce(&mut ContactTraits)) {
        let mut rules = self.collider().surface_rules().clone();
        edit(&mut rules.traits);
        self.set_surface(rules, Edit::empty());
        self.world.on_filter_changed(self.slot, Edit::empty());
    }

    pub fn set_rolling_resistance(&mut self, value: Real) -> Result<()> {
        let mut rules = self.collider().surface_rules().clone();
        rules.rolling_resistance = error::non_negative("value", value)?;
        self.set_surface(rules, Edit::empty());
        Ok(())
    }

    /// With both lists empty, every part has the collider's material again.
    pub fn set_part_materials(&mut self, materials: Vec<PartMaterial>, indices: Vec<u16>) -> Result<()> {
        let is_given = !(materials.is_empty() && indices.is_empty());
        let table = is_given.then(|| PartMaterials::new(&self.collider().shape, materials, indices));
        self.replace_part_materials(table.transpose()?);
        Ok(())
    }

    fn replace_part_materials(&mut self, table: Option<PartMaterials>) {
        let mut rules = self.collider().surface_rules().clone();
        rules.part_materials = table.map(Arc::new);
        self.set_surface(rules, Edit::empty());
    }

    pub fn set_tags(&mut self, value: u64) {
        if self.set(|collider| &mut collider.tags, value) {
            self.world.on_tags_changed(self.slot);
        }
    }

    pub fn set_user_data(&mut self, value: UserData) {
        self.collider().user_data = value;
        self.world.state.observers.note_collider(self.slot, ChangeFlags::USER_DATA);
    }
}
