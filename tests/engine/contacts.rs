//! Contacts against closed forms: resting, sliding, rolling, bouncing, pushing.

use crate::engine::settings::Spring;
use crate::scene::*;

const MODELS: [FrictionModel; 2] = [FrictionModel::Simplified, FrictionModel::Coulomb];

/// A floor under gravity tilted towards +x, which is an incline seen from the slope.
fn incline(angle: Real, friction: Real, model: FrictionModel) -> World {
    let mut world = world_with(&with_material(floor(), friction, 0.0));
    world.set_gravity(xyz(real::sin(angle), -real::cos(angle), 0.0) * G).unwrap();
    world.tune(|settings| settings.friction_model = model);
    world
}

fn impulse_on(world: &World, body: BodyHandle) -> Real {
    let pairs = world.pairs_of(world.first_collider(body)).unwrap();
    pairs.map(|pair| pair.contact_pair().total_impulse_magnitude).sum()
}

#[test]
fn a_resting_body_gets_its_weight_as_impulse_at_any_substep_count() {
    for (shape, substeps) in [(unit_box(), 4), (ball(0.5), 4), (unit_box(), 1), (unit_box(), 9)] {
        let mut world = world_with(&floor());
        world.tune(|settings| settings.num_solver_iterations = substeps);
        let body = world.add(&sleepless_at(0.0, 0.5), &with_mass(shape, 7.0));
        world.run(90);
        assert_near(impulse_on(&world, body), 7.0 * G * DT, 1e-3);
        assert_near(world.get(body).pose.translation.y, 0.5, 0.005);
    }
}

#[test]
fn a_box_holds_on_an_incline_below_the_friction_angle() {
    for model in MODELS {
        let mut world = incline(0.4, 0.5, model);
        let body = world.add(&sleepless_at(0.0, 0.25), &cuboid(0.5, 0.25, 0.5));
        world.run(300);
        assert_near(world.get(body).pose.translation.x, 0.0, 1e-3);
    }
}

#[test]
fn a_box_slides_down_a_steeper_incline_at_coulombs_rate() {
    for (model, angle, friction) in
        MODELS.into_iter().flat_map(|model| [(model, 0.6, 0.3), (model, 0.3, 0.0)])
    {
        let mut world = incline(angle, friction, model);
        let body = world.add(&dynamic_at(0.0, 0.25), &with_material(cuboid(0.5, 0.25, 0.5), friction, 0.0));
        world.run(120);
        let expected = 2.0 * G * (real::sin(angle) - friction * real::cos(angle));
        assert_near(world.get(body).linvel.x, expected, 0.005 * expected);
    }
}

#[test]
fn friction_works_whichever_pass_solves_it() {
    for (in_bias_pass, relaxing_passes) in [(true, 1), (false, 0), (false, 3)] {
        let mut world = incline(0.6, 0.5, FrictionModel::Simplified);
        world.tune(|settings| {
            settings.friction_in_bias_pass = in_bias_pass;
            settings.num_internal_stabilization_iterations = relaxing_passes;
            settings.num_internal_pgs_iterations = 2;
        });
        let body = world.add(&dynamic_at(0.0, 0.25), &cuboid(0.5, 0.25, 0.5));
        world.run(120);
        assert_near(world.get(body).linvel.x, 2.0 * G * (real::sin(0.6) - 0.5 * real::cos(0.6)), 0.02);
    }
}

#[test]
fn a_long_box_sliding_askew_stops_on_a_straight_line_at_the_braking_distance() {
    let mut world = world_with(&floor());
    let direction = xyz(3.0, 0.0, 4.0).normalize();
    let body =
        world.add(&BodyDesc { linvel: direction * 5.0, ..dynamic_at(0.0, 0.3) }, &cuboid(2.0, 0.3, 0.4));
    world.run(90);
    let expected = direction * (5.0 * 5.0 / (2.0 * 0.5 * G)) + xyz(0.0, 0.3, 0.0);
    assert!(
        world.get(body).pose.translation.distance(expected) < 0.03,
        "{}",
        world.get(body).pose.translation
    );
}

