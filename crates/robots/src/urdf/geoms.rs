//! The collisions and visuals of URDF links.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glamx::DVec3;

use super::read_origin;
use crate::builder::has_size;
use crate::files::{Cause, Files, folder_of, strip_folders};
use crate::ignored::Ignored;
use crate::limits::{MAX_LENGTH, MAX_PARTS};
use crate::model::*;
use crate::xml::Element;
use crate::{Result, UrdfOptions, mesh};

pub struct GeomReader<'a, 'f> {
    files: Files<'f>,
    options: UrdfOptions,
    /// Where relative file names are tried.
    folders: Vec<PathBuf>,
    strips_paths: bool,
    materials: BTreeMap<&'a str, Appearance>,
    /// By file name and the bits of the scale.
    meshes: BTreeMap<(&'a str, [u64; 3]), Cause<Vec<Shape>>>,
}

impl<'a, 'f> GeomReader<'a, 'f> {
    pub fn new(robot: Element<'a>, files: Files<'f>, options: &UrdfOptions) -> Result<Self> {
        let folder = folder_of(robot.path());
        let (mut folders, mut strips_paths) = (vec![folder.clone()], false);
        if let Some(compiler) = robot.child("mujoco").and_then(|mujoco| mujoco.child("compiler")) {
            if let Some(meshdir) = compiler.name("meshdir")? {
                folders.insert(0, folder.join(meshdir.replace('\\', "/")));
            }
            strips_paths = compiler.boolean("strippath", folders.len() > 1)?;
        }
        // Models written for PyBullet name their meshes from a folder further up.
        folders.extend([folder.join(".."), folder.join("../..")]);
        let (materials, meshes) = (BTreeMap::new(), BTreeMap::new());
        let mut reader = Self { files, options: *options, folders, strips_paths, materials, meshes };
        // A material that one visual defines may be named by any other.
        let links = robot.children_named("link").filter(|_| options.needs_visuals);
        let visuals = links.flat_map(|link| link.children_named("visual"));
        for material in [robot].into_iter().chain(visuals).flat_map(|owner| owner.children_named("material"))
        {
            if !options.needs_visuals {
                material.dismiss();
            } else if let (Some(name), Some(appearance)) =
                (material.name("name")?, reader.read_material(material)?)
            {
                reader.materials.entry(name).or_insert(appearance);
            }
        }
        Ok(reader)
    }

    pub fn read_link(
        &mut self,
        link: Element<'a>,
        body: usize,
        model: &mut Model,
        ignored: &mut Ignored,
    ) -> Result<()> {
        let kinds = [("collision", self.options.needs_collisions), ("visual", self.options.needs_visuals)];
        for (tag, is_needed) in kinds {
            for element in link.children_named(tag) {
                if is_needed {
                    self.read_geoms(element, body, model, ignored)?;
                } else {
                    element.dismiss();
                }
            }
        }
        Ok(())
    }

    fn read_geoms(
        &mut self,
        element: Element<'a>,
        body: usize,
        model: &mut Model,
        ignored: &mut Ignored,
    ) -> Result<()> {
        let is_visual = element.tag() == "visual";
        let (name, pose) = (element.name("name")?.unwrap_or_default(), read_origin(element)?);
        let mut appearance = Appearance::default();
        if is_visual && let Some(material) = element.child("material") {
            let named = material.name("name")?.and_then(|name| self.materials.get(name)).cloned();
            appearance = self.read_material(material)?.or(named).unwrap_or_default();
        }
        let Some(geometry) = element.child("geometry") else { return Ok(()) };
        let mask = if is_visual { 0 } else { u32::MAX };
        for shape in self.read_shapes(geometry, is_visual, ignored)? {
            element.check_room(model.geoms.len(), MAX_PARTS, "geoms")?;
            model.geoms.push(Geom {
                name: name.to_owned(),
                body,
                pose,
                shape,
                is_visual,
                memberships: mask,
                filter: mask,
                friction: 1.0,
                is_frictionless: false,
                priority: 0,
                group: i32::from(is_visual),
                appearance: appearance.clone(),
                origin: element.origin(),
            });
        }
        Ok(())
    }

