//! When and between what an island's soft contacts are found.
//!
//! A detection assumes that everything keeps its velocity until a horizon, give or take a slack, and finds all that
//! could then touch. The next one comes at the horizon, or as soon as something has strayed by more than the slack.

use super::against_rigid::{self, MovingCollider, VertexCache};
use super::against_soft;
use super::candidates::Candidates;
use super::contacts::{Contacts, NewContact};
use super::coupling::Partner;
use super::joints::Tie;
use super::near_pairs;
use super::particles::{Field, Particles};
use super::surface::Surface;
use crate::math::arrays::{Each, array_of};
use crate::math::{self, Extremes, Real, Vector};
use crate::shape::Primitive;
use crate::soft::{Binding, SoftGrip};
use crate::solver::SharedWorld;

/// The slack of a body at rest, in mean edges, and what its travel adds, up to one edge.
const MIN_SLACK: Real = 0.02;
const SLACK_PER_TRAVEL: Real = 0.2;
/// How much of its skin a vertex may use up beyond its slack. Surfaces then overlap for a moment, but do not cross.
const SPARE_SKIN: Real = 0.75;
/// How far the fastest point may go until the horizon, in mean edges. Contacts keep their weights for that long.
const MAX_TRAVEL: Real = 0.5;
/// The least time between two detections, in substeps.
const MIN_INTERVAL: Real = 0.4;

#[derive(Clone, Copy)]
pub(super) enum Opponent {
    Surface(usize),
    Rigid { collider: u32, partner: u32 },
}

/// Two things that may touch. A surface that collides with itself is its own opponent.
#[derive(Clone, Copy)]
pub(super) struct Encounter {
    pub surface: usize,
    pub opponent: Opponent,
    /// Its place in the step's soft pairs, if it is one.
    pub pair: Option<u32>,
    /// `None` if its contacts are only reported.
    pub grip: Option<SoftGrip>,
}

/// The state that a detection starts from.
pub(super) struct Scene<'a> {
    pub shared: &'a SharedWorld<'a>,
    pub particles: &'a Particles,
    pub partners: &'a [Partner],
    pub ties: &'a [Tie],
    pub substep: Real,
    pub dt: Real,
}

#[derive(Default)]
pub(super) struct Detection {
    /// Those past `surface_count` are kept for their memory.
    pub surfaces: Vec<Surface>,
    pub surface_count: usize,
    pub encounters: Vec<Encounter>,
    /// The times left until the horizon, and until the next detection is allowed.
    until_horizon: Real,
    until_allowed: Real,
    elapsed: Real,
    /// The motions at the last detection.
    displacements: Field,
    velocities: Field,
    /// Each one's shift and velocity, and how far it may stray.
    partners: Vec<(Vector, Vector, Real)>,
    /// By particle: how far it may stray, squared.
    slacks_squared: Vec<Real>,
    candidates: Candidates,
    cache: VertexCache,
    scratch: against_soft::Scratch,
    /// Those of the contact that is being made.
    terms: Vec<(u32, Real)>,
    levers: Vec<(u32, Vector)>,
}

impl Detection {
    pub fn clear(&mut self) {
        self.encounters.clear();
        (self.surface_count, self.until_horizon) = (0, 0.0);
    }

    pub fn new_surface(&mut self) -> &mut Surface {
        self.surface_count += 1;
        if self.surfaces.len() < self.surface_count {
            self.surfaces.push(Surface::default());
        }
        let surface = &mut self.surfaces[self.surface_count - 1];
        surface.meets_soft = false;
        surface
    }

    pub fn let_pass(&mut self, dt: Real) {
        self.until_horizon -= dt;
        self.until_allowed -= dt;
        self.elapsed += dt;
    }

