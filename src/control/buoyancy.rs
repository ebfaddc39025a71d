//! Buoyancy and drag on a body below a fluid's surface, as a load for one step.
//!
//! With the body's pose x, its velocity v, the inverse mass M⁻¹, the lift B, the drag matrix D and all other applied
//! loads F, the step's impulse p and the change of velocity Δ = M⁻¹ p satisfy
//!
//! ```text
//! p = dt (F + B(x + dt (α v + β Δ)) - D (v + γ Δ - flow))
//! ```
//!
//! β and γ are zero while an explicit step is stable, and grow towards 1 as the lift or the drag gets too stiff for one.
//! Δ leaves out contacts and joints, so p would then misjudge a body that they hold. Such a body gets the explicit load
//! instead, with the added mass that makes it stable.
//!
//! Vectors have six entries, linear and then angular, in both dimensions.

use std::array;

use glamx::{DMat3, DVec3};
use nalgebra::{Matrix3, Matrix6, Vector6};

use crate::body::{AddedMass, Body, Wrench};
use crate::collider::Collider;
use crate::error::{self, Result};
use crate::math::{self, ANG_DIM, AngVector, DIM, Extremes, Pose, Real, Vector, rounded, wide};
use crate::memory;
use crate::objects::Objects;
use crate::shape::hull::Plane;
use crate::shape::submerged::{Integrals, Submerged, from_space, outer, to_space};

/// α. Above a half, so that the step never adds energy to bobbing.
const LOOK_AHEAD: f64 = 2.0 / 3.0;
/// The largest (ω dt)² of bobbing, and rate × dt of drag, that are taken explicitly.
const MAX_EXPLICIT_STIFFNESS: f64 = 1.0;
const MAX_EXPLICIT_DRAG: f64 = 1.0;
/// An axis gets this many times the mass that it would need alone, since the axes are coupled.
const COUPLING_FACTOR: f64 = 2.0;
/// As a multiple of the body's own. It keeps inverse masses normal numbers.
const MAX_ADDED_MASS: f64 = 1.0e9;
const MAX_NEWTON_STEPS: usize = 12;
const MAX_BISECTIONS: usize = 20;
/// The share of the first residual's energy at which Newton's method stops.
const TOLERANCE: f64 = 1.0e-8;
/// A body that rises, sinks, tilts or drifts faster is kept awake, in length units a second. The usual limit for sleep
/// would let it stop centimetres from its draught.
const MAX_SETTLED_SPEED: f64 = 0.004;
/// An upper bound on the scratch memory for each part of a mesh.
const BYTES_PER_PART: usize = 64 * size_of::<Real>();

type Six = Vector6<f64>;

pub struct Fluid {
    /// The fluid is behind it.
    pub surface: Plane,
    pub density: Real,
    pub velocity: Vector,
    pub linear_drag: Real,
    pub quadratic_drag: Real,
    pub wave_damping: Real,
}

impl Fluid {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::non_negative("density", self.density)?;
        error::finite_vector("velocity", self.velocity)?;
        error::non_negative("linearDrag", self.linear_drag)?;
        error::non_negative("quadraticDrag", self.quadratic_drag)?;
        error::non_negative("waveDamping", self.wave_damping).map(drop)
    }
}

/// Some colliders that move as one, about a pivot, and a fluid's surface.
pub struct Immersion<I> {
    colliders: I,
    pivot: Vector,
    normal: DVec3,
    /// The height of the surface over the pivot.
    depth: f64,
    reach: Real,
}

/// A body's colliders that displace fluid.
pub fn solid_colliders<'a>(
    objects: &'a Objects,
    body: &'a Body,
) -> impl Iterator<Item = &'a Collider> + Clone {
    let all = body.colliders.iter().map(|&slot| &objects.colliders[slot]);
    all.filter(|collider| collider.enabled && !collider.is_sensor)
}

impl<'a, I: Iterator<Item = &'a Collider> + Clone> Immersion<I> {
    pub fn new(colliders: I, pivot: Vector, surface: &Plane) -> Result<Self> {
        let parts = colliders.clone().map(|collider| collider.shape.part_count()).max();
        memory::admit_each(parts.unwrap_or(0) as usize, BYTES_PER_PART)?;
        let reaches =
            colliders.clone().map(|collider| collider.pose.translation.distance(pivot) + collider.reach);
        let normal = to_space(surface.normal);
        let depth = (wide(surface.offset) - normal.dot(to_space(pivot))) / normal.length();
        Ok(Self {
            reach: reaches.fold(0.0, Real::greater),
            colliders,
            pivot,
            normal: normal.normalize(),
            depth,
        })
    }

