//! The settings, worked out for one job.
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

/// Steps a second for which `num_solver_iterations` counts the substeps.
const REFERENCE_RATE: Real = 60.0;
/// A substep may be this much longer than the reference, so that a step of about 60 Hz gets no further one.
const SUBSTEP_SLACK: Real = 1.0 / 0.9;
/// A long step takes at most this many times the substeps. Past that, its springs soften.
const MAX_STRETCH: usize = 4;

/// The largest ωh of a contact between two bodies that yield. Against one that does not, twice this is stable.
const MAX_CONTACT_PHASE: Real = 1.35;
/// The ωh and the ζ of a rigid joint that is swept.
const JOINT_PHASE: Real = 1.35;
const JOINT_DAMPING_RATIO: Real = 2.0;
/// A joint whose softness has this ωh or more counts as rigid.
const RIGID_PHASE: Real = 2.0;
/// The share of an error that a direct solve removes in a reference substep.
const JOINT_CORRECTION: Real = 0.7;
const CONTACT_CORRECTION: Real = 0.15;

/// A gap under this many length units or radians counts as none. Otherwise the points of a resting face would ask for
/// speeds that differ by rounding, which no rigid motion gives.
pub(super) const TOUCHING_GAP: Real = 5e-5;

/// The load, as an acceleration of a contact's effective mass in length units, that its spring is tuned for:
/// that of one body resting on its like.
const NOMINAL_LOAD: Real = 2.0 * 9.81;

/// What an island adds to the world's settings.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort {
    /// Substeps and biased passes that its bodies ask for.
    pub substeps: u16,
    pub passes: u16,
    /// Its substep level, which the solver chooses.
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
            .clamp(settings.num_solver_iterations + self.substeps as usize, MAX_STRETCH * reference)
    }
}

/// A contact's spring.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    /// k under the nominal load, and under any.
    pub stiffness: Real,
    pub max_stiffness: Real,
    pub damping: Real,
    /// How many times softer than the default the user has made it, and so how much more overlap they expect.
    pub leniency: Real,
}

impl Softness {
    fn new(spring: Spring, default: Spring, max_phase: Real, substeps: [Real; 2], level: Real) -> Self {
        let [substep, reference] = substeps;
        let asked = 2.0 * PI * spring.natural_frequency * substep * level;
        let phase = asked.lesser(max_phase * (substep / reference).greater(1.0));
        let max_phase = phase.greater(max_phase * substep / reference);
        // Without a frequency, a contact still holds but pushes nothing out.
        let damping = if phase > 0.0 { 2.0 * spring.damping_ratio.lesser(1e6) * phase } else { 1e9 };
        let softer = 2.0 * PI * default.natural_frequency * substep * level / phase;
        Self {
            stiffness: phase * phase,
            max_stiffness: max_phase * max_phase,
            damping,
            leniency: (softer * softer).lesser(1e12).greater(1.0),
        }
    }
}

/// A spring as a sweep applies it: λ ← rigidity (λ - m (u + rate x)).
#[derive(Clone, Copy)]
pub(super) struct SoftStep {
    pub rigidity: Real,
    /// The share of an error that is corrected in a second.
    pub rate: Real,
}

impl SoftStep {
    fn new(phase: Real, damping_ratio: Real, substep: Real) -> Self {
        let resistance = phase * (phase + 2.0 * damping_ratio);
        Self {
            rigidity: resistance / (1.0 + resistance),
            rate: phase / (phase + 2.0 * damping_ratio) / substep,
        }
    }
}

/// How the last substep's impulse becomes the force that the next step starts from: kept × the old force +
/// rate × the impulse. What a very short substep corrects in a velocity is no lasting force, so it is spread over
/// a longer time.
#[derive(Clone, Copy)]
pub(super) struct Carry {
    pub kept: Real,
    pub rate: Real,
}

impl Carry {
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
    /// The step over the substeps that the user asked for. Joints report their impulses over this time.
    pub nominal_substep: Real,
    /// Turns last step's force into this substep's first guess at an impulse.
    pub warm_substep: Real,
    pub swept_carry: Carry,
    pub direct_carry: Carry,
    /// Between two bodies that both yield.
    pub dynamic_contact: Softness,
    /// Against one that does not.
    pub static_contact: Softness,
    pub swept_joint: SoftStep,
    /// The frequency, in hertz, from which a joint is rigid.
    pub rigid_frequency: Real,
    /// The shares of an error that a direct solve removes in a second.
    pub joint_correction_rate: Real,
    pub contact_correction_rate: Real,
    pub nominal_load: Real,
    pub max_push_speed: Real,
    /// The same in radians a second, at an arm of one length unit.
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
            swept_carry: Carry::new(substep, reference),
            direct_carry: Carry::new(substep, reference / 16.0),
            dynamic_contact: Softness::new(
                settings.contact_softness,
                default.contact_softness,
                MAX_CONTACT_PHASE,
                times,
                level,
            ),
            static_contact: Softness::new(
                settings.static_contact_softness,
                default.static_contact_softness,
                2.0 * MAX_CONTACT_PHASE,
                times,
                level,
            ),
            swept_joint: SoftStep::new(JOINT_PHASE * substep / reference, JOINT_DAMPING_RATIO, substep),
            rigid_frequency: RIGID_PHASE / (2.0 * PI) * REFERENCE_RATE * asked,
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