    /// Whether the coming inner step needs a detection first.
    pub fn is_due(&self, scene: &Scene) -> bool {
        if self.encounters.is_empty() || self.until_horizon < 0.5 * scene.dt {
            return !self.encounters.is_empty();
        }
        if self.until_allowed > 0.0 {
            return false;
        }
        let (now, count, mut strays) = (scene.particles, self.slacks_squared.len(), false);
        let [displacements, velocities, starts, expected] =
            [&now.displacements, &now.velocities, &self.displacements, &self.velocities]
                .each(|field| &field.0[..count]);
        for (i, slack) in self.slacks_squared.iter().enumerate() {
            let (displacement, velocity, start, expected) =
                (displacements[i], velocities[i], starts[i], expected[i]);
            let off: [Real; 4] = array_of(|axis| {
                displacement[axis] + velocity[axis] * scene.dt
                    - start[axis]
                    - expected[axis] * (self.elapsed + scene.dt)
            });
            strays |= Vector::from_slice(&off).length_squared() > *slack;
        }
        strays
            || scene.partners.iter().zip(&self.partners).any(|(partner, &(start, expected, slack))| {
                (partner.shift - start - expected * self.elapsed).length_squared() > slack * slack
            })
    }

    /// How far a turn of one radian moves a collider's surface.
    fn arm(scene: &Scene, collider: u32, partner: &Partner) -> Real {
        // SAFETY: no body of this job has begun to move, and other bodies move after all jobs.
        let collider = unsafe { scene.shared.collider(collider) };
        let reach = if matches!(collider.primitive, Primitive::Ball(_)) { 0.0 } else { collider.reach };
        collider.pose.translation.distance(partner.center) + reach
    }

    /// Chooses the horizon and the slacks, and refits the surfaces. Returns the velocity of the frame of the paths.
    fn plan(&mut self, scene: &Scene, time_left: Real) -> Vector {
        let Scene { particles, partners, substep, .. } = *scene;
        let all = 1..particles.starts.len() as u32;
        let frame = particles.mean(all.clone(), &particles.velocities);
        let own = all.map(|particle| particles.velocities.at(particle).distance_squared(frame));
        let own = own.fold(0.0, Real::greater).sqrt();
        let mut fastest = own;
        for encounter in &self.encounters {
            match encounter.opponent {
                Opponent::Rigid { partner, .. } => {
                    fastest = fastest.greater(own + partners[partner as usize].velocity.0.distance(frame))
                }
                Opponent::Surface(other) => {
                    (self.surfaces[encounter.surface].meets_soft, self.surfaces[other].meets_soft) =
                        (true, true)
                }
            }
        }
        let surfaces = &mut self.surfaces[..self.surface_count];
        let edge = surfaces.iter().map(|surface| surface.features.mean_edge).fold(Real::MAX, Real::lesser);
        let horizon = (MAX_TRAVEL * edge / fastest.greater(1e-9)).greater(substep).lesser(time_left);
        (self.until_horizon, self.until_allowed, self.elapsed) = (horizon, MIN_INTERVAL * substep, 0.0);
        self.slacks_squared.clear();
        self.slacks_squared.resize(particles.starts.len(), Real::MAX);
        let mut least = Real::MAX;
        for surface in surfaces {
            let edge = surface.features.mean_edge;
            let speed = |binding: &Binding| {
                particles.velocities.at(surface.first + binding.particles[0]).distance_squared(frame)
            };
            let speed = surface.features.bindings.iter().map(speed).fold(0.0, Real::greater).sqrt();
            let fall = 0.5 * scene.shared.gravity.length() * horizon * horizon;
            surface.slack = (MIN_SLACK * edge + SLACK_PER_TRAVEL * speed * horizon + fall).lesser(edge);
            let limit = surface.slack + SPARE_SKIN * surface.skin.lesser(0.25 * edge);
            surface.refit(particles, frame, horizon);
            if surface.meets_soft {
                near_pairs::prepare(surface, scene.shared.lanes);
            }
            least = least.lesser(limit);
            for binding in &surface.features.bindings {
                for particle in binding.particles {
                    self.slacks_squared[(surface.first + particle) as usize] = limit * limit;
                }
            }
        }
        self.displacements.0.clone_from(&particles.displacements.0);
        self.velocities.0.clone_from(&particles.velocities.0);
        self.partners.clear();
        self.partners.extend(partners.iter().map(|partner| (partner.shift, partner.velocity.0, least)));
        frame
    }