    /// What is submerged after a displacement, relative to the displaced pivot.
    fn after(&self, displacement: Six) -> Submerged {
        let (shift, turn) = halves(displacement);
        let level = (self.depth - self.normal.dot(shift)).lesser(f64::MAX);
        let mut submerged = Submerged::new(self.normal, level, self.reach);
        let turn = Pose::from_parts(Vector::ZERO, math::rotation_by(angular_from_space(turn)));
        for Collider { pose, shape, .. } in self.colliders.clone() {
            submerged.add(shape, &(turn * Pose::from_parts(pose.translation - self.pivot, pose.rotation)));
        }
        submerged
    }

    /// The submerged volume and its centroid, which is the pivot if there is none.
    pub fn volume_and_centroid(&self) -> (Real, Vector) {
        let submerged = self.after(Six::zeros());
        let found = |centroid| (rounded(submerged.volume.size), self.pivot + from_space(centroid));
        submerged.centroid().map_or((0.0, self.pivot), found)
    }

    /// The height of its lowest point over the surface.
    fn clearance(&self) -> f64 {
        let down = -from_space(self.normal);
        let depths = self.colliders.clone().map(|collider| {
            let pose = Pose::from_parts(collider.pose.translation - self.pivot, collider.pose.rotation);
            collider.shape_ref().support_extent(&pose, down)
        });
        -self.depth - wide(depths.fold(Real::MIN, Real::greater))
    }

    /// The largest mean cross-section of a collider, parallel to the surface.
    fn mean_section(&self) -> f64 {
        let up = from_space(self.normal);
        let sections = self.colliders.clone().map(|collider| {
            let (shape, pose) =
                (collider.shape_ref(), Pose::from_parts(Vector::ZERO, collider.pose.rotation));
            let height = shape.support_extent(&pose, up) + shape.support_extent(&pose, -up);
            collider.shape.volume() * math::inverse_or_zero(height)
        });
        wide(sections.fold(0.0, Real::greater))
    }
}

/// The step that a load is wanted for.
pub struct Conditions {
    pub gravity: Vector,
    pub dt: Real,
    pub length_unit: Real,
}

pub struct FluidLoad {
    pub wrench: Wrench,
    pub added_mass: AddedMass,
    /// Whether the body is still finding its draught, or is being carried along.
    pub is_unsettled: bool,
}

/// `None` if the body stays dry.
pub fn fluid_load(
    objects: &Objects,
    slot: u32,
    fluid: &Fluid,
    step: &Conditions,
) -> Result<Option<FluidLoad>> {
    let (body, dt) = (&objects.bodies[slot], wide(step.dt));
    let immersion = Immersion::new(solid_colliders(objects, body), body.center_of_mass, &fluid.surface)?;
    let (force, torque) = objects.step_loads.of(slot);
    let weight = step.gravity * (body.gravity_scale * body.mass());
    let applied = six(to_space(body.force + force + weight), angular_to_space(body.torque + torque));
    let (velocity, inverse_mass) =
        (six(to_space(body.linvel), angular_to_space(body.angvel)), inverse_mass(body));
    let (linvel, angvel) = halves(velocity);
    let (normal, reach, free_fall) = (immersion.normal, wide(immersion.reach), inverse_mass * applied * dt);
    if immersion.depth + reach + dt * (linvel.length() + halves(free_fall).0.length()) < 0.0 {
        return Ok(None);
    }
    let present = immersion.after(Six::zeros());
    let lift = to_space(step.gravity) * -wide(fluid.density);
    let mut equation = Equation {
        drag: Drag::new(&present, fluid, normal, lift.length()),
        immersion,
        lift,
        applied,
        velocity,
        relative: velocity - six(to_space(fluid.velocity), DVec3::ZERO),
        inverse_mass,
        dt,
        implicit_lift: 0.0,
        implicit_drag: 0.0,
    };
    let (load, added_mass) = equation.solve(&present);
    let climb = normal.dot(linvel).abs() + angvel.cross(normal).length() * reach;
    let speed = if fluid.velocity == Vector::ZERO { climb } else { climb + linvel.length() };
    let (force, torque) = halves(load);
    Ok((load != Six::zeros()).then(|| FluidLoad {
        wrench: (from_space(force), angular_from_space(torque)),
        added_mass,
        is_unsettled: speed > MAX_SETTLED_SPEED * wide(step.length_unit),
    }))
}

