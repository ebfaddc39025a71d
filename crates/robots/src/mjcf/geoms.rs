//! `<geom>` and `<site>`.

use glamx::{DPose3, DVec3};

use super::Reader;
use super::assets::MeshAsset;
use super::bodies::Context;
use super::names::Kind;
use super::spec::Spec;
use crate::builder::{SITE_SIZE, has_size};
use crate::limits::{MAX_LENGTH, MAX_NUMBER, MAX_PARTS};
use crate::mass::MassProperties;
use crate::math::{TINY, compose, max, rotation_from_axis, unit};
use crate::model::*;
use crate::xml::Element;
use crate::{Error, Result};

const TYPES: [&str; 9] =
    ["sphere", "capsule", "ellipsoid", "cylinder", "box", "mesh", "plane", "hfield", "sdf"];
const DEFAULT_DENSITY: f64 = 1000.0;

/// A shape, its pose in the enclosing frame, and its mass properties at unit density if they come from a mesh.
struct Solid {
    shape: Shape,
    pose: DPose3,
    mesh_mass: Option<MassProperties>,
}

impl<'a> Reader<'a, '_> {
    /// Returns what the geom adds to its body's mass, if `counts_mass` is set.
    pub(super) fn read_geom(
        &mut self,
        element: Element<'a>,
        context: Context,
        counts_mass: bool,
    ) -> Result<Option<MassProperties>> {
        let spec = self.spec(context.scope);
        let element = spec.with_defaults(element, "geom", context.class)?;
        let index = self.builder.model.geoms.len();
        element.check_room(index, MAX_PARTS, "geoms")?;
        let mask = |name| {
            Ok(element.integer(name, i32::MIN.into()..=u32::MAX.into())?.map_or(1, |bits| bits as u32))
        };
        let (memberships, filter) = (mask("contype")?, mask("conaffinity")?);
        let is_visual = memberships | filter == 0;
        let group = element.signed("group")?.unwrap_or(0);
        let (mass, density) = (element.non_negative("mass")?, element.non_negative("density")?);
        let density = density.unwrap_or(DEFAULT_DENSITY);
        let is_shell = element.boolean("shellinertia", false)?;
        let [first_group, last_group] = spec.compiler.inertia_groups;
        let has_mass = counts_mass
            && (first_group..=last_group).contains(&group.into())
            && mass.unwrap_or(density) > 0.0;

        let mut mesh = None;
        if let Some(asset) = spec.asset(element, "mesh")? {
            match self.assets.mesh(asset, &spec.compiler) {
                Err(error) if is_visual && !has_mass && !self.assets.is_exhausted() => {
                    self.leave_out_visual(element, asset, error);
                    return Ok(None);
                }
                loaded => mesh = Some(loaded?),
            }
        }
        let Solid { shape, pose, mesh_mass } = self.read_solid(element, spec, mesh.as_deref(), has_mass)?;
        let pose = compose(context.frame, pose);
        let of_primitive = if is_shell { MassProperties::of_shell } else { MassProperties::of_solid };
        let unit_mass = has_mass.then(|| mesh_mass.unwrap_or_else(|| of_primitive(&shape)));
        let geom = Geom {
            name: self.names.define(Kind::Geom, element, context.scope, index)?,
            body: context.body,
            pose,
            shape,
            is_visual,
            memberships,
            filter,
            friction: max(element.partial("friction", [1.0, 0.0, 0.0], MAX_NUMBER)?[0], 0.0),
            is_frictionless: self.is_frictionless(element)?,
            priority: element.signed("priority")?.unwrap_or(0),
            group,
            appearance: self.assets.appearance(element, spec)?,
            origin: element.origin(),
        };
        element.count_bytes(geom.origin.len());
        self.builder.model.geoms.push(geom);
        self.is_discarded.push(is_visual && spec.compiler.discards_visuals);
        let unit_mass = unit_mass.filter(|unit| unit.mass > TINY * TINY);
        let properties =
            unit_mass.map(|unit| unit.times(mass.map_or(density, |mass| mass / unit.mass)).moved(pose));
        Ok(properties.filter(|properties| properties.mass > TINY))
    }

    fn leave_out_visual(&mut self, element: Element, asset: Element, error: Error) {
        self.ignored.add_line(&error.0, || format!("{}; its visual geom is left out", error.0));
        element.dismiss();
        asset.dismiss();
    }

    /// From `condim`, for a geom or a pair.
    pub(super) fn is_frictionless(&mut self, element: Element) -> Result<bool> {
        let dimensions = element.integer("condim", 1..=6)?.unwrap_or(3);
        if dimensions > 3 {
            self.ignored.add(element, "torsional and rolling friction (condim above 3) are ignored");
        }
        Ok(dimensions == 1)
    }

    fn read_solid(
        &mut self,
        element: Element,
        spec: &'a Spec<'a>,
        mesh: Option<&MeshAsset>,
        has_mass: bool,
    ) -> Result<Solid> {
        let kind = element.keyword("type", &TYPES)?.unwrap_or("sphere");
        let (mut pose, size) = read_placement(element, spec, kind, 0.0)?;
        let mut mesh_mass = None;
        let shape = match (kind, mesh) {
            ("plane", _) => Shape::Plane { half_extents: [max(size.x, 0.0), max(size.y, 0.0)] },
            ("hfield", _) => {
                let asset = spec.asset(element, "hfield")?.ok_or_else(|| element.missing("hfield"))?;
                let (field, half_height) = self.assets.height_field(asset, &spec.compiler)?;
                let half_extents = DVec3::new(field.half_extents[0], field.half_extents[1], half_height);
                mesh_mass = Some(MassProperties::of_solid(&Shape::Box { half_extents }));
                Shape::HeightField(field)
            }
            ("mesh" | "sdf", None) => return Err(element.missing("mesh")),
            ("mesh" | "sdf", Some(mesh)) => {
                if kind == "sdf" {
                    self.ignored.add(element, "a signed distance field is read as a mesh");
                }
                mesh_mass = has_mass.then(|| self.assets.mass(mesh));
                Shape::Mesh(mesh.mesh.clone())
            }
            (_, Some(mesh)) => {
                let (frame, size) = fit(kind, self.assets.fitting_box(mesh, &spec.compiler), spec);
                pose = compose(pose, frame);
                primitive(element, kind, size * element.length("fitscale")?.unwrap_or(1.0))?
            }
            (_, None) => primitive(element, kind, size)?,
        };
        Ok(Solid { shape, pose, mesh_mass })
    }

    pub(super) fn read_site(&mut self, element: Element<'a>, context: Context) -> Result<()> {
        let spec = self.spec(context.scope);
        let element = spec.with_defaults(element, "site", context.class)?;
        let index = self.builder.model.sites.len();
        element.check_room(index, MAX_PARTS, "sites")?;
        let kind = element.keyword("type", &TYPES[..6])?.unwrap_or("sphere");
        let (pose, size) = read_placement(element, spec, kind, SITE_SIZE)?;
        // A site may have no size, which the model's shapes cannot express.
        let shape = primitive(element, kind, size.map(|size| max(size, TINY)))?;
        if kind == "mesh" {
            self.ignored.add(element, "a site's mesh is replaced by a box of the site's size");
        }
        let name = self.names.define(Kind::Site, element, context.scope, index)?;
        self.builder.model.sites.push(Site {
            name,
            body: context.body,
            pose: compose(context.frame, pose),
            shape,
        });
        Ok(())
    }

    /// Removes the discarded geoms, and puts the pairs and exclusions in the order of their bodies.
    pub(super) fn finish_geoms(&mut self) {
        let Model { geoms, pairs, exclusions, .. } = &mut self.builder.model;
        pairs.sort_by_key(|pair| pair.geoms.map(|geom| geoms[geom].body));
        exclusions.sort();
        let mut new_indices = Vec::with_capacity(geoms.len());
        let mut count = 0;
        geoms.retain(|_| {
            let is_kept = !self.is_discarded[new_indices.len()];
            new_indices.push(count);
            count += usize::from(is_kept);
            is_kept
        });
        pairs.iter_mut().for_each(|pair| pair.geoms = pair.geoms.map(|geom| new_indices[geom]));
    }
}

