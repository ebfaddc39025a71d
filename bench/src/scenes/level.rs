//! Changing a level while it runs.

use super::heaps::{fastest_tenth, rounds};
use super::layout::scaled;
use crate::measure::{Figure, Measurement, Workload};
use crate::scene::{Dim, Scene};

/// Times an edit of 8 x 8 heights in a field with `CELLS` along each side, which a checkpoint shares. On the field
/// sleep `SLEEPERS` boxes, all far from the edit.
pub fn terrain_edit<const CELLS: u32, const SLEEPERS: u32>(_: Dim, size: f32) -> Workload {
    let mut scene = Scene::new();
    scene.sleeping = true;
    Workload::scripted(scene, move |_, world, _| {
        let cells = scaled(CELLS, size.sqrt()).max(64);
        world.add_height_field(cells, SLEEPERS.min(cells * cells / 16))?;
        (0..180).for_each(|_| world.step());
        let (mut round, mut awake) = (0, 0);
        let times = rounds(|| {
            round += 1;
            world.save()?;
            let seconds = world.edit_heights(if round % 2 == 0 { 0.25 } else { -0.25 });
            world.step();
            awake = awake.max(world.awake_count()?);
            seconds
        })?;
        Measurement::new(fastest_tenth(times), || vec![Figure::checked(format!("{awake} woken"), awake == 0)])
    })
}
