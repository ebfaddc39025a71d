//! `<joint>` and `<freejoint>`.

use glamx::{DPose3, DVec3};

use super::bodies::Context;
use super::names::Kind;
use super::{Reader, read_solver_parameters};
use crate::Result;
use crate::builder::{has_one_axis, plain_joint};
use crate::limits::MAX_NUMBER;
use crate::math::{max, rotation_from_axis, unit};
use crate::model::*;
use crate::xml::Element;

impl<'a> Reader<'a, '_> {
    pub(super) fn read_joint(&mut self, element: Element<'a>, context: Context) -> Result<()> {
        if context.body == WORLD {
            return Err(element.error("the world cannot have a joint"));
        }
        let name = self.names.define(Kind::Joint, element, context.scope, self.builder.model.joints.len())?;
        let mut joint = plain_joint(name, JointKind::Free, context.body);
        let mut range = Range::ALL;
        // A <freejoint> takes nothing from the defaults.
        if element.tag() == "joint" {
            let element = self.spec(context.scope).with_defaults(element, "joint", context.class)?;
            range = self.read_joint_motion(element, context, &mut joint)?;
            self.read_joint_forces(element, &mut joint)?;
        }
        self.joint_ranges.push(range);
        self.builder.add_joint(element, joint).map(drop)
    }

    /// Returns the range before the margin is taken off.
    fn read_joint_motion(&self, element: Element, context: Context, joint: &mut Joint) -> Result<Range> {
        let compiler = &self.spec(context.scope).compiler;
        joint.kind = match element.keyword("type", &["free", "ball", "slide", "hinge"])? {
            Some("free") => JointKind::Free,
            Some("ball") => JointKind::Ball,
            Some("slide") => JointKind::Slide,
            _ => JointKind::Hinge,
        };
        let position = context.frame.transform_point(element.vector("pos")?.unwrap_or_default());
        let axis = context.frame.rotation * element.vector("axis")?.unwrap_or(DVec3::Z);
        let (reference, rest) = (element.length("ref")?, element.length("springref")?);
        let margin = element.length("margin")?.unwrap_or(0.0);
        if joint.kind == JointKind::Free {
            element.dismiss_attributes(&["limited", "range"]);
            return Ok(Range::ALL);
        }
        let scale = if joint.kind == JointKind::Slide { 1.0 } else { compiler.angle_unit };
        let given = compiler.range(element, "")?;
        let range = Range { min: given.min * scale, max: given.max * scale };
        if has_one_axis(joint.kind) {
            let axis = unit(axis).ok_or_else(|| element.attribute_error("axis", "has no direction"))?;
            joint.frame = DPose3::from_parts(position, rotation_from_axis(0, axis));
            joint.reference = reference.unwrap_or(0.0) * scale;
            joint.rest_position = rest.unwrap_or(0.0) * scale;
            joint.range = without_margin(range, margin);
            joint.actuator_range = compiler.range(element, "actuatorfrc")?;
        } else {
            joint.frame = DPose3::from_translation(position);
            if range != Range::ALL {
                joint.range = Range { min: 0.0, max: max(range.max - margin, 0.0) };
            }
        }
        Ok(range)
    }

    fn read_joint_forces(&mut self, element: Element, joint: &mut Joint) -> Result<()> {
        let min_time_constant = self.options.min_time_constant;
        joint.limit_softness = read_solver_parameters(element, "limit")?.constraint(min_time_constant);
        joint.friction_softness = read_solver_parameters(element, "friction")?.friction(min_time_constant);
        joint.friction = element.non_negative("frictionloss")?.unwrap_or(0.0);
        joint.armature = element.non_negative("armature")?.unwrap_or(0.0);
        joint.stiffness = self.linear_part(element, "stiffness")?;
        joint.damping = self.linear_part(element, "damping")?;
        let spring_damper = element.partial("springdamper", [0.0; 2], MAX_NUMBER)?;
        if spring_damper.iter().all(|&value| value > 0.0) {
            (joint.stiffness, joint.damping) = (0.0, 0.0);
            match (self.options.is_disabled("spring"), self.options.is_disabled("damper")) {
                (false, false) => joint.spring_damper = Some(spring_damper),
                (true, true) => {}
                _ => self.ignored.add(element, "springdamper is ignored, since a flag disables half of it"),
            }
        }
        Ok(())
    }

    /// Checks that the joints of a body, from `first` on, can go together.
    pub(super) fn check_joints(&self, element: Element, body: usize, first: usize) -> Result<()> {
        let model = &self.builder.model;
        let (body, joints) = (&model.bodies[body], &model.joints[first..]);
        if joints.iter().map(|joint| joint.kind.velocity_len()).sum::<usize>() > 6 {
            Err(element.error("the joints have more than 6 degrees of freedom"))
        } else if body.is_mocap && (body.parent != WORLD || !joints.is_empty()) {
            Err(element.error("a mocap body must be a child of the world without joints"))
        } else {
            Ok(())
        }
    }
}

/// A limit starts to act a margin inside its range.
pub fn without_margin(range: Range, margin: f64) -> Range {
    let (min, max) = (range.min + margin, range.max - margin);
    if min <= max { Range { min, max } } else { Range { min: min.midpoint(max), max: min.midpoint(max) } }
}
