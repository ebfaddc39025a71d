//! Finds the clean mesh that an untidy one stands for. A clean one comes through as it is.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Real, Vector};
use crate::memory;
use crate::soft::build::{check_indices, has_repeated_corner};
use crate::soft::topology::{bounds_of, enclosed_volume, is_sealed, remove_repeats, shared, sides_of};

/// How far rounding alone may have moved these points.
fn rounding_error(points: &[Vector]) -> Real {
    let bounds = bounds_of(points.iter().copied());
    let reach = bounds.mins.abs().max_element().greater(bounds.maxs.abs().max_element());
    (Real::EPSILON * (4.0 * bounds.extents().max_element() + reach)).greater(Real::MIN_POSITIVE)
}

/// For each vertex, the first one that differs from it only by rounding.
pub fn weld(vertices: &[Vector]) -> Vec<u32> {
    let tolerance = rounding_error(vertices);
    // The buckets are wide enough that a search seldom leaves its own.
    let bucket =
        |point: Vector| (point / (16.0 * tolerance) + 0.5).floor().to_array().map(|place| place as i64);
    let mut buckets = BTreeMap::<[i64; DIM], Vec<u32>>::new();
    let first_at = |(index, &vertex): (u32, &Vector)| {
        let ends = [bucket(vertex - tolerance), bucket(vertex + tolerance)];
        let differing =
            (0..DIM).fold(0, |mask, axis| mask | usize::from(ends[0][axis] != ends[1][axis]) << axis);
        let near = (0..1_usize << DIM)
            .filter(|corner| corner & !differing == 0)
            .filter_map(|corner| buckets.get(&std::array::from_fn(|axis| ends[(corner >> axis) & 1][axis])));
        let is_same = |&other: &u32| (vertices[other as usize] - vertex).abs().max_element() <= tolerance;
        near.flatten().copied().filter(is_same).min().unwrap_or_else(|| {
            buckets.entry(bucket(vertex)).or_default().push(index);
            index
        })
    };
    (0..).zip(vertices).map(first_at).collect()
}

/// Welds the vertices, drops the elements that are flat or repeated, and closes T-junctions. Gives the result of
/// [`weld`], and the elements. `name` is the elements' field.
pub fn tidied<const N: usize>(
    name: &'static str,
    vertices: &[Vector],
    mut elements: Vec<[u32; N]>,
) -> Result<(Vec<u32>, Vec<[u32; N]>)> {
    check_indices(name, &elements, vertices.len())?;
    memory::admit_each(vertices.len() + elements.len(), 160)?;
    let (welded, tolerance) = (weld(vertices), rounding_error(vertices));
    elements.as_flattened_mut().iter_mut().for_each(|corner| *corner = welded[*corner as usize]);
    let is_flat = |element: &[u32; N]| {
        let corner = |place: usize| vertices[element[place % N] as usize];
        N == 3
            && (0..N).any(|first| {
                place_on(corner(first), corner(first + 1), corner(first + 2), tolerance).is_some()
            })
    };
    elements.retain(|element| !has_repeated_corner(element) && !is_flat(element));
    remove_repeats(&mut elements);
    if elements.is_empty() {
        return Err(Error::invalid(name, "must have an element that is not flat"));
    }
    if N == 3 {
        close_junctions(vertices, &mut elements, tolerance)?;
        remove_repeats(&mut elements);
    }
    Ok((welded, elements))
}

/// How far along a segment a point lies, if it is on it and between its ends.
fn place_on(start: Vector, end: Vector, point: Vector, tolerance: Real) -> Option<Real> {
    let share = (point - start).dot(end - start) / (end - start).length_squared();
    (share > 0.0 && share < 1.0 && (point - start).distance((end - start) * share) <= tolerance)
        .then_some(share)
}

