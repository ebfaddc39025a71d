//! What C cannot show of observers: being frozen, how few colliders they test, and that they do not allocate.

use std::cell::Cell;

use crate::allocation::allocations_in;
use crate::engine::observer::{EventKind, ObserverDesc, ObserverReview};
use crate::engine::selector::{Anchor, Geometry, Region, Role, Selector};
use crate::scene::*;

/// Returns how often a predicate was asked. Each says yes.
fn settle(world: &mut World, review: &mut ObserverReview) -> usize {
    let asked = Cell::new(0);
    let predicates = |_, _| {
        asked.set(asked.get() + 1);
        true
    };
    world.plan_settling();
    world.review_observers(&predicates, review);
    world.finish_settling(review);
    asked.get()
}

fn watching_ball(center: Vector, radius: Real, anchor: Option<BodyHandle>) -> ObserverDesc {
    let region = Region {
        geometry: Geometry::Ball { center, radius },
        role: Role::All,
        bounds_only: false,
        anchor: anchor.map(|body| Anchor { body, rotates: true }),
    };
    ObserverDesc {
        selector: Selector { regions: vec![region], ..Selector::default() },
        ..ObserverDesc::default()
    }
}

fn take_events(world: &mut World) -> Vec<(EventKind, ColliderHandle)> {
    let events =
        world.observers().queue().iter().map(|event| (event.kind, event.collider.unwrap())).collect();
    world.clear_observer_queue();
    events
}

#[test]
fn a_frozen_observer_is_silent_and_then_reports_the_difference() {
    let (mut world, review) = (weightless_world(), &mut ObserverReview::default());
    let bodies = [0.0, 2.0, 4.0, 20.0].map(|x| world.add(&dynamic_at(x, 0.0), &ball(0.5)));
    let [stays, leaves, removed, comes] = bodies.map(|body| world.first_collider(body));
    let desc = ObserverDesc { has_predicate: true, ..watching_ball(Vector::ZERO, 5.0, None) };
    let observer = world.insert_observer(desc).unwrap();
    settle(&mut world, review);
    assert_eq!(
        take_events(&mut world),
        [stays, leaves, removed].map(|collider| (EventKind::Start, collider))
    );

    world.freeze_observer(observer).unwrap();
    world.body_mut(bodies[1]).unwrap().set_translation(xyz(30.0, 0.0, 0.0), true).unwrap();
    world.body_mut(bodies[3]).unwrap().set_translation(xyz(-2.0, 0.0, 0.0), true).unwrap();
    world.remove_body(bodies[2], true).unwrap();
    let heir = world.insert_collider(&ball(0.5), None).unwrap();
    assert_eq!(heir.slot, removed.slot);
    world.refresh_observer(observer).unwrap();
    world.run(1);
    assert_eq!(settle(&mut world, review), 0);
    assert_eq!(take_events(&mut world), []);
    assert_eq!(world.observers().get(observer).unwrap().members.len(), 3);

    world.set_observer_callbacks(observer, false, true).unwrap();
    settle(&mut world, review);
    let difference = [
        (EventKind::Removal, removed),
        (EventKind::Stop, leaves),
        (EventKind::Start, heir),
        (EventKind::Start, comes),
    ];
    assert_eq!(take_events(&mut world), difference);
}

#[test]
fn a_change_asks_only_the_predicate_that_it_concerns() {
    let (mut world, review) = (weightless_world(), &mut ObserverReview::default());
    let bodies = [0.0, 10.0, 20.0].map(|x| {
        let desc = ObserverDesc { has_predicate: true, ..watching_ball(xyz(x, 0.0, 0.0), 2.0, None) };
        world.insert_observer(desc).unwrap();
        world.add(&dynamic_at(x, 0.0), &ball(0.5))
    });
    assert_eq!(settle(&mut world, review), 3);
    world.body_mut(bodies[1]).unwrap().set_tags(1);
    assert_eq!(settle(&mut world, review), 1);

    world.run(200);
    settle(&mut world, review);
    assert_eq!(world.active_bodies().count(), 0);
    world.run(1);
    assert_eq!(settle(&mut world, review), 0);
}

#[test]
fn warm_observers_settle_without_allocating() {
    let (mut world, review) = (weightless_world(), &mut ObserverReview::default());
    let spinning = BodyDesc { angvel: about_z(6.0), ..sleepless_at(0.0, 0.0) };
    let hub = world.add(&spinning, &ball(0.5));
    for x in [-3.0, 3.0] {
        world.add(&sleepless_at(x, 0.0), &ball(0.5));
    }
    world.insert_observer(watching_ball(xyz(3.0, 0.0, 0.0), 1.0, Some(hub))).unwrap();
    world.insert_observer(watching_ball(Vector::ZERO, 5.0, None)).unwrap();
    let mut events_in_two_turns = || {
        let tick = |_| {
            world.clear_observer_queue();
            world.step(&mut (), &mut ());
            settle(&mut world, review);
            world.observers().queue().len()
        };
        (0..126).map(tick).sum::<usize>()
    };
    events_in_two_turns();
    assert_eq!(allocations_in(|| assert!(events_in_two_turns() >= 8)), 0);
}

#[test]
fn events_do_not_depend_on_the_thread_count() {
    let [alone, shared] = [1, 4].map(|threads| {
        let (mut world, review) = (pile(3, true), &mut ObserverReview::default());
        world.set_num_threads(threads).unwrap();
        for body in world.active_bodies().collect::<Vec<_>>() {
            world.insert_observer(watching_ball(Vector::X, 1.0, Some(body))).unwrap();
        }
        for _ in 0..30 {
            world.step(&mut (), &mut ());
            settle(&mut world, review);
        }
        world.observers().queue().to_vec()
    });
    assert!(alone.iter().any(|event| event.kind == EventKind::Stop));
    assert!(alone == shared);
}
