//! Bodies, joints, geoms and assets.

use std::f64::consts::{FRAC_PI_2, PI};

use super::*;

fn body_of(contents: &str) -> Body {
    mjcf(&format!("<worldbody><body>{contents}</body></worldbody>")).bodies.remove(1)
}

#[test]
fn defaults_nest_and_fill_in_partial_arrays() {
    let model = mjcf(
        "<default><default class='a'><geom type='box' size='4'/></default><geom size='1 2 3' euler='90 0 0'/></default>
         <worldbody><body childclass='a'><geom size='5 6' quat='1 0 0 0'/><geom class='main'/></body></worldbody>",
    );
    assert!(
        matches!(model.geoms[0].shape, Shape::Box { half_extents } if half_extents.to_array() == [5.0, 6.0, 3.0])
    );
    assert!(matches!(model.geoms[1].shape, Shape::Sphere { radius: 1.0 }));
    assert_near(model.geoms[0].pose.rotation * DVec3::Y, [0.0, 1.0, 0.0]);
    assert_near(model.geoms[1].pose.rotation * DVec3::Y, [0.0, 0.0, 1.0]);
    assert!(model.ignored.is_empty(), "{:?}", model.ignored);
}

#[test]
fn every_form_of_orientation_gives_the_same_turn() {
    for form in
        ["quat='1 0 1 0'", "axisangle='0 2 0 90'", "euler='0 90 0'", "xyaxes='0 0 -1 0 1 1'", "zaxis='3 0 0'"]
    {
        let rotation = mjcf(&format!("<worldbody><body {form}/></worldbody>")).bodies[1].pose.rotation;
        assert_near(rotation * DVec3::new(1.0, 2.0, 3.0), [3.0, 2.0, -1.0]);
    }
    for (sequence, z) in [("xyz", [1.0, 0.0, 0.0]), ("XYZ", [0.0, -1.0, 0.0])] {
        let model =
            mjcf(&format!("<compiler eulerseq='{sequence}'/><worldbody><body euler='90 90 0'/></worldbody>"));
        assert_near(model.bodies[1].pose.rotation * DVec3::Z, z);
    }
}

#[test]
fn primitives_have_their_textbook_mass_and_inertia() {
    assert_close(body_of("<geom size='1'/>").mass, 4000.0 / 3.0 * PI);
    assert_close(body_of("<geom type='capsule' size='1' fromto='0 0 0 0 3 0' density='3'/>").mass, 13.0 * PI);
    assert_near(body_of("<geom type='ellipsoid' size='1 2 3' mass='5'/>").inertia, [13.0, 10.0, 5.0]);
    assert_near(body_of("<geom type='box' size='1 2 3' mass='3'/>").inertia, [13.0, 10.0, 5.0]);
    assert_near(body_of("<geom type='cylinder' size='2 3' mass='1'/>").inertia, [4.0, 4.0, 2.0]);
    assert_near(body_of("<geom size='1' mass='3' shellinertia='true'/>").inertia, [2.0; 3]);
    assert_near(body_of("<geom type='box' size='1 1 1' mass='9' shellinertia='true'/>").inertia, [10.0; 3]);
}

#[test]
fn geoms_add_by_the_parallel_axis_theorem() {
    let body =
        body_of("<geom size='1' mass='5'/><geom size='1' mass='5' pos='2 2 0'/><geom size='1' group='6'/>");
    assert_near(body.inertial_frame.translation, [1.0, 1.0, 0.0]);
    assert_near(body.inertia, [24.0, 24.0, 4.0]);
    assert_close(
        (body.inertial_frame.rotation * DVec3::Z).dot(DVec3::new(1.0, 1.0, 0.0)).abs(),
        2.0_f64.sqrt(),
    );
}

#[test]
fn the_compiler_adjusts_masses() {
    let tree =
        "<worldbody><body><inertial pos='0 0 0' mass='3' diaginertia='1 1 4'/><body/></body></worldbody>";
    assert_refused(mjcf_with(tree, &[]), "balanceinertia");
    let model = mjcf(&format!("<compiler balanceinertia='true' boundmass='1' settotalmass='8'/>{tree}"));
    assert_eq!([model.bodies[1].mass, model.bodies[2].mass], [6.0, 2.0]);
    assert_near(model.bodies[1].inertia, [4.0; 3]);
    assert_near(
        body_of("<inertial pos='0 0 0' mass='1' fullinertia='3 3 3 1 0 0'/>").inertia,
        [4.0, 3.0, 2.0],
    );
}

#[test]
fn meshes_have_mass_from_files_and_from_points() {
    for source in ["file='t.obj'", "file='t.obj' inertia='exact'", "vertex='0 0 0 1 0 0 0 1 0 0 0 1'"] {
        let sections = format!(
            "<compiler meshdir='parts'/><asset><mesh name='t' {source} scale='-2 1 1'/></asset>
             <worldbody><body><geom type='mesh' mesh='t' density='3'/></body></worldbody>"
        );
        let model = mjcf_with(&sections, &[("parts/t.obj", TETRAHEDRON.as_bytes())]).unwrap();
        assert_close(model.bodies[1].mass, 1.0);
        assert_near(model.bodies[1].inertial_frame.translation, [-0.5, 0.25, 0.25]);
        assert_close(model.bodies[1].inertia.element_sum(), 2.0 * 3.0 / 80.0 * 6.0);
    }
}

