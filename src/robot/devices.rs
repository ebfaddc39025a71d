//! Giving an inserted robot its tendons, equalities and actuators, and the settings that follow from its masses.
//!
//! A file's softness is an acceleration for each unit of error. It becomes a force through the constraint's inverse weight,
//! J M⁻¹ Jᵀ in the file's pose.

use glamx::{DPose3, DVec3};

use super::dynamics::{MassMatrix, Posed};
use super::file::{self, EqualityKind, Softness};
use super::insert::{Insertion, free_axes};
use super::{Format, InsertOptions, Instance, limit, real, unit_pose};
use crate::arena::NO_SLOT;
use crate::articulation::{Spatial, lower};
use crate::error::Result;
use crate::joint::{ALL_AXES, Compliance, DriveTraits, JointDesc, JointId, LINEAR_AXES, axes_of};
use crate::math::Extremes;
use crate::objects::Objects;
use crate::robotics::*;

fn compliance(Softness { stiffness, damping, impedance }: Softness, inverse_weight: f64) -> Compliance {
    // Something without a degree of freedom or without a mass has no weight to go by.
    if !(1e-12..1e12).contains(&inverse_weight) {
        return Compliance::RIGID;
    }
    let inertia = impedance / ((1.0 - impedance) * inverse_weight);
    Compliance {
        stiffness: real(stiffness * inertia),
        damping: real(damping * inertia),
        inertia: real(inertia),
    }
}

/// Whether MuJoCo takes a body's inverse weight to be its inverse mass, and not a mean over three directions: a leaf on the
/// world, or on a fixed child of it, that only slides along its own principal axes.
fn is_simple_slider(model: &file::Model, index: usize) -> bool {
    let joints_of = |body: usize| model.joints.iter().filter(move |joint| joint.body == body);
    let is_aligned = |joint: &file::Joint| {
        let axis = (joint.frame.rotation * DVec3::X).abs().to_array();
        joint.kind == file::JointKind::Slide
            && joint.frame.translation == DVec3::ZERO
            && axis.iter().filter(|&&share| share > 1e-9).count() == 1
    };
    let body = &model.bodies[index];
    body.mass > 0.0
        && body.inertial_frame.translation.length() < 1e-6
        && body.inertial_frame.rotation.xyz().length() < 1e-6
        && model.bodies[body.parent].parent == 0
        && joints_of(body.parent).next().is_none()
        && joints_of(index).next().is_some()
        && joints_of(index).all(is_aligned)
        && model.bodies.iter().all(|other| other.parent != index)
}

/// The robot in its file's pose, with its mass matrix factored.
struct Scales<'a> {
    posed: Posed<'a>,
    diagonal: Vec<f64>,
    factored: MassMatrix,
}

impl<'a> Scales<'a> {
    fn new(instance: &Instance, objects: &'a Objects) -> Result<Self> {
        let mut posed = instance.posed(objects, false)?;
        let mut factored = posed.mass_matrix();
        let diagonal = Vec::from_iter(
            (0..posed.tree.dofs.len() as u32).map(|dof| factored.entries[factored.pattern.diagonal(dof)]),
        );
        (0..)
            .zip(&diagonal)
            .for_each(|(dof, &mass)| factored.entries[factored.pattern.diagonal(dof)] = mass.greater(1e-15));
        factored.pattern.factor(&mut factored.entries, &mut Vec::new());
        Ok(Self { posed, diagonal, factored })
    }

    /// A value, and its gradient by degree of freedom.
    fn measure(
        &mut self,
        value: impl FnOnce(&Measurer<WorldParts>, &mut Gradient) -> f64,
    ) -> (f64, Vec<f64>) {
        let mut gradient = Gradient::default();
        let value = value(&Measurer { tree: &self.posed.tree, parts: &self.posed.parts }, &mut gradient);
        (value, self.posed.spread(&gradient))
    }

    fn inverse_weight(&self, row: &[f64]) -> f64 {
        let mut response = row.to_vec();
        self.factored.pattern.solve(&self.factored.entries, &mut response);
        row.iter().zip(response).map(|(entry, response)| entry * response).sum()
    }

