//! What C cannot see of a selector: how much of the world it looks at, and that it does not allocate.

use std::cell::Cell;
use std::ops::ControlFlow::Continue;

use crate::allocation::allocations_in;
use crate::engine::bvh::{Boxes, Everywhere};
use crate::engine::collider::NodeMask;
use crate::engine::math::Aabb;
use crate::engine::math::lanes::Lanes;
use crate::engine::objects::Objects;
use crate::engine::query::{Matcher, Query};
use crate::engine::selector::{Geometry, Plane, Region, Role, Search, Selector};
use crate::scene::*;

const SIDE: usize = 50;

/// Counts the colliders that the index proposes.
struct Counting<'a>(Search<'a>, Cell<usize>);

impl Matcher for Counting<'_> {
    fn may_match(&self, node_mask: NodeMask) -> bool {
        self.0.may_match(node_mask)
    }

    fn may_lie_in<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.0.may_lie_in::<L>(boxes)
    }

    fn admits(&self, objects: &Objects, slot: u32) -> bool {
        self.1.set(self.1.get() + 1);
        self.0.admits(objects, slot)
    }

    fn confirms(&self, objects: &Objects, slot: u32) -> bool {
        self.0.confirms(objects, slot)
    }
}

/// Balls at whole coordinates, of which five have tag 1.
fn grid() -> World {
    let mut world = weightless_world();
    for at in 0..SIDE * SIDE {
        let body = world.add(&dynamic_at((at % SIDE) as Real, (at / SIDE) as Real), &ball(0.25));
        world.body_mut(body).unwrap().set_tags(u64::from(at % 501 == 0));
    }
    world
}

/// Selectors with something to prune by, and their numbers of matches in the grid.
fn narrow_selectors() -> Vec<(Selector, usize)> {
    let (center, x, y) = (xyz(20.0, 20.0, 0.0), xyz(1.0, 0.0, 0.0), xyz(0.0, 1.0, 0.0));
    let geometries = [
        (Geometry::Box(Aabb::from_half_extents(center, Vector::ONE)), 9),
        (Geometry::Ball { center, radius: 1.0 }, 5),
        (Geometry::Ray { origin: center, direction: x + y, max_toi: Real::MAX }, 30),
        (Geometry::Shape { shape: ball(1.0).shape, pose: Pose::from_translation(center) }, 5),
        (Geometry::Frustum(0..2), 4),
    ];
    let mut selectors = vec![
        (Selector { all_tags: 1, ..Selector::default() }, 5),
        (Selector { any_tags: 3, ..Selector::default() }, 5),
    ];
    for (geometry, matches) in geometries {
        for role in [Role::All, Role::Any] {
            let regions = vec![Region { geometry: geometry.clone(), role, bounds_only: false, anchor: None }];
            let planes = [x, y].map(|normal| Plane { normal, offset: 1.0 }).to_vec();
            selectors.push((Selector { regions, planes, ..Selector::default() }, matches));
        }
    }
    selectors
}

#[test]
fn regions_and_tags_keep_a_search_from_most_of_the_world_and_it_allocates_nothing() {
    let world = grid();
    for (selector, expected) in narrow_selectors() {
        let mut matches = 0;
        let allocations = allocations_in(|| {
            let counting = Counting(selector.bind(world.objects(), None).search(0.0), Cell::new(0));
            let count = |_| {
                matches += 1;
                Continue::<()>(())
            };
            _ = Query::new(world.objects(), &counting).each(&Everywhere, |_| Some(()), count);
            assert!(counting.1.get() <= 4 * expected, "{} candidates for {selector:?}", counting.1.get());
        });
        assert_eq!((matches, allocations), (expected, 0), "{selector:?}");
    }
}

#[test]
fn the_nearest_few_are_found_among_few_and_a_warm_list_does_not_grow() {
    let (world, selector, mut nearest) = (grid(), Selector::default(), Vec::new());
    let counting = Counting(selector.bind(world.objects(), None).search(0.0), Cell::new(0));
    let query = Query::new(world.objects(), &counting);
    let mut search = || query.nearest(xyz(20.0, 20.0, 0.0), Real::INFINITY, 5, &mut nearest).unwrap();
    search();
    assert!(counting.1.get() < SIDE * SIDE / 25, "{} candidates", counting.1.get());
    assert_eq!(allocations_in(search), 0);
    assert_eq!(nearest.len(), 5);
}
