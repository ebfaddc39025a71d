use std::cell::RefCell;
use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::body::{BodyDesc, BodyHandle, BodyType};
use crate::collider::{Collider, ColliderDesc, GroupTest, Groups, Kinds};
use crate::math::{ANG_DIM, AngVector, BoundingVolume, DIM, Pose, Real, Vector, ang_from_array, rotation_by};
use crate::shape::{self, CastOptions, Motion, Shape, SharedShape};
use crate::world::World;

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn chance(&mut self, one_in: usize) -> bool {
        self.below(one_in) == 0
    }

    fn real(&mut self, reach: Real) -> Real {
        (self.below(20001) as Real / 10000.0 - 1.0) * reach
    }

    fn vector(&mut self, reach: Real) -> Vector {
        Vector::from_array([(); DIM].map(|()| self.real(reach)))
    }

    fn angle(&mut self) -> AngVector {
        ang_from_array([(); ANG_DIM].map(|()| self.real(2.0)))
    }

    fn pose(&mut self, reach: Real) -> Pose {
        Pose::from_parts(self.vector(reach), rotation_by(self.angle()))
    }

    fn groups(&mut self) -> Groups {
        let test = self.pick(&[GroupTest::And, GroupTest::Or]);
        Groups { memberships: self.below(8) as u32, filter: self.below(8) as u32, test }
    }

    fn shape(&mut self) -> SharedShape {
        let (radius, axis) = (0.6 + self.real(0.4), self.vector(1.0));
        let shape = match self.below(5) {
            0 => Shape::ball(radius),
            1 => Shape::cuboid(axis.abs() + 0.1),
            2 => Shape::capsule(-axis, axis, radius),
            3 => Shape::round_cuboid(axis.abs() + 0.1, radius / 4.0),
            _ => Shape::compound(
                (0..2).map(|_| (self.pose(1.0), Arc::new(Shape::ball(radius).unwrap()))).collect(),
            ),
        };
        Arc::new(shape.unwrap())
    }
}

const REACH: Real = 4.0 + 24.0 / (DIM * DIM) as Real;
const BODY_TYPES: [BodyType; 4] =
    [BodyType::Dynamic, BodyType::Fixed, BodyType::KinematicPositionBased, BodyType::KinematicVelocityBased];

struct RandomWorld {
    world: World,
    bodies: Vec<BodyHandle>,
    colliders: Vec<ColliderHandle>,
}

impl RandomWorld {
    fn new(dice: &mut Dice) -> Self {
        let mut world = World::default();
        let mut body = |_| {
            world.insert_body(&BodyDesc { pose: dice.pose(REACH), ..BodyDesc::new(dice.pick(&BODY_TYPES)) })
        };
        let bodies = (0..60).map(|index| body(index).unwrap()).collect();
        let floor = ColliderDesc {
            pose: Pose::from_translation(Vector::Y * -REACH),
            ..ColliderDesc::new(Arc::new(Shape::half_space(Vector::Y).unwrap()))
        };
        world.insert_collider(&floor, None).unwrap();
        let mut scene = Self { world, bodies, colliders: Vec::new() };
        (0..100).for_each(|_| scene.add_collider(dice));
        scene
    }

    /// Some come with a twin in the same place, so that there are ties.
    fn add_collider(&mut self, dice: &mut Dice) {
        let parent = (!dice.chance(3)).then(|| dice.pick(&self.bodies));
        let pose = dice.pose(if parent.is_some() { 1.0 } else { REACH });
        let desc = ColliderDesc {
            pose,
            is_sensor: dice.chance(4),
            collision_groups: dice.groups(),
            ..ColliderDesc::new(dice.shape())
        };
        for _ in 0..=usize::from(dice.chance(3)) {
            self.colliders.push(self.world.insert_collider(&desc, parent).unwrap());
        }
    }

    fn edit(&mut self, dice: &mut Dice) {
        let (body, index) = (dice.pick(&self.bodies), dice.below(self.colliders.len()));
        let (world, collider) = (&mut self.world, self.colliders[index]);
        match dice.below(9) {
            0 => self.add_collider(dice),
            1 => world.remove_collider(self.colliders.swap_remove(index), true).unwrap(),
            2 => world.body_mut(body).unwrap().set_pose(dice.pose(REACH), true).unwrap(),
            3 => world.body_mut(body).unwrap().set_body_type(dice.pick(&BODY_TYPES), true),
            4 => world.body_mut(body).unwrap().set_enabled(dice.chance(2)),
            5 => world.collider_mut(collider).unwrap().set_enabled(dice.chance(2)),
            6 => world.collider_mut(collider).unwrap().set_sensor(dice.chance(2)),
            7 => world.collider_mut(collider).unwrap().set_collision_groups(dice.groups()),
            _ => world.collider_mut(collider).unwrap().set_shape(dice.shape()),
        }
    }

