//! Changes the size of a model.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::*;

impl Model {
    /// Multiplies every length by a positive factor. Masses, inertias, forces, gains and controls stay.
    ///
    /// The coordinates of slides and the lengths of spatial tendons are lengths, and so is a fixed tendon over slides
    /// alone. Couplings and mixed tendons are adjusted so that they describe the same motion.
    pub fn scale(&mut self, factor: f64) {
        self.scale_geometry(factor);
        for joint in &mut self.joints {
            joint.frame.translation *= factor;
            if joint.kind == JointKind::Slide {
                joint.reference *= factor;
                joint.rest_position *= factor;
                scale_range(&mut joint.range, factor);
            }
        }
        let joint_factors: Vec<f64> = self
            .joints
            .iter()
            .map(|joint| if joint.kind == JointKind::Slide { factor } else { 1.0 })
            .collect();
        let tendon_factors: Vec<f64> =
            self.tendons.iter_mut().map(|tendon| scale_tendon(tendon, factor, &joint_factors)).collect();
        let factor_of = |coordinate| match coordinate {
            Coordinate::Joint(joint) => joint_factors[joint],
            Coordinate::Tendon(tendon) => tendon_factors[tendon],
        };
        for equality in &mut self.equalities {
            match &mut equality.kind {
                EqualityKind::Connect { frames, .. } | EqualityKind::Weld { frames, .. } => {
                    frames.iter_mut().for_each(|frame| frame.translation *= factor);
                }
                EqualityKind::Coupling { follower, leader, polynomial } => {
                    let mut term_factor = factor_of(*follower);
                    for coefficient in polynomial {
                        *coefficient *= term_factor;
                        term_factor /= leader.map_or(1.0, factor_of);
                    }
                }
            }
        }
        for actuator in &mut self.actuators {
            if let Transmission::Thrust { point, .. } = &mut actuator.transmission {
                *point *= factor;
            }
        }
        for sensor in &mut self.sensors {
            if let SensorKind::Frame { frame, reference, .. } = &mut sensor.kind {
                reference.iter_mut().chain([frame]).for_each(|frame| frame.pose.translation *= factor);
            }
        }
        self.scale_keyframes(factor);
    }

    fn scale_geometry(&mut self, factor: f64) {
        for body in &mut self.bodies {
            body.pose.translation *= factor;
            body.inertial_frame.translation *= factor;
        }
        let geoms = self.geoms.iter_mut().map(|geom| (&mut geom.pose, &mut geom.shape));
        let sites = self.sites.iter_mut().map(|site| (&mut site.pose, &mut site.shape));
        let (mut meshes, mut fields) = (BTreeMap::new(), BTreeMap::new());
        for (pose, shape) in geoms.chain(sites) {
            pose.translation *= factor;
            match shape {
                Shape::Plane { half_extents } => *half_extents = half_extents.map(|half| half * factor),
                Shape::Sphere { radius } => *radius *= factor,
                Shape::Capsule { radius, half_length } | Shape::Cylinder { radius, half_length } => {
                    *radius *= factor;
                    *half_length *= factor;
                }
                Shape::Box { half_extents: size } | Shape::Ellipsoid { radii: size } => *size *= factor,
                Shape::Mesh(mesh) => change_shared(mesh, &mut meshes, |mesh| {
                    mesh.vertices.iter_mut().for_each(|vertex| *vertex *= factor);
                }),
                Shape::HeightField(field) => change_shared(field, &mut fields, |field| {
                    field
                        .heights
                        .iter_mut()
                        .chain(&mut field.half_extents)
                        .for_each(|length| *length *= factor);
                }),
            }
        }
    }

    fn scale_keyframes(&mut self, factor: f64) {
        // A joint's lengths come before its angles.
        let factors = |len: fn(JointKind) -> usize| {
            self.joints.iter().flat_map(move |joint| {
                let lengths = match joint.kind {
                    JointKind::Free => 3,
                    JointKind::Planar => 2,
                    JointKind::Slide => 1,
                    JointKind::Ball | JointKind::Hinge => 0,
                };
                (0..len(joint.kind)).map(move |index| if index < lengths { factor } else { 1.0 })
            })
        };
        for keyframe in &mut self.keyframes {
            let positions = keyframe.positions.iter_mut().zip(factors(JointKind::position_len));
            let velocities = keyframe.velocities.iter_mut().zip(factors(JointKind::velocity_len));
            positions.chain(velocities).for_each(|(value, factor)| *value *= factor);
            keyframe.mocap_positions.iter_mut().for_each(|position| *position *= factor);
        }
    }
}

fn scale_range(range: &mut Range, factor: f64) {
    range.min *= factor;
    range.max *= factor;
}

/// Returns the factor by which the tendon's length changes.
fn scale_tendon(tendon: &mut Tendon, factor: f64, joint_factors: &[f64]) -> f64 {
    let has_hinge =
        |term: &Term| matches!(term, Term::Joint { joint, .. } if joint_factors[*joint] != factor);
    let own = if tendon.terms.iter().any(has_hinge) { 1.0 } else { factor };
    for term in &mut tendon.terms {
        match term {
            Term::Joint { joint, coefficient } => *coefficient *= own / joint_factors[*joint],
            Term::Span { wrap: Some(wrap), .. } => {
                wrap.pose.translation *= factor;
                wrap.radius *= factor;
            }
            Term::Span { .. } => {}
        }
    }
    tendon.rest_length.iter_mut().chain([&mut tendon.range]).for_each(|range| scale_range(range, own));
    own
}

/// Changes each asset once, so that its geoms go on sharing it. `done` holds the original too, to reserve its address.
fn change_shared<T: Clone>(
    asset: &mut Arc<T>,
    done: &mut BTreeMap<*const T, [Arc<T>; 2]>,
    change: impl FnOnce(&mut T),
) {
    let [_, changed] = done.entry(Arc::as_ptr(asset)).or_insert_with(|| {
        let mut copy = T::clone(asset);
        change(&mut copy);
        [asset.clone(), Arc::new(copy)]
    });
    *asset = changed.clone();
}
