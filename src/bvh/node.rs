//! The layout of a node, and the box metrics that the build and insertion heuristics use.

use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Real, Vector};

pub(super) const ARITY: usize = 8;

/// The identity of [`union`], and what an unused lane holds.
pub(super) const EMPTY_AABB: Aabb = Aabb { mins: Vector::INFINITY, maxs: Vector::NEG_INFINITY };

/// Heuristics clamp coordinates and sizes to this, so that their products stay finite for a half-space.
const MAX_COORDINATE: Real = 1e12;

const AREA_PADDING: Real = 1.0 / 256.0;

/// A lane of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChildRef(u32);

impl ChildRef {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(node: usize, lane: usize) -> Self {
        Self((node * ARITY + lane) as u32)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize / ARITY
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % ARITY
    }
}

/// What one lane holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Child<S> {
    pub bounds: Aabb,
    /// An item for a leaf, else a node.
    pub id: u32,
    pub is_leaf: bool,
    pub summary: S,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// By axis, then lower or upper side, then lane.
    sides: [[[Real; ARITY]; 2]; DIM],
    pub children: [u32; ARITY],
    pub parent: ChildRef,
    /// The node's area when its children were last chosen. Growth beyond it shows that they have drifted apart.
    pub reference_area: Real,
    /// A bit for each lane in use.
    pub occupied: u8,
    /// A bit for each lane that holds an item.
    pub leaves: u8,
    /// At least the number of nodes from this one to its deepest leaf.
    pub height: u8,
    /// Whether an edit has changed the subtree since it was built.
    pub is_edited: bool,
}

const _: () = assert!(size_of::<Node>() == 2 * DIM * ARITY * size_of::<Real>() + 64);

impl Node {
    pub const EMPTY: Self = Self {
        sides: [[[Real::INFINITY; ARITY], [Real::NEG_INFINITY; ARITY]]; DIM],
        children: [0; ARITY],
        parent: ChildRef::NONE,
        reference_area: 0.0,
        occupied: 0,
        leaves: 0,
        height: 1,
        is_edited: false,
    };

    #[inline]
    pub fn lane_bounds(&self, lane: usize) -> Aabb {
        let corner =
            |side: usize| Vector::from_array(std::array::from_fn(|axis| self.sides[axis][side][lane]));
        Aabb { mins: corner(0), maxs: corner(1) }
    }

    #[inline]
    pub fn set_lane_bounds(&mut self, lane: usize, bounds: &Aabb) {
        for (axis, [lower, upper]) in self.sides.iter_mut().enumerate() {
            lower[lane] = bounds.mins[axis];
            upper[lane] = bounds.maxs[axis];
        }
    }

    #[inline]
    pub fn fill<S>(&mut self, lane: usize, child: &Child<S>) {
        self.set_lane_bounds(lane, &child.bounds);
        self.children[lane] = child.id;
        self.occupied |= 1 << lane;
        self.leaves = self.leaves & !(1 << lane) | u8::from(child.is_leaf) << lane;
    }

    pub fn shift_origin(&mut self, origin: Vector) {
        for (axis, sides) in self.sides.iter_mut().enumerate() {
            sides.as_flattened_mut().iter_mut().for_each(|side| *side -= origin[axis]);
        }
    }

    pub fn vacate(&mut self, lane: usize) {
        self.set_lane_bounds(lane, &EMPTY_AABB);
        self.occupied &= !(1 << lane);
        self.leaves &= !(1 << lane);
    }

    /// The box around all children.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        #[inline(always)]
        fn reduce(v: &[Real; ARITY], pick: impl Fn(Real, Real) -> Real) -> Real {
            let half = [pick(v[0], v[4]), pick(v[1], v[5]), pick(v[2], v[6]), pick(v[3], v[7])];
            pick(pick(half[0], half[2]), pick(half[1], half[3]))
        }
        let mut bounds = EMPTY_AABB;
        for (axis, [lower, upper]) in self.sides.iter().enumerate() {
            bounds.mins[axis] = reduce(lower, lesser);
            bounds.maxs[axis] = reduce(upper, greater);
        }
        bounds
    }

    #[inline(always)]
    pub fn boxes(&self, first_lane: usize) -> Boxes<'_> {
        Boxes { node: self, first_lane }
    }
}

