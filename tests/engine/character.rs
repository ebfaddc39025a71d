//! What C cannot see of a character: its ground, and that a warm move allocates nothing.

use crate::allocation::allocations_in;
use crate::engine::collider::OneWay;
use crate::engine::control::character::{Autostep, Controller, Movement, Request};
use crate::engine::query::Filter;
use crate::scene::*;

fn move_box(
    controller: &mut Controller,
    world: &World,
    shape: &Shape,
    place: &mut Vector,
    by: Vector,
) -> Movement {
    let request =
        Request { shape: shape.view(), pose: Pose::from_translation(*place), translation: by, dt: DT };
    let movement = controller.move_shape(world.objects(), false, &Filter::default(), &request).unwrap();
    *place += movement.translation;
    movement
}

fn figure() -> Shape {
    Shape::cuboid(xyz(0.3, 0.9, 0.3)).unwrap()
}

#[test]
fn the_ground_has_the_velocity_of_a_lift_and_its_belt() {
    let mut world = World::default();
    let lift = world.add(&body_at(BodyType::KinematicPositionBased, Vector::ZERO), &floor());
    let deck = world.first_collider(lift);
    world.collider_mut(deck).unwrap().set_surface_velocity(Vector::X).unwrap();
    let (mut controller, shape, mut place) = (Controller::default(), figure(), xyz(0.0, 0.92, 0.0));
    for step in 1..400 {
        let time = step as Real * DT;
        world.body_mut(lift).unwrap().set_next_translation(Vector::Y * 2.0 * real::sin(time)).unwrap();
        world.run(1);
        move_box(&mut controller, &world, &shape, &mut place, Vector::NEG_Y * G * DT * DT);
        let ground = controller.ground().unwrap();
        assert_eq!(ground.collider, deck);
        assert_near(ground.normal.distance(Vector::Y), 0.0, 1e-5);
        assert_near(ground.point.y, 2.0 * real::sin(time), 1e-4);
        assert_near(ground.velocity.distance(xyz(1.0, 2.0 * real::cos(time - DT / 2.0), 0.0)), 0.0, 1e-3);
    }
    move_box(&mut controller, &world, &shape, &mut place, Vector::Y);
    assert_eq!(controller.ground(), None);
}

#[test]
fn a_warm_move_allocates_nothing_on_steps_or_inside_a_one_way_platform() {
    let mut world = world_with(&floor());
    let mut add = |x, y, desc| {
        world
            .insert_collider(&ColliderDesc { pose: Pose::from_translation(xyz(x, y, 0.0)), ..desc }, None)
            .unwrap()
    };
    add(6.0, 0.0, cuboid(4.0, 0.3, 4.0));
    add(6.0, 1.0, cuboid(0.5, 2.0, 4.0));
    let platform = add(1.0, 1.0, cuboid(0.5, 0.1, 4.0));
    world
        .collider_mut(platform)
        .unwrap()
        .set_one_way(OneWay { local_normal: Vector::Y, angle: 0.5 })
        .unwrap();
    let (mut controller, shape) = (Controller::default(), figure());
    controller.settings.autostep = Some(Autostep::default());
    let mut walk = || {
        let mut place = xyz(0.0, 0.7, 0.0);
        (0..60).for_each(|_| _ = move_box(&mut controller, &world, &shape, &mut place, xyz(0.1, -0.01, 0.0)));
        assert_near(place.distance(xyz(5.2 - 0.018, 1.2 + 0.018, 0.0)), 0.0, 1e-3);
    };
    assert!(allocations_in(&mut walk) > 0);
    assert_eq!(allocations_in(walk), 0);
}
