//! URDF. Links become bodies depth first, with the children of a link in the order of their joints.

mod geoms;
mod joints;
mod tree;

use glamx::{DPose3, DVec3};

use self::geoms::GeomReader;
use self::tree::{Fate, Link};
use crate::builder::{Builder, SITE_SIZE, massless_body, plain_joint, set_mass};
use crate::files::Files;
use crate::ignored::Ignored;
use crate::limits::MAX_NUMBER;
use crate::mass::{MassProperties, obeys_triangle_inequality, symmetric_tensor};
use crate::math::{compose, euler};
use crate::model::*;
use crate::xml::{Document, Element};
use crate::{Result, Source, UrdfOptions};

/// Replaces a moment of inertia that is not positive, in kg m².
const INERTIA_FLOOR: f64 = 1e-9;

pub fn read_urdf(source: Source, options: &UrdfOptions) -> Result<Model> {
    let (files, file) = Files::open(source)?;
    let mut document = Document::default();
    document.allows_commas = true;
    let robot = document.parse(&file)?;
    let robot = document.element(robot);
    if robot.tag() != "robot" {
        return Err(robot.error("the root element of a URDF file must be <robot>"));
    }
    robot.dismiss_attributes(&["name", "version"]);
    let mut ignored = Ignored::default();
    let links = tree::read_links(robot, options.squeezes, &mut ignored)?;
    let mut geoms = GeomReader::new(robot, files, options)?;
    let mut builder = Builder::new();
    // For each link, the body that carries it and its pose there.
    let mut frames: Vec<Frame> = Vec::new();
    let mut heirs = vec![WORLD; links.len()];
    let mut joint_elements = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let parent =
            link.parent.map_or(Frame { body: WORLD, pose: DPose3::IDENTITY }, |parent| frames[parent]);
        let frame = Frame { body: parent.body, pose: compose(parent.pose, link.origin) };
        frames.push(match link.fate {
            Fate::Vanishes => frame,
            Fate::Inherits => Frame { body: heirs[index], pose: DPose3::IDENTITY },
            Fate::Moves { heir, offset } => {
                let body = add_body(&mut builder, &links[heir], frame.body, compose(frame.pose, offset))?;
                heirs[heir] = body;
                geoms.read_link(links[heir].element, body, &mut builder.model, &mut ignored)?;
                if let Some((element, kind)) = link.joint.zip(link.kind) {
                    let joint = joints::read_joint(element, kind, body, offset.inverse())?;
                    joint_elements.push((element, builder.add_joint(element, joint)?));
                } else if link.parent.is_none() && !options.fixes_roots {
                    builder
                        .add_joint(link.element, plain_joint(link.name.to_owned(), JointKind::Free, body))?;
                }
                Frame { body, pose: offset.inverse() }
            }
        });
    }
    let mut model = builder.model;
    for (index, (link, &Frame { body, pose })) in links.iter().zip(&frames).enumerate() {
        if heirs[index] == WORLD {
            let shape = Shape::Sphere { radius: SITE_SIZE };
            model.sites.push(Site { name: link.name.to_owned(), body, pose, shape });
        }
    }
    model.sites.sort_by_key(|site| site.body);
    joints::read_mimics(&links, &joint_elements, &mut model, &mut ignored)?;
    robot.report_unread(&mut ignored);
    model.ignored = ignored.into_lines();
    Ok(model)
}

fn add_body(builder: &mut Builder, link: &Link, parent: usize, pose: DPose3) -> Result<usize> {
    let mut body = massless_body(link.name.to_owned(), parent, pose, link.file_order);
    set_mass(&mut body, link.mass);
    builder.add_body(link.element, body)
}

/// The pose in the `<origin>` of an element.
fn read_origin(element: Element) -> Result<DPose3> {
    let Some(origin) = element.child("origin") else { return Ok(DPose3::IDENTITY) };
    let rotation = euler(origin.vector("rpy")?.unwrap_or_default(), *b"XYZ");
    Ok(DPose3::from_parts(origin.vector("xyz")?.unwrap_or_default(), rotation))
}

fn read_inertial(link: Element, ignored: &mut Ignored) -> Result<MassProperties> {
    let Some(inertial) = link.child("inertial") else { return Ok(MassProperties::ZERO) };
    let mass = inertial.child("mass").map_or(Ok(None), |mass| mass.non_negative("value"))?.unwrap_or(0.0);
    let mut entries = [0.0; 6];
    if let Some(inertia) = inertial.child("inertia") {
        for (entry, name) in entries.iter_mut().zip(["ixx", "iyy", "izz", "ixy", "ixz", "iyz"]) {
            [*entry] = inertia.partial(name, [0.0], MAX_NUMBER)?;
        }
    }
    let mut properties = MassProperties::from_tensor(mass, DVec3::ZERO, symmetric_tensor(entries));
    if mass > 0.0 || entries != [0.0; 6] {
        let given = properties.inertia;
        properties.inertia = given.map(|moment| if moment > 0.0 { moment } else { INERTIA_FLOOR });
        if !obeys_triangle_inequality(properties.inertia) {
            properties.inertia = DVec3::splat(properties.inertia.element_sum() / 3.0);
        }
        if properties.inertia != given {
            ignored.add(inertial, "an impossible <inertia> is replaced by a possible one");
        }
    }
    Ok(properties.moved(read_origin(inertial)?))
}
