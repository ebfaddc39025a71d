//! Bodies that touch nothing, against closed forms.

use crate::scene::*;

#[test]
fn free_fall_follows_the_parabola() {
    let mut world = World::default();
    let body = world.add(&BodyDesc { linvel: xyz(3.0, 5.0, 0.0), ..dynamic_at(0.0, 0.0) }, &ball(0.5));
    world.run(120);
    assert_near(world.get(body).linvel.y, 5.0 - 2.0 * G, 1e-3);
    assert_near(world.get(body).pose.translation.x, 6.0, 1e-3);
    // Semi-implicit Euler runs ahead by half a substep's worth of the speed gained.
    assert_near(world.get(body).pose.translation.y, 10.0 - 2.0 * G - G * DT / 4.0, 1e-3);
}

#[test]
fn a_body_falls_the_same_whether_or_not_it_brushes_a_wall() {
    let mut world = world_with(&with_material(cuboid(0.5, 100.0, 5.0), 0.0, 0.0));
    let brushing = world.add(&dynamic_at(1.01, 0.0), &with_material(unit_box(), 0.0, 0.0));
    let free = world.add(&dynamic_at(9.0, 0.0), &unit_box());
    world.run(60);
    assert!(world.pairs().any(|pair| pair.contact_pair().has_any_active_contact));
    assert_near(world.get(brushing).pose.translation.y, world.get(free).pose.translation.y, 1e-4);
}

#[test]
fn forces_and_torques_persist_and_follow_newton() {
    let mut world = weightless_world();
    let body = world.add(&dynamic_at(0.0, 0.0), &with_mass(unit_box(), 3.0));
    world.body_mut(body).unwrap().add_force_at_point(xyz(0.0, 6.0, 0.0), xyz(0.25, 0.0, 0.0), true).unwrap();
    world.run(60);
    assert_near(world.get(body).linvel.y, 6.0 / 3.0, 1e-4);
    let inertia = 3.0 / 6.0;
    assert_near(math::ang_dot(world.get(body).angvel, about_z(1.0)), 6.0 * 0.25 / inertia, 1e-3);
}

#[test]
fn damping_divides_the_velocity_once_a_step() {
    let mut world = weightless_world();
    let desc = BodyDesc {
        linvel: xyz(8.0, 0.0, 0.0),
        angvel: about_z(4.0),
        linear_damping: 2.0,
        angular_damping: 1.0,
        ..dynamic_at(0.0, 0.0)
    };
    let body = world.add(&desc, &ball(0.5));
    world.run(30);
    assert_near(world.get(body).linvel.x, 8.0 / (1.0 + 2.0 * DT).powi(30), 1e-3);
    assert_near(math::ang_dot(world.get(body).angvel, about_z(1.0)), 4.0 / (1.0 + DT).powi(30), 1e-3);
}

#[test]
fn a_body_turns_about_its_centre_of_mass() {
    let mut world = weightless_world();
    let offset = ColliderDesc { pose: Pose::from_translation(xyz(2.0, 0.0, 0.0)), ..ball(0.5) };
    let body = world.add(&BodyDesc { angvel: about_z(real::PI), ..dynamic_at(0.0, 0.0) }, &offset);
    world.run(60);
    assert!(world.get(body).center_of_mass.distance(xyz(2.0, 0.0, 0.0)) < 1e-5);
    assert!(world.get(body).pose.translation.distance(xyz(4.0, 0.0, 0.0)) < 1e-3);
}

#[test]
fn locks_stop_forces_but_keep_existing_velocity() {
    let mut world = World::default();
    let locked_axes = LockedAxes::TRANSLATION_Y | LockedAxes::ROTATION_Z;
    let body =
        world.add(&BodyDesc { locked_axes, linvel: xyz(0.0, 1.0, 0.0), ..dynamic_at(0.0, 0.0) }, &unit_box());
    world
        .body_mut(body)
        .unwrap()
        .apply_impulse_at_point(xyz(2.0, 5.0, 0.0), xyz(0.5, 0.5, 0.0), true)
        .unwrap();
    world.run(60);
    assert!(world.get(body).linvel.distance(xyz(2.0, 1.0, 0.0)) < 1e-5);
    assert_eq!(world.get(body).angvel, math::ANG_ZERO);
}