    /// The mean over a link's degrees of freedom.
    fn of_dofs(&self, link: usize) -> f64 {
        let tree = &self.posed.tree;
        let dofs = tree.nodes[self.posed.nodes[link] as usize].dofs();
        let unit =
            |dof: usize| Vec::from_iter((0..tree.dofs.len()).map(|other| f64::from(u8::from(other == dof))));
        dofs.clone().map(|dof| self.inverse_weight(&unit(dof))).sum::<f64>() / dofs.count().max(1) as f64
    }

    /// The means over the directions of a force at a link's centre of mass, and of a torque.
    fn of_link(&mut self, link: usize, body: &file::Body) -> [f64; 2] {
        let node = self.posed.nodes[link];
        let own = &self.posed.tree.nodes[node as usize];
        // MuJoCo puts the centre of a body without mass as far from its origin as that is from its parent's.
        let center = if body.mass > 0.0 { own.center } else { own.pose * body.pose.translation };
        [true, false].map(|is_linear| {
            let along = |axis: DVec3| {
                let wrench = if is_linear { Spatial::force(axis, center) } else { Spatial::torque(axis) };
                let row = self.posed.spread(&Gradient { dofs: Vec::new(), wrenches: vec![(node, wrench)] });
                self.inverse_weight(&row)
            };
            DVec3::AXES.map(along).iter().sum::<f64>() / 3.0
        })
    }
}

impl Instance {
    /// The slot of a body of the model, and the frame in which its points are then to be given.
    fn mount_of(&self, body: usize) -> (u32, DPose3) {
        self.bodies[self.robot.link_of_body[body]]
            .map_or((NO_SLOT, self.robot.shift), |body| (body.slot, DPose3::IDENTITY))
    }

    fn point_on(&self, body: usize, point: DVec3) -> BodyPoint {
        let (body, frame) = self.mount_of(body);
        BodyPoint { body, point: lower(frame * point) }
    }

    fn joint_id(&self, objects: &Objects, joint: usize) -> Option<JointId> {
        self.joints[self.robot.link_of_joint[joint]]?.id(objects).ok()
    }

    fn axis_of(&self, objects: &Objects, joint: usize) -> Option<JointAxis> {
        let axis = free_axes(self.robot.model.joints[joint].kind).trailing_zeros() as u8;
        Some(JointAxis { joint: self.joint_id(objects, joint)?, axis })
    }

    /// `None` if it is not in the world.
    pub(super) fn coordinate(&self, objects: &Objects, coordinate: file::Coordinate) -> Option<Coordinate> {
        match coordinate {
            file::Coordinate::Joint(joint) => self.axis_of(objects, joint).map(Coordinate::Axis),
            file::Coordinate::Tendon(tendon) => self.tendons[tendon]
                .filter(|&handle| objects.robotics.devices.contains(handle))
                .map(|handle| Coordinate::Tendon(handle.slot)),
        }
    }

    /// `None` for one that nothing can move.
    fn terms_of(&self, objects: &Objects, tendon: &file::Tendon) -> Option<Vec<Term>> {
        let site = |site: usize| {
            self.point_on(self.robot.model.sites[site].body, self.robot.model.sites[site].pose.translation)
        };
        let term = |term: &file::Term| match *term {
            file::Term::Joint { joint, coefficient } => {
                Some(Term::Axis { axis: self.axis_of(objects, joint)?, coefficient: real(coefficient) })
            }
            file::Term::Span { sites, ref wrap, coefficient } => {
                let wrap = wrap.as_ref().map(|wrap| {
                    let (body, frame) = self.mount_of(wrap.body);
                    Wrap {
                        body,
                        pose: unit_pose(frame * wrap.pose),
                        radius: real(wrap.radius),
                        is_cylinder: wrap.is_cylinder,
                        side: wrap.side_site.map(site),
                    }
                });
                Some(Term::Span { ends: sites.map(site), wrap, coefficient: real(coefficient) })
            }
        };
        let is_still = |term: &Term| matches!(term, Term::Span { ends, wrap, .. } if ends.iter().all(|end| end.body == NO_SLOT) && wrap.is_none_or(|wrap| wrap.body == NO_SLOT));
        tendon.terms.iter().map(term).collect::<Option<Vec<_>>>().filter(|terms| !terms.iter().all(is_still))
    }