    pub fn detect(&mut self, scene: &Scene, time_left: Real, contacts: &mut Contacts) {
        let frame = self.plan(scene, time_left);
        let horizon = self.until_horizon;
        for (report, encounter) in (0..).zip(&self.encounters) {
            let surface = &self.surfaces[encounter.surface];
            self.candidates.clear();
            let (other, collider, partner) = match encounter.opponent {
                Opponent::Surface(other) => {
                    let other = &self.surfaces[other];
                    against_soft::find(
                        [surface, other],
                        scene.shared.lanes,
                        &mut self.scratch,
                        &mut self.candidates,
                    );
                    (Some(other), other.collider, 0)
                }
                Opponent::Rigid { collider: slot, partner: index } => {
                    // SAFETY: as in `arm`.
                    let (collider, partner) =
                        (unsafe { scene.shared.collider(slot) }, &scene.partners[index as usize]);
                    let spin = math::ang_dot(partner.velocity.1, partner.velocity.1).sqrt();
                    let rigid = MovingCollider {
                        collider,
                        pose: partner.carried(&collider.pose),
                        path: (partner.velocity.0 - frame) * horizon,
                        // `greater` drops the NaN of an endless arm, or of a body that has overflowed in this step.
                        swing: ((spin * horizon).lesser(2.0) * Self::arm(scene, slot, partner)).greater(0.0),
                    };
                    against_rigid::find(surface, &rigid, &mut self.cache, &mut self.candidates);
                    (None, slot, index)
                }
            };
            // SAFETY: as in `arm`.
            let skin = surface.skin + unsafe { scene.shared.collider(collider) }.contact_skin;
            let ties = &scene.ties[scene.ties.partition_point(|tie| tie.partner < partner)..];
            let ties =
                &ties[..if other.is_none() { ties.partition_point(|tie| tie.partner == partner) } else { 0 }];
            contacts.reports[report as usize].nearest.take_if(|nearest| nearest.0 != 0.0);
            for candidate in self.candidates.of_elements.iter().chain(&self.candidates.of_vertices) {
                let (touch, side) = (&candidate.touch, candidate.side);
                // The normal is made to point at the pair's first side.
                let sign = if side == 0 { 1.0 } else { -1.0 };
                let sides = if side == 0 { [Some(surface), other] } else { [other, Some(surface)] };
                self.terms.clear();
                for (place, sign) in [(0, sign), (1, -sign)] {
                    if let Some(surface) = sides[place] {
                        let add = |particle, weight: Real| self.terms.push((particle, sign * weight));
                        surface.for_each_term(candidate.features[place], touch.weights[place], add);
                    }
                }
                // An attachment may hold a particle in the body's collider.
                let is_tied = |particle| ties.binary_search_by_key(&particle, |tie| tie.particle).is_ok();
                if !ties.is_empty() && self.terms.iter().any(|term| is_tied(term.0)) {
                    continue;
                }
                let contact = NewContact {
                    key: candidate.key([surface.collider, collider]),
                    normal: touch.normal * sign,
                    gap: touch.gap,
                    point: touch.point,
                    skin,
                    partner,
                    report,
                    grip: encounter.grip.unwrap_or_default(),
                };
                contacts.note(&contact);
                if encounter.grip.is_some() {
                    self.levers.clear();
                    if let [Some(a), Some(b)] = sides {
                        against_soft::add_levers([a, b], candidate, skin, &mut self.levers);
                    }
                    contacts.add(
                        contact,
                        &self.terms,
                        &self.levers,
                        (scene.particles, scene.partners),
                        scene.dt,
                    );
                }
            }
        }
    }
}
