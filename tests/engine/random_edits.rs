//! Random edits and steps, against a brute-force model of pairs and events.

use std::collections::BTreeSet;

use crate::engine::collider::{ActiveEvents, Collider, CollisionTypes, Groups};
use crate::engine::narrow_phase::{CollisionEvent, ContactReport, EventSink};
use crate::engine::objects::Objects;
use crate::engine::{contact, shape};
use crate::scene::*;

type Key = [(u32, u32); 2];

pub fn key(colliders: [ColliderHandle; 2]) -> Key {
    colliders.map(|handle| (handle.slot, handle.generation))
}

/// The pairs that have started and not stopped.
#[derive(Default)]
pub struct Started(pub BTreeSet<Key>);

impl EventSink for Started {
    fn collision(&mut self, _: &Objects, event: CollisionEvent, _: &[ContactReport]) {
        let changed = if event.started {
            self.0.insert(key(event.colliders))
        } else {
            self.0.remove(&key(event.colliders))
        };
        assert!(changed, "starts and stops must alternate: {event:?}");
    }
}

const BODY_TYPES: [BodyType; 6] = [
    BodyType::Dynamic,
    BodyType::Dynamic,
    BodyType::Dynamic,
    BodyType::Fixed,
    BodyType::KinematicPositionBased,
    BodyType::KinematicVelocityBased,
];

pub fn pick<T>(random: &mut Random, items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = items.clone().count();
    items.into_iter().nth(random.below(count.max(1)))
}

fn random_collider(random: &mut Random, spread: Real) -> ColliderDesc {
    ColliderDesc {
        pose: Pose::from_translation(random.vector(spread)),
        is_sensor: random.below(6) == 0,
        active_events: ActiveEvents::COLLISIONS,
        collision_types: if random.below(4) == 0 { CollisionTypes::all() } else { CollisionTypes::DEFAULT },
        ..random.hot_shape()
    }
}

fn edit_body(world: &mut World, random: &mut Random, handle: BodyHandle) {
    let (flag, place) = (random.below(3) > 0, random.vector(2.0));
    let mut body = world.body_mut(handle).unwrap();
    match random.below(10) {
        0 => body.set_enabled(flag),
        1 => body.set_body_type(BODY_TYPES[random.below(6)], flag),
        2 => body.set_translation(place, flag).unwrap(),
        3 => body.set_linvel(place, flag).unwrap(),
        4 => body.set_next_translation(place).unwrap(),
        5 => body.sleep(),
        6 => body.wake_up(flag),
        7 => body.set_dominance_group(random.below(2) as i8),
        8 => _ = world.insert_collider(&random_collider(random, 0.5), Some(handle)).unwrap(),
        _ => world.remove_body(handle, flag).unwrap(),
    }
}

fn edit_collider(world: &mut World, random: &mut Random, handle: ColliderHandle) {
    let flag = random.below(3) > 0;
    let groups =
        Groups { memberships: 1 + random.below(3) as u32, filter: 1 + random.below(3) as u32, ..Groups::ALL };
    let mut collider = world.collider_mut(handle).unwrap();
    match random.below(9) {
        0 => collider.set_enabled(flag),
        1 => collider.set_sensor(!flag),
        2 => collider.set_translation(random.vector(2.0)).unwrap(),
        3 => collider.set_local_pose(Pose::from_translation(random.vector(0.5))).unwrap(),
        4 => collider.set_collision_groups(groups),
        5 => collider.set_solver_groups(groups),
        6 => collider.set_shape(random.hot_shape().shape),
        7 => collider.set_contact_skin(random.between(0.0, 0.05)).unwrap(),
        _ => world.remove_collider(handle, flag).unwrap(),
    }
}

/// Inserts, changes or removes something, in a crowd of about thirty colliders.
pub fn edit(world: &mut World, random: &mut Random) {
    let body = pick(random, world.objects().bodies.iter().map(|(handle, _)| handle));
    let collider = pick(random, world.objects().colliders.iter().map(|(handle, _)| handle));
    let crowded = world.objects().colliders.len() > 30;
    match (random.below(8), body, collider) {
        (0..3, Some(body), _) => edit_body(world, random, body),
        (3..6, _, Some(collider)) => edit_collider(world, random, collider),
        (_, _, Some(collider)) if crowded => world.remove_collider(collider, true).unwrap(),
        (6, ..) if random.below(3) == 0 => {
            _ = world.insert_collider(&random_collider(random, 2.0), None).unwrap()
        }
        _ => {
            let desc = body_at(BODY_TYPES[random.below(6)], random.vector(2.0));
            let desc = BodyDesc {
                sleeping: random.below(5) == 0,
                linear_damping: 3.0,
                angular_damping: 3.0,
                ..desc
            };
            world.add(&desc, &random_collider(random, 0.0));
        }
    }
}

