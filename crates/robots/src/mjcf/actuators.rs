//! `<general>` and its shortcuts, which all inherit from one default in each class.

use std::f64::consts::FRAC_PI_4;

use glamx::DVec3;

use super::Reader;
use super::compiler::Compiler;
use super::names::{Kind, Scope};
use super::options::disable_actuator;
use super::spec::MAIN_CLASS;
use crate::Result;
use crate::limits::MAX_NUMBER;
use crate::math::{TINY, max};
use crate::model::*;
use crate::xml::{Element, excerpt};

const DYNAMICS: [&str; 8] =
    ["none", "integrator", "filter", "filterexact", "pid", "dcmotor", "muscle", "user"];
const GAINS: [&str; 7] = ["fixed", "affine", "muscle", "dcmotor", "pid", "so3", "user"];
const BIASES: [&str; 6] = ["none", "affine", "muscle", "dcmotor", "so3", "user"];

/// The parameters of `<general>` that decide the force. The types are MJCF's keywords.
#[derive(Clone, Copy)]
struct Law<'a> {
    /// Of the element that wrote it.
    tag: &'a str,
    dynamics_type: &'static str,
    gain_type: &'static str,
    bias_type: &'static str,
    time_constant: f64,
    gain: [f64; 3],
    /// In a servo, a positive third number is a damping ratio.
    bias: [f64; 3],
    inherit_range: f64,
}

impl<'a> Law<'a> {
    const PLAIN: Self = Self {
        tag: "general",
        dynamics_type: "none",
        gain_type: "fixed",
        bias_type: "none",
        time_constant: 1.0,
        gain: [1.0, 0.0, 0.0],
        bias: [0.0; 3],
        inherit_range: 0.0,
    };

    fn read(element: Element<'a>) -> Result<Self> {
        // The law of each class so far, with its <default>.
        let mut history: Vec<(Self, Option<usize>)> = Vec::new();
        let mut law = Self::PLAIN;
        for layer in element.layers() {
            let tag = layer.tag();
            if tag == "general" {
                law = law.read_general(layer)?;
            } else {
                let gain_type = if tag == "damper" { "affine" } else { "fixed" };
                let fits =
                    |law: &Self| law.tag == tag || (law.tag == "general" && law.gain_type == gain_type);
                let base = history.iter().rev().map(|(law, _)| *law).find(fits);
                law = base.unwrap_or(Self::PLAIN).read_shortcut(layer)?;
            }
            let class = layer.parent().map(|class| class.index);
            history.pop_if(|(_, last)| *last == class);
            history.push((law, class));
        }
        Ok(law)
    }

    fn read_general(self, element: Element) -> Result<Self> {
        let parameters = |name, mut values: [f64; 3]| {
            let given = element.list(name, 1..=10, MAX_NUMBER)?;
            values.iter_mut().zip(given).for_each(|(value, given)| *value = given);
            Ok(values)
        };
        Ok(Self {
            tag: "general",
            dynamics_type: element.keyword("dyntype", &DYNAMICS)?.unwrap_or(self.dynamics_type),
            gain_type: element.keyword("gaintype", &GAINS)?.unwrap_or(self.gain_type),
            bias_type: element.keyword("biastype", &BIASES)?.unwrap_or(self.bias_type),
            time_constant: parameters("dynprm", [self.time_constant; 3])?[0],
            gain: parameters("gainprm", self.gain)?,
            bias: parameters("biasprm", self.bias)?,
            ..self
        })
    }

