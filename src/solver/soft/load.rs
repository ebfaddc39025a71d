//! Loading an island's soft bodies at the start of a step, and storing them at its end.

use std::sync::Arc;

use super::coupling::{Partner, RigidBodies};
use super::detection::{Encounter, Opponent};
use super::edges::spring_terms;
use super::joints::{JointEnd, ProxyJoint, Tie};
use super::particles::decayed_share;
use super::{Member, SoftEdge, SoftGrip, SoftIsland, SoftReport, elements};
use crate::arena::NO_SLOT;
use crate::collider::Collider;
use crate::math::{self, Extremes, Real, Vector};
use crate::soft::{MeshFeatures, SoftBody};
use crate::solver::SharedWorld;
use crate::solver::bodies::WORLD;
use crate::solver::constants::StepConstants;
use crate::solver::partition::BodyMap;

/// However long a substep is, it has no more inner steps than this.
const MAX_INNER_STEPS: Real = 4096.0;
/// An island with cells that would take more inner steps in a step than this measures how many it needs.
const MIN_MEASURED_STEPS: Real = 5.0 * super::spectrum::ITERATIONS as Real;
const PROBE_STRAIN: Real = 0.01;
/// An island with fewer batches is not worth a barrier in each inner step.
const MIN_SHARED_BATCHES: usize = 512;
/// Edges are made ready for a weight under at least this acceleration, in length units a second squared.
const NOMINAL_GRAVITY: Real = 9.81;
/// A slower approach does not bounce, in length units a second.
const BOUNCE_THRESHOLD: Real = 1.0;

/// Visits the slots of the rigid bodies that a soft body may push or be pushed by, and that can move.
///
/// # Safety
/// No worker may be moving them.
pub(in crate::solver) unsafe fn for_each_partner(
    shared: &SharedWorld,
    edge: &SoftEdge,
    visit: impl FnMut(u32),
) {
    // SAFETY: passed on to the caller.
    unsafe {
        let colliders =
            shared.soft.pairs[edge.pairs.clone()].iter().map(|pair| shared.collider(pair.colliders[1]));
        let touched = colliders.filter(|collider| !collider.is_soft_mesh).filter_map(Collider::parent_slot);
        let tied = shared.soft.attachments[edge.attachments.clone()].iter().map(|attachment| attachment.body);
        let jointed = shared.soft.joints[edge.joints.clone()].iter().flat_map(|joint| joint.bodies);
        let jointed = jointed.filter(|&slot| slot != NO_SLOT && shared.body(slot).soft_body == NO_SLOT);
        touched
            .chain(tied)
            .chain(jointed)
            .filter(|&slot| !shared.body(slot).body_type.is_fixed())
            .for_each(visit);
    }
}

/// # Safety
/// The soft body is of the caller's job, and the caller holds no other reference to it.
#[expect(clippy::mut_from_ref)]
unsafe fn soft_body<'a>(shared: &'a SharedWorld, slot: u32) -> &'a mut SoftBody {
    // SAFETY: passed on to the caller.
    unsafe { shared.soft_bodies.get_mut(slot as usize) }.as_mut().expect("a live soft body")
}

