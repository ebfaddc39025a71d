//! Walks the tree of bodies, with stacks of its own since a file decides the depth.

use glamx::{DPose3, DVec3};

use super::Reader;
use super::compiler::Compiler;
use super::names::{Kind, Scope};
use super::spec::{MAIN_CLASS, Spec};
use crate::builder::{massless_body, set_mass};
use crate::limits::{MAX_BODIES, MAX_NUMBER, MAX_PARTS, MAX_REPLICAS, MAX_XML_TAGS};
use crate::mass::{MassProperties, obeys_triangle_inequality, symmetric_tensor};
use crate::math::{TINY, compose, max};
use crate::xml::Element;
use crate::{Result, WORLD};

/// What the surroundings of an element give it.
#[derive(Clone, Copy)]
pub struct Context {
    pub body: usize,
    /// The enclosing frames together, in the body's frame.
    pub frame: DPose3,
    pub class: usize,
    pub scope: Scope,
}

type Placed<'a> = (Element<'a>, Context);

/// What is directly in a body once frames, replicas and attachments are expanded.
#[derive(Default)]
struct Contents<'a> {
    bodies: Vec<Placed<'a>>,
    geoms: Vec<Placed<'a>>,
    inertial: Option<Placed<'a>>,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn read_bodies(&mut self) -> Result<()> {
        let top = Context { body: WORLD, frame: DPose3::IDENTITY, class: MAIN_CLASS, scope: Scope::MAIN };
        let world = self.read_contents(world_contents(&self.specs[0], top)?, 0)?;
        for (geom, context) in world.geoms {
            self.read_geom(geom, context, false)?;
        }
        let mut stack: Vec<_> = world.bodies.into_iter().rev().collect();
        while let Some((element, context)) = stack.pop() {
            let children = self.read_body(element, context, stack.len())?;
            stack.extend(children.into_iter().rev());
        }
        let bodies = &mut self.builder.model.bodies;
        let (total, wanted) =
            (bodies.iter().map(|body| body.mass).sum::<f64>(), self.specs[0].compiler.total_mass);
        if wanted > 0.0 && total > TINY {
            for body in bodies {
                body.mass *= wanted / total;
                body.inertia *= wanted / total;
            }
        }
        Ok(())
    }

    /// Returns the child bodies. `waiting` counts the bodies that are known but not yet read.
    fn read_body(&mut self, element: Element<'a>, outer: Context, waiting: usize) -> Result<Vec<Placed<'a>>> {
        let spec = self.spec(outer.scope);
        let index = self.builder.model.bodies.len();
        let name = self.names.define(Kind::Body, element, outer.scope, index)?;
        let pose = compose(outer.frame, spec.compiler.pose(element)?);
        let mut body = massless_body(name, outer.body, pose, index);
        body.gravity_scale -= element.number("gravcomp")?.unwrap_or(0.0);
        body.is_mocap = element.boolean("mocap", false)?;
        self.builder.add_body(element, body)?;
        self.world_poses.push(compose(self.world_poses[outer.body], pose));

        let class = spec.class(element, "childclass", outer.class)?;
        let inner = Context { body: index, frame: DPose3::IDENTITY, class, scope: outer.scope };
        let first_joint = self.builder.model.joints.len();
        let contents = self.read_contents(children(element, inner).collect(), waiting)?;
        self.check_joints(element, index, first_joint)?;

        let uses_geoms = spec.compiler.inertia_from_geoms.unwrap_or(contents.inertial.is_none());
        let mut parts = Vec::new();
        for (geom, context) in contents.geoms {
            parts.extend(self.read_geom(geom, context, uses_geoms)?);
        }
        let mut mass = MassProperties::sum(&parts);
        if let Some((inertial, context)) = contents.inertial {
            let given = read_inertial(inertial, &spec.compiler)?.moved(context.frame);
            mass = if parts.is_empty() { given } else { mass };
        }
        let mass = bound_mass(mass, &spec.compiler).ok_or_else(|| {
            let culprit = contents.inertial.map_or(element, |(inertial, _)| inertial);
            culprit.error(
                "one moment of inertia exceeds the other two together: correct it, or set balanceinertia",
            )
        })?;
        set_mass(&mut self.builder.model.bodies[index], mass);
        Ok(contents.bodies)
    }

    /// Reads the joints and sites, and returns the rest. `stack` has the body's first child last.
    fn read_contents(&mut self, mut stack: Vec<Placed<'a>>, waiting: usize) -> Result<Contents<'a>> {
        let mut contents = Contents::default();
        while let Some((element, context)) = stack.pop() {
            element.check_room(stack.len(), MAX_XML_TAGS, "elements in one body")?;
            let spec = self.spec(context.scope);
            match element.tag() {
                "body" => {
                    element.check_room(waiting + contents.bodies.len(), MAX_BODIES, "bodies")?;
                    contents.bodies.push((element, context));
                }
                "geom" => {
                    element.check_room(contents.geoms.len(), MAX_PARTS, "geoms")?;
                    contents.geoms.push((element, context));
                }
                "inertial" if context.body != WORLD => {
                    if contents.inertial.replace((element, context)).is_some() {
                        return Err(element.error("the body already has one"));
                    }
                }
                "joint" | "freejoint" => self.read_joint(element, context)?,
                "site" => self.read_site(element, context)?,
                "frame" => {
                    element.dismiss_attributes(&["name"]);
                    let class =
                        spec.class(element, "childclass", spec.class(element, "class", context.class)?)?;
                    let frame = compose(context.frame, spec.compiler.pose(element)?);
                    stack.extend(children(element, Context { frame, class, ..context }));
                }
                "replicate" => {
                    for replica in self.replicas(element, context)?.into_iter().rev() {
                        element.check_room(stack.len(), MAX_XML_TAGS, "elements in one body")?;
                        stack.extend(children(element, replica));
                    }
                }
                "attach" => stack.extend(self.attach(element, context)?),
                tag => {
                    self.is_incomplete |= matches!(tag, "composite" | "flexcomp");
                    continue;
                }
            }
            element.mark_read();
        }
        Ok(contents)
    }

    fn replicas(&mut self, element: Element, context: Context) -> Result<Vec<Context>> {
        let spec = self.spec(context.scope);
        let count =
            element.integer("count", 1..=MAX_REPLICAS as i64)?.ok_or_else(|| element.missing("count"))?;
        let offset = element.vector("offset")?.unwrap_or_default();
        let angles = element.vector("euler")?.unwrap_or_default();
        let (separator, digits) = (element.name("sep")?.unwrap_or_default(), count.ilog10() as usize + 1);
        let class = spec.class(element, "childclass", context.class)?;
        let mut position = DVec3::ZERO;
        let replicas = (0..count as usize).map(|number| {
            // MuJoCo multiplies the angles, which is not the same as repeating a rotation about several axes.
            let pose = DPose3::from_parts(position, spec.compiler.euler(angles * number as f64));
            position = pose.transform_point(offset);
            let suffix = format!("{separator}{number:0digits$}");
            let scope = self.names.add_replica(element, context.scope, number, &suffix)?;
            Ok(Context { frame: compose(context.frame, pose), class, scope, ..context })
        });
        replicas.collect()
    }

    /// What to insert, the last first.
    fn attach(&mut self, element: Element<'a>, context: Context) -> Result<Vec<Placed<'a>>> {
        let sub_model = self.spec(context.scope).sub_model(element)?;
        let scope = self.names.add_attachment(element, context.scope, sub_model)?;
        let (spec, context) = (self.spec(scope), Context { scope, class: MAIN_CLASS, ..context });
        let (tag, name) = match (element.name("body")?, element.name("frame")?) {
            (None | Some("world"), None) if sub_model.is_some() => return world_contents(spec, context),
            (Some(name), None) => ("body", name),
            (None, Some(name)) => ("frame", name),
            _ => return Err(element.error("either body or frame is needed")),
        };
        let mut stack: Vec<_> = spec.root.children().filter(|child| child.tag() == "worldbody").collect();
        while let Some(candidate) = stack.pop() {
            if candidate.tag() == tag && candidate.text("name") == Some(name) {
                let mut ancestors = std::iter::successors(candidate.parent(), |ancestor| ancestor.parent());
                let source = ancestors.find(|ancestor| ancestor.has("childclass"));
                let class =
                    source.map_or(Ok(MAIN_CLASS), |source| spec.class(source, "childclass", MAIN_CLASS))?;
                self.attached.insert(candidate.index, candidate);
                return Ok(vec![(candidate, Context { class, ..context })]);
            }
            stack.extend(candidate.children());
        }
        Err(element.attribute_error(tag, format!("names no {tag}")))
    }
}

/// The last first.
fn children(element: Element, context: Context) -> impl Iterator<Item = Placed> {
    element.children().rev().map(move |child| (child, context))
}

/// The last first.
fn world_contents<'a>(spec: &Spec<'a>, context: Context) -> Result<Vec<Placed<'a>>> {
    let mut contents = Vec::new();
    for world in spec.root.children_named("worldbody") {
        let class = spec.class(world, "childclass", context.class)?;
        contents.extend(world.children().map(|child| (child, Context { class, ..context })));
    }
    contents.reverse();
    Ok(contents)
}

