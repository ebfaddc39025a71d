//! Changing a body. Each setter checks its input before it changes anything, and a write that changes
//! nothing wakes nothing.

use super::World;
use crate::body::{AddedMass, AdditionalMass, Body, BodyHandle, BodyType, LockedAxes, UserData, Wrench};
use crate::error::{self, Result};
use crate::math::{self, ANG_ZERO, AngVector, MassProperties, Pose, Real, Rotation, Vector};
use crate::narrow_phase::Edit;
use crate::observer::ChangeFlags;
use crate::settings::MAX_ITERATIONS;

pub struct BodyEditor<'a> {
    world: &'a mut World,
    slot: u32,
}

impl World {
    #[inline]
    pub fn body_mut(&mut self, handle: BodyHandle) -> Result<BodyEditor<'_>> {
        if self.state.objects.body(handle)?.is_proxy() {
            return Err(error::Error::invalid(
                "handle",
                "is a soft body's proxy, which only follows its particles",
            ));
        }
        // Any edit may change these. A setter notes only the further flags that it affects.
        self.state
            .observers
            .note_body(handle.slot, ChangeFlags::OTHER | ChangeFlags::SPEED | ChangeFlags::SLEEPING);
        Ok(BodyEditor { world: self, slot: handle.slot })
    }
}

