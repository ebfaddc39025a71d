//! What C cannot see of a character: that a warm move allocates nothing.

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
