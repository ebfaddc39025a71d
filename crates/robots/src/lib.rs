//! Reads URDF, MJCF, STL, OBJ and DAE files into a plain [`Model`]. MuJoCo defines what a file means.

mod builder;
mod files;
mod ignored;
pub mod limits;
mod mass;
mod math;
mod mesh;
mod mjcf;
pub mod model;
mod scale;
mod softness;
mod urdf;
mod xml;

use std::fmt;
use std::path::{Path, PathBuf};

pub use mesh::read_meshes;
pub use mjcf::read_mjcf;
pub use model::*;
pub use urdf::read_urdf;

/// "FILE:LINE: cause", naming the element, the attribute and the offending text.
#[derive(Clone, Debug)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub type Result<T> = std::result::Result<T, Error>;

/// With a resolver, no other file is opened or probed. It returns `None` for a file that is not there.
pub type Resolver<'a> = &'a mut dyn FnMut(&Path) -> Option<Vec<u8>>;

/// Gives the triangles of the convex hull of some points, with its own vertices, or `None` if they are flat.
pub type Hull<'a> = &'a dyn Fn(&[glamx::DVec3]) -> Option<Mesh>;

pub struct Source<'a> {
    /// The main file. It names the file in errors, and its folder is the base of relative paths.
    pub path: &'a Path,
    /// Its contents, if they are not to be read from `path`.
    pub text: Option<&'a [u8]>,
    pub resolver: Option<Resolver<'a>>,
    /// Searched for `package://NAME` before the file's ancestors: as FOLDER/NAME, or FOLDER itself if so named.
    pub package_folders: &'a [PathBuf],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct UrdfOptions {
    /// Whether links without a parent are fixed to the world.
    pub fixes_roots: bool,
    /// Whether links without a visual, a collision or a mass become sites.
    pub squeezes: bool,
    /// Whether `<collision>` elements become geoms. Their meshes are not opened otherwise.
    pub needs_collisions: bool,
    /// The same for `<visual>` elements.
    pub needs_visuals: bool,
}

impl JointKind {
    /// How many numbers it has in `qpos`.
    pub fn position_len(self) -> usize {
        match self {
            Self::Free => 7,
            Self::Ball => 4,
            Self::Planar => 3,
            Self::Slide | Self::Hinge => 1,
        }
    }

    /// How many degrees of freedom it has.
    pub fn velocity_len(self) -> usize {
        match self {
            Self::Free => 6,
            Self::Ball | Self::Planar => 3,
            Self::Slide | Self::Hinge => 1,
        }
    }
}
