//! `<sensor>`. One that is not supported keeps its place among the readings.

use glamx::DPose3;

use super::Reader;
use super::names::Scope;
use crate::Result;
use crate::limits::MAX_SENSOR_LEN;
use crate::model::*;
use crate::xml::{Element, excerpt};

impl<'a> Reader<'a, '_> {
    pub(super) fn read_sensor(&mut self, element: Element<'a>, scope: Scope) -> Result<()> {
        element.mark_read();
        let (kind, len) = match self.read_sensor_kind(element, scope)? {
            Some(supported) => supported,
            None => {
                self.ignored.add(element, &format!("the <{}> sensor reads zeros", excerpt(element.tag())));
                element.dismiss();
                (SensorKind::None, unsupported_len(element)?)
            }
        };
        self.builder.model.sensors.push(Sensor {
            name: self.names.name_of(element, scope)?,
            kind,
            len,
            cutoff: element.non_negative("cutoff")?.filter(|&cutoff| cutoff > 0.0).unwrap_or(f64::INFINITY),
        });
        Ok(())
    }

    /// With the count of its numbers.
    fn read_sensor_kind(&mut self, element: Element, scope: Scope) -> Result<Option<(SensorKind, usize)>> {
        let tag = element.tag();
        let find = |attribute| self.names.require(element, attribute, scope);
        let coordinate =
            || self.coordinate(element, if tag.starts_with("joint") { "joint" } else { "tendon" }, scope);
        let is_ball = |joint: usize| self.builder.model.joints[joint].kind == JointKind::Ball;
        Ok(Some(match tag {
            "touch" => (SensorKind::Touch(find("site")?), 1),
            "accelerometer" => (SensorKind::Accelerometer(find("site")?), 3),
            "velocimeter" => (SensorKind::Velocimeter(find("site")?), 3),
            "gyro" => (SensorKind::Gyro(find("site")?), 3),
            "force" => (SensorKind::Force(find("site")?), 3),
            "torque" => (SensorKind::Torque(find("site")?), 3),
            "magnetometer" => (SensorKind::Magnetometer(find("site")?, self.options.magnetic_field), 3),
            "rangefinder"
                if !element.has("camera") && element.text("data").is_none_or(|data| data == "dist") =>
            {
                (SensorKind::Rangefinder(find("site")?), 1)
            }
            "jointpos" | "tendonpos" => (SensorKind::Position(coordinate()?), 1),
            "jointvel" | "tendonvel" => (SensorKind::Velocity(coordinate()?), 1),
            "jointlimitfrc" if is_ball(find("joint")?) => return Ok(None),
            "jointlimitfrc" | "tendonlimitfrc" => (SensorKind::LimitForce(coordinate()?), 1),
            "jointactuatorfrc" | "tendonactuatorfrc" => (SensorKind::ActuatorForceOn(coordinate()?), 1),
            "ballquat" | "ballangvel" if !is_ball(find("joint")?) => {
                return Err(element.attribute_error("joint", "is not a ball joint"));
            }
            "ballquat" => (SensorKind::BallRotation(find("joint")?), 4),
            "ballangvel" => (SensorKind::BallVelocity(find("joint")?), 3),
            "actuatorpos" => (SensorKind::ActuatorPosition(find("actuator")?), 1),
            "actuatorvel" => (SensorKind::ActuatorVelocity(find("actuator")?), 1),
            "actuatorfrc" => (SensorKind::ActuatorForce(find("actuator")?), 1),
            "subtreecom" => (SensorKind::SubtreeCenter(find("body")?), 3),
            "subtreelinvel" => (SensorKind::SubtreeVelocity(find("body")?), 3),
            "subtreeangmom" => (SensorKind::SubtreeAngularMomentum(find("body")?), 3),
            _ => return self.read_frame_sensor(element, scope),
        }))
    }

    fn read_frame_sensor(&mut self, element: Element, scope: Scope) -> Result<Option<(SensorKind, usize)>> {
        let quantity = match element.tag() {
            "framepos" => FrameQuantity::Position,
            "framequat" => FrameQuantity::Rotation,
            "framexaxis" => FrameQuantity::Axis(0),
            "frameyaxis" => FrameQuantity::Axis(1),
            "framezaxis" => FrameQuantity::Axis(2),
            "framelinvel" => FrameQuantity::LinearVelocity,
            "frameangvel" => FrameQuantity::AngularVelocity,
            "framelinacc" => FrameQuantity::LinearAcceleration,
            "frameangacc" => FrameQuantity::AngularAcceleration,
            _ => return Ok(None),
        };
        if [element.text("objtype"), element.text("reftype")].contains(&Some("camera")) {
            return Ok(None);
        }
        let frame = self.read_frame(element, "objtype", "objname", scope)?;
        let reference =
            element.name("refname")?.map(|_| self.read_frame(element, "reftype", "refname", scope));
        let len = if quantity == FrameQuantity::Rotation { 4 } else { 3 };
        Ok(Some((SensorKind::Frame { quantity, frame, reference: reference.transpose()? }, len)))
    }

    fn read_frame(&mut self, element: Element, kind: &str, name: &str, scope: Scope) -> Result<Frame> {
        let kind = element
            .keyword(kind, &["body", "xbody", "geom", "site"])?
            .ok_or_else(|| element.missing(kind))?;
        let (index, model) = (self.names.require(element, name, scope)?, &self.builder.model);
        Ok(match kind {
            "body" => Frame { body: index, pose: model.bodies[index].inertial_frame },
            "xbody" => Frame { body: index, pose: DPose3::IDENTITY },
            "site" => Frame { body: model.sites[index].body, pose: model.sites[index].pose },
            _ => {
                let geom = &model.geoms[index];
                self.is_discarded[index] = false;
                if matches!(geom.shape, Shape::Mesh(_)) {
                    self.ignored
                        .add(element, "a sensor on a mesh geom uses the mesh's origin, not its centroid");
                }
                Frame { body: geom.body, pose: geom.pose }
            }
        })
    }
}

fn unsupported_len(element: Element) -> Result<usize> {
    let field_len = |field| if matches!(field, "found" | "dist" | "depth") { 1 } else { 3 };
    let fields = element.text("data").map_or(1, |data| data.split_whitespace().map(field_len).sum::<usize>());
    let len = match element.tag() {
        "user" => element.count("dim", MAX_SENSOR_LEN)?.unwrap_or(0),
        "contact" => fields.saturating_mul(element.count("num", MAX_SENSOR_LEN)?.unwrap_or(1)),
        "rangefinder" => fields,
        "camprojection" => 2,
        "framequat" => 4,
        "fromto" => 6,
        tag if tag == "normal" || tag.starts_with("frame") => 3,
        // Their lengths depend on a plugin or a mesh.
        "plugin" | "tactile" => 0,
        _ => 1,
    };
    element.check_room(len.saturating_sub(1), MAX_SENSOR_LEN, "numbers in a sensor")?;
    Ok(len)
}
