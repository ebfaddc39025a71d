//! Large worlds with few contacts to solve: what an engine pays for size alone.

use glam::Vec3;

use super::layout::{Random, cell, layered_cell, scaled, side_for};
use crate::measure::{Figure, Work, Workload};
use crate::records::{BodyState, Pose};
use crate::scene::{Dim, Scene, Shape, TIME_STEP};

/// Balls roll down the lanes of a field of boxes, half of them fixed and half asleep.
pub fn asleep(_: Dim, size: f32) -> Workload {
    const PITCH: f32 = 3.0;
    const SPEED: f32 = 3.0;
    const RADIUS: f32 = 0.5;
    let count = scaled(50_000, size);
    let side = side_for(count, Dim::Two);
    let mut scene = Scene::new();
    scene.sleeping = true;
    scene.ground(Vec3::ZERO, PITCH * side as f32 / 2.0 + 50.0);
    let unit_box = scene.cuboid(Vec3::splat(0.5));
    let place = |index| layered_cell(index, side) * PITCH + Vec3::Y * 0.5;
    for index in 0..count {
        if index % 2 == 0 {
            scene.fixed(unit_box, Pose::at(place(index)));
        } else {
            scene.dynamic(unit_box, Pose::at(place(index)));
        }
    }
    let ball = scene.shape(Shape::Ball { radius: RADIUS });
    let balls = count.min(200);
    for index in 0..balls {
        let body = scene.dynamic(ball, Pose::at(place(count / balls * index) + Vec3::Z * PITCH / 2.0));
        body.linear_velocity[0] = SPEED;
        body.angular_velocity[2] = -SPEED / RADIUS;
    }
    let judge = |_: &Scene, states: &[BodyState]| {
        let awake = states.iter().filter(|state| state.awake).count();
        vec![Figure::agreed(format!("{awake} awake"), awake as f64, 0.0)]
    };
    // Each engine puts the boxes to sleep by its own rule, in the untimed steps.
    Workload { scene, work: Work::Steps { untimed: 180, timed: 600, judge: Box::new(judge) } }
}

/// Weightless balls and boxes drift at 1 m/s, too far apart to meet.
pub fn movers(dim: Dim, size: f32) -> Workload {
    const STEPS: u32 = 40;
    let count = scaled(100_000, size);
    let side = side_for(count, dim);
    let mut random = Random::new(dim);
    let mut scene = Scene::new();
    scene.gravity = Vec3::ZERO;
    let shapes = [scene.shape(Shape::Ball { radius: 0.5 }), scene.cuboid(Vec3::splat(0.5))];
    for index in 0..count {
        let body = scene.dynamic(random.pick(&shapes), Pose::at(cell(index, side) * 4.0));
        body.linear_velocity = random.direction().into();
    }
    let judge = |scene: &Scene, states: &[BodyState]| {
        let error = super::worst(scene.bodies.iter().zip(states).map(|(body, state)| {
            let path = Vec3::from(body.linear_velocity) * (STEPS + 1) as f32 * TIME_STEP;
            state.pose.origin().distance(body.pose.origin() + path)
        }));
        vec![Figure::defect(format!("{:.1} mm off course", error * 1e3), error, 0.001)]
    };
    Workload { scene, work: Work::Steps { untimed: 1, timed: STEPS, judge: Box::new(judge) } }
}
