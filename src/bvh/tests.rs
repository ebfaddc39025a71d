use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::math::{BoundingVolume, DIM, Real, Vector, xyz};

impl Summary for u8 {
    fn union(self, other: Self) -> Self {
        self | other
    }
}

/// Draws from a coarse grid, where arithmetic is exact and faces often coincide.
struct Dice(TestRng);

impl Dice {
    fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn vector(&mut self, low: i32, high: i32) -> Vector {
        Vector::from_array([(); DIM].map(|()| (low + self.below((high - low + 1) as u32) as i32) as Real))
    }

    fn bounds(&mut self) -> Aabb {
        let mins = self.vector(-20, 20);
        match self.below(100) {
            0 => Aabb::new(Vector::MIN / 2.0, Vector::MAX / 2.0),
            1 => Aabb::new(Vector::NEG_INFINITY, mins),
            2..10 => Aabb::new(Vector::ZERO, Vector::ONE),
            _ => Aabb::new(mins, mins + self.vector(0, 4)),
        }
    }
}

type Model = BTreeMap<u32, (Aabb, u8)>;

/// When a box moving from `origin` first touches `bounds`.
fn entry_time(bounds: &Aabb, origin: Vector, direction: Vector, half_extents: Vector) -> Option<Real> {
    let (mut entry, mut exit) = (0.0, Real::INFINITY);
    let (low, high) = (bounds.mins - half_extents - origin, bounds.maxs + half_extents - origin);
    for axis in 0..DIM {
        if direction[axis] != 0.0 {
            let (a, b) = (low[axis] / direction[axis], high[axis] / direction[axis]);
            (entry, exit) = (a.min(b).max(entry), a.max(b).min(exit));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

fn distance(bounds: &Aabb, point: Vector) -> Real {
    point.distance(point.clamp(bounds.mins, bounds.maxs))
}

/// Checks each kind of search against a scan, and returns the items in the order of their visits.
fn check_searches(bvh: &Bvh<u8>, model: &Model, dice: &mut Dice) -> Vec<u32> {
    let wanted = dice.below(255) as u8 + 1;
    let keep = |summary: u8| summary & wanted != 0;
    let kept =
        || model.iter().filter(|(_, (_, summary))| keep(*summary)).map(|(&item, (bounds, _))| (item, bounds));
    let mut order = Vec::new();
    let mut expect = |mut found: Vec<u32>, test: &dyn Fn(&Aabb) -> bool| {
        order.extend(&found);
        found.sort_unstable();
        assert_eq!(
            found,
            kept().filter(|(_, bounds)| test(bounds)).map(|(item, _)| item).collect::<Vec<_>>()
        );
    };
    let (region, origin, direction) = (dice.bounds(), dice.vector(-22, 22), dice.vector(-2, 2));
    let half_extents = dice.vector(0, 2) * dice.below(2) as Real;
    let limit = [0.0, 7.0, Real::INFINITY][dice.below(3) as usize];
    expect(items_within(bvh, &region, keep), &|bounds| bounds.intersects(&region));
    expect(items_within(bvh, &Everywhere, keep), &|_| true);
    expect(items_within(bvh, &Ball { center: origin, radius: limit }, keep), &|bounds| {
        distance(bounds, origin) <= limit
    });

    let time = |bounds: &Aabb| entry_time(bounds, origin, direction, half_extents).filter(|&t| t <= limit);
    let mut found = Vec::new();
    bvh.cast(origin, direction, half_extents, limit, keep, |item, limit| {
        found.push(item);
        limit
    });
    expect(found, &|bounds| time(bounds).is_some());

    let first = |item: u32, limit: Real| time(&model[&item].0).map_or(limit, |t| t.min(limit));
    let sweep = Sweep::new(origin, direction, half_extents);
    assert_eq!(
        bvh.near_to_far(&sweep, limit, keep, |_| {}, first),
        kept().fold(limit, |limit, (item, _)| first(item, limit))
    );
    let closest = |item: u32, limit: Real| distance(&model[&item].0, origin).min(limit);
    assert_eq!(
        bvh.near_to_far(&origin, limit, keep, |_| {}, closest),
        kept().fold(limit, |limit, (item, _)| closest(item, limit))
    );
    order
}

fn items_within<S: Summary>(bvh: &Bvh<S>, region: &impl Region, keep: impl Fn(S) -> bool) -> Vec<u32> {
    let mut found = Vec::new();
    let _ = bvh.within::<()>(region, keep, |item| {
        found.push(item);
        Continue(())
    });
    found
}

fn edit(bvh: &mut Bvh<u8>, model: &mut Model, item: u32, dice: &mut Dice) {
    let summary = 1 << dice.below(8);
    let Some(entry) = model.get_mut(&item) else {
        model.insert(item, (dice.bounds(), summary));
        return bvh.insert(item, &model[&item].0, summary);
    };
    assert_eq!((bvh.bounds(item), bvh.summary(item)), *entry);
    match dice.below(4) {
        0 => {
            model.remove(&item);
            bvh.remove(item);
        }
        1 => {
            entry.1 = summary;
            bvh.set_summary(item, summary);
        }
        kind => {
            entry.0 = if kind == 2 { dice.bounds() } else { entry.0.translated(dice.vector(-1, 1)) };
            bvh.set_bounds(item, &entry.0);
        }
    }
}

/// Counts the boxes that a search tests.
struct CountingRegion(Aabb, std::cell::Cell<usize>);

impl Region for CountingRegion {
    fn touches<L: crate::math::lanes::Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.1.set(self.1.get() + L::WIDTH);
        self.0.touches::<L>(boxes)
    }
}

#[test]
fn searches_agree_with_a_scan_and_across_widths_after_random_edits() {
    for (seed, capacity) in [1, 3, 12, 70, 300, 1500].into_iter().enumerate() {
        let mut dice = Dice::new(seed as u8);
        let mut model: Model = (0..capacity / 3).map(|item| (item, (dice.bounds(), 1))).collect();
        let mut bvh = Bvh::build(model.iter().map(|(&item, &(bounds, summary))| (item, bounds, summary)));
        for round in 0..120 {
            bvh.validate();
            assert_eq!(bvh.len(), model.len());
            let [four, eight] = [Width::Four, Width::Eight].map(|width| {
                bvh.set_width(width);
                check_searches(&bvh, &model, &mut Dice::new(round))
            });
            assert_eq!(four, eight);
            for _ in 0..1 + capacity / 10 {
                edit(&mut bvh, &mut model, dice.below(capacity), &mut dice);
            }
            if round % 40 == 39 {
                bvh = bvh.clone();
                bvh.rebuild_if_degraded();
            }
        }
        for &item in model.keys() {
            bvh.remove(item);
            bvh.validate();
        }
        assert_eq!(bvh.total_bounds(), None);
    }
}

fn cube(at: Vector) -> Aabb {
    Aabb::new(at, at + Vector::ONE)
}

#[test]
fn no_order_of_insertion_makes_the_tree_deep() {
    let layouts: [fn(Real) -> Aabb; 5] = [
        |i| cube(Vector::X * i),
        |_| cube(Vector::ZERO),
        |i| Aabb::new(Vector::X * i, Vector::X * i),
        |i| Aabb::new(Vector::splat(-i), Vector::splat(i)),
        |i| cube(Vector::X * crate::math::real::powf(1.01, i)),
    ];
    for layout in layouts {
        let mut bvh = Bvh::default();
        for item in 0..4000 {
            bvh.insert(item, &layout(item as Real), ());
        }
        bvh.validate();
        assert!(bvh.depth <= 14, "{}", bvh.depth);
    }
}

#[test]
fn a_half_space_does_not_spoil_a_well_filled_tree() {
    let mut dice = Dice::new(7);
    let cubes: Vec<_> = (0..5000).map(|item| (item, cube(dice.vector(-300, 300)), ())).collect();
    let half_space = (5000, Aabb::new(Vector::MIN / 2.0, Vector::MAX / 2.0), ());
    let opened = |bvh: &Bvh| -> usize {
        let regions = cubes.iter().map(|cube| CountingRegion(cube.1, 0.into()));
        regions
            .inspect(|region| assert!(!items_within(bvh, region, |()| true).is_empty()))
            .map(|region| region.1.get() / ARITY)
            .sum()
    };
    let plain = Bvh::build(cubes.clone());
    assert!(plain.nodes.len() < cubes.len() / 4, "{}", plain.nodes.len());
    let built = Bvh::build(cubes.iter().copied().chain([half_space]));
    assert!(opened(&built) <= opened(&plain) + cubes.len());
    let mut grown = Bvh::default();
    for (item, bounds, ()) in [half_space].iter().chain(&cubes) {
        grown.insert(*item, bounds, ());
    }
    assert!(opened(&grown) <= 2 * opened(&plain));
}

#[test]
fn a_flat_grid_is_searched_as_quickly_as_a_bumpy_one() {
    for (side, up) in [(20_u32, 0), (64, 1), (150, DIM - 1)] {
        // The nodes that a line straight through each cell opens, on average.
        let opened = |bump: Real| {
            let (mut dice, count) = (Dice::new(3), side * side);
            let mut cell = |item: u32| {
                let (mut mins, mut size) = (Vector::ZERO, Vector::ONE);
                for (axis, place) in (1..DIM).zip([item / side.pow(DIM as u32 - 2), item % side]) {
                    mins[(up + axis) % DIM] = place as Real;
                }
                (mins[up], size[up]) = (-bump * dice.below(10) as Real, bump * dice.below(10) as Real);
                (item, Aabb::new(mins, mins + size), ())
            };
            let cells: Vec<_> = (0..count).map(&mut cell).collect();
            let bvh = Bvh::build(cells.iter().copied());
            let lines = cells.iter().map(|cell| Aabb::from_half_extents(cell.1.center(), Vector::AXES[up]));
            let boxes: usize = lines
                .map(|line| CountingRegion(line, 0.into()))
                .inspect(|line| assert_eq!(items_within(&bvh, line, |()| true).len(), 1))
                .map(|line| line.1.get())
                .sum();
            (boxes / ARITY) as Real / count as Real
        };
        let (flat, bumpy, levels) = (opened(0.0), opened(0.005), (side * side).ilog(ARITY as u32) + 1);
        assert!(flat <= 1.1 * bumpy && flat <= levels as Real + 1.0, "{flat} against {bumpy}, side {side}");
    }
}

#[test]
fn a_visitor_can_stop_a_search_and_start_another() {
    let bvh = Bvh::build((0..100).map(|item| (item, cube(xyz(2.0 * item as Real, 0.0, 0.0)), ())));
    let found =
        bvh.for_each(|()| true, |item| Break((item, items_within(&bvh, &bvh.bounds(item), |()| true))));
    assert!(matches!(found, Break((item, inner)) if inner == [item]));
    let mut visited = Vec::new();
    bvh.cast(
        Vector::X * 500.0,
        -Vector::X,
        Vector::ZERO,
        Real::INFINITY,
        |()| true,
        |item, limit| {
            visited.push(item);
            if visited.len() < 3 { limit } else { -1.0 }
        },
    );
    assert_eq!(visited, [99, 98, 97]);
}

#[test]
fn a_large_tree_stays_good_without_being_rebuilt_whole() {
    let (mut dice, count) = (Dice::new(9), 2 * rebuild::MAX_SMALL_LEN as u32);
    let build = |model: &Model| Bvh::build(model.iter().map(|(&item, &(bounds, tag))| (item, bounds, tag)));
    let slowdown = |bvh: &Bvh<u8>, model: &Model| {
        let [degraded, fresh] = [bvh, &build(model)].map(|bvh| -> usize {
            let regions = model.values().step_by(16).map(|(bounds, _)| CountingRegion(*bounds, 0.into()));
            regions
                .inspect(|region| _ = items_within(bvh, region, |_| true))
                .map(|region| region.1.get())
                .sum()
        });
        degraded as f64 / fresh as f64
    };
    let scattered = |dice: &mut Dice| (cube(dice.vector(-400, 400)), 1 << dice.below(8));
    let mut model: Model = (0..count).map(|item| (item, scattered(&mut dice))).collect();
    let mut bvh = build(&model);
    bvh.rebuild();
    for _ in 0..count {
        let (item, new) = (dice.below(count + 1000), scattered(&mut dice));
        if model.insert(item, new).is_some() {
            bvh.remove(item);
        }
        bvh.insert(item, &new.0, new.1);
        bvh.rebuild_if_degraded();
    }
    bvh.validate();
    check_searches(&bvh, &model, &mut dice);
    assert!(bvh.len_when_built == count as usize && bvh.len > count as usize);
    assert!(slowdown(&bvh, &model) < 1.5);

    // The leaves of each node fly off together, so that no leaf has cause to leave its node.
    let velocities: Vec<_> = bvh.nodes.iter().map(|_| dice.vector(-10, 10) / 32.0).collect();
    let velocities: Vec<_> = model.keys().map(|&item| velocities[bvh.leaves[item as usize].node()]).collect();
    for _ in 0..150 {
        for ((&item, (bounds, _)), &velocity) in model.iter_mut().zip(&velocities) {
            *bounds = bounds.translated(velocity);
            bvh.set_bounds(item, bounds);
        }
        bvh.rebuild_if_degraded();
    }
    bvh.validate();
    check_searches(&bvh, &model, &mut dice);
    assert!(bvh.len_when_built == count as usize && slowdown(&bvh, &model) < 2.0);
}