    /// What the element leaves out comes from `self`.
    fn read_shortcut(self, element: Element<'a>) -> Result<Self> {
        let mut law = Self { tag: element.tag(), ..Self::PLAIN };
        match law.tag {
            "motor" => {}
            "position" | "intvelocity" => {
                let kp = element.number("kp")?.unwrap_or(self.gain[0]);
                let damping = match (element.non_negative("kv")?, element.non_negative("dampratio")?) {
                    (Some(_), Some(_)) => return Err(element.error("kv and dampratio cannot both be given")),
                    (kv, ratio) => kv.map(|kv| -kv).or(ratio).unwrap_or(self.bias[2]),
                };
                (law.gain[0], law.bias_type, law.bias) = (kp, "affine", [0.0, -kp, damping]);
                law.inherit_range = element.number("inheritrange")?.unwrap_or(self.inherit_range);
                let inherited = (self.dynamics_type == "filterexact").then_some(self.time_constant);
                if law.tag == "intvelocity" {
                    law.dynamics_type = "integrator";
                } else if let Some(time) =
                    element.non_negative("timeconst")?.or(inherited).filter(|&time| time > 0.0)
                {
                    (law.dynamics_type, law.time_constant) = ("filterexact", time);
                }
            }
            "velocity" => {
                let kv = element.number("kv")?.unwrap_or(self.gain[0]);
                (law.gain[0], law.bias_type, law.bias[2]) = (kv, "affine", -kv);
            }
            "damper" => {
                let kv = element.non_negative("kv")?.unwrap_or(-self.gain[2]);
                (law.gain_type, law.gain) = ("affine", [0.0, 0.0, -kv]);
            }
            "cylinder" => {
                let area = element.number("area")?.unwrap_or(self.gain[0]);
                law.gain[0] =
                    element.length("diameter")?.map_or(area, |diameter| FRAC_PI_4 * diameter * diameter);
                law.time_constant = element.number("timeconst")?.unwrap_or(self.time_constant);
                law.bias = element.partial("bias", self.bias, MAX_NUMBER)?;
                (law.dynamics_type, law.bias_type) = ("filter", "affine");
            }
            "muscle" => (law.dynamics_type, law.gain_type, law.bias_type) = ("muscle", "muscle", "muscle"),
            _ => law.gain_type = "user",
        }
        Ok(law)
    }

    fn is_supported(&self) -> bool {
        DYNAMICS[..4].contains(&self.dynamics_type)
            && GAINS[..2].contains(&self.gain_type)
            && BIASES[..2].contains(&self.bias_type)
    }

