//! Turns MuJoCo's `solref` and `solimp` into a [`Softness`].

use crate::Softness;
use crate::math::{TINY, max};

pub const DEFAULT_TIMESTEP: f64 = 0.002;

#[derive(Clone, Copy)]
pub struct SolverParameters {
    pub solref: [f64; 2],
    pub solimp: [f64; 5],
}

impl SolverParameters {
    pub const DEFAULT: Self = Self { solref: [0.02, 1.0], solimp: [0.9, 0.95, 0.001, 0.5, 2.0] };

    /// For a limit or an equality, with the impedance that it has at full width.
    pub fn constraint(self, min_time_constant: f64) -> Softness {
        let impedance = clamp_impedance(self.solimp[1]);
        let is_mixed = (self.solref[0] > 0.0) != (self.solref[1] > 0.0);
        let [first, second] = if is_mixed { Self::DEFAULT.solref } else { self.solref };
        let (stiffness, damping) = if first > 0.0 {
            let time_constant = max(max(first, min_time_constant), TINY);
            let period = max(time_constant * second, TINY);
            (1.0 / (period * period), 2.0 / time_constant)
        } else {
            (-first, -second)
        };
        Softness { stiffness: stiffness / impedance, damping: damping / impedance, impedance }
    }

    /// For friction loss, which has no position error and so stays at the first impedance.
    pub fn friction(self, min_time_constant: f64) -> Softness {
        let impedance = clamp_impedance(self.solimp[0]);
        Softness { stiffness: 0.0, impedance, ..self.constraint(min_time_constant) }
    }
}

fn clamp_impedance(impedance: f64) -> f64 {
    impedance.clamp(0.0001, 0.9999)
}