/// The module's equation.
struct Equation<I> {
    immersion: Immersion<I>,
    drag: Drag,
    /// The force on a unit of submerged volume.
    lift: DVec3,
    applied: Six,
    velocity: Six,
    /// The velocity through the fluid.
    relative: Six,
    inverse_mass: Matrix6<f64>,
    dt: f64,
    /// β and γ.
    implicit_lift: f64,
    implicit_drag: f64,
}

/// The right-hand side for one guess at the impulse.
struct Trial {
    /// Of lift and drag.
    load: Six,
    /// The derivatives of lift by displacement and of drag by velocity, negated.
    stiffness: Matrix6<f64>,
    damping: Matrix6<f64>,
}

impl<'a, I: Iterator<Item = &'a Collider> + Clone> Equation<I> {
    fn trial(&self, impulse: Six) -> Trial {
        let change = self.inverse_mass * impulse;
        let submerged =
            self.immersion.after((self.velocity * LOOK_AHEAD + change * self.implicit_lift) * self.dt);
        let lift = six(self.lift * submerged.volume.size, submerged.volume.first.cross(self.lift));
        let relative = self.relative + change * self.implicit_drag;
        let quadratic = self.drag.quadratic(relative);
        Trial {
            load: lift - (self.drag.linear + quadratic) * relative,
            stiffness: self.stiffness(&submerged),
            damping: self.drag.linear + quadratic * 2.0,
        }
    }

    /// That of the waterplane, and that of hanging below the centre of buoyancy.
    fn stiffness(&self, submerged: &Submerged) -> Matrix6<f64> {
        let normal = self.immersion.normal;
        let hanging =
            (DMat3::IDENTITY - outer(normal, normal)) * normal.dot(submerged.volume.first).greater(0.0);
        (heave_matrix(&submerged.waterplane, normal) + blocks([DMat3::ZERO, DMat3::ZERO, hanging]))
            * self.lift.length()
    }

    /// An upper bound on the eigenvalues of M⁻¹ `matrix`.
    fn fastest_rate(&self, matrix: Matrix6<f64>) -> f64 {
        let rates = self.inverse_mass * matrix;
        (rates * rates).trace().greater(0.0).sqrt()
    }

    /// Chooses β and γ, and returns the load of lift and drag, and what a body that is held gets beside it.
    fn solve(&mut self, present: &Submerged) -> (Six, AddedMass) {
        let (dt, explicit) = (self.dt, self.trial(Six::zeros()));
        // A body that is all in or all out has no waterplane, but may cross the surface within the step.
        let section =
            Integrals { size: self.immersion.mean_section(), first: DVec3::ZERO, second: DMat3::ZERO };
        let crossing = heave_matrix(&section, self.immersion.normal) * (2.0 * self.lift.length());
        let stiffnesses = [explicit.stiffness, self.stiffness(present), crossing];
        let stiffness =
            stiffnesses.map(|matrix| self.fastest_rate(matrix)).into_iter().fold(0.0, f64::greater);
        let reached = self.relative + self.inverse_mass * (self.applied + explicit.load) * dt;
        let dampings = [explicit.damping, self.drag.linear + self.drag.quadratic(reached) * 2.0];
        let damping = self.fastest_rate(dampings[0]).greater(self.fastest_rate(dampings[1]));
        self.implicit_lift = (1.0 - MAX_EXPLICIT_STIFFNESS / (stiffness * dt * dt)).greater(0.0);
        self.implicit_drag = (1.0 - MAX_EXPLICIT_DRAG / (damping * dt)).greater(0.0);
        if self.implicit_lift == 0.0 && self.implicit_drag == 0.0 {
            return (explicit.load, AddedMass::NONE);
        }
        let is_dry = present.volume.size == 0.0 && explicit.load == Six::zeros();
        let most = if is_dry { self.landing_mass() } else { MAX_ADDED_MASS };
        let [x, y, z, angular] = self.stable_masses(&stiffnesses, &explicit).map(|mass| mass.lesser(most));
        let whole = explicit.load;
        let load = self.newton(explicit);
        let (force, torque) = halves(whole - load);
        let wrench = (from_space(force), angular_from_space(torque));
        (load, AddedMass { linear: from_space(DVec3::new(x, y, z)), angular: rounded(angular), wrench })
    }

