//! Reading a robot's sensors from the world's state. Forces and accelerations are those of the last step.

use glamx::{DPose3, DVec3};

use super::Instance;
use super::dynamics::Posed;
use super::file::{self, Frame, FrameQuantity, SensorKind, Shape};
use super::state::numbers_of;
use crate::articulation::{Node, Spatial, lift, lower};
use crate::collider::Kinds;
use crate::error::Result;
use crate::math::{Extremes, Real};
use crate::query::{Filter, Query, Ray};
use crate::robotics::{Coordinate, Gradient, Measurer, Transmission};
use crate::world::World;

struct Reader<'a> {
    instance: &'a Instance,
    world: &'a World,
    posed: Posed<'a>,
    rates: Vec<f64>,
}

/// Whether the ray from `point` along `direction` meets a zone. All are in the zone's frame.
fn meets(zone: &Shape, point: DVec3, direction: DVec3) -> bool {
    let (scale, shape) = match *zone {
        Shape::Ellipsoid { radii } => (radii.recip(), &Shape::Sphere { radius: 1.0 }),
        _ => (DVec3::ONE, zone),
    };
    super::shapes::ShapeCache::default().solid(shape, true).is_ok_and(|(shape, turn)| {
        shape
            .view()
            .ray_toi(&super::unit_pose(turn), lower(point * scale), lower(direction * scale), Real::MAX, true)
            .is_some()
    })
}

