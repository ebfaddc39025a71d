//! The sections of bodies and colliders, and their share of the caches.

use super::shapes::{ShapeTable, shape_at};
use crate::arena::{Arena, NO_SLOT, SlotSet};
use crate::body::{AddedMass, AdditionalMass, Body, BodyDesc, BodyType, LockedAxes, UserData, Wrench};
use crate::codec::{Codec, choice, ensure, flags, record};
use crate::collider::{
    ActiveEvents, ActiveHooks, Collider, ColliderDesc, CollisionTypes, CombineRule, FilterData, GroupTest,
    Groups, Margins, MassSource, Material, OneWay, SurfaceRules,
};
use crate::error::{self, Error, Result};
use crate::math::{self, Aabb, AngVector, MassProperties, Pose, Real, Vector};
use crate::objects::Objects;
use crate::settings::Settings;
use crate::shape::SharedShape;
use crate::soft::SoftBody;

record!(UserData { low, high });
choice!(BodyType { 0 => Dynamic, 1 => Fixed, 2 => KinematicPositionBased, 3 => KinematicVelocityBased });
choice!(AdditionalMass { 0 => Mass(mass), 1 => Properties(properties) });
flags!(LockedAxes = 0x3f);
record! {BodyDesc {
    body_type, pose, linvel, angvel, gravity_scale, linear_damping, angular_damping, additional_mass,
    locked_axes, dominance_group, additional_solver_iterations, additional_pgs_iterations, soft_ccd_prediction,
    enabled, sleeping, can_sleep, ccd_enabled, allow_fast_rotation, gyroscopic_forces_enabled, user_data,
}}

pub(super) struct BodyRecord {
    desc: BodyDesc,
    target: Pose,
    force: Vector,
    torque: AngVector,
    tags: u64,
    colliders: Vec<u32>,
}

record!(BodyRecord { desc, target, force, torque, tags, colliders });

impl BodyRecord {
    pub fn of(body: &Body) -> Self {
        #[rustfmt::skip]
        let Body {
            body_type, pose, linvel, angvel, gravity_scale, linear_damping, angular_damping, additional_mass,
            locked_axes, dominance_group, additional_solver_iterations, additional_pgs_iterations,
            soft_ccd_prediction, enabled, sleeping, can_sleep, ccd_enabled, allow_fast_rotation,
            gyroscopic_forces_enabled, user_data, target, force, torque, tags, ref colliders,
            // Cached.
            center_of_mass: _, ccd_active: _,
            // Worked out again.
            mass_properties: _, collider_mass: _, reach: _, slow_travel: _, soft_body: _,
        } = *body;
        #[rustfmt::skip]
        let desc = BodyDesc {
            body_type, pose, linvel, angvel, gravity_scale, linear_damping, angular_damping, additional_mass,
            locked_axes, dominance_group, soft_ccd_prediction, enabled, sleeping, can_sleep, ccd_enabled,
            allow_fast_rotation, gyroscopic_forces_enabled, user_data,
            additional_solver_iterations: additional_solver_iterations.into(),
            additional_pgs_iterations: additional_pgs_iterations.into(),
        };
        Self { desc, target, force, torque, tags, colliders: colliders.to_vec() }
    }

    fn build(self) -> Result<Body> {
        let Self { desc, target, force, torque, tags, colliders } = self;
        desc.check()?;
        error::finite_angular("torque", torque)?;
        if let AdditionalMass::Properties(properties) = &desc.additional_mass {
            check_mass(properties)?;
        }
        let mut body = Body { target, force, torque, tags, colliders: colliders.into(), ..Body::new(&desc) };
        // A sleeping body may have been given a velocity without being woken.
        if !desc.body_type.is_fixed() {
            (body.linvel, body.angvel) = (desc.linvel, desc.angvel);
        }
        Ok(body)
    }
}

fn check_mass(properties: &MassProperties) -> Result<()> {
    let mut inverses =
        math::ang_to_array(properties.inv_principal_inertia).into_iter().chain([properties.inv_mass]);
    inverses.try_for_each(|inverse| error::non_negative("massProperties", inverse).map(drop))
}

choice!(MassSource { 0 => Density(density), 1 => Mass(mass), 2 => Properties(properties) });
choice!(CombineRule { 0 => Average, 1 => Min, 2 => Multiply, 3 => Max, 4 => ClampedSum, 5 => GeometricMean });
record!(Material { friction, restitution, friction_rule, restitution_rule });
choice!(GroupTest { 0 => And, 1 => Or });
record!(Groups { memberships, filter, test });
flags!(CollisionTypes = 0xee2f);
flags!(ActiveHooks = 7);
flags!(ActiveEvents = 3);
record!(OneWay { local_normal, angle });

