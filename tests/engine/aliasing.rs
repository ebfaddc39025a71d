//! A scene that is small enough for Miri, and takes the solver's raw pointers through each of their uses.

use crate::engine::joint::{JointDesc, LINEAR_AXES};
use crate::scene::*;

fn hash_on(threads: usize) -> u64 {
    let mut world = world_with(&floor());
    world.set_num_threads(threads).unwrap();
    let mut add = |x: Real, y: Real, mass: Real| {
        let body = world.insert_body(&BodyDesc { angvel: about_z(0.1), ..sleepless_at(x, y) }).unwrap();
        world.insert_collider(&with_mass(unit_box(), mass), Some(body)).unwrap();
        body
    };
    // A wall that all the threads share, a load that is solved directly, and islands of their own.
    for brick in 0..12 {
        add((brick % 6) as Real + 0.5 * (brick / 6) as Real, 0.5 + (brick / 6) as Real, 1.0);
    }
    add(10.0, 0.5, 1.0);
    add(10.0, 1.5, 1000.0);
    let chains = [20.0, 30.0].map(|x| [0.0, 2.0, 4.0].map(|offset| add(x + offset, 0.5, 1.0)));
    let frames = [1.0, -1.0].map(|x| Pose::from_translation(xyz(x, 0.0, 0.0)));
    let pin = JointDesc { frames, locked: LINEAR_AXES, ..JointDesc::default() };
    for [first, second, third] in chains {
        world.insert_joint(first, second, &pin).unwrap();
        world.insert_link(second, third, &pin).unwrap();
    }
    world.run(2);
    world.state_hash()
}

#[test]
fn two_threads_share_a_small_scene() {
    assert_eq!(hash_on(2), hash_on(1));
}
