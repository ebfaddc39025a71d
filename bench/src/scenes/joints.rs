//! Jointed balls: the solvers of impulse joints and of multibodies.

use glam::Vec3;

use super::layout::scaled;
use crate::measure::{Figure, Work, Workload};
use crate::records::{BodyKind, BodyState, Joint, Pose};
use crate::scene::{Dim, Scene, Shape};

/// The first row is fixed. The net hangs from it in 2D; in 3D it starts level, and swings.
pub fn grid(dim: Dim, size: f32) -> Workload {
    let side = scaled(100, size.sqrt());
    let along = if dim == Dim::Two { Vec3::NEG_Y } else { Vec3::Z };
    let mut scene = Scene::new();
    let ball = scene.shape(Shape::Ball { radius: 0.35 });
    for row in 0..side {
        for column in 0..side {
            let kind = if row == 0 { BodyKind::Fixed } else { BodyKind::Dynamic };
            let body = scene.body(kind, Pose::at(Vec3::X * column as f32 + along * row as f32));
            scene.attach(body, ball, Pose::at(Vec3::ZERO));
            let mut join = |earlier, offset: Vec3| {
                scene.joints.push(Joint::point([earlier, body], [offset / 2.0, -offset / 2.0]));
            };
            if row > 0 {
                join(body - side, along);
                if column > 0 {
                    join(body - 1, Vec3::X);
                }
            }
        }
    }
    let judge = |scene: &Scene, states: &[BodyState]| vec![stretch(scene, states, 0.0)];
    Workload { scene, work: Work::Steps { untimed: 1, timed: 120, judge: Box::new(judge) } }
}

/// One multibody of 100 links on a fixed root. It starts straight and slanted, and swings.
pub fn multibody(_: Dim, size: f32) -> Workload {
    let along = Vec3::new(0.8, -0.6, 0.0);
    let mut scene = Scene::new();
    let ball = scene.shape(Shape::Ball { radius: 0.35 });
    scene.body(BodyKind::Fixed, Pose::at(Vec3::ZERO));
    for link in 1..=scaled(100, size) {
        scene.dynamic(ball, Pose::at(along * link as f32));
        let joint = Joint::point([link - 1, link], [along / 2.0, -along / 2.0]);
        scene.joints.push(Joint { is_multibody: true, ..joint });
    }
    let judge = |scene: &Scene, states: &[BodyState]| {
        let drops = scene.bodies.iter().zip(states).map(|(a, b)| a.pose.origin().y - b.pose.origin().y);
        let drop = drops.map(f64::from).sum::<f64>() / scene.joints.len() as f64;
        let fall = Figure::agreed(format!("mean drop {drop:.2} m"), drop, 0.03 * drop.abs());
        // Reduced coordinates leave only the rounding of positions some 100 m out.
        vec![stretch(scene, states, 1e-4), fall]
    };
    Workload { scene, work: Work::Steps { untimed: 1, timed: 120, judge: Box::new(judge) } }
}

/// Half as long, which Rapier survives.
pub fn short_multibody(dim: Dim, size: f32) -> Workload {
    multibody(dim, 0.5 * size)
}

/// The widest gap between the anchors of a joint.
pub fn widest_gap(scene: &Scene, states: &[BodyState]) -> f64 {
    super::worst(scene.joints.iter().map(|joint| {
        let anchor =
            |end: usize| states[joint.bodies[end] as usize].pose.transform(joint.frames[end].position);
        anchor(0).distance(anchor(1))
    }))
}

fn stretch(scene: &Scene, states: &[BodyState], rounding: f64) -> Figure {
    let stretch = widest_gap(scene, states);
    Figure::defect(format!("stretch {:.1} mm", stretch * 1e3), stretch, 0.05 * stretch + rounding)
}