pub(super) struct ColliderRecord {
    shape: u32,
    local_pose: Pose,
    /// Its pose in the world, unless that follows from `local_pose`.
    displaced: Option<Pose>,
    mass: MassSource,
    material: Material,
    is_sensor: bool,
    enabled: bool,
    collision_groups: Groups,
    solver_groups: Groups,
    collision_types: CollisionTypes,
    active_hooks: ActiveHooks,
    active_events: ActiveEvents,
    force_event_threshold: Real,
    contact_skin: Real,
    /// The one-way rule and the surface's velocity.
    surface: Option<(OneWay, Vector)>,
    filter_data: FilterData,
    tags: u64,
    user_data: UserData,
}

record! {ColliderRecord {
    shape, local_pose, displaced, mass, material, is_sensor, enabled, collision_groups, solver_groups,
    collision_types, active_hooks, active_events, force_event_threshold, contact_skin, surface, filter_data,
    tags, user_data,
}}

pub(super) fn collider_records(objects: &Objects, shapes: &mut ShapeTable) -> Arena<ColliderRecord> {
    objects.colliders.map(|collider| {
        #[rustfmt::skip]
        let Collider {
            ref shape, local_pose, pose, ref mass_source, material, is_sensor, enabled, collision_groups,
            solver_groups, collision_types, active_hooks, active_events, force_event_threshold, contact_skin,
            ref surface, filter_data, tags, user_data,
            // Cached.
            fat_bounds: _,
            // Worked out again.
            parent: _, primitive: _, reach: _, thickness: _, body_type: _, active: _, centered: _, all_tags: _,
            has_siblings: _, is_soft_mesh: _,
        } = *collider;
        let usual = objects.parent(collider).map_or(local_pose, |body| collider.pose_on(&body.pose));
        #[rustfmt::skip]
        let record = ColliderRecord {
            local_pose, material, is_sensor, enabled, collision_groups, solver_groups, collision_types,
            active_hooks, active_events, force_event_threshold, contact_skin, filter_data, tags, user_data,
            shape: shapes.number(shape),
            // Compared as bytes, since zeros of opposite signs are equal.
            displaced: (pose.to_bytes() != usual.to_bytes()).then_some(pose),
            mass: mass_source.clone(),
            surface: surface.as_ref().map(|rules| (rules.one_way(), rules.velocity)),
        };
        record
    })
}

impl ColliderRecord {
    fn build(self, shapes: &[SharedShape], parent: u32, bodies: &Arena<Body>) -> Result<Collider> {
        #[rustfmt::skip]
        let Self {
            shape, local_pose: pose, displaced, mass, material, is_sensor, enabled, collision_groups,
            solver_groups, collision_types, active_hooks, active_events, force_event_threshold, contact_skin,
            surface, filter_data, tags, user_data,
        } = self;
        #[rustfmt::skip]
        let desc = ColliderDesc {
            shape: shape_at(shapes, shape)?, pose, mass, material, is_sensor, enabled, collision_groups,
            solver_groups, collision_types, active_hooks, active_events, force_event_threshold, contact_skin,
            user_data,
        };
        desc.check()?;
        if let MassSource::Properties(properties) = &desc.mass {
            check_mass(properties)?;
        }
        let mut collider = Collider { parent, filter_data, tags, ..Collider::new(&desc) };
        if let Some((one_way, velocity)) = surface {
            let rules = SurfaceRules::default().with_one_way(one_way)?.with_velocity(velocity);
            collider.surface = Some(Box::new(rules));
        }
        let on_parent = bodies.at(parent).map(|body| collider.pose_on(&body.pose));
        collider.pose = displaced.or(on_parent).unwrap_or(pose);
        Ok(collider)
    }
}

pub(super) struct ObjectsCache {
    /// For each live body, in slot order: the centre of mass, and whether the last step swept it.
    bodies: Vec<(Vector, bool)>,
    /// For each live collider, in slot order.
    fat_bounds: Vec<Aabb>,
    move_buffer: Vec<u32>,
}

record!(ObjectsCache { bodies, fat_bounds, move_buffer });

