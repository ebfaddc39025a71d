//! `backend.h` on Rapier, compiled once for each dimension.

#[path = "../backends/records.rs"]
pub mod records;

use std::hint::black_box;
use std::time::Instant;

use rapier::parry::bounding_volume::Aabb;
use rapier::parry::query::ShapeCastOptions;
use rapier::prelude::*;

use crate::{
    POINT_JOINT, angular, cylinder, limit_swing, position_and_quaternion, rotation, soft_shape, vector,
};
use records::{BodyKind, BodyState, JointKind, NO_BODY, Probe, SWEPT_RADIUS, Scene, ShapeKind, Slice, Tally};

struct World {
    physics: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    soft_bodies: Vec<SoftBodyHandle>,
}

fn items<T>(slice: &Slice<T>) -> &[T] {
    // SAFETY: the harness makes every `Slice` from a Rust slice that outlives the call.
    unsafe { std::slice::from_raw_parts(slice.data, slice.count) }
}

fn pose(pose: records::Pose) -> Pose {
    Pose::from_parts(vector(pose.position), rotation(pose.rotation))
}

fn shape(shape: &records::Shape) -> SharedShape {
    let half_extents = vector(shape.half_extents);
    let points: Vec<_> = items(&shape.points).iter().copied().map(vector).collect();
    match shape.kind {
        ShapeKind::Ball => SharedShape::ball(shape.radius),
        ShapeKind::Cuboid => SharedShape::new(Cuboid::new(half_extents)),
        ShapeKind::Capsule => SharedShape::capsule(-half_extents, half_extents, shape.radius),
        ShapeKind::Cylinder => cylinder(half_extents.y, shape.radius),
        ShapeKind::Hull => SharedShape::convex_hull(&points).expect("a hull with volume"),
        ShapeKind::Mesh => {
            let triangles = items(&shape.triangles).to_vec();
            SharedShape::trimesh_with_flags(points, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)
                .expect("a valid mesh")
        }
    }
}

fn body(body: &records::Body, can_sleep: bool) -> RigidBodyBuilder {
    let kind = match body.kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Fixed => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
    };
    RigidBodyBuilder::new(kind)
        .pose(pose(body.pose))
        .linvel(vector(body.linear_velocity))
        .angvel(angular(body.angular_velocity))
        .can_sleep(can_sleep)
        .ccd_enabled(body.is_bullet)
}

