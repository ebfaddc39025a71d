//! A warm step and a warm query allocate nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::{Arc, Once};

use crate::engine::joint::JointDesc;
use crate::engine::memory::{HostAllocator, set_host_allocator};
use crate::engine::observer::ObserverDesc;
use crate::engine::query::{DepthScratch, Filter, Query, Ray};
use crate::engine::shape::{CastOptions, Motion, PolylineFlags, TriMeshFlags};
use crate::engine::world::Checkpoint;
use crate::scene::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

unsafe extern "C" fn allocate(_: *mut c_void, size: usize, alignment: usize) -> *mut c_void {
    ALLOCATIONS.set(ALLOCATIONS.get() + 1);
    // SAFETY: the library asks only for valid layouts.
    unsafe { System.alloc(Layout::from_size_align_unchecked(size, alignment)).cast() }
}

unsafe extern "C" fn deallocate(_: *mut c_void, block: *mut c_void, size: usize, alignment: usize) {
    // SAFETY: as above, and the block came from `allocate`.
    unsafe { System.dealloc(block.cast(), Layout::from_size_align_unchecked(size, alignment)) }
}

/// Of this thread.
pub fn allocations_in(work: impl FnOnce()) -> usize {
    static INSTALLED: Once = Once::new();
    let counting = HostAllocator { user_data: std::ptr::null_mut(), allocate, deallocate };
    // SAFETY: it passes every call on to the system's allocator.
    INSTALLED.call_once(|| unsafe { set_host_allocator(Some(counting)) });
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_settled_awake_pile_steps_without_allocating() {
    let mut world = pile(4, false);
    let mut steps = |count| allocations_in(|| (0..count).for_each(|_| world.step(&mut (), &mut ())));
    assert!(steps(400) > 0, "the counter works");
    assert_eq!(steps(60), 0);
}

#[test]
fn warm_checkpoints_do_not_allocate_across_spawns_and_removals() {
    let mut world = pile(3, false);
    let observer = ObserverDesc { targets: vec![world.objects().colliders.handle(1)], ..Default::default() };
    world.insert_observer(observer).unwrap();
    world.run(30);
    let mut checkpoint = Checkpoint::default();
    let mut round = || {
        let saving = allocations_in(|| world.save(&mut checkpoint).unwrap());
        world.remove_body(world.objects().bodies.handle(2), true).unwrap();
        for x in [0.0, 1.0] {
            world.add(&dynamic_at(x, 0.5), &cuboid(0.5, 0.5, 0.5));
        }
        world.run(8);
        saving + allocations_in(|| world.restore(&checkpoint))
    };
    assert!(round() > 0, "the first round fills the checkpoint");
    // The world's tables grew in that round, and the checkpoint follows in this one.
    round();
    assert_eq!([round(), round(), round()], [0; 3]);
}

type Named = Vec<(&'static str, ColliderDesc)>;

fn named(shapes: Vec<(&'static str, crate::engine::error::Result<Shape>)>) -> Named {
    shapes.into_iter().map(|(name, shape)| (name, collider(shape.unwrap()))).collect()
}

/// Each about one unit across.
fn solids() -> Named {
    let mut random = Random(3);
    let mut points = |count| (0..count).map(|_| random.vector(1.0).normalize() * 0.5).collect::<Vec<_>>();
    let child = |x, desc: ColliderDesc| (Pose::from_translation(xyz(x, 0.0, 0.0)), desc.shape);
    let rim: Vec<_> = (0..200).map(|i| (0.02 * real::PI * (i / 2) as Real, (i % 2) as Real - 0.5)).collect();
    let drum: Vec<_> = rim.iter().map(|&(turn, y)| xyz(real::cos(turn), y, real::sin(turn)) * 0.5).collect();
    named(vec![
        ("ball", Shape::ball(0.5)),
        ("box", Shape::cuboid(xyz(0.5, 0.4, 0.3))),
        ("capsule", Shape::capsule(xyz(-0.3, 0.0, 0.0), xyz(0.3, 0.0, 0.0), 0.3)),
        ("hull", Shape::convex_hull(&points(10))),
        ("hull of 200 points", Shape::convex_hull(&points(200))),
        ("hull with long faces", Shape::convex_hull(&drum)),
        ("round box", Shape::round_cuboid(xyz(0.4, 0.3, 0.2), 0.1)),
        ("round hull", Shape::round_convex_hull(&points(10), 0.1)),
        ("triangle", Shape::triangle(xyz(-0.5, -0.3, 0.2), xyz(0.5, -0.3, 0.2), xyz(0.0, 0.4, -0.4))),
        ("compound", Shape::compound(vec![child(-0.3, ball(0.3)), child(0.3, cuboid(0.3, 0.3, 0.3))])),
        #[cfg(feature = "dim3")]
        ("cylinder", Shape::cylinder(0.4, 0.4)),
        #[cfg(feature = "dim3")]
        ("cone", Shape::cone(0.4, 0.4)),
    ])
}

/// Each has its surface near the origin, and is uneven if it can be.
fn grounds() -> Named {
    const SIDE: usize = 9;
    let (count, columns) = (SIDE.pow(DIM as u32 - 1), SIDE.pow(DIM as u32 - 2));
    let mut random = Random(5);
    let heights: Vec<_> = (0..count).map(|_| random.between(-0.2, 0.2)).collect();
    let place = |i: usize| xyz((i % SIDE) as Real - 4.0, heights[i], (i / SIDE) as Real - 4.0);
    let points: Vec<_> = (0..count).map(place).collect();
    let corners = (0..count.saturating_sub(SIDE) as u32).filter(|a| (a + 1) % SIDE as u32 != 0);
    let across = SIDE as u32;
    let triangles: Vec<_> =
        corners.flat_map(|a| [[a, a + across, a + 1], [a + 1, a + across, a + across + 1]]).collect();
    let cells = (0..count).map(|i| place(i).with_y(-1.0).to_array().map(|x| x as math::Int).into());
    let mesh = match DIM {
        2 => Shape::polyline(&points, &[], PolylineFlags::empty()),
        _ => Shape::trimesh(&points, &triangles, TriMeshFlags::FIX_INTERNAL_EDGES),
    };
    named(vec![
        ("mesh", mesh),
        ("height field", Shape::height_field(&heights, SIDE, columns, xyz(8.0, 1.0, 8.0))),
        ("voxels", Shape::voxels(Vector::ONE, cells)),
        ("half-space", Shape::half_space(Vector::Y)),
    ])
}

/// Throws the body at the origin again and again, so that its pairs begin and end and it is swept. Counts the
/// allocations of the last throws.
fn allocations_of_throws(world: &mut World, body: BodyHandle, names: [&str; 2]) -> usize {
    let mut throw = || {
        let mut editor = world.body_mut(body).unwrap();
        editor.set_pose(Pose::from_translation(xyz(0.05, 2.0, 0.05)), true).unwrap();
        editor.set_linvel(xyz(0.0, -20.0, 0.0), true).unwrap();
        editor.set_angvel(about_z(1.0), true).unwrap();
        let mut has_touched = false;
        let allocations = allocations_in(|| {
            for _ in 0..20 {
                world.step(&mut (), &mut ());
                has_touched |= world.pairs().any(|pair| pair.contact_pair().has_any_active_contact);
            }
        });
        assert!(has_touched, "{names:?}");
        allocations
    };
    (0..8).for_each(|_| _ = throw());
    throw() + throw()
}

#[test]
fn no_pair_of_shapes_makes_a_warm_step_allocate() {
    let mut culprits = Vec::new();
    for (name, solid) in solids() {
        for (other_name, other) in solids().into_iter().chain(grounds()) {
            let mut world = world_with(&other);
            let body = world.add(&sleepless_at(0.0, 2.0), &solid);
            if allocations_of_throws(&mut world, body, [name, other_name]) > 0 {
                culprits.push((name, other_name));
            }
        }
    }
    assert_eq!(culprits, []);
}

#[test]
fn jointed_bodies_land_on_any_ground_without_allocating() {
    for (name, ground) in grounds() {
        let mut world = world_with(&ground);
        let beads: Vec<_> = (solids().iter().take(4).zip(0..))
            .map(|((_, solid), x)| world.add(&sleepless_at(1.2 * x as Real - 2.0, 1.0), solid))
            .collect();
        let frames = [0.6, -0.6].map(|x| Pose::from_translation(xyz(x, 0.0, 0.0)));
        let joint = JointDesc { locked: (1 << DIM) - 1, frames, ..JointDesc::default() };
        beads.windows(2).for_each(|pair| _ = world.insert_joint(pair[0], pair[1], &joint).unwrap());
        let mut start = Checkpoint::default();
        world.save(&mut start).unwrap();
        let mut fall = || {
            world.restore(&start);
            allocations_in(|| (0..90).for_each(|_| world.step(&mut (), &mut ())))
        };
        assert!(fall() > 0, "the first fall fills the tables");
        assert_eq!(fall(), 0, "{name}");
    }
}

#[test]
fn no_kind_of_query_allocates_once_its_lists_have_grown() {
    let (mut hits, mut overlaps, mut nearest) = (Vec::new(), Vec::new(), Vec::new());
    let (filter, mut scratch, mut culprits) = (Filter::default(), DepthScratch::default(), Vec::new());
    let (high, low, down) = (xyz(0.1, 3.0, 0.0), xyz(0.1, -0.05, 0.0), -Vector::Y);
    let (above, inside) = (Pose::from_translation(high), Pose::from_translation(low));
    let ray = Ray::new(high, down, 10.0, true).unwrap();
    let motion = Motion { start: above, local_center: Vector::ZERO, linvel: down, angvel: about_z(1.0) };
    for (name, target) in solids().into_iter().chain(grounds()) {
        let world = world_with(&target);
        let query = Query::new(world.objects(), &filter);
        for (probe_name, probe) in solids() {
            let shape = Arc::as_ref(&probe.shape).view();
            let mut ask = || {
                assert_eq!(query.cast_ray(&ray).is_some(), query.cast_ray_toi(&ray).is_some());
                query.intersect_ray(&ray, &mut hits);
                assert!(query.project_point(low, 10.0, false).unwrap().is_some());
                query.nearest(high, 10.0, 4, &mut nearest).unwrap();
                query.intersect_point(low, |_| ()).unwrap();
                query.intersect_aabb_conservative(&shape.aabb(&inside), |_| ());
                query.intersect_shape(&inside, shape, |_| ()).unwrap();
                query.overlap_shape(&inside, shape, 1.0, &mut scratch, &mut overlaps).unwrap();
                query.cast_shape(&above, down, shape, &CastOptions::default()).unwrap();
                query.cast_shape_nonlinear(&motion, shape, 0.0, 4.0, true).unwrap();
            };
            ask();
            if allocations_in(ask) > 0 {
                culprits.push((probe_name, name));
            }
        }
    }
    assert_eq!(culprits, []);
}
