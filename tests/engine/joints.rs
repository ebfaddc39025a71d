//! Joints of every combination of axes, which no hand-written scene would cover.

use crate::allocation::allocations_in;
use crate::engine::joint::{ALL_AXES, DOF, JointDesc, Limit, Motor, MotorModel, axes_of};
use crate::engine::math::lanes::Width;
use crate::engine::math::{coords, real};
use crate::random_edits::{edit, pick};
use crate::scene::*;

fn random_joint(random: &mut Random) -> JointDesc {
    let mut mask = |chance| if random.below(chance) == 0 { random.below(1 << DOF) as u8 } else { 0 };
    let mut desc = JointDesc {
        locked: mask(1),
        limited: mask(2),
        motorized: mask(3),
        coupled: mask(4),
        ..JointDesc::default()
    };
    desc.contacts_enabled = random.below(2) == 0;
    desc.frames = [(); 2].map(|()| Pose::from_parts(random.vector(0.5), math::rotation_by(random.spin(1.0))));
    for axis in 0..DOF {
        desc.limits[axis] = Limit { min: random.between(-0.8, -0.1), max: random.between(0.1, 0.8) };
        desc.motors[axis] = Motor {
            stiffness: random.between(0.0, 50.0),
            damping: random.between(0.0, 10.0),
            max_force: random.between(0.0, 50.0),
            model: [MotorModel::AccelerationBased, MotorModel::ForceBased][random.below(2)],
            ..Motor::IDLE
        };
    }
    desc
}

fn join(world: &mut World, bodies: [BodyHandle; 2], desc: &JointDesc, as_link: bool) {
    if as_link {
        world.insert_link(bodies[0], bodies[1], desc).unwrap();
    } else {
        world.insert_joint(bodies[0], bodies[1], desc).unwrap();
    }
}

#[test]
fn the_wide_arc_tangent_agrees_with_libm() {
    for step in -999..=999 {
        let angle = step as Real / 1000.0 * real::PI;
        let (y, x) = (3.0 * real::sin(angle), 3.0 * real::cos(angle));
        assert_near(coords::atan2(y, x), real::atan2(y, x), 8.0 * Real::EPSILON * angle.abs());
    }
}

#[test]
fn any_set_of_locked_axes_holds_and_keeps_the_momentum() {
    let mut random = Random(1);
    for (locked, as_link) in (0..=ALL_AXES).flat_map(|locked| [(locked, false), (locked, true)]) {
        let mut world = weightless_world();
        let frames = random_joint(&mut random).frames;
        let bodies = frames.map(|frame| {
            let (linvel, angvel) = (random.vector(0.5), random.spin(0.5));
            world.add(
                &BodyDesc { pose: frame.inverse(), linvel, angvel, ..sleepless_at(0.0, 0.0) },
                &cuboid(0.3, 0.5, 0.4),
            )
        });
        join(
            &mut world,
            bodies,
            &JointDesc { locked, frames, contacts_enabled: false, ..JointDesc::default() },
            as_link,
        );
        let momentum = |world: &World| {
            world.objects().bodies.iter().map(|(_, body)| body.linvel * body.mass()).sum::<Vector>()
        };
        let before = momentum(&world);
        (0..40).for_each(|_| world.step(&mut (), &mut ()));
        assert_near(momentum(&world).distance(before), 0.0, 1e-4);
        let [first, second] =
            [0, 1].map(|side| world.objects().bodies[bodies[side].slot].pose * frames[side]);
        let offset = first.inv_mul(&second);
        let angles = math::ang_to_array(math::rotation_angle(offset.rotation));
        for axis in axes_of(locked) {
            assert_near(if axis < DIM { offset.translation[axis] } else { angles[axis - DIM] }, 0.0, 1e-3);
        }
    }
}

#[test]
fn random_joints_among_random_edits_stay_finite_and_sleep_with_their_partners() {
    let mut joints_seen = 0;
    for seed in 0..4 {
        let (mut world, mut random) = (weightless_world(), Random(seed));
        for round in 0..500 {
            for _ in 0..if round % 100 < 60 { random.below(3) } else { 0 } {
                edit(&mut world, &mut random);
                edit_joints(&mut world, &mut random);
            }
            world.step(&mut (), &mut ());
            world.validate();
            assert!(world.quarantined_bodies().is_empty());
            for (_, joint) in world.objects().joints.impulse.iter().filter(|(_, joint)| joint.desc.enabled) {
                let [a, b] = joint.bodies.map(|slot| &world.objects().bodies[slot]);
                if [a, b].iter().all(|body| body.enabled && body.body_type.is_dynamic()) {
                    assert_eq!(a.sleeping, b.sleeping);
                    joints_seen += 1;
                }
            }
        }
    }
    assert!(joints_seen > 500, "only {joints_seen} joints were checked");
}