    fn read_shapes(
        &mut self,
        geometry: Element<'a>,
        is_visual: bool,
        ignored: &mut Ignored,
    ) -> Result<Vec<Shape>> {
        let is_known =
            |child: &Element| matches!(child.tag(), "box" | "sphere" | "cylinder" | "capsule" | "mesh");
        let Some(element) = geometry.children().find(is_known) else { return Ok(Vec::new()) };
        element.mark_read();
        let length = |name| element.length(name)?.ok_or_else(|| element.missing(name));
        let shape = match element.tag() {
            "box" => Shape::Box {
                half_extents: element.vector("size")?.ok_or_else(|| element.missing("size"))? / 2.0,
            },
            "sphere" => Shape::Sphere { radius: length("radius")? },
            "cylinder" => Shape::Cylinder { radius: length("radius")?, half_length: length("length")? / 2.0 },
            "capsule" => Shape::Capsule { radius: length("radius")?, half_length: length("length")? / 2.0 },
            _ => return self.read_mesh(element, is_visual, ignored),
        };
        if !has_size(&shape) {
            ignored.add(element, &format!("a <{}> without a positive size is ignored", element.tag()));
            return Ok(Vec::new());
        }
        Ok(vec![shape])
    }

    fn read_mesh(
        &mut self,
        element: Element<'a>,
        is_visual: bool,
        ignored: &mut Ignored,
    ) -> Result<Vec<Shape>> {
        let name = element.required_name("filename")?;
        let scale = match *element.list("scale", 1..=3, MAX_LENGTH)? {
            [] => DVec3::ONE,
            [uniform] => DVec3::splat(uniform),
            [x, y, z] => DVec3::new(x, y, z),
            _ => return Err(element.attribute_error("scale", "needs 3 numbers")),
        };
        let key = (name, scale.to_array().map(f64::to_bits));
        if !self.meshes.contains_key(&key) {
            let shapes = self.load_mesh(element, name, scale);
            self.meshes.insert(key, shapes);
        }
        match &self.meshes[&key] {
            Ok(shapes) => Ok(shapes.clone()),
            Err(cause) if is_visual && !self.files.is_exhausted() => {
                ignored.add(element, &format!("a visual mesh is left out: {cause}"));
                Ok(Vec::new())
            }
            Err(cause) => Err(element.error(cause)),
        }
    }

    fn load_mesh(&mut self, element: Element, name: &str, scale: DVec3) -> Cause<Vec<Shape>> {
        let mut file = self.files.read(name, element.path(), &self.folders);
        if self.strips_paths && file.is_err() {
            file = self.files.read(strip_folders(name), element.path(), &self.folders).or(file);
        }
        let meshes = mesh::parse(&file?, &mut self.files).map_err(|error| error.0)?;
        let scaled = meshes.into_iter().map(|mut part| {
            self.files.count_mesh(mesh::size(&part))?;
            mesh::transform(&mut part, scale.element_product() < 0.0, |vertex| vertex * scale);
            mesh::validate(&part)?;
            Ok(Shape::Mesh(Arc::new(part)))
        });
        scaled.collect()
    }

    /// `None` if the element only names a material.
    fn read_material(&mut self, element: Element) -> Result<Option<Appearance>> {
        let color = element.child("color").map_or(Ok(None), |color| color.color("rgba"))?;
        let mut material = None;
        if let Some(name) = element.child("texture").map_or(Ok(None), |texture| texture.name("filename"))? {
            let folders = [folder_of(element.path())];
            let texture =
                self.files.locate(name, element.path(), &folders).map_err(|cause| element.error(cause))?;
            material = Some(Material { roughness: 0.5, reflectance: 0.5, texture, ..Material::default() });
        }
        Ok((color.is_some() || material.is_some()).then_some(Appearance { color, material }))
    }
}