    fn transmission_of(&self, objects: &Objects, transmission: file::Transmission) -> Option<Transmission> {
        Some(match transmission {
            file::Transmission::Coordinate { coordinate, gear } => Transmission::Coordinate {
                coordinate: self.coordinate(objects, coordinate)?,
                gear: real(gear),
                offset: real(self.robot.offset_of(coordinate)),
            },
            file::Transmission::Ball { joint, axis, is_in_parent } => {
                // Frame 1 is turned against the parent as the body is.
                let body = &self.robot.model.bodies[self.robot.model.joints[joint].body];
                let axis = if is_in_parent { body.pose.rotation.inverse() * axis } else { axis };
                Transmission::Turn { joint: self.joint_id(objects, joint)?, axis: lower(axis), is_in_parent }
            }
            file::Transmission::Thrust { body, point, force, torque, is_in_world } => {
                let [force, torque] = [0, 1].map(|i| {
                    lower(if is_in_world[i] {
                        self.robot.shift.rotation * [force, torque][i]
                    } else {
                        [force, torque][i]
                    })
                });
                Transmission::Thrust {
                    at: Some(self.point_on(body, point)).filter(|at| at.body != NO_SLOT)?,
                    force,
                    torque,
                    is_in_world,
                }
            }
            file::Transmission::None => return None,
        })
    }
}

