//! The solid within a mesh's surface, however its pieces are wound.

use std::array;

use super::convex::aabb_around;
use super::mesh::Mesh;
use super::traversal::Composite;
use crate::math::{BoundingVolume, Vector};

/// A connected piece of a surface, with all its facets wound alike.
pub struct Shell<const N: usize> {
    pub facets: Vec<[Vector; N]>,
    pub is_closed: bool,
    /// 1 if the facets face out of the solid, and -1 if into it.
    pub sign: f64,
}

/// The shells of a mesh, largest first. One inside the largest and wound the other way is a cavity.
pub fn shells<const N: usize>(
    mesh: &Mesh<N>,
    signed_volume: impl Fn(&[[Vector; N]]) -> f64,
) -> Vec<Shell<N>> {
    let bounds_of = |shell: &Shell<N>| aabb_around(shell.facets.as_flattened().iter().copied());
    let mut shells: Vec<_> =
        connected_pieces(mesh).into_iter().map(|shell| (signed_volume(&shell.facets), shell)).collect();
    shells.sort_by(|a, b| f64::total_cmp(&b.0.abs(), &a.0.abs()));
    let Some((largest, outermost)) = shells.first().map(|first| (first.0, bounds_of(&first.1))) else {
        return Vec::new();
    };
    let signed = |(volume, shell): (f64, Shell<N>)| {
        let is_cavity = volume * largest < 0.0 && outermost.contains(&bounds_of(&shell));
        Shell { sign: if is_cavity { largest } else { volume }.signum(), ..shell }
    };
    shells.into_iter().map(signed).collect()
}

/// Each is wound the way most of its facets are.
fn connected_pieces<const N: usize>(mesh: &Mesh<N>) -> Vec<Shell<N>> {
    let edge = |element: u32, side: usize| {
        let corners = mesh.corners(element);
        corners[(side + 1) % N] - corners[side]
    };
    let mut seen = vec![false; mesh.id_count() as usize];
    let mut shells = Vec::new();
    for seed in mesh.live() {
        if std::mem::replace(&mut seen[seed as usize], true) {
            continue;
        }
        let (mut members, mut next, mut is_closed) = (vec![(seed, false)], 0, true);
        while let Some(&(element, flipped)) = members.get(next) {
            next += 1;
            for side in 0..N {
                let Some((other, other_side)) = mesh.across(element, side) else {
                    is_closed = false;
                    continue;
                };
                if !std::mem::replace(&mut seen[other as usize], true) {
                    let is_opposed = match N {
                        2 => side == other_side,
                        _ => edge(element, side).dot(edge(other, other_side)) > 0.0,
                    };
                    members.push((other, flipped != is_opposed));
                }
            }
        }
        let most_flipped = 2 * members.iter().filter(|member| member.1).count() > members.len();
        let wind = |(element, flipped)| {
            let corners = mesh.corners(element);
            let swaps = |i: usize| flipped != most_flipped && i + 2 >= N;
            array::from_fn(|i| corners[if swaps(i) { 2 * N - 3 - i } else { i }])
        };
        shells.push(Shell { facets: members.into_iter().map(wind).collect(), is_closed, sign: 1.0 });
    }
    shells
}