#[test]
fn a_ball_rolls_down_an_incline_without_slipping() {
    let mut world = incline(0.3, 0.8, FrictionModel::Simplified);
    let body = world.add(&dynamic_at(0.0, 0.5), &with_material(ball(0.5), 0.8, 0.0));
    world.run(180);
    let inertia_ratio = if DIM == 2 { 0.5 } else { 0.4 };
    let speed = 3.0 * G * real::sin(0.3) / (1.0 + inertia_ratio);
    assert_near(world.get(body).linvel.x, speed, 0.002 * speed);
    assert_near(math::ang_dot(world.get(body).angvel, about_z(-0.5)), speed, 0.002 * speed);
    assert_near(world.get(body).pose.translation.y, 0.5, 0.005);
}

#[test]
fn a_rolling_ball_keeps_its_speed_and_a_resting_one_stays() {
    for speed in [0.0, 0.02, 3.0] {
        let mut world = world_with(&floor());
        let desc = BodyDesc {
            linvel: xyz(speed, 0.0, 0.0),
            angvel: about_z(-2.0 * speed),
            ..sleepless_at(0.0, 0.5)
        };
        let body = world.add(&desc, &ball(0.5));
        world.run(600);
        assert_near(world.get(body).linvel.x, speed, 1e-4 + 1e-3 * speed);
    }
}

#[test]
fn a_bounce_rises_to_the_square_of_the_restitution() {
    for (shape, restitution) in [(ball(0.5), 0.5), (ball(0.5), 1.0), (unit_box(), 0.8)] {
        let mut world = world_with(&with_material(floor(), 0.5, restitution));
        let body = world.add(&dynamic_at(0.0, 3.5), &with_material(shape, 0.5, restitution));
        let impact_speed = (2.0 * G * 3.0).sqrt();
        world.run((impact_speed / G / DT) as usize + 4);
        while world.get(body).linvel.y > 0.0 {
            world.run(1);
        }
        // The hit is found within the prediction distance above the surface or a step's travel below it, and
        // semi-implicit Euler loses half a substep's travel each way.
        let tolerance = 0.02 + (1.25 - restitution * restitution) * impact_speed * DT;
        assert_near(world.get(body).pose.translation.y - 0.5, 3.0 * restitution * restitution, tolerance);
        assert!(math::ang_dot(world.get(body).angvel, world.get(body).angvel) < 1e-3);
    }
}

#[test]
fn a_perfectly_elastic_ball_never_gains_energy() {
    let mut world = world_with(&with_material(floor(), 0.0, 1.0));
    let body = world.add(&dynamic_at(0.0, 2.5), &with_material(ball(0.5), 0.0, 1.0));
    for _ in 0..1800 {
        world.run(1);
        assert!(world.get(body).pose.translation.y < 2.501);
    }
}

#[test]
fn a_head_on_collision_follows_newtons_law_of_restitution() {
    for (restitution, speed) in [(0.0, 4.0), (0.5, 4.0), (1.0, 4.0), (1.0, 0.3)] {
        let mut world = weightless_world();
        let puck = |mass| with_mass(with_material(ball(0.5), 0.0, restitution), mass);
        let light =
            world.add(&BodyDesc { linvel: xyz(speed, 0.0, 0.0), ..sleepless_at(-1.2, 0.0) }, &puck(1.0));
        let heavy = world.add(&sleepless_at(0.0, 0.0), &puck(3.0));
        world.run(90);
        assert_near(world.get(heavy).linvel.x, speed * (1.0 + restitution) / 4.0, 1e-3);
        assert_near(world.get(light).linvel.x, speed * (1.0 - 3.0 * restitution) / 4.0, 1e-3);
    }
}

