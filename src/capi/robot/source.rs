//! Where a loader finds its files, and the options that both robot loaders have.

use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::capi::base::context::as_callback;
use crate::capi::collider::RxColliderDesc;
use crate::capi::prelude::*;
use crate::capi::rigid_body::RxRigidBodyDesc;
use crate::robot::{LoadOptions, file};
use crate::shape::{MAX_EXTENT, Shape};
use crate::tasks::StandardFloatMode;

/// Gives a file's contents, which must last until it is next called or the load ends, and returns 1. It returns 0 for a
/// file that is not there. `path` is as the file names it, joined to the folders that apply.
pub type RxFileResolver = Option<
    unsafe extern "C" fn(user_data: *mut c_void, path: *const c_char, contents: *mut RxByteView) -> RxBool,
>;

/// A file to load, and where to find those that it names. Zero all that you do not need.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxFileSource {
    /// In UTF-8. It names the file in errors, and its folder is the base of relative paths.
    pub path: *const c_char,
    /// If it is not empty, this is read in place of the file at `path`.
    pub contents: RxByteView,
    /// If it is given, it supplies every file and none is opened.
    pub resolver: RxFileResolver,
    pub userData: *mut c_void,
    /// NULL, or the folders to search for `package://NAME`, separated as in the system's PATH.
    pub packagePath: *const c_char,
    /// Whether a URDF's collision meshes become their convex hulls, as an MJCF file's always do.
    pub useConvexHulls: RxBool,
}

/// # Safety
/// If it is not NULL, `text` is terminated, and stays as it is for `'a`.
pub(super) unsafe fn text<'a>(argument: &'static str, text: *const c_char) -> Result<&'a str> {
    if text.is_null() {
        return Err(Error::new(ErrorKind::NullPointer, argument, "is null"));
    }
    // SAFETY: passed on to the caller.
    unsafe { CStr::from_ptr(text) }
        .to_str()
        .map_err(|error| Error::invalid(argument, format_args!("must be UTF-8: {error}")))
}

/// Runs a reader in the standard floating-point mode. Its errors name `argument`.
pub(super) fn run<T>(argument: &'static str, read: impl FnOnce() -> file::Result<T>) -> Result<T> {
    let _mode = StandardFloatMode::enter();
    read().map_err(|error| Error::invalid(argument, format_args!("cannot be loaded: {error}")))
}

pub(super) fn on_disk(path: &Path) -> file::Source<'_> {
    file::Source { path, text: None, resolver: None, package_folders: &[] }
}

impl RxFileSource {
    /// # Safety
    /// Its pointers are valid, and its resolver can be called.
    pub(super) unsafe fn read<T>(&self, read: impl FnOnce(file::Source) -> file::Result<T>) -> Result<T> {
        // SAFETY: passed on to the caller.
        let (path, contents, packages) = unsafe {
            let packages = (!self.packagePath.is_null())
                .then(|| text("source.packagePath", self.packagePath))
                .transpose()?;
            (
                text("source.path", self.path)?,
                slice("source.contents", self.contents.data, self.contents.count)?,
                packages,
            )
        };
        let folders: Vec<PathBuf> = packages.iter().flat_map(std::env::split_paths).collect();
        let mut resolver = self.resolver.map(|callback| {
            move |path: &Path| {
                let (path, mut view) = (std::ffi::CString::new(path.to_str()?).ok()?, RxByteView::default());
                // SAFETY: as above. One byte past the loaders' limit is enough for them to refuse the file.
                unsafe {
                    let is_there = as_callback(|| callback(self.userData, path.as_ptr(), &mut view)).0 != 0;
                    is_there.then(|| {
                        slice("contents", view.data, view.count.min(file::limits::MAX_FILE_BYTES + 1))
                            .ok()
                            .map(<[u8]>::to_vec)
                    })?
                }
            }
        });
        let resolver = resolver.as_mut().map(|resolver| resolver as file::Resolver);
        run("source", || {
            read(file::Source {
                path: Path::new(path),
                text: (!contents.is_empty()).then_some(contents),
                resolver,
                package_folders: &folders,
            })
        })
    }
}

/// The options with everything that only one loader has turned off. Errors name the field.
pub(super) fn common_options(
    switches: [(&'static str, RxBool); 5],
    shift: RxPose,
    scale: RxReal,
    blueprints: (&RxColliderDesc, &RxRigidBodyDesc),
) -> Result<LoadOptions> {
    let [collides_collisions, collides_visuals, applies_masses, joint_contacts, fixes_roots] =
        switches.map(|(name, value)| value.checked(name));
    let shift = shift.checked("shift")?;
    if shift.translation.abs().max_element() > MAX_EXTENT {
        return Err(Error::invalid("shift", format_args!("must be within {MAX_EXTENT:e} of the origin")));
    }
    if !(1e-6..=1e6).contains(&error::positive("scale", scale)?) {
        return Err(Error::invalid("scale", format_args!("must be from 1e-6 to 1e6, got {scale}")));
    }
    let collider = blueprints
        .0
        .build_with(|| Shape::ball(1.0).map(Arc::new))
        .and_then(|desc| desc.check().map(|()| desc));
    let body = blueprints.1.checked().and_then(|desc| desc.check().map(|()| desc));
    Ok(LoadOptions {
        collides_collisions: collides_collisions?,
        collides_visuals: collides_visuals?,
        applies_masses: applies_masses?,
        joint_contacts: joint_contacts?,
        fixes_roots: fixes_roots?,
        skips_planes: false,
        drops_impulse_dynamics: false,
        uses_hulls: false,
        shift,
        scale,
        collider: collider.map_err(|error| error.within("colliderBlueprint"))?,
        body: body.map_err(|error| error.within("rigidBodyBlueprint"))?,
    })
}
