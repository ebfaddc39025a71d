//! A rigid group of shapes. Nested compounds are flattened into one BVH, so no query recurses.

use std::ops::ControlFlow;

use super::convex::transformed_aabb;
use super::traversal::{Composite, Hierarchy, Visit, rounding_slack};
use super::{Form, Kind, Part, Shape, SharedShape, build};
use crate::bvh::Bvh;
use crate::codec::{Reader, ensure};
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, Extremes, MassProperties, Pose, Real, combined_mass};
use crate::memory;

pub const MAX_COMPOUND_DEPTH: u32 = 32;
/// Counted after flattening, each use of a shared child included.
pub const MAX_COMPOUND_LEAVES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Leaf {
    pub pose: Pose,
    /// Never a compound.
    pub shape: SharedShape,
    pub first_id: u32,
}

#[derive(Clone)]
pub(super) struct Compound {
    pub children: Vec<(Pose, SharedShape)>,
    pub leaves: Vec<Leaf>,
    /// Whether some leaf is itself made of parts.
    has_composites: bool,
    depth: u32,
    id_count: u32,
    pub bvh: Bvh,
    bounds: Aabb,
    reach: Real,
    thickness: Real,
    unit_mass: MassProperties,
}

impl Shape {
    /// The children's rotations must have unit length.
    pub fn compound(children: Vec<(Pose, SharedShape)>) -> Result<Self> {
        Self::cached_compound(children, None)
    }

    /// Reads the BVH from `cache`, if there is one.
    pub(super) fn cached_compound(
        children: Vec<(Pose, SharedShape)>,
        cache: Option<&mut Reader>,
    ) -> Result<Self> {
        memory::admit_each(children.len(), 2 * build::BUILD_BYTES)?;
        let depth = check(&children)?;
        let (leaves, id_count) = flatten(&children)?;
        let leaf_bounds = |item: u32| {
            let leaf = &leaves[item as usize];
            let magnitude = leaf.pose.translation.abs().max_element();
            leaf.shape.aabb(&leaf.pose).loosened(rounding_slack(magnitude))
        };
        let bvh = match cache {
            Some(cache) => Bvh::load(cache, leaves.len() as u32, leaf_bounds)?,
            None => Bvh::build((0..leaves.len() as u32).map(|item| (item, leaf_bounds(item), ()))),
        };
        ensure(bvh.len() == leaves.len(), "a tree", "lacks some of its compound's children")?;
        let reaches = leaves.iter().map(|leaf| match leaf.shape.as_convex() {
            Some(convex) => convex.core.reach_from(leaf.pose.inverse().translation) + convex.radius,
            None => leaf.pose.translation.length() + leaf.shape.reach(),
        });
        let masses = children.iter().map(|(pose, shape)| shape.mass_properties(1.0).transform_by(pose));
        Ok(Self(Kind::Compound(Box::new(Compound {
            has_composites: leaves.iter().any(|leaf| leaf.shape.as_convex().is_none()),
            depth,
            id_count,
            bvh,
            bounds: aabb_of(&leaves, &Pose::IDENTITY),
            reach: reaches.fold(0.0, Real::greater),
            thickness: children.iter().map(|child| child.1.thickness()).fold(Real::MAX, Real::lesser),
            unit_mass: masses.fold(MassProperties::default(), combined_mass),
            children,
            leaves,
        }))))
    }

    pub(super) fn as_compound(&self) -> Option<&Compound> {
        if let Kind::Compound(compound) = &self.0 { Some(compound) } else { None }
    }
}

/// Returns the depth of the compound that these children make.
fn check(children: &[(Pose, SharedShape)]) -> Result<u32> {
    let (mut depth, mut leaves) = (1, 0);
    for (index, (pose, shape)) in children.iter().enumerate() {
        let named = |error: Error| error.within(format_args!("children[{index}].pose"));
        build::point("translation", pose.translation).map_err(named)?;
        if !pose.rotation.is_finite() {
            return Err(named(Error::invalid("rotation", "must be finite")));
        }
        depth = depth.max(shape.as_compound().map_or(1, |nested| nested.depth + 1));
        leaves += shape.as_compound().map_or(1, |nested| nested.leaves.len());
    }
    if depth > MAX_COMPOUND_DEPTH {
        return Err(Error::invalid("children", format_args!("must nest at most {MAX_COMPOUND_DEPTH} deep")));
    }
    if !(1..=MAX_COMPOUND_LEAVES).contains(&leaves) {
        let problem = format_args!("must hold from 1 to {MAX_COMPOUND_LEAVES} shapes, got {leaves}");
        return Err(Error::invalid("children", problem));
    }
    Ok(depth)
}

fn flatten(children: &[(Pose, SharedShape)]) -> Result<(Vec<Leaf>, u32)> {
    let (mut leaves, mut first_id) = (Vec::with_capacity(children.len()), 0_u32);
    for (pose, shape) in children {
        let Some(next_id) = first_id.checked_add(shape.part_count()) else {
            return Err(Error::invalid("children", "must have fewer than 2^32 parts in all"));
        };
        match shape.as_compound() {
            Some(nested) => leaves.extend(nested.leaves.iter().map(|leaf| Leaf {
                pose: *pose * leaf.pose,
                shape: leaf.shape.clone(),
                first_id: first_id + leaf.first_id,
            })),
            None => leaves.push(Leaf { pose: *pose, shape: shape.clone(), first_id }),
        }
        first_id = next_id;
    }
    Ok((leaves, first_id))
}

fn aabb_of(leaves: &[Leaf], pose: &Pose) -> Aabb {
    leaves
        .iter()
        .fold(Aabb::new_invalid(), |bounds, leaf| bounds.merged(&leaf.shape.aabb(&(*pose * leaf.pose))))
}

impl Compound {
    pub fn has_one_part_per_child(&self) -> bool {
        !self.has_composites && self.leaves.len() == self.children.len()
    }
}

impl Composite for Compound {
    fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy::Bvh(&self.bvh)
    }

    fn parts_of<'a>(&'a self, item: u32, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        let leaf = &self.leaves[item as usize];
        let mut place = |part: Part<'a>| {
            visit(Part { id: leaf.first_id + part.id, pose: Some(part.posed(&leaf.pose)), ..part })
        };
        match leaf.shape.form() {
            Form::Convex(convex) => place(Part::whole(convex)),
            Form::Composite(inner) => {
                inner.parts_in(&transformed_aabb(bounds, &leaf.pose.inverse()), &mut place)
            }
        }
    }

    fn has_blocks(&self) -> bool {
        self.has_composites
    }

    fn id_count(&self) -> u32 {
        self.id_count
    }

    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn aabb(&self, pose: &Pose) -> Aabb {
        aabb_of(&self.leaves, pose)
    }

    fn reach(&self) -> Real {
        self.reach
    }

    fn thickness(&self) -> Real {
        self.thickness
    }

    fn unit_mass(&self) -> MassProperties {
        self.unit_mass
    }
}
