//! The step's constants for one job, derived from the settings.
//!
//! A spring of angular frequency ω and damping ratio ζ, stepped implicitly over a substep h, has for each unit of
//! mass the stiffness k = (ωh)² and the damping c = 2ζωh (Erin Catto, "Soft Constraints", 2011). With the gap x
//! and the speed u, its impulse is λ = -m ((k + c) u + k x / h).
//!
//! A sweep is stable only while k < 2. So frequencies are capped for a reference substep, that of a 60 Hz step,
//! and a longer step takes more substeps. The springs, and with them every equilibrium, are then the same at any
//! time step.

use crate::math::real::PI;
use crate::math::{Extremes, Real};
use crate::settings::{Settings, Spring};

/// The step rate, in hertz, at which a step has `num_solver_iterations` substeps.
const REFERENCE_RATE: Real = 60.0;
/// A substep may be this much longer than the reference, so that a step of about 60 Hz needs no extra substep.
const SUBSTEP_SLACK: Real = 1.0 / 0.9;
/// A long step takes at most this many times the reference substeps. Past that, its springs soften.
const MAX_SUBSTEP_FACTOR: usize = 4;

/// The largest ωh of a contact between two movable bodies. Against an immovable body, twice this is stable.
const MAX_CONTACT_OMEGA_H: Real = 1.35;
/// The ωh and the ζ of a rigid joint that is swept.
const JOINT_OMEGA_H: Real = 1.35;
const JOINT_DAMPING_RATIO: Real = 2.0;
/// A joint whose softness has this ωh or more counts as rigid.
const RIGID_OMEGA_H: Real = 2.0;
/// The fraction of an error that a direct solve removes in a reference substep.
const JOINT_CORRECTION: Real = 0.7;
const CONTACT_CORRECTION: Real = 0.15;

/// A gap under this many length units or radians counts as none. Otherwise the points of a resting face would ask for
/// speeds that differ by rounding, which no rigid motion gives.
pub(super) const TOUCHING_GAP: Real = 5e-5;

/// The load that a contact's spring is tuned for, as an acceleration of its effective mass in length units a second
/// squared: that of one body resting on an equal one.
const NOMINAL_LOAD: Real = 2.0 * 9.81;

/// The solver work that an island adds to the world's settings.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort {
    /// The extra substeps and biased passes that the island's bodies ask for.
    pub substeps: u16,
    pub passes: u16,
    /// The island's substep level, which the solver chooses.
    pub level: u8,
}

impl Effort {
    /// How many substeps a step of the reference length has.
    fn reference_substeps(self, settings: &Settings) -> usize {
        (settings.num_solver_iterations + self.substeps as usize) * (1 + self.level as usize)
    }

    fn substeps(self, settings: &Settings) -> usize {
        let reference = self.reference_substeps(settings);
        let needed = (settings.dt * (REFERENCE_RATE / SUBSTEP_SLACK) * reference as Real).ceil();
        (needed as usize)
            .clamp(settings.num_solver_iterations + self.substeps as usize, MAX_SUBSTEP_FACTOR * reference)
    }
}

/// How many substeps an island takes at the lowest level, if its bodies ask for `additional` ones.
pub fn island_substeps(settings: &Settings, additional: u16) -> usize {
    Effort { substeps: additional, ..Effort::default() }.substeps(settings)
}

/// A contact's spring.
#[derive(Clone, Copy)]
pub(super) struct ContactSoftness {
    /// k under the nominal load, and its upper bound under any load.
    pub stiffness: Real,
    pub max_stiffness: Real,
    pub damping: Real,
    /// The factor on the tolerated overlap: how many times softer than the default the user has made the spring.
    pub tolerance_scale: Real,
}

impl ContactSoftness {
    fn new(spring: Spring, default: Spring, max_omega_h: Real, substeps: [Real; 2], level: Real) -> Self {
        let [substep, reference] = substeps;
        let asked = 2.0 * PI * spring.natural_frequency * substep * level;
        let omega_h = asked.lesser(max_omega_h * (substep / reference).greater(1.0));
        let max_omega_h = omega_h.greater(max_omega_h * substep / reference);
        // Without a frequency, a contact still holds but pushes nothing out.
        let damping = if omega_h > 0.0 { 2.0 * spring.damping_ratio.lesser(1e6) * omega_h } else { 1e9 };
        let softer = 2.0 * PI * default.natural_frequency * substep * level / omega_h;
        Self {
            stiffness: omega_h * omega_h,
            max_stiffness: max_omega_h * max_omega_h,
            damping,
            tolerance_scale: (softer * softer).lesser(1e12).greater(1.0),
        }
    }
}

