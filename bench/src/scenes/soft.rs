//! Cloth, solids, ropes and blobs.

use glam::Vec3;

use super::layout::scaled;
use super::surface::Surface;
use super::worst;
use crate::measure::{Figure, Workload, time_steps};
use crate::records::{Pose, SoftBody, SoftKind};
use crate::scene::{Dim, Scene, Shape};

/// A body as it was made, and as it ends.
type Change = [Surface; 2];

fn floor() -> Scene {
    let mut scene = Scene { gravity: Vec3::Y * -9.81, friction: 0.5, ..Scene::new() };
    scene.ground(Vec3::ZERO, 50.0);
    scene
}

fn bin(dim: Dim, half_width: f32) -> Scene {
    let mut scene = floor();
    for axis in [Vec3::X, Vec3::Z].into_iter().take(dim as usize - 1) {
        let wall = scene.cuboid(axis * 0.5 + Vec3::Y * 5.0 + axis.cross(Vec3::Y).abs() * (half_width + 1.0));
        for side in [-1.0, 1.0] {
            scene.fixed(wall, Pose::at(axis * side * (half_width + 0.5) + Vec3::Y * 5.0));
        }
    }
    scene
}

/// Of 1 kg, with the engines' default material.
fn body(kind: SoftKind, origin: Vec3, extent: Vec3, counts: [u32; 3], radius: f32) -> SoftBody {
    SoftBody {
        kind,
        origin: origin.into(),
        extent: extent.into(),
        across: [0.0; 3],
        counts,
        pinned: 0,
        mass: 1.0,
        radius,
        friction: 0.5,
        damping: 0.0,
        edge_frequency: 30.0,
        bend_frequency: 10.0,
        volume_frequency: 30.0,
        young_modulus: 1e4,
        poisson_ratio: 0.3,
        is_neo_hookean: false,
        is_fem: false,
        has_self_contacts: false,
    }
}

fn cloth(origin: Vec3, [along, across]: [Vec3; 2], [length, width]: [u32; 2]) -> SoftBody {
    let plain = body(SoftKind::Cloth, origin, along, [length, width, 1], 0.01);
    SoftBody { across: across.into(), edge_frequency: 200.0, bend_frequency: 2.0, ..plain }
}

fn block(centre: Vec3, half_extents: Vec3, counts: [u32; 3], mass: f32, young_modulus: f32) -> SoftBody {
    SoftBody { mass, young_modulus, ..body(SoftKind::Block, centre, half_extents, counts, 0.02) }
}

/// `flow` gives the first velocity of a particle at a place.
fn workload(
    scene: Scene,
    bodies: Vec<SoftBody>,
    flow: Option<fn(Vec3) -> Vec3>,
    steps: u32,
    judge: fn(&[Change]) -> Vec<Figure>,
) -> Workload {
    Workload::scripted(scene, move |_, world, _| {
        world.add_soft_bodies(&bodies)?;
        let rests = (0..bodies.len() as u32).map(|body| world.particles(body));
        let rests = rests.collect::<Result<Vec<_>, _>>()?;
        if let Some(flow) = flow {
            for (body, rest) in (0..).zip(&rests) {
                world
                    .kick_particles(body, &rest.iter().map(|&p| flow(p.into()).into()).collect::<Vec<_>>())?;
            }
        }
        world.step();
        let mut measurement = time_steps(world, steps - 1, |_, _| {}, |_| Vec::new())?;
        let mut changes = Vec::new();
        for (body, rest) in (0..).zip(rests) {
            let dim = if bodies[body as usize].kind == SoftKind::Disk { Dim::Two } else { Dim::Three };
            let boundary = world.boundary(body)?;
            changes.push([rest, world.particles(body)?].map(|points| Surface::new(dim, &points, &boundary)));
        }
        measurement.figures = judge(&changes);
        Ok(measurement)
    })
}

/// Of the warp and weft of a cloth that is `width` particles wide.
fn worst_stretch([rest, now]: &Change, width: usize) -> Figure {
    let count = rest.points.len();
    let warp = (width..count).map(|i| [i - width, i]);
    let weft = (0..count).filter(|i| i % width > 0).map(|i| [i - 1, i]);
    let length = |surface: &Surface, [a, b]: [usize; 2]| surface.points[a].distance(surface.points[b]);
    let strains = warp.chain(weft).map(|edge| length(now, edge) / length(rest, edge) - 1.0);
    let stretch = worst(strains.map(|strain| strain.clamp(0.0, f32::MAX)));
    Figure::defect(format!("worst edge {:.1}% longer", 100.0 * stretch), stretch, 0.005)
}

fn judge_heap(changes: &[Change]) -> Vec<Figure> {
    let error = worst(changes.iter().map(|[rest, now]| now.volume() / rest.volume() - 1.0));
    let mut inside = 0;
    for (index, [_, host]) in changes.iter().enumerate() {
        let guests = changes.iter().enumerate().filter(|&(other, _)| other != index);
        inside += host.count_inside(guests.flat_map(|(_, [_, guest])| &guest.points));
    }
    vec![
        Figure::defect(format!("worst volume {:.1}% off", 100.0 * error), error, 0.005),
        Figure::defect(format!("{inside} particles inside others"), inside as f64, 0.0),
    ]
}

