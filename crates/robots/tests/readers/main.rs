//! Reads small models from memory. Expected values come from mechanics or from MuJoCo's manual.

mod limits;
mod meshes;
mod mjcf_mechanisms;
mod mjcf_tree;
mod untidy;
mod urdf;

use std::path::Path;

use glamx::DVec3;
use riposte_robots::*;

/// Paths and contents, the main file first.
type Folder<'a> = [(&'a str, &'a [u8])];

const EVERYTHING: UrdfOptions =
    UrdfOptions { fixes_roots: false, squeezes: false, needs_collisions: true, needs_visuals: true };

/// The corner of the unit cube at the origin, which has the volume 1/6.
const TETRAHEDRON: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

fn with_files<T>(files: &Folder, read: impl FnOnce(Source) -> T) -> T {
    let mut resolver =
        |path: &Path| files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.to_vec());
    read(Source {
        path: Path::new(files[0].0),
        text: None,
        resolver: Some(&mut resolver),
        package_folders: &[],
    })
}

/// Only for four points in the order of `TETRAHEDRON`.
fn hull(points: &[DVec3]) -> Option<Mesh> {
    let triangles = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    (points.len() == 4).then(|| Mesh { vertices: points.to_vec(), triangles, uvs: Vec::new() })
}

fn mjcf_with(sections: &str, others: &Folder) -> Result<Model> {
    let text = format!("<mujoco>{sections}</mujoco>");
    with_files(&[&[("m.xml", text.as_bytes())], others].concat(), |source| read_mjcf(source, &hull))
}

fn mjcf(sections: &str) -> Model {
    mjcf_with(sections, &[]).unwrap()
}

fn urdf_with(elements: &str, options: UrdfOptions, others: &Folder) -> Result<Model> {
    let text = format!("<robot name='r'>{elements}</robot>");
    let main = ("ws/arm/urdf/r.urdf", text.as_bytes());
    with_files(&[&[main], others].concat(), |source| read_urdf(source, &options))
}

fn meshes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Mesh>> {
    with_files(&[(name, bytes.as_ref())], read_meshes)
}

fn body_names(model: &Model) -> Vec<&str> {
    model.bodies.iter().map(|body| body.name.as_str()).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * (1.0 + expected.abs()), "{found} is not {expected}");
}

#[track_caller]
fn assert_near(found: DVec3, expected: [f64; 3]) {
    let expected = DVec3::from_array(expected);
    assert!(found.distance(expected) <= 1e-9 * (1.0 + expected.length()), "{found} is not {expected}");
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let Err(Error(message)) = result else { panic!("accepted, instead of: {cause}") };
    assert!(message.contains(cause), "{message}");
}

#[track_caller]
fn assert_ignored(model: &Model, text: &str) {
    assert!(model.ignored.iter().any(|line| line.contains(text)), "{:?}", model.ignored);
}
