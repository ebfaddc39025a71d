use super::*;

fn solid(name: &str) -> String {
    format!(
        "<link name='{name}'><inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='1'/></inertial></link>"
    )
}

fn joint(kind: &str, parent: &str, child: &str, rest: &str) -> String {
    format!(
        "<joint name='to_{child}' type='{kind}'><parent link='{parent}'/><child link='{child}'/>{rest}</joint>"
    )
}

fn urdf(parts: &[String], options: UrdfOptions) -> Model {
    urdf_with(&parts.concat(), options, &[]).unwrap()
}

#[test]
fn bodies_follow_the_order_of_the_joints() {
    let limit =
        "<axis xyz='0 0 2'/><limit lower='-1' upper='2' effort='5'/><dynamics damping='3' friction='4'/>";
    let parts = [
        solid("a") + &solid("root") + &solid("b") + &solid("c"),
        joint("revolute", "root", "b", limit),
        joint("continuous", "root", "a", "<limit lower='0' upper='1'/><mimic joint='to_b' multiplier='2'/>"),
        joint("planar", "b", "c", "<axis xyz='0 0 1'/>"),
    ];
    let model = urdf(&parts, EVERYTHING);
    assert_eq!(body_names(&model), ["world", "root", "b", "c", "a"]);
    let [free, revolute, planar, continuous] = &model.joints[..] else { panic!() };
    assert_eq!((free.kind, free.name.as_str()), (JointKind::Free, "root"));
    assert_eq!((revolute.range.max, revolute.actuator_range.min, revolute.damping), (2.0, -5.0, 3.0));
    assert_near(revolute.frame.rotation * DVec3::X, [0.0, 0.0, 1.0]);
    assert_near(planar.frame.rotation * DVec3::Y, [1.0, 0.0, 0.0]);
    assert_eq!(continuous.range, Range::ALL);
    let EqualityKind::Coupling { follower, leader, polynomial } = model.equalities[0].kind else { panic!() };
    assert_eq!((follower, leader, polynomial[1]), (Coordinate::Joint(3), Some(Coordinate::Joint(1)), 2.0));
    assert_eq!(urdf(&parts, UrdfOptions { fixes_roots: true, ..EVERYTHING }).joints.len(), 3);
}

#[test]
fn squeezed_links_become_sites_and_hand_on_their_joints() {
    let step = "<origin xyz='0 1 0'/>";
    let parts = [
        "<link name='floor'/><link name='elbow'/><link name='tool'/>".to_owned()
            + &solid("base")
            + &solid("arm"),
        joint("fixed", "floor", "base", step),
        joint("continuous", "base", "elbow", step),
        joint("fixed", "elbow", "arm", step),
        joint("fixed", "arm", "tool", step),
    ];
    let model = urdf(&parts, UrdfOptions { squeezes: true, ..EVERYTHING });
    assert_eq!(body_names(&model), ["world", "base", "arm"]);
    assert_eq!(model.bodies.iter().map(|body| body.pose.translation.y).collect::<Vec<_>>(), [0.0, 1.0, 2.0]);
    let [hinge] = &model.joints[..] else { panic!() };
    assert_eq!((hinge.name.as_str(), hinge.body, hinge.frame.translation.y), ("to_elbow", 2, -1.0));
    let sites: Vec<_> =
        model.sites.iter().map(|site| (&*site.name, site.body, site.pose.translation.y)).collect();
    assert_eq!(sites, [("floor", 0, 0.0), ("elbow", 2, -1.0), ("tool", 2, 1.0)]);
}

#[test]
fn empty_links_stay_if_nothing_can_take_their_place() {
    let parts = [
        "<link name='root'/><link name='yoke'/>".to_owned() + &solid("arm"),
        joint("continuous", "root", "yoke", ""),
        joint("prismatic", "yoke", "arm", ""),
    ];
    let model = urdf(&parts, UrdfOptions { squeezes: true, ..EVERYTHING });
    assert_eq!(body_names(&model), ["world", "root", "yoke", "arm"]);
}

#[test]
fn an_impossible_inertia_is_balanced() {
    let link =
        "<link name='a'><inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='7'/></inertial></link>";
    let model = urdf(&[link.to_owned()], EVERYTHING);
    assert_near(model.bodies[1].inertia, [3.0; 3]);
    assert_ignored(&model, "impossible");
}

#[test]
fn meshes_are_found_in_packages() {
    let link = "<material name='red'><color rgba='1 0 0 1'/></material><link name='a'>
        <visual><geometry><mesh filename='gone.dae'/></geometry></visual>
        <visual><geometry><box size='2 4 6'/></geometry><material name='red'/></visual>
        <collision><geometry><mesh filename='package://parts/t.OBJ'/></geometry></collision></link>";
    for path in ["ws/parts/t.OBJ", "ws/arm/t.OBJ", "ws/parts/t.obj"] {
        let model = urdf_with(link, EVERYTHING, &[(path, TETRAHEDRON.as_bytes())]).unwrap();
        let [collision, visual] = &model.geoms[..] else { panic!() };
        assert!(matches!(collision.shape, Shape::Mesh(_)) && !collision.is_visual);
        assert!(matches!(visual.shape, Shape::Box { half_extents } if half_extents.z == 3.0));
        assert_eq!(visual.appearance.color, Some([1.0, 0.0, 0.0, 1.0]));
        assert_ignored(&model, "gone.dae");
    }
    assert_refused(
        urdf_with(link, EVERYTHING, &[]),
        "r.urdf:4: <mesh>: \"package://parts/t.OBJ\" was not found",
    );
    assert!(urdf_with(link, UrdfOptions::default(), &[]).unwrap().ignored.is_empty());
}

#[test]
fn joints_must_form_a_tree() {
    let links = solid("a") + &solid("b");
    for (joints, cause) in [
        (joint("fixed", "a", "b", "") + &joint("fixed", "b", "a", ""), "loop"),
        (joint("fixed", "a", "b", "").repeat(2), "child of two joints"),
        (joint("fixed", "a", "c", ""), "link=\"c\" names no link"),
    ] {
        assert_refused(urdf_with(&format!("{links}{joints}"), EVERYTHING, &[]), cause);
    }
}
