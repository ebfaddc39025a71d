//! What sleeps, and what wakes it.

use crate::scene::*;

fn tower(world: &mut World, x: Real) -> [BodyHandle; 3] {
    [0.5, 1.5, 2.5].map(|y| world.add(&dynamic_at(x, y), &unit_box()))
}

fn asleep(world: &World, bodies: [BodyHandle; 3]) -> [bool; 3] {
    bodies.map(|body| world.get(body).sleeping)
}

fn two_sleeping_towers() -> (World, [BodyHandle; 3], [BodyHandle; 3]) {
    let mut world = world_with(&floor());
    let towers = (tower(&mut world, 0.0), tower(&mut world, 3.0));
    world.run(60);
    assert_eq!(world.active_bodies().count(), 0);
    (world, towers.0, towers.1)
}

#[test]
fn a_resting_body_sleeps_after_half_a_second() {
    let mut world = world_with(&floor());
    let body = world.add(&dynamic_at(0.0, 0.5), &unit_box());
    world.run(29);
    assert!(!world.get(body).sleeping);
    world.run(3);
    assert!(world.get(body).sleeping && !world.get(body).is_moving());
}

#[test]
fn an_island_wakes_whole_and_alone() {
    let (mut world, first, second) = two_sleeping_towers();
    world.body_mut(first[2]).unwrap().apply_impulse(xyz(0.1, 0.0, 0.0), true).unwrap();
    world.run(1);
    assert_eq!((asleep(&world, first), asleep(&world, second)), ([false; 3], [true; 3]));
}

#[test]
fn removing_a_support_drops_its_load_in_the_next_step_and_wakes_no_other_pile() {
    let (mut world, first, second) = two_sleeping_towers();
    world.remove_body(first[0], true).unwrap();
    world.run(1);
    assert_near(world.get(first[2]).linvel.y, -G * DT, 0.02);
    assert_eq!(asleep(&world, second), [true; 3]);
}

#[test]
fn moving_the_floor_wakes_its_load_but_rewriting_its_pose_does_not() {
    let (mut world, first, _) = two_sleeping_towers();
    let ground = world.objects().colliders.handle(0);
    world.collider_mut(ground).unwrap().set_pose(floor().pose).unwrap();
    world.run(1);
    assert_eq!(asleep(&world, first), [true; 3]);
    world.collider_mut(ground).unwrap().set_translation(xyz(0.0, -9.0, 0.0)).unwrap();
    world.run(1);
    assert_near(world.get(first[0]).linvel.y, -G * DT, 0.02);
}

#[test]
fn new_gravity_wakes_sleepers() {
    let mut world = weightless_world();
    let body = world.add(&dynamic_at(0.0, 0.0), &unit_box());
    world.run(40);
    world.set_gravity(Vector::ZERO).unwrap();
    assert!(world.get(body).sleeping);
    world.set_gravity(xyz(0.0, -G, 0.0)).unwrap();
    world.run(1);
    assert_near(world.get(body).linvel.y, -G * DT, 1e-5);
}

#[test]
fn bodies_inserted_asleep_stay_so_until_one_is_hit() {
    let mut world = world_with(&floor());
    let stack =
        [0.5, 1.5, 2.5].map(|y| world.add(&BodyDesc { sleeping: true, ..dynamic_at(0.0, y) }, &unit_box()));
    world.add(&dynamic_at(0.0, 4.0), &ball(0.25));
    world.run(10);
    assert_eq!(asleep(&world, stack), [true; 3]);
    while world.get(stack[2]).sleeping {
        world.run(1);
    }
    assert_eq!(asleep(&world, stack), [false; 3]);
}

#[test]
fn a_calm_body_gets_away_from_a_restless_one_that_it_once_touched() {
    let mut world = world_with(&floor());
    let calm = world.add(&dynamic_at(0.0, 0.5), &unit_box());
    world.add(&BodyDesc { linvel: xyz(2.0, 0.0, 0.0), ..sleepless_at(1.0, 0.5) }, &ball(0.5));
    world.run(60);
    assert!(world.get(calm).sleeping);
}

#[test]
fn a_body_that_cannot_sleep_keeps_its_island_awake() {
    let mut world = world_with(&floor());
    let stack = tower(&mut world, 0.0);
    world.add(&sleepless_at(0.0, 3.5), &unit_box());
    world.run(90);
    world.body_mut(stack[0]).unwrap().sleep();
    world.run(1);
    assert_eq!(asleep(&world, stack), [false; 3]);
}
