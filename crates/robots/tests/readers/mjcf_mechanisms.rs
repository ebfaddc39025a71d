//! Tendons, equalities, actuators, sensors, keyframes, flags and scaling.

use super::*;

const TREE: &str = "<worldbody><site name='top' pos='0 0 2'/><geom name='drum' size='0.1' contype='0' conaffinity='0'/>
    <body name='a' pos='1 0 0'><joint name='slide' type='slide' range='0 2' stiffness='3'/><geom name='a' size='1'/>
    <site name='a' zaxis='1 0 0'/></body>
    <body name='b' pos='0 1 0'><joint name='hinge'/><joint name='ball' type='ball'/><geom name='b' size='1'/></body>
    </worldbody>";

fn with_tree(sections: &str) -> Model {
    mjcf(&format!("{TREE}{sections}"))
}

#[test]
fn shortcuts_share_ranges_but_not_gains_with_other_shortcuts() {
    let model = with_tree(
        "<default><position kp='7' ctrlrange='-1 1'/><default class='v'><velocity kv='2'/></default></default>
         <actuator><motor joint='slide'/><position class='v' joint='slide' kv='3'/><general joint='slide'/>
         <velocity class='v' joint='slide'/><damper joint='slide' kv='4' ctrlrange='0 1'/></actuator>",
    );
    let laws: Vec<_> = model.actuators.iter().map(|actuator| (actuator.gain, actuator.bias)).collect();
    let expected = [
        ([1.0, 0.0, 0.0], [0.0; 3]),
        ([7.0, 0.0, 0.0], [0.0, -7.0, -3.0]),
        ([7.0, 0.0, 0.0], [0.0, -7.0, 0.0]),
        ([2.0, 0.0, 0.0], [0.0, 0.0, -2.0]),
        ([0.0, 0.0, -4.0], [0.0; 3]),
    ];
    assert_eq!(laws, expected);
    assert_eq!(model.actuators[0].control_range, Range { min: -1.0, max: 1.0 });
}

#[test]
fn servos_inherit_ranges_and_load_their_targets() {
    let model = with_tree(
        "<actuator><position joint='slide' inheritrange='0.5' dampratio='1' timeconst='0.1' gear='3' armature='2'/>
         <intvelocity joint='slide' inheritrange='1'/><motor site='a' gear='0 0 2 0 0 0'/><muscle joint='hinge'/>
         </actuator>",
    );
    let [servo, integrator, jet, muscle] = &model.actuators[..] else { panic!() };
    assert_eq!(servo.control_range, Range { min: 0.5, max: 1.5 });
    assert_eq!((servo.damping_ratio, servo.activation), (Some(1.0), Activation::Filter(0.1)));
    assert_eq!(model.joints[0].armature, 18.0);
    assert_eq!((integrator.activation_range.max, integrator.control_range), (2.0, Range::ALL));
    let Transmission::Thrust { force, .. } = jet.transmission else { panic!() };
    assert_near(force, [2.0, 0.0, 0.0]);
    assert!(matches!(muscle.transmission, Transmission::None));
    assert_ignored(&model, "<muscle>");
}

#[test]
fn a_pulley_starts_a_branch_and_a_discarded_geom_still_wraps() {
    let model = with_tree(
        "<compiler discardvisual='true'/><contact><pair geom1='b' geom2='a' condim='1'/></contact>
         <tendon><spatial springlength='1 2'><site site='top'/><geom geom='drum'/><site site='a'/>
         <pulley divisor='2'/><site site='a'/><site site='top'/></spatial></tendon>",
    );
    let [first, second] = &model.tendons[0].terms[..] else { panic!() };
    assert!(matches!(first, Term::Span { sites: [0, 1], wrap: Some(_), coefficient: 1.0 }));
    assert!(matches!(second, Term::Span { sites: [1, 0], wrap: None, coefficient: 0.5 }));
    assert_eq!((model.geoms.len(), model.pairs[0].geoms, model.pairs[0].friction), (2, [0, 1], 0.0));
}

#[test]
fn loops_are_closed_in_the_pose_of_the_file() {
    let model =
        with_tree("<equality><connect body1='a' body2='b' anchor='0 0 1'/><weld body1='a'/></equality>");
    let EqualityKind::Connect { bodies: [1, 2], frames } = model.equalities[0].kind else { panic!() };
    assert_near(frames[1].translation, [1.0, -1.0, 1.0]);
    let EqualityKind::Weld { bodies: [1, WORLD], frames } = model.equalities[1].kind else { panic!() };
    assert_near(frames[0].translation, [-1.0, 0.0, 0.0]);
}

#[test]
fn sensors_keep_their_places() {
    let model = with_tree(
        "<sensor><clock/><ballquat joint='ball'/><jointpos joint='slide' cutoff='2'/>
         <framepos objtype='site' objname='a' reftype='xbody' refname='b'/></sensor>",
    );
    assert_eq!(model.sensors.iter().map(|sensor| sensor.len).collect::<Vec<_>>(), [1, 4, 1, 3]);
    assert!(matches!(
        model.sensors[3].kind,
        SensorKind::Frame { reference: Some(Frame { body: 2, .. }), .. }
    ));
    assert_ignored(&model, "<clock>");
}

#[test]
fn flags_take_features_out_of_the_data() {
    let model = with_tree("<option><flag constraint='disable' gravity='disable' spring='disable'/></option>");
    assert_eq!(
        (model.gravity, model.joints[0].range, model.joints[0].stiffness),
        (DVec3::ZERO, Range::ALL, 0.0)
    );
    assert_eq!((model.geoms[1].memberships, model.geoms[1].is_visual), (0, false));
}

#[test]
fn scaling_changes_lengths_and_no_angles() {
    let mut model = with_tree(
        "<equality><joint joint1='slide' joint2='hinge' polycoef='1 2'/></equality>
         <keyframe><key qpos='1 1 2 0 0 0'/></keyframe>",
    );
    let mass = model.bodies[1].mass;
    model.scale(3.0);
    assert_eq!(model.keyframes[0].positions, [3.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!((model.joints[0].range.max, model.bodies[1].pose.translation.x), (6.0, 3.0));
    assert!(matches!(model.equalities[0].kind, EqualityKind::Coupling { polynomial: [3.0, 6.0, ..], .. }));
    assert_eq!(model.bodies[1].mass, mass);
}

#[test]
fn errors_name_the_place_and_the_text() {
    for (sections, cause) in [
        ("<actuator><motor joint='elbow'/></actuator>", "m.xml:5: <motor>: joint=\"elbow\" names no joint"),
        ("<keyframe><key qvel='1 2 3 4 5 6'/></keyframe>", "has 6 numbers, but the model has 5"),
        ("<equality><joint joint1='ball'/></equality>", "is not a hinge or a slide"),
        ("<worldbody><body name='a'/></worldbody>", "is the name of another body"),
        ("<worldbody><geom size='0,5'/></worldbody>", "\"0,5\", which is not a finite number"),
        ("<worldbody><geom type='box' size='1'/></worldbody>", "must be positive"),
        ("<worldbody>", "m.xml:5: malformed XML"),
    ] {
        assert_refused(mjcf_with(&format!("{TREE}{sections}"), &[]), cause);
    }
}
