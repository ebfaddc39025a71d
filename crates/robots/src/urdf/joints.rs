//! URDF joints and their mimic relations.

use std::collections::BTreeMap;

use glamx::{DPose3, DQuat, DVec3};

use super::tree::Link;
use crate::Result;
use crate::builder::{has_one_axis, plain_joint};
use crate::ignored::Ignored;
use crate::math::{compose, rotation_from_axis, unit};
use crate::model::*;
use crate::softness::SolverParameters;
use crate::xml::Element;

const TYPES: [&str; 7] = ["revolute", "continuous", "prismatic", "fixed", "floating", "planar", "spherical"];

/// Takes X to Z, Y to X and Z to Y, so that a planar joint about Z slides along X and then Y.
const PLANAR_AXES: DQuat = DQuat::from_xyzw(-0.5, -0.5, -0.5, 0.5);

/// `None` for a fixed joint.
pub fn read_kind(joint: Element) -> Result<Option<JointKind>> {
    joint.required_name("name")?;
    Ok(Some(match joint.keyword("type", &TYPES)?.ok_or_else(|| joint.missing("type"))? {
        "revolute" | "continuous" => JointKind::Hinge,
        "prismatic" => JointKind::Slide,
        "floating" => JointKind::Free,
        "planar" => JointKind::Planar,
        "spherical" => JointKind::Ball,
        _ => {
            // Exporters write these for every joint.
            let is_moot = |child: &Element| matches!(child.tag(), "axis" | "limit" | "dynamics");
            joint.children().filter(is_moot).for_each(Element::dismiss);
            return Ok(None);
        }
    }))
}

/// `link_pose` is that of the joint's child link in the frame of `body`.
pub fn read_joint(element: Element, kind: JointKind, body: usize, link_pose: DPose3) -> Result<Joint> {
    let mut joint = plain_joint(element.required_name("name")?.to_owned(), kind, body);
    let axis_element = element.child("axis");
    let axis = axis_element.map_or(Ok(None), |axis| axis.vector("xyz"))?.unwrap_or(DVec3::X);
    let axis =
        unit(axis).ok_or_else(|| axis_element.unwrap_or(element).attribute_error("xyz", "has no direction"));
    let turned = |rotation| compose(link_pose, DPose3::from_rotation(rotation));
    joint.frame = match kind {
        JointKind::Free => DPose3::IDENTITY,
        JointKind::Ball => DPose3::from_translation(link_pose.translation),
        JointKind::Planar => turned(rotation_from_axis(2, axis?) * PLANAR_AXES),
        JointKind::Hinge | JointKind::Slide => turned(rotation_from_axis(0, axis?)),
    };
    if let Some(dynamics) = element.child("dynamics") {
        joint.damping = dynamics.non_negative("damping")?.unwrap_or(0.0);
        joint.friction = dynamics.non_negative("friction")?.unwrap_or(0.0);
    }
    if has_one_axis(kind)
        && let Some(limit) = element.child("limit")
    {
        let bound = |name| Ok(limit.bounds(name)?.map_or(0.0, |[bound]| bound));
        let (min, max, effort) = (bound("lower")?, bound("upper")?, bound("effort")?.abs());
        if min < max && element.keyword("type", &TYPES)? != Some("continuous") {
            joint.range = Range { min, max };
        }
        if effort > 0.0 {
            joint.actuator_range = Range { min: -effort, max: effort };
        }
    }
    Ok(joint)
}

/// `joints` has the element and the index of each joint of the file that is in the model.
pub fn read_mimics(
    links: &[Link],
    joints: &[(Element, usize)],
    model: &mut Model,
    ignored: &mut Ignored,
) -> Result<()> {
    // Each joint of the file, with its index if it has one coordinate.
    let mut names = BTreeMap::new();
    let indices: BTreeMap<_, _> = joints.iter().map(|&(element, joint)| (element.index, joint)).collect();
    for (link, element) in links.iter().filter_map(|link| Some((link, link.joint?))) {
        let index = indices.get(&element.index).copied();
        if link.kind.is_some() && index.is_none() {
            element.dismiss();
            ignored.add(element, "a moving <joint> that carries only empty links is squeezed away");
        }
        let index = index.filter(|&index| has_one_axis(model.joints[index].kind));
        if names.insert(element.required_name("name")?, index).flatten().is_some() && index.is_some() {
            return Err(element.attribute_error("name", "is the name of another joint"));
        }
    }
    for &(element, follower) in joints.iter().filter(|(_, joint)| has_one_axis(model.joints[*joint].kind)) {
        let Some(mimic) = element.child("mimic") else { continue };
        let (offset, multiplier) = (mimic.number("offset")?, mimic.number("multiplier")?);
        let leader = names.get(mimic.required_name("joint")?).copied().flatten();
        let Some(leader) = leader.filter(|&leader| leader != follower) else {
            ignored.add(mimic, "a <mimic> that names no other revolute or prismatic joint is ignored");
            continue;
        };
        model.equalities.push(Equality {
            name: model.joints[follower].name.clone(),
            kind: EqualityKind::Coupling {
                follower: Coordinate::Joint(follower),
                leader: Some(Coordinate::Joint(leader)),
                polynomial: [offset.unwrap_or(0.0), multiplier.unwrap_or(1.0), 0.0, 0.0, 0.0],
            },
            is_active: true,
            softness: SolverParameters::DEFAULT.constraint(0.0),
        });
    }
    Ok(())
}