impl Reader<'_> {
    fn node(&self, body: usize) -> &Node {
        &self.posed.tree.nodes[self.posed.nodes[self.instance.robot.link_of_body[body]] as usize]
    }

    fn site(&self, site: usize) -> Frame {
        let site = &self.instance.robot.model.sites[site];
        Frame { body: site.body, pose: site.pose }
    }

    /// From the tree's origin.
    fn pose(&self, frame: Frame) -> DPose3 {
        let node = self.node(frame.body);
        (if node.body == crate::arena::NO_SLOT { node.pose * self.instance.robot.shift } else { node.pose })
            * frame.pose
    }

    /// Of the frame's origin, with the acceleration that stands for gravity, and of its spin.
    fn acceleration(&self, frame: Frame) -> [DVec3; 2] {
        let node = self.node(frame.body);
        let own = self.world.objects().robotics.link(node.body).map(|link| link.acceleration);
        let (linear, angular) = own.map_or((DVec3::ZERO, DVec3::ZERO), |own| (lift(own.0), lift(own.1)));
        let (arm, spin) = (self.pose(frame).translation - node.center, node.velocity.angular);
        [linear + angular.cross(arm) + spin.cross(spin.cross(arm)) - lift(self.world.gravity()), angular]
    }

    /// What a body's parent exerts on it, from the tree's origin.
    fn load(&self, body: usize) -> Spatial {
        let node = self.node(body);
        let Some(id) = node.joint else { return Spatial::ZERO };
        let load = &self.world.objects().joints[id].load;
        Spatial::force(lift(load.mean_force), node.anchor) + Spatial::torque(lift(load.mean_torque))
    }

    /// A contact counts if it is in the zone, or if its normal leads there from outside.
    fn touch(&self, site: usize) -> f64 {
        let (objects, zone) = (self.world.objects(), &self.instance.robot.model.sites[site]);
        let to_zone =
            (DPose3::from_translation(self.posed.tree.origin()) * self.pose(self.site(site))).inverse();
        let mut total = 0.0;
        for &slot in objects.bodies.at(self.node(zone.body).body).iter().flat_map(|body| &body.colliders) {
            for pair in self
                .world
                .pairs_of(objects.colliders.handle(slot))
                .into_iter()
                .flatten()
                .filter(|pair| !pair.is_sensor())
            {
                let side = usize::from(pair.intersection_pair().colliders[1].slot == slot);
                for contact in pair.contacts().filter(|contact| contact.impulse > 0.0) {
                    let point = to_zone * lift(objects.colliders[slot].pose * contact.local_points[side]);
                    if meets(&zone.shape, point, to_zone.rotation * lift(contact.normal) * [1.0, -1.0][side])
                    {
                        total += contact.impulse as f64;
                    }
                }
            }
        }
        total / self.world.settings().dt as f64
    }

    /// -1 if nothing is there.
    fn range(&self, site: usize) -> f64 {
        let (objects, frame) = (self.world.objects(), self.site(site));
        let (pose, own) = (self.pose(frame), self.node(frame.body).body);
        let exclude_body = objects.bodies.at(own).map(|_| objects.bodies.handle(own));
        let filter = Filter { exclude_kinds: Kinds::SENSOR, exclude_body, ..Filter::default() };
        let ray = Ray::new(
            lower(pose.translation + self.posed.tree.origin()),
            lower(pose.rotation * DVec3::Z),
            Real::MAX,
            false,
        );
        ray.ok()
            .and_then(|ray| Query::new(objects, &filter).cast_ray_toi(&ray))
            .map_or(-1.0, |found| found.hit as f64)
    }

    /// A length and its rate.
    fn measure(&self, transmission: Option<Transmission>) -> [f64; 2] {
        let (measurer, mut gradient) =
            (Measurer { tree: &self.posed.tree, parts: &self.posed.parts }, Gradient::default());
        transmission.map_or([0.0; 2], |own| {
            [measurer.transmission(&own, &mut gradient), gradient.rate(&self.posed.tree, &self.rates)]
        })
    }

    fn coordinate(&self, coordinate: file::Coordinate) -> [f64; 2] {
        let offset = super::real(self.instance.robot.offset_of(coordinate));
        self.measure(
            self.instance
                .coordinate(self.world.objects(), coordinate)
                .map(|coordinate| Transmission::Coordinate { coordinate, gear: 1.0, offset }),
        )
    }

    fn actuator(&self, index: usize) -> Option<&crate::robotics::Device> {
        self.world.objects().robotics.devices.get(self.instance.actuators[index]?)
    }

    fn limit_force(&self, coordinate: file::Coordinate) -> f64 {
        let objects = self.world.objects();
        let force = match self.instance.coordinate(objects, coordinate) {
            Some(Coordinate::Axis(axis)) => objects.joints[axis.joint].drives().limit_forces.iter().sum(),
            Some(Coordinate::Tendon(slot)) => objects.robotics.devices[slot].forces.limit,
            None => 0.0,
        };
        force.abs() as f64
    }

    fn actuator_force_on(&self, target: file::Coordinate) -> f64 {
        let force = |(index, own): (usize, &file::Actuator)| match own.transmission {
            file::Transmission::Coordinate { coordinate, gear } if coordinate == target => {
                self.actuator(index).map_or(0.0, |device| device.forces.total as f64 * gear)
            }
            _ => 0.0,
        };
        self.instance.robot.model.actuators.iter().enumerate().map(force).sum()
    }

    /// Its centre of mass, that point's velocity, and its angular momentum about that point.
    fn subtree(&self, root: usize) -> [DVec3; 3] {
        let bodies = &self.instance.robot.model.bodies;
        let (mut mass, mut moment, mut momentum) = (0.0, DVec3::ZERO, Spatial::ZERO);
        for body in (root..bodies.len()).take_while(|&body| body == root || bodies[body].parent >= root) {
            let node = self.node(body);
            (mass, moment) = (mass + node.mass, moment + node.center * node.mass);
            momentum += node.inertia.times(&node.velocity);
        }
        let (center, velocity) = if mass > 0.0 {
            (moment / mass, momentum.linear / mass)
        } else {
            (self.node(root).center, DVec3::ZERO)
        };
        [center + self.posed.tree.origin(), velocity, momentum.torque_about(center)]
    }

    fn frame(&self, quantity: FrameQuantity, frame: Frame, reference: Option<Frame>, out: &mut Vec<f64>) {
        let world = DPose3::from_translation(-self.posed.tree.origin());
        let (base, carried) =
            reference.map_or((world, Spatial::ZERO), |own| (self.pose(own), self.node(own.body).velocity));
        let (pose, back) = (self.pose(frame), base.rotation.inverse());
        let relative = self.node(frame.body).velocity - carried;
        let vector = match quantity {
            FrameQuantity::Rotation => return out.extend(numbers_of(back * pose.rotation)),
            FrameQuantity::Position => back * (pose.translation - base.translation),
            FrameQuantity::Axis(axis) => back * pose.rotation * DVec3::AXES[axis],
            FrameQuantity::LinearVelocity => back * relative.velocity_at(pose.translation),
            FrameQuantity::AngularVelocity => back * relative.angular,
            FrameQuantity::LinearAcceleration => self.acceleration(frame)[0],
            FrameQuantity::AngularAcceleration => self.acceleration(frame)[1],
        };
        out.extend(vector.to_array());
    }

    fn read(&self, kind: SensorKind, out: &mut Vec<f64>) {
        let local = |site: usize, value: &dyn Fn(Frame, DVec3) -> DVec3| {
            let pose = self.pose(self.site(site));
            (pose.rotation.inverse() * value(self.site(site), pose.translation)).to_array()
        };
        let ball = |joint: usize| {
            &self.posed.tree.nodes[self.posed.nodes[self.instance.robot.link_of_joint[joint]] as usize]
        };
        let transmission =
            |index| self.actuator(index).and_then(|device| device.actuator()).map(|own| own.transmission);
        match kind {
            SensorKind::Touch(site) => out.push(self.touch(site)),
            SensorKind::Rangefinder(site) => out.push(self.range(site)),
            SensorKind::Accelerometer(site) => {
                out.extend(local(site, &|frame, _| self.acceleration(frame)[0]))
            }
            SensorKind::Velocimeter(site) => {
                out.extend(local(site, &|frame, at| self.node(frame.body).velocity.velocity_at(at)))
            }
            SensorKind::Gyro(site) => {
                out.extend(local(site, &|frame, _| self.node(frame.body).velocity.angular))
            }
            SensorKind::Force(site) => out.extend(local(site, &|frame, _| self.load(frame.body).linear)),
            SensorKind::Torque(site) => {
                out.extend(local(site, &|frame, at| self.load(frame.body).torque_about(at)))
            }
            SensorKind::Magnetometer(site, field) => {
                out.extend(local(site, &|_, _| self.instance.robot.shift.rotation * field))
            }
            SensorKind::Position(coordinate) => out.push(self.coordinate(coordinate)[0]),
            SensorKind::Velocity(coordinate) => out.push(self.coordinate(coordinate)[1]),
            SensorKind::LimitForce(coordinate) => out.push(self.limit_force(coordinate)),
            SensorKind::ActuatorForceOn(coordinate) => out.push(self.actuator_force_on(coordinate)),
            SensorKind::BallRotation(joint) => out.extend(numbers_of(ball(joint).offset.rotation)),
            SensorKind::BallVelocity(joint) => out.extend(&self.rates[ball(joint).dofs()]),
            SensorKind::ActuatorPosition(index) => out.push(self.measure(transmission(index))[0]),
            SensorKind::ActuatorVelocity(index) => out.push(self.measure(transmission(index))[1]),
            SensorKind::ActuatorForce(index) => {
                out.push(self.actuator(index).map_or(0.0, |device| device.forces.total as f64))
            }
            SensorKind::Frame { quantity, frame, reference } => self.frame(quantity, frame, reference, out),
            SensorKind::SubtreeCenter(body) => out.extend(self.subtree(body)[0].to_array()),
            SensorKind::SubtreeVelocity(body) => out.extend(self.subtree(body)[1].to_array()),
            SensorKind::SubtreeAngularMomentum(body) => out.extend(self.subtree(body)[2].to_array()),
            SensorKind::None => {}
        }
    }
}

impl Instance {
    /// All its sensors' numbers, one sensor after another.
    pub fn sensors(&self, world: &World) -> Result<Vec<f64>> {
        let mut reader =
            Reader { instance: self, world, posed: self.posed(world.objects(), true)?, rates: Vec::new() };
        reader.posed.tree.weigh();
        reader.posed.tree.measure_rates(&mut reader.rates);
        let mut out = Vec::new();
        for sensor in &self.robot.model.sensors {
            let start = out.len();
            reader.read(sensor.kind, &mut out);
            out.resize(start + sensor.len, 0.0);
            out[start..]
                .iter_mut()
                .for_each(|value| *value = value.greater(-sensor.cutoff).lesser(sensor.cutoff));
        }
        Ok(out)
    }
}