impl BodyEditor<'_> {
    #[inline]
    fn body(&mut self) -> &mut Body {
        &mut self.world.state.objects.bodies[self.slot]
    }

    /// Writes a field, and returns whether that changed it.
    #[inline]
    fn set<T: PartialEq>(&mut self, field: impl FnOnce(&mut Body) -> &mut T, value: T, wake: bool) -> bool {
        let field = field(self.body());
        let changed = *field != value;
        *field = value;
        self.wake_if(changed && wake);
        changed
    }

    #[inline]
    fn wake_if(&mut self, wake: bool) {
        if wake {
            self.world.wake(self.slot);
        }
    }

    pub fn wake_up(&mut self, strong: bool) {
        self.world.state.islands.wake(&mut self.world.state.objects.bodies, self.slot, strong);
    }

    pub fn sleep(&mut self) {
        self.world.state.islands.put_to_sleep(&mut self.world.state.objects.bodies[self.slot], self.slot);
    }

    /// Teleports it, and cancels a kinematic target.
    pub fn set_pose(&mut self, value: Pose, wake: bool) -> Result<()> {
        error::finite_pose("value", value)?;
        let body = self.body();
        if body.pose == value {
            body.target = value;
            return Ok(());
        }
        let edit = if body.body_type.is_dynamic() && !wake { Edit::empty() } else { Edit::DISTURBS };
        self.wake_if(wake);
        if !edit.is_empty() {
            self.world.wake_joint_partners(self.slot);
        }
        self.world.teleport_with_links(self.slot, value, edit);
        Ok(())
    }

    pub fn set_translation(&mut self, value: Vector, wake: bool) -> Result<()> {
        let pose = Pose::from_parts(error::finite_vector("value", value)?, self.body().pose.rotation);
        self.set_pose(pose, wake)
    }

    pub fn set_rotation(&mut self, value: Rotation, wake: bool) -> Result<()> {
        let pose = Pose::from_parts(self.body().pose.translation, value);
        self.set_pose(pose, wake)
    }

    /// Only a position-based kinematic body has a target.
    pub fn set_next_pose(&mut self, value: Pose) -> Result<()> {
        error::finite_pose("value", value)?;
        let body = self.body();
        if body.body_type == BodyType::KinematicPositionBased {
            body.target = value;
            let moves = body.pose != value;
            self.wake_if(moves);
        }
        Ok(())
    }

    pub fn set_next_translation(&mut self, value: Vector) -> Result<()> {
        let pose = Pose::from_parts(error::finite_vector("value", value)?, self.body().target.rotation);
        self.set_next_pose(pose)
    }

    pub fn set_next_rotation(&mut self, value: Rotation) -> Result<()> {
        let pose = Pose::from_parts(self.body().target.translation, value);
        self.set_next_pose(pose)
    }

    fn takes_velocity(&mut self) -> bool {
        matches!(self.body().body_type, BodyType::Dynamic | BodyType::KinematicVelocityBased)
    }

    pub fn set_linvel(&mut self, value: Vector, wake: bool) -> Result<()> {
        error::finite_vector("value", value)?;
        if self.takes_velocity() {
            self.set(|body| &mut body.linvel, value, wake);
        }
        Ok(())
    }

    pub fn set_angvel(&mut self, value: AngVector, wake: bool) -> Result<()> {
        error::finite_angular("value", value)?;
        if self.takes_velocity() {
            self.set(|body| &mut body.angvel, value, wake);
        }
        Ok(())
    }

    fn add_load(&mut self, force: Vector, torque: AngVector, wake: bool) -> Result<()> {
        let body = self.body();
        if body.body_type.is_dynamic() && (force != Vector::ZERO || torque != ANG_ZERO) {
            let (force, torque) = (body.force + force, body.torque + torque);
            refuse_overflow(force, torque)?;
            (body.force, body.torque) = (force, torque);
            self.wake_if(wake);
        }
        Ok(())
    }

    pub(super) fn add_step_load(&mut self, force: Vector, torque: AngVector, wake: bool) -> Result<()> {
        if self.body().body_type.is_dynamic() && (force != Vector::ZERO || torque != ANG_ZERO) {
            let old = self.world.state.objects.step_loads.of(self.slot);
            let (force, torque) = (old.0 + force, old.1 + torque);
            refuse_overflow(self.body().force + force, self.body().torque + torque)?;
            self.set_step_load((force, torque), wake);
        }
        Ok(())
    }

    fn set_step_load(&mut self, load: Wrench, wake: bool) {
        if self.world.state.objects.step_loads.of(self.slot) != load {
            self.world.state.objects.step_loads.set(self.slot, load);
            self.wake_if(wake);
        }
    }

    pub(super) fn add_momentum(&mut self, linear: Vector, angular: AngVector, wake: bool) -> Result<()> {
        let body = self.body();
        if body.body_type.is_dynamic() && (linear != Vector::ZERO || angular != ANG_ZERO) {
            let linvel = body.linvel + body.inverse_mass() * linear;
            let angvel = body.angvel + body.inverse_inertia() * angular;
            refuse_overflow(linvel, angvel)?;
            (body.linvel, body.angvel) = (linvel, angvel);
            self.wake_if(wake);
        }
        Ok(())
    }

    fn moment(&mut self, value: Vector, point: Vector) -> Result<AngVector> {
        let arm = error::finite_vector("point", point)? - self.body().center_of_mass;
        Ok(math::cross(arm, error::finite_vector("value", value)?))
    }

    pub fn add_force(&mut self, value: Vector, wake: bool) -> Result<()> {
        self.add_load(error::finite_vector("value", value)?, ANG_ZERO, wake)
    }

    pub fn add_torque(&mut self, value: AngVector, wake: bool) -> Result<()> {
        self.add_load(Vector::ZERO, error::finite_angular("value", value)?, wake)
    }

    /// The torque is worked out now, and does not follow the point.
    pub fn add_force_at_point(&mut self, value: Vector, point: Vector, wake: bool) -> Result<()> {
        let torque = self.moment(value, point)?;
        self.add_load(value, torque, wake)
    }

    pub fn add_step_force(&mut self, value: Vector, wake: bool) -> Result<()> {
        self.add_step_load(error::finite_vector("value", value)?, ANG_ZERO, wake)
    }

    pub fn add_step_torque(&mut self, value: AngVector, wake: bool) -> Result<()> {
        self.add_step_load(Vector::ZERO, error::finite_angular("value", value)?, wake)
    }

    pub fn add_step_force_at_point(&mut self, value: Vector, point: Vector, wake: bool) -> Result<()> {
        let torque = self.moment(value, point)?;
        self.add_step_load(value, torque, wake)
    }

    pub fn reset_forces(&mut self, wake: bool) {
        self.world.state.objects.step_loads.set_added_mass(self.slot, AddedMass::NONE);
        self.set_step_load((Vector::ZERO, self.world.state.objects.step_loads.of(self.slot).1), wake);
        self.set(|body| &mut body.force, Vector::ZERO, wake);
    }

    pub fn reset_torques(&mut self, wake: bool) {
        self.set_step_load((self.world.state.objects.step_loads.of(self.slot).0, ANG_ZERO), wake);
        self.set(|body| &mut body.torque, ANG_ZERO, wake);
    }

    pub fn apply_impulse(&mut self, value: Vector, wake: bool) -> Result<()> {
        self.add_momentum(error::finite_vector("value", value)?, ANG_ZERO, wake)
    }

    pub fn apply_torque_impulse(&mut self, value: AngVector, wake: bool) -> Result<()> {
        self.add_momentum(Vector::ZERO, error::finite_angular("value", value)?, wake)
    }

    pub fn apply_impulse_at_point(&mut self, value: Vector, point: Vector, wake: bool) -> Result<()> {
        let moment = self.moment(value, point)?;
        self.add_momentum(value, moment, wake)
    }

    pub fn set_gravity_scale(&mut self, value: Real, wake: bool) -> Result<()> {
        self.set(|body| &mut body.gravity_scale, error::finite("value", value)?, wake);
        Ok(())
    }

    pub fn set_linear_damping(&mut self, value: Real) -> Result<()> {
        self.body().linear_damping = error::non_negative("value", value)?;
        Ok(())
    }

    pub fn set_angular_damping(&mut self, value: Real) -> Result<()> {
        self.body().angular_damping = error::non_negative("value", value)?;
        Ok(())
    }

    /// Enabling wakes it, since its support may have gone meanwhile.
    pub fn set_enabled(&mut self, value: bool) {
        if self.body().enabled != value {
            self.world.reclassify_body(self.slot, |body| {
                body.enabled = value;
                body.sleeping &= !value;
            });
        }
    }

    pub fn set_body_type(&mut self, value: BodyType, wake: bool) {
        if self.body().body_type == value {
            return;
        }
        self.world.reclassify_body(self.slot, |body| {
            body.body_type = value;
            body.target = body.pose;
            body.sleeping &= !wake && !value.is_fixed();
            if value.is_fixed() {
                body.stop();
            }
        });
        self.recompute_mass();
    }

    pub fn set_additional_mass(&mut self, value: Real, wake: bool) -> Result<()> {
        self.replace_additional_mass(AdditionalMass::Mass(error::non_negative("value", value)?), wake);
        Ok(())
    }

    pub fn set_additional_mass_properties(&mut self, properties: MassProperties, wake: bool) {
        self.replace_additional_mass(AdditionalMass::Properties(properties), wake);
    }

    fn replace_additional_mass(&mut self, value: AdditionalMass, wake: bool) {
        if self.set(|body| &mut body.additional_mass, value, wake) {
            self.recompute_mass();
        }
    }

    pub fn recompute_mass(&mut self) {
        self.world.state.objects.recompute_mass(self.slot);
    }

    pub fn set_locked_axes(&mut self, axes: LockedAxes, wake: bool) {
        self.set(|body| &mut body.locked_axes, axes, wake);
    }

    /// Locks or frees `axes`, and leaves the others as they are.
    pub fn lock_axes(&mut self, axes: LockedAxes, locked: bool, wake: bool) {
        let mut all = self.body().locked_axes;
        all.set(axes, locked);
        self.set_locked_axes(all, wake);
    }

    pub fn set_dominance_group(&mut self, value: i8) {
        if self.set(|body| &mut body.dominance_group, value, false) {
            let edit = Edit::RULES | Edit::DISTURBS;
            self.world
                .for_each_collider(self.slot, |world, collider| world.state.pairs.note_edit(collider, edit));
        }
    }

    pub fn set_additional_solver_iterations(&mut self, value: usize) -> Result<()> {
        self.body().additional_solver_iterations =
            error::within_range("value", value, 0, MAX_ITERATIONS)? as u16;
        self.world.note_iterations(self.slot);
        Ok(())
    }

    pub fn set_additional_pgs_iterations(&mut self, value: usize) -> Result<()> {
        self.body().additional_pgs_iterations =
            error::within_range("value", value, 0, MAX_ITERATIONS)? as u16;
        self.world.note_iterations(self.slot);
        Ok(())
    }

    pub fn set_ccd_enabled(&mut self, value: bool) {
        self.body().ccd_enabled = value;
    }

    pub fn set_soft_ccd_prediction(&mut self, value: Real) -> Result<()> {
        self.body().soft_ccd_prediction = error::non_negative("value", value)?;
        self.world.note_prediction(self.slot);
        Ok(())
    }

    pub fn set_allow_fast_rotation(&mut self, value: bool) {
        self.body().allow_fast_rotation = value;
    }

    pub fn set_gyroscopic_forces_enabled(&mut self, value: bool) {
        self.body().gyroscopic_forces_enabled = value;
    }

    pub fn set_tags(&mut self, value: u64) {
        if self.set(|body| &mut body.tags, value, false) {
            self.world.for_each_collider(self.slot, World::on_tags_changed);
            self.world.state.observers.note_body(self.slot, ChangeFlags::TAGS);
        }
    }

    pub fn set_user_data(&mut self, value: UserData) {
        self.body().user_data = value;
        self.world.state.observers.note_body(self.slot, ChangeFlags::USER_DATA);
    }
}

fn refuse_overflow(linear: Vector, angular: AngVector) -> Result<()> {
    if linear.is_finite() && angular.is_finite() {
        Ok(())
    } else {
        Err(error::Error::invalid("value", "is so large that its effect on the body overflows"))
    }
}