    /// Without a name, a transmission or ranges.
    fn actuator(&self) -> Actuator {
        let gain = if self.gain_type == "affine" { self.gain } else { [self.gain[0], 0.0, 0.0] };
        let mut bias = if self.bias_type == "affine" { self.bias } else { [0.0; 3] };
        let damping_ratio = (gain[0] == -bias[1] && bias[2] > 0.0).then(|| std::mem::take(&mut bias[2]));
        Actuator {
            name: String::new(),
            transmission: Transmission::None,
            gain,
            bias,
            damping_ratio,
            // One that is not supported still has its place among a keyframe's activations.
            activation: match self.dynamics_type {
                "none" => Activation::None,
                "integrator" => Activation::Integrator,
                _ => Activation::Filter(max(self.time_constant, TINY)),
            },
            control_range: Range::ALL,
            activation_range: Range::ALL,
            force_range: Range::ALL,
        }
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn read_actuator(&mut self, element: Element<'a>, scope: Scope) -> Result<()> {
        let spec = self.spec(scope);
        let element = spec.with_defaults(element, "general", MAIN_CLASS)?;
        let law = Law::read(element)?;
        let mut actuator = law.actuator();
        actuator.name =
            self.names.define(Kind::Actuator, element, scope, self.builder.model.actuators.len())?;
        actuator.force_range = spec.compiler.range(element, "force")?;
        self.read_input_ranges(element, &law, &spec.compiler, scope, &mut actuator)?;
        let gear = element.partial("gear", [1.0, 0.0, 0.0, 0.0, 0.0, 0.0], MAX_NUMBER)?;
        self.add_reflected_loads(element, scope, gear[0])?;
        let unsupported = ["refsite", "cranksite", "body"].into_iter().find(|name| element.has(name));
        if !law.is_supported() || unsupported.is_some() {
            let what = match unsupported {
                Some(name) if law.is_supported() => format!("an actuator with {name}"),
                _ if law.tag == "general" => {
                    "an actuator whose dyntype, gaintype or biastype is not supported".into()
                }
                _ => format!("the <{}> actuator", excerpt(law.tag)),
            };
            self.ignored.add(element, &format!("{what} exerts no force"));
            self.is_incomplete |=
                !matches!(law.gain_type, "fixed" | "affine" | "muscle") && law.tag != "adhesion";
            element.dismiss();
            disable_actuator(&mut actuator);
        } else {
            actuator.transmission = self.read_transmission(element, scope, gear)?;
        }
        if self.options.disabled_actuator_groups.contains(&element.signed("group")?.unwrap_or(0).into()) {
            disable_actuator(&mut actuator);
        }
        self.builder.model.actuators.push(actuator);
        Ok(())
    }

    /// The joint of any kind, or the tendon, that an actuator drives.
    fn target(&self, element: Element, scope: Scope) -> Result<Option<Coordinate>> {
        let find = |attribute| self.names.find(element, attribute, scope);
        Ok(find("joint")?
            .or(find("jointinparent")?)
            .map(Coordinate::Joint)
            .or(find("tendon")?.map(Coordinate::Tendon)))
    }

    fn read_input_ranges(
        &self,
        element: Element,
        law: &Law,
        compiler: &Compiler,
        scope: Scope,
        actuator: &mut Actuator,
    ) -> Result<()> {
        let inheritor = if actuator.activation == Activation::Integrator { "act" } else { "ctrl" };
        for (prefix, range) in
            [("ctrl", &mut actuator.control_range), ("act", &mut actuator.activation_range)]
        {
            if law.inherit_range <= 0.0 || prefix != inheritor {
                *range = compiler.range(element, prefix)?;
                continue;
            }
            let Range { min, max } = match self.target(element, scope)? {
                Some(Coordinate::Joint(joint)) => self.joint_ranges[joint],
                Some(Coordinate::Tendon(tendon)) => self.tendon_ranges[tendon],
                None => Range::ALL,
            };
            if !(max - min).is_finite() {
                return Err(element.attribute_error("inheritrange", "needs a joint or a tendon with a range"));
            }
            element.dismiss_attributes(&[&format!("{prefix}range")]);
            if element.boolean_or_auto(&format!("{prefix}limited"))? != Some(false) {
                let (middle, half) = (min.midpoint(max), (max - min) / 2.0 * law.inherit_range);
                *range = Range { min: middle - half, max: middle + half };
            }
        }
        Ok(())
    }

    /// Adds an actuator's own damping and armature to its target, as they appear through the gear.
    fn add_reflected_loads(&mut self, element: Element, scope: Scope, gear: f64) -> Result<()> {
        let Some(target) = self.target(element, scope)? else { return Ok(()) };
        let own_damping = self.linear_part(element, "damping")?;
        let Model { joints, tendons, .. } = &mut self.builder.model;
        let (damping, armature) = match target {
            Coordinate::Joint(index) => {
                let joint = &mut joints[index];
                (&mut joint.damping, &mut joint.armature)
            }
            Coordinate::Tendon(index) => {
                let tendon = &mut tendons[index];
                (&mut tendon.damping, &mut tendon.armature)
            }
        };
        *damping += own_damping * gear * gear;
        *armature += element.non_negative("armature")?.unwrap_or(0.0) * gear * gear;
        Ok(())
    }

    fn read_transmission(&self, element: Element, scope: Scope, gear: [f64; 6]) -> Result<Transmission> {
        if ["joint", "jointinparent", "tendon", "site"].into_iter().filter(|name| element.has(name)).count()
            != 1
        {
            return Err(element.error("exactly one of joint, jointinparent, tendon and site is needed"));
        }
        let model = &self.builder.model;
        let (force, torque) = (DVec3::from_slice(&gear), DVec3::from_slice(&gear[3..]));
        let is_in_parent = element.has("jointinparent");
        Ok(match self.target(element, scope)? {
            Some(Coordinate::Joint(joint)) if model.joints[joint].kind == JointKind::Ball => {
                Transmission::Ball { joint, axis: force, is_in_parent }
            }
            Some(Coordinate::Joint(joint)) if model.joints[joint].kind == JointKind::Free => {
                let body = model.joints[joint].body;
                Transmission::Thrust {
                    body,
                    point: DVec3::ZERO,
                    force,
                    torque,
                    is_in_world: [true, is_in_parent],
                }
            }
            Some(coordinate) => Transmission::Coordinate { coordinate, gear: gear[0] },
            None => {
                let Site { body, pose, .. } = model.sites[self.names.require(element, "site", scope)?];
                let (force, torque) = (pose.rotation * force, pose.rotation * torque);
                Transmission::Thrust { body, point: pose.translation, force, torque, is_in_world: [false; 2] }
            }
        })
    }
}