/// Splits each triangle at the loose vertices that lie on its unshared sides.
fn close_junctions<const N: usize>(
    vertices: &[Vector],
    triangles: &mut Vec<[u32; N]>,
    tolerance: Real,
) -> Result<()> {
    let sides = sides_of(triangles.as_flattened(), N);
    let open: Vec<_> = shared(&sides).filter(|side| side.len() == 1).map(|side| side[0]).collect();
    let mut loose: Vec<u32> = open.iter().flat_map(|side| side.ends).collect();
    loose.sort_unstable();
    loose.dedup();
    memory::admit_each(loose.len(), 256)?;
    let at = |vertex: u32| vertices[vertex as usize];
    let tree =
        Bvh::build((0..).zip(&loose).map(|(item, &vertex)| (item, Aabb::new(at(vertex), at(vertex)), ())));

    // Where each side is now: a split hands one of its triangle's other sides to a new triangle.
    let mut moved = BTreeMap::new();
    for side in open {
        let [start, end] = if side.is_forward { side.ends } else { [side.ends[1], side.ends[0]] };
        let element = moved.get(&[start, end]).copied().unwrap_or(side.element as usize);
        let triangle = triangles[element];
        let Some(&tip) = triangle.iter().find(|corner| !side.ends.contains(corner)) else { continue };
        let mut junctions = Vec::new();
        let reach = bounds_of([at(start), at(end)]).loosened(tolerance);
        let visit = |item: u32| {
            let vertex = loose[item as usize];
            if !triangle.contains(&vertex) {
                junctions
                    .extend(place_on(at(start), at(end), at(vertex), tolerance).map(|share| (share, vertex)));
            }
            ControlFlow::<()>::Continue(())
        };
        _ = tree.overlapping(&reach, |()| true, visit);
        junctions.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let fan = |from: u32, to: u32| std::array::from_fn(|corner| [from, to, tip][corner]);
        let Some(&(_, first)) = junctions.first() else { continue };
        triangles[element] = fan(start, first);
        for (place, &(_, from)) in junctions.iter().enumerate() {
            memory::try_push(triangles, fan(from, junctions.get(place + 1).map_or(end, |next| next.1)))?;
        }
        moved.insert([end, tip], triangles.len() - 1);
    }
    Ok(())
}

/// Winds neighbours alike. An open part follows most of its elements, and a closed one faces outwards unless it was
/// wound as a cavity.
pub fn orient(vertices: &[Vector], elements: &mut [[u32; DIM]]) {
    // Each element's neighbours, and whether they are wound against it.
    let mut neighbours = vec![[None; DIM]; elements.len()];
    let mut is_rim = vec![false; elements.len()];
    for side in shared(&sides_of(elements.as_flattened(), DIM)) {
        if let &[a, b] = side {
            for (from, to) in [(a, b), (b, a)] {
                let link = (to.element, a.is_forward == b.is_forward);
                neighbours[from.element as usize][usize::from(from.corner)] = Some(link);
            }
        } else {
            side.iter().for_each(|member| is_rim[member.element as usize] |= !is_sealed(side));
        }
    }

    let flip = |elements: &mut [[u32; DIM]], element: usize| elements[element].swap(DIM - 2, DIM - 1);
    let mut is_flipped = vec![None; elements.len()];
    let (mut part, mut untouched, mut untouched_volume) = (Vec::new(), Vec::new(), 0.0);
    for seed in 0..elements.len() {
        if is_flipped[seed].is_some() {
            continue;
        }
        is_flipped[seed] = Some(false);
        part.clear();
        part.push(seed);
        let (mut next, mut flips) = (0, 0);
        while let Some(&element) = part.get(next) {
            next += 1;
            for (other, is_against) in neighbours[element].into_iter().flatten() {
                let (other, needs_flip) = (other as usize, is_against != (is_flipped[element] == Some(true)));
                if is_flipped[other].is_none() {
                    is_flipped[other] = Some(needs_flip);
                    part.push(other);
                    if needs_flip {
                        flip(elements, other);
                        flips += 1;
                    }
                }
            }
        }
        let faces = part.iter().map(|&element| elements[element].map(|corner| vertices[corner as usize]));
        let (volume, is_open) = (enclosed_volume(faces), part.iter().any(|&element| is_rim[element]));
        if !is_open && flips == 0 {
            untouched.extend_from_slice(&part);
            untouched_volume += volume;
        } else if if is_open { 2 * flips > part.len() } else { volume < 0.0 } {
            part.iter().for_each(|&element| flip(elements, element));
        }
    }
    if untouched_volume < 0.0 {
        untouched.into_iter().for_each(|element| flip(elements, element));
    }
}