/// One SIMD register's worth of a node's boxes. A test's result for an unused lane is ignored.
#[derive(Clone, Copy)]
pub struct Boxes<'a> {
    node: &'a Node,
    first_lane: usize,
}

impl Boxes<'_> {
    /// The boxes' lower or upper coordinates along `axis`.
    #[inline(always)]
    pub fn side<L: Lanes>(self, axis: usize, upper: bool) -> L {
        L::load(&self.node.sides[axis][usize::from(upper)][self.first_lane..])
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % ARITY);
            bits &= bits.wrapping_sub(1);
            lane
        },
    )
}

/// One instruction, unlike `Real::min`, which takes care over NaN.
#[inline(always)]
fn lesser(a: Real, b: Real) -> Real {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: Real, b: Real) -> Real {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn union(a: &Aabb, b: &Aabb) -> Aabb {
    Aabb { mins: a.mins.min(b.mins), maxs: a.maxs.max(b.maxs) }
}

#[inline(always)]
pub(super) fn contains(outer: &Aabb, inner: &Aabb) -> bool {
    (outer.mins.cmple(inner.mins) & inner.maxs.cmple(outer.maxs)).all()
}

/// Twice the centre, and always finite.
#[inline(always)]
pub(super) fn doubled_center(bounds: &Aabb) -> Vector {
    Vector::from_array(std::array::from_fn(|axis| doubled_center_along(bounds, axis)))
}

#[inline(always)]
pub(super) fn doubled_center_along(bounds: &Aabb, axis: usize) -> Real {
    let clamped = |x| lesser(greater(x, -MAX_COORDINATE), MAX_COORDINATE);
    clamped(bounds.mins.as_ref()[axis]) + clamped(bounds.maxs.as_ref()[axis])
}

/// Half the surface area (in 2D, half the perimeter), which is proportional to the chance that a ray hits the box.
/// The box is padded a little, so that collinear boxes still differ.
#[inline(always)]
pub(super) fn area(bounds: &Aabb) -> Real {
    let size = (bounds.maxs - bounds.mins).min(Vector::splat(MAX_COORDINATE));
    let size = (size + Vector::splat(size.element_sum() * AREA_PADDING)).to_array();
    (0..DIM).map(|normal| (1..DIM).map(|k| size[(normal + k) % DIM]).product::<Real>()).sum()
}

/// The [`area`] of each box, before and after it grows to include `added`.
#[inline(always)]
pub(super) fn areas_with<L: Lanes>(boxes: Boxes<'_>, added: &Aabb) -> [L; 2] {
    let (mut before, mut after) = ([L::splat(0.0); DIM], [L::splat(0.0); DIM]);
    for axis in 0..DIM {
        let (lower, upper) = (boxes.side::<L>(axis, false), boxes.side::<L>(axis, true));
        before[axis] = upper - lower;
        after[axis] = upper.max(L::splat(added.maxs[axis])) - lower.min(L::splat(added.mins[axis]));
    }
    [areas(before), areas(after)]
}

#[inline(always)]
fn areas<L: Lanes>(mut size: [L; DIM]) -> L {
    for length in &mut size {
        *length = length.min(L::splat(MAX_COORDINATE));
    }
    let mut sum = size[0];
    for &length in &size[1..] {
        sum += length;
    }
    for length in &mut size {
        *length += sum * L::splat(AREA_PADDING);
    }
    let mut total = L::splat(0.0);
    for normal in 0..DIM {
        let next = size[(normal + 1) % DIM];
        total += if DIM == 2 { next } else { next * size[(normal + 2) % DIM] };
    }
    total
}
