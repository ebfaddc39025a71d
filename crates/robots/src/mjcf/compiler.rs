//! The settings of `<compiler>`, and the attributes whose meaning depends on them.

use std::path::PathBuf;

use glamx::{DMat3, DPose3, DQuat, DVec3};

use crate::files::{folder_of, strip_folders};
use crate::limits::MAX_NUMBER;
use crate::math::{euler, quaternion, rotation_about, rotation_from_axis, unit};
use crate::xml::Element;
use crate::{Range, Result};

#[derive(Default)]
pub struct Compiler {
    /// Radians in the file's unit of angle.
    pub angle_unit: f64,
    euler_sequence: [u8; 3],
    infers_limits: bool,
    /// `None` to use the geoms only of bodies without an `<inertial>`.
    pub inertia_from_geoms: Option<bool>,
    pub inertia_groups: [f64; 2],
    pub min_mass: f64,
    pub min_inertia: f64,
    pub balances_inertia: bool,
    pub total_mass: f64,
    pub discards_visuals: bool,
    pub fits_bounding_box: bool,
    strips_paths: bool,
    folder: PathBuf,
    mesh_folder: String,
    texture_folder: String,
}

impl Compiler {
    pub fn read(root: Element) -> Result<Self> {
        let mut compiler = Self {
            angle_unit: 1.0_f64.to_radians(),
            euler_sequence: *b"xyz",
            infers_limits: true,
            inertia_groups: [0.0, 5.0],
            folder: folder_of(root.path()),
            ..Self::default()
        };
        root.children_named("compiler").try_for_each(|element| compiler.update(element))?;
        Ok(compiler)
    }

    fn update(&mut self, element: Element) -> Result<()> {
        element.dismiss_attributes(&["usethread", "saveinertial", "savecompiled"]);
        element.keyword("coordinate", &["local"])?;
        if let Some(unit) = element.keyword("angle", &["degree", "radian"])? {
            self.angle_unit = if unit == "degree" { 1.0_f64.to_radians() } else { 1.0 };
        }
        if let Some(letters) = element.text("eulerseq") {
            let sequence = <[u8; 3]>::try_from(letters.as_bytes()).ok();
            self.euler_sequence = sequence
                .filter(|sequence| sequence.iter().all(|letter| b"xyzXYZ".contains(letter)))
                .ok_or_else(|| element.attribute_error("eulerseq", "is not three of the letters xyzXYZ"))?;
        }
        if element.has("inertiafromgeom") {
            self.inertia_from_geoms = element.boolean_or_auto("inertiafromgeom")?;
        }
        self.inertia_groups = element.partial("inertiagrouprange", self.inertia_groups, MAX_NUMBER)?;
        self.min_mass = element.non_negative("boundmass")?.unwrap_or(self.min_mass);
        self.min_inertia = element.non_negative("boundinertia")?.unwrap_or(self.min_inertia);
        self.total_mass = element.number("settotalmass")?.unwrap_or(self.total_mass);
        self.infers_limits = element.boolean("autolimits", self.infers_limits)?;
        self.balances_inertia = element.boolean("balanceinertia", self.balances_inertia)?;
        self.discards_visuals = element.boolean("discardvisual", self.discards_visuals)?;
        self.fits_bounding_box = element.boolean("fitaabb", self.fits_bounding_box)?;
        self.strips_paths = element.boolean("strippath", self.strips_paths)?;
        for (name, folder) in [("meshdir", &mut self.mesh_folder), ("texturedir", &mut self.texture_folder)] {
            if let Some(given) = element.name(name)?.or(element.name("assetdir")?) {
                *folder = given.replace('\\', "/");
            }
        }
        Ok(())
    }

    /// The name of an asset's file, and the folders in which to try it.
    pub fn asset_file<'a>(&self, asset: Element<'a>) -> Result<Option<(&'a str, [PathBuf; 3])>> {
        let Some(name) = asset.name("file")? else { return Ok(None) };
        let within = if asset.tag() == "texture" { &self.texture_folder } else { &self.mesh_folder };
        let own = folder_of(asset.path());
        let folders = [self.folder.join(within), own.join(within), own];
        Ok(Some((if self.strips_paths { strip_folders(name) } else { name }, folders)))
    }

    pub fn euler(&self, angles: DVec3) -> DQuat {
        euler(angles * self.angle_unit, self.euler_sequence)
    }

    pub fn pose(&self, element: Element) -> Result<DPose3> {
        let mut rotation = DQuat::IDENTITY;
        // An orientation replaces that of a default, in whichever form each is given.
        for layer in element.layers() {
            let mut given = None;
            for name in ["quat", "axisangle", "euler", "xyaxes", "zaxis"] {
                if layer.text(name).is_some_and(|text| !text.trim().is_empty()) {
                    if let Some(other) = given.replace(name) {
                        return Err(
                            layer.attribute_error(name, format!("cannot be given together with {other}"))
                        );
                    }
                    let found = self.rotation(layer, name)?;
                    rotation = found.ok_or_else(|| layer.attribute_error(name, "defines no rotation"))?;
                }
            }
        }
        Ok(DPose3::from_parts(element.vector("pos")?.unwrap_or_default(), rotation))
    }

    fn rotation(&self, element: Element, name: &str) -> Result<Option<DQuat>> {
        Ok(match name {
            "quat" => element.array(name, MAX_NUMBER)?.and_then(quaternion),
            "axisangle" => element.array(name, MAX_NUMBER)?.and_then(|[x, y, z, angle]| {
                Some(rotation_about(unit(DVec3::new(x, y, z))?, angle * self.angle_unit))
            }),
            "euler" => element.vector(name)?.map(|angles| self.euler(angles)),
            "xyaxes" => element.array::<6>(name, MAX_NUMBER)?.and_then(|axes| {
                let (x, y) = (unit(DVec3::from_slice(&axes))?, DVec3::from_slice(&axes[3..]));
                let y = unit(y - x * x.dot(y))?;
                Some(DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize())
            }),
            _ => element.vector(name)?.and_then(unit).map(|axis| rotation_from_axis(2, axis)),
        })
    }

    /// From a pair of attributes such as `ctrllimited` and `ctrlrange`, whose names begin with `prefix`.
    pub fn range(&self, element: Element, prefix: &str) -> Result<Range> {
        let (flag, name) = (format!("{prefix}limited"), format!("{prefix}range"));
        let [min, max] = element.bounds(&name)?.unwrap_or_default();
        match element.boolean_or_auto(&flag)? {
            None if !self.infers_limits && [min, max] != [0.0; 2] => {
                Err(element.attribute_error(&name, format!("needs {flag}, since autolimits is false")))
            }
            None | Some(true) if min < max => Ok(Range { min, max }),
            None | Some(false) => Ok(Range::ALL),
            Some(true) => Err(element.attribute_error(&name, "must have a lower bound below the upper one")),
        }
    }
}