fn joint(joint: &records::Joint) -> GenericJointBuilder {
    let limited = |locked| GenericJointBuilder::new(locked).limits(JointAxis::AngX, joint.limits);
    let builder = match joint.kind {
        JointKind::Point => GenericJointBuilder::new(POINT_JOINT),
        JointKind::Hinge => limited(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointKind::Cone => limit_swing(limited(POINT_JOINT), joint.swing),
    };
    builder.local_frame1(pose(joint.frames[0])).local_frame2(pose(joint.frames[1])).contacts_enabled(false)
}

/// Makes the caller one of rayon's workers, which spares each step a hand-over between threads.
fn start_pool(threads: u32) {
    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(|| {
        let pool = rapier::rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
        pool.use_current_thread().build_global().expect("the first use of rayon");
    });
}

#[unsafe(no_mangle)]
extern "C" fn bench_create(scene: &Scene) -> Box<World> {
    start_pool(scene.threads);
    let mut physics = PhysicsWorld::new();
    physics.gravity = vector(scene.gravity);
    physics.integration_parameters.dt = scene.time_step;
    physics.integration_parameters.num_solver_iterations = scene.substeps as usize;

    let shapes: Vec<_> = items(&scene.shapes).iter().map(shape).collect();
    let bodies: Vec<_> =
        items(&scene.bodies).iter().map(|record| physics.insert_body(body(record, scene.sleeping))).collect();
    for collider in items(&scene.colliders) {
        let builder = ColliderBuilder::new(shapes[collider.shape as usize].clone())
            .position(pose(collider.pose))
            .density(collider.density)
            .friction(scene.friction)
            .restitution(scene.restitution);
        let parent = (collider.body != NO_BODY).then(|| bodies[collider.body as usize]);
        physics.insert_collider(builder, parent);
    }
    for record in items(&scene.joints) {
        let builder = joint(record);
        let [first, second] = record.bodies.map(|index| bodies[index as usize]);
        if record.is_multibody {
            physics.insert_multibody_joint(first, second, builder).expect("a tree of joints");
        } else {
            physics.insert_impulse_joint(first, second, builder);
        }
    }
    Box::new(World { physics, bodies, soft_bodies: Vec::new() })
}

#[unsafe(no_mangle)]
extern "C" fn bench_step(world: &mut World) {
    world.physics.step();
}

#[unsafe(no_mangle)]
extern "C" fn bench_kick(world: &mut World, body: u32, velocity: &[f32; 3]) {
    world.physics.bodies[world.bodies[body as usize]].set_linvel(vector(*velocity), true);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bench_read_bodies(world: &World, states: *mut BodyState) {
    // SAFETY: the harness passes one initialised state for each body.
    let states = unsafe { std::slice::from_raw_parts_mut(states, world.bodies.len()) };
    for (state, &handle) in states.iter_mut().zip(&world.bodies) {
        let body = &world.physics.bodies[handle];
        let (position, rotation) = position_and_quaternion(body.position());
        *state = BodyState { pose: records::Pose { position, rotation }, awake: !body.is_sleeping() };
    }
}

/// Drives the broad phase by hand, since a step would add the other phases to its time.
#[unsafe(no_mangle)]
extern "C" fn bench_move_bodies(world: &mut World, data: *const [f32; 3]) -> f64 {
    let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut world.physics;
    let mut moved = Vec::with_capacity(world.bodies.len());
    for (&body, &position) in world.bodies.iter().zip(items(&Slice { data, count: world.bodies.len() })) {
        for &collider in bodies[body].colliders() {
            colliders[collider].set_translation(vector(position));
            moved.push(collider);
        }
    }
    let start = Instant::now();
    broad_phase.update(integration_parameters, colliders, bodies, &moved, &[], &mut Vec::new());
    start.elapsed().as_secs_f64()
}

#[unsafe(no_mangle)]
extern "C" fn bench_cast_rays(world: &World, data: *const Probe, count: usize, length: f32) -> Tally {
    let queries = world.physics.query_pipeline();
    let mut tally = Tally::default();
    for probe in items(&Slice { data, count }) {
        let ray = Ray::new(vector(probe.origin), vector(probe.direction));
        if let Some(hit) = queries.cast_ray_and_get_normal(&ray, length, true) {
            tally.hits += 1;
            tally.distance += f64::from(black_box(hit).1.time_of_impact);
        }
    }
    tally
}

#[unsafe(no_mangle)]
extern "C" fn bench_cast_balls(world: &World, data: *const Probe, count: usize, length: f32) -> Tally {
    let (queries, ball) = (world.physics.query_pipeline(), Ball::new(SWEPT_RADIUS));
    let (mut tally, options) = (Tally::default(), ShapeCastOptions::with_max_time_of_impact(length));
    for probe in items(&Slice { data, count }) {
        let start = Pose::from_translation(vector(probe.origin));
        if let Some(hit) = queries.cast_shape(&start, vector(probe.direction), &ball, options) {
            tally.hits += 1;
            tally.distance += f64::from(black_box(hit).1.time_of_impact);
        }
    }
    tally
}

/// Runs `overlap` at each probe; it appends the colliders that it finds.
fn list_overlaps(probes: Slice<Probe>, overlap: impl Fn(Vector, &mut Vec<ColliderHandle>)) -> Tally {
    let mut tally = Tally::default();
    let mut found = Vec::new();
    for probe in items(&probes) {
        found.clear();
        overlap(vector(probe.origin), &mut found);
        tally.hits += black_box(&found).len() as u64;
    }
    tally
}

#[unsafe(no_mangle)]
extern "C" fn bench_overlap_boxes(
    world: &World,
    data: *const Probe,
    count: usize,
    half_extent: f32,
) -> Tally {
    let queries = world.physics.query_pipeline();
    list_overlaps(Slice { data, count }, |centre, found| {
        let bounds = Aabb::from_half_extents(centre, Vector::splat(half_extent));
        found.extend(queries.intersect_aabb_conservative(bounds).map(|(handle, _)| handle));
    })
}

#[unsafe(no_mangle)]
extern "C" fn bench_overlap_balls(world: &World, data: *const Probe, count: usize, radius: f32) -> Tally {
    let queries = world.physics.query_pipeline();
    let ball = Ball::new(radius);
    list_overlaps(Slice { data, count }, |centre, found| {
        found
            .extend(queries.intersect_shape(Pose::from_translation(centre), &ball).map(|(handle, _)| handle));
    })
}

fn soft_body(body: &records::SoftBody) -> SoftBodyBuilder {
    let (origin, extent) = (vector(body.origin), vector(body.extent));
    let shape = match body.kind {
        records::SoftKind::Rope => SoftBodyBuilder::rope(origin, origin + extent, body.counts[0] as usize),
        _ => soft_shape(body),
    };
    let material = SoftBodyMaterial {
        edge_softness: SpringCoefficients::new(body.edge_frequency, 1.0),
        bend_softness: SpringCoefficients::new(body.bend_frequency, 1.0),
        volume_softness: SpringCoefficients::new(body.volume_frequency, 1.0),
        young_modulus: body.young_modulus,
        poisson_ratio: body.poisson_ratio,
        ..Default::default()
    };
    let model =
        if body.is_neo_hookean { SoftBodyCellModel::NeoHookean } else { SoftBodyCellModel::Corotational };
    shape
        .material(material)
        .cell_model(model)
        .solver(if body.is_fem { SoftBodySolver::Fem } else { SoftBodySolver::Constraints })
        .mass(body.mass)
        .particle_radius(body.radius)
        .surface_collider(ColliderBuilder::default().friction(body.friction))
        .linear_damping(body.damping)
        .self_contacts(body.has_self_contacts)
        .pinned_particles(0..body.pinned)
        .can_sleep(false)
}

#[unsafe(no_mangle)]
extern "C" fn bench_add_soft_bodies(world: &mut World, data: *const records::SoftBody, count: usize) {
    for body in items(&Slice { data, count }) {
        world.soft_bodies.push(world.physics.insert_soft_body(soft_body(body)));
    }
}

#[unsafe(no_mangle)]
extern "C" fn bench_kick_particles(world: &mut World, body: u32, data: *const [f32; 3], count: usize) {
    let body = &mut world.physics.soft_bodies[world.soft_bodies[body as usize]];
    for (index, &velocity) in items(&Slice { data, count }).iter().enumerate() {
        body.set_particle_velocity(index, vector(velocity));
    }
}

/// Copies `values` out if they fit, and returns their number. `buffer` must have room for `capacity`.
unsafe fn copy_out<T: Copy>(values: &[T], buffer: *mut T, capacity: usize) -> usize {
    if values.len() <= capacity {
        // SAFETY: there is room, and the buffer is the harness's own.
        unsafe { buffer.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
    }
    values.len()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bench_read_particles(
    world: &World,
    body: u32,
    out: *mut [f32; 3],
    room: usize,
) -> usize {
    let places = world.physics.soft_bodies[world.soft_bodies[body as usize]].particle_positions();
    let places: Vec<_> =
        places.map(|place| position_and_quaternion(&Pose::from_translation(place)).0).collect();
    // SAFETY: the harness passes its buffer's length.
    unsafe { copy_out(&places, out, room) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bench_read_boundary(world: &World, body: u32, out: *mut u32, room: usize) -> usize {
    let boundary = world.physics.soft_bodies[world.soft_bodies[body as usize]].boundary();
    // SAFETY: the harness passes its buffer's length.
    unsafe { copy_out(boundary.as_flattened(), out, room) }
}
