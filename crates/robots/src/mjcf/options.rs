//! `<option>`. A flag that disables a feature is applied by taking the feature out of the data.

use std::collections::BTreeSet;

use glamx::DVec3;

use crate::Result;
use crate::model::*;
use crate::xml::Element;

const FLAGS: [&str; 13] = [
    "constraint",
    "equality",
    "frictionloss",
    "limit",
    "contact",
    "spring",
    "damper",
    "gravity",
    "clampctrl",
    "filterparent",
    "actuation",
    "refsafe",
    "sensor",
];

pub struct Options {
    disabled: BTreeSet<&'static str>,
    pub magnetic_field: DVec3,
    pub disabled_actuator_groups: Vec<f64>,
    /// Constraints are no faster than this, since a step could not follow them.
    pub min_time_constant: f64,
}

impl Options {
    /// Also sets the model's timestep, gravity and fluid.
    pub fn read(root: Element, model: &mut Model) -> Result<Self> {
        let mut disabled = BTreeSet::new();
        let (mut magnetic_field, mut disabled_actuator_groups) = (DVec3::new(0.0, -0.5, 0.0), Vec::new());
        for option in root.children_named("option") {
            model.timestep = option.number("timestep")?.unwrap_or(model.timestep);
            if model.timestep <= 0.0 {
                return Err(option.attribute_error("timestep", "is not positive"));
            }
            model.gravity = option.vector("gravity")?.unwrap_or(model.gravity);
            model.fluid.wind = option.vector("wind")?.unwrap_or(model.fluid.wind);
            model.fluid.density = option.non_negative("density")?.unwrap_or(model.fluid.density);
            model.fluid.viscosity = option.non_negative("viscosity")?.unwrap_or(model.fluid.viscosity);
            magnetic_field = option.vector("magnetic")?.unwrap_or(magnetic_field);
            if option.has("actuatorgroupdisable") {
                disabled_actuator_groups = option.list("actuatorgroupdisable", 1..=31, 30.0)?;
            }
            for (flags, name) in
                option.children_named("flag").flat_map(|flags| FLAGS.map(|name| (flags, name)))
            {
                match flags.keyword(name, &["disable", "enable"])? {
                    Some("disable") => _ = disabled.insert(name),
                    Some(_) => _ = disabled.remove(name),
                    None => {}
                }
            }
        }
        if disabled.contains("constraint") {
            disabled.extend(["equality", "frictionloss", "limit", "contact"]);
        }
        let min_time_constant = if disabled.contains("refsafe") { 0.0 } else { 2.0 * model.timestep };
        Ok(Self { disabled, magnetic_field, disabled_actuator_groups, min_time_constant })
    }

    pub fn is_disabled(&self, flag: &str) -> bool {
        self.disabled.contains(flag)
    }

    pub fn apply(&self, model: &mut Model) {
        let joints = model
            .joints
            .iter_mut()
            .map(|joint| (&mut joint.range, [&mut joint.friction, &mut joint.stiffness, &mut joint.damping]));
        let tendons = model.tendons.iter_mut().map(|tendon| {
            (&mut tendon.range, [&mut tendon.friction, &mut tendon.stiffness, &mut tendon.damping])
        });
        for (range, values) in joints.chain(tendons) {
            if self.is_disabled("limit") {
                *range = Range::ALL;
            }
            for (flag, value) in ["frictionloss", "spring", "damper"].into_iter().zip(values) {
                if self.is_disabled(flag) {
                    *value = 0.0;
                }
            }
        }
        for &flag in &self.disabled {
            match flag {
                "equality" => model.equalities.iter_mut().for_each(|equality| equality.is_active = false),
                "contact" => {
                    model.geoms.iter_mut().for_each(|geom| (geom.memberships, geom.filter) = (0, 0));
                    model.pairs.clear();
                }
                // The two flags together disable every passive force.
                "spring" if self.is_disabled("damper") => {
                    model.fluid = Fluid::default();
                    model.bodies.iter_mut().for_each(|body| body.gravity_scale = 1.0);
                }
                "gravity" => model.gravity = DVec3::ZERO,
                "clampctrl" => {
                    model.actuators.iter_mut().for_each(|actuator| actuator.control_range = Range::ALL)
                }
                "filterparent" => model.filters_parents = false,
                "actuation" => model.actuators.iter_mut().for_each(disable_actuator),
                "sensor" => model.sensors.iter_mut().for_each(|sensor| sensor.kind = SensorKind::None),
                _ => {}
            }
        }
    }
}

pub fn disable_actuator(actuator: &mut Actuator) {
    (actuator.gain, actuator.bias) = ([0.0; 3], [0.0; 3]);
    (actuator.damping_ratio, actuator.force_range) = (None, Range::ALL);
}