    /// The colliders that `filter` lets through, judged from their own and their parents' settings.
    fn scan(&self, filter: &Filter) -> Vec<(ColliderHandle, &Collider)> {
        let objects = self.world.objects();
        let passes = |&(handle, collider): &(ColliderHandle, &Collider)| {
            let parent = objects.parent(collider);
            let by_type = match parent.map(|body| body.body_type) {
                None | Some(BodyType::Fixed) => Kinds::FIXED,
                Some(BodyType::Dynamic) => Kinds::DYNAMIC,
                Some(_) => Kinds::KINEMATIC,
            };
            let by_role = if collider.is_sensor { Kinds::SENSOR } else { Kinds::SOLID };
            collider.enabled
                && parent.is_none_or(|body| body.enabled)
                && !filter.exclude_kinds.contains(by_type & by_role)
                && filter.groups.is_none_or(|groups| groups.allow(collider.collision_groups))
                && filter.exclude_collider != Some(handle)
                && filter.exclude_body.is_none_or(|body| objects.parent_handle(collider) != Some(body))
        };
        objects.colliders.iter().filter(passes).collect()
    }
}

type Scan<'a> = [(ColliderHandle, &'a Collider)];

/// Runs `check` under random filters on a scene that keeps changing. It returns whether its query found
/// anything, which must happen often.
fn against_a_scan(check: impl Fn(&Query<Filter>, &Scan, &mut Dice) -> bool) {
    const ROUNDS: usize = 300;
    let dice = &mut Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]));
    let mut scene = RandomWorld::new(dice);
    let mut finds = 0;
    for round in 0..ROUNDS {
        scene.edit(dice);
        let wanted = |handle: ColliderHandle| round % 2 == 0 || !handle.slot.is_multiple_of(3);
        let asked = RefCell::new(Vec::new());
        let predicate = |handle| {
            asked.borrow_mut().push(handle);
            wanted(handle)
        };
        let kinds = [Kinds::FIXED, Kinds::KINEMATIC, Kinds::DYNAMIC, Kinds::SOLID, Kinds::SENSOR];
        let filter = Filter {
            exclude_kinds: kinds.into_iter().filter(|_| dice.chance(8)).collect(),
            groups: dice.chance(3).then(|| dice.groups()),
            exclude_collider: dice.chance(2).then(|| dice.pick(&scene.colliders)),
            exclude_body: dice.chance(2).then(|| dice.pick(&scene.bodies)),
            predicate: (round % 4 != 0).then_some(&predicate),
        };
        let admitted = scene.scan(&filter);
        let matches: Vec<_> = admitted.iter().copied().filter(|&(handle, _)| wanted(handle)).collect();
        finds += usize::from(check(&Query::new(scene.world.objects(), &filter), &matches, dice));
        for (index, handle) in asked.borrow().iter().enumerate() {
            assert!(
                admitted.iter().any(|(admitted, _)| admitted == handle),
                "the predicate did not run last"
            );
            assert!(!asked.borrow()[..index].contains(handle), "the predicate ran twice");
        }
    }
    assert!(finds > ROUNDS / 8, "only {finds} queries found anything");
}

/// Nearest first; the scan is in slot order and the sort is stable.
fn ranked(scan: &Scan, measure: impl Fn(&Collider) -> Option<Real>) -> Vec<(ColliderHandle, Real)> {
    let mut hits: Vec<_> =
        scan.iter().filter_map(|&(handle, collider)| Some((handle, measure(collider)?))).collect();
    hits.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
    hits
}

fn is_first<T>(
    found: Option<Found<T>>,
    distance: impl Fn(T) -> Real,
    expected: &[(ColliderHandle, Real)],
) -> bool {
    assert_eq!(found.map(|found| (found.collider, distance(found.hit))), expected.first().copied());
    !expected.is_empty()
}

fn is_all(mut found: Vec<ColliderHandle>, scan: &Scan, test: impl Fn(&Collider) -> bool) -> bool {
    found.sort_by_key(|handle| handle.slot);
    assert_eq!(
        found,
        scan.iter().filter(|(_, collider)| test(collider)).map(|hit| hit.0).collect::<Vec<_>>()
    );
    !found.is_empty()
}

fn near_one_of(scan: &Scan, dice: &mut Dice) -> Vector {
    dice.vector(0.7) + if scan.is_empty() { Vector::ZERO } else { dice.pick(scan).1.pose.translation }
}

fn random_ray(scan: &Scan, dice: &mut Dice) -> (Ray, Vec<(ColliderHandle, Real)>) {
    let (origin, solid) = (dice.vector(REACH), dice.chance(2));
    let target = near_one_of(scan, dice);
    let direction = if dice.chance(4) { Vector::AXES[dice.below(DIM)] } else { (target - origin) / 4.0 };
    let max_toi = dice.pick(&[3.0, Real::INFINITY]);
    let hits = ranked(scan, |collider| {
        collider.shape_ref().ray_toi(&collider.pose, origin, direction, max_toi, solid)
    });
    (Ray::new(origin, direction, max_toi, solid).unwrap(), hits)
}