/// `None` where they are so close to the threshold that rounding may decide.
fn should_touch(a: &Collider, b: &Collider) -> Option<bool> {
    let allowed = a.active
        && b.active
        && (a.parent != b.parent || a.parent_slot().is_none())
        && (a.collision_types | b.collision_types).allow(a.body_type, b.body_type)
        && a.collision_groups.allow(b.collision_groups);
    if !allowed || a.is_sensor || b.is_sensor {
        return Some(allowed && shape::overlaps(a.shape_ref(), &a.pose, b.shape_ref(), &b.pose));
    }
    let [near, far] = [0.015, 0.025].map(|gap| {
        let request = contact::Request {
            history: None,
            shapes: [a.shape_ref(), b.shape_ref()],
            pose12: a.pose.inv_mul(&b.pose),
            margin: gap + a.contact_skin + b.contact_skin,
            length_unit: 1.0,
            materials: [&[]; 2],
            cluster: true,
        };
        let mut manifolds = Vec::new();
        contact::collide(&request, &mut Default::default(), &mut Default::default(), &mut manifolds);
        !manifolds.is_empty()
    });
    (near == far).then_some(near)
}

#[test]
fn events_add_up_to_the_pairs_that_a_full_scan_finds_touching() {
    let mut touches = 0;
    for seed in 0..4 {
        let (mut world, mut random, mut started) = (weightless_world(), Random(seed), Started::default());
        for round in 0..700 {
            // Quiet spells let bodies fall asleep.
            for _ in 0..if round % 100 < 60 { random.below(4) } else { 0 } {
                edit(&mut world, &mut random);
            }
            world.step(&mut (), &mut started);
            world.validate();
            // A body that has just fallen asleep moved once more after its pairs were last measured.
            let bodies: Vec<_> = world.objects().bodies.iter().map(|(handle, _)| handle).collect();
            if round % 5 == 0 {
                bodies.iter().for_each(|&body| world.body_mut(body).unwrap().wake_up(false));
                world.detect_collisions(&mut (), &mut started).unwrap();
                touches += check_against_scan(&world, &started);
            }
        }
    }
    assert!(touches > 1000, "only {touches} touches were checked");
}

/// Whether one touches more of the other's surface, which may then hide the other's edge.
fn may_be_a_seam(world: &World, a: &Collider, b: &Collider) -> bool {
    let surface = |collider: &Collider| collider.body_type.is_dynamic().then_some(collider.parent);
    [(a, b), (b, a)].into_iter().any(|(visitor, piece)| {
        let is_beside = |other: &Collider| {
            surface(other) == surface(piece)
                && !other.is_sensor
                && !std::ptr::eq(other, piece)
                && should_touch(visitor, other) != Some(false)
        };
        (visitor.body_type.is_dynamic() || piece.body_type.is_dynamic())
            && !visitor.is_sensor
            && !piece.is_sensor
            && world.objects().colliders.iter().any(|(_, other)| is_beside(other))
    })
}

fn check_against_scan(world: &World, started: &Started) -> usize {
    let colliders = world.objects().colliders.iter();
    for (first, a) in colliders.clone() {
        for (second, b) in colliders.clone().filter(|(second, _)| second.slot > first.slot) {
            let reported = started.0.contains(&key([first, second]));
            let expected = should_touch(a, b).filter(|&touches| !touches || !may_be_a_seam(world, a, b));
            assert_eq!(expected.unwrap_or(reported), reported, "{first:?} and {second:?}");
        }
    }
    let touching = world.pairs().filter(|pair| pair.intersection_pair().intersecting);
    assert_eq!(
        touching.map(|pair| key(pair.intersection_pair().colliders)).collect::<BTreeSet<_>>(),
        started.0
    );
    started.0.len()
}
