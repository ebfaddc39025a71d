#![no_main]

use std::path::Path;

use riposte_robots::{Model, Source, UrdfOptions, read_meshes, read_mjcf, read_urdf};

/// Separates the main file from the contents of every file that it names.
const SEPARATOR: &[u8] = b"\n====\n";

fn with_source<T>(name: &str, data: &[u8], read: impl FnOnce(Source) -> T) -> T {
    let split = data.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
    let (text, other) =
        split.map_or((data, None), |end| (&data[..end], Some(&data[end + SEPARATOR.len()..])));
    let mut resolver = |_: &Path| other.map(<[u8]>::to_vec);
    read(Source {
        path: Path::new(name),
        text: Some(text),
        resolver: Some(&mut resolver),
        package_folders: &[],
    })
}

fn check(mut model: Model) {
    model.scale(2.0);
    for (index, body) in model.bodies.iter().enumerate().skip(1) {
        assert!(body.parent < index && body.pose.is_finite() && body.inertial_frame.is_finite());
        assert!(body.mass.is_finite() && body.inertia.is_finite() && body.inertia.min_element() >= 0.0);
    }
    assert!(model.joints.iter().all(|joint| joint.frame.is_finite() && joint.range.min <= joint.range.max));
    assert!(model.geoms.iter().all(|geom| geom.pose.is_finite() && geom.body < model.bodies.len()));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let is_odd = data.len() % 2 == 1;
    let options =
        UrdfOptions { fixes_roots: false, squeezes: is_odd, needs_collisions: true, needs_visuals: true };
    let urdf = with_source("robot.urdf", data, |source| read_urdf(source, &options));
    let mjcf = with_source("robot.xml", data, |source| read_mjcf(source, &|_| None));
    [urdf, mjcf].into_iter().flatten().for_each(check);
    for name in ["part", "part.msh"] {
        _ = with_source(name, data, read_meshes);
    }
});