fn edit_joints(world: &mut World, random: &mut Random) {
    let bodies = world.objects().bodies.iter().map(|(handle, _)| handle);
    let (Some(a), Some(b)) = (pick(random, bodies.clone()), pick(random, bodies)) else { return };
    let joint = pick(random, world.objects().joints.impulse.iter().map(|(handle, _)| handle));
    let (desc, flag) = (random_joint(random), random.below(3) > 0);
    // Joining a body to itself, or giving one a second parent, is refused.
    _ = match (random.below(12), joint) {
        (0 | 1, _) => world.insert_joint(a, b, &desc).map(drop),
        (2, _) => world.insert_link(a, b, &desc),
        (3, _) => world.remove_link(a, flag),
        (4, Some(joint)) => world.set_joint_desc(joint, &JointDesc { enabled: flag, ..desc }, flag),
        (5, Some(joint)) => world.remove_joint(joint, flag),
        _ => Ok(()),
    };
}

/// A net large enough for a team, and short strings of random joints and links that fall onto the floor.
fn net_and_strings() -> World {
    const SIDE: usize = 20;
    let (mut world, mut random) = (world_with(&floor()), Random(7));
    let mut knots = Vec::new();
    for index in 0..SIDE * SIDE {
        let (column, row) = ((index % SIDE) as Real, (index / SIDE) as Real);
        let body_type = if index == 0 { BodyType::Fixed } else { BodyType::Dynamic };
        knots.push(world.add(&body_at(body_type, xyz(column, 40.0 - row, 0.0)), &ball(0.3)));
        for (back, reach) in [(1, xyz(0.5, 0.0, 0.0)), (SIDE, xyz(0.0, -0.5, 0.0))] {
            if index / back % SIDE > 0 {
                let frames = [reach, -reach].map(Pose::from_translation);
                let desc = JointDesc { locked: (1 << DIM) - 1, frames, ..JointDesc::default() };
                join(&mut world, [knots[index - back], knots[index]], &desc, false);
            }
        }
    }
    for string in 0..12 {
        let beads = [0.0, 1.0, 2.0, 3.0]
            .map(|y| world.add(&sleepless_at(4.0 * string as Real - 24.0, y + 0.7), &random.hot_shape()));
        for pair in beads.windows(2) {
            join(&mut world, [pair[0], pair[1]], &random_joint(&mut random), string % 3 == 0);
        }
    }
    world
}

#[test]
fn lane_width_and_thread_count_change_no_bit_of_joints() {
    let history = |lanes, threads| {
        let mut world = net_and_strings();
        world.set_lanes(lanes);
        world.set_num_threads(threads).unwrap();
        (0..50).for_each(|_| world.step(&mut (), &mut ()));
        let bodies = world
            .objects()
            .bodies
            .iter()
            .map(|(_, body)| format!("{:?}", (body.pose, body.linvel, body.angvel)));
        bodies
            .chain(world.objects().joints.impulse.iter().map(|(_, joint)| format!("{:?}", joint.load)))
            .collect::<Vec<_>>()
    };
    let expected = history(Width::Four, 1);
    for (lanes, threads) in [(Width::Eight, 1), (Width::Eight, 2), (Width::Four, 3)] {
        assert!(history(lanes, threads) == expected, "{lanes:?}, {threads} threads");
    }
}

#[test]
fn joints_and_links_step_without_allocating() {
    let mut world = world_with(&floor());
    let beads: Vec<_> = (0..8).map(|x| world.add(&sleepless_at(1.5 * x as Real, 0.5), &unit_box())).collect();
    let frames = [0.75, -0.75].map(|x| Pose::from_translation(xyz(x, 0.0, 0.0)));
    let desc = JointDesc { locked: (1 << DIM) - 1, limited: ALL_AXES, frames, ..JointDesc::default() };
    for (index, pair) in beads.windows(2).enumerate() {
        join(&mut world, [pair[0], pair[1]], &desc, index < 3);
    }
    let mut steps = |count| allocations_in(|| (0..count).for_each(|_| world.step(&mut (), &mut ())));
    steps(30);
    assert_eq!(steps(30), 0);
}
