//! Inverse kinematics by damped least squares (Samuel Buss, "Introduction to Inverse Kinematics with
//! Jacobian Transpose, Pseudoinverse and Damped Least Squares Methods", 2004).

use std::array;

use nalgebra::{SMatrix, SVector};

use super::{Coordinates, Member, Multibody, PerAxis, linear_and_angular, per_axis, root_coordinates};
use crate::arena::Arena;
use crate::body::Body;
use crate::error::{self, Error, Result};
use crate::joint::{ALL_AXES, DOF, Joints, axes_of};
use crate::math::{self, DIM, Extremes, Pose, Real};

const MAX_ITERATIONS: usize = 1 << 20;
/// The most that an axis turns in one iteration, in radians: beyond it the Jacobian says little.
const MAX_TURN: Real = 1.0;

/// J Jᵀ.
type Gram = SMatrix<Real, DOF, DOF>;

/// Where one body of a multibody should go.
pub struct Goal {
    pub body: u32,
    pub target: Pose,
    /// The world's axes along and about which the target counts.
    pub constrained: u8,
    pub damping: Real,
    pub max_iterations: usize,
    pub linear_tolerance: Real,
    pub angular_tolerance: Real,
}

/// One joint between the root and the goal's body.
struct Stage<'a> {
    member: &'a Member,
    /// The axes that may move.
    free: u8,
    /// Frame 1 in the parent, and the child in frame 2.
    frames: [Pose; 2],
    start: Coordinates,
    displacement: PerAxis,
    /// Frame 1 in the world, and the coordinates, at that displacement.
    now: (Pose, Coordinates),
}

impl Goal {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::non_negative("damping", self.damping)?;
        error::within_range("max_iters", self.max_iterations, 0, MAX_ITERATIONS)?;
        if self.constrained & !ALL_AXES != 0 {
            let problem = format_args!("has unknown bits {:#x}", self.constrained & !ALL_AXES);
            return Err(Error::invalid("constrained_axes", problem));
        }
        error::non_negative("epsilon_linear", self.linear_tolerance)?;
        error::non_negative("epsilon_angular", self.angular_tolerance).map(drop)
    }

    /// The displacements of the whole multibody, improved from `guess`.
    pub fn solve(
        &self,
        joints: &Joints,
        bodies: &Arena<Body>,
        guess: &[Real],
        mut can_move: impl FnMut(u32) -> bool,
    ) -> Result<Vec<Real>> {
        let multibody = Multibody::around(joints, bodies, self.body);
        multibody.check_list("displacements", guess)?;
        let mut stages = stages_to(self.body, &multibody, joints, bodies);
        for stage in &mut stages {
            if stage.free != 0 {
                stage.displacement = stage.member.pick(guess);
                stage.free = if can_move(stage.member.body) { stage.free } else { 0 };
            }
        }
        for _ in 0..self.max_iterations {
            if !self.improve(&mut stages) {
                break;
            }
        }
        let mut result = guess.to_vec();
        for stage in stages.iter().filter(|stage| stage.free != 0) {
            stage.member.put(stage.displacement, &mut result);
        }
        if result.iter().all(|value| value.is_finite()) {
            Ok(result)
        } else {
            Err(Error::invalid("target", "is so far away that the displacements overflow"))
        }
    }

    fn masked(&self, values: PerAxis) -> PerAxis {
        array::from_fn(|axis| if self.constrained >> axis & 1 != 0 { values[axis] } else { 0.0 })
    }

    /// One iteration. Returns whether it was needed.
    fn improve(&self, stages: &mut [Stage]) -> bool {
        let mut end = Pose::IDENTITY;
        for stage in stages.iter_mut() {
            stage.now = (end * stage.frames[0], stage.start.displaced(stage.displacement));
            end = stage.now.0 * stage.now.1.offset * stage.frames[1];
        }
        let turn = math::rotation_angle(self.target.rotation * end.rotation.inverse());
        let miss = self.masked(per_axis(self.target.translation - end.translation, turn));
        let (shift, turn) = linear_and_angular(miss);
        if shift.length() <= self.linear_tolerance
            && math::ang_dot(turn, turn).sqrt() <= self.angular_tolerance
        {
            return false;
        }

        let mut gram = Gram::zeros();
        for stage in stages.iter() {
            for column in axes_of(stage.free).map(|axis| SVector::from(self.masked(stage.effect(axis, &end))))
            {
                gram.ger(1.0, &column, &column, 1.0);
            }
        }
        let pull = solve_damped(gram, self.damping, miss);
        let step = |stage: &Stage| {
            let mut step = [0.0; DOF];
            for axis in axes_of(stage.free) {
                step[axis] = self.masked(stage.effect(axis, &end)).iter().zip(pull).map(|(a, b)| a * b).sum();
            }
            step
        };
        let turns = stages.iter().flat_map(|stage| step(stage).into_iter().skip(DIM));
        let scale = MAX_TURN / turns.map(Real::abs).fold(MAX_TURN, Real::greater);
        for stage in stages.iter_mut().filter(|stage| stage.free != 0) {
            stage.displacement =
                stage.start.combined(stage.displacement, step(stage).map(|part| part * scale));
        }
        true
    }
}

impl Stage<'_> {
    /// The velocity of `end` for a unit rate of one axis: a column of the Jacobian.
    fn effect(&self, axis: usize, end: &Pose) -> PerAxis {
        let (frame, coordinates) = self.now;
        let (slide, spin) = linear_and_angular(array::from_fn(|at| if at == axis { 1.0 } else { 0.0 }));
        let spin = math::rotate_angular(frame.rotation * coordinates.spin_frame(), spin);
        let arm = end.translation - frame * coordinates.offset.translation;
        per_axis(frame.rotation * slide + math::spin_cross(spin, arm), spin)
    }
}

/// From the highest body that carries `end` down to it, with no displacements.
fn stages_to<'a>(
    end: u32,
    multibody: &'a Multibody,
    joints: &Joints,
    bodies: &Arena<Body>,
) -> Vec<Stage<'a>> {
    let (mut stages, mut wanted) = (Vec::new(), Some(end));
    for member in multibody.members.iter().rev() {
        if Some(member.body) != wanted {
            continue;
        }
        let (body, carrier) = (&bodies[member.body], joints.carrier(bodies, member.body));
        let (frames, start, moves) = if let Some(link) = carrier {
            let [frame1, frame2] = link.joint.desc.frames;
            ([frame1, frame2.inverse()], link.coordinates(), true)
        } else {
            let (start, back) = root_coordinates(body);
            ([Pose::IDENTITY, back], start, body.body_type.is_dynamic() && joints.link(member.body).is_none())
        };
        let free = if moves { member.free } else { 0 };
        stages.push(Stage { member, free, frames, start, displacement: [0.0; DOF], now: (frames[0], start) });
        wanted = carrier.map(|link| link.parent());
    }
    stages.reverse();
    stages
}

/// Solves `(gram + damping²) x = right`. The result is zero if no axis can move.
fn solve_damped(gram: Gram, damping: Real, right: PerAxis) -> PerAxis {
    // Keeps the matrix definite, despite rounding, where there is no damping.
    let floor = 64.0 * Real::EPSILON * gram.trace();
    let damped = gram + Gram::from_diagonal_element((damping * damping).greater(floor));
    damped.cholesky().map_or([0.0; DOF], |factor| factor.solve(&SVector::from(right)).into())
}
