//! A net of jointed balls: the joint solver.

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
                let anchors = [offset / 2.0, -offset / 2.0].map(Into::into);
                scene.joints.push(Joint { bodies: [earlier, body], anchors });
            };
            if row > 0 {
                join(body - side, along);
                if column > 0 {
                    join(body - 1, Vec3::X);
                }
            }
        }
    }
    let judge = |scene: &Scene, states: &[BodyState]| {
        let stretch = super::worst(scene.joints.iter().map(|joint| {
            let anchor = |end: usize| states[joint.bodies[end] as usize].pose.transform(joint.anchors[end]);
            anchor(0).distance(anchor(1))
        }));
        vec![Figure::defect(format!("stretch {:.1} mm", stretch * 1e3), stretch, 0.05 * stretch)]
    };
    Workload { scene, work: Work::Steps { untimed: 1, timed: 120, judge: Box::new(judge) } }
}
