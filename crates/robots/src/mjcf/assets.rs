//! Meshes, height fields and materials. Each is read once, when a geom first uses it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glamx::{DPose3, DVec3};

use super::compiler::Compiler;
use super::height_field;
use super::spec::Spec;
use crate::files::{File, Files};
use crate::limits::{MAX_LENGTH, MAX_MESH_SIZE, MAX_NUMBER};
use crate::mass::{MassProperties, MeshMass};
use crate::math::{max, quaternion};
use crate::model::*;
use crate::xml::Element;
use crate::{Hull, Result, mesh};

/// A geom of this colour takes that of its material.
const DEFAULT_GEOM_COLOR: [f32; 4] = [0.5, 0.5, 0.5, 1.0];
const MIN_ROUGHNESS: f64 = 0.04;

pub struct MeshAsset {
    pub mesh: Arc<Mesh>,
    /// The keyword of the `inertia` attribute.
    mode: &'static str,
    mass: OnceCell<MassProperties>,
    fitting_box: OnceCell<(DPose3, DVec3)>,
}

/// The maps go by the index of the asset's element.
pub struct Assets<'h, 'f> {
    files: Files<'f>,
    hull: Hull<'h>,
    meshes: BTreeMap<usize, Result<Rc<MeshAsset>>>,
    height_fields: BTreeMap<usize, (Arc<HeightField>, f64)>,
    materials: BTreeMap<usize, Appearance>,
}