#[test]
fn speed_and_spin_are_capped_unless_fast_rotation_is_allowed() {
    let mut world = weightless_world();
    let fast = BodyDesc { linvel: xyz(1e4, 0.0, 0.0), angvel: about_z(2000.0), ..dynamic_at(0.0, 0.0) };
    let capped = world.add(&fast, &ball(0.5));
    let free = world
        .add(&BodyDesc { allow_fast_rotation: true, pose: dynamic_at(0.0, 5.0).pose, ..fast }, &ball(0.5));
    world.run(1);
    assert_near(world.get(capped).pose.translation.x, 400.0 * DT, 1e-3);
    assert_near(math::ang_dot(world.get(capped).angvel, about_z(1.0)), 400.0 / 0.5, 1e-3);
    assert_eq!(world.get(free).angvel, about_z(2000.0));
}

#[test]
fn additional_mass_follows_the_shapes_of_massless_colliders() {
    let mut world = weightless_world();
    let desc = BodyDesc {
        additional_mass: AdditionalMass::Mass(12.0),
        angvel: about_z(1.0),
        ..dynamic_at(0.0, 0.0)
    };
    let body = world.add(&desc, &with_mass(unit_box(), 0.0));
    assert_near(world.get(body).mass(), 12.0, 1e-5);
    assert_near(world.get(body).kinetic_energy(), 12.0 / 6.0 / 2.0, 1e-5);
}

#[test]
fn a_body_whose_motion_overflows_is_quarantined_alone() {
    let mut world = world_with(&floor());
    let bystander = world.add(&sleepless_at(3.0, 0.5), &unit_box());
    let victim = world.add(&sleepless_at(0.0, 0.5), &with_mass(unit_box(), 1e-10));
    world.body_mut(victim).unwrap().add_force(xyz(Real::MAX, 0.0, 0.0), true).unwrap();
    world.run(1);
    assert_eq!(world.quarantined_bodies(), [victim]);
    assert!(!world.get(victim).enabled && world.get(victim).pose == sleepless_at(0.0, 0.5).pose);
    world.run(30);
    assert_near(world.get(bystander).pose.translation.y, 0.5, 0.005);
}

#[cfg(feature = "dim3")]
mod gyroscope {
    use super::*;

    fn angular_momentum(body: &Body) -> Vector {
        let axes = body.pose.rotation * body.mass_properties.principal_inertia_local_frame;
        axes * (axes.inverse() * body.angvel * body.mass_properties.principal_inertia())
    }

    fn spinning(
        shape: &ColliderDesc,
        angvel: Vector,
        gyroscopic_forces_enabled: bool,
    ) -> (World, BodyHandle) {
        let mut world = weightless_world();
        let body = world.add(&BodyDesc { angvel, gyroscopic_forces_enabled, ..dynamic_at(0.0, 0.0) }, shape);
        (world, body)
    }

    #[test]
    fn a_tumbling_body_keeps_its_angular_momentum_and_energy() {
        for shape in [cuboid(0.2, 0.5, 1.0), cuboid(0.01, 0.012, 1.0), cuboid(0.01, 0.6, 1.0)] {
            let (mut world, body) = spinning(&shape, xyz(3.0, 6.0, 9.0), true);
            let (momentum, energy) = (angular_momentum(world.get(body)), world.get(body).kinetic_energy());
            world.run(600);
            assert!(angular_momentum(world.get(body)).distance(momentum) < 0.005 * momentum.length());
            assert_near(world.get(body).kinetic_energy(), energy, 0.01 * energy);
        }
    }

    #[test]
    fn spin_about_the_middle_axis_flips_the_body_unless_switched_off() {
        for enabled in [true, false] {
            let (mut world, body) = spinning(&cuboid(0.2, 0.5, 1.0), xyz(0.01, 8.0, 0.01), enabled);
            let flipped = (0..240).any(|_| {
                world.run(1);
                (world.get(body).pose.rotation * Vector::Y).y < -0.9
            });
            assert_eq!(flipped, enabled);
        }
    }
}