/// A soft constraint as a sweep applies it: λ ← mass_scale (λ - m (u + rate x)).
#[derive(Clone, Copy)]
pub(super) struct JointSoftness {
    pub mass_scale: Real,
    /// The fraction of an error that is corrected in a second.
    pub rate: Real,
}

impl JointSoftness {
    fn new(omega_h: Real, damping_ratio: Real, substep: Real) -> Self {
        let resistance = omega_h * (omega_h + 2.0 * damping_ratio);
        Self {
            mass_scale: resistance / (1.0 + resistance),
            rate: omega_h / (omega_h + 2.0 * damping_ratio) / substep,
        }
    }
}

/// How the last substep's impulse becomes the next step's warm-start force: kept × the old force + rate × the impulse.
/// The impulse of a very short substep mostly corrects a velocity and is no steady force, so it is spread over a longer
/// time.
#[derive(Clone, Copy)]
pub(super) struct ForceBlend {
    pub kept: Real,
    pub rate: Real,
}

impl ForceBlend {
    fn new(substep: Real, shortest: Real) -> Self {
        let time = substep.greater(shortest);
        Self { kept: 1.0 - substep / time, rate: 1.0 / time }
    }
}

pub(super) struct StepConstants {
    pub dt: Real,
    pub length_unit: Real,
    pub level: u8,
    pub substeps: usize,
    pub biased_passes: usize,
    pub relaxing_passes: usize,
    pub friction_when_biased: bool,
    pub substep: Real,
    pub inverse_substep: Real,
    /// `dt` over the substep count that the user asked for. Joints report their impulses over this time.
    pub nominal_substep: Real,
    /// Converts the last step's force into a warm-start impulse.
    pub warm_substep: Real,
    pub swept_blend: ForceBlend,
    pub direct_blend: ForceBlend,
    /// Between two movable bodies.
    pub dynamic_contact: ContactSoftness,
    /// Against an immovable body.
    pub static_contact: ContactSoftness,
    pub swept_joint: JointSoftness,
    /// The frequency, in hertz, from which a joint is rigid.
    pub rigid_frequency: Real,
    /// The fractions of an error that a direct solve removes in a second.
    pub joint_correction_rate: Real,
    pub contact_correction_rate: Real,
    pub nominal_load: Real,
    pub max_push_speed: Real,
    /// `max_push_speed` in radians a second, at an arm of one length unit.
    pub max_push_spin: Real,
}

impl StepConstants {
    pub fn new(settings: &Settings, effort: Effort) -> Self {
        let substeps = effort.substeps(settings);
        let substep = settings.dt / substeps as Real;
        let asked = Effort { level: 0, ..effort }.reference_substeps(settings) as Real;
        let level = Real::from(effort.level + 1);
        let reference = (1.0 / (REFERENCE_RATE * asked * level)).greater(substep / SUBSTEP_SLACK);
        let (default, times) = (Settings::default(), [substep, reference]);
        let relaxing_passes = settings.num_internal_stabilization_iterations;
        Self {
            dt: settings.dt,
            length_unit: settings.length_unit,
            level: effort.level,
            substeps,
            biased_passes: settings.num_internal_pgs_iterations + effort.passes as usize,
            relaxing_passes,
            friction_when_biased: settings.friction_in_bias_pass || relaxing_passes == 0,
            substep,
            inverse_substep: 1.0 / substep,
            nominal_substep: settings.dt / asked,
            warm_substep: settings.warmstart_coefficient * substep,
            swept_blend: ForceBlend::new(substep, reference),
            direct_blend: ForceBlend::new(substep, reference / 16.0),
            dynamic_contact: ContactSoftness::new(
                settings.contact_softness,
                default.contact_softness,
                MAX_CONTACT_OMEGA_H,
                times,
                level,
            ),
            static_contact: ContactSoftness::new(
                settings.static_contact_softness,
                default.static_contact_softness,
                2.0 * MAX_CONTACT_OMEGA_H,
                times,
                level,
            ),
            swept_joint: JointSoftness::new(
                JOINT_OMEGA_H * substep / reference,
                JOINT_DAMPING_RATIO,
                substep,
            ),
            rigid_frequency: RIGID_OMEGA_H / (2.0 * PI) * REFERENCE_RATE * asked,
            joint_correction_rate: JOINT_CORRECTION / reference,
            contact_correction_rate: CONTACT_CORRECTION / reference,
            nominal_load: NOMINAL_LOAD * settings.length_unit,
            max_push_speed: settings.normalized_max_corrective_velocity * settings.length_unit,
            max_push_spin: settings.normalized_max_corrective_velocity,
        }
    }

    /// How many times stiffer the springs are than at level 0.
    pub fn stiffening(&self) -> Real {
        Real::from(self.level + 1) * Real::from(self.level + 1)
    }
}