#[test]
fn a_missing_mesh_is_an_error_only_if_the_physics_needs_it() {
    let load = |attributes: &str| {
        let geom = format!("<geom type='mesh' mesh='gone' {attributes}/>");
        mjcf_with(
            &format!("<asset>\n<mesh file='gone.stl'/></asset><worldbody><body>{geom}</body></worldbody>"),
            &[],
        )
    };
    assert_refused(load("mass='0'"), "m.xml:2: <mesh>: \"gone.stl\" was not found");
    assert_refused(load("contype='0' conaffinity='0'"), "gone.stl");
    assert_ignored(&load("contype='0' conaffinity='0' density='0'").unwrap(), "gone.stl");
}

#[test]
fn height_fields_start_at_the_negative_end_of_y() {
    let mut image = Vec::new();
    png::Encoder::new(&mut image, 2, 2).write_header().unwrap().write_image_data(&[10, 20, 30, 50]).unwrap();
    let numbers = [3.0_f32, 5.0, 1.0, 2.0].map(f32::to_le_bytes);
    let binary = [[2_u32.to_le_bytes(); 2].concat(), numbers.concat()].concat();
    for source in ["nrow='2' ncol='2' elevation='1 2 3 5'", "file='h.png'", "file='h.bin'"] {
        let sections = format!(
            "<asset><hfield name='h' size='1 1 8 1' {source}/></asset>
             <worldbody><geom type='hfield' hfield='h'/></worldbody>"
        );
        let model = mjcf_with(&sections, &[("h.png", &image), ("h.bin", &binary)]).unwrap();
        assert!(
            matches!(&model.geoms[0].shape, Shape::HeightField(field) if field.heights == [4.0, 8.0, 0.0, 2.0])
        );
    }
}

#[test]
fn joints_take_degrees_margins_and_frames() {
    let model = mjcf(
        "<default><joint damping='2'/></default><worldbody><body><freejoint/></body><body><frame pos='1 0 0'>
         <joint axis='0 2 0' range='-90 90' margin='0.5' ref='90' solreflimit='0.001 1' solimplimit='0.4 0.5'/>
         </frame></body></worldbody>",
    );
    let [free, hinge] = &model.joints[..] else { panic!() };
    assert_eq!([free.damping, hinge.damping], [0.0, 2.0]);
    assert_near(hinge.frame * DVec3::X, [1.0, 1.0, 0.0]);
    assert_close(hinge.range.max, FRAC_PI_2 - 0.5);
    assert_close(hinge.reference, FRAC_PI_2);
    // The time constant is raised to two steps.
    assert_close(hinge.limit_softness.stiffness, 1.0 / (0.5 * 0.004 * 0.004));
    assert_close(hinge.limit_softness.damping, 2.0 / (0.5 * 0.004));
}

#[test]
fn includes_go_anywhere() {
    let files: &Folder = &[
        ("sub/a.xml", b"<mujocoinclude><body name='a'><include file='b.xml'/></body></mujocoinclude>"),
        ("sub/b.xml", b"<mujoco>\n<geom size='1'/></mujoco>"),
    ];
    let sections =
        "<worldbody><include file='sub/a.xml'/></worldbody><worldbody><body name='z'/></worldbody>";
    let model = mjcf_with(sections, files).unwrap();
    assert_eq!(body_names(&model), ["world", "a", "z"]);
    assert!(model.geoms[0].origin.ends_with("b.xml:2"));
}

#[test]
fn replicas_and_attachments_bring_what_refers_to_them() {
    let finger = b"<mujoco model='finger'><compiler angle='radian'/><worldbody><body name='tip'>
        <joint name='j' range='0 1'/></body></worldbody><actuator><motor name='m' joint='j'/></actuator></mujoco>";
    let sections = "<asset><model file='f.xml'/></asset>
        <worldbody><replicate count='3' sep='-' offset='1 0 0' euler='0 0 90'>
        <site name='s'/><attach model='finger' body='tip' prefix='f/'/></replicate></worldbody>
        <sensor><gyro name='g' site='s'/></sensor>";
    let model = mjcf_with(sections, &[("f.xml", finger)]).unwrap();
    assert_eq!(body_names(&model), ["world", "f/tip-0", "f/tip-1", "f/tip-2"]);
    assert_near(model.bodies[3].pose.translation, [1.0, 1.0, 0.0]);
    assert_eq!((model.joints[2].range.max, model.actuators[2].name.as_str()), (1.0, "f/m-2"));
    assert!(matches!(model.sensors[2].kind, SensorKind::Gyro(2)));
}

#[test]
fn materials_colour_their_geoms() {
    let model = mjcf(
        "<compiler texturedir='t'/><asset><texture file='wood.png'/>
         <material name='m' texture='wood' rgba='1 0 0 1' emission='0.5' shininess='1'/></asset>
         <worldbody><geom size='1' material='m' rgba='0 1 0 1'/><geom size='1'/></worldbody>",
    );
    let material = model.geoms[0].appearance.material.as_ref().unwrap();
    assert_eq!((material.emissive, material.roughness), ([0.0, 0.5, 0.0], 0.04));
    assert_eq!(Path::new(&material.texture), Path::new("t/wood.png"));
    assert_eq!(model.geoms[1].appearance.color, None);
}

#[test]
fn what_is_not_read_is_listed_once_with_a_count() {
    let model = mjcf("<worldbody>\n<light/><geom size='1' solref='1 1'/>\n<light/></worldbody><deformable/>");
    let expected = [
        "m.xml:2: <light> in <worldbody> is ignored (2 times)",
        "m.xml:2: solref of <geom> is ignored",
        "m.xml:3: <deformable> in <mujoco> is ignored",
    ];
    assert_eq!(model.ignored, expected);
}