/// How far the particles that were farthest along `direction` have dropped, in the mean.
fn drop_of_face([rest, now]: &Change, direction: Vec3) -> f64 {
    let reach = rest.points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max);
    let face = rest.points.iter().zip(&now.points).filter(|(point, _)| point.dot(direction) > reach - 1e-4);
    let drops: Vec<_> = face.map(|(before, after)| f64::from(before.y - after.y)).collect();
    drops.iter().sum::<f64>() / drops.len() as f64
}

fn beside_theory(verb: &str, value: f64, theory: f64) -> Vec<Figure> {
    let text = format!("{verb} {value:.3} m (theory {theory})");
    vec![Figure::defect(text, (value - theory).abs(), 0.05 * theory)]
}

pub fn drape(_: Dim, _: f32) -> Workload {
    let mut scene = floor();
    let ball = scene.shape(Shape::Ball { radius: 0.5 });
    scene.fixed(ball, Pose::at(Vec3::Y));
    let sheet = cloth(Vec3::new(-0.945, 1.6, -0.945), [Vec3::X * 0.03, Vec3::Z * 0.03], [64, 64]);
    workload(scene, vec![sheet], None, 180, |changes| vec![worst_stretch(&changes[0], 64)])
}

pub fn fold(_: Dim, _: f32) -> Workload {
    let sheet = cloth(Vec3::Y * 0.2, [Vec3::new(0.002, 0.04, 0.0), Vec3::Z * 0.04], [64, 32]);
    let ripple = |place: Vec3| Vec3::X * 0.3 * (5.0 * place.y + 4.0 * place.z).sin();
    workload(floor(), vec![SoftBody { has_self_contacts: true, ..sheet }], Some(ripple), 180, |changes| {
        let crossings = changes[0][1].crossings();
        let crossed = Figure::defect(format!("{crossings} crossings"), crossings as f64, 0.0);
        vec![worst_stretch(&changes[0], 32), crossed]
    })
}

pub fn jellies(dim: Dim, size: f32) -> Workload {
    let cubes = (0..9 * scaled(4, size)).map(|index| {
        let layer = index / 9;
        let cell = Vec3::new((index % 3) as f32 - 1.0, layer as f32, (index / 3 % 3) as f32 - 1.0);
        let shift = 0.15 * (layer % 2) as f32;
        let centre = 0.7 * cell + Vec3::new(shift, 0.4, shift);
        SoftBody { poisson_ratio: 0.4, ..block(centre, Vec3::splat(0.25), [4; 3], 125.0, 1e5) }
    });
    workload(bin(dim, 1.2), cubes.collect(), None, 180, judge_heap)
}

pub fn large(_: Dim, _: f32) -> Workload {
    let cube = SoftBody { is_neo_hookean: true, ..block(Vec3::Y * 1.1, Vec3::ONE, [16; 3], 8000.0, 5e5) };
    workload(floor(), vec![cube], None, 120, |changes| {
        let [top, bottom] = [Vec3::Y, -Vec3::Y].map(|side| drop_of_face(&changes[0], side));
        beside_theory("shortens", top - bottom, 0.039)
    })
}

pub fn beam(_: Dim, _: f32) -> Workload {
    let bar = block(Vec3::new(1.0, 2.0, 0.0), Vec3::new(1.0, 0.1, 0.1), [41, 5, 5], 80.0, 5e7);
    let bar = SoftBody { is_fem: true, damping: 4.0, pinned: 25, ..bar };
    workload(floor(), vec![bar], None, 120, |changes| {
        beside_theory("sags", drop_of_face(&changes[0], Vec3::X), 0.105)
    })
}

pub fn ropes(_: Dim, size: f32) -> Workload {
    let ropes = (0..scaled(200, size)).map(|index| {
        let start = Vec3::new(0.0, 5.0, 0.2 * index as f32 - 20.0);
        let rope = body(SoftKind::Rope, start, Vec3::X * 2.0, [41, 1, 1], 0.01);
        SoftBody { edge_frequency: 1000.0, pinned: 1, ..rope }
    });
    workload(floor(), ropes.collect(), None, 180, |changes| {
        let length =
            |rope: &Surface| rope.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f32>();
        let stretch = worst(changes.iter().map(|[rest, now]| length(now) / length(rest) - 1.0));
        vec![Figure::defect(format!("{:.2}% longer", 100.0 * stretch), stretch, 0.005)]
    })
}

pub fn blobs(dim: Dim, size: f32) -> Workload {
    let disks = (0..20 * scaled(10, size)).map(|index| {
        let (column, layer) = ((index % 20) as f32, index / 20);
        let centre =
            Vec3::new(0.58 * (column - 9.5) + 0.1 * (layer % 2) as f32, 0.4 + 0.6 * layer as f32, 0.0);
        let disk = body(SoftKind::Disk, centre, Vec3::X * 0.25, [24, 1, 1], 0.02);
        SoftBody { edge_frequency: 120.0, volume_frequency: 120.0, ..disk }
    });
    workload(bin(dim, 6.0), disks.collect(), None, 240, judge_heap)
}