#[test]
fn a_cloud_of_colliding_bodies_keeps_its_momentum_and_gains_no_energy() {
    let mut world = weightless_world();
    let mut random = Random(3);
    for index in 0..25 {
        let position = xyz((index % 5) as Real - 2.0, (index / 5) as Real - 2.0, 0.0) * 1.3;
        let desc = BodyDesc {
            linvel: random.vector(0.2) - position,
            angvel: random.spin(3.0),
            ..sleepless_at(position.x, position.y)
        };
        world.add(&desc, &with_material(random.hot_shape(), 0.5, 0.3));
    }
    let totals = |world: &World| {
        let bodies = || world.objects().bodies.iter().map(|(_, body)| body);
        (
            bodies().map(|body| body.linvel * body.mass()).sum::<Vector>(),
            bodies().map(Body::kinetic_energy).sum::<Real>(),
        )
    };
    let before = totals(&world);
    world.run(120);
    let after = totals(&world);
    assert!(after.0.distance(before.0) < 1e-3, "{before:?} became {after:?}");
    assert!(after.1 < 0.8 * before.1, "they collided, and lost energy by it");
}

#[test]
fn a_stack_of_twenty_boxes_stands_and_sleeps() {
    for model in MODELS {
        let mut world = world_with(&floor());
        world.tune(|settings| settings.friction_model = model);
        let mut random = Random(11);
        let boxes: Vec<_> = (0..20)
            .map(|level| {
                let jitter = random.vector(0.02) * xyz(1.0, 0.0, 1.0);
                world.add(
                    &body_at(BodyType::Dynamic, xyz(0.0, 0.5 + level as Real, 0.0) + jitter),
                    &unit_box(),
                )
            })
            .collect();
        world.run(300);
        assert!(boxes.iter().all(|&body| world.get(body).sleeping), "{model:?}");
        let top = world.get(boxes[19]).pose.translation;
        assert!(top.distance(xyz(0.0, 19.5, 0.0)) < 0.1, "{model:?}: {top}");
    }
}

#[test]
fn a_stack_stands_at_any_scale_once_the_length_unit_says_so() {
    for scale in [0.01, 100.0] {
        let half = 0.5 * scale;
        let ground = Pose::from_translation(xyz(0.0, -half, 0.0));
        let mut world = world_with(&ColliderDesc { pose: ground, ..cuboid(20.0 * half, half, 20.0 * half) });
        world.tune(|settings| settings.length_unit = scale);
        world.set_gravity(xyz(0.0, -G * scale, 0.0)).unwrap();
        let boxes =
            [0.6, 1.7, 2.8, 3.9].map(|y| world.add(&dynamic_at(0.0, y * scale), &cuboid(half, half, half)));
        world.run(180);
        assert!(world.get(boxes[3]).sleeping);
        assert_near(world.get(boxes[3]).pose.translation.y / scale, 3.5, 0.02);
    }
}

#[test]
fn overlapping_bodies_part_at_the_corrective_speed_and_keep_none_of_it() {
    let mut world = world_with(&floor());
    world.set_gravity(Vector::ZERO).unwrap();
    world.tune(|settings| settings.normalized_max_corrective_velocity = 0.6);
    let body = world.add(&dynamic_at(0.0, 0.1), &ball(0.5));
    world.run(20);
    assert_near(world.get(body).pose.translation.y, 0.1 + 0.6 * 20.0 * DT, 0.005);
    assert_near(world.get(body).linvel.y, 0.0, 1e-4);
    world.run(100);
    assert_near(world.get(body).pose.translation.y, 0.5, 0.0051);
}

#[test]
fn a_soft_contact_sinks_as_its_spring_says() {
    let mut world = world_with(&floor());
    world.tune(|settings| {
        settings.static_contact_softness = Spring { natural_frequency: 2.0, damping_ratio: 1.0 };
    });
    let body = world.add(&sleepless_at(0.0, 0.5), &ball(0.5));
    world.run(600);
    let angular_frequency = 2.0 * real::PI * 2.0;
    assert_near(0.5 - world.get(body).pose.translation.y, G / (angular_frequency * angular_frequency), 1e-3);
}

#[test]
fn skins_hold_bodies_apart() {
    let mut world = world_with(&ColliderDesc { contact_skin: 0.1, ..floor() });
    let body = world.add(&dynamic_at(0.0, 1.0), &ColliderDesc { contact_skin: 0.05, ..unit_box() });
    world.run(120);
    assert_near(world.get(body).pose.translation.y, 0.65, 0.0055);
}