impl<'h, 'f> Assets<'h, 'f> {
    pub fn new(files: Files<'f>, hull: Hull<'h>) -> Self {
        Self {
            files,
            hull,
            meshes: BTreeMap::new(),
            height_fields: BTreeMap::new(),
            materials: BTreeMap::new(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.files.is_exhausted()
    }

    fn read_file(&mut self, asset: Element, compiler: &Compiler) -> Result<Option<File>> {
        let Some((name, folders)) = compiler.asset_file(asset)? else { return Ok(None) };
        self.files.read(name, asset.path(), &folders).map(Some).map_err(|cause| asset.error(cause))
    }

    pub fn mesh(&mut self, asset: Element, compiler: &Compiler) -> Result<Rc<MeshAsset>> {
        if !self.meshes.contains_key(&asset.index) {
            let loaded = self.load_mesh(asset, compiler);
            self.meshes.insert(asset.index, loaded);
        }
        self.meshes[&asset.index].clone()
    }

    fn load_mesh(&mut self, asset: Element, compiler: &Compiler) -> Result<Rc<MeshAsset>> {
        let mut mesh = match self.read_file(asset, compiler)? {
            Some(file) => {
                mesh::merge(mesh::parse(&file, &mut self.files).map_err(|error| asset.error(error))?)
            }
            None => read_inline_mesh(asset)?,
        };
        self.files.count_mesh(mesh::size(&mesh)).map_err(|cause| asset.error(cause))?;
        let scale = asset.vector("scale")?.unwrap_or(DVec3::ONE);
        let rotation = quaternion(asset.array("refquat", MAX_NUMBER)?.unwrap_or([1.0, 0.0, 0.0, 0.0]));
        let rotation = rotation.ok_or_else(|| asset.attribute_error("refquat", "defines no rotation"))?;
        let reference = DPose3::from_parts(asset.vector("refpos")?.unwrap_or_default(), rotation);
        let is_mirrored = scale.element_product() < 0.0;
        mesh::transform(&mut mesh, is_mirrored, |vertex| reference.inverse_transform_point(vertex) * scale);
        mesh::validate(&mesh).map_err(|cause| asset.error(cause))?;
        let mode = asset.keyword("inertia", &["legacy", "convex", "exact", "shell"])?.unwrap_or("legacy");
        Ok(Rc::new(MeshAsset {
            mesh: Arc::new(mesh),
            mode,
            mass: OnceCell::new(),
            fitting_box: OnceCell::new(),
        }))
    }

    /// At unit density. Zero for a flat mesh.
    pub fn mass(&self, asset: &MeshAsset) -> MassProperties {
        *asset.mass.get_or_init(|| {
            let mode = match asset.mode {
                "shell" => MeshMass::Shell,
                "exact" => MeshMass::Signed,
                _ => MeshMass::Unsigned,
            };
            let properties = if asset.mode == "convex" || asset.mesh.triangles.is_empty() {
                (self.hull)(&asset.mesh.vertices).and_then(|hull| MassProperties::of_mesh(&hull, mode))
            } else {
                MassProperties::of_mesh(&asset.mesh, mode)
            };
            properties.unwrap_or(MassProperties::ZERO)
        })
    }

    /// The pose and half extents of a box along the principal axes: the bounding one, or the one of equal inertia.
    pub fn fitting_box(&self, asset: &MeshAsset, compiler: &Compiler) -> (DPose3, DVec3) {
        *asset.fitting_box.get_or_init(|| {
            let mass = self.mass(asset);
            if mass.mass > 0.0 && !compiler.fits_bounding_box {
                return (mass.frame, mass.equivalent_box());
            }
            let points = asset.mesh.vertices.iter().map(|&vertex| mass.frame.inverse_transform_point(vertex));
            let (low, high) =
                points.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
            (mass.frame.prepend_translation(low.midpoint(high)), (high - low) / 2.0)
        })
    }

    /// With the half height of the box that stands for it in a body's mass.
    pub fn height_field(&mut self, asset: Element, compiler: &Compiler) -> Result<(Arc<HeightField>, f64)> {
        if !self.height_fields.contains_key(&asset.index) {
            let (field, half_height) = height_field::read(asset, self.read_file(asset, compiler)?)?;
            self.files.count_mesh(field.heights.len()).map_err(|cause| asset.error(cause))?;
            self.height_fields.insert(asset.index, (Arc::new(field), half_height));
        }
        Ok(self.height_fields[&asset.index].clone())
    }

    pub fn appearance<'a>(&mut self, geom: Element, spec: &'a Spec<'a>) -> Result<Appearance> {
        let color = geom.color("rgba")?;
        let Some(asset) = spec.asset(geom, "material")? else {
            return Ok(Appearance { color, material: None });
        };
        if !self.materials.contains_key(&asset.index) {
            let material = self.read_material(asset, spec)?;
            self.materials.insert(asset.index, material);
        }
        let mut appearance = self.materials[&asset.index].clone();
        appearance.color = color.filter(|&color| color != DEFAULT_GEOM_COLOR).or(appearance.color);
        if let (Some([red, green, blue, _]), Some(material)) = (appearance.color, &mut appearance.material) {
            material.emissive = [red, green, blue].map(|channel| channel * material.emissive[0]);
            geom.count_bytes(material.texture.len());
        }
        Ok(appearance)
    }

    /// Its emission is that of a white surface.
    fn read_material<'a>(&mut self, asset: Element, spec: &'a Spec<'a>) -> Result<Appearance> {
        let color_layer = asset.children().find(|layer| matches!(layer.text("role"), Some("rgb" | "rgba")));
        color_layer.into_iter().for_each(Element::mark_read);
        let mut texture = String::new();
        if let Some(source) = spec.asset(color_layer.unwrap_or(asset), "texture")? {
            match spec.compiler.asset_file(source)? {
                Some((name, folders)) => {
                    texture = self
                        .files
                        .locate(name, source.path(), &folders)
                        .map_err(|cause| source.error(cause))?;
                }
                None => source.mark_unread(),
            }
        }
        let number = |name, default| Ok(asset.length(name)?.filter(|&value| value >= 0.0).unwrap_or(default));
        let material = Material {
            metallic: number("metallic", 0.0)? as f32,
            roughness: number("roughness", max(1.0 - number("shininess", 0.5)?, MIN_ROUGHNESS))? as f32,
            reflectance: number("specular", 0.5)? as f32,
            emissive: [number("emission", 0.0)? as f32; 3],
            texture,
        };
        Ok(Appearance { color: Some(asset.color("rgba")?.unwrap_or([1.0; 4])), material: Some(material) })
    }
}

fn read_inline_mesh(asset: Element) -> Result<Mesh> {
    let triples = |name, limit| {
        let numbers = asset.list(name, 3..=3 * MAX_MESH_SIZE / 2, limit)?;
        match numbers.as_chunks::<3>() {
            (triples, []) => Ok(triples.to_vec()),
            _ => Err(asset.attribute_error(name, "needs a multiple of 3 numbers")),
        }
    };
    let (vertices, faces) = (triples("vertex", MAX_LENGTH)?, triples("face", MAX_MESH_SIZE as f64)?);
    if vertices.is_empty() {
        return Err(asset.error("file or vertex is needed: built-in and plugin meshes are not supported"));
    } else if faces.iter().flatten().any(|&index| f64::from(index as u32) != index) {
        return Err(asset.attribute_error("face", "has a number that is not an index"));
    }
    let uvs = asset.list("texcoord", 2 * vertices.len()..=2 * vertices.len(), MAX_NUMBER)?;
    Ok(Mesh {
        vertices: vertices.into_iter().map(DVec3::from_array).collect(),
        triangles: faces.into_iter().map(|face| face.map(|index| index as u32)).collect(),
        uvs: uvs.as_chunks().0.iter().map(|uv| uv.map(|value| value as f32)).collect(),
    })
}