    /// The added masses along X, Y and Z and the added inertia, as multiples of the body's own, with which the explicit
    /// load is stable.
    fn stable_masses(&self, stiffnesses: &[Matrix6<f64>], explicit: &Trial) -> [f64; 4] {
        let rates = |matrix: &Matrix6<f64>| {
            let diagonal = (self.inverse_mass * matrix).diagonal() * (COUPLING_FACTOR * self.dt);
            [diagonal[0], diagonal[1], diagonal[2], diagonal[3] + diagonal[4] + diagonal[5]]
        };
        let net = self.applied + explicit.load;
        let (damping, later) =
            (rates(&explicit.damping), rates(&self.drag.quadratic(self.inverse_mass * net * self.dt)));
        // A tether that holds the net force makes a pendulum. If that swung within a step, the drag would drive it.
        let (pull, reach) = (halves(net).0.length(), wide(self.immersion.reach));
        let swing =
            rates(&blocks([DMat3::IDENTITY * (pull / reach), DMat3::ZERO, DMat3::IDENTITY * (pull * reach)]));
        array::from_fn(|i| {
            let stiffness = stiffnesses.iter().map(|matrix| rates(matrix)[i]).fold(swing[i], f64::greater);
            let now = damping[i] + stiffness * self.dt;
            // With s times the mass, the speed that this step adds brings the drag rate later / s. So s = now + later / s.
            (0.5 * (now + (now * now + 4.0 * later[i]).sqrt()) - 1.0).greater(0.0)
        })
    }

    /// The added mass with which a dry body just lands on the surface. A fall through it would throw the body out
    /// again, for ever.
    fn landing_mass(&self) -> f64 {
        let (normal, dt) = (self.immersion.normal, self.dt);
        let fall = -normal.dot(halves(self.inverse_mass * self.applied).0) * dt * dt;
        let gap = self.immersion.clearance() + normal.dot(halves(self.velocity).0) * (LOOK_AHEAD * dt);
        (fall / gap.greater(f64::MIN_POSITIVE) - 1.0).greater(0.0).lesser(MAX_ADDED_MASS)
    }

    /// Each step is shortened until the residual no longer points far back along it.
    fn newton(&self, mut trial: Trial) -> Six {
        let residual = |impulse: Six, trial: &Trial| (self.applied + trial.load) * self.dt - impulse;
        let (mut impulse, mut first_slope) = (Six::zeros(), None);
        for _ in 0..MAX_NEWTON_STEPS {
            let gradient =
                trial.stiffness * (self.implicit_lift * self.dt) + trial.damping * self.implicit_drag;
            let jacobian = Matrix6::identity() + gradient * self.inverse_mass * self.dt;
            let Some(step) = jacobian.lu().solve(&residual(impulse, &trial)) else { break };
            let direction = self.inverse_mass * step;
            let slope = residual(impulse, &trial).dot(&direction);
            if slope <= TOLERANCE * *first_slope.get_or_insert(slope) || !slope.is_finite() {
                break;
            }
            let (start, mut low, mut high, mut share) = (impulse, 0.0, 1.0, 1.0);
            for _ in 0..MAX_BISECTIONS {
                impulse = start + step * share;
                trial = self.trial(impulse);
                let left = residual(impulse, &trial).dot(&direction) / slope;
                if left.abs() <= 0.25 || left > 0.0 && share == 1.0 {
                    break;
                }
                (low, high) = if left > 0.0 { (share, high) } else { (low, share) };
                share = 0.5 * (low + high);
            }
        }
        // The impulse, unlike the load that it leads to, is safe to use even if it has not converged.
        if trial.load == Six::zeros() { trial.load } else { impulse / self.dt - self.applied }
    }
}

/// The drag on a box with the volume, the centroid and the second moments of what is submerged.
#[derive(Default)]
struct Drag {
    linear: Matrix6<f64>,
    centroid: DVec3,
    /// For each of the box's axes: its direction, and the quadratic coefficients along it and about it.
    axes: [(DVec3, f64, f64); 3],
}