#[test]
fn a_dominant_body_does_not_feel_what_it_pushes() {
    let mut world = weightless_world();
    let desc = BodyDesc { dominance_group: 1, linvel: xyz(2.0, 0.0, 0.0), ..dynamic_at(-1.5, 0.0) };
    let pusher = world.add(&desc, &ball(0.5));
    let pushed = world.add(&dynamic_at(0.0, 0.0), &with_mass(ball(0.5), 1000.0));
    world.run(60);
    assert_eq!(world.get(pusher).linvel, xyz(2.0, 0.0, 0.0));
    assert_near(world.get(pushed).linvel.x, 2.0, 1e-3);
}

#[test]
fn both_kinds_of_kinematic_platform_carry_their_load() {
    for body_type in [BodyType::KinematicPositionBased, BodyType::KinematicVelocityBased] {
        let mut world = World::default();
        let velocity = xyz(0.05, 0.02, 0.0);
        let platform = world.add(&body_at(body_type, Vector::ZERO), &floor());
        let cargo = world.add(&dynamic_at(0.0, 0.5), &unit_box());
        world.run(60);
        assert!(world.get(cargo).sleeping && world.get(platform).sleeping);
        for step in 1..=240 {
            let mut platform = world.body_mut(platform).unwrap();
            platform.set_linvel(velocity, true).unwrap();
            platform.set_next_translation(velocity * (step as Real * DT)).unwrap();
            world.run(1);
        }
        assert!(world.get(platform).pose.translation.distance(velocity * 4.0) < 1e-4);
        assert!(world.get(cargo).pose.translation.distance(velocity * 4.0 + xyz(0.0, 0.5, 0.0)) < 0.005);
    }
}

#[test]
fn a_fast_turning_box_is_not_hit_by_a_floor_that_its_corners_clear() {
    // The corner is 1 cm from the floor at the bottom of its arc, and its tangent leads well below it.
    let height = Real::sqrt(0.5) + 0.01;
    let mut world = world_with(&floor());
    world.set_gravity(Vector::ZERO).unwrap();
    let body = world.add(&BodyDesc { angvel: about_z(25.0), ..dynamic_at(0.0, height) }, &unit_box());
    world.run(240);
    assert_eq!(world.get(body).linvel, Vector::ZERO);
}

#[test]
fn a_body_with_more_contacts_than_there_are_colours_carries_them_all() {
    let mut world = world_with(&floor());
    let tray = world.add(&sleepless_at(0.0, 0.25), &with_mass(cuboid(50.0, 0.25, 1.0), 100.0));
    for index in 0..90 {
        world.add(&sleepless_at(index as Real - 44.5, 0.8), &with_mass(cuboid(0.3, 0.3, 0.3), 1.0));
    }
    world.run(120);
    assert_near(impulse_on(&world, tray), (190.0 + 90.0) * G * DT, 0.05);
}

#[test]
fn additional_iterations_stiffen_only_their_own_island() {
    let sag = |extra: usize, neighbour_extra: usize| {
        let mut world = world_with(&floor());
        let [top, _] = [(0.0, extra), (5.0, neighbour_extra)].map(|(x, additional_solver_iterations)| {
            world.add(&BodyDesc { additional_solver_iterations, ..sleepless_at(x, 0.5) }, &unit_box());
            world.add(&sleepless_at(x, 1.5), &with_mass(unit_box(), 3.5))
        });
        world.run(2);
        1.5 - world.get(top).pose.translation.y
    };
    assert!(sag(28, 0) < sag(0, 0) / 2.0);
    assert_eq!(sag(0, 28), sag(0, 0));
}

#[cfg(feature = "dim3")]
#[test]
fn a_box_spinning_flat_is_braked_by_friction_at_its_corners() {
    for model in MODELS {
        let mut world = incline(0.0, 0.5, model);
        let body = world.add(&BodyDesc { angvel: xyz(0.0, 12.0, 0.0), ..dynamic_at(0.0, 0.5) }, &unit_box());
        world.run(20);
        let braking = 0.5 * G * Real::sqrt(0.5) / (1.0 / 6.0);
        assert_near(world.get(body).angvel.y, 12.0 - braking * 20.0 * DT, 0.1);
    }
}