/// The pose and the three size parameters, which `fromto` overrides.
fn read_placement(element: Element, spec: &Spec, kind: &str, default_size: f64) -> Result<(DPose3, DVec3)> {
    let size = DVec3::from_array(element.partial("size", [default_size; 3], MAX_LENGTH)?);
    let pose = spec.compiler.pose(element)?;
    let Some(ends) = element.array::<6>("fromto", MAX_LENGTH)? else { return Ok((pose, size)) };
    let (from, to) = (DVec3::from_slice(&ends), DVec3::from_slice(&ends[3..]));
    // MuJoCo's compiled Z axis points at the first end.
    let axis = unit(from - to).ok_or_else(|| element.attribute_error("fromto", "has no length"))?;
    let size = match kind {
        "capsule" | "cylinder" => DVec3::new(size.x, from.distance(to) / 2.0, 0.0),
        "box" | "ellipsoid" => DVec3::new(size.x, size.x, from.distance(to) / 2.0),
        _ => return Err(element.attribute_error("fromto", format!("cannot be used with a {kind}"))),
    };
    Ok((DPose3::from_parts(from.midpoint(to), rotation_from_axis(2, axis)), size))
}

fn primitive(element: Element, kind: &str, size: DVec3) -> Result<Shape> {
    let shape = match kind {
        "sphere" => Shape::Sphere { radius: size.x },
        "capsule" => Shape::Capsule { radius: size.x, half_length: size.y },
        "cylinder" => Shape::Cylinder { radius: size.x, half_length: size.y },
        "ellipsoid" => Shape::Ellipsoid { radii: size },
        _ => Shape::Box { half_extents: size },
    };
    if !has_size(&shape) {
        return Err(element.attribute_error("size", format!("must be positive for a {kind}")));
    }
    Ok(shape)
}

/// The size parameters of a primitive that stands for a box: around a bounding box, else of about the box's size.
fn fit(kind: &str, (frame, half): (DPose3, DVec3), spec: &Spec) -> (DPose3, DVec3) {
    let encloses = spec.compiler.fits_bounding_box;
    let radius = if encloses { max(half.x, half.y) } else { half.x.midpoint(half.y) };
    let size = match kind {
        "sphere" if encloses => DVec3::splat(half.max_element()),
        "sphere" => DVec3::splat(half.element_sum() / 3.0),
        "capsule" => DVec3::new(radius, max(half.z - if encloses { radius } else { radius / 2.0 }, 0.0), 0.0),
        "cylinder" => DVec3::new(radius, half.z, 0.0),
        _ => half,
    };
    (frame, size)
}