impl ObjectsCache {
    pub fn of(objects: &Objects) -> Self {
        let Objects {
            history: _,
            past: _,
            bodies,
            colliders,
            index,
            joints: _,
            robotics: _,
            soft_bodies: _,
            step_loads: _,
            mass_sums: _,
        } = objects;
        Self {
            bodies: bodies.iter().map(|(_, body)| (body.center_of_mass, body.ccd_active)).collect(),
            fat_bounds: colliders.iter().map(|(_, collider)| collider.fat_bounds).collect(),
            move_buffer: index.move_buffer.to_vec(),
        }
    }

    fn apply(self, objects: &mut Objects) -> Result<()> {
        let Objects { bodies, colliders, index, .. } = objects;
        let is_complete = self.bodies.len() == bodies.len() && self.fat_bounds.len() == colliders.len();
        ensure(is_complete, "the cached objects", "are not those of the world")?;
        for (slot, (center, ccd_active)) in bodies.live_slots().into_iter().zip(self.bodies) {
            let body = &mut bodies[slot];
            body.ccd_active = ccd_active;
            // The cached centre only refines the one just computed, so it cannot overflow alone.
            if center.is_finite() || !body.center_of_mass.is_finite() {
                body.center_of_mass = center;
            }
        }
        // Colliders that stick out of their cached fat AABB keep the one just computed, or queries would miss them.
        let mut outgrown = Vec::new();
        for (slot, bounds) in colliders.live_slots().into_iter().zip(self.fat_bounds) {
            ensure(bounds.mins.cmple(bounds.maxs).all(), "a cached box", "is reversed or NaN")?;
            if index.margins.is_within(&colliders[slot], &bounds) {
                colliders[slot].fat_bounds = bounds;
                index.update_fat_bounds(slot, &colliders[slot]);
            } else {
                outgrown.push(slot);
            }
        }
        let is_active = |slot| colliders.at(slot).is_some_and(|collider| collider.active);
        index.move_buffer = SlotSet::checked("the moved colliders", &self.move_buffer, is_active)?;
        outgrown.into_iter().for_each(|slot| index.buffer_move(slot, &colliders[slot]));
        Ok(())
    }
}

type AddedMassRecord = (u32, ((Vector, Real), Wrench));

pub(super) fn add_step_loads(
    objects: &mut Objects,
    loads: Vec<(u32, Wrench)>,
    added_masses: Vec<AddedMassRecord>,
) -> Result<()> {
    for (slot, (force, torque)) in loads {
        ensure(objects.bodies.at(slot).is_some(), "a force for one step", "names no body")?;
        objects.step_loads.set(slot, (force, error::finite_angular("torque", torque)?));
    }
    for (slot, ((linear, angular), (force, torque))) in added_masses {
        ensure(objects.bodies.at(slot).is_some(), "an added mass", "names no body")?;
        for part in linear.to_array().into_iter().chain([angular]) {
            error::non_negative("an added mass", part)?;
        }
        let wrench = (force, error::finite_angular("torque", torque)?);
        objects.step_loads.set_added_mass(slot, AddedMass { linear, angular, wrench });
    }
    Ok(())
}

/// Builds all objects except the joints and the one-step loads.
pub(super) fn build(
    settings: &Settings,
    shapes: &[SharedShape],
    bodies: Arena<BodyRecord>,
    colliders: Arena<ColliderRecord>,
    soft_bodies: Arena<SoftBody>,
    cache: Option<ObjectsCache>,
) -> Result<Objects> {
    let mut objects = Objects::new(Margins::new(settings));
    objects.bodies = bodies.try_map("bodies", |_, record| record.build())?;
    let mut parents = vec![NO_SLOT; colliders.slot_count()];
    for (handle, body) in objects.bodies.iter() {
        for &slot in &body.colliders {
            if colliders.at(slot).is_none()
                || std::mem::replace(&mut parents[slot as usize], handle.slot) != NO_SLOT
            {
                return Err(Error::invalid("a body's collider", "is missing, or is listed twice"));
            }
        }
    }
    objects.colliders = colliders
        .try_map("colliders", |slot, record| record.build(shapes, parents[slot as usize], &objects.bodies))?;
    objects.soft_bodies = soft_bodies;
    super::soft::link(&mut objects)?;
    objects.bodies.live_slots().into_iter().for_each(|slot| objects.recompute_mass(slot));
    objects.colliders.live_slots().into_iter().for_each(|slot| objects.add_to_index(slot));
    if let Some(cache) = cache {
        cache.apply(&mut objects)?;
        // The writer may have stored a mass for a body that stores none here, and cached that centre of mass.
        for slot in objects.bodies.live_slots() {
            if !objects.keeps_mass(slot) {
                objects.recompute_mass(slot);
            }
        }
    }
    objects.index.rebuild_if_degraded();
    Ok(objects)
}
