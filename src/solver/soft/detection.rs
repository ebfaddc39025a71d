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
use super::particles::{Field, Particles};
use super::surface::Surface;
use crate::math::arrays::array_of;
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
        &mut self.surfaces[self.surface_count - 1]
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
        let (now, mut strays) = (scene.particles, false);
        let motions = (now.displacements.0.iter().zip(&now.velocities.0))
            .zip(self.displacements.0.iter().zip(&self.velocities.0));
        for (((displacement, velocity), (start, expected)), slack) in motions.zip(&self.slacks_squared) {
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
            if let Opponent::Rigid { partner, .. } = encounter.opponent {
                fastest = fastest.greater(own + partners[partner as usize].velocity.0.distance(frame));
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
            least = least.lesser(limit);
            for particle in surface.features.bindings.iter().flat_map(|binding| binding.particles) {
                self.slacks_squared[(surface.first + particle) as usize] = limit * limit;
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
                    against_soft::find([surface, other], &mut self.scratch, &mut self.candidates);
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
                        swing: if spin > 0.0 {
                            (spin * horizon).lesser(2.0) * Self::arm(scene, slot, partner)
                        } else {
                            0.0
                        },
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
                let terms = || {
                    let of = |place: usize, sign| {
                        sides[place].map(|surface| {
                            surface.terms(candidate.features[place], touch.weights[place], sign)
                        })
                    };
                    of(0, sign).into_iter().flatten().chain(of(1, -sign).into_iter().flatten())
                };
                // An attachment may hold a particle in the body's collider.
                let is_tied = |particle| ties.binary_search_by_key(&particle, |tie| tie.particle).is_ok();
                if !ties.is_empty() && terms().any(|term| term.1 != 0.0 && is_tied(term.0)) {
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
                    let levers =
                        sides[0].zip(sides[1]).map(|(a, b)| against_soft::levers([a, b], candidate, skin));
                    contacts.add(
                        contact,
                        terms(),
                        levers.into_iter().flatten(),
                        (scene.particles, scene.partners),
                        scene.dt,
                    );
                }
            }
        }
    }
}
