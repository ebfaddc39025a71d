//! The rows of a mechanism's tendons, couplings and actuators.

use glamx::DVec3;

use super::rows::{Jacobian, System, UNBOUNDED};
use super::{Mechanism, NodeParts, finite};
use crate::joint::{Compliance, Limit};
use crate::math::{Extremes, Real};
use crate::robotics::{
    Actuator, Coordinate, DeviceForces, DeviceKind, Measurer, Parts, Tendon, Term, Transmission,
};
use crate::solver::SharedWorld;

/// A span of under this many length units may vanish within a substep, even from rest.
const SHORT_SPAN: f64 = 0.01;

/// The rows of one device, and which of them it keeps the forces of.
#[derive(Clone, Default)]
pub(super) struct DeviceRows {
    pub slot: u32,
    pub all: std::ops::Range<u32>,
    limits: [Option<u32>; 2],
    friction: Option<u32>,
    /// For an actuator on a coordinate that bounds its actuators' sum: that coordinate, the bounds, and the gear.
    bounded: Option<(Coordinate, Limit, f64)>,
}

impl DeviceRows {
    pub fn of(slot: u32) -> Self {
        Self { slot, ..Self::default() }
    }

    fn add_tendon(
        &mut self,
        system: &mut System,
        motion: (&Measurer<NodeParts>, &[f64]),
        tendon: &Tendon,
        (length, jacobian): (f64, Jacobian),
        last: DeviceForces,
    ) {
        let (law, traits) = (&tendon.law, &tendon.traits);
        let stretch = length - length.greater(law.rest_length.min as f64).lesser(law.rest_length.max as f64);
        // A spring that is slack from no length up to its rest length is a cable. That only pulls, and its damping too.
        let is_cable = law.rest_length.min == 0.0 && law.rest_length.max > 0.0;
        let is_taut = stretch != 0.0 || law.rest_length.min == law.rest_length.max;
        let stiffness = if is_taut { law.stiffness as f64 } else { 0.0 };
        let damping = if is_cable && stiffness == 0.0 { 0.0 } else { law.damping as f64 };
        if stiffness > 0.0 || damping > 0.0 {
            let (base, gain) =
                system.spring(&jacobian, -stiffness * stretch - damping * jacobian.speed, stiffness, damping);
            system.add(
                jacobian,
                base,
                gain,
                if is_cable && stretch > 0.0 { [f64::NEG_INFINITY, 0.0] } else { UNBOUNDED },
            );
        }
        if law.friction > 0.0 {
            self.friction =
                Some(system.add_dry_friction(jacobian, law.friction, traits.friction, last.friction));
        }
        self.limits =
            system.add_limit(jacobian, length, (law.limit, traits.limit), system.length_unit, last.limit);
        if self.limits[1].is_some() && traits.limit == Compliance::RIGID {
            add_span_stops(system, motion, tendon, last.limit);
        }
        self.all.end = system.rows.len() as u32;
        if law.armature > 0.0 {
            system.add_passive(jacobian, 0.0, law.armature as f64);
        }
    }
}

/// Keeps a taut tendon from drawing one end of a span through the other, as a weight through its pulley. The limit's own
/// row takes the span's length to go on falling below zero. So a span that is about to vanish gets a second row, in which
/// it counts as reversed.
fn add_span_stops(
    system: &mut System,
    (measurer, rates): (&Measurer<NodeParts>, &[f64]),
    tendon: &Tendon,
    last: Real,
) {
    for term in &tendon.terms {
        let &Term::Span { ends, wrap: None, coefficient } = term else { continue };
        let [from, to] = ends.map(|end| measurer.locate(end));
        let velocity =
            |(node, point): (u32, DVec3)| measurer.tree.nodes[node as usize].velocity.velocity_at(point);
        let reach =
            4.0 * system.time * velocity(to).distance(velocity(from)) + SHORT_SPAN * system.length_unit;
        if coefficient > 0.0 && from.0 != to.0 && from.1.distance(to.1) < reach {
            let (factor, gradient) = (-2.0 * coefficient as f64, &mut system.gradient);
            let length =
                measurer.tendon(tendon, 1.0, gradient) + factor * measurer.span(ends, None, factor, gradient);
            let (jacobian, limit) =
                (system.take_gradient(measurer.tree, rates), Limit { min: Real::MIN, ..tendon.law.limit });
            system.add_limit(jacobian, length, (limit, Compliance::RIGID), system.length_unit, last);
        }
    }
}

fn add_actuator(system: &mut System, actuator: &Actuator, (length, jacobian): (f64, Jacobian)) {
    let (input, scale) = (actuator.input() as f64, actuator.scale as f64);
    let [constant, by_length, by_speed] =
        [0, 1, 2].map(|i| scale * (actuator.gain[i] as f64 * input + actuator.bias[i] as f64));
    let force = constant + by_length * length + by_speed * jacobian.speed;
    let (base, gain) = system.spring(&jacobian, force, (-by_length).greater(0.0), (-by_speed).greater(0.0));
    let bounds =
        [actuator.force_range.min, actuator.force_range.max].map(|end| end as f64 * scale * system.time);
    system.add(jacobian, base, gain, bounds);
}