impl Insertion<'_> {
    pub(super) fn add_devices(&mut self) -> Result<()> {
        self.soften_joints()?;
        let tendons = self.describe_tendons()?;
        self.instance.tendons = self.insert_all(tendons)?;
        if !self.options.contains(InsertOptions::SKIP_LOOPS) {
            self.add_equalities()?;
        }
        let actuators = self.describe_actuators()?;
        self.instance.actuators = self.insert_all(actuators)?;
        Ok(())
    }

    fn insert_all(&mut self, devices: Vec<Option<DeviceKind>>) -> Result<Vec<Option<DeviceHandle>>> {
        devices.into_iter().map(|kind| kind.map(|kind| self.world.insert_device(kind)).transpose()).collect()
    }

    fn soften_joints(&mut self) -> Result<()> {
        let (robot, objects) = (self.instance.robot.clone(), self.world.objects());
        let (scales, mut edits) = (Scales::new(&self.instance, objects)?, Vec::new());
        for (index, joint) in robot.model.joints.iter().enumerate() {
            let is_needed =
                joint.range != file::Range::ALL || joint.friction > 0.0 || joint.spring_damper.is_some();
            if let Some(id) = self.instance.joint_id(objects, index).filter(|_| is_needed) {
                edits.push((id, joint, scales.of_dofs(robot.link_of_joint[index])));
            }
        }
        let keeps_springs = self.uses_multibodies || !robot.options.drops_impulse_dynamics;
        for (id, joint, weight) in edits {
            let own = self.world.robot_joint_mut(id);
            let (limit, friction) =
                (compliance(joint.limit_softness, weight), compliance(joint.friction_softness, weight));
            own.set_traits(DriveTraits { limit, friction, ..own.drives().traits });
            if let Some([time, ratio]) = joint.spring_damper.filter(|_| keeps_springs && weight > 0.0) {
                let mut dynamics = own.drives().dynamics;
                for axis in axes_of(free_axes(joint.kind)) {
                    let has_spring = !self.options.contains(InsertOptions::SKIP_SPRINGS);
                    dynamics[axis].stiffness =
                        if has_spring { real(1.0 / (weight * time * time * ratio * ratio)) } else { 0.0 };
                    dynamics[axis].damping = real(2.0 / (weight * time)).abs();
                }
                own.set_dynamics(dynamics);
            }
        }
        Ok(())
    }

    fn describe_tendons(&self) -> Result<Vec<Option<DeviceKind>>> {
        let (instance, objects, robot) = (&self.instance, self.world.objects(), &self.instance.robot);
        if robot.model.tendons.is_empty() {
            return Ok(Vec::new());
        }
        let (mut scales, mut at_rest) = (Scales::new(instance, objects)?, instance.posed(objects, false)?);
        let mut rests = vec![0.0; at_rest.tree.dofs.len()];
        for (index, joint) in
            robot.model.joints.iter().enumerate().filter(|(_, joint)| joint.kind.velocity_len() == 1)
        {
            rests
                [at_rest.tree.nodes[at_rest.nodes[robot.link_of_joint[index]] as usize].first_dof as usize] =
                joint.rest_position - joint.reference;
        }
        at_rest.tree.nodes.iter_mut().for_each(|node| node.velocity = Spatial::ZERO);
        at_rest.tree.advance(|dof| rests[dof], 1.0);
        at_rest.place();
        let unless = |flag: InsertOptions, value: f64| {
            if self.options.contains(flag) { 0.0 } else { real(value).abs() }
        };
        let describe = |(index, own): (usize, &file::Tendon)| {
            let offset = robot.offset_of(file::Coordinate::Tendon(index));
            let law = TendonLaw {
                limit: limit(
                    if self.options.contains(InsertOptions::SKIP_LIMITS) {
                        file::Range::ALL
                    } else {
                        own.range
                    },
                    offset,
                ),
                rest_length: limit(own.rest_length.unwrap_or(file::Range::ALL), offset),
                stiffness: unless(InsertOptions::SKIP_SPRINGS, own.stiffness),
                damping: real(own.damping).abs(),
                armature: real(own.armature).abs(),
                friction: unless(InsertOptions::SKIP_FRICTION, own.friction),
            };
            let mut tendon =
                Tendon { terms: instance.terms_of(objects, own)?, law, traits: DriveTraits::NONE };
            if own.rest_length.is_none() {
                let length = Measurer { tree: &at_rest.tree, parts: &at_rest.parts }.tendon(
                    &tendon,
                    1.0,
                    &mut Gradient::default(),
                );
                tendon.law.rest_length = limit(file::Range { min: length, max: length }, 0.0);
            }
            let row = scales.measure(|measurer, gradient| measurer.tendon(&tendon, 1.0, gradient)).1;
            let weight = scales.inverse_weight(&row);
            (tendon.traits.limit, tendon.traits.friction) =
                (compliance(own.limit_softness, weight), compliance(own.friction_softness, weight));
            tendon.traits.actuator_range = limit(own.actuator_range, 0.0);
            Some(DeviceKind::Tendon(tendon))
        };
        Ok(robot.model.tendons.iter().enumerate().map(describe).collect())
    }

    fn add_equalities(&mut self) -> Result<()> {
        let (instance, objects, robot) = (&self.instance, self.world.objects(), &self.instance.robot);
        if robot.model.equalities.is_empty() {
            return Ok(());
        }
        let (mut scales, mut couplings, mut loops) =
            (Scales::new(instance, objects)?, Vec::new(), Vec::new());
        for equality in &robot.model.equalities {
            match equality.kind {
                EqualityKind::Connect { bodies, frames } | EqualityKind::Weld { bodies, frames } => {
                    let [first, second] = bodies.map(|body| {
                        let own = &robot.model.bodies[body];
                        if is_simple_slider(&robot.model, body) {
                            [1.0 / own.mass, 0.0]
                        } else {
                            scales.of_link(robot.link_of_body[body], own)
                        }
                    });
                    // A weld's angular error is measured as half the angle.
                    let locks = [first[0] + second[0], 4.0 * (first[1] + second[1])]
                        .map(|weight| compliance(equality.softness, weight));
                    let locked = if matches!(equality.kind, EqualityKind::Weld { .. }) {
                        ALL_AXES
                    } else {
                        LINEAR_AXES
                    };
                    let mut ends = [0, 1].map(|side| {
                        (
                            instance.bodies[robot.link_of_body[bodies[side]]],
                            unit_pose(instance.mount_of(bodies[side]).1 * frames[side]),
                        )
                    });
                    ends.sort_by_key(|end| end.0.is_some());
                    let desc = JointDesc {
                        locked,
                        enabled: equality.is_active,
                        frames: ends.map(|end| end.1),
                        ..JointDesc::default()
                    };
                    loops.push((ends.map(|end| end.0), desc, locks));
                }
                EqualityKind::Coupling { follower, leader, polynomial }
                    if equality.is_active && (self.uses_multibodies || robot.format == Format::Urdf) =>
                {
                    let (mut origins, mut weight) = ([0.0; 2], 0.0);
                    let [Some(follower), other] =
                        [Some(follower), leader].map(|own| instance.coordinate(objects, own?))
                    else {
                        continue;
                    };
                    for (origin, own) in origins.iter_mut().zip([follower].into_iter().chain(other)) {
                        let (value, row) =
                            scales.measure(|measurer, gradient| measurer.coordinate(own, 1.0, gradient));
                        *origin = if matches!(own, Coordinate::Tendon(_)) { real(value) } else { 0.0 };
                        weight += scales.inverse_weight(&row);
                    }
                    let (polynomial, compliance) =
                        (polynomial.map(real), compliance(equality.softness, weight));
                    couplings.push(Some(DeviceKind::Coupling(Coupling {
                        follower,
                        leader: other,
                        origins,
                        polynomial,
                        compliance,
                    })));
                }
                EqualityKind::Coupling { .. } => {}
            }
        }
        for (bodies, desc, locks) in loops {
            let handle = match bodies {
                [Some(first), Some(second)] => self.world.insert_joint(first, second, &desc)?,
                [_, Some(body)] => self.world.insert_joint_to_world(body, &desc)?,
                _ => continue,
            };
            self.world
                .robot_joint_mut(JointId::impulse(handle.slot))
                .set_traits(DriveTraits { locks, ..DriveTraits::NONE });
        }
        self.insert_all(couplings).map(drop)
    }

    /// They are idle until they get their first controls.
    fn describe_actuators(&self) -> Result<Vec<Option<DeviceKind>>> {
        let (instance, objects, model) = (&self.instance, self.world.objects(), &self.instance.robot.model);
        let needs_masses = model.actuators.iter().any(|actuator| actuator.damping_ratio.is_some());
        let mut scales = needs_masses.then(|| Scales::new(instance, objects)).transpose()?;
        let describe = |own: &file::Actuator| {
            let (transmission, mut bias) = (instance.transmission_of(objects, own.transmission)?, own.bias);
            if let Some((ratio, scales)) = own.damping_ratio.zip(scales.as_mut()) {
                let row =
                    scales.measure(|measurer, gradient| measurer.transmission(&transmission, gradient)).1;
                let moved = row.iter().zip(&scales.diagonal).filter(|(arm, _)| arm.abs() > 1e-7);
                bias[2] = -2.0
                    * ratio
                    * (own.gain[0].abs() * moved.map(|(arm, mass)| mass / (arm * arm)).sum::<f64>()).sqrt();
            }
            Some(DeviceKind::Actuator(Actuator {
                transmission,
                gain: own.gain.map(real),
                bias: bias.map(real),
                kind: match own.activation {
                    file::Activation::None => Activation::Direct,
                    file::Activation::Integrator => Activation::Integrator,
                    file::Activation::Filter(lag) => Activation::Filter(real(lag.greater(0.0))),
                },
                control_range: limit(own.control_range, 0.0),
                activation_range: limit(own.activation_range, 0.0),
                force_range: limit(own.force_range, 0.0),
                control: 0.0,
                activation: 0.0,
                scale: 0.0,
            }))
        };
        Ok(model.actuators.iter().map(describe).collect())
    }
}