fn read_inertial(element: Element, compiler: &Compiler) -> Result<MassProperties> {
    let mass = element.non_negative("mass")?.ok_or_else(|| element.missing("mass"))?;
    let frame = compiler.pose(element)?;
    let (name, properties) = match element.array("fullinertia", MAX_NUMBER)? {
        Some(entries) => (
            "fullinertia",
            MassProperties::from_tensor(mass, DVec3::ZERO, symmetric_tensor(entries)).moved(frame),
        ),
        None => {
            let inertia = DVec3::from_array(element.array("diaginertia", MAX_NUMBER)?.unwrap_or_default());
            ("diaginertia", MassProperties { mass, frame, inertia })
        }
    };
    if properties.inertia.min_element() < 0.0 && compiler.min_inertia == 0.0 {
        return Err(element.attribute_error(name, "has a negative principal moment"));
    }
    Ok(properties)
}

/// `None` if the inertia is impossible and may not be balanced.
fn bound_mass(mut properties: MassProperties, compiler: &Compiler) -> Option<MassProperties> {
    properties.mass = max(properties.mass, compiler.min_mass);
    properties.inertia = properties.inertia.map(|moment| max(moment, compiler.min_inertia));
    if obeys_triangle_inequality(properties.inertia) {
        return Some(properties);
    }
    let inertia = DVec3::splat(properties.inertia.element_sum() / 3.0);
    compiler.balances_inertia.then_some(MassProperties { inertia, ..properties })
}