impl Mechanism {
    pub(super) fn add_device_rows(&mut self, shared: &SharedWorld) {
        let parts = NodeParts { shared, nodes: &self.node_of };
        let (measurer, system) = (Measurer { tree: &self.tree, parts: &parts }, &mut self.system);
        for rows in &mut self.devices {
            let (device, first) = (parts.device(rows.slot), system.rows.len() as u32);
            *rows = DeviceRows { all: first..first, ..DeviceRows::of(rows.slot) };
            let value = match &device.kind {
                DeviceKind::Tendon(tendon) => measurer.tendon(tendon, 1.0, &mut system.gradient),
                DeviceKind::Coupling(coupling) => measurer.coupling(coupling, &mut system.gradient),
                DeviceKind::Actuator(actuator) if actuator.scale == 0.0 => continue,
                DeviceKind::Actuator(actuator) => {
                    measurer.transmission(&actuator.transmission, &mut system.gradient)
                }
            };
            let jacobian = system.take_gradient(&self.tree, &self.rates);
            match &device.kind {
                DeviceKind::Tendon(tendon) => {
                    rows.add_tendon(
                        system,
                        (&measurer, &self.rates),
                        tendon,
                        (value, jacobian),
                        device.forces,
                    );
                    continue;
                }
                DeviceKind::Coupling(coupling) if coupling.compliance == Compliance::RIGID => {
                    system.add_lock(jacobian, [value, 0.0], 1.0, device.forces.total as f64);
                }
                DeviceKind::Coupling(coupling) => {
                    let (base, gain) = system.compliant(&jacobian, coupling.compliance, value);
                    system.add(jacobian, base, gain, UNBOUNDED);
                }
                DeviceKind::Actuator(actuator) => {
                    add_actuator(system, actuator, (value, jacobian));
                    if let Transmission::Coordinate { coordinate, gear, .. } = actuator.transmission {
                        let range = match coordinate {
                            Coordinate::Axis(axis) => parts.joint(axis.joint).drives().traits.actuator_range,
                            Coordinate::Tendon(slot) => parts.tendon(slot).traits.actuator_range,
                        };
                        let scaled =
                            Limit { min: range.min * actuator.scale, max: range.max * actuator.scale };
                        rows.bounded = (range != Limit::NONE && gear != 0.0).then_some((
                            coordinate,
                            scaled,
                            gear as f64,
                        ));
                    }
                }
            }
            rows.all.end = first + 1;
        }
        self.bound_actuator_sums();
    }

    /// Narrows each actuator's bounds to what the others on its coordinate leave. Those count with their present forces,
    /// and the earlier ones as already narrowed.
    fn bound_actuator_sums(&mut self) {
        let (rows, time) = (&mut self.system.rows, self.system.time);
        for device in &self.devices {
            let Some((coordinate, range, gear)) = device.bounded else { continue };
            let mut others = 0.0;
            for other in self.devices.iter().filter(|other| other.slot != device.slot) {
                if let Some((_, _, gear)) = other.bounded.filter(|bounded| bounded.0 == coordinate) {
                    let row = &rows[other.all.start as usize];
                    others += gear * row.base.greater(row.bounds[0]).lesser(row.bounds[1]);
                }
            }
            let [a, b] = [range.min, range.max].map(|end| (end as f64 * time - others) / gear);
            let bounds = &mut rows[device.all.start as usize].bounds;
            *bounds = bounds.map(|end| end.greater(a.lesser(b)).lesser(a.greater(b)));
        }
    }

    /// Keeps the devices' forces, and advances the activations.
    ///
    /// # Safety
    /// The mechanism has its devices to itself.
    pub(super) unsafe fn read_device_rows(&self, shared: &SharedWorld) {
        let system = &self.system;
        for rows in &self.devices {
            // SAFETY: passed on to the caller.
            let device =
                unsafe { shared.devices.get_mut(rows.slot as usize) }.as_mut().expect("a live device");
            let sum =
                |rows: &mut dyn Iterator<Item = u32>| finite(rows.map(|row| system.force_of(row)).sum());
            device.forces.total = sum(&mut rows.all.clone());
            match &mut device.kind {
                DeviceKind::Actuator(actuator) => actuator.advance(system.time as Real),
                DeviceKind::Tendon(_) => {
                    device.forces.limit = sum(&mut rows.limits.into_iter().flatten());
                    device.forces.friction = sum(&mut rows.friction.into_iter());
                }
                DeviceKind::Coupling(_) => {}
            }
        }
    }
}