impl Drag {
    /// `weight` is that of a unit volume of the fluid.
    fn new(submerged: &Submerged, fluid: &Fluid, normal: DVec3, weight: f64) -> Self {
        const MAX_ITERATIONS: usize = 64;
        let Some(centroid) = submerged.centroid() else { return Self::default() };
        let (Submerged { volume, waterplane, .. }, density) = (submerged, wide(fluid.density));
        let (mass, mut covariance) =
            (density * volume.size, volume.second / volume.size - outer(centroid, centroid));
        let trace = covariance.x_axis.x + covariance.y_axis.y + covariance.z_axis.z;
        let inertia = DMat3::IDENTITY * trace - covariance;
        let mut linear = at_offset(centroid, DMat3::IDENTITY, inertia) * (mass * wide(fluid.linear_drag));
        if waterplane.size > 0.0 {
            // 2 ζ √(k m), for the heave of a body that floats at this draught.
            let per_area = 2.0 * wide(fluid.wave_damping) * (weight * mass / waterplane.size).sqrt();
            linear += heave_matrix(waterplane, normal) * per_area;
        }
        if DIM == 2 {
            covariance.z_axis.z = 2.0 * trace;
        }
        let principal =
            Matrix3::from(covariance.to_cols_array_2d()).try_symmetric_eigen(f64::EPSILON, MAX_ITERATIONS);
        let Some(principal) = principal.filter(|_| trace > 0.0) else {
            return Self { linear, ..Self::default() };
        };
        // Rounding can leave a sliver with no thickness.
        let sides = principal.eigenvalues.map(|variance| (12.0 * variance.greater(1.0e-14 * trace)).sqrt());
        let pressure = 0.5 * wide(fluid.quadratic_drag) * mass;
        let axes = array::from_fn(|i| {
            let (a, b) = (sides[(i + 1) % 3], sides[(i + 2) % 3]);
            let direction = DVec3::from_array(array::from_fn(|row| principal.eigenvectors[(row, i)]));
            (direction, pressure / sides[i], pressure * (a * a * a / b + b * b * b / a) / 32.0)
        });
        Self { linear, centroid, axes }
    }

    /// The matrix that gives the quadratic drag, when it is multiplied by this same velocity.
    fn quadratic(&self, relative: Six) -> Matrix6<f64> {
        let (linvel, angvel) = halves(relative);
        let (speed, spin) = ((linvel + angvel.cross(self.centroid)).length(), angvel.length());
        let along = self.axes.iter().map(|&(axis, along, _)| outer(axis, axis * (along * speed)));
        let about = self.axes.iter().map(|&(axis, _, about)| outer(axis, axis * (about * spin)));
        at_offset(self.centroid, along.sum(), about.sum())
    }
}

/// The integral of J Jᵀ over an area, where J gives a point's speed along the normal.
fn heave_matrix(area: &Integrals, normal: DVec3) -> Matrix6<f64> {
    let cross = cross_matrix(normal);
    let coupling = outer(area.first.cross(normal), normal);
    blocks([outer(normal, normal) * area.size, coupling, cross * area.second * cross.transpose()])
}

/// A linear and an angular resistance that act at `offset`, as seen from the origin.
fn at_offset(offset: DVec3, linear: DMat3, angular: DMat3) -> Matrix6<f64> {
    let cross = cross_matrix(offset);
    blocks([linear, cross * linear, angular + cross * linear * cross.transpose()])
}

fn cross_matrix(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector.cross(DVec3::X), vector.cross(DVec3::Y), vector.cross(DVec3::Z))
}

/// A symmetric matrix from its upper left, lower left and lower right blocks.
fn blocks([linear, coupling, angular]: [DMat3; 3]) -> Matrix6<f64> {
    let all = [[linear, coupling.transpose()], [coupling, angular]];
    Matrix6::from_fn(|row, column| all[row / 3][column / 3].col(column % 3)[row % 3])
}

fn inverse_mass(body: &Body) -> Matrix6<f64> {
    let inverse_inertia = body.inverse_inertia();
    let [x, y, z] = DVec3::AXES.map(|axis| angular_to_space(inverse_inertia * angular_from_space(axis)));
    blocks([DMat3::from_diagonal(to_space(body.inverse_mass())), DMat3::ZERO, DMat3::from_cols(x, y, z)])
}

fn six(linear: DVec3, angular: DVec3) -> Six {
    Six::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
}

fn halves(vector: Six) -> (DVec3, DVec3) {
    (DVec3::new(vector[0], vector[1], vector[2]), DVec3::new(vector[3], vector[4], vector[5]))
}

fn angular_to_space(value: AngVector) -> DVec3 {
    let mut all = [0.0; 3];
    all[3 - ANG_DIM..].copy_from_slice(&math::ang_to_array(value).map(wide));
    DVec3::from_array(all)
}

fn angular_from_space(value: DVec3) -> AngVector {
    math::ang_from_array(array::from_fn(|axis| rounded(value[3 - ANG_DIM + axis])))
}