impl SoftIsland {
    /// # Safety
    /// The edges are those of one island of the caller's job, whose bodies are loaded and have not moved.
    pub(in crate::solver) unsafe fn load<'a>(
        &mut self,
        shared: &SharedWorld,
        edges: impl Iterator<Item = &'a SoftEdge> + Clone,
        (map, rigid): (&BodyMap, RigidBodies),
        (constants, may_share): (&StepConstants, bool),
    ) {
        let substep = constants.substep;
        self.members.clear();
        self.particles.clear();
        self.elements.clear();
        self.proxies.clear();
        self.detection.clear();
        self.ties.clear();
        self.joints.clear();
        self.loads.clear();
        self.contacts.forces.clear();
        (self.substep, self.time_left) = (substep, shared.settings.dt);
        // SAFETY: passed on to the caller.
        unsafe {
            edges.clone().for_each(|edge| self.add_body(shared, edge.slot, map, rigid));
            self.add_partners(shared, edges, map, constants.rigid_frequency);
        }
        self.contacts.sort_forces();
        self.contacts.reports.clear();
        self.contacts.reports.resize(self.detection.encounters.len(), SoftReport::default());
        self.particles.applied.0.clone_from(&self.particles.external.0);
        self.particles.forces.0.clone_from(&self.particles.external.0);

        let batches = self.elements.edges.batches.len() + self.elements.cells.batches.len();
        self.shared_batches = if may_share && batches >= MIN_SHARED_BATCHES { batches } else { 0 };
        self.elements.edges.batches.make_room(self.shared_batches > 0);
        self.elements.cells.batches.make_room(self.shared_batches > 0);
        self.elements.sum_frequencies(&self.particles);
        let pull = shared.gravity.length().greater(NOMINAL_GRAVITY * shared.settings.length_unit);
        let heaviest =
            self.partners.iter().filter(|partner| partner.is_dynamic).fold(0.0, |most: Real, partner| {
                // SAFETY: passed on to the caller.
                most.greater(math::inverse_or_zero(
                    unsafe { shared.body(partner.slot) }.mass_properties.inv_mass,
                ))
            });
        let rates = self.members.iter().map(|member| {
            // SAFETY: passed on to the caller.
            let body = unsafe { soft_body(shared, member.slot) };
            let weight = pull
                * (heaviest
                    + member.particles.clone().map(|particle| self.particles.mass(particle)).sum::<Real>());
            self.elements.rate(body, (member.particles.clone(), member.first_edge), weight)
        });
        let rate = rates.fold(0.0, Real::greater);
        self.choose_inner_steps(shared, rate);
        self.constants.recovery_pace = shared.settings.soft_recovery_pace() * shared.settings.length_unit;
        self.constants.bounce_threshold = BOUNCE_THRESHOLD * shared.settings.length_unit;
    }

    fn choose_inner_steps(&mut self, shared: &SharedWorld, rate: Real) {
        let mut measured = Real::MAX;
        if let Some(size) =
            self.elements.cells.least_size().filter(|_| rate * shared.settings.dt > MIN_MEASURED_STEPS)
        {
            let highest =
                self.spectrum.highest(&mut self.elements, &self.particles, shared.lanes, PROBE_STRAIN * size);
            self.elements.edges.forget_tensions();
            measured = self.elements.rate_with(highest);
        }
        let steps = (rate.lesser(measured) * self.substep - 1e-3).ceil().greater(1.0);
        self.inner_steps = steps.lesser(MAX_INNER_STEPS) as u32;
        self.constants.dt = self.substep / self.inner_steps as Real;
        if measured > rate || steps > MAX_INNER_STEPS {
            self.elements.soften(self.constants.dt);
        }
    }

    unsafe fn add_body(&mut self, shared: &SharedWorld, slot: u32, map: &BodyMap, rigid: RigidBodies) {
        // SAFETY: as for `load`.
        let (body, index, substep) = (unsafe { &*soft_body(shared, slot) }, self.members.len(), self.substep);
        let range = self.particles.append(body, shared.gravity, shared.settings.dt);
        let (first, particles, elements) = (range.start, &self.particles, &mut self.elements);
        let first_edge = elements.edges.append(body, first, particles, substep);
        let wrecked = elements.cells.append(body, first, particles, substep);
        elements.hinges.append(body, first, substep);
        elements.volumes.append((index, body), first, particles, substep);
        for (_, cluster) in body.live_clusters() {
            // SAFETY: as for `load`.
            let rotation = unsafe { shared.body(cluster.proxy) }.pose.rotation;
            if cluster.matches_shape {
                let spring = spring_terms(body.settings.material.shape_matching_softness, substep);
                elements.matchers.append((body, cluster), first, rotation, spring);
            }
            if let Some(omega_squared) = wrecked.filter(|_| cluster.proxy == body.root()) {
                elements.matchers.append((body, cluster), first, rotation, (omega_squared, 1.0));
            }
            if map.find(cluster.proxy) != WORLD {
                let members = cluster.particles.iter().map(|particle| first + particle);
                let free = members.filter(|&particle| particles.inverse_mass(particle) > 0.0);
                self.proxies.append(cluster.proxy, map.find(cluster.proxy), free, rigid);
            }
        }
        for mesh in body.meshes().filter(|mesh| mesh.collider != NO_SLOT && !mesh.indices.is_empty()) {
            // SAFETY: as for `load`.
            let collider = unsafe { shared.collider(mesh.collider) };
            if !collider.active || collider.is_sensor {
                continue;
            }
            let (place, surface) = (self.detection.surface_count, self.detection.new_surface());
            surface.features =
                mesh.features.get_or_init(|| Arc::new(MeshFeatures::new(mesh, &body.particles))).clone();
            (surface.collider, surface.body, surface.first) = (mesh.collider, index, first);
            (surface.family, surface.skin, surface.is_solid) =
                (body.family, collider.contact_skin, mesh.is_solid());
            if mesh.has_self_contacts {
                let grip = Some(SoftGrip::between(collider, collider));
                self.detection.encounters.push(Encounter {
                    surface: place,
                    opponent: Opponent::Surface(place),
                    pair: None,
                    grip,
                });
            }
        }
        self.loads.extend(&body.solver_state.loads);
        self.contacts.forces.extend(&body.solver_state.contact_forces);
        self.members.push(Member {
            slot,
            particles: range,
            first_edge,
            is_wrecked: wrecked.is_some(),
            deformation_damping: decayed_share(body.settings.material.deformation_damping * substep),
            linear_damping: 1.0 - 1.0 / (1.0 + shared.settings.dt * body.settings.linear_damping),
        });
    }

    unsafe fn add_partners<'a>(
        &mut self,
        shared: &SharedWorld,
        edges: impl Iterator<Item = &'a SoftEdge> + Clone,
        map: &BodyMap,
        rigid_frequency: Real,
    ) {
        self.partners.clear();
        self.partners.push(Partner::new(NO_SLOT, WORLD, false));
        for edge in edges.clone() {
            // SAFETY: as for `load`.
            unsafe {
                for_each_partner(shared, edge, |slot| {
                    self.partners.push(Partner::new(
                        slot,
                        map.find(slot),
                        shared.body(slot).body_type.is_dynamic(),
                    ))
                })
            };
        }
        self.partners[1..].sort_unstable_by_key(|partner| partner.slot);
        self.partners.dedup_by_key(|partner| partner.slot);
        let partner_of = |slot: u32| {
            self.partners[1..]
                .binary_search_by_key(&slot, |partner| partner.slot)
                .map_or(0, |place| place as u32 + 1)
        };
        let surfaces = &self.detection.surfaces[..self.detection.surface_count];
        self.surface_order.clear();
        self.surface_order
            .extend(surfaces.iter().enumerate().map(|(place, surface)| (surface.collider, place)));
        self.surface_order.sort_unstable();
        let surface_of = |collider: u32| {
            let found = self.surface_order.binary_search_by_key(&collider, |entry| entry.0);
            found.ok().map(|place| self.surface_order[place].1)
        };
        for (edge, member) in edges.zip(&self.members) {
            for (place, pair) in edge.pairs.clone().zip(&shared.soft.pairs[edge.pairs.clone()]) {
                // SAFETY: as for `load`.
                let other = unsafe { shared.collider(pair.colliders[1]) };
                let opponent = if other.is_soft_mesh {
                    surface_of(pair.colliders[1]).map(Opponent::Surface)
                } else {
                    Some(Opponent::Rigid { collider: pair.colliders[1], partner: partner_of(other.parent) })
                };
                if let (Some(surface), Some(opponent)) = (surface_of(pair.colliders[0]), opponent) {
                    self.detection.encounters.push(Encounter {
                        surface,
                        opponent,
                        pair: Some(place as u32),
                        grip: pair.grip,
                    });
                }
            }
            let end_of = |slot: u32| {
                let proxy = self.proxies.list.iter().position(|proxy| proxy.slot == slot);
                proxy.map_or(JointEnd::Partner(partner_of(slot) as usize), JointEnd::Proxy)
            };
            let joints = shared.soft.joints[edge.joints.clone()]
                .iter()
                .filter(|joint| joint.frequency >= rigid_frequency);
            self.joints.extend(joints.map(|joint| ProxyJoint::new(joint.bodies.map(end_of), *joint)));
            self.ties.extend(shared.soft.attachments[edge.attachments.clone()].iter().map(|attachment| {
                Tie {
                    particle: member.particles.start + attachment.particle,
                    partner: partner_of(attachment.body),
                    anchor: attachment.anchor,
                }
            }));
        }
        self.ties.sort_by_key(|tie| (tie.partner, tie.particle));
        // What cannot yield is solved last, so that a pinched surface is not pushed into the ground.
        self.detection.encounters.sort_by_key(|encounter| match encounter.opponent {
            Opponent::Surface(_) => 0,
            Opponent::Rigid { partner, .. } => 2 - u8::from(self.partners[partner as usize].is_dynamic),
        });
    }

    /// # Safety
    /// As for `load`, but after the last substep.
    pub(in crate::solver) unsafe fn store(&mut self, shared: &SharedWorld, rigid: RigidBodies) {
        self.proxies.take_changes(&mut self.particles, rigid, None);
        self.contacts.retire(self.constants.dt);
        for (encounter, report) in self.detection.encounters.iter().zip(&self.contacts.reports) {
            if let Some(pair) = encounter.pair {
                // SAFETY: a pair belongs to one soft body.
                *unsafe { shared.soft_reports.get_mut(pair as usize) } = *report;
            }
        }
        let mut excesses = self.elements.volumes.excesses().peekable();
        for (index, member) in self.members.iter().enumerate() {
            // SAFETY: passed on to the caller.
            let (body, particles) = (unsafe { soft_body(shared, member.slot) }, &self.particles);
            let drag = particles.mean(particles.free(member.particles.clone()), &particles.velocities)
                * member.linear_damping;
            for (particle, stored) in member.particles.clone().zip(&mut body.particles) {
                let position =
                    stored.target.filter(|_| stored.is_pinned).unwrap_or(particles.position(particle));
                if !position.length_squared().is_finite() {
                    stored.velocity = Vector::NAN;
                    continue;
                }
                stored.position = position;
                stored.velocity =
                    particles.velocities.at(particle) - if stored.is_pinned { Vector::ZERO } else { drag };
            }
            let mut excess = self.elements.edges.store(body, member.first_edge);
            while let Some((_, own)) = excesses.next_if(|entry| entry.0 == index) {
                excess = excess.greater(own);
            }
            let state = &mut body.solver_state;
            state.edge_rate = elements::next_edge_rate(
                state.edge_rate,
                1.0 / self.constants.dt,
                excess,
                shared.settings.dt,
            );
            state.is_wrecked = member.is_wrecked;
            // The first body keeps what belongs to the whole island.
            state.loads.clear();
            state.contact_forces.clear();
            if index == 0 {
                let of_partners = self
                    .partners
                    .iter()
                    .filter(|partner| partner.is_dynamic)
                    .map(|partner| (partner.slot, partner.gained));
                let gains =
                    of_partners.chain(self.proxies.list.iter().map(|proxy| (proxy.slot, proxy.gained)));
                state
                    .loads
                    .extend(gains.map(|(slot, gain)| (slot, gain.0 / self.substep, gain.1 / self.substep)));
                state.loads.sort_by_key(|load| load.0);
                state.contact_forces.extend(&self.contacts.forces);
            }
        }
    }
}
