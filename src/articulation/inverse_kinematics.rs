//! Inverse kinematics by damped least squares (Samuel Buss, "Introduction to Inverse Kinematics with
//! Jacobian Transpose, Pseudoinverse and Damped Least Squares Methods", 2004).

use std::array;

use nalgebra::{SMatrix, SVector};

use super::{
    Coordinates, Multibody, MultibodyMember, PerAxis, linear_and_angular, per_axis, root_coordinates,
};
use crate::arena::Arena;
use crate::body::Body;
use crate::error::{self, Error, Result};
use crate::joint::{ALL_AXES, DOF, Joints, axes_of};
use crate::math::{self, DIM, Extremes, Pose, Real};

const MAX_IK_ITERATIONS: usize = 1 << 20;
/// The most that an axis turns in one iteration, in radians: beyond it the linearisation is poor.
const MAX_IK_ANGLE_STEP: Real = 1.0;

/// J Jᵀ.
type Gram = SMatrix<Real, DOF, DOF>;

/// A target pose for one body of a multibody, with the settings of the iteration.
pub struct IkGoal {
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
struct ChainJoint<'a> {
    member: &'a MultibodyMember,
    /// The axes that may move.
    free: u8,
    /// Frame 1 in the parent, and the child in frame 2.
    frames: [Pose; 2],
    start: Coordinates,
    displacement: PerAxis,
    /// Frame 1 in the world, and the coordinates, at that displacement.
    now: (Pose, Coordinates),
}

impl IkGoal {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::non_negative("damping", self.damping)?;
        error::within_range("max_iters", self.max_iterations, 0, MAX_IK_ITERATIONS)?;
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
        let multibody = Multibody::containing(joints, bodies, self.body);
        multibody.check_generalized("displacements", guess)?;
        let mut chain = chain_to(self.body, &multibody, joints, bodies);
        for joint in &mut chain {
            if joint.free != 0 {
                joint.displacement = joint.member.gather(guess);
                joint.free = if can_move(joint.member.body) { joint.free } else { 0 };
            }
        }
        for _ in 0..self.max_iterations {
            if !self.iterate(&mut chain) {
                break;
            }
        }
        let mut result = guess.to_vec();
        for joint in chain.iter().filter(|joint| joint.free != 0) {
            joint.member.scatter(joint.displacement, &mut result);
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

    /// One iteration. Returns false if the target is already within tolerance.
    fn iterate(&self, chain: &mut [ChainJoint]) -> bool {
        let mut end = Pose::IDENTITY;
        for joint in chain.iter_mut() {
            joint.now = (end * joint.frames[0], joint.start.displaced(joint.displacement));
            end = joint.now.0 * joint.now.1.offset * joint.frames[1];
        }
        let turn = math::rotation_angle(self.target.rotation * end.rotation.inverse());
        let residual = self.masked(per_axis(self.target.translation - end.translation, turn));
        let (shift, turn) = linear_and_angular(residual);
        if shift.length() <= self.linear_tolerance
            && math::ang_dot(turn, turn).sqrt() <= self.angular_tolerance
        {
            return false;
        }

        let mut gram = Gram::zeros();
        for joint in chain.iter() {
            for column in
                axes_of(joint.free).map(|axis| SVector::from(self.masked(joint.jacobian_column(axis, &end))))
            {
                gram.ger(1.0, &column, &column, 1.0);
            }
        }
        let multipliers = solve_damped(gram, self.damping, residual);
        let step = |joint: &ChainJoint| {
            let mut step = [0.0; DOF];
            for axis in axes_of(joint.free) {
                step[axis] = self
                    .masked(joint.jacobian_column(axis, &end))
                    .iter()
                    .zip(multipliers)
                    .map(|(a, b)| a * b)
                    .sum();
            }
            step
        };
        let turns = chain.iter().flat_map(|joint| step(joint).into_iter().skip(DIM));
        let scale = MAX_IK_ANGLE_STEP / turns.map(Real::abs).fold(MAX_IK_ANGLE_STEP, Real::greater);
        for joint in chain.iter_mut().filter(|joint| joint.free != 0) {
            joint.displacement =
                joint.start.combined(joint.displacement, step(joint).map(|part| part * scale));
        }
        true
    }
}

impl ChainJoint<'_> {
    /// The velocity of `end` for a unit rate of one axis: a column of the Jacobian.
    fn jacobian_column(&self, axis: usize, end: &Pose) -> PerAxis {
        let (frame, coordinates) = self.now;
        let (slide, spin) = linear_and_angular(array::from_fn(|at| if at == axis { 1.0 } else { 0.0 }));
        let spin = math::rotate_angular(frame.rotation * coordinates.spin_frame(), spin);
        let arm = end.translation - frame * coordinates.offset.translation;
        per_axis(frame.rotation * slide + math::spin_cross(spin, arm), spin)
    }
}

/// The kinematic chain from the highest ancestor whose motion moves `end`, down to `end`, with zero displacements.
fn chain_to<'a>(
    end: u32,
    multibody: &'a Multibody,
    joints: &Joints,
    bodies: &Arena<Body>,
) -> Vec<ChainJoint<'a>> {
    let (mut chain, mut wanted) = (Vec::new(), Some(end));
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
        chain.push(ChainJoint {
            member,
            free,
            frames,
            start,
            displacement: [0.0; DOF],
            now: (frames[0], start),
        });
        wanted = carrier.map(|link| link.parent());
    }
    chain.reverse();
    chain
}

/// Solves `(gram + damping²) x = right`. The result is zero if no axis can move.
fn solve_damped(gram: Gram, damping: Real, right: PerAxis) -> PerAxis {
    // Keeps the matrix definite, despite rounding, where there is no damping.
    let floor = 64.0 * Real::EPSILON * gram.trace();
    let damped = gram + Gram::from_diagonal_element((damping * damping).greater(floor));
    damped.cholesky().map_or([0.0; DOF], |factor| factor.solve(&SVector::from(right)).into())
}