#[test]
fn a_ray_finds_the_first_hit_of_a_scan() {
    against_a_scan(|query, scan, dice| {
        let (ray, expected) = random_ray(scan, dice);
        if dice.chance(2) {
            is_first(query.cast_ray(&ray), |hit| hit.toi, &expected)
        } else {
            is_first(query.cast_ray_toi(&ray), |toi| toi, &expected)
        }
    });
}

#[test]
fn all_hits_of_a_ray_come_sorted() {
    against_a_scan(|query, scan, dice| {
        let ((ray, expected), mut hits) = (random_ray(scan, dice), Vec::new());
        query.intersect_ray(&ray, &mut hits);
        assert_eq!(hits.iter().map(|found| (found.collider, found.hit.toi)).collect::<Vec<_>>(), expected);
        hits.len() > 1
    });
}

#[test]
fn a_point_projects_on_the_nearest_collider_of_a_scan() {
    against_a_scan(|query, scan, dice| {
        let (point, limit, solid) = (dice.vector(REACH), dice.pick(&[1.0, Real::INFINITY]), dice.chance(2));
        let distance = |projection: shape::Projection| projection.point.distance(point);
        let expected = ranked(scan, |collider| {
            collider.shape_ref().project_point(&collider.pose, point, solid, limit).map(distance)
        });
        is_first(query.project_point(point, limit, solid).unwrap(), distance, &expected)
    });
}

#[test]
fn overlaps_equal_a_scan() {
    against_a_scan(|query, scan, dice| {
        let (pose, probe, mut found) = (dice.pose(REACH), dice.shape(), Vec::new());
        query.intersect_shape(&pose, probe.view(), |handle| found.push(handle)).unwrap();
        is_all(found, scan, |collider| {
            shape::overlaps(probe.view(), &pose, collider.shape_ref(), &collider.pose)
        })
    });
    against_a_scan(|query, scan, dice| {
        let (point, mut found) = (near_one_of(scan, dice), Vec::new());
        query.intersect_point(point, |handle| found.push(handle)).unwrap();
        is_all(found, scan, |collider| collider.shape_ref().contains_point(&collider.pose, point))
    });
}

#[test]
fn a_conservative_box_finds_every_collider_whose_fat_aabb_it_touches() {
    against_a_scan(|query, scan, dice| {
        let (aabb, mut found) =
            (crate::math::Aabb::from_half_extents(dice.vector(REACH), dice.vector(9.0).abs()), Vec::new());
        query.intersect_aabb_conservative(&aabb, |handle| found.push(handle));
        assert!(
            scan.iter()
                .all(|(handle, collider)| found.contains(handle) || !collider.aabb().intersects(&aabb))
        );
        is_all(found, scan, |collider| collider.fat_bounds.intersects(&aabb))
    });
}

#[test]
fn shape_casts_find_the_first_hit_of_a_scan() {
    against_a_scan(|query, scan, dice| {
        let (pose, velocity, probe) = (dice.pose(REACH), dice.vector(2.0), dice.shape());
        let options = CastOptions {
            max_time_of_impact: 4.0,
            target_distance: dice.pick(&[0.0, 0.5]),
            stop_at_penetration: dice.chance(2),
            ..CastOptions::default()
        };
        let mut start_planes = Vec::new();
        for (_, collider) in scan.iter().filter(|_| !options.stop_at_penetration) {
            let motion = (velocity, options.target_distance);
            shape::for_each_start_plane(
                [&collider.shape, &probe],
                [&collider.pose, &pose],
                motion,
                |plane| start_planes.push(plane),
            );
        }
        let expected = ranked(scan, |collider| {
            Some(
                shape::cast_with_start_planes(
                    &start_planes,
                    [&collider.shape, &probe],
                    [&collider.pose, &pose],
                    velocity,
                    &options,
                )?
                .toi,
            )
        });
        is_first(query.cast_shape(&pose, velocity, probe.view(), &options).unwrap(), |hit| hit.toi, &expected)
    });
    against_a_scan(|query, scan, dice| {
        let motion = Motion {
            start: dice.pose(REACH),
            local_center: dice.vector(1.0),
            linvel: dice.vector(2.0),
            angvel: dice.angle(),
        };
        let probe = dice.shape();
        let expected = ranked(scan, |collider| {
            Some(
                shape::cast_nonlinear(
                    collider.shape_ref(),
                    &collider.pose,
                    probe.view(),
                    &motion,
                    [-0.5, 1.5, 1.5],
                    true,
                )?
                .toi,
            )
        });
        is_first(
            query.cast_shape_nonlinear(&motion, probe.view(), -0.5, 1.5, true).unwrap(),
            |hit| hit.toi,
            &expected,
        )
    });
}
