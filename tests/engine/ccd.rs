//! What C cannot see of continuous collision detection: allocations, and the world's cross-links.

use crate::allocation::allocations_in;
use crate::scene::*;

#[test]
fn bullets_in_a_corridor_keep_the_world_valid_and_allocate_nothing_once_warm() {
    let mut world = weightless_world();
    world.tune(|settings| settings.max_ccd_substeps = 3);
    for (x, is_sensor) in [(-3.0, false), (0.0, true), (3.0, false)] {
        let mut wall = with_material(cuboid(0.01, 20.0, 1.0), 0.0, 1.0);
        (wall.pose, wall.is_sensor) = (Pose::from_translation(xyz(x, 0.0, 0.0)), is_sensor);
        wall.active_events = crate::engine::collider::ActiveEvents::all();
        world.insert_collider(&wall, None).unwrap();
    }
    for number in 0..24 {
        let side = [-1.0, 1.0][number % 2];
        let mut body = dynamic_at(side, (number / 2) as Real);
        (body.linvel, body.ccd_enabled) = (xyz(side * 200.0, 0.0, 0.0), true);
        body.soft_ccd_prediction = if number < 4 { 1.0 } else { 0.0 };
        world.add(&body, &with_material(ball(0.05), 0.0, 1.0));
    }
    world.run(300);
    assert_eq!(allocations_in(|| (0..30).for_each(|_| world.step(&mut (), &mut ()))), 0);
    for (_, body) in world.objects().bodies.iter() {
        assert!(body.pose.translation.x.abs() < 3.0);
        assert_near(body.linvel.length(), 200.0, 1.0);
    }
}
