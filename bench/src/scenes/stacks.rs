//! Pyramids of unit boxes at rest: the contact solver, on one large island and on many small ones.

use anyhow::{Context, Result};
use glam::Vec3;

use super::layout::{scaled, side_for};
use crate::measure::{Figure, Measurement, Work, Workload, time};
use crate::records::{BodyState, Pose};
use crate::scene::{Dim, Scene};

pub fn pyramid(_: Dim, size: f32) -> Workload {
    let base = scaled(100, size.sqrt());
    let mut scene = Scene::new();
    let unit_box = scene.cuboid(Vec3::splat(0.5));
    scene.ground(Vec3::ZERO, base as f32);
    let top = add_pyramid(&mut scene, unit_box, Vec3::ZERO, base);
    standing(scene, vec![top], 200)
}

/// Rows of pyramids: side by side on one ground in 3D, on shelves above each other in 2D.
pub fn many_pyramids<const COUNT: u32>(dim: Dim, size: f32) -> Workload {
    const PITCH: f32 = 13.0;
    let count = scaled(COUNT, size);
    let side = side_for(count, Dim::Two);
    let half_width = PITCH * side as f32 / 2.0;
    let mut scene = Scene::new();
    let unit_box = scene.cuboid(Vec3::splat(0.5));
    let mut tops = Vec::new();
    for index in 0..count {
        let [x, row] = [index % side, index / side].map(|i| (i as f32 + 0.5) * PITCH - half_width);
        let foot = if dim == Dim::Two { Vec3::new(x, row, 0.0) } else { Vec3::new(x, 0.0, row) };
        if index == 0 || (dim == Dim::Two && index % side == 0) {
            scene.ground(Vec3::Y * foot.y, half_width);
        }
        tops.push(add_pyramid(&mut scene, unit_box, foot, 10));
    }
    standing(scene, tops, 60)
}

/// Worlds of one pyramid of ten boxes, stepped in turn. Timed per round of all of them.
pub fn small_worlds(_: Dim, size: f32) -> Workload {
    const ROUNDS: u32 = 60;
    let mut scene = Scene::new();
    let unit_box = scene.cuboid(Vec3::splat(0.5));
    scene.ground(Vec3::ZERO, 10.0);
    let top = add_pyramid(&mut scene, unit_box, Vec3::ZERO, 4);
    Workload::scripted(scene, move |scene, first, threads| {
        let create = |_| first.backend.create(scene, threads)?.context("a further world was refused");
        let mut others = (1..scaled(2000, size)).map(create).collect::<Result<Vec<_>>>()?;
        let mut worlds: Vec<_> = others.iter_mut().chain([first]).collect();
        let mut round = || worlds.iter_mut().for_each(|world| world.step());
        round();
        let rounds = (0..ROUNDS).map(|_| time(&mut round).0).collect();
        Measurement::of_steps(rounds, || {
            let start = scene.bodies[top].pose.origin();
            let moves: Vec<_> =
                worlds.iter().map(|world| world.bodies()[top].pose.origin() - start).collect();
            judge_tops(&moves)
        })
    })
}

/// Returns the top body. Neighbours touch, so that a box has three contacts to its name.
pub fn add_pyramid(scene: &mut Scene, unit_box: u32, foot: Vec3, base: u32) -> usize {
    for level in 0..base {
        let width = base - level;
        for column in 0..width {
            let offset = Vec3::new(column as f32 - (width - 1) as f32 / 2.0, level as f32 + 0.5, 0.0);
            scene.dynamic(unit_box, Pose::at(foot + offset));
        }
    }
    scene.bodies.len() - 1
}

fn standing(scene: Scene, tops: Vec<usize>, timed: u32) -> Workload {
    let judge = move |scene: &Scene, states: &[BodyState]| {
        let moved = |&top: &usize| states[top].pose.origin() - scene.bodies[top].pose.origin();
        judge_tops(&tops.iter().map(moved).collect::<Vec<_>>())
    };
    Workload { scene, work: Work::Steps { untimed: 1, timed, judge: Box::new(judge) } }
}

/// Takes how far each top box has moved.
fn judge_tops(moves: &[Vec3]) -> Vec<Figure> {
    let drop = super::worst(moves.iter().map(|moved| moved.y));
    let drift = super::worst(moves.iter().map(|moved| moved.with_y(0.0).length()));
    vec![
        Figure::defect(format!("top drops {:.1} mm", drop * 1e3), drop, 0.001 + 0.05 * drop),
        Figure::defect(format!("drifts {:.1} mm", drift * 1e3), drift, 0.01),
    ]
}
